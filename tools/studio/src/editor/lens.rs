//! Goes between places in the room and points on the screen, for the grid and for the viewport.

use egui::{Pos2, Rect, Vec2, vec2};

use super::map::View;
use crate::preview::Pose;
use crate::room::Point;
use crate::room::solids::Place;

/// Half the viewport's field of view from top to bottom, in degrees.
const HALF_VIEW: f64 = 30.0;
/// Nothing nearer than this is shown, and a drag reaches no farther than that. Both are in cells.
const NEAREST: f64 = 0.1;
const REACH: f64 = 32.0;

/// Projects as the renderer does: looking up and down shears the picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Perspective {
    pub(crate) pose: Pose,
    pub(crate) rect: Rect,
}

impl Perspective {
    fn focal(self) -> f64 {
        f64::from(self.rect.height()) / 2.0 / HALF_VIEW.to_radians().tan()
    }

    /// How far ahead of the eye a place is.
    pub(crate) fn depth(self, at: Place) -> f64 {
        let (sin, cos) = self.pose.facing.to_radians().sin_cos();
        (at[0] - self.pose.at[0]) * cos + (at[1] - self.pose.at[1]) * sin
    }

    /// Where the ray through a point goes for each cell of depth.
    pub(crate) fn ray(self, point: Pos2) -> Place {
        let offset = point - self.rect.center();
        let [right, down] = [offset.x, offset.y].map(|it| f64::from(it) / self.focal());
        let (sin, cos) = self.pose.facing.to_radians().sin_cos();
        [cos - right * sin, sin + right * cos, self.pose.pitch - down]
    }

    fn project(self, at: Place) -> Pos2 {
        let (sin, cos) = self.pose.facing.to_radians().sin_cos();
        let [x, y, z] = [0, 1, 2].map(|axis| at[axis] - self.pose.at[axis]);
        let depth = self.depth(at);
        let offset = [(y * cos - x * sin) / depth, self.pose.pitch - z / depth];
        self.rect.center() + Vec2::from(offset.map(|it| (it * self.focal()) as f32))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Lens {
    Above(View),
    Within(Perspective),
}

impl Lens {
    /// Where a place shows, unless it is behind the eye.
    pub(crate) fn show(self, at: Place) -> Option<Pos2> {
        match self {
            Self::Above(view) => Some(view.to_screen([at[0], at[1]])),
            Self::Within(eye) => (eye.depth(at) >= NEAREST).then(|| eye.project(at)),
        }
    }

    /// The part of a line that is before the eye.
    pub(crate) fn line(self, from: Place, to: Place) -> Option<[Pos2; 2]> {
        let Self::Within(eye) = self else { return Some([self.show(from)?, self.show(to)?]) };
        let [first, second] = [from, to].map(|end| eye.depth(end) - NEAREST);
        let crossing = [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * first / (first - second));
        let end = |at: Place, depth: f64| eye.project(if depth < 0.0 { crossing } else { at });
        (first >= 0.0 || second >= 0.0).then(|| [end(from, first), end(to, second)])
    }

    /// Points to a cell, at a place.
    pub(crate) fn scale(self, at: Place) -> f32 {
        match self {
            Self::Above(view) => view.scale,
            Self::Within(eye) => (eye.focal() / eye.depth(at).max(NEAREST)) as f32,
        }
    }

    /// The place at some height that shows at a point.
    pub(crate) fn on_level(self, point: Pos2, z: f64) -> Point {
        match self {
            Self::Above(view) => view.to_room(point),
            Self::Within(eye) => {
                let way = eye.ray(point);
                let depth = (z - eye.pose.at[2]) / way[2];
                let depth = if depth > 0.0 { depth.min(REACH) } else { REACH };
                [0, 1].map(|axis| eye.pose.at[axis] + way[axis] * depth)
            }
        }
    }

    /// What a sprite covers whose feet are at a place. `extent` is its half width and its height.
    pub(crate) fn outline(self, feet: Place, extent: [f64; 2]) -> Option<Rect> {
        let [half, height] = extent.map(|length| length as f32 * self.scale(feet));
        let foot = self.show(feet)?;
        Some(Rect::from_min_max(foot - vec2(half, height), foot + vec2(half, 0.0)))
    }
}

/// Ties the pointer to a place on a level, so that a drag slides over that wherever it began.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grip {
    level: f64,
    offset: Vec2,
}

impl Grip {
    /// The pointer is at `point`, and holds the place `at`.
    pub(crate) fn new(lens: Lens, point: Pos2, at: Place) -> Self {
        Self { level: at[2], offset: lens.show(at).map_or(Vec2::ZERO, |shown| shown - point) }
    }

    pub(crate) fn place(self, lens: Lens, point: Pos2) -> Point {
        lens.on_level(point + self.offset, self.level)
    }
}
