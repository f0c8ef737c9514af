//! Which cells the player has seen, for the automap. It is kept in saves, but no rule reads it.

use std::collections::BTreeMap;

use embercast_scene::{ONE, Scene};
use embercast_sim::{Sim, State};
use embercast_world::{Spaces, units};
use gameplay_api::{CellPos, Fixed, Vec3};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// Rays in a look, spread over so many degrees, and the cells that each crosses at most.
const RAYS: i32 = 160;
const DEGREES: f32 = 100.0;
const REACH: usize = 40;
/// Ticks from one look to the next.
const LOOK_EVERY: u64 = 4;
/// Cells in a row of a room's bits, whatever its width, and rows in each of its storeys, so that a room can grow.
const ROW: usize = embercast_world::limits::ROOM_EDGE;

/// A bit for each cell of each room, by the room's id.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explored(BTreeMap<String, Vec<u64>>);

/// Marks a cell, unless no room could have it.
fn mark(bits: &mut Vec<u64>, at: CellPos) {
    if let Some((word, bit)) = bit(at) {
        bits.resize(bits.len().max(word + 1), 0);
        bits[word] |= bit;
    }
}

fn bit(at: CellPos) -> Option<(usize, u64)> {
    let inside = [at.x, at.row()].iter().all(|along| (0..ROW as i32).contains(along));
    let index = inside.then(|| (at.storey() * ROW + at.row() as usize) * ROW + at.x as usize)?;
    Some((index / 64, 1 << (index % 64)))
}

/// The cells that some bits mark.
fn marked(bits: &[u64]) -> impl Iterator<Item = CellPos> {
    let indices = (0..bits.len() * 64).filter(|index| bits[index / 64] & (1 << (index % 64)) != 0);
    indices.map(|index| CellPos::new((index % ROW) as i32, (index / ROW % ROW) as i32, index / ROW / ROW))
}

/// Whether a shape, or a shut door that swings or rises, stops a look between two points of one cell.
fn is_screened(spaces: &impl Spaces, cell: CellPos, [from, to]: [Vec3; 2]) -> bool {
    let space = spaces.space(cell);
    let is_shut = space.has_door() && space.opening() == Fixed::ZERO;
    is_shut || (space.has_shapes() && spaces.strike(from, to, true).is_some_and(|hit| hit.shape.is_some()))
}

impl Explored {
    /// Whether a cell inside a room has been seen.
    pub fn has(&self, room: &str, at: CellPos) -> bool {
        let Some((word, bit)) = bit(at) else { return false };
        self.0.get(room).and_then(|bits| bits.get(word)).is_some_and(|bits| bits & bit != 0)
    }

    /// Moves what has been seen along with the cells of a game that has just been restored into changed rooms.
    pub fn follow(&mut self, sim: &Sim) {
        for (room, moved) in sim.realigned_rooms() {
            let mut bits = Vec::new();
            for at in self.0.get(room).into_iter().flat_map(|seen| marked(seen)).filter_map(&moved) {
                mark(&mut bits, at);
            }
            self.0.insert(room.to_owned(), bits);
        }
    }

    /// Whether a [`look`](Self::look) is due after the tick that has just run.
    pub fn is_due(sim: &Sim) -> bool {
        sim.state() == State::Playing && sim.ticks().is_multiple_of(LOOK_EVERY)
    }

    /// Notes what the player can see of a scene of his room.
    pub fn look(&mut self, sim: &Sim, scene: &Scene) {
        let room = &sim.stage().room().id;
        if !self.0.contains_key(room) {
            self.0.insert(room.clone(), Vec::new());
        }
        let Some(bits) = self.0.get_mut(room) else { return };
        bits.resize(bits.len().max(scene.size.y as usize * ROW / 64), 0);
        let player = sim.player().at();
        let facing = units::to_degrees(sim.player().facing()) as f32;
        let eye = Vec2::new(units::to_cells(player.x) as f32, units::to_cells(player.y) as f32);
        let height = embercast_scene::place(sim.camera().eye).z;
        let has_screens =
            !scene.prisms.is_empty() || scene.moving_prisms.iter().any(|prism| prism.casts_shadow);
        for ray in 0..RAYS {
            let way = Vec2::from_angle((facing + DEGREES * (ray as f32 / RAYS as f32 - 0.5)).to_radians());
            let step = way.signum();
            let stride = way.abs().max(Vec2::splat(f32::EPSILON)).recip();
            let mut at = eye.as_ivec2();
            let mut crossing = (eye.floor() + step.max(Vec2::ZERO) - eye).abs() * stride;
            let mut entered = 0.0;
            for _ in 0..REACH {
                let middle = (at * ONE + ONE / 2).extend(height);
                let Some(space) = scene.space_round(middle) else { break };
                let point = |along: f32| {
                    let [x, y] = (eye + way * along).to_array().map(|cells| units::from_cells(cells.into()));
                    Vec3 { x, y, z: sim.camera().eye.z }
                };
                let left = crossing.min_element();
                let mut is_hidden = scene.stops_sight(middle);
                for cell in (space.storey..=space.top_storey).map(|storey| CellPos::new(at.x, at.y, storey)) {
                    mark(bits, cell);
                    is_hidden |= has_screens && is_screened(sim.spaces(), cell, [entered, left].map(point));
                }
                if is_hidden {
                    break;
                }
                entered = left;
                let axis = if crossing.x < crossing.y { Vec2::X } else { Vec2::Y };
                at += (step * axis).as_ivec2();
                crossing += stride * axis;
            }
        }
    }
}
