//! Pictures that lie flat on what is there.

use gameplay_api::Angle;
use glam::{IVec2, IVec3};

use crate::{ONE, TextureId};

/// A picture that is painted on the walls, floors or prisms that it lies on, in their light. Where it lies on nothing,
/// it doesn't show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decal {
    /// Its middle.
    pub at: IVec3,
    /// Its width and height.
    pub size: IVec2,
    /// Its picture, which is one that a sprite could have.
    pub texture: TextureId,
    /// What it lies on.
    pub placing: Placing,
}

impl Decal {
    /// How far a surface may be from a decal's plane, and still show it.
    pub const REACH: i32 = ONE / 32;
}

/// What a decal lies on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    /// A wall that faces this way. The picture is upright.
    Wall(Angle),
    /// A floor or a top, level or sloping. The top of the picture points this way.
    Floor(Angle),
    /// A ceiling or an underside. The top of the picture points this way.
    Ceiling(Angle),
    /// A floor or a top, as a body's shadow does. It is drawn unlit and only roughly in perspective, which costs less.
    Shadow,
}
