//! An Embercast mod: the controller `hover`, and the tile `updraft`.
//!
//! Keep all state in fields, and use integers only. Saves, recordings and reloading then work by themselves.

use gameplay_api::sdk::{Answer, Call, Controller, Field, Registry, Tile};
use gameplay_api::{Angle, Fixed, fields};

gameplay_api::entry!(id: "@ID@", version: env!("CARGO_PKG_VERSION"), needs: "base", declare: declare);
gameplay_api::export!(ENTRY);

fn declare(registry: &mut Registry) {
    registry.controller::<Hover>();
    registry.tile::<Updraft>();
    registry.script("tiles.gob", "tile updraft { is grate behaviour updraft }");
}

struct Hover;

fields! {
    HOVER:
    /// How far above the floor it hovers, in units.
    HEIGHT: Fixed = "hover.height", Fixed::from_int(24);
    /// How far it has come in its bobbing, in degrees.
    PHASE: i32 = "hover.phase", 0;
}

impl Controller for Hover {
    const NAME: &str = "hover";
    const HELP: &str = "Bobs in the air above the floor.";
    const FIELDS: &[Field] = HOVER;

    fn think(call: &mut Call) -> Answer {
        let phase = (call.get(PHASE) % 360 + 3) % 360;
        call.set(PHASE, phase);
        let bob = Angle::from_degrees(Fixed::from_int(phase)).sin() * Fixed::from_int(6);
        let wanted = call.cell(call.here()).low + call.get(HEIGHT) + bob;
        call.body_mut().vel.z = (wanted - call.body().at.z) * Fixed::ratio(1, 8);
        Answer::None
    }
}

struct Updraft;

fields! {
    UPDRAFT:
    /// The upward speed that it gives, in units a tick.
    SPEED: Fixed = "updraft.speed", Fixed::from_int(3);
}

impl Tile for Updraft {
    const NAME: &str = "updraft";
    const HELP: &str = "Blows whatever is above it upward.";
    const FIELDS: &[Field] = UPDRAFT;

    fn stay(call: &mut Call) {
        call.body_mut().vel.z = call.get_here(SPEED);
    }
}
