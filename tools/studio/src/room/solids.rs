//! Finds the surface that a ray meets, in a room as the viewport shows it.

use embercast_world::{Room, Source, Spaces, units};
use gameplay_api::{CellPos, Fixed, Vec3};

use super::things::{Sort, Thing};
use super::{Cell, Point, SIDES, cell_of};
use crate::room::edges_of;

/// How far over a storey's floor the view is cut, in cells.
pub(crate) const CUT_HEIGHT: f64 = 1.0;
/// A ray's step, which is less than the thinnest table top; and how far it goes.
const STEP: f64 = 1.0 / 64.0;
const FARTHEST: f64 = 384.0;
/// How often the last step is halved.
const HALVINGS: u32 = 8;

/// East, south and up, in cells.
pub(crate) type Place = [f64; 3];

/// What is solid at a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    Floor,
    Ceiling,
    /// A wall, glass, a door or a portal.
    Block,
    /// By its place among the cell's shapes.
    Shape(usize),
}

/// The way that a surface faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Facing {
    Up,
    Down,
    /// By its place among the [`SIDES`].
    Side(usize),
}

/// One face of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Surface {
    pub(crate) storey: usize,
    pub(crate) cell: Cell,
    pub(crate) part: Part,
    pub(crate) facing: Facing,
}

impl Surface {
    /// The step from its cell to the one that it faces.
    pub(crate) fn outward(self) -> Cell {
        if let Facing::Side(side) = self.facing { SIDES[side].1 } else { [0, 0] }
    }

    /// The cell that it is seen from.
    pub(crate) fn front(self) -> Cell {
        let step = if matches!(self.part, Part::Shape(_)) { [0, 0] } else { self.outward() };
        [self.cell[0] + step[0], self.cell[1] + step[1]]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub(crate) surface: Surface,
    /// Just in front of it.
    pub(crate) at: Place,
    /// How many of the ray's lengths away it is.
    pub(crate) depth: f64,
}

/// A room that the game can read.
#[derive(Debug)]
pub(crate) struct Solids(Room);

fn fixed(at: Place) -> Vec3 {
    let [x, y, z] = at.map(units::from_cells);
    Vec3::new(x, y, z)
}

impl Solids {
    /// Or else the first thing that is wrong with the room.
    pub(crate) fn read(text: &str) -> Result<Self, String> {
        let room = Room::parse(&Source::new("room.toml", text));
        room.map(Self)
            .map_err(|problems| problems.first().map_or(String::new(), |it| it.message().to_owned()))
    }

    pub(crate) fn level(&self, storey: usize) -> f64 {
        units::to_cells(self.0.grid.level(self.among(storey)))
    }

    fn among(&self, storey: usize) -> usize {
        storey.min(self.0.grid.storeys() - 1)
    }

    /// The height of what one stands on at a point of a storey.
    pub(crate) fn ground(&self, [x, y]: Point, storey: usize) -> f64 {
        units::to_cells(
            self.0.grid.ground_on(units::from_cells(x), units::from_cells(y), self.among(storey)).z,
        )
    }

    /// The heights of a cell's floor and of its ceiling, as the storeys above leave them.
    pub(crate) fn heights(&self, [x, y]: Cell, storey: usize) -> [f64; 2] {
        let space = self.0.grid.cut(CellPos::new(x, y, self.among(storey)));
        [space.foot(), space.top()].map(units::to_cells)
    }

    /// Where a thing's feet are, or a light itself.
    pub(crate) fn place_of(&self, thing: &Thing) -> Place {
        let [x, y] = thing.at;
        let ground = self.ground(thing.at, thing.storey());
        let z = match thing.z() {
            Some(z) => self.level(thing.storey()) + z,
            None if thing.sort == Sort::Light => {
                units::to_cells(self.0.grid.light_over(fixed([x, y, ground])).z)
            }
            None => ground,
        };
        let lies_on_a_wall = match thing.data.text_of("look") {
            Some(look) => look == "wall",
            None => thing.data.text_of("kind") == Some("switch"),
        };
        if lies_on_a_wall { self.on_a_wall([x, y, z]) } else { [x, y, z] }
    }

    /// The place on the nearest wall, if the game would draw a picture there.
    fn on_a_wall(&self, [x, y, z]: Place) -> Place {
        const REACH: f64 = 36.0 / 64.0;
        let toward = |(_, [east, south]): (&str, Cell)| {
            self.cast([x, y, z + STEP], [east.into(), south.into(), 0.0], REACH, None)
        };
        let walls = SIDES.into_iter().filter_map(toward).filter(|hit| hit.surface.part == Part::Block);
        walls.min_by(|a, b| a.depth.total_cmp(&b.depth)).map_or([x, y, z], |hit| [hit.at[0], hit.at[1], z])
    }

    /// With `cut`, all that is over the [`CUT_HEIGHT`] of that storey is gone, but for its floors.
    fn solid_at(&self, at: Place, cut: Option<usize>) -> Option<(CellPos, Part)> {
        let grid = &self.0.grid;
        let point = fixed(at);
        let mut cell = grid.cell_at(point);
        let cut = cut.map(|storey| self.among(storey));
        if let Some(storey) = cut.filter(|storey| cell.storey() > *storey) {
            cell = grid.owner(cell.on(storey));
        }
        let space = grid.cut(cell);
        let is_cut_away = cut.is_some_and(|storey| at[2] > self.level(storey) + CUT_HEIGHT);
        let is_roofless = cut.is_some_and(|storey| grid.roof(cell).storey() >= storey);
        let is_filled =
            space.is_filled() || space.is_shut() && (space.foot()..space.top()).contains(&point.z);
        if !is_cut_away
            && (is_filled || space.has_portal() && point.z > space.foot() && point.z < space.top())
        {
            return Some((cell, Part::Block));
        }
        if !space.is_filled() && point.z < space.floor_at(cell, point) {
            return Some((cell, Part::Floor));
        }
        if !is_roofless && !space.is_filled() && space.is_over_ceiling(point.z) {
            return Some((grid.roof(cell), Part::Ceiling));
        }
        let prism = grid.prism_round(point).filter(|_| !is_cut_away)?;
        Some((prism.cell, Part::Shape(prism.index)))
    }

    /// The first surface along a ray that is nearer than `within`. If it starts inside something, it first leaves that.
    pub(crate) fn cast(&self, from: Place, way: Place, within: f64, cut: Option<usize>) -> Option<Hit> {
        let along = |depth: f64| [0, 1, 2].map(|axis| from[axis] + way[axis] * depth);
        let grid = &self.0.grid;
        let size = [grid.width(), grid.height()].map(f64::from);
        let highest = units::to_cells(grid.highest());
        let mut is_out = false;
        let mut depth = 0.0;
        loop {
            depth += STEP;
            let at = along(depth);
            let is_inside =
                (0..2).all(|axis| (0.0..size[axis]).contains(&at[axis])) && at[2].abs() <= highest;
            if depth > within.min(FARTHEST) || !is_inside {
                return None;
            }
            match self.solid_at(at, cut) {
                Some(_) if is_out => break,
                Some(_) => {}
                None => is_out = true,
            }
        }
        let mut clear = depth - STEP;
        for _ in 0..HALVINGS {
            let middle = (clear + depth) / 2.0;
            *if self.solid_at(along(middle), cut).is_some() { &mut depth } else { &mut clear } = middle;
        }
        let (cell, part) = self.solid_at(along(depth), cut)?;
        let facing = self.facing(along(clear), along(depth), (cell, part), cut);
        let surface = Surface { storey: cell.storey(), cell: [cell.x, cell.row()], part, facing };
        Some(Hit { surface, at: along(clear), depth })
    }

    /// The way that a surface faces, which lies between two points that are very near to each other.
    fn facing(
        &self,
        clear: Place,
        solid: Place,
        (cell, part): (CellPos, Part),
        cut: Option<usize>,
    ) -> Facing {
        let [before, after] = [clear, solid].map(|[x, y, _]| cell_of([x, y]));
        let step = [before[0] - after[0], before[1] - after[1]];
        let is_level = self.solid_at([solid[0], solid[1], clear[2]], cut).is_none();
        match part {
            Part::Shape(index) if !is_level => Facing::Side(self.side_of_shape(cell, index, fixed(clear))),
            Part::Floor if step == [0, 0] => Facing::Up,
            Part::Ceiling if step == [0, 0] => Facing::Down,
            _ if is_level || step == [0, 0] => {
                if clear[2] > solid[2] {
                    Facing::Up
                } else {
                    Facing::Down
                }
            }
            _ => Facing::Side(side_toward(step.map(f64::from))),
        }
    }

    /// The side that a shape's nearest edge most nearly faces.
    fn side_of_shape(&self, cell: CellPos, index: usize, point: Vec3) -> usize {
        let plain = |at: Vec3| [at.x, at.y].map(|along: Fixed| units::to_cells(along));
        let prism = self.0.grid.prisms_in(cell).find(|prism| prism.index == index);
        let corners: Vec<Point> = prism.iter().flat_map(|prism| prism.corners()).map(plain).collect();
        let [x, y] = plain(point);
        let edges = edges_of(&corners).map(|(a, b)| {
            let length = (b[0] - a[0]).hypot(b[1] - a[1]);
            let outward = [(b[1] - a[1]) / length, (a[0] - b[0]) / length];
            (outward[0] * (x - a[0]) + outward[1] * (y - a[1]), outward)
        });
        edges.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, outward)| side_toward(outward))
    }
}

fn side_toward([x, y]: Point) -> usize {
    ((y.atan2(x).to_degrees() / 90.0).round() as i32).rem_euclid(4) as usize
}
