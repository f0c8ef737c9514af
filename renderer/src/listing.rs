//! The table of a frame's prisms, laid out exactly as `prism.wgsl` reads it.
//!
//! It starts with a word for each cell of each storey: the address of the first [`Entry`] of the list of prisms in that
//! cell's space, or 0. The prisms and the entries follow.

use bytemuck::{Pod, Zeroable};
use embercast_shaders::{CASTS_SHADOW, PRISM_WORDS, SEEN_THROUGH, SIDE_WORDS};
use glam::IVec2;

/// A prism's place in one space's list.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Entry {
    /// The address of the prism.
    pub(crate) prism: i32,
    /// That of the next entry, or 0.
    pub(crate) next: i32,
    /// The ledge that has the light of its top and its underside, or 0 if that is the light of the air.
    pub(crate) ledge: i32,
}

/// A prism. Its [`Side`]s follow it.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Prism {
    pub(crate) bottom: i32,
    pub(crate) top: i32,
    /// A circle round it.
    pub(crate) middle: IVec2,
    pub(crate) radius: i32,
    pub(crate) flags: i32,
    pub(crate) sides: i32,
    /// The height of the top of its sides' pictures.
    pub(crate) summit: i32,
    /// How much it darkens the corner that it makes with a floor, against what a wall does.
    pub(crate) bulk: i32,
    /// The texture of its top and its underside.
    pub(crate) cap: i32,
    /// Where a stretched cap's picture starts, and how much of its width and of its height a step east or south covers.
    pub(crate) origin: IVec2,
    pub(crate) across: IVec2,
    pub(crate) down: IVec2,
    /// The share of that picture that a cell spans.
    pub(crate) scale: i32,
}

/// One side of a prism. Seen from outside, it starts at its left, and ends where the next starts.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Side {
    pub(crate) start: IVec2,
    /// A step of one cell outward.
    pub(crate) normal: IVec2,
    /// Its start's place across its texture, and how much of that a cell covers.
    pub(crate) u: i32,
    pub(crate) u_rate: i32,
    pub(crate) texture: i32,
}

const _: () = assert!(size_of::<Prism>() == 4 * PRISM_WORDS as usize);
const _: () = assert!(size_of::<Side>() == 4 * SIDE_WORDS as usize);

impl Prism {
    pub(crate) fn is(&self, flag: i32) -> bool {
        self.flags & flag != 0
    }

    pub(crate) fn stops_light(&self) -> bool {
        self.flags & (CASTS_SHADOW | SEEN_THROUGH) == CASTS_SHADOW
    }
}

/// A prism as one space has it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Listed<'a> {
    pub(crate) prism: &'a Prism,
    pub(crate) sides: &'a [Side],
    pub(crate) ledge: i32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Listing<'a>(pub(crate) &'a [i32]);

impl<'a> Listing<'a> {
    fn records<T: Pod>(self, address: i32, count: i32) -> &'a [T] {
        bytemuck::cast_slice(&self.0[address as usize..][..count as usize * size_of::<T>() / 4])
    }

    /// The prisms of the list that starts at an address.
    pub(crate) fn list(self, first: i32) -> impl Iterator<Item = Listed<'a>> {
        let mut address = first;
        std::iter::from_fn(move || {
            let entry: &Entry = (address != 0).then(|| &self.records(address, 1)[0])?;
            let prism: &Prism = &self.records(entry.prism, 1)[0];
            address = entry.next;
            Some(Listed {
                prism,
                sides: self.records(entry.prism + PRISM_WORDS, prism.sides),
                ledge: entry.ledge,
            })
        })
    }
}
