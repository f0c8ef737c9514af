//! What weapons can hurt, and what spreads to all around that it has a clear trace to: a blast, and a noise.

use gameplay_api::abi::{EC_DISCARDED, EC_TARGET};
use gameplay_api::sdk::{Body, Call, Command, Function};
use gameplay_api::{Angle, Entity, Fixed, Name, Type, Value, Vec3};

/// Half as much again as the step that the player walks up.
const OVER_KERBS: Fixed = Fixed::from_int(24);
/// How much of its range a blast leaves marks within, which is also how wide they are.
const SCORCHED_SHARE: Fixed = Fixed::ratio(3, 8);

/// A point of a body, raised if need be to look over a kerb, which the player could walk over.
fn above_kerbs(body: &Body, point: Vec3) -> Vec3 {
    Vec3 { z: point.z.max(body.at.z + OVER_KERBS), ..point }
}

/// The living targets but the call's own entity that are within `range`, with nothing of the grid in between.
fn exposed(call: &Call, range: Fixed, point_of: fn(&Body) -> Vec3) -> Vec<Entity> {
    let own = call.body();
    let ends = |body: &Body| {
        let point = point_of(body);
        let raised = above_kerbs(body, point);
        // It must not be raised through the floor above.
        let is_covered = !call.is_plain() && raised != point && call.trace(point, raised, 0).is_some();
        [point, if is_covered { point } else { raised }]
    };
    let reached = |(entity, body): &(Entity, Body)| {
        *entity != call.entity()
            && is_target(body)
            && (body.at - own.at).length() <= range
            && ends(&own).iter().any(|from| ends(body).iter().any(|to| call.trace(*from, *to, 0).is_none()))
    };
    call.all_nearby(own.at, range).into_iter().filter(reached).map(|(entity, _)| entity).collect()
}

pub(crate) fn make_noise(call: &mut Call, range: Fixed) {
    if range > Fixed::ZERO {
        for listener in exposed(call, range, Body::eye) {
            call.queue(Command::Signal(listener, Name::of("noise")));
        }
    }
}

pub(crate) struct Noise;

impl Function for Noise {
    const NAME: &str = "noise";
    const HELP: &str =
        "Sends the signal `noise` to every living target within so many units that it has a clear trace to.";
    const PARAMETERS: &[Type] = &[Type::Number];

    fn run(call: &mut Call) -> Option<Value> {
        make_noise(call, call.argument(0));
        None
    }
}

pub(crate) struct Explode;

impl Function for Explode {
    const NAME: &str = "explode";
    const HELP: &str = "Within a range, does some damage to every living target that it has a clear trace to. It scorches what is near.";
    const PARAMETERS: &[Type] = &[Type::Number, Type::Number];

    fn run(call: &mut Call) -> Option<Value> {
        for victim in exposed(call, call.argument(0), Body::middle) {
            call.queue(Command::DamageOf(victim, call.argument(1), call.name("explosion")));
        }
        scorch(call, call.argument(0));
        None
    }
}

/// Marks the floor, the walls and the ceiling that are near the middle of a blast with some range.
fn scorch(call: &mut Call, range: Fixed) {
    let middle = call.body().middle();
    let reach = range * SCORCHED_SHARE;
    let sideways = [Angle::EAST, Angle::SOUTH, Angle::WEST, Angle::NORTH].map(|way| way.step(reach));
    for way in sideways.into_iter().chain([Vec3::up(reach), Vec3::up(-reach)]) {
        call.add_decal("scorch", middle, middle + way, Some(reach.max(Fixed::ONE)));
    }
}

/// Whether weapons can hurt it.
pub(crate) fn is_target(body: &Body) -> bool {
    body.is(EC_TARGET) && body.health > 0 && !body.is(EC_DISCARDED)
}
