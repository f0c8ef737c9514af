//! Finds a short way for a body up stairs, round shapes and round other bodies, by A*.
//!
//! Across bare cells it goes from middle to middle. Where something stands, it goes over points a quarter of a cell apart.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use embercast_script::ITEM_LIMIT;
use embercast_world::Spaces;
use gameplay_api::{Angle, CellPos, Fixed, Value, Vec3};

use super::{Bounds, Walker};

const SPACING: Fixed = Fixed(Fixed::CELL.0 / 4);
/// How many points lie between a cell's middle and its edge.
const TO_THE_EDGE: i32 = 2;
/// How far from the walker's side a goal among shapes may be, and count as reached.
const BESIDE: Fixed = Fixed::from_int(24);
/// After trying so many places, it makes sure that there can be a way at all. Otherwise it would try every place.
const TRIES_BEFORE_DOUBT: usize = 64;
pub(super) const WAYS: [Angle; 4] = [Angle::EAST, Angle::SOUTH, Angle::WEST, Angle::NORTH];

/// What a search has found.
#[derive(Debug, Default)]
pub(crate) struct Path {
    /// The places to walk through, from the next to the last. It is empty only if there is no way.
    pub(crate) places: Vec<Vec3>,
    /// How many places the search has been through.
    pub(crate) searched: usize,
}

impl Path {
    /// As many of its first places as a script's list can hold.
    pub(crate) fn items(&self) -> Vec<Value> {
        self.places.iter().take(ITEM_LIMIT).map(|place| (*place).into()).collect()
    }
}

/// A place that the walker can stand at.
#[derive(Clone, Copy)]
struct Node {
    feet: Vec3,
    /// The length of the shortest way to it that is known, in units.
    walked: u32,
    /// The one before it on that way.
    from: u32,
    /// The one that was found in its column before it. The first node is the start, so 0 is none.
    next_in_column: u32,
    is_settled: bool,
}

struct Search<'a> {
    walker: &'a Walker<'a>,
    goal: Vec3,
    goal_cell: CellPos,
    /// What it keeps within, seen from above.
    area: Option<Bounds>,
    nodes: Vec<Node>,
    /// For each column, the last node that was found in it.
    columns: Vec<u32>,
    /// Each with the least that a way through it can be long.
    frontier: BinaryHeap<Reverse<(u32, u32)>>,
}

fn units_between(one: Vec3, other: Vec3) -> u32 {
    ((one - other).length().0 >> Fixed::FRACTION_BITS) as u32
}

/// The points of a square round one, so many each way.
fn points_round(middle: Vec3, reach: i32) -> impl Iterator<Item = Vec3> {
    let row = move |y: i32| {
        (-reach..=reach).map(move |x| middle + Vec3::new(SPACING * x, SPACING * y, Fixed::ZERO))
    };
    (-reach..=reach).flat_map(row)
}

impl Walker<'_> {
    /// A way from a place to the cell of another, which strays from the first by at most `range` along x or y.
    pub(crate) fn route(&self, from: Vec3, goal: Vec3, range: Option<Fixed>) -> Path {
        let terrain = self.terrain();
        let area = range.map(|range| Bounds::standing(from, range, Fixed::ZERO));
        let is_in_range = area.is_none_or(|area| area.overlaps_from_above(&Bounds::point(goal)));
        if !terrain.contains(from.cell()) || !terrain.contains(goal.cell()) || !is_in_range {
            return Path::default();
        }
        let mut search = Search {
            walker: self,
            goal,
            goal_cell: terrain.cell_at(goal),
            area,
            nodes: vec![Node { feet: from, walked: 0, from: 0, next_in_column: 0, is_settled: false }],
            columns: vec![0; (terrain.width * terrain.height) as usize],
            frontier: BinaryHeap::from([Reverse((0, 0))]),
        };
        let places = search.run().map(|last| search.way_back(last)).unwrap_or_default();
        Path { places, searched: search.nodes.len() }
    }
}

impl Search<'_> {
    /// Gives the node at which the goal is reached.
    fn run(&mut self) -> Option<u32> {
        let mut tries = 0;
        loop {
            let Reverse((_, number)) = self.frontier.pop()?;
            let node = &mut self.nodes[number as usize];
            if std::mem::replace(&mut node.is_settled, true) {
                continue;
            }
            let feet = node.feet;
            if self.has_arrived(feet) {
                return Some(number);
            }
            tries += 1;
            if tries == TRIES_BEFORE_DOUBT && !self.may_succeed() {
                return None;
            }
            self.go_on_from(number, feet);
        }
    }

    fn may_succeed(&self) -> bool {
        self.walker.may_get_to(self.nodes[0].feet, self.goal, self.is_cluttered(self.goal), self.area)
    }

    /// Whether shapes or bodies stand in the cell that a walker at some height would enter in a place's column.
    fn is_cluttered(&self, place: Vec3) -> bool {
        let terrain = self.walker.terrain();
        let bounds = self.walker.bounds_at(place);
        let reach = Fixed(Fixed::CELL.0 / 2) + self.walker.actor.body.half_width;
        let around = Bounds::standing(
            Vec3 { z: place.z, ..place.cell().middle() },
            reach,
            bounds.max.z - bounds.min.z,
        );
        terrain.has_shapes_round(terrain.cell_for(place.cell(), &bounds))
            || self.walker.obstacles.iter().any(|obstacle| obstacle.overlaps(&around))
    }

    fn has_arrived(&self, feet: Vec3) -> bool {
        let terrain = self.walker.terrain();
        let body = &self.walker.actor.body;
        if terrain.cell_at(feet) == self.goal_cell && !self.is_cluttered(feet) {
            return true;
        }
        let apart = self.goal - feet;
        let over_steps = Vec3::up(body.step + Fixed::ONE);
        apart.x.abs().max(apart.y.abs()) <= body.half_width + BESIDE
            && apart.z.abs() < body.height
            && self.is_cluttered(self.goal)
            && terrain.trace(feet + over_steps, self.goal + over_steps, false).is_none()
    }

    fn go_on_from(&mut self, number: u32, feet: Vec3) {
        let middle = Vec3 { z: feet.z, ..feet.cell().middle() };
        let is_cluttered = self.is_cluttered(feet);
        if feet != middle || is_cluttered {
            let on_grid = |part: Fixed| SPACING * (part.0 + SPACING.0 / 2).div_euclid(SPACING.0);
            for point in points_round(Vec3::new(on_grid(feet.x), on_grid(feet.y), feet.z), 1) {
                if !self.is_worth_trying(number, point) {
                    continue;
                }
                // A point on the edge between two cells is in both.
                let behind = point - Vec3::new(Fixed::ONE, Fixed::ONE, Fixed::ZERO);
                let is_of_clutter =
                    self.is_cluttered(point) || (behind.cell() != point.cell() && self.is_cluttered(behind));
                let own_middle = Vec3 { z: feet.z, ..point.cell().middle() };
                self.try_walk(number, if is_of_clutter { point } else { own_middle });
            }
            return;
        }
        for way in WAYS {
            let next = middle + way.step(Fixed::CELL);
            if !self.is_cluttered(next) {
                self.try_stride(number, way);
                continue;
            }
            let edge = middle + way.step(SPACING * TO_THE_EDGE);
            for aside in -TO_THE_EDGE..=TO_THE_EDGE {
                self.try_walk(number, edge + (way + Angle::SOUTH).step(SPACING * aside));
            }
        }
    }

    /// From the middle of one bare cell to that of the next.
    fn try_stride(&mut self, number: u32, way: Angle) {
        let walker = self.walker;
        let terrain = walker.terrain();
        let body = &walker.actor.body;
        let from = self.nodes[number as usize].feet;
        if !self.is_worth_trying(number, from + way.step(Fixed::CELL)) {
            return;
        }
        let Some(next) = terrain.walk_on(from, way, body.height, body.step) else { return };
        let cell = terrain.cell_at(next);
        if !walker.space(cell).is_shut() && walker.may_enter(cell, self.goal_cell) {
            // On a slope its box rests on the highest point under it.
            let z = terrain.space(cell).floor_under(cell, &walker.bounds_at(next));
            self.reach(number, Vec3 { z, ..next });
        }
    }

    fn try_walk(&mut self, number: u32, to: Vec3) {
        if self.is_worth_trying(number, to)
            && let Some(end) = self.walker.walk_toward(self.nodes[number as usize].feet, to, self.goal_cell)
        {
            self.reach(number, end);
        }
    }

    /// Whether a place is in range, and no way to it is known that is as short as one from this node would be.
    fn is_worth_trying(&self, number: u32, to: Vec3) -> bool {
        let from = &self.nodes[number as usize];
        let is_shorter = |known: usize| from.walked + units_between(from.feet, to) < self.nodes[known].walked;
        self.walker.contains(to.cell())
            && self.area.is_none_or(|area| area.overlaps_from_above(&Bounds::point(to)))
            && self.node_at(to).is_none_or(is_shorter)
    }

    fn column_of(&self, place: Vec3) -> usize {
        self.walker.terrain().index(place.cell()).unwrap_or_default()
    }

    /// The node at a place, or within a step of it in height.
    fn node_at(&self, place: Vec3) -> Option<usize> {
        let last = self.columns[self.column_of(place)] as usize;
        let numbers =
            std::iter::successors(Some(last), |number| Some(self.nodes[*number].next_in_column as usize));
        numbers.take_while(|number| *number != 0).find(|number| {
            let apart = self.nodes[*number].feet - place;
            apart.level() == Vec3::ZERO && apart.z.abs() <= self.walker.actor.body.step
        })
    }

    /// Notes that a place can be walked to from a node.
    fn reach(&mut self, from: u32, feet: Vec3) {
        let before = self.nodes[from as usize];
        let walked = before.walked + units_between(before.feet, feet);
        let number = match self.node_at(feet) {
            Some(known) if self.nodes[known].is_settled || self.nodes[known].walked <= walked => return,
            Some(known) => {
                self.nodes[known] = Node { feet, walked, from, ..self.nodes[known] };
                known as u32
            }
            None => {
                let number = self.nodes.len() as u32;
                let column = self.column_of(feet);
                let next_in_column = std::mem::replace(&mut self.columns[column], number);
                self.nodes.push(Node { feet, walked, from, next_in_column, is_settled: false });
                number
            }
        };
        self.frontier.push(Reverse((walked + units_between(feet, self.goal), number)));
    }

    /// The places that lead to a node, without the start unless that is the one.
    fn way_back(&self, last: u32) -> Vec<Vec3> {
        let before = |number: &u32| Some(self.nodes[*number as usize].from).filter(|from| *from != 0);
        let numbers = std::iter::successors(Some(last), before);
        let mut places: Vec<Vec3> = numbers.map(|number| self.nodes[number as usize].feet).collect();
        places.reverse();
        places
    }
}
