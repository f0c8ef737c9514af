//! Lays text out as quads, with each glyph drawn for its exact size so that it is sharp in any picture.

use std::collections::HashMap;
use std::sync::Arc;

use ab_glyph::{Font, FontRef, ScaleFont};
use embercast_files::Texture;
use embercast_scene::{Overlay, Quad};
use embercast_world::Colour;
use glam::{IVec2, UVec2, Vec2};

/// The sheet's edge is enough for a screenful of glyphs, within what any GPU can hold.
const SHEET_EDGES: std::ops::RangeInclusive<u32> = 1024..=2048;

/// A glyph on the sheet.
#[derive(Clone, Copy, Debug, Default)]
struct Glyph {
    from: UVec2,
    extent: UVec2,
    /// From the pen, on the baseline, to its top left pixel.
    offset: IVec2,
}

/// A font, and the sheet that its glyphs are gathered on. The sheet's first texel is white, for plain panels.
#[derive(Debug)]
pub struct Lettering {
    font: FontRef<'static>,
    sheet: Arc<Texture>,
    glyphs: HashMap<(char, u32), Glyph>,
    /// Where each picture that was pasted on it starts, by its key.
    pictures: HashMap<u64, UVec2>,
    /// Where the next glyph goes, and the bottom of the row that it is in.
    next: UVec2,
    row_end: u32,
    /// The picture that the sheet is for, or none if the sheet is full.
    picture: Option<UVec2>,
}

impl Default for Lettering {
    fn default() -> Self {
        Self {
            font: FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT)
                .expect("the built-in font is sound"),
            sheet: Overlay::default().sheet,
            glyphs: HashMap::new(),
            pictures: HashMap::new(),
            next: UVec2::X,
            row_end: 1,
            picture: None,
        }
    }
}

impl Lettering {
    /// Starts a frame, on a clean sheet if the last one filled up or was for another size.
    pub fn begin(&mut self, picture: UVec2) {
        if self.picture.replace(picture) != Some(picture) {
            let edge =
                (picture.y * 2 / 3).next_power_of_two().clamp(*SHEET_EDGES.start(), *SHEET_EDGES.end());
            let mut texels = vec![0; (edge * edge) as usize];
            texels[0] = Colour::WHITE.texel();
            self.sheet = Arc::new(Texture { width: edge, height: edge, texels });
            self.next = UVec2::X;
            self.row_end = 1;
            self.glyphs.clear();
            self.pictures.clear();
        }
    }

    pub(crate) fn sheet(&self) -> Arc<Texture> {
        self.sheet.clone()
    }

    /// How many pixels wide a line is, at a height in pixels.
    pub fn width(&self, text: &str, height: u32) -> f32 {
        text.chars().map(|letter| self.advance(letter, height)).sum()
    }

    fn advance(&self, letter: char, height: u32) -> f32 {
        self.font.as_scaled(height as f32).h_advance(self.font.glyph_id(printable(letter)))
    }

    /// Cuts text into lines no wider than `width`, between words where it can.
    pub(crate) fn wrap<'t>(&self, text: &'t str, height: u32, width: f32) -> impl Iterator<Item = &'t str> {
        text.lines().flat_map(move |mut rest| {
            std::iter::from_fn(move || {
                let mut used = 0.0;
                let over = rest.char_indices().find(|(at, letter)| {
                    used += self.advance(*letter, height);
                    *at > 0 && used > width
                });
                let end = over.map_or(rest.len(), |(at, _)| {
                    rest[..at].rfind(' ').filter(|space| *space > 0).unwrap_or(at)
                });
                let line = &rest[..end];
                rest = rest[end..].trim_start();
                (!line.is_empty()).then_some(line)
            })
        })
    }

    /// Adds one line, whose top left is `at`.
    pub fn write(&mut self, quads: &mut Vec<Quad>, text: &str, at: Vec2, height: u32, tint: Colour) {
        let mut pen = at + Vec2::Y * self.font.as_scaled(height as f32).ascent();
        for letter in text.chars().map(printable) {
            let Glyph { from, extent, offset } = self.glyph(letter, height);
            let at = pen.round().as_ivec2() + offset;
            quads.extend((extent != UVec2::ZERO).then_some(Quad {
                at,
                size: extent,
                art: None,
                from,
                extent,
                tint,
            }));
            pen.x += self.advance(letter, height);
        }
    }

    fn glyph(&mut self, letter: char, height: u32) -> Glyph {
        if let Some(known) = self.glyphs.get(&(letter, height)) {
            return *known;
        }
        let glyph = self.draw_glyph(letter, height).unwrap_or_default();
        self.glyphs.insert((letter, height), glyph);
        glyph
    }

    /// Where on the sheet a picture is, and its size. It is copied there unless one with this key has been.
    pub(crate) fn paste(&mut self, key: u64, picture: &Texture) -> Option<[UVec2; 2]> {
        let extent = UVec2::new(picture.width, picture.height);
        if !self.pictures.contains_key(&key) {
            let from = self.find_room(extent)?;
            let sheet = Arc::make_mut(&mut self.sheet);
            for (y, row) in (from.y..).zip(picture.texels.chunks(picture.width as usize)) {
                sheet.texels[(y * sheet.width + from.x) as usize..][..row.len()].copy_from_slice(row);
            }
            self.pictures.insert(key, from);
        }
        Some([self.pictures[&key], extent])
    }

    fn find_room(&mut self, extent: UVec2) -> Option<UVec2> {
        let edge = self.sheet.width;
        let from = if self.next.x + extent.x > edge { UVec2::new(0, self.row_end) } else { self.next };
        if (from + extent).max_element() > edge {
            self.picture = None;
            return None;
        }
        self.next = from + UVec2::X * extent.x;
        self.row_end = self.row_end.max(from.y + extent.y);
        Some(from)
    }

    fn draw_glyph(&mut self, letter: char, height: u32) -> Option<Glyph> {
        let outline = self.font.outline_glyph(self.font.glyph_id(letter).with_scale(height as f32))?;
        let bounds = outline.px_bounds();
        let extent = Vec2::new(bounds.width(), bounds.height()).as_uvec2();
        let edge = self.sheet.width;
        let from = self.find_room(extent)?;
        let sheet = Arc::make_mut(&mut self.sheet);
        outline.draw(|x, y, coverage| {
            // Pixels are blended as they are stored, which thins light strokes; the root gives their weight back.
            let alpha = (coverage.clamp(0.0, 1.0).sqrt() * 255.0) as u8;
            sheet.texels[((from.y + y) * edge + from.x + x) as usize] =
                Colour::WHITE.with_alpha(alpha).texel();
        });
        Some(Glyph { from, extent, offset: Vec2::new(bounds.min.x, bounds.min.y).as_ivec2() })
    }
}

/// A tab or a line end within one line is a space.
fn printable(letter: char) -> char {
    if letter.is_control() { ' ' } else { letter }
}
