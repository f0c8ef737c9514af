//! Reads baked light out of its slots.

use glam::{IVec2, UVec2, UVec3};

use crate::data::{Slot, within_slot};
use crate::plan::Plan;

/// The baked light of one light cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LightCell {
    floor: [u16; 3],
}

impl LightCell {
    /// The red, green and blue on the floor. 256 shows a texture as painted.
    pub fn floor(&self) -> [u16; 3] {
        self.floor
    }
}

/// A renderer's baked light, and the plan that says where it lies.
#[derive(Clone, Copy)]
pub(crate) struct Baked<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) slots: &'a [Slot],
}

impl Baked<'_> {
    /// For each of the scene's light cells, row by row, those of the renderer's that it is made of.
    pub(crate) fn parts(self) -> impl Iterator<Item = impl Iterator<Item = IVec2>> {
        let across = 1 << self.plan.split_shift;
        let size = self.plan.view.light_cells() / across;
        (0..size.element_product()).map(move |index| {
            let corner = IVec2::new(index % size.x, index / size.x) * across;
            (0..across * across).map(move |part| corner + IVec2::new(part % across, part / across))
        })
    }

    /// The scene's light cells, row by row. Each is the mean of its parts.
    pub(crate) fn light_cells(self) -> Vec<LightCell> {
        let floor = |at: IVec2| {
            let words = self
                .slots
                .get(self.plan.view.base_slot(at) as usize)
                .map_or(UVec2::ZERO, |slot| slot[within_slot(at)].floor);
            UVec3::new(words.x, words.x >> 16, words.y) & 0xffff
        };
        let mean = |sum: UVec3| LightCell {
            floor: (sum >> (2 * self.plan.split_shift)).to_array().map(|it| it as u16),
        };
        self.parts().map(|parts| mean(parts.map(floor).sum())).collect()
    }
}
