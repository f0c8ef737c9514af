//! The keys of a legend's entry: how layers add them up, and how they become a checked cell.

use std::collections::HashSet;

use gameplay_api::{Angle, CellPos, Fixed};

use super::vars::read_vars;
use crate::reader::Table;
use crate::schema::things::{TITLE, VARS};
use crate::schema::{HasDefault, Holds, cell as key};
use crate::units::{from_cells, to_cells};
use crate::{
    Cell, Compass, Door, Heights, Located, Name, Paint, Placement, Portal, Room, Slope, Space, Span, Var,
    Wiring, drawing, limits,
};

/// Floors and ceilings lie on steps of this many to a cell, which is what a scene holds.
const HEIGHT_STEPS: f64 = embercast_scene::Cell::HEIGHT_STEPS as f64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Block {
    Wall,
    Glass,
    Door,
}

impl Block {
    /// In the order of [`key::BLOCKS`].
    const ALL: [Self; 3] = [Self::Wall, Self::Glass, Self::Door];

    fn stock(self) -> (Self, Located<Paint>) {
        (self, Paint::stock(key::BLOCKS[self as usize].0.holds.0))
    }
}

/// The keys that were written for a cell, with no defaults yet.
#[derive(Clone, Debug, Default)]
pub(super) struct CellKeys {
    /// The topmost legend entry that gave any of them.
    pub(super) span: Span,
    /// Roughly the bytes that a copy takes. Zero if there are no keys.
    pub(super) weight: usize,
    block: Option<(Block, Located<Paint>)>,
    key: Option<Name>,
    push: Option<bool>,
    manual: Option<bool>,
    floor: Option<Located<Paint>>,
    ceiling: Option<Located<Paint>>,
    side: Option<Located<Paint>>,
    frame: Option<Located<Paint>>,
    decal: Option<Located<Paint>>,
    low: Option<Fixed>,
    high: Option<Fixed>,
    slope: Option<Compass>,
    rise: Option<Fixed>,
    water: Option<Fixed>,
    portal: Option<Name>,
    spawn: Option<Name>,
    tile: Option<Name>,
    entity: Option<Name>,
    facing: Option<Angle>,
    name: Option<Name>,
    title: Option<Located<String>>,
    vars: Vec<Var>,
    wiring: Wiring,
}

/// The textures of cells that name none: those of `.` and `#`, so that a room has one look.
pub(super) struct Theme {
    floor: Located<Paint>,
    ceiling: Located<Paint>,
    side: Located<Paint>,
    /// The space of `.`, which a wall leaves behind it unless it has its own.
    low: Option<Fixed>,
    high: Option<Fixed>,
    sky: bool,
    pub(super) water: Option<Fixed>,
}

impl Theme {
    pub(super) fn of(open: &CellKeys, wall: &CellKeys) -> Self {
        let wall =
            wall.block.clone().filter(|(block, _)| *block == Block::Wall).unwrap_or(Block::Wall.stock());
        Self {
            floor: open.floor.clone().unwrap_or_else(|| key::FLOOR.holds.default()),
            ceiling: open
                .ceiling
                .clone()
                .filter(|paint| !is_sky(paint))
                .unwrap_or_else(|| key::CEILING.holds.default()),
            side: open.side.clone().unwrap_or(wall.1),
            low: open.low,
            high: open.high,
            sky: open.ceiling.as_deref().is_some_and(is_sky),
            water: open.water,
        }
    }
}

fn is_sky(paint: &Paint) -> bool {
    matches!(paint, Paint::Texture(name) if name == key::SKY)
}

/// The height on the nearest step.
fn level(cells: f64) -> Fixed {
    from_cells((cells * HEIGHT_STEPS).round() / HEIGHT_STEPS)
}

impl CellKeys {
    /// The characters that a legend need not define.
    pub(super) fn built_in() -> impl Iterator<Item = (char, Self)> {
        let keys = |block: Block| Self { block: Some(block.stock()), weight: 1, ..Self::default() };
        let blocks =
            Block::ALL.into_iter().zip(key::BLOCKS).map(move |(block, (_, mark))| (mark, keys(block)));
        blocks.chain([(drawing::OPEN, Self::default())])
    }

    pub(super) fn read(keys: &mut Table<'_>) -> Option<Self> {
        Some(Self {
            span: keys.span(),
            weight: keys.weight(),
            block: Self::read_block(keys),
            key: key::KEY.written(keys),
            push: key::PUSH.written(keys),
            manual: key::MANUAL.written(keys),
            floor: key::FLOOR.written(keys),
            ceiling: key::CEILING.written(keys),
            side: key::SIDE.written(keys),
            frame: key::FRAME.written(keys),
            decal: key::DECAL.written(keys),
            low: key::LOW.written(keys).map(level),
            high: key::HIGH.written(keys).map(level),
            slope: key::SLOPE.written(keys),
            rise: key::RISE.written(keys).map(level),
            water: key::WATER.written(keys).map(level),
            portal: key::PORTAL.written(keys),
            spawn: key::SPAWN.written(keys),
            tile: key::TILE.written(keys),
            entity: key::ENTITY.written(keys),
            facing: key::FACING.written(keys),
            name: key::NAME.written(keys),
            title: TITLE.written(keys),
            vars: keys.get(VARS.name).map_or_else(Vec::new, read_vars),
            wiring: Wiring::read(keys),
        })
    }

    fn read_block(keys: &mut Table<'_>) -> Option<(Block, Located<Paint>)> {
        let mut found = None;
        for (block, (key, _)) in Block::ALL.into_iter().zip(key::BLOCKS) {
            let Some(item) = keys.get(key.name) else { continue };
            let Some(paint) = key.holds.read(item) else { continue };
            if found.replace((block, paint)).is_some() {
                keys.complain(item.key_span(), "a cell can be only one of `wall`, `glass` and `door`");
            }
        }
        found
    }

    /// These keys with a layer's added. Where both have a key, the layer's counts.
    pub(super) fn under(&self, layer: &Self) -> Self {
        let below = self.clone();
        let layer = layer.clone();
        let mut vars = below.vars;
        let replaced: HashSet<&str> = layer.vars.iter().map(|new| new.name.as_str()).collect();
        vars.retain(|old| !replaced.contains(old.name.as_str()));
        vars.extend(layer.vars);
        Self {
            span: if layer.span.is_empty() { below.span } else { layer.span },
            weight: below.weight + layer.weight,
            block: layer.block.or(below.block),
            key: layer.key.or(below.key),
            push: layer.push.or(below.push),
            manual: layer.manual.or(below.manual),
            floor: layer.floor.or(below.floor),
            ceiling: layer.ceiling.or(below.ceiling),
            side: layer.side.or(below.side),
            frame: layer.frame.or(below.frame),
            decal: layer.decal.or(below.decal),
            low: layer.low.or(below.low),
            high: layer.high.or(below.high),
            slope: layer.slope.or(below.slope),
            rise: layer.rise.or(below.rise),
            water: layer.water.or(below.water),
            portal: layer.portal.or(below.portal),
            spawn: layer.spawn.or(below.spawn),
            tile: layer.tile.or(below.tile),
            entity: layer.entity.or(below.entity),
            facing: layer.facing.or(below.facing),
            name: layer.name.or(below.name),
            title: layer.title.or(below.title),
            vars,
            wiring: if layer.wiring.first().is_some() { layer.wiring } else { below.wiring },
        }
    }

    /// Whether `name`, `vars`, `do` and `if` are the entity's: they are when the cell has nothing else to take them.
    fn describes_entity(&self) -> bool {
        self.entity.is_some() && self.tile.is_none() && self.block.is_none()
    }

    pub(super) fn has_entity(&self) -> bool {
        self.entity.is_some()
    }

    /// The entity that these keys put in the middle of `cell`.
    pub(super) fn placement(&self, cell: CellPos) -> Option<Placement> {
        let mut placed = Placement::new(self.entity.clone()?, cell.middle(), self.span.clone());
        placed.facing = self.facing.unwrap_or_default();
        if self.describes_entity() {
            placed.name = self.name.clone();
            placed.title = self.title.clone();
            placed.vars = self.vars.clone();
            placed.key = self.key.clone();
            placed.wiring = self.wiring.clone();
        }
        Some(placed)
    }

    /// The cell that these keys describe. Keys that contradict each other are given to `complain`.
    pub(super) fn cell(&self, theme: &Theme, complain: impl FnMut(String)) -> Cell {
        let sky = self.ceiling.as_deref().is_some_and(is_sky);
        let plain = Some(theme).filter(|_| self.push == Some(true) && self.low.or(self.high).is_none());
        let (low, slope) = self.floor_shape(plain.and_then(|plain| plain.low));
        let crest = low + slope.map_or(Fixed::ZERO, |slope| slope.rise);
        let high =
            self.high.or(plain.and_then(|plain| plain.high)).unwrap_or(level(key::HIGH.holds.default()));
        let high = if sky { high.max(crest) } else { high };
        self.contradictions(low, crest, high).into_iter().for_each(complain);
        let own = !self.describes_entity();
        let remains = self.remains(theme, low, high, sky);
        Cell {
            space: self.space(Heights { low, high, sky, slope, water: self.water }),
            door: self.door(),
            portal: self.portal(),
            is_secret: self.push == Some(true),
            face: self
                .block
                .as_ref()
                .map_or_else(|| Paint::stock(key::PORTAL_TEXTURE), |(_, paint)| paint.clone()),
            floor: self.floor.as_ref().unwrap_or(&theme.floor).clone(),
            floor_is_own: self.floor.as_ref().is_some_and(|floor| *floor != theme.floor),
            ceiling: self.ceiling.as_ref().filter(|_| !sky).unwrap_or(&theme.ceiling).clone(),
            side: self.frame.as_ref().or(self.side.as_ref()).unwrap_or(&theme.side).clone(),
            framed: self.frame.is_some(),
            decal: self.decal.clone(),
            tile: self.tile.clone(),
            facing: self.facing.unwrap_or_default(),
            name: self.name.clone().filter(|_| own),
            title: self.title.clone().filter(|_| own),
            vars: if own { self.vars.clone() } else { Vec::new() },
            wiring: if own { self.wiring.clone() } else { Wiring::default() },
            remains,
        }
    }

    /// A secret wall's heights are seen as it slides, so those are the ones that it leaves.
    fn remains(&self, theme: &Theme, low: Fixed, high: Fixed, sky: bool) -> Space {
        let water = self.water.or(theme.water);
        if self.push == Some(true) {
            return Space::open(Heights { low, high, sky, slope: None, water });
        }
        let low = if self.low.is_some() { low } else { theme.low.unwrap_or(low) };
        let high = self.high.or(theme.high).unwrap_or(high).max(low);
        let sky = sky || (theme.sky && self.ceiling.is_none());
        Space::open(Heights { low, high, sky, slope: None, water })
    }

    /// The floor's lowest height, and its slope. A negative rise is a climb the other way.
    fn floor_shape(&self, usual: Option<Fixed>) -> (Fixed, Option<Slope>) {
        let low = self.low.or(usual).unwrap_or_default();
        match self.slope.zip(self.rise) {
            Some((toward, rise)) if rise > Fixed::ZERO => (low, Some(Slope { toward, rise })),
            Some((toward, rise)) if rise < Fixed::ZERO => {
                (low + rise, Some(Slope { toward: toward.opposite(), rise: -rise }))
            }
            _ => (low, None),
        }
    }

    fn space(&self, heights: Heights) -> Space {
        let open = Space::open(heights);
        let filled = match self.block {
            Some((Block::Wall, _)) => open.with_wall(),
            Some((Block::Glass, _)) => open.with_glass(),
            Some((Block::Door, _)) => open.with_door(),
            None => open,
        };
        if self.portal.is_some() { filled.with_portal() } else { filled }
    }

    fn door(&self) -> Option<Door> {
        let door = || Door {
            key: self.key.clone(),
            manual: self.manual.unwrap_or(key::MANUAL.holds.default()),
            east_west: true,
        };
        matches!(self.block, Some((Block::Door, _))).then(door)
    }

    fn portal(&self) -> Option<Portal> {
        let room = self.portal.clone()?;
        let start = || Located { value: Room::START.to_owned(), span: room.span.clone() };
        Some(Portal { spawn: self.spawn.clone().unwrap_or_else(start), room })
    }

    fn contradictions(&self, low: Fixed, crest: Fixed, high: Fixed) -> Vec<String> {
        let block = self.block.as_ref().map(|(block, _)| *block);
        let door = block == Some(Block::Door);
        let wall = block == Some(Block::Wall);
        let needs = [
            (self.key.is_some() && !door && self.entity.is_none(), "key", "door"),
            (self.frame.is_some() && !door, "frame", "door"),
            (self.manual.is_some() && !door, "manual", "door"),
            (self.push == Some(true) && !wall, "push", "wall"),
            (self.spawn.is_some() && self.portal.is_none(), "spawn", "portal"),
            (self.slope.is_some() && self.rise.is_none(), "slope", "rise"),
            (self.rise.is_some() && self.slope.is_none(), "rise", "slope"),
        ];
        let unmet = needs.into_iter().filter(|(unmet, ..)| *unmet);
        let mut found: Vec<String> =
            unmet.map(|(_, key, other)| format!("a cell with `{key}` needs `{other}` too")).collect();
        if self.portal.is_some() && block.is_some() && !door {
            found.push(
                "a `portal` can't also be a wall or glass; put it in a cell of its own, or in a door".into(),
            );
        }
        if low.abs().max(crest.abs()) > Fixed::CELL * limits::HEIGHT {
            found.push(format!("this slope goes past the height limit of ±{} cells", limits::HEIGHT));
        } else if crest > high && !wall {
            let floor = to_cells(crest);
            let ceiling = to_cells(high);
            found.push(format!("the floor reaches {floor}, above the ceiling at {ceiling}; raise `high`"));
        }
        found
    }
}
