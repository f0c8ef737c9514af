//! Moves a body as far as it can go, one axis at a time, and leaves it touching what stopped it.
//!
//! A box rests on the highest point under it, so it meets no edge at a slope's foot or crest.

use std::ops::ControlFlow;

use embercast_script::Properties;
use embercast_world::{HEIGHT_LIMIT, Spaces};
use gameplay_api::abi::{
    EC_DISCARDED, EC_FALLING, EC_FLOATS, EC_GHOST, EC_GROUNDED, EC_HUGS_GROUND, EC_SOLID,
};
use gameplay_api::{Entity, Fixed, Vec3};
use smallvec::SmallVec;

use super::{Actor, Bounds, Entities, Terrain, World};

/// The fastest that anything moves along an axis, in a tick.
const SPEED_LIMIT: Fixed = Fixed::CELL;
/// The least distance there is. A body that advances by it has crossed whatever line it was touching.
const HAIR: Fixed = Fixed(1);
/// How much the steepest slope climbs in a `HAIR`.
const HAIR_CLIMB: Fixed = Fixed(32);
/// A body that hugs the ground looks for it again after this far, so that it tells a slope from a ledge.
const STRIDE: Fixed = Fixed::from_int(8);
/// The tallest stack of loads that a body lifts.
const STACK_LIMIT: u32 = 256;

/// The free height at some place.
#[derive(Clone, Copy)]
struct Gap {
    floor: Fixed,
    ceiling: Fixed,
    /// Whose top the floor is.
    support: Entity,
}

/// A body on its way, and what can stop it.
struct Mover<'a> {
    terrain: &'a Terrain,
    obstacles: SmallVec<[(Bounds, Entity); 2]>,
    at: Vec3,
    half_width: Fixed,
    height: Fixed,
    keeps_to: Properties,
    /// How far it steps up and down, while it hugs the ground.
    step: Option<Fixed>,
    /// How high its top can go before something that it carries is stopped.
    lid: Fixed,
    /// Whether a portal is a wall to it. Nobody could fetch it back from inside one.
    shuns_portals: bool,
}

fn along(vector: &mut Vec3, axis: usize) -> &mut Fixed {
    if axis == 0 { &mut vector.x } else { &mut vector.y }
}

impl Mover<'_> {
    #[inline]
    fn gap(&self, at: Vec3) -> Option<Gap> {
        let bounds = Bounds::standing(at, self.half_width, self.height);
        let (floor, ceiling) = self.terrain.gap_for(&bounds, self.keeps_to)?;
        let mut gap = Gap { floor, ceiling: ceiling.min(self.lid), support: Entity::NOBODY };
        for (obstacle, entity) in
            self.obstacles.iter().filter(|(obstacle, _)| obstacle.overlaps_from_above(&bounds))
        {
            if obstacle.min.z >= bounds.max.z {
                gap.ceiling = gap.ceiling.min(obstacle.min.z);
            } else if obstacle.max.z > gap.floor {
                gap.floor = obstacle.max.z;
                gap.support = *entity;
            }
        }
        Some(gap)
    }

    /// Moves by `shift`, and gives which of x, y and z was stopped, and the gap that it ends in.
    fn travel(&mut self, shift: Vec3) -> ([bool; 3], Option<Gap>) {
        let rising = shift.z > Fixed::ZERO;
        if rising {
            self.step = None;
        }
        let bumped = rising && self.climb(shift.z).0;
        let stopped = [self.slide(0, shift.x), self.slide(1, shift.y)];
        let (landed, gap) = self.climb(shift.z.min(Fixed::ZERO));
        ([stopped[0], stopped[1], bumped || landed], gap)
    }

    /// Moves up or down, and gives whether it was stopped.
    fn climb(&mut self, by: Fixed) -> (bool, Option<Gap>) {
        let Some(gap) = self.gap(self.at) else { return (by != Fixed::ZERO, None) };
        let from = self.at.z;
        let wanted = self.at.z + by;
        if by == Fixed::ZERO && self.step.is_some_and(|step| from - gap.floor <= step) {
            self.at.z = from.min(gap.floor);
            return (false, Some(gap));
        }
        self.at.z = wanted.clamp(gap.floor.min(from), (gap.ceiling - self.height).max(from));
        (self.at.z != wanted || (by < Fixed::ZERO && wanted == gap.floor), Some(gap))
    }

    /// Moves along x or y, and gives whether it was stopped.
    fn slide(&mut self, axis: usize, by: Fixed) -> bool {
        let sign = by.signum();
        let mut left = by.abs();
        while left > Fixed::ZERO {
            let clear = self.clear_run(axis, sign);
            let crossing = clear == Fixed::ZERO;
            let run = if crossing { HAIR } else { left.min(clear).min(self.step.map_or(left, |_| STRIDE)) };
            // Between two lines the floor is one unbroken slope, which lifts a body however steep it is.
            let rise = if crossing { self.step.unwrap_or_default() + HAIR_CLIMB } else { HEIGHT_LIMIT * 2 };
            if !self.advance(axis, run * sign, rise) {
                // A slope has met a ceiling somewhere along the run: close in on the place.
                for halving in 1..=run.0.ilog2() {
                    self.advance(axis, Fixed(run.0 >> halving) * sign, rise);
                }
                return true;
            }
            left -= run;
        }
        false
    }

    /// How far the leading face is from the next cell's edge or obstacle's face.
    fn clear_run(&self, axis: usize, sign: i32) -> Fixed {
        let face = *along(&mut { self.at }, axis) + self.half_width * sign;
        let to_edge = Fixed((face * -sign).0.rem_euclid(Fixed::CELL.0));
        let to_face = |(obstacle, _): &(Bounds, Entity)| {
            (*along(&mut if sign > 0 { obstacle.min } else { obstacle.max }, axis) - face) * sign
        };
        self.obstacles
            .iter()
            .map(to_face)
            .filter(|distance| *distance >= Fixed::ZERO)
            .fold(to_edge, Fixed::min)
    }

    /// Moves if it fits there, at most `rise` higher, and gives whether it did.
    fn advance(&mut self, axis: usize, by: Fixed, rise: Fixed) -> bool {
        let mut to = self.at;
        *along(&mut to, axis) += by;
        let Some(gap) = self.gap(to) else { return false };
        let in_portal =
            |at: Vec3| self.terrain.touches_portal(&Bounds::standing(at, self.half_width, self.height));
        if self.shuns_portals && in_portal(to) && !in_portal(self.at) {
            return false;
        }
        let keeps_down = self.step.is_some_and(|step| to.z - gap.floor <= step.max(by.abs()));
        to.z = if keeps_down { gap.floor } else { to.z.max(gap.floor) };
        let fits = to.z - self.at.z <= rise && to.z.max(self.at.z) + self.height <= gap.ceiling;
        if fits {
            self.at = to;
            self.step = self.step.filter(|_| keeps_down);
        }
        fits
    }
}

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
            lid: HEIGHT_LIMIT,
            shuns_portals: false,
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
        let followers = actor.followers.iter().filter_map(|follower| self.entities.live(*follower));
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
    pub(crate) fn move_body(&mut self, slot: usize) {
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
        let stopped = self.shift(slot, vel, step);
        let lost = |axis: usize, speed: Fixed| if stopped[axis] { speed } else { Fixed::ZERO };
        let actor = &mut self.entities[slot];
        actor.body.impact = Vec3::new(lost(0, vel.x), lost(1, vel.y), lost(2, vel.z));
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

    /// Moves a body and its riders, finds what it then stands on, and gives which axes were stopped.
    pub(super) fn shift(&mut self, slot: usize, by: Vec3, step: Option<Fixed>) -> [bool; 3] {
        let riders = self.board(slot, by);
        let actor = &self.entities[slot];
        let from = actor.body.at;
        let stopped = if actor.body.is(EC_GHOST) {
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
        stopped
    }

    /// Only the room's edges stop a ghost, and what is under it while it rides or falls.
    fn shift_ghost(&mut self, slot: usize, by: Vec3) -> [bool; 3] {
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
        [at.x != wanted.x, at.y != wanted.y, at.z != wanted.z || (landed && by.z < Fixed::ZERO)]
    }

    fn shift_body(&mut self, slot: usize, by: Vec3, step: Option<Fixed>) -> [bool; 3] {
        let actor = &self.entities[slot];
        let mut mover = self.setting_out(actor, by.x.abs().max(by.y.abs()), 0);
        mover.step = step;
        mover.shuns_portals = self.terrain.has_portals && !self.may_enter_portals(actor);
        let (stopped, gap) = mover.travel(by);
        let at = mover.at;
        let body = &mut self.entities[slot].body;
        let footing = gap.filter(|gap| gap.floor >= at.z);
        let top = std::mem::replace(&mut body.at, at).z + body.height;
        body.flags = match footing {
            Some(_) => body.flags & !EC_FALLING | EC_GROUNDED,
            None => body.flags & !EC_GROUNDED,
        };
        self.stand_on(slot, footing.map_or(Entity::NOBODY, |gap| gap.support));
        self.lift_loads(slot, top);
        stopped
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
        for place in (0..self.entities[slot].followers.len()).filter(|_| top > old_top) {
            let load = Entities::slot_of(self.entities[slot].followers[place]);
            let body = self.entities[load].body;
            if (old_top..top).contains(&body.at.z) && !body.is(EC_GHOST | EC_DISCARDED) {
                let riders = self.riders(&self.entities[load]);
                let rise = top - body.at.z;
                // That much of the ride has now been had.
                self.entities[load].carrier_was.z += rise;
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
            at.z.limit(HEIGHT_LIMIT),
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
