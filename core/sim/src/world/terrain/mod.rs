//! A room's cells as they are now: floors, doors, and the fields of their tiles.

mod decals;
mod ground;
mod storeys;
mod surfaces;
mod writing;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use embercast_script::{FieldId, Properties};
use embercast_world::{Face, Layout, Room, Space, Spaces};
use gameplay_api::abi::EcCell;
use gameplay_api::{Angle, CellPos, Fixed, Name, Value};

pub use self::decals::{Decal, Lies};
pub(crate) use self::ground::Ground;
use self::ground::OUTSIDE;
pub(crate) use self::surfaces::normal_of;
use super::Bounds;
use super::edits::Edits;
use crate::{Rules, Stage};

/// The state of one cell's tile.
#[derive(Clone, Debug)]
pub(crate) struct TileCell {
    /// A place in the program's tiles.
    pub(crate) tile: usize,
    /// In the order of that tile's fields.
    pub(crate) values: Box<[Value]>,
}

/// What has become of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Change {
    /// Its floor or its water has moved, and no more.
    #[default]
    Floor,
    /// Its wall, glass, door and tile are gone.
    Cleared,
    /// It holds the wall that the room has in this other cell.
    Wall(CellPos),
}

/// Every cell of a room.
#[derive(Clone, Debug)]
pub(crate) struct Terrain {
    room: Arc<Room>,
    pub(crate) width: i32,
    pub(crate) height: i32,
    /// The room's own answers, kept where a tick finds them soonest.
    storeys: usize,
    is_plain: bool,
    /// Storey by storey and row by row, each cell's place in `grounds`.
    cells: Vec<u32>,
    /// The first `shared` are the room's palette. A cell gets one of its own when it has state, or changes.
    grounds: Vec<Ground>,
    shared: usize,
    tiles: Vec<TileCell>,
    /// The places in `tiles` that no cell has any longer.
    spare_tiles: Vec<u32>,
    pub(super) has_portals: bool,
    /// Row by row.
    pub(crate) doors: Vec<CellPos>,
    pub(crate) named: BTreeMap<Name, Vec<CellPos>>,
    /// The cells whose shape is not the room file's, with what became of each.
    pub(crate) changed: BTreeMap<CellPos, Change>,
    /// The walls that are on their way to the next cell: which way, and how far from 0 to 1.
    pub(crate) sliding: BTreeMap<CellPos, (Angle, Fixed)>,
    /// The cells whose tile behaviour has asked for a tick.
    pub(crate) woken: BTreeSet<CellPos>,
    pub(crate) edits: Edits,
    /// The oldest first. No rule reads them.
    pub(crate) decals: VecDeque<Decal>,
    /// It changes whenever a cell is set from the legend or given a texture. It is no part of the state.
    pub(crate) revision: u32,
}

impl Terrain {
    /// The room's cells, with their tiles' fields not worked out yet.
    pub(super) fn new(stage: &Stage) -> Self {
        let grid = &stage.room.grid;
        let grounds: Vec<Ground> = grid.palette().iter().map(|cell| Ground::new(stage, cell)).collect();
        let tile_types: Vec<Option<usize>> = grid.palette().iter().map(|cell| stage.tile_of(cell)).collect();
        let mut terrain = Self {
            room: stage.room.clone(),
            width: grid.width(),
            height: grid.height(),
            storeys: grid.storeys(),
            is_plain: grid.is_plain(),
            cells: Vec::new(),
            shared: grounds.len(),
            has_portals: grounds.iter().any(|ground| ground.space.has_portal()),
            grounds,
            tiles: Vec::new(),
            doors: Vec::new(),
            named: BTreeMap::new(),
            changed: BTreeMap::new(),
            sliding: BTreeMap::new(),
            woken: BTreeSet::new(),
            spare_tiles: Vec::new(),
            edits: Edits::default(),
            decals: VecDeque::new(),
            revision: 0,
        };
        for (at, cell) in grid.cells() {
            let index = grid.palette_index(at).unwrap_or_default();
            terrain.cells.push(index as u32);
            if let Some(tile) = tile_types[index] {
                terrain.lay_tile(&stage.rules, at, tile);
            }
            if let Some(name) = &cell.name {
                terrain.named.entry(Name::of(name)).or_default().push(at);
            }
            terrain.doors.extend(terrain.grounds[index].space.has_door().then_some(at));
        }
        terrain
    }

    /// Gives a cell a tile, whose fields have not been worked out yet.
    fn lay_tile(&mut self, rules: &Rules, at: CellPos, tile: usize) {
        let program = &rules.program;
        let values = program.tiles[tile].fields.iter().map(|field| program.field(*field).initial).collect();
        let own = self.spare_tiles.pop().unwrap_or(self.tiles.len() as u32);
        match self.tiles.get_mut(own as usize) {
            Some(spare) => *spare = TileCell { tile, values },
            None => self.tiles.push(TileCell { tile, values }),
        }
        self.edit(at, |ground| ground.tile = Some(own));
    }

    #[inline]
    pub(crate) fn index(&self, at: CellPos) -> Option<usize> {
        if (at.x as u32) < self.width as u32 && (at.y as u32) < self.height as u32 {
            return Some((at.y * self.width + at.x) as usize);
        }
        self.index_upstairs(at)
    }

    #[inline(never)]
    fn index_upstairs(&self, at: CellPos) -> Option<usize> {
        let storey = at.storey();
        let row = at.row();
        if storey >= self.storeys || at.x < 0 || at.x >= self.width || row < 0 || row >= self.height {
            return None;
        }
        Some(((storey as i32 * self.height + row) * self.width + at.x) as usize)
    }

    /// How many cells it has, on all its storeys.
    pub(crate) fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// What a mod is told of a cell.
    #[inline]
    pub(crate) fn told(&self, at: CellPos) -> EcCell {
        let ground = self.at(at);
        if self.is_plain { ground.told_with(&ground.space) } else { ground.told_with(&self.cut(at)) }
    }

    /// A cell, inside the room or not.
    #[inline]
    pub(crate) fn at(&self, at: CellPos) -> &Ground {
        self.index(at).map_or(&OUTSIDE, |index| &self.grounds[self.cells[index] as usize])
    }

    /// Every cell, row by row, with its tile's state.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (&Ground, Option<&TileCell>)> {
        let grounds = self.cells.iter().map(|index| &self.grounds[*index as usize]);
        grounds.map(|ground| (ground, ground.tile.map(|index| &self.tiles[index as usize])))
    }

    #[inline]
    pub(crate) fn tile(&self, at: CellPos) -> Option<&TileCell> {
        self.at(at).tile.map(|index| &self.tiles[index as usize])
    }

    pub(crate) fn field(&self, rules: &Rules, at: CellPos, field: FieldId) -> Option<Value> {
        let cell = self.tile(at)?;
        Some(cell.values[rules.program.tiles[cell.tile].fields.binary_search(&field).ok()?])
    }

    /// Writes a field, and gives whether the cell has one such.
    pub(crate) fn set_field(&mut self, rules: &Rules, at: CellPos, field: FieldId, value: Value) -> bool {
        let Some(cell) = self.at(at).tile.map(|index| &mut self.tiles[index as usize]) else { return false };
        rules.program.tiles[cell.tile]
            .fields
            .binary_search(&field)
            .map(|slot| cell.values[slot] = value)
            .is_ok()
    }

    /// The [`gap`](Spaces::gap) over a box, for a body that keeps to cells with some properties, or to any.
    #[inline]
    pub(super) fn gap_for(&self, bounds: &Bounds, keeps_to: Properties) -> Option<(Fixed, Fixed)> {
        self.gap(bounds, |cell| keeps_to.0 == 0 || self.at(cell).properties.meets(keeps_to))
    }

    /// The [`even_gap`](Spaces::even_gap) over a box that is inside the room, for such a body.
    #[inline]
    pub(super) fn even_gap_for(&self, bounds: &Bounds, keeps_to: Properties) -> Option<(Fixed, Fixed)> {
        let allows = |ground: &Ground| keeps_to.0 == 0 || ground.properties.meets(keeps_to);
        match self.one_ground_under(bounds) {
            Some(ground) => ground.space.even_gap().filter(|_| allows(ground)),
            None => self.even_gap(bounds, |cell| allows(self.at(cell))),
        }
    }

    /// What all the cells under a small box are, in a plain room, if they are alike. The box must be inside the room.
    #[inline]
    fn one_ground_under(&self, Bounds { min, max }: &Bounds) -> Option<&Ground> {
        let [left, top] = [min.x, min.y].map(|edge| edge.cell() as usize);
        let [right, bottom] = [max.x, max.y].map(|edge| Fixed(edge.0 - 1).cell() as usize);
        if !self.is_plain || right.wrapping_sub(left) | bottom.wrapping_sub(top) > 1 {
            return None;
        }
        // All four corners are read even where they are one cell, since no branch on that could be predicted.
        let place = |x: usize, y: usize| self.cells[y * self.width as usize + x];
        let first = place(left, top);
        let differences =
            (place(right, top) ^ first) | (place(left, bottom) ^ first) | (place(right, bottom) ^ first);
        (differences == 0).then(|| &self.grounds[first as usize])
    }

    /// Whether any of its cells has, or has had, a tile.
    #[inline]
    pub(crate) fn has_tiles(&self) -> bool {
        !self.tiles.is_empty()
    }

    fn edit(&mut self, at: CellPos, change: impl FnOnce(&mut Ground)) {
        let Some(place) = self.index(at).map(|index| &mut self.cells[index]) else { return };
        if (*place as usize) < self.shared {
            self.grounds.push(self.grounds[*place as usize]);
            *place = self.grounds.len() as u32 - 1;
        }
        change(&mut self.grounds[*place as usize]);
    }

    /// Slides a door. One that is `occupied` stays open enough not to be solid.
    pub(crate) fn set_door(&mut self, at: CellPos, open: Fixed, occupied: bool) {
        self.edit(at, |ground| ground.space = ground.space.with_opening(open, occupied));
    }

    pub(crate) fn set_floor(&mut self, at: CellPos, low: Fixed) {
        let before = self.space(at).foot();
        self.set_space(at, self.with_foot_at(at, low));
        self.changed.entry(at).or_default();
        self.raise_decals(at, Face::Floor, self.space(at).foot() - before);
    }

    /// Moves the ceiling that a cell has, which is that of the topmost hole over it if there is one.
    pub(crate) fn set_ceiling(&mut self, at: CellPos, high: Fixed) {
        let roof = self.roof(at);
        let before = self.space(roof).top();
        self.put_ceiling(roof, self.with_top_at(at, high));
        self.raise_decals(self.owner(at), Face::Ceiling, self.space(roof).top() - before);
    }

    /// Gives a cell a space in which its own ceiling has been moved.
    pub(crate) fn put_ceiling(&mut self, at: CellPos, space: Space) {
        self.set_space(at, space);
        self.edits.ceilings.insert(at, space.top());
        self.changed.entry(at).or_default();
    }

    /// Gives a cell a space, and notes nothing of that.
    pub(crate) fn set_space(&mut self, at: CellPos, space: Space) {
        self.edit(at, |ground| ground.space = space);
    }

    pub(crate) fn set_water(&mut self, at: CellPos, water: Option<Fixed>) {
        let water = water.map(|height| self.limited(height));
        self.edit(at, |ground| ground.set_water(water));
        self.changed.entry(at).or_default();
    }

    /// Takes away a cell's wall, glass, door, tile and water. A wall that has only slid in leaves the cell as it was.
    pub(crate) fn clear(&mut self, at: CellPos) {
        let Some(remains) = self.written(at).map(|cell| cell.remains) else { return };
        let plain_water = self.room.grid.plain_water_on(at.storey());
        let change = self.changed.get(&at).copied();
        self.edit(at, |ground| {
            let is_wall = ground.properties.meets(Properties::SOLID);
            let water = match change {
                Some(Change::Wall(_)) => ground.space.water(),
                _ if is_wall => {
                    ground.space = ground.space.with_heights_of(&remains);
                    remains.water()
                }
                _ => plain_water,
            };
            ground.space = ground.space.cleared();
            ground.is_usable = false;
            ground.tile = None;
            ground.properties = Properties::default();
            ground.set_water(water);
        });
        self.changed.insert(at, Change::Cleared);
        if let Some(high) = self.edits.ceilings.get(&at).copied() {
            let moved = if self.is_alone(at) { Space::with_top } else { Space::with_top_anywhere };
            self.put_ceiling(at, moved(*self.space(at), high));
        }
        if let Some((way, _)) = self.sliding.remove(&at) {
            self.edit(at.toward(way), |ground| ground.space = ground.space.with_shut(false));
        }
        self.review_decals(at);
    }

    /// Notes how far a wall has slid, and makes the cell that it slides into solid.
    pub(crate) fn set_sliding(&mut self, from: CellPos, way: Angle, amount: Fixed) {
        self.sliding.insert(from, (way, amount));
        self.edit(from.toward(way), |ground| ground.space = ground.space.with_shut(true));
        self.review_decals(from);
        self.review_decals(from.toward(way));
    }

    /// Makes a cell a wall like this one, with its tile. The room has that wall at `origin`.
    pub(crate) fn put_wall(&mut self, at: CellPos, wall: Ground, origin: CellPos) {
        self.edit(at, |ground| *ground = Ground { space: ground.space.with_block_of(&wall.space), ..wall });
        self.changed.insert(at, Change::Wall(origin));
    }

    /// The cell whose [`written`](Self::written) form describes what is in this one now.
    pub(crate) fn origin(&self, at: CellPos) -> CellPos {
        if let Some(Change::Wall(origin)) = self.changed.get(&at) { *origin } else { at }
    }
}

impl Spaces for Terrain {
    #[inline]
    fn contains(&self, cell: CellPos) -> bool {
        self.index(cell).is_some()
    }

    #[inline]
    fn space(&self, cell: CellPos) -> &Space {
        &self.at(cell).space
    }

    #[inline]
    fn layout(&self) -> &Layout {
        self.room.grid.layout()
    }

    #[inline]
    fn is_plain(&self) -> bool {
        self.is_plain
    }

    #[inline]
    fn storeys(&self) -> usize {
        self.storeys
    }
}
