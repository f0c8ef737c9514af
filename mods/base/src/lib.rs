//! The first stock mod: a player who walks, jumps and uses things; doors, switches, secrets, pick-ups and props.
#![deny(clippy::float_arithmetic)]

mod around;
mod door;
mod dpad;
mod ground;
mod momentum;
mod reach;
mod secret;

use gameplay_api::sdk::Registry;

gameplay_api::entry!(id: "base", version: env!("CARGO_PKG_VERSION"), needs: "", declare: declare);

fn declare(registry: &mut Registry) {
    registry.controller::<dpad::Dpad>();
    registry.controller::<momentum::Momentum>();
    registry.controller::<ground::Walk>();
    registry.controller::<ground::Gravity>();
    registry.controller::<around::Around>();
    registry.controller::<reach::Reach>();
    registry.function::<reach::Strike>();
    registry.function::<ground::LetFall>();
    registry.tile::<door::Door>();
    registry.tile::<secret::Secret>();
    registry.hud_item("health", "Health", 100, 0);
    registry.hud_item("score", "Score", 0, 0);
    registry.script("base.gob", include_str!("../scripts/base.gob"));
    registry.script("wiring.gob", include_str!("../scripts/wiring.gob"));
}
