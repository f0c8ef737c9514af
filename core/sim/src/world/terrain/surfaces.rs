//! Finds the walls, floors and ceilings that a picture can lie on.

use embercast_world::{Face, Hit, Spaces};
use gameplay_api::{Angle, Fixed, Vec3};

use super::Terrain;

/// A step of length 1 out of a surface.
pub(crate) fn normal_of(face: Face) -> Vec3 {
    match face {
        Face::Floor => Vec3::up(Fixed::ONE),
        Face::Ceiling => Vec3::up(-Fixed::ONE),
        Face::Wall(facing) => facing.step(Fixed::ONE),
        Face::Inside => Vec3::ZERO,
    }
}

impl Terrain {
    /// Whether what stopped a line keeps still and shows a picture: no door, glass, veil, sky or sliding wall does.
    pub(super) fn takes_pictures(&self, hit: &Hit) -> bool {
        let space = self.cut(hit.cell);
        let is_sliding =
            self.sliding.iter().any(|(from, (way, _))| [*from, from.toward(*way)].contains(&hit.cell));
        let is_surface = match (hit.shape, hit.face) {
            (_, Face::Inside) => false,
            (Some(index), _) => self.prisms_in(hit.cell).any(|prism| prism.index == index && !prism.is_glass),
            (None, Face::Ceiling) => !space.has_sky(),
            (None, _) => !space.has_door() && !space.has_portal() && (space.is_wall() || !space.is_shut()),
        };
        is_surface && !is_sliding && self.contains(hit.cell)
    }

    /// The wall that is nearest to a place within some reach. Of those that are as near, it is the one `behind`.
    pub(crate) fn nearest_wall(&self, place: Vec3, reach: Fixed, behind: Angle) -> Option<Hit> {
        let ways = [Angle::EAST, Angle::SOUTH, Angle::NORTH, Angle::WEST];
        let steps = ways.map(|turn| (behind.quarter() + turn).step(Fixed::ONE));
        self.nearest_along(&steps, place, reach, |face| matches!(face, Face::Wall(_)))
    }

    /// The same for the floor, a wall or the ceiling, in that order where they are as near.
    pub(crate) fn nearest_surface(&self, place: Vec3, reach: Fixed) -> Option<Hit> {
        let [east, south] = [Angle::EAST, Angle::SOUTH].map(|way| way.step(Fixed::ONE));
        let up = Vec3::up(Fixed::ONE);
        self.nearest_along(&[-up, east, south, -east, -south, up], place, reach, |_| true)
    }

    /// `steps` have a length of 1.
    fn nearest_along(
        &self,
        steps: &[Vec3],
        place: Vec3,
        reach: Fixed,
        suits: fn(Face) -> bool,
    ) -> Option<Hit> {
        let look = |step: Vec3| {
            let ahead = self.strike(place, place + step * (reach + Fixed::ONE), false)?;
            // From within a wall, its face is found by looking back at it.
            let hit = match ahead.face {
                Face::Inside => self.strike(place - step * reach, place + step, false)?,
                _ => ahead,
            };
            (suits(hit.face) && self.takes_pictures(&hit)).then_some(hit)
        };
        let nearest =
            steps.iter().filter_map(|step| look(*step)).min_by_key(|hit| (hit.at - place).length())?;
        // A slanted wall is nearer straight ahead than along an axis.
        look(-normal_of(nearest.face)).filter(|hit| hit.face == nearest.face).or(Some(nearest))
    }
}
