//! Colours, as files write them.

/// Red, green, blue and opacity, 0 to 255 each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour {
    /// Red, green and blue.
    pub rgb: [u8; 3],
    /// 255 hides what is behind it.
    pub alpha: u8,
}

impl Colour {
    /// White.
    pub const WHITE: Self = Self::hex(0xffffff);

    /// The opaque colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self { rgb: [r, g, b], alpha: u8::MAX }
    }

    /// This colour with another opacity.
    pub const fn with_alpha(self, alpha: u8) -> Self {
        Self { alpha, ..self }
    }

    /// Reads `#rgb`, `#rrggbb` or `#rrggbbaa`, in either letter case.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.trim().strip_prefix('#')?.chars().map(|digit| Some(digit.to_digit(16)? as u8));
        let digits: Vec<u8> = digits.collect::<Option<_>>()?;
        let pair = |at: usize| digits[at] * 16 + digits[at + 1];
        match digits[..] {
            [r, g, b] => Some(Self { rgb: [r * 17, g * 17, b * 17], alpha: u8::MAX }),
            [_, _, _, _, _, _] => Some(Self { rgb: [0, 2, 4].map(pair), alpha: u8::MAX }),
            [_, _, _, _, _, _, _, _] => Some(Self { rgb: [0, 2, 4].map(pair), alpha: pair(6) }),
            _ => None,
        }
    }

    /// The texel `0xAARRGGBB`, with its colour already multiplied by its opacity.
    pub fn texel(self) -> u32 {
        let [r, g, b] =
            self.rgb.map(|channel| ((u32::from(channel) * u32::from(self.alpha) + 127) / 255) as u8);
        u32::from_be_bytes([self.alpha, r, g, b])
    }
}
