//! The prisms and decals of things that don't turn to the eye: boxes, and pictures that stand or lie flat.

use embercast_scene::{self as scene, Corner, Decal, Fit, Matter, ONE, Placing, Prism, Sprite, TextureId};
use gameplay_api::{Angle, Fixed};
use glam::{IVec2, IVec3};

/// So long a step that way, in a scene's lengths.
fn step(way: Angle, length: i32) -> IVec2 {
    IVec2::new((way.cos() * Fixed(length)).0, (way.sin() * Fixed(length)).0)
}

/// A body's box, whose feet are at a place.
pub(super) fn boxed(
    feet: IVec3,
    (half_width, height): (Fixed, Fixed),
    side: TextureId,
    lid: TextureId,
) -> Prism {
    let height = scene::length(height).max(1);
    let corner = |way: [i32; 2]| Corner {
        at: feet.truncate() + IVec2::from(way) * scene::length(half_width).max(1),
        texture: side,
        mirrored: false,
    };
    Prism {
        corners: [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(corner).into(),
        bottom: feet.z,
        top: feet.z + height,
        cap: lid,
        matter: Matter::Solid,
        fit: Fit::Stretched { height },
        casts_shadow: false,
    }
}

/// A picture that stands with its front toward `facing`. If its `back` is the same picture, that is seen mirrored.
pub(super) fn standing(front: Sprite, back: TextureId, facing: Angle) -> Prism {
    let aside = step(facing + Angle::SOUTH, (front.size.x / 2).max(1));
    let height = front.size.y.max(1);
    Prism {
        corners: vec![
            Corner { at: front.at.truncate() - aside, texture: front.texture, mirrored: false },
            Corner { at: front.at.truncate() + aside, texture: back, mirrored: back == front.texture },
        ],
        bottom: front.at.z,
        top: front.at.z + height,
        cap: front.texture,
        matter: Matter::Glass,
        fit: Fit::Stretched { height },
        casts_shadow: false,
    }
}

/// A picture that is pressed onto the wall through `wall`, which looks toward `facing`.
pub(super) fn on_wall(Sprite { at, size, texture }: Sprite, wall: IVec3, facing: Angle) -> Decal {
    let out = (at - wall).truncate().as_i64vec2().dot(step(facing, ONE).as_i64vec2()) / i64::from(ONE);
    let middle = at + (-step(facing, out as i32)).extend(size.y / 2);
    Decal { at: middle, size, texture, placing: Placing::Wall(facing) }
}

/// A picture that lies round its place, with its top toward `facing`.
pub(super) fn on_floor(Sprite { at, size, texture }: Sprite, facing: Angle) -> Decal {
    Decal { at, size, texture, placing: Placing::Floor(facing) }
}
