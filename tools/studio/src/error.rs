//! Why an edit can't be made. Each message is shown to the user as it stands.

use std::path::PathBuf;

use embercast_world::Problem;
use embercast_world::limits::{ROOM_EDGE, STOREYS};

/// The most characters in the name of a room, a script or the like.
pub(crate) const NAME_LENGTH: usize = 64;

#[derive(Debug, thiserror::Error)]
pub(crate) enum EditError {
    #[error("this is not TOML: {0}")]
    NotToml(String),
    #[error("`{0}` is not a table")]
    NotATable(String),
    #[error("it has no grid")]
    NoGrid,
    #[error("the rows of its grids are not all alike in number and length")]
    RaggedGrid,
    #[error("its grid is over the limit of {ROOM_EDGE} × {ROOM_EDGE} cells")]
    GridTooLarge,
    #[error("the legend has no character left")]
    LegendFull,
    #[error("a room is {least} to {ROOM_EDGE} cells each way")]
    RoomSize { least: i32 },
    #[error("`{0}` would be outside the room; move or delete it first")]
    Outside(String),
    #[error("a name starts with a letter, and has at most {NAME_LENGTH} letters, digits and `_`")]
    BadName,
    #[error("there is already a {what} called `{name}`")]
    NameTaken { what: String, name: String },
    #[error("there is already a {}", .0.display())]
    FileExists(PathBuf),
    #[error("that {0} is gone")]
    Gone(&'static str),
    #[error("a project needs at least one room")]
    LastRoom,
    #[error("a room needs at least one spawn")]
    LastSpawn,
    #[error("a lone room has no project to keep other rooms in")]
    LoneRoom,
    #[error("a room has at most {STOREYS} storeys over the ground")]
    TooManyStoreys,
    #[error("this stair needs a drag of {0} cells, from where one stands to where one arrives")]
    StairTooShort(i32),
    #[error("a wire leads to a door, a secret wall, a light or an entity")]
    NothingToWork,
    #[error("select some cells, entities, lights or particles first")]
    NothingToCopy,
    #[error("this has format {0}, which is of a later version of Embercast")]
    LaterFormat(f64),
    #[error("that release is for {found}, not for {wanted}")]
    WrongRelease { found: &'static str, wanted: &'static str },
    #[error("choose the release of Embercast for {0}")]
    NoRelease(&'static str),
    #[error("this is no picture, sound or font that a game reads")]
    UnknownFile,
    #[error("this is not a whole TrueType or OpenType font")]
    BrokenFont,
    #[error("save {} as UTF-8 to edit it here", .0.display())]
    NotUtf8(PathBuf),
    #[error("that is not a language's code")]
    BadLanguage,
    /// Why the game could not read the room.
    #[error("{0}")]
    Unsound(String),
    #[error("{}: {}", .0.display(), .1)]
    InFile(PathBuf, Box<EditError>),
    #[error("{}", brief(.0))]
    File(#[from] Problem),
}

/// A problem, on one line.
pub(crate) fn brief(problem: &Problem) -> String {
    format!("{}: {}", problem.file().display(), problem.message())
}
