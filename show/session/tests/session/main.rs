//! A game as its player and its maker meet it, with no window.

mod art;
mod checks;
mod corpses;
mod frozen;
mod kit;
mod menus;
mod saves;
mod screens;
mod settings;
mod soak;
mod sound;
mod viewer;
mod warnings;
