//! Files as people name and sort them: each is found, or a message names the cause.

use std::path::Path;

use embercast_files::{ArtFiles, ArtLoader, Folder, Project};
use embercast_world::Paint;
use tempfile::tempdir;

use crate::{text, write};

const BOX: &str = "#### #..# ####";

#[test]
fn a_name_with_an_accent_is_found_however_the_file_system_spells_it() {
    let root = tempdir().unwrap();
    write(root.path(), "game.toml", "start = 'Caf\u{e9}'");
    write(root.path(), "rooms/cafe\u{301}.toml", text(BOX, ""));
    write(root.path(), "textures/E\u{301}pi.png", "");
    let project = Project::open(root.path()).unwrap();
    assert_eq!(project.room(&project.start).unwrap().id, "caf\u{e9}");
    let folders = [Folder::Disk(root.path().to_owned())];
    assert!(
        ArtLoader::new(&ArtFiles::list(&folders, Default::default()).into())
            .has(&Paint::parse("\u{e9}pi").unwrap())
    );
}

#[test]
fn a_file_with_the_wrong_ending_is_pointed_out() {
    let root = tempdir().unwrap();
    let refusal = || Project::open(root.path()).unwrap_err().to_string();
    write(root.path(), "game.toml.txt", "");
    assert!(refusal().contains("game.toml.txt"));
    write(root.path(), "game.toml", "start = 'hall'");
    write(root.path(), "rooms/Hall.toml.txt", "");
    assert!(refusal().contains("Hall.toml.txt"));
    write(root.path(), "rooms/hall.toml", text(BOX, ""));
    write(root.path(), "game.toml", "start = 'rooms/hall.toml'");
    assert!(refusal().contains("did you mean `hall`?"));

    let folder = Folder::Disk(root.path().to_owned());
    for file in ["textures/moss.bmp", "sprites/imp.tga", "scripts/imp.gob.txt"] {
        write(root.path(), file, "");
    }
    assert!(folder.script_files().unwrap_err().message().contains("take off the `.txt`"));
    let mut loader = ArtLoader::new(&ArtFiles::list(&[folder], Default::default()).into());
    assert!(
        loader.paint(&Paint::Texture("moss".into())).unwrap_err().to_string().contains("moss.bmp` as a PNG")
    );
    assert!(loader.sprite("imp").unwrap_err().to_string().contains("sprites/imp/idle_0.png"));
}

#[test]
fn scripts_may_be_sorted_into_folders() {
    let root = tempdir().unwrap();
    for file in ["Scripts/b.gob", "Scripts/foes/imps/A.GOB", "Scripts/notes.txt", "Scripts/.old/c.gob"] {
        write(root.path(), file, "");
    }
    let files = Folder::Disk(root.path().to_owned()).script_files().unwrap();
    assert_eq!(files, ["Scripts/b.gob", "Scripts/foes/imps/A.GOB"].map(Path::new));
}
