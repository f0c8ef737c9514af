//! The CPU renderer: the reference that the GPU is held to, and what draws the game where there is no GPU.

mod bake;
mod bin;
mod bounce;
mod cast;
mod fixed;
mod grid;
mod lanes;
mod light;
mod lighter;
mod overlay;
mod paint;
mod painter;
mod relief;
mod shade;
mod shadow;
mod spans;
mod strip;
mod vector;
mod words;

pub(crate) use cast::Ray;
use embercast_scene::{Lighting, Scene};
use embercast_shaders::TILE;
use grid::Grid;
use lighter::Lighter;
pub use painter::Painter;
use rayon::prelude::*;
use words::Words;

use crate::data::{LightCell, Quad, Sprite, View};
use crate::plan::Plan;
use crate::{PictureSize, Stage};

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

impl Band<'_> {
    #[inline(always)]
    fn pixel(&mut self, x: i32, y: i32) -> &mut u32 {
        &mut self.pixels[((y - self.top) * self.width + x) as usize]
    }
}

/// Draws scenes on all the cores of the current rayon pool.
#[derive(Debug, Default)]
pub struct CpuRenderer {
    plan: Plan,
    lighter: Lighter,
    rays: Vec<Ray>,
}

impl CpuRenderer {
    /// Bakes all of a scene's light afresh, and gives its light cells row by row.
    pub fn bake(&mut self, scene: &Scene) -> &[LightCell] {
        self.plan.update(scene, PictureSize::LEAST);
        self.plan.lights.forget();
        self.lighter.update(&mut self.plan, scene, Painter::fastest());
        self.light_cells()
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
        mut done: impl FnMut(Stage),
    ) {
        self.cast(scene, size, painter, &mut done);
        self.shade(scene, painter, pixels);
        done(Stage::Shade);
    }

    /// Runs the stages that come before the pixels, and tells whether any light was baked.
    pub(crate) fn cast(
        &mut self,
        scene: &Scene,
        size: PictureSize,
        painter: Painter,
        done: &mut dyn FnMut(Stage),
    ) -> bool {
        self.plan.update(scene, size);
        done(Stage::Plan);
        let baked = scene.lighting == Lighting::Lit && self.lighter.update(&mut self.plan, scene, painter);
        done(Stage::Light);
        let inputs = inputs(self.plan.view, scene, &self.lighter, &self.plan.atlas);
        self.rays.resize_with(size.width() as usize, Ray::default);
        let rays = self.rays.par_iter_mut().enumerate().with_max_len(TILE as usize);
        rays.for_each(|(x, ray)| cast::cast_ray(&inputs, x as i32, ray));
        let sprites = self.plan.sprites.par_iter_mut().with_min_len(TILE as usize);
        sprites.for_each(|sprite| bin::light_sprite(&inputs, sprite));
        done(Stage::Cast);
        baked
    }

    /// Paints what [`cast`](Self::cast) found in this scene.
    pub(crate) fn shade(&self, scene: &Scene, painter: Painter, pixels: &mut [u32]) {
        let Plan { view, sprites, quads, atlas, .. } = &self.plan;
        assert_eq!(
            pixels.len(),
            view.size.element_product() as usize,
            "the pixels must fill the picture's size"
        );
        let inputs =
            Inputs { rays: &self.rays, sprites, quads, ..inputs(*view, scene, &self.lighter, atlas) };
        let bands = pixels.par_chunks_mut((view.size.x * TILE) as usize).enumerate().with_max_len(1);
        bands.for_each(|(row, pixels)| {
            let top = row as i32 * TILE;
            let bottom = view.size.y.min(top + TILE);
            painter.shade(&inputs, &mut Band { top, bottom, width: view.size.x, pixels });
        });
    }

    pub(crate) fn rays(&self) -> &[Ray] {
        &self.rays
    }

    /// The light cells as they were last baked, row by row.
    pub fn light_cells(&self) -> &[LightCell] {
        &self.lighter.baked
    }

    /// The light map, layer by layer.
    pub(crate) fn light_map(&self) -> &[u32] {
        &self.lighter.map
    }
}

fn inputs<'a>(view: View, scene: &'a Scene, lighter: &'a Lighter, atlas: &'a [u32]) -> Inputs<'a> {
    let grid = Grid { size: view.grid, cells: &scene.cells, atlas: Words::new(atlas) };
    let (light_map, sheet) = (Words::new(&lighter.map), &scene.overlay.sheet);
    let (sheet, sheet_width) = (Words::new(&sheet.texels), sheet.width as i32);
    Inputs { view, grid, light_map, sheet, sheet_width, rays: &[], sprites: &[], quads: &[] }
}
