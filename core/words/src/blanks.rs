//! Finds the blanks in a text: the parts between braces, which values take the place of.

/// A stretch of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Piece<'a> {
    /// Shown as it is.
    Plain(&'a str),
    /// With what stands between its braces, less the spaces round that.
    Blank { name: &'a str, written: &'a str },
}

/// It cuts a text as a script does.
pub(crate) fn pieces(text: &str) -> impl Iterator<Item = Piece<'_>> {
    embercast_script::pieces(text).map(|piece| match piece {
        embercast_script::Piece::Words(words) => Piece::Plain(words),
        embercast_script::Piece::Blank(inside) => {
            let written = &text[inside.start - 1..inside.end + 1];
            match text[inside].trim() {
                "" => Piece::Plain(written),
                name => Piece::Blank { name, written },
            }
        }
    })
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
