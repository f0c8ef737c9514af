//! Decides which patches of light cells are out of date, and which lights reach each one.
//!
//! A patch is always baked from the ambient light up, so baking a few gives what baking them all would.

use embercast_scene::{self as scene, AS_PAINTED, Scene, limits};
use embercast_shaders::{ONE, PIXEL_SHIFT, THINNEST};
use glam::{IVec2, IVec3, UVec3};

use super::BOUNDS;
use super::clearing::with_clearing;
use super::patches::{PatchSet, Patches};
use crate::data::{Job, Light, View};

/// Jobs in one dispatch.
pub(crate) const BATCH_JOBS: usize = 16384;
/// Lights in one dispatch, over all its jobs. It keeps a dispatch short enough for a driver's watchdog.
pub(crate) const BATCH_LIGHTS: usize = 32768;
/// Baked lights in one job. Their shadow rays stay within the 65,535 rounds that Mesa allows a thread's loops.
const JOB_LIGHTS: usize = 32;
/// Moving lights on one patch, within the same bound. Those farthest from the eye are left out.
const MOVING_LIGHTS: usize = 192;
/// When more cells than this change at once, working out what each one shades costs more than it saves.
const MOST_CHANGES_TRACED: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LightPass {
    /// Adds lights to the direct light.
    Bake,
    /// Writes the baked light cells from the direct light.
    Bounce,
    /// Writes the light map from the baked cells and the moving lights.
    Map,
}

/// Jobs that may run at once: no two share a patch.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    pub(crate) jobs: Vec<Job>,
    pub(crate) lights: Vec<Light>,
}

impl Batch {
    fn add(&mut self, job: Job, lights: impl ExactSizeIterator<Item = Light>, run: &mut impl FnMut(&Self)) {
        if self.jobs.len() == BATCH_JOBS || self.lights.len() + lights.len() > BATCH_LIGHTS {
            self.flush(run);
        }
        self.jobs.push(Job { first: self.lights.len() as i32, count: lights.len() as i32, ..job });
        self.lights.extend(lights);
    }

    fn flush(&mut self, run: &mut impl FnMut(&Self)) {
        if !self.jobs.is_empty() {
            run(self);
        }
        self.jobs.clear();
        self.lights.clear();
    }
}

/// What the light cells were last made from, and what has changed since.
#[derive(Debug, Default)]
pub(crate) struct LightPlan {
    room: (IVec2, u32, IVec3, [i32; 2]),
    patches: Patches,
    cells: Vec<scene::Cell>,
    lights: Vec<scene::Light>,
    /// Those of them that the present bake has used, as its jobs have them.
    readied: Vec<Option<Light>>,
    /// For each patch, the numbers of the baked lights that reach it.
    reaching: Vec<Vec<u32>>,
    /// Patches to bake.
    stale: PatchSet,
    /// Patches that light bounces into from those.
    bounced: PatchSet,
    /// Patches whose light map doesn't hold just their baked light.
    unmapped: Vec<usize>,
    /// How far outside the picture light can matter. A sprite is lit by what reaches the middle of its foot.
    margin: i32,
    moving: Vec<Light>,
    /// Patches to map, each with no light and then with each of its moving lights.
    pairs: Vec<(usize, Option<u32>)>,
    batch: Batch,
}

impl LightPlan {
    /// Notes what differs from the last scene, and tells whether any cell does.
    pub(super) fn compare(&mut self, scene: &Scene, view: &View, other_art: bool) -> bool {
        let room = (view.grid, view.detail_shift, view.ambient, [view.bounce, view.corners]);
        let other_room = std::mem::replace(&mut self.room, room) != room || other_art;
        let bytes = bytemuck::cast_slice::<scene::Cell, u8>;
        let other_cells = other_room || bytes(&self.cells) != bytes(&scene.cells);
        if other_room {
            self.patches = Patches::of(view);
            self.forget();
        }
        if other_room || self.lights != scene.lights {
            self.change_lights(&scene.lights);
        }
        if other_cells {
            self.change_cells(&scene.cells);
        }
        let widest = scene.sprites.iter().map(|sprite| sprite.size.x).max().unwrap_or(0);
        self.margin = ONE + (widest / 2).clamp(ONE, BOUNDS.x);
        other_cells
    }

    /// Makes the next [`run`](Self::run) bake everything.
    pub(crate) fn forget(&mut self) {
        self.unmapped.clear();
        self.stale.fill(self.patches);
        self.bounced.fill(self.patches);
    }

    fn change_lights(&mut self, lights: &[scene::Light]) {
        let patches = self.patches;
        for index in 0..self.lights.len().max(lights.len()) {
            let (old, new) = (self.lights.get(index), lights.get(index));
            if old != new && !self.stale.is_full() {
                self.stale.add(old.into_iter().chain(new).flat_map(|light| patches.lit_by(&fitted(light))));
            }
        }
        lights.clone_into(&mut self.lights);
        self.reaching.iter_mut().for_each(Vec::clear);
        self.reaching.resize(patches.len(), Vec::new());
        for (number, light) in (0..).zip(lights) {
            patches.lit_by(&fitted(light)).for_each(|patch| self.reaching[patch].push(number));
        }
    }

    fn change_cells(&mut self, cells: &[scene::Cell]) {
        let (patches, width) = (self.patches, self.room.0.x);
        let changed = (0..).zip(self.cells.iter().zip(cells)).filter(|(_, (old, new))| old != new);
        if changed.clone().count() > MOST_CHANGES_TRACED || self.cells.len() != cells.len() {
            self.forget();
        } else if !self.stale.is_full() {
            for (index, _) in changed {
                let middle = IVec2::new(index % width, index / width) * ONE + ONE / 2;
                self.stale.add(patches.around(middle, 0));
                let near = patches.around(middle, 0).flat_map(|patch| &self.reaching[patch]);
                for light in near.map(|number| fitted(&self.lights[*number as usize])) {
                    self.stale.add(
                        patches.lit_by(&light).filter(|patch| patches.may_shade(*patch, &light, middle)),
                    );
                }
            }
        }
        cells.clone_into(&mut self.cells);
    }

    /// Hands out the jobs that bring the light cells and the light map up to date, and tells whether any baked.
    pub(crate) fn run(
        &mut self,
        view: &View,
        moving: &[scene::Light],
        mut run: impl FnMut(LightPass, &Batch),
    ) -> bool {
        let baked = !self.stale.listed.is_empty();
        if !self.bounced.is_full() {
            self.bounced.add(self.stale.listed.iter().flat_map(|patch| self.patches.bounced_from(*patch)));
        }
        if baked {
            self.bake(&mut |batch| run(LightPass::Bake, batch));
            self.bounce(&mut |batch| run(LightPass::Bounce, batch));
        }
        self.map(view, moving, &mut |batch| run(LightPass::Map, batch));
        baked
    }

    fn bake(&mut self, run: &mut impl FnMut(&Batch)) {
        self.readied.clear();
        self.readied.resize(self.lights.len(), None);
        let mut done = 0;
        while !self.stale.listed.is_empty() {
            for patch in &self.stale.listed {
                let lights = self.reaching[*patch][done..].iter().take(JOB_LIGHTS);
                let lights = lights.map(|number| {
                    let ready =
                        || with_clearing(fitted(&self.lights[*number as usize]), self.room.0, &self.cells);
                    *self.readied[*number as usize].get_or_insert_with(ready)
                });
                self.batch.add(self.patches.job(*patch, done == 0), lights, run);
            }
            self.batch.flush(run);
            done += JOB_LIGHTS;
            self.stale.retain(|patch| self.reaching[patch].len() > done);
        }
    }

    fn bounce(&mut self, run: &mut impl FnMut(&Batch)) {
        for patch in &self.bounced.listed {
            self.batch.add(self.patches.job(*patch, false), std::iter::empty(), run);
        }
        self.batch.flush(run);
        self.unmapped.extend(&self.bounced.listed);
        self.bounced.retain(|_| false);
    }

    fn map(&mut self, view: &View, moving: &[scene::Light], run: &mut impl FnMut(&Batch)) {
        let matters = |(middle, radius): (IVec2, i32)| in_sight(view, middle, radius + self.margin);
        self.moving.clear();
        let seen = moving.iter().map(fitted).filter(|light| matters((light.at.truncate(), light.radius)));
        self.moving.extend(seen.map(|light| with_clearing(light, view.grid, &self.cells)));
        self.moving.sort_unstable_by_key(|light| {
            ((light.at - view.eye).as_i64vec3().length_squared(), bytemuck::cast::<Light, [i32; 12]>(*light))
        });
        self.pairs.clear();
        self.pairs.extend(self.unmapped.drain(..).map(|patch| (patch, None)));
        for (number, light) in (0..).zip(&self.moving) {
            let seen = self.patches.lit_by(light).filter(|patch| matters(self.patches.circle(*patch)));
            self.pairs.extend(seen.map(|patch| (patch, Some(number))));
        }
        self.pairs.sort_unstable();
        for pairs in self.pairs.chunk_by(|a, b| a.0 == b.0) {
            let (patch, lit) = (pairs[0].0, &pairs[pairs.partition_point(|(_, light)| light.is_none())..]);
            let lights =
                lit.iter().take(MOVING_LIGHTS).map(|(_, number)| self.moving[number.unwrap_or(0) as usize]);
            self.batch.add(self.patches.job(patch, false), lights, run);
            self.unmapped.extend(lit.first().map(|_| patch));
        }
        self.batch.flush(run);
    }
}

/// Whether any of a circle may be in the picture.
fn in_sight(view: &View, middle: IVec2, radius: i32) -> bool {
    let (depth, aside) = view.ahead_and_aside(middle);
    let (edge, radius) = (i64::from((view.size.x * view.half_pixel) >> PIXEL_SHIFT), i64::from(radius));
    depth > -radius && aside.abs() - radius < ((depth + radius) * edge) >> 16
}

/// A light within the limits that the shaders' arithmetic relies on.
fn fitted(light: &scene::Light) -> Light {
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
