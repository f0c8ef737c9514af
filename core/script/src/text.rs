//! Texts for players to read, and the blanks in them that values fill.

use std::sync::Arc;

use embercast_world::{Located, Source, Span};

/// A text that a script may show to the player.
#[derive(Clone, Debug)]
pub struct Phrase {
    /// As it is written, blanks and all.
    pub text: Located<String>,
    /// The file.
    pub source: Arc<Source>,
    /// Whether a number fills one of its blanks.
    pub counts: bool,
}

/// A stretch of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    /// Words as they stand. `{{` and `}}` are each one brace.
    Words(&'a str),
    /// Where the inside of a pair of braces lies.
    Blank(Span),
}

/// Cuts a text at its blanks.
pub fn pieces(text: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at;
        let rest = Some(&text[start..]).filter(|rest| !rest.is_empty())?;
        let next_brace = |from: usize| rest[from..].find(['{', '}']).map_or(rest.len(), |found| from + found);
        if rest.starts_with("{{") || rest.starts_with("}}") {
            at += 2;
            return Some(Piece::Words(&rest[..1]));
        }
        let end = next_brace(usize::from(rest.starts_with(['{', '}'])));
        if rest.starts_with('{') && rest[end..].starts_with('}') {
            at += end + 1;
            return Some(Piece::Blank(start + 1..start + end));
        }
        at += end;
        Some(Piece::Words(&rest[..end]))
    })
}
