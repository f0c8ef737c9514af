//! One `.po` file, read into what it makes of each text, and checked against those texts.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use embercast_world::{Located, Problem, Problems, Source, unknown};

use crate::plural::PluralRule;
use crate::po::{self, Entry};
use crate::{Phrase, blanks};

const RULE_KEY: &str = "Plural-Forms";

/// One text in the file's language.
#[derive(Debug)]
struct Message {
    original: Located<String>,
    plural: Option<String>,
    forms: Vec<Located<String>>,
}

/// A language's version of some texts.
#[derive(Debug)]
pub struct Translation {
    source: Arc<Source>,
    rule: PluralRule,
    messages: Vec<Message>,
    by_text: BTreeMap<String, usize>,
}

impl Translation {
    /// All that is right in a file. What is wrong with its syntax is added to `problems`.
    pub fn read(source: &Arc<Source>, problems: &mut Problems) -> Self {
        let mut translation = Self {
            source: source.clone(),
            rule: PluralRule::default(),
            messages: Vec::new(),
            by_text: BTreeMap::new(),
        };
        let mut seen = BTreeMap::new();
        for Entry { context, id, plural, forms, is_fuzzy } in po::read(source, problems) {
            let Some(original) = id else { continue };
            let context = context.map(|context| context.value);
            let is_preferred = context.is_none();
            if let Some(first) = seen.insert((context, original.value.clone()), original.span.start) {
                let message = format!("this text is on line {} too; remove one", source.line_of(first));
                problems.push(source.problem(original.span, message));
            } else if original.is_empty() {
                problems.keep(translation.read_header(&forms[0]));
            } else if !is_fuzzy && forms.iter().any(|form| !form.is_empty()) {
                let index = translation.messages.len();
                let by_text = &mut translation.by_text;
                let known = by_text.entry(original.value.clone()).or_insert(index);
                if is_preferred {
                    *known = index;
                }
                let plural = plural.map(|plural| plural.value);
                if let Some(plural) = &plural {
                    by_text.entry(plural.clone()).or_insert(index);
                }
                translation.messages.push(Message { original, plural, forms });
            }
        }
        translation
    }

    fn read_header(&mut self, header: &Located<String>) -> Result<(), Problem> {
        let mut fields = header.lines().filter_map(|line| line.split_once(':'));
        let rule = fields.find(|(key, _)| key.trim().eq_ignore_ascii_case(RULE_KEY));
        // A template's header has this word where a translator's tool puts the rule.
        let Some((_, rule)) = rule.filter(|(_, rule)| !rule.contains("INTEGER")) else { return Ok(()) };
        self.rule = PluralRule::parse(rule).map_err(|error| {
            let start = header.span.start;
            let start = start + self.source.text()[start..].find(RULE_KEY).unwrap_or(0);
            self.source.problem(start..start + RULE_KEY.len(), format!("`{RULE_KEY}` is wrong: {error}"))
        })?;
        Ok(())
    }

    /// What it makes of a text, in the form for a count.
    pub(crate) fn get(&self, text: &str, count: Option<f64>) -> Option<&str> {
        let message = &self.messages[*self.by_text.get(text)?];
        let form = count.filter(|_| message.plural.is_some()).map_or(0, |count| self.rule.form_for(count));
        message.forms.get(form).map(|form| form.as_str()).filter(|form| !form.is_empty())
    }

    /// How many forms a text with a number has.
    pub fn plural_forms(&self) -> usize {
        self.rule.forms
    }

    /// Each text that it can show.
    pub fn phrases(&self) -> impl Iterator<Item = Phrase> {
        let forms = self.messages.iter().flat_map(|message| &message.forms);
        forms.map(|form| Phrase::new(form.as_str()).at(&self.source, form.span.clone()))
    }

    /// Where it does not fit the texts that it translates: the mistakes, and then what is likely one.
    pub fn mismatches(&self) -> (Problems, Problems) {
        let mut problems = Problems::default();
        let mut warnings = Problems::default();
        for message in &self.messages {
            let originals = message.plural.iter().chain([&message.original.value]);
            let wanted: BTreeSet<&str> = originals.flat_map(|text| blanks::names(text)).collect();
            for form in message.forms.iter().filter(|form| !form.is_empty()) {
                let Some(why) = wrong_blank(&wanted, form, message.plural.is_some()) else { continue };
                let found = if wanted.is_empty() { &mut warnings } else { &mut problems };
                found.push(self.source.problem(form.span.clone(), why));
            }
            let forms = self.rule.forms;
            let is_missing = |form: &usize| message.forms.get(*form).is_none_or(|form| form.is_empty());
            let place = |why: String| self.source.problem(message.original.span.clone(), why);
            if let Some(form) = (0..forms).find(is_missing).filter(|_| message.plural.is_some()) {
                warnings.push(place(format!(
                    "this has no `msgstr[{form}]`, so for some counts it is not translated"
                )));
            } else if message.forms.iter().skip(forms).any(|form| !form.is_empty()) {
                warnings.push(place(format!(
                    "only {forms} of these forms show; the header's `{RULE_KEY}` says how many"
                )));
            }
        }
        (problems, warnings)
    }
}

/// A plural form may leave out one blank, since it can say its count in words.
fn wrong_blank(wanted: &BTreeSet<&str>, form: &str, is_plural: bool) -> Option<String> {
    let used: BTreeSet<&str> = blanks::names(form).collect();
    match used.difference(wanted).next() {
        Some(extra) if wanted.is_empty() => Some(format!(
            "`{{{extra}}}` is shown as it is written, since the original has no such placeholder"
        )),
        Some(extra) => Some(unknown("placeholder", extra, wanted.iter().copied())),
        None => {
            let missing = wanted.difference(&used).nth(usize::from(is_plural))?;
            Some(format!("this leaves out the original's placeholder `{{{missing}}}`"))
        }
    }
}
