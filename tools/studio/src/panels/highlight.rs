//! Colours the comments, strings, numbers and keywords of scripts, TOML, Rust and C.

use std::ops::Range;
use std::path::Path;

use egui::text::LayoutJob;
use egui::{Color32, FontId, TextFormat};

use crate::completing::KEYWORDS;
use crate::theme;

const COMMENT: Color32 = Color32::from_rgb(0x6a, 0x99, 0x55);
const STRING: Color32 = Color32::from_rgb(0xce, 0x91, 0x78);
const NUMBER: Color32 = Color32::from_rgb(0xb5, 0xce, 0xa8);
const KEYWORD: Color32 = Color32::from_rgb(0x56, 0x9c, 0xd6);
const FOUND: Color32 = Color32::from_rgb(0x62, 0x48, 0x10);

const NATIVE: &str = "as break case char const continue default else enum extern false fn for if impl in include int \
    let loop match mod move mut pub return self sizeof static struct switch trait true typedef unsafe use void while";

/// Where `wanted` is in `text`, in any case of the letters a to z.
pub(super) fn matches(text: &str, wanted: &str) -> Vec<Range<usize>> {
    if wanted.is_empty() {
        return Vec::new();
    }
    text.to_ascii_lowercase()
        .match_indices(&wanted.to_ascii_lowercase())
        .map(|(at, found)| at..at + found.len())
        .collect()
}

/// The length and the colour of the token that `text` starts with.
fn token(text: &str, ending: &str) -> (usize, Color32) {
    let (comment, keywords) = match ending {
        "gob" => ("#", KEYWORDS),
        "po" => ("#", "msgid msgid_plural msgstr msgctxt"),
        "toml" => ("#", "true false"),
        _ => ("//", NATIVE),
    };
    let through =
        |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |at| from + at + end.len());
    let word = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    match text.chars().next() {
        _ if text.starts_with(comment) => (through(0, "\n"), COMMENT),
        _ if comment == "//" && text.starts_with("/*") => (through(2, "*/"), COMMENT),
        _ if ending == "toml" && (text.starts_with("'''") || text.starts_with("\"\"\"")) => {
            (through(3, &text[..3]), STRING)
        }
        Some('\'') if ending == "toml" => (through(1, "'").min(through(1, "\n")), STRING),
        Some('"') => {
            let mut escaped = true;
            let end = text.find(|c| !std::mem::replace(&mut escaped, c == '\\') && c == '"' || c == '\n');
            (end.map_or(text.len(), |at| at + 1), STRING)
        }
        Some('0'..='9') => (word, NUMBER),
        _ if word > 0 => (
            word,
            if keywords.split(' ').any(|known| known == &text[..word]) { KEYWORD } else { theme::TEXT },
        ),
        first => (first.map_or(0, char::len_utf8), theme::TEXT),
    }
}

pub(super) fn layout(text: &str, file: &Path, find: &str, font_id: FontId) -> LayoutJob {
    let ending = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut job = LayoutJob::default();
    let mut found = matches(text, find).into_iter().peekable();
    let mut at = 0;
    while at < text.len() {
        let (length, color) = token(&text[at..], &ending);
        let end = at + length;
        while at < end {
            let (stop, background) = match found.peek() {
                Some(span) if span.start <= at => (span.end.min(end), FOUND),
                next => (next.map_or(end, |span| span.start.min(end)), Color32::TRANSPARENT),
            };
            job.append(
                &text[at..stop],
                0.0,
                TextFormat { font_id: font_id.clone(), color, background, ..Default::default() },
            );
            found.next_if(|span| span.end <= stop);
            at = stop;
        }
    }
    job
}
