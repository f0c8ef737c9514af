//! Writes a picture. Every export carries the WebPs, so they are made as small as they can be unnoticed.

use std::fs;
use std::path::Path;

use anyhow::anyhow;
use image::DynamicImage;
use webp::{Encoder, PixelLayout, WebPConfig};

use super::demo::is_grainy;
use super::stock::SKIES;

/// How closely a file keeps what was painted. None keeps the colour of a texel that is quite clear.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fidelity {
    Exact,
    /// Where the grain is much stronger than that, a level may be off by 2 of 255. It saves a third.
    Near,
    /// Lossy, at its finest. In a smooth picture a level is off by less than 1 on average, and it saves more than half.
    Smooth,
    /// Lossy. In a large, grainy picture a level is off by 3 on average, which the grain hides, and it saves two thirds.
    Grainy,
}

impl Fidelity {
    /// Sprites, masks and normal maps have too little grain to get any smaller.
    pub(super) fn of(file: &Path) -> Self {
        let is_in = |folder: &str| file.iter().any(|part| part == folder);
        if is_grainy(file) && !is_in("glow") {
            Self::Grainy
        } else if !is_in("textures") || is_in("glow") || is_in("normal") {
            Self::Exact
        } else if SKIES.iter().any(|(name, _)| file.file_stem().is_some_and(|stem| stem == *name)) {
            Self::Smooth
        } else {
            Self::Near
        }
    }
}

pub(super) fn write(path: &Path, image: &DynamicImage, fidelity: Fidelity) -> anyhow::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    if path.extension().is_some_and(|extension| extension == "png") {
        return Ok(image.save(path)?);
    }
    let usual = WebPConfig::new().map_err(|()| anyhow!("libwebp is of another version"))?;
    let finest = WebPConfig { method: 5, quality: 100.0, ..usual };
    let config = match fidelity {
        Fidelity::Exact => WebPConfig { lossless: 1, ..finest },
        Fidelity::Near => WebPConfig { lossless: 1, near_lossless: 60, ..finest },
        Fidelity::Smooth => WebPConfig { use_sharp_yuv: 1, sns_strength: 0, filter_strength: 0, ..finest },
        Fidelity::Grainy => WebPConfig { quality: 92.0, use_sharp_yuv: 1, filter_strength: 0, ..finest },
    };
    let layout = if image.color().has_alpha() { PixelLayout::Rgba } else { PixelLayout::Rgb };
    let encoder = Encoder::new(image.as_bytes(), layout, image.width(), image.height());
    let encoded = encoder.encode_advanced(&config).map_err(|error| anyhow!("{error:?}"))?;
    Ok(fs::write(path, &*encoded)?)
}
