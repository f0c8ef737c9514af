//! Decodes a picture's file into its frames: one for a still, and several for an animated picture or an Aseprite file.

mod aseprite;

use std::io::Cursor;

use embercast_world::limits;
use glam::UVec2;
use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::{
    AnimationDecoder, DynamicImage, Frames, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage,
};

/// Browsers show a frame that asks for less than `SHORTEST_DELAY` for `USUAL_DELAY`, and artists draw for that. In
/// milliseconds.
const SHORTEST_DELAY: u32 = 11;
const USUAL_DELAY: u32 = 100;

/// Why a file gives no picture.
#[derive(Debug, thiserror::Error)]
pub(super) enum PictureError {
    #[error("this is not a PNG, a JPEG, a WebP, a GIF or an Aseprite file; save it as one")]
    OtherFormat,
    #[error("this picture is damaged: {0}")]
    Damaged(String),
    #[error("it is {} × {} texels; the limit is {edge} × {edge}", .0.x, .0.y, edge = limits::TEXTURE_EDGE)]
    TooLarge(UVec2),
    #[error(
        "it has more than the limit of {} frames, or of {} million texels in all",
        limits::SPRITE_FRAMES,
        limits::ROOM_TEXELS / 1_000_000
    )]
    TooLong,
    #[error("its layer `{0}` is a tilemap; in Aseprite, convert that to an ordinary layer")]
    Tilemap(String),
    #[error("the blend mode of its layer `{0}` can't be read; in Aseprite, merge that layer down")]
    Blending(String),
}

impl From<ImageError> for PictureError {
    fn from(error: ImageError) -> Self {
        Self::Damaged(error.to_string())
    }
}

/// What a file holds, but for its texels.
#[derive(Clone, Debug, Default)]
pub(super) struct Outline {
    pub(super) size: UVec2,
    /// How long each frame shows, in milliseconds. A still has none.
    pub(super) durations: Vec<u32>,
    /// Its named animations, each with its frames in the order in which they play.
    pub(super) tags: Vec<(String, Vec<u32>)>,
}

/// A file's outline. Of a still, only the header is read.
pub(super) fn outline(bytes: &[u8]) -> Result<Outline, PictureError> {
    if aseprite::is_signed(bytes) {
        return aseprite::outline(bytes);
    }
    let (format, size) = header(bytes)?;
    let mut durations = Vec::new();
    for frame in animation(bytes, format)?.into_iter().flatten() {
        check_length(size, durations.len() + 1)?;
        let (milliseconds, parts) = frame?.delay().numer_denom_ms();
        let delay = milliseconds / parts.max(1);
        durations.push(if delay < SHORTEST_DELAY { USUAL_DELAY } else { delay });
    }
    if durations.len() == 1 {
        durations.clear();
    }
    Ok(Outline { size, durations, tags: Vec::new() })
}

/// A file's frames: at least one. A still is the way up that a camera recorded for it.
pub(super) fn frames(bytes: &[u8]) -> Result<Vec<RgbaImage>, PictureError> {
    if aseprite::is_signed(bytes) {
        return aseprite::frames(bytes);
    }
    let (format, size) = header(bytes)?;
    let mut frames = Vec::new();
    for frame in animation(bytes, format)?.into_iter().flatten() {
        check_length(size, frames.len() + 1)?;
        frames.push(frame?.into_buffer());
    }
    if frames.is_empty() {
        let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
        let orientation = decoder.orientation()?;
        let mut still = DynamicImage::from_decoder(decoder)?;
        still.apply_orientation(orientation);
        frames.push(still.into_rgba8());
    }
    Ok(frames)
}

/// What the file holds decides its format, whatever it is called.
fn header(bytes: &[u8]) -> Result<(ImageFormat, UVec2), PictureError> {
    let format = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled);
    let format = format.ok_or(PictureError::OtherFormat)?;
    if format == ImageFormat::Jpeg && !is_whole_jpeg(bytes) {
        return Err(PictureError::Damaged("it has been cut short".into()));
    }
    let size = ImageReader::with_format(Cursor::new(bytes), format).into_dimensions()?.into();
    check_size(size).map(|()| (format, size))
}

fn animation(bytes: &[u8], format: ImageFormat) -> Result<Option<Frames<'_>>, ImageError> {
    match format {
        ImageFormat::Gif => Ok(Some(GifDecoder::new(Cursor::new(bytes))?.into_frames())),
        ImageFormat::Png => {
            let decoder = PngDecoder::new(Cursor::new(bytes))?;
            Ok(if decoder.is_apng()? { Some(decoder.apng()?.into_frames()) } else { None })
        }
        ImageFormat::WebP => {
            let decoder = WebPDecoder::new(Cursor::new(bytes))?;
            Ok(decoder.has_animation().then(|| decoder.into_frames()))
        }
        _ => Ok(None),
    }
}

fn check_size(size: UVec2) -> Result<(), PictureError> {
    let fits = size.min_element() > 0 && size.max_element() <= limits::TEXTURE_EDGE;
    if fits { Ok(()) } else { Err(PictureError::TooLarge(size)) }
}

fn check_length(size: UVec2, frames: usize) -> Result<(), PictureError> {
    let texels = u64::from(size.element_product()) * frames as u64;
    if frames > limits::SPRITE_FRAMES || texels > limits::ROOM_TEXELS {
        return Err(PictureError::TooLong);
    }
    Ok(())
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
