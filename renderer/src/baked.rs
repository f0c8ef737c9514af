//! Reads baked light out of its slots.

use glam::{IVec2, UVec2, UVec3};

use crate::data::{Slot, within_slot};
use crate::plan::{Plan, Space};

/// The baked light of one light cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LightCell {
    floor: [u16; 3],
}

impl LightCell {
    /// The red, green and blue on the floor. 256 shows a texture as painted. A wall or a hole has the ambient light.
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
    /// For the place of each of the scene's light cells, row by row, those of the renderer's that it is made of.
    pub(crate) fn parts(self) -> impl Iterator<Item = impl Iterator<Item = IVec2>> {
        let view = &self.plan.view;
        let finer = view.detail_shift.saturating_sub(self.plan.scene_shift);
        let coarser = self.plan.scene_shift.saturating_sub(view.detail_shift);
        let across = 1 << finer;
        let size = view.grid << self.plan.scene_shift;
        (0..size.element_product()).map(move |index| {
            let corner: IVec2 = (IVec2::new(index % size.x, index / size.x) * across) >> coarser;
            (0..across * across).map(move |part| corner + IVec2::new(part % across, part / across))
        })
    }

    /// The scene's light cells, row by row and storey by storey. Each is the mean of its parts.
    pub(crate) fn light_cells(self) -> Vec<LightCell> {
        let view = &self.plan.view;
        let finer = view.detail_shift.saturating_sub(self.plan.scene_shift);
        let mut cells = Vec::new();
        for storey in 0..view.storeys as usize {
            cells.extend(self.parts().map(|parts| {
                let sum: UVec3 = parts.map(|at| self.floor(at, storey)).sum();
                LightCell { floor: (sum >> (2 * finer)).to_array().map(|it| it as u16) }
            }));
        }
        cells
    }

    fn floor(self, at: IVec2, storey: usize) -> UVec3 {
        let view = &self.plan.view;
        let is_own = |space: &Space| usize::from(space.storey) == storey && space.is_open();
        if storey > 0 && !self.plan.layout.cells().get(at >> view.detail_shift, storey).is_some_and(is_own) {
            return view.ambient.as_uvec3();
        }
        let slot = self.slots.get(self.plan.lights.volume().floor_slot(at, storey) as usize);
        let words = slot.map_or(UVec2::ZERO, |slot| slot[within_slot(at)].floor);
        UVec3::new(words.x, words.x >> 16, words.y) & 0xffff
    }
}
