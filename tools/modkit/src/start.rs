//! Writes a new project or a new mod, from the templates and the SDK that are inside this program.

use std::path::{Path, PathBuf};

use embercast_files::is_vacant;
use embercast_packs::{Language, cannot_be};
use embercast_transaction::Transaction;
use embercast_world::Problem;
use gameplay_api::abi::EC_ABI_VERSION;
use include_dir::{Dir, DirEntry, include_dir};

static PROJECT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates/project");
static MOD: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates/mod");
static RUST: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates/rust");
static C: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates/c");
static SDK: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../gameplay-api/src");
static HEADERS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../gameplay-api/include");

/// Ends the name of a template that Cargo or Git would otherwise obey.
const TEMPLATE_ENDING: &str = ".in";

pub(crate) type Files = Vec<(PathBuf, Vec<u8>)>;

/// Writes a project that plays at once into a folder that is absent or empty, and gives its id.
pub fn start_project(folder: &Path) -> Result<String, Problem> {
    let (id, title) = names(folder, "game");
    write_folder(folder, &filled(&PROJECT, &id, &title)).map(|()| id)
}

/// Writes a mod with a controller, a tile behaviour and a room to try them in, and gives its id.
pub fn start_mod(folder: &Path, language: Language) -> Result<String, Problem> {
    let (id, title) = names(folder, "mod");
    if embercast_loader::stock().iter().any(|stock| stock.id == id) {
        return Err(Problem::in_file(
            folder,
            format!("a mod is named after its folder, and `{id}` is a stock mod"),
        ));
    }
    let (template, api, place) = match language {
        Language::Rust => (&RUST, &SDK, "sdk/src"),
        Language::C => (&C, &HEADERS, "include"),
    };
    let mut files = [filled(&MOD, &id, &title), filled(template, &id, &title)].concat();
    files.extend(contents(api).into_iter().map(|(path, bytes)| (Path::new(place).join(path), bytes)));
    write_folder(folder, &files).map(|()| id)
}

/// An id and a title, from a folder's name. `otherwise` is the id if the name has no letter that one may have.
fn names(folder: &Path, otherwise: &str) -> (String, String) {
    let whole = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let title =
        folder.file_name().or(whole.file_name()).map_or(otherwise.into(), |name| name.to_string_lossy());
    let words = title.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let mut id = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    id.truncate(64);
    (if id.is_empty() { otherwise.into() } else { id }, title.into_owned())
}

fn contents(folder: &Dir<'_>) -> Files {
    let each = |entry: &DirEntry<'_>| match entry {
        DirEntry::Dir(inner) => contents(inner),
        DirEntry::File(file) => vec![(file.path().to_owned(), file.contents().to_vec())],
    };
    folder.entries().iter().flat_map(each).collect()
}

/// A template's files. `@TITLE@` becomes a TOML string, quotes and all; an id is safe anywhere as it is.
fn filled(template: &Dir<'_>, id: &str, title: &str) -> Files {
    let fill = |(path, bytes): (PathBuf, Vec<u8>)| {
        let text = String::from_utf8_lossy(&bytes)
            .replace("@ID@", id)
            .replace("@ABI@", &EC_ABI_VERSION.to_string())
            .replace("@ENGINE@", env!("CARGO_PKG_VERSION"))
            .replace("@TITLE@", &toml_edit::Value::from(title).to_string());
        (path.to_string_lossy().trim_end_matches(TEMPLATE_ENDING).into(), text.into_bytes())
    };
    contents(template).into_iter().map(fill).collect()
}

/// Writes all the files or none.
pub(crate) fn write_folder(folder: &Path, files: &Files) -> Result<(), Problem> {
    if !is_vacant(folder).map_err(cannot_be("made", folder))? {
        return Err(Problem::in_file(folder, "this folder is not empty; name a new one"));
    }
    let mut transaction = Transaction::begin(folder)?;
    // A hidden file that is there already, such as `.gitignore`, is its owner's.
    for (path, bytes) in files.iter().filter(|(path, _)| folder.join(path).symlink_metadata().is_err()) {
        transaction.write(path, bytes)?;
    }
    transaction.commit()
}
