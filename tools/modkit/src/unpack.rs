//! Writes a mod's scripts, screens, rooms and art into a folder, for reading.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use embercast_files::Folder;
use embercast_packs::{MANIFEST, ModFolder, shipped_files};
use embercast_sim::{Mods, Rules};
use embercast_world::{Problems, Source, limits, name_of};

use crate::start::{Files, write_folder};

/// The stock mod that the stock art goes with, unless another's scripts name it.
const BASE: &str = "base";

/// Writes the mod `id` into a folder that is absent or empty, and gives how many files that is.
///
/// `mods` has it loaded. `folder` is its own, unless it is a stock mod or a library alone.
pub fn unpack(
    id: &str,
    mods: &Arc<Mods>,
    folder: Option<&ModFolder>,
    output: &Path,
) -> Result<usize, Problems> {
    let mut files = Files::new();
    if let Some(folder) = folder {
        let own = folder.files();
        for file in shipped_files(&folder.root)?.into_iter().chain(own.find(MANIFEST)) {
            let bytes = own.read(&file, limits::SOUND_BYTES)?.into_owned();
            files.push((file, bytes));
        }
    } else if embercast_loader::stock().iter().any(|stock| stock.id == id) {
        files = stock_art(id, mods)?;
    }
    let is_in_folder =
        |source: &Arc<Source>| folder.is_some_and(|folder| source.path().starts_with(&folder.root));
    let screens: Vec<Arc<Source>> = mods.screens_of(id).cloned().collect();
    for (place, sources) in [("scripts", mods.scripts_of(id)), ("screens", &screens)] {
        for source in sources.iter().filter(|source| !is_in_folder(source)) {
            let file = free_name(&files, Path::new(place), source.path());
            files.push((file, source.text().into()));
        }
    }
    write_folder(output, &files)?;
    Ok(files.len())
}

/// A library may call a text anything, so only the last part of that is kept, and a name that is taken gets a number.
fn free_name(files: &Files, place: &Path, wanted: &Path) -> PathBuf {
    let name = wanted.file_name().unwrap_or_default().to_string_lossy();
    let name = name.replace(|letter: char| !letter.is_alphanumeric() && !"._-".contains(letter), "_");
    let mut file = place.join(&name);
    let mut number = 1;
    while name.is_empty() && number == 1
        || files.iter().any(|(taken, _)| taken.as_os_str().eq_ignore_ascii_case(&file))
    {
        number += 1;
        file = place.join(format!("{number}-{name}"));
    }
    file
}

/// The stock art that a stock mod's scripts name. The base mod also has all that none of them names.
fn stock_art(id: &str, mods: &Arc<Mods>) -> Result<Files, Problems> {
    let rules = Rules::new(mods, &[])?;
    let mut own = BTreeSet::new();
    let mut others = BTreeSet::new();
    for mention in rules.mentions() {
        let is_own = mods.scripts_of(id).iter().any(|script| Arc::ptr_eq(script, &mention.source));
        if is_own { &mut own } else { &mut others }.insert(mention.name.as_str());
    }
    let stock = Folder::BuiltIn(&embercast_assets::STOCK);
    let mut wanted = Vec::new();
    for sort in ["sounds", "sprites"] {
        let is_wanted = |name: String| own.contains(&*name) || id == BASE && !others.contains(&*name);
        wanted.extend(stock.list(sort).into_iter().filter(|path| is_wanted(name_of(path))));
    }
    if id == BASE {
        wanted.extend(stock.list("textures"));
    }
    let mut files = Files::new();
    for top in wanted {
        let inside = stock.files_under(&top);
        for path in if inside.is_empty() { vec![top] } else { inside } {
            let bytes = stock.read(&path, limits::SOUND_BYTES)?.into_owned();
            files.push((path, bytes));
        }
    }
    Ok(files)
}
