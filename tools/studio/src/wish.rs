//! What the user may ask of the window as a whole.

use std::path::{Path, PathBuf};

use crate::picker::Picker;

/// What the user wants that ends the work on the open project.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Leaving {
    Quit,
    Open(PathBuf),
    New { folder: PathBuf, template: Template },
}

/// What a menu or the welcome page asks of the window.
pub(crate) enum Wish {
    Leave(Leaving),
    Ask(Starting),
    ResetLayout,
}

/// What a new project starts as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Template {
    /// One bare room.
    Empty,
    /// What `embercast new` makes, with weapons or with none.
    Shrine { peaceful: bool },
    /// One of its finished games.
    Game(&'static str),
}

impl Template {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let plain = [Self::Shrine { peaceful: true }, Self::Shrine { peaceful: false }, Self::Empty];
        plain.into_iter().chain(embercast_modkit::project_templates().map(Self::Game))
    }

    pub(crate) fn name(self) -> String {
        match self {
            Self::Empty => "Empty".into(),
            Self::Shrine { peaceful: true } => "Peaceful".into(),
            Self::Shrine { peaceful: false } => "Armed".into(),
            Self::Game(name) => name[..1].to_uppercase() + &name[1..],
        }
    }

    pub(crate) fn about(self) -> &'static str {
        match self {
            Self::Empty => "One bare room, and no weapons.",
            Self::Shrine { peaceful: true } => "One furnished room with a small quest, and no weapons.",
            Self::Shrine { peaceful: false } => "The same room, with weapons.",
            Self::Game("crawler") => "A finished dungeon, played in turns, with a shop and an inventory.",
            Self::Game("explore") => "A finished story with notes, a journal and a translation.",
            Self::Game(_) => "A finished game with enemies and a boss.",
        }
    }
}

/// Which project to make or to open.
pub(crate) struct Starting {
    pub(crate) path: String,
    /// There is none if a project is to be opened.
    pub(crate) template: Option<Template>,
    pub(crate) picker: Picker,
}

impl Starting {
    pub(crate) fn new_project() -> Self {
        let path = Path::new(&Self::open().path).join("my-game").to_string_lossy().into();
        Self { path, template: Template::all().next(), picker: Picker::default() }
    }

    pub(crate) fn open() -> Self {
        let path = std::env::current_dir().unwrap_or_default().to_string_lossy().into();
        Self { path, template: None, picker: Picker::default() }
    }
}
