//! Reads Aseprite's own files: their tags, their durations, and each frame with its visible layers merged.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::layer::{LayerFlags, LayerType};
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::binary::raw_file::parse_raw_file;
use aseprite_loader::loader::{AsepriteFile, LayerSelection, Tag};
use embercast_world::folded;
use glam::UVec2;
use image::RgbaImage;

use super::{Outline, PictureError, check_length, check_size};

/// It follows the file's length.
const SIGNATURE: [u8; 2] = [0xe0, 0xa5];
/// The flag of a layer that is only traced over. The loader's own constant for it has the wrong value.
const REFERENCE_LAYER: u16 = 64;
const BYTES_IN_A_TEXEL: usize = 4;

pub(super) fn is_signed(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&SIGNATURE)
}

fn damaged(why: impl ToString) -> PictureError {
    PictureError::Damaged(why.to_string())
}

/// Refuses first what the loader would panic on, or misread.
fn open(bytes: &[u8]) -> Result<(AsepriteFile<'_>, UVec2), PictureError> {
    let raw = parse_raw_file(bytes).map_err(|_| damaged("it has been cut short, or written over"))?;
    let size = UVec2::new(raw.header.width.into(), raw.header.height.into());
    check_size(size)?;
    check_length(size, raw.frames.len())?;
    let mut layers = 0;
    for chunk in raw.frames.iter().flat_map(|frame| &frame.chunks) {
        match chunk {
            Chunk::Layer(layer) if !matches!(layer.layer_type, LayerType::Normal | LayerType::Group) => {
                return Err(PictureError::Tilemap(layer.name.into()));
            }
            Chunk::Layer(_) => layers += 1,
            Chunk::Cel(cel) if usize::from(cel.layer_index) >= layers => {
                return Err(damaged("a cel is on no layer"));
            }
            _ => {}
        }
    }
    // A damaged palette makes the loader panic, which should cost one picture and not the game.
    let loaded = std::panic::catch_unwind(|| AsepriteFile::load(bytes))
        .map_err(|_| damaged("its palette is wrong"))?;
    let file = loaded.map_err(damaged)?;
    if file.frames.is_empty() {
        return Err(damaged("it has no frames"));
    }
    Ok((file, size))
}

pub(super) fn outline(bytes: &[u8]) -> Result<Outline, PictureError> {
    let (file, size) = open(bytes)?;
    let durations = file.frames.iter().map(|frame| frame.duration.into()).collect();
    let tags = file.tags.iter().map(|tag| (folded(tag.name.trim()), played(tag, file.frames.len())));
    Ok(Outline { size, durations, tags: tags.filter(|(_, frames)| !frames.is_empty()).collect() })
}

/// One round of a tag's frames.
fn played(tag: &Tag, count: usize) -> Vec<u32> {
    use AnimationDirection::{PingPong, PingPongReverse, Reverse};
    let mut frames: Vec<u32> =
        tag.range.clone().map(u32::from).filter(|frame| (*frame as usize) < count).collect();
    if matches!(tag.direction, Reverse | PingPongReverse) {
        frames.reverse();
    }
    if matches!(tag.direction, PingPong | PingPongReverse) && frames.len() > 2 {
        let back: Vec<u32> = frames[1..frames.len() - 1].iter().rev().copied().collect();
        frames.extend(back);
    }
    frames
}

pub(super) fn frames(bytes: &[u8]) -> Result<Vec<RgbaImage>, PictureError> {
    let (mut file, size) = open(bytes)?;
    // Merging takes for granted that each cel can be unpacked.
    for (index, cel) in file.images.iter().enumerate() {
        check_length(UVec2::new(cel.width.into(), cel.height.into()), 1)?;
        let length = usize::from(cel.width) * usize::from(cel.height) * BYTES_IN_A_TEXEL;
        if !cel.compressed && cel.data.len() != length {
            return Err(damaged("a cel is not as large as it says"));
        }
        file.load_image(index, &mut vec![0; length]).map_err(damaged)?;
    }
    let shown = shown_layers(&file);
    let mut layers = file.layers.iter().zip(&shown);
    if let Some((layer, _)) =
        layers.find(|(layer, is_shown)| **is_shown && !is_merged_rightly(layer.blend_mode))
    {
        return Err(PictureError::Blending(layer.name.clone()));
    }
    let shown = LayerSelection::Mask(shown);
    let mut frames = Vec::new();
    for index in 0..file.frames.len() {
        // The loader heeds a layer's opacity, and not a cel's.
        for (place, layer) in file.layers.iter_mut().enumerate() {
            let of_cel = file.file.frames[index].cels[place].as_ref().map_or(u8::MAX, |cel| cel.opacity);
            layer.opacity = (u32::from(file.file.layers[place].opacity) * u32::from(of_cel) / 255) as u8;
        }
        let mut frame = RgbaImage::new(size.x, size.y);
        file.render_frame(index, &mut frame, &shown).map_err(damaged)?;
        frames.push(frame);
    }
    Ok(frames)
}

/// The loader's results for the others are not Aseprite's.
fn is_merged_rightly(mode: BlendMode) -> bool {
    use BlendMode::{Color, Hue, Luminosity, Saturation, SoftLight, Unknown};
    !matches!(mode, Color | Hue | Luminosity | Saturation | SoftLight | Unknown(_))
}

/// For each layer, whether Aseprite would export it: it is visible, in no hidden group, and not there for reference.
fn shown_layers(file: &AsepriteFile<'_>) -> Vec<bool> {
    let mut hidden_level: Option<u16> = None;
    let mut shown = Vec::new();
    for layer in &file.file.layers {
        hidden_level = hidden_level.filter(|level| layer.child_level > *level);
        if !layer.flags.contains(LayerFlags::VISIBLE) || layer.flags.bits() & REFERENCE_LAYER != 0 {
            hidden_level.get_or_insert(layer.child_level);
        }
        shown.push(hidden_level.is_none());
    }
    shown
}
