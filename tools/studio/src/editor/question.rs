//! The questions about the open project that stop other work until they are answered.

use crate::document::Document;
use crate::preview::KindTable;
use crate::room::Cell;
use crate::text::Address;

/// A question about the open project, and why the last answer would not do.
#[derive(Debug)]
pub(crate) struct Dialog {
    pub(crate) question: Question,
    pub(crate) error: String,
}

#[derive(Debug)]
pub(crate) enum Question {
    AddRoom(String, Cell),
    RenameRoom(String),
    ResizeRoom(Cell),
    /// A spawn, a cutscene or a dialogue.
    Rename(Address, String),
    AddKind(KindTable, String),
    AddScript(String),
    /// With whether it is written in C.
    AddMod(String, bool),
    Export {
        output: String,
        runtime: String,
    },
}

impl From<Question> for Dialog {
    fn from(question: Question) -> Self {
        Self { question, error: String::new() }
    }
}

impl Dialog {
    pub(crate) fn export(document: &Document) -> Self {
        let output = format!("{}-export", document.game().display());
        Question::Export { output, runtime: String::new() }.into()
    }
}
