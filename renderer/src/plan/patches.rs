//! The squares of light cells in which a room is baked.

use embercast_shaders::{BOUNCE_REACH, ONE, PATCH};
use glam::{I64Vec2, IVec2};

use crate::data::{Job, Light, View};

// Even at the finest detail, light bounces no farther than the next patch.
const _: () = assert!(BOUNCE_REACH * 8 <= PATCH);

/// How a room is cut into patches, which are numbered row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Patches {
    count: IVec2,
    /// A patch's edge, as a length.
    edge: i32,
}

impl Patches {
    pub(super) fn of(view: &View) -> Self {
        Self { count: (view.light_cells() + PATCH - 1) / PATCH, edge: PATCH * view.light_cell_width() }
    }

    fn place(self, patch: usize) -> IVec2 {
        IVec2::new(patch as i32 % self.count.x, patch as i32 / self.count.x)
    }

    pub(super) fn len(self) -> usize {
        self.count.element_product() as usize
    }

    pub(super) fn job(self, patch: usize, fresh: bool) -> Job {
        Job { corner: self.place(patch) * PATCH, fresh: fresh.into(), ..Job::default() }
    }

    /// The patches that have a point within `radius` of `middle`.
    pub(super) fn around(self, middle: IVec2, radius: i32) -> impl Iterator<Item = usize> {
        let first = ((middle - radius) / self.edge).max(IVec2::ZERO);
        let last = ((middle + radius) / self.edge).min(self.count - 1);
        let square = (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
        square
            .filter(move |at| {
                let nearest = middle.clamp(at * self.edge, (at + 1) * self.edge);
                (nearest - middle).as_i64vec2().length_squared() <= i64::from(radius).pow(2)
            })
            .map(move |at| (at.y * self.count.x + at.x) as usize)
    }

    pub(super) fn lit_by(self, light: &Light) -> impl Iterator<Item = usize> + use<> {
        self.around(light.at.truncate(), light.radius)
    }

    /// The patches that light may bounce into from this one, each with the quarters of it that are in reach.
    pub(super) fn bounced_from(self, patch: usize) -> impl Iterator<Item = (usize, i32)> {
        // For the neighbour before, the patch itself and the one after: which of its halves.
        let halves = if BOUNCE_REACH * ONE <= self.edge / 2 { [0b10, 0b11, 0b01] } else { [0b11; 3] };
        (0..9).filter_map(move |neighbour: i32| {
            let (x, y) = (neighbour % 3, neighbour / 3);
            let at = self.place(patch) + IVec2::new(x, y) - 1;
            let (across, down) = (halves[x as usize], halves[y as usize]);
            let quarters = across * (down & 1) + (across << 2) * (down >> 1);
            let inside = at.cmpge(IVec2::ZERO).all() && at.cmplt(self.count).all();
            inside.then_some(((at.y * self.count.x + at.x) as usize, quarters))
        })
    }

    /// Whether a ray from some point of a patch to the light might cross the cell with this middle.
    pub(super) fn may_shade(self, patch: usize, light: &Light, cell: IVec2) -> bool {
        // Coarse lengths keep the squares of products within 64 bits.
        let from_light = |point: IVec2| -> I64Vec2 { (point - light.at.truncate()).as_i64vec2() >> 10 };
        let (ray, cell) = (from_light(self.place(patch) * self.edge + self.edge / 2), from_light(cell));
        let margin = i64::from((self.edge + ONE) * 3 / 4) >> 10;
        let nearest = ray * cell.dot(ray).clamp(0, ray.length_squared()) / ray.length_squared().max(1);
        (cell - nearest).length_squared() <= margin * margin
    }
}

/// Some of a room's patches.
#[derive(Debug, Default)]
pub(super) struct PatchSet {
    pub(super) listed: Vec<usize>,
    holds: Vec<bool>,
}

impl PatchSet {
    pub(super) fn fill(&mut self, patches: Patches) {
        (self.listed, self.holds) = ((0..patches.len()).collect(), vec![true; patches.len()]);
    }

    pub(super) fn is_full(&self) -> bool {
        self.listed.len() == self.holds.len()
    }

    pub(super) fn add(&mut self, patches: impl Iterator<Item = usize>) {
        self.listed.extend(patches.filter(|patch| !std::mem::replace(&mut self.holds[*patch], true)));
    }

    pub(super) fn retain(&mut self, keep: impl Fn(usize) -> bool) {
        self.listed.retain(|patch| {
            self.holds[*patch] = keep(*patch);
            self.holds[*patch]
        });
    }
}
