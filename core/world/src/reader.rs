//! Reads typed values out of a TOML file, and notes every mistake on the way instead of stopping at the first.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use gameplay_api::{Angle, Fixed};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::names::folded;
use crate::{Colour, Located, Name, Problem, Problems, Source, Span, limits, slips, units, unknown};

/// The newest version of every TOML format.
const FORMAT: i64 = 1;

/// Parses `source` and hands its top table to `read`, which gives up with `None` only after a complaint.
pub fn read_toml<T>(
    source: &Arc<Source>,
    read: impl FnOnce(&mut Table<'_>) -> Option<T>,
) -> Result<T, Problems> {
    let parsed =
        DeTable::parse(source.text()).map_err(|error| not_toml(source, error.span(), error.message()))?;
    let notes = Notes { source, problems: RefCell::default(), unknown: RefCell::default() };
    let mut top = Table {
        notes: &notes,
        entries: parsed.get_ref(),
        span: 0..0,
        known: Vec::new(),
        lenient: false,
        takes_tables: false,
    };
    if let Some(format) = top.get("format")
        && let Some(version) = format.whole(1..=i64::from(i32::MAX))
        && version > FORMAT
    {
        let message =
            format!("this file has format {version}; this version of Embercast reads up to {FORMAT}");
        return Err(source.problem(format.span(), message).into());
    }
    let value = read(&mut top);
    let top_keys = top.known.clone();
    top.finish();
    for (span, key, known) in notes.unknown.take().into_iter().take(limits::PROBLEMS + 1) {
        // In TOML a key belongs to the last `[heading]` before it, which surprises everybody once.
        let misplaced = top_keys.iter().any(|top| top.eq_ignore_ascii_case(&key));
        let advice =
            if misplaced { "; if it is for the whole file, move it above the first `[heading]`" } else { "" };
        notes.complain(span, unknown("key", &key, known.iter().copied()) + advice);
    }
    let problems = notes.problems.into_inner();
    match value {
        Some(value) => problems.or(value),
        None => Err(problems.sorted()),
    }
}

/// The problem with a file at which a TOML parser stopped, in this place and with these words.
pub fn not_toml(source: &Arc<Source>, span: Option<Span>, said: &str) -> Problem {
    let span = span.unwrap_or(0..0);
    let cause = slips::in_toml(source.text(), &span, said);
    source.problem(span, format!("this is not valid TOML: {}", cause.as_deref().unwrap_or(said)))
}

/// A key that nobody asked for, and those that its table could have had.
type UnknownKey = (Span, String, Rc<[&'static str]>);

struct Notes<'a> {
    source: &'a Arc<Source>,
    problems: RefCell<Problems>,
    unknown: RefCell<Vec<UnknownKey>>,
}

impl Notes<'_> {
    fn complain(&self, span: Span, message: impl Into<String>) {
        self.problems.borrow_mut().push(self.source.problem(span, message));
    }
}

/// A table whose keys are asked for one by one. The keys that nobody asked for are the unknown ones.
pub struct Table<'a> {
    notes: &'a Notes<'a>,
    entries: &'a DeTable<'a>,
    span: Span,
    known: Vec<&'static str>,
    lenient: bool,
    /// Whether the tables that nobody has asked for have been taken.
    takes_tables: bool,
}

impl<'a> Table<'a> {
    /// Lets be the keys that nobody asks for, when they are another reader's.
    pub fn ignore_the_rest(&mut self) {
        self.lenient = true;
    }

    /// Takes the tables that nobody has asked for, and gives the keys that were asked for with them.
    pub fn take_other_tables(&mut self) -> (Vec<Item<'a>>, Vec<&'static str>) {
        self.takes_tables = true;
        (self.unknown_items().filter(|item| item.raw().is_table()).collect(), self.known.clone())
    }

    fn unknown_items(&self) -> impl Iterator<Item = Item<'a>> {
        self.items().filter(|item| !self.known.iter().any(|key| key.eq_ignore_ascii_case(item.key)))
    }

    /// The value of `key`, written in any letter case.
    pub fn get(&mut self, key: &'static str) -> Option<Item<'a>> {
        self.known.push(key);
        let mut found = self.items().filter(|item| item.key.eq_ignore_ascii_case(key));
        let first = found.next()?;
        found.for_each(|again| self.complain(again.key_span(), format!("`{key}` is given twice")));
        Some(first)
    }

    /// Whether `key` is there.
    pub fn has(&mut self, key: &'static str) -> bool {
        self.known.push(key);
        self.items().any(|item| item.key.eq_ignore_ascii_case(key))
    }

    /// The value of `key`, which `owner` can't do without.
    pub fn need(&mut self, key: &'static str, owner: &str) -> Option<Item<'a>> {
        let found = self.get(key);
        if found.is_none() {
            self.complain(self.span.clone(), format!("{owner} needs `{key}`"));
        }
        found
    }

    /// Reads `key` if it is there.
    pub fn read<T>(&mut self, key: &'static str, read: impl FnOnce(Item<'a>) -> Option<T>) -> Option<T> {
        self.get(key).and_then(read)
    }

    /// Reads each value of the list `key`.
    pub fn each<T>(&mut self, key: &'static str, read: impl FnMut(Item<'a>) -> Option<T>) -> Vec<T> {
        self.get(key).map_or_else(Vec::new, |list| list.list().filter_map(read).collect())
    }

    /// Where it stands in the file.
    pub fn span(&self) -> Span {
        self.span.clone()
    }

    /// Roughly the bytes that a copy of what is read from it takes.
    pub(crate) fn weight(&self) -> usize {
        self.items().map(Item::weight).sum()
    }

    /// Notes a mistake.
    pub fn complain(&self, span: Span, message: impl Into<String>) {
        self.notes.complain(span, message);
    }

    fn items(&self) -> impl Iterator<Item = Item<'a>> + use<'a> {
        let notes = self.notes;
        self.entries.iter().map(move |(key, value)| Item {
            notes,
            key: key.get_ref(),
            key_at: (key.span().start, key.span().end),
            value,
        })
    }

    fn finish(self) {
        if self.lenient {
            return;
        }
        let mut known = None;
        for item in self.unknown_items().filter(|item| !(self.takes_tables && item.raw().is_table())) {
            let known = known.get_or_insert_with(|| Rc::from(&self.known[..]));
            self.notes.unknown.borrow_mut().push((item.key_span(), item.key.to_owned(), Rc::clone(known)));
        }
    }
}

/// One value, and the key that it stands under. Each reading complains, and gives `None`, if it doesn't fit.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    notes: &'a Notes<'a>,
    /// The key that it stands under.
    pub key: &'a str,
    key_at: (usize, usize),
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Item<'a> {
    /// Where the value stands in the file.
    pub fn span(self) -> Span {
        self.value.span()
    }

    /// Where its key stands.
    pub fn key_span(self) -> Span {
        self.key_at.0..self.key_at.1
    }

    /// The value, of whatever type.
    pub fn raw(self) -> &'a DeValue<'a> {
        self.value.get_ref()
    }

    /// The value as it is written in the file, quotes and all.
    pub fn written(self) -> &'a str {
        self.notes.source.text().get(self.span()).unwrap_or_default()
    }

    /// Roughly the bytes that a copy of what is read from it takes.
    fn weight(self) -> usize {
        const EACH_VALUE: usize = 64;
        let inside = match self.raw() {
            DeValue::String(text) => text.len(),
            DeValue::Array(_) => self.list().map(Self::weight).sum(),
            DeValue::Table(_) => self.entries().map(Self::weight).sum(),
            _ => 0,
        };
        EACH_VALUE + self.key.len() + inside
    }

    /// Something read from it, with the value's place.
    pub(crate) fn located<T>(self, value: T) -> Located<T> {
        Located { value, span: self.span() }
    }

    /// Complains of the value.
    pub fn refuse<T>(self, message: impl Into<String>) -> Option<T> {
        self.refuse_at(self.span(), message)
    }

    /// Complains of another place.
    pub fn refuse_at<T>(self, span: Span, message: impl Into<String>) -> Option<T> {
        self.notes.complain(span, message);
        None
    }

    /// Complains that the value should be `what`.
    pub fn expected<T>(self, what: &str) -> Option<T> {
        self.refuse(format!("`{}` should be {what}", self.key))
    }

    /// Reads a table with fixed keys, and complains of the others.
    pub fn table<T>(self, read: impl FnOnce(&mut Table<'a>) -> Option<T>) -> Option<T> {
        let mut table = self.open_table()?;
        let value = read(&mut table);
        table.finish();
        value
    }

    /// The values of a table whose keys are the author's own.
    pub fn entries(self) -> impl Iterator<Item = Item<'a>> {
        self.open_table().into_iter().flat_map(|table| table.items())
    }

    fn open_table(self) -> Option<Table<'a>> {
        match self.raw() {
            DeValue::Table(entries) => Some(Table {
                notes: self.notes,
                entries,
                span: self.span(),
                known: Vec::new(),
                lenient: false,
                takes_tables: false,
            }),
            _ => self.expected("a table, such as `{ key = value }`"),
        }
    }

    /// The values of a list. A lone value is a list of one, so `[light]` reads like `[[light]]`.
    pub fn list(self) -> impl ExactSizeIterator<Item = Item<'a>> {
        let values = match self.raw() {
            DeValue::Array(values) => &values[..],
            _ => std::slice::from_ref(self.value),
        };
        values.iter().map(move |value| Item { value, ..self })
    }

    /// Text.
    pub fn text(self) -> Option<&'a str> {
        self.raw().as_str().or_else(|| self.expected("text in quotes"))
    }

    /// Text, with its place.
    pub(crate) fn located_text(self) -> Option<Located<String>> {
        Some(self.located(self.text()?.to_owned()))
    }

    /// A name, in lower case.
    pub fn name(self) -> Option<Name> {
        match self.text()?.trim() {
            "" => self.expected("a name, and it is empty"),
            name => Some(self.located(folded(name))),
        }
    }

    /// The key itself as a name.
    pub fn key_name(self) -> Name {
        Located { value: folded(self.key.trim()), span: self.key_span() }
    }

    /// One of a few words, in any letter case.
    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Option<T> {
        let word = self.name()?;
        match choices.iter().find(|(known, _)| *known == *word) {
            Some((_, value)) => Some(*value),
            None => self.refuse(unknown(self.key, &word, choices.iter().map(|(known, _)| *known))),
        }
    }

    /// `true` or `false`.
    pub fn flag(self) -> Option<bool> {
        self.raw().as_bool().or_else(|| self.expected("`true` or `false`, without quotes"))
    }

    /// A finite number.
    pub(crate) fn any_number(self) -> Option<f64> {
        let number = match self.raw() {
            DeValue::Integer(whole) => {
                i128::from_str_radix(whole.as_str(), whole.radix()).ok().map(|n| n as f64)
            }
            DeValue::Float(decimal) => decimal.as_str().parse::<f64>().ok(),
            DeValue::String(_) => return self.expected("a number, without quotes"),
            _ => None,
        };
        number.filter(|number| number.is_finite()).or_else(|| self.expected("a number"))
    }

    /// A number within a range.
    pub fn number(self, range: RangeInclusive<f64>) -> Option<f64> {
        let number = self.any_number()?;
        if range.contains(&number) {
            return Some(number);
        }
        let key = self.key;
        let written = self.written();
        self.refuse(format!(
            "`{key}` is {written}, outside the limit of {} to {}",
            range.start(),
            range.end()
        ))
    }

    /// A whole number within a range.
    pub fn whole(self, range: RangeInclusive<i64>) -> Option<i64> {
        let number = self.number(*range.start() as f64..=*range.end() as f64)?;
        if number.fract() == 0.0 { Some(number as i64) } else { self.expected("a whole number") }
    }

    /// A height in cells, within the limit.
    pub fn height(self) -> Option<Fixed> {
        let limit = f64::from(limits::HEIGHT);
        self.number(-limit..=limit).map(units::from_cells)
    }

    /// A compass word, or degrees.
    pub fn direction(self) -> Option<Angle> {
        match self.raw().as_str() {
            Some(word) => units::direction(word).map_or_else(|error| self.refuse(error.to_string()), Some),
            None => self.any_number().map(units::from_degrees),
        }
    }

    /// A colour.
    pub fn colour(self) -> Option<Colour> {
        self.raw().as_str().and_then(Colour::parse).or_else(|| self.expected("a colour, such as \"#ff9040\""))
    }
}
