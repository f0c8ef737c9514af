//! A room's keys for how its light spreads, what the eye looks through, and what drifts in that.

use gameplay_api::{Fixed, Vec3};

use super::things::Place;
use crate::reader::{Item, Table};
use crate::scene::{self, Fog};
use crate::{Colour, Grid, Located, Name, Paint, limits, units};

/// How a room's light spreads, and what the eye looks through.
#[derive(Clone, Debug, PartialEq)]
pub struct Air {
    /// The share of the light on a surface that it passes on: 0 to 1.
    pub bounce: Fixed,
    /// The share of its light that a corner loses: 0 to 1.
    pub corners: Fixed,
    /// How strongly glowing textures light what is around them.
    pub glow: Fixed,
    /// What hides the distance.
    pub fog: Option<Fog>,
    /// The texture of water's surface.
    pub surface: Located<Paint>,
    /// What is seen through under water.
    pub murk: Fog,
}

impl Air {
    pub(super) fn read(top: &mut Table<'_>) -> Self {
        const DEFAULT_BOUNCE: f64 = 0.5;
        const DEFAULT_CORNERS: f64 = 0.4;
        const DEFAULT_FOG: Fog = Fog { colour: Colour::hex(0x808890), distance: 32 * scene::ONE };
        let mut amount = |key: &'static str, default: f64, most: f64| {
            let written = top.read(key, |item| match item.raw().as_bool() {
                Some(on) => Some(if on { default } else { 0.0 }),
                None => item.number(0.0..=most),
            });
            units::from_number(written.unwrap_or(default))
        };
        let (bounce, corners) =
            (amount("bounce", DEFAULT_BOUNCE, 1.0), amount("corners", DEFAULT_CORNERS, 1.0));
        let glow = amount("glow", 1.0, limits::LIGHT_INTENSITY.into());
        let fog = top.read("fog", |item| match item.raw().as_str() {
            Some(_) => Some(Fog { colour: item.colour()?, ..DEFAULT_FOG }),
            None => item.table(|keys| Some(read_fog(keys, DEFAULT_FOG))),
        });
        let murk = scene::Water::default().murk;
        let water = top.read("water", |item| {
            item.table(|keys| Some((keys.read("surface", Paint::read), read_fog(keys, murk))))
        });
        let (surface, murk) = water.unwrap_or((None, murk));
        Self { bounce, corners, glow, fog, surface: surface.unwrap_or_else(|| Paint::stock("water")), murk }
    }
}

fn read_fog(keys: &mut Table<'_>, default: Fog) -> Fog {
    let colour = keys.read("color", Item::colour);
    let distance = keys.read("distance", |item| item.number(1.0..=limits::FOG_DISTANCE.into()));
    Fog {
        colour: colour.unwrap_or(default.colour),
        distance: distance.map_or(default.distance, |cells| units::from_number(cells).0),
    }
}

/// A source of sprites that drift for a while and vanish. They are only seen: the game knows nothing of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Particles {
    /// What each is. It plays `idle` once in its life.
    pub sprite: Name,
    /// The middle of where they start.
    pub at: Vec3,
    /// How many are in the air at once.
    pub count: u32,
    /// How far from that, on each level axis, one may start, and how much farther it may drift.
    pub spread: Fixed,
    /// How far each climbs in its life. It falls if this is negative.
    pub rise: Fixed,
    /// Ticks in a life: at least 1.
    pub life: u32,
}

impl Particles {
    pub(super) fn read(item: Item<'_>, grid: Option<&Grid>) -> Option<Self> {
        const TICKS_PER_SECOND: f64 = 60.0;
        item.table(|keys| {
            let sprite = keys.read("sprite", Item::name);
            let count = keys.read("count", |it| it.whole(0..=limits::PARTICLES.into()));
            let spread = keys.read("spread", |it| it.number(0.0..=limits::HEIGHT.into()));
            let rise = keys.read("rise", Item::height);
            let seconds = keys.read("seconds", |it| it.number(0.1..=3600.0));
            Some(Self {
                sprite: sprite.unwrap_or_else(|| Located { value: "ember".into(), span: keys.span() }),
                at: Place::read(keys, "a source of particles", grid)?.feet(),
                count: count.unwrap_or(12) as u32,
                spread: units::from_cells(spread.unwrap_or(0.15)),
                rise: rise.unwrap_or(Fixed::CELL),
                life: (seconds.unwrap_or(2.0) * TICKS_PER_SECOND).round() as u32,
            })
        })
    }
}
