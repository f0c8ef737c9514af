//! A text file as it is on disk, and how an edited text is turned back into bytes like those.

use std::collections::{HashMap, VecDeque};
use std::path::Path;
use std::sync::Arc;

use embercast_files::Folder;
use embercast_world::{Encoding, Problem, Source, limits};

/// A file's bytes, and its text with every line ending in a line feed alone.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Stored {
    pub(super) bytes: Arc<[u8]>,
    pub(super) text: Arc<str>,
    /// The text with the line ends that it was saved with.
    raw: Arc<str>,
    encoding: Encoding,
}

impl Stored {
    /// The file at `path` in `root`, if there is one.
    pub(super) fn read(root: &Path, path: &Path) -> Result<Option<Self>, Problem> {
        if root.join(path).symlink_metadata().is_err() {
            return Ok(None);
        }
        Self::decode(&root.join(path), &Folder::Disk(root.to_owned()).read(path, limits::TEXT_BYTES)?)
            .map(Some)
    }

    pub(super) fn decode(path: &Path, bytes: &[u8]) -> Result<Self, Problem> {
        let source = Source::decode(path, bytes)?;
        let text = source.text();
        let encoding = source.encoding();
        let has_line_feed = match encoding {
            Encoding::Utf8 | Encoding::Utf8WithMark => bytes.contains(&b'\n'),
            Encoding::Utf16Le => bytes.chunks(2).any(|unit| unit == b"\n\0"),
            Encoding::Utf16Be => bytes.chunks(2).any(|unit| unit == b"\0\n"),
        };
        let raw = if has_line_feed { text.into() } else { text.replace('\n', "\r").into() };
        Ok(Self { bytes: bytes.into(), text: text.replace("\r\n", "\n").into(), raw, encoding })
    }

    /// `text` in this file's encoding. A line that the file has keeps its end; another gets the one in its place.
    pub(super) fn encode(&self, text: &str) -> Vec<u8> {
        if text == &*self.text {
            return self.bytes.to_vec();
        }
        let mut in_order = Vec::new();
        let mut ends: HashMap<&str, VecDeque<&str>> = HashMap::new();
        for line in self.raw.split_inclusive('\n').filter(|line| line.ends_with('\n')) {
            let (body, end) = line.split_at(line.len() - if line.ends_with("\r\n") { 2 } else { 1 });
            ends.entry(body).or_default().push_back(end);
            in_order.push(end);
        }
        let last = in_order.last().copied().unwrap_or(if self.raw.contains('\r') { "\r" } else { "\n" });
        let ended = |(number, line)| match str::strip_suffix(line, '\n') {
            Some(body) => {
                let own = ends.get_mut(body).and_then(VecDeque::pop_front);
                [body, own.or(in_order.get(number).copied()).unwrap_or(last)]
            }
            None => [line, ""],
        };
        let marks: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];
        let mark = if marks.iter().any(|mark| self.bytes.starts_with(mark)) { "\u{feff}" } else { "" };
        let text: String =
            [mark].into_iter().chain(text.split_inclusive('\n').enumerate().flat_map(ended)).collect();
        match self.encoding {
            Encoding::Utf8 | Encoding::Utf8WithMark => text.into_bytes(),
            Encoding::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}
