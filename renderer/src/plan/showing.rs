//! Finds the light cells that the picture may take light from, so that moving light is added to no others.

use embercast_shaders::{FACING, ONE};
use fixedbitset::FixedBitSet;
use glam::IVec2;

use super::Room;
use super::patches::Patches;
use super::sight::Sight;
use crate::data::{Sprite, View};

pub(super) struct Showing<'a> {
    pub(super) patches: Patches,
    pub(super) room: Room<'a>,
    sight: &'a Sight,
    /// How far from a cell the light on it may be taken. Light is smoothed with that of the next light cell. A prism's
    /// side is lit from farther off, and so is a sliding wall at a detail of 1.
    margin: i32,
    /// The patches that a sprite takes its light from.
    under_sprites: &'a FixedBitSet,
}

impl<'a> Showing<'a> {
    /// It writes over `under_sprites`.
    pub(super) fn new(
        view: &View,
        room: Room<'a>,
        sight: &'a Sight,
        sprites: &[Sprite],
        under_sprites: &'a mut FixedBitSet,
    ) -> Self {
        let patches = Patches::of(view);
        let width = view.light_cell_width();
        under_sprites.clear();
        under_sprites.grow(patches.len());
        for sprite in sprites.iter().filter(|sprite| sprite.placing == FACING) {
            let foot = sprite.at.truncate();
            let under = patches.touching(foot - width / 2, foot + width / 2);
            under.for_each(|place| under_sprites.insert(patches.on(sprite.storey as usize, place)));
        }
        let margin = if view.shaped != 0 || view.detail_shift == 0 { 2 * width } else { width };
        Self { patches, room, sight, margin, under_sprites }
    }

    /// Whether it may take any from a patch.
    pub(super) fn has(&self, patch: usize) -> bool {
        let [least, most] = self.surroundings(patch);
        let storey = self.patches.storey(patch);
        let sees = |storeys: u32| self.sight.sees_any(least, most, storeys);
        self.under_sprites.contains(patch)
            || sees(1 << storey)
            || (sees(u32::MAX)
                && self.room.cells.touching(least, most).any(|at| self.takes_light(at, storey)))
    }

    /// A bit for each light cell of a patch.
    pub(super) fn cells(&self, patch: usize) -> u64 {
        if self.under_sprites.contains(patch) {
            return u64::MAX;
        }
        let [least, most] = self.surroundings(patch);
        let place = self.patches.place(patch);
        let storey = self.patches.storey(patch);
        let mut cells = 0;
        for at in self.room.cells.touching(least, most).filter(|at| self.takes_light(*at, storey)) {
            cells |=
                self.patches.light_cells_in(place, at * ONE - self.margin, (at + 1) * ONE - 1 + self.margin);
        }
        cells
    }

    /// The first point and the last of all that may take light from a patch.
    fn surroundings(&self, patch: usize) -> [IVec2; 2] {
        let [least, most] = self.patches.corners(patch);
        [least - self.margin, most + self.margin]
    }

    /// Whether what is seen at a place may take light from a storey. The air before a prism's side may be another storey's.
    fn takes_light(&self, at: IVec2, storey: usize) -> bool {
        let Room { cells, prisms, .. } = self.room;
        let seen = self.sight.storeys_seen(at);
        let shows_prisms =
            |other: usize| seen >> other & 1 != 0 && cells.list_at(prisms.listing(), at, other) != 0;
        seen >> storey & 1 != 0 || (seen != 0 && (0..cells.storeys).any(shows_prisms))
    }
}
