//! Puts an export in its folder, in place of an earlier one and of nothing else.

use std::path::{Path, PathBuf};

use embercast_files::{Project, is_vacant, read_bytes};
use embercast_packs::Selection;
use embercast_transaction::{Transaction, resolved};
use embercast_world::{Problem, Problems};

use crate::contents::Contents;
use crate::listing::{self, Listing};
use crate::{MOST_BYTES, cannot_be};

/// Refuses an `output` that overlaps one of the folders that an export comes from.
pub(crate) fn check_apart(project: &Project, selection: &Selection, output: &Path) -> Result<(), Problem> {
    let mod_folders = selection.mods().iter().filter_map(|chosen| Some(&*chosen.folder.as_ref()?.root));
    let target = resolved(output).map_err(cannot_be("written", output))?;
    for source in project.root().into_iter().chain(mod_folders) {
        let real = resolved(source).map_err(cannot_be("read", source))?;
        if target.starts_with(&real) || real.starts_with(&target) {
            let why = format!(
                "an export is kept apart from its project; name a folder beside {}",
                source.display()
            );
            return Err(Problem::in_file(output, why));
        }
    }
    Ok(())
}

/// Puts `contents` in the folder `output`. The `program` among them may be run.
pub(crate) fn place(contents: &Contents, program: Option<&Path>, output: &Path) -> Result<(), Problems> {
    let target = resolved(output).map_err(cannot_be("written", output))?;
    let earlier = replaceable(contents, &target, output)?;
    let mut written = Listing::new();
    for (path, origin) in &contents.files {
        written.insert(path.clone(), vec![listing::hash(&origin.read()?)]);
    }

    let mut transaction = Transaction::begin(output)?;
    // Should the process be killed among the moves, the next export knows both versions of each file for its own.
    let mut either = earlier.clone();
    for (path, hashes) in &written {
        either.entry(path.clone()).or_default().extend_from_slice(hashes);
    }
    transaction.write(Path::new(listing::FILE), listing::text(&either).as_bytes())?;
    // These go first, since a new file may differ from one of them only in letter case.
    for gone in earlier.keys().filter(|path| !written.contains_key(*path)) {
        transaction.remove(gone);
    }
    for (path, origin) in &contents.files {
        let bytes = origin.read()?;
        written.insert(path.clone(), vec![listing::hash(&bytes)]);
        if Some(&**path) == program {
            transaction.write_program(path, &bytes)?;
        } else {
            transaction.write(path, &bytes)?;
        }
    }
    transaction.write(Path::new(listing::FILE), listing::text(&written).as_bytes())?;
    Ok(transaction.commit()?)
}

/// The files of an earlier export at `target`, as they are now. Anything else in the way is a problem.
fn replaceable(contents: &Contents, target: &Path, shown: &Path) -> Result<Listing, Problems> {
    if target.is_file() {
        return Err(Problem::in_file(shown, "this is a file; name a folder").into());
    }
    if is_vacant(target).map_err(cannot_be("written", shown))? {
        return Ok(Listing::new());
    }
    if !target.join(listing::FILE).is_file() {
        let why = "this folder is not empty, and is not an earlier export; name a new one";
        return Err(Problem::in_file(shown, why).into());
    }
    let listed = listing::read(&target.join(listing::FILE))?;
    let mut earlier = Listing::new();
    let mut problems = Problems::default();
    let found = |path: &Path| target.join(path).symlink_metadata().ok();
    let mut refuse = |path: &Path, why: &str| {
        problems
            .push(Problem::in_file(shown.join(path), format!("{why}; move it away, or name a new folder")));
    };
    let unlisted = contents.files.keys().filter(|path| !listed.contains_key(*path));
    for path in listed.keys().chain(unlisted) {
        if let Some(link) = path.ancestors().find(|part| found(part).is_some_and(|it| it.is_symlink())) {
            refuse(link, "this is a link, which the earlier export did not make");
        } else if let Some(file) = found(path) {
            let bytes = file.is_file().then(|| read_bytes(&target.join(path), MOST_BYTES)).transpose()?;
            match (listed.get(path), bytes.map(|bytes| listing::hash(&bytes))) {
                (None, _) => refuse(path, "the earlier export did not write this"),
                (Some(hashes), Some(hash)) if hashes.contains(&hash) => {
                    earlier.insert(PathBuf::from(path), vec![hash]);
                }
                (Some(_), _) => refuse(path, "this has changed since it was exported"),
            }
        }
    }
    problems.or(earlier)
}
