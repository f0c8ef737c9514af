//! The rules of editing: what an edit changes in a file, and that nothing is lost.

mod edits;
mod saving;
mod storeys;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::document::Document;

/// A room in every style that an edit has to follow.
const HALL: &str = "\
# The hall.
spawn.start.at = [1.5, 1.5]   # by the door
Name = 'Hall'
spawn.start.facing = \"east\"
grid = '''
  # # # # # #
  # . . a . #
  # . . . O #
  # # # # # #
'''
entity = [
  # On guard.
  { kind = \"guard\", at = [2.5, 2.5], vars.speed = 2 },   # quick
  { kind = \"barrel\", at = [4.5, 1.5] }
]

[legend]   # ours
a = { low = 0.25 }
O = { portal = \"yard\", spawn = \"gate\" }

[[layer]]
grid = ['......', '..w...', '......', '......']
legend.w = { water = 0.5 }

# Lights.
[[light]]   # warm
at = [2.5, 1.5]
";
const YARD: &str = "grid = \"....\\n....\\n..H.\"\nlegend = { H = { portal = 'HALL' } }\n\
    [spawn.start]\nat = [0.5, 0.5]\n[spawn.gate]\nat = [1.5, 0.5]";

struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(TempDir::new().unwrap());
        project.write("game.toml", "# Ours.\nstart = 'hall'\n");
        project.write("rooms/hall.toml", HALL);
        project.write("rooms/yard.toml", YARD);
        project.write("scripts/exit.gob", "tile exit { on enter (travel(yard, gate)) }\n");
        project
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).with_file_name("")).unwrap();
        fs::write(self.path(file), bytes).unwrap();
    }

    fn text(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let files =
            walkdir::WalkDir::new(self.0.path()).into_iter().flatten().filter(|it| it.path().is_file());
        files.map(|file| (file.path().to_owned(), fs::read(file.path()).unwrap())).collect()
    }

    fn open(&self) -> Document {
        Document::open(self.0.path()).unwrap().0
    }
}

fn hall() -> &'static Path {
    Path::new("rooms/hall.toml")
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}
