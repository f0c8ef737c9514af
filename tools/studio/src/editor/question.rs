//! The questions about the open project that stop other work until they are answered.

use super::importing::Import;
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
    /// With how many of the columns and rows are added at the west and the north.
    ResizeRoom {
        size: Cell,
        before: Cell,
    },
    /// A spawn, a cutscene or a dialogue.
    Rename(Address, String),
    AddKind(KindTable, String),
    AddScript(String),
    AddScreen(String),
    AddLanguage(String),
    /// With whether it is written in C.
    AddMod(String, bool),
    SavePrefab(String),
    RecordTest(String),
    Import(Vec<Import>),
    Export(Export),
}

#[derive(Debug)]
pub(crate) struct Export {
    pub(crate) target: Target,
    pub(crate) output: String,
    /// The release of Embercast for another system.
    pub(crate) archive: String,
    pub(crate) zipped: bool,
}

/// What a game is exported for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// By the name that a runtime gives it.
    System(&'static str),
    Web,
}

impl Target {
    pub(crate) const HERE: Self = Self::System(if cfg!(windows) {
        "Windows"
    } else if cfg!(target_os = "macos") {
        "macOS"
    } else {
        "Linux"
    });
    pub(crate) const ALL: [Self; 4] =
        [Self::System("Windows"), Self::System("macOS"), Self::System("Linux"), Self::Web];

    pub(crate) fn name(self) -> &'static str {
        if let Self::System(name) = self { name } else { "Web" }
    }

    /// Where it goes unless the user says otherwise. Each has a folder of its own.
    pub(crate) fn usual_output(self, document: &Document) -> String {
        let ending = if self == Self::HERE { "export".into() } else { self.name().to_lowercase() };
        format!("{}-{ending}", document.game().display())
    }
}

impl From<Question> for Dialog {
    fn from(question: Question) -> Self {
        Self { question, error: String::new() }
    }
}

impl Dialog {
    pub(crate) fn export(document: &Document) -> Self {
        let output = Target::HERE.usual_output(document);
        Question::Export(Export { target: Target::HERE, output, archive: String::new(), zipped: false })
            .into()
    }
}
