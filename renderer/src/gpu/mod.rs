//! The wgpu renderer: it copies a plan to the GPU, and runs each stage as a compute pass.

mod device;
mod forecast;
mod grid;
mod manner;
mod pass;
mod pipelines;
mod present;
mod read_back;
mod reading;
mod resources;
mod rounds;
mod table;
mod timer;

use std::sync::Arc;

use bytemuck::Zeroable;
pub use device::{Gpu, GpuError};
use embercast_scene::{Lighting, Scene};
use embercast_shaders::{BLOCK_LIST, PAINT_LIST};
use forecast::Forecast;
use glam::{IVec3, IVec4};
pub use manner::Manner;
use pass::{Groups, Shaders, Step};
use pipelines::{COMPOSITE, Pass, Pipelines, SHADE};
use present::Presenter;
use rounds::{Columns, share_out, usual_rounds};
pub use timer::StageTimes;

use crate::data::Round;
use crate::plan::{Changed, Plan};
use crate::{DrawStage, PictureSize, Work};

/// Threads in a workgroup of the passes that go along a list.
const GROUP: i32 = 64;

/// What is called when a stage of a round has been given to the GPU.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(&GpuRenderer, DrawStage, &Round) -> Result<(), GpuError>;

/// The workgroups for so many rows of a list.
fn along(count: i32, rows: i32) -> Groups {
    Groups::Counted(IVec3::new((count + GROUP - 1) / GROUP, rows, 1))
}

/// After so many wrong forecasts, a frame gets all the room that it could need.
const MOST_MISSES: u32 = 5;

/// How a frame's columns are to be cast.
struct Casting {
    shares: Vec<Columns>,
    /// Whether they have only the room of a [`Forecast`].
    may_overflow: bool,
    /// Whether what they find is read back, for the next forecast.
    is_read_back: bool,
}

/// Draws scenes through wgpu. A frame stays on the GPU unless it is asked for.
#[derive(Debug)]
pub struct GpuRenderer {
    shaders: Shaders,
    manner: Manner,
    plan: Plan,
    forecast: Forecast,
    casts: usize,
    presenter: Option<Presenter>,
}

impl GpuRenderer {
    /// A renderer on this device.
    pub fn new(gpu: &Gpu) -> Self {
        Self::in_manner(gpu, Manner::of(gpu))
    }

    /// One that shares out its work in some manner, whatever its device is.
    pub fn in_manner(gpu: &Gpu, manner: Manner) -> Self {
        Self {
            shaders: Shaders::new(gpu, Arc::new(Pipelines::new(gpu))),
            manner,
            plan: Plan::default(),
            forecast: Forecast::default(),
            casts: 0,
            presenter: None,
        }
    }

    /// Another on the same device, which has drawn nothing. What either compiles serves both.
    pub fn another(&self) -> Self {
        Self {
            shaders: Shaders::new(self.gpu(), self.shaders.pipelines.clone()),
            manner: self.manner,
            plan: Plan::default(),
            forecast: self.forecast.clone(),
            casts: 0,
            presenter: self.presenter.as_ref().map(Presenter::unbound),
        }
    }

    /// Each step of this compiles one of the shaders that a frame may need. Take them on another thread, and no frame has
    /// to stop for that.
    pub fn compile_ahead(&self) -> impl Iterator<Item = ()> + Send + use<> {
        let pipelines = self.shaders.pipelines.clone();
        let marks: &[bool] = if self.manner.pays_for_unused_code { &[false, true] } else { &[true] };
        Pass::all(self.manner.light, marks).into_iter().map(move |pass| _ = pipelines.get(pass))
    }

    /// How many shaders have been compiled for it.
    pub fn compiled(&self) -> usize {
        self.shaders.pipelines.count()
    }

    /// The memory that its rays take.
    pub fn ray_bytes(&self) -> u64 {
        self.shaders.resources.rays.size()
    }

    /// How many times it cast rays for the last frame: once for each share of its columns, and again if they overflowed.
    pub fn casts(&self) -> usize {
        self.casts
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
        let casting = self.share_columns(0);
        self.upload(changed, Lighting::Lit, &casting);
        let last = self.light();
        self.shaders.run(&last);
        self.gpu().check()
    }

    /// Starts to draw a frame.
    pub fn draw(&mut self, scene: &Scene, size: PictureSize) -> Result<(), GpuError> {
        self.draw_watched(scene, size, None)
    }

    /// Starts to draw a frame whose stages the GPU times, if it [can](Gpu::has_timestamps).
    pub fn draw_timed(&mut self, scene: &Scene, size: PictureSize) -> Result<(), GpuError> {
        self.shaders.timer.start_frame(&self.shaders.gpu);
        let drawn = self.draw(scene, size);
        self.shaders.timer.end_frame(&self.shaders.gpu);
        drawn
    }

    /// The times of the last [timed](Self::draw_timed) frame that the GPU has finished. It doesn't wait for one.
    pub fn stage_times(&mut self) -> Option<StageTimes> {
        self.shaders.timer.latest(&self.shaders.gpu)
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
        let mut last = None;
        let mut watch = |renderer: &Self, stage: DrawStage, round: &Round| {
            if last.replace(stage) != Some(stage) && round.left == 0 {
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
        let mut casting = self.share_columns(0);
        self.upload(changed, scene.lighting, &casting);
        given(self, DrawStage::Plan, &Round::zeroed())?;
        // Each submission has a cost of its own, so steps are kept until a round is run.
        let mut steps = if scene.lighting == Lighting::Lit { self.light() } else { Vec::new() };
        if watched {
            self.shaders.run(&std::mem::take(&mut steps));
        }
        given(self, DrawStage::Light, &Round::zeroed())?;
        let shaped = self.is_shaped(scene);
        let width = self.plan.view.size.x;
        self.casts = 0;
        let mut misses = 0;
        loop {
            self.casts += casting.shares.len();
            let mut found = None;
            for columns in &casting.shares {
                let round = &columns.round;
                let pass = Pass { entry: "cast_rays", shaped, marked: false };
                steps.push((DrawStage::Cast, pass, self.manner.interleave(round.right - round.left, 1)));
                let is_asked = casting.is_read_back && round.right == width;
                if watched || is_asked {
                    self.shaders.run_round(&self.plan.view, round, &std::mem::take(&mut steps));
                    given(self, DrawStage::Cast, round)?;
                }
                found = is_asked.then(|| Forecast::ask(self.gpu(), &self.shaders.resources.rays, width));
                // The GPU paints while the host waits for that.
                self.shade(columns, shaped, std::mem::take(&mut steps));
            }
            let has_fitted = found.map_or(Ok(true), |found| self.forecast.learn(&self.plan.view, found))?;
            if has_fitted || !casting.may_overflow {
                break;
            }
            misses += 1;
            casting = self.share_columns(misses);
            self.upload(Changed { shapes: false, atlas_from: None }, scene.lighting, &casting);
        }
        self.overlay();
        given(self, DrawStage::Shade, &Round::zeroed())?;
        self.gpu().check()
    }

    /// A software adapter pays for code that it doesn't run, so it gets just what each frame needs. For any other, the
    /// greater cost would be to wait for a shader when a box or a mark first comes into view.
    fn is_shaped(&self, scene: &Scene) -> bool {
        let may_be_shaped = !self.manner.pays_for_unused_code && !scene.moving_prisms.is_empty();
        self.plan.view.shaped != 0 || self.plan.has_varied_textures() || may_be_shaped
    }

    /// Paints a share of the columns, after any `steps` that are still to be run for it.
    fn shade(&mut self, columns: &Columns, shaped: bool, mut steps: Vec<Step>) {
        let Plan { view, sprites, .. } = &self.plan;
        let rows = self.manner.rows;
        let shade = Pass { entry: SHADE[view.finish as usize], shaped, marked: false };
        let marked = !self.manner.pays_for_unused_code || self.plan.shows_decals();
        let composite = Pass { entry: COMPOSITE[view.finish as usize], shaped, marked };
        let bins = along(view.tiles_across, view.tiles_down());
        let groups = self.manner.painting(columns.round.right - columns.round.left, view.size.y);
        steps.push((DrawStage::Shade, shade, groups));
        let shares =
            share_out(view, sprites, |it| IVec4::new(it.left, it.span.top, it.right, it.span.bottom));
        for (number, share) in shares.iter().enumerate() {
            let items = share.len() as i32;
            let closes = number + 1 == shares.len();
            let bytes = bytemuck::cast_slice(&sprites[share.clone()]);
            self.shaders.gpu.queue.write_buffer(&self.shaders.resources.sprites, 0, bytes);
            steps.push((DrawStage::Shade, Pass::plain("light_sprites"), along(items, 1)));
            steps.push((DrawStage::Shade, Pass::plain("bin_sprites"), bins));
            for run in 0..columns.runs {
                let round = Round {
                    rows,
                    items,
                    opens: (number == 0 && run == 0).into(),
                    repeats: (run > 0).into(),
                    closes: closes.into(),
                    more: (!closes || run + 1 < columns.runs).into(),
                    ..columns.round
                };
                steps.push((DrawStage::Shade, Pass::plain("list_slats"), bins));
                steps.push((DrawStage::Shade, composite, Groups::Slats(PAINT_LIST)));
                if run == 0 && items > 0 && view.has_billboards() {
                    steps.push((DrawStage::Shade, Pass::plain("lay_billboards"), Groups::Slats(BLOCK_LIST)));
                }
                self.shaders.run_round(view, &round, &std::mem::take(&mut steps));
            }
        }
    }

    fn overlay(&mut self) {
        let Plan { view, quads, .. } = &self.plan;
        let bins = along(view.tiles_across, view.tiles_down());
        let steps = [("bin_quads", bins), ("list_slats", bins), ("overlay", Groups::Slats(BLOCK_LIST))]
            .map(|(entry, groups)| (DrawStage::Shade, Pass::plain(entry), groups));
        for share in
            share_out(view, quads, |quad| (quad.at, quad.end).into()).into_iter().filter(|it| !it.is_empty())
        {
            let round = Round { items: share.len() as i32, ..Round::zeroed() };
            let bytes = bytemuck::cast_slice(&quads[share]);
            self.shaders.gpu.queue.write_buffer(&self.shaders.resources.quads, 0, bytes);
            self.shaders.run_round(view, &round, &steps);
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
    pub fn fill(&mut self) -> Result<(), GpuError> {
        let view = &self.plan.view;
        let round = Round { right: view.size.x, rows: self.manner.rows, ..Round::zeroed() };
        let groups = self.manner.painting(view.size.x, view.size.y);
        self.shaders.run_round(view, &round, &[(DrawStage::Shade, Pass::plain("fill"), groups)]);
        self.gpu().check()
    }

    /// The shares in which the columns are to be cast, after so many wrong forecasts.
    fn share_columns(&mut self, misses: u32) -> Casting {
        let most = self.plan.crowding();
        self.plan.view.strip = self.manner.strip;
        self.plan.view.laid_rows = self.manner.laid_rows;
        self.plan.view.cores = self.manner.cores;
        self.plan.view.last_bin = self.plan.view.tiles() as i32 - 1;
        let view = &self.plan.view;
        // A browser can't wait to learn whether a forecast held.
        let may_overflow = misses < MOST_MISSES
            && view.shaped != 0
            && usual_rounds(&most) > 1
            && !cfg!(target_family = "wasm");
        let shares = if may_overflow {
            self.forecast.share_out(view, &most, misses)
        } else {
            Columns::share_out(view, &most)
        };
        // A frame that has outgrown every forecast must still teach the next one.
        Casting { shares, may_overflow, is_read_back: may_overflow || misses > 0 }
    }

    /// Copies what was planned to the GPU.
    fn upload(&mut self, changed: Changed, lighting: Lighting, casting: &Casting) {
        let ray_bytes = casting.shares.iter().map(Columns::bytes).max().unwrap_or(0);
        if self.shaders.resources.upload(&self.shaders.gpu, &self.plan, changed, lighting, ray_bytes) {
            self.shaders.unbind();
        }
    }

    /// Runs the batches of light. If the last is short, it gives the step for that instead.
    fn light(&mut self) -> Vec<Step> {
        let mut last = Vec::new();
        let shaped = self.plan.view.stacked != 0;
        let entries = self.manner.light;
        let shaders = &mut self.shaders;
        self.plan.light(|_, pass, batch| {
            // It must run before its jobs are written over.
            if let Some(step) = last.pop() {
                shaders.run(&[step]);
            }
            let Shaders { gpu, resources, .. } = shaders;
            gpu.queue.write_buffer(&resources.jobs, 0, bytemuck::cast_slice(&batch.jobs));
            resources.lights.write_lights(gpu, &batch.lights);
            let pass = Pass { entry: entries[pass as usize], shaped, marked: false };
            let groups = Groups::Counted(IVec3::new(1, 1, batch.jobs.len() as i32));
            let step = (DrawStage::Light, pass, groups);
            if batch.is_short() {
                last.push(step);
            } else {
                shaders.run(&[step]);
            }
        });
        last
    }
}
