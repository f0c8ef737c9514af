//! What is straight ahead of a body: what it would use, and what its line of sight meets.

use std::ops::ControlFlow;

use embercast_world::{Hit, Spaces};
use gameplay_api::abi::{EC_SOLID, EC_TARGET, EC_USABLE, EcBody};
use gameplay_api::sdk::Aim;
use gameplay_api::{Angle, CellPos, Entity, Fixed, Vec3};

use super::{Actor, World};

/// How far to the side of its box an entity can still be picked.
const AIM_SLACK: Fixed = Fixed::from_int(4);
/// How far above or below the user's body something can still be reached.
const ARM: Fixed = Fixed::from_int(32);
/// The longest line of sight: as long as the edge of the largest room.
pub(crate) const FARTHEST_AIM: Fixed = Fixed(Fixed::CELL.0 * 256);
/// The least distance there is.
const HAIR: Fixed = Fixed(1);

impl World {
    /// Whether the middle or the eyes of an entity can be seen from a place.
    pub(crate) fn can_see(&self, eye: Vec3, target: &Actor) -> bool {
        [target.body.eye(), target.body.middle()]
            .into_iter()
            .any(|at| self.terrain.trace(eye, at, true).is_none())
    }

    /// Whether a floor parts two entities whose areas overlap; or a shape does, if those are no larger than their bodies.
    /// What is set into something solid is parted from nobody.
    #[inline(never)]
    pub(crate) fn are_parted(&self, one: &Actor, other: &Actor, by_bodies: bool) -> bool {
        let terrain = &self.terrain;
        let is_across_floor =
            terrain.cell_at(one.body.at).storey() != terrain.cell_at(other.body.at).storey();
        if !is_across_floor && !by_bodies {
            return false;
        }
        let is_stopped = |point_of: fn(&EcBody) -> Vec3| {
            let hit = terrain.strike(point_of(&one.body), point_of(&other.body), false);
            hit.is_some_and(|hit| is_across_floor || hit.shape.is_some())
        };
        is_stopped(EcBody::middle)
            && is_stopped(EcBody::eye)
            && [one, other].iter().all(|actor| !terrain.is_solid(actor.body.middle()))
    }

    /// What an entity's line of sight meets first within some range: a solid, usable or vulnerable body, or a cell.
    pub(crate) fn aim(&self, viewer: &Actor, range: Fixed) -> Aim {
        let body = &viewer.body;
        let eye = body.eye();
        let range = range.clamp(Fixed::ZERO, FARTHEST_AIM);
        let farthest = eye + body.facing.step(range * body.pitch.cos()) + Vec3::up(range * body.pitch.sin());
        let wall = self.terrain.trace(eye, farthest, false);
        let end = wall.map_or(farthest, |hit| hit.at);
        let crossing = |other: &Actor| {
            let counts = other.body.is(EC_SOLID | EC_USABLE | EC_TARGET) && other.handle != viewer.handle;
            counts.then(|| other.body.crossed(eye, end))?
        };
        let entity = self.first_near(eye, (end - eye).length(), crossing);
        match entity.and_then(|entity| crossing(self.entities.get(entity)?)) {
            Some(share) => Aim { entity, cell: None, at: eye + (end - eye) * share },
            None => Aim { entity: None, cell: wall.map(|hit| hit.cell), at: end },
        }
    }

    /// The entity and the cell that `user`, whose body is as given, can use within some range.
    pub(crate) fn in_reach(&self, user: Entity, body: &EcBody, range: Fixed) -> Aim {
        let eye = body.eye();
        // A door that is exactly at the end of its reach counts.
        let wall = self.terrain.trace(eye, eye + body.facing.step(range + HAIR), false);
        let clear = wall.map_or(range, |hit| (hit.at - eye).length());
        let mut cells = wall
            .map(|hit| hit.cell)
            .into_iter()
            .chain([self.terrain.cell_named_by(body.at, body.step.max(body.half_width))]);
        Aim {
            at: eye + body.facing.step(clear),
            entity: self.usable_entity(user, body, clear),
            cell: cells.find(|cell| self.can_use_cell(eye, *cell)),
        }
    }

    /// A wall is there at every height. A door or a floor is only where it is.
    fn can_use_cell(&self, eye: Vec3, cell: CellPos) -> bool {
        let ground = self.terrain.at(cell);
        let space = self.terrain.cut(cell);
        let is_level =
            !space.is_under_floor(eye.z + ARM - HAIR) && !space.is_over_ceiling(eye.z - ARM + HAIR);
        ground.is_usable && (space.is_filled() || is_level)
    }

    /// Whether nothing of the grid is between an eye and a body, whose box is nearest to the line of sight at `near`.
    /// A body may be set into a wall or a shape, and then that is not in the way.
    fn is_exposed(&self, eye: Vec3, near: Vec3, body: &EcBody) -> bool {
        let is_its_own = |hit: Hit| match hit.shape {
            None => hit.cell == self.terrain.cell_at(body.at),
            Some(index) => {
                let round_it = self.terrain.prism_round(body.middle());
                round_it.is_some_and(|prism| (prism.cell, prism.index) == (hit.cell, index))
            }
        };
        let clear = |from, to| self.terrain.strike(from, to, false).is_none_or(is_its_own);
        [near.z, body.at.z + body.height].into_iter().any(|z| {
            let edge = Vec3 { z, ..near };
            let middle = Vec3 { z, ..body.at };
            clear(eye, middle) || (clear(eye, edge) && clear(edge, middle))
        })
    }

    /// The usable entity ahead that the line of sight passes nearest to in height, and of those the nearest.
    fn usable_entity(&self, user: Entity, body: &EcBody, range: Fixed) -> Option<Entity> {
        let eye = body.eye();
        let ahead = body.facing.step(Fixed::ONE);
        let right = (body.facing + Angle::SOUTH).step(Fixed::ONE);
        let slope = body.pitch.sin().checked_div(body.pitch.cos()).unwrap_or_default();
        let rank = |other: &EcBody| {
            let offset = (other.at - eye).level();
            let top = other.at.z + other.height;
            let distance = (offset.dot(ahead) - other.half_width).max(Fixed::ZERO);
            let in_line =
                offset.dot(ahead) >= Fixed::ZERO && offset.dot(right).abs() <= other.half_width + AIM_SLACK;
            let in_reach =
                distance <= range && top >= body.at.z - ARM && other.at.z <= body.at.z + body.height + ARM;
            let sight = eye.z + slope * distance;
            let height = sight.clamp(other.at.z, top);
            let aside = ahead * distance - offset;
            let near = Vec3::new(
                other.at.x + aside.x.limit(other.half_width),
                other.at.y + aside.y.limit(other.half_width),
                height,
            );
            (in_line && in_reach && self.is_exposed(eye, near, other))
                .then(|| ((sight - height).abs(), distance))
        };
        self.first_near(eye, range, |other| {
            (other.body.is(EC_USABLE) && other.handle != user).then(|| rank(&other.body))?
        })
    }

    /// Of the entities round a place, the one of the lowest rank.
    fn first_near<R: Ord>(
        &self,
        at: Vec3,
        range: Fixed,
        rank: impl Fn(&Actor) -> Option<R>,
    ) -> Option<Entity> {
        let mut ranked = Vec::new();
        self.each_near(at, range, |other| {
            ranked.extend(rank(other).map(|rank| (rank, other.handle)));
            ControlFlow::Continue(())
        });
        ranked.into_iter().min().map(|(_, entity)| entity)
    }
}
