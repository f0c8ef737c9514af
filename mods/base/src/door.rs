//! What a door does: it opens when used or signalled, waits, and closes once nobody is in it.

use gameplay_api::sdk::{Call, Command, Field, Function, Tile};
use gameplay_api::{Entity, Fixed, Name, Number, Type, Value, fields};

use crate::sound_here;

const OPEN: Name = Name::of("open");
const CLOSE: Name = Name::of("close");

pub(crate) struct Door;

fields! {
    FIELDS:
    /// The key that unlocks it, if it is locked.
    KEY: Name = "door.key", Name::NONE;
    /// Whether `use` opens it.
    MANUAL: bool = "door.manual", true;
    /// How many ticks it takes to open or to close.
    TRAVEL: i32 = "door.travel", 30;
    /// How many ticks it stays open after `use`. At 0 it stays for good.
    HOLD: i32 = "door.hold", 240;
    /// How many ticks of its travel it has made.
    PROGRESS: i32 = "door.progress", 0;
    /// Whether it is opening or open.
    OPENING: bool = "door.opening", false;
    /// The ticks left until it closes; 0 while it stays open for good.
    WAIT: i32 = "door.wait", 0;
}

impl Tile for Door {
    const NAME: &str = "door";
    const HELP: &str = "Opens when used, or on the signal `open`. Never closes on a body.";
    const FIELDS: &[Field] = FIELDS;
    const USABLE: bool = true;

    fn used(call: &mut Call) {
        use_by(call, call.entity());
    }

    fn signal(call: &mut Call) {
        match call.signal() {
            OPEN => open(call, 0),
            CLOSE if call.get_here(OPENING) => {
                call.set_here(OPENING, false);
                sound_here(call, "door_close");
                call.queue(Command::WakeCell(call.here()));
            }
            _ => {}
        }
    }

    fn tick(call: &mut Call) {
        let travel = call.get_here(TRAVEL).max(1);
        let progress = call.get_here(PROGRESS);
        let wait = call.get_here(WAIT);
        let is_anyone_near =
            !call.nearby(call.here().middle(), Fixed(Fixed::CELL.0 / 2), &mut [Entity::NOBODY]).is_empty();
        let occupied = is_anyone_near && (call.storeys() == 1 || !call.bodies_in(call.here()).is_empty());
        let progress = match call.get_here(OPENING) {
            false if occupied && progress > 0 => {
                // It opens again, and tries once more when it is fully open.
                open(call, 1);
                return;
            }
            false => (progress - 1).max(0),
            true if progress < travel => progress + 1,
            true if wait <= 0 => return,
            true => {
                call.set_here(WAIT, (wait - 1).max(1));
                call.set_here(OPENING, wait > 1 || occupied);
                if !call.get_here(OPENING) {
                    sound_here(call, "door_close");
                }
                progress
            }
        };
        call.set_here(PROGRESS, progress);
        let share = Number::from_int(progress).checked_div(Number::from_int(travel)).unwrap_or_default();
        call.queue(Command::SetDoor(call.here(), share.fixed()));
        if progress > 0 {
            call.queue(Command::WakeCell(call.here()));
        }
    }
}

/// A door that leaves `use` to its script.
pub(crate) struct ScriptedDoor;

impl Tile for ScriptedDoor {
    const NAME: &str = "scripted_door";
    const HELP: &str = "A door that takes no notice of `use` until its script says `use_door`.";
    const FIELDS: &[Field] = FIELDS;

    fn signal(call: &mut Call) {
        Door::signal(call);
    }

    fn tick(call: &mut Call) {
        Door::tick(call);
    }
}

pub(crate) struct UseDoor;

impl Function for UseDoor {
    const NAME: &str = "use_door";
    const HELP: &str = "In the script of a `scripted_door`: opens it for an entity, if that has its key.";
    const FIELDS: &[Field] = FIELDS;
    const PARAMETERS: &[Type] = &[Type::Entity];

    fn run(call: &mut Call) -> Option<Value> {
        use_by(call, call.argument(0));
        None
    }
}

fn use_by(call: &mut Call, user: Entity) {
    let key = call.get_here(KEY);
    let by_player = user == call.player();
    let held_open = call.get_here(OPENING) && call.get_here(WAIT) == 0;
    if !call.get_here(MANUAL) || held_open {
        return;
    }
    if key == Name::NONE || (by_player && call.has_key(key)) {
        open(call, call.get_here(HOLD));
    } else if by_player {
        let words = format!("You need the {}.", call.key_title(key));
        call.queue(Command::Toast(&words));
        sound_here(call, "locked");
    }
}

/// Starts it opening, to stay open for `wait` ticks, or for good if that is 0.
fn open(call: &mut Call, wait: i32) {
    if !call.get_here(OPENING) {
        sound_here(call, "door_open");
    }
    call.set_here(OPENING, true);
    call.set_here(WAIT, wait);
    call.queue(Command::WakeCell(call.here()));
}
