//! The first stock mod: a player who walks, jumps and uses things; doors; and props.
#![deny(clippy::float_arithmetic)]

mod around;
mod door;
mod dpad;
mod ground;
mod momentum;
mod reach;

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
    registry.tile::<door::Door>();
    registry.script("base.gob", include_str!("../scripts/base.gob"));
}
