//! Finding a project's files, and writing files safely.

use std::path::Path;

use embercast_files::{Project, write_file};
use embercast_world::limits;
use tempfile::{TempDir, tempdir};

use crate::{text, write};

fn project(settings: &str) -> TempDir {
    let root = tempdir().unwrap();
    write(root.path(), "game.toml", settings);
    for name in ["Rooms/Hall.TOML", "Rooms/yard.toml"] {
        write(root.path(), name, text("... ...", ""));
    }
    root
}

#[test]
fn a_projects_rooms_are_found_in_any_letter_case() {
    let root = project("id = 'Quest'\ntitle = 'A Quest'\nstart = 'hall'");
    for opened in [root.path().to_owned(), root.path().join("game.toml")] {
        let project = Project::open(&opened).unwrap();
        assert_eq!(
            (project.id.as_str(), project.title.as_str(), project.room_ids()),
            ("quest", "A Quest", vec!["Hall".into(), "yard".into()])
        );
        assert_eq!(project.room(&project.start).unwrap().id, "Hall");
    }
}

#[test]
fn a_mistake_in_the_settings_is_explained() {
    let cases = [
        ("start = 'hal'", "did you mean `hall`?"),
        ("title = 'x'", "a project needs `start`"),
        ("start = 'hall'\nid = 'my game'", "letters from a to z"),
        ("start = 'hall'\ntitel = 'x'", "did you mean `title`?"),
    ];
    for (settings, cause) in cases {
        let said = Project::open(project(settings).path()).unwrap_err().to_string();
        assert!(said.contains(cause) && said.contains("game.toml"), "{said}");
    }
    assert!(Project::open(tempdir().unwrap().path()).unwrap_err().to_string().contains("has no game.toml"));
}

#[test]
fn a_room_file_inside_a_project_starts_that_project_there() {
    let root = project("id = 'quest'\nstart = 'hall'");
    let project = Project::open(&root.path().join("Rooms/yard.toml")).unwrap();
    assert_eq!(
        (project.id.as_str(), project.start.as_str(), project.art_folder().is_some()),
        ("quest", "yard", true)
    );
    assert!(project.room("hall").is_ok());
}

#[test]
fn a_lone_room_finds_rooms_and_scripts_beside_itself_and_nowhere_else() {
    let root = tempdir().unwrap();
    let opened =
        write(root.path(), "maps/first.toml", text("... ...", "scripts = ['Shell.gob', '../secret.gob']"));
    for name in ["maps/second.toml", "maps/shell.gob", "secret.toml", "secret.gob"] {
        write(root.path(), name, text("... ...", ""));
    }
    let project = Project::open(&opened).unwrap();
    assert!(
        project.room("Second").is_ok()
            && project.room("../secret").is_err()
            && project.art_folder().is_none()
    );
    let problems = project.scripts(&project.room("first").unwrap()).unwrap_err();
    assert!(problems.len() == 1 && problems[0].message().contains("../secret.gob"), "{problems}");
}

#[cfg(unix)]
#[test]
fn no_link_leads_out_of_a_project() {
    let (root, elsewhere) = (project("start = 'hall'"), tempdir().unwrap());
    let link =
        |to: &Path, name: &str| std::os::unix::fs::symlink(to, root.path().join("Rooms").join(name)).unwrap();
    link(&write(elsewhere.path(), "private.toml", text("... ...", "")), "outer.toml");
    link(Path::new("yard.toml"), "inner.toml");
    let project = Project::open(root.path()).unwrap();
    assert!(project.room("inner").is_ok());
    assert!(project.room("outer").unwrap_err().to_string().contains("leads out of the project"));
}

#[test]
fn a_room_may_fill_the_limit_of_text_and_no_more() {
    let (root, room) = (tempdir().unwrap(), text("... ...", ""));
    let read = |length: usize| {
        let file = write(root.path(), "big.toml", format!("{room}#{}", " ".repeat(length - room.len() - 1)));
        Project::open(&file).unwrap().room("big")
    };
    assert!(read(limits::TEXT_BYTES).is_ok());
    assert!(read(limits::TEXT_BYTES + 1).unwrap_err().to_string().contains("limit of 16 MiB"));
}

#[test]
fn an_output_replaces_its_own_kind_only_and_leaves_nothing_else_behind() {
    let root = tempdir().unwrap();
    let (own, other) = (write(root.path(), "own", "KIND old"), write(root.path(), "other", "a thesis"));
    write_file(&own, b"KIND new", b"KIND").unwrap();
    for refused in [&other, &root.path().to_owned()] {
        assert!(write_file(refused, b"KIND new", b"KIND").unwrap_err().message().contains("another kind"));
    }
    assert!(write_file(&root.path().join("absent/file"), b"KIND", b"KIND").is_err());
    assert_eq!([&own, &other].map(|file| std::fs::read_to_string(file).unwrap()), ["KIND new", "a thesis"]);
    assert_eq!(std::fs::read_dir(root.path()).unwrap().count(), 2);
}
