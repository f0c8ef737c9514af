//! The size of a picture, known to be within the limits.

use std::fmt;
use std::str::FromStr;

use embercast_scene::limits::{PICTURE_HEIGHT, PICTURE_WIDTH};

const _: () = assert!(PICTURE_WIDTH <= embercast_shaders::MAX_COLUMNS as u32);

/// A picture's width and height in pixels, from 1 × 1 to 7680 × 4320. It is written `1920x1080`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PictureSize {
    width: u32,
    height: u32,
}

impl PictureSize {
    /// The size for work that draws nothing.
    pub(crate) const LEAST: Self = Self { width: 1, height: 1 };

    /// This size, if it is within the limits.
    pub const fn new(width: u32, height: u32) -> Option<Self> {
        let fits = width >= 1 && width <= PICTURE_WIDTH && height >= 1 && height <= PICTURE_HEIGHT;
        if fits { Some(Self { width, height }) } else { None }
    }

    /// The size to draw for a window: its own, or the largest of its shape if that is over the limit.
    /// A window with no area has none.
    pub fn for_window(width: u32, height: u32) -> Option<Self> {
        let shrink =
            (f64::from(PICTURE_WIDTH) / f64::from(width)).min(f64::from(PICTURE_HEIGHT) / f64::from(height));
        let fitted = |length: u32| ((f64::from(length) * shrink.min(1.0)).round() as u32).max(length.min(1));
        Self::new(fitted(width), fitted(height))
    }

    /// Pixels in a row.
    pub const fn width(self) -> u32 {
        self.width
    }

    /// Rows.
    pub const fn height(self) -> u32 {
        self.height
    }

    /// Pixels in all.
    pub const fn pixels(self) -> usize {
        self.width as usize * self.height as usize
    }
}

/// Why some text is not a [`PictureSize`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    /// It is not two numbers.
    #[error("write a size like 1920x1080")]
    Malformed,
    /// It is too large, or empty.
    #[error("a picture's limits are 1x1 and {PICTURE_WIDTH}x{PICTURE_HEIGHT}")]
    OutOfRange,
}

impl FromStr for PictureSize {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let parse = |(width, height): (&str, &str)| width.trim().parse().ok().zip(height.trim().parse().ok());
        let (width, height) = text.split_once(['x', 'X', '×']).and_then(parse).ok_or(SizeError::Malformed)?;
        Self::new(width, height).ok_or(SizeError::OutOfRange)
    }
}

impl fmt::Display for PictureSize {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}", self.width, self.height)
    }
}

impl From<PictureSize> for glam::UVec2 {
    fn from(size: PictureSize) -> Self {
        Self::new(size.width, size.height)
    }
}
