//! Makes the release archive, and tries it as somebody who has only that would.
//!
//! `cargo xtask dist` builds a release, and then runs this with its folder, its target, and its files in that folder.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

const HEADER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../gameplay-api/include/embercast.h");
/// The files that an export has in `licenses`.
/// By this an export knows which of the stock mods' libraries it can do without.
const AS_BUILT_IN: &str = "mods/built-in.hash";
const LICENCES: [&str; 3] = ["LICENSE-APACHE", "LICENSE-MIT", "NOTICES.txt"];

/// A file's name in the archive, where it is now, and whether it is code.
type Entry = (String, PathBuf, bool);

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [release, target, code @ ..] = &arguments[..] else { bail!("run this as `cargo xtask dist`") };
    let code: Vec<String> = code.iter().map(|file| file.to_string_lossy().into_owned()).collect();
    println!("{}", make(release, &target.to_string_lossy(), &code)?.display());
    Ok(())
}

/// Writes `dist/embercast-VERSION-TARGET.zip` beside the folder `release`, and gives its path.
fn make(release: &Path, target: &str, code: &[String]) -> Result<PathBuf> {
    let folder = release.with_file_name("dist");
    fs::create_dir_all(&folder).with_context(|| format!("creating {}", folder.display()))?;
    let scratch = tempfile::tempdir_in(&folder)?;
    let top = format!("embercast-{}-{target}", env!("CARGO_PKG_VERSION"));

    let licences = exported_licences(&release.join(format!("embercast{EXE_SUFFIX}")), scratch.path())?;
    let mut entries: Vec<Entry> = code.iter().map(|name| (name.clone(), release.join(name), true)).collect();
    entries.push((AS_BUILT_IN.into(), release.join(AS_BUILT_IN), false));
    entries.push(("include/embercast.h".into(), HEADER.into(), false));
    entries.extend(LICENCES.map(|name| (name.into(), licences.join(name), false)));

    let staged = scratch.path().join("release.zip");
    let archive = folder.join(format!("{top}.zip"));
    fs::write(&staged, zipped(&top, &entries)?).with_context(|| format!("writing {}", staged.display()))?;
    try_out(&staged, &top, code, scratch.path())?;
    fs::rename(&staged, &archive).with_context(|| format!("writing {}", archive.display()))?;
    Ok(archive)
}

/// The program carries the notices of what it is built from, and writes them into each game that it exports.
fn exported_licences(program: &Path, scratch: &Path) -> Result<PathBuf> {
    run(Command::new(program).current_dir(scratch).args(["new", "sample"]))?;
    run(Command::new(program).current_dir(scratch).args(["export", "sample", "-o", "exported"]))?;
    Ok(scratch.join("exported/licenses"))
}

/// The same files always make the same bytes.
fn zipped(top: &str, entries: &[Entry]) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, file, is_code) in entries {
        let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
        zip.start_file(
            format!("{top}/{name}"),
            options.unix_permissions(if *is_code { 0o755 } else { 0o644 }),
        )?;
        zip.write_all(&fs::read(file).with_context(|| format!("reading {}", file.display()))?)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Unpacks it, and from an empty folder plays and draws the demo with its own libraries.
fn try_out(archive: &Path, top: &str, code: &[String], scratch: &Path) -> Result<()> {
    ZipArchive::new(File::open(archive)?)?.extract(scratch)?;
    let empty = scratch.join("empty");
    let moves = scratch.join("moves.input");
    fs::create_dir(&empty)?;
    fs::write(&moves, "60 forward")?;
    let program = || {
        let mut program = Command::new(scratch.join(top).join(format!("embercast{EXE_SUFFIX}")));
        program.current_dir(&empty);
        program
    };
    run(program().args(["shot", "--on", "cpu", "--hud", "-o", "demo.png"]))?;
    let played = program().args(["sim", "--json", "--input"]).arg(&moves).output()?;
    ensure!(played.status.success(), "the demo does not play: {}", String::from_utf8_lossy(&played.stderr));
    let state = String::from_utf8_lossy(&played.stdout);
    for library in code.iter().filter_map(|file| file.strip_prefix("mods/")) {
        ensure!(state.contains(library), "the unpacked program did not load mods/{library}");
    }
    Ok(())
}

fn run(command: &mut Command) -> Result<()> {
    ensure!(command.status()?.success(), "{command:?} failed");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_archive_has_one_folder_in_which_only_code_is_executable() {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml");
        let entries = [("program".into(), file.clone(), true), ("include/notes".into(), file, false)];
        let mut zip = ZipArchive::new(Cursor::new(zipped("top", &entries).unwrap())).unwrap();
        let mode = |name| zip.by_name(name).unwrap().unix_mode().unwrap() & 0o777;
        assert_eq!(["top/program", "top/include/notes"].map(mode), [0o755, 0o644]);
    }
}
