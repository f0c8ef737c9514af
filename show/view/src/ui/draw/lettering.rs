//! Lays text out as quads, with each glyph drawn for its exact size so that it is sharp in any picture.

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::Arc;

use ab_glyph::{Font, GlyphId};
use embercast_files::Texture;
use embercast_game::Fonts;
use embercast_scene::{Overlay, Piece, Quad, Sheet};
use embercast_world::Colour;
use glam::{IVec2, UVec2, Vec2};

use super::shaping::{Shaper, is_right_to_left};
use super::wrapping::{WrappedLine, wrap};

/// The sheet's edge is enough for a screenful of glyphs, within what any GPU can hold.
const SHEET_EDGES: std::ops::RangeInclusive<u32> = 1024..=2048;

/// Letters up to so many pixels high start at any quarter of a pixel, since whole ones would space them unevenly.
const SMALL_LETTERS: u32 = 32;
const QUARTERS: i32 = 4;

/// One way of drawing a glyph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct GlyphKey {
    font: usize,
    id: u16,
    height: u32,
    /// How many quarters into a pixel it starts.
    quarters: i32,
}

/// A glyph on the sheet.
#[derive(Clone, Copy, Debug, Default)]
struct Glyph {
    from: UVec2,
    extent: UVec2,
    /// From the pen, on the baseline, to its top left pixel.
    offset: IVec2,
}

/// The fonts, and the sheet that their glyphs are gathered on. The sheet's first texel is white, for plain panels.
#[derive(Debug)]
pub(crate) struct Lettering {
    shaper: Shaper,
    /// An em, and how far down the baseline is, against the letters' height. All fonts share them, so that they match.
    em: f32,
    ascent: f32,
    sheet: Arc<Sheet>,
    glyphs: HashMap<GlyphKey, Glyph>,
    /// Where each picture that was pasted on it starts, by its key.
    pictures: HashMap<u64, UVec2>,
    /// Where the next glyph goes, and the bottom of the row that it is in.
    next: UVec2,
    row_end: u32,
    /// The picture that the sheet is for, or none if the sheet is full.
    picture: Option<UVec2>,
}

impl Lettering {
    pub(crate) fn new(fonts: Fonts) -> Self {
        let model = fonts.built_in();
        Self {
            em: 1.0 / ems_high(model),
            ascent: model.ascent_unscaled() / model.height_unscaled(),
            shaper: Shaper::new(fonts),
            sheet: Overlay::default().sheet,
            glyphs: HashMap::new(),
            pictures: HashMap::new(),
            next: UVec2::X,
            row_end: 1,
            picture: None,
        }
    }

    /// Starts a frame, on a clean sheet if the last one filled up or was for another size.
    pub(crate) fn begin(&mut self, picture: UVec2) {
        if self.picture.replace(picture) != Some(picture) {
            let edge =
                (picture.y * 2 / 3).next_power_of_two().clamp(*SHEET_EDGES.start(), *SHEET_EDGES.end());
            self.sheet = Arc::new(Sheet { size: UVec2::splat(edge), ..Texture::flat(Colour::WHITE).into() });
            self.next = UVec2::X;
            self.row_end = 1;
            self.glyphs.clear();
            self.pictures.clear();
        }
    }

    pub(crate) fn sheet(&self) -> Arc<Sheet> {
        self.sheet.clone()
    }

    /// A text as one line, with its width in pixels at a height in pixels.
    pub(crate) fn unwrapped<'t>(&self, text: &'t str, height: u32) -> WrappedLine<'t> {
        let right_to_left = is_right_to_left(text);
        let width = self.shaper.line(text, right_to_left).width * self.em * height as f32;
        WrappedLine { text, width, right_to_left }
    }

    /// Cuts text into lines no wider than `width`, between words where it can.
    pub(crate) fn wrap<'t>(
        &self,
        text: &'t str,
        height: u32,
        width: f32,
    ) -> impl Iterator<Item = WrappedLine<'t>> {
        let em = self.em * height as f32;
        text.lines().flat_map(move |paragraph| {
            let right_to_left = is_right_to_left(paragraph);
            let lines = wrap(paragraph, &self.shaper.line(paragraph, right_to_left), width / em);
            lines.into_iter().map(move |(text, width)| WrappedLine { text, width: width * em, right_to_left })
        })
    }

    /// Adds one line, whose top left is `at`.
    pub(crate) fn write(
        &mut self,
        quads: &mut Vec<Quad>,
        line: WrappedLine<'_>,
        at: Vec2,
        height: u32,
        tint: Colour,
    ) {
        let baseline = (at + Vec2::Y * self.ascent * height as f32).round();
        for shaped in &self.shaper.line(line.text, line.right_to_left).glyphs {
            let pen = baseline + shaped.at * self.em * height as f32;
            let x = if height <= SMALL_LETTERS { pen.x } else { pen.x.round() };
            let quarters = (x * QUARTERS as f32).round() as i32;
            let key = GlyphKey {
                font: shaped.font,
                id: shaped.id,
                height,
                quarters: quarters.rem_euclid(QUARTERS),
            };
            let Glyph { from, extent, offset } = self.glyph(key);
            if extent != UVec2::ZERO {
                let at =
                    IVec2::new(quarters.div_euclid(QUARTERS), pen.y.round() as i32).saturating_add(offset);
                quads.push(Quad { at, size: extent, art: None, from, extent, tint });
            }
        }
    }

    fn glyph(&mut self, key: GlyphKey) -> Glyph {
        if let Some(known) = self.glyphs.get(&key) {
            return *known;
        }
        let glyph = self.draw_glyph(key).unwrap_or_default();
        self.glyphs.insert(key, glyph);
        glyph
    }

    /// Where on the sheet a picture is, and its size. It is copied there unless one with this key has been.
    pub(crate) fn paste(&mut self, key: u64, picture: &Texture) -> Option<[UVec2; 2]> {
        let extent = UVec2::new(picture.width, picture.height);
        if !self.pictures.contains_key(&key) {
            let from = self.add(picture.clone())?;
            self.pictures.insert(key, from);
        }
        Some([self.pictures[&key], extent])
    }

    /// Where on the sheet the picture with this key starts, if it has been pasted there.
    pub(crate) fn pasted(&self, key: u64) -> Option<UVec2> {
        self.pictures.get(&key).copied()
    }

    /// Puts a picture on the sheet, and gives where, unless that is full.
    fn add(&mut self, picture: Texture) -> Option<UVec2> {
        let extent = UVec2::new(picture.width, picture.height);
        let edge = self.sheet.size.x;
        let from = if self.next.x + extent.x > edge { UVec2::new(0, self.row_end) } else { self.next };
        if (from + extent).max_element() > edge {
            self.picture = None;
            return None;
        }
        self.next = from + UVec2::X * extent.x;
        self.row_end = self.row_end.max(from.y + extent.y);
        Arc::make_mut(&mut self.sheet).pieces.push(Arc::new(Piece { at: from, picture }));
        Some(from)
    }

    fn draw_glyph(&mut self, key: GlyphKey) -> Option<Glyph> {
        let font = &self.shaper.fonts.list()[key.font];
        let scale = key.height as f32 * self.em * ems_high(font);
        let start = (key.quarters as f32 / QUARTERS as f32, 0.0);
        let outline = font.outline_glyph(GlyphId(key.id).with_scale_and_position(scale, start))?;
        let bounds = outline.px_bounds();
        let extent = Vec2::new(bounds.width(), bounds.height()).as_uvec2();
        if extent.max_element() >= self.sheet.size.x {
            return None;
        }
        let mut texels = vec![0; extent.element_product() as usize];
        outline.draw(|x, y, coverage| {
            // Pixels are blended as they are stored, which thins light strokes; the root gives their weight back.
            let alpha = (coverage.clamp(0.0, 1.0).sqrt() * 255.0) as u8;
            texels[(y * extent.x + x) as usize] = Colour::WHITE.with_alpha(alpha).texel();
        });
        let from = self.add(Texture { width: extent.x, height: extent.y, texels })?;
        Some(Glyph { from, extent, offset: Vec2::new(bounds.min.x, bounds.min.y).as_ivec2() })
    }
}

/// From a font's ascent to its descent, which is the length that `ab_glyph` scales it by.
fn ems_high(font: &impl Font) -> f32 {
    font.units_per_em().map_or(1.0, |units| font.height_unscaled() / units)
}
