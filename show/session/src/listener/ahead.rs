//! Decodes sounds on another thread, before they are first played.

use std::collections::{HashMap, HashSet};

use embercast_game::Game;
use embercast_sim::{Mentioned, Sim};
use embercast_sounds::Clip;

use super::{Listener, is_short};

/// The most memory for sounds that have yet to be played. All the stock ones fit.
const MOST_BYTES: usize = 64 << 20;

/// By name.
pub(crate) type Clips = Vec<(String, Clip)>;

/// What another thread needs of a listener, to decode a room's sounds for it.
pub(crate) struct SoundLoader {
    held: HashMap<String, Option<Clip>>,
}

impl SoundLoader {
    /// What plays in a game's room now, then what the room and the scripts name, and then any short sound, since a
    /// mod's code may play it. One that can't be played is left until it is, and is reported then.
    pub(crate) fn load(self, game: &Game, sim: &Sim) -> Clips {
        let stage = sim.stage();
        let playing = sim.music().into_iter().chain(sim.loops().iter().map(|it| it.sound.as_str()));
        let mentions = stage.mentions().iter().chain(stage.rules().mentions());
        let named = mentions.filter(|it| it.what == Mentioned::Sound).map(|it| it.name.as_str());
        let likely = playing.chain(named).map(|name| (name, true));
        let mut seen = HashSet::new();
        let mut bytes = 0;
        let mut clips = Clips::new();
        for (name, is_likely) in likely.chain(game.sound_names().map(|name| (name, false))) {
            if bytes > MOST_BYTES {
                break;
            }
            if seen.insert(name)
                && let Some(clip) = self.held.get(name).cloned().unwrap_or_else(|| game.sound(name).ok())
            {
                bytes += clip.bytes();
                if is_likely || is_short(&clip) {
                    clips.push((name.to_owned(), clip));
                }
            }
        }
        clips
    }
}

impl Listener {
    /// None if nothing is played.
    pub(crate) fn sound_loader(&self) -> Option<SoundLoader> {
        self.mixer.as_ref().map(|_| SoundLoader { held: self.clips.clone() })
    }

    pub(crate) fn take_in(&mut self, clips: Clips) {
        self.clips.extend(clips.into_iter().map(|(name, clip)| (name, Some(clip))));
    }
}
