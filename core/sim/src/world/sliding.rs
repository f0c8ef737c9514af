//! Slides a wall from one cell into the next, so that nothing ends inside it.

use embercast_world::Spaces;
use gameplay_api::abi::{EC_GHOST, EC_SOLID};
use gameplay_api::{Angle, CellPos, Entity, Fixed, Vec3};

use super::{Bounds, Entities, World};

impl World {
    /// A wall that is on its way keeps to the way that it began.
    pub(crate) fn slide_wall(&mut self, from: CellPos, way: Angle, amount: Fixed) {
        let begun = self.terrain.sliding.get(&from).map(|(way, _)| *way);
        let way = begun.unwrap_or(way.quarter());
        if begun.is_none() && !self.may_slide(from, from.toward(way)) {
            return;
        }
        self.terrain.set_sliding(from, way, amount.clamp(Fixed::ZERO, Fixed::ONE));
        if amount >= Fixed::ONE {
            self.land_wall(from, from.toward(way));
        }
    }

    fn may_slide(&self, from: CellPos, to: CellPos) -> bool {
        let reserved = self.terrain.sliding.iter().any(|(other, (way, _))| other.toward(*way) == from);
        self.terrain.space(from).is_wall()
            && !reserved
            && self.terrain.space(to).is_empty()
            && !self.is_occupied(to, |actor| actor.body.is(EC_SOLID) || actor.handle == self.player)
    }

    fn land_wall(&mut self, from: CellPos, to: CellPos) {
        let wall = *self.terrain.at(from);
        let origin = self.terrain.origin(from);
        self.clear_cell(from);
        self.terrain.put_wall(to, wall, origin);
        let in_it = self.in_cell(to).into_iter().map(|slot| &self.entities[slot]);
        let buried: Vec<(Entity, Fixed)> = in_it
            .filter(|actor| !actor.body.is(EC_GHOST) || actor.body.at.cell() == to.on(0))
            .map(|actor| (actor.handle, actor.body.at.z))
            .collect();
        let whole_cell = Bounds::standing(from.middle(), Fixed(Fixed::CELL.0 / 2), Fixed::ZERO);
        let floor = wall.space.floor_under(from, &whole_cell);
        for (entity, z) in buried {
            self.put(entity, Vec3 { z: z.max(floor), ..from.middle() });
            self.entities[Entities::slot_of(entity)].let_fall();
        }
    }
}
