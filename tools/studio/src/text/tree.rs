//! Where in a TOML text each of its values is written.

use embercast_world::Span;
use toml_edit::{Document, Item, Table, TableLike, Value};

use super::{Data, Segment, entry};
use crate::error::EditError;

/// How a value is written.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Form {
    Plain(Data),
    /// `[a, b]`
    List,
    /// `{ a = 1 }`
    Inline,
    /// A table made by keys such as `a.b = 1`.
    Dotted,
    /// `[a]` or `[[a]]`, and the lines below it. The file as a whole is one with no header.
    Section,
    /// All the `[[a]]` of one name.
    Sections,
    /// A table made by headers such as `[a.b]`.
    Implied,
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    /// Empty for a list's item.
    pub(super) key: String,
    pub(super) key_span: Span,
    /// A value's text, or a section's header.
    pub(super) span: Span,
    pub(super) form: Form,
    pub(super) inner: Vec<Node>,
}

impl Node {
    pub(super) fn parse(text: &str) -> Result<Self, EditError> {
        let document = Document::parse(text).map_err(|error| EditError::NotToml(error.message().into()))?;
        Ok(Self::new(Form::Section, None, entries(document.as_table(), text)))
    }

    fn new(form: Form, span: Option<Span>, inner: Vec<Self>) -> Self {
        let span = span.unwrap_or_default();
        Self { key: String::new(), key_span: span.start..span.start, span, form, inner }
    }

    fn of_table(table: &Table, text: &str) -> Self {
        let inner = entries(table, text);
        match table.span() {
            _ if table.is_dotted() => Self::new(Form::Dotted, None, inner),
            Some(span) if !table.is_implicit() => {
                Self::new(Form::Section, Some(span.start..line_end(text, span.start)), inner)
            }
            _ => Self::new(Form::Implied, None, inner),
        }
    }

    fn of_value(value: &Value, text: &str) -> Self {
        let plain = |data| (Form::Plain(data), Vec::new());
        let (form, inner) = match value {
            Value::String(it) => plain(Data::Text(it.value().clone())),
            Value::Integer(it) => plain(Data::Number(*it.value() as f64)),
            Value::Float(it) if it.value().is_finite() => plain(Data::Number(*it.value())),
            Value::Float(it) => plain(Data::Text(it.value().to_string())),
            Value::Boolean(it) => plain(Data::Flag(*it.value())),
            Value::Datetime(it) => plain(Data::Text(it.value().to_string())),
            Value::Array(items) => {
                (Form::List, items.iter().map(|item| Self::of_value(item, text)).collect())
            }
            Value::InlineTable(table) if table.is_dotted() => (Form::Dotted, entries(table, text)),
            Value::InlineTable(table) => (Form::Inline, entries(table, text)),
        };
        Self::new(form, value.span(), inner)
    }

    pub(super) fn data(&self) -> Data {
        match &self.form {
            Form::Plain(data) => data.clone(),
            Form::List | Form::Sections => Data::List(self.inner.iter().map(Self::data).collect()),
            _ => Data::Table(self.inner.iter().map(|node| (node.key.clone(), node.data())).collect()),
        }
    }

    pub(super) fn is_list(&self) -> bool {
        matches!(self.form, Form::List | Form::Sections)
    }

    /// Whether it is written in one piece, after an `=` or in a list.
    pub(super) fn is_value(&self) -> bool {
        matches!(self.form, Form::Plain(_) | Form::List | Form::Inline)
    }

    /// The nodes along a way, from this one on, as far as it leads; and the steps that are left.
    pub(super) fn follow<'a>(&self, mut steps: &'a [Segment]) -> (Vec<&Self>, &'a [Segment]) {
        let mut trail = vec![self];
        while let [step, rest @ ..] = steps {
            let node = trail[trail.len() - 1];
            let next = match step {
                Segment::Index(0) if !node.is_list() => {
                    steps = rest;
                    continue;
                }
                Segment::Index(index) => node.inner.get(*index).filter(|_| node.is_list()),
                Segment::Key(key) => {
                    entry(node.inner.iter().map(|it| (&it.key, it)), key).filter(|_| !node.is_list())
                }
            };
            let Some(next) = next else { break };
            trail.push(next);
            steps = rest;
        }
        (trail, steps)
    }

    /// The values written directly in it, those under dotted keys too, in the order of the text.
    pub(super) fn values(&self) -> Vec<&Self> {
        let mut values = Vec::new();
        for node in &self.inner {
            match node.form {
                Form::Dotted => values.extend(node.values()),
                _ => values.extend(Some(node).filter(|node| node.is_value())),
            }
        }
        values.sort_by_key(|node| node.span.start);
        values
    }

    /// Where the last of it ends.
    pub(super) fn end(&self) -> usize {
        self.inner.iter().map(Self::end).fold(self.span.end, usize::max)
    }
}

fn entries(table: &dyn TableLike, text: &str) -> Vec<Node> {
    let node = |(key, item): (&str, &Item)| {
        let node = match item {
            Item::None => return None,
            Item::Value(value) => Node::of_value(value, text),
            Item::Table(table) => Node::of_table(table, text),
            Item::ArrayOfTables(tables) => {
                Node::new(Form::Sections, None, tables.iter().map(|it| Node::of_table(it, text)).collect())
            }
        };
        Some(Node { key: key.to_owned(), key_span: table.key(key)?.span()?, ..node })
    };
    table.iter().filter_map(node).collect()
}

pub(super) fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |before| before + 1)
}

/// Where the line that holds `at` ends, before its line feed.
pub(super) fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |after| at + after)
}
