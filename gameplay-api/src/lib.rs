//! What the engine and its mods share: fixed-point maths, the C [`abi`], and a safe [`sdk`] over it.
//!
//! A Rust mod uses the SDK. A C mod includes `include/embercast.h`, which is generated from [`abi`].

pub mod abi;
mod maths;
pub mod sdk;
mod value;

pub use maths::{Angle, CellPos, Fixed, Vec3};
pub use value::{Element, Entity, Name, Number, Type, Value};

#[cfg(test)]
mod tests;
