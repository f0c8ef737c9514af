//! Toasts and other messages, each below the last, so that none covers another.

use embercast_sim::{Sim, State};
use glam::Vec2;

use super::FADE_TICKS;
use crate::ui::draw::{Canvas, Rect};
use embercast_game::settings::Hints;

const TOP: f32 = 32.0;
const GAP: f32 = 8.0;
const TOAST_LETTERS: f32 = 20.0;

/// Where the next message goes.
pub struct MessageStack {
    free: Rect,
}

impl MessageStack {
    pub fn at_the_top(canvas: &Canvas<'_>) -> Self {
        Self::at_the_top_of(Rect { at: Vec2::ZERO, size: canvas.size })
    }

    pub fn at_the_top_of(area: Rect) -> Self {
        Self { free: Rect { at: area.at + Vec2::Y * TOP, ..area } }
    }

    /// Room for these messages, each with the height of its letters, that ends at the bottom of an area.
    pub fn at_the_bottom_of(canvas: &Canvas<'_>, area: Rect, messages: &[(&str, f32)]) -> Self {
        let height =
            |(words, letters): &(&str, f32)| canvas.measure_notice(words, *letters, area.size.x).y + GAP;
        let top = area.end().y - messages.iter().map(height).sum::<f32>();
        Self { free: Rect { at: area.at.with_y(top), ..area } }
    }

    pub fn add(&mut self, canvas: &mut Canvas<'_>, words: &str, letters: f32, opacity: f32) {
        self.free.at.y += canvas.notice(words, self.free, letters, opacity) + GAP;
    }

    pub fn add_toasts(&mut self, canvas: &mut Canvas<'_>, sim: &Sim, hints: Hints<'_>) {
        for (words, ticks_left) in sim.toasts().filter(|_| sim.state() != State::Cutscene) {
            self.add(canvas, &hints.fill(words), TOAST_LETTERS, ticks_left as f32 / FADE_TICKS);
        }
    }
}
