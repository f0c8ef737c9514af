//! Shows the player that he has been hurt, and from where.

use gameplay_api::sdk::{Call, Command, DamageHook};
use gameplay_api::{Entity, Fixed, Number};

const BLOOD: &str = "#d02010";
const TICKS: Fixed = Fixed::from_int(30);

pub(crate) struct Pain;

impl DamageHook for Pain {
    const NAME: &str = "pain";
    const HELP: &str = "Tints the picture red when the player is hurt, and points to whoever did it.";

    fn after(call: &mut Call, _: Number, dealer: Entity) {
        if call.entity() == call.player() {
            let from = if dealer == call.player() { Entity::NOBODY } else { dealer };
            call.queue(Command::Tint(BLOOD, TICKS, from));
        }
    }
}
