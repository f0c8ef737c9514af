//! Saves, failures, changes from outside and crashes lose nothing.

use std::fs;
use std::path::Path;

use super::{HALL, Project, hall, utf16};
use crate::document::{Document, Recovery};

fn retitle(document: &mut Document, title: &str) {
    let text = document.texts()[hall()].replace("'Hall'", title);
    document.replace("title", None, &vec![(hall().into(), Some(text.into()))]);
}

#[test]
fn a_save_keeps_the_encoding_and_each_lines_end_and_writes_no_other_file() {
    let styles: [fn(&str) -> Vec<u8>; 5] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.replacen('\n', "\r\n", 4).into(),
        utf16,
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for style in styles {
        let project = Project::new();
        project.write("rooms/hall.toml", style(HALL));
        let (mut document, other) = (project.open(), crate::document::stamp(&project.path("game.toml")));
        retitle(&mut document, "'Salle à manger'");
        document.save().unwrap();
        assert_eq!(
            fs::read(project.path("rooms/hall.toml")).unwrap(),
            style(&HALL.replace("'Hall'", "'Salle à manger'"))
        );
        assert_eq!(crate::document::stamp(&project.path("game.toml")), other);
    }
}

/// The test runs itself again under a limit on the size of files, as a disk that fills up.
#[cfg(unix)]
#[test]
fn a_write_that_fails_part_way_keeps_the_file_and_the_unsaved_text() {
    if let Some(folder) = std::env::var_os("FULL_DISK") {
        let mut document = Document::open(Path::new(&folder)).unwrap().0;
        retitle(&mut document, &format!("'{}'", "long".repeat(10_000)));
        assert!(document.save().unwrap_err().message().contains("can't be written"));
        return assert!(document.is_unsaved(hall()) && document.texts()[hall()].contains("longlong"));
    }
    let project = Project::new();
    let (before, mut shell) = (project.files(), std::process::Command::new("sh"));
    shell.args(["-c", r#"trap "" XFSZ; ulimit -f 8; exec "$0" a_write_that_fails_part_way"#]);
    let done =
        shell.arg(std::env::current_exe().unwrap()).env("FULL_DISK", project.path("")).output().unwrap();
    let said = String::from_utf8_lossy(&done.stdout);
    assert!(said.contains("ok. 1 passed"), "{said}");
    assert!(project.files() == before);
}

#[test]
fn a_change_from_outside_is_taken_in_or_else_asked_about_and_never_written_over() {
    let project = Project::new();
    let mut document = project.open();
    project.write("rooms/hall.toml", format!("{HALL}# one\n"));
    assert!(document.look_outside().is_empty() && document.texts()[hall()].ends_with("# one\n"));

    retitle(&mut document, "'Mine'");
    project.write("rooms/hall.toml", format!("{HALL}# second\n"));
    assert!(document.save().unwrap_err().message().contains("changed outside"));
    assert!(document.conflict() == Some(hall()) && project.text("rooms/hall.toml").ends_with("# second\n"));
    document.resolve(hall(), true).unwrap();
    assert!(document.unsaved().is_empty() && document.conflict().is_none());
    document.undo();
    document.save().unwrap();
    assert!(project.text("rooms/hall.toml").contains("'Mine'"));
}

#[test]
fn a_file_that_can_no_longer_be_read_stays_as_it_was_here() {
    let project = Project::new();
    let mut document = project.open();
    project.write("rooms/hall.toml", b"\xff\xff\0\0");
    assert_eq!(document.look_outside().len(), 1);
    assert_eq!(&*document.texts()[hall()], HALL);
}

#[test]
fn a_crash_leaves_a_recovery_copy_and_a_save_removes_it() {
    let (project, home) = (Project::new(), tempfile::tempdir().unwrap());
    let (before, mut crashed) = (project.files(), project.open());
    retitle(&mut crashed, "'Unsaved'");
    Recovery::of(&crashed, home.path()).keep(&crashed).unwrap();
    assert!(project.files() == before);

    let mut document = project.open();
    let mut recovery = Recovery::of(&document, home.path());
    document.replace("restore", None, &recovery.left().unwrap().unwrap());
    assert_eq!(document.texts(), crashed.texts());
    document.save().unwrap();
    recovery.keep(&document).unwrap();
    assert!(recovery.left().unwrap().is_none());
}
