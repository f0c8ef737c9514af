//! The language that a player reads a game in.

use std::sync::Arc;

use embercast_words::{Language, Words};
use embercast_world::Problems;

use crate::loading::Languages;

/// Its key in a file of settings.
pub(super) const KEY: &str = "language";

/// The language in force, and those that it can be changed to.
#[derive(Clone, Debug)]
pub(super) struct LanguageSetting {
    languages: Languages,
    pub(super) words: Arc<Words>,
    /// Whether the player has changed it since the game was opened, and since it was last written.
    is_changed: bool,
    is_unwritten: bool,
}

impl LanguageSetting {
    /// `named` are the codes that the files of settings give, the one that counts most first.
    pub(super) fn open<'a>(
        languages: &Languages,
        mut named: impl Iterator<Item = &'a String>,
        problems: &mut Problems,
    ) -> Self {
        let language = languages.choose(named.find_map(|code| languages.find(code).ok()));
        let words = Arc::new(languages.words(&language, problems));
        Self { languages: languages.clone(), words, is_changed: false, is_unwritten: false }
    }

    pub(super) fn has_choice(&self) -> bool {
        self.languages.known().len() > 1
    }

    fn change_to(&mut self, language: &Language) {
        self.words = Arc::new(self.languages.words(language, &mut Problems::default()));
        self.is_changed = true;
    }

    pub(super) fn step(&mut self, by: i32) {
        let known = self.languages.known();
        let now = known.iter().position(|language| language == self.words.language()).unwrap_or(0);
        let next = known[(now as i32 + by).rem_euclid(known.len() as i32) as usize].clone();
        self.change_to(&next);
        self.is_unwritten = true;
    }

    /// Keeps what the player chose before the game was opened again, if the game still has it.
    pub(super) fn carry_over(&mut self, before: &Self) {
        let language = before.words.language();
        if before.is_changed && self.languages.known().contains(language) {
            self.change_to(language);
            self.is_unwritten = before.is_unwritten;
        }
    }

    /// Its key and value, if those are yet to be written.
    pub(super) fn take_change(&mut self) -> Option<(&'static str, toml_edit::Value)> {
        std::mem::take(&mut self.is_unwritten).then(|| (KEY, self.words.language().code().into()))
    }
}
