//! One picture in a file: all of it, one of its frames, or one tile of a sheet.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use embercast_world::{Colour, Problem, limits};
use glam::UVec2;
use image::RgbaImage;

use super::reel::{self, Outline, PictureError};
use crate::{Folder, Texture};

/// A picture's file. It is read once for its outline, which is kept, and again for its texels, which are not.
#[derive(Debug)]
pub(super) struct PictureFile {
    pub(super) folder: Arc<Folder>,
    pub(super) path: PathBuf,
    outline: OnceLock<Result<Outline, Problem>>,
}

impl PictureFile {
    pub(super) fn problem(&self, message: impl Into<String>) -> Problem {
        Problem::in_file(self.folder.shown(&self.path), message)
    }

    fn read<T>(&self, decode: fn(&[u8]) -> Result<T, PictureError>) -> Result<T, Problem> {
        decode(&self.folder.read(&self.path, limits::PICTURE_BYTES)?)
            .map_err(|error| self.problem(error.to_string()))
    }

    pub(super) fn outline(&self) -> Result<&Outline, Problem> {
        self.outline.get_or_init(|| self.read(reel::outline)).as_ref().map_err(Problem::clone)
    }

    pub(super) fn frames(&self) -> Result<Vec<RgbaImage>, Problem> {
        self.read(reel::frames)
    }

    /// Whether it came with the engine. Each of those is a still.
    pub(super) fn is_stock(&self) -> bool {
        self.folder.is_stock()
    }
}

/// Which part of a file is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Cut {
    /// It counts on round a file that has fewer, as a still mask of an animation has.
    pub(super) frame: u32,
    /// The columns and rows that the frame is cut into, and which of those tiles this is, row by row.
    pub(super) tiles: UVec2,
    pub(super) tile: u32,
    /// Whether left and right change places.
    pub(super) mirrored: bool,
}

impl Cut {
    pub(super) const WHOLE: Self = Self { frame: 0, tiles: UVec2::ONE, tile: 0, mirrored: false };

    fn size_in(self, whole: UVec2) -> UVec2 {
        (whole / self.tiles).max(UVec2::ONE)
    }

    pub(super) fn of(self, frames: &[RgbaImage]) -> Texture {
        let frame = &frames[self.frame as usize % frames.len()];
        let whole = UVec2::from(frame.dimensions());
        let size = self.size_in(whole);
        let corner = UVec2::new(self.tile % self.tiles.x, self.tile / self.tiles.x) * whole / self.tiles;
        let mut texels = Vec::with_capacity(size.element_product() as usize);
        for y in 0..size.y {
            for x in 0..size.x {
                let column = if self.mirrored { size.x - 1 - x } else { x };
                let [r, g, b, alpha] = frame.get_pixel(corner.x + column, corner.y + y).0;
                texels.push(Colour { rgb: [r, g, b], alpha }.texel());
            }
        }
        Texture { width: size.x, height: size.y, texels }
    }
}

/// One picture in a file.
#[derive(Clone, Debug)]
pub(super) struct Picture {
    pub(super) file: Arc<PictureFile>,
    pub(super) cut: Cut,
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.file, &other.file) && self.cut == other.cut
    }
}

impl Eq for Picture {}

impl Hash for Picture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.file.path, self.cut).hash(state);
    }
}

impl Picture {
    /// All of a file's first frame.
    pub(super) fn new(folder: Arc<Folder>, path: PathBuf) -> Self {
        Self { file: Arc::new(PictureFile { folder, path, outline: OnceLock::new() }), cut: Cut::WHOLE }
    }

    /// The width and height that the header promises.
    pub(super) fn size(&self) -> Result<UVec2, Problem> {
        Ok(self.cut.size_in(self.file.outline()?.size))
    }

    pub(super) fn decode(&self, shared: &SharedFiles) -> Result<Texture, Problem> {
        if self.cut.frame == 0 && self.cut.tiles == UVec2::ONE {
            return Ok(self.cut.of(&self.file.frames()?));
        }
        let place = shared.place_of(&self.file);
        let frames = place.get_or_init(|| self.file.frames()).as_ref().map_err(Problem::clone)?;
        Ok(self.cut.of(frames))
    }
}

type DecodedFile = Arc<OnceLock<Result<Vec<RgbaImage>, Problem>>>;

/// The files that several pictures are cut from, each decoded once while a batch of pictures is.
#[derive(Debug, Default)]
pub(super) struct SharedFiles(Mutex<HashMap<PathBuf, DecodedFile>>);

impl SharedFiles {
    fn place_of(&self, file: &PictureFile) -> DecodedFile {
        let mut places = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        places.entry(file.folder.shown(&file.path)).or_default().clone()
    }
}
