//! What is straight ahead of a body, and near enough for it to use.

use embercast_world::{Hit, Spaces};
use gameplay_api::abi::{EC_USABLE, EcBody};
use gameplay_api::sdk::Aim;
use gameplay_api::{Angle, CellPos, Entity, Fixed, Vec3};

use crate::looks::WALL_REACH;
use crate::world::{Actor, World};
use crate::{EntityView, Look};

/// How far to the side of its box an entity can still be picked.
const AIM_SLACK: Fixed = Fixed::from_int(4);
/// How far above or below the user's body something can still be reached.
const ARM: Fixed = Fixed::from_int(32);
/// The least distance there is.
const HAIR: Fixed = Fixed(1);

impl World {
    /// The entity and the cell that `user`, whose body is as given, can use within some range.
    pub(crate) fn in_reach(&self, user: Entity, body: &EcBody, range: Fixed) -> Aim {
        let eye = body.eye();
        // A door that is exactly at the end of its reach counts.
        let wall = self.terrain.trace(eye, eye + body.facing.step(range + HAIR), false);
        let clear = wall.map_or(range, |hit| (hit.at - eye).length());
        let mut cells = wall
            .map(|hit| hit.cell)
            .into_iter()
            .chain([self.terrain.cell_named_by(body.at, body.step.max(body.half_width))]);
        let cell = cells.find(|cell| self.can_use_cell(eye, *cell));
        let mut entity = self.usable_entity(user, body, clear, false);
        if entity.is_none() && cell.is_none() {
            entity = self.usable_entity(user, body, clear, true);
        }
        Aim { at: eye + body.facing.step(clear), entity, cell }
    }

    /// The place just in front of an entity's picture, if that lies on a wall. Its body may be far from there.
    fn before_picture(&self, actor: &Actor) -> Option<Vec3> {
        let entity = EntityView { world: self, actor };
        let Look::OnWall { at, facing } = entity.look() else { return None };
        entity.parts().next().map(|_| at + facing.step(Fixed::ONE))
    }

    /// A wall is there at every height. A door or a floor is only where it is.
    fn can_use_cell(&self, eye: Vec3, cell: CellPos) -> bool {
        let ground = self.terrain.at(cell);
        let space = self.terrain.cut(cell);
        let is_level =
            !space.is_under_floor(eye.z + ARM - HAIR) && !space.is_over_ceiling(eye.z - ARM + HAIR);
        ground.is_usable && (space.is_filled() || is_level)
    }

    /// Whether nothing of the grid is between an eye and a body, whose box is nearest to the line of sight at `near`.
    /// A body may be set into a wall or a shape, and then that is not in the way.
    fn is_exposed(&self, eye: Vec3, near: Vec3, body: &EcBody) -> bool {
        let is_its_own = |hit: Hit| match hit.shape {
            None => hit.cell == self.terrain.cell_at(body.at),
            Some(index) => {
                let round_it = self.terrain.prism_round(body.middle());
                round_it.is_some_and(|prism| (prism.cell, prism.index) == (hit.cell, index))
            }
        };
        let clear = |from, to| self.terrain.strike(from, to, false).is_none_or(is_its_own);
        [near.z, body.at.z + body.height].into_iter().any(|z| {
            let edge = Vec3 { z, ..near };
            let middle = Vec3 { z, ..body.at };
            clear(eye, middle) || (clear(eye, edge) && clear(edge, middle))
        })
    }

    /// The usable entity ahead that the line of sight passes nearest to in height, and of those the nearest. With
    /// `by_pictures` it looks for those that lie on walls, where they are drawn.
    fn usable_entity(&self, user: Entity, body: &EcBody, range: Fixed, by_pictures: bool) -> Option<Entity> {
        let eye = body.eye();
        let ahead = body.facing.step(Fixed::ONE);
        let right = (body.facing + Angle::SOUTH).step(Fixed::ONE);
        let slope = body.pitch.sin().checked_div(body.pitch.cos()).unwrap_or_default();
        let rank = |other: &EcBody| {
            let offset = (other.at - eye).level();
            let top = other.at.z + other.height;
            let distance = (offset.dot(ahead) - other.half_width).max(Fixed::ZERO);
            let in_line =
                offset.dot(ahead) >= Fixed::ZERO && offset.dot(right).abs() <= other.half_width + AIM_SLACK;
            let in_reach =
                distance <= range && top >= body.at.z - ARM && other.at.z <= body.at.z + body.height + ARM;
            let sight = eye.z + slope * distance;
            let height = sight.clamp(other.at.z, top);
            let aside = ahead * distance - offset;
            let near = Vec3::new(
                other.at.x + aside.x.limit(other.half_width),
                other.at.y + aside.y.limit(other.half_width),
                height,
            );
            (in_line && in_reach && self.is_exposed(eye, near, other))
                .then(|| ((sight - height).abs(), distance))
        };
        let farthest = if by_pictures { range + WALL_REACH } else { range };
        self.first_near(eye, farthest, |other| {
            if !other.body.is(EC_USABLE) || other.handle == user {
                return None;
            }
            let at = if by_pictures { self.before_picture(other)? } else { other.body.at };
            rank(&EcBody { at, ..other.body })
        })
    }
}
