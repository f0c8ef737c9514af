//! The safe way to write a mod in Rust: implement a few traits, and name them in one [`entry!`](crate::entry).
//!
//! ```
//! use gameplay_api::sdk::{Answer, Call, Controller, Field, Registry};
//! use gameplay_api::{Fixed, entry, fields};
//!
//! struct Rise;
//!
//! fields! {
//!     FIELDS:
//!     /// Units a tick.
//!     SPEED: Fixed = "rise.speed", Fixed::ONE;
//! }
//!
//! impl Controller for Rise {
//!     const NAME: &str = "rise";
//!     const HELP: &str = "Drifts upward.";
//!     const FIELDS: &[Field] = FIELDS;
//!
//!     fn think(call: &mut Call) -> Answer {
//!         call.body_mut().vel.z = call.get(SPEED);
//!         Answer::None
//!     }
//! }
//!
//! fn declare(registry: &mut Registry) {
//!     registry.controller::<Rise>();
//! }
//!
//! entry!(id: "balloon", version: "1.0.0", needs: "", declare: declare);
//! gameplay_api::export!(ENTRY);
//! ```
//!
//! A panic in a callback is caught here, and reaches the host as a fault.

mod call;
mod command;
mod field;
mod panics;
mod registry;
mod world;

pub use call::Call;
pub use call::rules::{Item, List, Map, Spawn};
pub use call::space::Walk;
pub use command::Command;
pub use field::{Field, Key};
pub use panics::keep_panics_for_the_host;
pub use registry::Registry;
pub use world::{Aim, Emitter};

pub use crate::abi::{
    EcBody as Body, EcCell as Cell, EcContact as Contact, EcHit as Hit, EcIdentity as Identity,
    EcInput as Input,
};
use crate::{Entity, Number, Type, Value, abi};

/// The SDK uses all of the ABI that it knows, so it stops at a host whose tables are shorter.
const HOST_TOO_OLD: &str = "it was built with the SDK of a newer Embercast";

/// What a controller says of its tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Nothing to report.
    None,
    /// Something happened: scripts take it with `on event CONTROLLER`.
    Event,
    /// The state can't go on after this tick: scripts take it with `on fail`.
    Fail,
}

impl Answer {
    /// An event if `happened`.
    pub fn event_if(happened: bool) -> Self {
        if happened { Self::Event } else { Self::None }
    }

    /// A failure if `failed`.
    pub fn fail_if(failed: bool) -> Self {
        if failed { Self::Fail } else { Self::None }
    }
}

/// One job that an entity's state can do each tick. It reads the world, and writes its own entity.
pub trait Controller {
    /// What scripts call it.
    const NAME: &str;
    /// One line for game makers.
    const HELP: &str;
    /// The fields that it uses, from [`fields!`](crate::fields).
    const FIELDS: &[Field] = &[];
    /// Whether [`Controller::think`] is called. A controller that has none saves a call each tick by saying so.
    const THINKS: bool = true;
    /// The same for [`Controller::react`].
    const REACTS: bool = true;

    /// Before the body moves: sets its velocity.
    fn think(_: &mut Call) -> Answer {
        Answer::None
    }

    /// After the body has moved: sees its impact.
    fn react(_: &mut Call) -> Answer {
        Answer::None
    }
}

/// What a type of tile does. It writes its cell's fields and the visiting body.
pub trait Tile {
    /// What scripts call it.
    const NAME: &str;
    /// One line for game makers.
    const HELP: &str;
    /// The fields that it uses, from [`fields!`](crate::fields).
    const FIELDS: &[Field] = &[];
    /// Whether `use` picks such a cell, and so whether [`Tile::used`] is ever called.
    const USABLE: bool = false;

    /// A body's middle has come into the cell.
    fn enter(_: &mut Call) {}
    /// A body's middle is in the cell, at the start of its turn.
    fn stay(_: &mut Call) {}
    /// A body's middle has left the cell.
    fn leave(_: &mut Call) {}
    /// The call's entity used the cell.
    fn used(_: &mut Call) {}
    /// The call's entity shot the cell.
    fn shot(_: &mut Call) {}
    /// [`Call::signal`] was sent to the cell's name.
    fn signal(_: &mut Call) {}
    /// The tick that [`Command::WakeCell`] asked for has come.
    fn tick(_: &mut Call) {}
}

/// An action or a function for scripts.
pub trait Function {
    /// What scripts call it.
    const NAME: &str;
    /// One line for game makers.
    const HELP: &str;
    /// The fields that it uses, from [`fields!`](crate::fields).
    const FIELDS: &[Field] = &[];
    /// What [`Call::argument`] gives.
    const PARAMETERS: &[Type] = &[];
    /// The type of its result. An action has none.
    const RESULT: Option<Type> = None;

    /// Does it.
    fn run(call: &mut Call) -> Option<Value>;
}

/// Work that is done once a tick, after every entity's turn. It writes the player, who is the call's entity.
pub trait GameTick {
    /// What faults call it.
    const NAME: &str;
    /// One line for game makers.
    const HELP: &str;
    /// The fields that it uses, from [`fields!`](crate::fields). The player gets them.
    const FIELDS: &[Field] = &[];

    /// Does it.
    fn tick(call: &mut Call);
}

/// Work that is done whenever an entity, which is the call's, takes damage. A tile deals it as nobody.
///
/// [`Call::damage_cause`] gives its cause.
pub trait DamageHook {
    /// What faults call it.
    const NAME: &str;
    /// One line for game makers.
    const HELP: &str;
    /// The fields that it uses, from [`fields!`](crate::fields). An entity has them only if its kind declares them.
    const FIELDS: &[Field] = &[];

    /// Gives the amount that lands. 0 cancels the damage.
    fn before(_: &mut Call, amount: Number, _dealer: Entity) -> Number {
        amount
    }

    /// The health has been taken.
    fn after(_: &mut Call, _amount: Number, _dealer: Entity) {}
}

/// Work that is done when the player, who is the call's entity, enters or leaves a room.
pub trait RoomHook {
    /// What faults call it.
    const NAME: &str;
    /// One line for game makers.
    const HELP: &str;
    /// The fields that it uses, from [`fields!`](crate::fields). The player gets them, and keeps them.
    const FIELDS: &[Field] = &[];

    /// He has come in: at the start of the game, through a portal, or by a restart.
    fn arrive(_: &mut Call) {}
    /// He is about to be taken to another room.
    fn depart(_: &mut Call) {}
}

/// One of the player's fields, for the engine to report.
#[derive(Clone, Copy, Debug)]
pub struct Report<'a> {
    /// The field's name.
    pub field: &'a str,
    /// What is reported while he has no such field.
    pub absent: Value,
    /// Its key under `player` in the JSON of `embercast sim`, or empty to leave it out.
    pub key: &'a str,
    /// What the end screen calls it, or empty to leave it out.
    pub label: &'a str,
    /// Whether a recording's hashes cover it.
    pub in_hash: bool,
}

/// A mod as a whole. [`entry!`](crate::entry) implements it.
pub trait Mod {
    /// Declares all that the mod adds.
    fn declare(registry: &mut Registry);
}

/// The manifest of the mod `M`. `needs` holds other mods, with spaces between: `base wind@1.2`.
pub const fn manifest<M: Mod>(id: &'static str, version: &'static str, needs: &'static str) -> abi::EcMod {
    abi::EcMod {
        size: size_of::<abi::EcMod>() as u32,
        abi: abi::EC_ABI_VERSION,
        id: abi::EcStr::new(id),
        version: abi::EcStr::new(version),
        needs: abi::EcStr::new(needs),
        declare: Some(registry::declare::<M>),
    }
}

/// Defines `pub static ENTRY`, a mod's manifest. `declare` is a `fn(&mut Registry)`.
#[macro_export]
macro_rules! entry {
    (id: $id:expr, version: $version:expr, needs: $needs:expr, declare: $declare:expr $(,)?) => {
        /// This mod's manifest.
        pub static ENTRY: $crate::abi::EcMod = {
            struct This;
            impl $crate::sdk::Mod for This {
                fn declare(registry: &mut $crate::sdk::Registry) {
                    $declare(registry);
                }
            }
            $crate::sdk::manifest::<This>($id, $version, $needs)
        };
    };
}

/// Exports a manifest from a `cdylib` as `ec_mod_entry`.
#[macro_export]
macro_rules! export {
    ($entry:path) => {
        /// The one symbol that the host looks for.
        #[allow(unsafe_code, non_upper_case_globals)]
        #[unsafe(no_mangle)]
        pub static ec_mod_entry: $crate::abi::EcMod = {
            unsafe extern "C" fn start(registry: *const $crate::abi::EcRegistry) {
                $crate::sdk::keep_panics_for_the_host();
                if let Some(declare) = $entry.declare {
                    // SAFETY: this is the host's own call, handed on.
                    unsafe { declare(registry) }
                }
            }
            $crate::abi::EcMod { declare: Some(start), ..$entry }
        };
    };
}
