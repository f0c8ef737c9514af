//! What belongs to the game as a whole, and goes with the player from room to room.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use gameplay_api::{Name, Number};

use super::{Fade, Sequences};
use crate::rig::Rig;
use crate::trace::Trace;
use crate::{Cue, Feedback, Skill, Start, Text};

/// How long a toast shows.
const TOAST_TICKS: u32 = 180;
/// Past so many toasts, a new one takes the place of the oldest if that has shown for long enough to be read.
const FEW_TOASTS: usize = 4;
const READING_TICKS: u32 = 60;
/// The most toasts that the picture has room for.
const TOAST_LIMIT: usize = 12;
/// The most sounds that start in a tick.
const CUE_LIMIT: usize = 256;

/// All that a room's play touches outside the room.
#[derive(Clone, Debug)]
pub(crate) struct Globals {
    pub(crate) progress: Progress,
    pub(crate) presentation: Presentation,
    pub(crate) trace: Trace,
    pub(crate) sequences: Sequences,
    pub(crate) rig: Rig,
}

impl Globals {
    pub(crate) fn new(&Start { seed, skill, .. }: &Start) -> Self {
        Self {
            progress: Progress { seed, skill, ..Progress::default() },
            presentation: Presentation::default(),
            trace: Trace::default(),
            sequences: Sequences::default(),
            rig: Rig::default(),
        }
    }
}

/// What a restart puts back.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Progress {
    /// Each with its spelling. None is zero.
    pub(crate) flags: BTreeMap<Name, (String, Number)>,
    pub(crate) keys: BTreeSet<String>,
    pub(crate) won: bool,
    pub(crate) skill: Skill,
    /// The state of the game's random numbers.
    pub(crate) seed: u64,
}

impl Progress {
    /// The next random number, by SplitMix64. It is written out here because recordings depend on every bit.
    pub(crate) fn random(&mut self) -> u32 {
        self.seed = self.seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.seed ^ self.seed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) >> u32::BITS) as u32
    }

    pub(crate) fn flag(&self, name: Name) -> Number {
        self.flags.get(&name).map_or(Number::ZERO, |(_, value)| *value)
    }

    pub(crate) fn set_flag(&mut self, name: &str, value: Number) {
        match value {
            Number::ZERO => self.flags.remove(&Name::of(name)),
            _ => self.flags.insert(Name::of(name), (name.to_owned(), value)),
        };
    }

    pub(crate) fn has_key(&self, key: Name) -> bool {
        self.keys.iter().any(|held| Name::of(held) == key)
    }
}

/// Words that show for a moment.
#[derive(Clone, Debug)]
pub(crate) struct Toast {
    pub(crate) text: Text,
    /// That text, filled in.
    pub(crate) words: String,
    pub(crate) ticks_left: u32,
}

/// What shows over the world. No rule reads it, so it is no part of the state's hash.
#[derive(Clone, Debug, Default)]
pub(crate) struct Presentation {
    /// The oldest first.
    pub(crate) toasts: VecDeque<Toast>,
    pub(crate) fade: Option<Fade>,
    /// Whether the camera was put somewhere in this tick, and did not move there.
    pub(crate) jumped: bool,
    /// The sounds that started in this tick.
    pub(crate) cues: Vec<Cue>,
    /// Whether a cutscene was skipped in this tick.
    pub(crate) skipped: bool,
    pub(crate) feedback: Feedback,
}

impl Presentation {
    /// Shows some words. The same words again only stay longer.
    pub(crate) fn toast(&mut self, words: String) {
        self.toast_text(Text { template: words, blanks: Vec::new() });
    }

    pub(crate) fn toast_text(&mut self, text: Text) {
        let words = text.to_string();
        self.toasts.retain(|shown| shown.words != words);
        let oldest_is_read =
            self.toasts.front().is_some_and(|it| TOAST_TICKS - it.ticks_left >= READING_TICKS);
        if self.toasts.len() >= if oldest_is_read { FEW_TOASTS } else { TOAST_LIMIT } {
            self.toasts.pop_front();
        }
        self.toasts.push_back(Toast { text, words, ticks_left: TOAST_TICKS });
    }

    pub(crate) fn cue(&mut self, cue: Cue) {
        if !cue.sound.is_empty() && self.cues.len() < CUE_LIMIT {
            self.cues.push(cue);
        }
    }

    /// Forgets what holds for one tick only.
    pub(crate) fn begin_tick(&mut self) {
        self.jumped = false;
        self.skipped = false;
        self.cues.clear();
        self.feedback.age();
    }

    pub(crate) fn age(&mut self) {
        self.age_toasts();
        self.fade = self.fade.and_then(Fade::next);
    }

    pub(crate) fn age_toasts(&mut self) {
        self.toasts.iter_mut().for_each(|toast| toast.ticks_left -= 1);
        self.toasts.retain(|toast| toast.ticks_left > 0);
    }

    /// Drops the toasts of a room that is left. Those that came with the leaving itself are for the next.
    pub(crate) fn leave_room(&mut self) {
        self.toasts.retain(|toast| toast.ticks_left == TOAST_TICKS);
    }
}
