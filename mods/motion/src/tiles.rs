//! The behaviours of the stock tiles.

use gameplay_api::abi::{EC_CELL_WATER, EC_GROUNDED, EC_SOLID};
use gameplay_api::sdk::{Body, Call, Command, Field, Tile};
use gameplay_api::{Entity, Fixed, Name, Number, fields};

/// Whether a body stands on the floor itself, and not in the air or on another body.
fn is_on_floor(body: &Body) -> bool {
    body.is(EC_GROUNDED) && body.support == Entity::NOBODY
}

/// Whether a body stands on the floor, and has the weight to work it.
fn presses_floor(body: &Body) -> bool {
    is_on_floor(body) && body.is(EC_SOLID)
}

pub(crate) struct Belt;

fields! {
    BELT:
    /// How fast it runs, in units a tick.
    SPEED: Fixed = "belt.speed", Fixed::from_int(2);
}

impl Tile for Belt {
    const NAME: &str = "belt";
    const HELP: &str = "Carries what stands on it toward its facing.";
    const FIELDS: &[Field] = BELT;

    fn stay(call: &mut Call) {
        if is_on_floor(&call.body()) {
            let push = call.cell(call.here()).facing.step(call.get_here(SPEED));
            call.body_mut().drift += push;
        }
    }
}

pub(crate) struct Lava;

fields! {
    LAVA:
    /// The health that it takes in each tick.
    DAMAGE: Number = "lava.damage", Number::ONE;
}

impl Tile for Lava {
    const NAME: &str = "lava";
    const HELP: &str = "Hurts what stands on it.";
    const FIELDS: &[Field] = LAVA;

    fn stay(call: &mut Call) {
        if is_on_floor(&call.body()) {
            call.queue(Command::DamageOf(call.entity(), call.get_here(DAMAGE), call.name("fire")));
        }
    }
}

pub(crate) struct Plate;

fields! {
    PLATE:
    /// The name of the doors, cells and entities that it signals.
    TARGET: Name = "plate.target", Name::NONE;
    /// Whether it stays down once it is pressed.
    LATCH: bool = "plate.latch", false;
    /// Whether it is down.
    DOWN: bool = "plate.down", false;
}

impl Tile for Plate {
    const NAME: &str = "plate";
    const HELP: &str = "Signals `open` when a solid body steps on it, and `close` when the last steps off.";
    const FIELDS: &[Field] = PLATE;

    fn stay(call: &mut Call) {
        if presses_floor(&call.body()) {
            call.queue(Command::WakeCell(call.here()));
        }
    }

    fn tick(call: &mut Call) {
        let was_down = call.get_here(DOWN);
        let here = call.here();
        // It looks for itself, since a frozen body takes no turns but still weighs.
        let weighs = |(_, body): &(Entity, Body)| presses_floor(body) && call.cell_at(body.at) == here;
        let down = call.all_nearby(here.middle(), Fixed(Fixed::CELL.0 / 2)).iter().any(weighs);
        if down != was_down && (down || !call.get_here(LATCH)) {
            call.set_here(DOWN, down);
            call.queue(Command::SignalNamed(
                call.get_here(TARGET),
                Name::of(if down { "open" } else { "close" }),
            ));
        }
        if down {
            call.queue(Command::WakeCell(here));
        }
    }
}

pub(crate) struct Crumble;

fields! {
    CRUMBLE:
    /// The ticks from the first step on it until it gives way.
    DELAY: i32 = "crumble.delay", 30;
    /// How far its floor then drops, in units.
    DROP: Fixed = "crumble.drop", Fixed::from_int(128);
}

impl Tile for Crumble {
    const NAME: &str = "crumble";
    const HELP: &str =
        "A floor that gives way soon after a solid body steps on it. Over a room, it leaves a hole.";
    const FIELDS: &[Field] = CRUMBLE;

    fn stay(call: &mut Call) {
        if presses_floor(&call.body()) {
            call.queue(Command::WakeCell(call.here()));
        }
    }

    fn tick(call: &mut Call) {
        let left = call.get_here(DELAY) - 1;
        let here = call.here();
        call.set_here(DELAY, left);
        if left > 0 {
            call.queue(Command::WakeCell(here));
        } else if here.storey() == 0 || !call.make_hole(here) {
            let cell = call.cell(here);
            call.queue(Command::SetFloor(here, cell.low - call.get_here(DROP)));
            call.queue(Command::ClearCell(here));
            if cell.is(EC_CELL_WATER) {
                call.queue(Command::SetWater(here, cell.water));
            }
        }
    }
}

pub(crate) struct Breakable;

fields! {
    BREAKABLE:
    /// How many more shots it takes.
    HITS: i32 = "breakable.hits", 1;
}

impl Tile for Breakable {
    const NAME: &str = "breakable";
    const HELP: &str = "A wall that a shot removes.";
    const FIELDS: &[Field] = BREAKABLE;

    fn shot(call: &mut Call) {
        let left = call.get_here(HITS) - 1;
        call.set_here(HITS, left);
        if left <= 0 {
            call.queue(Command::ClearCell(call.here()));
        }
    }
}
