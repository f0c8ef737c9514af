//! Turns a scene into the work that both renderers then do: a view, an atlas, lights to add, sprites and quads.

mod air;
mod atlas;
mod clearing;
mod lights;
mod patches;
mod quads;
mod sprites;

use std::sync::Arc;

use embercast_scene::{self as scene, Art, Camera, Lighting, Scene, Texture};
use embercast_shaders::{FRACTION, ONE, PIXEL_SHIFT, STEEPEST, TILE};
use gameplay_api::Angle;
use glam::{IVec2, IVec3, UVec3};
pub(crate) use lights::{BATCH_JOBS, BATCH_LIGHTS, Batch, LightPass, LightPlan};

use crate::PictureSize;
use crate::data::{Quad, Sprite, View};

/// Nothing that is drawn is farther than this from the room's corner, which keeps every sum within 32 bits.
const BOUNDS: IVec3 = IVec3::new(512 * ONE, 512 * ONE, 64 * ONE);

/// What a renderer must copy again before it draws.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Changed {
    pub(crate) cells: bool,
    pub(crate) atlas: bool,
    pub(crate) sheet: bool,
}

/// One frame's work. It is kept from frame to frame, to know what has changed and to allocate nothing.
#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub(crate) view: View,
    pub(crate) atlas: Vec<u32>,
    pub(crate) lights: LightPlan,
    /// From near to far.
    pub(crate) sprites: Vec<Sprite>,
    /// From front to back.
    pub(crate) quads: Vec<Quad>,
    art: Option<Arc<Art>>,
    sheet: Option<Arc<Texture>>,
    /// Whether the atlas has the normal maps.
    relief: bool,
    needs: air::Needs,
    order: Vec<(i32, usize)>,
}

impl Plan {
    pub(crate) fn update(&mut self, scene: &Scene, size: PictureSize) -> Changed {
        assert_eq!(
            scene.cells.len(),
            scene.size.element_product() as usize,
            "a scene's cells must fill its size"
        );
        self.view = view_of(scene, size);
        let relief = scene.quality == scene::Quality::High;
        let atlas =
            replace(&mut self.art, &scene.art) | (std::mem::replace(&mut self.relief, relief) != relief);
        let changed = Changed {
            cells: self.lights.compare(scene, &self.view, atlas),
            atlas,
            sheet: replace(&mut self.sheet, &scene.overlay.sheet),
        };
        if changed.cells {
            self.needs = air::Needs::of(scene);
        }
        air::fill(&mut self.view, scene, self.needs);
        if changed.atlas {
            self.atlas = atlas::pack(&scene.art, relief);
        }
        sprites::project(&self.view, scene, &self.atlas, &mut self.order, &mut self.sprites);
        quads::cut(&self.view, scene, &self.atlas, &mut self.quads);
        (self.view.sprites, self.view.quads) = (self.sprites.len() as i32, self.quads.len() as i32);
        changed
    }
}

/// Keeps `new`, and tells whether it is another than the one before.
fn replace<T>(kept: &mut Option<Arc<T>>, new: &Arc<T>) -> bool {
    kept.replace(new.clone()).is_none_or(|old| !Arc::ptr_eq(&old, new))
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
        let (offset, forward) = ((point - self.eye.truncate()).as_i64vec2(), self.forward.as_i64vec2());
        (offset.dot(forward) >> 16, offset.dot(forward.perp()) >> 16)
    }
}
