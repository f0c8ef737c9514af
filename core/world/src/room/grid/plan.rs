//! One storey's keys, cell by cell: its grid, with its legend and its layers.

use std::rc::Rc;

use super::text::{Drawing, Legend, read_legend};
use crate::Storey;
use crate::drawing::{self, HOLE, OPEN, WALL};
use crate::limits;
use crate::reader::Table;
use crate::room::cell_keys::{CellKeys, Theme};
use crate::schema::room as key;

/// What is left for copies of legends' entries. A short file could otherwise ask for any amount of memory.
pub(super) struct Budget<'t, 'a> {
    left: usize,
    top: &'t Table<'a>,
}

impl<'t, 'a> Budget<'t, 'a> {
    pub(super) fn new(top: &'t Table<'a>) -> Self {
        Self { left: limits::SPELLED_OUT_BYTES, top }
    }

    pub(super) fn spend(&mut self, keys: &CellKeys) -> Option<()> {
        let Some(left) = self.left.checked_sub(keys.weight) else {
            let limit = limits::SPELLED_OUT_BYTES >> 20;
            let message = format!(
                "copied for each of its cells, this passes the limit of {limit} MiB; move what is long into a script"
            );
            self.top.complain(keys.span.clone(), message);
            return None;
        };
        self.left = left;
        Some(())
    }
}

/// A storey as it is drawn.
pub(super) struct Drawings<'a> {
    pub(super) storey: Storey,
    pub(super) base: Drawing<'a>,
    layers: Vec<Drawing<'a>>,
}

impl<'a> Drawings<'a> {
    /// Reads the `grid` and the layers of the room, or of a storey that is over the `ground`.
    pub(super) fn read(
        keys: &mut Table<'a>,
        mut legend: Legend,
        storey: Storey,
        ground: Option<&Drawing<'_>>,
    ) -> Option<Self> {
        legend.values_mut().for_each(CellKeys::stand_on_plain_ground);
        let owner = if storey.is_ground() { "a room" } else { "a storey" };
        let base = keys.need(key::GRID.name, owner).and_then(|text| {
            let drawing = Drawing::read(text, legend)?;
            ground.map_or(Some(()), |ground| drawing.fits(text, "storey", ground))?;
            Some(drawing)
        });
        let layers = keys
            .each(key::LAYERS.name, |layer| layer.table(|layer| read_layer(layer, storey, base.as_ref())));
        Some(Self { storey, base: base?, layers })
    }
}

fn read_layer<'a>(layer: &mut Table<'a>, storey: Storey, base: Option<&Drawing<'_>>) -> Option<Drawing<'a>> {
    let mut legend = read_legend(layer);
    legend.entry(OPEN).or_default();
    if !storey.is_ground() {
        legend.entry(HOLE).or_insert_with(|| CellKeys::default().a_hole_unless_set());
    }
    let text = layer.need(key::GRID.name, "a layer")?;
    let drawing = Drawing::read(text, legend)?;
    drawing.fits(text, "layer", base?)?;
    Some(drawing)
}

/// A storey with its layers added up.
pub(super) struct Plan<'a> {
    pub(super) base: Drawing<'a>,
    pub(super) theme: Theme,
    /// Row by row, each cell's place in `palette`.
    pub(super) indices: Vec<u32>,
    pub(super) palette: Vec<Rc<CellKeys>>,
}

/// What a cell learns from those over and under it, as the characters of one more layer.
mod neighbour {
    pub(super) const ANY: char = '.';
    pub(super) const BLOCK: char = '#';
    pub(super) const SKY: char = '^';
    pub(super) const HOLE: char = '_';
}

impl<'a> Plan<'a> {
    pub(super) fn new(Drawings { storey, base, layers }: Drawings<'a>, budget: &mut Budget) -> Option<Self> {
        let mut indices = vec![0; base.marks.len()];
        let mut palette = vec![Rc::<CellKeys>::default()];
        for drawing in std::iter::once(&base).chain(&layers) {
            palette = drawing::lay_over(&mut indices, &palette, &drawing.marks, |under, mark| {
                let own = &drawing.legend[&mark];
                if own.weight == 0 {
                    return Some(under.clone());
                }
                let keys = under.under(own);
                budget.spend(&keys)?;
                Some(Rc::new(keys))
            })?;
        }
        let theme = Theme::of(storey, &base.legend[&OPEN], &base.legend[&WALL]);
        for keys in &mut palette {
            if let Some(grounded) = keys.with_plain_ground(&theme) {
                budget.spend(&grounded)?;
                *keys = Rc::new(grounded);
            }
        }
        Some(Self { base, theme, indices, palette })
    }

    /// The keys of each cell, row by row.
    pub(super) fn cells(&self) -> impl Iterator<Item = &CellKeys> {
        self.indices.iter().map(|index| &*self.palette[*index as usize])
    }

    /// Fills its holes that are over walls, and opens to the sky those that are over cells which have it.
    pub(super) fn settle_on(&mut self, below: &Self, budget: &mut Budget) -> Option<()> {
        let under = |keys: &CellKeys| match () {
            () if keys.is_block() => neighbour::BLOCK,
            () if keys.has_sky(&below.theme) => neighbour::SKY,
            () => neighbour::ANY,
        };
        let marks: Vec<char> = below.cells().map(under).collect();
        let plain = &self.base.legend[&OPEN];
        self.palette =
            change(&mut self.indices, &self.palette, &marks, budget, &|keys, under| match under {
                neighbour::BLOCK if keys.is_hole() => Some(keys.filled_with(plain)),
                neighbour::SKY if keys.is_hole() => keys.with_sky(),
                _ => None,
            })?;
        Some(())
    }

    /// Notes which of its cells take their ceilings from holes.
    pub(super) fn open_into(&mut self, above: &Self, budget: &mut Budget) -> Option<()> {
        let over = |keys: &CellKeys| if keys.is_hole() { neighbour::HOLE } else { neighbour::ANY };
        let marks: Vec<char> = above.cells().map(over).collect();
        self.palette = change(&mut self.indices, &self.palette, &marks, budget, &|keys, over| {
            (over == neighbour::HOLE).then(|| keys.under_a_hole())
        })?;
        Some(())
    }
}

/// Gives each cell other keys, where `changed` has any for it and its mark, and gives the new palette.
fn change(
    indices: &mut [u32],
    palette: &[Rc<CellKeys>],
    marks: &[char],
    budget: &mut Budget,
    changed: &dyn Fn(&CellKeys, char) -> Option<CellKeys>,
) -> Option<Vec<Rc<CellKeys>>> {
    drawing::lay_over(indices, palette, marks, |keys, mark| {
        let Some(other) = changed(keys, mark) else { return Some(keys.clone()) };
        budget.spend(&other)?;
        Some(Rc::new(other))
    })
}
