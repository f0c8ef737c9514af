//! The language in force: looks a text up, chooses its plural form, and fills its blanks.

use std::borrow::Cow;
use std::cmp::Reverse;

use crate::blanks::{self, Piece};
use crate::{Language, Translation};

/// What takes a blank's place. It is never searched for blanks of its own.
#[derive(Clone, Debug, PartialEq)]
pub enum Filling {
    /// A number, and how it is shown. A text's first one chooses its plural form.
    Number(f64, String),
    /// One of the game's texts, which is translated in its turn.
    Text(String),
    /// Text that is the same in every language, such as a file's name.
    Verbatim(String),
}

impl Filling {
    /// A whole number.
    pub fn count(count: u64) -> Self {
        Self::Number(count as f64, count.to_string())
    }

    /// What a stretch of a finished text is taken for.
    fn guessed(text: &str) -> Self {
        match text.parse::<f64>() {
            Ok(number) if number.is_finite() => Self::Number(number, text.into()),
            _ => Self::Text(text.into()),
        }
    }
}

/// A game's texts in one language. By default, nothing is translated.
#[derive(Debug, Default)]
pub struct Words {
    language: Language,
    translations: Vec<Translation>,
    /// The most particular first.
    patterns: Vec<String>,
}

impl Words {
    /// The first of `translations` that has a text is used.
    ///
    /// A library hands over its texts with their blanks filled. They are known again by `patterns`.
    pub fn new(language: Language, translations: Vec<Translation>, mut patterns: Vec<String>) -> Self {
        let is_translated = |text: &str| translations.iter().any(|it| it.get(text, None).is_some());
        patterns.retain(|pattern| blanks::names(pattern).next().is_some() && is_translated(pattern));
        patterns.sort_by_cached_key(|pattern| Reverse(blanks::plain_part(pattern).len()));
        Self { language, translations, patterns }
    }

    /// The language that it is for.
    pub fn language(&self) -> &Language {
        &self.language
    }

    fn find(&self, text: &str, count: Option<f64>) -> Option<&str> {
        self.translations.iter().find_map(|translation| translation.get(text, count))
    }

    /// Whether a text, as it is written, has a translation.
    pub fn has(&self, written: &str) -> bool {
        self.find(written, None).is_some()
    }

    /// A finished text, translated. Braces in it mean nothing.
    pub fn text<'a>(&'a self, text: &'a str) -> Cow<'a, str> {
        if let Some(found) = self.find(text, None) {
            return found.into();
        }
        let by_pattern = self.patterns.iter().find_map(|pattern| {
            let values = blanks::matched(pattern, text)?;
            let filling = |blank: &str| values.iter().find(|(name, _)| *name == blank);
            Some(self.fill(pattern, |blank| filling(blank).map(|(_, value)| Filling::guessed(value))))
        });
        by_pattern.map_or(text.into(), Cow::Owned)
    }

    /// A text as it is written, translated, with what `filling` gives for each blank's name in that blank's place.
    ///
    /// Only the original's blanks are asked for, so a translation can read nothing else. Any other stays as written.
    pub fn fill(&self, written: &str, filling: impl FnMut(&str) -> Option<Filling>) -> String {
        self.fill_plural(written, written, filling)
    }

    /// The same for a text that is written twice: for a count of 1, and for any other.
    pub fn fill_plural(
        &self,
        one: &str,
        other: &str,
        mut filling: impl FnMut(&str) -> Option<Filling>,
    ) -> String {
        let mut values: Vec<(&str, Filling)> = Vec::new();
        for name in blanks::names(other).chain(blanks::names(one)) {
            if values.iter().all(|(known, _)| *known != name) {
                values.extend(filling(name).map(|value| (name, value)));
            }
        }
        let count = values.iter().find_map(|(_, value)| match value {
            Filling::Number(count, _) => Some(*count),
            Filling::Text(_) | Filling::Verbatim(_) => None,
        });
        let untranslated = if count.is_none_or(|count| count == 1.0) { one } else { other };
        let mut filled = String::new();
        for piece in blanks::pieces(self.find(one, count).unwrap_or(untranslated)) {
            filled += match piece {
                Piece::Plain(plain) => plain,
                Piece::Blank { name, written } => match values.iter().find(|(known, _)| *known == name) {
                    Some((_, Filling::Text(text))) => self.find(text, None).unwrap_or(text),
                    Some((_, Filling::Number(_, text) | Filling::Verbatim(text))) => text,
                    None => written,
                },
            };
        }
        filled
    }

    /// As [`fill`](Self::fill), with the values in a list.
    pub fn with(&self, written: &str, values: &[(&str, Filling)]) -> String {
        self.fill(written, |blank| values.iter().find(|(name, _)| *name == blank).map(|(_, it)| it.clone()))
    }
}
