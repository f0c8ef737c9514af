//! Reads the ground and the storeys into one grid.

use std::collections::BTreeMap;

use gameplay_api::{CellPos, Fixed};

use super::plan::{Budget, Drawings, Plan};
use super::text::{Drawing, Legend, read_legend};
use super::{Grid, LegendEntry, StoreyLegend, checks, positions};
use crate::drawing::HOLE;
use crate::reader::Table;
use crate::room::cell_keys::{CellKeys, Theme};
use crate::schema::{Holds, room as key};
use crate::units::{as_written, level};
use crate::{Cell, Layout, Placement, Storey, limits};

/// Reads `grid`, `legend`, the layers and the storeys into a grid and the entities that it places.
pub(in crate::room) fn read(top: &mut Table<'_>) -> Option<(Grid, Vec<Placement>)> {
    let mut legend = Legend::from_iter(CellKeys::built_in());
    legend.extend(read_legend(top));
    let has_storeys = top.get(key::STOREYS.name).is_some_and(|storeys| storeys.list().next().is_some());
    let inherited = if has_storeys { legend.clone() } else { Legend::new() };
    let lowest = if has_storeys { Storey::LOWEST } else { Storey::ALONE };
    let ground = Drawings::read(top, legend, lowest, None);
    let storeys = read_storeys(top, &inherited, ground.as_ref().map(|ground| &ground.base));

    let mut budget = Budget::new(top);
    let mut plans = vec![Plan::new(ground?, &mut budget)?];
    for drawings in storeys? {
        let mut plan = Plan::new(drawings, &mut budget)?;
        let below = plans.last_mut()?;
        plan.settle_on(below, &mut budget)?;
        below.open_into(&plan, &mut budget)?;
        plans.push(plan);
    }
    for plan in &plans {
        plan.cells().filter(|keys| keys.has_entity()).try_for_each(|keys| budget.spend(keys))?;
    }

    let mut grid = Grid {
        width: plans[0].base.width as i32,
        height: plans[0].base.height() as i32,
        indices: Vec::new(),
        palette: Vec::new(),
        marks: Vec::new(),
        legends: Vec::new(),
        layout: Layout::new(lowest, plans.iter().map(|plan| plan.theme.storey.level).collect()),
    };
    let mut placed = Vec::new();
    for (storey, plan) in plans.iter().enumerate() {
        let cells = positions(grid.width, grid.height, storey).zip(plan.cells());
        placed.extend(cells.filter_map(|(at, keys)| keys.placement(at)));
        add_storey(&mut grid, plan, top);
    }
    grid.hang_doors();
    let drawings: Vec<&Drawing<'_>> = plans.iter().map(|plan| &plan.base).collect();
    checks::check(&grid, &drawings, top)?;
    Some((grid, placed))
}

/// Gives up if any of them is wrong, since those above it would then have other numbers.
fn read_storeys<'a>(
    top: &mut Table<'a>,
    legend: &Legend,
    ground: Option<&Drawing<'_>>,
) -> Option<Vec<Drawings<'a>>> {
    let Some(list) = top.get(key::STOREYS.name) else { return Some(Vec::new()) };
    if let Some(extra) = list.list().nth(limits::STOREYS) {
        return extra.refuse(format!("this is over the limit of {} storeys", limits::STOREYS));
    }
    let mut budget = Budget::new(top);
    list.list().try_for_each(|_| legend.values().try_for_each(|keys| budget.spend(keys)))?;
    let mut below = None;
    let read = |keys: &mut Table<'a>, below: &mut Option<Fixed>| {
        let storey = read_heights(keys, below);
        let legend = storey_legend(legend, read_legend(keys));
        // With no sound heights it is still read, for its other mistakes.
        let stand_in = Storey::new(Fixed::ZERO, Fixed::ONE);
        Drawings::read(keys, legend, storey.unwrap_or(stand_in), ground).filter(|_| storey.is_some())
    };
    let storeys: Vec<_> = list.list().map(|item| item.table(|keys| read(keys, &mut below))).collect();
    storeys.into_iter().collect()
}

/// `below` is the level of the last storey. The ground has none that counts, since its floors may be sunk.
fn read_heights(keys: &mut Table<'_>, below: &mut Option<Fixed>) -> Option<Storey> {
    let thickness = level(key::THICKNESS.value(keys));
    let written = keys.need(key::STOREY_Z.name, "a storey")?;
    let storey = Storey::new(level(key::STOREY_Z.holds.read(written)?), thickness);
    match below.replace(storey.level) {
        Some(below) if storey.level - thickness <= below => written.refuse(format!(
            "this storey crosses the one before it: its underside is at {}, and that one's floor at {}; list storeys from the lowest up, or raise `z`",
            as_written(storey.level - thickness),
            as_written(below)
        )),
        _ => Some(storey),
    }
}

/// The room's legend with a storey's own. Whatever the room makes of `_`, here it is a hole.
fn storey_legend(room: &Legend, mut own: Legend) -> Legend {
    let mut legend = room.clone();
    let hole = own.remove(&HOLE).or(legend.remove(&HOLE).filter(CellKeys::is_hole));
    legend.insert(HOLE, hole.unwrap_or_default().a_hole_unless_set());
    legend.extend(own);
    legend
}

fn add_storey(grid: &mut Grid, plan: &Plan<'_>, top: &Table<'_>) {
    let first = grid.palette.len() as u32;
    grid.indices.extend(plan.indices.iter().map(|index| first + index));
    grid.marks.extend(&plan.base.marks);
    for keys in &plan.palette {
        let complain = &mut |message| top.complain(keys.span.clone(), message);
        grid.palette.push(cell(keys, &plan.theme, &mut grid.layout, complain));
    }
    let mut legend = StoreyLegend { entries: BTreeMap::new(), plain_water: plan.theme.water() };
    let first_cell = CellPos::new(0, 0, grid.legends.len());
    for (&mark, written) in &plan.base.legend {
        let grounded = written.with_plain_ground(&plan.theme);
        let keys = grounded.as_ref().unwrap_or(written);
        let mut contradiction = None;
        let cell = cell(keys, &plan.theme, &mut grid.layout, &mut |message| contradiction = Some(message));
        let entity = keys.placement(first_cell);
        let entry = LegendEntry { mark: mark.into(), span: keys.span.clone(), cell, entity, contradiction };
        legend.entries.insert(mark, entry);
    }
    grid.legends.push(legend);
}

fn cell(keys: &CellKeys, theme: &Theme, layout: &mut Layout, complain: &mut dyn FnMut(String)) -> Cell {
    let cell = keys.cell(theme, complain);
    let solids = cell.shapes.iter().map(|shape| shape.solid.clone()).collect();
    Cell { space: layout.furnish(cell.space, solids), ..cell }
}
