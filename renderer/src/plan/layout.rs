//! Keeps a scene's spaces, and works out again only those whose cells have changed.

use std::collections::BTreeMap;

use embercast_scene::{Cell, Edition, Scene, TextureId, limits};
use glam::IVec2;

use super::cells::{Cells, Space, is_door};

/// The places that change in a square of this edge are copied as one rectangle.
const BLOCK: i32 = 8;

/// What has become of the cells since the last scene.
#[derive(Clone, Debug, Default)]
pub(crate) struct CellChanges {
    /// Whether the room has another size. Then no place is listed.
    pub(crate) resized: bool,
    /// The places at which any storey's cell differs.
    pub(crate) places: Vec<IVec2>,
    /// Those at which one differs in more than how far it is open.
    pub(super) reshaped: Vec<IVec2>,
    /// Whether any space starts or ends at another height.
    pub(super) restacked: bool,
    /// How many cells it took to find this out.
    pub(super) compared: usize,
}

impl CellChanges {
    pub(super) fn any_shapes(&self) -> bool {
        self.resized || !self.reshaped.is_empty()
    }
}

/// How many cells have each of some things.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Census {
    pub(super) doors: i32,
    pub(super) water: i32,
    /// A texture for one side.
    pub(super) faces: i32,
}

impl Census {
    fn count(&mut self, cell: &Cell, times: i32) {
        self.doors += times * i32::from(is_door(cell));
        self.water += times * i32::from(cell.water != Cell::DRY);
        self.faces += times * i32::from(cell.faces != [TextureId::NONE; 4]);
    }
}

#[derive(Debug, Default)]
pub(crate) struct Layout {
    size: IVec2,
    storeys: usize,
    /// The cells of the last scene.
    written: Vec<Cell>,
    edition: Option<Edition>,
    spaces: Vec<Space>,
    pub(super) census: Census,
    pub(crate) changes: CellChanges,
}

fn space_of(scene: &Scene, at: IVec2, storey: usize) -> Space {
    let space = scene.space(at, storey).expect("the place is in the scene");
    Space { cell: space.cell, storey: space.storey as u8, top_storey: space.top_storey as u8, end: space.end }
}

impl Layout {
    pub(crate) fn cells(&self) -> Cells<'_> {
        Cells { size: self.size, storeys: self.storeys, spaces: &self.spaces }
    }

    /// The first and the last place of some rectangles, which have all the places that have changed.
    pub(crate) fn changed_rectangles(&self) -> Vec<[IVec2; 2]> {
        if self.changes.resized {
            return vec![[IVec2::ZERO, self.size - 1]];
        }
        let mut by_block = BTreeMap::new();
        for at in self.changes.places.iter().copied() {
            let [first, last] = by_block.entry((at / BLOCK).to_array()).or_insert([at; 2]);
            *first = first.min(at);
            *last = last.max(at);
        }
        by_block.into_values().collect()
    }

    pub(super) fn update(&mut self, scene: &Scene) {
        let area = scene.size.element_product() as usize;
        assert!(
            scene.cells.len().is_multiple_of(area) && (1..=limits::STOREYS + 1).contains(&scene.storeys()),
            "a scene's cells must fill its size, for the ground and for each storey"
        );
        let resized = self.size != scene.size.as_ivec2() || self.storeys != scene.storeys();
        self.changes = CellChanges { resized, ..CellChanges::default() };
        let bytes = bytemuck::cast_slice::<Cell, u8>;
        let edition = self.edition.replace(scene.cells.edition());
        if resized {
            self.census = Census::default();
            scene.cells.iter().for_each(|cell| self.census.count(cell, 1));
            self.size = scene.size.as_ivec2();
            self.storeys = scene.storeys();
            self.written.clone_from(&scene.cells);
            let cells = self.cells();
            let of_storey = |storey: usize| cells.places().map(move |at| space_of(scene, at, storey));
            self.spaces = (0..self.storeys).flat_map(of_storey).collect();
            return;
        }
        if let Some(edited) = edition.and_then(|edition| scene.cells.edited_since(edition)) {
            self.changes.compared = edited.len() * self.storeys;
            edited.iter().for_each(|index| self.follow(scene, index % area, area));
            return;
        }
        self.changes.compared = scene.cells.len();
        let width = self.size.x as usize;
        for start in (0..scene.cells.len()).step_by(width) {
            if bytes(&self.written[start..][..width]) != bytes(&scene.cells[start..][..width]) {
                for index in start..start + width {
                    self.follow(scene, index % area, area);
                }
            }
        }
    }

    /// Takes in all the storeys of one place, if any differs.
    fn follow(&mut self, scene: &Scene, place: usize, area: usize) {
        let indices = (place..scene.cells.len()).step_by(area);
        if indices.clone().all(|index| self.written[index] == scene.cells[index]) {
            return;
        }
        let at = IVec2::new(place as i32 % self.size.x, place as i32 / self.size.x);
        let mut reshaped = false;
        for (storey, index) in indices.enumerate() {
            self.census.count(&self.written[index], -1);
            self.census.count(&scene.cells[index], 1);
            self.written[index] = scene.cells[index];
            let new = space_of(scene, at, storey);
            let old = std::mem::replace(&mut self.spaces[index], new);
            reshaped |= Space { cell: Cell { open: new.cell.open, ..old.cell }, ..old } != new;
            self.changes.restacked |=
                (old.storey, old.start(), old.end) != (new.storey, new.start(), new.end);
        }
        self.changes.places.push(at);
        self.changes.reshaped.extend(reshaped.then_some(at));
    }
}
