//! Writes a new project or a new mod, from the templates and the SDK that are inside this program.

use std::path::{Path, PathBuf};
use std::string::FromUtf8Error;

use embercast_files::is_vacant;
use embercast_packs::{Language, cannot_be};
use embercast_transaction::Transaction;
use embercast_world::{Problem, unknown};
use gameplay_api::abi::EC_ABI_VERSION;
use include_dir::{Dir, DirEntry, include_dir};

/// A folder for each template. One with a `game.toml` is a project's.
static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates");
static SDK: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../gameplay-api/src");
static HEADERS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../gameplay-api/include");

/// What a project is made from unless another template is named.
const PLAIN_PROJECT: &str = "project";
/// Ends the name of a template that Cargo or Git would otherwise obey.
const TEMPLATE_ENDING: &str = ".in";

pub(crate) type Files = Vec<(PathBuf, Vec<u8>)>;

/// The names of the finished games that a project can start as.
pub fn project_templates() -> impl Iterator<Item = &'static str> {
    let games = TEMPLATES.dirs().filter(|template| template.contains(template.path().join("game.toml")));
    games.filter_map(|template| template.path().to_str()).filter(|name| *name != PLAIN_PROJECT)
}

/// Writes a project that plays at once into a folder that is absent or empty, and gives its id. `template` is one of
/// the [`project_templates`], or none for a single room.
pub fn start_project(folder: &Path, template: Option<&str>) -> Result<String, Problem> {
    if let Some(name) = template.filter(|name| project_templates().all(|known| known != *name)) {
        return Err(Problem::in_file(folder, unknown("template", name, project_templates())));
    }
    let (id, title) = names(folder, "game");
    let files =
        [filled(template.unwrap_or(PLAIN_PROJECT), &id, &title), crate::keys::schema_files()].concat();
    write_folder(folder, &files).map(|()| id)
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
        Language::Rust => ("rust", &SDK, "sdk/src"),
        Language::C => ("c", &HEADERS, "include"),
    };
    let mut files = [filled("mod", &id, &title), filled(template, &id, &title)].concat();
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
fn filled(template: &str, id: &str, title: &str) -> Files {
    let fill = |text: String| {
        text.replace("@ID@", id)
            .replace("@ABI@", &EC_ABI_VERSION.to_string())
            .replace("@ENGINE@", env!("CARGO_PKG_VERSION"))
            .replace("@TITLE@", &toml_edit::Value::from(title).to_string())
    };
    let file = |(path, bytes): (PathBuf, Vec<u8>)| {
        let inside = path.strip_prefix(template).unwrap_or(&path).to_string_lossy();
        // Pictures and sounds are no text, and are copied as they are.
        let bytes =
            String::from_utf8(bytes).map_or_else(FromUtf8Error::into_bytes, |text| fill(text).into_bytes());
        (inside.trim_end_matches(TEMPLATE_ENDING).into(), bytes)
    };
    TEMPLATES.get_dir(template).into_iter().flat_map(contents).map(file).collect()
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
