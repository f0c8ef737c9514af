//! Tells where a body could walk in a straight line, without moving it.

use embercast_script::Properties;
use embercast_world::{Layout, Space, Spaces};
use gameplay_api::abi::{EC_THROUGH_DOORS, EC_THROUGH_UNLOCKED_DOORS};
use gameplay_api::{CellPos, Entity, Fixed, Name, Value, Vec3};

use super::{Actor, Bounds, Terrain, World};
use crate::mods::Role;

/// The longest stride, and the shortest. One that climbs or drops by more than a step is tried again in halves, so that
/// a slope or a narrow stair is not taken for a ledge.
const LONGEST_STRIDE: Fixed = Fixed::from_int(16);
const SHORTEST_STRIDE: Fixed = Fixed::from_int(2);

/// Which shut doors are no obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doors {
    None,
    /// Those that `use` opens without a key.
    Unlocked,
    All,
}

impl Doors {
    /// By the ABI's options.
    pub(crate) fn from_options(options: u32) -> Self {
        match () {
            () if options & EC_THROUGH_DOORS != 0 => Self::All,
            () if options & EC_THROUGH_UNLOCKED_DOORS != 0 => Self::Unlocked,
            () => Self::None,
        }
    }
}

/// An entity that is looking for a way. To it, the doors that it may pass are open.
pub(crate) struct Walker<'a> {
    world: &'a World,
    pub(super) actor: &'a Actor,
    keeps_to: Properties,
    doors: Doors,
    /// The spaces of those doors, in the order of the terrain's.
    opened: Vec<Space>,
    /// The bodies that it goes round.
    pub(super) obstacles: Vec<Bounds>,
}

impl<'a> Walker<'a> {
    pub(crate) fn new(world: &'a World, actor: &'a Actor, doors: Doors) -> Self {
        let terrain = &world.terrain;
        let passed = if doors == Doors::None { &[][..] } else { &terrain.doors };
        Self {
            world,
            actor,
            keeps_to: world.stage.rules.kind(actor.kind).keeps_to,
            doors,
            opened: passed.iter().map(|door| terrain.space(*door).with_shut(false)).collect(),
            obstacles: Vec::new(),
        }
    }

    /// Makes a body an obstacle, unless it lets the walker through, or the walker is inside it at its start.
    pub(crate) fn avoid(&mut self, entity: Entity, start: Vec3) {
        let rules = &self.world.stage.rules;
        let is_in_the_way = |other: &&Actor| {
            other.handle != self.actor.handle
                && !rules.kind(other.kind).lets_through.contains(&rules.kind(self.actor.kind).cast)
                && !other.bounds().overlaps(&self.bounds_at(start))
        };
        let obstacle = self.world.entities.live(entity).filter(is_in_the_way);
        self.obstacles.extend(obstacle.map(Actor::bounds));
    }

    pub(super) fn terrain(&self) -> &'a Terrain {
        &self.world.terrain
    }

    pub(super) fn bounds_at(&self, feet: Vec3) -> Bounds {
        Bounds::standing(feet, self.actor.body.half_width, self.actor.body.height)
    }

    fn passes(&self, door: CellPos) -> bool {
        let rules = &*self.world.stage.rules;
        let value_of = |role: Role| {
            let state = self.terrain().tile(door)?;
            let name = rules.mods.role(role)?;
            let fields = &rules.program.tiles[state.tile].fields;
            Some(state.values[fields.iter().position(|field| rules.program.field(*field).name == name)?])
        };
        let is_unlocked = || {
            value_of(Role::DoorManual).is_some_and(Value::is_true)
                && value_of(Role::DoorKey) == Some(Name::NONE.into())
        };
        self.doors == Doors::All || (self.doors == Doors::Unlocked && is_unlocked())
    }

    /// Whether a cell is its sort of ground. It enters a portal only if that is its goal.
    pub(super) fn may_enter(&self, cell: CellPos, goal: CellPos) -> bool {
        let ground = self.terrain().at(cell);
        (cell == goal || !ground.space.has_portal())
            && (self.keeps_to.0 == 0 || ground.properties.meets(self.keeps_to))
    }

    /// Where it would stand after walking straight to the x and y of a place, if it can.
    pub(crate) fn walk(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        self.walk_toward(from, to, self.terrain().cell_at(to))
    }

    /// The same on the way to the cell `goal`. It does not go along the brink of a drop with its middle over that.
    pub(super) fn walk_toward(&self, from: Vec3, to: Vec3, goal: CellPos) -> Option<Vec3> {
        let body = &self.actor.body;
        let longest = LONGEST_STRIDE.min(body.half_width * 2).max(SHORTEST_STRIDE);
        let is_over_drop =
            |feet: Vec3| feet.z - self.terrain().floor_at(feet) > body.step + body.half_width * 2;
        // One that starts so goes carefully until it has its footing, since it might slip between two brinks.
        let mut has_footing = !is_over_drop(from);
        let mut stride = if has_footing { longest } else { SHORTEST_STRIDE };
        let mut feet = from;
        while feet.level() != to.level() {
            let next = feet + (to - feet).level().limit(stride);
            let (floor, ceiling) = self.gap_at(next, goal)?;
            if (floor - feet.z).abs() > body.step {
                stride = Some(Fixed(stride.0 / 2)).filter(|half| *half >= SHORTEST_STRIDE)?;
                continue;
            }
            if floor.max(feet.z) + body.height > ceiling {
                return None;
            }
            feet = Vec3 { z: floor, ..next };
            if !is_over_drop(feet) {
                has_footing = true;
                stride = longest;
            } else if has_footing || feet.level() == to.level() {
                return None;
            }
        }
        Some(feet)
    }

    /// The floor and the ceiling that it would have at a place.
    pub(super) fn gap_at(&self, feet: Vec3, goal: CellPos) -> Option<(Fixed, Fixed)> {
        let bounds = self.bounds_at(feet);
        let (mut floor, mut ceiling) = self.gap(&bounds, |cell| self.may_enter(cell, goal))?;
        for obstacle in self.obstacles.iter().filter(|obstacle| obstacle.overlaps_from_above(&bounds)) {
            if obstacle.min.z >= bounds.max.z {
                ceiling = ceiling.min(obstacle.min.z);
            } else {
                floor = floor.max(obstacle.max.z);
            }
        }
        Some((floor, ceiling))
    }
}

impl Spaces for Walker<'_> {
    fn contains(&self, cell: CellPos) -> bool {
        self.terrain().contains(cell)
    }

    fn space(&self, cell: CellPos) -> &Space {
        let terrain = self.terrain();
        let space = terrain.space(cell);
        if !space.has_door() || !space.is_shut() || !self.passes(cell) {
            return space;
        }
        let place = terrain.doors.binary_search_by_key(&(cell.y, cell.x), |door| (door.y, door.x));
        place.map_or(space, |place| &self.opened[place])
    }

    fn layout(&self) -> &Layout {
        self.terrain().layout()
    }
}
