//! The free cursor, and the marked choice of a dialogue.

use embercast_world::Colour;
use glam::Vec2;

use embercast_view::ui::draw::{Canvas, Rect, TEXT};
use embercast_view::ui::menu::Ends;

#[derive(Debug, Default)]
pub(crate) struct Pointer {
    /// In points: where it is, and the last picture's size.
    pub(crate) at: Vec2,
    pub(crate) picture: Vec2,
    /// Whether it holds a slider.
    pub(crate) dragging: bool,
}

#[derive(Debug, Default)]
pub(crate) struct ChoiceMark {
    /// From 0.
    marked: usize,
    /// Where each choice was last drawn.
    rows: Vec<Rect>,
}

impl ChoiceMark {
    /// From 1.
    pub(crate) fn number(&self) -> usize {
        self.marked + 1
    }

    /// Goes down or up among so many choices.
    pub(crate) fn step(&mut self, count: usize, down: bool, ends: Ends) {
        let last = count.saturating_sub(1);
        self.marked = match (down, ends) {
            (true, Ends::Wrap) if self.marked >= last => 0,
            (false, Ends::Wrap) if self.marked == 0 => last,
            (true, _) => (self.marked + 1).min(last),
            (false, _) => self.marked.saturating_sub(1),
        };
    }

    /// Marks the choice at a point. It gives whether there is one.
    pub(crate) fn point_at(&mut self, point: Vec2) -> bool {
        let row = self.rows.iter().position(|row| row.holds(point));
        self.marked = row.unwrap_or(self.marked);
        row.is_some()
    }

    pub(crate) fn draw(&mut self, canvas: &mut Canvas<'_>, rows: Vec<Rect>) {
        const HIGHLIGHT: Colour = TEXT.with_alpha(26);
        self.rows = rows;
        if let Some(row) = self.rows.get(self.marked) {
            canvas.mark(*row, HIGHLIGHT);
        }
    }
}
