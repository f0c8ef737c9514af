//! The picture, through the program: golden pictures, the room keys that shape them, and the parity report.
//!
//! After a change that is meant to alter a picture, run these with `UPDATE_GOLDEN=1`, and look at each one.
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this runs only on a desktop")]

mod rays;

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;
use tempfile::tempdir;

/// Each golden picture's name, its room, and the flags that draw it.
const GOLDEN: &[(&str, &str, &[&str])] = &[
    ("shadows", "shadows", &[]),
    ("door", "door", &["--input=door.input"]),
    ("moving", "moving", &[]),
    ("distance", "distance", &[]),
    ("sprites", "sprites", &[]),
    ("glow", "glow", &[]),
    ("later", "glow", &["--input=later.input"]),
    ("fog", "fog", &[]),
    ("water", "water", &[]),
    ("under_water", "water", &["--at=7.5,2.2", "--facing=west"]),
    ("bounce", "bounce", &[]),
    ("low", "bounce", &["--quality=low"]),
    ("glass", "glass", &[]),
    ("shaft", "shaft", &[]),
    ("flash", "flash", &["--input=flash.input"]),
    ("firelight", "firelight", &[]),
    ("tank", "tank", &[]),
    ("high", "glow", &["--quality=high", "--at=2.6,2.2"]),
    ("stairwell", "stairwell", &["--input=up.input"]),
    ("bridge", "bridge", &[]),
    ("gallery", "gallery", &["--input=down.input"]),
    ("octagon", "octagon", &["--input=down.input"]),
];

fn here(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/picture").join(path)
}

fn room(name: &str) -> PathBuf {
    here(&format!("rooms/{name}.toml"))
}

fn embercast(command: &str, game: &Path) -> Command {
    let mut program = Command::new(env!("CARGO_BIN_EXE_embercast"));
    program.arg(command).arg(game);
    program
}

fn json(command: &mut Command) -> Value {
    serde_json::from_slice(&command.arg("--json").assert().success().get_output().stdout).unwrap()
}

fn shot(game: &Path, flags: &[&str], to: &Path) -> image::RgbImage {
    embercast("shot", game)
        .current_dir(here("rooms"))
        .args(["--on=cpu", "--size=480x270"])
        .args(flags)
        .arg("-o")
        .arg(to)
        .assert()
        .success();
    image::open(to).unwrap().into_rgb8()
}

/// A corridor in the dark, with lava at its west end.
fn corridor(folder: &Path, keys: &str) -> PathBuf {
    let text = format!(
        "ambient = '#000'\ndetail = 1\ngrid = '''\n#########\n#L..#...#\n#########\n'''\n\
         legend.L = {{ floor = 'lava' }}\nspawn.start.at = [2.5, 1.5]\n{keys}"
    );
    fs::write(folder.join("room.toml"), text).unwrap();
    folder.join("room.toml")
}

#[test]
fn each_picture_is_its_golden_one() {
    let (scratch, update) = (tempdir().unwrap(), std::env::var_os("UPDATE_GOLDEN").is_some());
    let differs = |(name, game, flags): &&(&str, &str, &[&str])| {
        let golden = here(&format!("golden/{name}.png"));
        let to = if update { golden.clone() } else { scratch.path().join("shot.png") };
        shot(&room(game), flags, &to) != image::open(golden).unwrap().into_rgb8()
    };
    let wrong: Vec<&str> = GOLDEN.iter().filter(differs).map(|(name, ..)| *name).collect();
    assert!(wrong.is_empty(), "these have changed: {wrong:?}");
}

/// Each of these rooms has a `[test]`, which climbs its stairs or goes through its door.
#[test]
fn the_rooms_with_storeys_and_shapes_can_be_walked_through() {
    for name in ["stairwell", "bridge", "gallery", "octagon"] {
        let report = json(&mut embercast("test", &room(name)));
        assert_eq!(report["scenarios"][0]["passed"], true, "{report}");
    }
}

#[test]
fn lava_lights_what_is_near_it_as_strongly_as_the_room_asks() {
    let folder = tempdir().unwrap();
    let light = |keys: &str| -> Vec<[u32; 3]> {
        let baked = json(embercast("bake", &corridor(folder.path(), keys)).arg("--on=cpu"));
        serde_json::from_value::<Vec<_>>(baked["cells"].clone()).unwrap()[9..18].to_vec()
    };
    let (once, twice) = (light("bounce = false"), light("bounce = false\nglow = 2"));
    let [r, g, b] = once[2];
    assert!(once[1][0] > r && r > g && g > b && once[5] == [0; 3], "{once:?}");
    assert!(twice[2][0].abs_diff(2 * r) <= 1, "{twice:?}");
    assert_eq!(light("glow = false"), [[0; 3]; 9]);
}

#[test]
fn a_glowing_secret_wall_takes_its_light_along() {
    let folder = tempdir().unwrap();
    let (game, input) = (folder.path().join("room.toml"), folder.path().join("push.input"));
    let after = |row: &str, moves: &str| {
        let text = format!(
            "ambient = '#000'\ngrid = '''\n########\n{row}\n########\n'''\n\
             legend.S = {{ wall = 'runes', push = true }}\nspawn.start.at = [2.5, 1.5]\n"
        );
        fs::write(&game, text).unwrap();
        fs::write(&input, moves).unwrap();
        shot(&game, &["--input", input.to_str().unwrap()], &folder.path().join("shot.png"))
    };
    let pushed = after("#..S..##", "1 use\n300 wait");
    assert!(pushed == after("#....S##", "301 wait"), "it is lit as if it had been built where it stopped");
    let floor_at_its_foot =
        |picture: &image::RgbImage| picture.get_pixel(240, 230).0.map(u32::from).iter().sum::<u32>();
    assert!(floor_at_its_foot(&pushed) > 0);
}

#[test]
fn liquids_and_particles_move_as_time_passes_and_change_nothing_in_the_game() {
    let folder = tempdir().unwrap();
    let (input, to) = (folder.path().join("wait.input"), folder.path().join("shot.png"));
    let after = |ticks: u32, keys: &str| {
        fs::write(&input, format!("{ticks} wait")).unwrap();
        shot(&corridor(folder.path(), keys), &["--facing=west", "--input", input.to_str().unwrap()], &to)
    };
    // Lava has 16 frames of 6 ticks.
    assert!(after(1, "") == after(97, "") && after(1, "") != after(7, ""));
    let embers = "particles.at = [1.5, 1.5]";
    assert!(after(1, embers) == after(1, embers) && after(1, embers) != after(97, embers));
    let hash = |keys: &str| {
        json(embercast("sim", &corridor(folder.path(), keys)).arg("--input").arg(&input))["hash"].clone()
    };
    assert_eq!(hash(embers), hash(""));
}

#[test]
fn a_mistake_in_a_rooms_look_is_explained_at_its_line() {
    let folder = tempdir().unwrap();
    for (keys, cause) in [
        ("fog = 'grey'", "should be a colour"),
        ("fog = { colour = '#fff' }", "did you mean `color`?"),
        ("fog.distance = 0", "limit of 1 to 512"),
        ("water = 0.5", "should be a table"),
        ("water.surface = 'watre'", "did you mean `water`?"),
        ("bounce = 2", "limit of 0 to 1"),
        ("corners = 'dark'", "should be a number"),
        ("particles = { count = 3 }", "needs `at`"),
        ("particles = { at = [1, 1], count = 999 }", "limit of 0 to 256"),
        ("particles = { at = [1, 1], sprite = 'embre' }", "did you mean `ember`?"),
        ("legend.'.' = { decal = 'scorc' }", "did you mean `scorch`?"),
    ] {
        let refused = embercast("check", &corridor(folder.path(), keys)).arg("--json").assert().code(1);
        let found: Value = serde_json::from_slice(&refused.get_output().stdout).unwrap();
        let problem = &found["problems"][0];
        assert!(
            problem["message"].as_str().unwrap().contains(cause) && problem["line"] == 10,
            "{keys}: {found}"
        );
    }
}

#[test]
fn the_parity_report_shows_both_sides_and_spares_a_page_that_is_not_its_own() {
    let folder = tempdir().unwrap();
    let (report, page) = (folder.path().join("report"), folder.path().join("report/index.html"));
    let run =
        || embercast("parity", &room("water")).args(["--size=160x90", "--report"]).arg(&report).assert();
    run().success();
    let html = fs::read_to_string(&page).unwrap();
    assert!(html.contains("<h1>Parity is exact.</h1>") && html.contains("Room water, view 1"), "{html}");
    for thing in ["picture", "light"] {
        let [gpu, cpu, difference] = ["gpu", "cpu", "difference"].map(|side| {
            let file = format!("1-{thing}-{side}.png");
            assert!(html.contains(&file), "{html}");
            image::open(report.join(file)).unwrap().into_rgb8().into_raw()
        });
        assert!(gpu == cpu && gpu.iter().any(|byte| *byte > 0) && difference.iter().all(|byte| *byte == 0));
    }
    fs::write(&page, "mine").unwrap();
    run().code(1);
    assert_eq!(fs::read_to_string(&page).unwrap(), "mine");
}
