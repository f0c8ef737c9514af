//! A room's grid: the cells of the ground, and of each storey over it.

mod checks;
mod plan;
mod reading;
mod text;

use std::collections::{BTreeMap, HashMap};

use gameplay_api::{CellPos, Fixed};

pub(super) use self::reading::read;
use crate::{Cell, Layout, Placement, Space, Spaces, Span};

/// A room's cells. Outside it everything is solid.
#[derive(Clone, Debug)]
pub struct Grid {
    width: i32,
    height: i32,
    /// Storey by storey and row by row, each cell's place in `palette`.
    indices: Vec<u32>,
    palette: Vec<Cell>,
    /// In the same order, each cell's character in the grid itself, under any layers.
    marks: Vec<char>,
    /// From the ground up.
    legends: Vec<StoreyLegend>,
    layout: Layout,
}

/// What the characters stand for on one storey.
#[derive(Clone, Debug)]
struct StoreyLegend {
    entries: BTreeMap<char, LegendEntry>,
    plain_water: Option<Fixed>,
}

/// What a character of the room's own legend stands for, whether or not the grid has it. Play can set a cell to it.
#[derive(Clone, Debug)]
pub struct LegendEntry {
    /// The character.
    pub mark: String,
    /// Where it is in the file.
    pub span: Span,
    /// The cell.
    pub cell: Cell,
    /// The entity that stands in it, as if in its storey's first cell.
    pub entity: Option<Placement>,
    /// How its keys contradict each other. That is a mistake in the room only if the entry is used.
    pub contradiction: Option<String>,
}

impl Grid {
    /// Cells from west to east: 1 to 256.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// Cells from north to south: 1 to 256.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// The different cells that the grid is made of. No two storeys share one.
    pub fn palette(&self) -> &[Cell] {
        &self.palette
    }

    /// The height of the water on a storey's plain floor, its `.`.
    pub fn plain_water_on(&self, storey: usize) -> Option<Fixed> {
        self.legends.get(storey)?.plain_water
    }

    /// A cell's place among the [`cells`](Self::cells), if it is inside the grid.
    #[inline]
    pub fn index(&self, at: CellPos) -> Option<usize> {
        let inside = (0..self.width).contains(&at.x)
            && (0..self.height).contains(&at.row())
            && at.storey() < self.legends.len();
        inside.then(|| ((at.storey() as i32 * self.height + at.row()) * self.width + at.x) as usize)
    }

    /// Which of the [`palette`](Self::palette) lies here, if this is inside the grid.
    #[inline]
    pub fn palette_index(&self, at: CellPos) -> Option<usize> {
        self.index(at).map(|index| self.indices[index] as usize)
    }

    /// The cell here, if this is inside the grid.
    pub fn get(&self, at: CellPos) -> Option<&Cell> {
        self.palette_index(at).map(|index| &self.palette[index])
    }

    /// Every cell, storey by storey and row by row.
    pub fn cells(&self) -> impl Iterator<Item = (CellPos, &Cell)> {
        let mut next = CellPos::default();
        self.indices.iter().map(move |index| {
            let at = next;
            next.x += 1;
            if next.x == self.width {
                let is_last = at.row() + 1 == self.height;
                next =
                    if is_last { CellPos::new(0, 0, at.storey() + 1) } else { CellPos { x: 0, y: at.y + 1 } };
            }
            (at, &self.palette[*index as usize])
        })
    }

    /// The character that the grid itself has for a cell.
    pub fn mark(&self, at: CellPos) -> Option<char> {
        self.index(at).map(|index| self.marks[index])
    }

    /// A storey's legend, with the room's and with the characters that every room has. Above the topmost, it is that one's.
    pub fn legend_of(&self, storey: usize) -> &BTreeMap<char, LegendEntry> {
        &self.legends[storey.min(self.legends.len() - 1)].entries
    }

    /// The entries of every storey's legend.
    pub fn legend_entries(&self) -> impl Iterator<Item = &LegendEntry> {
        self.legends.iter().flat_map(|legend| legend.entries.values())
    }

    /// The character that a text is, and its entry on a storey. Names lose their capitals, so one that has no entry is
    /// tried with them.
    pub fn legend_entry_on(&self, text: &str, storey: usize) -> Option<(char, &LegendEntry)> {
        let legend = self.legend_of(storey);
        let mut letters = text.chars();
        let mark = letters.next().filter(|_| letters.next().is_none())?;
        [mark].into_iter().chain(mark.to_uppercase()).find_map(|mark| Some((mark, legend.get(&mark)?)))
    }

    /// Turns each door to stand between the walls beside it.
    fn hang_doors(&mut self) {
        let north_south: Vec<usize> = self
            .cells()
            .filter(|(at, cell)| cell.door.is_some() && !self.is_passed_east_west(*at, cell.facing))
            .filter_map(|(at, _)| self.index(at))
            .collect();
        let mut turned: HashMap<u32, u32> = HashMap::new();
        for at in north_south {
            let index = &mut self.indices[at];
            *index = *turned.entry(*index).or_insert_with(|| {
                let mut cell = self.palette[*index as usize].clone();
                if let Some(door) = &mut cell.door {
                    door.east_west = false;
                }
                self.palette.push(cell);
                self.palette.len() as u32 - 1
            });
        }
    }
}

impl Spaces for Grid {
    fn contains(&self, cell: CellPos) -> bool {
        self.index(cell).is_some()
    }

    fn space(&self, cell: CellPos) -> &Space {
        self.get(cell).map_or(&Space::OUTSIDE, |cell| &cell.space)
    }

    #[inline]
    fn layout(&self) -> &Layout {
        &self.layout
    }
}

/// The cells of one storey, row by row.
fn positions(width: i32, height: i32, storey: usize) -> impl Iterator<Item = CellPos> {
    (0..width * height).map(move |index| CellPos::new(index % width, index / width, storey))
}
