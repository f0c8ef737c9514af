//! Decides which slots of the light map are to be written, and which moving lights reach each one.

use std::ops::Range;

use embercast_scene::Scene;
use fixedbitset::FixedBitSet;

use super::Room;
use super::batch::{Batcher, LightPass};
use super::clearing::with_clearing;
use super::lamp::{fitted, lights_in_a_job, shine};
use super::showing::Showing;
use super::sight::Sight;
use super::volume::{Part, SPARE_SLOTS, Volume, halves};
use crate::data::{Job, Light, Sprite, View};

/// Moving lights in one job. Their shadow rays stay within the 65,535 turns that Mesa allows a thread's loops.
const JOB_LIGHTS: usize = 192;

/// A slot that moving lights reach.
#[derive(Debug)]
struct Lit {
    part: Part,
    /// A bit for each of its light cells that may show in the picture.
    cells: u64,
    /// Where the plan's `numbers` has those of its lights.
    lights: Range<usize>,
}

#[derive(Debug, Default)]
pub(super) struct MovingPlan {
    /// Those whose light map doesn't hold just their baked light.
    pub(super) unmapped: Vec<Part>,
    /// The lights that may be seen.
    lights: Vec<Light>,
    /// Each patch that is lit, with the number of each of its lights.
    reached: Vec<(u32, u32)>,
    /// In the order of their parts.
    lit: Vec<Lit>,
    numbers: Vec<u32>,
    under_sprites: FixedBitSet,
    of_one_part: Vec<Light>,
    /// How many lights one job takes.
    job_lights: usize,
    /// The patches that the light in hand may shine into.
    shone: Vec<usize>,
    shining: Sight,
}

impl MovingPlan {
    /// Finds the light that may show in the picture.
    pub(super) fn gather(
        &mut self,
        view: &View,
        scene: &Scene,
        room: Room<'_>,
        sight: &Sight,
        sprites: &[Sprite],
        volume: &Volume,
    ) {
        self.lit.clear();
        self.numbers.clear();
        if view.classic != 0 || scene.moving_lights.is_empty() {
            return;
        }
        let mut under_sprites = std::mem::take(&mut self.under_sprites);
        let showing = &Showing::new(view, room, sight, sprites, &mut under_sprites);
        self.job_lights = lights_in_a_job(JOB_LIGHTS, view.stacked, &scene.moving_lights);
        self.find_patches(scene, showing);
        self.find_slots(view, volume, showing);
        self.under_sprites = under_sprites;
    }

    /// Finds the patches that each light shines into.
    fn find_patches(&mut self, scene: &Scene, showing: &Showing<'_>) {
        let Showing { patches, room, .. } = *showing;
        self.lights.clear();
        self.reached.clear();
        for light in scene.moving_lights.iter().map(fitted) {
            let before = self.reached.len();
            self.shone.clear();
            if room.cells.storeys == 1 {
                patches.lit_by(&light).for_each(|patch| self.shone.push(patch));
            } else if patches.lit_by(&light).flat_map(|place| patches.stack(place)).any(|it| showing.has(it))
            {
                shine(&light, room.cells, patches, &mut self.shining, &mut self.shone);
            }
            let number = self.lights.len() as u32;
            let shown = self.shone.iter().filter(|patch| showing.has(**patch));
            self.reached.extend(shown.map(|patch| (*patch as u32, number)));
            if self.reached.len() > before {
                self.lights.push(with_clearing(light, room.cells, room.prisms.listing()));
            }
        }
    }

    /// Finds which slots of those patches each light reaches.
    fn find_slots(&mut self, view: &View, volume: &Volume, showing: &Showing<'_>) {
        self.reached.sort_by_key(|(patch, _)| *patch);
        for of_patch in self.reached.chunk_by(|a, b| a.0 == b.0) {
            let patch = of_patch[0].0 as usize;
            let shown = showing.cells(patch);
            for tier in volume.floors(patch).chain(volume.wanted(patch)) {
                let cells = shown & volume.wanted_cells(patch, tier);
                if cells == 0 {
                    continue;
                }
                let first = self.numbers.len();
                let reaches = showing.patches.reaches(view, patch, tier, cells);
                let numbers = of_patch.iter().map(|(_, number)| *number);
                self.numbers.extend(numbers.filter(|number| reaches(&self.lights[*number as usize])));
                if self.numbers.len() > first {
                    let part = Part { patch: patch as u32, tier };
                    self.lit.push(Lit { part, cells, lights: first..self.numbers.len() });
                }
            }
        }
    }

    /// How many light cells have moving light added to them, in all their slots.
    pub(super) fn light_cells(&self) -> usize {
        self.lit.iter().map(|lit| lit.cells.count_ones() as usize).sum()
    }

    /// Hands out the jobs that bring the light map up to date.
    pub(super) fn map(&mut self, volume: &Volume, batcher: &mut Batcher<'_>) {
        let job = |part: Part, cells: u64| {
            let job = volume.job(part.patch as usize, part.tier);
            Job { source: job.slot, wanted: halves(cells), ..job }
        };
        self.unmapped.sort_unstable();
        self.unmapped.dedup();
        for part in self.unmapped.drain(..) {
            if self.lit.binary_search_by_key(&part, |lit| lit.part).is_err() {
                batcher.add(job(part, 0), &[]);
            }
        }
        let mut crowded = Vec::new();
        for lit in &self.lit {
            self.unmapped.push(lit.part);
            let numbers = &self.numbers[lit.lights.clone()];
            let own = job(lit.part, lit.cells);
            if numbers.len() > self.job_lights {
                crowded.push((own, numbers));
            } else {
                batcher.add(own, lights_of(&self.lights, numbers, &mut self.of_one_part));
            }
        }
        batcher.flush();
        // Those with too many lights for one job sum them in the spare slots first.
        for jobs in crowded.chunks(SPARE_SLOTS) {
            let most = jobs.iter().map(|(_, numbers)| numbers.len()).max().unwrap_or(0);
            batcher.pass = LightPass::Carry;
            for turn in 0..most.div_ceil(self.job_lights) {
                for (spare, (own, numbers)) in jobs.iter().enumerate() {
                    let Some(some) = numbers.chunks(self.job_lights).nth(turn) else { continue };
                    let slot = volume.spare_slot(spare);
                    let source = if turn == 0 { own.slot } else { slot };
                    batcher.add(
                        Job { slot, source, ..*own },
                        lights_of(&self.lights, some, &mut self.of_one_part),
                    );
                }
                batcher.flush();
            }
            batcher.pass = LightPass::Map;
            for (spare, (own, _)) in jobs.iter().enumerate() {
                batcher.add(Job { source: volume.spare_slot(spare), ..*own }, &[]);
            }
            batcher.flush();
        }
    }
}

fn lights_of<'a>(all: &[Light], numbers: &[u32], some: &'a mut Vec<Light>) -> &'a [Light] {
    some.clear();
    some.extend(numbers.iter().map(|number| all[*number as usize]));
    some
}
