//! What scripts and mods have made of a room's cells: cells set from the legend, other textures, and floors and
//! ceilings on their way.

use std::collections::BTreeMap;

use embercast_world::{Paint, Space, Spaces};
use gameplay_api::abi::{EC_GHOST, EC_SOLID};
use gameplay_api::{CellPos, Fixed, Vec3};
use serde::{Deserialize, Serialize};

use super::{Terrain, World};

/// One of a cell's textures, by the key that a legend gives it with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Surface {
    /// Its floor.
    Floor,
    /// Its ceiling.
    Ceiling,
    /// Its wall, door, glass or portal.
    Wall,
    /// The steps up to its floor and down to its ceiling.
    Side,
}

impl Surface {
    /// In the order of the ABI's constants, and of the words that scripts have for them.
    pub(crate) const ALL: [Self; 4] = [Self::Floor, Self::Ceiling, Self::Wall, Self::Side];
}

/// What of a cell can move up and down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Plane {
    Floor,
    Ceiling,
}

impl Plane {
    fn height_in(self, space: &Space) -> Fixed {
        if self == Self::Floor { space.foot() } else { space.top() }
    }

    /// The cell that has this plane for another: a hole's floor is below it, and it gives its ceiling to what is there.
    fn cell_with(self, terrain: &Terrain, at: CellPos) -> CellPos {
        if self == Self::Floor { terrain.owner(at) } else { terrain.roof(at) }
    }

    fn height_at(self, terrain: &Terrain, at: CellPos) -> Fixed {
        self.height_in(terrain.space(self.cell_with(terrain, at)))
    }

    /// The nearest to a height that there is room for.
    fn farthest(self, terrain: &Terrain, at: CellPos, to: Fixed) -> Fixed {
        let at = self.cell_with(terrain, at);
        self.height_in(&if self == Self::Floor {
            terrain.with_foot_at(at, to)
        } else {
            terrain.with_top_at(at, to)
        })
    }

    fn opposite(self) -> Self {
        if self == Self::Floor { Self::Ceiling } else { Self::Floor }
    }
}

/// Where a floor or a ceiling is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Glide {
    pub(crate) to: Fixed,
    /// In units a tick; above zero.
    pub(crate) speed: Fixed,
}

impl Glide {
    /// With no speed above zero it goes all the way at once.
    pub(crate) fn new(terrain: &Terrain, to: Fixed, speed: Fixed) -> Self {
        Self {
            to: terrain.limited(to),
            speed: if speed > Fixed::ZERO { speed } else { terrain.full_height() },
        }
    }
}

/// All of those changes to one room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Edits {
    /// The cells that have been set from the legend. Every other change to one counts from its entry there.
    pub(crate) marks: BTreeMap<CellPos, char>,
    pub(crate) paints: BTreeMap<(CellPos, Surface), Paint>,
    /// The heights of the ceilings that have been moved.
    pub(crate) ceilings: BTreeMap<CellPos, Fixed>,
    pub(crate) glides: BTreeMap<(CellPos, Plane), Glide>,
}

impl Edits {
    /// Forgets all but the mark of a cell.
    pub(super) fn forget(&mut self, at: CellPos) {
        for surface in Surface::ALL {
            self.paints.remove(&(at, surface));
        }
        self.ceilings.remove(&at);
        self.glides.remove(&(at, Plane::Floor));
        self.glides.remove(&(at, Plane::Ceiling));
    }
}

/// What a change to a cell would do to a body there.
struct Lift {
    by: Fixed,
    fits: bool,
}

impl World {
    /// Makes a cell what the legend has for a mark, with this space, and lifts what stands there onto its floor. It
    /// gives false, and changes nothing, if that would leave no room for a solid body or for the player.
    pub(crate) fn rewrite_cell(&mut self, at: CellPos, mark: char, space: &Space) -> bool {
        let bodies = self.in_column(at);
        let lifts = if self.terrain.is_plain() {
            self.lifts_onto(at, space, &bodies)
        } else {
            self.lifts_with(at, space, &bodies)
        };
        let is_crushed = |(slot, lift): (&usize, &Lift)| {
            let actor = &self.entities[*slot];
            let counts = !actor.body.is(EC_GHOST) && (actor.body.is(EC_SOLID) || actor.handle == self.player);
            counts && (!lift.fits || (lift.by > Fixed::ZERO && lift.by > self.headroom(actor)))
        };
        if bodies.iter().zip(&lifts).any(is_crushed) {
            return false;
        }
        let heights: Vec<Fixed> =
            bodies.iter().zip(lifts).map(|(slot, lift)| self.entities[*slot].body.at.z + lift.by).collect();
        self.reshape(at, |world| {
            world.terrain.write(&world.stage, at, mark);
            for (slot, height) in bodies.into_iter().zip(heights) {
                let actor = &mut world.entities[slot];
                // So that it enters the new tile.
                actor.visiting.take_if(|cell| *cell == at);
                let by = height - actor.body.at.z;
                if by > Fixed::ZERO && !actor.body.is(EC_GHOST) {
                    world.shift(slot, Vec3::up(by), None);
                }
            }
        });
        true
    }

    /// What a space would do to the bodies in its cell, in a room that has no storeys and no shapes.
    fn lifts_onto(&self, at: CellPos, space: &Space, bodies: &[usize]) -> Vec<Lift> {
        let lift = |slot: &usize| {
            let bounds = self.entities[*slot].bounds();
            let by = (space.floor_under(at, &bounds) - bounds.min.z).max(Fixed::ZERO);
            Lift { by, fits: !space.is_shut() && !space.is_over_ceiling(bounds.max.z + by) }
        };
        bodies.iter().map(lift).collect()
    }

    /// The same in any other room, where it takes trying the space out. None is lifted through a floor.
    fn lifts_with(&mut self, at: CellPos, space: &Space, bodies: &[usize]) -> Vec<Lift> {
        let before = *self.terrain.space(at);
        self.terrain.set_space(at, *space);
        let cell_round = |z: Fixed| self.terrain.cell_at(Vec3 { z, ..at.middle() });
        let lift = |slot: &usize| {
            let bounds = self.entities[*slot].bounds();
            let lifted = self.terrain.gap(&bounds, |_| true).and_then(|(floor, ceiling)| {
                let by = (floor - bounds.min.z).max(Fixed::ZERO);
                (bounds.max.z + by <= ceiling && cell_round(bounds.min.z + by) == cell_round(bounds.min.z))
                    .then_some(by)
            });
            Lift { by: lifted.unwrap_or_default(), fits: lifted.is_some() }
        };
        let lifts = bodies.iter().map(lift).collect();
        self.terrain.set_space(at, before);
        lifts
    }

    /// Sends a floor or a ceiling on its way. What can go all the way in one tick does so at once.
    pub(crate) fn start_glide(&mut self, at: CellPos, plane: Plane, glide: Glide) {
        let at = plane.cell_with(&self.terrain, at);
        let is_near = (glide.to - plane.height_at(&self.terrain, at)).abs() <= glide.speed;
        if is_near && self.glide(at, plane, glide) == glide.to {
            self.terrain.edits.glides.remove(&(at, plane));
        } else {
            self.terrain.edits.glides.insert((at, plane), glide);
        }
    }

    /// Moves each floor and ceiling that is on its way by one tick. One that a body holds up waits for it.
    #[inline]
    pub(crate) fn tick_glides(&mut self) {
        if self.terrain.edits.glides.is_empty() {
            return;
        }
        for ((at, plane), glide) in self.terrain.edits.glides.clone() {
            let reached = self.glide(at, plane, glide);
            let farthest = plane.farthest(&self.terrain, at, glide.to);
            let opposite = (plane.opposite().cell_with(&self.terrain, at), plane.opposite());
            let glides = &mut self.terrain.edits.glides;
            let opposite_is_ahead = glides.get(&opposite).is_some_and(|other| match plane {
                Plane::Floor => other.to > reached,
                Plane::Ceiling => other.to < reached,
            });
            if reached == glide.to || (reached == farthest && !opposite_is_ahead) {
                glides.remove(&(at, plane));
            }
        }
    }

    /// Gives the height that it has come to.
    fn glide(&mut self, at: CellPos, plane: Plane, Glide { to, speed }: Glide) -> Fixed {
        let from = plane.height_at(&self.terrain, at);
        let next = from + (to - from).limit(speed);
        match plane {
            Plane::Floor => self.move_floor(at, next, |_| Fixed(i32::MAX)),
            Plane::Ceiling => self.move_ceiling(at, next),
        }
        plane.height_at(&self.terrain, at)
    }

    /// It comes down no farther than onto the bodies under it.
    fn move_ceiling(&mut self, at: CellPos, high: Fixed) {
        let space = *self.terrain.space(self.terrain.roof(at));
        let bodies = self.in_cell(at).into_iter().map(|slot| &self.entities[slot]);
        let tops =
            bodies.filter(|actor| !actor.body.is(EC_GHOST) && !space.has_sky()).map(|it| it.bounds().max.z);
        let lowest = tops.max().map_or(high, |top| top.min(space.top()));
        self.terrain.set_ceiling(at, high.max(lowest));
    }
}
