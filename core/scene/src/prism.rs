//! Upright blocks of any convex outline.

use glam::{IVec2, IVec3};

use crate::TextureId;

/// A block with upright sides, a level top and a level underside. It may reach into any cells and storeys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prism {
    /// The corners of its convex outline, in order either way round: 2 to [`CORNERS`](crate::limits::CORNERS). With
    /// two it is a sheet, which has a side each way: each faces to the left of the way that it runs.
    pub corners: Vec<Corner>,
    /// The height of its underside.
    pub bottom: i32,
    /// The height of its top.
    pub top: i32,
    /// The texture of its top and its underside.
    pub cap: TextureId,
    /// What it stops.
    pub matter: Matter,
    /// How its textures lie on it.
    pub fit: Fit,
    /// Whether light is shaded or tinted by it. Moving one that does bakes the light round it again.
    pub casts_shadow: bool,
}

/// A corner of a prism, with the side that runs from it to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corner {
    /// Where it is, from the room's corner.
    pub at: IVec2,
    /// The side's texture.
    pub texture: TextureId,
    /// Whether a stretched picture is turned left for right on the side, as on the back of a door.
    pub mirrored: bool,
}

/// What a prism stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matter {
    /// Sight. Its textures are those of surfaces.
    Solid,
    /// Nothing: it is seen through. Its textures are those of glass or of sprites.
    Glass,
}

/// How a prism's textures lie on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// As on walls and floors: at their own scale, and in line with those of its neighbours. The sides of glass are
    /// stretched from its bottom to its top, as a glass cell's are.
    Tiled,
    /// Each side shows its picture once, and it moves with the prism. The cap's lies along the first side and the last.
    Stretched {
        /// How tall a side's picture is, from the prism's bottom up. Its top may cut that short.
        height: i32,
    },
}

impl Prism {
    /// The least x and y of its corners, and the greatest.
    pub fn extent(&self) -> [IVec2; 2] {
        let corners = || self.corners.iter().map(|corner| corner.at);
        [corners().fold(IVec2::MAX, IVec2::min), corners().fold(IVec2::MIN, IVec2::max)]
    }

    /// Whether a point is within its outline, at whatever height.
    pub fn covers(&self, point: IVec2) -> bool {
        let next = self.corners.iter().cycle().skip(1);
        let turns = self.corners.iter().zip(next).map(|(corner, next)| {
            let from = corner.at.as_i64vec2();
            (next.at.as_i64vec2() - from).perp_dot(point.as_i64vec2() - from).signum()
        });
        self.corners.len() > 2 && (turns.clone().all(|turn| turn >= 0) || turns.clone().all(|turn| turn <= 0))
    }

    /// Whether a point is inside it.
    pub fn holds(&self, point: IVec3) -> bool {
        (self.bottom..self.top).contains(&point.z) && self.covers(point.truncate())
    }
}
