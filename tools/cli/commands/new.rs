//! `embercast new`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use embercast_modkit::{project_templates, start_project};
use embercast_player::output;

/// Start a project that is playable at once
#[derive(Debug, clap::Args)]
pub(crate) struct New {
    /// A folder that is absent or empty. The game is named after it
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Start from a small finished game of this sort, in place of a single room
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = PossibleValuesParser::new(project_templates()))]
    template: Option<String>,
}

impl New {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let template = self.template.map(|name| name.to_lowercase());
        let id = start_project(&self.folder, template.as_deref())?;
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
