//! Holds the CPU's light cells and light map, and runs the jobs that keep them up to date.

use embercast_shaders::{LIGHT_LAYERS, PATCH, SHADOW_RAYS};
use embercast_system::threads::parallel::*;
use glam::IVec2;

use super::Painter;
use super::bake::{AddLights, Baker, Output};
use super::bounce::Bouncer;
use super::grid::Grid;
use super::light::MappedSlot;
use crate::data::{Job, PackedLight, SLOT_CELLS, Slot, View};
use crate::plan::{Batch, LightPass, Plan};

#[derive(Debug, Default)]
pub(super) struct Lighter {
    /// The light cells before any light has bounced.
    direct: Vec<Slot>,
    pub(super) baked: Vec<Slot>,
    pub(super) map: Vec<u32>,
    /// Each job's results, until they are put in their places.
    new_slots: Vec<Slot>,
    new_stacks: Vec<Vec<Slot>>,
    new_words: Vec<MappedSlot>,
}

const DARK: Slot = [PackedLight::DARK; SLOT_CELLS];

impl Lighter {
    /// Runs the plan's jobs, and tells whether any of them baked.
    pub(super) fn update(&mut self, plan: &mut Plan, painter: Painter) -> bool {
        let view = &plan.view.clone();
        self.direct.resize(view.slots(), DARK);
        self.baked.resize(view.slots(), DARK);
        self.map.resize(view.slots() * SLOT_CELLS * LIGHT_LAYERS as usize, 0);
        plan.light(|tables, pass, batch| {
            self.run(view, &Grid::new(tables, view.stacked != 0), painter, pass, batch)
        })
    }

    fn run(&mut self, view: &View, grid: &Grid<'_>, painter: Painter, pass: LightPass, batch: &Batch) {
        let add_lights = |job: &Job, ray_count: i32, from: &[Slot], output: Output<'_>| {
            let baker = Baker { view, grid, job, lights: batch.lights_of(job), ray_count };
            let before = usize::try_from(job.source).ok().map(|slot| &from[slot]);
            painter.run(AddLights { baker, before, output });
        };
        match pass {
            LightPass::Bake | LightPass::Carry => {
                let (slots, ray_count) = if pass == LightPass::Bake {
                    (&mut self.direct, SHADOW_RAYS)
                } else {
                    (&mut self.baked, 1)
                };
                run(batch, &mut self.new_slots, DARK, |job, result| {
                    add_lights(job, ray_count, slots, Output::Cells(result));
                });
                for (job, result) in batch.jobs.iter().zip(&self.new_slots) {
                    slots[job.slot as usize] = *result;
                }
            }
            LightPass::Bounce => {
                let bouncer = Bouncer { view, grid: *grid, direct: &self.direct };
                run(batch, &mut self.new_stacks, Vec::new(), |job, results| {
                    results.resize(1 + job.tiers as usize, DARK);
                    bouncer.bounce(job, results);
                });
                for (job, results) in batch.jobs.iter().zip(&self.new_stacks) {
                    self.baked[job.slot as usize] = results[0];
                    self.baked[job.source as usize..][..results.len() - 1].copy_from_slice(&results[1..]);
                }
            }
            LightPass::Map => {
                run(batch, &mut self.new_words, [[0; _]; _], |job, result| {
                    add_lights(job, 1, &self.baked, Output::Words(result));
                });
                for (job, result) in batch.jobs.iter().zip(&self.new_words) {
                    put_in_map(view, &mut self.map, job.slot, result);
                }
            }
        }
    }
}

fn put_in_map(view: &View, map: &mut [u32], slot: i32, mapped: &MappedSlot) {
    const ROW: usize = PATCH as usize;
    let start = view.map_address(slot, IVec2::ZERO) as usize;
    let pitch = view.map_size().x as usize;
    for (layer, words) in map.chunks_exact_mut(view.slots() * SLOT_CELLS).zip(mapped) {
        for (y, row) in words.chunks_exact(ROW).enumerate() {
            layer[start + y * pitch..][..ROW].copy_from_slice(row);
        }
    }
}

/// Does `work` for every job of a batch, on all cores.
fn run<T: Clone + Send>(batch: &Batch, results: &mut Vec<T>, blank: T, work: impl Fn(&Job, &mut T) + Sync) {
    results.resize(results.len().max(batch.jobs.len()), blank);
    results.par_iter_mut().zip(&batch.jobs).for_each(|(result, job)| work(job, result));
}
