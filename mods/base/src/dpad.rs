//! The controller that reads the player's input.

use gameplay_api::abi::{EC_ATTACK, EC_BACK, EC_FORWARD, EC_JUMP, EC_LEFT, EC_RIGHT, EC_SPRINT, EC_USE};
use gameplay_api::sdk::{Answer, Call, Controller, Field};
use gameplay_api::{Angle, Fixed, Vec3, fields};

/// What each of two keys at right angles counts for, so that a diagonal is no faster.
const DIAGONAL: Fixed = Fixed(46_341);

pub(crate) struct Dpad;

fields! {
    FIELDS:
    /// How hard the player pushes forward, from -1 to 1.
    AHEAD: Fixed = "dpad.ahead", Fixed::ZERO;
    /// How hard the player pushes to the right, from -1 to 1.
    ASIDE: Fixed = "dpad.aside", Fixed::ZERO;
    /// Whether sprint is held.
    SPRINT: bool = "dpad.sprint", false;
    /// Whether jump was pressed in this tick.
    JUMP: bool = "dpad.jump", false;
    /// Whether use was pressed in this tick.
    USE: bool = "dpad.use", false;
    /// Whether attack was pressed in this tick.
    ATTACK: bool = "dpad.attack", false;
    /// Whether jump is held.
    JUMP_HELD: bool = "dpad.jump_held", false;
    /// Whether use is held.
    USE_HELD: bool = "dpad.use_held", false;
    /// The buttons that were held in the last tick, a bit for each.
    BUTTONS: i32 = "dpad.buttons", 0;
    /// The way that it wants to go, no longer than 1.
    WISH: Vec3 = "momentum.wish", Vec3::ZERO;
}

impl Controller for Dpad {
    const NAME: &str = "dpad";
    const HELP: &str = "Reads the input, and turns the body. Raises an event when the input changes.";
    const FIELDS: &[Field] = FIELDS;
    const REACTS: bool = false;

    fn think(call: &mut Call) -> Answer {
        let input = call.input();
        // A tap that ends within one tick still counts for that tick.
        let down = input.held | input.pressed;
        let axis = |more: u32, less: u32| i32::from(down & more != 0) - i32::from(down & less != 0);
        let keys = [axis(EC_FORWARD, EC_BACK), axis(EC_RIGHT, EC_LEFT)];
        let [ahead, aside] = if keys == [0, 0] {
            let stick = Vec3::new(input.ahead, input.aside, Fixed::ZERO).limit(Fixed::ONE);
            [stick.x, stick.y]
        } else {
            keys.map(|sign| if keys.contains(&0) { Fixed::ONE } else { DIAGONAL } * sign)
        };
        let changed = input.pressed != 0
            || call.get(BUTTONS) != down.cast_signed()
            || [call.get(AHEAD), call.get(ASIDE)] != [ahead, aside];

        let body = call.body_mut();
        body.facing = body.facing + input.turn;
        let pitch = body.pitch.signed_degrees() + input.look.signed_degrees();
        body.pitch = Angle::from_degrees(pitch.limit(Fixed::from_int(90)));
        let wish = body.facing.step(ahead) + (body.facing + Angle::SOUTH).step(aside);

        call.set(WISH, wish);
        call.set(AHEAD, ahead);
        call.set(ASIDE, aside);
        call.set(BUTTONS, down.cast_signed());
        for (key, button) in [(SPRINT, EC_SPRINT), (JUMP_HELD, EC_JUMP), (USE_HELD, EC_USE)] {
            call.set(key, down & button != 0);
        }
        for (key, button) in [(JUMP, EC_JUMP), (USE, EC_USE), (ATTACK, EC_ATTACK)] {
            call.set(key, input.pressed & button != 0);
        }
        Answer::event_if(changed)
    }
}
