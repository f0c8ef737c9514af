//! Moves in the open: over even ground, with no body in the way and nothing on board.
//!
//! Most moves are of that kind, and need one look at the cells and one at the blockmap. The
//! [`Mover`](super::mover::Mover) makes all others, and would end these in the same place.

use std::ops::ControlFlow;

use gameplay_api::abi::{EC_GHOST, EC_SOLID, EcBody};
use gameplay_api::{Fixed, Vec3};

use super::{Actor, Bounds, World};

/// How a move in the open ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct OpenMove {
    pub(super) at: Vec3,
    /// The upward part of the move, if the floor or the ceiling took it.
    pub(super) lost: Fixed,
    pub(super) is_grounded: bool,
}

impl World {
    /// How an entity's move ends, if it is one in the open.
    #[inline(always)]
    pub(super) fn open_move(&self, actor: &Actor, by: Vec3, hugs_ground: bool) -> Option<OpenMove> {
        let body = &actor.body;
        let rises = by.z > Fixed::ZERO;
        let may_carry =
            actor.may_be_ridden || !actor.followers().is_empty() || (rises && actor.is_platform());
        if may_carry || body.is(EC_GHOST) {
            return None;
        }
        let from = body.at;
        let way = self.way(body, by)?;
        let (floor, ceiling) = self.terrain.even_gap_for(&way, self.stage.rules.kind(actor.kind).keeps_to)?;
        let steps_down = hugs_ground && from.z != floor;
        if from.z < floor || way.max.z > ceiling || steps_down || self.has_solid_over(&way, actor) {
            return None;
        }
        let wanted = from.z + by.z;
        let z = Fixed(wanted.0.min(ceiling.0 - body.height.0)).max(floor);
        let is_stopped = z != wanted || (by.z < Fixed::ZERO && z == floor);
        Some(OpenMove {
            at: Vec3::new(Fixed(from.x.0 + by.x.0), Fixed(from.y.0 + by.y.0), z),
            lost: if is_stopped { by.z } else { Fixed::ZERO },
            is_grounded: z == floor,
        })
    }

    /// All that a box covers on the level part of a move, if that is inside the room.
    #[inline]
    fn way(&self, body: &EcBody, by: Vec3) -> Option<Bounds> {
        let along = |from: Fixed, by: Fixed, cells: i32| {
            let [from, by, half] = [from, by, body.half_width].map(|length| i64::from(length.0));
            let first = from + by.min(0) - half;
            let last = from + by.max(0) + half;
            let is_inside = first >= 0 && last <= i64::from(cells) * i64::from(Fixed::CELL.0);
            is_inside.then_some((Fixed(first as i32), Fixed(last as i32)))
        };
        let (left, right) = along(body.at.x, by.x, self.terrain.width)?;
        let (top, bottom) = along(body.at.y, by.y, self.terrain.height)?;
        Some(Bounds {
            min: Vec3::new(left, top, body.at.z),
            max: Vec3::new(right, bottom, body.at.z + body.height),
        })
    }

    /// Whether another solid body overlaps a box, at any height.
    #[inline(always)]
    fn has_solid_over(&self, bounds: &Bounds, except: &Actor) -> bool {
        let mut found = false;
        self.blockmap.each_in(bounds, except.handle, |slot| {
            let other = &self.entities[slot];
            found = other.body.is(EC_SOLID) && other.bounds().overlaps_from_above(bounds);
            if found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        found
    }
}
