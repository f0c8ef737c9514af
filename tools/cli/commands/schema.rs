//! `embercast schema`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use embercast_player::output;

/// Write or renew the JSON Schemas with which text editors complete and check a project's files
#[derive(Debug, clap::Args)]
pub(crate) struct Schema {
    /// The project's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Schema {
    pub(crate) fn run(self) -> Result<ExitCode> {
        for file in embercast_modkit::write_schemas(&self.folder)? {
            output::print(format_args!("Wrote {}", self.folder.join(file).display()))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
