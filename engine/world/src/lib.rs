//! Rooms, projects and art: their files, read once into checked types.
//!
//! Whatever is wrong with a file comes back as [`Problems`], each of which points into the file's [`Source`].

mod art;
mod clutter;
mod folder;
pub mod limits;
mod output;
mod problem;
mod project;
pub mod reader;
mod room;
mod scratch;
pub mod slips;
mod source;
pub mod units;

pub use art::{
    Art, ArtAudit, ArtCache, ArtError, ArtFiles, ArtLoader, Formats, Glow, Listing, SpriteFrames, Texture,
    TextureId,
};
pub use clutter::{is_clutter, is_vacant};
pub use embercast_scene::{self as scene, Colour, Scene};
pub use folder::{Folder, folded, name_of};
pub use output::{write_file, write_replacement};
pub use problem::{Problem, Problems, nearest, unknown};
pub use project::{Project, RoomFiles, Tuning, UnknownRoom};
pub use room::{
    Air, Cell, Compass, Cutscene, Dialogue, Door, Grid, Light, Lighting, Line, Mark, Name, Paint, Particles,
    Placement, Portal, Remains, Room, Scenario, Shape, Slope, Spawn, Value, Var, Wiring,
};
pub use scratch::Scratch;
pub use source::{Encoding, Located, Source, Span, read_bytes};
