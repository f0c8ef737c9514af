//! A save's file: a line with the format and a checksum, two lines of JSON, and a PNG thumbnail.

use std::path::{Path, PathBuf};

use embercast_files::{Texture, read_bytes, write_file};
use embercast_sim::{Format1Snapshot, Sim, Snapshot};
use embercast_world::{Colour, Problem, Problems, limits};
use image::{ImageEncoder, ImageFormat, ImageReader};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::explored::Explored;
use crate::loading::Game;

const SIGNATURE: &str = "Embercast save ";
/// The newest version of the format.
const FORMAT: u32 = 2;
/// Texels along the longer edge of the largest thumbnail that is read.
const THUMBNAIL_EDGE: u32 = 512;

/// What a list of saves shows of one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    /// The version of Embercast that wrote it.
    pub engine: String,
    /// The id of its game.
    pub game: String,
    /// Each mod's id and version.
    pub mods: Vec<(String, String)>,
    /// What players call its room.
    pub place: String,
    /// How long it has been played.
    pub ticks: u64,
    /// When it was made, in milliseconds since 1970.
    pub time: u64,
}

/// The second line of JSON.
#[derive(Serialize, Deserialize)]
struct Contents<S> {
    sim: S,
    explored: Explored,
}

/// A save whose checksum holds.
#[derive(Clone, Debug)]
pub struct Save {
    /// What a list shows of it.
    pub summary: Summary,
    path: PathBuf,
    format: u32,
    state: Vec<u8>,
    thumbnail: Vec<u8>,
}

impl Save {
    /// A game as it is now.
    pub fn new(game: &Game, sim: &Sim, explored: &Explored) -> Self {
        let room = sim.stage().room();
        let summary = Summary {
            engine: env!("CARGO_PKG_VERSION").into(),
            game: game.project().id.clone(),
            mods: game
                .mods()
                .list()
                .iter()
                .map(|loaded| (loaded.id.clone(), loaded.version.clone()))
                .collect(),
            place: room.shown_title(),
            ticks: sim.ticks(),
            time: embercast_system::clock::since_1970().as_millis() as u64,
        };
        let state = Contents { sim: sim.snapshot(), explored: explored.clone() };
        let state = serde_json::to_vec(&state).expect("a snapshot's keys are strings");
        Self { summary, path: PathBuf::from("the save"), format: FORMAT, state, thumbnail: Vec::new() }
    }

    /// The same, with a picture of what the player saw.
    pub fn with_thumbnail(self, picture: &Texture) -> Self {
        Self { thumbnail: encode(picture).unwrap_or_default(), ..self }
    }

    /// Writes it, so that a failure leaves the earlier file whole.
    pub fn write(&self, path: &Path) -> Result<(), Problem> {
        let summary = serde_json::to_vec(&self.summary).expect("a summary's keys are strings");
        let body = [&summary[..], &self.state, &self.thumbnail].join(&b'\n');
        let heading = format!("{SIGNATURE}{} {:016x}\n", self.format, xxh3_64(&body));
        write_file(path, &[heading.as_bytes(), &body].concat(), SIGNATURE.as_bytes())
    }

    /// Reads a file, and refuses one that is cut, altered or of a later format.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let refuse = |why: &str| Problem::in_file(path, why);
        let bytes = read_bytes(path, limits::SAVE_BYTES)?;
        let damaged = || refuse("this save is damaged: it has been cut short or altered");
        let rest = bytes
            .strip_prefix(SIGNATURE.as_bytes())
            .ok_or_else(|| refuse("this is not an Embercast save"))?;
        let (heading, body) = split_line(rest).ok_or_else(damaged)?;
        let heading = std::str::from_utf8(heading).ok().and_then(|heading| heading.split_once(' '));
        let (format, checksum) = heading.ok_or_else(damaged)?;
        if format.parse::<u32>().is_ok_and(|format| format > FORMAT) {
            return Err(refuse(&format!(
                "this save has format {format}; this version of Embercast reads up to {FORMAT}"
            )));
        }
        let format = (1..=FORMAT).find(|known| format == known.to_string()).ok_or_else(damaged)?;
        if checksum != format!("{:016x}", xxh3_64(body)) {
            return Err(damaged());
        }
        let (summary, rest) = split_line(body).ok_or_else(damaged)?;
        let (state, thumbnail) = split_line(rest).ok_or_else(damaged)?;
        let summary = serde_json::from_slice(summary).map_err(|_| damaged())?;
        Ok(Self {
            summary,
            path: path.to_owned(),
            format,
            state: state.to_vec(),
            thumbnail: thumbnail.to_vec(),
        })
    }

    /// The game as it was saved, in the game's files as they are now; unless it is another game's, or a mod of it is missing.
    pub fn restore(&self, game: &Game) -> Result<(Sim, Explored), Problems> {
        let refuse = |why: String| Problems::from(Problem::in_file(&self.path, why));
        let own = &self.summary.game;
        let wanted = &game.project().id;
        if own != wanted {
            return Err(refuse(format!("this is a save of the game `{own}`, not of `{wanted}`")));
        }
        if let Some(lack) = game.mods().missing(self.summary.mods.iter().map(|(id, _)| id.as_str())) {
            return Err(refuse(format!("this save {lack}")));
        }
        let damaged = |error: serde_json::Error| refuse(format!("this save is damaged: {error}"));
        let (sim, mut explored) = if self.format == 1 {
            let contents: Contents<Format1Snapshot> = serde_json::from_slice(&self.state).map_err(damaged)?;
            (Sim::restore_format_1(&contents.sim, game)?, contents.explored)
        } else {
            let contents: Contents<Snapshot> = serde_json::from_slice(&self.state).map_err(damaged)?;
            (Sim::restore(&contents.sim, game)?, contents.explored)
        };
        explored.follow(&sim);
        Ok((sim, explored))
    }

    /// What the player saw, if that was kept.
    pub fn thumbnail(&self) -> Option<Texture> {
        let mut reader = ImageReader::with_format(std::io::Cursor::new(&self.thumbnail), ImageFormat::Png);
        let mut limits = image::Limits::default();
        limits.max_image_width = Some(THUMBNAIL_EDGE);
        limits.max_image_height = Some(THUMBNAIL_EDGE);
        reader.limits(limits);
        let picture = reader.decode().ok()?.into_rgb8();
        let texels = picture.pixels().map(|pixel| Colour { rgb: pixel.0, alpha: u8::MAX }.texel()).collect();
        Some(Texture { width: picture.width(), height: picture.height(), texels })
    }
}

fn split_line(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let end = bytes.iter().position(|byte| *byte == b'\n')?;
    Some((&bytes[..end], &bytes[end + 1..]))
}

fn encode(picture: &Texture) -> Option<Vec<u8>> {
    let rgb: Vec<u8> =
        picture.texels.iter().flat_map(|texel| texel.to_be_bytes().into_iter().skip(1)).collect();
    let mut png = Vec::new();
    let encoder = image::codecs::png::PngEncoder::new(&mut png);
    encoder.write_image(&rgb, picture.width, picture.height, image::ExtendedColorType::Rgb8).ok()?;
    Some(png)
}
