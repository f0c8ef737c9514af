//! A room's cells as they are now: floors, doors, and the fields of their tiles.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use embercast_script::{FieldId, Properties, TileEvent};
use embercast_world::{Cell, Remains, Room, Shape, limits};
use gameplay_api::abi::*;
use gameplay_api::{Angle, CellPos, Fixed, Name, Value, Vec3};

use super::Bounds;
use crate::{Rules, Stage};

/// How far above or below zero anything may be. It is the ceiling under an open sky.
pub(super) const HEIGHT_LIMIT: Fixed = Fixed(Fixed::CELL.0 * limits::HEIGHT);
/// A door that is open less than this is solid.
const PASSABLE: Fixed = Fixed::ratio(3, 4);

/// One cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ground {
    pub(crate) cell: EcCell,
    /// A place in the terrain's tiles.
    tile: Option<u32>,
    pub(crate) properties: Properties,
    /// Under the sky, how tall the walls around are drawn.
    pub(crate) skyline: Option<Fixed>,
}

static OUTSIDE: Ground = Ground {
    cell: EcCell {
        flags: EC_CELL_SOLID,
        low: Fixed::ZERO,
        rise: Fixed::ZERO,
        high: Fixed::ZERO,
        water: Fixed::ZERO,
        open: Fixed::ZERO,
        facing: Angle::EAST,
        uphill: Angle::EAST,
    },
    tile: None,
    properties: Properties::SOLID,
    skyline: None,
};

impl Ground {
    fn new(stage: &Stage, cell: &Cell) -> Self {
        let (tile, look) =
            (stage.tile_of(cell).map(|tile| &stage.rules.program.tiles[tile]), stage.tile_look(cell));
        let water = cell.water.or(look.and_then(|look| look.water));
        let listed = tile.map(|tile| tile.properties).unwrap_or_default();
        let (flags, medium) = match cell.shape {
            Shape::Wall { .. } => (EC_CELL_SOLID, Properties::SOLID),
            Shape::Glass => (EC_CELL_SOLID | EC_CELL_GLASS, Properties::SOLID),
            _ if listed.meets(Properties::SOLID) => (EC_CELL_SOLID, Properties::SOLID),
            Shape::Door(_) => (EC_CELL_SOLID | EC_CELL_DOOR, medium(listed, water.is_some())),
            Shape::Portal(_) => (EC_CELL_PORTAL, medium(listed, water.is_some())),
            Shape::Open => (0, medium(listed, water.is_some())),
        };
        let usable = tile.is_some_and(|tile| {
            tile.handlers.iter().any(|handler| handler.event == TileEvent::Use)
                || tile.behaviour.is_some_and(|index| stage.rules.mods.behaviours[index].used.is_some())
        });
        let skyline = cell.sky.then_some(cell.high);
        let cell = EcCell {
            flags: flags | water.map_or(0, |_| EC_CELL_WATER) | if usable { EC_CELL_USABLE } else { 0 },
            low: cell.low,
            rise: cell.slope.map_or(Fixed::ZERO, |slope| slope.rise),
            high: if cell.sky { HEIGHT_LIMIT } else { cell.high },
            water: water.unwrap_or_default(),
            open: Fixed::ZERO,
            facing: cell.facing,
            uphill: cell.slope.map_or(Angle::EAST, |slope| Angle(Angle::SOUTH.0 * slope.toward as u16)),
        };
        Self { cell, tile: None, properties: listed.with(medium), skyline }
    }

    /// This, with its floor as near to a height as there is room for.
    pub(super) fn with_floor(mut self, low: Fixed) -> Self {
        self.cell.low = low.min(self.cell.high - self.cell.rise).max(-HEIGHT_LIMIT);
        self
    }

    /// The height of its water's surface.
    pub(crate) fn water(&self) -> Option<Fixed> {
        self.cell.is(EC_CELL_WATER).then_some(self.cell.water)
    }

    fn set_water(&mut self, water: Option<Fixed>) {
        self.cell.flags = self.cell.flags & !EC_CELL_WATER | water.map_or(0, |_| EC_CELL_WATER);
        self.cell.water = water.unwrap_or_default();
        if !self.properties.meets(Properties::SOLID) {
            let media = Properties::FLOOR.with(Properties::AIR).with(Properties::WATER);
            let listed = Properties(self.properties.0 & !media.0);
            self.properties = listed.with(medium(listed, water.is_some()));
        }
    }

    /// Takes the heights that a wall leaves behind.
    fn become_remains(&mut self, remains: &Remains) {
        self.cell.low = remains.low;
        self.cell.high = if remains.sky { HEIGHT_LIMIT } else { remains.high };
        self.skyline = remains.sky.then_some(remains.high);
    }

    /// The highest point of this cell's floor under a box. The cell is at column `x` and row `y`.
    #[inline]
    pub(super) fn floor_under(&self, x: i32, y: i32, bounds: &Bounds) -> Fixed {
        if self.cell.rise == Fixed::ZERO {
            return self.cell.low;
        }
        let along = match self.cell.uphill {
            Angle::EAST => bounds.max.x - Fixed::CELL * x,
            Angle::SOUTH => bounds.max.y - Fixed::CELL * y,
            Angle::WEST => Fixed::CELL * (x + 1) - bounds.min.x,
            _ => Fixed::CELL * (y + 1) - bounds.min.y,
        };
        let along = i64::from(along.clamp(Fixed::ZERO, Fixed::CELL).0);
        self.cell.low + Fixed::saturate(i64::from(self.cell.rise.0) * along / i64::from(Fixed::CELL.0))
    }

    /// The height of its floor at a point.
    pub(crate) fn floor_at(&self, cell: CellPos, point: Vec3) -> Fixed {
        self.floor_under(cell.x, cell.y, &Bounds { min: point, max: point })
    }
}

/// What an open cell is made of, besides what its tile lists.
fn medium(listed: Properties, wet: bool) -> Properties {
    let dry = Properties::FLOOR.with(Properties::AIR);
    match (wet, listed.meets(dry)) {
        (true, _) => Properties::WATER,
        (false, true) => Properties::default(),
        (false, false) => dry,
    }
}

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
    /// Row by row, each cell's place in `grounds`.
    cells: Vec<u32>,
    /// The first `shared` are the room's palette. A cell gets one of its own when it has state, or changes.
    grounds: Vec<Ground>,
    shared: usize,
    tiles: Vec<TileCell>,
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
}

impl Terrain {
    /// The room's cells, with their tiles' fields not worked out yet.
    pub(super) fn new(stage: &Stage) -> Self {
        let (grid, program) = (&stage.room.grid, &stage.rules.program);
        let grounds: Vec<Ground> = grid.palette().iter().map(|cell| Ground::new(stage, cell)).collect();
        let tile_types: Vec<Option<usize>> = grid.palette().iter().map(|cell| stage.tile_of(cell)).collect();
        let mut terrain = Self {
            room: stage.room.clone(),
            width: grid.width(),
            height: grid.height(),
            cells: Vec::new(),
            shared: grounds.len(),
            has_portals: grounds.iter().any(|ground| ground.cell.is(EC_CELL_PORTAL)),
            grounds,
            tiles: Vec::new(),
            doors: Vec::new(),
            named: BTreeMap::new(),
            changed: BTreeMap::new(),
            sliding: BTreeMap::new(),
            woken: BTreeSet::new(),
        };
        for (at, cell) in grid.cells() {
            let index = grid.palette_index(at).unwrap_or_default();
            terrain.cells.push(index as u32);
            if let Some(tile) = tile_types[index] {
                let values =
                    program.tiles[tile].fields.iter().map(|field| program.field(*field).initial).collect();
                let own = terrain.tiles.len() as u32;
                terrain.tiles.push(TileCell { tile, values });
                terrain.edit(at, |ground| ground.tile = Some(own));
            }
            if let Some(name) = &cell.name {
                terrain.named.entry(Name::of(name)).or_default().push(at);
            }
            terrain.doors.extend(terrain.grounds[index].cell.is(EC_CELL_DOOR).then_some(at));
        }
        terrain
    }

    #[inline]
    fn index(&self, at: CellPos) -> Option<usize> {
        ((0..self.width).contains(&at.x) && (0..self.height).contains(&at.y))
            .then(|| (at.y * self.width + at.x) as usize)
    }

    pub(crate) fn contains(&self, at: CellPos) -> bool {
        self.index(at).is_some()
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

    /// The highest floor and the lowest ceiling over a box, unless a cell that it covers does not allow it.
    #[inline]
    pub(super) fn gap(&self, bounds: &Bounds, keeps_to: Properties) -> Option<(Fixed, Fixed)> {
        let [[left, right], [top, bottom]] = bounds.cells();
        // Most boxes lie on cells that are all alike and flat, and then one stands for all.
        let first = self.at(CellPos { x: left, y: top });
        let like_first = |x, y| std::ptr::eq(self.at(CellPos { x, y }), first);
        let small = (right - left).max(bottom - top) <= 1;
        let alike = small & like_first(right, top) & like_first(left, bottom) & like_first(right, bottom);
        let (right, bottom) =
            if alike && first.cell.rise == Fixed::ZERO { (left, top) } else { (right, bottom) };
        let (mut floor, mut ceiling) = (-HEIGHT_LIMIT, HEIGHT_LIMIT);
        for y in top..bottom + 1 {
            for x in left..right + 1 {
                let ground = self.at(CellPos { x, y });
                if ground.cell.is(EC_CELL_SOLID) || (keeps_to.0 != 0 && !ground.properties.meets(keeps_to)) {
                    return None;
                }
                floor = floor.max(ground.floor_under(x, y, bounds));
                ceiling = ceiling.min(ground.cell.high);
            }
        }
        Some((floor, ceiling))
    }

    /// The cells that a box covers.
    fn under(&self, bounds: &Bounds) -> impl Iterator<Item = (CellPos, &Ground)> {
        let [[left, right], [top, bottom]] = bounds.cells();
        let cells = (top..=bottom).flat_map(move |y| (left..=right).map(move |x| CellPos { x, y }));
        cells.map(|cell| (cell, self.at(cell)))
    }

    pub(super) fn has_portal(&self, bounds: &Bounds) -> bool {
        self.under(bounds).any(|(_, ground)| ground.cell.is(EC_CELL_PORTAL))
    }

    /// The highest floor that is under a box and not above its feet; or its feet, if those are inside something.
    pub(super) fn floor_below(&self, feet: Vec3, bounds: &Bounds) -> Fixed {
        let own = self.at(feet.cell());
        if own.cell.is(EC_CELL_SOLID) && !own.cell.is(EC_CELL_DOOR) {
            return feet.z;
        }
        let beside =
            self.under(bounds).filter(|(cell, it)| *cell != feet.cell() && !it.cell.is(EC_CELL_SOLID));
        let floors = beside.map(|(cell, ground)| ground.floor_under(cell.x, cell.y, bounds));
        floors.filter(|floor| *floor <= feet.z).fold(own.floor_at(feet.cell(), feet).min(feet.z), Fixed::max)
    }

    /// How far a point is under water; 0 out of it.
    pub(crate) fn depth(&self, point: Vec3) -> Fixed {
        let cell = &self.at(point.cell()).cell;
        if cell.is(EC_CELL_WATER) { (cell.water - point.z).max(Fixed::ZERO) } else { Fixed::ZERO }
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
        self.edit(at, |Ground { cell, .. }| {
            if cell.is(EC_CELL_DOOR) {
                let least = if occupied && !cell.is(EC_CELL_SOLID) { PASSABLE } else { Fixed::ZERO };
                cell.open = open.clamp(least, Fixed::ONE);
                cell.flags =
                    cell.flags & !EC_CELL_SOLID | if cell.open < PASSABLE { EC_CELL_SOLID } else { 0 };
            }
        });
    }

    pub(crate) fn set_floor(&mut self, at: CellPos, low: Fixed) {
        self.edit(at, |ground| *ground = ground.with_floor(low));
        self.changed.entry(at).or_default();
    }

    pub(crate) fn set_water(&mut self, at: CellPos, water: Option<Fixed>) {
        self.edit(at, |ground| ground.set_water(water.map(|height| height.limit(HEIGHT_LIMIT))));
        self.changed.entry(at).or_default();
    }

    /// Takes away a cell's wall, glass, door, tile and water. A wall that has only slid in leaves the cell as it was.
    pub(crate) fn clear(&mut self, at: CellPos) {
        let Some(remains) = self.room.grid.get(at).map(|cell| cell.remains) else { return };
        let plain_water = self.room.grid.plain_water();
        let change = self.changed.get(&at).copied();
        self.edit(at, |ground| {
            let is_wall = ground.properties.meets(Properties::SOLID);
            let water = match change {
                Some(Change::Wall(_)) => ground.water(),
                _ if is_wall => {
                    ground.become_remains(&remains);
                    remains.water
                }
                _ => plain_water,
            };
            ground.cell.flags &= EC_CELL_PORTAL;
            ground.cell.open = Fixed::ONE;
            ground.tile = None;
            ground.properties = Properties::default();
            ground.set_water(water);
        });
        self.changed.insert(at, Change::Cleared);
        if let Some((way, _)) = self.sliding.remove(&at) {
            self.edit(at.toward(way), |ground| ground.cell.flags &= !EC_CELL_SOLID);
        }
    }

    /// Notes how far a wall has slid, and makes the cell that it slides into solid.
    pub(crate) fn set_sliding(&mut self, from: CellPos, way: Angle, amount: Fixed) {
        self.sliding.insert(from, (way, amount));
        self.edit(from.toward(way), |ground| ground.cell.flags |= EC_CELL_SOLID);
    }

    /// Makes a cell a wall like this one, with its tile. The room has that wall at `origin`.
    pub(crate) fn put_wall(&mut self, at: CellPos, wall: Ground, origin: CellPos) {
        self.edit(at, |ground| {
            ground.cell.flags = ground.cell.flags & EC_CELL_WATER | wall.cell.flags & !EC_CELL_WATER;
            ground.tile = wall.tile;
            ground.properties = wall.properties;
            ground.cell.facing = wall.cell.facing;
        });
        self.changed.insert(at, Change::Wall(origin));
    }

    /// The cell of the room's file that describes what is in this one now.
    pub(crate) fn origin(&self, at: CellPos) -> CellPos {
        if let Some(Change::Wall(origin)) = self.changed.get(&at) { *origin } else { at }
    }
}
