//! The keep's creatures: what each can do, and how it is turned to be drawn from each side.

mod biter;
mod golem;
mod guard;
mod robed;
mod skeleton;

pub(super) use biter::biter;
pub(super) use golem::golem;
pub(super) use guard::guard;
pub(super) use robed::{archivist, thrower, warden};

use super::model::{Frame, Model};
use super::picture::Picture;

/// What a figure is doing in one frame.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    Idle,
    /// So far through two steps, from 0 up to 1.
    Walk(f32),
    WindUp,
    Strike,
    Hurt,
    /// So far through its fall, from 0 on its feet to 1 at rest.
    Fall(f32),
}

/// Adds a figure to a model, standing on a frame's origin and facing along its z axis.
pub(super) type Figure = fn(&mut Model, Frame, Action);

/// An animation's name, its number of sides, and its frames.
pub(super) type Animation = (&'static str, u8, &'static [Action]);

pub(super) const IDLE: Animation = ("idle", 8, &[Action::Idle]);

pub(super) const ENEMY: &[Animation] = &[
    IDLE,
    ("walk", 8, &[Action::Walk(0.0), Action::Walk(0.25), Action::Walk(0.5), Action::Walk(0.75)]),
    ("attack", 8, &[Action::WindUp, Action::Strike]),
    ("hurt", 8, &[Action::Hurt]),
    ("die", 1, &[Action::Fall(0.1), Action::Fall(0.35), Action::Fall(0.6), Action::Fall(0.85)]),
    ("dead", 1, &[Action::Fall(1.0)]),
];

impl Action {
    /// How far the figure has fallen, 0 to 1.
    fn fallen(self) -> f32 {
        if let Self::Fall(fallen) = self { fallen } else { 0.0 }
    }
}

/// A figure that faces `turns` from the viewer, towards the right of the picture.
pub(super) fn draw(figure: Figure, action: Action, turns: f32) -> Picture {
    let mut model = Model::new();
    // A body turns across the view as it falls, and is seen from higher up, or it would be a mere line.
    let fallen = action.fallen();
    figure(&mut model, Frame::WORLD.pitch(0.015 + 0.015 * fallen).yaw(turns + 0.215 * fallen), action);
    model.sprite()
}
