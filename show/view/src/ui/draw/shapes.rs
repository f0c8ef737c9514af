//! Rounded boxes, fades, nine-slice panels, and cutting all that is drawn to a rectangle.

use embercast_files::{Texture, TextureId};
use embercast_scene::Quad;
use embercast_screens::Toward;
use embercast_world::Colour;
use glam::{IVec2, UVec2, Vec2};
use xxhash_rust::xxh3::xxh3_64;

use super::canvas::{Canvas, Rect};

/// Texels from a fade's full end to its clear one.
const FADE_STEPS: u32 = 256;
/// The largest radius of a corner, in pixels.
const ROUNDEST: u32 = 160;

/// A picture that is worked out, and kept on the overlay's sheet.
#[derive(Clone, Copy, Debug)]
enum Stencil {
    /// In pixels. One that is as thick as its radius is a disc.
    Ring {
        radius: u32,
        thickness: u32,
    },
    Fade(Toward),
}

impl Stencil {
    fn key(self) -> u64 {
        let numbers = match self {
            Self::Ring { radius, thickness } => [radius, thickness],
            Self::Fade(toward) => [0, toward as u32],
        };
        xxh3_64(numbers.map(u32::to_le_bytes).as_flattened())
    }

    fn size(self) -> UVec2 {
        match self {
            Self::Ring { radius, .. } => UVec2::splat(2 * radius),
            Self::Fade(Toward::Left | Toward::Right) => UVec2::new(FADE_STEPS, 1),
            Self::Fade(Toward::Up | Toward::Down) => UVec2::new(1, FADE_STEPS),
        }
    }

    /// From 0 to 1, at a texel's middle.
    fn coverage(self, at: Vec2) -> f32 {
        match self {
            Self::Ring { radius, thickness } => {
                let inside = radius as f32 - at.distance(Vec2::splat(radius as f32)) + 0.5;
                let in_hole = if thickness < radius { inside - thickness as f32 } else { 0.0 };
                inside.clamp(0.0, 1.0) - in_hole.clamp(0.0, 1.0)
            }
            Self::Fade(toward) => {
                let along = at.max_element() / FADE_STEPS as f32;
                let share = if matches!(toward, Toward::Left | Toward::Up) { along } else { 1.0 - along };
                share * share * (3.0 - 2.0 * share)
            }
        }
    }

    fn texture(self) -> Texture {
        let size = self.size();
        let texel = |index: u32| {
            let coverage = self.coverage(UVec2::new(index % size.x, index / size.x).as_vec2() + 0.5);
            Colour::WHITE.with_alpha((coverage * f32::from(u8::MAX)).round() as u8).texel()
        };
        Texture { width: size.x, height: size.y, texels: (0..size.element_product()).map(texel).collect() }
    }
}

/// The three columns and three rows of a box, from the places of the four lines each way.
fn ninths(lines: [Vec2; 4]) -> impl Iterator<Item = (UVec2, Rect)> {
    (0..3).flat_map(|y| (0..3).map(move |x| UVec2::new(x, y))).map(move |place| {
        let corner =
            |more: usize| Vec2::new(lines[place.x as usize + more].x, lines[place.y as usize + more].y);
        (place, Rect { at: corner(0), size: corner(1) - corner(0) })
    })
}

impl Canvas<'_> {
    /// Where a stencil starts on the sheet, unless that is full.
    fn stencil(&mut self, stencil: Stencil) -> Option<UVec2> {
        let known = self.lettering.pasted(stencil.key());
        known.or_else(|| Some(self.lettering.paste(stencil.key(), &stencil.texture())?[0]))
    }

    /// A length that is a whole number of pixels, and at least one unless it is 0.
    pub(crate) fn snapped(&self, points: f32) -> f32 {
        if points > 0.0 { self.pixels(points) as f32 / self.pixels_per_point } else { 0.0 }
    }

    /// A box that goes from a colour to nothing.
    pub(crate) fn fade(&mut self, rect: Rect, toward: Toward, tint: Colour) {
        let stencil = Stencil::Fade(toward);
        if let Some(from) = self.stencil(stencil) {
            self.quad(rect, None, [from, stencil.size()], tint);
        }
    }

    /// A box with round corners: its outline if that has a thickness, and else all of it.
    pub(crate) fn rounded(&mut self, rect: Rect, radius: f32, outline: Option<f32>, tint: Colour) {
        let scale = self.pixels_per_point;
        let [at, end] = [rect.at, rect.end()].map(|corner| (corner * scale).round());
        let radius = self.pixels(radius).min(((end - at).min_element() / 2.0) as u32).min(ROUNDEST);
        let thickness = outline.map_or(radius, |points| self.pixels(points).min(radius));
        let Some(from) = (radius > 0).then(|| self.stencil(Stencil::Ring { radius, thickness })).flatten()
        else {
            return self.panel(rect, tint);
        };
        let edge = radius as f32;
        let thickness = thickness as f32 / scale;
        for (place, part) in ninths([at, at + edge, end - edge, end].map(|line| line / scale)) {
            let far = part.end() - thickness;
            match (place.x, place.y, outline) {
                (0 | 2, 0 | 2, _) => {
                    self.quad(part, None, [from + place / 2 * radius, UVec2::splat(radius)], tint)
                }
                (.., None) => self.panel(part, tint),
                (0, ..) => self.panel(Rect { size: part.size.with_x(thickness), ..part }, tint),
                (2, ..) => self.panel(Rect::new(far.x, part.at.y, thickness, part.size.y), tint),
                (_, 0, _) => self.panel(Rect { size: part.size.with_y(thickness), ..part }, tint),
                (_, 2, _) => self.panel(Rect::new(part.at.x, far.y, part.size.x, thickness), tint),
                _ => {}
            }
        }
    }

    /// A convex outline, filled with level strips that are about `strip` points high. Strips of one width are one quad.
    pub(crate) fn convex(&mut self, corners: &[Vec2], strip: f32, tint: Colour) {
        let top = corners.iter().fold(f32::MAX, |top, corner| top.min(corner.y));
        let bottom = corners.iter().fold(f32::MIN, |bottom, corner| bottom.max(corner.y));
        let count = ((bottom - top) / strip.max(self.pixels_per_point.recip())).ceil().max(1.0);
        let height = (bottom - top) / count;
        let span = |nth: u32| {
            let y = top + (nth as f32 + 0.5) * height;
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            let crossed = sides.filter(|(from, to)| (from.y <= y) != (to.y <= y));
            let crossings =
                crossed.map(|(from, to)| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y));
            crossings.fold([f32::MAX, f32::MIN], |[left, right], x| [left.min(x), right.max(x)])
        };
        let spans: Vec<[f32; 2]> = (0..count as u32).map(span).collect();
        let mut y = top;
        for run in spans.chunk_by(|a, b| a == b) {
            let [left, right] = run[0];
            let tall = height * run.len() as f32;
            if left < right {
                self.panel(Rect::new(left, y, right - left, tall), tint);
            }
            y += tall;
        }
    }

    /// A picture whose corners, of `slice` texels, are drawn `edge` points wide, and whose other parts stretch.
    pub(crate) fn nine_slice(
        &mut self,
        rect: Rect,
        (texture, size): (TextureId, UVec2),
        slice: u32,
        edge: Vec2,
        tint: Colour,
    ) {
        let slice = UVec2::splat(slice).min((size - 1) / 2).as_vec2();
        let edge = Vec2::select(slice.cmpgt(Vec2::ZERO), edge.min(rect.size / 2.0), Vec2::ZERO);
        let texels = ninths([Vec2::ZERO, slice, size.as_vec2() - slice, size.as_vec2()]);
        for ((_, part), (_, cut)) in
            ninths([rect.at, rect.at + edge, rect.end() - edge, rect.end()]).zip(texels)
        {
            self.quad(part, Some(texture), [cut.at.as_uvec2(), cut.size.as_uvec2()], tint);
        }
    }

    /// Keeps only what `draw` draws inside a rectangle.
    pub(crate) fn clipped(&mut self, rect: Rect, draw: impl FnOnce(&mut Self)) {
        let first = self.quads.len();
        draw(self);
        let [least, most] =
            [rect.at, rect.end()].map(|corner| (corner * self.pixels_per_point).round().as_ivec2());
        let drawn = self.quads.split_off(first);
        self.quads.extend(drawn.into_iter().filter_map(|quad| cut(quad, least, most)));
    }
}

fn cut(quad: Quad, least: IVec2, most: IVec2) -> Option<Quad> {
    let at = quad.at.max(least);
    let end = (quad.at + quad.size.as_ivec2()).min(most);
    if at.cmpge(end).any() {
        return None;
    }
    let texel = |pixel: IVec2| {
        ((pixel - quad.at).as_u64vec2() * quad.extent.as_u64vec2() / quad.size.as_u64vec2()).as_uvec2()
    };
    let extent = (texel(end) - texel(at)).max(UVec2::ONE);
    Some(Quad { at, size: (end - at).as_uvec2(), from: quad.from + texel(at), extent, ..quad })
}
