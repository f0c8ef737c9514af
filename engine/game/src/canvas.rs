//! Panels and text, placed in points so that a layout fits a picture of any size and shape.

use embercast_world::Colour;
use embercast_world::scene::Quad;
use glam::{UVec2, Vec2};

use crate::lettering::Lettering;

/// A picture is at least this many points wide and high.
const LEAST_POINTS: Vec2 = Vec2::new(640.0, 720.0);
/// From one line of text to the next, against its height.
pub(crate) const LINE_SPACING: f32 = 1.3;

pub(crate) const TEXT: Colour = Colour::hex(0xf0f0f0);
pub(crate) const DIM: Colour = Colour::hex(0xa0a4ac);
pub(crate) const ACCENT: Colour = Colour::hex(0xff9040);
pub(crate) const PANEL: Colour = Colour::hex(0x151518).with_alpha(225);
pub(crate) const BLACK: Colour = Colour::hex(0);

/// Where text stands against the place that is given for it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

pub(crate) struct Canvas<'a> {
    lettering: &'a mut Lettering,
    quads: &'a mut Vec<Quad>,
    pixels_per_point: f32,
    /// The picture, in points.
    pub(crate) size: Vec2,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(lettering: &'a mut Lettering, quads: &'a mut Vec<Quad>, picture: UVec2) -> Self {
        lettering.begin(picture);
        let pixels_per_point = (picture.as_vec2() / LEAST_POINTS).min_element();
        Self { lettering, quads, pixels_per_point, size: picture.as_vec2() / pixels_per_point }
    }

    fn pixels(&self, points: f32) -> u32 {
        ((points * self.pixels_per_point).round() as u32).max(1)
    }

    pub(crate) fn panel(&mut self, at: Vec2, size: Vec2, tint: Colour) {
        let (at, size) = (
            (at * self.pixels_per_point).round().as_ivec2(),
            UVec2::new(self.pixels(size.x), self.pixels(size.y)),
        );
        self.quads.push(Quad { at, size, from: UVec2::ZERO, extent: UVec2::ONE, tint });
    }

    /// Covers the whole picture.
    pub(crate) fn veil(&mut self, tint: Colour) {
        if tint.alpha > 0 {
            self.panel(Vec2::ZERO, self.size, tint);
        }
    }

    pub(crate) fn width(&self, text: &str, height: f32) -> f32 {
        self.lettering.width(text, self.pixels(height)) / self.pixels_per_point
    }

    /// One line, with its top at `at`.
    pub(crate) fn line(&mut self, text: &str, at: Vec2, align: Align, height: f32, tint: Colour) {
        let before = self.width(text, height) * f32::from(align as u8) / 2.0;
        let (at, height) = ((at - Vec2::X * before) * self.pixels_per_point, self.pixels(height));
        self.lettering.write(self.quads, text, at, height, tint);
    }

    /// The `index`th line of text that is wrapped to a width.
    fn wrapped<'t>(&self, text: &'t str, height: f32, width: f32, index: usize) -> Option<&'t str> {
        self.lettering.wrap(text, self.pixels(height), width * self.pixels_per_point).nth(index)
    }

    /// Wrapped text on a panel that fits it, centred below `top`. It gives the panel's height.
    pub(crate) fn notice(&mut self, text: &str, top: f32, height: f32, opacity: f32) -> f32 {
        const MOST_LINES: usize = 12;
        const PADDING: Vec2 = Vec2::new(16.0, 8.0);
        let widest = (self.size.x - 4.0 * PADDING.x).min(900.0);
        let lines = (0..MOST_LINES).map_while(|index| self.wrapped(text, height, widest, index));
        let (count, width) =
            lines.fold((0, 0.0), |(count, width), line| (count + 1, self.width(line, height).max(width)));
        let size = Vec2::new(width, (count as f32 - 1.0) * height * LINE_SPACING + height) + 2.0 * PADDING;
        let corner = Vec2::new((self.size.x - size.x) / 2.0, top);
        self.panel(corner, size, faded(PANEL, opacity));
        self.panel(corner, Vec2::new(3.0, size.y), faded(ACCENT, opacity));
        for index in 0..count {
            let (line, down) =
                (self.wrapped(text, height, widest, index), index as f32 * height * LINE_SPACING);
            self.line(
                line.unwrap_or_default(),
                corner + PADDING + Vec2::Y * down,
                Align::Left,
                height,
                faded(TEXT, opacity),
            );
        }
        size.y
    }
}

/// A colour with its opacity multiplied by a share from 0 to 1.
pub(crate) fn faded(colour: Colour, share: f32) -> Colour {
    colour.with_alpha((f32::from(colour.alpha) * share.clamp(0.0, 1.0)).round() as u8)
}
