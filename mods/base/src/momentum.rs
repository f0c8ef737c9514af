//! The controller that turns a wanted direction into speed.

use gameplay_api::sdk::{Answer, Call, Controller, Field};
use gameplay_api::{Fixed, Vec3, fields};

/// A change of speed that is enough to reach any other at once.
const AT_ONCE: Fixed = Fixed::from_int(256);

pub(crate) struct Momentum;

fields! {
    FIELDS:
    /// The way that it wants to go, no longer than 1.
    WISH: Vec3 = "momentum.wish", Vec3::ZERO;
    /// The speed that it heads for along its wish, in units a tick.
    SPEED: Fixed = "momentum.speed", Fixed::from_int(4);
    /// That speed while sprinting.
    SPRINT_SPEED: Fixed = "momentum.sprint", Fixed::from_int(7);
    /// Whether sprint is held.
    SPRINT: bool = "dpad.sprint", false;
    /// A speed to the east that it heads for besides.
    X: Fixed = "momentum.x", Fixed::ZERO;
    /// A speed to the south that it heads for besides.
    Y: Fixed = "momentum.y", Fixed::ZERO;
    /// The most speed that it gains in a tick.
    GRIP: Fixed = "momentum.grip", AT_ONCE;
    /// The most speed that it loses in a tick when it wants none.
    BRAKE: Fixed = "momentum.brake", AT_ONCE;
}

impl Controller for Momentum {
    const NAME: &str = "momentum";
    const HELP: &str = "Speeds up toward the wanted direction, to a limit, and slows down.";
    const FIELDS: &[Field] = FIELDS;
    const REACTS: bool = false;

    fn think(call: &mut Call) -> Answer {
        let body = call.body();
        let speed = call.get(if call.get(SPRINT) { SPRINT_SPEED } else { SPEED });
        let wanted = call.get(WISH).level() * speed + Vec3::new(call.get(X), call.get(Y), Fixed::ZERO);
        let most = call.get(if wanted == Vec3::ZERO { BRAKE } else { GRIP });
        call.body_mut().vel += (wanted - body.vel.level()).limit(most);
        Answer::None
    }
}
