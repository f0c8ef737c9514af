//! Which textures face into a cell, or out of a shape, and how much of each does.

use embercast_scene::{Cell, Compass, ONE, Prism, Scene, Shape, Space, TextureId};
use glam::{IVec2, IVec3};

/// A light's radius. A cell has one light for each part of its height that is at most as high.
pub(super) const RADIUS: i32 = 3 * ONE;
/// How far a light stands off the surface that it stands for.
const STAND_OFF: i32 = ONE / 4;

/// A part of a texture that faces into the open.
pub(super) struct Surface {
    /// A point just in front of it.
    pub(super) front: IVec3,
    pub(super) texture: TextureId,
    /// How much of a whole wall or floor it is: up to about `ONE`.
    pub(super) share: i32,
}

/// The equal parts of a height that get a light each.
pub(super) fn bands(low: i32, high: i32) -> impl Iterator<Item = [i32; 2]> {
    let count = ((high - low + RADIUS - 1) / RADIUS).max(1);
    (0..count).map(move |band| [band, band + 1].map(|edge| low + (high - low) * edge / count))
}

/// Those of a column, from the ground up.
pub(super) fn spaces_in(scene: &Scene, at: IVec2) -> impl Iterator<Item = Space> {
    std::iter::successors(scene.space(at, 0), move |below| scene.space(at, below.top_storey + 1))
}

/// The height of the middle of a cell's floor.
pub(super) fn floor_of(cell: &Cell) -> i32 {
    Cell::length(cell.low) + Cell::length(cell.rise / 2)
}

/// The height of the middle of the edge of a cell's floor.
fn floor_toward(cell: &Cell, way: IVec2) -> i32 {
    floor_of(cell) + Cell::length(cell.rise / 2) * cell.uphill.step().dot(way)
}

/// How far a door or a sliding wall has left its cell: up to `ONE`.
fn opened(cell: &Cell) -> i32 {
    i32::from(cell.open) * ONE / i32::from(u8::MAX)
}

fn scaled(share: i32, part: i32, whole: i32) -> i32 {
    (i64::from(share) * i64::from(part) / i64::from(whole)) as i32
}

/// What faces into a cell between two heights.
pub(super) fn surfaces(scene: &Scene, at: IVec2, cell: &Cell, low: i32, high: i32) -> Vec<Surface> {
    let mut middle = (at * ONE + ONE / 2).extend((low + high) / 2);
    let sliding = cell.shape == Shape::Sliding;
    // Where a wall is sliding, all is in the part of the cell that it has left.
    let free = if sliding { opened(cell) } else { ONE };
    let uphill = cell.uphill.step();
    middle -= uphill.extend(0) * ((ONE - free) / 2);
    let beside = |way: IVec2, from: i32, to: i32| {
        let extent = if way.dot(uphill) == 0 { ONE } else { free };
        (middle.truncate() + way * (extent / 2 - STAND_OFF).max(0)).extend((from + to) / 2)
    };
    let off = if cell.sky { STAND_OFF } else { STAND_OFF.min(middle.z - low) };
    let mut found = Vec::new();
    let mut add = |front: IVec3, texture: TextureId, share: i32| {
        let share = scaled(share, free, ONE);
        found.extend((share > 0).then_some(Surface { front, texture, share }));
    };
    if low == floor_of(cell) {
        add(middle.with_z(low + off), cell.floor, ONE);
    }
    if high == Cell::length(cell.high) && !cell.sky {
        add(middle.with_z(high - off), cell.ceiling, ONE);
    }
    if sliding {
        add(beside(uphill, low, high), cell.face, ONE);
    }
    for side in Compass::ALL {
        let way = side.step();
        for Space { cell: other, end, .. } in spaces_in(scene, at + way) {
            // The heights that are both this band's and the other cell's.
            let from = low.max(Cell::length(other.underside));
            let to = high.min(Cell::length(end));
            if from > to {
                continue;
            }
            let own = Some(other.faces[side.opposite() as usize]).filter(|own| *own != TextureId::NONE);
            let faces_here = match other.shape {
                Shape::Wall => ONE,
                Shape::Sliding if !sliding => ONE - opened(&other),
                Shape::DoorEastWest if way.x != 0 => ONE - opened(&other),
                Shape::DoorNorthSouth if way.y != 0 => ONE - opened(&other),
                _ => 0,
            };
            let share = if low == high { faces_here } else { scaled(faces_here, to - from, high - low) };
            add(beside(way, from, to), own.unwrap_or(other.face), share);
            if other.shape != Shape::Wall {
                // The faces of a step and of a lintel count for as much of a cell's height as they have.
                let foot = floor_toward(cell, way).max(from);
                let sill = floor_toward(&other, -way).min(to);
                let lintel = if other.sky { to } else { Cell::length(other.high).max(from) };
                add(beside(way, foot, sill), own.unwrap_or(other.side), (sill - foot).min(ONE));
                add(beside(way, lintel, to), own.unwrap_or(other.side), (to - lintel).min(ONE));
            }
        }
    }
    found
}

/// A prism's faces, in groups that get a light each: its top, its underside, and the sides that face nearly one way.
pub(super) fn of_prism(prism: &Prism) -> Vec<Vec<Surface>> {
    let [least, most] = prism.extent();
    let middle = prism.corners.iter().map(|corner| corner.at).sum::<IVec2>() / prism.corners.len() as i32;
    let cap = |z: i32| {
        let share = scaled((most - least).x, (most - least).y, ONE);
        vec![Surface { front: middle.extend(z), texture: prism.cap, share }]
    };
    let mut groups = vec![cap(prism.top + STAND_OFF), cap(prism.bottom - STAND_OFF)];
    for [low, high] in bands(prism.bottom, prism.top) {
        let mut by_way: [Vec<Surface>; 4] = Default::default();
        for (corner, next) in prism.corners.iter().zip(prism.corners.iter().cycle().skip(1)) {
            let along = next.at - corner.at;
            let length = (along.as_i64vec2().length_squared().isqrt() as i32).max(1);
            let centre = corner.at + along / 2;
            let is_inward = along.perp().as_i64vec2().dot((centre - middle).as_i64vec2()) < 0;
            let out = if is_inward { -along.perp() } else { along.perp() };
            let way = Compass::ALL.into_iter().max_by_key(|way| way.step().dot(out)).unwrap_or(Compass::East);
            by_way[way as usize].push(Surface {
                front: (centre + out.map(|part| scaled(STAND_OFF, part, length))).extend((low + high) / 2),
                texture: corner.texture,
                share: scaled(length, (high - low).min(ONE), ONE),
            });
        }
        groups.extend(by_way);
    }
    groups
}
