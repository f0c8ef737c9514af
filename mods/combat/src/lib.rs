//! The stock mod for fighting: weapons, enemies and things that explode.
#![deny(clippy::float_arithmetic)]

mod arms;
mod blast;
mod hit;
mod shot;

use gameplay_api::sdk::{Registry, Report};
use gameplay_api::{Name, abi};

gameplay_api::entry!(id: "combat", version: env!("CARGO_PKG_VERSION"), needs: "base motion", declare: declare);

fn declare(registry: &mut Registry) {
    registry.storeys();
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
    registry.hud_item("ammo", "Ammo", 0, abi::EC_WARLIKE);
    registry.damage_hook::<hit::HitMarker>();
    registry.report(Report { field: "ammo", absent: 0.into(), key: "ammo", label: "", in_hash: true });
    registry.report(Report {
        field: "arms.weapon",
        absent: Name::NONE.into(),
        key: "weapon",
        label: "",
        in_hash: false,
    });
    registry.warlike_report(Report {
        field: "tally.kills",
        absent: 0.into(),
        key: "",
        label: "Kills",
        in_hash: false,
    });
    registry.kind_table("weapons", "weapon", "weapon.slot", "pistol");
    registry.role(abi::EC_ROLE_HAND, "hand.sprite");
    registry.role(abi::EC_ROLE_HAND_ACTION, "hand.attack");
    registry.role(abi::EC_ROLE_HAND_LOWERED, "hand.lowered");
    for key in 1..=9 {
        let bit = abi::EC_WEAPON_1 << (key - 1);
        registry.button(&format!("weapon{key}"), &format!("Weapon {key}"), &key.to_string(), bit);
    }
    registry.action("next_weapon", "Next weapon", "WheelDown PadRightBumper");
    registry.action("previous_weapon", "Previous weapon", "WheelUp PadLeftBumper");
    registry.script("weapons.gob", include_str!("../scripts/weapons.gob"));
    registry.script("enemies.gob", include_str!("../scripts/enemies.gob"));
    registry.screen("skill.toml", include_str!("../screens/skill.toml"));
    registry.screen("boss.toml", include_str!("../screens/boss.toml"));
}
