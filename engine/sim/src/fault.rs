//! A bug in a mod or a script, found while the game runs.

use embercast_world::Problem;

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
    /// Signals or spawns set one another off without end.
    #[error(
        "the turn of {entity} set off more than {limit} actions; do two scripts signal each other for ever?"
    )]
    Runaway {
        /// Whose turn it was.
        entity: String,
        /// How many were allowed.
        limit: usize,
    },
}

/// A result in which the rare fault takes little room.
pub(crate) type Outcome<T = ()> = Result<T, Box<Fault>>;
