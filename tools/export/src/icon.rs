//! A game's icon, in the forms that Windows and macOS keep it in.

use std::io::Cursor;

use embercast_files::Project;
use embercast_world::Problem;
use image::imageops::{self, FilterType};
use image::{ImageFormat, Rgba, RgbaImage};

const LARGEST: u32 = 256;
const WINDOWS_EDGES: [u32; 5] = [LARGEST, 48, 32, 24, 16];
/// Each with the name that the format has for a PNG of that size.
const MACOS_EDGES: [(&[u8; 4], u32); 4] = [(b"ic08", LARGEST), (b"ic07", 128), (b"ic12", 64), (b"ic11", 32)];

/// A square picture.
pub(crate) struct Icon(RgbaImage);

impl Icon {
    /// The project's own, or else an ember.
    pub(crate) fn of(project: &Project) -> Result<Self, Problem> {
        let Some(picture) = embercast_game::icon(project)? else { return Ok(Self(ember())) };
        let edge = picture.width().max(picture.height());
        let mut square = RgbaImage::new(edge, edge);
        let margin = |length: u32| i64::from((edge - length) / 2);
        imageops::replace(&mut square, &picture, margin(picture.width()), margin(picture.height()));
        Ok(Self(square))
    }

    pub(crate) fn png(&self, edge: u32) -> Vec<u8> {
        // A small icon is pixel art, which stays sharp.
        let filter = if edge >= self.0.width() { FilterType::Nearest } else { FilterType::Triangle };
        let mut file = Cursor::new(Vec::new());
        let scaled = imageops::resize(&self.0, edge, edge, filter);
        scaled.write_to(&mut file, ImageFormat::Png).expect("memory takes any small picture");
        file.into_inner()
    }

    /// An `.ico` file: a header, an entry for each size, and then their pictures.
    pub(crate) fn for_windows(&self) -> Vec<u8> {
        const HEADER: usize = 6;
        const ENTRY: usize = 16;
        const PLANES_AND_BITS: [u8; 4] = [1, 0, 32, 0];
        let mut file = vec![0, 0, 1, 0, WINDOWS_EDGES.len() as u8, 0];
        let mut pictures = Vec::new();
        for edge in WINDOWS_EDGES {
            let png = self.png(edge);
            let start = HEADER + ENTRY * WINDOWS_EDGES.len() + pictures.len();
            // An edge of 256 is written as 0.
            file.extend([edge as u8, edge as u8, 0, 0]);
            file.extend(PLANES_AND_BITS);
            file.extend((png.len() as u32).to_le_bytes());
            file.extend((start as u32).to_le_bytes());
            pictures.extend(png);
        }
        [file, pictures].concat()
    }

    /// An `.icns` file: one chunk that holds a chunk for each size.
    pub(crate) fn for_macos(&self) -> Vec<u8> {
        const HEADER: u32 = 8;
        let chunk =
            |name: &[u8; 4], body: &[u8]| [name, &(HEADER + body.len() as u32).to_be_bytes(), body].concat();
        chunk(b"icns", &MACOS_EDGES.map(|(name, edge)| chunk(name, &self.png(edge))).concat())
    }
}

/// A glowing diamond on a dark tile with round corners.
fn ember() -> RgbaImage {
    const TILE: [f32; 3] = [30.0, 24.0, 28.0];
    const RIM: [f32; 3] = [226.0, 74.0, 24.0];
    const CORE: [f32; 3] = [255.0, 226.0, 130.0];
    const CORNER: f32 = 0.35;
    /// The diamond's half width and half height.
    const REACH: [f32; 2] = [0.52, 0.76];
    let half = LARGEST as f32 / 2.0;
    let mix = |from: [f32; 3], to: [f32; 3], share: f32| {
        [0, 1, 2].map(|part| from[part] + (to[part] - from[part]) * share.clamp(0.0, 1.0))
    };
    RgbaImage::from_fn(LARGEST, LARGEST, |x, y| {
        let [across, down] = [x, y].map(|at| ((at as f32 + 0.5) / half - 1.0).abs());
        let into_corner = (across - 1.0 + CORNER).max(0.0).hypot((down - 1.0 + CORNER).max(0.0));
        let opacity = ((CORNER - into_corner) * half).clamp(0.0, 1.0);
        let depth = 1.0 - across / REACH[0] - down / REACH[1];
        let [red, green, blue] =
            mix(TILE, mix(RIM, CORE, depth), depth * half * REACH[0]).map(|part| part as u8);
        Rgba([red, green, blue, (opacity * 255.0) as u8])
    })
}
