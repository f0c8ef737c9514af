//! The entry points of the shaders, each compiled once for all the renderers that share a device.

use std::sync::OnceLock;

use embercast_shaders::BINDINGS;

use super::Gpu;

/// One for each `LightPass`.
pub(super) const LIGHT: [&str; 4] = ["bake", "bounce", "carry_light", "map_light"];
pub(super) const LIGHT_IN_TEAMS: [&str; 4] = ["bake_in_teams", "bounce_in_teams", "carry_light", "map_light"];
/// One for each finish. Water changes nothing that is opaque.
pub(super) const SHADE: [&str; 4] = ["shade_plain", "shade_rich", "shade_rich", "shade_smooth"];
pub(super) const COMPOSITE: [&str; 4] =
    ["composite_plain", "composite_rich", "composite_wet", "composite_smooth"];
/// Those that no `override` changes.
const UNVARIED: [&str; 6] =
    ["light_sprites", "bin_sprites", "lay_billboards", "bin_quads", "list_slats", "overlay"];

/// An entry point, and what it is compiled to deal with. Each of those is an `override` of that name in `data.wgsl`, so
/// that what a frame doesn't use costs it nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pass {
    pub(super) entry: &'static str,
    pub(super) shaped: bool,
    pub(super) marked: bool,
}

impl Pass {
    /// How many there could be.
    pub(super) const COUNT: usize = 4 * BINDINGS.len();

    pub(super) fn plain(entry: &'static str) -> Self {
        Self { entry, shaped: false, marked: false }
    }

    pub(super) fn number(self) -> usize {
        let entry = BINDINGS.iter().position(|(name, _)| *name == self.entry);
        4 * entry.expect("the shaders have each entry point that is run")
            + usize::from(self.shaped)
            + 2 * usize::from(self.marked)
    }

    /// All that drawing a frame may need, with the likeliest first.
    ///
    /// `light` has the entry points for light, and `marks` are what `marked` may be.
    pub(super) fn all(light: [&'static str; 4], marks: &[bool]) -> Vec<Self> {
        let mut all = Vec::from(UNVARIED.map(Self::plain));
        for shaped in [false, true] {
            let unmarked = light.into_iter().chain(["cast_rays"]).chain(SHADE);
            all.extend(unmarked.map(|entry| Self { entry, shaped, marked: false }));
            all.extend(
                marks.iter().flat_map(|&marked| COMPOSITE.map(|entry| Self { entry, shaped, marked })),
            );
        }
        all
    }
}

#[derive(Debug)]
pub(super) struct Pipelines {
    pub(super) module: wgpu::ShaderModule,
    device: wgpu::Device,
    /// By their passes' numbers.
    compiled: Vec<OnceLock<wgpu::ComputePipeline>>,
}

impl Pipelines {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let source = wgpu::ShaderSource::Wgsl(embercast_shaders::WGSL.into());
        let module = gpu
            .device
            .create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("embercast"), source });
        Self { module, device: gpu.device.clone(), compiled: vec![OnceLock::new(); Pass::COUNT] }
    }

    /// It is compiled now, unless it has been, or another thread is at it.
    pub(super) fn get(&self, pass: Pass) -> &wgpu::ComputePipeline {
        self.compiled[pass.number()].get_or_init(|| {
            let constants = &[("SHAPED", pass.shaped.into()), ("MARKED", pass.marked.into())];
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(pass.entry),
                layout: None,
                module: &self.module,
                entry_point: Some(pass.entry),
                compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
                cache: None,
            })
        })
    }

    /// How many have been compiled.
    pub(super) fn count(&self) -> usize {
        self.compiled.iter().filter_map(OnceLock::get).count()
    }
}
