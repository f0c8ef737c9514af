//! Makes the release archive, and tries it as somebody who has only that would.
//!
//! `cargo xtask dist` builds a release, and then runs this with the archive to write, the build's folder, and its
//! files in that folder, of which `embercast` is the first. After `--` come any words that run a program of its target.

mod needs;

use std::fs::{self, File};
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use zip::write::SimpleFileOptions;
use zip::{DateTime, System, ZipArchive, ZipWriter};

const HEADER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../gameplay-api/include/embercast.h");
/// By this an export knows which of the stock mods' libraries it can do without.
const AS_BUILT_IN: &str = "mods/built-in.hash";
/// The folder of the web runtime.
const WEB: &str = "web";
/// The files that an export has in `licenses`.
const LICENCES: [&str; 3] = ["LICENSE-APACHE", "LICENSE-MIT", "NOTICES.txt"];

/// A file's name in the archive, where it is now, and whether it is code.
type Entry = (String, PathBuf, bool);

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let parts: Vec<&[String]> = arguments.splitn(2, |word| word == "--").collect();
    match parts[..] {
        [[archive, release, code @ ..], runner] if !code.is_empty() => {
            make(Path::new(archive), Path::new(release), code, runner)
        }
        _ => bail!("run this as `cargo xtask dist`"),
    }
}

fn make(archive: &Path, release: &Path, code: &[String], runner: &[String]) -> Result<()> {
    let folder = archive.with_file_name("");
    fs::create_dir_all(&folder).with_context(|| format!("creating {}", folder.display()))?;
    let scratch = tempfile::tempdir_in(&folder)?;
    let top = archive.file_stem().unwrap_or_default().to_string_lossy();
    for file in code.iter().map(|name| release.join(name)) {
        let checked = fs::read(&file).map_err(Into::into).and_then(|bytes| needs::check(&bytes));
        checked.with_context(|| format!("{} can't be shipped", file.display()))?;
    }

    let licences = exported_licences(&release.join(&code[0]), runner, scratch.path())?;
    let mut entries: Vec<Entry> = code.iter().map(|name| (name.clone(), release.join(name), true)).collect();
    entries.push((AS_BUILT_IN.into(), release.join(AS_BUILT_IN), false));
    entries.push(("include/embercast.h".into(), HEADER.into(), false));
    let mut web: Vec<PathBuf> =
        fs::read_dir(release.join(WEB))?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    web.sort();
    for file in web {
        entries.push((format!("{WEB}/{}", file.file_name().unwrap_or_default().display()), file, false));
    }
    entries.extend(LICENCES.map(|name| (name.into(), licences.join(name), false)));

    let staged = scratch.path().join("release.zip");
    fs::write(&staged, zipped(&top, &entries)?).with_context(|| format!("writing {}", staged.display()))?;
    try_out(&staged, &top, code, runner, scratch.path())?;
    fs::rename(&staged, archive).with_context(|| format!("writing {}", archive.display()))
}

fn command(runner: &[String], program: &Path) -> Command {
    let Some((first, rest)) = runner.split_first() else { return Command::new(program) };
    let mut command = Command::new(first);
    command.args(rest).arg(program);
    command
}

/// The program carries the notices of what it is built from, and writes them into each game that it exports.
fn exported_licences(program: &Path, runner: &[String], scratch: &Path) -> Result<PathBuf> {
    run(command(runner, program).current_dir(scratch).args(["new", "sample"]))?;
    run(command(runner, program).current_dir(scratch).args(["export", "sample", "-o", "exported"]))?;
    let places = ["exported/licenses", "exported/sample.app/Contents/Resources/licenses"];
    places
        .iter()
        .map(|place| scratch.join(place))
        .find(|it| it.is_dir())
        .context("the export has no licences")
}

/// The same files always make the same bytes.
fn zipped(top: &str, entries: &[Entry]) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, file, is_code) in entries {
        let options =
            SimpleFileOptions::default().last_modified_time(DateTime::default()).system(System::Unix);
        zip.start_file(
            format!("{top}/{name}"),
            options.unix_permissions(if *is_code { 0o755 } else { 0o644 }),
        )?;
        zip.write_all(&fs::read(file).with_context(|| format!("reading {}", file.display()))?)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Unpacks it, and from an empty folder plays and draws the demo with its own libraries, and exports a web page.
fn try_out(archive: &Path, top: &str, code: &[String], runner: &[String], scratch: &Path) -> Result<()> {
    ZipArchive::new(File::open(archive)?)?.extract(scratch)?;
    let empty = scratch.join("empty");
    fs::create_dir(&empty)?;
    fs::write(scratch.join("moves.input"), "60 forward")?;
    let program = || {
        let mut program = command(runner, &scratch.join(top).join(&code[0]));
        program.current_dir(&empty);
        program
    };
    run(program().args(["shot", "--on", "cpu", "--hud", "-o", "demo.png"]))?;
    run(program().args(["export", "../sample", "--web", "-o", "page"]))?;
    let played = program().args(["sim", "--json", "--input", "../moves.input"]).output()?;
    ensure!(played.status.success(), "the demo does not play: {}", String::from_utf8_lossy(&played.stderr));
    let state = String::from_utf8_lossy(&played.stdout);
    for library in code.iter().filter_map(|file| file.strip_prefix("mods/")) {
        ensure!(state.contains(library), "the unpacked program did not load mods/{library}");
    }
    Ok(())
}

fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("{command:?} can't be run on this machine"))?;
    ensure!(status.success(), "{command:?} failed");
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
