//! Which cells the player has seen, for the automap. It is kept in saves, but no rule reads it.

use std::collections::BTreeMap;

use embercast_scene::{ONE, Scene};
use embercast_sim::{Sim, State};
use embercast_world::units;
use gameplay_api::CellPos;
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

/// Rays in a look, spread over so many degrees, and the cells that each crosses at most.
const RAYS: i32 = 160;
const DEGREES: f32 = 100.0;
const REACH: usize = 40;
/// Ticks from one look to the next.
const LOOK_EVERY: u64 = 4;
/// Cells in a row of a room's bits, whatever its width, so that a room can grow.
const ROW: usize = embercast_world::limits::ROOM_EDGE;

/// A bit for each cell of each room, by the room's id.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explored(BTreeMap<String, Vec<u64>>);

fn bit(at: IVec2) -> (usize, u64) {
    let index = at.y as usize * ROW + at.x as usize;
    (index / 64, 1 << (index % 64))
}

impl Explored {
    /// Whether a cell inside a room has been seen.
    pub fn has(&self, room: &str, at: IVec2) -> bool {
        let (word, bit) = bit(at);
        self.0.get(room).and_then(|bits| bits.get(word)).is_some_and(|bits| bits & bit != 0)
    }

    /// Moves what has been seen along with the cells of a game that has just been restored into changed rooms.
    pub fn follow(&mut self, sim: &Sim) {
        let inside = |at: &IVec2| at.cmpge(IVec2::ZERO).all() && at.cmplt(IVec2::splat(ROW as i32)).all();
        for (room, moved) in sim.realigned_rooms() {
            let cells = (0..ROW as i32).flat_map(|y| (0..ROW as i32).map(move |x| IVec2::new(x, y)));
            let seen =
                cells.filter(|at| self.has(room, *at)).filter_map(|at| moved(CellPos { x: at.x, y: at.y }));
            let mut bits = Vec::new();
            for (word, bit) in seen.map(|at| IVec2::new(at.x, at.y)).filter(inside).map(bit) {
                bits.resize(bits.len().max(word + 1), 0);
                bits[word] |= bit;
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
        for ray in 0..RAYS {
            let way = Vec2::from_angle((facing + DEGREES * (ray as f32 / RAYS as f32 - 0.5)).to_radians());
            let step = way.signum();
            let stride = way.abs().max(Vec2::splat(f32::EPSILON)).recip();
            let mut at = eye.as_ivec2();
            let mut crossing = (eye.floor() + step.max(Vec2::ZERO) - eye).abs() * stride;
            for _ in 0..REACH {
                if scene.cell(at, 0).is_none() {
                    break;
                }
                let (word, bit) = bit(at);
                bits[word] |= bit;
                if scene.stops_sight((at * ONE + ONE / 2).extend(height)) {
                    break;
                }
                let axis = if crossing.x < crossing.y { Vec2::X } else { Vec2::Y };
                at += (step * axis).as_ivec2();
                crossing += stride * axis;
            }
        }
    }
}
