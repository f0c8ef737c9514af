//! The questions about a room's space that take more than one cell to answer.

mod ray;

use gameplay_api::abi::EcHit;
use gameplay_api::{Angle, CellPos, Fixed, Vec3};

use super::{Bounds, HEIGHT_LIMIT, Space};

/// A grid of cells' spaces: a room as its file has it, or as it is in play.
pub trait Spaces: Sized {
    /// Whether a cell is inside the room.
    fn contains(&self, cell: CellPos) -> bool;

    /// A cell's space; [`Space::OUTSIDE`] beyond the room's edge.
    fn space(&self, cell: CellPos) -> &Space;

    /// The height of the floor that a point is over, or inside.
    #[inline]
    fn floor_at(&self, point: Vec3) -> Fixed {
        self.space(point.cell()).floor_at(point.cell(), point)
    }

    /// The height of the ceiling that a point is under, or inside. Under the sky it is [`HEIGHT_LIMIT`].
    fn ceiling_at(&self, point: Vec3) -> Fixed {
        self.space(point.cell()).high
    }

    /// Where something stands that is given no height.
    fn ground_at(&self, x: Fixed, y: Fixed) -> Vec3 {
        let lowest = Vec3::new(x, y, -HEIGHT_LIMIT);
        Vec3 { z: self.floor_at(lowest), ..lowest }
    }

    /// Where a light hangs that is given no height: three quarters of the way up to the ceiling, or up a cell.
    fn light_over(&self, point: Vec3) -> Vec3 {
        let floor = self.floor_at(point);
        let headroom =
            if self.space(point.cell()).has_sky() { Fixed::CELL } else { self.ceiling_at(point) - floor };
        Vec3 { z: floor + headroom.min(Fixed::CELL) * Fixed::ratio(3, 4), ..point }
    }

    /// Whether a point is inside a wall, glass, a shut door, a floor or a ceiling.
    fn is_solid(&self, point: Vec3) -> bool {
        self.space(point.cell()).is_shut()
            || point.z < self.floor_at(point)
            || point.z > self.ceiling_at(point)
    }

    /// Whether a point is inside one of the room's walls.
    fn is_in_wall(&self, point: Vec3) -> bool {
        self.space(point.cell()).is_wall()
    }

    /// How far a point is under water; 0 out of it.
    #[inline]
    fn depth(&self, point: Vec3) -> Fixed {
        self.space(point.cell()).water().map_or(Fixed::ZERO, |surface| (surface - point.z).max(Fixed::ZERO))
    }

    /// The highest floor and the lowest ceiling over a box, unless a cell that it covers is shut, or is not `allowed`.
    ///
    /// Cells that share one [`Space`] in memory must be allowed alike.
    #[inline]
    fn gap(&self, bounds: &Bounds, allowed: impl Fn(CellPos) -> bool) -> Option<(Fixed, Fixed)> {
        let [[left, right], [top, bottom]] = bounds.cells();
        // Most boxes lie on cells that are all alike and flat, and then one stands for all.
        let first = self.space(CellPos { x: left, y: top });
        let like_first = |x, y| std::ptr::eq(self.space(CellPos { x, y }), first);
        let small = (right - left).max(bottom - top) <= 1;
        let alike = small & like_first(right, top) & like_first(left, bottom) & like_first(right, bottom);
        let (right, bottom) = if alike && first.rise == Fixed::ZERO { (left, top) } else { (right, bottom) };
        let mut floor = -HEIGHT_LIMIT;
        let mut ceiling = HEIGHT_LIMIT;
        for y in top..bottom + 1 {
            for x in left..right + 1 {
                let cell = CellPos { x, y };
                let space = self.space(cell);
                if space.is_shut() || !allowed(cell) {
                    return None;
                }
                floor = floor.max(space.floor_under(cell, bounds));
                ceiling = ceiling.min(space.high);
            }
        }
        Some((floor, ceiling))
    }

    /// Whether a box reaches into a portal.
    #[inline]
    fn touches_portal(&self, bounds: &Bounds) -> bool {
        cells_under(bounds).any(|cell| self.space(cell).has_portal())
    }

    /// The highest floor that is under a box and not above its feet; or its feet, if those are inside something.
    fn floor_below(&self, feet: Vec3, bounds: &Bounds) -> Fixed {
        if self.space(feet.cell()).is_filled() {
            return feet.z;
        }
        let beside = cells_under(bounds).filter(|cell| *cell != feet.cell() && !self.space(*cell).is_shut());
        let floors = beside.map(|cell| self.space(cell).floor_under(cell, bounds));
        floors.filter(|floor| *floor <= feet.z).fold(self.floor_at(feet).min(feet.z), Fixed::max)
    }

    /// Where a body that stands in the middle of a cell would stand in the next, if it can walk there. It climbs and
    /// drops by at most `step`. Whether a door there is open is for the caller to ask.
    fn walk_on(&self, feet: Vec3, way: Angle, height: Fixed, step: Fixed) -> Option<Vec3> {
        let from = feet.cell();
        let to = from.toward(way);
        let here = self.space(from);
        let there = self.space(to);
        let edge = feet + way.step(Fixed(Fixed::CELL.0 / 2));
        let out = here.floor_at(from, edge);
        let into = there.floor_at(to, edge);
        let fits = (into - out).abs() <= step && here.high.min(there.high) - out.max(into) >= height;
        (fits && !there.is_filled()).then(|| Vec3 { z: there.floor_at(to, to.middle()), ..to.middle() })
    }

    /// Whether one passes a door in this cell east and west: it stands between the walls beside it, and doors in a row
    /// make one wide doorway. Where that leaves a choice, it goes by the way that it is `facing`.
    fn is_passed_east_west(&self, door: CellPos, facing: Angle) -> bool {
        const WALL: i32 = 4;
        const DOOR: i32 = 2;
        let support = |way: Angle| match self.space(door.toward(way)) {
            beside if beside.is_filled() => WALL,
            beside if beside.has_door() => DOOR,
            _ => 0,
        };
        let faces_north_south = [Angle::NORTH, Angle::SOUTH].contains(&facing.quarter());
        support(Angle::EAST) + support(Angle::WEST) + i32::from(faces_north_south)
            <= support(Angle::NORTH) + support(Angle::SOUTH)
    }

    /// How many shut cells a line passes through, up to `most`. Neither end's own cell counts.
    fn walls_between(&self, from: Vec3, to: Vec3, most: u32) -> u32 {
        ray::walls_between(self, from, to, most)
    }

    /// Where a wall, a shut door, glass, a portal, a floor, a ceiling or the room's edge stops a line.
    ///
    /// A line through the very corner of four cells visits one beside it, so a seam between two walls stops it.
    fn trace(&self, from: Vec3, to: Vec3, through_glass: bool) -> Option<EcHit> {
        ray::trace(self, from, to, through_glass)
    }
}

#[inline]
fn cells_under(bounds: &Bounds) -> impl Iterator<Item = CellPos> {
    let [[left, right], [top, bottom]] = bounds.cells();
    (top..=bottom).flat_map(move |y| (left..=right).map(move |x| CellPos { x, y }))
}
