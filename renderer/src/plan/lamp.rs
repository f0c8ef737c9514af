//! A scene's light, as a job has it.

use embercast_scene::{self as scene, AS_PAINTED, limits};
use embercast_shaders::{ONE, THINNEST};
use glam::UVec3;

use super::BOUNDS;
use crate::data::Light;

/// A light within the limits that the shaders' arithmetic relies on.
pub(super) fn fitted(light: &scene::Light) -> Light {
    let radius = light.radius.clamp(THINNEST, limits::LIGHT_RADIUS * ONE);
    let brightest = UVec3::splat(AS_PAINTED * limits::LIGHT_INTENSITY as u32);
    Light {
        at: light.at.clamp(-BOUNDS, BOUNDS),
        inverse_radius: (1u64 << 32).div_ceil(radius as u64) as i32,
        colour: light.colour.min(brightest).as_ivec3(),
        radius,
        ..Light::default()
    }
}
