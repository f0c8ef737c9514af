//! Turns a painted height field into a texture lit from the upper left.

use super::math::{Colour, V2, V3, ease, floor, mix, rgb, shoulder, slope, v2, v3};
use super::noise::TILE;
use super::picture::{Picture, Pixel};

/// The middle of a texture. Painters take texels right of and down from its top left corner.
pub(super) const CENTRE: V2 = v2(TILE / 2.0, TILE / 2.0);

/// Samples to a texel, along each axis.
const FINE: i32 = 2;
/// The size of most textures, in cells.
pub(super) const ONE_CELL: [usize; 2] = [1, 1];

const TO_LIGHT: V3 = v3(-0.46, -0.6, 0.655);
/// Warm light and cool shade. They sum to white, so an open, level surface keeps its painted colour.
const KEY: Colour = v3(0.58, 0.55, 0.49);
const FILL: Colour = v3(0.42, 0.45, 0.51);

/// One point of a texture before it is lit.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    pub colour: Colour,
    /// Texels out of the wall.
    pub height: f32,
    /// 0 for matt, 1 for polished metal.
    pub gloss: f32,
    /// 1 where the surface ignores the light.
    pub glow: f32,
    pub alpha: f32,
}

impl Surface {
    pub(super) fn new(colour: Colour, height: f32) -> Self {
        Self { colour, height, gloss: 0.0, glow: 0.0, alpha: 1.0 }
    }

    pub(super) fn raised(self, by: f32) -> Self {
        Self { height: self.height + by, ..self }
    }

    pub(super) fn scaled(self, brightness: f32) -> Self {
        Self { colour: self.colour * brightness, ..self }
    }

    pub(super) fn stained(self, colour: Colour, amount: f32) -> Self {
        Self { colour: self.colour.mix(colour, amount), ..self }
    }

    pub(super) fn glowing(self, colour: Colour, amount: f32) -> Self {
        Self { glow: mix(self.glow, 1.0, amount), ..self.stained(colour, amount) }
    }

    pub(super) fn mix(self, other: Self, t: f32) -> Self {
        Self {
            colour: self.colour.mix(other.colour, t),
            height: mix(self.height, other.height, t),
            gloss: mix(self.gloss, other.gloss, t),
            glow: mix(self.glow, other.glow, t),
            alpha: mix(self.alpha, other.alpha, t),
        }
    }

    /// Replaces the surface inside a shape, given the signed distance to it.
    pub(super) fn inlay(self, distance: f32, other: Self) -> Self {
        self.mix(other, slope(0.25, -0.25, distance))
    }

    /// An inlay whose face is `top` texels out, with edges rounded over `bevel` texels.
    pub(super) fn fit(self, distance: f32, other: Self, top: f32, bevel: f32) -> Self {
        self.inlay(distance, other.raised(top - 0.7 * bevel * (1.0 - shoulder(-distance, bevel))))
    }

    /// Sets a domed head of `metal` on the surface, given the offset from its centre.
    pub(super) fn stud(self, offset: V2, radius: f32, metal: Self) -> Self {
        let distance = offset.length() - radius;
        let seat = self.scaled(1.0 - 0.35 * slope(1.2, 0.0, distance));
        seat.fit(distance, metal, self.height + radius, radius)
    }

    /// Cuts a V-shaped line, given the distance from its middle.
    pub(super) fn groove(self, distance: f32, half_width: f32) -> Self {
        let cut = slope(half_width, 0.0, distance.abs());
        self.raised(-cut * half_width).scaled(1.0 - 0.5 * cut)
    }
}

/// Paints and lights a texture of one cell.
pub(super) fn render(paint: impl Fn(V2) -> Surface) -> Picture {
    render_sized(texels_in(ONE_CELL), paint)
}

pub(super) fn texels_in(cells: [usize; 2]) -> [usize; 2] {
    cells.map(|cells| cells * TILE as usize)
}

/// The same at any size. Shadows wrap round its edges, so a seamless painter stays seamless.
pub(super) fn render_sized(size: [usize; 2], paint: impl Fn(V2) -> Surface) -> Picture {
    let field = Field::of(size, paint);
    Picture::new(size, |x, y| {
        let sample = |n| field.lit(x as i32 * FINE + n as i32 % FINE, y as i32 * FINE + n as i32 / FINE);
        Pixel::mean(&std::array::from_fn::<_, { (FINE * FINE) as usize }, _>(sample))
    })
}

/// A texture's normal map, in which green is up.
pub(super) fn normals(size: [usize; 2], paint: impl Fn(V2) -> Surface) -> Picture {
    /// Few levels are enough for a tilt, and make a far smaller file.
    const LEVELS: f32 = 16.0;
    let field = Field::of(size, paint);
    Picture::new(size, |x, y| {
        let height = |dx: i32, dy: i32| field.at(x as i32 * FINE + dx, y as i32 * FINE + dy).height;
        let normal =
            v3(height(-1, 0) - height(FINE, 0), height(0, FINE) - height(0, -1), 1.0 + 1.0 / FINE as f32)
                .unit();
        Pixel::opaque(normal.map(|along| 0.5 + 0.5 * floor(along * LEVELS + 0.5) / LEVELS))
    })
}

struct Field {
    width: i32,
    height: i32,
    samples: Vec<Surface>,
}

impl Field {
    fn of(size: [usize; 2], paint: impl Fn(V2) -> Surface) -> Self {
        let [width, height] = size.map(|texels| texels as i32 * FINE);
        let place = |n: i32| v2((n % width) as f32 + 0.5, (n / width) as f32 + 0.5) * (1.0 / FINE as f32);
        Self { width, height, samples: (0..width * height).map(|n| paint(place(n))).collect() }
    }

    #[inline]
    fn at(&self, x: i32, y: i32) -> &Surface {
        &self.samples[(y.rem_euclid(self.height) * self.width + x.rem_euclid(self.width)) as usize]
    }

    fn lit(&self, x: i32, y: i32) -> Pixel {
        let here = self.at(x, y);
        let rise = |dx: i32, dy: i32| (self.at(x + dx, y + dy).height - here.height) * FINE as f32;
        let normal = v3(rise(-1, 0) - rise(1, 0), rise(0, -1) - rise(0, 1), 2.0).unit();

        let skyline = (2..14).map(|n| rise(-(n * 3 + 2) / 4, -n) / n as f32).fold(0.0, f32::max);
        let direct = normal.dot(TO_LIGHT).max(0.0) / TO_LIGHT.z * (1.0 - 0.75 * ease(0.55, 1.25, skyline));

        let mut enclosure = 0.0;
        for reach in [2, 5, 11] {
            for (dx, dy) in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)] {
                enclosure += (rise(dx * reach, dy * reach) / reach as f32).clamp(-0.35, 1.0) / 24.0;
            }
        }

        let light = (KEY * direct + FILL) * (1.0 - 0.6 * enclosure);
        let glint = ease(0.93, 1.0, normal.dot((TO_LIGHT + v3(0.0, 0.0, 1.0)).unit())) * here.gloss;
        let lit = here.colour * light + here.colour.mix(rgb(0xfff4e0), 0.4) * (0.55 * glint * direct);
        Pixel { colour: lit.mix(here.colour, here.glow), alpha: here.alpha, glow: here.glow }
    }
}
