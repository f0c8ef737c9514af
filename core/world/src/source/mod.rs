//! A text file as it was saved, decoded once, so that errors can point into it.

mod problem;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub use problem::{Problem, Problems, nearest, unknown};

use crate::Span;

/// How a file's text was stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// UTF-8.
    Utf8,
    /// UTF-8 after a byte order mark.
    Utf8WithMark,
    /// UTF-16, low byte first.
    Utf16Le,
    /// UTF-16, high byte first.
    Utf16Be,
}

/// A text file's name and contents.
#[derive(Debug)]
pub struct Source {
    path: PathBuf,
    text: String,
    encoding: Encoding,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// Text that is already in memory, under the name that errors should give it.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Arc<Self> {
        Self::stored_as(path.into(), text.into(), Encoding::Utf8)
    }

    fn stored_as(path: PathBuf, text: String, encoding: Encoding) -> Arc<Self> {
        Arc::new(Self { path, text, encoding, line_starts: OnceLock::new() })
    }

    /// Decodes UTF-8 or UTF-16, with or without a byte order mark.
    pub fn decode(path: &Path, bytes: &[u8]) -> Result<Arc<Self>, Problem> {
        let (encoding, body) = match bytes {
            [0xef, 0xbb, 0xbf, body @ ..] => (Encoding::Utf8WithMark, body),
            [0xff, 0xfe, body @ ..] => (Encoding::Utf16Le, body),
            [0xfe, 0xff, body @ ..] => (Encoding::Utf16Be, body),
            [1..0x80, 0, ..] => (Encoding::Utf16Le, bytes),
            [0, 1..0x80, ..] => (Encoding::Utf16Be, bytes),
            _ => (Encoding::Utf8, bytes),
        };
        let decoder = match encoding {
            Encoding::Utf8 | Encoding::Utf8WithMark => encoding_rs::UTF_8,
            Encoding::Utf16Le => encoding_rs::UTF_16LE,
            Encoding::Utf16Be => encoding_rs::UTF_16BE,
        };
        let (text, damaged) = decoder.decode_without_bom_handling(body);
        if text.contains('\0') {
            return Err(Problem::in_file(
                path,
                "this is not a text file: it holds zero bytes; save it as plain text, in UTF-8",
            ));
        }
        // A file whose lines all end in a carriage return alone can be turned back without loss.
        let text = if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") };
        let source = Self::stored_as(path.to_owned(), text, encoding);
        match source.text.find(char::REPLACEMENT_CHARACTER).filter(|_| damaged) {
            Some(at) => {
                Err(source.problem(at..at, "this is neither UTF-8 nor UTF-16; save the file as UTF-8"))
            }
            None => Ok(source),
        }
    }

    /// The file's name, as errors give it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The decoded text, with LF and CRLF as they were saved, and LF for a file's lone CRs.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// How the text was stored.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// The number, from 1, of the line that holds this byte.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|start| *start <= offset)
    }

    /// Where a line's text lies, without its line end.
    pub(crate) fn line_span(&self, line: usize) -> Span {
        let start = self.line_starts()[line - 1];
        let end = self.line_starts().get(line).copied().unwrap_or(self.text.len());
        start..start + self.text[start..end].trim_end_matches(['\r', '\n']).len()
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect()
        })
    }

    /// A problem with this part of the text.
    pub fn problem(self: &Arc<Self>, span: Span, message: impl Into<String>) -> Problem {
        let start = self.text.floor_char_boundary(span.start);
        let end = self.text.ceil_char_boundary(span.end).max(start);
        Problem::at(self.clone(), start..end, message.into())
    }
}
