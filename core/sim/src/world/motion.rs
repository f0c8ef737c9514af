//! Moves bodies, with all that they carry, and tells where they fit.

use std::ops::ControlFlow;

use embercast_world::Spaces;
use gameplay_api::abi::{
    EC_DISCARDED, EC_FALLING, EC_FLOATS, EC_GHOST, EC_GROUNDED, EC_HUGS_GROUND, EC_SOLID,
};
use gameplay_api::{Entity, Fixed, Vec3};
use smallvec::SmallVec;

use super::mover::{HAIR, Mover};
use super::open::OpenMove;
use super::{Actor, Bounds, Entities, World};

/// The fastest that anything moves along an axis, in a tick.
const SPEED_LIMIT: Fixed = Fixed::CELL;
/// The tallest stack of loads that a body lifts.
const STACK_LIMIT: u32 = 256;

impl World {
    /// An entity at `at`, with the solid bodies within `range` of it that pass a test.
    #[inline]
    fn mover(&self, actor: &Actor, at: Vec3, range: Fixed, counts: impl Fn(&Actor) -> bool) -> Mover<'_> {
        let half_width = actor.body.half_width;
        let height = actor.body.height;
        let around = Bounds::standing(at, half_width + range, height);
        let mut obstacles = SmallVec::new();
        let rules = &self.stage.rules;
        let kind = self.stage.rules.kind(actor.kind);
        self.blockmap.each_in(&around, actor.handle, |slot| {
            let other = &self.entities[slot];
            if other.body.is(EC_SOLID)
                && other.bounds().overlaps_from_above(&around)
                && !rules.kind(other.kind).lets_through.contains(&kind.cast)
                && counts(other)
            {
                obstacles.push((other.bounds(), other.handle));
            }
            ControlFlow::Continue(())
        });
        Mover {
            terrain: &self.terrain,
            obstacles,
            at,
            half_width,
            height,
            keeps_to: kind.keeps_to,
            step: None,
            lid: self.terrain.highest(),
            shuns_portals: false,
            slant: None,
        }
    }

    /// An entity that is about to move. What it carries makes way for it, and what it is already inside lets it out.
    #[inline]
    fn setting_out(&self, actor: &Actor, range: Fixed, depth: u32) -> Mover<'_> {
        let own = actor.bounds();
        let is_load = |other: &Actor| {
            (other.body.attached == actor.handle && other.body.at.z >= own.max.z) || other.rides(actor)
        };
        let mut mover = self
            .mover(actor, actor.body.at, range, |other| !is_load(other) && !other.bounds().overlaps(&own));
        let followers = actor.followers().iter().filter_map(|follower| self.entities.live(*follower));
        let riders = self.riders(actor).into_iter().map(|rider| &self.entities[rider]);
        let loads = followers.chain(riders.filter(|rider| rider.body.is(EC_SOLID)));
        for load in loads.filter(|load| is_load(load) && !load.body.is(EC_GHOST)) {
            let gap = (depth < STACK_LIMIT)
                .then(|| self.setting_out(load, Fixed::ZERO, depth + 1).gap(load.body.at));
            let highest = gap.flatten().map_or(load.body.at.z, |gap| gap.ceiling - load.body.height);
            mover.lid = mover.lid.min(highest.max(load.body.at.z));
        }
        mover
    }

    /// How far an entity can rise, with all that it carries.
    pub(super) fn headroom(&self, actor: &Actor) -> Fixed {
        let gap = self.setting_out(actor, Fixed::ZERO, 0).gap(actor.body.at);
        gap.map_or(Fixed::ZERO, |gap| gap.ceiling - actor.bounds().max.z)
    }

    /// Moves the entity in this slot by its drift and then by its velocity, and records the impact.
    #[inline]
    pub(crate) fn move_body(&mut self, slot: usize) {
        let actor = &self.entities[slot];
        let body = &actor.body;
        let vel = body.vel;
        let most = actor.stride.min(SPEED_LIMIT).0.unsigned_abs();
        let is_short = vel.x.0.unsigned_abs().max(vel.y.0.unsigned_abs()).max(vel.z.0.unsigned_abs()) <= most;
        let step = (body.is(EC_HUGS_GROUND) && body.is(EC_GROUNDED)).then_some(body.step);
        let is_simple = is_short && body.drift == Vec3::ZERO && actor.sweep == Vec3::ZERO;
        let Some(open) = is_simple.then(|| self.open_move(actor, vel, step.is_some())).flatten() else {
            return self.move_body_with_care(slot);
        };
        debug_assert!(self.mover_agrees(actor, vel, step, open), "{open:?} of {body:?}");
        let actor = &mut self.entities[slot];
        actor.body.flags &= !EC_HUGS_GROUND;
        actor.set_grounded(open.is_grounded);
        actor.body.support = Entity::NOBODY;
        actor.body.impact = Vec3::up(open.lost);
        actor.body.vel.z -= open.lost;
        if actor.body.at != open.at {
            actor.body.at = open.at;
            self.blockmap.update(actor);
        }
    }

    fn mover_agrees(&self, actor: &Actor, by: Vec3, step: Option<Fixed>, open: OpenMove) -> bool {
        self.travel(actor, by, step)
            == (open.at, Vec3::up(open.lost), open.is_grounded.then_some(Entity::NOBODY))
    }

    #[inline(never)]
    fn move_body_with_care(&mut self, slot: usize) {
        let capped = |shift: Vec3| {
            Vec3::new(shift.x.limit(SPEED_LIMIT), shift.y.limit(SPEED_LIMIT), shift.z.limit(SPEED_LIMIT))
        };
        let body = &mut self.entities[slot].body;
        let from = body.at;
        let vel = capped(body.vel);
        let drift = capped(std::mem::take(&mut body.drift));
        let step = (body.is(EC_HUGS_GROUND) && body.is(EC_GROUNDED)).then_some(body.step);
        if drift != Vec3::ZERO {
            self.shift(slot, drift, step);
        }
        let lost = self.shift(slot, vel, step);
        let actor = &mut self.entities[slot];
        actor.body.impact = lost;
        actor.body.vel = vel - actor.body.impact;
        actor.body.flags &= !EC_HUGS_GROUND;
        let moved = actor.body.at - from;
        let is_long = moved.x.abs().max(moved.y.abs()).max(moved.z.abs()) > actor.stride;
        self.set_sweep(slot, if is_long { moved } else { Vec3::ZERO });
    }

    /// Ends the turn of an entity that does not move.
    #[inline]
    pub(crate) fn rest_body(&mut self, slot: usize) {
        self.entities[slot].body.impact = Vec3::ZERO;
        self.set_sweep(slot, Vec3::ZERO);
    }

    #[inline]
    fn set_sweep(&mut self, slot: usize, sweep: Vec3) {
        let actor = &mut self.entities[slot];
        if actor.sweep != sweep {
            actor.sweep = sweep;
            self.blockmap.update(actor);
        }
    }

    /// Moves a body and its riders, finds what it then stands on, and gives the part of the move that it lost.
    pub(super) fn shift(&mut self, slot: usize, by: Vec3, step: Option<Fixed>) -> Vec3 {
        let riders = self.board(slot, by);
        let actor = &self.entities[slot];
        let from = actor.body.at;
        let lost = if actor.body.is(EC_GHOST) {
            self.shift_ghost(slot, by)
        } else {
            self.shift_body(slot, by, step)
        };
        let actor = &mut self.entities[slot];
        let moved = actor.body.at - from;
        if moved != Vec3::ZERO {
            self.blockmap.update(actor);
            self.carry(&riders, moved);
        }
        lost
    }

    /// Only the room's edges stop a ghost, and what is under it while it rides or falls.
    fn shift_ghost(&mut self, slot: usize, by: Vec3) -> Vec3 {
        let actor = &self.entities[slot];
        let wanted = actor.body.at + by;
        let mut at = self.within_room(wanted);
        let mut landed = false;
        if actor.body.is(EC_FALLING) || actor.body.support != Entity::NOBODY {
            let (floor, support) = self.floor_for_ghost(actor, Vec3 { z: at.z.max(actor.body.at.z), ..at });
            landed = at.z <= floor;
            at.z = at.z.max(floor);
            self.stand_on(slot, if landed { support } else { Entity::NOBODY });
        }
        let body = &mut self.entities[slot].body;
        body.at = at;
        if landed {
            body.flags &= !EC_FALLING;
        }
        let lost = |is_stopped: bool, part: Fixed| if is_stopped { part } else { Fixed::ZERO };
        Vec3::new(
            lost(at.x != wanted.x, by.x),
            lost(at.y != wanted.y, by.y),
            lost(at.z != wanted.z || (landed && by.z < Fixed::ZERO), by.z),
        )
    }

    fn shift_body(&mut self, slot: usize, by: Vec3, step: Option<Fixed>) -> Vec3 {
        let (at, lost, footing) = self.travel(&self.entities[slot], by, step);
        let actor = &mut self.entities[slot];
        let top = std::mem::replace(&mut actor.body.at, at).z + actor.body.height;
        actor.set_grounded(footing.is_some());
        self.stand_on(slot, footing.unwrap_or(Entity::NOBODY));
        self.lift_loads(slot, top);
        lost
    }

    /// Where a move would end, the part of it that would be lost, and whose top it would stand on if it stood.
    fn travel(&self, actor: &Actor, by: Vec3, step: Option<Fixed>) -> (Vec3, Vec3, Option<Entity>) {
        // A move that is turned along a wall may go farther on one axis than it would have on either.
        let range =
            if self.terrain.is_plain() { by.x.abs().max(by.y.abs()) } else { by.x.abs() + by.y.abs() };
        let mut mover = self.setting_out(actor, range, 0);
        mover.step = step;
        mover.shuns_portals = self.terrain.has_portals && !self.may_enter_portals(actor);
        let (lost, gap) = mover.travel(by);
        (mover.at, lost, gap.filter(|gap| gap.floor >= mover.at.z).map(|gap| gap.support))
    }

    /// The player may, and whatever could take him there.
    fn may_enter_portals(&self, actor: &Actor) -> bool {
        let carries_him =
            |player: &Actor| [player.body.attached, player.body.support].contains(&actor.handle);
        actor.handle == self.player
            || actor.body.is(EC_FLOATS)
            || self.entities.get(self.player).is_some_and(carries_him)
    }

    /// Pushes up what a body carries above `old_top` and has risen into. `setting_out` has made sure of the room.
    fn lift_loads(&mut self, slot: usize, old_top: Fixed) {
        let top = self.entities[slot].bounds().max.z;
        for place in (0..self.entities[slot].followers().len()).filter(|_| top > old_top) {
            let load = Entities::slot_of(self.entities[slot].followers()[place]);
            let body = self.entities[load].body;
            if (old_top..top).contains(&body.at.z) && !body.is(EC_GHOST | EC_DISCARDED) {
                let riders = self.riders(&self.entities[load]);
                let rise = top - body.at.z;
                // That much of the ride has now been had.
                let carrier_was = self.entities[load].carrier_was();
                self.entities[load].set_carrier_was(carrier_was + Vec3::up(rise));
                self.entities[load].body.at.z = top;
                self.lift_loads(load, body.at.z + body.height);
                self.carry(&riders, Vec3::up(rise));
            }
        }
    }

    /// Works out what an entity stands on.
    pub(crate) fn find_footing(&mut self, entity: Entity) {
        let slot = Entities::slot_of(entity);
        let actor = &self.entities[slot];
        if !actor.body.is(EC_GHOST) {
            self.shift(slot, Vec3::ZERO, None);
        } else if actor.has_weight() {
            let (floor, support) = self.floor_for_ghost(actor, actor.body.at);
            self.stand_on(slot, if floor == actor.body.at.z { support } else { Entity::NOBODY });
        }
    }

    pub(crate) fn within_room(&self, at: Vec3) -> Vec3 {
        let inside = |part: Fixed, cells: i32| part.clamp(Fixed::ZERO, Fixed::CELL * cells - HAIR);
        Vec3::new(
            inside(at.x, self.terrain.width),
            inside(at.y, self.terrain.height),
            self.terrain.limited(at.z),
        )
    }

    /// The floor under an entity if it were at a place, unless it would not fit there even `rise` higher.
    pub(crate) fn floor_for(&self, actor: &Actor, at: Vec3, rise: Fixed) -> Option<Fixed> {
        if actor.body.is(EC_GHOST) {
            return (self.within_room(at) == at).then(|| self.terrain.floor_at(at).min(at.z));
        }
        let mover = self.mover(actor, at, Fixed::ZERO, |_| true);
        let gap = mover.gap(at)?;
        (gap.floor - at.z <= rise && gap.floor.max(at.z) + mover.height <= gap.ceiling).then_some(gap.floor)
    }

    /// Whether the cells have room for an entity where it is, whatever other bodies are there.
    pub(crate) fn fits_grid(&self, actor: &Actor) -> bool {
        let bounds = actor.bounds();
        let keeps_to = self.stage.rules.kind(actor.kind).keeps_to;
        self.terrain
            .gap_for(&bounds, keeps_to)
            .is_some_and(|(floor, ceiling)| floor <= bounds.min.z && bounds.max.z <= ceiling)
    }

    /// Where an entity comes out at a place at which something solid may have been left: on top of that if it can,
    /// and else inside it, to walk out of it. Only the grid refuses it.
    pub(crate) fn arrival_for(&self, actor: &Actor, at: Vec3) -> Option<Vec3> {
        let mut moved = actor.clone();
        moved.body.at = at;
        moved.body.at = self.on_slope(&moved);
        let mut raised = moved.clone();
        self.stack(&mut raised);
        let free = [at, moved.body.at, raised.body.at].into_iter().find_map(|at| self.place_for(actor, at));
        free.or(self.fits_grid(&moved).then_some(moved.body.at))
    }

    /// Where an entity would be if it were put at a place: there, or a step higher; unless it does not fit.
    pub(crate) fn place_for(&self, actor: &Actor, at: Vec3) -> Option<Vec3> {
        self.floor_for(actor, at, actor.body.step).map(|floor| Vec3 { z: at.z.max(floor), ..at })
    }
}
