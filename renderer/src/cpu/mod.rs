//! The CPU renderer: the reference that the GPU is held to, and what draws the game where there is no GPU.

mod bake;
mod bin;
mod bounce;
mod cast;
mod corners;
mod decal;
mod depth;
mod fixed;
mod grid;
mod lanes;
mod light;
mod lighter;
mod overlay;
mod paint;
mod painter;
mod prism;
mod probe;
mod ray;
mod relief;
mod shade;
mod shadow;
mod slots;
mod spans;
mod spot;
mod strip;
mod words;

use embercast_scene::{Lighting, Scene};
use embercast_shaders::TILE;
use embercast_system::threads::parallel::*;
use grid::Grid;
use lighter::Lighter;
pub use painter::Painter;
pub(crate) use ray::Ray;
use words::Words;

use crate::baked::{Baked, LightCell};
use crate::data::{Quad, Sprite, View};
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
    rays: &'a [Ray],
    sprites: &'a [Sprite],
    quads: &'a [Quad],
}

/// One row of screen tiles, which one thread paints.
struct Band<'a> {
    top: i32,
    bottom: i32,
    width: i32,
    pixels: &'a mut [u32],
}

/// Draws scenes on all the cores of the current rayon pool.
#[derive(Debug, Default)]
pub struct CpuRenderer {
    plan: Plan,
    lighter: Lighter,
    rays: Vec<Ray>,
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
        mut done: impl FnMut(DrawStage),
    ) {
        self.cast(scene, size, painter, &mut done);
        self.shade(scene, painter, pixels);
        done(DrawStage::Shade);
    }

    /// Runs the stages that come before the pixels, and tells whether any light was baked.
    pub(crate) fn cast(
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
        let mut sprites = std::mem::take(&mut self.plan.sprites);
        let inputs = inputs(&self.plan, scene, &self.lighter);
        self.rays.resize_with(size.width() as usize, Ray::default);
        let tiles = self.rays.par_chunks_mut(TILE as usize).enumerate().with_max_len(1);
        tiles.for_each(|(tile, rays)| cast::cast_rays(&inputs, painter, tile * TILE as usize, rays));
        sprites
            .par_iter_mut()
            .with_min_len(TILE as usize)
            .for_each(|sprite| bin::light_sprite(&inputs, sprite));
        self.plan.sprites = sprites;
        done(DrawStage::Cast);
        baked
    }

    /// Paints what [`cast`](Self::cast) found in this scene.
    pub(crate) fn shade(&self, scene: &Scene, painter: Painter, pixels: &mut [u32]) {
        let Plan { view, sprites, quads, .. } = &self.plan;
        assert_eq!(
            pixels.len(),
            view.size.element_product() as usize,
            "the pixels must fill the picture's size"
        );
        let inputs = Inputs { rays: &self.rays, sprites, quads, ..inputs(&self.plan, scene, &self.lighter) };
        let bands = pixels.par_chunks_mut((view.size.x * TILE) as usize).enumerate().with_max_len(1);
        bands.for_each(|(row, pixels)| {
            let top = row as i32 * TILE;
            let bottom = view.size.y.min(top + TILE);
            painter.run(shade::Shade(&inputs, &mut Band { top, bottom, width: view.size.x, pixels }));
        });
    }

    pub(crate) fn rays(&self) -> &[Ray] {
        &self.rays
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

fn inputs<'a>(plan: &'a Plan, scene: &'a Scene, lighter: &'a Lighter) -> Inputs<'a> {
    Inputs {
        view: plan.view,
        grid: Grid::new(plan.tables(), plan.view.shaped != 0),
        light_map: Words::new(&lighter.map),
        sheet: Words::new(&plan.sheet.texels),
        sheet_width: scene.overlay.sheet.size.x as i32,
        rays: &[],
        sprites: &[],
        quads: &[],
    }
}
