//! The controller that eases a body past a corner that it has only just caught.

use gameplay_api::sdk::{Answer, Call, Controller, Field};
use gameplay_api::{Fixed, Vec3, fields};

/// The widest catch that a script can ask to have eased, in units.
const WIDEST: i32 = 64;

pub(crate) struct Around;

fields! {
    FIELDS:
    /// The most by which a corner may be caught, in whole units.
    SLACK: i32 = "around.slack", 8;
    /// How fast it is eased aside, in units a tick.
    SPEED: Fixed = "around.speed", Fixed::from_int(2);
}

impl Controller for Around {
    const NAME: &str = "around";
    const HELP: &str =
        "Eases a body past a corner that it catches, with an event. Fails when stopped by more.";
    const FIELDS: &[Field] = FIELDS;
    const THINKS: bool = false;

    fn react(call: &mut Call) -> Answer {
        let body = call.body();
        let lost = body.impact.level();
        let slides_along_slant =
            lost.x != Fixed::ZERO && lost.y != Fixed::ZERO && body.vel.level() != Vec3::ZERO;
        if lost == Vec3::ZERO || (slides_along_slant && !call.is_plain()) {
            return Answer::None;
        }
        let east = Vec3::new(Fixed::ONE, Fixed::ZERO, Fixed::ZERO);
        let south = Vec3::new(Fixed::ZERO, Fixed::ONE, Fixed::ZERO);
        let (blocked, across) = if lost.x.abs() >= lost.y.abs() { (east, south) } else { (south, east) };
        let onward = blocked * Fixed::from_int(lost.dot(blocked).signum());
        let sideways = (body.vel + lost).dot(across);
        let fits = |offset: Vec3| call.floor_at(body.at + offset).is_some();

        // A body that is already heading away from the opening is not pulled back to it.
        let signs = [1, -1].into_iter().filter(|sign| sideways * *sign >= Fixed::ratio(-1, 2));
        let distances =
            (1..=call.get(SLACK).min(WIDEST)).flat_map(|units| signs.clone().map(move |sign| units * sign));
        let way = distances
            .map(|units| across * Fixed::from_int(units))
            .find(|aside| fits(*aside + onward) && fits(*aside));
        let Some(aside) = way.filter(|_| !fits(onward)) else { return Answer::Fail };

        let nudge = aside.limit(call.get(SPEED));
        let body = call.body_mut();
        body.drift += nudge;
        body.vel += blocked * lost.dot(blocked);
        Answer::Event
    }
}
