//! The blockmap: which entities are in each block of cells, in an order that depends on the state alone.

use std::ops::ControlFlow;

use gameplay_api::{Entity, Fixed, Vec3};
use smallvec::SmallVec;

use super::actor::Blocks;
use super::{Actor, Bounds, Entities};

/// Cells along a block's edge. With two, most searches stay inside one block.
const BLOCK: i32 = 2;
const BLOCK_UNITS: i32 = BLOCK * (Fixed::CELL.0 >> Fixed::FRACTION_BITS);

#[derive(Clone, Copy, Debug)]
struct Listing {
    slot: u16,
    /// The first column and row that list this entity, so that a search reports it once.
    corner: [u8; 2],
}

/// A square in whole units, ends included. A search reads these and not the entities, so it stays in the cache.
#[derive(Clone, Copy, Debug, Default)]
struct Spot {
    min: [i16; 2],
    max: [i16; 2],
}

impl Spot {
    #[inline]
    fn over(Bounds { min, max }: &Bounds) -> Self {
        let whole = |length: Fixed| (length.0 >> Fixed::FRACTION_BITS) as i16;
        Self { min: [whole(min.x), whole(min.y)], max: [whole(max.x), whole(max.y)] }
    }

    #[inline]
    fn of(actor: &Actor) -> Self {
        Self::over(&Bounds::standing(actor.body.at, actor.reach, Fixed::ZERO).swept(actor.sweep))
    }

    /// Negative if they are apart. It takes no branch, since none could be predicted.
    #[inline]
    fn overlap(self, other: Self) -> i32 {
        let along = |axis: usize| {
            i32::from(self.max[axis].min(other.max[axis])) - i32::from(self.min[axis].max(other.min[axis]))
        };
        along(0) | along(1)
    }
}

type Listings = SmallVec<[Listing; 14]>;

/// For each block, the entities that reach into it, in the order of their slots.
#[derive(Clone, Debug)]
pub(crate) struct Blockmap {
    size: [i32; 2],
    blocks: Vec<Listings>,
    /// By slot.
    spots: Vec<Spot>,
}

impl Blockmap {
    pub(super) fn new(width: i32, height: i32) -> Self {
        let size = [width, height].map(|cells| (cells + BLOCK - 1) / BLOCK);
        Self { size, blocks: vec![Listings::new(); (size[0] * size[1]) as usize], spots: Vec::new() }
    }

    #[inline]
    fn covered(&self, spot: Spot) -> Blocks {
        let block =
            |unit: i16, axis: usize| (i32::from(unit) / BLOCK_UNITS).min(self.size[axis] - 1).max(0) as u8;
        [[block(spot.min[0], 0), block(spot.max[0], 0)], [block(spot.min[1], 1), block(spot.max[1], 1)]]
    }

    fn edit(&mut self, [[left, right], [top, bottom]]: Blocks, mut change: impl FnMut(&mut Listings)) {
        for y in top..=bottom {
            let row = usize::from(y) * self.size[0] as usize;
            self.blocks[row + usize::from(left)..=row + usize::from(right)].iter_mut().for_each(&mut change);
        }
    }

    pub(super) fn enter(&mut self, actor: &mut Actor) {
        let slot = Entities::slot_of(actor.handle);
        self.spots.resize(self.spots.len().max(slot + 1), Spot::default());
        self.spots[slot] = Spot::of(actor);
        actor.listed = self.covered(self.spots[slot]);
        let new = Listing { slot: slot as u16, corner: [actor.listed[0][0], actor.listed[1][0]] };
        self.edit(actor.listed, |block| {
            block.insert(block.partition_point(|other| other.slot < new.slot), new)
        });
    }

    pub(super) fn leave(&mut self, actor: &Actor) {
        let slot = Entities::slot_of(actor.handle) as u16;
        self.edit(actor.listed, |block| {
            if let Ok(place) = block.binary_search_by_key(&slot, |listing| listing.slot) {
                block.remove(place);
            }
        });
    }

    /// Follows an entity that has moved.
    #[inline]
    pub(super) fn update(&mut self, actor: &mut Actor) {
        let spot = Spot::of(actor);
        self.spots[Entities::slot_of(actor.handle)] = spot;
        if actor.listed != self.covered(spot) {
            self.leave(actor);
            self.enter(actor);
        }
    }

    /// The slots of the entities that reach into the block in which a place lies.
    pub(super) fn listed_at(&self, at: Vec3) -> impl ExactSizeIterator<Item = usize> {
        let [[x, _], [y, _]] = self.covered(Spot::over(&Bounds { min: at, max: at }));
        let block = &self.blocks[usize::from(y) * self.size[0] as usize + usize::from(x)];
        block.iter().map(|listing| usize::from(listing.slot))
    }

    /// Visits, once each, the slots of the entities but `except` that reach over `bounds`, or within a unit of it.
    #[inline]
    pub(crate) fn each_in(
        &self,
        bounds: &Bounds,
        except: Entity,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) {
        let sought = Spot::over(bounds);
        let [[left, right], [top, bottom]] = self.covered(sought);
        let except = if except == Entity::NOBODY { usize::MAX } else { Entities::slot_of(except) };
        for y in usize::from(top)..usize::from(bottom) + 1 {
            for x in usize::from(left)..usize::from(right) + 1 {
                for &Listing { slot, corner: [column, row] } in &self.blocks[y * self.size[0] as usize + x] {
                    let slot = usize::from(slot);
                    let meets = self.spots[slot].overlap(sought) | -i32::from(slot == except) >= 0;
                    if meets
                        && (column.max(left).into(), row.max(top).into()) == (x, y)
                        && visit(slot).is_break()
                    {
                        return;
                    }
                }
            }
        }
    }
}
