//! Puts a game's texts into a player's language, by gettext's `.po` files. It touches no file.
//!
//! A text is known by how it is written, blanks and all: `Fuel {player.fuel}`. It is translated only as it is shown,
//! so the state of play is the same in every language.

mod blanks;
mod editing;
mod language;
mod phrases;
mod plural;
mod po;
mod translation;
mod words;

pub use editing::{EMPTY_PO, with_translation};
pub use language::Language;
pub use phrases::{Phrase, Phrases};
pub use po::decode;
pub use translation::Translation;
pub use words::{Filling, Words};
