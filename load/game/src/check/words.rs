//! Checks a game's translations, and that its fonts have every character that it shows.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use embercast_words::{Phrase, Phrases};
use embercast_world::Problem;
use unicode_normalization::UnicodeNormalization;

use super::Findings;
use crate::loading::{Fonts, Game};

/// A language with no font lacks thousands. These are enough to say so.
const MOST_WARNINGS_IN_A_FILE: usize = 10;
const MOST_CHARACTERS_IN_A_WARNING: usize = 12;

/// `texts` are the game's own, which are shown when nothing translates them.
pub(super) fn check(game: &Game, texts: Phrases, findings: &mut Findings) {
    findings.problems.extend(game.broken_fonts().clone());
    let translations = game.languages().translations(&mut findings.problems);
    for translation in &translations {
        let (wrong, doubtful) = translation.mismatches();
        findings.problems.extend(wrong);
        findings.warnings.extend(doubtful.into_iter().map(Problem::into_warning));
    }
    let translated = translations.iter().flat_map(|translation| translation.phrases());
    findings.warnings.extend(missing_characters(game.fonts(), texts.into_iter().chain(translated)));
}

#[derive(Default)]
struct FileSoFar {
    characters: BTreeSet<char>,
    warnings: usize,
}

/// A character is named once for each file, where it is first used.
fn missing_characters(fonts: &Fonts, phrases: impl Iterator<Item = Phrase>) -> Vec<Problem> {
    let mut files: BTreeMap<PathBuf, FileSoFar> = BTreeMap::new();
    let mut found = Vec::new();
    for phrase in phrases {
        let file = phrase.place.as_ref().map_or("a mod".into(), |(source, _)| source.path().to_owned());
        let so_far = files.entry(file.clone()).or_default();
        let is_missing = |character: &char| {
            so_far.characters.insert(*character)
                && fonts.first_with(character.encode_utf8(&mut [0; 4])).is_none()
        };
        let missing: Vec<char> = phrase.letters().nfc().filter(is_missing).collect();
        if missing.is_empty() || so_far.warnings == MOST_WARNINGS_IN_A_FILE {
            continue;
        }
        so_far.warnings += 1;
        let message = format!("no font has {}; put one that does in `fonts`", listed(&missing));
        let problem = match phrase.place {
            Some((source, span)) => source.problem(span, message),
            None => Problem::in_file(file, message),
        };
        found.push(problem.into_warning());
    }
    found
}

fn listed(characters: &[char]) -> String {
    let (first, rest) = characters.split_at(characters.len().min(MOST_CHARACTERS_IN_A_WARNING));
    let named: Vec<String> = first.iter().map(|it| format!("`{it}` (U+{:04X})", u32::from(*it))).collect();
    match rest.len() {
        0 => named.join(", "),
        more => format!("{} or {more} more", named.join(", ")),
    }
}
