//! Decodes one PNG or JPEG file.

use std::hash::{Hash, Hasher};
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Arc;

use embercast_world::{Colour, Problem, limits};
use glam::UVec2;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::{Folder, Texture};

/// A picture's file, which is read once for its size and again for its texels, so that none is held meanwhile.
#[derive(Clone, Debug)]
pub(super) struct PictureFile {
    pub(super) folder: Arc<Folder>,
    pub(super) path: PathBuf,
}

impl PartialEq for PictureFile {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.folder, &other.folder) && self.path == other.path
    }
}

impl Eq for PictureFile {}

impl Hash for PictureFile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.path.hash(state);
    }
}

impl PictureFile {
    fn problem(&self, message: impl Into<String>) -> Problem {
        Problem::in_file(self.folder.shown(&self.path), message)
    }

    fn damaged(&self, error: &image::ImageError) -> Problem {
        self.problem(format!("this picture is damaged: {error}"))
    }

    /// Reads the header. What the file holds decides its format, whatever it is called.
    fn open(&self) -> Result<impl ImageDecoder + use<>, Problem> {
        let bytes = self.folder.read(&self.path, limits::PICTURE_BYTES)?;
        let format = match image::guess_format(&bytes) {
            Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) => format,
            _ => return Err(self.problem("this is neither a PNG nor a JPEG picture; save it as one")),
        };
        if format == ImageFormat::Jpeg && !is_whole_jpeg(&bytes) {
            return Err(self.problem("this picture is damaged: it has been cut short"));
        }
        let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder();
        let decoder = decoder.map_err(|error| self.damaged(&error))?;
        let ((width, height), edge) = (decoder.dimensions(), limits::TEXTURE_EDGE);
        if !(1..=edge).contains(&width) || !(1..=edge).contains(&height) {
            return Err(
                self.problem(format!("it is {width} × {height} texels; the limit is {edge} × {edge}"))
            );
        }
        Ok(decoder)
    }

    /// The width and height that the header promises.
    pub(super) fn size(&self) -> Result<UVec2, Problem> {
        Ok(self.open()?.dimensions().into())
    }

    /// The picture, the way up that a camera recorded for it.
    pub(super) fn decode(&self) -> Result<Texture, Problem> {
        let mut decoder = self.open()?;
        let orientation = decoder.orientation().map_err(|error| self.damaged(&error))?;
        let mut picture = DynamicImage::from_decoder(decoder).map_err(|error| self.damaged(&error))?;
        picture.apply_orientation(orientation);
        let picture = picture.into_rgba8();
        let texel =
            |&image::Rgba([r, g, b, alpha]): &image::Rgba<u8>| Colour { rgb: [r, g, b], alpha }.texel();
        Ok(Texture {
            width: picture.width(),
            height: picture.height(),
            texels: picture.pixels().map(texel).collect(),
        })
    }
}

/// Whether a JPEG goes on to the marker that ends it. The decoder fills in the rest of one that doesn't, in silence.
fn is_whole_jpeg(mut bytes: &[u8]) -> bool {
    const MARKER: u8 = 0xff;
    const END_OF_IMAGE: u8 = 0xd9;
    loop {
        bytes = match bytes {
            [MARKER, END_OF_IMAGE, ..] => return true,
            // A segment states its length, and may hold a thumbnail that has an end of its own.
            [MARKER, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                let length = usize::from(u16::from_be_bytes([*high, *low]));
                bytes.get(2 + length..).unwrap_or_default()
            }
            [_, rest @ ..] => rest,
            [] => return false,
        };
    }
}
