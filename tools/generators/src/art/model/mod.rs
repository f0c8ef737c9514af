//! Jointed solids: rigid pieces, each a signed distance in a frame of its own.
//!
//! A piece keeps its markings however it is posed, and a ray marches only through the boxes of the pieces
//! that it meets. The world is that of [`solid`](super::solid): x right, y up and z towards the viewer.

mod camera;
mod frame;
mod light;

pub(super) use frame::Frame;

use super::math::{V2, V3, v3};
use super::picture::Pixel;
use super::solid::Part;

pub(super) struct Model {
    pieces: Vec<Piece>,
    flares: Vec<Flare>,
    /// The world's length of the finest detail. It scales mottling, and the reach of shade in a crease.
    grain: f32,
    /// Whether it has worn edges and grime, and stands in a harder light.
    is_weathered: bool,
}

struct Piece {
    frame: Frame,
    solid: Box<dyn Fn(V3) -> Part>,
    /// The corners of a box round the solid and the soft edge of its shadow, in its own frame.
    low: V3,
    high: V3,
}

/// A flat picture of fire or smoke that faces the viewer.
struct Flare {
    at: V3,
    radius: f32,
    /// 1 for fire, and 0 for smoke.
    light: f32,
    /// Paints the square from -1 to 1.
    paint: Box<dyn Fn(V2) -> Pixel>,
}

/// The width of a shadow's soft edge, in grains.
const PENUMBRA: f32 = 1.5;

impl Model {
    /// A model measured in texels.
    pub(super) fn new() -> Self {
        Self { pieces: Vec::new(), flares: Vec::new(), grain: 1.0, is_weathered: false }
    }

    /// A model measured in centimetres, to be seen at arm's length.
    pub(super) fn close_up() -> Self {
        Self { grain: 0.22, ..Self::new() }
    }

    pub(super) fn weathered(self) -> Self {
        Self { is_weathered: true, ..self }
    }

    /// Adds a solid that lies within 128 of its frame's origin.
    pub(super) fn add(&mut self, frame: Frame, solid: impl Fn(V3) -> Part + 'static) {
        let far = v3(128.0, 128.0, 128.0);
        let mut piece = Piece { frame, solid: Box::new(solid), low: far, high: far * -1.0 };
        let grain = self.grain / frame.scale;
        piece.enclose(v3(0.0, 0.0, 0.0), far.x, 1.2 * grain);
        piece.low = piece.low.map(|x| x - PENUMBRA * grain);
        piece.high = piece.high.map(|x| x + PENUMBRA * grain);
        self.pieces.push(piece);
    }

    /// Adds fire at a frame's origin. `paint` covers the square from -1 to 1, which `radius` scales.
    pub(super) fn flare(&mut self, frame: Frame, radius: f32, paint: impl Fn(V2) -> Pixel + 'static) {
        self.flares.push(Flare {
            at: frame.origin,
            radius: radius * frame.scale,
            light: 1.0,
            paint: Box::new(paint),
        });
    }

    /// The light of a [`flare`](Self::flare), with no flame.
    pub(super) fn lamp(&mut self, frame: Frame, radius: f32) {
        self.flare(frame, radius, |_| Pixel::CLEAR);
    }

    /// A [`flare`](Self::flare) that gives no light.
    pub(super) fn smoke(&mut self, frame: Frame, radius: f32, paint: impl Fn(V2) -> Pixel + 'static) {
        self.flares.push(Flare {
            at: frame.origin,
            radius: radius * frame.scale,
            light: 0.0,
            paint: Box::new(paint),
        });
    }

    /// The first piece along a ray, and how far off it is.
    fn hit(&self, start: V3, along: V3) -> Option<(&Piece, f32)> {
        let mut nearest: Option<(&Piece, f32)> = None;
        for piece in &self.pieces {
            let (from, step) = (piece.frame.local(start), piece.frame.local_step(along));
            let (mut travelled, exit) = piece.crossing(from, step);
            let exit = nearest.map_or(exit, |(_, distance)| distance.min(exit));
            while travelled < exit {
                let distance = piece.distance(from + step * travelled);
                if distance < 0.04 * self.grain {
                    nearest = Some((piece, travelled));
                    break;
                }
                // Bent and dented shapes overstate their distance.
                travelled += 0.8 * distance;
            }
        }
        nearest
    }
}

impl Piece {
    /// The world's distance from a point of the piece's own frame.
    #[inline]
    fn distance(&self, p: V3) -> f32 {
        (self.solid)(p).distance * self.frame.scale
    }

    /// Whether the box holds everything within `margin` of `p` on each axis. A negative margin is slack.
    #[inline]
    fn holds(&self, p: V3, margin: f32) -> bool {
        let room = (p - self.low).zip(self.high - p, f32::min);
        room.x.min(room.y).min(room.z) >= margin
    }

    /// Grows the box round whatever of the solid is in a cube, by halving the cube down to `finest`.
    fn enclose(&mut self, centre: V3, half: f32, finest: f32) {
        if self.holds(centre, half) || (self.solid)(centre).distance > 2.2 * half {
            return;
        }
        if half <= finest {
            self.low = self.low.zip(centre.map(|x| x - half), f32::min);
            self.high = self.high.zip(centre.map(|x| x + half), f32::max);
        } else {
            corners().for_each(|to| self.enclose(centre + to * (half / 2.0), half / 2.0, finest));
        }
    }

    /// The steps after which a ray enters and leaves the box. They are out of order if it misses.
    #[inline]
    fn crossing(&self, from: V3, step: V3) -> (f32, f32) {
        let pace = step.map(f32::recip);
        let (a, b) = ((self.low - from) * pace, (self.high - from) * pace);
        let (enter, leave) = (a.zip(b, f32::min), a.zip(b, f32::max));
        (enter.x.max(enter.y).max(enter.z).max(0.0), leave.x.min(leave.y).min(leave.z))
    }
}

/// The corners of the cube from -1 to 1.
fn corners() -> impl Iterator<Item = V3> {
    (0..8_u8).map(|n| v3(f32::from(n & 1), f32::from(n >> 1 & 1), f32::from(n >> 2)).map(|x| 2.0 * x - 1.0))
}
