//! Draws a model: from afar as a sprite in a room, or in perspective as the weapon in the player's hand.

use super::{Model, corners};
use crate::art::math::{V2, V3, ease, floor, v2, v3};
use crate::art::picture::{Picture, Pixel};

/// The size of a first-person picture, which stands on the middle of the screen's bottom edge.
const VIEW: [usize; 2] = [360, 180];
/// The middle of the screen, in a first-person picture's sprite space.
const SIGHT: V2 = v2(0.0, 180.0);
/// Texels to a unit of slope, in first person.
const FOCAL: f32 = 312.0;

/// Steps from black to white. Finer ones would not be seen, and would swell the files by half.
const LEVELS: f32 = 34.0;
/// The same for how far red and blue are from green, which the eye is less sure of.
const HUE_LEVELS: f32 = 25.5;
/// The same for a mask of glow.
const GLOW_LEVELS: f32 = 3.0;

/// The solid that a ray meets, and its z.
type Sample = (Pixel, f32);

impl Model {
    /// A sprite just large enough, standing on the origin or on whatever reaches below it.
    pub(in crate::art) fn sprite(&self) -> Picture {
        let boxes = self.pieces.iter().flat_map(|piece| {
            let (middle, half) = (piece.low.mix(piece.high, 0.5), (piece.high - piece.low) * 0.5);
            corners().map(move |to| piece.frame.point(middle + half * to))
        });
        let flares = self.flares.iter().flat_map(|flare| corners().map(|to| flare.at + to * flare.radius));
        let (reach, bottom, top) = boxes.chain(flares).fold((0, 0, 0), |(reach, bottom, top), p| {
            (reach.max(p.x.abs() as usize + 1), bottom.max(-p.y as usize + 1), top.max(p.y as usize + 1))
        });
        let lift = v2(0.0, bottom as f32);
        let ray = |p: V2| (v3(p.x, p.y - lift.y, 200.0), v3(0.0, 0.0, -1.0));
        self.draw([2 * reach, bottom + top], ray, |at| (at.front() + lift, 1.0)).trimmed(bottom)
    }

    /// What an eye at the origin sees below the middle of the screen, looking along -z.
    pub(in crate::art) fn first_person(&self) -> Picture {
        let ray = |p: V2| (v3(0.0, 0.0, 0.0), v3(p.x - SIGHT.x, p.y - SIGHT.y, -FOCAL).unit());
        self.draw(VIEW, ray, |at| (SIGHT + at.front() * (FOCAL / -at.z), FOCAL / -at.z))
    }

    /// `ray` gives the start and direction for a place in sprite space, and `project` the place of a point
    /// and the texels to a unit there.
    fn draw(
        &self,
        [width, height]: [usize; 2],
        ray: impl Fn(V2) -> (V3, V3),
        project: impl Fn(V3) -> (V2, f32),
    ) -> Picture {
        let place = |x: usize, y: usize| v2(x as f32 + 0.5 - width as f32 / 2.0, (height - y) as f32 - 0.5);
        let sample = |p: V2| -> Sample {
            let (start, along) = ray(p);
            self.hit(start, along).map_or((Pixel::CLEAR, f32::MIN), |(piece, distance)| {
                let at = start + along * distance;
                (self.shade(piece, at, along * -1.0), at.z)
            })
        };
        let coarse: Vec<Sample> = (0..width * height).map(|n| sample(place(n % width, n / width))).collect();
        Picture::new([width, height], |x, y| {
            let (p, (middle, z)) = (place(x, y), coarse[y * width + x]);
            // Only edges repay more rays.
            let differs = |(x, y): (usize, usize)| {
                let other = coarse[y.min(height - 1) * width + x.min(width - 1)].0;
                other.alpha != middle.alpha || (other.colour - middle.colour).length() > 0.14
            };
            let around = [(x + 1, y), (x, y + 1), (x.saturating_sub(1), y), (x, y.saturating_sub(1))];
            let solid = if around.into_iter().any(differs) {
                let [a, b, c, d] = [v2(-0.36, -0.14), v2(0.14, -0.36), v2(0.36, 0.14), v2(-0.14, 0.36)]
                    .map(|offset| sample(p + offset).0);
                Pixel::mean(&[middle, a, b, c, d])
            } else {
                middle
            };
            // What lies just behind a nearer part is darker, so that the two can be told apart.
            let nearest = around.map(|(x, y)| coarse[y.min(height - 1) * width + x.min(width - 1)].1);
            let step = (nearest.into_iter().fold(z, f32::max) - z) / self.grain;
            let ink = if self.is_weathered && middle.alpha > 0.0 { 0.4 * ease(3.0, 8.0, step) } else { 0.0 };
            let colour = solid.colour * (1.0 - ink * (1.0 - solid.glow));
            // The outline is hard: magnified, half-clear texels would look like a smear round the sprite.
            let solid = if solid.alpha < 0.5 { Pixel::CLEAR } else { Pixel { colour, alpha: 1.0, ..solid } };
            let pixel = self.flares.iter().fold(solid, |under, flare| {
                let (centre, texels) = project(flare.at);
                let q = (p - centre) * (1.0 / (texels * flare.radius));
                if q.x.abs().max(q.y.abs()) > 1.0 {
                    return under;
                }
                let fire = (flare.paint)(q);
                let hidden = under.alpha * ease(0.2, 0.7, (z.max(-1e6) - flare.at.z) / flare.radius);
                Pixel { alpha: fire.alpha * (1.0 - hidden), ..fire }.over(under)
            });
            coarsened(pixel)
        })
    }
}

fn coarsened(pixel: Pixel) -> Pixel {
    let stepped = |level: f32, steps: f32| floor(level * steps + 0.5) / steps;
    let colour = pixel.colour.map(|level| level.min(1.0));
    let green = stepped(colour.y, LEVELS);
    Pixel {
        colour: colour.map(|level| green + stepped(level - colour.y, HUE_LEVELS)),
        alpha: stepped(pixel.alpha, LEVELS),
        glow: stepped(pixel.glow, GLOW_LEVELS),
    }
}
