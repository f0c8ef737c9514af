//! How the grid panel shows the room.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Color32, Pos2, Rect, TextureHandle, Vec2, vec2};

use crate::room::{Area, Sheet};

/// Points to a cell.
pub(crate) const ZOOM: std::ops::RangeInclusive<f32> = 1.0..=160.0;

#[derive(Default)]
pub(crate) struct Map {
    /// None until the room has been fitted to the panel.
    pub(crate) view: Option<View>,
    /// The panel when the room was last fitted, until the user pans or zooms.
    pub(crate) fitted_to: Option<Rect>,
    /// By the number of the storey that each shows.
    pub(crate) overviews: BTreeMap<usize, Overview>,
}

/// Where the room lies on the screen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    pub(crate) corner: Pos2,
    /// Points to a cell.
    pub(crate) scale: f32,
}

impl View {
    pub(crate) fn fitting(sheet: &Sheet, panel: Rect) -> Self {
        let size = Vec2::from(sheet.area().size().map(|edge| edge as f32));
        let scale = ((panel.size() - Vec2::splat(12.0)) / size).min_elem().clamp(*ZOOM.start(), 64.0);
        Self { corner: panel.center() - size * scale / 2.0, scale }
    }

    pub(crate) fn to_screen(self, [x, y]: [f64; 2]) -> Pos2 {
        self.corner + vec2(x as f32, y as f32) * self.scale
    }

    pub(crate) fn to_room(self, at: Pos2) -> [f64; 2] {
        let cells = (at - self.corner) / self.scale;
        [cells.x.into(), cells.y.into()]
    }

    pub(crate) fn rect(self, area: Area) -> Rect {
        Rect::from_min_max(
            self.to_screen(area.first.map(f64::from)),
            self.to_screen(area.last.map(|it| f64::from(it + 1))),
        )
    }

    /// A thing's radius, in points.
    pub(crate) fn handle(self) -> f32 {
        (self.scale * 0.3).clamp(4.0, 16.0)
    }
}

/// A storey at one texel to a cell, and the text and the colours that it was made from.
pub(crate) struct Overview {
    pub(crate) text: Arc<str>,
    pub(crate) colours: Vec<Color32>,
    pub(crate) texture: TextureHandle,
}
