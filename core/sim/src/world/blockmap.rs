//! The blockmap: which entities are in each block of cells, in an order that depends on the state alone.

use std::ops::ControlFlow;

use gameplay_api::{Entity, Fixed, Vec3};
use smallvec::SmallVec;

use super::actor::Blocks;
use super::{Actor, Bounds, Entities};

/// Cells along a block's edge. With two, most searches stay inside one block.
const BLOCK: i32 = 2;
const BLOCK_UNITS: u16 = (BLOCK * (Fixed::CELL.0 >> Fixed::FRACTION_BITS)) as u16;

#[derive(Clone, Copy, Debug)]
struct Listing {
    slot: u16,
    /// The first column and row that list this entity, so that a search reports it once.
    corner: [u8; 2],
}

/// A rectangle in whole units, ends included: its left, top, right and bottom.
#[derive(Clone, Copy, Debug)]
struct Area([u16; 4]);

impl Area {
    /// What lies west or north of the room counts as being on its edge.
    #[inline]
    fn over(Bounds { min, max }: &Bounds) -> Self {
        Self([min.x, min.y, max.x, max.y].map(|length| (length.0.max(0) >> Fixed::FRACTION_BITS) as u16))
    }

    #[inline]
    fn of(actor: &Actor) -> Self {
        Self::over(&Bounds::standing(actor.body.at, actor.reach, Fixed::ZERO).swept(actor.sweep))
    }

    #[inline]
    fn spot(self) -> Spot {
        let [left, top, right, bottom] = self.0;
        Spot(lanes([left, top, right, bottom]) ^ FAR_SIDES)
    }

    #[inline]
    fn probe(self) -> Probe {
        let [left, top, right, bottom] = self.0;
        Probe(lanes([right, bottom, left, top]) ^ FAR_SIDES | GUARDS)
    }
}

/// The top bit of each of a word's four lanes. A subtraction borrows it from a lane that is too small.
const GUARDS: u64 = 0x8000_8000_8000_8000;
/// Flipping these bits makes the last two lanes count backward.
const FAR_SIDES: u64 = 0x7fff_7fff_0000_0000;

#[inline]
fn lanes([first, second, third, fourth]: [u16; 4]) -> u64 {
    u64::from(first) | u64::from(second) << 16 | u64::from(third) << 32 | u64::from(fourth) << 48
}

/// An entity's area in one word. A search reads these and not the entities, so it stays in the cache.
#[derive(Clone, Copy, Debug, Default)]
struct Spot(u64);

/// An area that is searched: the most that each lane of a [`Spot`] that meets it can be.
#[derive(Clone, Copy)]
struct Probe(u64);

impl Probe {
    /// One subtraction compares all four sides.
    #[inline]
    fn meets(self, spot: Spot) -> bool {
        (self.0 - spot.0) & GUARDS == GUARDS
    }
}

type Listings = SmallVec<[Listing; 14]>;

/// For each block, the entities that reach into it, in the order of their slots.
#[derive(Clone, Debug)]
pub(crate) struct Blockmap {
    columns: usize,
    /// The last column and the last row.
    last: [u16; 2],
    blocks: Vec<Listings>,
    /// By slot.
    spots: Vec<Spot>,
}

impl Blockmap {
    pub(super) fn new(width: i32, height: i32) -> Self {
        let last = [width, height].map(|cells| ((cells - 1) / BLOCK) as u16);
        let [columns, rows] = last.map(|last| usize::from(last) + 1);
        Self { columns, last, blocks: vec![Listings::new(); columns * rows], spots: Vec::new() }
    }

    #[inline]
    fn covered(&self, Area([left, top, right, bottom]): Area) -> Blocks {
        let block = |unit: u16, axis: usize| (unit / BLOCK_UNITS).min(self.last[axis]) as u8;
        [[block(left, 0), block(right, 0)], [block(top, 1), block(bottom, 1)]]
    }

    fn edit(&mut self, [[left, right], [top, bottom]]: Blocks, mut change: impl FnMut(&mut Listings)) {
        for y in top..=bottom {
            let row = usize::from(y) * self.columns;
            self.blocks[row + usize::from(left)..=row + usize::from(right)].iter_mut().for_each(&mut change);
        }
    }

    pub(super) fn enter(&mut self, actor: &mut Actor) {
        let slot = Entities::slot_of(actor.handle);
        self.spots.resize(self.spots.len().max(slot + 1), Spot::default());
        let area = Area::of(actor);
        self.spots[slot] = area.spot();
        actor.listed = self.covered(area);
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
        let area = Area::of(actor);
        self.spots[Entities::slot_of(actor.handle)] = area.spot();
        if actor.listed != self.covered(area) {
            self.leave(actor);
            self.enter(actor);
        }
    }

    /// The slots of the entities that reach into the block in which a place lies.
    pub(super) fn listed_at(&self, at: Vec3) -> impl ExactSizeIterator<Item = usize> {
        let [[x, _], [y, _]] = self.covered(Area::over(&Bounds { min: at, max: at }));
        let block = &self.blocks[usize::from(y) * self.columns + usize::from(x)];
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
        let sought = Area::over(bounds);
        let probe = sought.probe();
        let [[left, right], [top, bottom]] = self.covered(sought);
        let except = if except == Entity::NOBODY { usize::MAX } else { Entities::slot_of(except) };
        for y in usize::from(top)..usize::from(bottom) + 1 {
            for x in usize::from(left)..usize::from(right) + 1 {
                for &Listing { slot, corner: [column, row] } in &self.blocks[y * self.columns + x] {
                    let slot = usize::from(slot);
                    if probe.meets(self.spots[slot]) & (slot != except)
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
