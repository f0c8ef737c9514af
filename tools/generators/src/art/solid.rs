//! Draws a sprite by marching rays at a solid described by its signed distance.
//!
//! Solids are measured in texels: x to the right, y up from the ground and z towards the viewer.

use super::materials::{BRASS, RUST, ember};
use super::math::{Colour, V2, V3, ease, rectangle, rgb, slope, v2, v3};
use super::noise::solid_noise;
use super::picture::{Picture, Pixel};

pub(super) const TO_LIGHT: V3 = v3(-0.55, 0.6, 0.58);
/// Every solid lies within this many texels of the picture's plane.
const DEPTH: f32 = 70.0;

/// What a part is made of.
#[derive(Clone, Copy)]
pub(super) enum Stuff {
    Stone(Colour),
    /// With the grain running upwards.
    Timber(Colour),
    /// Timber with the grain running level.
    Board(Colour),
    Glaze(Colour),
    Iron(Colour),
    /// Any polished metal.
    Steel(Colour),
    Brass,
    Cloth(Colour),
    Leather(Colour),
    Coals,
    /// Ignores the light.
    Glow(Colour),
}

impl Stuff {
    pub(super) fn at(self, distance: f32) -> Part {
        Part { distance, stuff: self }
    }

    /// The colour and the gloss at `p`.
    pub(super) fn finish(self, p: V3) -> (Colour, f32) {
        let blotch = 0.65 * solid_noise(p * 0.13, 1) + 0.35 * solid_noise(p * 0.33, 2);
        let grit = solid_noise(p * 0.8, 3);
        match self {
            Self::Stone(colour) => {
                let lichen = 0.4 * ease(0.15, 0.6, blotch + 0.2 * grit + 0.3 * slope(25.0, 0.0, p.y) - 0.1);
                (colour.mix(rgb(0x70784e), lichen) * (1.0 + 0.1 * blotch + 0.07 * grit), 0.0)
            }
            Self::Timber(colour) => {
                let grain = solid_noise(p * v3(0.9, 0.06, 0.9), 4);
                (colour * (1.0 + 0.17 * grain + 0.1 * blotch), 0.05)
            }
            Self::Board(colour) => Self::Timber(colour).finish(v3(p.y, p.x + p.z, 0.0)),
            Self::Glaze(colour) => (colour * (1.0 + 0.1 * blotch + 0.04 * grit), 0.3),
            Self::Iron(colour) => {
                let rust = 0.6 * ease(0.25, 0.65, blotch + 0.2 * grit);
                (colour.mix(RUST, rust) * (1.0 + 0.08 * grit), 0.8 - rust)
            }
            Self::Steel(colour) => (colour * (1.0 + 0.07 * blotch + 0.025 * grit), 1.0),
            Self::Cloth(colour) => (colour * (1.0 + 0.07 * blotch + 0.04 * grit), 0.0),
            Self::Leather(colour) => (colour * (1.0 + 0.1 * blotch + 0.045 * grit), 0.35),
            Self::Brass => (BRASS * (1.0 + 0.12 * blotch), 1.0),
            Self::Coals => (ember(0.35 + 0.5 * solid_noise(p * 0.45, 5)), 0.0),
            Self::Glow(colour) => (colour, 0.0),
        }
    }
}

/// The nearest part of a solid to some point.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub distance: f32,
    pub stuff: Stuff,
}

impl Part {
    #[inline]
    pub(super) fn and(self, other: Self) -> Self {
        if other.distance < self.distance { other } else { self }
    }

    /// Cuts away what lies outside another shape.
    pub(super) fn within(self, distance: f32) -> Self {
        self.stuff.at(self.distance.max(distance))
    }
}

impl V3 {
    /// Seen from above.
    #[inline]
    pub(super) fn plan(self) -> V2 {
        v2(self.x, self.z)
    }

    /// Seen from the front.
    #[inline]
    pub(super) fn front(self) -> V2 {
        v2(self.x, self.y)
    }

    /// The distance from the upright axis, and the height: a shape drawn here is turned on a lathe.
    #[inline]
    pub(super) fn lathe(self) -> V2 {
        v2(self.plan().length(), self.y)
    }

    /// Turned about the upright axis.
    pub(super) fn spun(self, turns: f32) -> Self {
        let plan = self.plan().turned(turns);
        v3(plan.x, self.y, plan.y)
    }

    /// Folded so that a shape on the x axis appears `count` times round the upright axis.
    pub(super) fn spoked(self, count: f32) -> Self {
        let plan = self.plan().wedge(count);
        v3(plan.x, self.y, plan.y)
    }
}

/// A box round the origin, with its edges rounded off by `rounding`.
#[inline]
pub(super) fn cuboid(p: V3, half: V3, rounding: f32) -> f32 {
    let out = p.abs() - half.map(|x| x - rounding);
    out.map(|x| x.max(0.0)).length() + out.x.max(out.y).max(out.z).min(0.0) - rounding
}

/// An upright cylinder between two heights.
pub(super) fn drum(p: V3, radius: f32, bottom: f32, top: f32) -> f32 {
    rectangle(p.lathe() - v2(0.0, (bottom + top) / 2.0), v2(radius - 0.7, (top - bottom) / 2.0 - 0.7)) - 0.7
}

/// A level ring round the upright axis.
pub(super) fn hoop(p: V3, radius: f32, height: f32, thickness: f32) -> f32 {
    (p.lathe() - v2(radius, height)).length() - thickness
}

/// An upright chain link that faces the viewer: a ring, pulled `stretch` texels up and down.
pub(super) fn link(p: V3, radius: f32, stretch: f32, thickness: f32) -> f32 {
    v2(v2(p.x, (p.y.abs() - stretch).max(0.0)).length() - radius, p.z).length() - thickness
}

/// Roughly the distance to an ellipsoid.
pub(super) fn egg(p: V3, radii: V3) -> f32 {
    ((p * radii.map(f32::recip)).length() - 1.0) * radii.x.min(radii.y).min(radii.z)
}

/// An [`egg`] whose distance holds further out, so that it casts no false shade on its neighbours.
#[inline]
pub(super) fn oval(p: V3, radii: V3) -> f32 {
    let shrink = radii.map(f32::recip);
    let size = (p * shrink).length();
    (size - 1.0) * size.max(1e-6) / (p * shrink * shrink).length().max(1e-6)
}

/// A [`limb`] from the origin along z.
#[inline]
pub(super) fn bone(p: V3, length: f32, thick: f32, thin: f32) -> f32 {
    limb(p, (v3(0.0, 0.0, 0.0), thick), (v3(0.0, 0.0, length), thin))
}

/// A rod with round ends that tapers from one radius to another.
#[inline]
pub(super) fn limb(p: V3, (a, thick): (V3, f32), (b, thin): (V3, f32)) -> f32 {
    let along = ((p - a).dot(b - a) / (b - a).dot(b - a)).clamp(0.0, 1.0);
    (p - a.mix(b, along)).length() - thick - (thin - thick) * along
}

/// [`limb`]s from each joint to the next, as in a horn or a claw.
#[inline]
pub(super) fn horn(p: V3, joints: &[(V3, f32)]) -> f32 {
    joints.windows(2).map(|pair| limb(p, pair[0], pair[1])).fold(f32::MAX, f32::min)
}

/// How a solid is framed.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub size: [usize; 2],
    /// How far the viewer looks down, in turns.
    pub pitch: f32,
    /// Texels from the picture's bottom edge up to the solid's origin.
    pub lift: f32,
}

impl View {
    pub(super) const fn level(size: [usize; 2]) -> Self {
        Self { size, pitch: 0.0, lift: 0.0 }
    }

    /// From a little above, for a solid whose foot reaches `foot` texels towards the viewer.
    pub(super) const fn above(size: [usize; 2], foot: f32) -> Self {
        Self { size, pitch: 0.03, lift: foot * 0.187 }
    }

    /// The outline is hard: magnified, half-clear texels would look like a smear round the sprite.
    pub(super) fn render(self, solid: impl Fn(V3) -> Part) -> Picture {
        let tilt = V2::heading(self.pitch);
        let (up, back) = (v3(0.0, tilt.x, -tilt.y), v3(0.0, tilt.y, tilt.x));
        Picture::sprite(self.size, |p| {
            let samples =
                [v2(-0.25, -0.25), v2(0.25, -0.25), v2(-0.25, 0.25), v2(0.25, 0.25)].map(|offset| {
                    let start =
                        v3(p.x + offset.x, 0.0, 0.0) + up * (p.y + offset.y - self.lift) + back * DEPTH;
                    march(&solid, start, back).map_or(Pixel::CLEAR, |hit| shade(&solid, hit, back))
                });
            let mean = Pixel::mean(&samples);
            if mean.alpha < 0.5 { Pixel::CLEAR } else { Pixel { alpha: 1.0, ..mean } }
        })
    }
}

fn march(solid: &impl Fn(V3) -> Part, start: V3, back: V3) -> Option<V3> {
    let mut travelled = 0.0;
    while travelled < 2.0 * DEPTH {
        let p = start - back * travelled;
        let distance = solid(p).distance;
        if distance < 0.06 {
            return Some(p);
        }
        // Bent and dented shapes overstate their distance.
        travelled += 0.8 * distance;
    }
    None
}

fn shade(solid: &impl Fn(V3) -> Part, p: V3, back: V3) -> Pixel {
    let Part { distance, stuff } = solid(p);
    let (colour, gloss) = stuff.finish(p);
    if matches!(stuff, Stuff::Glow(_) | Stuff::Coals) {
        return Pixel::fire(colour, 1.0);
    }
    let probe = |offset: V3| solid(p + offset).distance - distance;
    let normal = v3(probe(v3(0.1, 0.0, 0.0)), probe(v3(0.0, 0.1, 0.0)), probe(v3(0.0, 0.0, 0.1))).unit();
    let open = [1.0, 2.5, 5.0].map(|d| slope(-0.2, 0.9, probe(normal * d) / d)).iter().sum::<f32>() / 3.0;
    let clearance = |d: f32| slope(-0.1, 0.25, probe(normal * 0.5 + TO_LIGHT * d) / d);
    let sun = [1.5, 3.0, 5.0, 8.0, 12.0, 17.0].map(clearance).into_iter().fold(1.0, f32::min);

    let key = v3(0.82, 0.76, 0.66) * (normal.dot(TO_LIGHT).max(0.0) * (0.2 + 0.8 * sun));
    let fill = v3(0.5, 0.52, 0.6) * ((0.9 + 0.2 * normal.y) * (0.25 + 0.75 * open));
    let rim = v3(0.26, 0.24, 0.26) * (ease(0.4, 1.0, normal.x) * open);
    let facing = slope(0.86, 1.0, normal.dot((TO_LIGHT + back).unit()));
    let glint = colour.mix(rgb(0xfff4e0), 0.5) * (0.7 * facing * facing * facing * gloss * sun);
    Pixel::opaque(colour * (key + fill + rim) + glint)
}
