//! Where a line meets a prism, and how far a point is from one.

use embercast_shaders::{FAR, ONE};
use glam::{IVec2, IVec3};

use super::fixed::{dot16, mul16, ratio, scale3};
use crate::listing::{Listed, Side};

/// The part of a line that is over or under a prism, in lengths of the line's direction.
#[derive(Clone, Copy)]
pub(super) struct Cut<'a> {
    pub(super) enter: i32,
    pub(super) leave: i32,
    /// The side by which it enters.
    pub(super) side: &'a Side,
}

/// What a prism does to three rays that lie over each other.
pub(super) struct Struck<'a> {
    pub(super) cut: Cut<'a>,
    /// 1 for each that passes through it.
    pub(super) rays: IVec3,
    /// Their heights where they come to it.
    pub(super) heights: IVec3,
}

impl<'a> Listed<'a> {
    /// A line enters by the side that crosses it from its left to its right, and leaves by the one that crosses back.
    pub(super) fn cut(&self, origin: IVec2, direction: IVec2) -> Option<Cut<'a>> {
        let right = direction.perp();
        let aside = |point: IVec2| dot16(point - origin, right);
        if aside(self.prism.middle).abs() > mul16(self.prism.radius, right.abs().element_sum()) + ONE / 256 {
            return None;
        }
        let mut entering = None;
        let mut leaving = None;
        let mut before = self.sides.last()?;
        let mut was_left = aside(before.start) < 0;
        for side in self.sides {
            let is_left = aside(side.start) < 0;
            if was_left != is_left {
                *(if was_left { &mut entering } else { &mut leaving }) = Some(before);
            }
            before = side;
            was_left = is_left;
        }
        let (side, last) = entering.zip(leaving)?;
        let enter = ratio(-dot16(side.start - origin, side.normal), (-dot16(direction, side.normal)).max(0));
        let leave = ratio(dot16(last.start - origin, last.normal), dot16(direction, last.normal).max(0));
        Some(Cut { enter, leave: leave.max(enter), side })
    }

    /// For rays that go from some heights over `start` to others, `offset` away.
    pub(super) fn struck_by(
        &self,
        start: IVec2,
        offset: IVec2,
        from: IVec3,
        to: IVec3,
    ) -> Option<Struck<'a>> {
        let prism = self.prism;
        if from.min(to).min_element() >= prism.top || from.max(to).max_element() <= prism.bottom {
            return None;
        }
        let cut = self.cut(start, offset).filter(|cut| cut.leave >= 0 && cut.enter <= ONE)?;
        let heights = from + scale3(to - from, cut.enter.max(0));
        let later = from + scale3(to - from, cut.leave.min(ONE));
        let through = heights.min(later).cmplt(IVec3::splat(prism.top))
            & heights.max(later).cmpgt(IVec3::splat(prism.bottom));
        Some(Struck { cut, rays: through.into(), heights })
    }

    /// Of the sides that face a ray, the nearest to a point of it that is inside the outline.
    pub(super) fn nearest_side(&self, point: IVec2, direction: IVec2) -> Option<&'a Side> {
        let facing = self.sides.iter().filter(|side| dot16(direction, side.normal) < 0);
        facing.max_by_key(|side| dot16(point - side.start, side.normal))
    }

    /// About how far a point is outside its outline, if that is under half a cell. Inside it is below zero.
    pub(super) fn gap_to(&self, point: IVec2) -> i32 {
        let from_circle = (point - self.prism.middle).abs().max_element() - self.prism.radius;
        if from_circle >= ONE / 2 {
            return FAR;
        }
        self.sides.iter().map(|side| dot16(point - side.start, side.normal)).fold(from_circle, i32::max)
    }

    /// 1 for each of three heights that is between its underside and its top.
    pub(super) fn spanned(&self, heights: IVec3) -> IVec3 {
        (heights.cmpgt(IVec3::splat(self.prism.bottom)) & heights.cmplt(IVec3::splat(self.prism.top))).into()
    }
}

impl Side {
    /// Where a point of it is across its texture, before that repeats.
    pub(super) fn u_at(&self, point: IVec2) -> i32 {
        self.u + mul16(dot16(point - self.start, -self.normal.perp()), self.u_rate)
    }
}
