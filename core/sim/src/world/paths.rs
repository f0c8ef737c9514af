//! Finds a shortest way for a body from cell to cell. Other bodies are no obstacle, since they move.

use std::collections::VecDeque;

use embercast_script::ITEM_LIMIT;
use embercast_world::Spaces;
use gameplay_api::{Angle, CellPos, Value, Vec3};

use super::{Actor, World};

const WAYS: [Angle; 4] = [Angle::EAST, Angle::SOUTH, Angle::WEST, Angle::NORTH];

/// What a search has found.
#[derive(Debug, Default)]
pub(crate) struct Path {
    /// The middle of each cell's floor, from the next cell to the goal's. It is empty only if there is no way.
    pub(crate) places: Vec<Vec3>,
    /// How many cells the search has been through.
    pub(crate) searched: usize,
}

impl Path {
    /// As many of its first places as a script's list can hold.
    pub(crate) fn items(&self) -> Vec<Value> {
        self.places.iter().take(ITEM_LIMIT).map(|place| (*place).into()).collect()
    }
}

impl World {
    /// The way that an entity can walk to the cell of a place. It enters a portal only if that is its goal.
    pub(crate) fn path(&self, actor: &Actor, goal: Vec3, through_doors: bool) -> Path {
        let terrain = &self.terrain;
        let keeps_to = self.stage.rules.kind(actor.kind).keeps_to;
        let may_enter = |cell: CellPos| {
            let ground = terrain.at(cell);
            (through_doors || !ground.space.is_shut())
                && (cell == goal.cell() || !ground.space.has_portal())
                && (keeps_to.0 == 0 || ground.properties.meets(keeps_to))
        };
        let middle = Vec3 { z: actor.body.at.z, ..actor.body.at.cell().middle() };
        let start = Vec3 { z: terrain.floor_at(middle), ..middle };
        if !terrain.contains(start.cell()) || !terrain.contains(goal.cell()) {
            return Path::default();
        }
        let index = |cell: CellPos| (cell.y * terrain.width + cell.x) as usize;
        let mut is_reached = vec![false; (terrain.width * terrain.height) as usize];
        is_reached[index(start.cell())] = true;
        // Each place that has been reached, with the number of the one that it was reached from.
        let mut reached = vec![(start, 0)];
        let mut frontier = VecDeque::from([0]);
        while let Some(number) = frontier.pop_front() {
            let (feet, _) = reached[number];
            if feet.cell() == goal.cell() {
                return Path { places: way_back(&reached, number), searched: reached.len() };
            }
            for way in WAYS {
                if let Some(next) = terrain.walk_on(feet, way, actor.body.height, actor.body.step)
                    && may_enter(next.cell())
                    && !std::mem::replace(&mut is_reached[index(next.cell())], true)
                {
                    frontier.push_back(reached.len());
                    reached.push((next, number));
                }
            }
        }
        Path { places: Vec::new(), searched: reached.len() }
    }
}

/// The places that lead to one, without the start unless that is the one.
fn way_back(reached: &[(Vec3, usize)], last: usize) -> Vec<Vec3> {
    let numbers =
        std::iter::successors(Some(last), |number| Some(reached[*number].1).filter(|from| *from != 0));
    let mut places: Vec<Vec3> = numbers.map(|number| reached[number].0).collect();
    places.reverse();
    places
}
