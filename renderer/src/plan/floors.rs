//! Finds the patches of each storey that have any floor or ceiling to light, and the ledges that they have.

use embercast_shaders::ONE;
use glam::IVec2;

use super::cells::Cells;
use super::patches::Patches;
use crate::data::View;
use crate::listing::Listing;

/// The level surfaces that a patch has light for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Floors {
    /// 0 if it has none, and else one more than its ledges.
    pub(super) count: i32,
    /// A bit for each light cell that a ledge takes light from.
    pub(super) ledge_cells: u64,
}

impl Floors {
    /// What a patch has whatever is in it. The ground's all have floors, so that those can be found with no table.
    pub(super) fn least(patches: Patches, patch: usize) -> Self {
        Self { count: (patch < patches.places()).into(), ledge_cells: 0 }
    }

    /// What each patch needs.
    pub(super) fn of(view: &View, cells: Cells<'_>, listing: Listing<'_>) -> Vec<Self> {
        let patches = Patches::of(view);
        let mut floors: Vec<Self> = (0..patches.len()).map(|patch| Self::least(patches, patch)).collect();
        for at in cells.places().take_while(|_| view.stacked != 0) {
            Self::add_needs(&mut floors, view, cells, listing, at);
        }
        floors
    }

    /// Adds what one place needs to the patches that it is in or beside.
    pub(super) fn add_needs(
        floors: &mut [Self],
        view: &View,
        cells: Cells<'_>,
        listing: Listing<'_>,
        at: IVec2,
    ) {
        let patches = Patches::of(view);
        let half = view.light_cell_width() / 2;
        for storey in 0..cells.storeys {
            let Some(space) = cells.open(at, storey) else { continue };
            let mut need = |least: IVec2, most: IVec2, ledge: i32| {
                let least = least.max(at * ONE) - half;
                let most = most.min((at + 1) * ONE - 1) + half;
                for (place, cells) in patches.touching_cells(least, most) {
                    let floors = &mut floors[patches.on(storey, place)];
                    floors.count = floors.count.max(ledge + 1);
                    floors.ledge_cells |= if ledge > 0 { cells } else { 0 };
                }
            };
            // A ceiling's light is kept in the storey that has the ceiling, so that it is smoothed with those beside it.
            let has_ceiling = usize::from(space.top_storey) == storey && !space.cell.sky;
            if storey > 0 && (usize::from(space.storey) == storey || has_ceiling) {
                need(IVec2::MIN, IVec2::MAX, 0);
            }
            let first = cells.list_at(listing, at, storey);
            for listed in listing.list(first).filter(|listed| listed.ledge > 0) {
                let prism = listed.prism;
                need(prism.middle - prism.radius, prism.middle + prism.radius, listed.ledge);
            }
        }
    }

    /// The slots that they take, besides those of the ground's floors.
    pub(super) fn slots(floors: &[Self], patches: Patches) -> usize {
        floors.iter().map(|floors| floors.count as usize).sum::<usize>() - patches.places()
    }

    pub(super) fn with(self, other: Self) -> Self {
        Self { count: self.count.max(other.count), ledge_cells: self.ledge_cells | other.ledge_cells }
    }
}
