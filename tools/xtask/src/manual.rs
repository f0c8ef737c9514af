//! Builds the manual as a site.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::shell::{self, cargo, run};

const MDBOOK: &str = "mdbook@0.5.2";

/// Gives its first page. Unless mdBook is installed, that is first built into `target/mdbook`.
pub(crate) fn build(root: &Path) -> Result<PathBuf> {
    let target = shell::target(root)?;
    let mut program = PathBuf::from("mdbook");
    if shell::output_of("mdbook", &["--version"]).is_none() {
        let home = target.join("mdbook");
        let features = ["--no-default-features", "--features=search"];
        run(cargo(root)?
            .args(["install", "--locked", "--debug", MDBOOK])
            .args(features)
            .arg("--root")
            .arg(&home))?;
        program = home.join(format!("bin/mdbook{EXE_SUFFIX}"));
    }
    let site = target.join("manual");
    run(Command::new(program).arg("build").arg(root).arg("--dest-dir").arg(&site))?;
    Ok(site.join("index.html"))
}
