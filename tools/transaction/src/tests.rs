//! Commits, failures and signals. Those that end a process run in a child, which is this same test program.

use std::fs;
use std::path::{Path, PathBuf};

use super::Transaction;

/// A scratch folder with `out/a` and `out/inner/b` in it.
fn earlier() -> (tempfile::TempDir, PathBuf) {
    let top = tempfile::tempdir().unwrap();
    let out = top.path().join("out");
    fs::create_dir_all(out.join("inner")).unwrap();
    fs::write(out.join("a"), "old").unwrap();
    fs::write(out.join("inner/b"), "old").unwrap();
    (top, out)
}

fn names(folder: &Path) -> Vec<String> {
    let name = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
    let mut names: Vec<String> = fs::read_dir(folder).unwrap().map(name).collect();
    names.sort();
    names
}

fn update(out: &Path) -> Transaction {
    let mut transaction = Transaction::begin(out).unwrap();
    transaction.write(Path::new("a"), b"new").unwrap();
    transaction.remove(Path::new("inner/b"));
    transaction.write(Path::new("more/c"), b"new").unwrap();
    transaction
}

#[test]
fn a_commit_makes_every_change_and_leaves_nothing_else() {
    let (top, out) = earlier();
    update(&out).commit().unwrap();
    assert_eq!(fs::read(out.join("a")).unwrap(), b"new");
    assert_eq!(names(&out), ["a", "more"]);
    assert_eq!(names(top.path()), ["out"]);
}

#[test]
fn a_change_that_fails_takes_back_those_before_it() {
    let (_top, out) = earlier();
    let mut transaction = update(&out);
    transaction.write(Path::new("a/under-a-file"), b"new").unwrap();
    assert!(transaction.commit().unwrap_err().message().contains("nothing was changed"));
    assert_eq!(names(&out), ["a", "inner"]);
    assert_eq!(["a", "inner/b"].map(|file| fs::read(out.join(file)).unwrap()), [b"old"; 2]);
}

#[cfg(unix)]
mod signals {
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    use signal_hook::consts::{SIGINT, SIGKILL};
    use signal_hook::low_level::raise;

    use super::*;

    const FOLDER: &str = "EMBERCAST_TEST_FOLDER";

    /// Runs `child` in a process of its own, which `signal` must end, and gives the folders as it left them.
    fn ended_by(signal: i32, child: fn(&Path)) -> (tempfile::TempDir, PathBuf) {
        if let Some(out) = std::env::var_os(FOLDER) {
            child(Path::new(&out));
            panic!("the signal did not end the process");
        }
        let (top, out) = earlier();
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["--exact", std::thread::current().name().unwrap()]).env(FOLDER, &out);
        assert_eq!(command.output().unwrap().status.signal(), Some(signal));
        (top, out)
    }

    #[test]
    fn ctrl_c_while_files_are_written_changes_nothing() {
        let (top, out) = ended_by(SIGINT, |out| {
            let mut transaction = update(out);
            raise(SIGINT).unwrap();
            transaction.write(Path::new("d"), b"new").unwrap_err();
        });
        assert_eq!(names(&out), ["a", "inner"]);
        assert_eq!(names(top.path()), ["out"]);
    }

    #[test]
    fn ctrl_c_while_files_are_moved_waits_for_the_last() {
        let (top, out) = ended_by(SIGINT, |out| {
            let transaction = update(out);
            raise(SIGINT).unwrap();
            transaction.commit().unwrap();
        });
        assert_eq!(names(&out), ["a", "more"]);
        assert_eq!(names(top.path()), ["out"]);
    }

    #[test]
    fn a_kill_leaves_nothing_in_the_folder_and_the_next_run_clears_what_is_beside_it() {
        let (top, out) = ended_by(SIGKILL, |out| {
            let _open = update(out);
            raise(SIGKILL).unwrap();
        });
        assert_eq!(names(&out), ["a", "inner"]);
        assert_eq!(names(top.path()).len(), 2);
        update(&out).commit().unwrap();
        assert_eq!(names(top.path()), ["out"]);
    }

    #[test]
    fn a_file_that_is_replaced_keeps_its_permissions() {
        let (_top, out) = earlier();
        fs::set_permissions(out.join("a"), PermissionsExt::from_mode(0o640)).unwrap();
        update(&out).commit().unwrap();
        assert_eq!(out.join("a").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
}
