//! Gathers the jobs of a light pass into batches, each short enough for a system's watchdog to leave the GPU alone.

use embercast_shaders::{BOUNCE_STEPS, PATCH, SHADOW_RAYS};
use glam::IVec2;

use crate::data::{Job, Light, View};

/// The most steps in one batch, where a step is a patch's rays crossing one cell, or about as much work.
pub(super) const BATCH_STEPS: usize = 1 << 19;
/// What any job, and each of its lights, costs besides its rays.
const OVERHEAD: usize = 16;
/// So no batch has more jobs, or more lights, than this.
pub(crate) const BATCH_ITEMS: usize = BATCH_STEPS / OVERHEAD;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LightPass {
    /// Adds lights to the direct light.
    Bake,
    /// Writes the baked light cells from the direct light.
    Bounce,
    /// Adds moving lights to a copy of the baked light.
    Carry,
    /// Writes the light map from that or the baked light, and more moving lights.
    Map,
}

/// Jobs that may run at once: none reads or writes a slot that another writes.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    pub(crate) jobs: Vec<Job>,
    pub(crate) lights: Vec<Light>,
    steps: usize,
}

impl Batch {
    /// Whether a GPU may be given other work along with it.
    pub(crate) fn is_short(&self) -> bool {
        self.steps <= BATCH_STEPS / 8
    }

    pub(crate) fn lights_of(&self, job: &Job) -> &[Light] {
        &self.lights[job.first as usize..][..job.count as usize]
    }
}

/// Fills a batch with the jobs of one pass, and runs it whenever it is full.
pub(super) struct Batcher<'a> {
    pub(super) view: &'a View,
    pub(super) pass: LightPass,
    pub(super) batch: &'a mut Batch,
    pub(super) run: &'a mut dyn FnMut(LightPass, &Batch),
}

impl Batcher<'_> {
    pub(super) fn add(&mut self, job: Job, lights: &[Light]) {
        let steps = self.steps(&job, lights);
        if self.batch.steps + steps > BATCH_STEPS {
            self.flush();
        }
        let batch = &mut *self.batch;
        batch.jobs.push(Job { first: batch.lights.len() as i32, count: lights.len() as i32, ..job });
        batch.lights.extend(lights);
        batch.steps += steps;
    }

    pub(super) fn flush(&mut self) {
        if !self.batch.jobs.is_empty() {
            (self.run)(self.pass, self.batch);
        }
        self.batch.jobs.clear();
        self.batch.lights.clear();
        self.batch.steps = 0;
    }

    fn steps(&self, job: &Job, lights: &[Light]) -> usize {
        const BOUNCE_RAYS: usize = 8;
        if self.pass == LightPass::Bounce {
            return 2 * BOUNCE_RAYS * BOUNCE_STEPS as usize + OVERHEAD * job.tiers as usize;
        }
        // Among storeys, each of a ray's three heights may go its own way.
        let ways = (3 * self.view.stacked as usize).max(1);
        let rays = ways * if self.pass == LightPass::Bake { SHADOW_RAYS as usize } else { 1 };
        let shift = self.view.detail_shift;
        let [first, last] = [job.corner >> shift, (job.corner + PATCH - 1) >> shift];
        let farthest = |light: &Light| {
            let home: IVec2 = light.at.truncate() >> 16;
            (home - first).abs().max((home - last).abs()).element_sum() as usize
        };
        OVERHEAD + lights.iter().map(|light| OVERHEAD + rays * farthest(light)).sum::<usize>()
    }
}
