//! The controllers that coast, or move in relation to the attached entity or a recorded place.

use gameplay_api::abi::EC_DISCARDED;
use gameplay_api::sdk::{Answer, Body, Call, Controller, Field, Function, Key};
use gameplay_api::{Angle, Fixed, Value, Vec3, fields};

/// The body of the attached entity, unless there is none or it has been removed.
pub(crate) fn carrier(call: &Call) -> Option<Body> {
    call.body_of(call.body().attached).filter(|carrier| !carrier.is(EC_DISCARDED))
}

/// The attached entity's place, or else the recorded one. With neither, it records where it is.
fn goal(call: &mut Call, recorded: Key<Vec3>) -> Vec3 {
    if let Some(carrier) = carrier(call) {
        return carrier.at;
    }
    // No place in a room is its very corner, so that is taken for none.
    if call.get(recorded) == Vec3::ZERO {
        call.set(recorded, call.body().at);
    }
    call.get(recorded)
}

pub(crate) struct Freemove;

impl Controller for Freemove {
    const NAME: &str = "freemove";
    const HELP: &str = "Keeps its velocity. Fails when anything stops it.";
    const THINKS: bool = false;

    fn react(call: &mut Call) -> Answer {
        Answer::fail_if(call.body().impact != Vec3::ZERO)
    }
}

pub(crate) struct Follow;

fields! {
    FOLLOW:
    /// Whether it is held at `offset`. If not, it rides: it moves as its carrier does, and by itself besides.
    HOLD: bool = "follow.hold", false;
    /// Where it is held, from its carrier's feet: ahead, to the right, and up.
    OFFSET: Vec3 = "follow.offset", Vec3::ZERO;
    /// How fast it is brought there, in units a tick.
    PULL: Fixed = "follow.speed", Fixed::from_int(12);
    /// How far from there it may be left before it fails.
    SLACK: Fixed = "follow.slack", Fixed::from_int(128);
}

impl Controller for Follow {
    const NAME: &str = "follow";
    const HELP: &str =
        "Rides, or is held by, the attached entity. Fails when that is removed, or out of reach.";
    const FIELDS: &[Field] = FOLLOW;
    const REACTS: bool = false;

    fn think(call: &mut Call) -> Answer {
        let body = call.body();
        let held = call.get(HOLD);
        let Some(carrier) = carrier(call) else { return Answer::fail_if(held || body.attached.0 != 0) };
        call.body_mut().drift += body.carried;
        if !held {
            return Answer::None;
        }
        let Vec3 { x: ahead, y: right, z: up } = call.get(OFFSET);
        let place = carrier.at
            + carrier.facing.step(ahead)
            + (carrier.facing + Angle::SOUTH).step(right)
            + Vec3::up(up);
        let way = place - body.at - body.carried;
        call.body_mut().vel = way.limit(call.get(PULL));
        Answer::fail_if(way.length() > call.get(SLACK))
    }
}

pub(crate) struct Track;

fields! {
    TRACK:
    /// The place that was last recorded.
    TRACKED: Vec3 = "recorded", Vec3::ZERO;
    /// Its top speed, in units a tick.
    SPEED: Fixed = "track.speed", Fixed::from_int(2);
    /// The most speed that it gains or loses in a tick.
    ACCEL: Fixed = "track.accel", Fixed::from_int(128);
    /// How near counts as there.
    NEAR: Fixed = "track.near", Fixed::ZERO;
    /// Whether it leaves its height to other controllers.
    LEVEL: bool = "track.level", false;
}

impl Track {
    fn way(call: &mut Call) -> Vec3 {
        let way = goal(call, TRACKED) - call.body().at;
        if call.get(LEVEL) { way.level() } else { way }
    }

    /// The part of its velocity that it does not steer.
    fn left_alone(call: &Call) -> Vec3 {
        if call.get(LEVEL) { Vec3::up(call.body().vel.z) } else { Vec3::ZERO }
    }
}

impl Controller for Track {
    const NAME: &str = "track";
    const HELP: &str =
        "Heads for the attached entity, or the recorded place. Raises an event while it is there.";
    const FIELDS: &[Field] = TRACK;

    fn think(call: &mut Call) -> Answer {
        let way = Self::way(call);
        let accel = call.get(ACCEL);
        let other = Self::left_alone(call);
        let left = (way.length() - call.get(NEAR)).max(Fixed::ZERO);
        let vel = call.body().vel - other;
        let can_stop_from = (accel * 2).sqrt() * left.sqrt();
        let wanted = way.limit(call.get(SPEED).min(can_stop_from));
        call.body_mut().vel = other + (vel + (wanted - vel).limit(accel)).limit(way.length());
        Answer::None
    }

    fn react(call: &mut Call) -> Answer {
        let there = Self::way(call).length() <= call.get(NEAR);
        if there {
            call.body_mut().vel = Self::left_alone(call);
        }
        Answer::event_if(there)
    }
}

pub(crate) struct Orbit;

fields! {
    ORBIT:
    /// The place that was last recorded.
    CENTRE: Vec3 = "recorded", Vec3::ZERO;
    /// How far out it circles.
    RADIUS: Fixed = "orbit.radius", Fixed::from_int(24);
    /// How far above the centre it circles.
    HEIGHT: Fixed = "orbit.height", Fixed::ZERO;
    /// Degrees a tick, clockwise.
    TURN: Fixed = "orbit.turn", Fixed::from_int(3);
    /// Where on the circle it is, in degrees.
    PHASE: Fixed = "orbit.phase", Fixed::ZERO;
}

impl Controller for Orbit {
    const NAME: &str = "orbit";
    const HELP: &str = "Circles the attached entity, or the recorded place.";
    const FIELDS: &[Field] = ORBIT;
    const REACTS: bool = false;

    fn think(call: &mut Call) -> Answer {
        let phase = Fixed((call.get(PHASE) + call.get(TURN)).0.rem_euclid(Fixed::from_int(360).0));
        let place = goal(call, CENTRE)
            + Angle::from_degrees(phase).step(call.get(RADIUS))
            + Vec3::up(call.get(HEIGHT));
        call.set(PHASE, phase);
        call.body_mut().vel = place - call.body().at;
        Answer::None
    }
}

pub(crate) struct Record;

fields! {
    RECORD:
    /// The place that was last recorded.
    RECORDED: Vec3 = "recorded", Vec3::ZERO;
}

impl Function for Record {
    const NAME: &str = "record";
    const HELP: &str = "Remembers this position in `recorded`, for `track` and `orbit`.";
    const FIELDS: &[Field] = RECORD;

    fn run(call: &mut Call) -> Option<Value> {
        call.set(RECORDED, call.body().at);
        None
    }
}
