//! Turns a scene into the work that both renderers then do: a view, an atlas, lights to add, sprites and quads.

mod air;
mod atlas;
mod batch;
mod cells;
mod clearing;
mod crowding;
mod lamp;
mod lights;
mod moving;
mod patches;
mod quads;
mod sight;
mod sprites;
mod volume;

use std::sync::Arc;

use atlas::Atlas;
pub(crate) use batch::{BATCH_ITEMS, Batch, LightPass};
use cells::{Cells, is_door};
pub(crate) use crowding::Crowding;
use embercast_scene::{self as scene, Camera, Cell, Lighting, Scene, Texture};
use embercast_shaders::{FRACTION, ONE, PIXEL_SHIFT, STEEPEST, TILE};
use gameplay_api::Angle;
use glam::{IVec2, IVec3, UVec3};
use lights::LightPlan;
use sight::Sight;

use crate::PictureSize;
use crate::data::{Quad, Sprite, View};

/// Nothing that is drawn is farther than this from the room's corner, which keeps every sum within 32 bits.
const BOUNDS: IVec3 = IVec3::new(512 * ONE, 512 * ONE, 64 * ONE);

/// What a renderer must copy again before it draws.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Changed {
    pub(crate) cells: bool,
    /// Whether any cell differs in more than how far it is open.
    pub(crate) shapes: bool,
    /// The first word of the atlas that is new, besides those of its table.
    pub(crate) atlas_from: Option<usize>,
    pub(crate) sheet: bool,
}

/// One frame's work. It is kept from frame to frame, to know what has changed and to allocate little.
#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub(crate) view: View,
    pub(crate) atlas: Atlas,
    pub(crate) lights: LightPlan,
    /// From near to far.
    pub(crate) sprites: Vec<Sprite>,
    /// From front to back.
    pub(crate) quads: Vec<Quad>,
    /// Two to this power of the renderer's light cells lie along the edge of each of the scene's.
    pub(crate) split_shift: u32,
    sheet: Option<Arc<Texture>>,
    needs: air::Needs,
    has_door: bool,
    sight: Sight,
    order: Vec<(i32, usize)>,
}

impl Plan {
    pub(crate) fn update(&mut self, scene: &Scene, size: PictureSize) -> Changed {
        assert_eq!(
            scene.cells.len(),
            scene.size.element_product() as usize,
            "a scene's cells must fill its size"
        );
        let changed = self.compare(scene);
        if changed.shapes || changed.atlas_from.is_some() {
            self.needs = air::Needs::of(scene);
            self.has_door = scene.cells.iter().any(is_door);
        }
        self.view = view_of(scene, size);
        self.split_shift = 0;
        if self.view.detail_shift == 0 {
            // Dark corners need two light cells to a cell. So does a door, to be lit on one side only.
            self.view.corners = 0;
            self.split_shift = self.has_door.into();
            self.view.detail_shift = self.split_shift;
        }
        air::fill(&mut self.view, scene, self.needs);
        self.lights.compare(scene, &self.view, changed);
        self.sight.update(&self.view, Cells::of(scene));
        let projector =
            sprites::Projector { view: &self.view, scene, atlas: &self.atlas, sight: &self.sight };
        projector.project(&mut self.order, &mut self.sprites);
        self.lights.fit(&mut self.view, scene, &self.sight, &self.sprites);
        quads::cut(&self.view, scene, &self.atlas.words, &mut self.quads);
        changed
    }

    /// Plans to bake all of a scene's light afresh, and to draw nothing.
    pub(crate) fn update_for_bake(&mut self, scene: &Scene) -> Changed {
        let changed = self.update(scene, PictureSize::LEAST);
        self.lights.forget();
        changed
    }

    fn compare(&mut self, scene: &Scene) -> Changed {
        let before = self.lights.cells();
        let resized = self.view.grid != scene.size.as_ivec2();
        let bytes = bytemuck::cast_slice::<Cell, u8>;
        let cells = resized || bytes(before) != bytes(&scene.cells);
        let reshaped = |(old, new): (&Cell, &Cell)| Cell { open: new.open, ..*old } != *new;
        let sheet = &scene.overlay.sheet;
        Changed {
            cells,
            shapes: resized || (cells && before.iter().zip(&scene.cells).any(reshaped)),
            atlas_from: self.atlas.update(&scene.art, scene.quality == scene::Quality::High),
            sheet: self.sheet.replace(sheet.clone()).is_none_or(|old| !Arc::ptr_eq(&old, sheet)),
        }
    }
}

fn view_of(scene: &Scene, size: PictureSize) -> View {
    const FOCAL_BITS: u32 = 8;
    let Camera { at, facing, pitch, field_of_view, flashlight } = scene.camera;
    let size = IVec2::new(size.width() as i32, size.height() as i32);
    let half_angle = Angle(field_of_view.0.clamp(Camera::NARROWEST_VIEW.0, Camera::WIDEST_VIEW.0) / 2);
    let half_height = (i64::from(half_angle.sin().0) << (16 + PIXEL_SHIFT)) / i64::from(half_angle.cos().0);
    // A picture more than about 14 times as wide as it is high shows less from top to bottom.
    let half_pixel =
        (half_height / i64::from(size.y)).min((i64::from(STEEPEST) << PIXEL_SHIFT) / i64::from(size.x));
    let low = scene.quality == scene::Quality::Low;
    View {
        size,
        grid: scene.size.as_ivec2(),
        eye: at.clamp(-BOUNDS, BOUNDS),
        facing: facing.0.into(),
        forward: IVec2::new(facing.cos().0, facing.sin().0),
        pitch: pitch.clamp(-ONE, ONE),
        half_pixel: half_pixel as i32,
        ambient: scene.ambient.min(UVec3::splat(FRACTION as u32)).as_ivec3(),
        focal: ((1 << (16 + PIXEL_SHIFT + FOCAL_BITS)) / (2 * half_pixel)) as i32,
        detail_shift: scene.detail.clamp(1, 8).ilog2(),
        stride: stride_for(size.y) << i32::from(low),
        classic: (scene.lighting == Lighting::Classic).into(),
        flashlight: flashlight.into(),
        sky: scene.sky.0.into(),
        tiles_across: (size.x + TILE - 1) / TILE,
        frame: (scene.frame & i32::MAX as u32) as i32,
        bounce: if low { 0 } else { scene.bounce.clamp(0, ONE) },
        corners: if low { 0 } else { scene.corners.clamp(0, ONE) },
        ..View::default()
    }
}

/// Knots lie at most a ninetieth of the picture apart, so it looks the same at any size.
fn stride_for(rows: i32) -> i32 {
    1 << (rows / 90).clamp(2, 16).ilog2()
}

impl View {
    pub(crate) fn tiles_down(&self) -> i32 {
        (self.size.y + TILE - 1) / TILE
    }

    pub(crate) fn tiles(&self) -> usize {
        (self.tiles_across * self.tiles_down()) as usize
    }

    /// A point's depth, and its distance to the right of the line of sight.
    fn ahead_and_aside(&self, point: IVec2) -> (i64, i64) {
        let offset = (point - self.eye.truncate()).as_i64vec2();
        let forward = self.forward.as_i64vec2();
        (offset.dot(forward) >> 16, offset.dot(forward.perp()) >> 16)
    }
}
