//! Finds what a room's cells and its own prisms need: in all of it, or only round what has changed.

use embercast_shaders::ONE;
use glam::IVec2;

use super::{TIER_SHIFTS, Volume, has_room_for_floors};
use crate::data::View;
use crate::plan::Room;
use crate::plan::demand::{Demand, Surveyor};
use crate::plan::floors::Floors;
use crate::plan::outline::Extent;

impl Volume {
    /// Surveys all of a room, which has these floors.
    pub(in crate::plan) fn survey(&mut self, view: &View, room: Room<'_>, floors: Vec<Floors>) {
        self.floor_slots = Floors::slots(&floors, self.patches);
        self.floors_wanted = floors;
        self.standing.clear();
        self.standing.resize(self.patches.len(), Demand::NONE);
        self.add_demands(view, room, room.cells.places(), room.prisms.fixed());
        self.standing_tiers =
            TIER_SHIFTS.map(|shift| self.standing.iter().map(|it| it.tiers(shift).len()).sum());
        self.wanted.clone_from(&self.standing);
        self.asking.clear();
        self.asking.extend(0..self.patches.len());
    }

    /// Comes to what [`survey`](Self::survey) would, if only some places have changed since. It gives how many it has
    /// looked at, unless the floors have come to need too many slots.
    ///
    /// What a place needs is added to patches that have it already too, which leaves those as they are.
    pub(in crate::plan) fn survey_round(
        &mut self,
        view: &View,
        room: Room<'_>,
        changed: &[IVec2],
    ) -> Option<usize> {
        let patches = self.patches;
        // Nothing needs light farther from itself than this.
        let reach = 3 * view.light_cell_width() / 2 + 1;
        let near = |at: &IVec2| patches.touching(at * ONE - reach, (at + 1) * ONE + reach);
        let mut stirred: Vec<usize> = changed.iter().flat_map(near).collect();
        stirred.sort_unstable();
        stirred.dedup();
        let sources = |place: &usize| {
            let [least, most] = patches.corners(*place);
            room.cells.touching(least - reach, most + reach)
        };
        let mut places: Vec<IVec2> = stirred.iter().flat_map(sources).collect();
        places.sort_unstable_by_key(|at| at.to_array());
        places.dedup();

        let all = || stirred.iter().flat_map(|place| patches.stack(*place));
        for patch in all() {
            self.tally(patch, |sum, part| sum - part);
            self.floors_wanted[patch] = Floors::least(patches, patch);
            self.standing[patch] = Demand::NONE;
        }
        for at in places.iter().filter(|_| view.stacked != 0) {
            Floors::add_needs(&mut self.floors_wanted, view, room.cells, room.prisms.listing(), *at);
        }
        let is_near = |prism: &Extent| {
            let mut under = patches.touching(prism.least.truncate() - reach, prism.most.truncate() + reach);
            under.any(|place| stirred.binary_search(&place).is_ok())
        };
        self.add_demands(view, room, places.iter().copied(), room.prisms.fixed().filter(is_near));
        for patch in all() {
            self.tally(patch, |sum, part| sum + part);
            self.wanted[patch] = self.standing[patch];
            self.asking.push(patch);
        }
        has_room_for_floors(self.floor_slots, patches).then_some(places.len())
    }

    /// Takes what a patch needs into the room's sums, or out of them.
    fn tally(&mut self, patch: usize, change: fn(usize, usize) -> usize) {
        let floors = self.floors_wanted[patch].count - Floors::least(self.patches, patch).count;
        self.floor_slots = change(self.floor_slots, floors as usize);
        for (sum, shift) in self.standing_tiers.iter_mut().zip(TIER_SHIFTS) {
            *sum = change(*sum, self.standing[patch].tiers(shift).len());
        }
    }

    fn add_demands(
        &mut self,
        view: &View,
        Room { cells, .. }: Room<'_>,
        places: impl Iterator<Item = IVec2>,
        prisms: impl Iterator<Item = Extent>,
    ) {
        if view.classic != 0 {
            return;
        }
        let add = &mut |patch: usize, demand: Demand| self.standing[patch].add(demand);
        let mut surveyor = Surveyor { view, patches: self.patches, cells, add };
        for at in places {
            cells.stack(at).filter(|space| space.is_open()).for_each(|space| surveyor.space(at, space));
        }
        prisms.for_each(|prism| surveyor.prism(&prism));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use embercast_scene::{Cell, Corner, Fit, Matter, Prism, Scene, Shape, TextureId};
    use glam::UVec2;
    use rand::rngs::Xoshiro256PlusPlus as Dice;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::PictureSize;
    use crate::plan::Plan;

    const EDGE: i32 = 14;

    fn cell(dice: &mut Dice, storey: i32) -> Cell {
        let shapes = [Shape::Open, Shape::Open, Shape::Open, Shape::Wall, Shape::DoorEastWest, Shape::Hole];
        let shape = shapes[dice.random_range(0..5 + storey) as usize];
        let floor = (storey * 4 * Cell::HEIGHT_STEPS) as i16;
        let low = floor + 256 * dice.random_range(0..2) as i16;
        let high = low + 1024 * (1 + dice.random_range(0..3)) as i16;
        Cell { shape, low, high, underside: floor - 64, sky: dice.random_range(0..5) == 0, ..Cell::default() }
    }

    fn block(dice: &mut Dice) -> Prism {
        let least =
            IVec2::new(dice.random_range(0..4 * EDGE - 4), dice.random_range(0..4 * EDGE - 4)) * ONE / 4;
        let corners =
            [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|corner| least + corner * ONE * 3 / 4);
        let corners = corners.map(|at| Corner { at, texture: TextureId(0), mirrored: false });
        Prism {
            corners: corners.into_iter().collect(),
            bottom: 0,
            top: ONE / 2 * (1 + dice.random_range(0..5)),
            cap: TextureId(0),
            matter: Matter::Solid,
            fit: Fit::Tiled,
            casts_shadow: true,
        }
    }

    #[test]
    fn a_survey_round_a_change_finds_what_a_whole_one_does() {
        let dice = &mut Dice::seed_from_u64(1);
        for detail in [1, 2, 4, 8] {
            for (storeys, prisms) in [(1, 0), (2, 0), (1, 9), (2, 9)] {
                let area = EDGE * EDGE;
                let cells = (0..storeys * area).map(|index| cell(dice, index / area)).collect();
                let mut scene =
                    Scene { detail, ..Scene::new(Arc::default(), UVec2::splat(EDGE as u32), cells) };
                let mut plan = Plan::default();
                for round in 0..12 {
                    let index = dice.random_range(0..storeys * area);
                    *scene.cells.edit(index as usize) = cell(dice, index / area);
                    if round % 4 == 0 {
                        let kept = scene.prisms.iter().skip(1).cloned();
                        scene.prisms =
                            kept.chain(std::iter::repeat_with(|| block(dice))).take(prisms).collect();
                    }
                    let mut fresh = Plan::default();
                    plan.update(&scene, PictureSize::LEAST);
                    fresh.update(&scene, PictureSize::LEAST);
                    let [mended, whole] = [&plan, &fresh].map(|plan| {
                        let it = plan.lights.volume();
                        (&it.standing, &it.floors_wanted, it.standing_tiers, it.floor_slots)
                    });
                    assert!(
                        mended == whole,
                        "detail {detail}, {storeys} storeys, {prisms} prisms, round {round}"
                    );
                }
            }
        }
    }
}
