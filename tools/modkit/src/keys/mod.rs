//! The keys of a project's files, as pages of the manual and as JSON Schemas for text editors.

mod game;
mod room;
mod screen;
mod table;

use std::path::{Path, PathBuf};

use embercast_transaction::Transaction;
use embercast_world::Problem;

const TAPLO_FILE: &str = ".taplo.toml";
const TAPLO: &str = "\
# Tells text editors which schema describes which files. `embercast schema` renews the schemas.

[[rule]]
include = [\"rooms/*.toml\", \"tests/*.toml\"]
schema.path = \".schemas/room.json\"

[[rule]]
include = [\"game.toml\"]
schema.path = \".schemas/game.json\"

[[rule]]
include = [\"screens/*.toml\"]
schema.path = \".schemas/screen.json\"
";

/// Each generated page of the manual, with its file's name.
pub fn key_pages() -> [(&'static str, String); 3] {
    [
        ("room-keys.md", embercast_world::schema::manual()),
        ("game-keys.md", table::page(game::INTRODUCTION, &game::tables())),
        ("screen-keys.md", table::page(screen::INTRODUCTION, &screen::tables())),
    ]
}

/// The schemas, and the file that tells editors of them.
pub(crate) fn schema_files() -> Vec<(PathBuf, Vec<u8>)> {
    let schemas = [("room", room::schema()), ("game", game::schema()), ("screen", screen::schema())];
    let file =
        |(name, schema)| (format!(".schemas/{name}.json").into(), format!("{schema:#}\n").into_bytes());
    schemas.into_iter().map(file).chain([(TAPLO_FILE.into(), TAPLO.into())]).collect()
}

/// Writes the schemas into a project, and gives the files that it wrote. A `.taplo.toml` that is there stays as it is.
pub fn write_schemas(project: &Path) -> Result<Vec<PathBuf>, Problem> {
    if embercast_files::Folder::Disk(project.to_owned()).find("game.toml").is_none() {
        return Err(Problem::in_file(project, "this is no project's folder, since it has no game.toml"));
    }
    let mut files = schema_files();
    files.retain(|(path, _)| path != Path::new(TAPLO_FILE) || !project.join(path).exists());
    let mut transaction = Transaction::begin(project)?;
    for (path, bytes) in &files {
        transaction.write(path, bytes)?;
    }
    transaction.commit()?;
    Ok(files.into_iter().map(|(path, _)| path).collect())
}
