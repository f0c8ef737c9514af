//! Holds the CPU's light cells and light map, and runs the jobs that keep them up to date.

use embercast_scene::Scene;
use embercast_shaders::{LIGHT_LAYERS, PATCH, SHADOW_RAYS};
use glam::IVec2;
use rayon::prelude::*;

use super::bake::{AddLights, Baker, Sum, pack_sum, unpack_sum};
use super::bounce::Bouncer;
use super::grid::Grid;
use super::words::Words;
use super::{Painter, light};
use crate::data::{Job, Light, LightCell};
use crate::plan::{Batch, LightPass, Plan};

const PATCH_CELLS: usize = (PATCH * PATCH) as usize;

#[derive(Debug, Default)]
pub(super) struct Lighter {
    /// The light cells before any light has bounced.
    direct: Vec<LightCell>,
    pub(super) baked: Vec<LightCell>,
    pub(super) map: Vec<u32>,
    /// Each job's results, until they are put in their places.
    new_cells: Vec<[LightCell; PATCH_CELLS]>,
    new_words: Vec<[[u32; LIGHT_LAYERS as usize]; PATCH_CELLS]>,
}

impl Lighter {
    /// Runs the plan's jobs, and tells whether any of them baked.
    pub(super) fn update(&mut self, plan: &mut Plan, scene: &Scene, painter: Painter) -> bool {
        let (view, grid) =
            (&plan.view, &Grid { size: plan.view.grid, cells: &scene.cells, atlas: Words::new(&plan.atlas) });
        let size = view.light_cells();
        let count = size.element_product() as usize;
        self.direct.resize(count, LightCell::default());
        self.baked.resize(count, LightCell::default());
        self.map.resize(count * LIGHT_LAYERS as usize, 0);
        let ambient =
            Sum { floor: view.ambient, middle: view.ambient, ceiling: view.ambient, lean: IVec2::ZERO };
        let lit = |job: &Job, lights: &[Light], ray_count: i32, before: Option<&[LightCell]>| {
            let (mut cells, mut count) = ([Default::default(); PATCH_CELLS], 0);
            for (cell, (at, index)) in cells.iter_mut().zip(cells_of(job, size)) {
                (*cell, count) =
                    ((at, before.map_or(ambient, |before| unpack_sum(&before[index]))), count + 1);
            }
            if !lights.is_empty() {
                painter.run(AddLights(Baker { view, grid, lights, ray_count }, &mut cells[..count]));
            }
            cells
        };
        plan.lights.run(view, &scene.moving_lights, |pass, batch| match pass {
            LightPass::Bake => {
                run(batch, &mut self.new_cells, |job, lights, results| {
                    let cells = lit(job, lights, SHADOW_RAYS, (job.fresh == 0).then_some(&self.direct));
                    results.iter_mut().zip(&cells).for_each(|(result, (_, sum))| *result = pack_sum(*sum, 0));
                });
                placed(batch, size, &self.new_cells).for_each(|(index, cell)| self.direct[index] = cell);
            }
            LightPass::Bounce => {
                let bouncer = Bouncer { view, grid, direct: &self.direct };
                run(batch, &mut self.new_cells, |job, _, results| {
                    results
                        .iter_mut()
                        .zip(cells_of(job, size))
                        .for_each(|(result, (at, _))| *result = bouncer.bounce(at));
                });
                placed(batch, size, &self.new_cells).for_each(|(index, cell)| self.baked[index] = cell);
            }
            LightPass::Map => {
                run(batch, &mut self.new_words, |job, lights, results| {
                    let cells = lit(job, lights, 1, Some(&self.baked));
                    for ((result, (_, sum)), (_, index)) in
                        results.iter_mut().zip(&cells).zip(cells_of(job, size))
                    {
                        *result = light::map_light(&self.baked[index], *sum);
                    }
                });
                placed(batch, size, &self.new_words).for_each(|(index, words)| {
                    (0..).zip(words).for_each(|(layer, word)| self.map[layer * count + index] = word);
                });
            }
        })
    }
}

/// The light cells of a job's patch that are inside the room, each with its index.
fn cells_of(job: &Job, size: IVec2) -> impl Iterator<Item = (IVec2, usize)> + use<> {
    let (start, end) = (job.corner, (job.corner + PATCH).min(size));
    (start.y..end.y)
        .flat_map(move |y| (start.x..end.x).map(move |x| (IVec2::new(x, y), (y * size.x + x) as usize)))
}

/// Does `work` for every job of a batch, with its lights, on all cores.
fn run<T: Copy + Default + Send>(
    batch: &Batch,
    results: &mut Vec<[T; PATCH_CELLS]>,
    work: impl Fn(&Job, &[Light], &mut [T]) + Sync,
) {
    results.resize(results.len().max(batch.jobs.len()), [T::default(); PATCH_CELLS]);
    results.par_iter_mut().zip(&batch.jobs).for_each(|(results, job)| {
        work(job, &batch.lights[job.first as usize..][..job.count as usize], results);
    });
}

/// Each result of a batch, with its light cell's index.
fn placed<T: Copy>(
    batch: &Batch,
    size: IVec2,
    results: &[[T; PATCH_CELLS]],
) -> impl Iterator<Item = (usize, T)> {
    let jobs = batch.jobs.iter().zip(results);
    jobs.flat_map(move |(job, results)| {
        cells_of(job, size).zip(results).map(|((_, index), result)| (index, *result))
    })
}
