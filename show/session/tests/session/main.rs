//! A game as its player and its maker meet it, with no window.
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this runs only on a desktop")]

mod art;
mod background;
mod checks;
mod corpses;
mod crawler;
mod frozen;
mod kit;
mod looks;
mod menus;
mod own_screens;
mod saves;
mod screen_slips;
mod screens;
mod settings;
mod soak;
mod sound;
mod stock_screens;
mod storey_warnings;
mod storeys;
mod viewer;
mod warnings;
mod words;
