//! Shows the player that he has hurt something.

use gameplay_api::sdk::{Call, Command, DamageHook};
use gameplay_api::{Entity, Fixed, Number};

const TICKS: Fixed = Fixed::from_int(12);

pub(crate) struct HitMarker;

impl DamageHook for HitMarker {
    const NAME: &str = "hit_marker";
    const HELP: &str = "Marks the sight when the player hurts something.";

    fn after(call: &mut Call, _: Number, dealer: Entity) {
        if dealer == call.player() && call.entity() != dealer {
            call.queue(Command::MarkSight(TICKS));
        }
    }
}
