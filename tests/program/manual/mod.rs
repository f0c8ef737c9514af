//! The manual, followed as a reader follows it. `docs/architecture.md` gives the forms that a page's listings may have.

mod examples;
mod grammar;
mod how_to;
mod keys;
mod lessons;
mod links;

use std::fs;

use serde_json::Value;

use crate::kit::{CHECKOUT, Machine, assert_has, blocks, said};

/// Does what each listing of a page says, and checks the project that results.
fn follow(machine: &Machine, page: &str, project: &str) {
    for (language, code) in blocks(page) {
        apply(machine, &language, &code);
    }
    assert_has(&machine.run(&format!("check {project}")), "No problems");
}

/// Types a listing's commands, or makes its change to the file that its first line names.
fn apply(machine: &Machine, language: &str, code: &str) {
    if language == "sh" {
        for line in code.lines() {
            type_command(machine, line);
        }
        return;
    }
    let (first, rest) = code.split_once('\n').unwrap();
    let file = first.strip_prefix("# ").expect("a listing's first line names its file");
    if let Some(file) = file.strip_prefix("Add to ") {
        machine.write(file, fs::read_to_string(machine.path(file)).unwrap() + rest);
    } else if language == "diff" {
        machine.edit(file, &marked(rest, '-'), &marked(rest, '+'));
    } else {
        machine.write(file, code);
    }
}

/// The lines of a diff that have this mark, without it.
fn marked(diff: &str, mark: char) -> String {
    let lines: Vec<&str> = diff.lines().filter_map(|line| line.strip_prefix(mark)).collect();
    lines.join("\n")
}

/// Runs a command. One that would open a window or a server is tried without that.
fn type_command(machine: &Machine, line: &str) {
    if let Some(game_and_flags) = line.strip_prefix("embercast play") {
        machine.sim(game_and_flags, "1 wait");
    } else if line.starts_with("embercast export") && line.contains("--web") {
        run_with_no_warning(machine, &format!("{line} --runtime {}", web_runtime(machine)));
    } else if let Some(file) = line.strip_prefix("rm ") {
        fs::remove_file(machine.path(file)).unwrap();
    } else if let Some(flags) = line.strip_prefix("python3 -m http.server") {
        let (_, folder) = flags.split_once("--directory ").expect("the server is told its folder");
        assert!(machine.path(folder).join("index.html").exists(), "`{line}` has no page to serve");
    } else {
        run_with_no_warning(machine, line);
    }
}

fn run_with_no_warning(machine: &Machine, line: &str) {
    let arguments = line.strip_prefix("embercast ").expect("the test knows no such program");
    let done = machine.command(arguments).output().unwrap();
    assert!(done.status.success() && !said(&done).contains("warning:"), "`{line}`:\n{}", said(&done));
}

/// Writes a release whose web runtime is only files of the right names, and gives its folder. `web/tests` plays the
/// real one.
fn web_runtime(machine: &Machine) -> &'static str {
    machine.write("release/web/index.html", fs::read(format!("{CHECKOUT}/web/page/index.html")).unwrap());
    machine.write("release/web/embercast_bg.wasm", "code");
    machine.write("release/web/version.txt", env!("CARGO_PKG_VERSION"));
    "release"
}

/// Whether any screen has this very text, in a state that `sim` gave.
fn shows(state: &Value, wanted: &str) -> bool {
    let screens = state["screens"].as_array().unwrap();
    screens.iter().flat_map(|screen| screen["texts"].as_array().unwrap()).any(|text| text == wanted)
}
