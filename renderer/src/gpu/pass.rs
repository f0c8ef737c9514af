//! Runs passes, with the resources that they use bound by their names.

use std::sync::Arc;

use glam::IVec3;

use super::Gpu;
use super::pipelines::{Pass, Pipelines};
use super::resources::{LIST_BYTES, Resources, no_tallies};
use super::timer::Timer;
use crate::DrawStage;
use crate::data::{Round, View};

/// How many workgroups a pass has.
#[derive(Clone, Copy, Debug)]
pub(super) enum Groups {
    /// If this is none, the pass is skipped.
    Counted(IVec3),
    /// Enough for the slats that `list_slats` has put in the list with this number.
    Slats(i32),
}

/// A pass, with the stage that its time counts for.
pub(super) type Step = (DrawStage, Pass, Groups);

#[derive(Debug)]
pub(super) struct Shaders {
    pub(super) gpu: Gpu,
    pub(super) pipelines: Arc<Pipelines>,
    pub(super) resources: Resources,
    pub(super) timer: Timer,
    /// By their passes' numbers.
    bound: Vec<Option<wgpu::BindGroup>>,
}

impl Shaders {
    pub(super) fn new(gpu: &Gpu, pipelines: Arc<Pipelines>) -> Self {
        let resources = Resources::new(gpu);
        Self {
            gpu: gpu.clone(),
            pipelines,
            resources,
            timer: Timer::default(),
            bound: vec![None; Pass::COUNT],
        }
    }

    pub(super) fn bind(&self, entry: &str, layout: &wgpu::BindGroupLayout) -> wgpu::BindGroup {
        let used =
            embercast_shaders::BINDINGS.iter().filter(|(name, _)| *name == entry).flat_map(|(_, used)| *used);
        let entries: Vec<wgpu::BindGroupEntry<'_>> = used
            .map(|&(name, binding)| wgpu::BindGroupEntry {
                binding,
                resource: self.resources.named(entry, name),
            })
            .collect();
        self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(entry),
            layout,
            entries: &entries,
        })
    }

    /// Has each pass bound again, once a resource has been replaced.
    pub(super) fn unbind(&mut self) {
        self.bound.fill(None);
    }

    /// [`run`](Self::run), for passes that read a round.
    pub(super) fn run_round(&mut self, view: &View, round: &Round, steps: &[Step]) {
        self.gpu.queue.write_buffer(&self.resources.round, 0, bytemuck::bytes_of(round));
        self.gpu.queue.write_buffer(&self.resources.tallies, 0, bytemuck::bytes_of(&no_tallies(view)));
        self.run(steps);
    }

    /// Submits passes that run one after another.
    pub(super) fn run(&mut self, steps: &[Step]) {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        for stage in steps.chunk_by(|a, b| a.0 == b.0) {
            let timestamp_writes = self.timer.writes_for(stage[0].0);
            let mut compute =
                encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes });
            for &(_, pass, groups) in stage {
                if matches!(groups, Groups::Counted(count) if count.min_element() == 0) {
                    continue;
                }
                let pipeline = self.pipelines.get(pass);
                let number = pass.number();
                if self.bound[number].is_none() {
                    self.bound[number] = Some(self.bind(pass.entry, &pipeline.get_bind_group_layout(0)));
                }
                compute.set_pipeline(pipeline);
                compute.set_bind_group(0, self.bound[number].as_ref(), &[]);
                match groups {
                    Groups::Counted(count) => {
                        compute.dispatch_workgroups(count.x as u32, count.y as u32, count.z as u32)
                    }
                    Groups::Slats(list) => compute
                        .dispatch_workgroups_indirect(&self.resources.tallies, list as u64 * LIST_BYTES),
                }
            }
        }
        self.gpu.queue.submit([encoder.finish()]);
    }
}
