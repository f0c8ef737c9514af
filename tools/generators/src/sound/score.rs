//! Written music, and how it is played into a loop.
//!
//! A bar is a string of notes such as `D4`, `F#4:2` or `Bb3:.5`. The number after the colon is the length in
//! beats, which is 1 without it. `-` is a rest, `+` joins the notes of a chord, and `!` in front accents a
//! note. A digit in place of a name picks that note of the bar's chord, counted from 0 at the bottom.
//! The scores are constants, so a mistake in one panics.

use std::collections::BTreeMap;

use super::instruments::Instrument;
use super::wave::{Wave, chance, samples, spread};

/// The hertz of a note such as `A4`, `C#5` or `Bb2`.
pub(super) fn pitch(note: &str) -> f32 {
    let (name, octave) = note.split_at(note.len() - 1);
    let natural = "C D EF G A B".find(&name[..1]).expect("a note is named A to G") as f32;
    let accidental = name.matches('#').count() as f32 - name.matches('b').count() as f32;
    let octave: f32 = octave.parse().expect("a note ends with its octave");
    440.0 * libm::exp2f(octave - 4.0 + (natural + accidental - 9.0) / 12.0)
}

/// An instrument, its level, and its seat from -1 at the left to 1 at the right.
#[derive(Clone, Copy)]
pub(super) struct Player(pub(super) Instrument, pub(super) f32, pub(super) f32);

pub(super) struct Score {
    /// Seconds in a beat.
    beat: f32,
    beats_in_bar: f32,
    /// One for each bar: its notes from the bottom up.
    chords: &'static [&'static str],
    pub(super) sides: [Wave; 2],
}

impl Score {
    pub(super) fn new(beats_in_minute: f32, beats_in_bar: f32, chords: &'static [&'static str]) -> Self {
        let beat = 60.0 / beats_in_minute;
        let silence = Wave(vec![0.0; samples(beat * beats_in_bar * chords.len() as f32)]);
        Self { beat, beats_in_bar, chords, sides: [silence.clone(), silence] }
    }

    /// Plays `part`, whose bars are divided by `|`, through `bars`. It repeats as often as it must.
    pub(super) fn play(&mut self, player: Player, bars: std::ops::Range<usize>, part: &str) {
        let Player(instrument, level, seat) = player;
        assert_eq!(bars.len() % part.split('|').count(), 0, "`{part}` does not fit bars {bars:?}");
        let mut played = BTreeMap::new();
        for (bar, notes) in bars.zip(part.split('|').cycle()) {
            let mut beat = 0.0;
            for word in notes.split_whitespace() {
                let (names, beats) = word.split_once(':').unwrap_or((word, "1"));
                let beats: f32 = beats.parse().expect("a length is a number");
                let (names, stress) = names.strip_prefix('!').map_or((names, 1.0), |names| (names, 1.6));
                let start = (bar as f32 * self.beats_in_bar + beat) * self.beat;
                for name in names.split('+').filter(|&name| name != "-") {
                    let of_chord = |n| self.chords[bar].split(' ').nth(n).expect("the chord has that note");
                    let pitch = pitch(name.parse().map_or(name, of_chord));
                    let note = played.entry((pitch.to_bits(), beats.to_bits())).or_insert_with(|| {
                        let note = instrument(pitch, beats * self.beat).faded();
                        (note.peak(), note)
                    });
                    // No player is exact, in time or in touch.
                    let seed = start.to_bits() ^ pitch.to_bits();
                    let gain = level * stress * (1.0 + 0.12 * spread(seed, 0)) / note.0;
                    self.add(start + 0.008 * chance(seed, 1), gain, seat + 0.1 * spread(seed, 2), &note.1);
                }
                beat += beats;
            }
            assert_eq!(beat, self.beats_in_bar, "`{notes}` does not fill a bar");
        }
    }

    /// Whatever rings past the end of the loop is heard at its start.
    fn add(&mut self, start: f32, gain: f32, seat: f32, note: &Wave) {
        for (side, share) in self.sides.iter_mut().zip([1.0 - seat, 1.0 + seat]) {
            let (before, after) = side.0.split_at_mut(samples(start));
            let gain = gain * share.sqrt();
            after.iter_mut().chain(before).zip(&note.0).for_each(|(sum, sample)| *sum += gain * sample);
        }
    }
}
