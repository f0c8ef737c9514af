//! A checked animation.

use gameplay_api::Vec3;

/// What an entity looks like over time.
#[derive(Clone, Debug)]
pub struct Animation {
    /// Its name.
    pub name: String,
    /// The sprites that it is made of. With none, the art's frames of this name play in turn.
    pub tracks: Vec<Track>,
    /// How many ticks one round lasts; at least 1.
    pub ticks: u32,
}

impl Animation {
    /// How long a frame lasts where no script says.
    pub const PLAIN_FRAME_TICKS: u32 = 8;
    /// How long a round lasts where no script says.
    pub(crate) const PLAIN_TICKS: u32 = 3 * Self::PLAIN_FRAME_TICKS;

    /// Whether a frame starts when it has run for `clock` ticks.
    pub fn starts_frame(&self, clock: u32) -> bool {
        match &self.tracks[..] {
            [] => clock.is_multiple_of(Self::PLAIN_FRAME_TICKS),
            tracks => tracks.iter().any(|track| track.at(clock % self.ticks).1 == 0),
        }
    }
}

/// One sprite of an animation.
#[derive(Clone, Debug)]
pub struct Track {
    /// The sprite, unless it is the entity's own.
    pub sprite: Option<String>,
    /// Which of that sprite's sets of frames it shows.
    pub frames: String,
    /// What it shows in turn; at least one.
    pub keys: Vec<Keyframe>,
}

impl Track {
    /// What shows after `clock` ticks, and for how many it has shown. A track repeats.
    pub fn at(&self, clock: u32) -> (&Keyframe, u32) {
        let clock = clock % self.keys[self.keys.len() - 1].end;
        let index = self.keys.partition_point(|key| key.end <= clock);
        (&self.keys[index], clock - index.checked_sub(1).map_or(0, |before| self.keys[before].end))
    }
}

/// One frame of a track.
#[derive(Clone, Copy, Debug)]
pub struct Keyframe {
    /// The frame's number in the art.
    pub frame: u32,
    /// The tick of the track at which it gives way to the next.
    pub end: u32,
    /// From the entity's feet: x ahead of it, y to its right, z up.
    pub offset: Vec3,
}
