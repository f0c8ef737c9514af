//! Sets, adds and removes values in a TOML text, in the style in which their neighbours are written.

use embercast_world::Span;
use toml_edit::Key;

use super::data::in_order;
use super::tree::{Form, Node, line_end, line_start};
use super::{Address, Data, Keys, Segment};
use crate::error::EditError;

type Done = Result<(), EditError>;

/// A text that is valid TOML, and stays so: an edit that would break it is refused.
#[derive(Clone, Debug)]
pub(crate) struct Toml {
    text: String,
    top: Node,
    /// The splices that wait to be made together, while there are such.
    held: Option<Vec<(Span, String)>>,
}

impl Toml {
    pub(crate) fn parse(text: &str) -> Result<Self, EditError> {
        Ok(Self { top: Node::parse(text)?, text: text.to_owned(), held: None })
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn data(&self) -> Data {
        self.top.data()
    }

    pub(crate) fn get(&self, address: &Address) -> Option<Data> {
        self.node(address).map(Node::data)
    }

    /// Where a value is written, if that is in one piece.
    pub(crate) fn span(&self, address: &Address) -> Option<Span> {
        self.node(address).filter(|node| node.is_value()).map(|node| node.span.clone())
    }

    fn node(&self, address: &Address) -> Option<&Node> {
        let (mut trail, rest) = self.top.follow(&address.0);
        trail.pop().filter(|_| rest.is_empty())
    }

    /// Replaces parts of the text, which may not overlap.
    pub(crate) fn splice(&mut self, mut parts: Vec<(Span, String)>) -> Done {
        if let Some(held) = &mut self.held {
            held.append(&mut parts);
            return Ok(());
        }
        parts.sort_by_key(|(span, _)| span.start);
        let mut text = String::with_capacity(self.text.len());
        let mut done = 0;
        for (span, new) in parts {
            text += &self.text[done..span.start.max(done)];
            text += &new;
            done = span.end.max(done);
        }
        text += &self.text[done..];
        *self = Self { top: Node::parse(&text)?, text, held: None };
        Ok(())
    }

    fn insert(&mut self, at: usize, new: String) -> Done {
        self.splice(vec![(at..at, new)])
    }

    /// Sets a value, or with none removes it.
    pub(crate) fn put(&mut self, address: &Address, value: Option<&Data>) -> Done {
        match value {
            Some(value) => self.set(address, value),
            None => self.remove(address),
        }
    }

    pub(crate) fn set(&mut self, address: &Address, value: &Data) -> Done {
        let (trail, rest) = self.top.follow(&address.0);
        let node = trail[trail.len() - 1];
        let [Segment::Key(key), deeper @ ..] = rest else {
            return match () {
                () if !rest.is_empty() => Err(EditError::Gone("item")),
                () if node.data() == *value => Ok(()),
                () if node.form == Form::List && is_texts(&node.data()) && is_texts(value) => {
                    self.set_texts(address, node.data().items(), value.items())
                }
                () if node.is_value() => self.splice(vec![(node.span.clone(), value.written().to_string())]),
                () => self.remove(address).and_then(|()| self.set(address, value)),
            };
        };
        let nest = |inner: Data, step: &Segment| match step {
            Segment::Key(key) => Data::table([(key, inner)]),
            Segment::Index(_) => Data::List(vec![inner]),
        };
        // An entry of a table that is not there yet gets a line of its own, as those after it then do.
        if let ([Segment::Key(entry)], Data::Table(_), Form::Section, 2..) =
            (deeper, value, &node.form, trail.len())
        {
            let after = node.values().last().map_or(node.span.end, |last| last.span.end);
            return self.insert(
                line_end(&self.text, after),
                format!("\n{} = {}", joined(&[key, entry]), value.written()),
            );
        }
        let value = deeper.iter().rev().fold(value.clone(), nest);
        let mut path: Vec<&str> = trail.iter().map(|node| &*node.key).filter(|key| !key.is_empty()).collect();
        path.push(key);

        let dotted = trail.iter().rev().take_while(|node| node.form == Form::Dotted).count();
        let host = trail[trail.len() - 1 - dotted];
        let line = format!("{} = {}", joined(&path[path.len() - 1 - dotted..]), value.written());
        let after = node.values().last().map_or(host.span.end, |last| last.span.end);
        match (&host.form, &value) {
            (Form::Inline, _) => self.add_item(&host.clone(), &line),
            (Form::Implied, Data::Table(keys)) => {
                self.add_section(node.end(), &format!("[{}]", joined(&path)), keys)
            }
            (Form::Implied, _) => {
                let header = joined(&path[..path.len() - 1]);
                let keys = Keys::from([(key.clone(), value)]);
                self.add_section(node.end(), &format!("[{header}]"), &keys)
            }
            (Form::Section, Data::Table(keys)) if trail.len() == 1 => {
                self.add_section(self.text.len(), &format!("[{}]", joined(&path)), keys)
            }
            (Form::Section, _) if after == 0 => self.insert(0, line + "\n"),
            (Form::Section, _) => self.insert(line_end(&self.text, after), format!("\n{line}")),
            _ => Err(EditError::NotATable(joined(&path[..path.len() - 1]))),
        }
    }

    /// Adds keys that a table lacks. The text is parsed twice, however many they are.
    pub(crate) fn add_keys(&mut self, table: &Address, entries: &[(String, Data)]) -> Done {
        let [(key, value), others @ ..] = entries else { return Ok(()) };
        // Once the table is there, each other key goes to the same place.
        self.set(&table.key(key), value)?;
        self.held = Some(Vec::new());
        let added = others.iter().try_for_each(|(key, value)| self.set(&table.key(key), value));
        let parts = self.held.take().unwrap_or_default();
        if parts.is_empty() { added } else { added.and_then(|()| self.splice(parts)) }
    }

    /// Changes a list of texts item by item, so that the comments among them stay.
    fn set_texts(&mut self, list: &Address, old: &[Data], new: &[Data]) -> Done {
        let surplus = old.len().saturating_sub(new.len());
        let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
        for _ in 0..surplus {
            self.remove(&list.index(new.len() - same_end))?;
        }
        for (index, item) in new.iter().enumerate() {
            if index < old.len() { self.set(&list.index(index), item)? } else { _ = self.push(list, item)? }
        }
        Ok(())
    }

    /// Gives a text another value, which has no new quotes or escapes. It stays in the sort of quotes that it has.
    pub(crate) fn set_in_its_quotes(&mut self, address: &Address, old: &str, new: &str) -> Done {
        // A search starts after the first quote, which may be in the text too.
        let start = self
            .span(address)
            .and_then(|span| Some(span.start + 1 + self.text[span.start + 1..span.end].find(old)?));
        match start {
            _ if old == new => Ok(()),
            Some(start) => self.splice(vec![(start..start + old.len(), new.to_owned())]),
            None => self.set(address, &new.into()),
        }
    }

    /// Adds a table such as `[spawn.gate]`. The first of its group gets a header of its own.
    pub(crate) fn add_named(&mut self, group: &str, name: &str, table: &Data) -> Done {
        match table.keys().filter(|_| self.node(&Address::of(group)).is_none()) {
            Some(keys) => self.add_section(self.text.len(), &format!("[{}]", joined(&[group, name])), keys),
            None => self.set(&Address::of(group).key(name), table),
        }
    }

    /// Adds to the end of a list, and gives the new item's address.
    pub(crate) fn push(&mut self, list: &Address, item: &Data) -> Result<Address, EditError> {
        let names: Vec<&str> =
            (0..list.0.len()).map(|step| list.name(step)).filter(|it| !it.is_empty()).collect();
        let header = format!("[[{}]]", joined(&names));
        let found = self.node(list).cloned();
        match (&found, item.keys()) {
            (None, Some(keys)) if list.0.len() == 1 => self.add_section(self.text.len(), &header, keys),
            (None, _) => self.set(list, &Data::List(vec![item.clone()])),
            (Some(node), _) if node.form == Form::List => self.add_item(node, &item.written().to_string()),
            (Some(node), Some(keys)) if node.form == Form::Sections => {
                self.add_section(node.end(), &header, keys)
            }
            (Some(node), _) => {
                self.set(list, &Data::List([node.data().items(), std::slice::from_ref(item)].concat()))
            }
        }?;
        Ok(list.index(found.map_or(0, |node| if node.is_list() { node.inner.len() } else { 1 })))
    }

    fn add_section(&mut self, after: usize, header: &str, keys: &Keys) -> Done {
        let lines = in_order(keys).map(|(key, value)| format!("\n{} = {}", Key::new(key), value.written()));
        let section = format!("\n{header}{}", lines.collect::<String>());
        if after == self.text.len() && self.text.ends_with('\n') {
            return self.insert(after, section + "\n");
        }
        self.insert(line_end(&self.text, after), format!("\n{section}"))
    }

    /// Adds to a `[…]` or a `{…}`, on a line of its own if the last item has one.
    fn add_item(&mut self, host: &Node, item: &str) -> Done {
        let Some(last) = host.values().pop() else {
            let space = if host.form == Form::Inline { " " } else { "" };
            return self.insert(host.span.start + 1, format!("{space}{item}{space}"));
        };
        let start = line_start(&self.text, last.key_span.start);
        let end = line_end(&self.text, last.span.end);
        let indent = &self.text[start..last.key_span.start];
        if !indent.trim().is_empty() || end >= host.span.end {
            return self.insert(last.span.end, format!(", {item}"));
        }
        let line = format!("\n{indent}{item},");
        match self.text[self.skip(last.span.end, "")..].starts_with(',') {
            true => self.insert(line_end(&self.text, self.skip(last.span.end, "")), line),
            false => self.splice(vec![(last.span.end..last.span.end, ",".into()), (end..end, line)]),
        }
    }

    /// Removes a value, with the comment on its own line and no other.
    pub(crate) fn remove(&mut self, address: &Address) -> Done {
        let (trail, []) = self.top.follow(&address.0) else { return Ok(()) };
        let [above @ .., node] = &trail[..] else { return Ok(()) };
        match above.iter().rfind(|node| node.form != Form::Dotted) {
            Some(host) if host.is_value() && node.is_value() => {
                self.splice(vec![(self.item_span(host, node), String::new())])
            }
            Some(host) if host.is_value() => {
                let keys: Vec<String> = node.inner.iter().map(|inner| inner.key.clone()).collect();
                keys.iter().try_for_each(|key| self.remove(&address.key(key)))
            }
            _ => self.splice(self.lines(node).into_iter().map(|span| (span, String::new())).collect()),
        }
    }

    /// An item of a `[…]` or a `{…}`, with one comma.
    fn item_span(&self, host: &Node, item: &Node) -> Span {
        let ends = host.values().into_iter().map(|it| it.span.end);
        let before = ends.rev().find(|end| *end < item.span.end).unwrap_or(host.span.start + 1);
        let start = self.skip(before, ",");
        let next = self.skip(item.span.end, "");
        let has_comma = self.text[next..].starts_with(',');
        let end = if has_comma { next + 1 } else { item.span.end };
        let line = line_start(&self.text, start)..line_end(&self.text, end);
        let rest = self.text[end..line.end].trim_start();
        match () {
            () if self.text[line.start..start].trim().is_empty()
                && (rest.is_empty() || rest.starts_with('#')) =>
            {
                line.start..line.end + 1
            }
            () if has_comma => start..line.end - rest.len(),
            () if self.text[before..start].contains('#') => start..end,
            () => before..end,
        }
    }

    /// The whole lines that hold a node, and the blank one before each header.
    fn lines(&self, node: &Node) -> Vec<Span> {
        let past = |at: usize| (line_end(&self.text, at) + 1).min(self.text.len());
        if node.is_value() {
            return Vec::from_iter(Some(line_start(&self.text, node.key_span.start)..past(node.span.end)));
        }
        let start = line_start(&self.text, node.span.start);
        let header = start - usize::from(self.text[..start].ends_with("\n\n"))..past(node.span.end);
        let inner = node.inner.iter().flat_map(|inner| self.lines(inner));
        inner.chain((node.form == Form::Section).then_some(header)).collect()
    }

    /// The first place from `at` on that is not white space, a comment, or one of `also`.
    fn skip(&self, at: usize, also: &str) -> usize {
        let rest = self.text[at..].trim_start_matches(|c: char| c.is_whitespace() || also.contains(c));
        let at = self.text.len() - rest.len();
        if rest.starts_with('#') { self.skip(line_end(&self.text, at), also) } else { at }
    }

    /// Gives `[group.old]` another name, in each header and dotted key that spells it.
    pub(crate) fn rename(&mut self, group: &str, old: &str, new: &str) -> Done {
        let address = Address::of(group).key(old);
        // The parser tells of one place for each key, so the next shows only once that has changed.
        while let Some(node) = self.node(&address).filter(|node| node.key != new) {
            self.splice(vec![(node.key_span.clone(), Key::new(new).to_string())])?;
        }
        Ok(())
    }
}

fn is_texts(data: &Data) -> bool {
    matches!(data, Data::List(items) if items.iter().all(|item| item.text().is_some()))
}

fn joined(path: &[&str]) -> String {
    path.iter().map(|key| Key::new(*key).to_string()).collect::<Vec<_>>().join(".")
}
