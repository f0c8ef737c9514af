//! Addresses that are worked out for many rows first, and looked up afterwards.

use embercast_shaders::LONGEST_STRIDE;

use super::Lanes;
use crate::cpu::words::Words;

/// A ramp's worth of addresses of one table, in each lane.
pub(in crate::cpu) struct Addresses<'a, N> {
    table: Words<'a>,
    rows: [N; LONGEST_STRIDE as usize],
}

/// The words at some [`Addresses`].
#[derive(Clone, Copy)]
pub(in crate::cpu) struct Addressed<'a, N> {
    table: Words<'a>,
    rows: &'a [N; LONGEST_STRIDE as usize],
}

impl<'a, N: Lanes> Addresses<'a, N> {
    #[inline(always)]
    pub(in crate::cpu) fn of(table: Words<'a>) -> Self {
        Self { table, rows: [0.into(); _] }
    }

    /// Takes so many addresses, in their order.
    #[inline(always)]
    pub(in crate::cpu) fn fill(&mut self, count: usize, mut next: impl FnMut() -> N) -> Addressed<'_, N> {
        let table = self.table;
        for row in &mut self.rows[..count] {
            *row = next().inside(table);
            N::prefetch(table.as_ptr().wrapping_add(row.first() as u32 as usize));
        }
        Addressed { table, rows: &self.rows }
    }
}

impl<N: Lanes> Addressed<'_, N> {
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(in crate::cpu) fn at(self, number: usize) -> N {
        // SAFETY: `of` and `fill` are all that write the rows, with 0 and with what `inside` gives for this table.
        unsafe { self.rows[number % self.rows.len()].look_up_stored(self.table) }
    }
}
