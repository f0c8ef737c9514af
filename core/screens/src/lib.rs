//! Screens: the HUD, the menus and whatever scripts open, which `docs/screens.md` describes.
//!
//! [`Screens::compile`] reads their files and checks them against the scripts. A [`Filler`] puts the values of a
//! moment into one, which gives a tree of [`Node`]s for a layer above to lay out and draw. This crate does neither.

mod command;
mod facts;
mod fill;
mod look;
mod node;
mod press;
mod read;
mod set;
mod theme;
mod widget;

pub use command::Command;
pub use facts::{Fact, LISTS, List, Row, VALUES};
pub use fill::{Filler, GameSide, PlayerSide};
pub use look::{Alignment, Anchor, Ink, Length, Look, Sides, Toward};
pub use node::{Button, Content, Deed, Filled, MapColours, Node, Question};
pub use press::Press;
pub use set::{Borrowing, ScreenFile, ScreenText, Screens};
pub use widget::{Screen, Wording};
