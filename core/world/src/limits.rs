//! How large input may be. Past a limit it is refused, with a message that names the limit.

pub use embercast_scene::limits::*;

/// Cells along a room's edge.
pub const ROOM_EDGE: usize = 256;
/// Entities that a room places.
pub const ENTITIES: usize = 65_535;
/// Shapes in one cell.
pub const CELL_SHAPES: usize = 16;
/// Shapes in a room.
pub const SHAPES: usize = 131_072;
/// How far above or below zero anything may be, in cells. On a storey, a height that is written counts from its floor.
pub const HEIGHT: i32 = 16;
/// How far above zero anything may be in a room with storeys, in cells. A scene's heights end just under 32.
pub const HEIGHT_WITH_STOREYS: i32 = 31;
/// Bytes in a room, a project's settings or an input file.
pub const TEXT_BYTES: usize = 16 << 20;
/// Bytes in a script.
pub const SCRIPT_BYTES: usize = 1 << 20;
/// Lights in a room.
pub const LIGHTS: usize = 4096;
/// Sources of particles in a room.
pub const PARTICLE_SOURCES: usize = 256;
/// Particles that one source keeps in the air.
pub const PARTICLES: i32 = 256;
/// The distance at which fog hides everything, in cells.
pub const FOG_DISTANCE: i32 = 512;
/// An entity's scale.
pub const SCALE: i32 = 16;
/// Texels along a texture's edge.
pub const TEXTURE_EDGE: u32 = 4096;
/// Texels in all of a room's textures and sprites.
pub const ROOM_TEXELS: u64 = 64_000_000;
/// Different textures, flat colours and sprite frames in a room.
pub const ROOM_TEXTURES: usize = 65_535;
/// Frames in one picture's file, or in one sheet.
pub const SPRITE_FRAMES: usize = 4096;
/// Bytes in a picture's file: room for the largest texture at 16 bits a channel, stored unpacked.
pub const PICTURE_BYTES: usize = 160 << 20;
/// How far anyone looks up or down, in degrees.
pub const PITCH: i32 = 40;
/// Ticks in a cutscene: an hour.
pub const CUTSCENE_TICKS: u32 = 216_000;
/// Choices in a dialogue: one for each number key.
pub const CHOICES: usize = 9;
/// Bytes in a sound's file.
pub const SOUND_BYTES: usize = 256 << 20;
/// Bytes in a font's file.
pub const FONT_BYTES: usize = 128 << 20;
/// Bytes in a save.
pub const SAVE_BYTES: usize = 1 << 30;
/// Mistakes that are listed at once.
pub const PROBLEMS: usize = 10_000;
/// Roughly the bytes that a room's legends take, when each entity and each mix of layers has its own copy.
pub const SPELLED_OUT_BYTES: usize = 256 << 20;
/// Bytes in all kinds, or in all tile types, when each is written out with all that it inherits.
pub const INHERITED_BYTES: usize = 16 << 20;
