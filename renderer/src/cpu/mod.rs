//! The CPU renderer: the reference that the GPU is held to, and what draws the game where there is no GPU.

mod bake;
mod billboard;
mod bin;
mod bounce;
mod cast;
mod colour;
mod composite;
mod corners;
mod decal;
mod depth;
mod fixed;
mod grid;
mod knot;
mod lanes;
mod light;
mod lighter;
mod overlay;
mod painter;
mod prism;
mod probe;
mod ramp;
mod ray;
mod relief;
mod shade;
mod shadow;
mod slots;
mod spans;
mod spot;
mod strip;
mod swath;
mod words;

use bin::LightSprites;
use embercast_scene::{Lighting, Scene};
use embercast_shaders::{LONGEST_STRIDE, Span, TILE};
use embercast_system::threads::{self, parallel::*};
use grid::Grid;
use lighter::Lighter;
pub use painter::Painter;
use shade::Band;
use swath::{CACHE_LINE, Cast, Swath};
use words::Words;

use crate::baked::{Baked, LightCell};
use crate::data::{Billboard, Column, Quad, Sprite, View};
use crate::plan::Plan;
use crate::{DrawStage, PictureSize, Work};

/// What the stages read: the twins of the shaders' read-only bindings.
#[derive(Clone, Debug)]
struct Inputs<'a> {
    view: View,
    grid: Grid<'a>,
    light_map: Words<'a>,
    sheet: Words<'a>,
    sheet_width: i32,
    /// These three are empty until the rays are cast.
    sprites: &'a [Sprite],
    /// One for each sprite, which means something if that is a billboard.
    billboards: &'a [Billboard],
    quads: &'a [Quad],
}

/// Draws scenes on all the cores of the current rayon pool.
#[derive(Debug, Default)]
pub struct CpuRenderer {
    plan: Plan,
    lighter: Lighter,
    swaths: Vec<Swath>,
    billboards: Vec<Billboard>,
}

impl CpuRenderer {
    /// Bakes all of a scene's light afresh, and gives its light cells row by row and storey by storey.
    pub fn bake(&mut self, scene: &Scene) -> Vec<LightCell> {
        self.plan.update_for_bake(scene);
        self.lighter.update(&mut self.plan, Painter::fastest());
        self.light_cells()
    }

    /// From now on, a change that takes long to bake is spread over several frames, and what is in view comes first.
    ///
    /// Until [`Work::patches_waiting`] is 0 again, the light is not yet that of a full bake.
    pub fn spread_bakes(&mut self) {
        self.plan.lights.spreads = true;
    }

    /// What it did for the last frame, besides drawing it.
    pub fn work(&self) -> Work {
        self.plan.work()
    }

    /// Draws a frame into `pixels`, row by row.
    ///
    /// # Panics
    ///
    /// If `pixels` is not of this size.
    pub fn draw(&mut self, scene: &Scene, size: PictureSize, painter: Painter, pixels: &mut [u32]) {
        self.draw_by_stages(scene, size, painter, pixels, |_| {});
    }

    /// Draws a frame as [`draw`](Self::draw) does, and calls `done` as each stage ends.
    pub fn draw_by_stages(
        &mut self,
        scene: &Scene,
        size: PictureSize,
        painter: Painter,
        pixels: &mut [u32],
        mut done: impl FnMut(DrawStage) + Send,
    ) {
        self.run_stages(scene, size, painter, pixels, &mut done);
    }

    fn run_stages(
        &mut self,
        scene: &Scene,
        size: PictureSize,
        painter: Painter,
        pixels: &mut [u32],
        done: &mut (dyn FnMut(DrawStage) + Send),
    ) {
        threads::among_them(|| {
            self.prepare(scene, size, painter, done);
            self.cast(scene, painter, pixels);
            done(DrawStage::Cast);
            self.shade(scene, painter, pixels);
            done(DrawStage::Shade);
        });
    }

    /// Runs the stages that come before the rays, and tells whether any light was baked.
    pub(crate) fn prepare(
        &mut self,
        scene: &Scene,
        size: PictureSize,
        painter: Painter,
        done: &mut dyn FnMut(DrawStage),
    ) -> bool {
        self.plan.update(scene, size);
        done(DrawStage::Plan);
        let baked = scene.lighting == Lighting::Lit && self.lighter.update(&mut self.plan, painter);
        done(DrawStage::Light);
        baked
    }

    /// Casts the rays of the scene that was prepared and lights its sprites, for a painter to paint these pixels.
    pub(crate) fn cast(&mut self, scene: &Scene, painter: Painter, pixels: &[u32]) {
        let mut sprites = std::mem::take(&mut self.plan.sprites);
        let inputs = &inputs(&self.plan, scene, &self.lighter);
        // The first swath ends where a line of the cache does, so that each strip of the others fills whole lines.
        let overhang = (TILE - (pixels.as_ptr().align_offset(CACHE_LINE) % TILE as usize) as i32) % TILE;
        let width = inputs.view.size.x;
        self.swaths.resize_with(((width + overhang + TILE - 1) / TILE) as usize, Swath::default);
        let swaths = self.swaths.par_iter_mut().enumerate().with_max_len(1).map(|(number, swath)| {
            let left = number as i32 * TILE - overhang;
            painter.run(Cast { inputs, columns: left.max(0)..width.min(left + TILE), swath });
        });
        self.billboards.resize(sprites.len(), Billboard::default());
        let lit = (sprites.par_chunks_mut(TILE as usize).zip(self.billboards.par_chunks_mut(TILE as usize)))
            .map(|(sprites, billboards)| painter.run(LightSprites { inputs, sprites, billboards }));
        swaths.chain(lit).for_each(drop);
        self.plan.sprites = sprites;
    }

    /// Paints the rays that were cast for this scene and this painter.
    pub(crate) fn shade(&self, scene: &Scene, painter: Painter, pixels: &mut [u32]) {
        let Plan { view, sprites, quads, .. } = &self.plan;
        assert_eq!(
            pixels.len(),
            view.size.element_product() as usize,
            "the pixels must fill the picture's size"
        );
        let billboards = &self.billboards;
        let inputs = &Inputs { sprites, billboards, quads, ..inputs(&self.plan, scene, &self.lighter) };
        let height = band_height(view.size.y);
        let tops = (0..).step_by(height as usize);
        let mut bands: Vec<(i32, &mut [u32])> =
            tops.zip(pixels.chunks_mut((view.size.x * height) as usize)).collect();
        // Those near the horizon take longest. If they start first, the threads end together.
        bands.sort_unstable_by_key(|(top, _)| (2 * top + height - view.horizon.element_sum()).abs());
        bands.into_iter().par_bridge().for_each(|(top, pixels)| {
            let rows = top..view.size.y.min(top + height);
            painter.run(Band { inputs, swaths: &self.swaths, rows, pixels });
        });
    }

    /// For each ray that was cast for the reference: what it found, its spans from the top down, and then its panes.
    pub(crate) fn rays(&self) -> Vec<(Column, Vec<Span>)> {
        self.swaths.iter().flat_map(Swath::rays).collect()
    }

    /// The light cells as they were last baked, row by row and storey by storey.
    pub fn light_cells(&self) -> Vec<LightCell> {
        self.baked().light_cells()
    }

    /// The memory that its light takes.
    pub fn light_bytes(&self) -> usize {
        2 * size_of_val(self.lighter.baked.as_slice()) + size_of_val(self.lighter.map.as_slice())
    }

    pub(crate) fn baked(&self) -> Baked<'_> {
        Baked { plan: &self.plan, slots: &self.lighter.baked }
    }

    /// The light map, layer by layer.
    pub(crate) fn light_map(&self) -> &[u32] {
        &self.lighter.map
    }
}

/// A band may start at any knot that all spans have. High ones cost less, but each thread needs several to keep busy.
fn band_height(rows: i32) -> i32 {
    const BANDS_TO_A_THREAD: u32 = 3;
    const HIGHEST: u32 = 384;
    let even = (rows as u32).div_ceil(threads::count() as u32 * BANDS_TO_A_THREAD);
    even.min(HIGHEST).next_multiple_of(LONGEST_STRIDE as u32) as i32
}

fn inputs<'a>(plan: &'a Plan, scene: &'a Scene, lighter: &'a Lighter) -> Inputs<'a> {
    Inputs {
        view: plan.view,
        grid: Grid::new(plan.tables(), plan.view.shaped != 0),
        light_map: Words::new(&lighter.map),
        sheet: Words::new(&plan.sheet.texels),
        sheet_width: scene.overlay.sheet.size.x as i32,
        sprites: &[],
        billboards: &[],
        quads: &[],
    }
}
