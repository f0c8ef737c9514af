//! The sounds that play over and over in a room. No rule reads them.

use gameplay_api::Fixed;
use gameplay_api::sdk::Emitter;

use super::World;
use crate::Ramp;

/// The most that a room has at once.
pub(crate) const LOOP_LIMIT: usize = 1024;

/// A sound that plays over and over. No two have the same name and emitter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SoundLoop {
    /// Its name.
    pub sound: String,
    /// Where it comes from.
    pub from: Emitter,
    /// From 0 to 1.
    pub volume: Ramp,
}

/// A change of volume for some sounds, whether they loop or not. At zero they end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SoundFade {
    /// Their name.
    pub sound: String,
    /// Where they come from, unless it is for all of that name.
    pub from: Option<Emitter>,
    /// From 0 to 1.
    pub volume: Fixed,
    /// How long it takes.
    pub ticks: u32,
}

impl SoundFade {
    /// Whether it is for a sound.
    pub fn reaches(&self, sound: &str, from: Emitter) -> bool {
        self.sound == sound && self.from.is_none_or(|own| own == from)
    }
}

/// The room has as many loops as it can.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("this passes the limit of {LOOP_LIMIT} looping sounds in a room")]
pub(crate) struct TooManyLoops;

impl World {
    /// Starts a loop. One that is playing goes on, at this volume.
    pub(crate) fn start_loop(
        &mut self,
        sound: String,
        from: Emitter,
        volume: Fixed,
    ) -> Result<(), TooManyLoops> {
        let volume = Ramp::steady(volume.clamp(Fixed::ZERO, Fixed::ONE));
        match self.loops.iter().position(|it| it.sound == sound && it.from == from) {
            Some(playing) => self.loops[playing].volume = volume,
            None if sound.is_empty() => {}
            None if self.loops.len() >= LOOP_LIMIT => return Err(TooManyLoops),
            None => self.loops.push(SoundLoop { sound, from, volume }),
        }
        Ok(())
    }

    pub(crate) fn fade_loops(&mut self, fade: &SoundFade) {
        self.loops.retain_mut(|it| {
            if !fade.reaches(&it.sound, it.from) {
                return true;
            }
            it.volume = it.volume.toward(fade.volume, fade.ticks);
            !it.volume.is_spent()
        });
    }

    /// One tick on. A loop ends with its entity, or when it has faded out.
    #[inline]
    pub(crate) fn tick_loops(&mut self) {
        let entities = &self.entities;
        self.loops.retain_mut(|it| {
            let was_fading = it.volume.value() > Fixed::ZERO;
            it.volume.advance();
            let is_orphan = matches!(it.from, Emitter::Entity(entity) if entities.live(entity).is_none());
            let has_faded = was_fading && it.volume.is_spent();
            !(is_orphan || has_faded)
        });
    }

    /// Takes on the loops that were on the player in the room that he has left.
    pub(crate) fn take_over_loops(&mut self, left: &Self) {
        let his = left.loops.iter().filter(|it| it.from == Emitter::Entity(left.player));
        let from = Emitter::Entity(self.player);
        let is_new =
            |it: &&SoundLoop| !self.loops.iter().any(|own| own.from == from && own.sound == it.sound);
        let brought: Vec<SoundLoop> = his.filter(is_new).map(|it| SoundLoop { from, ..it.clone() }).collect();
        self.loops.extend(brought);
    }
}
