//! Sounds that tell the player something: pick-ups, menus and the win. They share the title's key, D.

use super::foley::{bubbles, chime, clink, jingle, knock, rustle};
use super::instruments::{drum, harp, horn, strings};
use super::score::pitch;
use super::wave::{Wave, mix, noise};

/// Plays `notes` one after another, `gap` seconds apart.
fn phrase(notes: &str, gap: f32, instrument: impl Fn(f32) -> Wave) -> Wave {
    mix(notes.split(' ').enumerate().map(|(n, note)| (gap * n as f32, 1.0, instrument(pitch(note)))))
}

pub(super) fn pickup() -> Wave {
    mix([
        (0.0, 0.5, rustle(0.13, 1_200.0, 200)),
        (0.02, 0.8, clink(900.0, 0.016, 201)),
        (0.09, 1.0, clink(1_350.0, 0.024, 202)),
        (0.09, 0.6, knock(240.0, 0.02, 203)),
        (0.09, 0.3, chime(pitch("A5"), 0.07)),
    ])
    .room(0.12, 0.6)
}

pub(super) fn key() -> Wave {
    let chimes = phrase("A5 D6 A6", 0.1, |pitch| chime(pitch, 0.22));
    mix([(0.0, 0.8, jingle(7, 0.25, 2_100.0, 0.04, 204)), (0.1, 1.0, chimes)]).room(0.22, 1.0)
}

pub(super) fn treasure() -> Wave {
    let chimes = phrase("D6 F#6 A6 D7", 0.055, |pitch| chime(pitch, 0.14));
    mix([(0.0, 1.0, jingle(15, 0.4, 3_300.0, 0.05, 208)), (0.04, 0.75, chimes)]).room(0.2, 0.9)
}

pub(super) fn medkit() -> Wave {
    mix([
        (0.0, 0.7, knock(520.0, 0.012, 212)),
        (0.03, 0.55, bubbles(7, 0.25, 420.0, 213)),
        (0.1, 1.0, phrase("D4 A4 D5 F#5", 0.07, |pitch| chime(pitch, 0.2))),
    ])
    .room(0.22, 0.9)
}

/// A small wooden bar.
fn tap(pitch: f32) -> Wave {
    mix([(0.0, 1.0, chime(pitch, 0.045)), (0.0, 0.4, knock(pitch, 0.008, 215))])
}

pub(super) fn menu_move() -> Wave {
    mix([(0.0, 1.0, chime(pitch("A5"), 0.018)), (0.0, 0.6, knock(440.0, 0.008, 216))]).room(0.06, 0.3)
}

pub(super) fn menu_choose() -> Wave {
    phrase("D5 A5", 0.065, tap).room(0.14, 0.6)
}

pub(super) fn menu_back() -> Wave {
    phrase("A4 D4", 0.065, tap).room(0.1, 0.5)
}

/// A fanfare that climbs from B flat, by way of C, to D major.
pub(super) fn win() -> Wave {
    let chord = |notes, seconds| phrase(notes, 0.006, |pitch| horn(pitch, seconds));
    let cymbal = noise(2.2, 217).high(4_500.0).low(11_000.0).struck(0.01, 0.5);
    mix([
        (0.0, 0.5, phrase("D4 D4 A4", 0.14, |pitch| horn(pitch, 0.11))),
        (0.42, 0.8, chord("Bb2 F3 D4 Bb4", 0.38)),
        (0.84, 0.85, chord("C3 G3 E4 C5", 0.38)),
        (1.26, 1.0, chord("D3 A3 F#4 A4 D5", 1.5)),
        (1.26, 0.4, phrase("D2 D3 A4 F#5", 0.0, |pitch| strings(pitch, 1.5))),
        (1.26, 0.35, phrase("D4 F#4 A4 D5 F#5 A5 D6", 0.07, |pitch| harp(pitch, 1.0))),
        (0.42, 0.45, drum(pitch("Bb1"), 0.5)),
        (0.84, 0.45, drum(pitch("C2"), 0.5)),
        (1.26, 0.6, drum(pitch("D2"), 0.5)),
        (1.26, 0.12, cymbal),
    ])
    .room(0.3, 1.8)
}
