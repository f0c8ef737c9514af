//! A project's `imports.toml`, by which an import knows its own files, and which map each room was made from.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use embercast_files::Folder;
use embercast_world::{Problem, Source, limits};
use toml_edit::{Array, DocumentMut, Item, Table, value};

use crate::draft::fingerprint;

pub(crate) const FILE: &str = "imports.toml";
const HEADING: &str =
    "# Each imported file's fingerprint, by which the next import tells what has been edited.\n";
const SOURCES: &str = "sources";

/// Files go by their paths in the project, in lower case.
#[derive(Clone, Default)]
pub(crate) struct Record {
    /// A file has several only while an import moves into place, or after one was killed there.
    pub(crate) prints: BTreeMap<String, Vec<String>>,
    /// The file that each room was made from, as a path from the project.
    pub(crate) sources: BTreeMap<String, String>,
}

impl Record {
    pub(crate) fn read(project: &Folder) -> Result<Self, Problem> {
        let mut record = Self::default();
        let Some(file) = project.find(FILE) else { return Ok(record) };
        let source = project.read_text(&file, limits::TEXT_BYTES)?;
        let saved: DocumentMut = source.text().parse().map_err(|error: toml_edit::TomlError| {
            let message = format!("this is not valid TOML: {}; mend it, or empty the file", error.message());
            source.problem(error.span().unwrap_or(0..0), message)
        })?;
        for (name, item) in saved.iter() {
            let several = item.as_array().into_iter().flatten().filter_map(|print| print.as_str());
            let prints: Vec<String> = item.as_str().into_iter().chain(several).map(String::from).collect();
            if !prints.is_empty() {
                record.prints.insert(name.to_owned(), prints);
            }
        }
        for (room, map) in saved.get(SOURCES).and_then(Item::as_table_like).iter().flat_map(|it| it.iter()) {
            record.sources.extend(map.as_str().map(|map| (room.to_owned(), map.to_owned())));
        }
        Ok(record)
    }

    pub(crate) fn text(&self) -> String {
        let mut document = DocumentMut::new();
        for (name, prints) in &self.prints {
            document[name] = match &prints[..] {
                [only] => value(only),
                several => value(Array::from_iter(several)),
            };
        }
        document[SOURCES] =
            self.sources.iter().map(|(room, map)| (room, value(map))).collect::<Table>().into();
        format!("{HEADING}{document}")
    }
}

/// Text whose line ends or encoding were changed, as Git and editors do, has not been edited.
pub(crate) fn content_print(bytes: &[u8]) -> String {
    match Source::decode(Path::new(""), bytes) {
        Ok(source) => fingerprint(source.text().replace("\r\n", "\n").as_bytes()),
        Err(_) => fingerprint(bytes),
    }
}

/// The way from `folder` to `file`, both whole paths, as it is written on any system.
pub(crate) fn relative(folder: &Path, file: &Path) -> String {
    let shared = folder.components().zip(file.components()).take_while(|(one, other)| one == other).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let path: PathBuf = up.chain(file.components().skip(shared)).collect();
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
