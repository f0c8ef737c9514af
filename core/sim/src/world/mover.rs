//! Moves a box as far as it can go, one axis at a time, and leaves it touching what stopped it.
//!
//! A box rests on the highest point under it, so it meets no edge at a slope's foot or crest. What a slanted wall stops
//! of its move is turned along that wall.

use embercast_script::Properties;
use embercast_world::{Prism, Spaces};
use gameplay_api::{Entity, Fixed, Vec3};
use smallvec::SmallVec;

use super::{Bounds, Terrain};

/// The least distance there is. A body that advances by it has crossed whatever line it was touching.
pub(super) const HAIR: Fixed = Fixed(1);
/// How much the steepest slope climbs in a `HAIR`.
const HAIR_CLIMB: Fixed = Fixed(32);
/// A body that hugs the ground looks for it again after this far, so that it tells a slope from a ledge.
const STRIDE: Fixed = Fixed::from_int(8);
/// How many times one move may be turned along a slanted wall.
const MOST_TURNS: usize = 4;
/// What is left of a move is only rounding, if it is no longer than this along each axis.
const ROUNDING: Fixed = Fixed(16);
/// A shape with so many corners is round, and a box that meets it squarely is led past it.
const CORNERS_OF_A_ROUND: usize = 6;

/// The free height at some place.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub(super) floor: Fixed,
    pub(super) ceiling: Fixed,
    /// Whose top the floor is.
    pub(super) support: Entity,
}

/// A body on its way, and what can stop it.
pub(super) struct Mover<'a> {
    pub(super) terrain: &'a Terrain,
    pub(super) obstacles: SmallVec<[(Bounds, Entity); 2]>,
    pub(super) at: Vec3,
    pub(super) half_width: Fixed,
    pub(super) height: Fixed,
    pub(super) keeps_to: Properties,
    /// How far it steps up and down, while it hugs the ground.
    pub(super) step: Option<Fixed>,
    /// How high its top can go before something that it carries is stopped.
    pub(super) lid: Fixed,
    /// Whether a portal is a wall to it. Nobody could fetch it back from inside one.
    pub(super) shuns_portals: bool,
    /// A vector that points out of the slanted wall that has just stopped it, if one has.
    pub(super) slant: Option<Vec3>,
}

fn along(vector: &mut Vec3, axis: usize) -> &mut Fixed {
    if axis == 0 { &mut vector.x } else { &mut vector.y }
}

/// The level dot product, with 32 bits after the point.
fn level_dot(one: Vec3, other: Vec3) -> i64 {
    i64::from(one.x.0) * i64::from(other.x.0) + i64::from(one.y.0) * i64::from(other.y.0)
}

/// A level move, without the part of it that goes into a wall with this normal.
fn turned_along(shift: Vec3, normal: Vec3) -> Vec3 {
    let into = i128::from(level_dot(shift, normal).min(0));
    let square = i128::from(level_dot(normal, normal).max(1));
    let part = |shift: Fixed, normal: Fixed| shift - Fixed((into * i128::from(normal.0) / square) as i32);
    Vec3::new(part(shift.x, normal.x), part(shift.y, normal.y), Fixed::ZERO)
}

/// The part of a level move that lies along the axes on which it was not stopped.
#[inline]
fn unstopped(shift: Vec3, [x, y]: [bool; 2]) -> Vec3 {
    Vec3::new(if x { Fixed::ZERO } else { shift.x }, if y { Fixed::ZERO } else { shift.y }, Fixed::ZERO)
}

fn is_slanted(normal: Vec3) -> bool {
    normal.x != Fixed::ZERO && normal.y != Fixed::ZERO
}

impl Mover<'_> {
    #[inline]
    pub(super) fn gap(&self, at: Vec3) -> Option<Gap> {
        let bounds = Bounds::standing(at, self.half_width, self.height);
        let (floor, ceiling) = self.terrain.gap_for(&bounds, self.keeps_to)?;
        let mut gap = Gap { floor, ceiling: ceiling.min(self.lid), support: Entity::NOBODY };
        for (obstacle, entity) in
            self.obstacles.iter().filter(|(obstacle, _)| obstacle.overlaps_from_above(&bounds))
        {
            if obstacle.min.z >= bounds.max.z {
                gap.ceiling = gap.ceiling.min(obstacle.min.z);
            } else if obstacle.max.z > gap.floor {
                gap.floor = obstacle.max.z;
                gap.support = *entity;
            }
        }
        Some(gap)
    }

    /// Moves by `shift`, and gives the part of that which it lost, and the gap that it ends in.
    #[inline]
    pub(super) fn travel(&mut self, shift: Vec3) -> (Vec3, Option<Gap>) {
        let rising = shift.z > Fixed::ZERO;
        if rising {
            self.step = None;
        }
        let bumped = rising && self.climb(shift.z).0;
        let from = self.at;
        let mut kept = unstopped(shift, [self.slide(0, shift.x), self.slide(1, shift.y)]);
        if self.slant.is_some() {
            kept = self.follow_slants(shift.level(), (from + shift - self.at).level());
        }
        let (landed, gap) = self.climb(shift.z.min(Fixed::ZERO));
        kept.z = if bumped || landed { Fixed::ZERO } else { shift.z };
        (shift - kept, gap)
    }

    /// Makes what is `left` of a level move that has met a slanted wall, and gives what it keeps of the whole.
    #[inline(never)]
    fn follow_slants(&mut self, whole: Vec3, mut left: Vec3) -> Vec3 {
        let mut kept = whole;
        let mut axes = [0, 1];
        for turn in 0..=MOST_TURNS {
            let from = self.at;
            let mut stopped = [false; 2];
            self.slant = None;
            for axis in axes {
                stopped[axis] = self.slide(axis, *along(&mut left, axis));
            }
            let moved = (self.at - from).level();
            left = left - moved;
            let Some(normal) = self.slant else { return unstopped(kept, stopped) };
            if turn > 0 && left.x.abs().max(left.y.abs()) <= ROUNDING {
                break;
            }
            kept = turned_along(kept, normal);
            left = turned_along(left, normal);
            if level_dot(left, whole) <= 0 || (turn > 0 && moved == Vec3::ZERO) {
                return Vec3::ZERO;
            }
            // It steps away from the wall first, and then back up to it.
            axes = if left.x.signum() == normal.x.signum() { [0, 1] } else { [1, 0] };
        }
        kept
    }

    /// Moves up or down, and gives whether it was stopped.
    fn climb(&mut self, by: Fixed) -> (bool, Option<Gap>) {
        let Some(gap) = self.gap(self.at) else { return (by != Fixed::ZERO, None) };
        let from = self.at.z;
        let wanted = self.at.z + by;
        if by == Fixed::ZERO && self.step.is_some_and(|step| from - gap.floor <= step) {
            self.at.z = from.min(gap.floor);
            return (false, Some(gap));
        }
        self.at.z = wanted.clamp(gap.floor.min(from), (gap.ceiling - self.height).max(from));
        (self.at.z != wanted || (by < Fixed::ZERO && wanted == gap.floor), Some(gap))
    }

    /// Moves along x or y, and gives whether it was stopped.
    fn slide(&mut self, axis: usize, by: Fixed) -> bool {
        let sign = by.signum();
        let mut left = by.abs();
        while left > Fixed::ZERO {
            let shape = if self.terrain.is_plain() { None } else { self.shape_ahead(axis, left * sign) };
            let clear = self.clear_run(axis, sign).min(shape.map_or(Fixed::CELL, |(clear, _)| clear));
            let crossing = clear == Fixed::ZERO;
            let run = if crossing { HAIR } else { left.min(clear).min(self.step.map_or(left, |_| STRIDE)) };
            // Between two lines the floor is one unbroken slope, which lifts a body however steep it is.
            let rise = if crossing {
                self.step.unwrap_or_default() + HAIR_CLIMB
            } else {
                self.terrain.full_height()
            };
            if !self.advance(axis, run * sign, rise) {
                if let Some((Fixed::ZERO, normal)) = shape
                    && is_slanted(normal)
                {
                    self.slant = Some(normal);
                }
                // A slope has met a ceiling somewhere along the run: close in on the place.
                for halving in 1..=run.0.ilog2() {
                    self.advance(axis, Fixed(run.0 >> halving) * sign, rise);
                }
                return true;
            }
            left -= run;
        }
        false
    }

    /// How far it is to the first shape on a move along an axis, and a vector that points out of that.
    #[inline(never)]
    fn shape_ahead(&self, axis: usize, by: Fixed) -> Option<(Fixed, Vec3)> {
        let bounds = Bounds::standing(self.at, self.half_width, self.height);
        let mut back = Vec3::ZERO;
        *along(&mut back, axis) = -by;
        let mut first: Option<(Fixed, Vec3)> = None;
        self.terrain.each_prism_near(&bounds.swept(back), |prism| {
            let is_level = prism.top > bounds.min.z && prism.bottom < bounds.max.z;
            let met = if is_level { prism.clear_run(&bounds, axis, by.signum()) } else { None };
            let Some((clear, normal)) = met else { return };
            let normal =
                if is_slanted(normal) { normal } else { self.out_of_round(&prism).unwrap_or(normal) };
            if first.is_none_or(|(nearest, _)| clear < nearest || (clear == nearest && is_slanted(normal))) {
                first = Some((clear, normal));
            }
        });
        first
    }

    /// The way from the middle of a shape to its own, if that is round.
    fn out_of_round(&self, prism: &Prism<'_>) -> Option<Vec3> {
        let count = prism.corners().count();
        let origin = prism.cell.middle();
        let sum = prism.corners().fold(Vec3::ZERO, |sum, corner| sum + (corner - origin));
        let middle =
            origin + Vec3::new(Fixed(sum.x.0 / count as i32), Fixed(sum.y.0 / count as i32), Fixed::ZERO);
        (count >= CORNERS_OF_A_ROUND).then(|| (self.at - middle).level())
    }

    /// How far the leading face is from the next cell's edge or obstacle's face.
    fn clear_run(&self, axis: usize, sign: i32) -> Fixed {
        let face = *along(&mut { self.at }, axis) + self.half_width * sign;
        let to_edge = Fixed((face * -sign).0.rem_euclid(Fixed::CELL.0));
        let to_face = |(obstacle, _): &(Bounds, Entity)| {
            (*along(&mut if sign > 0 { obstacle.min } else { obstacle.max }, axis) - face) * sign
        };
        self.obstacles
            .iter()
            .map(to_face)
            .filter(|distance| *distance >= Fixed::ZERO)
            .fold(to_edge, Fixed::min)
    }

    /// Moves if it fits there, at most `rise` higher, and gives whether it did.
    fn advance(&mut self, axis: usize, by: Fixed, rise: Fixed) -> bool {
        let mut to = self.at;
        *along(&mut to, axis) += by;
        let Some(gap) = self.gap(to) else { return false };
        let in_portal =
            |at: Vec3| self.terrain.touches_portal(&Bounds::standing(at, self.half_width, self.height));
        if self.shuns_portals && in_portal(to) && !in_portal(self.at) {
            return false;
        }
        let keeps_down = self.step.is_some_and(|step| to.z - gap.floor <= step.max(by.abs()));
        to.z = if keeps_down { gap.floor } else { to.z.max(gap.floor) };
        let fits = to.z - self.at.z <= rise && to.z.max(self.at.z) + self.height <= gap.ceiling;
        // What a wall has closed round must not come out on the floor above.
        let is_buried = || self.gap(self.at).is_none_or(|gap| gap.floor > self.at.z);
        let fits = fits && (to.z <= self.at.z || self.terrain.is_plain() || !is_buried());
        if fits {
            self.at = to;
            self.step = self.step.filter(|_| keeps_down);
        }
        fits
    }
}
