//! Places, turns and scales a piece of a model.

use crate::art::math::{V2, V3, v3};

/// A piece's own axes. Whatever has a front faces along z with y up, so its right-hand side is at -x.
#[derive(Clone, Copy)]
pub(in crate::art) struct Frame {
    pub origin: V3,
    /// Unit vectors, at right angles.
    axes: [V3; 3],
    pub scale: f32,
}

impl Frame {
    pub(in crate::art) const WORLD: Self = Self {
        origin: v3(0.0, 0.0, 0.0),
        axes: [v3(1.0, 0.0, 0.0), v3(0.0, 1.0, 0.0), v3(0.0, 0.0, 1.0)],
        scale: 1.0,
    };

    /// A direction of this frame, in the world.
    #[inline]
    pub(in crate::art) fn direction(&self, d: V3) -> V3 {
        self.axes[0] * d.x + self.axes[1] * d.y + self.axes[2] * d.z
    }

    /// A point of this frame, in the world.
    pub(in crate::art) fn point(&self, p: V3) -> V3 {
        self.origin + self.direction(p) * self.scale
    }

    /// A step in the world, in this frame.
    #[inline]
    pub(super) fn local_step(&self, d: V3) -> V3 {
        v3(d.dot(self.axes[0]), d.dot(self.axes[1]), d.dot(self.axes[2])) * (1.0 / self.scale)
    }

    /// A point of the world, in this frame.
    #[inline]
    pub(in crate::art) fn local(&self, p: V3) -> V3 {
        self.local_step(p - self.origin)
    }

    /// Moved to one of its own points.
    pub(in crate::art) fn at(self, p: V3) -> Self {
        Self { origin: self.point(p), ..self }
    }

    pub(in crate::art) fn scaled(self, by: f32) -> Self {
        Self { scale: self.scale * by, ..self }
    }

    /// With left and right swapped if `side` is -1.
    pub(in crate::art) fn mirrored(mut self, side: f32) -> Self {
        self.axes[0] = self.axes[0] * side;
        self
    }

    /// With its front turned towards its x axis.
    pub(in crate::art) fn yaw(self, turns: f32) -> Self {
        self.turned(2, 0, turns)
    }

    /// With its top tipped forwards.
    pub(in crate::art) fn pitch(self, turns: f32) -> Self {
        self.turned(1, 2, turns)
    }

    /// With its top tipped towards its x axis.
    pub(in crate::art) fn roll(self, turns: f32) -> Self {
        self.turned(1, 0, turns)
    }

    fn turned(mut self, from: usize, to: usize, turns: f32) -> Self {
        let (turn, a, b) = (V2::heading(turns).unit(), self.axes[from], self.axes[to]);
        self.axes[from] = a * turn.x + b * turn.y;
        self.axes[to] = b * turn.x - a * turn.y;
        self
    }

    /// Moved to `from` and facing `to`, with its top as near to `up` as may be. All three are its own.
    pub(in crate::art) fn aimed(self, from: V3, to: V3, up: V3) -> Self {
        let z = (to - from).unit();
        let x = cross(up, z).unit();
        Self { axes: [x, cross(z, x), z].map(|axis| self.direction(axis)), ..self.at(from) }
    }

    /// The frames of two bones, each `length` long, that reach from `root` to `end` and bend towards `bend`.
    /// Each starts at its upper joint and runs along its z axis, with y on the outside of the bend.
    pub(in crate::art) fn jointed(self, root: V3, end: V3, length: f32, bend: V3) -> [Self; 2] {
        let along = (end - root).unit();
        let half = ((end - root).length() / 2.0).min(length * 0.999);
        let out = (bend - along * bend.dot(along)).unit();
        let joint = root + along * half + out * (length * length - half * half).sqrt();
        [self.aimed(root, joint, out), self.aimed(joint, root + along * (2.0 * half), out)]
    }
}

fn cross(a: V3, b: V3) -> V3 {
    v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_bones_meet_and_reach_their_end() {
        let body = Frame::WORLD.yaw(0.3).pitch(0.1).scaled(2.0).mirrored(-1.0);
        let (root, end, tip) = (v3(1.0, 20.0, 0.0), v3(3.0, 4.0, 5.0), v3(0.0, 0.0, 10.0));
        let [upper, lower] = body.jointed(root, end, 10.0, v3(0.0, 0.0, 1.0));
        assert!((upper.point(tip) - lower.origin).length() < 0.01);
        assert!((body.local(lower.point(tip)) - end).length() < 0.01);
        assert!(body.local(lower.origin).z > end.z, "the joint bends the wrong way");
    }
}
