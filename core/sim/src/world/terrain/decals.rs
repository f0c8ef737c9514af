//! The pictures that play has painted on a room's surfaces. Each stays for as long as its surface does.

use embercast_world::{Face, Hit, Spaces};
use gameplay_api::abi::EC_MAX_DECALS;
use gameplay_api::{Angle, CellPos, Fixed, Vec3};

use super::{Terrain, normal_of};

/// How far a surface may be from a decal that lies on it.
const SLACK: Fixed = Fixed::ratio(1, 4);
/// The widest decal.
const WIDEST: Fixed = Fixed(Fixed::CELL.0 * 4);

/// A picture that play has painted on a surface.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decal {
    /// The sprite.
    pub sprite: String,
    /// Its middle.
    pub at: Vec3,
    /// How wide it is, unless it has the sprite's own size.
    pub width: Option<Fixed>,
    /// What it lies on.
    pub lies: Lies,
    /// The cell that has that surface.
    pub(super) cell: CellPos,
}

impl Decal {
    /// The most that a room keeps. The oldest makes way for a new one.
    pub const LIMIT: usize = EC_MAX_DECALS as usize;
}

/// What a decal lies on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lies {
    /// A wall that faces this way.
    Wall(Angle),
    /// A floor or a shape's top. The top of the picture points this way.
    Floor(Angle),
    /// A ceiling or a shape's underside. The top of the picture points this way.
    Ceiling(Angle),
}

impl Lies {
    fn face(self) -> Face {
        match self {
            Self::Wall(facing) => Face::Wall(facing),
            Self::Floor(_) => Face::Floor,
            Self::Ceiling(_) => Face::Ceiling,
        }
    }
}

impl Terrain {
    /// Paints a sprite where a line was stopped, if that takes pictures. On a floor or a ceiling its top points `up`.
    /// A width that is not above zero stands for the sprite's own.
    pub(crate) fn add_decal(&mut self, sprite: &str, hit: Hit, up: Angle, width: Fixed) -> bool {
        let lies = match hit.face {
            Face::Wall(facing) => Lies::Wall(facing),
            Face::Floor => Lies::Floor(up),
            Face::Ceiling => Lies::Ceiling(up),
            Face::Inside => return false,
        };
        self.lay_decal(sprite, hit.at, lies, width)
    }

    /// Paints a sprite at a place, if it has such a surface.
    pub(crate) fn lay_decal(&mut self, sprite: &str, at: Vec3, lies: Lies, width: Fixed) -> bool {
        let cell = self.surface_at(at, lies).filter(|_| !matches!(sprite, "" | "none"));
        let Some(cell) = cell else { return false };
        if self.decals.len() == Decal::LIMIT {
            self.decals.pop_front();
        }
        let width = (width > Fixed::ZERO).then_some(width.min(WIDEST));
        self.decals.push_back(Decal { sprite: sprite.to_lowercase(), at, width, lies, cell });
        true
    }

    pub(crate) fn remove_decals(&mut self, at: Vec3, radius: Fixed) {
        self.decals.retain(|decal| (decal.at - at).length() > radius);
    }

    /// The cell whose surface is at a place, if there is one that takes pictures.
    fn surface_at(&self, at: Vec3, lies: Lies) -> Option<CellPos> {
        let out = normal_of(lies.face()) * SLACK;
        let hit = self.strike(at + out, at - out, false)?;
        (hit.face == lies.face() && self.takes_pictures(&hit)).then_some(hit.cell)
    }

    /// Looks at the decals in and round a cell's column, which has changed. Those that have lost their surface are dropped.
    pub(super) fn review_decals(&mut self, changed: CellPos) {
        let mut decals = std::mem::take(&mut self.decals);
        decals.retain(|decal| {
            let columns_apart = (decal.cell.x - changed.x).abs() + (decal.cell.row() - changed.row()).abs();
            columns_apart > 1 || self.surface_at(decal.at, decal.lies).is_some()
        });
        self.decals = decals;
    }

    /// Takes along the decals on a cell's floor or ceiling, which has just risen by so much.
    pub(super) fn raise_decals(&mut self, cell: CellPos, face: Face, rise: Fixed) {
        for index in 0..self.decals.len() {
            let Decal { at, lies, cell: own, .. } = self.decals[index];
            let risen = at + Vec3::up(rise);
            if own == cell && lies.face() == face && self.surface_at(risen, lies).is_some() {
                self.decals[index].at = risen;
            }
        }
        self.review_decals(cell);
    }
}
