//! Decodes MAPHEAD, and GAMEMAPS or MAPTEMP.

use embercast_world::{Problem, limits};

use super::files::{Bytes, DataFile, Packing};

const SLOTS: usize = 100;
/// The high byte of a word that copies earlier ones, by their distance back.
const NEAR_COPY: u8 = 0xa7;
/// The high byte of a word that copies earlier ones, by their place from the start.
const FAR_COPY: u8 = 0xa8;

#[derive(Debug, thiserror::Error)]
enum MapError {
    #[error("its header lies past the end of the file")]
    NoHeader,
    #[error("it is {width} × {height} cells, and the limit is {edge} × {edge}", edge = limits::ROOM_EDGE)]
    Size { width: usize, height: usize },
    #[error("plane {0}: {1}")]
    Plane(usize, PlaneError),
}

#[derive(Debug, thiserror::Error)]
enum PlaneError {
    #[error("it lies past the end of the file")]
    PastTheEnd,
    #[error("it is cut short")]
    CutShort,
    #[error("it unpacks to more than its stated size")]
    TooLong,
    #[error("it copies words that are not there")]
    BadCopy,
    #[error("its size is not the map's")]
    WrongSize,
}

/// A map as the game stores it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Map {
    /// Its place in MAPHEAD, from 0.
    pub(crate) slot: usize,
    pub(crate) name: String,
    pub(crate) width: usize,
    /// Plane 0, row by row: walls, doors and floors.
    pub(crate) ground: Vec<u16>,
    /// Plane 1: objects, enemies and marks.
    pub(crate) things: Vec<u16>,
}

/// The id of the room that the map in this slot becomes.
pub(super) fn room_id(slot: usize) -> String {
    format!("map{:02}", slot + 1)
}

/// Every map, in the order of their slots.
pub(crate) fn decode(head: &DataFile, maps: &DataFile, packing: Packing) -> Result<Vec<Map>, Problem> {
    let mut offsets = Bytes(&head.bytes);
    let run_tag = offsets.word().ok_or_else(|| head.damaged("this file", "it is cut short"))?;
    let slots = std::iter::from_fn(|| offsets.long()).take(SLOTS).enumerate();
    let decoded = slots.filter(|(_, offset)| !matches!(*offset, 0 | u32::MAX)).map(|(slot, offset)| {
        decode_map(&maps.bytes, slot, offset as usize, run_tag, packing)
            .map_err(|why| maps.damaged(format_args!("map {}, at byte {offset},", slot + 1), why))
    });
    match decoded.collect::<Result<Vec<Map>, Problem>>()? {
        none if none.is_empty() => Err(Problem::in_file(&head.path, "this file lists no maps")),
        maps => Ok(maps),
    }
}

fn decode_map(
    file: &[u8],
    slot: usize,
    offset: usize,
    run_tag: u16,
    packing: Packing,
) -> Result<Map, MapError> {
    let mut header = Bytes::from(file, offset);
    let mut read = || {
        let starts = [header.long()?, header.long()?, header.long()?];
        let lengths = [header.size()?, header.size()?, header.size()?];
        Some((starts, lengths, header.size()?, header.size()?, header.take::<16>()?))
    };
    let (starts, lengths, width, height, name) = read().ok_or(MapError::NoHeader)?;
    let edge = limits::ROOM_EDGE;
    if ![width, height].iter().all(|length| (1..=edge).contains(length)) {
        return Err(MapError::Size { width, height });
    }
    let plane = |number: usize| {
        let packed = Bytes::from(file, starts[number] as usize).0.get(..lengths[number]);
        let words = packed.ok_or(PlaneError::PastTheEnd).and_then(|packed| match packing {
            Packing::RunsAndCopies => undo_copies(packed),
            Packing::Runs => Ok(packed.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect()),
        });
        words
            .and_then(|words| undo_runs(&words, run_tag, width * height))
            .map_err(|why| MapError::Plane(number, why))
    };
    let letters = name.into_iter().take_while(|byte| *byte != 0).map(char::from);
    let name: String = letters.filter(|letter| !letter.is_control()).collect();
    Ok(Map { slot, name: name.trim().to_owned(), width, ground: plane(0)?, things: plane(1)? })
}

/// The outer packing, in which words repeat earlier ones.
fn undo_copies(packed: &[u8]) -> Result<Vec<u16>, PlaneError> {
    let mut bytes = Bytes(packed);
    let length = bytes.size().ok_or(PlaneError::CutShort)? / size_of::<u16>();
    let mut words = Vec::new();
    while words.len() < length {
        let [low, high] = bytes.take().ok_or(PlaneError::CutShort)?;
        let start = match (high, low) {
            (NEAR_COPY | FAR_COPY, 0) => {
                let [low] = bytes.take().ok_or(PlaneError::CutShort)?;
                words.push(u16::from_le_bytes([low, high]));
                continue;
            }
            (NEAR_COPY, _) => {
                words.len().checked_sub(bytes.take::<1>().ok_or(PlaneError::CutShort)?[0].into())
            }
            (FAR_COPY, _) => Some(bytes.size().ok_or(PlaneError::CutShort)?),
            _ => {
                words.push(u16::from_le_bytes([low, high]));
                continue;
            }
        };
        let start = start.filter(|start| *start < words.len()).ok_or(PlaneError::BadCopy)?;
        // Word by word, since a copy may run on into what it has just written.
        (start..start + usize::from(low)).for_each(|from| words.push(words[from]));
    }
    if words.len() == length { Ok(words) } else { Err(PlaneError::TooLong) }
}

/// The inner packing, in which a tag starts a run of one word.
fn undo_runs(packed: &[u16], run_tag: u16, cells: usize) -> Result<Vec<u16>, PlaneError> {
    let mut packed = packed.iter().copied();
    let mut next = || packed.next().ok_or(PlaneError::CutShort);
    if usize::from(next()?) != cells * size_of::<u16>() {
        return Err(PlaneError::WrongSize);
    }
    let mut words = Vec::new();
    while words.len() < cells {
        let word = next()?;
        let (count, word) = if word == run_tag { (next()?.into(), next()?) } else { (1, word) };
        if count > cells - words.len() {
            return Err(PlaneError::TooLong);
        }
        words.extend(std::iter::repeat_n(word, count));
    }
    Ok(words)
}
