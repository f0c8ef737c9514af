//! Replacing a file, and what a write leaves behind.

use std::fs;
use std::path::Path;

use embercast_disk::Scratch;
use embercast_files::{is_clutter, write_file};

fn count(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions_and_a_new_one_gets_the_usual() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let [file, usual] = ["file", "usual"].map(|name| folder.path().join(name));
    let mode = |file: &Path| file.metadata().unwrap().permissions().mode() & 0o777;
    fs::write(&usual, "").unwrap();
    write_file(&file, b"first", b"").unwrap();
    assert_eq!(mode(&file), mode(&usual));
    for kept in [0o600, 0o664, 0o755] {
        fs::set_permissions(&file, PermissionsExt::from_mode(kept)).unwrap();
        write_file(&file, b"again", b"").unwrap();
        assert_eq!(mode(&file), kept);
    }
}

#[test]
fn a_write_clears_what_a_killed_one_left_but_not_what_is_in_use() {
    let folder = tempfile::tempdir().unwrap();
    let in_use = Scratch::inside(folder.path()).unwrap();
    let abandoned = Scratch::inside(folder.path()).unwrap().path().to_owned();
    fs::create_dir(&abandoned).unwrap();
    fs::write(abandoned.join("new"), "half").unwrap();
    write_file(&folder.path().join("file"), b"whole", b"").unwrap();
    assert!(in_use.path().is_dir() && !abandoned.exists());
    drop(in_use);
    assert_eq!(count(folder.path()), 1);
}

#[test]
fn writes_into_one_folder_at_once_do_not_clear_each_other_away() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|threads| {
        for name in ["a", "b", "c", "d"] {
            let file = folder.path().join(name);
            threads.spawn(move || (0..100).for_each(|_| write_file(&file, b"whole", b"").unwrap()));
        }
    });
    assert_eq!(count(folder.path()), 4);
}

#[test]
fn backups_and_a_systems_notes_are_clutter() {
    for name in [".git", ".#hall.toml", "#hall.toml#", "hall.toml~", "hall.toml.BAK", "Thumbs.db", "__MACOSX"]
    {
        assert!(is_clutter(name), "{name}");
    }
    for name in ["#cellar.toml", "thumbs.png", "bak"] {
        assert!(!is_clutter(name), "{name}");
    }
}
