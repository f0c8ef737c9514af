//! The panoramas: late dusk, a night with the northern lights, and dawn.

use super::math::{Colour, V2, cos, ease, floor, gradient, halo, repeat, rgb, slope, v2};
use super::noise::{TILE, chance, fractal, hash, noise};
use super::picture::{Picture, Pixel};

const WIDTH: f32 = 2048.0;
/// Rows are linear in the tangent of the elevation, at about 320 to the unit.
const HEIGHT: f32 = 512.0;
/// The column of the sun.
const SUNSET: f32 = 620.0;
/// About 22 degrees up.
const MOON: V2 = v2(1330.0, 134.0);
const MOON_RADIUS: f32 = 17.0;

/// The colours of one time of day.
pub(super) struct Hour {
    /// The air away from the sun, and towards it, from the horizon up.
    away: &'static [u32],
    towards: &'static [u32],
    afterglow: u32,
    /// Cloud, from its shade to where the sun catches it.
    cloud: &'static [u32],
    /// The nearest mountains.
    land: u32,
    /// Paints what shines, over the air.
    lights: fn(V2, Colour) -> Colour,
}

pub(super) const DUSK: Hour = Hour {
    away: &[0x6c6490, 0x50548c, 0x2e3c74, 0x1c2858, 0x121a40, 0x0c122e],
    towards: &[0xffd880, 0xffb050, 0xe06840, 0x8c4468, 0x3c3468, 0x1c2250, 0x101636],
    afterglow: 0x806030,
    cloud: &[0x1e2448, 0x463a62, 0x984c60, 0xe8784c, 0xffc478],
    land: 0x14162c,
    lights: |p, air| moon(p, air + stars(p)),
};

pub(super) const NIGHT: Hour = Hour {
    away: &[0x50689c, 0x3c5488, 0x24386c, 0x162450, 0x0e183c, 0x0a102a],
    towards: &[0x5c8ca8, 0x40709c, 0x284878, 0x182c58, 0x101c40, 0x0a102a],
    afterglow: 0x102020,
    cloud: &[0x182444, 0x243858, 0x34546c, 0x4c7c88],
    land: 0x1c2844,
    lights: |p, air| moon(p, air + stars(p) + aurora(p)),
};

pub(super) const DAWN: Hour = Hour {
    away: &[0xf0c8c0, 0xdcbccc, 0xa4b0dc, 0x7498d4, 0x547cc4, 0x4068b0],
    towards: &[0xfff0b0, 0xffd888, 0xffb480, 0xdcacac, 0x90a0d0, 0x6084c8, 0x446cb4],
    afterglow: 0x604820,
    cloud: &[0xa49cc4, 0xe0b4c4, 0xffc4ac, 0xffe0b0, 0xfff8dc],
    land: 0x484c7c,
    lights: sun,
};

impl Hour {
    pub(super) fn sky(&self) -> Picture {
        Picture::new([WIDTH as usize, HEIGHT as usize], |x, y| {
            let p = v2(x as f32 + 0.5, HEIGHT - y as f32 - 0.5);
            Pixel::opaque(mountains(self, p, clouds(self, p, (self.lights)(p, air(self, p)))))
        })
    }
}

/// Scales the panorama's width to one tile, so that noise wraps round the horizon.
fn wrapped(p: V2) -> V2 {
    p * (TILE / WIDTH)
}

/// 1 towards the sunset, falling to 0 opposite it.
fn sunward(p: V2) -> f32 {
    let facing = 0.5 + 0.5 * cos((p.x - SUNSET) / WIDTH);
    facing * facing * facing
}

fn air(hour: &Hour, p: V2) -> Colour {
    let up = (p.y / HEIGHT).sqrt();
    let afterglow = halo(v2(repeat(p.x - SUNSET, WIDTH) * 0.3, p.y - 20.0).length(), 55.0);
    gradient(hour.away, up).mix(gradient(hour.towards, up * 1.12), sunward(p))
        + rgb(hour.afterglow) * afterglow
}

fn sun(p: V2, behind: Colour) -> Colour {
    let distance = (p - v2(SUNSET, 58.0)).length();
    let glare = 0.7 * halo(distance, 45.0) + 0.2 * halo(distance, 150.0) * ease(600.0, 300.0, distance);
    (behind + rgb(0xffd8a0) * glare).mix(rgb(0xfffff0), slope(17.0, 14.0, distance))
}

/// Curtains of light, each with a sharp lower hem and rays that fade upwards.
fn aurora(p: V2) -> Colour {
    [(105.0, 184), (170.0, 185)].into_iter().fold(rgb(0), |light, (level, seed)| {
        let along = wrapped(v2(p.x, 0.0));
        let up = p.y - level - 75.0 * fractal(along, [7, 1], 2, seed);
        let rays = 0.7 + 0.5 * fractal(wrapped(v2(p.x + 0.15 * up, 0.0)), [110, 1], 2, !seed);
        let strength =
            ease(-0.45, 0.3, noise(along, [5, 1], seed + 2)) * ease(-9.0, 5.0, up) * halo(up, 95.0 * rays);
        light + gradient(&[0x48f0a0, 0x28b0a8, 0x8050d0], up / 130.0) * (0.62 * strength * rays)
    })
}

fn stars(p: V2) -> Colour {
    const SPACING: f32 = 16.0;
    let cell = p.map(|x| floor(x / SPACING));
    let id = hash(cell.x as u32, cell.y as u32);
    let place = cell * SPACING + v2(chance(id, 0), chance(id, 1)).map(|x| floor(2.0 + 12.0 * x) + 0.5);
    let rank = slope(0.45, 1.0, chance(id, 2));
    let shine = rank * rank * rank * slope(1.1 + 0.3 * rank, 0.0, (p - place).length());
    let dark = ease(30.0, 130.0, p.y - 110.0 * sunward(p));
    gradient(&[0xa8c4ff, 0xffffff, 0xffdcb0], chance(id, 3)) * (shine * dark * 0.9)
}

fn moon(p: V2, behind: Colour) -> Colour {
    let q = p - MOON;
    let distance = q.length();
    let glare = 0.5 * halo(distance, 36.0) + 0.22 * halo(distance, 130.0) * ease(600.0, 300.0, distance);
    let behind = behind + rgb(0x7488b8) * glare;
    if distance > MOON_RADIUS + 1.0 {
        return behind;
    }
    let ball = q * (1.0 / MOON_RADIUS);
    let bulge = (1.0 - ball.dot(ball)).max(0.0).sqrt();
    let day = ease(-0.05, 0.4, -0.3 * ball.x - 0.1 * ball.y + 0.9 * bulge + 0.2);
    let seas = ease(-0.1, 0.3, fractal(q, [10, 10], 3, 183));
    let face = rgb(0xf8f6e8).mix(rgb(0xb4bccc), 0.75 * seas) * (1.0 + 0.07 * noise(q, [50, 50], 182));
    behind.mix(face, slope(0.6, -0.6, distance - MOON_RADIUS) * (0.08 + 0.92 * day))
}

/// One deck of cloud.
struct Deck {
    /// The rows of its middle, and of half its depth.
    level: f32,
    reach: f32,
    waves: [i32; 2],
    /// Added to the noise: more gives fewer gaps.
    cover: f32,
    seed: u32,
}

/// Far to near. Distance squeezes the low decks into streaks.
const DECKS: [Deck; 4] = [
    Deck { level: 52.0, reach: 34.0, waves: [12, 150], cover: 0.09, seed: 191 },
    Deck { level: 95.0, reach: 48.0, waves: [11, 70], cover: 0.1, seed: 192 },
    Deck { level: 175.0, reach: 75.0, waves: [10, 48], cover: 0.06, seed: 193 },
    Deck { level: 340.0, reach: 140.0, waves: [7, 24], cover: -0.04, seed: 194 },
];

impl Deck {
    fn density(&self, p: V2, octaves: u32) -> f32 {
        let off = (p.y - self.level) / self.reach;
        let clearing = 0.5 * halo(((p - MOON) * v2(0.6, 1.0)).length(), 45.0);
        let billows =
            0.2 * (noise(wrapped(p), [self.waves[0] * 7, self.waves[1] * 3], self.seed).abs() - 0.3);
        fractal(wrapped(p), self.waves, octaves, self.seed) + billows + self.cover
            - 0.6 * off * off
            - clearing
    }
}

fn clouds(hour: &Hour, p: V2, behind: Colour) -> Colour {
    DECKS.iter().filter(|deck| (p.y - deck.level).abs() < 1.4 * deck.reach).fold(behind, |behind, deck| {
        let density = deck.density(p, 6);
        if density <= 0.0 {
            return behind;
        }
        // The sun is below the clouds and the moon above, so they light opposite edges.
        let step = v2(0.0, deck.reach * 0.075);
        let underside = ease(-0.35, 0.5, density - deck.density(p - step, 3));
        let thin = ease(0.3, 0.0, density);
        let fire = (0.12 + 0.88 * sunward(p)) * slope(430.0, 30.0, p.y);
        let warm = gradient(hour.cloud, fire * (0.3 + 0.7 * underside + 0.22 * thin));
        let moonlight = 0.3 * (1.0 - sunward(p)) + 0.7 * halo((p - MOON).length(), 190.0);
        let silver = rgb(0x7488b0) * (moonlight * (0.6 * slope(0.65, 0.0, underside) + 0.25 * thin));
        behind.mix(warm + silver, 0.95 * ease(0.0, 0.26, density))
    })
}

fn mountains(hour: &Hour, p: V2, behind: Colour) -> Colour {
    // Far to near: the mean height and the swing in rows, the peaks round the horizon, and the haze.
    const RANGES: [(f32, f32, i32, f32); 3] =
        [(34.0, 26.0, 17, 0.5), (21.0, 19.0, 23, 0.26), (10.0, 11.0, 31, 0.08)];
    if p.y > 80.0 {
        return behind;
    }
    let haze = air(hour, v2(p.x, 45.0));
    RANGES.iter().zip(201..).fold(behind, |behind, (&(mean, swing, peaks, distance), seed)| {
        let along = wrapped(v2(p.x, 0.0));
        let crest = 0.35 - 1.3 * noise(along, [peaks, 1], seed).abs()
            + 0.5 * fractal(along, [peaks * 2, 1], 4, !seed);
        let top = mean + swing * (crest + 0.5 * noise(along, [4, 1], seed));
        let gullies = fractal(wrapped(p + v2(p.y * crest, 0.0)), [peaks * 7, 90], 3, seed);
        let mist = 0.22 * ease(top, top - 26.0, p.y);
        let flank = rgb(hour.land).mix(haze, distance * (1.0 + 0.25 * gullies) + mist * (distance + 0.3));
        behind.mix(flank, slope(0.6, -0.6, p.y - top))
    })
}
