//! The panels and ornaments of the demo's screens, which draw each texel two points wide.
//!
//! A panel's edges and middle are stretched, so only its corners have any detail along them.

use crate::art::materials::{BRASS, GOLD, SOOT, ember};
use crate::art::math::{Colour, V2, diamond, ease, gradient, halo, rectangle, rgb, slope, v2};
use crate::art::picture::Picture;
use crate::art::relief::{Surface, render_sized};

const CLEAR: Surface = Surface { colour: SOOT, height: 0.0, gloss: 0.0, glow: 0.0, alpha: 0.0 };
const INK: Colour = rgb(0x0c0808);
const IRON: Colour = rgb(0x504a4c);

fn metal(colour: Colour) -> Surface {
    Surface { gloss: 0.8, ..Surface::new(colour, 0.0) }
}

fn flat(colour: Colour, alpha: f32) -> Surface {
    Surface { glow: 1.0, alpha, ..Surface::new(colour, 0.0) }
}

/// Paints by the distances in from the nearest upright edge and the nearest level one.
fn panel(size: [usize; 2], paint: impl Fn(V2) -> Surface) -> Picture {
    let half = v2(size[0] as f32, size[1] as f32) * 0.5;
    render_sized(size, |p| paint(half - (p - half).abs()))
}

/// Iron round dark leather, with brass at the corners. Its edges are 16 texels.
pub(super) fn frame() -> Picture {
    panel([48, 48], |q| {
        let inside = q.x.min(q.y);
        let along = q.x.max(q.y);
        let bracket = (inside - 7.0 + 0.7 * (along - 10.0).max(0.0))
            .max(along - 15.0)
            .min(q.x + q.y - 17.0)
            .max(1.0 - inside);
        CLEAR
            .inlay(1.0 - inside, flat(INK, 1.0))
            .inlay(7.0 - inside, flat(rgb(0x241814).mix(INK, ease(15.0, 6.0, inside)), 0.96))
            .inlay((inside - 4.0).abs() - 2.0, flat(IRON * (1.25 - 0.3 * (inside - 3.3).abs()), 1.0))
            .inlay((inside - 8.5).abs() - 0.5, flat(BRASS * 0.5, 1.0))
            .inlay(bracket - 1.0, flat(INK, 1.0))
            .fit(bracket, metal(BRASS * 0.92), 3.0, 1.2)
            .stud(q - v2(5.5, 5.5), 2.3, metal(rgb(0xc83820)))
    })
}

/// A plate with cut corners. Its edges are 5 texels.
pub(super) fn plaque() -> Picture {
    panel([16, 16], |q| {
        let inside = q.x.min(q.y).min((q.x + q.y - 3.0) * 0.75);
        CLEAR.inlay(-inside, flat(INK, 0.9)).inlay(3.0 - inside, flat(rgb(0x1c1412), 0.86)).fit(
            (inside - 1.5).abs() - 0.6,
            metal(BRASS * 0.72),
            0.8,
            0.6,
        )
    })
}

/// A button with pointed ends: cold iron, or hot when it is selected. Its edges are 11 texels.
pub(super) fn button(hot: bool) -> Picture {
    panel([41, 23], |q| {
        let inside = q.y.min((q.x - 0.7 * (11.5 - q.y)) * 0.82);
        let face = if hot { gradient(&[0x501408, 0x8c2c0c, 0xa83c10], q.y / 11.0) } else { rgb(0x1c1616) };
        let gem = diamond(q - v2(7.5, 11.5), v2(2.4, 3.2));
        CLEAR
            .inlay(0.2 - inside, flat(INK, 0.9))
            .inlay(2.0 - inside, flat(face, if hot { 1.0 } else { 0.82 }))
            .fit((inside - 1.5).abs() - 0.55, metal(if hot { GOLD * 0.95 } else { IRON * 1.15 }), 0.8, 0.6)
            .inlay(gem, if hot { flat(ember(0.9), 1.0) } else { flat(IRON, 1.0) })
    })
}

/// A pocket of the satchel. Its edges are 5 texels.
pub(super) fn slot(hot: bool) -> Picture {
    panel([46, 46], |q| {
        let inside = q.x.min(q.y);
        let light = halo((q - v2(23.0, 23.0)).length(), 22.0);
        let floor =
            if hot { gradient(&[0x30100a, 0x984014], light) } else { gradient(&[0x100c0c, 0x342824], light) };
        let rim = metal(if hot { GOLD * 0.95 } else { IRON * 1.1 });
        flat(INK, 1.0).inlay(3.0 - inside, flat(floor, 1.0)).fit(
            ((inside - 2.0).abs() - 1.0).min((q.x + q.y - 7.0).max(1.0 - inside)),
            rim,
            1.2,
            0.9,
        )
    })
}

/// Paper with scorched edges, which are 10 texels.
pub(super) fn parchment() -> Picture {
    panel([32, 32], |q| {
        let inside = q.x.min(q.y).min(0.7 * (q.x + q.y) - 2.2);
        let colour = gradient(&[0x503018, 0xb08850, 0xd4b880, 0xe0cc9c, 0xe4d4a8], inside / 9.0);
        CLEAR.inlay(-inside, flat(colour, 1.0))
    })
}

/// A brass rule that thins toward its ends, with a jewel in the middle.
pub(super) fn divider() -> Picture {
    render_sized([180, 11], |p| {
        let q = (p - v2(90.0, 5.5)).abs();
        let rule = (q.y - 0.4 - 0.9 * slope(80.0, 12.0, q.x))
            .max(q.x - 88.0)
            .min(diamond(q - v2(13.0, 0.0), v2(4.0, 3.0)));
        let boss = diamond(q, v2(8.0, 5.4));
        CLEAR.fit(rule.min(boss), metal(BRASS), 1.0, 1.0).fit(
            boss + 2.0,
            flat(ember(0.45 - 0.04 * (p.y - 5.5)), 1.0),
            1.0,
            0.5,
        )
    })
    .hard_edged()
}

/// A gauge's badge: a brass ring round a sign, which is given by its distance.
fn badge(field: Colour, sign: impl Fn(V2) -> f32, colour: Colour) -> Picture {
    render_sized([38, 38], |p| {
        let q = p - v2(19.0, 19.0);
        let radius = q.length();
        CLEAR
            .inlay(radius - 18.8, flat(INK, 1.0))
            .inlay(radius - 15.0, flat(field * (0.45 + 0.7 * halo(radius, 16.0)), 1.0))
            .fit((radius - 16.0).abs() - 1.8, metal(BRASS), 2.0, 1.6)
            .inlay(sign(q) - 1.0, flat(INK, 1.0))
            .fit(sign(q), metal(colour), 3.0, 3.0)
    })
    .hard_edged()
}

pub(super) fn health_badge() -> Picture {
    let heart = |q: V2| {
        (v2(q.x.abs(), q.y).to_segment(v2(4.6, -3.0), v2(-7.0, 8.6)) - 5.4)
            .max(0.707 * (q.x.abs() + q.y) - 6.5)
    };
    badge(rgb(0x482020), heart, rgb(0xe03028))
}

pub(super) fn ammo_badge() -> Picture {
    let cartridges = |q: V2| {
        let one = v2((q.x.abs() - 3.6).abs() - 3.6, q.y);
        let body = one.to_segment(v2(0.0, -7.0 + 0.3 * q.x.abs()), v2(0.0, 12.0)) - 2.5;
        body.max(q.y - 9.0).max(-rectangle(v2(0.0, q.y + 2.0), v2(1.0, 0.3)))
    };
    badge(rgb(0x2c3448), cartridges, GOLD * 0.9)
}
