//! Everything that a renderer draws, as plain data. Lengths here are in cells, with 16 bits after the point.

mod art;
mod cell;
mod cells;
mod colour;
mod decal;
pub mod limits;
mod prism;
mod sheet;
mod sight;
mod stack;

use std::sync::Arc;

pub use art::{Art, Glow, Texture, TextureId};
pub use cell::{Cell, Compass, Shape, Walls};
pub use cells::{Cells, Edition};
pub use colour::Colour;
pub use decal::{Decal, Placing};
use gameplay_api::{Angle, Fixed, Vec3};
pub use glam::{IVec2, IVec3, UVec2, UVec3};
pub use prism::{Corner, Fit, Matter, Prism};
pub use sheet::{Piece, Sheet};
pub use stack::Space;

/// One cell, in a scene's lengths; and 1 in its other 16.16 numbers.
pub const ONE: i32 = 1 << 16;

/// The light that shows a texture as it was painted.
pub const AS_PAINTED: u32 = 256;

/// A length of the simulation's, in a scene's.
pub fn length(units: Fixed) -> i32 {
    units.0.div_euclid(Fixed::CELL.0 / ONE)
}

/// A place of the simulation's, in a scene's lengths.
pub fn place(units: Vec3) -> IVec3 {
    IVec3::new(length(units.x), length(units.y), length(units.z))
}

/// The light of a colour at some intensity: white at 1 is [`AS_PAINTED`].
pub fn light_of(colour: Colour, intensity: Fixed) -> UVec3 {
    let full = u64::from(u8::MAX) << Fixed::FRACTION_BITS;
    let scale = u64::from(AS_PAINTED) * u64::from(intensity.0.max(0).unsigned_abs());
    UVec3::from(colour.rgb.map(|channel| ((u64::from(channel) * scale + full / 2) / full) as u32))
}

/// One moment of one room, from one camera.
///
/// A renderer compares each scene with the last, and bakes again only where cells or lights have changed.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The pictures that every [`TextureId`] here refers to.
    pub art: Arc<Art>,
    /// Columns and rows of cells: 1 to 256 of each.
    pub size: UVec2,
    /// The cells, row by row: those of the ground, and then those of each storey over it.
    pub cells: Cells,
    /// The prisms that are part of the room. Replace the list to change it; a renderer knows it by its address.
    pub prisms: Arc<[Prism]>,
    /// The prisms that may be elsewhere in the next frame: doors, boxes and fences.
    pub moving_prisms: Vec<Prism>,
    /// The panorama behind cells that are open to the sky.
    pub sky: TextureId,
    /// Where the light comes from.
    pub lighting: Lighting,
    /// The light that reaches everywhere, against [`AS_PAINTED`].
    pub ambient: UVec3,
    /// Light cells along a cell's edge: 1, 2, 4 or 8.
    pub detail: u32,
    /// The share of the light on a surface that it passes on, in its own colour: 0 to [`ONE`].
    pub bounce: i32,
    /// The share of its light that a corner loses: 0 to [`ONE`].
    pub corners: i32,
    /// What hides the distance.
    pub fog: Option<Fog>,
    /// How the water in its cells looks.
    pub water: Water,
    /// How many frames its animated textures have moved on.
    pub frame: u32,
    /// How finely it is drawn.
    pub quality: Quality,
    /// Whether texels stay sharp at a quality that would blend them, as pixel art wants.
    pub sharp: bool,
    /// Lights that are baked.
    pub lights: Vec<Light>,
    /// Lights that are added afresh for each frame.
    pub moving_lights: Vec<Light>,
    /// The sprites, in any order.
    pub sprites: Vec<Sprite>,
    /// The decals. Each lies over those before it.
    pub decals: Vec<Decal>,
    /// Where it is all seen from.
    pub camera: Camera,
    /// What is drawn over the world.
    pub overlay: Overlay,
}

impl Scene {
    /// A lit room of these cells, as bright as it was painted, with no lights or sprites and the camera at its corner.
    pub fn new(art: Arc<Art>, size: UVec2, cells: Vec<Cell>) -> Self {
        Self {
            art,
            size,
            cells: cells.into(),
            prisms: Arc::default(),
            moving_prisms: Vec::new(),
            sky: TextureId::default(),
            lighting: Lighting::Lit,
            ambient: UVec3::splat(AS_PAINTED),
            detail: 4,
            bounce: ONE / 2,
            corners: ONE * 2 / 5,
            fog: None,
            water: Water::default(),
            frame: 0,
            quality: Quality::default(),
            sharp: false,
            lights: Vec::new(),
            moving_lights: Vec::new(),
            sprites: Vec::new(),
            decals: Vec::new(),
            camera: Camera::default(),
            overlay: Overlay::default(),
        }
    }

    /// How many storeys it has, with the ground.
    pub fn storeys(&self) -> usize {
        self.cells.len() / self.size.element_product() as usize
    }

    /// A storey's cell in a column and a row, unless that is outside the room.
    pub fn cell(&self, at: IVec2, storey: usize) -> Option<&Cell> {
        let at = at.as_uvec2();
        let first = storey * self.size.element_product() as usize;
        at.cmplt(self.size).all().then(|| self.cells.get(first + (at.y * self.size.x + at.x) as usize))?
    }
}

/// Where a room's light comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lighting {
    /// Things darken with distance, and lights do nothing.
    Classic,
    /// The ambient colour and the room's lights, with shadows.
    Lit,
}

/// How finely a scene is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quality {
    /// No bounce and no dark corners, and light and perspective are worked out half as often.
    Low,
    /// All that a room uses.
    #[default]
    Default,
    /// Textures are smoothed too, and have their normal maps.
    High,
}

impl Quality {
    /// Each of them, from the fastest to the finest.
    pub const ALL: [Self; 3] = [Self::Low, Self::Default, Self::High];
    /// What flags and files call each of those.
    pub const NAMES: [&str; 3] = ["low", "default", "high"];

    /// What flags and files call it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// A word that names no [`Quality`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("write low, default or high")]
pub struct UnknownQuality;

impl std::str::FromStr for Quality {
    type Err = UnknownQuality;

    fn from_str(text: &str) -> Result<Self, UnknownQuality> {
        let found = Self::ALL.into_iter().find(|quality| quality.name().eq_ignore_ascii_case(text));
        found.ok_or(UnknownQuality)
    }
}

/// A colour that things fade into as they get farther away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fog {
    /// The colour. No light changes it.
    pub colour: Colour,
    /// The depth at which nothing else is left: 1 to 512 cells.
    pub distance: i32,
}

/// How water looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Water {
    /// Its surface, which is seen through from above and from below.
    pub surface: TextureId,
    /// What takes the fog's place while the eye is under it.
    pub murk: Fog,
}

impl Water {
    /// The usual fog under water.
    pub const MURK: Fog = Fog { colour: Colour::hex(0x12404e), distance: 12 * ONE };
}

impl Default for Water {
    fn default() -> Self {
        Self { surface: TextureId::default(), murk: Self::MURK }
    }
}

/// A point of light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Light {
    /// Where it is.
    pub at: IVec3,
    /// The distance at which it has faded to nothing.
    pub radius: i32,
    /// Its red, green and blue at no distance, against [`AS_PAINTED`].
    pub colour: UVec3,
}

/// An upright picture that always faces the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// The middle of its bottom edge.
    pub at: IVec3,
    /// Its width and height.
    pub size: IVec2,
    /// Its picture.
    pub texture: TextureId,
}

/// The eye.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    /// Where it is.
    pub at: IVec3,
    /// The way that it looks.
    pub facing: Angle,
    /// The tangent of how far it looks up: -1 to 1. The picture shears; uprights stay upright.
    pub pitch: i32,
    /// The vertical field of view: 30 to 120 degrees.
    pub field_of_view: Angle,
    /// Whether it carries a lit flashlight.
    pub flashlight: bool,
}

impl Camera {
    /// The narrowest field of view: 30 degrees.
    pub const NARROWEST_VIEW: Angle = Angle(5461);
    /// The field of view unless another is asked for: 60 degrees.
    pub const USUAL_VIEW: Angle = Angle(10_923);
    /// The widest: 120 degrees.
    pub const WIDEST_VIEW: Angle = Angle(21_845);
}

impl Default for Camera {
    fn default() -> Self {
        let field_of_view = Self::USUAL_VIEW;
        Self { at: IVec3::ZERO, facing: Angle::EAST, pitch: 0, field_of_view, flashlight: false }
    }
}

/// Flat pictures over the world: text, panels and fades.
#[derive(Clone, Debug)]
pub struct Overlay {
    /// What the quads are cut from.
    pub sheet: Arc<Sheet>,
    /// The quads, from back to front.
    pub quads: Vec<Quad>,
}

impl Default for Overlay {
    fn default() -> Self {
        Self { sheet: Arc::new(Texture::flat(Colour::WHITE).into()), quads: Vec::new() }
    }
}

/// A part of a picture, stretched over a rectangle of pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quad {
    /// Its top left pixel, which may be off the picture.
    pub at: IVec2,
    /// Its size in pixels.
    pub size: UVec2,
    /// The picture, if it is one of the scene's and not the overlay's sheet.
    pub art: Option<TextureId>,
    /// The part's top left texel.
    pub from: UVec2,
    /// The part's size in texels.
    pub extent: UVec2,
    /// What its texels are multiplied by.
    pub tint: Colour,
}
