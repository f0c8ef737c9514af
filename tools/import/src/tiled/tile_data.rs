//! Unpacks a layer's tiles from any of Tiled's encodings, to exactly as many as the layer has cells.
//!
//! The `tiled` crate reads most of these too, but it unpacks without a bound and trusts the count.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::element::Element;

/// The flag of a hexagonal tile that is turned. It stays behind when such a map is made orthogonal.
const TURNED_HEXAGON: u32 = 1 << 28;
/// The bits of a tile's number that say how it is flipped.
pub(super) const FLAGS: u32 = 0xf << 28;

/// What is wrong with some tiles. Each message reads on from the name of their layer or object.
#[derive(Debug, thiserror::Error)]
pub(super) enum TileError {
    #[error("has `{0}` for a tile")]
    NotANumber(String),
    #[error("has the unknown encoding `{0}`")]
    Encoding(String),
    #[error("has the unknown compression `{0}`")]
    Compression(String),
    #[error("has damaged tiles: {0}")]
    Damaged(String),
    #[error("has {cells} cells, but tiles for only {tiles}")]
    TooFew { cells: usize, tiles: usize },
    #[error("has more tiles than its {0} cells")]
    TooMany(usize),
    #[error("has tile {0}, which is in none of the map's tilesets")]
    Unknown(u32),
    #[error("takes the map over the limit of {0} layers of {edge} × {edge} cells", edge = embercast_world::limits::ROOM_EDGE)]
    OverLimit(usize),
}

/// How a layer's tiles are written.
pub(super) struct Packing {
    pub(super) encoding: String,
    pub(super) compression: String,
}

impl Packing {
    /// The `count` tiles in a `data` or `chunk` element, or what is wrong with them.
    pub(super) fn unpack(&self, holder: &Element, count: usize) -> Result<Vec<u32>, TileError> {
        let number = |text: &str| text.trim().parse().map_err(|_| TileError::NotANumber(text.trim().into()));
        let tiles: Vec<u32> = match self.encoding.as_str() {
            "" => {
                let tiles = holder.children.iter().filter(|child| child.name == "tile");
                tiles.map(|tile| number(tile.get("gid").unwrap_or("0"))).collect::<Result<_, _>>()?
            }
            "csv" => {
                let parts = holder.text.split([',', '\n']).filter(|part| !part.trim().is_empty());
                parts.map(number).collect::<Result<_, _>>()?
            }
            "base64" => self.unpack_bytes(&holder.text, count)?,
            other => return Err(TileError::Encoding(other.into())),
        };
        match tiles.len() {
            found if found < count => Err(TileError::TooFew { cells: count, tiles: found }),
            found if found > count => Err(TileError::TooMany(count)),
            _ => Ok(tiles.into_iter().map(|tile| tile & !TURNED_HEXAGON).collect()),
        }
    }

    fn unpack_bytes(&self, text: &str, count: usize) -> Result<Vec<u32>, TileError> {
        let damaged = |error: &dyn std::fmt::Display| TileError::Damaged(error.to_string());
        let digits: String = text.split_whitespace().collect();
        let packed = STANDARD.decode(digits).map_err(|error| damaged(&error))?;
        let packed = packed.as_slice();
        let reader: Box<dyn Read> = match self.compression.as_str() {
            "" => Box::new(packed),
            "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
            "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
            "zstd" => {
                Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|error| damaged(&error))?)
            }
            other => return Err(TileError::Compression(other.into())),
        };
        // One tile more than is due is enough to tell that there are too many.
        let mut bytes = Vec::new();
        let most = (count + 1) * size_of::<u32>();
        reader.take(most as u64).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
        Ok(bytes.as_chunks().0.iter().map(|tile| u32::from_le_bytes(*tile)).collect())
    }
}
