//! The late-dusk panorama.

use super::math::{Colour, V2, cos, ease, floor, gradient, halo, repeat, rgb, slope, v2};
use super::noise::{TILE, chance, fractal, hash, noise};
use super::picture::{Picture, Pixel};

const WIDTH: f32 = 2048.0;
/// Rows are linear in the tangent of the elevation, at about 320 to the unit.
const HEIGHT: f32 = 512.0;
/// The column under which the sun has set.
const SUNSET: f32 = 620.0;
/// About 22 degrees up.
const MOON: V2 = v2(1330.0, 134.0);
const MOON_RADIUS: f32 = 17.0;

pub(super) fn sky() -> Picture {
    Picture::new([WIDTH as usize, HEIGHT as usize], |x, y| {
        let p = v2(x as f32 + 0.5, HEIGHT - y as f32 - 0.5);
        Pixel::opaque(mountains(p, clouds(p, moon(p, air(p) + stars(p)))))
    })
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

fn air(p: V2) -> Colour {
    let up = (p.y / HEIGHT).sqrt();
    let night = gradient(&[0x6c6490, 0x50548c, 0x2e3c74, 0x1c2858, 0x121a40, 0x0c122e], up);
    let dusk = gradient(&[0xffd880, 0xffb050, 0xe06840, 0x8c4468, 0x3c3468, 0x1c2250, 0x101636], up * 1.12);
    let afterglow = halo(v2(repeat(p.x - SUNSET, WIDTH) * 0.3, p.y - 20.0).length(), 55.0);
    night.mix(dusk, sunward(p)) + rgb(0x806030) * afterglow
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

fn clouds(p: V2, behind: Colour) -> Colour {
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
        let warm = gradient(
            &[0x1e2448, 0x463a62, 0x984c60, 0xe8784c, 0xffc478],
            fire * (0.3 + 0.7 * underside + 0.22 * thin),
        );
        let moonlight = 0.3 * (1.0 - sunward(p)) + 0.7 * halo((p - MOON).length(), 190.0);
        let silver = rgb(0x7488b0) * (moonlight * (0.6 * slope(0.65, 0.0, underside) + 0.25 * thin));
        behind.mix(warm + silver, 0.95 * ease(0.0, 0.26, density))
    })
}

fn mountains(p: V2, behind: Colour) -> Colour {
    // Far to near: the mean height and the swing in rows, the peaks round the horizon, and the haze.
    const RANGES: [(f32, f32, i32, f32); 3] =
        [(34.0, 26.0, 17, 0.5), (21.0, 19.0, 23, 0.26), (10.0, 11.0, 31, 0.08)];
    if p.y > 80.0 {
        return behind;
    }
    let haze = air(v2(p.x, 45.0));
    RANGES.iter().zip(201..).fold(behind, |behind, (&(mean, swing, peaks, distance), seed)| {
        let along = wrapped(v2(p.x, 0.0));
        let crest = 0.35 - 1.3 * noise(along, [peaks, 1], seed).abs()
            + 0.5 * fractal(along, [peaks * 2, 1], 4, !seed);
        let top = mean + swing * (crest + 0.5 * noise(along, [4, 1], seed));
        let gullies = fractal(wrapped(p + v2(p.y * crest, 0.0)), [peaks * 7, 90], 3, seed);
        let mist = 0.22 * ease(top, top - 26.0, p.y);
        let flank = rgb(0x14162c).mix(haze, distance * (1.0 + 0.25 * gullies) + mist * (distance + 0.3));
        behind.mix(flank, slope(0.6, -0.6, p.y - top))
    })
}
