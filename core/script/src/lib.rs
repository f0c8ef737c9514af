//! The behaviour language, which `docs/behaviours.md` describes.
//!
//! [`Program::compile`] parses scripts and checks every name and type against a [`Catalog`] of what the mods
//! declare. What comes out is plain tables of [`Kind`]s and [`Tile`]s. Their [`Expr`]essions and [`Action`]s run
//! against a [`Context`], which the simulation provides: this crate knows no world.
#![deny(clippy::float_arithmetic)]

mod builtin;
mod catalog;
mod check;
mod eval;
mod parse;
mod program;
mod store;
mod text;
mod vocabulary;

pub use builtin::{Builtin, Mentioned, Property, ScreenCall, WorldCall};
pub use catalog::{Catalog, Declared, Field, FieldId, HudItem, InputAction, ModScripts, Signature};
pub use check::{KindCopy, RoomChecker, Snippet};
pub use eval::{Action, Context, Effect, Expr, Operand, Place, Role, Sequel, Written};
pub use parse::{ActionChange, action_changes};
pub use program::{
    Animation, Area, ControllerUse, DAMAGE_LOCALS, GameEvent, GameRule, GameScript, Glow, HERO, Handler,
    Keyframe, Kind, KindState, Mention, Program, Properties, RoomName, RoomNeeds, Setting, Sleep, Tile,
    TileEvent, Track, Transition, Trigger,
};
pub use store::{ITEM_LIMIT, STEP_LIMIT, Store};
pub use text::{Phrase, Piece, pieces};
pub use vocabulary::{CallWord, Takes, call_words, property_words, token_spans};

#[cfg(test)]
mod mod_tests;
#[cfg(test)]
mod tests;
