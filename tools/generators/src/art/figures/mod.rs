//! The keep's creatures: what each can do, and how it is turned to be drawn from each side.

mod biter;
mod golem;
mod guard;
mod robed;
mod skeleton;
mod thrower;

pub(super) use biter::biter;
pub(super) use golem::{golem, keeper};
pub(super) use guard::guard;
pub(super) use robed::{archivist, baker, shepherd, warden};
pub(super) use thrower::thrower;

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

/// An animation's name, how many of the eight sides are drawn, and its frames.
pub(super) type Animation = (&'static str, u8, &'static [Action]);

pub(super) const IDLE: Animation = ("idle", 8, &[Action::Idle]);

const WALK: &[Action] = &[Action::Walk(0.0), Action::Walk(0.25), Action::Walk(0.5), Action::Walk(0.75)];
const ATTACK: &[Action] = &[Action::WindUp, Action::Strike];
const DIE: Animation =
    ("die", 1, &[Action::Fall(0.1), Action::Fall(0.35), Action::Fall(0.6), Action::Fall(0.85)]);
const DEAD: Animation = ("dead", 1, &[Action::Fall(1.0)]);

pub(super) const ENEMY: &[Animation] =
    &[IDLE, ("walk", 8, WALK), ("attack", 8, ATTACK), ("hurt", 8, &[Action::Hurt]), DIE, DEAD];

/// A giant's pictures are costly. Three of its sides are mirrored, and it faces the player whenever it attacks or rages.
pub(super) const GIANT: &[Animation] = &[
    ("idle", 5, &[Action::Idle]),
    ("walk", 5, WALK),
    ("attack", 1, ATTACK),
    ("hurt", 1, &[Action::Hurt]),
    DIE,
    DEAD,
];

impl Action {
    /// A phase for its flames, which differs from frame to frame.
    fn flicker(self) -> f32 {
        match self {
            Self::Walk(phase) | Self::Fall(phase) => phase,
            Self::Idle => 0.1,
            Self::WindUp => 0.4,
            Self::Strike | Self::Hurt => 0.7,
        }
    }

    /// How far the figure has fallen, 0 to 1.
    fn fallen(self) -> f32 {
        if let Self::Fall(fallen) = self { fallen } else { 0.0 }
    }
}

/// A figure that faces `turns` from the viewer, towards the right of the picture.
pub(super) fn draw(figure: Figure, action: Action, turns: f32) -> Picture {
    let mut model = Model::new().weathered();
    // A body turns across the view as it falls, and is seen from higher up, or it would be a mere line.
    let fallen = action.fallen();
    figure(&mut model, Frame::WORLD.pitch(0.015 + 0.015 * fallen).yaw(turns + 0.215 * fallen), action);
    model.sprite()
}
