//! The syntax of `.po` and `.pot` files. The crates that read them don't say on which line a text or a mistake is.

use std::path::Path;
use std::sync::Arc;

use embercast_world::{Located, Problem, Problems, Source, Span, unknown};

const KEYWORDS: [&str; 4] = ["msgid", "msgstr", "msgid_plural", "msgctxt"];
/// What follows a backslash, and what that stands for.
const ESCAPES: [(char, char); 9] = [
    ('n', '\n'),
    ('t', '\t'),
    ('r', '\r'),
    ('"', '"'),
    ('\\', '\\'),
    ('a', '\x07'),
    ('b', '\x08'),
    ('v', '\x0b'),
    ('f', '\x0c'),
];

/// A text, and what it is in another language.
#[derive(Debug, Default)]
pub(crate) struct Entry {
    pub(crate) context: Option<Located<String>>,
    pub(crate) id: Option<Located<String>>,
    pub(crate) plural: Option<Located<String>>,
    /// Its translation, or one for each plural form.
    pub(crate) forms: Vec<Located<String>>,
    /// Whether it is a tool's guess, which no translator has confirmed.
    pub(crate) is_fuzzy: bool,
}

#[derive(Debug, thiserror::Error)]
enum SyntaxError {
    #[error("{0}")]
    Keyword(String),
    #[error("a text stands between straight quotation marks, like \"this\"")]
    Unquoted,
    #[error("this text has no closing quotation mark; each line needs its own pair")]
    Unclosed,
    #[error("there is more after this text's closing quotation mark; within a text, write one as \\\"")]
    Trailing,
    #[error("`\\{0}` means nothing; write a backslash as `\\\\`")]
    Escape(char),
    #[error("a `msgid` must come before this")]
    NoId,
    #[error("`{0}` is expected here")]
    Order(String),
}

/// Decodes a file: as any other text, or else by the `charset` that its header names.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<Arc<Source>, Problem> {
    Source::decode(path, bytes).or_else(|problem| {
        let lossy = String::from_utf8_lossy(bytes);
        let label = lossy.split_once("charset=").and_then(|(_, rest)| rest.split(['\\', '"']).next());
        let encoding = label.and_then(|label| encoding_rs::Encoding::for_label(label.as_bytes()));
        match encoding.and_then(|it| it.decode_without_bom_handling_and_without_replacement(bytes)) {
            Some(text) => Source::decode(path, text.as_bytes()),
            None => Err(problem),
        }
    })
}

/// Each entry that is whole. One with a mistake is left out.
pub(crate) fn read(source: &Arc<Source>, problems: &mut Problems) -> Vec<Entry> {
    let mut reader =
        Reader { source, problems, entries: Vec::new(), entry: Entry::default(), is_broken: false };
    let mut start = 0;
    for line in source.text().split_inclusive('\n') {
        let indent = line.len() - line.trim_start().len();
        let span = start + indent..start + indent + line.trim().len();
        if let Err(error) = reader.line(line.trim(), span.clone()) {
            if !reader.is_broken {
                reader.problems.push(source.problem(span, error.to_string()));
            }
            reader.is_broken = true;
        }
        start += line.len();
    }
    reader.end_entry();
    reader.entries
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    problems: &'a mut Problems,
    entries: Vec<Entry>,
    entry: Entry,
    /// Whether a mistake in this entry has been reported.
    is_broken: bool,
}

impl Reader<'_> {
    fn line(&mut self, line: &str, span: Span) -> Result<(), SyntaxError> {
        if line.is_empty() {
            return Ok(());
        }
        if line.starts_with('#') {
            self.comment(line);
            return Ok(());
        }
        if line.starts_with('"') {
            let Entry { context, id, plural, forms, .. } = &mut self.entry;
            let last = forms.last_mut().or(plural.as_mut()).or(id.as_mut()).or(context.as_mut());
            let last = last.ok_or(SyntaxError::NoId)?;
            last.value += &unquoted(line)?;
            return Ok(());
        }
        let is_of_keyword = |letter: char| letter.is_alphanumeric() || "_[]".contains(letter);
        let (keyword, rest) = line.split_at(line.find(|it| !is_of_keyword(it)).unwrap_or(line.len()));
        if matches!(keyword, "msgctxt" | "msgid") && (self.entry.id.is_some() || self.is_broken) {
            self.end_entry();
        }
        let text = || unquoted(rest.trim_start()).map(|value| Located { value, span });
        let entry = &mut self.entry;
        match keyword {
            "" => return Err(SyntaxError::Unquoted),
            "msgctxt" => entry.context = Some(text()?),
            "msgid" => entry.id = Some(text()?),
            _ if keyword != "msgid_plural" && !keyword.starts_with("msgstr") => {
                return Err(SyntaxError::Keyword(unknown("keyword", keyword, KEYWORDS)));
            }
            _ if entry.id.is_none() => return Err(SyntaxError::NoId),
            "msgid_plural" if entry.plural.is_none() && entry.forms.is_empty() => {
                entry.plural = Some(text()?)
            }
            _ if keyword == entry.next_keyword() => entry.forms.push(text()?),
            _ => return Err(SyntaxError::Order(entry.next_keyword())),
        }
        Ok(())
    }

    fn comment(&mut self, line: &str) {
        if let Some(flags) = line.strip_prefix("#,") {
            if self.entry.id.is_some() {
                self.end_entry();
            }
            self.entry.is_fuzzy |= flags.split(',').any(|flag| flag.trim() == "fuzzy");
        } else if line.starts_with("#~") && self.entry.id.is_none() {
            // The flags above were those of this entry, which is no longer in use.
            self.entry.is_fuzzy = false;
        }
    }

    fn end_entry(&mut self) {
        let entry = std::mem::take(&mut self.entry);
        let is_broken = std::mem::take(&mut self.is_broken);
        match &entry.id {
            Some(id) if !is_broken && entry.forms.is_empty() => {
                let message = format!("this text has no `{}` after it", entry.next_keyword());
                self.problems.push(self.source.problem(id.span.clone(), message));
            }
            Some(_) if !is_broken => self.entries.push(entry),
            _ => {}
        }
    }
}

impl Entry {
    fn next_keyword(&self) -> String {
        match self.plural {
            Some(_) => format!("msgstr[{}]", self.forms.len()),
            None if self.forms.is_empty() => "msgstr".into(),
            None => "msgid".into(),
        }
    }
}

fn unquoted(written: &str) -> Result<String, SyntaxError> {
    let mut letters = written.strip_prefix('"').ok_or(SyntaxError::Unquoted)?.chars();
    let mut text = String::new();
    loop {
        match letters.next().ok_or(SyntaxError::Unclosed)? {
            '\\' => match letters.next().ok_or(SyntaxError::Unclosed)? {
                '\'' => text.push('\''),
                after => {
                    let escape = ESCAPES.iter().find(|(written, _)| *written == after);
                    text.push(escape.ok_or(SyntaxError::Escape(after))?.1);
                }
            },
            '"' => match letters.as_str().trim_start() {
                rest if rest.is_empty() || rest.starts_with('#') => return Ok(text),
                // Two texts side by side are one.
                rest => letters = rest.strip_prefix('"').ok_or(SyntaxError::Trailing)?.chars(),
            },
            letter => text.push(letter),
        }
    }
}

/// A text as a file has it, with a line for each of its own.
pub(crate) fn quoted(text: &str) -> String {
    let quoted_line = |line: &str| {
        let mut written = String::from('"');
        for letter in line.chars() {
            match ESCAPES.iter().find(|(_, meant)| *meant == letter) {
                Some((after, _)) => written.extend(['\\', *after]),
                None => written.push(letter),
            }
        }
        written + "\""
    };
    let lines: Vec<String> = text.split_inclusive('\n').map(quoted_line).collect();
    if lines.len() == 1 {
        lines.concat()
    } else {
        ["\"\"".into()].into_iter().chain(lines).collect::<Vec<_>>().join("\n")
    }
}
