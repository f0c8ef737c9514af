//! The pictures that come from the preview, as textures of the studio's window.

use std::sync::Arc;

use egui::{Color32, ColorImage, Context, TextureHandle, TextureOptions};

use super::messages::{Pose, Thumbnail, View};

/// A texture's or a sprite's thumbnail.
pub(crate) struct Picture {
    pub(crate) texture: TextureHandle,
    pub(crate) mean: Color32,
    /// A sprite's half width and height in the world, in cells.
    pub(crate) extent: [f64; 2],
}

impl Picture {
    pub(super) fn new(context: &Context, small: &Thumbnail) -> Self {
        let colour = |texel: &u32| {
            let [alpha, r, g, b] = texel.to_be_bytes();
            Color32::from_rgba_premultiplied(r, g, b, alpha)
        };
        let pixels: Vec<Color32> = small.texels.iter().map(colour).collect();
        let mean =
            |channel| (pixels.iter().map(|it| usize::from(it[channel])).sum::<usize>() / pixels.len()) as u8;
        let mean = Color32::from_rgb(mean(0), mean(1), mean(2));
        Self {
            texture: context.load_texture("art", ColorImage::new(small.size, pixels), TextureOptions::LINEAR),
            mean,
            extent: small.extent,
        }
    }
}

/// One of the game's frames.
pub(crate) struct Frame {
    pub(crate) image: Arc<ColorImage>,
    pub(crate) texture: TextureHandle,
    pub(crate) pose: Pose,
    pub(crate) view: View,
}

/// A panel's picture of the room.
#[derive(Default)]
pub(crate) struct Display {
    /// There is none while the panel is hidden.
    pub(crate) wanted: Option<View>,
    /// What was last asked for, and what was last answered, unless the room has changed since.
    pub(super) asked: Option<View>,
    pub(super) answered: Option<View>,
    pub(crate) frame: Option<Frame>,
    /// Why there is no frame.
    pub(crate) trouble: String,
}

impl Display {
    pub(super) fn show(&mut self, context: &Context, image: ColorImage, pose: Pose, view: View) {
        let image = Arc::new(image);
        let texture = match self.frame.take() {
            Some(Frame { mut texture, .. }) => {
                texture.set(image.clone(), TextureOptions::NEAREST);
                texture
            }
            None => context.load_texture("frame", image.clone(), TextureOptions::NEAREST),
        };
        self.frame = Some(Frame { image, texture, pose, view });
    }

    /// Whether it has what is wanted, at whatever tick.
    pub(super) fn is_current(&self) -> bool {
        let timeless = |view: &View| View { tick: view.tick.min(1), ..view.clone() };
        self.wanted.is_none() || self.wanted.as_ref().map(timeless) == self.answered.as_ref().map(timeless)
    }
}
