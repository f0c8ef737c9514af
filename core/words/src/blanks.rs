//! Finds the blanks in a text: the parts between braces, which values take the place of.

/// A stretch of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Piece<'a> {
    /// Shown as it is.
    Plain(&'a str),
    /// With what stands between its braces, less the spaces round that.
    Blank { name: &'a str, written: &'a str },
}

/// A doubled brace is one brace, and a brace with no partner is itself.
pub(crate) fn pieces(text: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let (piece, length) = first_piece(rest)?;
        rest = &rest[length..];
        Some(piece)
    })
}

fn first_piece(text: &str) -> Option<(Piece<'_>, usize)> {
    const BRACES: [char; 2] = ['{', '}'];
    if text.is_empty() {
        return None;
    }
    let plain = text.find(BRACES).unwrap_or(text.len());
    if plain > 0 {
        return Some((Piece::Plain(&text[..plain]), plain));
    }
    let (brace, rest) = text.split_at(1);
    if rest.starts_with(brace) {
        return Some((Piece::Plain(brace), 2));
    }
    let (inside, after) = rest.split_at(rest.find(BRACES).unwrap_or(0));
    if brace == "{" && after.starts_with('}') && !inside.trim().is_empty() {
        let written = &text[..inside.len() + 2];
        return Some((Piece::Blank { name: inside.trim(), written }, written.len()));
    }
    Some((Piece::Plain(brace), 1))
}

/// The name of each blank, in order.
pub(crate) fn names(text: &str) -> impl Iterator<Item = &str> {
    pieces(text).filter_map(|piece| match piece {
        Piece::Plain(_) => None,
        Piece::Blank { name, .. } => Some(name),
    })
}

/// A text without its blanks.
pub(crate) fn plain_part(text: &str) -> String {
    let plain = pieces(text).filter_map(|piece| match piece {
        Piece::Plain(plain) => Some(plain),
        Piece::Blank { .. } => None,
    });
    plain.collect()
}

/// What each blank of `pattern` was filled with, if `finished` can have been made from it.
pub(crate) fn matched<'p, 'f>(pattern: &'p str, finished: &'f str) -> Option<Vec<(&'p str, &'f str)>> {
    let mut found = Vec::new();
    let mut rest = finished;
    let mut open_blank = None;
    let mut pieces = pieces(pattern).peekable();
    while let Some(piece) = pieces.next() {
        match (piece, open_blank.take()) {
            (Piece::Blank { .. }, Some(_)) => return None,
            (Piece::Blank { name, .. }, None) => open_blank = Some(name),
            (Piece::Plain(plain), None) => rest = rest.strip_prefix(plain)?,
            (Piece::Plain(plain), Some(name)) => {
                let is_last = pieces.peek().is_none();
                let (value, after) =
                    if is_last { (rest.strip_suffix(plain)?, "") } else { rest.split_once(plain)? };
                found.push((name, value));
                rest = after;
            }
        }
    }
    found.extend(open_blank.map(|name| (name, rest)));
    (open_blank.is_some() || rest.is_empty()).then_some(found)
}
