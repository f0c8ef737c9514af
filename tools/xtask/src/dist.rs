//! Builds the programs with the stock mods' libraries, and packs them as a release.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::build::Build;
use crate::shell::{self, Profile, run};
use crate::{mods, web};

/// Builds a package's programs and the stock mods' libraries, and gives the folder that they are in.
pub(crate) fn build_package(build: Build<'_>, package: &str) -> Result<PathBuf> {
    run(build.cargo("build")?.arg(format!("--package={package}")))?;
    mods::build(build)?;
    build.folder()
}

/// Makes a target's archive, and gives its path.
pub(crate) fn make(root: &Path, target: &str, profile: Profile) -> Result<PathBuf> {
    let build = Build::to_ship(root, target, profile)?;
    let runner = build.runner()?;
    let folder = build_package(build, "embercast")?;
    web::build(root, &folder)?;
    // Only a release may be taken for one.
    let mark = if profile == Profile::Release { String::new() } else { format!("-{}", profile.folder()) };
    let name = format!("dist/embercast-{}-{target}{mark}.zip", env!("CARGO_PKG_VERSION"));
    let archive = shell::target(root)?.join(name);
    let mut pack = shell::tool(root, "dist")?;
    pack.arg(&archive).arg(folder).args([build.program("embercast")?, build.program("embercast-player")?]);
    pack.args(mods::names(build)?.iter().map(|name| format!("mods/{name}")));
    run(pack.arg("--").args(runner))?;
    Ok(archive)
}
