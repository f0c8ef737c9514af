//! Moves and clears cells, with what stands on them.

use std::ops::RangeInclusive;

use super::things::{self, Sort, Thing};
use super::{Cell, Cells, Patch, Sheet, keys};
use crate::error::EditError;
use crate::text::{Address, Toml};

/// A patch's storey, and with `upward` those over it.
pub(crate) fn storeys_of(sheet: &Sheet, patch: &Patch, upward: bool) -> RangeInclusive<usize> {
    patch.storey..=if upward { sheet.top() } else { patch.storey }
}

pub(crate) fn things_on<'a>(sheet: &'a Sheet, patch: &Patch, upward: bool) -> Vec<&'a Thing> {
    let storeys = storeys_of(sheet, patch, upward);
    let stands = |thing: &&Thing| storeys.contains(&thing.storey()) && patch.cells.contains(&thing.cell());
    sheet.things.iter().filter(stands).collect()
}

/// Leaves plain ground behind, with holes over it if the storeys above go too.
fn vacate(toml: &mut Toml, sheet: &Sheet, patch: &Patch, upward: bool) -> Result<(), EditError> {
    for storey in storeys_of(sheet, patch, upward) {
        let left = if storey == patch.storey { sheet.on(storey).open().clone() } else { keys::hole() };
        Cells::paint(toml, storey, patch.iter(), |_| left.clone())?;
    }
    Ok(())
}

pub(crate) fn shift(toml: &mut Toml, patch: &Patch, upward: bool, by: Cell) -> Result<(), EditError> {
    let sheet = Sheet::of(toml)?;
    vacate(toml, &sheet, patch, upward)?;
    for storey in storeys_of(&sheet, patch, upward) {
        let old = sheet.on(storey);
        let moved = patch.iter().filter_map(|[x, y]| Some(([x + by[0], y + by[1]], old.index([x, y])?)));
        Cells::paint_each(toml, storey, moved, |index, _| old.palette[index].clone())?;
    }
    for thing in things_on(&sheet, patch, upward) {
        things::move_to(toml, &thing.address, [0, 1].map(|axis| thing.at[axis] + f64::from(by[axis])))?;
    }
    Ok(())
}

/// Spawns and the marks of camera paths stay.
pub(crate) fn clear(toml: &mut Toml, patch: &Patch, upward: bool) -> Result<(), EditError> {
    let sheet = Sheet::of(toml)?;
    vacate(toml, &sheet, patch, upward)?;
    let mut gone = things_on(&sheet, patch, upward);
    gone.retain(|thing| !matches!(thing.sort, Sort::Spawn | Sort::Mark));
    things::remove(toml, &gone.iter().map(|thing| thing.address.clone()).collect::<Vec<Address>>())
}
