//! `embercast new`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;

use embercast_player::output;

/// Start a project that is playable at once
#[derive(Debug, clap::Args)]
pub(crate) struct New {
    /// A folder that is absent or empty. The game is named after it
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl New {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let id = embercast_modkit::start_project(&self.folder)?;
        let folder = typed(&self.folder);
        output::print(format_args!("Started the game `{id}`. Play it with:\n\n  embercast play {folder}"))?;
        Ok(ExitCode::SUCCESS)
    }
}

/// A path as it is typed in a shell, where it can't be taken for an option.
pub(super) fn typed(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into_owned() };
    shlex::try_quote(&text).map_or(text.clone(), Into::into)
}
