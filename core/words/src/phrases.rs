//! The texts that a player can see, gathered and written as a `.pot` file for translators.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use embercast_world::{Problems, Source, Span};

use crate::{blanks, po};

/// What follows the first line. A translator's tool fills in the language and its plural forms.
const HEADER: &str = r#"# Keep what stands between {braces} as it is: a value takes its place.
msgid ""
msgstr ""
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\n"
"#;

/// A text that a player can see, as it is written.
#[derive(Clone, Debug)]
pub struct Phrase {
    /// With its blanks.
    pub text: String,
    /// Where it is written, if that is in a file.
    pub place: Option<(Arc<Source>, Span)>,
    /// What it is for a count other than 1, if a number fills one of its blanks. That may be the same text.
    pub plural: Option<String>,
}

impl Phrase {
    /// One that is in no file, and has no number.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), place: None, plural: None }
    }

    /// The same, written at this place.
    pub fn at(self, source: &Arc<Source>, span: Span) -> Self {
        Self { place: Some((source.clone(), span)), ..self }
    }

    /// The same, with plural forms if it `counts` something.
    pub fn counting(self, counts: bool) -> Self {
        Self { plural: counts.then(|| self.text.clone()), ..self }
    }

    /// All that it shows but for its blanks.
    pub fn letters(&self) -> String {
        blanks::plain_part(&self.text)
    }
}

/// Texts, in the order that they were found in.
#[derive(Clone, Debug, Default)]
pub struct Phrases(Vec<Phrase>);

impl Phrases {
    /// The first line of a `.pot` file that was written here, by which it is known and may be replaced.
    pub const HEADING: &str = "# The texts of a game, gathered by Embercast.";

    /// Those of a `.pot` file. What is wrong with it is added to `problems`.
    pub fn read(source: &Arc<Source>, problems: &mut Problems) -> Self {
        let phrase = |entry: po::Entry| {
            let id = entry.id.filter(|id| !id.is_empty())?;
            let plural = entry.plural.map(|plural| plural.value);
            Some(Phrase { plural, ..Phrase::new(id.value).at(source, id.span) })
        };
        Self(po::read(source, problems).into_iter().filter_map(phrase).collect())
    }

    /// Each of them. A text that is written in several places comes once for each.
    pub fn iter(&self) -> impl Iterator<Item = &Phrase> {
        self.0.iter()
    }

    /// Each different text that has something to translate, with all of its places.
    pub fn distinct(&self) -> Vec<Vec<&Phrase>> {
        let mut groups: Vec<Vec<&Phrase>> = Vec::new();
        let mut by_text = BTreeMap::new();
        for phrase in self.iter().filter(|phrase| phrase.letters().contains(char::is_alphabetic)) {
            let index = *by_text.entry(&phrase.text).or_insert(groups.len());
            groups.resize_with(groups.len().max(index + 1), Vec::new);
            groups[index].push(phrase);
        }
        groups
    }

    /// A `.pot` file of them, which names files from `root`. The same texts always give the same file.
    pub fn to_pot(&self, root: &Path) -> String {
        let mut pot = format!("{}\n{HEADER}", Self::HEADING);
        for group in self.distinct() {
            pot.push('\n');
            let places = group.iter().filter_map(|phrase| phrase.place.as_ref());
            let places: BTreeSet<(String, usize)> = places
                .map(|(source, span)| (named(source.path(), root), source.line_of(span.start)))
                .collect();
            for (file, line) in places {
                pot += &format!("#: {file}:{line}\n");
            }
            let text = po::quoted(&group[0].text);
            pot += &match group.iter().find_map(|phrase| phrase.plural.as_deref()).map(po::quoted) {
                Some(plural) => {
                    format!("msgid {text}\nmsgid_plural {plural}\nmsgstr[0] \"\"\nmsgstr[1] \"\"\n")
                }
                None => format!("msgid {text}\nmsgstr \"\"\n"),
            };
        }
        pot
    }
}

fn named(file: &Path, root: &Path) -> String {
    let inner = file.strip_prefix(root).unwrap_or(file);
    inner.to_string_lossy().replace('\\', "/").replace(char::is_control, " ")
}

impl Extend<Phrase> for Phrases {
    fn extend<I: IntoIterator<Item = Phrase>>(&mut self, phrases: I) {
        self.0.extend(phrases);
    }
}

impl IntoIterator for Phrases {
    type Item = Phrase;
    type IntoIter = std::vec::IntoIter<Phrase>;
    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
