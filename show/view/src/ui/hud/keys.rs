//! The keys that the player has, in columns above the counters. Where there are many, each is drawn smaller.

use embercast_sim::Sim;
use embercast_world::Colour;
use glam::Vec2;

use super::{MARGIN, PANEL_OPACITY};
use crate::ui::draw::{Canvas, PANEL, Rect, TEXT, faded};

/// A key's panel, and from one to the next.
const HEIGHT: f32 = 28.0;
const GAP: f32 = 6.0;
/// Within a panel.
const DOT_AT: Vec2 = Vec2::new(17.0, 14.0);
const DOT_EDGE: f32 = 10.0;
const LABEL: Rect = Rect { at: Vec2::new(31.0, 5.0), size: Vec2::new(160.0, 16.0) };
const BESIDES_THE_LABEL: f32 = 44.0;
/// The keys keep to the right of this share of the width, clear of the weapon, and below this share of the height.
const CORNER: Vec2 = Vec2::new(0.6, 0.25);
/// Rows in a column, unless more columns would not fit. So many stay below the sounds' captions.
const USUAL_ROWS: usize = 5;
/// What their size is multiplied by until they fit.
const SHRINKING: f32 = 0.9;

pub(super) fn draw(canvas: &mut Canvas<'_>, sim: &Sim, bottom: f32) {
    let labels: Vec<(&str, String)> = sim.keys().map(|key| (key, key.replace('_', " "))).collect();
    let width_of = |label: &str| canvas.width(label, LABEL.size.y).min(LABEL.size.x) + BESIDES_THE_LABEL;
    let widths: Vec<f32> = labels.iter().map(|(_, label)| width_of(label)).collect();
    let pitch = Vec2::new(widths.iter().copied().fold(0.0, f32::max), HEIGHT) + GAP;
    let area = canvas.middle();
    let corner = Vec2::new(area.end().x - MARGIN, bottom);
    let (rows, scale) = arrange(labels.len(), pitch, (corner - area.at - area.size * CORNER).max(pitch));
    for (index, ((key, label), width)) in labels.iter().zip(widths).enumerate() {
        let place = Vec2::new((index / rows) as f32, (index % rows + 1) as f32);
        let at = corner - (place * pitch + Vec2::X * width) * scale;
        canvas.panel(Rect { at, size: Vec2::new(width, HEIGHT) * scale }, faded(PANEL, PANEL_OPACITY));
        canvas.dot(at + DOT_AT * scale, DOT_EDGE * scale, key_colour(key));
        canvas.fitted(label, Rect { at: at + LABEL.at * scale, size: LABEL.size * scale }, TEXT);
    }
}

/// The rows in a column, and the scale, at which so many keys fit in a space.
fn arrange(count: usize, pitch: Vec2, space: Vec2) -> (usize, f32) {
    let mut scale = 1.0;
    loop {
        let fitting = (space / (pitch * scale)).as_uvec2();
        let rows = count.div_ceil(fitting.x as usize);
        if rows <= fitting.y as usize {
            return (rows.max(USUAL_ROWS.min(fitting.y as usize)), scale);
        }
        scale *= SHRINKING;
    }
}

/// What a key, and a door that it unlocks, are marked with.
pub fn key_colour(key: &str) -> Colour {
    Colour::hex(match key {
        "gold" | "yellow" => 0xffd040,
        "silver" | "white" => 0xc8d8f0,
        "red" => 0xf04030,
        "green" => 0x40d060,
        "blue" => 0x4080ff,
        _ => 0xc080ff,
    })
}
