//! What should be heard: the list that the game's thread edits, and the device's thread follows.

use embercast_sounds::Clip;

use crate::Placement;

/// How many sounds play at once, besides the music.
pub(crate) const MOST_VOICES: usize = 48;

/// A group of sounds that stop and pause together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bus {
    /// The world's sounds. They pause with the game.
    Effects,
    /// The looping music, and anything else that should follow its volume.
    Music,
    /// A cutscene's sounds. They pause with the game, and follow the effects' volume.
    Scene,
    /// The menus' sounds. They follow the effects' volume, and never pause.
    Menu,
}

/// One playing of a clip. Once that has ended, the voice refers to nothing and is harmless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Voice(pub(crate) u64);

/// Gains from 0, silent, to 1, as recorded. All start at 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    /// For everything.
    pub master: f32,
    /// For every bus but [`Bus::Music`].
    pub effects: f32,
    /// For [`Bus::Music`].
    pub music: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, effects: 1.0, music: 1.0 }
    }
}

/// From 0 to 1. It is 0 for what is not a number.
pub(crate) fn sane(volume: f32) -> f32 {
    if volume > 0.0 { volume.min(1.0) } else { 0.0 }
}

impl Volumes {
    pub(crate) fn of(self, bus: Bus) -> f32 {
        sane(self.master) * sane(if bus == Bus::Music { self.music } else { self.effects })
    }
}

/// What should be heard. It is a state and not a queue, so it can't pile up behind a device that has stalled.
#[derive(Default)]
pub(crate) struct Orders {
    /// Oldest first.
    pub(crate) sounds: Vec<Order>,
    pub(crate) music: Option<Clip>,
    pub(crate) volumes: Volumes,
    pub(crate) paused: bool,
}

pub(crate) struct Order {
    pub(crate) voice: Voice,
    pub(crate) clip: Clip,
    pub(crate) bus: Bus,
    pub(crate) placement: Option<Placement>,
    /// From 0 to 1: what its bus's volume is multiplied by.
    pub(crate) level: f32,
    pub(crate) looped: bool,
    /// From 1 to 0, as the mixdown reports it.
    pub(crate) share_left: f32,
}

impl Order {
    /// Most sounds die away, so one near its end is missed least. No fight cuts off a cutscene's line.
    pub(crate) fn audibility(&self) -> f32 {
        let rank = if self.bus == Bus::Effects { 0.0 } else { 2.0 };
        rank + self.placement.map_or(1.0, Placement::gain)
            * self.level
            * if self.looped { 1.0 } else { self.share_left }
    }
}
