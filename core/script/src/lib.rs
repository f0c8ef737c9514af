//! The behaviour language, which `docs/behaviours.md` describes.
//!
//! [`Program::compile`] parses scripts and checks every name and type against a [`Catalog`] of what the mods
//! declare. What comes out is plain tables of [`Kind`]s and [`Tile`]s. Their [`Expr`]essions and [`Action`]s run
//! against a [`Context`], which the simulation provides: this crate knows no world.
#![deny(clippy::float_arithmetic)]

mod builtin;
mod catalog;
mod check;
mod effect;
mod eval;
mod parse;
mod program;

pub use builtin::{Builtin, Mentioned, Property};
pub use catalog::{Catalog, Declared, Field, FieldId, HudItem, InputAction, ModScripts, Signature};
pub use check::{KindCopy, RoomChecker, RoomNeeds};
pub use effect::{Effect, Operand};
pub use eval::{Action, Context, Expr, Place, Role};
pub use program::{
    Animation, Area, ControllerUse, Glow, HERO, Handler, Keyframe, Kind, Mention, Program, Properties,
    RoomName, Setting, Sleep, State, Tile, TileEvent, Track, Transition, Trigger,
};

#[cfg(test)]
mod mod_tests;
#[cfg(test)]
mod tests;
