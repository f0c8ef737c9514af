//! A text with values in it, kept apart so that it can be translated when it is shown.

use std::fmt;

use embercast_script::{Piece, Store, pieces};
use gameplay_api::{Name, Number, Value, Vec3};

/// The most bytes that a text may have once its blanks are filled.
pub(crate) const TEXT_LIMIT: usize = 16_384;

/// A text as it was written, and the values that fill it. It displays filled in, and not translated.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    /// As it was written, such as `{player.coins} coins`.
    pub template: String,
    /// What stands between each pair of braces that has a value, trimmed, and that value.
    pub blanks: Vec<(String, Blank)>,
}

/// What fills a blank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Blank {
    /// A number.
    Number(Number),
    /// A place or a velocity.
    Vector(Vec3),
    /// A name or another text, which is translated in its turn.
    Text(Text),
}

/// A text is longer than the limit.
#[derive(Debug, thiserror::Error)]
#[error("this text passes the limit of {TEXT_LIMIT} bytes")]
pub(crate) struct TooLong;

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        Self { template: words.to_owned(), blanks: Vec::new() }
    }
}

impl Text {
    /// The value for what stands between some braces.
    pub fn blank(&self, inside: &str) -> Option<&Blank> {
        self.blanks.iter().find(|(known, _)| known == inside.trim()).map(|(_, value)| value)
    }

    /// From the arguments of [`Builtin::Fill`](embercast_script::Builtin::Fill), with its words filled in.
    pub(crate) fn filled<'a>(
        arguments: &[Value],
        store: &Store,
        spelling: impl Fn(Name) -> Option<&'a str>,
        text_of: impl Fn(Name) -> Text,
    ) -> Result<(Self, String), TooLong> {
        // A template or a key may be spelt as some other text is once it is filled in, and is not that text.
        let written = |name: Value| spelling(name.into()).unwrap_or_default().to_owned();
        let mut text = Self { template: written(arguments[0]), blanks: Vec::new() };
        for pair in arguments[1..].chunks(2) {
            text.blanks.push((written(pair[0]), Blank::of(pair[1], store, &text_of)?));
        }
        text.within_limit().map(|words| (text, words))
    }

    /// Its words filled in.
    pub(crate) fn within_limit(&self) -> Result<String, TooLong> {
        let mut words = String::new();
        for piece in self.words() {
            words.push_str(&piece);
            if words.len() > TEXT_LIMIT {
                return Err(TooLong);
            }
        }
        Ok(words)
    }

    /// With the texts in its blanks filled in, so that texts never lie more than three deep.
    fn flattened(mut self) -> Self {
        for (_, blank) in &mut self.blanks {
            if let Blank::Text(inner) = blank {
                *inner = inner.to_string().as_str().into();
            }
        }
        self
    }

    /// One with no values is all as it was written, braces too.
    fn words(&self) -> impl Iterator<Item = String> {
        let whole = self.blanks.is_empty().then(|| self.template.clone());
        let cut = pieces(if whole.is_some() { "" } else { &self.template });
        whole.into_iter().chain(cut.map(|piece| match piece {
            Piece::Words(words) => words.to_owned(),
            Piece::Blank(span) => {
                let inside = &self.template[span];
                self.blank(inside).map_or_else(|| format!("{{{inside}}}"), Blank::to_string)
            }
        }))
    }
}

impl Blank {
    pub(crate) fn of(value: Value, store: &Store, text_of: &dyn Fn(Name) -> Text) -> Result<Self, TooLong> {
        let plain = |value: Value| match value {
            Value::Number(number) => Self::Number(number),
            Value::Vector(vector) => Self::Vector(vector),
            other => Self::Text(text_of(other.into()).flattened()),
        };
        match value {
            Value::List(..) | Value::Map(..) => listed(value, store, plain).map(Self::Text),
            _ => Ok(plain(value)),
        }
    }

    pub(crate) fn into_text(self) -> Text {
        self.to_string().as_str().into()
    }
}

/// A list's items, or a map's keys and values, with commas between.
fn listed(collection: Value, store: &Store, plain: impl Fn(Value) -> Blank) -> Result<Text, TooLong> {
    let mut words = String::new();
    for (place, value) in store.items(collection).iter().enumerate() {
        let is_value = matches!(collection, Value::Map(..)) && place % 2 == 1;
        if place > 0 {
            words.push_str(if is_value { ": " } else { ", " });
        }
        words.push_str(&plain(*value).to_string());
        if words.len() > TEXT_LIMIT {
            return Err(TooLong);
        }
    }
    Ok(words.as_str().into())
}

impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.words().try_for_each(|words| out.write_str(&words))
    }
}

impl fmt::Display for Blank {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(out),
            Self::Vector(Vec3 { x, y, z }) => {
                write!(out, "({}, {}, {})", Number::from(*x), Number::from(*y), Number::from(*z))
            }
            Self::Text(text) => text.fmt(out),
        }
    }
}
