//! Turns a line of text into glyphs, in any script and direction, each from the first font that has it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use ab_glyph::{Font, FontArc};
use embercast_game::Fonts;
use glam::Vec2;
use harfrust::{Direction, FontRef, ShapeOptions, ShaperData, ShaperInstance, Tag, UnicodeBuffer, Variation};
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

/// The most of a line that is shaped. No picture has room for more.
const LONGEST_LINE: usize = 64 << 10;
/// Once the lines that are remembered have so many bytes, they are forgotten.
const REMEMBERED_BYTES: usize = 8 * LONGEST_LINE;

/// A glyph in its line. Lengths are in ems.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ShapedGlyph {
    /// Its font's place among the fonts, and its own number there.
    pub(super) font: usize,
    pub(super) id: u16,
    /// From the left end of the baseline, with y down.
    pub(super) at: Vec2,
}

/// Characters that are drawn together, and so can't be parted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cluster {
    /// Its first byte in the line.
    pub(super) start: usize,
    pub(super) width: f32,
}

/// A line, ready to draw at any size.
#[derive(Debug, Default)]
pub(super) struct ShapedLine {
    /// From left to right.
    pub(super) glyphs: Vec<ShapedGlyph>,
    /// In the order of reading.
    pub(super) clusters: Vec<Cluster>,
    pub(super) width: f32,
    /// How many of the text's bytes it holds.
    pub(super) length: usize,
}

/// A stretch of one direction that has one font and one script.
#[derive(Clone, Debug)]
struct Run {
    bytes: Range<usize>,
    font: usize,
    /// None, while it has only characters that all scripts share.
    script: Option<Script>,
}

/// What shaping needs of a font, worked out once.
struct FontTables {
    data: ShaperData,
    instance: ShaperInstance,
}

impl FontTables {
    fn of(font: &FontArc) -> Option<Self> {
        let font = FontRef::from_index(font.font_data(), 0).ok()?;
        let (axis, value) = Fonts::WEIGHT;
        let instance = ShaperInstance::from_variations(&font, [Variation { tag: Tag::new(axis), value }]);
        Some(Self { data: ShaperData::new(&font), instance })
    }
}

#[derive(Default)]
struct Remembered {
    /// Those that run to the right, and those that run to the left.
    lines: [HashMap<String, Arc<ShapedLine>>; 2],
    bytes: usize,
}

/// Shapes lines, and remembers them, since most are drawn for many frames.
pub(super) struct Shaper {
    pub(super) fonts: Fonts,
    tables: Vec<Option<FontTables>>,
    remembered: RefCell<Remembered>,
}

impl std::fmt::Debug for Shaper {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Shaper").field("fonts", &self.fonts).finish_non_exhaustive()
    }
}

/// Whether a paragraph is read from the right, which its first letter decides.
pub(crate) fn is_right_to_left(paragraph: &str) -> bool {
    unicode_bidi::get_base_direction(paragraph) == unicode_bidi::Direction::Rtl
}

impl Shaper {
    pub(super) fn new(fonts: Fonts) -> Self {
        Self {
            tables: fonts.list().iter().map(FontTables::of).collect(),
            fonts,
            remembered: RefCell::default(),
        }
    }

    /// One line of a paragraph that has this direction.
    pub(super) fn line(&self, text: &str, right_to_left: bool) -> Arc<ShapedLine> {
        let text = &text[..text.floor_char_boundary(LONGEST_LINE)];
        let mut remembered = self.remembered.borrow_mut();
        if let Some(known) = remembered.lines[usize::from(right_to_left)].get(text) {
            return known.clone();
        }
        if remembered.bytes > REMEMBERED_BYTES {
            *remembered = Remembered::default();
        }
        let line = Arc::new(self.shape(text, right_to_left));
        remembered.bytes += text.len();
        remembered.lines[usize::from(right_to_left)].insert(text.to_owned(), line.clone());
        line
    }

    fn shape(&self, text: &str, right_to_left: bool) -> ShapedLine {
        let mut line = ShapedLine { length: text.len(), ..ShapedLine::default() };
        if text.is_empty() {
            return line;
        }
        let bidi =
            ParagraphBidiInfo::new(text, Some(if right_to_left { Level::rtl() } else { Level::ltr() }));
        let (levels, stretches) = bidi.visual_runs(0..text.len());
        for stretch in stretches {
            let is_reversed = levels[stretch.start].is_rtl();
            let mut runs = self.runs(text, stretch);
            if is_reversed {
                runs.reverse();
            }
            for run in runs {
                self.add_run(&mut line, text, run, is_reversed);
            }
        }
        line.clusters.sort_by_key(|cluster| cluster.start);
        line
    }

    fn runs(&self, text: &str, stretch: Range<usize>) -> Vec<Run> {
        let built_in = self.tables.len() - 1;
        let mut runs: Vec<Run> = Vec::new();
        for (offset, letter) in text[stretch.clone()].grapheme_indices(true) {
            let start = stretch.start + offset;
            let bytes = start..start + letter.len();
            // A control character is drawn as a space. A mark that no font has still leaves its letter readable.
            let letter = if letter.starts_with(char::is_control) { " " } else { letter };
            let base = &letter[..letter.ceil_char_boundary(1)];
            // A space is as wide as suits the word before it.
            let has_space = |font: &usize| letter == " " && self.fonts.list()[*font].glyph_id(' ').0 != 0;
            let of_last_word = runs.last().map(|last| last.font).filter(has_space);
            let font = of_last_word
                .or_else(|| self.fonts.first_with(letter))
                .or_else(|| self.fonts.first_with(base));
            let font = font.unwrap_or(built_in);
            let is_particular = |script: &Script| !matches!(script, Script::Common | Script::Inherited);
            let script = letter.chars().map(|character| character.script()).find(is_particular);
            match runs.last_mut() {
                Some(last) if last.font == font && last.script.zip(script).is_none_or(|(a, b)| a == b) => {
                    last.bytes.end = bytes.end;
                    last.script = last.script.or(script);
                }
                _ => runs.push(Run { bytes, font, script }),
            }
        }
        runs
    }

    fn add_run(&self, line: &mut ShapedLine, text: &str, run: Run, is_reversed: bool) {
        let font = FontRef::from_index(self.fonts.list()[run.font].font_data(), 0);
        let (Ok(font), Some(tables)) = (font, &self.tables[run.font]) else { return };
        let mut buffer = UnicodeBuffer::new();
        buffer.set_pre_context(&text[..run.bytes.start]);
        for (offset, character) in text[run.bytes.clone()].char_indices() {
            buffer
                .add(if character.is_control() { ' ' } else { character }, (run.bytes.start + offset) as u32);
        }
        buffer.set_post_context(&text[run.bytes.end..]);
        buffer.set_direction(if is_reversed { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.guess_segment_properties();
        let shaper = tables.data.shaper(&font).instance(Some(&tables.instance)).build();
        let shaped = shaper.shape(buffer, ShapeOptions::new());
        let units = shaper.units_per_em() as f32;
        for (glyph, place) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let offset = Vec2::new(place.x_offset as f32, -place.y_offset as f32) / units;
            let at = Vec2::X * line.width + offset;
            line.glyphs.push(ShapedGlyph { font: run.font, id: glyph.glyph_id as u16, at });
            let width = place.x_advance as f32 / units;
            line.width += width;
            match line.clusters.last_mut() {
                Some(last) if last.start == glyph.cluster as usize => last.width += width,
                _ => line.clusters.push(Cluster { start: glyph.cluster as usize, width }),
            }
        }
    }
}
