//! Screens: the HUD, the menus and whatever scripts open, which `docs/screens.md` describes.
//!
//! [`Screens::compile`] reads their files and checks them against the scripts. A [`Filler`] puts the values of a
//! moment into one, which gives a tree of [`Node`]s for a layer above to lay out and draw. This crate does neither.

mod borrowing;
mod command;
mod facts;
mod file;
mod fill;
mod look;
mod node;
mod press;
mod read;
mod set;
mod sides;
mod slips;
mod theme;
mod widget;

pub use borrowing::Borrowing;
pub use command::Command;
pub use facts::{Fact, LISTS, List, Row, VALUES};
pub use file::ScreenFile;
pub use fill::Filler;
pub use look::{Alignment, Anchor, Ink, Length, Look, Sides, Toward};
pub use node::{Button, Content, Deed, Filled, MapColours, Node, Question};
pub use press::Press;
pub use set::{ScreenText, Screens};
pub use sides::{Backdrop, GameSide, PlayerSide};
pub use widget::{Screen, Wording};
