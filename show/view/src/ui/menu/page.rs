//! What a menu says.

use embercast_files::Texture;

use super::command::{Command, Question, Screen};

/// What stands at the right of a row.
#[derive(Clone, Debug, Default)]
pub(super) enum Value {
    #[default]
    Nothing,
    Text(String),
    /// Text that says that something is missing.
    Lack(&'static str),
    Switch(bool),
    /// How far along it is, from 0 to 1, and what that means.
    Slider(f32, String),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub(super) label: String,
    pub(super) value: Value,
    pub(super) help: String,
    /// With none, the row is the heading of those below.
    pub(super) command: Option<Command>,
    /// With a number that no other picture has.
    pub(super) picture: Option<(u64, Texture)>,
}

impl Row {
    pub(super) fn new(label: &str, command: Command) -> Self {
        Self { command: Some(command), ..Self::heading(label) }
    }

    pub(super) fn heading(label: &str) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    pub(super) fn opens(label: &str, screen: Screen) -> Self {
        Self::new(label, Command::Open(screen))
    }

    pub(super) fn asks(label: &str, question: Question) -> Self {
        Self::opens(label, Screen::Confirm(question))
    }

    pub(super) fn back() -> Self {
        Self::new("Back", Command::Back)
    }

    pub(super) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub(super) fn with_value(self, value: Value) -> Self {
        Self { value, ..self }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Page {
    pub(super) heading: String,
    pub(super) body: String,
    pub(super) rows: Vec<Row>,
}

impl Page {
    pub(super) fn new(heading: &str, rows: impl IntoIterator<Item = Row>) -> Self {
        Self { heading: heading.into(), body: String::new(), rows: rows.into_iter().collect() }
    }

    pub(super) fn with_body(self, body: impl Into<String>) -> Self {
        Self { body: body.into(), ..self }
    }
}
