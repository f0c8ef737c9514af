//! The cries of the player and of the enemies.

use super::foley::{bubbles, clink, fall, jingle, knock, puff, roar, thump, whoosh};
use super::throat::{AH, AW, EE, EH, OO, Throat, UH, Vowel};
use super::wave::{Wave, crackle, glide, mix, sway};

const PLAYER: Throat = Throat { size: 0.96, rasp: 0.25, breath: 0.4 };
const GUARD: Throat = Throat { size: 1.05, rasp: 0.35, breath: 0.3 };
const BITER: Throat = Throat { size: 0.72, rasp: 0.95, breath: 0.8 };
const THROWER: Throat = Throat { size: 0.84, rasp: 0.5, breath: 1.3 };
const BOSS: Throat = Throat { size: 1.6, rasp: 1.0, breath: 0.55 };

/// Breath that a blow forces out: the pitch leaps to `pitch`, and sags as the mouth closes.
fn grunt(throat: &Throat, seconds: f32, pitch: f32, vowel: Vowel, seed: u32) -> Wave {
    throat.cry(
        seed,
        [
            (0.0, 0.8 * pitch, UH, 0.0),
            (0.08 * seconds, pitch, vowel, 1.0),
            (0.45 * seconds, 0.9 * pitch, vowel, 0.75),
            (seconds, 0.58 * pitch, UH, 0.0),
        ],
    )
}

/// A long cry that rises to `pitch`, and then runs out.
fn wail(throat: &Throat, seconds: f32, pitch: f32, vowel: Vowel, seed: u32) -> Wave {
    throat.cry(
        seed,
        [
            (0.0, 0.7 * pitch, UH, 0.0),
            (0.05 * seconds, 0.92 * pitch, vowel, 0.9),
            (0.2 * seconds, pitch, vowel, 1.0),
            (0.55 * seconds, 0.78 * pitch, AH, 0.7),
            (0.8 * seconds, 0.5 * pitch, AW, 0.35),
            (seconds, 0.3 * pitch, OO, 0.0),
        ],
    )
}

pub(super) fn hurt() -> Wave {
    mix([
        (0.0, 0.6, thump(75.0, 0.035)),
        (0.01, 1.0, grunt(&PLAYER, 0.24, 175.0, UH, 100)),
        (0.15, 0.2, PLAYER.gasp(0.2, UH, 103)),
    ])
    .room(0.08, 0.5)
}

pub(super) fn death() -> Wave {
    mix([
        (0.0, 1.0, wail(&PLAYER, 0.95, 235.0, AH, 104)),
        (0.8, 0.9, fall(58.0, 107)),
        (0.95, 0.15, PLAYER.gasp(0.6, AW, 109)),
        (1.3, 0.55, thump(48.0, 0.06)),
        (1.55, 0.35, thump(44.0, 0.07)),
    ])
    .room(0.25, 1.4)
}

/// "Halt!"
pub(super) fn guard_alert() -> Wave {
    let vowel = [
        (0.0, 165.0, AH, 0.0),
        (0.03, 200.0, AH, 0.9),
        (0.13, 228.0, AW, 1.0),
        (0.23, 200.0, AW, 0.8),
        (0.31, 160.0, [400.0, 850.0, 2_700.0], 0.4),
        (0.34, 140.0, [300.0, 1_400.0, 2_700.0], 0.0),
    ];
    mix([
        (0.0, 0.3, GUARD.gasp(0.11, AH, 110)),
        (0.06, 1.0, GUARD.cry(111, vowel)),
        (0.45, 0.3, puff(4_200.0, 0.02, 114).high(2_200.0)),
        (0.1, 0.12, jingle(5, 0.3, 2_600.0, 0.02, 115)),
    ])
    .room(0.22, 0.9)
}

pub(super) fn guard_hurt() -> Wave {
    mix([(0.0, 1.0, grunt(&GUARD, 0.27, 205.0, AH, 118)), (0.0, 0.2, jingle(4, 0.15, 2_300.0, 0.02, 121))])
        .room(0.18, 0.8)
}

pub(super) fn guard_die() -> Wave {
    mix([
        (0.0, 1.0, wail(&GUARD, 0.7, 250.0, EH, 124)),
        (0.58, 0.9, fall(66.0, 127)),
        (0.58, 0.4, jingle(7, 0.4, 900.0, 0.05, 129)),
    ])
    .room(0.22, 1.0)
}

pub(super) fn biter_alert() -> Wave {
    let snarl = [(0.0, 70.0, OO, 0.0), (0.08, 85.0, UH, 0.8), (0.3, 120.0, EH, 1.0), (0.38, 150.0, EH, 0.0)];
    mix([
        (0.0, 0.7, BITER.cry(132, snarl).shape(|time| 1.0 + 0.6 * sway(27.0, time))),
        (0.34, 1.0, grunt(&BITER, 0.15, 400.0, AH, 135)),
        (0.54, 0.9, grunt(&BITER, 0.19, 370.0, AW, 138)),
    ])
    .room(0.2, 0.8)
}

pub(super) fn biter_bite() -> Wave {
    mix([
        (0.0, 0.6, grunt(&BITER, 0.15, 230.0, EH, 141)),
        (0.0, 0.35, whoosh(0.14, 600.0, 1_900.0, 144)),
        (0.12, 1.0, knock(780.0, 0.009, 145)),
        (0.12, 0.6, thump(130.0, 0.02)),
        (0.13, 0.6, crackle(0.14, 900.0, 146).band(1_700.0, 1.6).struck(0.003, 0.04)),
    ])
    .room(0.14, 0.6)
}

pub(super) fn biter_hurt() -> Wave {
    grunt(&Throat { rasp: 0.3, ..BITER }, 0.22, 820.0, EH, 147).room(0.18, 0.7)
}

pub(super) fn biter_die() -> Wave {
    mix([
        (0.0, 1.0, wail(&Throat { rasp: 0.45, ..BITER }, 0.65, 760.0, EH, 150)),
        (0.42, 0.7, fall(95.0, 153)),
        (0.5, 0.2, bubbles(12, 0.35, 420.0, 155)),
    ])
    .room(0.2, 0.9)
}

/// Doubles a cry a tritone lower and a moment later, as if two spoke from one mouth.
fn possessed(cry: impl Fn(f32) -> Wave) -> Wave {
    mix([(0.0, 1.0, cry(1.0)), (0.018, 0.7, cry(0.71))])
}

/// A cackle.
pub(super) fn thrower_alert() -> Wave {
    let laughs = [(0.1, 0.11, 390.0), (0.24, 0.11, 430.0), (0.38, 0.11, 380.0), (0.52, 0.34, 330.0)];
    let laughs = laughs.into_iter().zip(157..).map(|((start, seconds, pitch), seed)| {
        (start, 1.0, possessed(|ratio| grunt(&THROWER, seconds, pitch * ratio, EH, seed)))
    });
    mix(laughs.chain([(0.0, 0.3, THROWER.gasp(0.7, EE, 163))])).room(0.35, 1.2)
}

pub(super) fn thrower_hurt() -> Wave {
    mix([
        (0.0, 1.0, possessed(|ratio| grunt(&THROWER, 0.26, 460.0 * ratio, EH, 164))),
        (0.08, 0.35, THROWER.gasp(0.3, EE, 167)),
    ])
    .room(0.28, 1.0)
}

pub(super) fn thrower_die() -> Wave {
    mix([
        (0.0, 1.0, possessed(|ratio| wail(&THROWER, 0.95, 560.0 * ratio, EE, 168))),
        (0.55, 0.5, roar(0.9, glide(3_000.0, 400.0, 0.25), 35.0, 171).struck(0.1, 0.22)),
        (0.6, 0.25, crackle(0.9, 80.0, 172).band(3_200.0, 1.2).struck(0.05, 0.35)),
    ])
    .room(0.35, 1.3)
}

pub(super) fn boss_alert() -> Wave {
    let bellow = |pitch: f32, seed| {
        let points = [
            (0.0, 0.6 * pitch, OO, 0.0),
            (0.15, 0.8 * pitch, AW, 0.7),
            (0.4, 1.1 * pitch, AH, 1.0),
            (0.95, pitch, AH, 0.9),
            (1.5, 0.55 * pitch, OO, 0.0),
        ];
        BOSS.cry(seed, points)
    };
    mix([
        (0.0, 0.8, thump(44.0, 0.12)),
        (0.05, 1.0, bellow(92.0, 173)),
        (0.07, 0.6, bellow(141.0, 176)),
        (0.15, 0.3, GUARD.gasp(1.3, AH, 179)),
    ])
    .room(0.32, 1.6)
}

pub(super) fn boss_hurt() -> Wave {
    mix([
        (0.0, 0.4, clink(330.0, 0.06, 180)),
        (0.01, 1.0, grunt(&BOSS, 0.45, 118.0, AH, 181)),
        (0.02, 0.25, GUARD.gasp(0.35, UH, 184)),
    ])
    .room(0.26, 1.1)
}

pub(super) fn boss_die() -> Wave {
    mix([
        (0.0, 1.0, wail(&BOSS, 1.9, 135.0, AH, 185)),
        (0.04, 0.6, wail(&BOSS, 1.7, 197.0, EH, 188)),
        (1.2, 0.6, fall(52.0, 191)),
        (1.75, 1.2, fall(40.0, 193)),
        (1.75, 0.55, jingle(8, 0.6, 380.0, 0.1, 195)),
        (1.75, 0.5, roar(1.1, 150.0, 14.0, 198).struck(0.02, 0.3)),
    ])
    .room(0.32, 1.7)
}
