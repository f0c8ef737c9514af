//! The demo's name in hot metal, the flame over it, and its icon.

use super::font::{Glyph, Nib};
use crate::art::lights::flame;
use crate::art::materials::{SOOT, brass, ember, emblem, iron};
use crate::art::math::{V2, ease, gradient, halo, repeat, rgb, sin, slope, v2};
use crate::art::noise::{fractal, noise, shards, warp};
use crate::art::picture::{Picture, Pixel};
use crate::art::relief::{Surface, render_sized};

const SIZE: [usize; 2] = [344, 68];
/// Samples to a texel of the letters' mask, along each axis.
const FINE: usize = 2;
/// How far from the letters' edges their distance is known, in texels.
const REACH: usize = 6;

/// Which samples of the picture the name covers. Its first and last letters hang lower than the rest.
fn lettering() -> Vec<bool> {
    const NAME: &str = "EMBERCAST";
    const TOP: f32 = 8.0;
    const CAPITAL: f32 = 71.0;
    let nib = Nib::new(14.5, 7.0);
    let mut placed = Vec::new();
    let mut width = 0.0;
    for (n, letter) in NAME.chars().enumerate() {
        let scale = if n == 0 || n == NAME.len() - 1 { 0.7 } else { 0.52 };
        let glyph = Glyph::of(letter, &nib);
        let left = width - if letter == 'T' { 2.0 } else { 0.0 };
        width = left + glyph.advance * scale - 1.0;
        placed.push((glyph, left, scale));
    }
    let margin = (SIZE[0] as f32 - width) / 2.0;
    let covered = |n: usize| {
        let p = v2((n % (SIZE[0] * FINE)) as f32, (n / (SIZE[0] * FINE)) as f32) * (1.0 / FINE as f32);
        placed.iter().any(|(glyph, left, scale)| {
            let q = v2((p.x - margin - left) / scale, CAPITAL - (p.y - TOP) / scale);
            (0.0..glyph.advance).contains(&q.x) && glyph.covers(q)
        })
    };
    (0..SIZE[0] * SIZE[1] * FINE * FINE).map(covered).collect()
}

/// The signed distance to the edge of the letters, in texels.
fn distance(mask: &[bool], p: V2) -> f32 {
    let (width, reach) = ((SIZE[0] * FINE) as i32, (REACH * FINE) as i32);
    let (x, y) = ((p.x * FINE as f32) as i32, (p.y * FINE as f32) as i32);
    let covers = |x: i32, y: i32| {
        (0..width).contains(&x) && y >= 0 && mask.get((y * width + x) as usize) == Some(&true)
    };
    let is_inside = covers(x, y);
    let around = (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| (dx, dy)));
    let across =
        around.filter(|&(dx, dy)| covers(x + dx, y + dy) != is_inside).map(|(dx, dy)| dx * dx + dy * dy);
    let gap = ((across.fold(reach * reach, i32::min) as f32).sqrt() - 0.5) / FINE as f32;
    if is_inside { -gap } else { gap }
}

pub(super) fn logo() -> Picture {
    let mask = lettering();
    render_sized(SIZE, |p| {
        let edge = distance(&mask, p);
        let heat = slope(20.0, 50.0, p.y + 7.0 * fractal(p, [10, 6], 3, 561));
        let crack = halo(shards(warp(p, 12, 1.5, 562), [13, 13], 0.0, 563).depth, 0.6) * ease(0.1, 0.6, heat);
        let colour = gradient(&[0xf0d494, 0xe4ac50, 0xd87828, 0xc03414], heat)
            * (1.0 + 0.07 * noise(p, [50, 50], 564));
        let metal = Surface { gloss: 0.9, glow: 0.3 * heat, ..Surface::new(colour, 1.0 - 0.8 * edge) };
        let bar = v2((p.x - 172.0).abs(), (p.y - 54.0).abs());
        let rule = (bar.y - 1.9 * slope(122.0, 20.0, bar.x))
            .max(bar.x - 116.0)
            .min((bar.x + 1.3 * bar.y - 8.0) * 0.6);
        let outline = edge.min(rule);
        let shade =
            Surface { glow: 1.0, alpha: 0.6 * ease(5.5, 1.0, outline), ..Surface::new(rgb(0x300c04), 0.0) };
        shade
            .inlay(outline - 1.5, Surface::new(rgb(0x200c08), 0.0))
            .inlay(rule, brass(p).raised(1.0 - rule))
            .inlay(edge, metal.glowing(ember(0.85), 0.7 * crack))
    })
}

/// The keep's emblem in a brass ring, with a fire behind it.
pub(super) fn crest(phase: f32) -> Picture {
    const SIDE: usize = 72;
    let ring = render_sized([SIDE, SIDE], |p| {
        let q = p - v2(36.0, 47.0);
        let band = (q.length() - 19.0).abs() - 2.6;
        let ray = q.swapped().wedge(12.0);
        let spikes = (ray.y.abs() - 0.36 * (27.5 - ray.x)).max(20.0 - ray.x).max(q.y - 16.0);
        let mark = emblem(q - v2(0.0, 1.0), 15.5);
        let metal = iron(p, rgb(0x585058), 0.0, 565);
        Surface { alpha: 0.0, ..metal }
            .fit(spikes, brass(p), 1.5, 1.5)
            .fit(band, brass(p), 3.0, 2.2)
            .inlay(mark, metal.glowing(ember(0.6 - 0.13 * mark + 0.05 * sin(phase)), 1.0))
    });
    let fire = Picture::sprite([SIDE, SIDE], |p| {
        let radius = (p - v2(0.0, 25.0)).length();
        let hearth = Pixel::fire(SOOT.mix(ember(0.25), halo(radius, 22.0)) * 0.8, slope(19.0, 18.0, radius));
        let tongues = [(-12.0, 9.0, 34.0, 569), (12.0, 9.0, 36.0, 570), (0.0, 14.0, 46.0, 566)];
        let crown = tongues.into_iter().fold(Pixel::CLEAR, |under, (x, half, height, seed)| {
            flame(p - v2(x, 32.0), v2(half, height), phase, seed).over(under)
        });
        hearth.over(crown)
    });
    ring.hard_edged().over(&fire)
}

/// The emblem, alight in a roundel of iron. It still reads at 16 pixels.
pub(super) fn icon() -> Picture {
    render_sized([256, 256], |p| {
        let q = p - v2(128.0, 128.0);
        let (radius, mark) = (q.length(), emblem(q - v2(0.0, 4.0), 92.0));
        let field = iron(p, SOOT * 1.2, 0.0, 567).glowing(ember(0.22), 0.85 * halo(mark, 26.0));
        let heat = 0.5 + 0.0028 * q.y + 0.42 * ease(0.0, -22.0, mark) + 0.06 * fractal(p, [5, 2], 3, 568);
        let rivet = v2(radius - 117.0, repeat(q.angle(), 1.0 / 16.0) * 735.0);
        Surface { alpha: 0.0, ..field }
            .inlay(radius - 120.0, field)
            .fit((radius - 117.0).abs() - 9.5, brass(p), 7.0, 5.0)
            .stud(rivet, 4.0, brass(p))
            .inlay(mark, Surface::new(SOOT, 0.0).glowing(ember(heat), 1.0))
    })
}
