//! The stock mods' scenario rooms, and the runner itself.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use embercast_files::Project;
use embercast_sim::{Failure, Rules, ScenarioTest, Stage};
use embercast_world::Problems;

use crate::kit::{Game, STOCK, room};

fn mods_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../mods")
}

/// The files of one sort in a folder of each stock mod.
fn stock_files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let folders = fs::read_dir(mods_folder()).unwrap().map(|entry| entry.unwrap().path().join(folder));
    let files = folders.filter(|folder| folder.is_dir()).flat_map(|folder| fs::read_dir(folder).unwrap());
    files
        .map(|file| file.unwrap().path())
        .filter(|file| file.extension().is_some_and(|it| it == extension))
        .collect()
}

pub(crate) fn run_file(file: &Path) -> Result<u64, Box<dyn std::error::Error>> {
    let project = Project::open(file)?;
    let rooms = |id: &str| -> Result<Stage, Problems> {
        let room = project.room(id)?;
        let rules = Rules::new(&STOCK, &project.scripts(&room)?)?;
        Stage::new(Arc::new(room), rules)
    };
    Ok(ScenarioTest::new(&rooms(&project.start)?)?.run(&rooms)?)
}

#[test]
fn every_stock_scenario_passes() {
    let failed = |file: PathBuf| run_file(&file).err().map(|why| format!("{}\n{why}", file.display()));
    let failures: Vec<String> = stock_files("tests", "toml").into_iter().filter_map(failed).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn every_controller_kind_and_tile_has_a_scenario() {
    let stem = |file: PathBuf| file.file_stem().unwrap().to_str().unwrap().to_owned();
    let mut covered: BTreeSet<String> = stock_files("tests", "toml").into_iter().map(stem).collect();
    // A rope makes its own anchor point, and no room places one.
    covered.insert("anchor_point".into());
    let rules = Rules::new(&STOCK, &[]).unwrap();
    let names: Vec<&str> = rules.controllers().chain(rules.kinds()).chain(rules.tiles()).collect();
    assert!(names.len() > 35, "{names:?}");
    assert_eq!(names.into_iter().filter(|name| !covered.contains(*name)).collect::<Vec<_>>(), [""; 0]);
}

fn corridor(test: &str) -> Result<Result<u64, Box<Failure>>, Problems> {
    let rest = format!(
        "legend._.low = -1\nentity = [{{ kind = 'shell', name = 'it', at = [6.5, 1.5] }}]\n[test]\n{test}"
    );
    let game = Game::open(&STOCK, "", &room("######## #...._.# ########", &rest))?;
    Ok(ScenarioTest::new(game.sim.stage())?.run(&game.shelf))
}

fn failure(test: &str) -> Box<Failure> {
    corridor(test).unwrap().unwrap_err()
}

#[test]
fn a_scenario_passes_when_all_that_it_expects_holds() {
    let test = "input = '30 forward'\nexpect = ['player.x > 3 cells']\nforbid = { cells = [[5, 1]], states = ['fall'] }";
    assert_eq!(corridor(test).unwrap().unwrap(), 30);
}

#[test]
fn a_failure_shows_the_value_the_path_and_the_trace() {
    let said = failure(
        "input = '10 forward, 1 jump, 40 wait'\nexpect = ['player.x > 3 cells']\nforbid.cells = [[4, 1]]",
    )
    .to_string();
    for part in ["player.x > 3 cells", "its left side is 136", "#S@.x..#", "walk -> jump on event dpad"] {
        assert!(said.contains(part), "{part} is not in:\n{said}");
    }
}

#[test]
fn a_forbidden_cell_state_or_transition_fails_at_once() {
    assert_eq!(failure("input = '99 forward'\nforbid.cells = [[2, 1]]").tick, 8);
    assert_eq!(failure("input = '99 forward'\nforbid.states = ['Fall']").tick, 60);
    assert_eq!(failure("input = '99 forward'\nforbid.transitions = ['walk -> fall']").tick, 60);
    assert!(
        corridor("input = '99 forward'\nforbid.transitions = ['jump -> fall', 'it.rest -> any']")
            .unwrap()
            .is_ok()
    );
}

#[test]
fn within_confines_what_is_forbidden() {
    let landing = |cell| {
        corridor(&format!(
            "input = '99 forward'\nforbid = {{ transitions = ['fall -> walk'], within = [{cell}] }}"
        ))
    };
    assert!(landing("[5, 1]").unwrap().is_err());
    assert!(landing("[4, 1]").unwrap().is_ok());
}

#[test]
fn a_mistake_in_a_scenario_is_explained_at_its_line() {
    for (test, line, words) in [
        ("input = '''\n1 wait\n5 forwrad'''", 12, "`forward`"),
        ("input = '1 wait'\nexpect = ['playr.x > 3']", 11, "`player`"),
        ("input = '1 wait'\nexpect = ['it.state == slde']", 11, "`slide`"),
        ("input = '1 wait'\nexpect = ['player.x = 3']", 11, "`==`"),
        ("input = '1 wait'\nforbid.states = ['fal']", 11, "`fall`"),
        ("input = '1 wait'\nforbid.transitions = ['fall']", 11, "walk -> fall"),
    ] {
        let problems = corridor(test).unwrap_err();
        assert!(problems[0].message().contains(words) && problems[0].line() == Some(line), "{problems}");
    }
}
