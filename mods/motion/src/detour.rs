//! Finds a way round solid bodies, over points that are a quarter of a cell apart.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gameplay_api::abi::{EC_CELL_SOLID, EC_SOLID};
use gameplay_api::sdk::Body;
use gameplay_api::{Angle, CellPos, Entity, Fixed, Vec3};

use crate::route::{REACH, SIDE, WAYS, Walker};

const POINTS_PER_CELL: i32 = 4;
const SPACING: Fixed = Fixed(Fixed::CELL.0 / POINTS_PER_CELL);
/// Points along the edge of the square that is searched.
const POINTS: usize = SIDE * POINTS_PER_CELL as usize;
/// How many points of its way it looks along for one that it can walk straight to.
const LOOK_AHEAD: usize = 8;

/// A point's column and row, counted over the whole room as a cell's are.
type Point = CellPos;

fn place_of(point: Point) -> Vec3 {
    Vec3::new(SPACING * point.x, SPACING * point.y, Fixed::ZERO)
}

/// The point to the north-west of a place, or at it.
fn point_of(place: Vec3) -> Point {
    Point { x: place.x.0.div_euclid(SPACING.0), y: place.y.0.div_euclid(SPACING.0) }
}

/// The cells, or the points, of a rectangle with these corners.
fn between(one: CellPos, other: CellPos) -> impl Iterator<Item = CellPos> {
    let columns = one.x.min(other.x)..=one.x.max(other.x);
    (one.y.min(other.y)..=one.y.max(other.y))
        .flat_map(move |y| columns.clone().map(move |x| CellPos { x, y }))
}

/// The cells that a box of this half-width covers.
pub(crate) fn cells_under(at: Vec3, half_width: Fixed) -> impl Iterator<Item = CellPos> {
    let corner = |reach: Fixed| (at + Vec3::new(reach, reach, Fixed::ZERO)).cell();
    between(corner(-half_width), corner((half_width - Fixed(1)).max(Fixed::ZERO)))
}

/// The distance between two places along the axis on which they are further apart.
fn apart(one: Vec3, other: Vec3) -> Fixed {
    (one.x - other.x).abs().max((one.y - other.y).abs())
}

/// The solid bodies within `range` that stand still, and that it can't step onto, pass under or pass through.
fn standing(walker: &Walker, quarry: Entity, range: Fixed) -> Vec<(Entity, Body)> {
    let mut bodies = walker.call.all_nearby(walker.body.at, range);
    bodies.retain(|(entity, body)| {
        let blocks = || {
            let floor = walker.call.cell(body.at.cell());
            body.at.z + body.height > floor.low + walker.body.step
                && body.at.z < floor.low + floor.rise + walker.body.height
                && walker.call.floor_at(Vec3 { z: floor.low + floor.rise, ..body.at }).is_none()
        };
        let is_still = body.vel.level() == Vec3::ZERO || body.vel.level() == body.impact.level();
        let is_other = *entity != quarry && *entity != walker.call.entity();
        is_other && body.is(EC_SOLID) && is_still && blocks()
    });
    bodies
}

/// The standing bodies that it could walk into on a route.
pub(crate) fn bodies_on(walker: &Walker, quarry: Entity, route: &[CellPos]) -> Vec<Entity> {
    let reach = Fixed(Fixed::CELL.0 / 2) + walker.body.half_width;
    let farthest = route.iter().map(|cell| apart(cell.middle(), walker.body.at)).max().unwrap_or_default();
    let touches =
        |body: &Body| route.iter().any(|cell| apart(cell.middle(), body.at) < reach + body.half_width);
    let bodies = standing(walker, quarry, farthest + reach).into_iter();
    bodies.filter(|(_, body)| touches(body)).map(|(entity, _)| entity).collect()
}

/// The place to head for on a shortest way to a target that passes every standing body, if there is such a way.
pub(crate) fn next_place(walker: &Walker, quarry: Entity, target: &Body) -> Option<Vec3> {
    let mut map = Map::new(walker, quarry);
    let way = map.search(target)?;
    let corner = point_of(walker.body.at);
    let mut best = *way.get(1).unwrap_or(&way[0]);
    for &point in way.iter().take(LOOK_AHEAD).skip(1) {
        if !between(way[0], point).all(|point| map.is_free(point)) || !map.is_level(corner, point) {
            break;
        }
        best = point;
        if cells_under(place_of(point), walker.body.half_width)
            .any(|it| walker.call.cell(it).is(EC_CELL_SOLID))
        {
            // It has a door to open here.
            break;
        }
    }
    Some(place_of(best))
}

/// What is known of the points round a walker.
struct Map<'a> {
    walker: &'a Walker<'a>,
    /// For each point, whether its body fits there, if that has been worked out.
    free: Vec<Option<bool>>,
    /// For each cell, the same of whether it can step each way.
    exits: Vec<[Option<bool>; 4]>,
}

impl<'a> Map<'a> {
    fn new(walker: &'a Walker<'a>, quarry: Entity) -> Self {
        let mut map = Self { walker, free: vec![None; POINTS * POINTS], exits: vec![[None; 4]; SIDE * SIDE] };
        for (_, body) in standing(walker, quarry, Fixed::CELL * REACH) {
            let reach = body.half_width + walker.body.half_width;
            let corner = Vec3::new(reach, reach, Fixed::ZERO);
            let near = between(point_of(body.at - corner), point_of(body.at + corner));
            for point in near.filter(|point| apart(place_of(*point), body.at) < reach) {
                if let Some(index) = map.index(point) {
                    map.free[index] = Some(false);
                }
            }
        }
        map
    }

    fn index(&self, point: Point) -> Option<usize> {
        let start = self.walker.body.at.cell();
        let along = |point: i32, start: i32| {
            usize::try_from(point - (start - REACH) * POINTS_PER_CELL).ok().filter(|index| *index < POINTS)
        };
        Some(along(point.y, start.y)? * POINTS + along(point.x, start.x)?)
    }

    fn can_step(&mut self, from: CellPos, way: Angle) -> bool {
        let Some(index) = self.walker.index(from) else { return false };
        let known = &mut self.exits[index][usize::from(way.0 / Angle::SOUTH.0)];
        *known.get_or_insert_with(|| self.walker.step(from, way).is_some())
    }

    /// Whether it can walk from one cell to another, first along the row and then along the column.
    fn joins(&mut self, mut from: CellPos, to: CellPos) -> bool {
        while from != to {
            let way = match (to.x - from.x, to.y - from.y) {
                (1.., _) => Angle::EAST,
                (..=-1, _) => Angle::WEST,
                (_, 1..) => Angle::SOUTH,
                _ => Angle::NORTH,
            };
            if !self.can_step(from, way) {
                return false;
            }
            from = from.toward(way);
        }
        true
    }

    /// Whether no ledge lies between two points.
    fn is_level(&mut self, one: Point, other: Point) -> bool {
        let own = place_of(other).cell();
        between(place_of(one).cell(), own).all(|cell| self.joins(own, cell))
    }

    fn is_free(&mut self, point: Point) -> bool {
        let Some(index) = self.index(point) else { return false };
        if self.free[index].is_none() {
            let at = place_of(point);
            let half_width = self.walker.body.half_width;
            let fits = cells_under(at, half_width)
                .all(|cell| self.joins(at.cell(), cell) && self.joins(cell, at.cell()));
            self.free[index] = Some(fits);
        }
        self.free[index] == Some(true)
    }

    /// The points of a shortest way from beside the walker to beside the target, by A*.
    fn search(&mut self, target: &Body) -> Option<Vec<Point>> {
        let from = self.walker.body.at;
        let goal = point_of(target.at);
        let beside = target.half_width + self.walker.body.half_width;
        let estimate = |point: Point| (point.x - goal.x).abs() + (point.y - goal.y).abs();
        let corner = point_of(from);
        let around = between(corner, Point { x: corner.x + 1, y: corner.y + 1 });
        let start =
            around.filter(|it| self.is_free(*it)).min_by_key(|it| (place_of(*it) - from).level().length())?;

        // The way by which each point was reached. Of points that are as promising, the nearest to the goal is first.
        let mut reached: Vec<Option<Angle>> = vec![None; POINTS * POINTS];
        let mut frontier = BinaryHeap::from([Reverse((0, 0, start, 0, Angle::EAST.0))]);
        let mut point = loop {
            let Reverse((_, _, point, walked, way)) = frontier.pop()?;
            let entry = &mut reached[self.index(point)?];
            if entry.is_some() {
                continue;
            }
            *entry = Some(Angle(way));
            let at = place_of(point);
            if apart(at, target.at) <= beside && self.joins(at.cell(), target.at.cell()) {
                break point;
            }
            for way in WAYS {
                let next = point.toward(way);
                if self.is_free(next)
                    && reached[self.index(next)?].is_none()
                    && self.joins(at.cell(), place_of(next).cell())
                {
                    frontier.push(Reverse((
                        walked + 1 + estimate(next),
                        estimate(next),
                        next,
                        walked + 1,
                        way.0,
                    )));
                }
            }
        };
        let mut way = vec![point];
        while point != start {
            point = point.toward(reached[self.index(point)?]? + Angle::WEST);
            way.push(point);
        }
        way.reverse();
        Some(way)
    }
}
