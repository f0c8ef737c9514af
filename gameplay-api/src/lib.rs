//! What the engine and its mods share.

mod maths;

pub use maths::{Angle, CellPos, Fixed, Vec3};
