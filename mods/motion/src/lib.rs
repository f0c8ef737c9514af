//! The stock mod for all other ways of moving: water, ladders, ropes, platforms, enemies' senses, and ground.
#![deny(clippy::float_arithmetic)]

mod chase;
mod climb;
mod detour;
mod pursuit;
mod rope;
mod route;
mod senses;
mod steer;
mod tiles;
mod water;

use gameplay_api::sdk::Registry;

gameplay_api::entry!(id: "motion", version: env!("CARGO_PKG_VERSION"), needs: "base", declare: declare);

fn declare(registry: &mut Registry) {
    registry.storeys();
    registry.controller::<steer::Freemove>();
    registry.controller::<steer::Follow>();
    registry.controller::<steer::Track>();
    registry.controller::<steer::Orbit>();
    registry.controller::<water::Swim>();
    registry.controller::<water::Float>();
    registry.controller::<climb::Climb>();
    registry.controller::<rope::Radius>();
    registry.controller::<rope::Link>();
    registry.controller::<senses::Watch>();
    registry.controller::<senses::Sight>();
    registry.controller::<senses::Patrol>();
    registry.controller::<chase::Chase>();
    registry.function::<steer::Record>();
    registry.function::<climb::Touches>();
    registry.function::<climb::BelowLanding>();
    registry.tile::<tiles::Belt>();
    registry.tile::<tiles::Lava>();
    registry.tile::<tiles::Plate>();
    registry.tile::<tiles::Crumble>();
    registry.tile::<tiles::Breakable>();
    registry.script("hero.gob", include_str!("../scripts/hero.gob"));
    registry.script("things.gob", include_str!("../scripts/things.gob"));
    registry.script("tiles.gob", include_str!("../scripts/tiles.gob"));
}
