//! A callback's safe view of the extension `embercast.space`: storeys, walking among shapes, and decals.

use super::{Call, is_ok};
use crate::abi::{EcSpace, EcStr, EcWalk};
use crate::sdk::{Body, Contact};
use crate::{CellPos, Entity, Fixed, Vec3};

/// How many places of a route are asked for at first.
const USUAL_ROUTE: usize = 256;

/// Where the call's body is to walk, and what it keeps clear of.
#[derive(Clone, Copy, Debug, Default)]
pub struct Walk<'a> {
    /// Where its feet start.
    pub from: Vec3,
    /// Where they are to end.
    pub to: Vec3,
    /// How far from `from` a route may lead along x or y; zero for anywhere in the room.
    pub range: Fixed,
    /// `EC_THROUGH_DOORS` or `EC_THROUGH_UNLOCKED_DOORS`, or 0.
    pub options: u32,
    /// The entities that it goes round. Other bodies are no obstacle.
    pub avoid: &'a [Entity],
}

impl From<Walk<'_>> for EcWalk {
    fn from(Walk { from, to, range, options, avoid }: Walk<'_>) -> Self {
        let size = size_of::<Self>() as u64;
        Self { size, from, to, range, options, avoid: avoid.as_ptr(), avoid_count: avoid.len() as u64 }
    }
}

/// Calls one of the extension's functions, and gives whether it answered `EC_OK`.
macro_rules! ask_space {
    ($call:ident.$function:ident($($argument:expr),*)) => {{
        let function = $call.space().$function;
        // SAFETY: the call is live, and each use passes pointers to values of the declared types and sizes.
        is_ok(unsafe { function($call.raw, $($argument),*) })
    }};
}

impl Call {
    fn space(&self) -> &EcSpace {
        // SAFETY: this is the table that goes by this name.
        unsafe { self.table("embercast.space").0 }
    }

    /// How many storeys the room has, with the ground.
    #[inline]
    pub fn storeys(&self) -> usize {
        self.raw().storeys as usize
    }

    /// Whether the room has only the ground, and no shape in its grid or its legend.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.raw().is_plain != 0
    }

    /// The height that a storey's cells count from, if there is such a storey.
    pub fn level(&self, storey: usize) -> Option<Fixed> {
        let storey = u32::try_from(storey).ok()?;
        let mut level = Fixed::ZERO;
        ask_space!(self.level(storey, &raw mut level)).then_some(level)
    }

    /// The cell that a point is in, whether in its air or in its floor. Under a hole, that is the cell below.
    #[inline]
    pub fn cell_at(&self, point: Vec3) -> CellPos {
        let mut cell = point.cell();
        if self.storeys() > 1 {
            ask_space!(self.cell_at(point, &raw mut cell));
        }
        cell
    }

    /// The middle of a cell, at the height of its floor; on a slope, at that of its foot.
    pub fn floor_of(&self, cell: CellPos) -> Vec3 {
        Vec3 { z: self.cell(cell).low, ..cell.middle() }
    }

    /// The entities that reach into a cell, and not only over or under it, each with its body.
    pub fn bodies_in(&self, cell: CellPos) -> Vec<(Entity, Body)> {
        let mut bodies = self.all_nearby(cell.middle(), Fixed(Fixed::CELL.0 / 2));
        bodies.retain(|(_, body)| self.cell_at(Vec3 { z: body.at.z, ..cell.middle() }) == cell);
        bodies
    }

    /// Takes away the floor of a cell above the ground, unless it is over a wall, glass or a door.
    pub fn make_hole(&mut self, cell: CellPos) -> bool {
        ask_space!(self.make_hole(cell))
    }

    /// As [`trace`](Self::trace), with the surface that is met.
    pub fn contact(&self, from: Vec3, to: Vec3, options: u32) -> Option<Contact> {
        let mut contact = Contact::default();
        ask_space!(self.trace(from, to, options, &raw mut contact)).then_some(contact)
    }

    /// Where the call's body would stand after walking in a straight line, up and down steps, if it can.
    pub fn walk(&self, walk: Walk<'_>) -> Option<Vec3> {
        let walk = EcWalk::from(walk);
        let mut end = Vec3::ZERO;
        ask_space!(self.walk(&raw const walk, &raw mut end)).then_some(end)
    }

    /// A short way for the call's body, up stairs and round shapes, with a straight walk from each place to the next.
    /// It is empty if there is none.
    pub fn route(&self, walk: Walk<'_>) -> Vec<Vec3> {
        let walk = EcWalk::from(walk);
        let mut places = vec![Vec3::ZERO; USUAL_ROUTE];
        loop {
            let room = places.len();
            let mut count = room as u32;
            if !ask_space!(self.route(&raw const walk, places.as_mut_ptr(), &raw mut count)) {
                return Vec::new();
            }
            places.resize(count as usize, Vec3::ZERO);
            if places.len() <= room {
                return places;
            }
        }
    }

    /// Paints a sprite on the wall, floor, ceiling or shape that stops a line, so wide or else at its own size.
    pub fn add_decal(&mut self, sprite: &str, from: Vec3, to: Vec3, width: Option<Fixed>) -> bool {
        ask_space!(self.add_decal(EcStr::new(sprite), from, to, width.unwrap_or_default()))
    }

    /// Takes away the decals that play has added within a radius of a place.
    pub fn remove_decals(&mut self, at: Vec3, radius: Fixed) {
        ask_space!(self.remove_decals(at, radius));
    }
}
