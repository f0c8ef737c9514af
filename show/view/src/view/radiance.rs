//! The light that glowing textures throw on what is around them: a baked light in each cell that one faces into,
//! and one before each face of a shape.

mod faces;

use std::collections::{BTreeMap, BTreeSet};

use embercast_files::{Art, Glow, TextureId};
use embercast_scene::Scene;
use embercast_scene::{Cell, Compass, Light, Matter, ONE, Prism, Shape, Space};
use embercast_sim::Sim;
use embercast_world::Spaces;
use gameplay_api::{Fixed, Vec3};
use glam::{I64Vec3, IVec2, UVec3};

use self::faces::{RADIUS, Surface, bands, floor_of, spaces_in, surfaces};

/// The lights of a whole scene, column by column. `strength` scales them all.
pub(super) fn lights(scene: &Scene, strength: Fixed) -> Vec<Light> {
    let mut radiance = Radiance::default();
    let count = if glows(scene) { scene.size.element_product() as usize } else { 0 };
    (0..count).flat_map(|index| radiance.lights_in(scene, place_of(scene, index), strength)).collect()
}

/// Keeps a room's glow where its walls, doors and floors are now.
#[derive(Debug, Default)]
pub(super) struct Radiance {
    /// What each texture that has been looked at gives off.
    given: BTreeMap<TextureId, UVec3>,
}

impl Radiance {
    /// Mends the lights of a scene, which start with those of the room as it was `authored`. Only the cells at the places
    /// in `changed` may differ from that.
    ///
    /// One that no longer holds is put out where it is in the list, so that a renderer bakes only round it.
    pub(super) fn follow(
        &mut self,
        scene: &mut Scene,
        authored: &Scene,
        changed: impl Iterator<Item = usize>,
        strength: Fixed,
    ) {
        if !glows(authored) {
            return;
        }
        let changed = changed.filter(|index| scene.cells[*index] != authored.cells[*index]);
        let around = |at: IVec2| {
            Compass::ALL.map(Compass::step).into_iter().chain([IVec2::ZERO]).map(move |way| at + way)
        };
        let touched: BTreeSet<[i32; 2]> =
            changed.flat_map(|index| around(place_of(scene, index))).map(|at| [at.y, at.x]).collect();
        for [y, x] in touched {
            let cell_of = |light: &Light| [light.at.y >> 16, light.at.x >> 16];
            let first = authored.lights.partition_point(|light| cell_of(light) < [y, x]);
            let end = authored.lights.partition_point(|light| cell_of(light) <= [y, x]);
            let now = self.lights_in(scene, IVec2::new(x, y), strength);
            if now != authored.lights[first..end] {
                scene.lights[first..end].iter_mut().for_each(|light| light.colour = UVec3::ZERO);
                scene.lights.extend(now);
            }
        }
    }

    /// Those of a column, from the ground up.
    fn lights_in(&mut self, scene: &Scene, at: IVec2, strength: Fixed) -> Vec<Light> {
        let mut lights = Vec::new();
        for Space { cell, .. } in spaces_in(scene, at).filter(|space| space.cell.shape != Shape::Wall) {
            for [low, high] in bands(floor_of(&cell), Cell::length(cell.high)) {
                lights.extend(self.light_of(&surfaces(scene, at, &cell, low, high), &scene.art, strength));
            }
        }
        lights
    }

    /// Adds a light for each way that a prism glows in, unless something else stands right there.
    pub(super) fn add_lights_of(&mut self, prism: &Prism, art: &Art, sim: &Sim, lights: &mut Vec<Light>) {
        let mut textures = prism.corners.iter().map(|corner| corner.texture).chain([prism.cap]);
        if prism.matter == Matter::Glass || !textures.any(|texture| art.glows.contains_key(&texture)) {
            return;
        }
        let is_open = |light: &Light| {
            let [x, y, z] = light.at.to_array().map(|along| Fixed::CELL * Fixed(along));
            sim.spaces().prism_round(Vec3::new(x, y, z)).is_none()
                && !sim.spaces().is_in_wall(Vec3::new(x, y, z))
        };
        for faces in faces::of_prism(prism) {
            lights.extend(self.light_of(&faces, art, sim.stage().room().air.glow).filter(is_open));
        }
    }

    /// One light for some surfaces, nearest to the brightest of them.
    fn light_of(&mut self, surfaces: &[Surface], art: &Art, strength: Fixed) -> Option<Light> {
        let mut colour = UVec3::ZERO;
        let mut moment = I64Vec3::ZERO;
        for Surface { front, texture, share } in surfaces {
            let whole = *self.given.entry(*texture).or_insert_with(|| art.given_off(*texture));
            let given = whole * *share as u32 / ONE as u32;
            colour += given;
            moment += front.as_i64vec3() * i64::from(given.element_sum());
        }
        let at = (moment / i64::from(colour.element_sum().max(1))).as_ivec3();
        let colour = (colour.as_i64vec3() * i64::from(strength.0) / i64::from(Fixed::ONE.0)).as_uvec3();
        (colour != UVec3::ZERO).then_some(Light { at, radius: RADIUS, colour })
    }
}

fn glows(scene: &Scene) -> bool {
    scene.art.glows.values().any(|glow| matches!(glow, Glow::Mask(_)))
}

/// The column and the row of one of a scene's cells.
fn place_of(scene: &Scene, index: usize) -> IVec2 {
    let size = scene.size.as_ivec2();
    IVec2::new(index as i32 % size.x, index as i32 / size.x % size.y)
}
