//! Draws one row of a menu.

use glam::Vec2;

use super::page::{Row, Value};
use crate::ui::draw::{ACCENT, Align, Canvas, DIM, FAINT, RAISED, Rect, TEXT};

pub(super) const HEIGHT: f32 = 40.0;
/// From a row's top left to its label.
pub(super) const PADDING: Vec2 = Vec2::new(16.0, 9.0);
const LABEL_LETTERS: f32 = 21.0;
const LABEL_GAP: f32 = 8.0;
const HEADING_LETTERS: f32 = 14.0;
const HEADING_TOP: f32 = 18.0;
const VALUE_LETTERS: f32 = 17.0;
const VALUE_TOP: f32 = 12.0;
/// The most of a row's width that a value takes.
const VALUE_SHARE: f32 = 0.58;
const SWITCH: Vec2 = Vec2::new(40.0, 18.0);
const SWITCH_KNOB: f32 = 12.0;
const TRACK: Vec2 = Vec2::new(170.0, 4.0);
const SLIDER_KNOB: Vec2 = Vec2::new(4.0, 16.0);
/// The room at the right of a slider for its number.
const SLIDER_NUMBER: f32 = 76.0;

/// Where a row's slider runs.
pub(super) fn track_of(row: Rect) -> Rect {
    Rect {
        at: Vec2::new(row.end().x - TRACK.x - SLIDER_NUMBER, row.at.y + (HEIGHT - TRACK.y) / 2.0),
        size: TRACK,
    }
}

pub(super) fn draw(canvas: &mut Canvas<'_>, row: &Row, rect: Rect, selected: bool) {
    let label_at = rect.at + PADDING;
    if row.command.is_none() {
        let at = label_at.with_y(rect.at.y + HEADING_TOP);
        return canvas.line(&row.label.to_uppercase(), at, Align::Left, HEADING_LETTERS, ACCENT);
    }
    if selected {
        canvas.mark(rect, RAISED);
    }
    let value_starts = draw_value(canvas, &row.value, rect, selected);
    let size = Vec2::new(value_starts - label_at.x - LABEL_GAP, LABEL_LETTERS);
    canvas.fitted(&row.label, Rect { at: label_at, size }, if selected { TEXT } else { DIM });
}

/// It gives the value's left edge.
fn draw_value(canvas: &mut Canvas<'_>, value: &Value, row: Rect, selected: bool) -> f32 {
    let right = row.end().x - PADDING.x;
    let ink = if selected { TEXT } else { DIM };
    let mut draw_text = |text: &str, tint| {
        let width = canvas.width(text, VALUE_LETTERS).min(row.size.x * VALUE_SHARE);
        canvas.fitted(
            text,
            Rect::new(right - width, row.at.y + VALUE_TOP, width.ceil(), VALUE_LETTERS),
            tint,
        );
        right - width
    };
    match value {
        Value::Nothing => right,
        Value::Text(text) => draw_text(text, ink),
        Value::Lack(text) => draw_text(text, ACCENT),
        Value::Switch(on) => {
            let switch =
                Rect { at: Vec2::new(right - SWITCH.x, row.at.y + (HEIGHT - SWITCH.y) / 2.0), size: SWITCH };
            let knob = if *on { switch.end() - SWITCH.y / 2.0 } else { switch.at + SWITCH.y / 2.0 };
            canvas.panel(switch, if *on { ACCENT } else { FAINT });
            canvas.dot(knob, SWITCH_KNOB, TEXT);
            switch.at.x
        }
        Value::Slider(share, text) => {
            let track = track_of(row);
            let filled = Rect { size: TRACK * Vec2::new(*share, 1.0), ..track };
            let knob = track.at + TRACK * Vec2::new(*share, 0.5);
            canvas.panel(track, FAINT);
            canvas.panel(filled, if selected { ACCENT } else { DIM });
            canvas.panel(Rect { at: knob - SLIDER_KNOB / 2.0, size: SLIDER_KNOB }, TEXT);
            canvas.line(text, Vec2::new(right, row.at.y + VALUE_TOP), Align::Right, VALUE_LETTERS, ink);
            track.at.x
        }
    }
}
