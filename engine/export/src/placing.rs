//! Writes an export beside its place and then moves it in, so that a failure changes nothing.

use std::fs::{self, DirEntry, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

use embercast_world::{Problem, Problems, read_bytes};

use crate::contents::Contents;
use crate::listing::{self, Listing};
use crate::{MOST_BYTES, cannot_be};

/// Starts the name of the folder that an export is written in. One that was killed leaves it behind.
const STAGE: &str = ".export-";

/// Puts `contents` in the folder `output`, which may overlap none of the folders that they come from.
pub(crate) fn place(
    contents: &Contents,
    program: &Path,
    sources: &[&Path],
    output: &Path,
) -> Result<(), Problems> {
    let unwritable = cannot_be("written", output);
    let target = resolved(output).map_err(&unwritable)?;
    for source in sources {
        let real = resolved(source).map_err(cannot_be("read", source))?;
        if target.starts_with(&real) || real.starts_with(&target) {
            let why = format!(
                "an export is kept apart from its project; name a folder beside {}",
                source.display()
            );
            return Err(Problem::in_file(output, why).into());
        }
    }
    let earlier = replaceable(contents, &target, output)?;

    // A rename can't cross file systems, so the stage is as near as can be.
    let near = target.ancestors().find(|folder| folder.exists()).unwrap_or(&target);
    let stage = tempfile::Builder::new().prefix(STAGE).tempdir_in(near).map_err(&unwritable)?;
    let (new, old) = (stage.path().join("new"), stage.path().join("old"));
    let mut written = Listing::new();
    for (path, origin) in &contents.files {
        let bytes = origin.read()?;
        write(&new.join(path), &bytes, path == program).map_err(cannot_be("written", &output.join(path)))?;
        written.insert(path.clone(), listing::hash(&bytes));
    }
    write(&new.join(listing::FILE), listing::text(&written).as_bytes(), false).map_err(&unwritable)?;

    let moves: Vec<(PathBuf, PathBuf)> = if near == target {
        let arriving = written.into_keys().chain([listing::FILE.into()]);
        let leaving = earlier.iter().map(|path| (target.join(path), old.join(path)));
        leaving.chain(arriving.map(|path| (new.join(&path), target.join(path)))).collect()
    } else {
        vec![(new, target.clone())]
    };
    if let Err((error, undone)) = move_all(&moves) {
        let mut problems = Problems::from(unwritable(error));
        if !undone {
            problems
                .push(Problem::in_file(stage.keep().join("old"), "some of the earlier export is now here"));
        }
        return Err(problems);
    }
    for folder in earlier.iter().flat_map(|path| path.ancestors().skip(1)).filter(|it| *it != Path::new("")) {
        // Only one that is empty goes.
        _ = fs::remove_dir(target.join(folder));
    }
    Ok(())
}

/// The whole path, with no link and no `..` in it, whether or not its end exists.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    let mut whole = PathBuf::new();
    for part in std::path::absolute(Path::new(".").join(path))?.components() {
        match part {
            Component::ParentDir => drop(whole.pop()),
            Component::Normal(_) if whole.join(part).symlink_metadata().is_ok() => {
                whole = whole.join(part).canonicalize()?;
            }
            _ => whole.push(part),
        }
    }
    Ok(whole)
}

/// The files of an earlier export at `target`, which are all to go. Anything else in the way is a problem.
fn replaceable(contents: &Contents, target: &Path, shown: &Path) -> Result<Vec<PathBuf>, Problems> {
    let is_a_stage = |entry: &DirEntry| entry.file_name().to_string_lossy().starts_with(STAGE);
    match fs::read_dir(target).map(|mut entries| entries.find(|entry| !entry.as_ref().is_ok_and(is_a_stage)))
    {
        Ok(Some(_)) if target.join(listing::FILE).is_file() => {}
        Ok(Some(_)) => {
            let why = "this folder is not empty, and is not an earlier export; name a new one";
            return Err(Problem::in_file(shown, why).into());
        }
        Err(_) if target.is_file() => {
            return Err(Problem::in_file(shown, "this is a file; name a folder").into());
        }
        Err(error) if error.kind() != ErrorKind::NotFound => {
            return Err(cannot_be("written", shown)(error).into());
        }
        _ => return Ok(Vec::new()),
    }
    let listed = listing::read(&target.join(listing::FILE))?;
    let (mut earlier, mut problems) = (vec![PathBuf::from(listing::FILE)], Problems::default());
    let found = |path: &Path| target.join(path).symlink_metadata().ok();
    let mut refuse = |path: &Path, why: &str| {
        problems
            .push(Problem::in_file(shown.join(path), format!("{why}; move it away, or name a new folder")));
    };
    for path in listed.keys().chain(contents.files.keys().filter(|path| !listed.contains_key(*path))) {
        if let Some(link) = path.ancestors().find(|part| found(part).is_some_and(|it| it.is_symlink())) {
            refuse(link, "this is a link, which the earlier export did not make");
        } else if let Some(file) = found(path) {
            let now = file.is_file().then(|| read_bytes(&target.join(path), MOST_BYTES)).transpose()?;
            match listed.get(path) {
                None => refuse(path, "the earlier export did not write this"),
                Some(hash) if now.is_some_and(|now| listing::hash(&now) == *hash) => {
                    earlier.push(path.clone())
                }
                Some(_) => refuse(path, "this has changed since it was exported"),
            }
        }
    }
    problems.or(earlier)
}

fn write(path: &Path, bytes: &[u8], executable: bool) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if executable { 0o777 } else { 0o666 });
    #[cfg(not(unix))]
    let _ = executable;
    let mut file = options.write(true).create_new(true).open(path)?;
    file.write_all(bytes)?;
    file.sync_all()
}

/// Makes every move or none. An error tells too whether the earlier moves could be taken back.
fn move_all(moves: &[(PathBuf, PathBuf)]) -> Result<(), (io::Error, bool)> {
    for (done, (from, to)) in moves.iter().enumerate() {
        if let Err(error) = fs::create_dir_all(to.parent().unwrap_or(to)).and_then(|()| fs::rename(from, to))
        {
            let stuck = moves[..done].iter().rev().filter(|(from, to)| fs::rename(to, from).is_err()).count();
            return Err((error, stuck == 0));
        }
    }
    Ok(())
}
