//! Panels, pictures and text, placed in points so that a layout fits a picture of any size and shape.

use embercast_files::{Texture, TextureId};
use embercast_scene::Quad;
use embercast_world::Colour;
use glam::{UVec2, Vec2};

use super::lettering::Lettering;
use super::wrapping::WrappedLine;

/// A picture is at least this many points wide and high.
const LEAST_POINTS: Vec2 = Vec2::new(720.0, 720.0);
/// From one line of text to the next, against its height.
const LINE_SPACING: f32 = 1.3;
/// The widest that the middle of a picture is, against its height.
const WIDEST_MIDDLE: f32 = 2.0;
/// The stripe along the top of a box.
const RULE_HEIGHT: f32 = 2.0;
/// The most lines of one text, against those that the picture could show.
const MOST_PICTURES_OF_TEXT: f32 = 16.0;
/// What a width that was measured is given, so that rounding does not wrap its text anew.
const WRAPPING_SLACK: f32 = 0.5;

pub(crate) const TEXT: Colour = Colour::hex(0xf0f0f0);
pub(crate) const DIM: Colour = Colour::hex(0xa0a4ac);
pub(crate) const ACCENT: Colour = Colour::hex(0xff9040);
const PANEL: Colour = Colour::hex(0x151518).with_alpha(232);
pub(crate) const BLACK: Colour = Colour::hex(0);

/// Where text stands against the place that is given for it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

/// How a paragraph is set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TextStyle {
    /// Of its letters.
    pub(crate) height: f32,
    /// What it is wrapped to.
    pub(crate) width: f32,
}

impl TextStyle {
    pub(crate) fn with_slack(self) -> Self {
        Self { width: self.width + WRAPPING_SLACK, ..self }
    }
}

/// A rectangle, in points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rect {
    pub(crate) at: Vec2,
    pub(crate) size: Vec2,
}

impl Rect {
    pub(crate) fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { at: Vec2::new(x, y), size: Vec2::new(width, height) }
    }

    pub(crate) fn end(self) -> Vec2 {
        self.at + self.size
    }

    pub(crate) fn holds(self, point: Vec2) -> bool {
        point.cmpge(self.at).all() && point.cmplt(self.end()).all()
    }

    pub(crate) fn middle(self) -> Vec2 {
        self.at + self.size / 2.0
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.at.cmple(other.end()).all() && other.at.cmple(self.end()).all()
    }

    /// The smallest that holds both.
    pub(crate) fn with(self, other: Self) -> Self {
        let at = self.at.min(other.at);
        Self { at, size: self.end().max(other.end()) - at }
    }

    /// The largest of some shape that fits in its middle.
    pub(crate) fn holding(self, shape: Vec2) -> Self {
        let size = shape * (self.size / shape).min_element();
        Self { at: self.middle() - size / 2.0, size }
    }
}

/// How many pixels a point is, in a picture of this size.
pub(crate) fn pixels_per_point(picture: UVec2) -> f32 {
    (picture.as_vec2() / LEAST_POINTS).min_element()
}

pub(crate) struct Canvas<'a> {
    pub(super) lettering: &'a mut Lettering,
    pub(super) quads: &'a mut Vec<Quad>,
    pub(crate) pixels_per_point: f32,
    /// The picture, in points.
    pub(crate) size: Vec2,
}

impl<'a> Canvas<'a> {
    /// It draws over `quads`. With none, it starts a frame.
    pub(crate) fn new(lettering: &'a mut Lettering, quads: &'a mut Vec<Quad>, picture: UVec2) -> Self {
        if quads.is_empty() {
            lettering.begin(picture);
        }
        let pixels_per_point = pixels_per_point(picture);
        Self { lettering, quads, pixels_per_point, size: picture.as_vec2() / pixels_per_point }
    }

    /// The middle of the picture, no wider than 2:1: on a very wide one, what is to be read stays near the eyes.
    pub(crate) fn middle(&self) -> Rect {
        let width = self.size.x.min(WIDEST_MIDDLE * self.size.y);
        Rect::new((self.size.x - width) / 2.0, 0.0, width, self.size.y)
    }

    pub(super) fn pixels(&self, points: f32) -> u32 {
        ((points * self.pixels_per_point).round() as u32).max(1)
    }

    /// Both corners are rounded to pixels, so rectangles that touch leave no seam.
    pub(super) fn quad(
        &mut self,
        rect: Rect,
        art: Option<TextureId>,
        [from, extent]: [UVec2; 2],
        tint: Colour,
    ) {
        let [at, end] =
            [rect.at, rect.end()].map(|corner| (corner * self.pixels_per_point).round().as_ivec2());
        if tint.alpha > 0 && rect.size.min_element() > 0.0 {
            self.quads.push(Quad {
                at,
                size: (end - at).max(glam::IVec2::ONE).as_uvec2(),
                art,
                from,
                extent,
                tint,
            });
        }
    }

    pub(crate) fn panel(&mut self, rect: Rect, tint: Colour) {
        self.quad(rect, None, [UVec2::ZERO, UVec2::ONE], tint);
    }

    /// A panel with a stripe along its top.
    pub(crate) fn boxed(&mut self, rect: Rect) {
        self.panel(rect, PANEL);
        self.panel(Rect { size: rect.size.with_y(RULE_HEIGHT), ..rect }, ACCENT);
    }

    /// Covers the whole picture.
    pub(crate) fn veil(&mut self, tint: Colour) {
        self.panel(Rect { at: Vec2::ZERO, size: self.size }, tint);
    }

    /// A square of this edge, round a point.
    pub(crate) fn dot(&mut self, middle: Vec2, edge: f32, tint: Colour) {
        self.panel(Rect { at: middle - edge / 2.0, size: Vec2::splat(edge) }, tint);
    }

    /// A line of overlapping dots.
    pub(crate) fn stroke(&mut self, from: Vec2, to: Vec2, width: f32, tint: Colour) {
        /// From one dot to the next, against their width.
        const PITCH: f32 = 0.6;
        let dots = (from.distance(to) / (PITCH * width)).ceil().max(1.0);
        (0..=dots as u32).for_each(|dot| self.dot(from.lerp(to, dot as f32 / dots), width, tint));
    }

    /// The whole of one of the scene's textures, which has this size.
    pub(crate) fn art(&mut self, rect: Rect, (texture, size): (TextureId, UVec2), tint: Colour) {
        self.quad(rect, Some(texture), [UVec2::ZERO, size], tint);
    }

    /// A picture that the scene does not have. Another with the same `key` is taken for the same.
    pub(crate) fn picture(&mut self, rect: Rect, key: u64, picture: &Texture) {
        if let Some(part) = self.lettering.paste(key, picture) {
            self.quad(rect, None, part, Colour::WHITE);
        }
    }

    pub(crate) fn width(&self, text: &str, height: f32) -> f32 {
        self.lettering.unwrapped(text, self.pixels(height)).width / self.pixels_per_point
    }

    /// One line, with its top at `at`.
    pub(crate) fn line(&mut self, text: &str, at: Vec2, align: Align, height: f32, tint: Colour) {
        self.write(self.lettering.unwrapped(text, self.pixels(height)), at, align, height, tint);
    }

    fn write(&mut self, line: WrappedLine<'_>, at: Vec2, align: Align, height: f32, tint: Colour) {
        let before = line.width * f32::from(align as u8) / 2.0;
        let at = at * self.pixels_per_point - Vec2::X * before;
        self.lettering.write(self.quads, line, at, self.pixels(height), tint);
    }

    /// One line from the top left of `rect` and as high as that, cut short with an ellipsis if it is wider.
    pub(crate) fn fitted(&mut self, text: &str, rect: Rect, tint: Colour) {
        let height = rect.size.y;
        if self.width(text, height) <= rect.size.x {
            return self.line(text, rect.at, Align::Left, height, tint);
        }
        let first = self.wrapped(text, TextStyle { height, width: rect.size.x - height }).next();
        self.line(&format!("{}…", first.map_or("", |line| line.text)), rect.at, Align::Left, height, tint);
    }

    /// It stops once there are far more lines than the picture could show.
    fn wrapped<'t>(&self, text: &'t str, style: TextStyle) -> impl Iterator<Item = WrappedLine<'t>> {
        let most_lines = (MOST_PICTURES_OF_TEXT * self.size.y / (style.height * LINE_SPACING)) as usize + 1;
        self.lettering
            .wrap(text, self.pixels(style.height), style.width * self.pixels_per_point)
            .take(most_lines)
    }

    /// How large a paragraph is.
    pub(crate) fn measure(&self, text: &str, style: TextStyle) -> Vec2 {
        let grown = |size: Vec2, line: WrappedLine<'_>| {
            Vec2::new(size.x.max(line.width / self.pixels_per_point), size.y + style.height * LINE_SPACING)
        };
        self.wrapped(text, style).fold(Vec2::ZERO, grown)
    }

    /// Wrapped text, with its first line at `at`. It gives its height.
    ///
    /// Lines that are read from the right, and would stand at the left, end where the widest line does.
    pub(crate) fn paragraph(
        &mut self,
        text: &str,
        at: Vec2,
        align: Align,
        style: TextStyle,
        tint: Colour,
    ) -> f32 {
        let lines: Vec<WrappedLine<'_>> = self.wrapped(text, style).collect();
        let widest = lines.iter().map(|line| line.width).fold(0.0, f32::max);
        let mut down = 0.0;
        for line in lines {
            let is_moved = line.right_to_left && matches!(align, Align::Left);
            let indent = if is_moved { (widest - line.width) / self.pixels_per_point } else { 0.0 };
            self.write(line, at + Vec2::new(indent, down), align, style.height, tint);
            down += style.height * LINE_SPACING;
        }
        down
    }
}

/// A colour with its opacity multiplied by a share from 0 to 1.
pub(crate) fn faded(colour: Colour, share: f32) -> Colour {
    colour.with_alpha((f32::from(colour.alpha) * share.clamp(0.0, 1.0)).round() as u8)
}
