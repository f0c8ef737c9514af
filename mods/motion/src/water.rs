//! The controllers for bodies in water.

use gameplay_api::abi::{EC_CELL_WATER, EC_GROUNDED};
use gameplay_api::sdk::{Answer, Call, Controller, Field};
use gameplay_api::{Angle, Fixed, Vec3, fields};

/// The share of its excess speed that water takes from a body in a tick.
const DRAG: Fixed = Fixed::ratio(1, 6);
/// A stroke that points down by less than this, about 15 degrees, does not dive.
const DIVE: Fixed = Fixed::ratio(-1, 4);
/// How far below its resting depth a rising body starts to bob.
const CATCH: Fixed = Fixed::from_int(12);
/// How fast a floating body is brought to its height, in units a tick.
const SETTLE: Fixed = Fixed::ONE;

/// How far the body's feet are under water, if they are.
fn depth(call: &Call) -> Option<Fixed> {
    let cell = call.cell(call.here());
    Some(cell.water - call.body().at.z).filter(|depth| cell.is(EC_CELL_WATER) && *depth > Fixed::ZERO)
}

pub(crate) struct Swim;

fields! {
    SWIM:
    /// The way that it wants to go, no longer than 1.
    WISH: Vec3 = "momentum.wish", Vec3::ZERO;
    /// Whether jump is held.
    UP: bool = "dpad.jump_held", false;
    /// How fast it swims, in units a tick.
    SPEED: Fixed = "swim.speed", Fixed::ratio(5, 2);
    /// The speed that it gains in a tick.
    GRIP: Fixed = "swim.grip", Fixed::ratio(1, 4);
    /// How fast it rises when left alone.
    RISE: Fixed = "swim.rise", Fixed::ratio(3, 4);
    /// In water less deep than this, it fails on touching the bottom.
    WADE: Fixed = "swim.wade", Fixed::from_int(20);
    /// How the water moves, in units a tick. A tile sets it.
    FLOW: Vec3 = "swim.flow", Vec3::ZERO;
    /// Whether it is swimming downward.
    DIVING: bool = "swim.diving", false;
}

impl Controller for Swim {
    const NAME: &str = "swim";
    const HELP: &str =
        "Moves in water, the way that it looks, and is carried by the flow. Fails out of water.";
    const FIELDS: &[Field] = SWIM;

    fn think(call: &mut Call) -> Answer {
        if depth(call).is_none() {
            return Answer::None;
        }
        let body = call.body();
        let wish = call.get(WISH);
        let tilt =
            if call.get(UP) { Fixed::ONE } else { body.pitch.sin() * wish.dot(body.facing.step(Fixed::ONE)) };
        let mut wanted = (wish + Vec3::up(tilt)).limit(Fixed::ONE) * call.get(SPEED);
        if tilt >= DIVE {
            wanted.z = wanted.z.max(call.get(RISE));
        }
        call.set(DIVING, tilt < DIVE);
        let change = wanted - body.vel;
        let change = change.limit(call.get(GRIP).max(change.length() * DRAG));
        let flow = call.get_at(call.here(), FLOW).unwrap_or_else(|| call.get(FLOW));
        let body = call.body_mut();
        body.vel += change;
        body.drift += flow;
        Answer::None
    }

    fn react(call: &mut Call) -> Answer {
        Answer::fail_if(depth(call).is_none_or(|depth| depth < call.get(WADE) && call.body().is(EC_GROUNDED)))
    }
}

pub(crate) struct Float;

fields! {
    FLOAT:
    /// How far under the surface its feet rest.
    DEPTH: Fixed = "float.depth", Fixed::from_int(24);
    /// How far it bobs each way.
    BOB: Fixed = "float.bob", Fixed::ratio(3, 2);
    /// Whether it is swimming downward.
    SINKING: bool = "swim.diving", false;
}

impl Controller for Float {
    const NAME: &str = "float";
    const HELP: &str = "Bobs at the surface of water. It never answers, so the state goes on.";
    const FIELDS: &[Field] = FLOAT;
    const REACTS: bool = false;

    fn think(call: &mut Call) -> Answer {
        /// A whole bob takes 128 ticks.
        const PHASE_STEP: u16 = 512;
        let Some(depth) = depth(call) else { return Answer::None };
        let phase = Angle((call.state_ticks() as u16).wrapping_mul(PHASE_STEP));
        let too_deep = depth - call.get(DEPTH) + call.get(BOB) * phase.sin();
        let plunging = call.body().vel.z < -SETTLE * 2;
        if too_deep < CATCH && !plunging && !call.get(SINKING) {
            call.body_mut().vel.z = too_deep.limit(SETTLE);
        }
        Answer::None
    }
}
