//! Turns a scene's prism into the words that rays read: its sides in order, with their textures laid along them.

use embercast_scene::{self as scene, Corner, Fit, Matter, limits};
use embercast_shaders::{CASTS_SHADOW, FRACTION, ONE, SEEN_THROUGH, STRETCHED, THINNEST};
use glam::{DVec2, IVec2, IVec3};

use super::BOUNDS;
use crate::listing::{Prism, Side};

/// How far a side that lies along a cell's edge is moved outward, so that rounding leaves no crack between two prisms
/// that touch. What is then outside the cell is not drawn.
pub(super) const GROWTH: i32 = ONE / 256;
/// How far a side is that only ends there.
const SWELLING: i32 = ONE / 2048;
/// No corner lies farther outside the largest room than this.
const OUTSIDE: i32 = 8 * ONE;

/// A box round a prism.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub(super) least: IVec3,
    pub(super) most: IVec3,
    /// The height of the top of its sides' pictures.
    pub(super) summit: i32,
}

fn fitted(point: IVec2) -> IVec2 {
    point.clamp(IVec2::splat(-OUTSIDE), IVec2::splat(256 * ONE + OUTSIDE))
}

impl Extent {
    /// None if there is nothing of the prism to draw.
    pub(super) fn of(prism: &scene::Prism) -> Option<Self> {
        let [least, most] = prism.extent().map(fitted);
        let bottom = prism.bottom.clamp(-BOUNDS.z, BOUNDS.z);
        let top = prism.top.clamp(-BOUNDS.z, BOUNDS.z);
        let summit = match prism.fit {
            Fit::Tiled => top,
            Fit::Stretched { height } => bottom + height.clamp(THINNEST, BOUNDS.z),
        };
        let drawn = (2..=limits::CORNERS).contains(&prism.corners.len()) && bottom < top && least != most;
        drawn.then_some(Self { least: least.extend(bottom), most: most.extend(top), summit })
    }
}

fn in_cells(point: IVec2) -> DVec2 {
    point.as_dvec2() / f64::from(ONE)
}

fn fixed(vector: DVec2) -> IVec2 {
    (vector * f64::from(ONE)).round().as_ivec2()
}

fn is_on_an_edge(point: IVec2) -> bool {
    (point & FRACTION).cmpeq(IVec2::ZERO).any()
}

/// A side as it is written.
#[derive(Clone, Copy)]
struct Run {
    from: IVec2,
    to: IVec2,
    corner: Corner,
}

impl Run {
    fn way(&self) -> DVec2 {
        let way = in_cells(self.to - self.from);
        way / way.length()
    }

    fn length(&self) -> f64 {
        in_cells(self.to - self.from).length()
    }

    /// How far it is moved outward, in cells.
    fn growth(&self) -> f64 {
        let on_an_edge = (self.from.cmpeq(self.to) & (self.from & FRACTION).cmpeq(IVec2::ZERO)).any();
        let ends_on_one = is_on_an_edge(self.from) || is_on_an_edge(self.to);
        f64::from(if on_an_edge { GROWTH } else { SWELLING * i32::from(ends_on_one) }) / f64::from(ONE)
    }

    /// How far its start moves, when it and the side before it do. That of a very sharp corner is cut short.
    fn moved_start(&self, before: &Self) -> DVec2 {
        const STRAIGHTEST: f64 = 1.0 / 64.0;
        const FARTHEST: f64 = 1.0 / 64.0;
        let normal = self.way().perp();
        let earlier = before.way().perp();
        let turn = self.way().dot(earlier);
        let lacking = before.growth() - normal.dot(earlier) * self.growth();
        let along = if turn.abs() < STRAIGHTEST { 0.0 } else { (lacking / turn).clamp(-FARTHEST, FARTHEST) };
        normal * self.growth() + self.way() * along
    }

    /// Whether it goes from one edge of a cell to another, and so may go on in the next.
    fn crosses_a_cell(&self) -> bool {
        is_on_an_edge(self.from) && is_on_an_edge(self.to)
    }
}

/// The sides that have any length, each from its left to its right as it is seen from outside.
fn runs_of(prism: &scene::Prism) -> Vec<Run> {
    let next = prism.corners.iter().cycle().skip(1);
    let run = |(corner, next): (&Corner, &Corner)| Run {
        from: fitted(corner.at),
        to: fitted(next.at),
        corner: *corner,
    };
    let mut runs: Vec<Run> =
        prism.corners.iter().zip(next).map(run).filter(|run| run.from != run.to).collect();
    if runs.iter().map(|run| run.from.as_i64vec2().perp_dot(run.to.as_i64vec2())).sum::<i64>() >= 0 {
        runs.reverse();
        runs.iter_mut().for_each(|run| std::mem::swap(&mut run.from, &mut run.to));
    }
    runs
}

fn sides_of(prism: &scene::Prism) -> Vec<Side> {
    let runs = runs_of(prism);
    let mut sides = Vec::with_capacity(runs.len());
    let mut before = runs[runs.len() - 1];
    let mut u_at_end = 0.0;
    for run in &runs {
        let normal = run.way().perp();
        let moved = if runs.len() > 2 { run.moved_start(&before) } else { DVec2::ZERO };
        let (u, u_rate) = match prism.fit {
            Fit::Stretched { .. } => {
                let rate = (1.0 / run.length()).min(f64::from(ONE / THINNEST));
                if run.corner.mirrored { (1.0, -rate) } else { (0.0, rate) }
            }
            // A texture goes on round a pillar, and elsewhere is in line with all that lies in the same plane.
            Fit::Tiled if runs.len() > 4 && !run.crosses_a_cell() => (u_at_end, 1.0),
            Fit::Tiled => (in_cells(run.from).dot(run.way()), 1.0),
        };
        u_at_end = u + run.length();
        let mapping = fixed(DVec2::new(u + moved.dot(run.way()) * u_rate, u_rate));
        sides.push(Side {
            start: run.from + fixed(moved),
            normal: fixed(normal),
            u: mapping.x,
            u_rate: mapping.y,
            texture: run.corner.texture.0.into(),
        });
        before = *run;
    }
    sides
}

/// A prism's record and its sides.
pub(super) fn packed(prism: &scene::Prism, extent: &Extent) -> (Prism, Vec<Side>) {
    let sides = sides_of(prism);
    let middle = (extent.least + extent.most).truncate() >> 1;
    let radius = sides.iter().map(|side| in_cells(side.start - middle).length()).fold(0.0, f64::max);
    let origin = fitted(prism.corners[0].at);
    let first = in_cells(fitted(prism.corners[1].at) - origin);
    let last = in_cells(fitted(prism.corners[prism.corners.len() - 1].at) - origin);
    let most = DVec2::splat(f64::from(ONE / THINNEST));
    let per_step = |along: DVec2, other: DVec2| (other.perp() / other.perp().dot(along)).max(-most).min(most);
    let across = per_step(first, last);
    let down = per_step(last, first);
    let flag = |holds: bool, flag: i32| if holds { flag } else { 0 };
    let record = Prism {
        bottom: extent.least.z,
        top: extent.most.z,
        middle,
        radius: (radius * f64::from(ONE)) as i32 + GROWTH,
        flags: flag(prism.matter == Matter::Glass, SEEN_THROUGH)
            | flag(prism.fit != Fit::Tiled, STRETCHED)
            | flag(prism.casts_shadow, CASTS_SHADOW),
        sides: sides.len() as i32,
        summit: extent.summit,
        bulk: if prism.fit == Fit::Tiled {
            (extent.most - extent.least).truncate().max_element().min(ONE)
        } else {
            0
        },
        cap: prism.cap.0.into(),
        origin,
        across: fixed(across),
        down: fixed(down),
        scale: ((across.length().min(down.length()) * f64::from(ONE)) as i32).max(1),
    };
    (record, sides)
}
