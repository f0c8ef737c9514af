//! The files that an import wants to write, before any of them is on disk.

use std::path::Path;

use embercast_world::{Problem, limits};
use image::codecs::png::PngEncoder;
use image::imageops::{self, FilterType};
use image::{ExtendedColorType, ImageEncoder, RgbaImage};
use toml_edit::{DocumentMut, value};

use crate::Report;
use crate::room_file::RoomFile;

/// The renderer blends between texels. Pixel art is enlarged to this many along a cell, so that it stays crisp.
const CRISP_EDGE: u32 = 256;
/// The longest id that a project may have.
const ID_LENGTH: usize = 64;

/// Files by their paths in the project, which have `/` between their parts.
#[derive(Default)]
pub(crate) struct Draft {
    pub(crate) rooms: Vec<(String, Vec<u8>)>,
    /// Pictures, sounds and scripts.
    pub(crate) parts: Vec<(String, Vec<u8>)>,
    pub(crate) report: Report,
}

impl Draft {
    /// `source` is the file to blame if the room is over a limit.
    pub(crate) fn add_room(&mut self, id: &str, room: &RoomFile, source: &Path) -> Result<(), Problem> {
        let text = room.text();
        if text.len() > limits::TEXT_BYTES {
            let limit = limits::TEXT_BYTES >> 20;
            return Err(Problem::in_file(source, format!("its room would be over the limit of {limit} MiB")));
        }
        self.rooms.push((format!("rooms/{id}.toml"), text.into_bytes()));
        self.report.rooms.push(id.to_owned());
        Ok(())
    }

    pub(crate) fn add_picture(&mut self, path: String, picture: &RgbaImage) {
        let mut file = Vec::new();
        PngEncoder::new(&mut file)
            .write_image(picture, picture.width(), picture.height(), ExtendedColorType::Rgba8)
            .expect("a picture within the limits can be written to memory");
        self.parts.push((path, file));
        self.report.pictures += 1;
    }
}

/// A new project's `game.toml`.
pub(crate) fn settings(title: &str, start: &str) -> String {
    let lower = title.to_lowercase();
    let words: Vec<&str> =
        lower.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let id: String = words.join("-").chars().take(ID_LENGTH).collect();
    let mut file = DocumentMut::new();
    file["format"] = value(1);
    // Saves are kept by id, so titles in other alphabets must not all share one.
    file["id"] = value(if id.is_empty() { format!("game-{}", fingerprint(title.as_bytes())) } else { id });
    file["title"] = value(title);
    file["start"] = value(start);
    file.to_string()
}

/// Sixteen digits that stand for these bytes.
pub(crate) fn fingerprint(bytes: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytes))
}

/// The whole number by which a texture of this size is enlarged.
pub(crate) fn crisp_zoom(width: u32, height: u32) -> u32 {
    (CRISP_EDGE / width.max(height)).max(1)
}

/// A picture at another size. Enlarging keeps its pixels square; reducing blends them.
pub(crate) fn resized(picture: &RgbaImage, width: u32, height: u32) -> RgbaImage {
    let (from_width, from_height) = picture.dimensions();
    if width < from_width || height < from_height {
        return imageops::resize(picture, width, height, FilterType::Triangle);
    }
    RgbaImage::from_fn(width, height, |x, y| picture[(x * from_width / width, y * from_height / height)])
}
