//! The wgpu renderer: it copies a plan to the GPU, and runs each stage as a compute pass.

mod device;
mod grid;
mod pass;
mod present;
mod resources;
mod rounds;
mod table;

pub use device::{Gpu, GpuError};
use embercast_scene::{Lighting, Scene};
use embercast_shaders::{LIGHT_LAYERS, Span};
use glam::{IVec3, IVec4};
use pass::{Pass, Shaders, Uses};
use present::Presenter;
use resources::{COLUMN_BYTES, Resources};
use rounds::{Columns, share_out};

use crate::baked::{Baked, LightCell};
use crate::data::{Column, Round, Slot};
use crate::plan::{Changed, Crowding, Plan};
use crate::{DrawStage, PictureSize, Work};

/// Threads in a workgroup of the passes that go along a list.
const GROUP: i32 = 64;

/// What is called when a stage of a round has been given to the GPU.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(&GpuRenderer, DrawStage, &Round) -> Result<(), GpuError>;

/// The workgroups for a list.
fn along(count: i32) -> IVec3 {
    IVec3::new((count + GROUP - 1) / GROUP, 1, 1)
}

/// Draws scenes through wgpu. A frame stays on the GPU unless it is asked for.
#[derive(Debug)]
pub struct GpuRenderer {
    shaders: Shaders,
    is_hardware: bool,
    plan: Plan,
    /// What a column may have from the room's cells, and the most that it has had room for since those changed.
    crowding_of_cells: Crowding,
    crowding: Crowding,
    /// One for each `LightPass`.
    light_passes: [Pass; 4],
    /// In the order in which they run.
    frame_passes: [Pass; 5],
    /// One for each finish.
    shade_passes: [Pass; 4],
    fill: Pass,
    presenter: Option<Presenter>,
}

impl GpuRenderer {
    /// A renderer on this device.
    pub fn new(gpu: &Gpu) -> Self {
        let source = wgpu::ShaderSource::Wgsl(embercast_shaders::WGSL.into());
        let module = gpu
            .device
            .create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("embercast"), source });
        Self {
            shaders: Shaders { gpu: gpu.clone(), module, resources: Resources::new(gpu) },
            is_hardware: !Gpu::is_software(&gpu.info()),
            plan: Plan::default(),
            crowding_of_cells: Crowding::default(),
            crowding: Crowding::default(),
            light_passes: ["bake", "bounce", "carry_light", "map_light"].map(Pass::new),
            frame_passes: ["cast_rays", "light_sprites", "bin_sprites", "bin_quads", "overlay"]
                .map(Pass::new),
            shade_passes: ["shade_plain", "shade_rich", "shade_wet", "shade_smooth"].map(Pass::new),
            fill: Pass::new("fill"),
            presenter: None,
        }
    }

    /// Another on the same device, which has drawn nothing, and need not compile what this one has.
    pub fn another(&self) -> Self {
        let Shaders { gpu, module, .. } = &self.shaders;
        Self {
            shaders: Shaders { gpu: gpu.clone(), module: module.clone(), resources: Resources::new(gpu) },
            is_hardware: self.is_hardware,
            plan: Plan::default(),
            crowding_of_cells: Crowding::default(),
            crowding: Crowding::default(),
            light_passes: self.light_passes.each_ref().map(Pass::unbound),
            frame_passes: self.frame_passes.each_ref().map(Pass::unbound),
            shade_passes: self.shade_passes.each_ref().map(Pass::unbound),
            fill: self.fill.unbound(),
            presenter: self.presenter.as_ref().map(Presenter::unbound),
        }
    }

    /// What it did for the last frame, besides drawing it.
    pub fn work(&self) -> Work {
        self.plan.work()
    }

    /// The device that it draws on.
    pub fn gpu(&self) -> &Gpu {
        &self.shaders.gpu
    }

    /// Starts to bake all of a scene's light afresh.
    pub fn bake(&mut self, scene: &Scene) -> Result<(), GpuError> {
        let changed = self.plan.update_for_bake(scene);
        self.upload(scene, changed, true);
        self.light();
        self.gpu().check()
    }

    /// Starts to draw a frame.
    pub fn draw(&mut self, scene: &Scene, size: PictureSize) -> Result<(), GpuError> {
        self.draw_watched(scene, size, None)
    }

    /// Draws a frame, waiting for each stage before the next, and calls `done` as each ends.
    ///
    /// If the frame's columns are too crowded to be cast at once, all but the first share count as shading.
    pub fn draw_by_stages(
        &mut self,
        scene: &Scene,
        size: PictureSize,
        mut done: impl FnMut(DrawStage),
    ) -> Result<(), GpuError> {
        let mut watch = |renderer: &Self, stage: DrawStage, round: &Round| {
            if round.left == 0 {
                renderer.gpu().finish()?;
                done(stage);
            }
            Ok(())
        };
        self.draw_watched(scene, size, Some(&mut watch))
    }

    pub(crate) fn draw_watched(
        &mut self,
        scene: &Scene,
        size: PictureSize,
        mut watch: Option<Watch<'_>>,
    ) -> Result<(), GpuError> {
        let watched = watch.is_some();
        let mut given = |renderer: &Self, stage: DrawStage, round: &Round| {
            watch.as_mut().map_or(Ok(()), |watch| watch(renderer, stage, round))
        };
        let changed = self.plan.update(scene, size);
        self.upload(scene, changed, scene.lighting == Lighting::Lit);
        given(self, DrawStage::Plan, &Round::default())?;
        if scene.lighting == Lighting::Lit {
            self.light();
        }
        given(self, DrawStage::Light, &Round::default())?;
        let columns = Columns::of(&self.plan.view, self.crowding);
        for round in columns.shares() {
            let mut cast = Some((&self.frame_passes[0], along(round.right - round.left)));
            if watched {
                self.run(&round, cast.take().as_slice());
                given(self, DrawStage::Cast, &round)?;
            }
            self.shade(round, columns.runs(), cast);
        }
        self.overlay();
        given(self, DrawStage::Shade, &Round::default())?;
        self.gpu().check()
    }

    fn run(&self, round: &Round, passes: &[(&Pass, IVec3)]) {
        self.gpu().queue.write_buffer(&self.shaders.resources.round, 0, bytemuck::bytes_of(round));
        self.shaders.run(passes);
    }

    /// Paints a share of the columns. `cast` is the pass that must run first, if it has yet to.
    fn shade<'a>(&'a self, columns: Round, runs: i32, mut cast: Option<(&'a Pass, IVec3)>) {
        let Plan { view, sprites, .. } = &self.plan;
        let [_, light_sprites, bin_sprites, ..] = &self.frame_passes;
        let groups = along(columns.right - columns.left).with_y(view.tiles_down());
        let shade = (&self.shade_passes[view.finish as usize], groups);
        let shares =
            share_out(view, sprites, |it| IVec4::new(it.left, it.span.top, it.right, it.span.bottom));
        for (number, share) in shares.iter().enumerate() {
            let items = share.len() as i32;
            let closes = number + 1 == shares.len();
            let bytes = bytemuck::cast_slice(&sprites[share.clone()]);
            self.gpu().queue.write_buffer(&self.shaders.resources.sprites, 0, bytes);
            for run in 0..runs {
                let round = Round {
                    items,
                    opens: (number == 0 && run == 0).into(),
                    repeats: (run > 0).into(),
                    closes: closes.into(),
                    more: (!closes || run + 1 < runs).into(),
                    ..columns
                };
                let mut passes = Vec::from_iter(cast.take());
                if run == 0 {
                    passes
                        .extend([(light_sprites, along(items)), (bin_sprites, self.bins() * items.signum())]);
                }
                passes.push(shade);
                self.run(&round, &passes);
            }
        }
    }

    fn overlay(&self) {
        let Plan { view, quads, .. } = &self.plan;
        let [.., bin_quads, overlay] = &self.frame_passes;
        for share in
            share_out(view, quads, |quad| (quad.at, quad.end).into()).into_iter().filter(|it| !it.is_empty())
        {
            let round = Round { items: share.len() as i32, ..Round::default() };
            self.gpu().queue.write_buffer(
                &self.shaders.resources.quads,
                0,
                bytemuck::cast_slice(&quads[share]),
            );
            self.run(&round, &[(bin_quads, self.bins()), (overlay, self.tiles())]);
        }
    }

    /// Starts to stretch the last frame over a texture that can be a render attachment, such as a surface's.
    ///
    /// The bytes arrive unchanged, whether or not its format is sRGB.
    pub fn copy_to(&mut self, target: &wgpu::Texture) -> Result<(), GpuError> {
        self.presenter.take_if(|presenter| presenter.format != target.format());
        let presenter = self.presenter.get_or_insert_with(|| Presenter::new(&self.shaders, target.format()));
        presenter.present(&self.shaders, target);
        self.gpu().check()
    }

    /// Starts to write one constant over the last frame: the least that any frame of its size can cost.
    pub fn fill(&self) -> Result<(), GpuError> {
        self.shaders.run(&[(&self.fill, self.tiles())]);
        self.gpu().check()
    }

    /// Waits for the last frame, and gives its pixels row by row.
    pub fn read_frame(&self) -> Result<Vec<u32>, GpuError> {
        self.read(&self.shaders.resources.frame)
    }

    /// Waits for the last bake, and gives its light cells row by row and storey by storey.
    pub fn read_light_cells(&self) -> Result<Vec<LightCell>, GpuError> {
        Ok(Baked { plan: &self.plan, slots: &self.read_slots()? }.light_cells())
    }

    pub(crate) fn read_slots(&self) -> Result<Vec<Slot>, GpuError> {
        self.read(&self.shaders.resources.baked)
    }

    /// For each column of the round that was last cast: what its ray found, its spans from the top down, and its panes.
    pub(crate) fn read_rays(&self, round: &Round) -> Result<Vec<(Column, Vec<Span>)>, GpuError> {
        let words: Vec<i32> = self.read(&self.shaders.resources.rays)?;
        let (columns, spans) = words.split_at(COLUMN_BYTES / size_of::<i32>());
        let columns: Vec<Column> = bytemuck::pod_collect_to_vec(columns);
        let spans: &[Span] = bytemuck::cast_slice(spans);
        let ray = |x: i32| {
            let column = columns[x as usize];
            let lowers = round.spans - (column.spans - column.uppers);
            let places = (0..column.uppers).chain(lowers..round.spans + column.panes);
            let span = |place: i32| spans.get((place * (round.right - round.left) + x - round.left) as usize);
            (column, places.map_while(span).copied().collect())
        };
        Ok((round.left..round.right).map(ray).collect())
    }

    /// The light map, layer by layer.
    pub(crate) fn read_light_map(&self) -> Result<Vec<u32>, GpuError> {
        let texture = &self.shaders.resources.light_map.texture;
        let width = texture.width();
        let height = texture.height();
        let padded = width.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT / 4);
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(padded * 4),
            rows_per_image: Some(height),
        };
        let words: Vec<u32> =
            self.gpu().read_back((padded * 4 * height * LIGHT_LAYERS).into(), |encoder, buffer| {
                // One layer at a time: GL reads back only the first of several.
                for z in 0..LIGHT_LAYERS {
                    let from = wgpu::TexelCopyTextureInfo {
                        origin: wgpu::Origin3d { x: 0, y: 0, z },
                        ..texture.as_image_copy()
                    };
                    let layout =
                        wgpu::TexelCopyBufferLayout { offset: (padded * 4 * height * z).into(), ..layout };
                    let extent = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
                    encoder.copy_texture_to_buffer(
                        from,
                        wgpu::TexelCopyBufferInfo { buffer, layout },
                        extent,
                    );
                }
            })?;
        Ok(words.chunks(padded as usize).flat_map(|row| &row[..width as usize]).copied().collect())
    }

    fn read<T: bytemuck::Pod>(&self, from: &wgpu::Buffer) -> Result<Vec<T>, GpuError> {
        self.gpu()
            .read_back(from.size(), |encoder, to| encoder.copy_buffer_to_buffer(from, 0, to, 0, from.size()))
    }

    fn tiles(&self) -> IVec3 {
        IVec3::new(self.plan.view.tiles_across, self.plan.view.tiles_down(), 1)
    }

    fn bins(&self) -> IVec3 {
        along(self.plan.view.tiles_across).with_y(self.plan.view.tiles_down())
    }

    fn upload(&mut self, scene: &Scene, changed: Changed, lit: bool) {
        if changed.shapes {
            self.crowding_of_cells = self.plan.crowding_of_cells();
            self.crowding = Crowding::default();
        }
        self.crowding = self.crowding.or(self.plan.crowding(self.crowding_of_cells));
        self.choose_passes(scene);
        let places = Columns::of(&self.plan.view, self.crowding).places();
        if self.shaders.resources.upload(&self.shaders.gpu, &self.plan, changed, lit, places) {
            let passes = self.light_passes.iter_mut().chain(&mut self.frame_passes);
            passes.chain(&mut self.shade_passes).chain([&mut self.fill]).for_each(Pass::unbind);
        }
    }

    /// A software adapter pays for code that it doesn't run, so it gets just what each frame needs. For any other, the
    /// greater cost would be to stop and compile when a box or a mark first comes into view.
    fn choose_passes(&mut self, scene: &Scene) {
        let view = &self.plan.view;
        let may_be_shaped = self.is_hardware && !scene.moving_prisms.is_empty();
        let light = Uses { shaped: view.stacked != 0, marked: false };
        let cast = Uses {
            shaped: view.shaped != 0 || self.plan.has_varied_textures() || may_be_shaped,
            marked: false,
        };
        let shade = Uses { marked: self.is_hardware || self.plan.shows_decals(), ..cast };
        self.light_passes.iter_mut().for_each(|pass| pass.uses = light);
        self.frame_passes[0].uses = cast;
        self.shade_passes.iter_mut().for_each(|pass| pass.uses = shade);
    }

    fn light(&mut self) {
        let Shaders { gpu, resources, .. } = &self.shaders;
        self.plan.light(|_, pass, batch| {
            gpu.queue.write_buffer(&resources.jobs, 0, bytemuck::cast_slice(&batch.jobs));
            gpu.queue.write_buffer(&resources.lights, 0, bytemuck::cast_slice(&batch.lights));
            let groups = IVec3::new(1, 1, batch.jobs.len() as i32);
            self.shaders.run(&[(&self.light_passes[pass as usize], groups)]);
        });
    }
}
