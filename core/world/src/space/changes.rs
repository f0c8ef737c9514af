//! What can be put into a cell's space, and what play can do to it.

use gameplay_api::Fixed;
use gameplay_api::abi::{EC_CELL_DOOR, EC_CELL_GLASS, EC_CELL_PORTAL, EC_CELL_SOLID, EC_CELL_WATER};

use super::{HEIGHT_LIMIT, Space, Storey};

/// A door that is open less than this is solid.
const PASSABLE: Fixed = Fixed::ratio(3, 4);
/// How deep a water tile is where neither the room nor a sunken floor says.
const SHALLOWS: Fixed = Fixed::from_int(16);

impl Space {
    fn holding(self, flags: u32) -> Self {
        Self { flags: self.flags & EC_CELL_WATER | flags, ..self }
    }

    /// On a storey, from whose level its heights were counted.
    pub(crate) fn on(self, storey: Storey) -> Self {
        let raised = |height: Fixed| storey.limited(height + storey.level);
        let skyline = self.skyline.map(raised);
        let high = if self.has_sky() { storey.highest() } else { raised(self.high) };
        Self { storey, low: raised(self.low), high, skyline, ..self }.with_water(self.water().map(raised))
    }

    /// With no floor.
    pub(crate) fn with_hole(self) -> Self {
        Self { is_hole: true, ..self }
    }

    /// With the ceiling or the sky of a hole that is over it.
    pub(super) fn with_ceiling_of(self, hole: &Self) -> Self {
        Self { high: hole.high, skyline: hole.skyline.map(|height| height.max(self.crest())), ..self }
    }

    /// Cut off by the floor of another. If that leaves no room, it is a wall.
    pub(super) fn under(self, above: &Self) -> Self {
        let cut = Self { high: self.high.min(above.underside()), skyline: None, ..self };
        if self.low >= above.underside() { cut.with_wall() } else { cut }
    }

    /// With a wall, in place of whatever stands in it.
    pub fn with_wall(self) -> Self {
        self.holding(EC_CELL_SOLID)
    }

    /// With glass, in place of whatever stands in it.
    pub fn with_glass(self) -> Self {
        self.holding(EC_CELL_SOLID | EC_CELL_GLASS)
    }

    /// With a shut door, in place of whatever stands in it.
    pub fn with_door(self) -> Self {
        self.holding(EC_CELL_SOLID | EC_CELL_DOOR)
    }

    /// With a portal, besides a door if it has one.
    pub fn with_portal(self) -> Self {
        Self { flags: self.flags | EC_CELL_PORTAL, ..self }
    }

    /// With whatever stands in another cell, in place of what stands in it.
    pub fn with_block_of(self, other: &Self) -> Self {
        self.holding(other.flags & !EC_CELL_WATER)
    }

    /// Shut to bodies or open to them, as a cell is while a wall slides into it and when that stops.
    pub fn with_shut(self, shut: bool) -> Self {
        Self { flags: self.flags & !EC_CELL_SOLID | if shut { EC_CELL_SOLID } else { 0 }, ..self }
    }

    /// With its door slid so far, if it has one. A door that is `occupied` stays open enough not to be solid.
    pub fn with_opening(self, open: Fixed, occupied: bool) -> Self {
        if !self.has_door() {
            return self;
        }
        let least = if occupied && !self.is_shut() { PASSABLE } else { Fixed::ZERO };
        let open = open.clamp(least, Fixed::ONE);
        Self { open, ..self.with_shut(open < PASSABLE) }
    }

    /// With water up to a height, or dry.
    pub fn with_water(self, water: Option<Fixed>) -> Self {
        let flags = self.flags & !EC_CELL_WATER | water.map_or(0, |_| EC_CELL_WATER);
        Self { flags, water: water.unwrap_or_default(), ..self }
    }

    /// With water, if it has none: up to its storey's level in a pit, and else shallow.
    pub fn flooded(self) -> Self {
        let level = self.storey.level;
        let surface = if self.low < level { level } else { self.low + SHALLOWS };
        self.with_water(self.water().or(Some(surface.min(self.top()))))
    }

    /// With no wall, glass, door or shape.
    pub fn cleared(self) -> Self {
        Self { open: Fixed::ONE, shapes: 0, ..self.holding(self.flags & EC_CELL_PORTAL) }
    }

    /// With the floor, the ceiling and the water of another.
    pub fn with_heights_of(self, other: &Self) -> Self {
        Self { low: other.low, high: other.high, skyline: other.skyline, ..self }.with_water(other.water())
    }

    /// The height by which its floor is moved: that of a slope's foot.
    pub fn foot(&self) -> Fixed {
        self.low
    }

    /// The height by which its ceiling is moved; under the sky, that of the walls around.
    pub fn top(&self) -> Fixed {
        self.skyline.unwrap_or(self.high)
    }

    /// With its [`foot`](Self::foot) as near to a height as there is room for.
    pub fn with_foot(self, low: Fixed) -> Self {
        Self { low: low.min(self.high - self.rise).max(-HEIGHT_LIMIT), ..self }
    }

    /// With its [`top`](Self::top) as near to a height as there is room for.
    pub fn with_top(self, high: Fixed) -> Self {
        let high = high.min(self.storey.highest()).max(self.crest());
        self.with_top_anywhere(high)
    }

    /// With its foot at a height, whatever its own ceiling: the storeys above may give it another.
    pub fn with_foot_anywhere(self, low: Fixed) -> Self {
        Self { low: self.storey.limited(low), ..self }
    }

    /// With its top at a height, whatever its own floor: it may be a hole, or have one over it.
    pub fn with_top_anywhere(self, high: Fixed) -> Self {
        let high = self.storey.limited(high);
        if self.has_sky() { Self { skyline: Some(high), ..self } } else { Self { high, ..self } }
    }
}
