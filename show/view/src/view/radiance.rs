//! The light that glowing textures throw on what is around them: a baked light in each cell that one faces into.

use std::collections::{BTreeMap, BTreeSet};

use embercast_files::{Glow, TextureId};
use embercast_scene::Scene;
use embercast_scene::{Cell, Light, ONE, Shape};
use gameplay_api::Fixed;
use glam::{I64Vec3, IVec2, IVec3, UVec3};

/// A light's radius. A cell has one light for each part of its height that is at most as high.
const RADIUS: i32 = 3 * ONE;
/// How far a light stands off the surface that it stands for.
const STAND_OFF: i32 = ONE / 4;
/// In the order of `Compass`.
const WAYS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// The lights of a whole scene, cell by cell. `strength` scales them all.
pub(super) fn lights(scene: &Scene, strength: Fixed) -> Vec<Light> {
    let mut radiance = Radiance::default();
    let count = if glows(scene) { scene.cells.len() } else { 0 };
    (0..count).flat_map(|index| radiance.lights_in(scene, place_of(scene, index), strength)).collect()
}

/// Keeps a room's glow where its walls, doors and floors are now.
#[derive(Debug, Default)]
pub(super) struct Radiance {
    /// What each texture that has been looked at gives off.
    given: BTreeMap<TextureId, UVec3>,
}

/// A part of a texture that faces into a cell.
struct Surface {
    /// A point just in front of it.
    front: IVec3,
    texture: TextureId,
    /// How much of a whole wall or floor it is: up to `ONE`.
    share: i32,
}

impl Radiance {
    /// Mends the lights of a scene, which start with those of the room as it was `authored`.
    ///
    /// One that no longer holds is put out where it is in the list, so that a renderer bakes only round it.
    pub(super) fn follow(&mut self, scene: &mut Scene, authored: &Scene, strength: Fixed) {
        if !glows(authored) {
            return;
        }
        let changed = (0..scene.cells.len()).filter(|index| scene.cells[*index] != authored.cells[*index]);
        let around = |at: IVec2| WAYS.into_iter().chain([IVec2::ZERO]).map(move |way| at + way);
        let touched: BTreeSet<[i32; 2]> =
            changed.flat_map(|index| around(place_of(scene, index))).map(|at| [at.y, at.x]).collect();
        for [y, x] in touched {
            let cell_of = |light: &Light| [light.at.y >> 16, light.at.x >> 16];
            let first = authored.lights.partition_point(|light| cell_of(light) < [y, x]);
            let end = authored.lights.partition_point(|light| cell_of(light) <= [y, x]);
            let now = self.lights_in(scene, IVec2::new(x, y), strength);
            if now != authored.lights[first..end] {
                scene.lights[first..end].iter_mut().for_each(|light| light.colour = UVec3::ZERO);
                scene.lights.extend(now);
            }
        }
    }

    fn lights_in(&mut self, scene: &Scene, at: IVec2, strength: Fixed) -> Vec<Light> {
        let Some(cell) = cell_at(scene, at).filter(|cell| cell.shape != Shape::Wall) else {
            return Vec::new();
        };
        let floor = floor_of(cell);
        let ceiling = length(cell.high);
        let bands = ((ceiling - floor + RADIUS - 1) / RADIUS).max(1);
        let height = |band: i32| floor + (ceiling - floor) * band / bands;
        let light = |band: i32| {
            let mut colour = UVec3::ZERO;
            let mut moment = I64Vec3::ZERO;
            for Surface { front, texture, share } in surfaces(scene, at, cell, height(band), height(band + 1))
            {
                let whole = *self.given.entry(texture).or_insert_with(|| scene.art.given_off(texture));
                let given = whole * share as u32 / ONE as u32;
                colour += given;
                moment += front.as_i64vec3() * i64::from(given.element_sum());
            }
            let at = (moment / i64::from(colour.element_sum().max(1))).as_ivec3();
            let colour = (colour.as_i64vec3() * i64::from(strength.0) / i64::from(Fixed::ONE.0)).as_uvec3();
            (colour != UVec3::ZERO).then_some(Light { at, radius: RADIUS, colour })
        };
        (0..bands).filter_map(light).collect()
    }
}

fn glows(scene: &Scene) -> bool {
    scene.art.glows.values().any(|glow| matches!(glow, Glow::Mask(_)))
}

fn place_of(scene: &Scene, index: usize) -> IVec2 {
    IVec2::new(index as i32 % scene.size.x as i32, index as i32 / scene.size.x as i32)
}

fn cell_at(scene: &Scene, at: IVec2) -> Option<&Cell> {
    let inside = at.as_uvec2().cmplt(scene.size).all();
    inside.then(|| &scene.cells[(at.y * scene.size.x as i32 + at.x) as usize])
}

fn length(steps: impl Into<i32>) -> i32 {
    steps.into() * (ONE / Cell::HEIGHT_STEPS)
}

/// The height of the middle of a cell's floor.
fn floor_of(cell: &Cell) -> i32 {
    length(cell.low) + length(cell.rise / 2)
}

/// How far a door or a sliding wall has left its cell: up to `ONE`.
fn opened(cell: &Cell) -> i32 {
    i32::from(cell.open) * ONE / i32::from(u8::MAX)
}

/// What faces into a cell between two heights.
fn surfaces(scene: &Scene, at: IVec2, cell: &Cell, low: i32, high: i32) -> Vec<Surface> {
    let mut middle = (at * ONE + ONE / 2).extend((low + high) / 2);
    let sliding = cell.shape == Shape::Sliding;
    // Where a wall is sliding, all is in the part of the cell that it has left.
    let free = if sliding { opened(cell) } else { ONE };
    let uphill = WAYS[cell.uphill as usize];
    middle -= uphill.extend(0) * ((ONE - free) / 2);
    let beside = |way: IVec2, z: i32| {
        let extent = if way.dot(uphill) == 0 { ONE } else { free };
        (middle.truncate() + way * (extent / 2 - STAND_OFF).max(0)).extend(z)
    };
    let off = if cell.sky { STAND_OFF } else { STAND_OFF.min(middle.z - low) };
    let mut found = Vec::new();
    let mut add = |front: IVec3, texture: TextureId, share: i32| {
        let share = ((i64::from(share) * i64::from(free)) >> 16) as i32;
        found.extend((share > 0).then_some(Surface { front, texture, share }));
    };
    add(middle.with_z(low + off), cell.floor, if low == floor_of(cell) { ONE } else { 0 });
    add(
        middle.with_z(high - off),
        cell.ceiling,
        if high == length(cell.high) && !cell.sky { ONE } else { 0 },
    );
    if sliding {
        add(beside(uphill, middle.z), cell.face, ONE);
    }
    for way in WAYS {
        let Some(other) = cell_at(scene, at + way) else { continue };
        let faces_here = match other.shape {
            Shape::Wall => ONE,
            Shape::Sliding if !sliding => ONE - opened(other),
            Shape::DoorEastWest if way.x != 0 => ONE - opened(other),
            Shape::DoorNorthSouth if way.y != 0 => ONE - opened(other),
            _ => 0,
        };
        add(beside(way, middle.z), other.face, faces_here);
        if other.shape != Shape::Wall {
            // The faces of a step and of a lintel count for as much of a cell's height as they have.
            let edge = |cell: &Cell, way: IVec2| {
                floor_of(cell) + length(cell.rise / 2) * WAYS[cell.uphill as usize].dot(way)
            };
            let foot = edge(cell, way).max(low);
            let sill = edge(other, -way).min(high);
            let lintel = if other.sky { high } else { length(other.high).max(low) };
            add(beside(way, (foot + sill) / 2), other.side, (sill - foot).min(ONE));
            add(beside(way, (lintel + high) / 2), other.side, (high - lintel).min(ONE));
        }
    }
    found
}
