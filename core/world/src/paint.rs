//! What covers a surface: a texture or a colour.

use toml::de::DeValue;

use crate::names::folded;
use crate::reader::Item;
use crate::{Colour, Located};

/// What covers a surface.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Paint {
    /// A picture, by its name in lower case.
    Texture(String),
    /// One flat colour.
    Flat(Colour),
}

impl Paint {
    /// A texture that the room didn't have to name.
    pub(crate) fn stock(name: &str) -> Located<Self> {
        Located { value: Self::Texture(name.to_owned()), span: 0..0 }
    }

    /// Reads a texture's name, or a colour if it starts with `#`.
    pub fn parse(text: &str) -> Option<Self> {
        match text.trim() {
            "" => None,
            colour if colour.starts_with('#') => Colour::parse(colour).map(Self::Flat),
            name => Some(Self::Texture(folded(name))),
        }
    }

    pub(crate) fn read(item: Item<'_>) -> Option<Located<Self>> {
        let paint = match item.raw() {
            DeValue::String(text) => Self::parse(text),
            _ => None,
        };
        Some(
            item.located(
                paint.or_else(|| item.expected("a texture's name, or a colour such as \"#ff0000\""))?,
            ),
        )
    }
}
