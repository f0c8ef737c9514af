//! Decides which patches of light cells are out of date, and which lights reach each one.
//!
//! A patch is always baked from the ambient light up, so baking a few gives what baking them all would.

use embercast_scene::{self as scene, Scene};
use embercast_shaders::ONE;
use glam::{IVec2, IVec3};

use super::Room;
use super::backlog::{Backlog, Turns};
use super::batch::{Batch, Batcher, LightPass};
use super::differing::differing;
use super::floors::Floors;
use super::lamp::{Readied, fitted, lights_in_a_job};
use super::moving::MovingPlan;
use super::outline::{Extent, GROWTH};
use super::patches::{PatchSet, Patches};
use super::sight::Sight;
use super::volume::{Coming, Growth, Part, Slots, Volume};
use crate::Work;
use crate::data::{Job, Sprite, View};

/// Baked lights in one job. Their shadow rays stay within the 65,535 turns that Mesa allows a thread's loops.
const JOB_LIGHTS: usize = 32;
/// When more cells than this change at once, working out what each one shades costs more than it saves.
const MOST_CHANGES_TRACED: usize = 256;
/// The same, for surveying only round each one.
const MOST_CHANGES_SURVEYED: usize = 1024;

/// What every light cell depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Setting {
    grid: IVec2,
    storeys: i32,
    detail_shift: u32,
    classic: i32,
    ambient: IVec3,
    bounce: i32,
    corners: i32,
}

impl Setting {
    fn of(view: &View) -> Self {
        let View { grid, storeys, detail_shift, classic, ambient, bounce, corners, .. } = *view;
        Self { grid, storeys, detail_shift, classic, ambient, bounce, corners }
    }
}

/// So many of some things, or all, from one that is another in each turn.
fn in_turn<T>(things: &[T], turn: usize, count: usize) -> impl Iterator<Item = &T> {
    let (before, after) = things.split_at(turn % things.len().max(1));
    after.iter().chain(before).take(count)
}

fn under_moved_prisms(room: Room<'_>) -> impl Iterator<Item = IVec2> {
    let moved = room.prisms.moved.iter();
    moved.flat_map(move |it| room.cells.touching(it.least.truncate() - GROWTH, it.most.truncate() + GROWTH))
}

/// What the light cells were last made from, and what has changed since.
#[derive(Debug, Default)]
pub(crate) struct LightPlan {
    setting: Setting,
    patches: Patches,
    volume: Volume,
    lights: Vec<scene::Light>,
    readied: Readied,
    /// For each place of a patch, the numbers of the baked lights that reach it.
    reaching: Vec<Vec<u32>>,
    /// Patches to bake, in all storeys.
    stale: PatchSet,
    /// Patches whose tiers are to be baked, since they have moved.
    grown: PatchSet,
    /// Patches that light bounces into from those.
    bounced: PatchSet,
    /// Whether a long bake is spread over several frames, and what is then left for later ones.
    pub(crate) spreads: bool,
    backlog: Backlog,
    /// The slots whose direct light this frame bakes.
    parts: Vec<Part>,
    /// Counts frames, to look at each sprite in its turn.
    turn: usize,
    moving: MovingPlan,
    work: Work,
    batch: Batch,
}

impl LightPlan {
    pub(crate) fn volume(&self) -> &Volume {
        &self.volume
    }

    pub(super) fn work(&self) -> Work {
        Work {
            patches_waiting: self.backlog.len(),
            light_cells_relit: self.moving.light_cells(),
            ..self.work
        }
    }

    pub(super) fn start_frame(&mut self) {
        self.work = Work::default();
    }

    /// Surveys the places round those that have another shape, and tells whether that was enough.
    pub(super) fn survey_changes(&mut self, view: &View, room: Room<'_>) -> bool {
        let of_prisms = under_moved_prisms(room).take_while(|_| room.prisms.relisted);
        let changed = room.reshaped.iter().copied().chain(of_prisms);
        let changed: Vec<IVec2> = changed.take(MOST_CHANGES_SURVEYED + 1).collect();
        if changed.len() > MOST_CHANGES_SURVEYED || self.setting != Setting::of(view) {
            return false;
        }
        let surveyed = self.volume.survey_round(view, room, &changed);
        self.work.places_surveyed = surveyed.unwrap_or(0);
        surveyed.is_some()
    }

    /// Notes what differs from the last scene. There are `floors` if all of the room is to be surveyed.
    pub(super) fn compare(
        &mut self,
        scene: &Scene,
        view: &View,
        room: Room<'_>,
        floors: Option<Vec<Floors>>,
        new_art: bool,
    ) {
        let setting = Setting::of(view);
        let other_room = std::mem::replace(&mut self.setting, setting) != setting || new_art;
        if other_room {
            self.patches = Patches::of(view);
            self.volume.reset(self.patches);
            self.forget();
        }
        if other_room || self.lights != scene.lights {
            self.change_lights(&scene.lights);
        }
        if other_room || floors.is_some() {
            let floors = floors.unwrap_or_else(|| Floors::of(view, room.cells, room.prisms.listing()));
            self.volume.survey(view, room, floors);
            self.work.places_surveyed = view.grid.element_product() as usize;
        }
        let mut places = Vec::new();
        for at in room.changed.iter().copied().chain(under_moved_prisms(room)) {
            if places.len() > MOST_CHANGES_TRACED {
                break;
            }
            if !places.contains(&at) {
                places.push(at);
            }
        }
        self.change_places(&places);
    }

    /// Finds room for the light that a frame's sprites and prisms need, and the moving light that it may show.
    pub(super) fn fit(
        &mut self,
        view: &mut View,
        scene: &Scene,
        room: Room<'_>,
        sight: &Sight,
        sprites: &[Sprite],
        coming: &Coming,
    ) {
        let takes_turns = self.spreads && view.classic == 0;
        if takes_turns && !self.bounced.is_full() {
            self.backlog.take_in(&mut self.stale);
        }
        self.volume.want(view, room.cells, sprites, &room.prisms.in_view);
        let grown = |patch: usize, growth: Growth| {
            let place = patch % self.patches.places();
            self.grown.add([place].into_iter());
            if growth == Growth::Floors {
                self.stale.add([place].into_iter());
                self.bounced.add(self.patches.bounced_from(place));
            }
        };
        if self.volume.fit(view, grown) == Slots::Moved {
            self.forget();
        }
        if takes_turns {
            let places = self.patches.places();
            self.volume
                .reserve(view, room.cells, coming, |patch| self.grown.add([patch % places].into_iter()));
            self.take_turns(sight, view.stacked != 0);
        }
        self.moving.gather(view, scene, room, sight, sprites, &self.volume);
    }

    /// What is to have light over it before it is seen, so that a frame in which much comes into view has little to bake.
    /// That is everything in a new room, and later one more thing in each frame that has nothing else to bake.
    pub(super) fn coming(&mut self, scene: &Scene, footing: impl Fn(&scene::Sprite) -> Sprite) -> Coming {
        let count = match () {
            () if !self.spreads || self.setting.classic != 0 => 0,
            () if self.bounced.is_full() => usize::MAX,
            () => usize::from(self.backlog.len() + self.stale.listed.len() == 0),
        };
        self.turn = self.turn.wrapping_add(1);
        Coming {
            sprites: in_turn(&scene.sprites, self.turn, count).map(footing).collect(),
            prisms: in_turn(&scene.moving_prisms, self.turn, count).filter_map(Extent::of).collect(),
        }
    }

    /// Adds to what must be baked in this frame as much of the backlog as there is time for.
    fn take_turns(&mut self, sight: &Sight, is_stacked: bool) {
        let patches = self.patches;
        let is_seen = &|place: usize| {
            let [least, most] = patches.corners(place);
            sight.sees_any(least - ONE / 2, most + ONE / 2, u32::MAX)
        };
        let Self { volume, reaching, grown, .. } = self;
        let turns = Turns { patches, volume, is_seen, reaching, is_stacked, grown: &grown.listed };
        self.backlog.hand_out(&mut self.parts, &mut self.bounced, &turns);
    }

    /// Makes the next [`run`](Self::run) bake everything.
    pub(super) fn forget(&mut self) {
        self.moving.unmapped.clear();
        self.backlog = Backlog::new(self.patches);
        self.stale.fill(self.patches);
        self.grown.fill(self.patches);
        self.bounced.fill(self.patches);
    }

    fn change_lights(&mut self, lights: &[scene::Light]) {
        let patches = self.patches;
        if !self.stale.is_full() {
            let changed = differing(&self.lights, lights).into_iter();
            self.stale.add(changed.flat_map(|light| patches.lit_by(&fitted(light))));
        }
        lights.clone_into(&mut self.lights);
        self.reaching.iter_mut().for_each(Vec::clear);
        self.reaching.resize(patches.places(), Vec::new());
        for (number, light) in (0..).zip(lights) {
            patches.lit_by(&fitted(light)).for_each(|patch| self.reaching[patch].push(number));
        }
    }

    fn change_places(&mut self, places: &[IVec2]) {
        let patches = self.patches;
        if places.len() > MOST_CHANGES_TRACED {
            self.stale.fill(patches);
        } else if !self.stale.is_full() {
            for middle in places.iter().map(|at| *at * ONE + ONE / 2) {
                self.stale.add(patches.around(middle, 0));
                let near = patches.around(middle, 0).flat_map(|patch| &self.reaching[patch]);
                for light in near.map(|number| fitted(&self.lights[*number as usize])) {
                    self.stale.add(
                        patches.lit_by(&light).filter(|patch| patches.may_shade(*patch, &light, middle)),
                    );
                }
            }
        }
    }

    /// Hands out the jobs that bring the light cells and the light map up to date, and tells whether any baked.
    pub(super) fn run(
        &mut self,
        view: &View,
        room: Room<'_>,
        mut run: impl FnMut(&[[i32; 2]], LightPass, &Batch),
    ) -> bool {
        let mut batch = std::mem::take(&mut self.batch);
        let volume = std::mem::take(&mut self.volume);
        let mut run = |pass: LightPass, batch: &Batch| run(volume.table(), pass, batch);
        let batcher = &mut Batcher { view, pass: LightPass::Bake, batch: &mut batch, run: &mut run };
        self.grown.add(self.stale.listed.iter().copied());
        if !self.spreads && !self.bounced.is_full() {
            self.bounced.add(self.stale.listed.iter().flat_map(|patch| self.patches.bounced_from(*patch)));
        }
        self.bounced.add(self.grown.listed.iter().copied());
        self.list_parts(&volume);
        let baked = !self.bounced.listed.is_empty() || !self.parts.is_empty();
        if baked {
            self.bake(room, &volume, batcher);
            batcher.pass = LightPass::Bounce;
            self.bounce(&volume, batcher);
        }
        batcher.pass = LightPass::Map;
        self.moving.map(&volume, batcher);
        self.batch = batch;
        self.volume = volume;
        baked
    }

    /// Adds to the backlog's slots those of the places that can't wait. A place that has only grown keeps its floors.
    fn list_parts(&mut self, volume: &Volume) {
        let patches = self.patches;
        // A slot may have gone while it waited.
        self.parts.retain(|part| volume.parts(part.patch as usize).any(|own| own == *part));
        let mut places: Vec<usize> =
            self.parts.iter().map(|part| part.patch as usize % patches.places()).collect();
        places.dedup();
        places.retain(|place| !self.grown.holds(*place));
        self.work.patches_baked = self.grown.listed.len() + places.len();
        for place in self.grown.listed.iter().copied() {
            for patch in patches.stack(place) {
                let floors = volume.floors(patch);
                let is_due = |part: &Part| self.stale.holds(place) || !floors.contains(&part.tier);
                self.parts.extend(volume.parts(patch).filter(is_due));
            }
        }
        self.parts.sort_unstable();
        self.parts.dedup();
    }

    /// A patch with more lights than one job takes has one in each of several turns.
    fn bake(&mut self, room: Room<'_>, volume: &Volume, batcher: &mut Batcher<'_>) {
        let patches = self.patches;
        let job_lights = lights_in_a_job(JOB_LIGHTS, batcher.view.stacked, &self.lights);
        self.readied.start(self.lights.len());
        let mut shining = Vec::with_capacity(job_lights);
        let mut lights = Vec::with_capacity(job_lights);
        let reaching = |part: &Part| &self.reaching[part.patch as usize % patches.places()];
        let mut done = 0;
        while !self.parts.is_empty() {
            for parts in self.parts.chunk_by(|a, b| a.patch == b.patch) {
                let patch = parts[0].patch as usize;
                shining.clear();
                for number in reaching(&parts[0])[done..].iter().take(job_lights).map(|it| *it as usize) {
                    shining.extend(self.readied.shining_into(
                        patch,
                        patches,
                        number,
                        &self.lights[number],
                        room,
                    ));
                }
                for Part { tier, .. } in parts {
                    lights.clear();
                    let reaches = patches.reaches(batcher.view, patch, *tier, u64::MAX);
                    lights.extend(shining.iter().filter(|light| reaches(light)));
                    let job = volume.job(patch, *tier);
                    if done == 0 {
                        batcher.add(job, &lights);
                    } else if !lights.is_empty() {
                        batcher.add(Job { source: job.slot, ..job }, &lights);
                    }
                }
            }
            batcher.flush();
            done += job_lights;
            self.parts.retain(|part| reaching(part).len() > done);
        }
        self.grown.retain(|_| false);
        self.stale.retain(|_| false);
    }

    /// A patch's tiers are finished with its floors and ceilings, and each ledge by itself.
    fn bounce(&mut self, volume: &Volume, batcher: &mut Batcher<'_>) {
        for patch in self.bounced.listed.iter().flat_map(|place| self.patches.stack(*place)) {
            for tier in volume.floors(patch) {
                batcher.add(volume.bounce_job(patch, tier), &[]);
            }
            self.moving.unmapped.extend(volume.parts(patch));
        }
        batcher.flush();
        self.bounced.retain(|_| false);
    }
}
