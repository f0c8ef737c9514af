//! The most that a renderer's arithmetic has room for.

/// A light's radius, in cells.
pub const LIGHT_RADIUS: i32 = 64;
/// A light's intensity.
pub const LIGHT_INTENSITY: i32 = 16;
/// A picture's width, in pixels.
pub const PICTURE_WIDTH: u32 = 7680;
/// A picture's height, in pixels.
pub const PICTURE_HEIGHT: u32 = 4320;
/// Storeys over the ground.
pub const STOREYS: usize = 16;
/// A prism's corners.
pub const CORNERS: usize = 16;
/// Cells that a texture spans, across or down.
pub const TEXTURE_SPAN: u32 = 16;
