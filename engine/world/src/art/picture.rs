//! Decodes one PNG or JPEG file.

use std::io::Cursor;
use std::path::PathBuf;

use glam::UVec2;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::{Colour, Folder, Problem, Texture, limits};

/// A picture's file, which is read once for its size and again for its texels, so that none is held meanwhile.
#[derive(Clone, Debug)]
pub(super) struct PictureFile<'a> {
    pub(super) folder: &'a Folder,
    pub(super) path: PathBuf,
}

impl PictureFile<'_> {
    pub(super) const EXTENSIONS: [&'static str; 3] = ["png", "jpg", "jpeg"];

    pub(super) fn problem(&self, message: impl Into<String>) -> Problem {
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
