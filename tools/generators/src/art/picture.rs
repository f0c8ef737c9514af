//! A picture being painted, and its conversion to eight bits.

use image::{DynamicImage, Rgba, RgbaImage};

use super::math::{Colour, V2, mix, rgb, slope, v2};

/// A colour with straight alpha.
#[derive(Clone, Copy)]
pub(super) struct Pixel {
    pub colour: Colour,
    pub alpha: f32,
    /// How much of the colour is its own light: 0 to 1.
    pub glow: f32,
}

impl Pixel {
    pub(super) const CLEAR: Self = Self { colour: rgb(0), alpha: 0.0, glow: 0.0 };

    pub(super) fn new(colour: Colour, alpha: f32) -> Self {
        Self { colour, alpha, glow: 0.0 }
    }

    /// A colour that is all its own light.
    pub(super) fn fire(colour: Colour, alpha: f32) -> Self {
        Self { colour, alpha, glow: 1.0 }
    }

    pub(super) fn opaque(colour: Colour) -> Self {
        Self::new(colour, 1.0)
    }

    pub(super) fn over(self, under: Self) -> Self {
        let alpha = self.alpha + under.alpha * (1.0 - self.alpha);
        let share = self.alpha / alpha.max(1e-6);
        Self { colour: under.colour.mix(self.colour, share), alpha, glow: mix(under.glow, self.glow, share) }
    }

    /// Weighted by alpha, so that clear samples lend no colour.
    pub(super) fn mean(samples: &[Self]) -> Self {
        let alpha: f32 = samples.iter().map(|s| s.alpha).sum();
        let colour = samples.iter().fold(rgb(0), |sum, s| sum + s.colour.map(|c| c.min(1.0)) * s.alpha);
        let glow = samples.iter().map(|s| s.glow * s.alpha).sum::<f32>() / alpha.max(1e-6);
        Self { colour: colour * (1.0 / alpha.max(1e-6)), alpha: alpha / samples.len() as f32, glow }
    }
}

pub(super) struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<Pixel>,
}

impl Picture {
    /// Paints by column and row.
    pub(super) fn new([width, height]: [usize; 2], paint: impl Fn(usize, usize) -> Pixel) -> Self {
        Self { width, height, pixels: (0..width * height).map(|n| paint(n % width, n / width)).collect() }
    }

    /// Paints in sprite space: texels right of and up from the middle of the bottom edge.
    pub(super) fn sprite(size: [usize; 2], paint: impl Fn(V2) -> Pixel) -> Self {
        let origin = v2(size[0] as f32 / 2.0, size[1] as f32);
        Self::new(size, |x, y| paint(v2(x as f32 + 0.5 - origin.x, origin.y - y as f32 - 0.5)))
    }

    /// Lays `paint` over the picture, in sprite space.
    pub(super) fn overlaid(&self, paint: impl Fn(V2) -> Pixel) -> Self {
        Self::sprite([self.width, self.height], paint).over(self)
    }

    /// Lays this picture over another of its size.
    pub(super) fn over(mut self, under: &Self) -> Self {
        self.pixels.iter_mut().zip(&under.pixels).for_each(|(top, &under)| *top = top.over(under));
        self
    }

    /// Without its clear margins. It stays centred, and loses at most `spare` rows from the bottom.
    pub(super) fn trimmed(&self, spare: usize) -> Self {
        let (mut side, mut top, mut bottom) = (self.width / 2, self.height, self.height - spare);
        for (n, _) in self.pixels.iter().enumerate().filter(|(_, pixel)| pixel.alpha > 0.004) {
            let (x, y) = (n % self.width, n / self.width);
            side = side.min(x).min(self.width - 1 - x);
            top = top.min(y);
            bottom = bottom.max(y + 1);
        }
        Self::new([self.width - 2 * side, bottom - top], |x, y| {
            self.pixels[(top + y) * self.width + side + x]
        })
    }

    /// Brightened, and edged with a glow that fades out over `reach` texels. It grows by that on every side.
    pub(super) fn haloed(&self, colour: Colour, reach: usize) -> Self {
        let shown = self.pixels.iter().enumerate().filter(|(_, pixel)| pixel.alpha > 0.5);
        let shown: Vec<_> = shown
            .map(|(n, _)| v2((n % self.width + reach) as f32, (n / self.width + reach) as f32))
            .collect();
        Self::new([self.width + 2 * reach, self.height + 2 * reach], |x, y| {
            let gap = shown.iter().map(|&p| (p - v2(x as f32, y as f32)).length()).fold(f32::MAX, f32::min);
            if gap == 0.0 {
                return Pixel::opaque(self.pixels[(y - reach) * self.width + x - reach].colour * 1.2);
            }
            let near = slope(reach as f32 + 1.0, 1.0, gap);
            Pixel::new(colour, 0.6 * near * near)
        })
    }

    /// With each texel either clear or opaque: magnified, half-clear ones would look like a smear.
    pub(super) fn hard_edged(mut self) -> Self {
        for pixel in &mut self.pixels {
            *pixel = if pixel.alpha < 0.5 { Pixel::CLEAR } else { Pixel { alpha: 1.0, ..*pixel } };
        }
        self
    }

    /// Centred in a picture of another size.
    pub(super) fn centred(&self, [width, height]: [usize; 2]) -> Self {
        Self::new([width, height], |x, y| {
            let column = (x + self.width / 2).checked_sub(width / 2).filter(|&column| column < self.width);
            let row = (y + self.height / 2).checked_sub(height / 2).filter(|&row| row < self.height);
            column.zip(row).map_or(Pixel::CLEAR, |(column, row)| self.pixels[row * self.width + column])
        })
    }

    /// White where it glows, and black where it doesn't.
    pub(super) fn glow_mask(mut self) -> Self {
        self.pixels.iter_mut().for_each(|pixel| *pixel = Pixel::opaque(rgb(0xffffff) * pixel.glow));
        self
    }

    /// RGB if every pixel is opaque, and RGBA if not.
    pub(super) fn to_image(&self) -> DynamicImage {
        let level = |x: f32| (x * 255.0 + 0.5) as u8;
        let image = RgbaImage::from_fn(self.width as u32, self.height as u32, |x, y| {
            let Pixel { colour, alpha, .. } = self.pixels[y as usize * self.width + x as usize];
            Rgba([colour.x, colour.y, colour.z, alpha].map(level))
        });
        let opaque = image.pixels().all(|pixel| pixel[3] == u8::MAX);
        let image = DynamicImage::from(image);
        if opaque { image.to_rgb8().into() } else { image }
    }
}
