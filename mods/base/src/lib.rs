//! The first stock mod: a player who walks, jumps and uses things; doors, switches, secrets, pick-ups and props.
#![deny(clippy::float_arithmetic)]

mod around;
mod door;
mod dpad;
mod ground;
mod momentum;
mod pain;
mod reach;
mod screens;
mod secret;

use gameplay_api::abi;
use gameplay_api::sdk::{Call, Command, Registry, Report};
pub use screens::SCREENS;

gameplay_api::entry!(id: "base", version: env!("CARGO_PKG_VERSION"), needs: "", declare: declare);

/// Plays a sound from the floor of the call's cell.
fn sound_here(call: &mut Call, sound: &str) {
    call.queue(Command::Sound(sound, call.floor_of(call.here())));
}

fn declare(registry: &mut Registry) {
    registry.storeys();
    registry.controller::<dpad::Dpad>();
    registry.controller::<momentum::Momentum>();
    registry.controller::<ground::Walk>();
    registry.controller::<ground::Gravity>();
    registry.controller::<around::Around>();
    registry.controller::<reach::Reach>();
    registry.function::<reach::Strike>();
    registry.function::<ground::LetFall>();
    registry.tile::<door::Door>();
    registry.tile::<door::ScriptedDoor>();
    registry.function::<door::UseDoor>();
    registry.tile::<secret::Secret>();
    registry.hud_item("health", "Health", 100, 0);
    registry.hud_item("score", "Score", 0, 0);
    registry.hud_item("", "Sight", 0, abi::EC_SIGHT);
    registry.damage_hook::<pain::Pain>();
    registry.report(Report { field: "score", absent: 0.into(), key: "score", label: "Score", in_hash: true });
    registry.report(Report {
        field: "secrets",
        absent: 0.into(),
        key: "",
        label: "Secrets found",
        in_hash: false,
    });
    registry.role(abi::EC_ROLE_WAKE_DISTANCE, "wake_distance");
    registry.role(abi::EC_ROLE_TARGET_AREA, "hurt");
    registry.role(abi::EC_ROLE_DOOR, "door");
    registry.role(abi::EC_ROLE_DOOR_KEY, "door.key");
    registry.role(abi::EC_ROLE_DOOR_MANUAL, "door.manual");
    registry.role(abi::EC_ROLE_PUSHED_WALL, "secret");
    registry.role(abi::EC_ROLE_WIRED_WALL, "switch");
    registry.role(abi::EC_ROLE_WIRED_FLOOR, "trigger");
    registry.role(abi::EC_ROLE_WIRED_DOOR, "wired_door");
    registry.role(abi::EC_ROLE_TRIGGER, "trigger");
    registry.role(abi::EC_ROLE_TRIGGER_SIZE, "size");
    registry.role(abi::EC_ROLE_REACH, "reach.range");
    registry.script("base.gob", include_str!("../scripts/base.gob"));
    registry.script("wiring.gob", include_str!("../scripts/wiring.gob"));
    for (file, text) in SCREENS {
        registry.screen(file, text);
    }
}
