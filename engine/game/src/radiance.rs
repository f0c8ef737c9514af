//! The light that glowing textures throw on what is around them: at most one baked light in each cell.

use std::collections::BTreeMap;

use embercast_world::scene::{Cell, Light, ONE, Shape};
use embercast_world::{Glow, Scene, TextureId};
use gameplay_api::Fixed;
use glam::{I64Vec3, IVec2, IVec3, UVec3};

const RADIUS: i32 = 3 * ONE;
/// How far a light stands off the surface that it stands for.
const STAND_OFF: i32 = ONE / 4;

/// `strength` scales them all.
pub(crate) fn lights(scene: &Scene, strength: Fixed) -> Vec<Light> {
    let masked = scene.art.glows.iter().filter(|(_, glow)| matches!(glow, Glow::Mask(_)));
    let given: BTreeMap<TextureId, UVec3> = masked.map(|(id, _)| (*id, scene.art.given_off(*id))).collect();
    if given.is_empty() {
        return Vec::new();
    }
    let size = scene.size.as_ivec2();
    let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
    let light = |at: IVec2| {
        let (mut colour, mut moment) = (UVec3::ZERO, I64Vec3::ZERO);
        for (place, texture) in surfaces(scene, at) {
            let given = given.get(&texture).copied().unwrap_or_default();
            colour += given;
            moment += place.as_i64vec3() * i64::from(given.element_sum());
        }
        let at = (moment / i64::from(colour.element_sum().max(1))).as_ivec3();
        let colour = (colour.as_i64vec3() * i64::from(strength.0) / i64::from(Fixed::ONE.0)).as_uvec3();
        (colour != UVec3::ZERO).then_some(Light { at, radius: RADIUS, colour })
    };
    places.filter_map(light).collect()
}

/// The textures that face into a cell, each with a point just in front of it.
fn surfaces(scene: &Scene, at: IVec2) -> Vec<(IVec3, TextureId)> {
    let cell_at = |at: IVec2| {
        let inside = at.as_uvec2().cmplt(scene.size).all();
        inside.then(|| &scene.cells[(at.y * scene.size.x as i32 + at.x) as usize])
    };
    let Some(cell) = cell_at(at).filter(|cell| cell.shape != Shape::Wall) else { return Vec::new() };
    let length = |steps: i32| steps * (ONE / Cell::HEIGHT_STEPS);
    let (floor, ceiling) = (length(i32::from(cell.low) + i32::from(cell.rise) / 2), length(cell.high.into()));
    let middle = (at * ONE + ONE / 2).extend((floor + ceiling) / 2);
    let off = if cell.sky { STAND_OFF } else { STAND_OFF.min(middle.z - floor) };
    let mut found = vec![(middle.with_z(floor + off), cell.floor)];
    found.extend((!cell.sky).then_some((middle.with_z(ceiling - off), cell.ceiling)));
    for way in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
        let wall = cell_at(at + way).filter(|other| other.shape == Shape::Wall);
        found.extend(wall.map(|wall| (middle + way.extend(0) * (ONE / 2 - STAND_OFF), wall.face)));
    }
    found
}
