//! All that the host keeps of one entity.

mod extras;
mod recent;

use std::mem::offset_of;

use embercast_script::{Animation, Area, FieldId, Kind, KindState, Trigger};
use gameplay_api::abi::{EC_DISCARDED, EC_FLOATS, EC_GHOST, EC_SOLID, EC_TARGET, EC_USABLE, EcBody};
use gameplay_api::{Angle, CellPos, Entity, Fixed, Name, Number, Value, Vec3};
use smallvec::SmallVec;

use self::extras::Extras;
use self::recent::Recent;
use super::{Bounds, Patch};
use crate::Rules;
use crate::mods::Role;
use crate::prefetch::CACHE_LINE;

/// How far anyone can look up or down, in degrees.
const PITCH_LIMIT: Fixed = Fixed::from_int(embercast_world::limits::PITCH);
/// A whole turn, in degrees.
const TURN: Number = Number::from_int(360);
/// A handle whose slot no room has.
const VACANT: Entity = Entity(u64::MAX);

/// The first and last columns, and the first and last rows, of some of the blockmap's blocks.
pub(super) type Blocks = [[u8; 2]; 2];

/// An entity.
///
/// A large room's entities don't fit in a core's cache, so a tick costs as many cache lines as it touches. The fields
/// are in the order of how often they are read: by a neighbour's search, by every turn, by scripts, and then the rest.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Actor {
    pub(crate) handle: Entity,
    /// A place in the program's kinds.
    pub(crate) kind: usize,
    extras: Option<Box<Extras>>,
    /// Its last move, if that was too long for contacts to be looked for at its end alone; else zero.
    pub(crate) sweep: Vec3,
    /// Turns taken in this state.
    pub(crate) ticks: u32,
    /// The blocks of the blockmap that list it.
    pub(super) listed: Blocks,
    /// A place in the kind's states, of which there are at most 256.
    state: u16,
    /// False only if nothing stands on it. It saves a search, and is no part of the state.
    pub(super) may_be_ridden: bool,
    pub(crate) body: EcBody,
    /// Turns for which it will not think.
    pub(crate) asleep: u32,
    /// Ticks for which the state's animation has run.
    pub(crate) clock: u32,
    /// A transition's animation that plays first, and its own clock.
    pub(crate) interlude: Option<(u32, u32)>,
    /// The cell with a tile that it has entered, and not yet left.
    pub(crate) visiting: Option<CellPos>,
    /// How far from its middle its box or any of its passive areas can lie.
    pub(super) reach: Fixed,
    /// The longest move along an axis that leaves no gap behind its box or any of its areas.
    pub(super) stride: Fixed,
    /// In the order of the kind's fields.
    pub(crate) values: SmallVec<[Value; 2]>,
    /// The body has it too, rounded up.
    health: Number,
    /// Its facing and its pitch in degrees, as they were last set. An angle's steps are coarser, so sums of them drift.
    pub(crate) degrees: Degrees,
    /// Its last transitions, for the inspector. They are no part of the state.
    pub(crate) recent: Recent,
    pub(crate) name: Name,
    /// The place among the room's entities of the one that it began as.
    pub(crate) placed: Option<u32>,
    /// In place of the kind's.
    pub(crate) sprite: Name,
}

const _: () = {
    let flags = offset_of!(Actor, body.flags);
    assert!(flags + size_of::<u32>() <= 2 * CACHE_LINE, "a neighbour's search reads two lines");
    assert!(offset_of!(Actor, values) <= 3 * CACHE_LINE, "a turn with no transition reads three");
    assert!(size_of::<Actor>() <= 5 * CACHE_LINE);
};

/// A facing and a pitch. Each counts for as long as it rounds to the body's angle.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) struct Degrees {
    pub(crate) facing: Fixed,
    pub(crate) pitch: Fixed,
}

impl Actor {
    /// An entity in its kind's first state, whose fields have not been worked out yet.
    pub(crate) fn new(rules: &Rules, index: usize, at: Vec3, facing: Angle, scale: Fixed) -> Self {
        let kind = rules.kind(index);
        // A solid target is drawn larger and is easier to hit, but must still get through doors.
        let of_box = if kind.solid && kind.states[0].is_target { scale.min(Fixed::ONE) } else { scale };
        let scaled = |length: Fixed| (length * of_box).max(Fixed::ONE);
        let body = EcBody {
            at,
            facing,
            scale,
            half_width: scaled(kind.half_width),
            height: scaled(kind.height),
            step: kind.step,
            flags: if kind.ghost { EC_GHOST } else { 0 } | if kind.floats { EC_FLOATS } else { 0 },
            ..EcBody::default()
        };
        let extents = kind.states.iter().flat_map(|state| &state.passive).map(|area| {
            let Bounds { min, max } = area_bounds(&EcBody { at: Vec3::ZERO, ..body }, area);
            [min.x, min.y, max.x, max.y].map(Fixed::abs).into_iter().max().unwrap_or_default()
        });
        let areas = kind.states.iter().flat_map(|state| state.active.iter().chain(&state.passive));
        let sizes = areas.filter_map(|area| area.size).chain([(body.half_width, body.height)]);
        let strides = sizes.map(|(half_width, height)| half_width.min(height * Fixed::ratio(1, 2)));
        let mut actor = Self {
            handle: Entity::NOBODY,
            body,
            health: Number::ZERO,
            degrees: Degrees::default(),
            sweep: Vec3::ZERO,
            kind: index,
            state: 0,
            ticks: 0,
            asleep: 0,
            clock: 0,
            interlude: None,
            values: kind.fields.iter().map(|field| rules.program.field(*field).initial).collect(),
            name: Name::NONE,
            placed: None,
            sprite: Name::NONE,
            extras: None,
            visiting: None,
            reach: extents.fold(body.half_width, Fixed::max),
            stride: strides.min().unwrap_or_default(),
            may_be_ridden: true,
            listed: Blocks::default(),
            recent: Recent::default(),
        };
        actor.set_health(kind.health);
        actor.turn_to(facing);
        actor.enter_state(kind, 0);
        actor
    }

    /// What a free slot holds. No handle leads to it.
    pub(super) fn vacant() -> Self {
        Self {
            handle: VACANT,
            kind: 0,
            extras: None,
            sweep: Vec3::ZERO,
            ticks: 0,
            listed: Blocks::default(),
            state: 0,
            may_be_ridden: false,
            body: EcBody::default(),
            asleep: 0,
            clock: 0,
            interlude: None,
            visiting: None,
            reach: Fixed::ZERO,
            stride: Fixed::ZERO,
            values: SmallVec::new(),
            health: Number::ZERO,
            degrees: Degrees::default(),
            recent: Recent::default(),
            name: Name::NONE,
            placed: None,
            sprite: Name::NONE,
        }
    }

    #[inline]
    pub(super) fn is_vacant(&self) -> bool {
        self.handle == VACANT
    }

    /// A number that no other entity of its room has had.
    pub(crate) fn id(&self) -> u32 {
        (self.handle.0 >> u32::BITS) as u32
    }

    /// A place in the kind's states.
    #[inline]
    pub(crate) fn state_index(&self) -> usize {
        self.state.into()
    }

    #[inline]
    pub(crate) fn state<'a>(&self, rules: &'a Rules) -> &'a KindState {
        &rules.kind(self.kind).states[self.state_index()]
    }

    pub(crate) fn enter_state(&mut self, kind: &Kind, state: usize) {
        if kind.states[state].animation != kind.states[self.state_index()].animation {
            self.clock = 0;
            self.interlude = None;
        }
        self.state = state as u16;
        self.ticks = 0;
        self.asleep = 0;
        let state = &kind.states[state];
        for (flag, holds) in [
            (EC_USABLE, state.exits.iter().any(|(trigger, _)| matches!(trigger, Trigger::Use))),
            (EC_TARGET, state.is_target),
            (EC_SOLID, kind.solid && !state.passable && !self.body.is(EC_DISCARDED)),
        ] {
            self.body.flags = self.body.flags & !flag | if holds { flag } else { 0 };
        }
    }

    /// The animation that shows now, and its clock.
    pub(crate) fn showing<'a>(&self, kind: &'a Kind) -> (&'a Animation, u32) {
        match self.interlude {
            Some((animation, clock)) => (&kind.animations[animation as usize], clock),
            None => (&kind.animations[kind.states[self.state_index()].animation], self.clock),
        }
    }

    /// Moves its animation on by a tick, and gives whether the state's own has just ended a round.
    pub(crate) fn animate(&mut self, kind: &Kind) -> bool {
        let (animation, clock) = self.showing(kind);
        let clock = clock.wrapping_add(1);
        match self.interlude {
            Some((index, _)) => self.interlude = (clock < animation.ticks).then_some((index, clock)),
            None => {
                self.clock = clock;
                return clock.is_multiple_of(animation.ticks);
            }
        }
        false
    }

    #[inline]
    pub(crate) fn field(&self, rules: &Rules, field: FieldId) -> Option<Value> {
        rules.kind(self.kind).slot(field).map(|slot| self.values[slot])
    }

    /// One of its script's variables, by name.
    pub(crate) fn variable(&self, rules: &Rules, name: &str) -> Option<Value> {
        let mut variables = rules.kind(self.kind).variables.iter();
        self.field(rules, *variables.find(|field| rules.program.field(**field).name == name)?)
    }

    /// One of its fields, a script's or a mod's, by name.
    pub(crate) fn field_named(&self, rules: &Rules, name: &str) -> Option<Value> {
        let named = |field: &FieldId| rules.program.field(*field).name == name;
        Some(self.values[rules.kind(self.kind).fields.iter().position(named)?])
    }

    /// Its field to which a mod has given a role.
    pub(crate) fn field_for(&self, rules: &Rules, role: Role) -> Option<Value> {
        self.field_named(rules, rules.mods.role(role)?)
    }

    /// Writes a field, and gives whether it has one such.
    #[inline]
    pub(crate) fn set_field(&mut self, rules: &Rules, field: FieldId, value: Value) -> bool {
        rules.kind(self.kind).slot(field).map(|slot| self.values[slot] = value).is_some()
    }

    pub(crate) fn health(&self) -> Number {
        self.health
    }

    pub(crate) fn set_health(&mut self, health: Number) {
        self.health = health.max(Number::ZERO);
        self.body.health = self.health.rounded_up();
    }

    /// In degrees, from 0 up to 360.
    pub(crate) fn facing(&self) -> Fixed {
        let holds = Angle::from_degrees(self.degrees.facing) == self.body.facing;
        if holds { self.degrees.facing } else { self.body.facing.degrees() }
    }

    /// In degrees; down is below zero.
    pub(crate) fn pitch(&self) -> Fixed {
        let holds = Angle::from_degrees(self.degrees.pitch) == self.body.pitch;
        if holds { self.degrees.pitch } else { self.body.pitch.signed_degrees() }
    }

    pub(crate) fn face(&mut self, degrees: Number) {
        self.body.facing = Angle::from_degrees(Number(degrees.0 % TURN.0).fixed());
        self.degrees.facing = Number(degrees.0.rem_euclid(TURN.0)).fixed();
    }

    /// Faces an angle, which is taken for a whole number of degrees if it is the nearest to one.
    pub(crate) fn turn_to(&mut self, facing: Angle) {
        self.body.facing = facing;
        if Angle::from_degrees(self.degrees.facing) != facing {
            self.degrees.facing = facing.round_degrees();
        }
    }

    pub(crate) fn look(&mut self, degrees: Fixed) {
        self.degrees.pitch = degrees.limit(PITCH_LIMIT);
        self.body.pitch = Angle::from_degrees(self.degrees.pitch);
    }

    /// Whether it is solid, and holds itself up.
    #[inline]
    pub(crate) fn is_platform(&self) -> bool {
        self.body.is(EC_SOLID) && self.body.is(EC_FLOATS)
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::standing(self.body.at, self.body.half_width, self.body.height)
    }

    /// All that its box and its passive areas cover, or have swept.
    #[inline]
    pub(super) fn patch(&self) -> Patch {
        Patch::round(self.body.at, self.reach, self.sweep)
    }

    /// The same for one of its areas.
    #[inline]
    pub(crate) fn patch_of(&self, area: &Area) -> Patch {
        let half_width = area.size.map_or(self.body.half_width, |(half_width, _)| half_width);
        let middle = if area.offset == Vec3::ZERO { self.body.at } else { self.body.at + area.offset };
        Patch::round(middle, half_width, self.sweep)
    }

    #[inline]
    pub(crate) fn area(&self, area: &Area) -> Bounds {
        area_bounds(&self.body, area)
    }
}

#[inline]
fn area_bounds(body: &EcBody, area: &Area) -> Bounds {
    let (half_width, height) = area.size.unwrap_or((body.half_width, body.height));
    Bounds::standing(body.at + area.offset, half_width, height)
}
