//! A room's keys for how its light spreads, what the eye looks through, and what drifts in that.

use gameplay_api::{Fixed, Vec3};

use super::place::Place;
use crate::reader::{Item, Table};
use crate::schema::HasDefault;
use crate::schema::room::{
    self, BOUNCE, CORNERS, FOG, FOG_COLOUR, FOG_DISTANCE, GLOW, MURK_COLOUR, MURK_DISTANCE, SURFACE,
};
use crate::schema::things::{COUNT, PARTICLE_SPRITE, RISE, SECONDS, SPREAD};
use crate::{Colour, Grid, Located, Name, Paint, units};
use embercast_scene::Fog;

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
        let fog = top.read(FOG.name, |item| match item.raw().as_str() {
            Some(_) => Some(fog_of(item.colour()?, FOG_DISTANCE.holds.default())),
            None => item.table(|keys| Some(fog_of(FOG_COLOUR.value(keys), FOG_DISTANCE.value(keys)))),
        });
        let water = top.read(room::WATER.name, |item| {
            item.table(|keys| {
                Some((SURFACE.value(keys), fog_of(MURK_COLOUR.value(keys), MURK_DISTANCE.value(keys))))
            })
        });
        let (surface, murk) =
            water.unwrap_or_else(|| (SURFACE.holds.default(), embercast_scene::Water::MURK));
        Self {
            bounce: units::from_number(BOUNCE.value(top)),
            corners: units::from_number(CORNERS.value(top)),
            glow: units::from_number(GLOW.value(top)),
            fog,
            surface,
            murk,
        }
    }
}

fn fog_of(colour: Colour, cells: f64) -> Fog {
    Fog { colour, distance: units::from_number(cells).0 }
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
        item.table(|keys| {
            let usual = Located { value: PARTICLE_SPRITE.holds.usual.into(), span: keys.span() };
            Some(Self {
                sprite: PARTICLE_SPRITE.written(keys).unwrap_or(usual),
                count: COUNT.value(keys) as u32,
                spread: units::from_cells(SPREAD.value(keys)),
                rise: units::from_cells(RISE.value(keys)),
                life: (SECONDS.value(keys) * units::TICKS_PER_SECOND).round() as u32,
                at: Place::read(keys, "a source of particles", grid)?.feet(),
            })
        })
    }
}
