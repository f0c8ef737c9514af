//! The controllers that keep a body on the ground, and bring it down to it.

use gameplay_api::abi::{EC_FALLING, EC_GROUNDED, EC_HUGS_GROUND};
use gameplay_api::sdk::{Answer, Call, Controller, Field, Function};
use gameplay_api::{Fixed, Value, fields};

pub(crate) struct Walk;

impl Controller for Walk {
    const NAME: &str = "walk";
    const HELP: &str = "Keeps to the ground over steps and slopes. Fails at a ledge, or when thrown upward.";

    fn think(call: &mut Call) -> Answer {
        call.body_mut().flags |= EC_HUGS_GROUND;
        Answer::None
    }

    fn react(call: &mut Call) -> Answer {
        Answer::fail_if(!call.body().is(EC_GROUNDED))
    }
}

pub(crate) struct Gravity;

fields! {
    FIELDS:
    /// The downward speed that it gains in a tick.
    PULL: Fixed = "gravity.pull", Fixed::ratio(1, 2);
    /// The fastest that it falls.
    LIMIT: Fixed = "gravity.limit", Fixed::from_int(32);
}

impl Controller for Gravity {
    const NAME: &str = "gravity";
    const HELP: &str =
        "Falls. Fails on landing, when `impact.z` is the speed that was lost, and while it lies there.";
    const FIELDS: &[Field] = FIELDS;

    fn think(call: &mut Call) -> Answer {
        call.body_mut().vel.z = (call.body().vel.z - call.get(PULL)).max(-call.get(LIMIT));
        Answer::None
    }

    fn react(call: &mut Call) -> Answer {
        Answer::fail_if(call.body().impact.z < Fixed::ZERO)
    }
}

pub(crate) struct LetFall;

impl Function for LetFall {
    const NAME: &str = "let_fall";
    const HELP: &str = "Lets it fall to what is below it, though it has no `gravity` or is a `ghost`.";

    fn run(call: &mut Call) -> Option<Value> {
        call.body_mut().flags |= EC_FALLING;
        None
    }
}
