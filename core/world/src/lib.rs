//! Rooms, and a project's rules: their texts, read once into checked types. It touches no file.
//!
//! Whatever is wrong with a file comes back as [`Problems`], each of which points into the file's [`Source`].

pub mod drawing;
pub mod limits;
mod located;
mod names;
mod paint;
mod project_rules;
pub mod reader;
mod room;
pub mod schema;
pub mod slips;
mod source;
mod space;
pub mod units;

pub use embercast_scene::Colour;
pub use located::{Located, Name, Span};
pub use names::{folded, name_of, stem_of};
pub use paint::Paint;
pub use project_rules::{ProjectRules, Tuning, TuningTable};
pub use room::{
    Air, Cell, Compass, Cutscene, Dialogue, Grid, LegendEntry, Light, Lighting, Line, Look, Mark, Particles,
    Placement, Portal, Room, Scenario, Shape, SharedSequences, Spawn, Value, Var, Wiring, shape_corners,
    shape_names,
};
pub use source::{Encoding, Problem, Problems, Source, nearest, unknown};
pub use space::{
    Bounds, Door, Face, HEIGHT_LIMIT, Heights, Hinge, Hit, Layout, Opens, Outline, OutlineError, Prism,
    Slope, Solid, Space, Spaces, Storey,
};
