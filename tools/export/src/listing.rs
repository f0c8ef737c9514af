//! An export's list of its own files, by which a later export knows what it may replace.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use embercast_world::reader::{Item, read_toml};
use embercast_world::{Problems, limits};
use toml_edit::{DocumentMut, Table, value};
use xxhash_rust::xxh3::xxh3_128;

pub(crate) const FILE: &str = embercast_packs::EXPORT_LISTING;
const HEADING: &str = "# What `embercast export` wrote here. The program plays the game in data/ while this file is beside it.\n";
/// All that the file says inside an application for macOS. The list is beside the application.
pub(crate) const MARK: &str = "# The program plays the game in data/ while this file is here.\n";

/// Each file's hash, by its path in the export. While one export replaces another, a file has the hashes of both.
pub(crate) type Listing = BTreeMap<PathBuf, Vec<String>>;

pub(crate) fn hash(bytes: &[u8]) -> String {
    format!("{:032x}", xxh3_128(bytes))
}

pub(crate) fn read(file: &Path) -> Result<Listing, Problems> {
    let entry = |item: Item<'_>| {
        let path = PathBuf::from(item.key);
        if item.key.is_empty() || !path.components().all(|part| matches!(part, Component::Normal(_))) {
            return item.refuse_at(item.key_span(), "this path leads out of the export");
        }
        Some((path, item.text()?.split(' ').map(String::from).collect()))
    };
    read_toml(&embercast_files::read_source(file, limits::TEXT_BYTES)?, |top| {
        Some(top.need("files", "an export's list")?.entries().filter_map(entry).collect())
    })
}

/// A path as it is written on every system.
pub(crate) fn name(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

pub(crate) fn text(listing: &Listing) -> String {
    let mut document = DocumentMut::new();
    document["format"] = value(1);
    document["files"] =
        listing.iter().map(|(path, hashes)| (name(path), value(hashes.join(" ")))).collect::<Table>().into();
    format!("{HEADING}{document}")
}
