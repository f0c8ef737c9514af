//! The pieces of music. [`super::score`] explains how they are written.

use super::finish::looped;
use super::instruments::{
    bass, bell, choir, drum, flute, harp, horn, lute, snare, spiccato, strings, tambourine,
};
use super::score::{Player, Score};
use super::wave::Wave;

// Chords: a bass note, then five that are spaced so that each moves little from one chord to the next.
const A: &str = "A1 A2 E3 A3 C#4 E4";
const A_MINOR: &str = "A1 A2 E3 A3 C4 E4";
const B_FLAT: &str = "Bb1 Bb2 F3 Bb3 D4 F4";
const B: &str = "B1 B2 F#3 B3 D#4 F#4";
const C: &str = "C2 C3 G3 C4 E4 G4";
const D: &str = "D2 D3 A3 D4 F#4 A4";
const D_MINOR: &str = "D2 D3 A3 D4 F4 A4";
const E: &str = "E2 E3 G#3 B3 E4 G#4";
const E_MINOR: &str = "E2 E3 G3 B3 E4 G4";
const F: &str = "F2 F3 A3 C4 F4 A4";
const G: &str = "G1 G2 G3 B3 D4 G4";
const G_MINOR: &str = "G1 G2 G3 Bb3 D4 G4";

/// A slow march in D minor. A horn states the theme, and a flute answers it over a choir.
pub(super) fn title() -> Vec<Wave> {
    #[rustfmt::skip]
    let mut score = Score::new(80.0, 4.0, &[
        D_MINOR, B_FLAT, F, C, D_MINOR, B_FLAT, G_MINOR, A,
        B_FLAT, C, F, D_MINOR, G_MINOR, D_MINOR, B_FLAT, A,
    ]);
    let theme = "D4 A4:2 G4:.5 F4:.5 | G4:1.5 F4:.5 D4:2 | C4 F4 A4:1.5 Bb4:.5 | G4:3 - |
                 D4 A4:2 G4:.5 A4:.5 | Bb4:1.5 C5:.5 D5:2 | D5 Bb4 G4 Bb4 | A4:3 -";
    let answer = "F5:1.5 E5:.5 D5 F5 | G5:1.5 F5:.5 E5 C5 | A5:2 G5 F5 | F5 E5 D5:2 |
                  D5 G5:1.5 F5:.5 D5 | F5:1.5 E5:.5 D5 A4 | Bb4 D5 F5 D5 | E5:2 C#5:1.5 -:.5";
    let counter =
        "D4:3 F4 | E4:3 G4 | F4:2 C4:2 | D4:2 F4:2 | G4:2 Bb4:2 | A4:2 F4:2 | F4:2 D4:2 | C#4:2 A3:2";
    score.play(Player(horn, 0.62, -0.15), 0..8, theme);
    score.play(Player(flute, 0.42, 0.2), 8..16, answer);
    score.play(Player(horn, 0.3, -0.35), 8..16, counter);
    score.play(Player(harp, 0.24, 0.5), 0..16, "!1:.5 2:.5 3:.5 4:.5 5:.5 4:.5 3:.5 2:.5");
    score.play(Player(strings, 0.17, -0.5), 0..16, "2+3+4:4");
    score.play(Player(choir, 0.2, 0.35), 8..16, "3+4+5:4");
    score.play(Player(bass, 0.26, 0.0), 0..16, "0:4");
    score.play(Player(drum, 0.36, 0.1), 0..16, "!0:3.5 0:.5 | 0:4 | !0:3.5 0:.5 | 0:2 0 0:.5 0:.5");
    score.play(Player(snare, 0.07, -0.2), 8..16, "- !G3:.75 G3:.25 G3 !G3:.5 G3:.25 G3:.25");
    score.play(Player(bell, 0.3, -0.6), 0..8, "D4:4 | -:4 | -:4 | -:4");
    looped(score.sides, 0.3, 2.6, -20.0)
}

/// A quiet air in three time, in A minor with the Dorian sixth. It leaves room for footsteps.
pub(super) fn explore() -> Vec<Wave> {
    #[rustfmt::skip]
    let mut score = Score::new(80.0, 3.0, &[
        A_MINOR, A_MINOR, G, A_MINOR, F, C, D, E_MINOR,
        A_MINOR, C, G, D, F, G, A_MINOR, A_MINOR,
        F, C, D_MINOR, A_MINOR, F, D_MINOR, E, E,
    ]);
    let opening = "-:2 E4 | A4:1.5 B4:.5 C5 | B4:2 G4 | A4:3 | -:1 A4 C5 | G4:1.5 F4:.5 E4 | F#4:2 A4 | E4:3";
    let air = "E5:2 A4 | G5:1.5 F5:.5 E5 | D5:2 B4 | A4 D5 F#5 | F5:1.5 E5:.5 C5 | D5 B4 G4 | A4:3 | -:3";
    let close = "C5:2 A4 | E5:3 | F5 E5 D5 | C5:2 E5 | A4:1.5 B4:.5 C5 | D5:2 F5 | E5:2 B4 | G#4:3";
    score.play(Player(lute, 0.55, 0.25), 0..8, opening);
    score.play(Player(flute, 0.24, 0.15), 8..16, air);
    score.play(Player(lute, 0.5, 0.25), 16..24, close);
    score.play(Player(harp, 0.22, -0.45), 0..8, "!1 2 3 | !1 3 4");
    score.play(Player(harp, 0.2, -0.45), 8..24, "!1:.5 2:.5 3:.5 4:.5 3 | !1:.5 2:.5 4:.5 5:.5 4");
    score.play(Player(strings, 0.09, 0.5), 0..16, "2+3:3");
    score.play(Player(choir, 0.11, -0.2), 16..24, "2+3+4:3");
    score.play(Player(bass, 0.13, 0.0), 0..24, "0:3");
    score.play(Player(drum, 0.16, 0.1), 8..24, "!0:2.5 0:.5 | 0:3");
    score.play(Player(bell, 0.14, 0.7), 0..4, "A3:3 | -:3 | -:3 | -:3");
    looped(score.sides, 0.4, 3.0, -23.0)
}

/// Slow and wide, for caves and still water. The harp falls in single drops, and the title's theme is half remembered.
pub(super) fn deep() -> Vec<Wave> {
    #[rustfmt::skip]
    let mut score = Score::new(60.0, 4.0, &[
        D_MINOR, D_MINOR, B_FLAT, G_MINOR, D_MINOR, F, G_MINOR, B_FLAT, G_MINOR, A,
    ]);
    let drops = "5 -:.5 3:.5 - 4 | -:1.5 2:.5 5:2";
    let theme = "D5 A5:2 G5:.5 F5:.5 | A5:3 - | G5:1.5 F5:.5 D5:2 | F5:3 - | D5 Bb4 G4 Bb4 | A4:3 -";
    score.play(Player(harp, 0.4, 0.45), 0..10, drops);
    score.play(Player(flute, 0.16, -0.3), 4..10, theme);
    score.play(Player(choir, 0.12, -0.1), 0..10, "2+3+4:4");
    score.play(Player(bass, 0.14, 0.0), 0..10, "0:4");
    score.play(Player(bell, 0.16, -0.6), 0..10, "D4:4 | -:4 | -:4 | -:4 | -:4");
    looped(score.sides, 0.5, 3.6, -24.0)
}

/// A machine's tread in G minor, with a hammer on the off beat.
pub(super) fn works() -> Vec<Wave> {
    #[rustfmt::skip]
    let mut score = Score::new(108.0, 4.0, &[
        G_MINOR, G_MINOR, B_FLAT, D_MINOR, G_MINOR, G_MINOR, F, D,
        G_MINOR, B_FLAT, F, C, G_MINOR, B_FLAT, D, D,
    ]);
    let theme = "G3 D4:2 C4:.5 Bb3:.5 | D4:3 F4 | C4:1.5 A3:1.5 F3 | G3:3 - |
                 G3 D4:2 G4 | F4:1.5 D4:1.5 Bb3 | A3:2 F#3:2 | D3:3 -";
    score.play(Player(spiccato, 0.3, 0.2), 0..16, "!1:.5 1:.5 2:.5 1:.5 !3:.5 1:.5 2:.5 1:.5");
    score.play(Player(horn, 0.42, -0.25), 8..16, theme);
    score.play(Player(lute, 0.3, -0.4), 4..8, "- 5:.5 4:.5 3:2");
    score.play(Player(bass, 0.2, 0.0), 0..16, "0:2 0:2");
    score.play(Player(drum, 0.34, 0.0), 0..16, "!0:2 0:1.5 0:.5");
    score.play(Player(tambourine, 0.12, 0.55), 0..16, "- !G6 - G6:.5 D6:.5");
    looped(score.sides, 0.3, 2.0, -22.0)
}

/// A fast fight in E minor, leaning on the flat second. The drums fall in threes, threes and twos.
pub(super) fn battle() -> Vec<Wave> {
    #[rustfmt::skip]
    let mut score = Score::new(144.0, 4.0, &[
        E_MINOR, E_MINOR, F, E_MINOR, E_MINOR, E_MINOR, F, B,
        E_MINOR, E_MINOR, C, D, E_MINOR, G, F, B,
        A_MINOR, E_MINOR, C, G, A_MINOR, C, B, B,
    ]);
    let calls =
        "-:4 | -:2 B3:.5 B3:.5 E4 | F4:3 C4 | B3:3 - | -:4 | -:2 E4:.5 G4:.5 B4 | C5:1.5 A4:1.5 F4 | F#4:3 -";
    let theme = "E4:1.5 B4:1.5 A4:.5 G4:.5 | F#4:.5 G4:.5 E4:2 B3 | E4:1.5 G4:1.5 C5 | A4:1.5 F#4:1.5 D4 |
                 E4:1.5 B4:1.5 E5 | D5:1.5 B4:1.5 G4 | C5:1.5 A4:1.5 C5 | B4:3 -";
    let climb = "C5:3 A4 | B4:3 G4 | G4:1.5 C5:1.5 E5 | D5:3 B4 | C5:1.5 E5:1.5 A4 | G4:1.5 C5:1.5 E5 |
                 D#5:1.5 B4:1.5 F#4 | B4:.5 B4:.5 A4:.5 A4:.5 G4:.5 G4:.5 F#4";
    score.play(Player(horn, 0.5, -0.2), 0..8, calls);
    score.play(Player(horn, 0.6, -0.2), 8..16, theme);
    score.play(Player(horn, 0.55, -0.2), 16..24, climb);
    score.play(Player(horn, 0.17, 0.35), 0..16, "1+3:.5 - 1+3:.5 - 1+3:.5 -:.5 | 1+3:.5 -:3.5");
    let gallop = "!0+1:.5 0+1:.5 0+1:.5 !0+1:.5 0+1:.5 0+1:.5 !0+1:.5 0+2:.5";
    score.play(Player(spiccato, 0.3, 0.1), 0..24, gallop);
    let runs =
        "!5:.25 4:.25 3:.25 4:.25 5:.25 4:.25 !5:.25 4:.25 3:.25 4:.25 5:.25 4:.25 !5:.25 4:.25 3:.25 4:.25";
    score.play(Player(spiccato, 0.17, 0.6), 4..24, runs);
    score.play(Player(strings, 0.15, -0.6), 8..24, "2+3+4:4");
    score.play(Player(choir, 0.22, 0.3), 16..24, "3+4+5:4");
    score.play(Player(bass, 0.2, 0.0), 0..24, "0:1.5 0:1.5 0");
    let drums =
        "!0:1.5 0:1.5 0 | !0:1.5 0:1.5 0:.5 0:.5 | !0:1.5 0:1.5 0 | !0 1:.5 0:.5 1:.25 1:.25 1:.5 0:.5 0:.5";
    score.play(Player(drum, 0.5, 0.0), 0..24, drums);
    let side = "- !G3:.75 G3:.25 - !G3 | - !G3:.75 G3:.25 -:.5 G3:.25 G3:.25 !G3:.5 G3:.25 G3:.25";
    score.play(Player(snare, 0.26, -0.25), 0..24, side);
    score.play(Player(tambourine, 0.09, 0.55), 8..24, "B7:.5 !B7:.5 B7:.5 !B7:.5 B7:.5 !B7:.5 B7:.5 !B7:.5");
    score.play(Player(bell, 0.3, -0.6), 0..16, "E4:4 | -:4 | -:4 | -:4");
    looped(score.sides, 0.2, 1.7, -19.0)
}
