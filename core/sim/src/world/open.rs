//! Moves in the open: over even ground, with no body in the way and nothing on board.
//!
//! Most moves are of that kind, and need one look at the cells and one at the blockmap. The
//! [`Mover`](super::mover::Mover) makes all others, and would end these in the same place.

use std::ops::ControlFlow;

use gameplay_api::abi::{EC_GHOST, EC_SOLID};
use gameplay_api::{Fixed, Vec3};

use super::{Actor, Bounds, World};

/// How a move in the open ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct OpenMove {
    pub(super) at: Vec3,
    /// The part of the move that the floor or the ceiling took.
    pub(super) lost: Vec3,
    pub(super) is_grounded: bool,
}

impl World {
    /// How an entity's move ends, if it is one in the open.
    #[inline]
    pub(super) fn open_move(&self, actor: &Actor, by: Vec3, hugs_ground: bool) -> Option<OpenMove> {
        let body = &actor.body;
        let rises = by.z > Fixed::ZERO;
        let may_carry = actor.may_be_ridden || !actor.followers.is_empty() || (rises && actor.is_platform());
        if may_carry || body.is(EC_GHOST) {
            return None;
        }
        let from = body.at;
        let to = from + by;
        let way = Bounds {
            min: Vec3::new(from.x.min(to.x) - body.half_width, from.y.min(to.y) - body.half_width, from.z),
            max: Vec3::new(
                from.x.max(to.x) + body.half_width,
                from.y.max(to.y) + body.half_width,
                from.z + body.height,
            ),
        };
        let (floor, ceiling) = self.terrain.even_gap_for(&way, self.stage.rules.kind(actor.kind).keeps_to)?;
        let steps_down = hugs_ground && from.z != floor;
        if from.z < floor || way.max.z > ceiling || steps_down || self.has_solid_over(&way, actor) {
            return None;
        }
        let z = to.z.min(ceiling - body.height).max(floor);
        let is_stopped = z != to.z || (by.z < Fixed::ZERO && z == floor);
        Some(OpenMove {
            at: Vec3 { z, ..to },
            lost: if is_stopped { Vec3::up(by.z) } else { Vec3::ZERO },
            is_grounded: z == floor,
        })
    }

    /// Whether another solid body overlaps a box, at any height.
    #[inline]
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
