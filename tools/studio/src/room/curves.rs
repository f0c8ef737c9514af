//! Draws walls at any angle, by cutting a band into the convex pieces that lie in each cell.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use super::{Area, Cell, Cells, Point, cell_of, in_parts, shapes};
use crate::error::EditError;
use crate::room::edges_of;
use crate::text::{Data, Keys, Toml};

/// Corners are written in so many parts of a cell.
const PARTS: f64 = 100.0;
/// An ellipse has about a side for each cell of its length, but at least so many. Each quarter has the same.
const LEAST_SIDES: f64 = 16.0;

/// A convex part of a wall, by its corners in the room.
pub(crate) type Slab = [Point; 4];

pub(crate) fn line(from: Point, to: Point, thickness: f64) -> Vec<Slab> {
    let length = (to[0] - from[0]).hypot(to[1] - from[1]);
    if length == 0.0 {
        return Vec::new();
    }
    let [x, y] = [0, 1].map(|axis| (to[axis] - from[axis]) / length * thickness / 2.0);
    // It runs on by half its thickness at each end, so that two lines make a whole corner.
    vec![[
        [from[0] - x + y, from[1] - y - x],
        [to[0] + x + y, to[1] + y - x],
        [to[0] + x - y, to[1] + y + x],
        [from[0] - x - y, from[1] - y + x],
    ]]
}

/// A ring whose outside touches the sides of an area.
pub(crate) fn ellipse(area: Area, thickness: f64) -> Vec<Slab> {
    let radii = area.size().map(|edge| f64::from(edge) / 2.0);
    let sides = ((TAU * (radii[0] + radii[1]) / 2.0).max(LEAST_SIDES) / 4.0).ceil() as u32 * 4;
    let corner = |number: u32, inset: f64| {
        let (sin, cos) = (TAU * f64::from(number) / f64::from(sides)).sin_cos();
        let way = [cos, sin];
        [0, 1].map(|axis| {
            f64::from(area.first[axis]) + radii[axis] + way[axis] * (radii[axis] - inset).max(0.0)
        })
    };
    let slab = |side: u32| {
        [corner(side, 0.0), corner(side + 1, 0.0), corner(side + 1, thickness), corner(side, thickness)]
    };
    (0..sides).map(slab).collect()
}

/// The part of an outline on the side of a line where `depth` is not negative.
fn clipped(corners: &[Point], depth: impl Fn(Point) -> f64) -> Vec<Point> {
    let mut kept = Vec::new();
    for (a, b) in edges_of(corners) {
        let [first, second] = [depth(*a), depth(*b)];
        if first >= 0.0 {
            kept.push(*a);
        }
        if (first < 0.0) != (second < 0.0) {
            kept.push([0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * first / (first - second)));
        }
    }
    kept
}

/// For each cell that some slabs reach into, their outlines there, from its own corner.
pub(crate) fn pieces(slabs: &[Slab]) -> BTreeMap<Cell, Vec<Vec<Point>>> {
    let mut pieces: BTreeMap<Cell, Vec<Vec<Point>>> = BTreeMap::new();
    for slab in slabs {
        for cell in Area::round(slab.map(cell_of)).into_iter().flat_map(Area::cells) {
            let mut corners: Vec<Point> =
                slab.map(|it| [0, 1].map(|axis| it[axis] - f64::from(cell[axis]))).into();
            for axis in 0..2 {
                corners = clipped(&corners, |point| point[axis]);
                corners = clipped(&corners, |point| 1.0 - point[axis]);
            }
            let corners =
                shapes::hull(corners.iter().map(|it| it.map(|part| in_parts(part, PARTS))).collect());
            if corners.len() >= 3 {
                pieces.entry(cell).or_default().push(corners);
            }
        }
    }
    pieces
}

/// Adds slabs to a storey. `stuff` has the keys of each shape but for its outline. Doors and portals are left clear.
pub(crate) fn draw(toml: &mut Toml, storey: usize, slabs: &[Slab], stuff: &Keys) -> Result<(), EditError> {
    let (places, outlines): (Vec<Cell>, Vec<Vec<Vec<Point>>>) = pieces(slabs).into_iter().unzip();
    let cells = Cells::read(&toml.data(), storey)?;
    let shape = |corners: &Vec<Point>| {
        Data::Table(stuff.clone().into_iter().chain([("shape".into(), shapes::outline(corners))]).collect())
    };
    Cells::paint_each(toml, storey, places.into_iter().zip(0..), |number, own| match shapes::block(own) {
        Some(_) => own.clone(),
        None => cells.with_shapes(own, outlines[number].iter().map(shape).collect()),
    })
}
