//! Decides which patches of light cells are out of date, and which lights reach each one.
//!
//! A patch is always baked from the ambient light up, so baking a few gives what baking them all would.

use embercast_scene::{self as scene, Scene};
use embercast_shaders::{NO_TIER, ONE};
use glam::{IVec2, IVec3};

use super::Changed;
use super::batch::{Batch, Batcher, LightPass};
use super::cells::Cells;
use super::clearing::with_clearing;
use super::lamp::fitted;
use super::moving::{MovingPlan, Part};
use super::patches::{PatchSet, Patches};
use super::sight::Sight;
use super::volume::{Fit, Volume};
use crate::data::{Job, Light, Sprite, View};

/// Baked lights in one job. Their shadow rays stay within the 65,535 turns that Mesa allows a thread's loops.
const JOB_LIGHTS: usize = 32;
/// When more cells than this change at once, working out what each one shades costs more than it saves.
const MOST_CHANGES_TRACED: usize = 256;

/// What every light cell depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Setting {
    grid: IVec2,
    detail_shift: u32,
    classic: i32,
    ambient: IVec3,
    bounce: i32,
    corners: i32,
}

/// What the light cells were last made from, and what has changed since.
#[derive(Debug, Default)]
pub(crate) struct LightPlan {
    setting: Setting,
    patches: Patches,
    volume: Volume,
    cells: Vec<scene::Cell>,
    lights: Vec<scene::Light>,
    /// Those of them that the present bake has used, as its jobs have them.
    readied: Vec<Option<Light>>,
    /// For each patch, the numbers of the baked lights that reach it.
    reaching: Vec<Vec<u32>>,
    /// Patches to bake.
    stale: PatchSet,
    /// Patches whose tiers are to be baked, since they have moved.
    grown: PatchSet,
    /// Patches that light bounces into from those.
    bounced: PatchSet,
    moving: MovingPlan,
    batch: Batch,
}

impl LightPlan {
    pub(crate) fn volume(&self) -> &Volume {
        &self.volume
    }

    /// The cells of the last scene.
    pub(super) fn cells(&self) -> &[scene::Cell] {
        &self.cells
    }

    /// Notes what differs from the last scene. `changed` tells of its cells and its art.
    pub(super) fn compare(&mut self, scene: &Scene, view: &View, changed: Changed) {
        let View { grid, detail_shift, classic, ambient, bounce, corners, .. } = *view;
        let setting = Setting { grid, detail_shift, classic, ambient, bounce, corners };
        let other_room =
            std::mem::replace(&mut self.setting, setting) != setting || changed.atlas_from == Some(0);
        if other_room {
            self.patches = Patches::of(view);
            self.volume.reset(self.patches);
            self.forget();
        }
        if other_room || self.lights != scene.lights {
            self.change_lights(&scene.lights);
        }
        if other_room || changed.shapes {
            self.volume.survey(view, Cells::of(scene));
        }
        if changed.cells {
            self.change_cells(&scene.cells);
        }
    }

    /// Finds room for the light that a frame's sprites need, and the moving light that it may show.
    pub(super) fn fit(&mut self, view: &mut View, scene: &Scene, sight: &Sight, sprites: &[Sprite]) {
        if self.volume.fit(view, sprites, |patch| self.grown.add([patch].into_iter())) == Fit::Moved {
            self.forget();
        }
        self.moving.gather(view, scene, sight, sprites, &self.volume);
    }

    /// Makes the next [`run`](Self::run) bake everything.
    pub(super) fn forget(&mut self) {
        self.moving.unmapped.clear();
        self.stale.fill(self.patches);
        self.grown.fill(self.patches);
        self.bounced.fill(self.patches);
    }

    fn change_lights(&mut self, lights: &[scene::Light]) {
        let patches = self.patches;
        for index in 0..self.lights.len().max(lights.len()) {
            let old = self.lights.get(index);
            let new = lights.get(index);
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
        let patches = self.patches;
        let width = self.setting.grid.x;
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
    pub(crate) fn run(&mut self, view: &View, mut run: impl FnMut(LightPass, &Batch)) -> bool {
        let mut batch = std::mem::take(&mut self.batch);
        let batcher = &mut Batcher { view, pass: LightPass::Bake, batch: &mut batch, run: &mut run };
        self.grown.add(self.stale.listed.iter().copied());
        let baked = !self.grown.listed.is_empty();
        if baked {
            if !self.bounced.is_full() {
                self.bounced
                    .add(self.stale.listed.iter().flat_map(|patch| self.patches.bounced_from(*patch)));
                self.bounced.add(self.grown.listed.iter().copied());
            }
            self.bake(batcher);
            batcher.pass = LightPass::Bounce;
            self.bounce(batcher);
        }
        batcher.pass = LightPass::Map;
        self.moving.map(&self.volume, batcher);
        self.batch = batch;
        baked
    }

    /// A patch with more lights than one job takes has one in each of several turns.
    fn bake(&mut self, batcher: &mut Batcher<'_>) {
        self.readied.clear();
        self.readied.resize(self.lights.len(), None);
        let mut lights = Vec::with_capacity(JOB_LIGHTS);
        let mut done = 0;
        while !self.grown.listed.is_empty() {
            for patch in self.grown.listed.iter().copied() {
                for tier in self.volume.stack(patch).chain(self.stale.holds(patch).then_some(NO_TIER)) {
                    let reaching = self.reaching[patch][done..].iter().take(JOB_LIGHTS).map(|number| {
                        let light = &self.lights[*number as usize];
                        let ready = || with_clearing(fitted(light), self.setting.grid, &self.cells);
                        *self.readied[*number as usize].get_or_insert_with(ready)
                    });
                    lights.clear();
                    lights.extend(
                        reaching.filter(|light| self.patches.is_reached(batcher.view, patch, tier, light)),
                    );
                    let job = self.volume.job(patch, tier);
                    batcher.add(if done == 0 { job } else { Job { source: job.slot, ..job } }, &lights);
                }
            }
            batcher.flush();
            done += JOB_LIGHTS;
            self.grown.retain(|patch| self.reaching[patch].len() > done);
        }
        self.stale.retain(|_| false);
    }

    fn bounce(&mut self, batcher: &mut Batcher<'_>) {
        for patch in self.bounced.listed.iter().copied() {
            let stack = self.volume.stack(patch);
            let source = self.volume.tier_slot(patch, stack.start);
            let job = Job {
                source,
                tier: stack.start,
                tiers: stack.len() as i32,
                ..self.volume.job(patch, NO_TIER)
            };
            batcher.add(job, &[]);
            self.moving
                .unmapped
                .extend(stack.chain([NO_TIER]).map(|tier| Part { patch: patch as u32, tier }));
        }
        batcher.flush();
        self.bounced.retain(|_| false);
    }
}
