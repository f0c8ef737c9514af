//! Tells which kind of file some bytes are, and mends or refuses what the decoder would misread.

use std::borrow::Cow;
use std::io::Cursor;

use symphonia::core::checksum::Crc32;
use symphonia::core::formats::probe::{Score, Scoreable};
use symphonia::core::io::{MediaSourceStream, Monitor, ScopedStream};
use symphonia::default::formats::MpaReader;

use crate::ClipError;

/// The endings of the files that can be played, in lower case.
pub const EXTENSIONS: [&str; 4] = ["ogg", "wav", "flac", "mp3"];

#[derive(Clone, Copy)]
pub(crate) enum Format {
    Wav,
    Ogg,
    Flac,
    Mp3,
}

/// A file's format, and the bytes to decode.
pub(crate) fn identify(bytes: &[u8]) -> Result<(Format, Cow<'_, [u8]>), ClipError> {
    match without_id3_tags(bytes) {
        [] => Err(ClipError::Empty),
        wav @ [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..] => {
            Ok((Format::Wav, with_open_end(wav).map_or(wav.into(), Cow::Owned)))
        }
        ogg @ [b'O', b'g', b'g', b'S', ..] => Ok((Format::Ogg, whole_pages(ogg)?.into())),
        flac @ [b'f', b'L', b'a', b'C', ..] => Ok((Format::Flac, flac.into())),
        other => mp3_frames(other).map(|mp3| (Format::Mp3, mp3.into())).ok_or(ClipError::UnknownFormat),
    }
}

/// An MP3 from its first whole frame on. It has no signature, and may start with zeros or in the middle of a frame.
fn mp3_frames(bytes: &[u8]) -> Option<&[u8]> {
    /// Of a frame's second byte: the last of the sync bits, and the layer.
    const SYNC_AND_LAYER: u8 = 0b1110_0110;
    const LAYER_THREE: u8 = 0b1110_0010;
    const LONGEST_FRAME: usize = 1441;
    let starts_frame =
        |bytes: &&[u8]| matches!(bytes, [0xff, second, ..] if second & SYNC_AND_LAYER == LAYER_THREE);
    // Any file may hold two such bytes by chance, but hardly another frame's where that one would end.
    let has_second_frame = |bytes: &&[u8]| {
        let start = &bytes[..bytes.len().min(2 * LONGEST_FRAME)];
        let mut stream = MediaSourceStream::new(Box::new(Cursor::new(start)), Default::default());
        matches!(
            MpaReader::score(ScopedStream::new(&mut stream, start.len() as u64)),
            Ok(Score::Supported(u8::MAX))
        )
    };
    let bytes = without_zeros(bytes);
    let later = (1..LONGEST_FRAME).filter_map(|skipped| bytes.get(skipped..));
    Some(bytes).filter(starts_frame).or_else(|| later.filter(starts_frame).find(has_second_frame))
}

fn without_zeros(bytes: &[u8]) -> &[u8] {
    &bytes[bytes.iter().take_while(|byte| **byte == 0).count()..]
}

/// Music players put such tags in front of any file, and some pad them with more zeros than they own up to.
fn without_id3_tags(mut bytes: &[u8]) -> &[u8] {
    const HEADER: usize = 10;
    const HAS_FOOTER: u8 = 0x10;
    while let Some(([b'I', b'D', b'3', _, _, flags, length @ ..], rest)) = bytes.split_first_chunk::<HEADER>()
    {
        // The length is written seven bits to a byte.
        let length = length.iter().fold(0, |sum, &byte| sum << 7 | usize::from(byte & 0x7f));
        let footer = if flags & HAS_FOOTER == 0 { 0 } else { HEADER };
        let Some(rest) = rest.get(length + footer..) else { break };
        bytes = without_zeros(rest);
    }
    bytes
}

/// A WAV file that was written to a pipe, with its made-up lengths replaced by the one that means "unknown".
///
/// Its writer could not go back to fill them in. Some leave 0 there, and others a number of about 2 or 4 GiB.
fn with_open_end(wav: &[u8]) -> Option<Vec<u8>> {
    const LEAST_MADE_UP: usize = 0x7000_0000;
    const FIRST_CHUNK: usize = 12;
    /// A chunk's name and length.
    const HEADER: usize = 8;
    let length_of = |chunk: usize| Some(u32::from_le_bytes(*wav.get(chunk + 4..)?.first_chunk()?) as usize);
    let mut data = FIRST_CHUNK;
    let mut frame_count = None;
    loop {
        match wav.get(data..)?.first_chunk()? {
            b"data" => break,
            b"fact" => frame_count = Some(data),
            _ => {}
        }
        data = data.checked_add(length_of(data)?.checked_next_multiple_of(2)?)?.checked_add(HEADER)?;
    }
    // With a true length for the whole file, what follows an empty `data` is other chunks.
    let is_whole_length_true = (data + 1..LEAST_MADE_UP).contains(&length_of(0)?);
    let length = length_of(data)?;
    if length < LEAST_MADE_UP && (length > 0 || is_whole_length_true) {
        return None;
    }
    let mut mended = wav.to_vec();
    for chunk in [0, data] {
        mended[chunk + 4..chunk + HEADER].fill(u8::MAX);
    }
    if let Some(chunk) = frame_count {
        mended[chunk..chunk + 4].copy_from_slice(b"JUNK");
    }
    Some(mended)
}

/// The pages of an Ogg file, less anything after them. The decoder would skip a bad page, and play on.
fn whole_pages(bytes: &[u8]) -> Result<&[u8], ClipError> {
    const HEADER: usize = 27;
    const LAST_PAGE: u8 = 4;
    let mut start = 0;
    loop {
        let part = |length| bytes.get(start..start + length).ok_or(ClipError::Incomplete);
        let table_end = HEADER + usize::from(part(HEADER)?[HEADER - 1]);
        let body: usize = part(table_end)?[HEADER..].iter().copied().map(usize::from).sum();
        let page = part(table_end + body)?;
        let mut sum = Crc32::new(0);
        [&page[..22], &[0; 4], &page[26..]].into_iter().for_each(|run| sum.process_buf_bytes(run));
        if sum.crc().to_le_bytes() != page[22..26] {
            return Err(ClipError::Damaged(format!("the Ogg page at byte {start} fails its checksum")));
        }
        start += page.len();
        if page[5] & LAST_PAGE != 0 && !bytes[start..].starts_with(b"OggS") {
            return Ok(&bytes[..start]);
        }
    }
}
