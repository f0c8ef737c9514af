//! The space in a room's cells: what is solid here, what is the floor under this, what does this ray meet.
//!
//! Only this module knows how storeys cut each other off, and what a cell's shapes fill. The rest of the engine asks a
//! [`Space`] about one cell, or [`Spaces`] about a whole room, and gives a place with a height wherever the answer
//! could depend on one.

mod bounds;
mod changes;
mod door;
mod grid;
mod hit;
mod layout;
mod outline;
mod outward;
mod prism;
mod share;

pub use bounds::Bounds;
pub use door::{Door, Hinge, Opens};
use gameplay_api::abi::{EC_CELL_DOOR, EC_CELL_GLASS, EC_CELL_PORTAL, EC_CELL_SOLID, EC_CELL_WATER};
use gameplay_api::{CellPos, Fixed, Vec3};
pub use grid::Spaces;
pub use hit::{Face, Hit};
pub use layout::{Layout, Storey};
pub use outline::{Outline, OutlineError};
pub use prism::{Prism, Solid};

use crate::{Compass, limits};

/// How far below zero anything may be, and in a room with no storeys how far above it. See [`Spaces::highest`].
pub const HEIGHT_LIMIT: Fixed = Fixed(Fixed::CELL.0 * limits::HEIGHT);

/// The heights that a [`Space`] is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heights {
    /// The floor's; of a slope, at its foot.
    pub low: Fixed,
    /// The ceiling's. Under the sky, how tall the walls around are drawn.
    pub high: Fixed,
    /// Whether there is sky in place of a ceiling.
    pub sky: bool,
    /// How the floor climbs, if it does.
    pub slope: Option<Slope>,
    /// That of the water's surface.
    pub water: Option<Fixed>,
}

/// Level, dry and one cell high.
impl Default for Heights {
    fn default() -> Self {
        Self { low: Fixed::ZERO, high: Fixed::CELL, sky: false, slope: None, water: None }
    }
}

/// A floor that climbs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slope {
    /// The side at which it is highest.
    pub toward: Compass,
    /// How much higher it is there. More than zero.
    pub rise: Fixed,
}

/// What is solid in one cell, and what is open. Its heights take no account of the storeys above: [`Spaces::cut`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Space {
    /// The ABI's cell flags, but for that of a usable tile.
    flags: u32,
    low: Fixed,
    rise: Fixed,
    /// Under the sky it is the room's [`highest`](Spaces::highest).
    high: Fixed,
    water: Fixed,
    /// How far its door is open, from 0 to 1. It is 1 in a cell that has been cleared, too.
    open: Fixed,
    /// Under the sky, how tall the walls around are drawn.
    skyline: Option<Fixed>,
    uphill: Compass,
    is_hole: bool,
    storey: Storey,
    /// Which of its room's lists of shapes it holds; 0 if it holds none.
    shapes: u32,
}

impl Space {
    /// What lies outside every room.
    pub const OUTSIDE: Self = Self {
        flags: EC_CELL_SOLID,
        low: Fixed::ZERO,
        rise: Fixed::ZERO,
        high: Fixed::ZERO,
        water: Fixed::ZERO,
        open: Fixed::ZERO,
        skyline: None,
        uphill: Compass::East,
        is_hole: false,
        storey: Storey::ALONE,
        shapes: 0,
    };

    /// A cell in which nothing stands.
    pub fn open(Heights { low, high, sky, slope, water }: Heights) -> Self {
        let dry = Self {
            flags: 0,
            low,
            rise: slope.map_or(Fixed::ZERO, |slope| slope.rise),
            high: if sky { HEIGHT_LIMIT } else { high },
            skyline: sky.then_some(high),
            uphill: slope.map_or(Compass::East, |slope| slope.toward),
            ..Self::OUTSIDE
        };
        dry.with_water(water)
    }

    #[inline]
    fn is(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    /// Whether no body can enter it now, at any height.
    #[inline]
    pub fn is_shut(&self) -> bool {
        self.is(EC_CELL_SOLID)
    }

    /// Its floor and its ceiling, if the floor is level and it is neither shut nor a portal.
    #[inline]
    pub fn even_gap(&self) -> Option<(Fixed, Fixed)> {
        let is_even = !self.is(EC_CELL_SOLID | EC_CELL_PORTAL) && self.rise == Fixed::ZERO;
        is_even.then(|| (self.low.max(-HEIGHT_LIMIT), self.high.min(self.storey.highest())))
    }

    /// Whether a wall or glass fills it.
    pub fn is_filled(&self) -> bool {
        self.is_shut() && !self.has_door()
    }

    /// Whether a wall fills it, which stops light and sight as well as bodies.
    pub fn is_wall(&self) -> bool {
        self.is_filled() && !self.is(EC_CELL_GLASS)
    }

    /// Whether it has a floor, and holds no wall, glass, door, portal or shape.
    pub fn is_empty(&self) -> bool {
        !self.is(EC_CELL_SOLID | EC_CELL_DOOR | EC_CELL_PORTAL) && !self.is_hole && !self.has_shapes()
    }

    /// Whether it has no floor, so that the space below goes on up through it.
    #[inline]
    pub fn is_hole(&self) -> bool {
        self.is_hole
    }

    /// Whether shapes stand in it.
    #[inline]
    pub fn has_shapes(&self) -> bool {
        self.shapes != 0
    }

    /// The height at which it cuts off what is below it. On the ground, that is the least there is.
    #[inline]
    pub fn underside(&self) -> Fixed {
        let storey = self.storey;
        if storey.is_ground() { Fixed(i32::MIN) } else { storey.level.min(self.low) - storey.thickness }
    }

    /// The height of the highest part of its floor.
    pub(crate) fn crest(&self) -> Fixed {
        self.low + self.rise
    }

    /// Whether it holds a door, open or shut.
    pub fn has_door(&self) -> bool {
        self.is(EC_CELL_DOOR)
    }

    /// Whether it leads to another room.
    #[inline]
    pub fn has_portal(&self) -> bool {
        self.is(EC_CELL_PORTAL)
    }

    /// Whether the sky shows over it.
    pub fn has_sky(&self) -> bool {
        self.skyline.is_some()
    }

    /// Whether its wall, glass or door has been taken away in play.
    pub fn was_cleared(&self) -> bool {
        self.open == Fixed::ONE && !self.has_door()
    }

    /// How far its door is open, from 0 to 1. A door that has been cleared away is open.
    pub fn opening(&self) -> Fixed {
        self.open
    }

    /// The height of its water's surface.
    pub fn water(&self) -> Option<Fixed> {
        self.is(EC_CELL_WATER).then_some(self.water)
    }

    /// Whether a height is below all of its floor.
    pub fn is_under_floor(&self, z: Fixed) -> bool {
        z < self.low
    }

    /// Whether a height is above its ceiling.
    pub fn is_over_ceiling(&self, z: Fixed) -> bool {
        z > self.high && !self.has_sky()
    }

    /// The highest point of its floor under a box. It lies in `cell`.
    #[inline]
    pub fn floor_under(&self, cell: CellPos, bounds: &Bounds) -> Fixed {
        if self.rise == Fixed::ZERO {
            return self.low;
        }
        let along = match self.uphill {
            Compass::East => bounds.max.x - Fixed::CELL * cell.x,
            Compass::South => bounds.max.y - Fixed::CELL * cell.row(),
            Compass::West => Fixed::CELL * (cell.x + 1) - bounds.min.x,
            Compass::North => Fixed::CELL * (cell.row() + 1) - bounds.min.y,
        };
        let along = i64::from(along.clamp(Fixed::ZERO, Fixed::CELL).0);
        self.low + Fixed::saturate(i64::from(self.rise.0) * along / i64::from(Fixed::CELL.0))
    }

    /// The height of its floor at a point. It lies in `cell`.
    #[inline]
    pub fn floor_at(&self, cell: CellPos, point: Vec3) -> Fixed {
        self.floor_under(cell, &Bounds::point(point))
    }
}
