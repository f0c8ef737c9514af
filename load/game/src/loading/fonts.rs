//! A game's fonts, in the order in which they are tried, and which of them draws a character.

use std::sync::LazyLock;

use ab_glyph::{Font, FontArc, FontVec, GlyphId, VariableFont};
use embercast_files::{FONT_ENDINGS, Folder};
use embercast_world::{Problem, Problems, limits};
use unicode_normalization::UnicodeNormalization;

/// The endings of fonts that are not read.
const OTHER_ENDINGS: [&str; 7] = ["woff", "woff2", "fon", "fnt", "bdf", "pcf", "zip"];

static BUILT_IN: LazyLock<FontArc> = LazyLock::new(|| {
    FontArc::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the built-in font is sound")
});

/// The project's fonts by their files' names, then each mod's, and last the built-in one.
#[derive(Clone, Debug)]
pub struct Fonts(Vec<FontArc>);

impl Fonts {
    /// The axis and the value that a variable font is set to. Left alone, some are at their thinnest.
    pub const WEIGHT: (&[u8; 4], f32) = (b"wght", 400.0);

    /// Those that can be read.
    pub(super) fn read(folders: &[Folder], problems: &mut Problems) -> Self {
        let mut fonts = Vec::new();
        for folder in folders {
            let mut files = folder.list_files("fonts", &FONT_ENDINGS);
            files.sort_by_cached_key(|file| file.to_string_lossy().to_lowercase());
            for file in files {
                let Some(bytes) = problems.keep(folder.read(&file, limits::FONT_BYTES)) else { continue };
                let font = Self::decode(bytes.into_owned()).ok_or_else(|| {
                    let why = "this is not a whole TrueType or OpenType font with outlines";
                    Problem::in_file(folder.shown(&file), why)
                });
                fonts.extend(problems.keep(font));
            }
        }
        Self::new(fonts)
    }

    /// Some fonts, and then the built-in one.
    pub fn new(mut fonts: Vec<FontArc>) -> Self {
        fonts.push(BUILT_IN.clone());
        Self(fonts)
    }

    /// The font in a file, or the first in a collection.
    pub fn decode(bytes: Vec<u8>) -> Option<FontArc> {
        let mut font = FontVec::try_from_vec_and_index(bytes, 0).ok()?;
        font.set_variation(Self::WEIGHT.0, Self::WEIGHT.1);
        let has_outlines =
            (0..=u16::MAX).take(font.glyph_count()).any(|id| font.outline(GlyphId(id)).is_some());
        (has_outlines && font.height_unscaled() > 0.0).then(|| FontArc::new(font))
    }

    /// A warning for each file that was meant to be a font, and is not read.
    pub(super) fn unused_files(folder: &Folder) -> impl Iterator<Item = Problem> {
        folder.list_files("fonts", &OTHER_ENDINGS).into_iter().map(|file| {
            let why = "this is not used: a font is a .ttf, .otf or .ttc file";
            Problem::in_file(folder.shown(&file), why).into_warning()
        })
    }

    /// Each of them, in order.
    pub fn list(&self) -> &[FontArc] {
        &self.0
    }

    /// The one whose proportions say how large all letters are.
    pub fn built_in(&self) -> &FontArc {
        &BUILT_IN
    }

    /// Which of them is the first to have a letter with all its marks, either apart or joined.
    pub fn first_with(&self, letter: &str) -> Option<usize> {
        self.0.iter().position(|font| {
            let has = |part: char| is_invisible(part) || font.glyph_id(part).0 != 0;
            letter.chars().all(has) || letter.nfc().all(has) || letter.nfd().all(has)
        })
    }
}

/// Whether a character only steers the shaping, the direction or the breaking of those round it.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}'
                | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}'
        )
        // A shaper makes any other space from the plain one.
        || (character.is_whitespace() && character != ' ')
}
