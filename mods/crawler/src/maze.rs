//! Digs a maze from the game's random numbers.

use std::collections::{BTreeSet, VecDeque};

use gameplay_api::abi::EC_CELL_SOLID;
use gameplay_api::sdk::{Call, Function};
use gameplay_api::{Angle, CellPos, Name, Type, Value, Vec3};

const WAYS: [Angle; 4] = [Angle::EAST, Angle::SOUTH, Angle::WEST, Angle::NORTH];
/// A maze gets one hall, and one more passage that makes a loop, for so many of its crossings.
const CROSSINGS_FOR_A_HALL: usize = 24;
const CROSSINGS_FOR_A_LOOP: usize = 8;

/// Its crossings are two cells apart, so that there is room for a wall between them.
struct Maze {
    /// The room's columns and rows. Its outermost stay as they are.
    extent: CellPos,
    crossings: Vec<CellPos>,
    open: BTreeSet<CellPos>,
}

fn pick<T: Copy>(call: &mut Call, among: &[T]) -> Option<T> {
    among.get(call.random() as usize % among.len().max(1)).copied()
}

impl Maze {
    fn is_inside(&self, cell: CellPos) -> bool {
        (1..self.extent.x - 1).contains(&cell.x) && (1..self.extent.y - 1).contains(&cell.row())
    }

    /// Joins every crossing to the start by exactly one way, going deep before it goes back.
    fn dig_passages(&mut self, call: &mut Call, start: CellPos) {
        let mut trail = vec![start];
        self.open.insert(start);
        while let Some(&here) = trail.last() {
            let beyond = |way: Angle| here.toward(way).toward(way);
            let untried: Vec<Angle> = WAYS
                .into_iter()
                .filter(|way| self.is_inside(beyond(*way)) && !self.open.contains(&beyond(*way)))
                .collect();
            match pick(call, &untried) {
                Some(way) => {
                    self.open.extend([here.toward(way), beyond(way)]);
                    trail.push(beyond(way));
                }
                None => self.crossings.extend(trail.pop()),
            }
        }
    }

    fn dig_halls_and_loops(&mut self, call: &mut Call) {
        for _ in 0..self.crossings.len() / CROSSINGS_FOR_A_HALL {
            let Some(corner) = pick(call, &self.crossings) else { return };
            let hall = (0..3).flat_map(|y| (0..3).map(move |x| CellPos { x: corner.x + x, y: corner.y + y }));
            self.open_up(hall.collect());
        }
        for _ in 0..self.crossings.len() / CROSSINGS_FOR_A_LOOP {
            let Some((from, way)) = pick(call, &self.crossings).zip(pick(call, &WAYS)) else { return };
            self.open_up(vec![from.toward(way), from.toward(way).toward(way)]);
        }
    }

    /// Opens all of some cells, or none if one is in the room's edge.
    fn open_up(&mut self, cells: Vec<CellPos>) {
        if cells.iter().all(|cell| self.is_inside(*cell)) {
            self.open.extend(cells);
        }
    }

    /// The open cell that it takes longest to walk to.
    fn farthest_from(&self, start: CellPos) -> CellPos {
        let mut unseen = self.open.clone();
        unseen.remove(&start);
        let mut frontier = VecDeque::from([start]);
        let mut last = start;
        while let Some(cell) = frontier.pop_front() {
            last = cell;
            frontier.extend(WAYS.map(|way| cell.toward(way)).into_iter().filter(|next| unseen.remove(next)));
        }
        last
    }
}

pub(crate) struct DigMaze;

impl Function for DigMaze {
    const NAME: &str = "dig_maze";
    const HELP: &str = "Digs passages and halls all over the room from a place, by setting walls to a character of the \
                        legend. Gives the place that is farthest to walk to.";
    const PARAMETERS: &[Type] = &[Type::Vector, Type::Name];
    const RESULT: Option<Type> = Some(Type::Vector);

    fn run(call: &mut Call) -> Option<Value> {
        let start = call.cell_at(call.argument(0));
        let text = call.spelling(call.argument::<Name>(1)).unwrap_or_default();
        let mut maze = Maze { extent: call.extent(), crossings: Vec::new(), open: BTreeSet::new() };
        let (Ok(mark), true) = (text.parse::<char>(), maze.is_inside(start)) else {
            call.fault("it takes a place that is not in the room's edge, and one character of the legend");
            return Some(Vec3::ZERO.into());
        };
        maze.dig_passages(call, start);
        maze.dig_halls_and_loops(call);
        for cell in &maze.open {
            if call.cell(*cell).is(EC_CELL_SOLID) {
                call.set_cell(*cell, mark);
            }
        }
        let level = call.level(start.storey()).unwrap_or_default();
        Some((maze.farthest_from(start).middle() + Vec3::up(level)).into())
    }
}
