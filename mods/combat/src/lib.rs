//! The stock mod for fighting: weapons, enemies and things that explode.
#![deny(clippy::float_arithmetic)]

mod arms;
mod blast;
mod shot;

use gameplay_api::abi::EC_WARLIKE;
use gameplay_api::sdk::Registry;

gameplay_api::entry!(id: "combat", version: env!("CARGO_PKG_VERSION"), needs: "base motion", declare: declare);

fn declare(registry: &mut Registry) {
    registry.game_tick::<arms::Arms>();
    registry.function::<arms::Arm>();
    registry.function::<arms::HasWeapon>();
    registry.function::<arms::View>();
    registry.function::<shot::Shoot>();
    registry.function::<shot::Wield>();
    registry.function::<shot::Aim>();
    registry.function::<shot::InLine>();
    registry.function::<blast::Explode>();
    registry.function::<blast::Noise>();
    registry.hud_item("ammo", "Ammo", 0, EC_WARLIKE);
    registry.action("next_weapon", "Next weapon", "WheelDown PadRightBumper");
    registry.action("previous_weapon", "Previous weapon", "WheelUp PadLeftBumper");
    registry.script("weapons.gob", include_str!("../scripts/weapons.gob"));
    registry.script("enemies.gob", include_str!("../scripts/enemies.gob"));
}
