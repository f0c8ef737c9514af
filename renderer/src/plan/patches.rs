//! The squares of light cells in which a room is baked.

use embercast_shaders::{BOUNCE_REACH, FAR, LEDGES, NO_TIER, ONE, PATCH, PATCH_BITS};
use glam::{I64Vec2, IVec2};

use crate::data::{Light, View};

/// How a room is cut into patches, which are numbered row by row and storey by storey. Those of the ground also stand for
/// their places, and are what is found by a place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Patches {
    count: IVec2,
    storeys: usize,
    /// A patch's edge, as a length. It is a power of two.
    edge: i32,
}

impl Patches {
    pub(super) fn of(view: &View) -> Self {
        Self { count: view.patches(), storeys: view.storeys as usize, edge: PATCH * view.light_cell_width() }
    }

    pub(super) fn count(self) -> IVec2 {
        self.count
    }

    pub(super) fn place(self, patch: usize) -> IVec2 {
        IVec2::new(patch as i32 % self.count.x, patch as i32 / self.count.x % self.count.y)
    }

    pub(super) fn storey(self, patch: usize) -> usize {
        patch / self.places()
    }

    /// The patch that a storey has over one of the ground's.
    pub(super) fn on(self, storey: usize, place: usize) -> usize {
        storey * self.places() + place
    }

    /// The patches of all storeys at the place of one.
    pub(super) fn stack(self, patch: usize) -> impl Iterator<Item = usize> {
        (patch % self.places()..self.len()).step_by(self.places())
    }

    fn number(self, place: IVec2) -> usize {
        (place.y * self.count.x + place.x) as usize
    }

    pub(super) fn places(self) -> usize {
        self.count.element_product() as usize
    }

    pub(super) fn len(self) -> usize {
        self.places() * self.storeys
    }

    /// The patch with a light cell.
    pub(super) fn holding(self, light_cell: IVec2) -> usize {
        self.number(light_cell / PATCH)
    }

    /// A patch's first point and its last.
    pub(super) fn corners(self, patch: usize) -> [IVec2; 2] {
        [self.place(patch) * self.edge, (self.place(patch) + 1) * self.edge - 1]
    }

    /// The patches that have a point of a rectangle.
    pub(super) fn touching(self, least: IVec2, most: IVec2) -> impl Iterator<Item = usize> {
        let bits = self.edge.trailing_zeros();
        self.between(least >> bits, most.max(IVec2::ZERO) >> bits).map(move |at| self.number(at))
    }

    /// The same, each with its [light cells](Self::light_cells_in) that do.
    pub(super) fn touching_cells(self, least: IVec2, most: IVec2) -> impl Iterator<Item = (usize, u64)> {
        let bits = self.edge.trailing_zeros();
        self.between(least >> bits, most.max(IVec2::ZERO) >> bits)
            .map(move |at| (self.number(at), self.light_cells_in(at, least, most)))
    }

    /// A bit for each light cell of the patch at a place that has a point of a rectangle, row by row.
    pub(super) fn light_cells_in(self, place: IVec2, least: IVec2, most: IVec2) -> u64 {
        const FIRST_COLUMN: u64 = u64::MAX / ((1 << PATCH) - 1);
        let corner = place * PATCH;
        let bits = self.edge.trailing_zeros() - PATCH_BITS;
        let first = ((least >> bits) - corner).max(IVec2::ZERO);
        let last = ((most >> bits) - corner).min(IVec2::splat(PATCH - 1));
        if first.cmpgt(last).any() {
            return 0;
        }
        let between = |first: i32, last: i32| (u64::MAX << first) & (u64::MAX >> (63 - last));
        (between(first.x, last.x) * FIRST_COLUMN) & between(first.y * PATCH, (last.y + 1) * PATCH - 1)
    }

    /// The first point and the last of the least rectangle round those of a patch's light cells that have a bit. Some must.
    fn corners_of(self, patch: usize, cells: u64) -> [IVec2; 2] {
        let columns = cells.to_le_bytes().into_iter().fold(0, |all, row| all | row);
        let first = IVec2::new(columns.trailing_zeros() as i32, cells.trailing_zeros() as i32 / PATCH);
        let last = IVec2::new(columns.ilog2() as i32, cells.ilog2() as i32 / PATCH);
        let [corner, _] = self.corners(patch);
        let width = self.edge / PATCH;
        [corner + first * width, corner + (last + 1) * width - 1]
    }

    /// Tells whether a light may reach some light cells of a patch: in one of its tiers, or on its floors, ceilings and
    /// ledges, which are of any height.
    pub(super) fn reaches(
        self,
        view: &View,
        patch: usize,
        tier: i32,
        cells: u64,
    ) -> impl Fn(&Light) -> bool + use<> {
        let [least, most] = self.corners_of(patch, cells);
        let is_tier = tier > NO_TIER + LEDGES;
        let least = least.extend(if is_tier { tier << view.tier_shift } else { -FAR });
        let most = most.extend(if is_tier { (tier + 1) << view.tier_shift } else { FAR });
        move |light| {
            let gap = light.at.clamp(least, most) - light.at;
            gap.as_i64vec3().length_squared() < i64::from(light.radius).pow(2)
        }
    }

    /// The places in a rectangle, with its last row and column, that the room has.
    fn between(self, first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
        let first = first.max(IVec2::ZERO);
        let last = last.min(self.count - 1);
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
    }

    /// The patches that have a point within `radius` of `middle`.
    pub(super) fn around(self, middle: IVec2, radius: i32) -> impl Iterator<Item = usize> {
        self.between((middle - radius) / self.edge, (middle + radius) / self.edge)
            .filter(move |at| {
                let nearest = middle.clamp(at * self.edge, (at + 1) * self.edge);
                (nearest - middle).as_i64vec2().length_squared() <= i64::from(radius).pow(2)
            })
            .map(move |at| self.number(at))
    }

    pub(super) fn lit_by(self, light: &Light) -> impl Iterator<Item = usize> + use<> {
        self.around(light.at.truncate(), light.radius)
    }

    /// The patches that light may bounce into from this one.
    pub(super) fn bounced_from(self, patch: usize) -> impl Iterator<Item = usize> {
        let reach = (BOUNCE_REACH * ONE + self.edge - 1) / self.edge;
        self.between(self.place(patch) - reach, self.place(patch) + reach).map(move |at| self.number(at))
    }

    /// Whether a ray from some point of a patch to the light might cross the cell with this middle.
    pub(super) fn may_shade(self, patch: usize, light: &Light, cell: IVec2) -> bool {
        // Coarse lengths keep the squares of products within 64 bits.
        let from_light = |point: IVec2| -> I64Vec2 { (point - light.at.truncate()).as_i64vec2() >> 10 };
        let ray = from_light(self.place(patch) * self.edge + self.edge / 2);
        let cell = from_light(cell);
        let margin = i64::from((self.edge + ONE) * 3 / 4) >> 10;
        let nearest = ray * cell.dot(ray).clamp(0, ray.length_squared()) / ray.length_squared().max(1);
        (cell - nearest).length_squared() <= margin * margin
    }
}

/// Some of the places of a room's patches.
#[derive(Debug, Default)]
pub(super) struct PatchSet {
    pub(super) listed: Vec<usize>,
    holds: Vec<bool>,
}

impl PatchSet {
    pub(super) fn none(patches: Patches) -> Self {
        Self { listed: Vec::new(), holds: vec![false; patches.places()] }
    }

    pub(super) fn fill(&mut self, patches: Patches) {
        self.listed = (0..patches.places()).collect();
        self.holds = vec![true; patches.places()];
    }

    pub(super) fn holds(&self, patch: usize) -> bool {
        self.holds[patch]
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
