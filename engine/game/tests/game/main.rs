//! A game as its player and its maker meet it, with no window.

mod checks;
mod frozen;
mod kit;
mod menus;
mod saves;
mod settings;
mod soak;
mod sound;
mod viewer;
