//! One entry point of the shaders, with the resources that it uses bound by their names.

use std::cell::OnceCell;

use glam::IVec3;

use super::Gpu;
use super::resources::Resources;

/// What a pass is compiled to deal with. Each is an `override` of that name in `data.wgsl`, so that what a frame doesn't
/// use costs it nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Uses {
    pub(super) shaped: bool,
    pub(super) marked: bool,
}

#[derive(Debug, Default)]
struct Compiled {
    pipeline: OnceCell<wgpu::ComputePipeline>,
    bound: OnceCell<wgpu::BindGroup>,
}

/// A compute pass. It is compiled when it is first needed, and bound again after [`unbind`](Self::unbind).
#[derive(Debug)]
pub(super) struct Pass {
    entry: &'static str,
    pub(super) uses: Uses,
    /// One for each combination of `uses`.
    compiled: [Compiled; 4],
}

/// What a pass is made from.
#[derive(Debug)]
pub(super) struct Shaders {
    pub(super) gpu: Gpu,
    pub(super) module: wgpu::ShaderModule,
    pub(super) resources: Resources,
}

impl Shaders {
    pub(super) fn bind(&self, entry: &str, layout: &wgpu::BindGroupLayout) -> wgpu::BindGroup {
        let used =
            embercast_shaders::BINDINGS.iter().filter(|(name, _)| *name == entry).flat_map(|(_, used)| *used);
        let entries: Vec<wgpu::BindGroupEntry<'_>> = used
            .map(|&(name, binding)| wgpu::BindGroupEntry { binding, resource: self.resources.named(name) })
            .collect();
        self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(entry),
            layout,
            entries: &entries,
        })
    }

    /// Submits passes that run one after another, each with its count of workgroups. One with none is skipped.
    pub(super) fn run(&self, passes: &[(&Pass, IVec3)]) {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut compute = encoder.begin_compute_pass(&Default::default());
        for (pass, groups) in passes.iter().filter(|(_, groups)| groups.min_element() > 0) {
            let compiled = &pass.compiled[usize::from(pass.uses.shaped) + 2 * usize::from(pass.uses.marked)];
            let pipeline = compiled.pipeline.get_or_init(|| self.compile(pass.entry, pass.uses));
            compute.set_pipeline(pipeline);
            let bound =
                compiled.bound.get_or_init(|| self.bind(pass.entry, &pipeline.get_bind_group_layout(0)));
            compute.set_bind_group(0, bound, &[]);
            compute.dispatch_workgroups(groups.x as u32, groups.y as u32, groups.z as u32);
        }
        drop(compute);
        self.gpu.queue.submit([encoder.finish()]);
    }

    fn compile(&self, entry: &str, uses: Uses) -> wgpu::ComputePipeline {
        let constants = &[("SHAPED", uses.shaped.into()), ("MARKED", uses.marked.into())];
        self.gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(entry),
            layout: None,
            module: &self.module,
            entry_point: Some(entry),
            compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
            cache: None,
        })
    }
}

impl Pass {
    pub(super) fn new(entry: &'static str) -> Self {
        Self { entry, uses: Uses::default(), compiled: Default::default() }
    }

    /// The same pass, for other resources.
    pub(super) fn unbound(&self) -> Self {
        let unbound = |it: &Compiled| Compiled { pipeline: it.pipeline.clone(), bound: OnceCell::new() };
        Self { compiled: self.compiled.each_ref().map(unbound), ..*self }
    }

    pub(super) fn unbind(&mut self) {
        for compiled in &mut self.compiled {
            compiled.bound.take();
        }
    }
}
