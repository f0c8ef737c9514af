//! Turns a game's cues into sound, heard from its camera, and into captions.

mod ahead;
mod voices;

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

pub(crate) use ahead::{Clips, SoundLoader};
use embercast_audio::{Bus, Mixer, Placement, Voice, Volumes};
use embercast_screens::{Fact, Row};
use embercast_sim::{Emitter, Sim};
use embercast_sounds::Clip;
use embercast_world::Problem;
use gameplay_api::Vec3;
use voices::{Voices, placement};

use embercast_game::Game;
use embercast_game::settings::{Setting, Settings};

/// How long a sound's caption shows, how many show at once, and how far off, in cells, a sound gets one.
const CAPTION_TICKS: u64 = 120;
const CAPTIONS: usize = 5;
const CAPTION_REACH: f32 = 20.0;
/// A sound that is longer than this is let go when its room is left.
const LONGEST_KEPT: Duration = Duration::from_secs(5);

fn is_short(clip: &Clip) -> bool {
    clip.duration() <= LONGEST_KEPT
}

/// The player's ears.
#[derive(Default)]
pub(crate) struct Listener {
    /// None where there is no sound device.
    mixer: Option<Mixer>,
    /// By name. One that can't be played is there too, so that it is reported once.
    clips: HashMap<String, Option<Clip>>,
    voices: Voices,
    /// Each with its place, and the tick at which it started.
    captions: VecDeque<(String, Vec3, u64)>,
    problems: Vec<Problem>,
}

impl Listener {
    pub(crate) fn new(mixer: Option<Mixer>) -> Self {
        Self { mixer, ..Self::default() }
    }

    pub(crate) fn mixer(&mut self) -> Option<&mut Mixer> {
        self.mixer.as_mut()
    }

    /// Why a sound could not be played, for each such sound once.
    pub(crate) fn take_problem(&mut self) -> Option<Problem> {
        self.problems.pop()
    }

    pub(crate) fn set_volumes(&mut self, settings: &Settings) {
        // A slider's share is squared, which is nearer to how loudness is heard.
        let [master, effects, music] =
            [Setting::Volume, Setting::Effects, Setting::Music].map(|it| settings.share(it).powi(2));
        if let Some(mixer) = &mut self.mixer {
            mixer.set_volumes(Volumes { master, effects, music });
        }
    }

    fn clip(&mut self, game: &Game, name: &str) -> Option<Clip> {
        self.mixer.as_ref()?;
        if !self.clips.contains_key(name) {
            if game.awaits_sound(name) {
                return None;
            }
            let clip = game.sound(name).map_err(|problem| self.problems.push(problem)).ok();
            self.clips.insert(name.to_owned(), clip);
        }
        self.clips[name].clone()
    }

    fn play(&mut self, game: &Game, name: &str, bus: Bus, placement: Option<Placement>) -> Option<Voice> {
        let clip = self.clip(game, name)?;
        Some(self.mixer.as_mut()?.play(&clip, bus, placement))
    }

    /// Plays a sound that is no part of the world.
    pub(crate) fn chime(&mut self, game: &Game, name: &str) {
        self.play(game, name, Bus::Menu, None);
    }

    /// Starts the sounds of the last tick.
    pub(crate) fn hear(&mut self, game: &Game, sim: &Sim) {
        if let Some(mixer) = self.mixer.as_mut().filter(|_| sim.skipped()) {
            mixer.stop(Bus::Scene);
        }
        self.voices.fade(sim);
        for cue in sim.cues() {
            let bus = if cue.of_cutscene { Bus::Scene } else { Bus::Effects };
            let placed = cue.at.map(|at| placement(sim, at));
            if let Some(voice) = self.play(game, &cue.sound, bus, placed) {
                let from = cue.on.map(Emitter::Entity).or(cue.at.map(Emitter::Place));
                self.voices.add(voice, &cue.sound, from.unwrap_or(Emitter::Everywhere), cue.at);
            }
            if let Some((at, _)) =
                cue.at.zip(placed).filter(|(_, it)| it.ahead.hypot(it.right) < CAPTION_REACH)
            {
                let words = cue.sound.replace('_', " ");
                self.captions.retain(|(shown, ..)| *shown != words);
                self.captions.push_front((words, at, sim.ticks()));
                self.captions.truncate(CAPTIONS);
            }
        }
    }

    /// Ends the world's sounds, when the player is somewhere else, and gives the clips that it lets go.
    pub(crate) fn hush(&mut self, sim: &Sim) -> Clips {
        self.captions.clear();
        if let Some(mixer) = &mut self.mixer {
            mixer.stop(Bus::Effects);
            mixer.stop(Bus::Scene);
        }
        let is_let_go = |name: &String, clip: &mut Option<Clip>| {
            sim.music() != Some(name) && clip.as_ref().is_some_and(|clip| !is_short(clip))
        };
        self.clips.extract_if(is_let_go).filter_map(|(name, clip)| Some((name, clip?))).collect()
    }

    /// Forgets the sounds' files, which may have changed.
    pub(crate) fn forget(&mut self) {
        self.clips.clear();
    }

    /// Follows the camera, once a frame.
    pub(crate) fn follow(&mut self, game: &Game, sim: &Sim, music: Option<&str>, paused: bool) {
        let music = music.and_then(|name| self.clip(game, name));
        for looped in sim.loops() {
            self.clip(game, &looped.sound);
        }
        let Some(mixer) = &mut self.mixer else { return };
        mixer.set_music(music.as_ref());
        mixer.set_paused(paused);
        self.voices.follow(mixer, sim, &self.clips);
    }

    /// The sounds that have just been heard, as the list `sounds`.
    pub(crate) fn captions(&self, sim: &Sim) -> Vec<Row> {
        let recent =
            self.captions.iter().filter(|(.., tick)| sim.ticks().saturating_sub(*tick) < CAPTION_TICKS);
        let row = |(words, at, _): &(String, Vec3, u64)| {
            let Placement { ahead, right, .. } = placement(sim, *at);
            let is_to = |aside: f32| Fact::of(aside > ahead / 2.0 && aside > 0.0);
            vec![("text", Fact::text(words)), ("left", is_to(-right)), ("right", is_to(right))]
        };
        recent.map(row).collect()
    }
}
