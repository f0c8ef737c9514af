//! The player's numbers. Bars go up from the bottom left, and counters leftward from the bottom right.

use embercast_sim::{Gauge, Sim};
use glam::Vec2;

use super::{BLOOD, MARGIN, PANEL_OPACITY};
use crate::ui::draw::{ACCENT, Align, Canvas, DIM, PANEL, RAISED, Rect, TEXT, faded};

/// Each gauge's panel, and from one to the next.
const HEIGHT: f32 = 58.0;
const GAP: f32 = 6.0;
const BAR_WIDTH: f32 = 250.0;
const NARROWEST_COUNTER: f32 = 84.0;
/// What a row of counters leaves to the bars.
const BARS_COLUMN: f32 = 260.0;
/// Within a panel.
const LABEL: Rect = Rect { at: Vec2::new(14.0, 6.0), size: Vec2::new(120.0, 14.0) };
const VALUE_AT: Vec2 = Vec2::new(14.0, 20.0);
const VALUE_LETTERS: f32 = 32.0;
const TRACK: Rect = Rect { at: Vec2::new(86.0, 34.0), size: Vec2::new(150.0, 8.0) };
/// A bar that is no fuller than this is red.
const LOW: f32 = 0.25;

/// It gives the top of the counters.
pub(super) fn draw(canvas: &mut Canvas<'_>, sim: &Sim) -> f32 {
    let area = canvas.middle();
    let left = area.at.x + MARGIN;
    let right = area.end().x - MARGIN;
    let mut bar_top = area.end().y - MARGIN - HEIGHT;
    // The top right of the next counter.
    let mut counter = Vec2::new(right, bar_top);
    for gauge in sim.gauges() {
        let mut digits = itoa::Buffer::new();
        let value = digits.format(gauge.value);
        let panel = if gauge.most.is_some() {
            let panel = Rect::new(left, bar_top, BAR_WIDTH, HEIGHT);
            bar_top -= HEIGHT + GAP;
            panel
        } else {
            let label = canvas.width(gauge.label, LABEL.size.y).min(LABEL.size.x);
            let width =
                (canvas.width(value, VALUE_LETTERS).max(label) + 2.0 * LABEL.at.x).max(NARROWEST_COUNTER);
            if counter.x - width < left + BARS_COLUMN {
                counter = Vec2::new(right, counter.y - HEIGHT - GAP);
            }
            let panel = Rect::new(counter.x - width, counter.y, width, HEIGHT);
            counter.x -= width + GAP;
            panel
        };
        draw_gauge(canvas, panel, gauge, value);
    }
    counter.y
}

fn draw_gauge(canvas: &mut Canvas<'_>, panel: Rect, gauge: Gauge<'_>, value: &str) {
    canvas.panel(panel, faded(PANEL, PANEL_OPACITY));
    if let Some(most) = gauge.most {
        let share = (gauge.value as f32 / most as f32).min(1.0);
        // A long number pushes the bar's start to the right.
        let start = TRACK.at.x.max(VALUE_AT.x + canvas.width(value, VALUE_LETTERS) + GAP);
        let track =
            Rect { at: panel.at + TRACK.at.with_x(start), size: TRACK.size.with_x(TRACK.end().x - start) };
        canvas.panel(track, RAISED);
        let filled = Rect { size: track.size * Vec2::new(share, 1.0), ..track };
        canvas.panel(filled, if share <= LOW { BLOOD } else { ACCENT });
    }
    canvas.fitted(gauge.label, Rect { at: panel.at + LABEL.at, ..LABEL }, DIM);
    canvas.line(value, panel.at + VALUE_AT, Align::Left, VALUE_LETTERS, TEXT);
}
