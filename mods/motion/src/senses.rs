//! The controllers that notice things: a value, the player, and the way ahead.

use gameplay_api::abi::{EC_CELL_SOLID, EC_THROUGH_GLASS};
use gameplay_api::sdk::{Answer, Body, Call, Command, Controller, Field};
use gameplay_api::{Angle, Fixed, Name, Number, Vec3, fields};

/// A `watch.level` that no script can mean.
const NO_LEVEL: Number = Number(i64::MIN);

pub(crate) struct Watch;

fields! {
    WATCH:
    /// What it watches: give it as an argument, as in `watch(value to attached.health)`.
    VALUE: Number = "watch.value", Number::ZERO;
    /// If set, only reaching this from below, or falling under it, counts as a change.
    LEVEL: Number = "watch.level", NO_LEVEL;
    /// The value when it last looked.
    LAST: Number = "watch.last", Number::ZERO;
}

impl Controller for Watch {
    const NAME: &str = "watch";
    const HELP: &str = "Raises an event when a value changes, or crosses a level.";
    const FIELDS: &[Field] = WATCH;

    fn think(call: &mut Call) -> Answer {
        if call.state_ticks() == 1 {
            call.set(LAST, call.get(VALUE));
        }
        Answer::None
    }

    fn react(call: &mut Call) -> Answer {
        let value = call.get(VALUE);
        let last = call.get(LAST);
        call.set(LAST, value);
        Answer::event_if(match call.get(LEVEL) {
            NO_LEVEL => value != last,
            level => (value < level) != (last < level),
        })
    }
}

pub(crate) struct Sight;

fields! {
    SIGHT:
    /// How far it sees, in units.
    RANGE: Fixed = "sight.range", Fixed::from_int(1024);
    /// How wide it sees, in degrees.
    WIDTH: Fixed = "sight.width", Fixed::from_int(160);
    /// Whether it sees the player now.
    SEES: bool = "sight.sees", false;
    /// Where it last saw him.
    SEEN_AT: Vec3 = "sight.last", Vec3::ZERO;
}

impl Controller for Sight {
    const NAME: &str = "sight";
    const HELP: &str = "Raises an event in each tick that it sees the living player. It sees through glass.";
    const FIELDS: &[Field] = SIGHT;
    const REACTS: bool = false;

    fn think(call: &mut Call) -> Answer {
        let body = call.body();
        let visible = |player: &Body| {
            let way = player.at - body.at;
            player.health > 0
                && way.length() <= call.get(RANGE)
                && (way.heading() - body.facing).signed_degrees().abs() * 2 <= call.get(WIDTH)
                && call.trace(body.eye(), player.eye(), EC_THROUGH_GLASS).is_none()
        };
        let seen = call.body_of(call.player()).filter(visible);
        if let Some(player) = seen {
            call.set(SEEN_AT, player.at);
        }
        call.set(SEES, seen.is_some());
        Answer::event_if(seen.is_some())
    }
}

pub(crate) struct Patrol;

fields! {
    PATROL:
    /// How fast it walks, in units a tick.
    SPEED: Fixed = "patrol.speed", Fixed::ONE;
    /// How far it turns when it can't go on, in degrees clockwise.
    TURN: Fixed = "patrol.turn", Fixed::from_int(180);
    /// The way to go from a cell's middle, in degrees. A tile sets it.
    HEADING: Fixed = "patrol.heading", Fixed::ZERO;
    /// The key that unlocks it, if it is locked.
    DOOR_KEY: Name = "door.key", Name::NONE;
    /// Whether `use` opens it.
    DOOR_MANUAL: bool = "door.manual", true;
}

impl Patrol {
    fn turn(call: &mut Call) -> Answer {
        call.body_mut().facing = Angle::from_degrees(call.body().facing.round_degrees() + call.get(TURN));
        Answer::Event
    }

    /// Whether its middle is about to pass over a drop that it could not step down.
    fn is_at_ledge(call: &Call) -> bool {
        let body = call.body();
        let ahead = body.at + body.facing.step(body.half_width + call.get(SPEED));
        let on_slope = [body.at, ahead].iter().any(|at| call.cell(call.cell_at(*at)).rise > Fixed::ZERO);
        !on_slope && call.floor_at(ahead).is_some_and(|floor| body.at.z - floor > body.step)
    }
}

impl Controller for Patrol {
    const NAME: &str = "patrol";
    const HELP: &str =
        "Walks ahead, and opens doors. Turns, with an event, at a wall, at a ledge and on a `waypoint`.";
    const FIELDS: &[Field] = PATROL;

    fn think(call: &mut Call) -> Answer {
        let body = call.body();
        let speed = call.get(SPEED);
        let to_middle = (call.here().middle() - body.at).level();
        let at_middle = to_middle.dot(body.facing.step(Fixed::ONE)) < speed;
        let heading = call.get_at(call.here(), HEADING).map(Angle::from_degrees);
        let answer = match heading.filter(|heading| at_middle && *heading != body.facing) {
            Some(heading) => {
                call.body_mut().facing = heading;
                Answer::Event
            }
            None if Self::is_at_ledge(call) => Self::turn(call),
            None => Answer::None,
        };
        let body = call.body_mut();
        body.vel = body.facing.step(speed) + Vec3::up(body.vel.z);
        answer
    }

    fn react(call: &mut Call) -> Answer {
        let body = call.body();
        if body.impact.level() == Vec3::ZERO {
            return Answer::None;
        }
        let ahead = call.cell_at(body.middle() + body.facing.quarter().step(body.half_width + Fixed::ONE));
        let unlocked =
            call.get_at(ahead, DOOR_MANUAL) == Some(true) && call.get_at(ahead, DOOR_KEY) == Some(Name::NONE);
        let door = call.cell(ahead);
        let is_level = door.low <= body.at.z + body.step && door.high >= body.at.z + body.height;
        if unlocked && is_level && door.is(EC_CELL_SOLID) {
            call.queue(Command::UseCell(ahead));
            return Answer::None;
        }
        Self::turn(call)
    }
}
