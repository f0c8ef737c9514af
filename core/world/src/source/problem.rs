//! Mistakes in people's files, and how they are shown.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

use crate::{Source, Span, limits, slips};

/// Bytes of a line shown on each side of a mistake. A whole room may be written on one line.
const CONTEXT_BYTES: usize = 300;

/// One mistake: what was wrong, and where. It displays with the line that holds it.
#[derive(Clone, Debug)]
pub struct Problem {
    file: PathBuf,
    message: String,
    place: Option<(Arc<Source>, Span)>,
    is_warning: bool,
}

impl Problem {
    /// A problem with a file as a whole. For one with a part of it, see [`Source::problem`].
    pub fn in_file(file: impl Into<PathBuf>, message: impl Into<String>) -> Self {
        Self { file: file.into(), message: message.into(), place: None, is_warning: false }
    }

    pub(crate) fn at(source: Arc<Source>, span: Span, message: String) -> Self {
        Self { file: source.path().to_owned(), message, place: Some((source, span)), is_warning: false }
    }

    /// The same, shown as something that is likely a mistake and stops nothing.
    pub fn into_warning(self) -> Self {
        Self { is_warning: true, ..self }
    }

    /// The file that has the mistake.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// What was wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Its line, from 1, unless it concerns the whole file.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|(source, span)| source.line_of(span.start))
    }

    /// The text of that line, or of a very long line the part around the mistake.
    pub fn source_text(&self) -> Option<&str> {
        self.excerpt().map(|(text, _)| text)
    }

    /// The text to show, and the part of it to underline.
    fn excerpt(&self) -> Option<(&str, Span)> {
        let (source, span) = self.place.as_ref()?;
        let text = source.text();
        let line = source.line_span(source.line_of(span.start));
        let at = span.start.min(line.end);
        let start = text.floor_char_boundary(at.saturating_sub(CONTEXT_BYTES)).max(line.start);
        let end = text.ceil_char_boundary(at + CONTEXT_BYTES).min(line.end);
        Some((&text[start..end], at - start..span.end.min(end) - start))
    }

    fn order(&self) -> (&Path, Option<usize>, &str) {
        (&self.file, self.place.as_ref().map(|(_, span)| span.start), &self.message)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.to_string_lossy();
        let level = if self.is_warning { Level::WARNING } else { Level::ERROR };
        let title = level.primary_title(&self.message);
        let group = match self.excerpt().zip(self.line()) {
            Some(((text, mark), line)) => title.element(
                Snippet::source(text)
                    .path(&*file)
                    .line_start(line)
                    .annotation(AnnotationKind::Primary.span(mark)),
            ),
            None => title.element(Origin::path(&*file)),
        };
        out.write_str(&Renderer::plain().render(&[group]))
    }
}

impl std::error::Error for Problem {}

/// Every mistake that was found.
#[derive(Clone, Debug, Default)]
pub struct Problems {
    list: Vec<Problem>,
    full: bool,
}

impl Problems {
    /// Adds one. Past the limit, one last problem says that there are more.
    pub fn push(&mut self, problem: Problem) {
        // One line of a legend can be blamed once for each of its cells, so a flood may be a few problems over again.
        if !self.full && self.list.len() == 2 * limits::PROBLEMS {
            *self = std::mem::take(self).sorted();
        }
        self.list.extend((!self.full).then_some(problem));
    }

    /// Keeps a result's problems, and hands on its value.
    pub fn keep<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        result.map_err(|found| self.extend(found.into())).ok()
    }

    /// `value` if nothing was wrong; otherwise these problems, [`sorted`](Self::sorted).
    pub fn or<T>(self, value: T) -> Result<T, Self> {
        if self.is_empty() { Ok(value) } else { Err(self.sorted()) }
    }

    /// These problems in the order of their files and lines, each once.
    pub fn sorted(mut self) -> Self {
        let more =
            format!("there are more than the limit of {} problems; mend these first", limits::PROBLEMS);
        let is_more = |problem: &Problem| problem.message == more;
        self.list.sort_by(|a, b| (is_more(a), a.order()).cmp(&(is_more(b), b.order())));
        self.list.dedup_by(|a, b| a.order() == b.order());
        if let Some(last) = self.list.split_off(limits::PROBLEMS.min(self.list.len())).pop() {
            self.full = true;
            self.list.push(Problem::in_file(last.file, more));
        }
        self
    }
}

impl std::ops::Deref for Problems {
    type Target = [Problem];
    fn deref(&self) -> &[Problem] {
        &self.list
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self { list: vec![problem], full: false }
    }
}

impl Extend<Problem> for Problems {
    fn extend<I: IntoIterator<Item = Problem>>(&mut self, problems: I) {
        problems.into_iter().for_each(|problem| self.push(problem));
    }
}

impl IntoIterator for Problems {
    type Item = Problem;
    type IntoIter = std::vec::IntoIter<Problem>;
    fn into_iter(self) -> Self::IntoIter {
        self.list.into_iter()
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, problem) in self.iter().enumerate() {
            write!(out, "{}{problem}", if index == 0 { "" } else { "\n\n" })?;
        }
        Ok(())
    }
}

impl std::error::Error for Problems {}

/// The known name most like `name`, if any is close enough to be what was meant.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing costs the product of the two lengths, and no typing mistake is this long.
    const LONGEST_COMPARED: usize = 64;
    let name: String = name.to_lowercase().chars().take(LONGEST_COMPARED).collect();
    let allowed = (name.chars().count() / 3).max(1) + 1;
    known
        .into_iter()
        .filter(|candidate| candidate.chars().count() <= LONGEST_COMPARED)
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate))
        .filter(|(edits, candidate)| *edits <= allowed && *edits < candidate.chars().count())
        .min()
        .map(|(_, candidate)| candidate)
}

/// The message for a name that leads nowhere. It suggests the nearest known one, or else lists them.
pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 40;
    let mut seen = BTreeSet::new();
    let known: Vec<&str> = known.into_iter().filter(|known| seen.insert(*known)).collect();
    // Rooms and art go by their names alone, and people give the whole of a file's.
    let stem = name.rsplit(['/', '\\']).next().and_then(|file| file.split('.').next()).unwrap_or(name);
    let by_stem = known.iter().copied().find(|known| known.eq_ignore_ascii_case(stem) && stem != name);
    if let Some(slip) = slips::in_word(name) {
        return format!("unknown {what} `{name}`; {slip}");
    }
    let advice = match nearest(name, known.iter().copied()).or(by_stem) {
        Some(meant) => format!("; did you mean `{meant}`?"),
        None if known.is_empty() => String::new(),
        None => {
            let listed = known[..known.len().min(MOST_LISTED)].join(", ");
            format!("; the choices are {listed}{}", if known.len() > MOST_LISTED { ", …" } else { "" })
        }
    };
    format!("unknown {what} `{name}`{advice}")
}
