//! Lights a point of a model: a key light with shadows, shade in creases, reflections and firelight.

use super::{Model, PENUMBRA, Piece};
use crate::art::math::{Colour, V3, ease, gradient, halo, rgb, slope, v3};
use crate::art::noise::solid_noise;
use crate::art::picture::Pixel;
use crate::art::solid::{Stuff, TO_LIGHT};

/// What polished metal mirrors, from straight down to straight up: a firelit floor, dark walls, a pale vault.
const ROOM: &[u32] =
    &[0x4c3c34, 0xa87444, 0x54443e, 0x24242c, 0x343846, 0x9ca4b8, 0xf4f0e8, 0x586074, 0x3c4050];

impl Model {
    /// The colour of `piece` at `p`, seen from the direction `back`.
    pub(super) fn shade(&self, piece: &Piece, p: V3, back: V3) -> Pixel {
        let (local, grain) = (piece.frame.local(p), self.grain / piece.frame.scale);
        let here = (piece.solid)(local);
        let (colour, gloss) = here.stuff.finish(local * (1.0 / grain));
        if matches!(here.stuff, Stuff::Glow(_) | Stuff::Coals) {
            return Pixel::fire(colour, 1.0);
        }
        let probe = |axis: V3| (piece.solid)(local + axis * (0.05 * grain)).distance - here.distance;
        let rise = v3(probe(v3(1.0, 0.0, 0.0)), probe(v3(0.0, 1.0, 0.0)), probe(v3(0.0, 0.0, 1.0)));
        let normal = piece.frame.direction(rise).unit();

        let open = self.openness(p, normal);
        let facing = normal.dot(TO_LIGHT);
        let sun = if facing > 0.0 { self.sunlight(p + normal * (0.5 * self.grain)) } else { 0.0 };
        let key = v3(0.86, 0.79, 0.68) * (facing.max(0.0) * (0.25 + 0.75 * sun));
        let fill = v3(0.52, 0.54, 0.62) * ((0.9 + 0.2 * normal.y) * (0.2 + 0.8 * open));
        let edge = ease(0.65, 0.1, normal.dot(back));
        let rim = v3(0.5, 0.36, 0.26) * (edge * ease(0.0, 0.8, normal.x) * open);
        let fire = self.flares.iter().map(|flare| {
            let to = flare.at - p;
            flare.light * halo(to.length(), 2.6 * flare.radius) * slope(-0.4, 0.9, normal.dot(to.unit()))
        });
        let fire = v3(1.5, 0.8, 0.25) * fire.sum::<f32>();

        let is_metal = matches!(here.stuff, Stuff::Steel(_) | Stuff::Brass);
        let (colour, mut light) = if self.is_weathered {
            // A cold light from behind keeps a dark figure's outline against a dark wall.
            let behind = v3(0.5, 0.58, 0.72) * (edge * ease(-0.3, 0.7, normal.x + 0.5 * normal.y) * open);
            (worn(piece, local, grain, colour), key * 1.22 + fill * (0.3 + 0.5 * open) + behind)
        } else {
            (colour, key + fill + rim)
        };
        if is_metal {
            let mirrored = normal * (2.0 * normal.dot(back)) - back;
            let room = gradient(ROOM, 0.5 + 0.46 * mirrored.y - 0.14 * mirrored.x);
            let polished = light * 0.46 + room * (0.15 + 0.66 * open);
            light = polished.mix(light, if self.is_weathered { 0.45 } else { 0.0 });
        }
        let aligned = slope(0.86, 1.0, normal.dot((TO_LIGHT + back).unit()));
        let glint = colour.mix(rgb(0xfff4e0), 0.5) * (0.6 * aligned * aligned * aligned * gloss * sun);
        Pixel::opaque(colour * (light + fire) + glint + fire * (0.1 * gloss))
    }

    /// 1 in the open, and less in a crease.
    fn openness(&self, p: V3, normal: V3) -> f32 {
        let clearance = |reach: f32| {
            let q = p + normal * reach;
            let near = self.pieces.iter().filter_map(|piece| {
                let local = piece.frame.local(q);
                piece.holds(local, -reach / piece.frame.scale).then(|| piece.distance(local))
            });
            slope(-0.2, 0.9, near.fold(reach, f32::min) / reach)
        };
        [0.8, 2.2, 5.0].map(|grains| clearance(grains * self.grain)).iter().sum::<f32>() / 3.0
    }

    /// How much of the key light reaches `p`, 0 to 1.
    fn sunlight(&self, p: V3) -> f32 {
        let mut sun = 1.0_f32;
        for piece in &self.pieces {
            let (from, step) = (piece.frame.local(p), piece.frame.local_step(TO_LIGHT));
            let (enter, exit) = piece.crossing(from, step);
            let mut travelled = enter.max(self.grain);
            while travelled < exit && sun > 0.0 {
                let distance = piece.distance(from + step * travelled);
                sun = sun.min(ease(0.0, (0.2 * travelled).min(PENUMBRA * self.grain), distance));
                travelled += (0.7 * distance).max(0.4 * self.grain);
            }
        }
        sun
    }
}

/// A colour with its edges rubbed pale, dirt in its hollows and streaks of soot. `p` is the piece's own.
fn worn(piece: &Piece, p: V3, grain: f32, colour: Colour) -> Colour {
    let distance = |offset: V3| (piece.solid)(p + offset * grain).distance;
    let axes = [v3(0.9, 0.0, 0.0), v3(0.0, 0.9, 0.0), v3(0.0, 0.0, 0.9)];
    let around: f32 = axes.iter().map(|&axis| distance(axis) + distance(axis * -1.0)).sum();
    let bulge = (around - 6.0 * distance(v3(0.0, 0.0, 0.0))) / grain;
    let q = p * (1.0 / grain);
    let soot = ease(0.0, 0.7, 0.7 * solid_noise(q * v3(0.3, 0.09, 0.3), 81) + 0.4 * solid_noise(q * 0.6, 82));
    let dirty = colour.mix(colour * v3(0.66, 0.58, 0.52), 0.7 * soot + 0.3 * slope(0.0, -0.6, bulge));
    dirty.mix(dirty * 1.3 + v3(0.1, 0.09, 0.08), slope(0.3, 1.0, bulge))
}
