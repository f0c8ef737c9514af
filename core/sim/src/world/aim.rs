//! What a body's line of sight meets, and what stands between two bodies.

use std::ops::ControlFlow;

use embercast_world::Spaces;
use gameplay_api::abi::{EC_SOLID, EC_TARGET, EC_USABLE, EcBody};
use gameplay_api::sdk::Aim;
use gameplay_api::{Entity, Fixed, Vec3};

use super::{Actor, World};

/// The longest line of sight: as long as the edge of the largest room.
pub(crate) const FARTHEST_AIM: Fixed = Fixed(Fixed::CELL.0 * 256);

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

    /// Of the entities round a place, the one of the lowest rank.
    pub(crate) fn first_near<R: Ord>(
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
