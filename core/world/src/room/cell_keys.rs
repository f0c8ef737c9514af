//! The keys of a legend's entry, and how layers and storeys add them up.

mod checked;

use std::collections::HashSet;

use gameplay_api::{Angle, CellPos, Fixed};

pub(super) use self::checked::Theme;
use super::shape_keys::{Extent, Faces, Material, ShapeKeys};
use super::vars::read_vars;
use crate::reader::{Item, Table};
use crate::schema::things::{TITLE, VARS};
use crate::schema::{Holds, cell as key};
use crate::units::{direction, level};
use crate::{Compass, Hinge, Located, Name, Opens, Paint, Placement, Span, Var, Wiring, drawing};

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
    /// With any of these, the wall or glass is a shape.
    extent: Extent,
    shapes: Vec<ShapeKeys>,
    faces: Faces,
    hole: Option<bool>,
    /// Whether no key below gives it a floor, so that round a shape it has that of `.`.
    wants_ground: bool,
    /// Whether it takes its ceiling from a hole.
    is_under_hole: bool,
    opens: Option<Opens>,
    hinge: Option<Hinge>,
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

fn is_sky(paint: &Paint) -> bool {
    matches!(paint, Paint::Texture(name) if name == key::SKY)
}

/// Its words may be spelt as those of a direction are, such as `NW` or `north-west`.
fn read_hinge(item: Item<'_>) -> Option<Hinge> {
    let written = item.raw().as_str().and_then(|text| direction(text).ok());
    let known = key::HINGE.holds.0.iter().copied().find(|word| direction(word).ok() == written);
    let word = known.or_else(|| key::HINGE.holds.read(item))?;
    let side = |lesser: &str, greater: &str| {
        (word.contains(lesser) || word.contains(greater)).then(|| word.contains(greater))
    };
    Some(Hinge { east: side("west", "east"), south: side("north", "south") })
}

fn way_of_opening(word: &str) -> Opens {
    match word {
        "swing" => Opens::Swing,
        "rise" => Opens::Rise,
        _ => Opens::Slide,
    }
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
            extent: Extent::read(keys),
            shapes: ShapeKeys::read_list(keys),
            faces: Faces::read(keys),
            hole: key::HOLE.written(keys),
            wants_ground: false,
            is_under_hole: false,
            opens: key::OPENS.written(keys).map(way_of_opening),
            hinge: keys.read(key::HINGE.name, read_hinge),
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

    /// These keys with a layer's added. Where both have a key, the layer's counts, but shapes add up.
    pub(super) fn under(&self, layer: &Self) -> Self {
        let mut below = self.clone();
        let mut layer = layer.clone();
        if layer.is_filled() {
            below.extent = Extent::default();
            below.shapes.clear();
        } else if layer.block.is_some() || !layer.shapes.is_empty() {
            // Neither's own wall or glass may become the stuff of the other's shapes.
            below.list_own_shape();
            layer.list_own_shape();
            if below.is_filled() {
                below.block = None;
            }
        }
        if layer.is_block() || layer.hole == Some(true) {
            below.hole = None;
        }
        if layer.hole == Some(true) {
            below = Self { span: below.span, weight: below.weight, ..Self::default() };
        }
        below.shapes.append(&mut layer.shapes);
        let mut vars = below.vars;
        let replaced: HashSet<&str> = layer.vars.iter().map(|new| new.name.as_str()).collect();
        vars.retain(|old| !replaced.contains(old.name.as_str()));
        vars.extend(layer.vars);
        Self {
            span: if layer.span.is_empty() { below.span } else { layer.span },
            weight: below.weight + layer.weight,
            block: layer.block.or(below.block),
            extent: layer.extent.or(below.extent),
            shapes: below.shapes,
            faces: layer.faces.or(&below.faces),
            hole: layer.hole.or(below.hole),
            wants_ground: layer.wants_ground || below.wants_ground,
            is_under_hole: false,
            opens: layer.opens.or(below.opens),
            hinge: layer.hinge.or(below.hinge),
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

    /// Its wall or its glass.
    fn material(&self) -> Option<Material> {
        let (block, paint) = self.block.as_ref().filter(|(block, _)| *block != Block::Door)?;
        Some(Material { paint: paint.clone(), is_glass: *block == Block::Glass })
    }

    fn has_door(&self) -> bool {
        matches!(self.block, Some((Block::Door, _)))
    }

    /// Whether its wall or glass, if it has any, is only the stuff of shapes.
    fn is_shaped(&self) -> bool {
        self.extent.first_key().is_some() || !self.shapes.is_empty()
    }

    /// Whether a wall or glass fills it.
    fn is_filled(&self) -> bool {
        self.block.is_some() && !self.has_door() && !self.is_shaped()
    }

    /// Whether a wall, glass or a door fills it.
    pub(super) fn is_block(&self) -> bool {
        self.is_filled() || self.has_door()
    }

    pub(super) fn is_hole(&self) -> bool {
        self.hole == Some(true)
    }

    /// If its wall or glass is a shape, makes that one of the `shapes`, and gives it to those that have no stuff of their own.
    fn list_own_shape(&mut self) {
        let Some(material) = self.material().filter(|_| self.is_shaped()) else { return };
        self.block = None;
        let faces = std::mem::take(&mut self.faces);
        let extent = std::mem::take(&mut self.extent);
        if extent.first_key().is_some() {
            self.shapes.insert(
                0,
                ShapeKeys { span: self.span.clone(), material: None, extent, faces: Faces::default() },
            );
        }
        for shape in &mut self.shapes {
            shape.material.get_or_insert_with(|| material.clone());
            shape.faces = std::mem::take(&mut shape.faces).or(&faces);
        }
    }

    /// Notes that it is an entry of a grid's own legend, with no keys below it.
    pub(super) fn stand_on_plain_ground(&mut self) {
        self.wants_ground = self.is_filled() || (self.is_shaped() && !self.has_door());
    }

    /// These keys with the ground of `.` round their shapes, if they need that.
    pub(super) fn with_plain_ground(&self, theme: &Theme) -> Option<Self> {
        if !self.wants_ground || !self.is_shaped() || self.is_hole() {
            return None;
        }
        let mut ground = theme.ground().clone();
        if self.tile.is_some() || self.entity.is_some() {
            ground = Self { tile: None, facing: None, vars: Vec::new(), ..ground };
        }
        if self.low.is_some() {
            ground = Self { slope: None, rise: None, ..ground };
        }
        Some(ground.under(self))
    }

    /// Those of its keys that say what the floor and the ceiling are.
    fn ground(&self) -> Self {
        Self {
            weight: self.weight,
            floor: self.floor.clone(),
            ceiling: self.ceiling.clone(),
            low: self.low,
            high: self.high,
            slope: self.slope,
            rise: self.rise,
            water: self.water,
            tile: self.tile.clone(),
            facing: self.facing,
            vars: if self.tile.is_some() { self.vars.clone() } else { Vec::new() },
            ..Self::default()
        }
    }

    /// The keys of `_`, which is a hole unless they say that it is none, or fill it.
    pub(super) fn a_hole_unless_set(self) -> Self {
        Self { hole: self.hole.or(Some(!self.is_block())), weight: self.weight.max(1), ..self }
    }

    /// A hole's keys, on the floor of `plain`.
    pub(super) fn filled_with(&self, plain: &Self) -> Self {
        plain.under(&Self { hole: Some(false), ..self.clone() })
    }

    /// These keys with the sky, unless they name a ceiling.
    pub(super) fn with_sky(&self) -> Option<Self> {
        self.ceiling.is_none().then(|| Self { ceiling: Some(Paint::stock(key::SKY)), ..self.clone() })
    }

    pub(super) fn under_a_hole(&self) -> Self {
        Self { is_under_hole: true, ..self.clone() }
    }

    /// Whether `name`, `vars`, `do` and `if` are the entity's: they are when the cell has nothing else to take them.
    fn describes_entity(&self) -> bool {
        self.entity.is_some() && self.tile.is_none() && !self.is_block()
    }

    pub(super) fn has_entity(&self) -> bool {
        self.entity.is_some()
    }

    /// The entity that these keys put in the middle of `cell`.
    pub(super) fn placement(&self, cell: CellPos) -> Option<Placement> {
        let mut placed = Placement::new(self.entity.clone()?, cell.middle(), self.span.clone());
        placed.storey = cell.storey();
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
}
