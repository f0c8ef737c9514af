//! Draws panels and text as a scene's quads. It knows nothing of what they say.

mod canvas;
mod lettering;
mod shapes;
mod shaping;
mod wrapping;

pub(crate) use canvas::{ACCENT, Align, BLACK, Canvas, DIM, Rect, TEXT, TextStyle, faded, pixels_per_point};
pub(crate) use lettering::Lettering;
pub(crate) use shaping::is_right_to_left;
