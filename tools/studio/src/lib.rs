//! The Embercast editor.
//!
//! Every edit is a change to a project's text, made by `text` and `room` and kept in a `document`. The `panels` show
//! that text. The game itself is opened only in child processes: the `preview`, and the jobs of the `editor`.

mod adapter;
mod app;
mod completing;
mod dialogs;
mod document;
mod editor;
mod error;
mod fonts;
mod jobs;
mod menus;
mod panels;
mod picker;
mod preferences;
mod preview;
mod room;
#[cfg(test)]
mod tests;
mod text;
mod theme;
mod timing;
mod toolbar;
mod wish;

use std::path::PathBuf;
use std::process::Command;

pub use app::Studio;
pub use preview::serve;
pub use timing::time_edits;

/// What the studio needs of the program that it is part of.
pub struct Setup {
    /// Makes a command that runs `embercast`.
    pub program: Box<dyn Fn() -> Command>,
    /// Where the list of recent projects and the recovery copies are kept.
    pub folder: PathBuf,
    /// As `--mod`.
    pub mods: Vec<PathBuf>,
    /// As `--trust`.
    pub trust: bool,
    /// The flags that choose a renderer.
    pub device: Vec<String>,
}
