//! Finds a shortest way for a body from cell to cell. Other bodies are no obstacle, since they move.

use std::collections::VecDeque;

use embercast_world::Spaces;
use gameplay_api::Vec3;

use super::routes::{Path, WAYS};
use super::{Actor, Doors, Walker, World};

impl World {
    /// The way that an entity can walk to the cell of a place, by the middles of cells. Only where shapes leave no such
    /// way does it lead between them. It enters a portal only if that is its goal.
    pub(crate) fn path(&self, actor: &Actor, goal: Vec3, doors: Doors) -> Path {
        let walker = Walker::new(self, actor, doors);
        let by_cells = self.path_by_cells(&walker, goal);
        if !by_cells.places.is_empty() || self.terrain.is_plain() {
            return by_cells;
        }
        let route = walker.route(actor.body.at, goal, None);
        Path { searched: by_cells.searched + route.searched, ..route }
    }

    fn path_by_cells(&self, walker: &Walker<'_>, goal: Vec3) -> Path {
        let terrain = &self.terrain;
        let body = &walker.actor.body;
        let goal = terrain.cell_at(goal);
        let middle = Vec3 { z: body.at.z, ..body.at.cell().middle() };
        let start = Vec3 { z: terrain.floor_at(middle), ..middle };
        let first = terrain.cell_at(body.at);
        let is_cut_off =
            terrain.has_shapes_round(first) && walker.walk_toward(body.at, start, goal).is_none();
        let Some(index) = terrain.index(first).filter(|_| terrain.contains(goal) && !is_cut_off) else {
            return Path::default();
        };
        let mut is_reached = vec![false; terrain.cell_count()];
        is_reached[index] = true;
        // Each place that has been reached, with the number of the one that it was reached from.
        let mut reached = vec![(start, 0)];
        let mut frontier = VecDeque::from([0]);
        while let Some(number) = frontier.pop_front() {
            let (feet, _) = reached[number];
            let here = terrain.cell_at(feet);
            if here == goal {
                return Path { places: way_back(&reached, number), searched: reached.len() };
            }
            for next in WAYS.into_iter().filter_map(|way| terrain.walk_on(feet, way, body.height, body.step))
            {
                let cell = terrain.cell_at(next);
                let is_among_shapes = || terrain.has_shapes_round(here) || terrain.has_shapes_round(cell);
                if let Some(index) = terrain.index(cell).filter(|index| !is_reached[*index])
                    && !walker.space(cell).is_shut()
                    && walker.may_enter(cell, goal)
                    && (!is_among_shapes() || walker.walk_toward(feet, next, goal).is_some())
                {
                    is_reached[index] = true;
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
