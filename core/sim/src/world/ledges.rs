//! Tells quickly that a walker can't get to a place, by the heights that it could stand at in each column.
//!
//! It leaves out all that only narrows a way, such as pillars and low ceilings. So it never rules out a way that there is.

use std::ops::Range;

use embercast_world::Spaces;
use gameplay_api::{CellPos, Fixed, Vec3};

use super::{Bounds, Walker};

/// Half the width of the widest body that steps only from one column to the next. A wider one may bridge a column.
const WIDEST: Fixed = Fixed::from_int(24);
/// How many columns from its goal the ledge may be that a walker ends on.
const NEAR_THE_GOAL: i32 = 2;

/// The heights of a floor, or of the top of a shape or a body.
#[derive(Clone, Copy)]
struct Ledge {
    low: Fixed,
    high: Fixed,
}

impl Ledge {
    fn at(height: Fixed) -> Self {
        Self { low: height, high: height }
    }

    fn is_within(self, distance: Fixed, other: Self) -> bool {
        self.low - distance <= other.high && other.low - distance <= self.high
    }
}

/// A flood from ledge to ledge.
struct Flood<'a> {
    walker: &'a Walker<'a>,
    /// Those of the columns that have been looked at. Each is taken out when it is reached.
    ledges: Vec<Option<Ledge>>,
    /// For each column, where its ledges start and end. The first place holds none, so that 0 means not looked at.
    columns: Vec<[u32; 2]>,
}

impl Walker<'_> {
    /// Whether ledges that are a step apart lead from one place to near another, within an area seen from above.
    /// With `is_beside_enough`, any ledge there counts from which the walker is level with the goal.
    pub(super) fn may_get_to(
        &self,
        from: Vec3,
        goal: Vec3,
        is_beside_enough: bool,
        area: Option<Bounds>,
    ) -> bool {
        let body = &self.actor.body;
        if body.half_width > WIDEST {
            return true;
        }
        let terrain = self.terrain();
        let floor = self.floor_ledge(terrain.cell_at(goal));
        // Its middle may be over the goal's floor while a higher one still holds it up.
        let over_floor = Ledge { high: floor.high + body.step + body.half_width * 2, ..floor };
        let is_end = |column: CellPos, ledge: Ledge| {
            (column.x - goal.cell().x).abs().max((column.y - goal.cell().y).abs()) <= NEAR_THE_GOAL
                && (ledge.is_within(Fixed::ZERO, over_floor)
                    || (is_beside_enough && ledge.is_within(body.height, Ledge::at(goal.z))))
        };
        let is_in_area = |column: CellPos| {
            let reach = Bounds::standing(column.middle(), Fixed::CELL, Fixed::ZERO);
            area.is_none_or(|area| area.overlaps_from_above(&reach))
        };
        let columns = vec![[0; 2]; (terrain.width * terrain.height) as usize];
        let mut flood = Flood { walker: self, ledges: vec![None], columns };
        let mut waiting = vec![(from.cell(), Ledge::at(from.z))];
        while let Some((column, ledge)) = waiting.pop() {
            if is_end(column, ledge) {
                return true;
            }
            if !is_in_area(column) {
                continue;
            }
            for y in (column.y - 1).max(0)..(column.y + 2).min(terrain.height) {
                for x in (column.x - 1).max(0)..(column.x + 2).min(terrain.width) {
                    let beside = CellPos { x, y };
                    for index in flood.ledges_of(beside) {
                        let next = flood.ledges[index].take_if(|next| next.is_within(body.step, ledge));
                        waiting.extend(next.map(|next| (beside, next)));
                    }
                }
            }
        }
        false
    }

    fn floor_ledge(&self, cell: CellPos) -> Ledge {
        let floor = self.space(cell).told();
        Ledge { low: floor.low, high: floor.low + floor.rise }
    }
}

impl Flood<'_> {
    /// Where the ledges of a column of the room are.
    fn ledges_of(&mut self, column: CellPos) -> Range<usize> {
        let index = (column.y * self.walker.terrain().width + column.x) as usize;
        if self.columns[index][0] == 0 {
            let first = self.ledges.len() as u32;
            self.add_ledges(column);
            self.columns[index] = [first, self.ledges.len() as u32];
        }
        let [first, end] = self.columns[index];
        first as usize..end as usize
    }

    fn add_ledges(&mut self, column: CellPos) {
        let walker = self.walker;
        let terrain = walker.terrain();
        for cell in (0..terrain.storeys()).map(|storey| column.on(storey)) {
            let space = walker.space(cell);
            if !space.is_hole() && !space.is_shut() {
                self.ledges.push(Some(walker.floor_ledge(cell)));
            }
            if space.has_shapes() {
                self.ledges.extend(terrain.prisms_in(cell).map(|prism| Some(Ledge::at(prism.top))));
            }
        }
        let whole = Bounds::standing(column.middle(), Fixed(Fixed::CELL.0 / 2), Fixed::ZERO);
        let bodies = walker.obstacles.iter().filter(|body| body.overlaps_from_above(&whole));
        self.ledges.extend(bodies.map(|body| Some(Ledge::at(body.max.z))));
    }
}
