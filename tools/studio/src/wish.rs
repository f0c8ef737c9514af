//! What the user may ask of the window as a whole.

use std::path::{Path, PathBuf};

/// What the user wants that ends the work on the open project.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Leaving {
    Quit,
    Open(PathBuf),
    New { folder: PathBuf, peaceful: bool },
}

/// What a menu or the welcome page asks of the window.
pub(crate) enum Wish {
    Leave(Leaving),
    Ask(Starting),
    ResetLayout,
}

/// Which project to make or to open.
#[derive(Debug)]
pub(crate) struct Starting {
    pub(crate) path: String,
    /// For a new project, whether it is peaceful.
    pub(crate) peaceful: Option<bool>,
}

impl Starting {
    pub(crate) fn new_project() -> Self {
        Self {
            path: Path::new(&Self::open().path).join("my-game").to_string_lossy().into(),
            peaceful: Some(false),
        }
    }

    pub(crate) fn open() -> Self {
        Self { path: std::env::current_dir().unwrap_or_default().to_string_lossy().into(), peaceful: None }
    }
}
