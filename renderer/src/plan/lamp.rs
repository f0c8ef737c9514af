//! A scene's light, as a job has it, and the patches that it may shine into.

use std::ops::Range;

use embercast_scene::{self as scene, AS_PAINTED, limits};
use embercast_shaders::{ONE, THINNEST};
use glam::UVec3;

use super::cells::Cells;
use super::clearing::with_clearing;
use super::patches::Patches;
use super::sight::Sight;
use super::{BOUNDS, Room};
use crate::data::Light;

/// A light within the limits that the shaders' arithmetic relies on.
pub(super) fn fitted(light: &scene::Light) -> Light {
    let radius = light.radius.clamp(THINNEST, limits::LIGHT_RADIUS * ONE);
    let inverse_radius = (1u64 << 32).div_ceil(radius as u64);
    let brightest = UVec3::splat(AS_PAINTED * limits::LIGHT_INTENSITY as u32);
    Light {
        at: light.at.clamp(-BOUNDS, BOUNDS),
        inverse_radius: inverse_radius as i32,
        colour: light.colour.min(brightest).as_ivec3(),
        // The inverse is rounded up, so the light ends a little short of its radius.
        radius: (1u64 << 32).div_ceil(inverse_radius) as i32,
        ..Light::default()
    }
}

/// How many lights one job takes, if it takes `most` in a flat room. Among storeys and prisms a ray has far more to do in
/// each cell, and all its turns must stay within the 65,535 that Mesa allows a thread's loops.
pub(super) fn lights_in_a_job(most: usize, stacked: i32, lights: &[scene::Light]) -> usize {
    const PLAIN_REACH: usize = 4;
    let reach = lights
        .iter()
        .map(|light| (light.radius / ONE).clamp(0, limits::LIGHT_RADIUS) as usize)
        .max()
        .unwrap_or(0);
    if stacked != 0 { (most * PLAIN_REACH / reach.max(PLAIN_REACH) / stacked as usize).max(1) } else { most }
}

/// Adds to `reached`, in order, the patches of any storey that a light may shine into.
pub(super) fn shine(
    light: &Light,
    cells: Cells<'_>,
    patches: Patches,
    sight: &mut Sight,
    reached: &mut Vec<usize>,
) {
    sight.look_round(light.at, light.radius, cells);
    for storey in 0..cells.storeys {
        let is_seen = |place: &usize| {
            let [least, most] = patches.corners(*place);
            sight.sees_any(least, most, 1 << storey)
        };
        reached.extend(patches.lit_by(light).filter(is_seen).map(|place| patches.on(storey, place)));
    }
}

/// The lights that one bake has used, as its jobs have them.
#[derive(Debug, Default)]
pub(super) struct Readied {
    /// Each, with where `shone` has its patches.
    lights: Vec<Option<(Light, Range<usize>)>>,
    /// In a room with storeys, the patches that they may shine into.
    shone: Vec<usize>,
    sight: Sight,
}

impl Readied {
    /// Starts a bake of so many lights.
    pub(super) fn start(&mut self, count: usize) {
        self.lights.clear();
        self.lights.resize(count, None);
        self.shone.clear();
    }

    /// The light with some number, unless it can't shine into a patch.
    pub(super) fn shining_into(
        &mut self,
        patch: usize,
        patches: Patches,
        number: usize,
        light: &scene::Light,
        room: Room<'_>,
    ) -> Option<Light> {
        let has_storeys = room.cells.storeys > 1;
        let (light, shone) = self.lights[number].get_or_insert_with(|| {
            let light = with_clearing(fitted(light), room.cells, room.prisms.listing());
            let first = self.shone.len();
            if has_storeys {
                shine(&light, room.cells, patches, &mut self.sight, &mut self.shone);
            }
            (light, first..self.shone.len())
        });
        (!has_storeys || self.shone[shone.clone()].binary_search(&patch).is_ok()).then_some(*light)
    }
}
