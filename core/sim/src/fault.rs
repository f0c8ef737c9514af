//! A bug in a mod or a script, found while the game runs.

use embercast_script::Written;
use embercast_world::{Problem, limits};

/// Why a tick was stopped. The game pauses, and shows this.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    /// A mod's callback panicked, or reported a bug.
    #[error("mod `{id}` failed in {callback}, for {entity}: {message}")]
    Mod {
        /// The mod.
        id: String,
        /// The callback, such as `` `walk` (think) ``.
        callback: String,
        /// Whom it ran for.
        entity: String,
        /// What it said.
        message: String,
    },
    /// A script did what can't be done, such as dividing by zero.
    #[error("the script of {entity} failed\n{problem}")]
    Script {
        /// Whom it ran for.
        entity: String,
        /// The cause, and its line.
        problem: Problem,
    },
    /// Signals, damage or spawns set one another off without end.
    #[error(
        "the turn of {entity} set off more than {limit} actions, kept going by {cause}; \
         do signals, or rules `on damage`, set each other off for ever?"
    )]
    Runaway {
        /// Whose turn it was.
        entity: String,
        /// Who gave the last that led to more, and in which line.
        cause: String,
        /// That line, if it is a script's.
        written: Option<Box<Written>>,
        /// How many were allowed.
        limit: usize,
    },
    /// A spawn would pass a limit.
    #[error("{cause}: this spawn of a {kind} passes {limit}; does it spawn without end?")]
    Crowded {
        /// Who asked for it, and in which line.
        cause: String,
        /// What was to be made.
        kind: String,
        /// Which limit.
        limit: Crowding,
    },
}

/// A limit on spawning.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Crowding {
    /// The room holds all that it can.
    #[error("the limit of {} entities in a room", limits::ENTITIES)]
    Room,
    /// Too many have been spawned into one square of 2 × 2 cells.
    #[error("the limit of {} spawned entities in 2 × 2 cells", Self::MOST_IN_ONE_PLACE)]
    Place,
}

impl Crowding {
    /// Each body in a heap is tried against all the others, so a tick of more would take too long.
    pub(crate) const MOST_IN_ONE_PLACE: usize = 2048;
}

/// A result in which the rare fault takes little room.
pub(crate) type Outcome<T = ()> = Result<T, Box<Fault>>;
