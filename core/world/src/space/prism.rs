//! A shape in a cell, and where a box or a line meets it. All of it is exact.

use embercast_scene::{self as scene, Corner, Fit, Matter, TextureId};
use gameplay_api::{CellPos, Fixed, Vec3};

use super::share::{END, START, Share, is_before};
use super::{Bounds, Face, Outline, Space};

/// The solid part of a shape, in any cell that holds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solid {
    /// What it covers.
    pub outline: Outline,
    /// The height of its underside. With none it stands on the floor.
    pub bottom: Option<Fixed>,
    /// The height of its top. With none it goes up to the ceiling.
    pub top: Option<Fixed>,
    /// Whether it is seen through.
    pub is_glass: bool,
}

/// A shape in its cell, between the floor and the ceiling that are there now.
#[derive(Clone, Copy, Debug)]
pub struct Prism<'a> {
    /// The cell that holds it, which may be a hole.
    pub cell: CellPos,
    /// Which of that cell's shapes it is.
    pub index: usize,
    /// The height of its underside.
    pub bottom: Fixed,
    /// The height of its top, which is above its bottom.
    pub top: Fixed,
    /// Whether it is seen through.
    pub is_glass: bool,
    /// Whether it goes up to the ceiling, or under the sky as high as the walls.
    pub is_tall: bool,
    outline: &'a Outline,
}

fn dot(normal: Vec3, x: i64, y: i64) -> i64 {
    i64::from(normal.x.0) * x + i64::from(normal.y.0) * y
}

impl<'a> Prism<'a> {
    /// A solid of the cell `own`, in the space that this is part of, unless that leaves it no height.
    #[inline]
    pub(super) fn new(
        cell: CellPos,
        index: usize,
        solid: &'a Solid,
        own: &Space,
        cut: &Space,
    ) -> Option<Self> {
        let foot = if own.is_hole() { own.underside() } else { cut.low };
        let bottom = solid.bottom.unwrap_or(foot).max(cut.low);
        let top = solid.top.unwrap_or(cut.top()).min(cut.high);
        let is_tall = top >= cut.top();
        let prism =
            Self { cell, index, bottom, top, is_glass: solid.is_glass, is_tall, outline: &solid.outline };
        (bottom < top && !cut.is_filled()).then_some(prism)
    }

    fn origin(&self) -> Vec3 {
        Vec3::new(Fixed::CELL * self.cell.x, Fixed::CELL * self.cell.row(), Fixed::ZERO)
    }

    /// A point's x and y, from the cell's corner.
    fn local(&self, point: Vec3) -> [i64; 2] {
        let origin = self.origin();
        [i64::from(point.x.0) - i64::from(origin.x.0), i64::from(point.y.0) - i64::from(origin.y.0)]
    }

    /// Its corners in the room, at height 0, clockwise on the map.
    pub fn corners(&self) -> impl Iterator<Item = Vec3> + use<'a> {
        let origin = self.origin();
        self.outline.corners().iter().map(move |corner| origin + *corner)
    }

    /// Each direction that may part it from a box, with a measure of how far the box is past it that way. They overlap
    /// if all are above zero. A box of no width is a hair wide, so that no seam lets it through.
    fn depths(&self, bounds: &Bounds) -> impl Iterator<Item = (Vec3, i64)> + use<'a> {
        let [west, north] = self.local(bounds.min);
        let [east, south] = self.local(bounds.max);
        let east = east.max(west + 1);
        let south = south.max(north + 1);
        let nearest = move |normal: Vec3| {
            let x = if normal.x > Fixed::ZERO { west } else { east };
            let y = if normal.y > Fixed::ZERO { north } else { south };
            dot(normal, x, y)
        };
        let reach = |normal: Vec3, corner: &Vec3| dot(normal, corner.x.0.into(), corner.y.0.into());
        let corners = self.outline.corners();
        let axes = [[1, 0], [-1, 0], [0, 1], [0, -1]].into_iter().map(move |[x, y]| {
            let normal = Vec3::new(Fixed::CELL * x, Fixed::CELL * y, Fixed::ZERO);
            let farthest = corners.iter().map(|corner| reach(normal, corner)).fold(i64::MIN, i64::max);
            (normal, farthest - nearest(normal))
        });
        axes.chain(
            self.outline
                .normals()
                .map(move |(from, normal)| (normal, reach(normal, &from) - nearest(normal))),
        )
    }

    /// Whether it and a box overlap, at whatever heights. To touch is not to overlap.
    pub fn overlaps_from_above(&self, bounds: &Bounds) -> bool {
        self.depths(bounds).all(|(_, depth)| depth > 0)
    }

    /// Whether a point is within its outline, at whatever height.
    pub fn covers(&self, point: Vec3) -> bool {
        self.overlaps_from_above(&Bounds::point(point))
    }

    /// Whether a point is inside it.
    pub fn holds(&self, point: Vec3) -> bool {
        (self.bottom..self.top).contains(&point.z) && self.covers(point)
    }

    /// How far a box can go along x (axis 0) or y before they would overlap from above, and a vector that points out of
    /// what it meets there. There is none if it would pass by, or if they overlap already.
    pub fn clear_run(&self, bounds: &Bounds, axis: usize, sign: i32) -> Option<(Fixed, Vec3)> {
        // They overlap after every run that is longer than `clear` and shorter than `past`.
        let mut clear = -1;
        let mut past = i64::MAX;
        let mut met = Vec3::ZERO;
        for (normal, depth) in self.depths(bounds) {
            let gain = -i64::from(if axis == 0 { normal.x.0 } else { normal.y.0 }) * i64::from(sign);
            match gain.signum() {
                0 if depth <= 0 => return None,
                1 => {
                    let run = (-depth).div_euclid(gain);
                    // Where corner meets corner, the slanted side counts, so that a body slides past a seam.
                    let is_slanted = normal.x != Fixed::ZERO && normal.y != Fixed::ZERO;
                    if run > clear || (run == clear && is_slanted) {
                        clear = run;
                        met = normal;
                    }
                }
                -1 => past = past.min((depth - gain - 1).div_euclid(-gain)),
                _ => {}
            }
        }
        (clear >= 0 && clear + 1 < past).then(|| (Fixed::saturate(clear), met))
    }

    /// Where a line first meets it, and on which face. To graze a side is to meet it, so that no seam lets a line through.
    pub(super) fn entered(&self, from: Vec3, to: Vec3) -> Option<(Share, Face)> {
        let low = i64::from(from.z.0);
        let climb = i64::from(to.z.0) - low;
        if climb == 0 && from.z == self.top {
            return None;
        }
        let [x, y] = self.local(from);
        let [end_x, end_y] = self.local(to);
        // Each face, with how far outside it the line starts, and how much farther outside it ends.
        let caps = [
            (Vec3::up(Fixed::ONE), low - i64::from(self.top.0), climb),
            (Vec3::up(-Fixed::ONE), i64::from(self.bottom.0) - low, -climb),
        ];
        let sides = self.outline.normals().map(|(corner, normal)| {
            let outside = dot(normal, x - i64::from(corner.x.0), y - i64::from(corner.y.0));
            (normal, outside, dot(normal, end_x - x, end_y - y))
        });
        let mut enters = START;
        let mut leaves = END;
        let mut met = Vec3::ZERO;
        for (normal, outside, run) in caps.into_iter().chain(sides) {
            let crosses = [i128::from(-outside * run.signum()), i128::from(run.abs())];
            match run.signum() {
                0 if outside > 0 => return None,
                -1 if !is_before(crosses, enters) => {
                    enters = crosses;
                    met = normal;
                }
                1 if is_before(crosses, leaves) => leaves = crosses,
                _ => {}
            }
        }
        let is_met = is_before(enters, END) && is_before(START, leaves) && !is_before(leaves, enters);
        is_met.then(|| (enters, Face::of(met)))
    }

    /// It in a scene, with a texture for each side and one for its top and underside.
    pub fn drawn(&self, sides: &[TextureId], cap: TextureId) -> scene::Prism {
        let corner = |(at, texture): (Vec3, &TextureId)| Corner {
            at: scene::place(at).truncate(),
            texture: *texture,
            mirrored: false,
        };
        scene::Prism {
            corners: self.corners().zip(sides).map(corner).collect(),
            bottom: scene::length(self.bottom),
            top: scene::length(self.top),
            cap,
            matter: if self.is_glass { Matter::Glass } else { Matter::Solid },
            fit: Fit::Tiled,
            casts_shadow: true,
        }
    }
}
