//! Why a mod could not be loaded.

use std::io;
use std::path::Path;

use embercast_sim::{EntryError, Refusal};
use embercast_world::Problem;

use crate::identity::{IdentityError, Need};
use crate::platform::Platform;

/// Why a mod could not be loaded, and which.
#[derive(Debug, thiserror::Error)]
#[error("{origin}: {cause}")]
pub struct ModError {
    origin: String,
    cause: Box<Cause>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error("it can't be read: {0}")]
    Unreadable(io::Error),
    #[error("it is not an ordinary file")]
    NotAFile,
    #[error("it is a library for another platform, {0}, and this machine is {here}", here = Platform::here())]
    OtherPlatform(Platform),
    #[error("it is not a whole library: the file ends too early")]
    CutShort,
    #[error("no copy of it can be made to load: {0}")]
    NoCopy(io::Error),
    /// With the system's words.
    #[error("it is not a library that this machine can load: {0}")]
    Unloadable(String),
    #[error("it is not a mod: it does not export `ec_mod_entry`")]
    NoEntry,
    #[error(transparent)]
    Sandbox(#[from] embercast_sandbox::OpenError),
    #[error(transparent)]
    Entry(#[from] EntryError),
    #[error(transparent)]
    Identity(#[from] IdentityError),
    #[error("its id is `{own}`, but its mod.toml says `{given}`")]
    OtherId { own: String, given: String },
    #[error("the id `{id}` is already taken, by {by}")]
    IdTaken { id: String, by: String },
    #[error(
        "mod `{id}` needs `{need}`, which is not loaded; once it is installed, name it in game.toml's `mods` or with --mod"
    )]
    NeedMissing { id: String, need: Need },
    #[error("mod `{id}` needs `{need}`, but the one that is loaded, from {from}, is {version}")]
    OtherVersion { id: String, need: Need, from: String, version: String },
    /// The ids round the circle, from the one that this mod needs back to its own.
    #[error("mods need one another in a circle: `{id}` needs `{}`", needs.join("`, which needs `"))]
    Circle { id: String, needs: Vec<String> },
    #[error(transparent)]
    Declared(#[from] Refusal),
}

/// What messages call the mod at this path.
pub(crate) fn origin(path: Option<&Path>) -> String {
    path.map_or("a built-in mod".into(), |path| path.display().to_string())
}

impl ModError {
    pub(crate) fn new(path: Option<&Path>, cause: impl Into<Cause>) -> Self {
        Self { origin: origin(path), cause: Box::new(cause.into()) }
    }
}

impl From<ModError> for Problem {
    fn from(error: ModError) -> Self {
        Self::in_file(error.origin, error.cause.to_string())
    }
}
