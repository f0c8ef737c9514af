//! How the keys of a legend's entry become a checked cell.

use gameplay_api::Fixed;

use super::{Block, CellKeys, is_sky};
use crate::room::shape_keys::{Faces, Material};
use crate::schema::{HasDefault, cell as key};
use crate::units::{level, to_cells};
use crate::{
    Cell, Door, Heights, Located, Opens, Paint, Portal, Room, Shape, Slope, Space, Storey, Wiring, limits,
};

/// What a storey's cells have where they say nothing: that of its `.` and its `#`, so that it has one look.
pub(in crate::room) struct Theme {
    pub(in crate::room) storey: Storey,
    floor: Located<Paint>,
    ceiling: Located<Paint>,
    side: Located<Paint>,
    wall: Material,
    /// The ground of `.`, which lies round shapes, and which a wall leaves behind it unless it has its own.
    ground: CellKeys,
    sky: bool,
}

impl Theme {
    pub(in crate::room) fn of(storey: Storey, open: &CellKeys, wall: &CellKeys) -> Self {
        let (_, wall) =
            wall.block.clone().filter(|(block, _)| *block == Block::Wall).unwrap_or(Block::Wall.stock());
        Self {
            storey,
            floor: open.floor.clone().unwrap_or_else(|| key::FLOOR.holds.default()),
            ceiling: open
                .ceiling
                .clone()
                .filter(|paint| !is_sky(paint))
                .unwrap_or_else(|| key::CEILING.holds.default()),
            side: open.side.as_ref().unwrap_or(&wall).clone(),
            wall: Material { paint: wall, is_glass: false },
            ground: open.ground(),
            sky: open.ceiling.as_deref().is_some_and(is_sky),
        }
    }

    pub(super) fn ground(&self) -> &CellKeys {
        &self.ground
    }

    /// The height of the water on `.`, from zero.
    pub(in crate::room) fn water(&self) -> Option<Fixed> {
        self.ground.water.map(|height| self.storey.limited(height + self.storey.level))
    }
}

impl CellKeys {
    /// A hole that names no ceiling has that of `.`.
    pub(in crate::room) fn has_sky(&self, theme: &Theme) -> bool {
        self.ceiling.as_deref().map_or(self.is_hole() && theme.sky, is_sky)
    }

    /// The cell that these keys describe. Keys that contradict each other are given to `complain`.
    /// Its space does not hold its shapes yet.
    pub(in crate::room) fn cell(&self, theme: &Theme, complain: &mut dyn FnMut(String)) -> Cell {
        let sky = self.has_sky(theme);
        let is_plain = (self.push == Some(true) && self.low.or(self.high).is_none()) || self.is_hole();
        let plain = Some(&theme.ground).filter(|_| is_plain);
        let (low, slope) = if self.is_hole() {
            (Fixed::ZERO, None)
        } else {
            self.floor_shape(plain.and_then(|plain| plain.low))
        };
        let crest = low + slope.map_or(Fixed::ZERO, |slope| slope.rise);
        let high =
            self.high.or(plain.and_then(|plain| plain.high)).unwrap_or(level(key::HIGH.holds.default()));
        let high = if sky || self.is_under_hole { high.max(crest) } else { high };
        self.contradictions(theme.storey).into_iter().for_each(&mut *complain);
        self.misfit(theme.storey, low, crest, high).into_iter().for_each(complain);
        let own = !self.describes_entity();
        let open = Space::open(Heights { low, high, sky, slope, water: self.water }).on(theme.storey);
        let open = if self.is_hole() { open.with_hole() } else { open };
        let side = self.frame.as_ref().or(self.side.as_ref()).unwrap_or(&theme.side);
        let is_bare = !self.is_block() && (self.is_shaped() || self.is_hole());
        Cell {
            space: self.filled(open),
            shapes: self.checked_shapes(theme),
            faces: if self.is_shaped() && self.material().is_some() {
                Vec::new()
            } else {
                self.faces.sides.clone()
            },
            door: self.door(),
            portal: self.portal(),
            is_secret: self.push == Some(true),
            face: match &self.block {
                Some((_, paint)) if self.is_block() => paint.clone(),
                _ if is_bare && self.portal.is_none() => side.clone(),
                _ => Paint::stock(key::PORTAL_TEXTURE),
            },
            floor: self.floor.as_ref().unwrap_or(&theme.floor).clone(),
            floor_is_own: self.floor.as_ref().is_some_and(|floor| *floor != theme.floor),
            ceiling: self.ceiling.as_ref().filter(|_| !sky).unwrap_or(&theme.ceiling).clone(),
            side: side.clone(),
            framed: self.frame.is_some(),
            decal: self.decal.clone(),
            tile: self.tile.clone(),
            facing: self.facing.unwrap_or_default(),
            name: self.name.clone().filter(|_| own),
            title: self.title.clone().filter(|_| own),
            vars: if own { self.vars.clone() } else { Vec::new() },
            wiring: if own { self.wiring.clone() } else { Wiring::default() },
            remains: if is_bare { open } else { self.remains(theme, low, high, sky).on(theme.storey) },
        }
    }

    fn checked_shapes(&self, theme: &Theme) -> Vec<Shape> {
        if !self.is_shaped() {
            return Vec::new();
        }
        let mut keys = self.clone();
        keys.list_own_shape();
        let faces = if self.has_door() { &Faces::default() } else { &self.faces };
        keys.shapes.iter().map(|shape| shape.shape(&theme.wall, faces, theme.storey.level)).collect()
    }

    /// A secret wall's heights are seen as it slides, so those are the ones that it leaves.
    fn remains(&self, theme: &Theme, low: Fixed, high: Fixed, sky: bool) -> Space {
        let water = self.water.or(theme.ground.water);
        if self.push == Some(true) {
            return Space::open(Heights { low, high, sky, slope: None, water });
        }
        let low = if self.low.is_some() { low } else { theme.ground.low.unwrap_or(low) };
        let high = self.high.or(theme.ground.high).unwrap_or(high).max(low);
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

    fn filled(&self, open: Space) -> Space {
        let filled = match self.block {
            _ if !self.is_block() => open,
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
            opens: self.opens.unwrap_or(if self.hinge.is_some() { Opens::Swing } else { Opens::Slide }),
            hinge: self.hinge.unwrap_or_default(),
        };
        self.has_door().then(door)
    }

    fn portal(&self) -> Option<Portal> {
        let room = self.portal.clone()?;
        let start = || Located { value: Room::START.to_owned(), span: room.span.clone() };
        Some(Portal { spawn: self.spawn.clone().unwrap_or_else(start), room })
    }

    fn has_wall(&self) -> bool {
        matches!(self.block, Some((Block::Wall, _)))
    }

    fn contradictions(&self, storey: Storey) -> Vec<String> {
        let door = self.has_door();
        let needs = [
            (self.key.is_some() && !door && self.entity.is_none(), "key", "door"),
            (self.frame.is_some() && !door, "frame", "door"),
            (self.manual.is_some() && !door, "manual", "door"),
            (self.opens.is_some() && !door, "opens", "door"),
            (self.hinge.is_some() && !door, "hinge", "door"),
            (self.push == Some(true) && !self.has_wall() && !self.is_shaped(), "push", "wall"),
            (self.spawn.is_some() && self.portal.is_none(), "spawn", "portal"),
            (self.slope.is_some() && self.rise.is_none(), "slope", "rise"),
            (self.rise.is_some() && self.slope.is_none(), "rise", "slope"),
        ];
        let unmet = needs.into_iter().filter(|(unmet, ..)| *unmet);
        let mut found: Vec<String> =
            unmet.map(|(_, key, other)| format!("a cell with `{key}` needs `{other}` too")).collect();
        if let Some(key) = self.extent.first_key().filter(|_| self.material().is_none()) {
            let advice = if door { "; a shape beside a door goes in `shapes`" } else { "" };
            found.push(format!("a cell with `{key}` needs `wall` or `glass` too{advice}"));
        }
        if self.shapes.len() + usize::from(self.extent.first_key().is_some()) > limits::CELL_SHAPES {
            found.push(format!("this makes a cell pass the limit of {} shapes", limits::CELL_SHAPES));
        }
        let conflicts = [
            (
                self.portal.is_some() && self.is_filled(),
                "a `portal` can't also be a wall or glass; put it in a cell of its own, or in a door",
            ),
            (
                self.push == Some(true) && self.is_shaped(),
                "a secret wall fills its cell, so it can't have a shape",
            ),
            (
                self.hinge.is_some() && self.opens.is_some_and(|opens| opens != Opens::Swing),
                "only a door with `opens = \"swing\"` has a `hinge`",
            ),
            (
                self.faces.top.is_some() && !self.is_shaped(),
                "only a shape has a `top` among its `faces`; a cell's own top is its `floor`",
            ),
            (self.is_hole() && storey.is_ground(), "the ground can't have a `hole`; use `low` for a pit"),
            (
                self.is_hole() && self.is_block(),
                "a `hole` can't also be a wall, glass or a door, but it may hold shapes",
            ),
        ];
        found.extend(conflicts.into_iter().filter(|(is_so, _)| *is_so).map(|(_, message)| message.into()));
        let on_a_floor = [
            (self.tile.is_some(), "tile"),
            (self.portal.is_some(), "portal"),
            (self.water.is_some(), "water"),
            (self.slope.is_some(), "slope"),
        ];
        for (_, key) in on_a_floor.into_iter().filter(|(is_set, _)| *is_set && self.is_hole()) {
            found.push(format!("a hole is part of the cell below it, so give `{key}` to that cell"));
        }
        found
    }

    /// What is wrong with its heights.
    fn misfit(&self, storey: Storey, low: Fixed, crest: Fixed, high: Fixed) -> Option<String> {
        let is_past = |height: Fixed| storey.limited(height + storey.level) != height + storey.level;
        if is_past(low) || is_past(crest) {
            let what = if crest > low { "slope" } else { "floor" };
            return Some(format!("this {what} goes past the height limit of {}", storey.limit_in_words()));
        }
        (crest > high && !(self.has_wall() && self.is_filled())).then(|| {
            let floor = to_cells(crest);
            let ceiling = to_cells(high);
            format!("the floor reaches {floor}, above the ceiling at {ceiling}; raise `high`")
        })
    }
}
