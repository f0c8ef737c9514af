//! Poses a figure that walks on two legs.

use super::Action;
use crate::art::math::{V3, cos, ease, sin, v3};
use crate::art::model::Frame;

/// A figure's measures, in texels.
#[derive(Clone, Copy)]
pub(super) struct Build {
    /// The left hip joint, from the ground between the feet.
    pub hip: V3,
    /// The left shoulder joint, from between the hips.
    pub shoulder: V3,
    /// The middle of the head, from between the hips.
    pub head: V3,
    /// The length of each of an arm's two bones.
    pub arm: f32,
    /// The length of each of a leg's two bones.
    pub leg: f32,
    /// Half the depth of the trunk: how high the hips are when it lies on its back.
    pub girth: f32,
}

pub(super) const HUMAN: Build = Build {
    hip: v3(5.5, 45.0, 0.0),
    shoulder: v3(12.5, 27.0, 0.0),
    head: v3(0.0, 39.5, 1.0),
    arm: 14.5,
    leg: 21.0,
    girth: 7.0,
};

/// The height of an ankle.
const ANKLE: f32 = 4.0;

/// Angles are in turns. Pairs are right then left, each with x pointing away from the body.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    /// How far the hips have sunk, as a share of their height.
    pub crouch: f32,
    /// Forwards, of the trunk.
    pub lean: f32,
    /// Of the trunk, bringing the right shoulder forward.
    pub twist: f32,
    /// Downwards, of the head.
    pub nod: f32,
    /// From the shoulders, in arm's lengths.
    pub hands: [V3; 2],
    /// From the ground under the hip joints, in leg's lengths.
    pub feet: [V3; 2],
    /// Backwards, of the whole body: 1 is flat.
    pub toppled: f32,
}

impl Pose {
    const STANDING: Self = Self {
        crouch: 0.02,
        lean: 0.0,
        twist: 0.0,
        nod: 0.0,
        hands: [v3(0.24, -0.86, 0.2); 2],
        feet: [v3(0.08, 0.0, -0.06), v3(0.08, 0.0, 0.08)],
        toppled: 0.0,
    };

    const REELING: Self = Self {
        crouch: 0.07,
        lean: -0.05,
        twist: -0.04,
        nod: -0.07,
        hands: [v3(0.7, -0.2, 0.35), v3(0.55, 0.25, 0.4)],
        feet: [v3(0.1, 0.0, -0.2), v3(0.12, 0.1, 0.3)],
        toppled: 0.0,
    };

    /// The pose that all builds share. An attack has only its stance here: the arms are the figure's own.
    pub(super) fn of(action: Action) -> Self {
        let braced =
            Self { crouch: 0.08, feet: [v3(0.14, 0.0, -0.26), v3(0.12, 0.0, 0.26)], ..Self::STANDING };
        match action {
            Action::Idle => Self::STANDING,
            Action::Walk(phase) => {
                let swing = |phase: f32| v3(0.22, -0.8, 0.16 - 0.36 * cos(phase));
                let step = |phase: f32| v3(0.03, 0.24 * (-sin(phase)).max(0.0), 0.36 * cos(phase));
                Self {
                    crouch: 0.045 + 0.035 * cos(2.0 * phase),
                    lean: 0.015,
                    twist: -0.022 * cos(phase),
                    hands: [swing(phase), swing(phase + 0.5)],
                    feet: [step(phase), step(phase + 0.5)],
                    ..Self::STANDING
                }
            }
            Action::WindUp | Action::Strike => braced,
            Action::Hurt => Self::REELING,
            Action::Fall(fallen) => {
                let (buckled, limp) =
                    (ease(0.0, 0.4, fallen) * ease(1.0, 0.55, fallen), ease(0.7, 1.0, fallen));
                let flung = [v3(0.6, 0.5, 0.45), v3(0.7, 0.15, 0.55)];
                let sprawled = [v3(0.3, -0.9, -0.08), v3(0.4, 0.75, -0.08)];
                let stretched = [v3(0.16, 0.05, -0.1), v3(0.08, 0.2, -0.1)];
                Self {
                    crouch: 0.05 + 0.26 * buckled,
                    lean: -0.06 * (1.0 - ease(0.2, 0.7, fallen)),
                    nod: -0.09 + 0.12 * ease(0.4, 0.8, fallen) - 0.07 * limp,
                    hands: [0, 1].map(|n| flung[n].mix(sprawled[n], limp)),
                    feet: [0, 1].map(|n| Self::REELING.feet[n].mix(stretched[n], ease(0.3, 1.0, fallen))),
                    toppled: ease(0.05, 1.0, fallen),
                    ..Self::REELING
                }
            }
        }
    }
}

/// The frames of an arm or a leg, with x pointing away from the body on either side.
#[derive(Clone, Copy)]
pub(super) struct Limb {
    /// The bones run along z.
    pub upper: Frame,
    pub lower: Frame,
    /// The wrist, in line with the forearm, or the ankle, upright.
    pub end: Frame,
}

pub(super) struct Skeleton {
    /// On the ground under the hips.
    pub base: Frame,
    pub hips: Frame,
    /// At the hips, but leaning and twisted.
    pub trunk: Frame,
    pub head: Frame,
    /// Right, then left.
    pub arms: [Limb; 2],
    pub legs: [Limb; 2],
}

impl Skeleton {
    pub(super) fn new(ground: Frame, build: Build, pose: Pose) -> Self {
        // The feet slide forward as it topples, so that it comes to rest across the origin.
        let slide = v3(0.0, build.girth, (build.hip.y + build.head.y) * 0.52) * pose.toppled;
        let base = ground.at(slide).pitch(-0.25 * pose.toppled);
        let height = build.hip.y * (1.0 - pose.crouch);
        let hips = base.at(v3(0.0, height, 0.0));
        let trunk = hips.pitch(pose.lean).yaw(pose.twist);
        let sides = [(0, -1.0), (1, 1.0)];
        let arms = sides.map(|(n, side)| {
            let half = base.mirrored(side);
            let shoulder = half.local(trunk.mirrored(side).point(build.shoulder));
            let wrist = shoulder + pose.hands[n] * (2.0 * build.arm);
            let [upper, lower] = half.jointed(shoulder, wrist, build.arm, v3(0.6, -0.5, -0.7));
            Limb { upper, lower, end: lower.at(v3(0.0, 0.0, build.arm)) }
        });
        let legs = sides.map(|(n, side)| {
            let half = base.mirrored(side);
            let ankle = v3(build.hip.x, ANKLE, 0.0) + pose.feet[n] * (2.0 * build.leg);
            let [upper, lower] =
                half.jointed(v3(build.hip.x, height, 0.0), ankle, build.leg, v3(0.25, 0.0, 1.0));
            let end = half.at(half.local(lower.point(v3(0.0, 0.0, build.leg))));
            Limb { upper, lower, end: end.yaw(0.04).pitch(0.3 * pose.feet[n].y) }
        });
        let head = trunk.at(build.head).yaw(-0.8 * pose.twist).pitch(pose.nod);
        Self { base, hips, trunk, head, arms, legs }
    }

    /// Bends an arm, 0 for the right, so that its wrist comes to a point of the world.
    pub(super) fn reach(&mut self, arm: usize, build: Build, wrist: V3) {
        let half = self.base.mirrored(if arm == 0 { -1.0 } else { 1.0 });
        let shoulder = half.local(self.arms[arm].upper.origin);
        let [upper, lower] = half.jointed(shoulder, half.local(wrist), build.arm, v3(0.9, -0.6, -0.3));
        self.arms[arm] = Limb { upper, lower, end: lower.at(v3(0.0, 0.0, build.arm)) };
    }
}
