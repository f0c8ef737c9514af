//! What stands on something rides it, and falls without it.

use std::ops::ControlFlow;

use embercast_world::Spaces;
use gameplay_api::abi::{EC_DISCARDED, EC_FALLING, EC_FLOATS, EC_GHOST, EC_GROUNDED, EC_SOLID};
use gameplay_api::{CellPos, Entity, Fixed, Vec3};
use smallvec::SmallVec;

use super::{Actor, Bounds, World};

/// The downward speed that a falling body gains in a tick, and the most that it reaches.
const PULL: Fixed = Fixed::ratio(1, 2);
const FASTEST_FALL: Fixed = Fixed::from_int(32);

/// Entities' slots.
pub(super) type Riders = SmallVec<[usize; 4]>;

impl Actor {
    /// Whether the engine keeps it on what is under it. A follower is left to its own controllers.
    #[inline]
    pub(super) fn has_weight(&self) -> bool {
        let body = &self.body;
        let follows = body.attached != Entity::NOBODY && (body.is(EC_GHOST) || body.attached == body.support);
        !follows && !body.is(EC_FLOATS | EC_DISCARDED)
    }

    fn is_on_top_of(&self, carrier: &Self) -> bool {
        let below = carrier.bounds();
        carrier.body.is(EC_SOLID)
            && self.body.at.z == below.max.z
            && self.bounds().overlaps_from_above(&below)
    }

    /// Whether the engine moves it along with `carrier`.
    #[inline]
    pub(super) fn rides(&self, carrier: &Self) -> bool {
        self.body.support == carrier.handle
            && carrier.body.attached != self.handle
            && self.has_weight()
            && self.is_on_top_of(carrier)
    }

    /// Notes whether its move has ended on something.
    #[inline]
    pub(super) fn set_grounded(&mut self, is_grounded: bool) {
        let flags = self.body.flags;
        self.body.flags = if is_grounded { flags & !EC_FALLING | EC_GROUNDED } else { flags & !EC_GROUNDED };
    }

    pub(crate) fn let_fall(&mut self) {
        if self.has_weight() {
            self.body.flags |= EC_FALLING;
        }
    }

    /// Pulls a falling body down, unless its controllers have just changed its `vel.z` from `before`.
    ///
    /// It counts as grounded until its next move, so its script has one tick to notice, and to take over.
    #[inline]
    pub(crate) fn fall(&mut self, before: Fixed) {
        let body = &mut self.body;
        if !body.is(EC_FALLING) {
            return;
        }
        if body.vel.z != before {
            body.flags &= !EC_FALLING;
        } else if !body.is(EC_GROUNDED) {
            body.vel.z = (body.vel.z - PULL).max(-FASTEST_FALL);
        }
    }
}

impl World {
    /// The others over an entity's box that pass a test.
    fn over(&self, actor: &Actor, counts: impl Fn(&Actor) -> bool) -> Riders {
        let mut found = Riders::new();
        self.blockmap.each_in(&actor.bounds(), actor.handle, |slot| {
            found.extend(counts(&self.entities[slot]).then_some(slot));
            ControlFlow::Continue(())
        });
        found
    }

    #[inline]
    pub(super) fn riders(&self, carrier: &Actor) -> Riders {
        if carrier.may_be_ridden { self.over(carrier, |other| other.rides(carrier)) } else { Riders::new() }
    }

    /// The riders of an entity that is about to move by `by`. A rising platform takes on what is only partly over it.
    #[inline]
    pub(super) fn board(&mut self, slot: usize, by: Vec3) -> Riders {
        let carrier = &self.entities[slot];
        let handle = carrier.handle;
        if by.z > Fixed::ZERO && carrier.is_platform() {
            for rider in self.over(carrier, |other| other.has_weight() && other.is_on_top_of(carrier)) {
                self.stand_on(rider, handle);
            }
        }
        let carrier = &self.entities[slot];
        if !carrier.may_be_ridden {
            return Riders::new();
        }
        let mut riders = self.over(carrier, |other| other.body.support == handle);
        self.entities[slot].may_be_ridden = !riders.is_empty();
        riders.retain(|rider| self.entities[*rider].rides(&self.entities[slot]));
        riders
    }

    #[inline]
    pub(super) fn stand_on(&mut self, slot: usize, support: Entity) {
        self.entities[slot].body.support = support;
        if support != Entity::NOBODY
            && let Some(carrier) = self.entities.get_mut(support)
        {
            carrier.may_be_ridden = true;
        }
    }

    /// Moves riders as their carrier has moved. One that is held back falls.
    pub(super) fn carry(&mut self, riders: &[usize], moved: Vec3) {
        for &rider in riders {
            // Up comes first and alone, so that the carrier is below it again when it looks for its footing.
            if moved.z > Fixed::ZERO {
                self.shift(rider, Vec3::up(moved.z), None);
            }
            self.entities[rider].let_fall();
            self.shift(rider, Vec3 { z: moved.z.min(Fixed::ZERO), ..moved }, None);
        }
    }

    /// Lets go of what stands on an entity that is about to be somewhere else at once.
    pub(super) fn drop_riders(&mut self, slot: usize) {
        for rider in self.riders(&self.entities[slot]) {
            self.entities[rider].let_fall();
            self.entities[rider].body.support = Entity::NOBODY;
        }
    }

    /// Lets an entity fall if the body that it stood on is gone, or is no longer solid.
    #[inline]
    pub(crate) fn check_support(&mut self, slot: usize) {
        let actor = &self.entities[slot];
        if actor.body.support != Entity::NOBODY
            && !self.entities.get(actor.body.support).is_some_and(|below| actor.is_on_top_of(below))
        {
            self.entities[slot].let_fall();
        }
    }

    /// What a ghost at a place would come down on: its height, and whose top it is. In a wall it stays where it is.
    pub(crate) fn floor_for_ghost(&self, ghost: &Actor, at: Vec3) -> (Fixed, Entity) {
        let bounds = Bounds::standing(at, ghost.body.half_width, ghost.body.height);
        let mut floor = self.terrain.floor_below(at, &bounds);
        let mut support = Entity::NOBODY;
        if floor < at.z {
            self.blockmap.each_in(&bounds, ghost.handle, |slot| {
                let other = &self.entities[slot];
                let below = other.bounds();
                if other.body.is(EC_SOLID)
                    && below.overlaps_from_above(&bounds)
                    && floor < below.max.z
                    && below.max.z <= at.z
                {
                    floor = below.max.z;
                    support = other.handle;
                }
                ControlFlow::Continue(())
            });
        }
        (floor, support)
    }

    /// Moves a cell's floor. It stays where it is if it would have to lift a body by more than `most`, or into something,
    /// or come down on one.
    pub(crate) fn move_floor(&mut self, cell: CellPos, low: Fixed, most: fn(&Actor) -> Fixed) {
        let cell = self.terrain.owner(cell);
        let before = *self.terrain.space(cell);
        let after = self.terrain.with_foot_at(cell, low);
        let lift = |actor: &Actor| after.floor_under(cell, &actor.bounds()) - actor.body.at.z;
        let in_the_way = |actor: &Actor| !actor.body.is(EC_GHOST) && lift(actor) > Fixed::ZERO;
        let bodies = self.in_cell(cell);
        if after.foot() > before.foot() {
            let is_stuck = |actor: &Actor| lift(actor) > most(actor).min(self.headroom(actor));
            if bodies.iter().map(|slot| &self.entities[*slot]).any(|it| in_the_way(it) && is_stuck(it)) {
                return;
            }
        }
        let is_under = |actor: &Actor| {
            let Bounds { min, max } = actor.bounds();
            !actor.body.is(EC_GHOST) && min.z < before.underside() && max.z > after.underside()
        };
        if after.underside() < before.underside()
            && self.in_column(cell).iter().any(|slot| is_under(&self.entities[*slot]))
        {
            return;
        }
        self.reshape(cell, |world| {
            world.terrain.set_floor(cell, low);
            for &slot in &bodies {
                let actor = &world.entities[slot];
                if in_the_way(actor) {
                    world.shift(slot, Vec3::up(lift(actor)), None);
                }
            }
        });
    }

    /// Makes a cell plain ground.
    pub(crate) fn clear_cell(&mut self, cell: CellPos) {
        self.reshape(cell, |world| world.terrain.clear(cell));
    }

    /// Changes a cell. What stood on its floor or its shapes falls if those have sunk or gone, and a ghost is raised if
    /// the floor has risen.
    pub(super) fn reshape(&mut self, cell: CellPos, change: impl FnOnce(&mut Self)) {
        let floor = |world: &Self, actor: &Actor| {
            let space = world.terrain.space(world.terrain.owner(cell));
            let at = actor.body.at;
            if actor.body.is(EC_GHOST) && at.cell() == cell.on(0) {
                space.floor_at(cell, at)
            } else {
                space.floor_under(cell, &actor.bounds())
            }
        };
        let rests = |world: &Self, actor: &Actor| {
            !world.terrain.is_plain()
                && world.terrain.floor_below(actor.body.at, &actor.bounds()) == actor.body.at.z
        };
        let bodies = self.in_column(cell);
        let footing = |slot: &usize| (floor(self, &self.entities[*slot]), rests(self, &self.entities[*slot]));
        let footings: Vec<(Fixed, bool)> = bodies.iter().map(footing).collect();
        change(self);
        for (slot, (before, rested)) in bodies.into_iter().zip(footings) {
            let actor = &self.entities[slot];
            let after = floor(self, actor);
            let z = actor.body.at.z;
            let in_it = actor.body.is(EC_GHOST) && self.terrain.cell_at(actor.body.at) == cell;
            if (z == before && after < z) || (rested && !rests(self, actor)) {
                self.entities[slot].let_fall();
            } else if in_it && actor.has_weight() && (before..after).contains(&z) {
                self.shift(slot, Vec3::up(after - z), None);
            }
        }
    }

    /// The slots of the entities that reach into a cell.
    pub(super) fn in_cell(&self, cell: CellPos) -> Vec<usize> {
        let owned = self.terrain.owned(cell);
        let mut slots = self.in_column(cell);
        slots.retain(|slot| owned.contains(&self.entities[*slot].body.at.z));
        slots
    }

    /// Those that reach into it on any storey.
    pub(super) fn in_column(&self, cell: CellPos) -> Vec<usize> {
        let mut slots = Vec::new();
        self.each_near(cell.middle(), Fixed(Fixed::CELL.0 / 2), |actor| {
            slots.push(super::Entities::slot_of(actor.handle));
            ControlFlow::Continue(())
        });
        slots
    }
}
