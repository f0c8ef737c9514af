//! Draws panels and text as a scene's quads. It knows nothing of what they say.

mod canvas;
mod lettering;

pub use canvas::{
    ACCENT, Align, BLACK, Canvas, DIM, FAINT, MARK_WIDTH, PANEL, RAISED, Rect, TEXT, TextStyle, faded,
};
pub use lettering::Lettering;
