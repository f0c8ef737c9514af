//! The enemies: their codes, the stock kind that is nearest to each, and where their frames are among the sprites.

use std::ops::Range;

use embercast_sim::Skill;

use super::files::Edition;

/// What happens when an enemy dies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Death {
    Plain,
    DropsClip,
    DropsKey,
    EndsEpisode,
}

/// Frames count from the enemy's first sprite.
#[derive(Debug)]
pub(super) struct Enemy {
    /// The name of its kind, and of its sprite. No stock kind or sprite has it.
    pub(super) name: &'static str,
    pub(super) stock: &'static str,
    /// `None` where the game's is more than a kind can have, or it can't be hurt.
    pub(super) health: Option<u8>,
    pub(super) death: Death,
    /// Whether it is a boss that fires bullets, where the stock one throws fire.
    pub(super) has_guns: bool,
    /// Its sprite's number in Wolfenstein 3D; for Spear's own enemies, in that game.
    first: usize,
    /// Pictures to each frame of `idle` and `walk`.
    sides: usize,
    walk: Range<usize>,
    /// The wind-up and the strike.
    attack: [usize; 2],
    hurt: Option<usize>,
    pub(super) die: Range<usize>,
    dead: usize,
}

/// An enemy as a map places it.
pub(super) struct PlacedEnemy {
    pub(super) enemy: &'static Enemy,
    /// The lowest skill at which it is there.
    pub(super) skill: Skill,
    /// In degrees clockwise from east.
    pub(super) facing: f64,
    pub(super) patrols: bool,
}

const SIDES: usize = 8;
/// Spear of Destiny has this many more objects, whose sprites come before the troops'.
const SPEAR_SHIFT: usize = 4;

const fn troop(
    name: &'static str,
    health: u8,
    first: usize,
    die: Range<usize>,
    dead: usize,
    strike: usize,
) -> Enemy {
    let health = Some(health);
    let death = Death::DropsClip;
    let attack = [strike - 1, strike];
    Enemy {
        name,
        stock: "guard",
        health,
        death,
        has_guns: false,
        first,
        sides: SIDES,
        walk: 8..40,
        attack,
        hurt: Some(40),
        die,
        dead,
    }
}

const fn boss(
    name: &'static str,
    death: Death,
    first: usize,
    strike: usize,
    die: Range<usize>,
    dead: usize,
) -> Enemy {
    let attack = [4, strike];
    Enemy {
        name,
        stock: "boss",
        health: None,
        death,
        has_guns: false,
        first,
        sides: 1,
        walk: 0..4,
        attack,
        hurt: None,
        die,
        dead,
    }
}

const fn gunner(boss: Enemy) -> Enemy {
    Enemy { has_guns: true, ..boss }
}

const fn ghost(name: &'static str, first: usize) -> Enemy {
    Enemy { stock: "biter", walk: 0..2, attack: [0, 1], ..boss(name, Death::Plain, first, 0, 0..2, 0) }
}

const DOG: Enemy = Enemy {
    stock: "biter",
    death: Death::Plain,
    walk: 0..32,
    hurt: None,
    ..troop("dog", 1, 99, 32..35, 35, 37)
};

/// Each with its first code, and the distance from there to the codes of the next skill.
static TROOPS: [(u16, u16, Enemy); 5] = [
    (108, 36, troop("soldier", 25, 50, 41..44, 45, 48)),
    (116, 36, troop("officer", 50, 238, 41..44, 46, 49)),
    (126, 36, troop("ss", 100, 138, 41..44, 45, 48)),
    (134, 36, DOG),
    (216, 18, troop("mutant", 55, 187, 41..44, 46, 48)),
];

static WOLFENSTEIN_BOSSES: [(u16, Enemy); 11] = [
    (
        160,
        Enemy { stock: "thrower", health: Some(255), ..boss("fake_hitler", Death::Plain, 321, 4, 7..12, 12) },
    ),
    (178, gunner(boss("hitler", Death::EndsEpisode, 334, 5, 19..26, 18))),
    (179, boss("fettgesicht", Death::EndsEpisode, 396, 6, 8..11, 11)),
    (196, boss("schabbs", Death::EndsEpisode, 307, 5, 6..9, 9)),
    (197, gunner(boss("gretel", Death::DropsKey, 385, 5, 8..11, 7))),
    (214, gunner(boss("hans", Death::DropsKey, 296, 5, 8..11, 7))),
    (215, boss("giftmacher", Death::EndsEpisode, 360, 5, 6..9, 9)),
    (224, ghost("blinky", 288)),
    (225, ghost("clyde", 292)),
    (226, ghost("pinky", 290)),
    (227, ghost("inky", 294)),
];

static SPEAR_BOSSES: [(u16, Enemy); 6] = [
    (106, Enemy { health: Some(15), walk: 0..4, die: 4..8, dead: 7, ..ghost("spectre", 377) }),
    (107, boss("angel_of_death", Death::EndsEpisode, 385, 5, 8..15, 15)),
    (125, gunner(boss("trans_grosse", Death::DropsKey, 326, 5, 8..11, 7))),
    (142, gunner(boss("ubermutant", Death::DropsKey, 349, 5, 8..12, 12))),
    (143, boss("wilhelm", Death::DropsKey, 337, 6, 8..11, 11)),
    (161, boss("death_knight", Death::DropsKey, 362, 6, 8..14, 14)),
];

/// The first sprite after the objects'.
pub(super) fn first_sprite(edition: Edition) -> usize {
    TROOPS[0].2.first_in(edition)
}

pub(super) fn corpse_sprite(edition: Edition) -> usize {
    first_sprite(edition) + TROOPS[0].2.dead
}

impl PlacedEnemy {
    pub(super) fn of(code: u16, edition: Edition) -> Option<Self> {
        const SOUTH: f64 = 90.0;
        let bosses = if edition == Edition::Spear { &SPEAR_BOSSES[..] } else { &WOLFENSTEIN_BOSSES };
        if let Some((_, enemy)) = bosses.iter().find(|(known, _)| *known == code) {
            return Some(Self { enemy, skill: Skill::Easy, facing: SOUTH, patrols: false });
        }
        TROOPS.iter().find_map(|(first, stride, enemy)| {
            let past = code.checked_sub(*first)?;
            let skill = *Skill::ALL.get(usize::from(past / stride))?;
            // Four standing and then four patrolling, each four turning anticlockwise from east.
            let pose = Some(past % stride).filter(|pose| *pose < 8)?;
            Some(Self { enemy, skill, facing: -90.0 * f64::from(pose % 4), patrols: pose >= 4 })
        })
    }
}

impl Enemy {
    pub(super) fn is_troop(&self) -> bool {
        self.sides == SIDES
    }

    fn first_in(&self, edition: Edition) -> usize {
        self.first + if edition == Edition::Spear && self.is_troop() { SPEAR_SHIFT } else { 0 }
    }

    /// Each of its pictures: the stem of its file, and the number of its sprite.
    pub(super) fn frames(&self, edition: Edition) -> Vec<(String, usize)> {
        let mut frames = Vec::new();
        let mut add = |name: String, sprite: usize| frames.push((name, self.first_in(edition) + sprite));
        for (animation, sprites) in [("idle", 0..self.sides), ("walk", self.walk.clone())] {
            for (frame, front) in sprites.step_by(self.sides).enumerate() {
                for side in 0..self.sides {
                    // The game goes round a figure the other way.
                    add(format!("{animation}_{frame}_{side}"), front + (self.sides - side) % self.sides);
                }
            }
        }
        let flat = [
            ("attack", self.attack.to_vec()),
            ("hurt", self.hurt.into_iter().collect()),
            ("die", self.die.clone().collect()),
            ("dead", vec![self.dead]),
        ];
        for (animation, sprites) in flat {
            sprites
                .into_iter()
                .enumerate()
                .for_each(|(frame, sprite)| add(format!("{animation}_{frame}"), sprite));
        }
        frames
    }
}
