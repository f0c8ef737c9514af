//! Draws panels and text as a scene's quads. It knows nothing of what they say.

mod canvas;
mod lettering;
mod shaping;
mod wrapping;

pub use canvas::{
    ACCENT, Align, BLACK, Canvas, DIM, FAINT, MARK_WIDTH, PANEL, RAISED, Rect, TEXT, TextStyle, faded,
};
pub(crate) use lettering::Lettering;
