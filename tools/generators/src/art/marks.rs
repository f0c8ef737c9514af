//! What weapons leave on walls, and the shadow under a body. Each is painted on the square from -1 to 1.

use super::math::{V2, ease, rgb, slope, v2};
use super::noise::{TILE, fractal, hash, spread};
use super::picture::Pixel;

/// A hole in a ring of chipped, paler stone.
pub(super) fn bullet(p: V2, variant: u8) -> Pixel {
    let radius = p.length();
    let ragged =
        radius * (1.0 + 0.6 * fractal(v2(p.angle() * TILE, 0.0), [7, 1], 2, 341 + u32::from(variant)));
    let smudge = Pixel::new(rgb(0x181412), 0.55 * ease(1.0, 0.3, ragged) * slope(1.0, 0.8, radius));
    // The light is from the upper left, so it catches the crater's lower right.
    let lit = slope(-0.3, 0.4, p.x - p.y);
    let chip = Pixel::new(rgb(0x4c4640).mix(rgb(0xd4ccc0), lit), 0.8 * slope(0.62, 0.45, ragged));
    Pixel::new(rgb(0x0c0a0a), slope(0.38, 0.24, radius)).over(chip).over(smudge)
}

pub(super) fn scorch(p: V2) -> Pixel {
    let radius = p.length();
    let streaks = fractal(v2(p.angle(), 0.12 * radius) * TILE, [17, 3], 3, 345);
    let soot = ease(0.92, 0.12, radius * (1.0 + 0.55 * streaks)) * slope(1.0, 0.8, radius);
    Pixel::new(rgb(0x120e0e), 0.9 * soot)
}

pub(super) fn scratch(p: V2, variant: u8) -> Pixel {
    let q = p.turned(0.1 + 0.05 * spread(hash(variant.into(), 346), 0));
    let width = 0.11 * slope(1.0, 0.2, q.x.abs());
    let across = q.y - 0.12 * q.x * q.x;
    let line = |offset: f32| slope(width + 0.04, 0.0, (across + offset).abs()) * slope(0.95, 0.7, q.x.abs());
    Pixel::new(rgb(0x14100e), 0.9 * line(0.0)).over(Pixel::new(rgb(0xdcd4c8), 0.7 * line(0.1)))
}

/// A body's shadow, from `0` on the ground to `frames - 1` high over it.
pub(super) fn shadow(p: V2, frame: u8, frames: u8) -> Pixel {
    let strength = f32::from(frames - frame) / f32::from(frames);
    Pixel::new(rgb(0), 0.62 * strength * ease(1.0, 0.4 * strength, p.length()))
}
