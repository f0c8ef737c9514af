//! Makes a game's texts ready to show: in the player's language, and with his own controls where those say `{controls.ACTION}`.

use std::ops::Range;
use std::sync::Arc;

use embercast_sim::{Blank, Text};
use embercast_words::{Filling, Words};
use embercast_world::{Problem, Source, units, unknown};

use super::controls::{Binding, Intent};

const OPENING: &str = "{controls.";
const CONTROLS: &str = "controls.";

/// The language to show texts in, and the controls to name for the device that the player has in his hands.
#[derive(Clone, Copy, Debug)]
pub struct Hints<'a> {
    pub(super) bindings: &'a [Binding],
    pub(super) words: &'a Words,
    pub(super) pad: bool,
    pub(super) touch: bool,
}

/// Each `{controls.WORD}` in a text: where it is, and its word.
fn blanks(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    text.match_indices(OPENING).filter_map(|(start, _)| {
        let rest = &text[start + OPENING.len()..];
        let length = rest.find(|letter: char| !letter.is_alphanumeric() && !"_-:".contains(letter))?;
        let end = start + OPENING.len() + length + 1;
        rest[length..].starts_with('}').then_some((start..end, &rest[..length]))
    })
}

impl Hints<'_> {
    fn binding(&self, word: &str) -> Option<&Binding> {
        self.bindings.iter().find(|binding| binding.word.eq_ignore_ascii_case(word))
    }

    /// Its first control on the device in use, or else on the other. A touch screen's buttons have their actions' names.
    fn label(&self, binding: &Binding) -> Option<String> {
        if self.touch {
            return Some(self.words.text(&binding.label).into_owned());
        }
        let in_hand = binding.controls.iter().find(|control| control.is_pad() == self.pad);
        Some(self.words.text(&in_hand.or(binding.controls.first())?.label()).into_owned())
    }

    /// What takes the place of `{controls.WORD}`, if that names an action.
    fn name_for(&self, word: &str) -> Option<String> {
        let binding = self.binding(word)?;
        let unset =
            || self.words.with("[{action}: not set]", &[("action", Filling::Text(binding.label.clone()))]);
        Some(self.label(binding).unwrap_or_else(unset))
    }

    /// The control to name for something, unless it has none.
    pub fn control(&self, intent: Intent) -> Option<String> {
        self.label(self.bindings.iter().find(|binding| binding.intent == intent)?)
    }

    /// A finished text as the player reads it. What names no action stays as it was written.
    pub fn fill(&self, text: &str) -> String {
        let text = &*self.words.text(text);
        let mut filled = String::new();
        let mut copied = 0;
        for (blank, word) in blanks(text) {
            let Some(name) = self.name_for(word) else { continue };
            filled += &text[copied..blank.start];
            filled += &name;
            copied = blank.end;
        }
        filled + &text[copied..]
    }

    /// A script's text as the player reads it.
    pub fn text(&self, text: &Text) -> String {
        if text.blanks.is_empty() {
            return self.fill(&text.template);
        }
        self.fill_with(&text.template, |blank| text.blank(blank).map(|value| self.filling(value)))
    }

    /// What a script's value shows as.
    pub fn filling(&self, value: &Blank) -> Filling {
        match value {
            Blank::Number(number) => Filling::Number(units::from_script_number(*number), number.to_string()),
            Blank::Text(inner) => Filling::Verbatim(self.text(inner)),
            Blank::Vector(_) => Filling::Verbatim(value.to_string()),
        }
    }

    /// A text that is written with blanks as the player reads it, with what `filling` gives for each one's name.
    pub fn fill_with(&self, written: &str, filling: impl FnMut(&str) -> Option<Filling>) -> String {
        self.fill_plural(written, written, filling)
    }

    /// The same for a text that is written twice: for a count of 1, and for any other.
    pub fn fill_plural(
        &self,
        one: &str,
        other: &str,
        mut filling: impl FnMut(&str) -> Option<Filling>,
    ) -> String {
        self.words.fill_plural(one, other, |blank| match blank.strip_prefix(CONTROLS) {
            Some(word) => self.name_for(word).map(Filling::Verbatim),
            None => filling(blank),
        })
    }

    /// Each place in a file that names no action.
    pub(crate) fn mistakes_in(&self, source: &Arc<Source>) -> Vec<Problem> {
        let known = || self.bindings.iter().map(|binding| binding.word.as_str());
        let wrong = blanks(source.text()).filter(|(_, word)| self.binding(word).is_none());
        wrong.map(|(blank, word)| source.problem(blank, unknown("action", word, known()))).collect()
    }
}
