//! How an entity is held to be drawn, whether it casts a shadow, and the decals that play has added.

use embercast_world::{self as file, Face, Paint, Placement, Spaces};
use gameplay_api::abi::{EC_FLOATS, EC_SOLID, EC_USABLE};
use gameplay_api::{Angle, Fixed, Name, Vec3};

use crate::{Decal, EntityView, Sim};

/// How far from its middle a wall may be for an entity to lie on it: a little more than from a cell's middle.
pub(crate) const WALL_REACH: Fixed = Fixed::from_int(36);
/// How much of its height a wall must have.
const LEAST_WALL: Fixed = Fixed::ratio(7, 8);
/// And for what can be used, which must be seen whole. The stock switch is drawn higher than its body is.
const LEAST_WALL_TO_USE: Fixed = Fixed::ratio(3, 2);

/// How an entity is drawn now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look<'a> {
    /// Its parts turn to the eye.
    Turning,
    /// They stand upright, with their fronts toward its facing.
    Fixed,
    /// They lie flat on a wall.
    OnWall {
        /// The point of that wall which is nearest to its feet.
        at: Vec3,
        /// The way that the wall faces.
        facing: Angle,
    },
    /// They lie flat round its feet, with their tops toward its facing.
    OnFloor,
    /// It is a box of its size, in place of its parts.
    Box {
        /// What covers its four sides.
        side: &'a Paint,
        /// What covers its top and its underside.
        lid: &'a Paint,
    },
}

impl<'a> EntityView<'a> {
    fn placement(self) -> Option<&'a Placement> {
        self.world.stage.room.entities.get(self.actor.placed? as usize)
    }

    /// Its room's look, or else its kind's. A box gives way to a sprite that it is given later, or that an animation shows.
    fn written_look(self) -> &'a file::Look {
        let kind = self.world.stage.rules.kind(self.actor.kind);
        let placed = self.placement().filter(|placed| placed.look.is_some());
        let look = placed.and_then(|placed| placed.look.as_ref()).unwrap_or(&kind.look);
        let gives_way = || {
            let first_sprite =
                placed.and_then(|placed| placed.sprite.as_ref()).map_or(Name::NONE, |it| Name::of(it));
            let is_animated = placed.is_none() && !self.actor.showing(kind).0.tracks.is_empty();
            let is_kinds_own = self.world.sprite_of(self.actor) == kind.sprite.as_deref();
            is_animated || (self.actor.sprite != first_sprite && !is_kinds_own)
        };
        if matches!(look, file::Look::Box { .. }) && gives_way() { &file::Look::Turning } else { look }
    }

    /// How it is drawn. What should lie on a wall turns to the eye if there is none near.
    pub fn look(self) -> Look<'a> {
        match self.written_look() {
            file::Look::Turning => Look::Turning,
            file::Look::Fixed => Look::Fixed,
            file::Look::Wall => self.on_wall().unwrap_or(Look::Turning),
            file::Look::Floor => Look::OnFloor,
            file::Look::Box { side, lid } => Look::Box { side, lid },
        }
    }

    fn on_wall(self) -> Option<Look<'a>> {
        let body = &self.actor.body;
        let near_top = body.at + Vec3::up(body.height * LEAST_WALL);
        let hit = self.world.terrain.nearest_wall(near_top, WALL_REACH, body.facing + Angle::WEST)?;
        let Face::Wall(facing) = hit.face else { return None };
        let at = Vec3 { z: body.at.z, ..hit.at };
        let behind_top = at - facing.step(Fixed::ONE) + Vec3::up(body.height * LEAST_WALL_TO_USE);
        let is_cut_off = body.is(EC_USABLE) && !self.world.terrain.is_solid(behind_top);
        (!is_cut_off).then_some(Look::OnWall { at, facing })
    }

    /// Whether it casts a soft shadow. Unless its room or its kind says, a box or a turning sprite does, if it is solid
    /// or has weight.
    pub fn casts_shadow(self) -> bool {
        let kind = self.world.stage.rules.kind(self.actor.kind);
        let body = &self.actor.body;
        let is_body = || match self.written_look() {
            file::Look::Turning => self.parts().next().is_some(),
            look => matches!(look, file::Look::Box { .. }),
        };
        let said = self.placement().and_then(|placed| placed.shadow).or(kind.shadow);
        let is_drawn = || self.parts().next().is_some() || is_body();
        match said {
            Some(said) => said && is_drawn(),
            None => (body.is(EC_SOLID) || !body.is(EC_FLOATS)) && is_body(),
        }
    }

    /// The point of the floor, the shape or the solid body that would be under it, if its feet were at a place.
    pub fn ground_under(self, at: Vec3) -> Vec3 {
        Vec3 { z: self.world.floor_for_ghost(self.actor, at).0, ..at }
    }

    /// The storey that it is on. The ground is 0.
    pub fn storey(self) -> usize {
        self.world.terrain.storey_at(self.at())
    }
}

impl Sim {
    /// The decals that play has added to the room, the oldest first.
    pub fn decals(&self) -> impl Iterator<Item = &Decal> {
        self.world.terrain.decals.iter()
    }
}
