//! The questions about a room's space that take more than one cell to answer.
//!
//! A room with no storeys and no shapes is answered here and in `ray`, by the shortest way.

mod footing;
mod ray;
mod stack;
mod strike;

use std::ops::Range;

use embercast_scene::{self as scene, TextureId};
use gameplay_api::abi::EcHit;
use gameplay_api::{Angle, CellPos, Fixed, Vec3};

use self::stack::Shaft;
use super::door::Leaf;
use super::{Bounds, Door, HEIGHT_LIMIT, Hit, Layout, Opens, Prism, Space};
use crate::Compass;

/// A grid of cells' spaces: a room as its file has it, or as it is in play.
pub trait Spaces: Sized {
    /// Whether a cell is inside the room.
    fn contains(&self, cell: CellPos) -> bool;

    /// A cell's space; [`Space::OUTSIDE`] beyond the room's edge.
    fn space(&self, cell: CellPos) -> &Space;

    /// The room's storeys and shapes.
    fn layout(&self) -> &Layout;

    /// Whether it has only the ground, and no shape in its grid or its legend.
    #[inline]
    fn is_plain(&self) -> bool {
        self.layout().is_plain()
    }

    /// How many storeys it has, with the ground.
    #[inline]
    fn storeys(&self) -> usize {
        self.layout().levels().len()
    }

    /// The height that a storey's cells count from. Above the topmost, it is that one's.
    fn level(&self, storey: usize) -> Fixed {
        self.layout().levels()[storey.min(self.storeys() - 1)]
    }

    /// How high anything may be, which is higher in a room with storeys. It is the ceiling under an open sky.
    #[inline]
    fn highest(&self) -> Fixed {
        self.layout().ground().highest()
    }

    /// The nearest height that anything may have.
    #[inline]
    fn limited(&self, height: Fixed) -> Fixed {
        self.layout().ground().limited(height)
    }

    /// The distance from the lowest height that anything may have to the highest.
    #[inline]
    fn full_height(&self) -> Fixed {
        HEIGHT_LIMIT + self.highest()
    }

    /// The cell that a point is in, whether in its air or in its floor or ceiling. It is never a hole.
    #[inline]
    fn cell_at(&self, point: Vec3) -> CellPos {
        if self.is_plain() { point.cell() } else { stack::cell_at(self, point.cell(), point.z) }
    }

    /// The cell of a column that a body is in, or steps up onto: the one that the top of its box is in.
    #[inline]
    fn cell_for(&self, column: CellPos, bounds: &Bounds) -> CellPos {
        if self.is_plain() { column } else { stack::cell_for(self, column, bounds) }
    }

    /// The cell itself, or under a hole the first that has a floor.
    fn owner(&self, cell: CellPos) -> CellPos {
        stack::owner(self, cell)
    }

    /// The cell whose ceiling a cell has: the topmost of the holes over it, or else itself.
    fn roof(&self, cell: CellPos) -> CellPos {
        Shaft::of(self, cell).roof
    }

    /// The heights that belong to a cell's [`owner`](Self::owner).
    fn owned(&self, cell: CellPos) -> Range<Fixed> {
        stack::owned(self, cell)
    }

    /// The space of a cell's [`owner`](Self::owner), with the ceiling that the storeys above leave it. It is a wall if
    /// they leave it no room.
    #[inline]
    fn cut(&self, cell: CellPos) -> Space {
        if self.is_plain() { *self.space(cell) } else { Shaft::of(self, cell).cut }
    }

    /// A cell's space, with its [`foot`](Space::foot) as near to a height as there is room for. It rises through the
    /// holes over it, and sinks until its underside is that of the floor below.
    fn with_foot_at(&self, cell: CellPos, low: Fixed) -> Space {
        let own = self.space(cell);
        let lowest = match cell.storey().checked_sub(1) {
            Some(below) => self.owned(cell.on(below)).start + own.storey.thickness,
            None => -HEIGHT_LIMIT,
        };
        Space { low: self.cut(cell).with_foot(low).low.max(lowest), ..*own }
    }

    /// The space of a cell's [`roof`](Self::roof), with its [`top`](Space::top) as near to a height as there is room for.
    fn with_top_at(&self, cell: CellPos, high: Fixed) -> Space {
        let shaft = Shaft::of(self, cell);
        let roof = self.space(shaft.roof);
        let moved = self.space(shaft.owner).with_ceiling_of(roof).with_top(high);
        Space { high: moved.high, skyline: moved.skyline, ..*roof }
    }

    /// The shapes of one cell.
    fn prisms_in(&self, cell: CellPos) -> impl Iterator<Item = Prism<'_>> {
        Shaft::of(self, cell).prisms_in(self, cell)
    }

    /// Visits the shapes in the columns under a box whose heights overlap or touch the box's.
    fn each_prism_near<'a>(&'a self, bounds: &Bounds, mut visit: impl FnMut(Prism<'a>)) {
        for column in cells_under(bounds) {
            for cell in (0..self.storeys()).map(|storey| column.on(storey)) {
                if self.space(cell).has_shapes() {
                    let is_near =
                        |prism: &Prism<'_>| prism.bottom <= bounds.max.z && bounds.min.z <= prism.top;
                    self.prisms_in(cell).filter(is_near).for_each(&mut visit);
                }
            }
        }
    }

    /// A shape that a point is inside; one that is not glass, if it is in several.
    fn prism_round(&self, point: Vec3) -> Option<Prism<'_>> {
        if self.is_plain() { None } else { footing::prism_round(self, point) }
    }

    /// The height of the floor or the shape that a point is over, or inside.
    #[inline]
    fn floor_at(&self, point: Vec3) -> Fixed {
        if !self.is_plain() {
            return footing::round_point(self, point).0;
        }
        self.space(point.cell()).floor_at(point.cell(), point)
    }

    /// The height of the ceiling or the shape that a point is under. Under the sky it is [`highest`](Self::highest).
    fn ceiling_at(&self, point: Vec3) -> Fixed {
        if self.is_plain() { self.space(point.cell()).high } else { footing::round_point(self, point).1 }
    }

    /// Where something stands that is given no height: on a storey's floor, or on the low shape that stands there. Over a
    /// hole it is at the storey's level.
    fn ground_on(&self, x: Fixed, y: Fixed, storey: usize) -> Vec3 {
        let lowest = Vec3::new(x, y, -HEIGHT_LIMIT);
        if self.is_plain() {
            Vec3 { z: self.floor_at(lowest), ..lowest }
        } else {
            footing::ground_on(self, lowest, storey)
        }
    }

    /// Where a light hangs over a place on the ground: three quarters of the way up to the ceiling, or up a cell.
    fn light_over(&self, point: Vec3) -> Vec3 {
        let floor =
            if self.prism_round(point).is_some() { point.z } else { self.floor_at(point).max(point.z) };
        let ceiling = self.ceiling_at(Vec3 { z: floor, ..point });
        let is_open = ceiling == self.highest() && self.cut(self.cell_at(point)).has_sky();
        let headroom = if is_open { Fixed::CELL } else { ceiling - floor };
        Vec3 { z: floor + headroom.min(Fixed::CELL) * Fixed::ratio(3, 4), ..point }
    }

    /// Whether a point is inside a wall, glass, a shut door, a shape, a floor or a ceiling.
    fn is_solid(&self, point: Vec3) -> bool {
        self.cut(self.cell_at(point)).is_shut()
            || point.z < self.floor_at(point)
            || point.z > self.ceiling_at(point)
    }

    /// Whether a point is inside one of the room's walls, of whatever shape.
    fn is_in_wall(&self, point: Vec3) -> bool {
        self.cut(self.cell_at(point)).is_wall()
            || self.prism_round(point).is_some_and(|prism| !prism.is_glass)
    }

    /// How far a point is under water; 0 out of it.
    #[inline]
    fn depth(&self, point: Vec3) -> Fixed {
        let water = self.space(self.cell_at(point)).water();
        water.map_or(Fixed::ZERO, |surface| (surface - point.z).max(Fixed::ZERO))
    }

    /// The highest floor and the lowest ceiling over a box, unless a cell that it covers is shut, or is not `allowed`.
    ///
    /// A shut cell that has an open one over it is only a high floor. A shape is a ceiling if it is over the box, and else
    /// a floor at its top. Cells that share one [`Space`] in memory must be allowed alike.
    #[inline]
    fn gap(&self, bounds: &Bounds, allowed: impl Fn(CellPos) -> bool) -> Option<(Fixed, Fixed)> {
        if !self.is_plain() {
            return footing::gap(self, bounds, Space::is_shut, &allowed);
        }
        let [[left, right], [top, bottom]] = bounds.cells();
        // Most boxes lie on cells that are all alike and flat, and then one stands for all.
        let first = self.space(CellPos { x: left, y: top });
        let like_first = |x, y| std::ptr::eq(self.space(CellPos { x, y }), first);
        let alike = match (right - left, bottom - top) {
            (0, 0) => true,
            (1, 0) | (0, 1) => like_first(right, bottom),
            (1, 1) => like_first(right, top) & like_first(left, bottom) & like_first(right, bottom),
            _ => false,
        };
        if alike && first.rise == Fixed::ZERO {
            let is_free = !first.is_shut() && allowed(CellPos { x: left, y: top });
            return is_free.then(|| (first.low.max(-HEIGHT_LIMIT), first.high.min(HEIGHT_LIMIT)));
        }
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

    /// The floor and the ceiling over a box, if each is at one height all over it, and every cell there is `allowed` and
    /// holds nothing that could stop a body. Any box inside this one then has that [`gap`](Self::gap).
    fn even_gap(&self, bounds: &Bounds, allowed: impl Fn(CellPos) -> bool) -> Option<(Fixed, Fixed)> {
        footing::even_gap(self, bounds, &allowed)
    }

    /// Whether a box reaches into a portal.
    #[inline]
    fn touches_portal(&self, bounds: &Bounds) -> bool {
        cells_under(bounds).any(|column| self.space(self.cell_for(column, bounds)).has_portal())
    }

    /// The highest floor that is under a box and not above its feet; or its feet, if those are inside something.
    fn floor_below(&self, feet: Vec3, bounds: &Bounds) -> Fixed {
        if !self.is_plain() {
            return footing::floor_below(self, feet, bounds);
        }
        if self.space(feet.cell()).is_filled() {
            return feet.z;
        }
        let beside = cells_under(bounds).filter(|cell| *cell != feet.cell() && !self.space(*cell).is_shut());
        let floors = beside.map(|cell| self.space(cell).floor_under(cell, bounds));
        floors.filter(|floor| *floor <= feet.z).fold(self.floor_at(feet).min(feet.z), Fixed::max)
    }

    /// Where a body that stands in the middle of a cell would stand in the next, if it can walk there. It climbs and
    /// drops by at most `step`. Whether a door there is open is for the caller to ask. A shape stops it only if it
    /// is on the line between the two middles.
    fn walk_on(&self, feet: Vec3, way: Angle, height: Fixed, step: Fixed) -> Option<Vec3> {
        if !self.is_plain() {
            return footing::walk_on(self, feet, way, height, step);
        }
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
            beside if beside.has_door() || beside.has_shapes() => DOOR,
            _ => 0,
        };
        let faces_north_south = [Angle::NORTH, Angle::SOUTH].contains(&facing.quarter());
        support(Angle::EAST) + support(Angle::WEST) + i32::from(faces_north_south)
            <= support(Angle::NORTH) + support(Angle::SOUTH)
    }

    /// The leaf of a door that swings or rises, when it is so far open, with the textures of its faces and its edges.
    fn drawn_leaf(
        &self,
        cell: CellPos,
        door: &Door,
        east_west: bool,
        opening: Fixed,
        face: TextureId,
        edge: TextureId,
    ) -> Option<scene::Prism> {
        let has_door = |side: Compass| {
            self.space(CellPos { x: cell.x + side.step().x, y: cell.y + side.step().y }).has_door()
        };
        let leaf = match door.opens {
            Opens::Slide => return None,
            Opens::Swing => Leaf::swinging(cell, east_west, opening, door.hinge, has_door),
            Opens::Rise => Leaf::rising(cell, east_west, opening),
        };
        leaf.drawn(&self.cut(cell), face, edge)
    }

    /// How many shut cells and floors a line passes through, up to `most`. Neither end's own cell counts as shut. A cell
    /// counts too where the line meets a shape of glass, or one that goes up to the ceiling.
    fn walls_between(&self, from: Vec3, to: Vec3, most: u32) -> u32 {
        if self.is_plain() {
            ray::walls_between(self, from, to, most)
        } else {
            strike::walls_between(self, from, to, most)
        }
    }

    /// Where a wall, a shut door, glass, a shape, a portal, a floor, a ceiling or the room's edge stops a line.
    ///
    /// A line through the very corner of four cells visits one beside it, so a seam between two walls stops it.
    fn trace(&self, from: Vec3, to: Vec3, through_glass: bool) -> Option<EcHit> {
        if self.is_plain() {
            return ray::trace(self, from, to, through_glass);
        }
        self.strike(from, to, through_glass).map(|Hit { at, cell, .. }| EcHit { at, cell })
    }

    /// As [`trace`](Self::trace), with the surface that is met.
    fn strike(&self, from: Vec3, to: Vec3, through_glass: bool) -> Option<Hit> {
        strike::strike(self, from, to, through_glass)
    }
}

#[inline]
fn cells_under(bounds: &Bounds) -> impl Iterator<Item = CellPos> {
    let [[left, right], [top, bottom]] = bounds.cells();
    (top..=bottom).flat_map(move |y| (left..=right).map(move |x| CellPos { x, y }))
}
