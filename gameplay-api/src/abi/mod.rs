//! The C ABI between the engine and a mod. `include/embercast.h` is generated from these files.
//!
//! This file has what every part uses: the version, statuses, strings and values.

mod call;
mod command;
mod convert;
mod declare;
mod rules;
mod screens;
mod space;
mod world;

pub use call::*;
pub use command::*;
pub use declare::*;
pub use rules::*;
pub use screens::*;
pub use space::*;
pub use world::*;

use crate::Vec3;

/// The version of this ABI, which stays the same as it grows. A host refuses a mod that was built for another.
pub const EC_ABI_VERSION: u32 = 1;

/// What a host function answers: `EC_OK`, or the reason why it did nothing.
pub type EcStatus = u32;
/// Done; or, to a question, yes.
pub const EC_OK: EcStatus = 0;
/// To a question, no. Not an error.
pub const EC_NO: EcStatus = 1;
/// The handle is nobody's, or its entity is gone.
pub const EC_STALE: EcStatus = 2;
/// A null pointer, a wild length, an index out of range, a wrong type, or a call that has ended.
pub const EC_INVALID: EcStatus = 3;

/// The longest string that the host reads, in bytes, and the longest script.
pub const EC_MAX_TEXT: u64 = 1048576;

/// UTF-8 text with no terminator. The side that receives it copies what it wants to keep.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcStr {
    /// The first byte. May be null if `length` is 0.
    pub bytes: *const u8,
    /// In bytes; at most `EC_MAX_TEXT`.
    pub length: u64,
}

impl EcStr {
    /// Points at `text`, which must outlive every use.
    pub const fn new(text: &str) -> Self {
        Self { bytes: text.as_ptr(), length: text.len() as u64 }
    }
}

impl Default for EcStr {
    fn default() -> Self {
        Self::new("")
    }
}

/// No value: the result of an action.
pub const EC_TYPE_NONE: u32 = 0;
/// `word` is a number times 65,536. Yes is 65,536 and no is 0.
pub const EC_TYPE_NUMBER: u32 = 1;
/// `vector` is a place or a velocity.
pub const EC_TYPE_VECTOR: u32 = 2;
/// `word` is an `EcEntity`.
pub const EC_TYPE_ENTITY: u32 = 3;
/// `word` is an `EcName`.
pub const EC_TYPE_NAME: u32 = 4;
/// A list's type is this plus that of its items: `EC_LIST_OF + EC_TYPE_NAME`. `word` is 0 if it is empty, and otherwise
/// stands for items that `EcRules` reads. Equal lists have equal words.
pub const EC_LIST_OF: u32 = 16;
/// A map's type is this times that of its keys, plus that of its values: `EC_KEYED_BY * EC_TYPE_NAME + EC_TYPE_NUMBER`.
pub const EC_KEYED_BY: u32 = 256;
/// The most items that a list or a map may grow to.
pub const EC_MAX_ITEMS: u32 = 4096;

/// The content of a field, an argument or a result.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct EcValue {
    /// An `EC_TYPE_` code.
    pub ty: u32,
    /// The value, if it is a vector.
    pub vector: Vec3,
    /// The value, if it is anything else.
    pub word: i64,
}
