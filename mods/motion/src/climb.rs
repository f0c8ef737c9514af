//! Climbing, and telling what a body is touching.

use gameplay_api::abi::EC_GROUNDED;
use gameplay_api::sdk::{Answer, Call, Controller, Field, Function};
use gameplay_api::{CellPos, Fixed, Name, Type, Value, Vec3, fields};

const CLIMBABLE: Name = Name::of("climbable");

/// Whether a cell that the body covers, or is within a unit of, has a property.
fn touches(call: &Call, property: Name) -> bool {
    let body = call.body();
    let across = |middle: Fixed| {
        (middle - body.half_width - Fixed::ONE).cell()..=(middle + body.half_width + Fixed::ONE).cell()
    };
    across(body.at.y).any(|y| across(body.at.x).any(|x| call.has_property(CellPos { x, y }, property)))
}

pub(crate) struct Touches;

impl Function for Touches {
    const NAME: &str = "touches";
    const HELP: &str = "Whether the body is in, or against, a cell with this property.";
    const PARAMETERS: &[Type] = &[Type::Name];
    const RESULT: Option<Type> = Some(Type::Number);

    fn run(call: &mut Call) -> Option<Value> {
        Some(touches(call, call.argument(0)).into())
    }
}

pub(crate) struct Climb;

fields! {
    FIELDS:
    /// How hard the player pushes forward, from -1 to 1.
    AHEAD: Fixed = "dpad.ahead", Fixed::ZERO;
    /// How fast it climbs, in units a tick.
    SPEED: Fixed = "climb.speed", Fixed::from_int(2);
}

impl Controller for Climb {
    const NAME: &str = "climb";
    const HELP: &str =
        "Forward climbs and back descends. Fails at the top, at the bottom, and off the ladder.";
    const FIELDS: &[Field] = FIELDS;

    fn think(call: &mut Call) -> Answer {
        let ahead = call.get(AHEAD);
        let speed = call.get(SPEED);
        let body = call.body_mut();
        let level = if ahead < Fixed::ZERO { Vec3::ZERO } else { body.vel.level() };
        body.vel = level + Vec3::up(ahead * speed);
        Answer::None
    }

    fn react(call: &mut Call) -> Answer {
        let body = call.body();
        let ended = if call.get(AHEAD) > Fixed::ZERO {
            body.impact.level() == Vec3::ZERO
        } else {
            body.is(EC_GROUNDED)
        };
        Answer::fail_if(ended || !touches(call, CLIMBABLE))
    }
}
