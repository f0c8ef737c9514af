//! The keys of a legend's entry.
#![allow(missing_docs, reason = "each key and section carries its own help")]

use super::things::{DO, IF, TITLE, VARS};
use super::{
    Block, Direction, Flag, Key, Named, Names, Number, Section, Shaped, Side, Surface, WIRING, Word,
};
use crate::{drawing, limits};

pub const WALL: Key<Block> =
    Key::new("wall", Block("stone"), "Makes the cell a wall, which stops bodies, light and sight.");
pub const GLASS: Key<Block> =
    Key::new("glass", Block("glass"), "Makes the cell a block that stops bodies, but not light or sight.");
pub const DOOR: Key<Block> = Key::new(
    "door",
    Block("door"),
    "Makes the cell a door. It hangs between the walls beside it, or with none across its `facing`.",
);
pub const PORTAL: Key<Named> = Key::new(
    "portal",
    Named::any(Names::Room),
    "Walking into the cell leads to this room. A room that was left stays as it was.",
);
pub const PUSH: Key<Flag> = Key::new(
    "push",
    Flag(false),
    "Makes the wall a [secret](rooms.md#secret-walls), which slides away when it is used.",
)
.with(WALL.name);
pub const KEY: Key<Named> = Key::new(
    "key",
    Named::any(Names::Anything),
    "The key that unlocks the door, or which key the cell's entity is.",
);
pub const FRAME: Key<Surface> = Key::new(
    "frame",
    Surface(""),
    "The texture of the walls on either side of the door and of its steps, where they face its cell.",
)
.with(DOOR.name);
pub const MANUAL: Key<Flag> = Key::new("manual", Flag(true), "Whether `use` opens the door.").with(DOOR.name);
pub const OPENS: Key<Word> =
    Key::new("opens", Word(&["slide", "swing", "rise"]), "How the [door](storeys.md#doors) opens.")
        .or_else("It slides, or with a `hinge` it swings")
        .with(DOOR.name);
pub const HINGE: Key<Word> = Key::new(
    "hinge",
    Word(&["northwest", "northeast", "southeast", "southwest", "north", "east", "south", "west"]),
    "The corner of its cell that the door swings round. A side alone leaves the rest as it is unless set.",
)
.or_else("North-west, or away from a door beside it")
.with(DOOR.name);
pub const HOLE: Key<Flag> = Key::new(
    "hole",
    Flag(false),
    "Leaves a storey's cell with no floor, as `_` is. The space below goes on up to its ceiling.",
);
pub const SHAPE: Key<Shaped> = Key::new(
    "shape",
    Shaped::Outline,
    "Makes the wall or glass a convex [shape](storeys.md#shapes), with x east and y south from 0 to 1.",
)
.or_else("The whole cell");
pub const BOTTOM: Key<Number> =
    Key::new("bottom", Number::height(0.0), "The height of the underside of the wall or glass.")
        .or_else("The floor's");
pub const TOP: Key<Number> = Key::new(
    "top",
    Number::height(0.5),
    "The height of the top of the wall or glass, which can be stood on.",
)
.or_else("The ceiling's");
pub const SHAPES: Key<Shaped> = Key::new(
    "shapes",
    Shaped::Other("A list of up to 16 [shapes](#a-shape)"),
    "Several shapes in the one cell.",
);
pub const FACES: Key<Shaped> = Key::new(
    "faces",
    Shaped::Other("A [table](#faces)"),
    "Textures for single sides of the wall, the shapes or the steps.",
);
pub const SPAWN: Key<Named> =
    Key::new("spawn", Named { of: Names::Spawn, usual: "start" }, "Where the player arrives.")
        .with(PORTAL.name);
pub const FLOOR: Key<Surface> = Key::new("floor", Surface("flagstone"), "The floor's texture.")
    .or_else("That of `.`, or else `flagstone`");
pub const CEILING: Key<Surface> =
    Key::new("ceiling", Surface("beams"), "The ceiling's texture. `sky` opens the cell.")
        .or_else("That of `.`, or else `beams`");
pub const SIDE: Key<Surface> =
    Key::new("side", Surface(""), "The texture of the steps up to its floor and down to its ceiling.")
        .or_else("That of `.`, or else the wall of `#`");
pub const DECAL: Key<Surface> =
    Key::new("decal", Surface(""), "A picture that is laid over its wall or door, or else over its floor.");
pub const LOW: Key<Number> = Key::new("low", Number::height(0.0), "The floor's height.");
pub const HIGH: Key<Number> = Key::new(
    "high",
    Number::height(1.0),
    "The ceiling's height. Under the sky, it is how tall the walls around are drawn.",
);
pub const SLOPE: Key<Side> =
    Key::new("slope", Side, "The side toward which the floor climbs from `low`. It needs `rise`.");
pub const RISE: Key<Number> = Key::new(
    "rise",
    Number::either_way(2 * limits::HEIGHT, 0.0),
    "How far the floor climbs. It needs `slope`.",
)
.or_else("Level");
pub const WATER: Key<Number> =
    Key::new("water", Number::height(0.0), "The height of the water's surface.").or_else("Dry");
pub const TILE: Key<Named> =
    Key::new("tile", Named::any(Names::Tile), "What the cell does, such as carrying bodies along.");
pub const ENTITY: Key<Named> =
    Key::new("entity", Named::any(Names::Kind), "What stands in the cell's middle.");
pub const FACING: Key<Direction> =
    Key::new("facing", Direction, "The way that its tile or its entity faces.");
pub const NAME: Key<Named> = Key::new("name", Named::any(Names::Anything), "What actions call these cells.");

/// The keys of which a cell has at most one, each with the character that stands for it in any room.
pub const BLOCKS: [(&Key<Block>, char); 3] = [(&WALL, drawing::WALL), (&GLASS, '='), (&DOOR, 'D')];

/// The texture of a portal.
pub const PORTAL_TEXTURE: &str = "portal";
/// The `ceiling` that opens a cell.
pub const SKY: &str = "sky";

pub static CELL: Section = Section {
    title: "A cell",
    about: "These are the keys of an entry in a legend. On a storey, its heights count from the storey's `z`. On a wall, `low`, `high` and `water` are what it leaves when it breaks or slides away, and are those of `.` unless set. In a cell that has an `entity` and no tile or block, `name`, `title`, `vars`, `do` and `if` are the entity's.",
    groups: &[
        (
            "Shape",
            &[&WALL, &GLASS, &DOOR, &PORTAL, &PUSH, &KEY, &FRAME, &MANUAL, &OPENS, &HINGE, &SPAWN, &HOLE],
        ),
        ("Part of a cell", &[&SHAPE, &BOTTOM, &TOP, &SHAPES]),
        ("Surfaces", &[&FLOOR, &CEILING, &SIDE, &FACES, &DECAL]),
        ("Heights", &[&LOW, &HIGH, &SLOPE, &RISE, &WATER]),
        ("Behaviour", &[&TILE, &ENTITY, &FACING, &NAME, &TITLE, &VARS]),
        (WIRING, &[&IF, &DO]),
    ],
};

pub const SHAPE_WALL: Key<Block> = Key::new("wall", Block("stone"), "Makes the shape a wall.")
    .or_else("The cell's wall or glass, or else the wall of `#`");
pub const SHAPE_GLASS: Key<Block> = Key::new("glass", Block("glass"), "Makes the shape glass.");
pub const SHAPE_FACES: Key<Shaped> =
    Key::new("faces", Shaped::Other("A [table](#faces)"), "Textures for single sides of it.")
        .or_else("The cell's");

pub static SHAPE_TABLE: Section = Section {
    title: "A shape",
    about: "These are the keys of each table in a cell's `shapes = [{ … }, { … }]`.",
    groups: &[("General", &[&SHAPE_WALL, &SHAPE_GLASS, &SHAPE, &BOTTOM, &TOP, &SHAPE_FACES])],
};

pub const EAST_FACE: Key<Surface> = Key::new("east", Surface(""), "The texture of what faces east.");
pub const SOUTH_FACE: Key<Surface> = Key::new("south", Surface(""), "The texture of what faces south.");
pub const WEST_FACE: Key<Surface> = Key::new("west", Surface(""), "The texture of what faces west.");
pub const NORTH_FACE: Key<Surface> = Key::new("north", Surface(""), "The texture of what faces north.");
pub const TOP_FACE: Key<Surface> =
    Key::new("top", Surface(""), "The texture of a shape's top and underside.");

/// In the order of [`Compass::ALL`](crate::Compass::ALL).
pub const SIDE_FACES: [&Key<Surface>; 4] = [&EAST_FACE, &SOUTH_FACE, &WEST_FACE, &NORTH_FACE];

pub static FACES_TABLE: Section = Section {
    title: "Faces",
    about: "These are the keys of `faces = { … }`. A shape's side takes the texture of the way that it most nearly faces.",
    groups: &[("Faces", &[&NORTH_FACE, &EAST_FACE, &SOUTH_FACE, &WEST_FACE, &TOP_FACE])],
};
