//! One of Tiled's files as a tree of XML elements, which can be mended before the `tiled` crate sees it.

use std::sync::Arc;

use embercast_world::{Problem, Source, Span};
use quick_xml::escape::{escape, unescape};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

/// How deep elements may lie. Everything that reads them recurses.
const DEEPEST: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Element {
    pub(super) name: String,
    attributes: Vec<(String, String)>,
    pub(super) children: Vec<Element>,
    pub(super) text: String,
    /// Its opening tag, if it was read from XML.
    span: Option<Span>,
}

impl Element {
    pub(super) fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub(super) fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == attribute).map(|(_, value)| value.as_str())
    }

    pub(super) fn take(&mut self, attribute: &str) -> Option<String> {
        let index = self.attributes.iter().position(|(name, _)| name == attribute)?;
        Some(self.attributes.remove(index).1)
    }

    pub(super) fn set(&mut self, attribute: &str, value: impl Into<String>) {
        self.take(attribute);
        self.attributes.push((attribute.to_owned(), value.into()));
    }

    pub(super) fn set_unless_there(&mut self, attribute: &str, value: &str) {
        if self.get(attribute).is_none() {
            self.set(attribute, value);
        }
    }

    /// A mistake in this element of `source`.
    pub(super) fn problem(&self, source: &Arc<Source>, message: impl Into<String>) -> Problem {
        match &self.span {
            Some(span) => source.problem(span.clone(), message),
            None => Problem::in_file(source.path(), message),
        }
    }

    /// What messages call it, such as ``layer `Walls` ``.
    pub(super) fn label(&self) -> String {
        match (self.get("name").filter(|name| !name.is_empty()), self.get("id")) {
            (Some(name), _) => format!("{} `{name}`", self.name),
            (None, Some(id)) => format!("{} {id}", self.name),
            (None, None) => format!("this {}", self.name),
        }
    }

    /// An attribute that must be there, and be `what` this type reads.
    pub(super) fn need<T: std::str::FromStr>(
        &self,
        source: &Arc<Source>,
        attribute: &str,
        what: &str,
    ) -> Result<T, Problem> {
        let message = match self.get(attribute) {
            Some(text) => match text.parse() {
                Ok(value) => return Ok(value),
                Err(_) => format!("`{attribute}` of {} should be {what}, and is `{text}`", self.label()),
            },
            None => format!("{} needs `{attribute}`", self.label()),
        };
        Err(self.problem(source, message))
    }

    pub(super) fn parse(source: &Arc<Source>) -> Result<Self, Problem> {
        let mut reader = Reader::from_str(source.text());
        let mut open: Vec<Self> = Vec::new();
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event();
            let span = start..reader.buffer_position() as usize;
            let invalid = |error: &dyn std::fmt::Display| {
                source.problem(span.clone(), format!("this is not valid XML: {error}"))
            };
            let event = event.map_err(|error| invalid(&error))?;
            let mut add_text = |text: &str| open.last_mut().into_iter().for_each(|inner| inner.text += text);
            match &event {
                Event::Text(text) => add_text(&text.xml10_content().map_err(|error| invalid(&error))?),
                Event::CData(text) => add_text(&text.xml10_content().map_err(|error| invalid(&error))?),
                Event::GeneralRef(name) => {
                    let written = format!("&{};", String::from_utf8_lossy(name));
                    add_text(&unescape(&written).map_err(|error| invalid(&error))?);
                }
                Event::Start(tag) | Event::Empty(tag) if open.len() < DEEPEST => {
                    open.push(Self::opened(tag, span.clone()).map_err(|error| invalid(&error))?);
                }
                Event::Start(_) | Event::Empty(_) => {
                    return Err(
                        source.problem(span, format!("this is nested over the limit of {DEEPEST} deep"))
                    );
                }
                Event::Eof if open.is_empty() => {
                    return Err(Problem::in_file(source.path(), "this is neither Tiled's XML nor its JSON"));
                }
                Event::Eof => return Err(invalid(&"the file is cut short")),
                _ => {}
            }
            if matches!(event, Event::End(_) | Event::Empty(_))
                && let Some(whole) = open.pop()
            {
                match open.last_mut() {
                    Some(parent) => parent.children.push(whole),
                    None => return Ok(whole),
                }
            }
        }
    }

    fn opened(tag: &BytesStart<'_>, span: Span) -> Result<Self, quick_xml::Error> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let mut element = Self { span: Some(span), ..Self::new(&text(tag.name().as_ref())) };
        for attribute in tag.attributes() {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            element.attributes.push((text(attribute.key.as_ref()), value.into_owned()));
        }
        Ok(element)
    }

    /// Writes it as XML. Tiled's own names are all plain words; any other is dropped, so none can pass for one.
    pub(super) fn write(&self, xml: &mut String) {
        let is_plain =
            |name: &str| !name.is_empty() && name.bytes().all(|letter| letter.is_ascii_lowercase());
        if !is_plain(&self.name) {
            return;
        }
        xml.extend(["<", &self.name]);
        for (name, value) in self.attributes.iter().filter(|(name, _)| is_plain(name)) {
            xml.extend([" ", name, "=\"", &escape(value), "\""]);
        }
        if self.children.is_empty() && self.text.is_empty() {
            return xml.push_str("/>");
        }
        xml.extend([">", &escape(&self.text)]);
        self.children.iter().for_each(|child| child.write(xml));
        xml.extend(["</", &self.name, ">"]);
    }
}
