//! Decides which slots of the light map are to be written, and which moving lights reach each one.

use embercast_scene::Scene;
use embercast_shaders::{FACING, ONE};
use fixedbitset::FixedBitSet;

use super::Room;
use super::batch::{Batcher, LightPass};
use super::clearing::with_clearing;
use super::lamp::{fitted, lights_in_a_job, shine};
use super::patches::Patches;
use super::sight::Sight;
use super::volume::{Part, SPARE_SLOTS, Volume};
use crate::data::{Job, Light, Sprite, View};

/// Moving lights in one job. Their shadow rays stay within the 65,535 turns that Mesa allows a thread's loops.
const JOB_LIGHTS: usize = 192;

#[derive(Debug, Default)]
pub(super) struct MovingPlan {
    /// Those whose light map doesn't hold just their baked light.
    pub(super) unmapped: Vec<Part>,
    /// The lights that may be seen.
    lights: Vec<Light>,
    /// Each patch that is lit, with the number of each of its lights.
    reached: Vec<(u32, u32)>,
    /// The same for each part, in order.
    pairs: Vec<(Part, u32)>,
    /// The patches that a sprite takes its light from.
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
        let patches = Patches::of(view);
        let half = view.light_cell_width() / 2;
        // Light is smoothed over half a light cell, and at a detail of 1 a sliding wall takes its own from farther off.
        let margin = if view.detail_shift == 0 { 2 * ONE } else { 2 * half };
        self.under_sprites.clear();
        self.under_sprites.grow(patches.len());
        for sprite in
            sprites.iter().filter(|sprite| !scene.moving_lights.is_empty() && sprite.placing == FACING)
        {
            let foot = sprite.at.truncate();
            let under = patches.touching(foot - half, foot + half);
            under.for_each(|place| self.under_sprites.insert(patches.on(sprite.storey as usize, place)));
        }
        let matters = |patch: &usize| {
            let [least, most] = patches.corners(*patch);
            sight.sees_any(least - margin, most + margin, 1 << patches.storey(*patch))
                || self.under_sprites.contains(*patch)
        };
        self.job_lights = lights_in_a_job(JOB_LIGHTS, view.stacked, &scene.moving_lights);
        self.lights.clear();
        self.reached.clear();
        for light in scene.moving_lights.iter().filter(|_| view.classic == 0).map(fitted) {
            let before = self.reached.len();
            self.shone.clear();
            if view.storeys == 1 {
                self.shone.extend(patches.lit_by(&light));
            } else if patches
                .lit_by(&light)
                .flat_map(|place| patches.stack(place))
                .any(|patch| matters(&patch))
            {
                shine(&light, room.cells, patches, &mut self.shining, &mut self.shone);
            }
            let number = self.lights.len() as u32;
            self.reached
                .extend(self.shone.iter().copied().filter(matters).map(|patch| (patch as u32, number)));
            if self.reached.len() > before {
                self.lights.push(with_clearing(light, room.cells, room.prisms.listing()));
            }
        }
        self.pair_up(view, volume);
    }

    /// Finds which parts of the patches that each light shines into it reaches.
    fn pair_up(&mut self, view: &View, volume: &Volume) {
        let patches = Patches::of(view);
        self.reached.sort_by_key(|(patch, _)| *patch);
        self.pairs.clear();
        for of_patch in self.reached.chunk_by(|a, b| a.0 == b.0) {
            let patch = of_patch[0].0 as usize;
            for tier in volume.floors(patch).chain(volume.wanted(patch)) {
                let reaches = patches.reaches(view, patch, tier);
                let numbers = of_patch.iter().map(|(_, number)| *number);
                let reaching = numbers.filter(|number| reaches(&self.lights[*number as usize]));
                self.pairs.extend(reaching.map(|number| (Part { patch: patch as u32, tier }, number)));
            }
        }
    }

    /// Hands out the jobs that bring the light map up to date.
    pub(super) fn map(&mut self, volume: &Volume, batcher: &mut Batcher<'_>) {
        let job = |part: Part| {
            let job = volume.job(part.patch as usize, part.tier);
            Job { source: job.slot, wanted: volume.wanted_cells(part.patch as usize, part.tier), ..job }
        };
        self.unmapped.sort_unstable();
        self.unmapped.dedup();
        for part in self.unmapped.drain(..) {
            if self.pairs.binary_search_by_key(&part, |(part, _)| *part).is_err() {
                batcher.add(job(part), &[]);
            }
        }
        let mut crowded = Vec::new();
        for pairs in self.pairs.chunk_by(|a, b| a.0 == b.0) {
            self.unmapped.push(pairs[0].0);
            if pairs.len() > self.job_lights {
                crowded.push(pairs);
            } else {
                batcher.add(job(pairs[0].0), lights_of(&self.lights, pairs, &mut self.of_one_part));
            }
        }
        batcher.flush();
        // Those with too many lights for one job sum them in the spare slots first.
        for parts in crowded.chunks(SPARE_SLOTS) {
            let most = parts.iter().map(|pairs| pairs.len()).max().unwrap_or(0);
            batcher.pass = LightPass::Carry;
            for turn in 0..most.div_ceil(self.job_lights) {
                for (number, pairs) in parts.iter().enumerate() {
                    let Some(some) = pairs.chunks(self.job_lights).nth(turn) else { continue };
                    let own = job(pairs[0].0);
                    let slot = volume.spare_slot(number);
                    let source = if turn == 0 { own.slot } else { slot };
                    batcher.add(
                        Job { slot, source, ..own },
                        lights_of(&self.lights, some, &mut self.of_one_part),
                    );
                }
                batcher.flush();
            }
            batcher.pass = LightPass::Map;
            for (number, pairs) in parts.iter().enumerate() {
                batcher.add(Job { source: volume.spare_slot(number), ..job(pairs[0].0) }, &[]);
            }
            batcher.flush();
        }
    }
}

fn lights_of<'a>(all: &[Light], pairs: &[(Part, u32)], some: &'a mut Vec<Light>) -> &'a [Light] {
    some.clear();
    some.extend(pairs.iter().map(|(_, number)| all[*number as usize]));
    some
}
