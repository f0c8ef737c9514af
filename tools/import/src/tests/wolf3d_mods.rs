//! The data of other releases and of mods: finer pictures, other file names, Spear's colours, and the sounds.

use embercast_sim::Skill;

use super::encoder::{encode_maps, encode_pages};
use super::wolf3d_rooms::level;
use super::*;
use crate::wolf3d::files::Packing;
use crate::wolf3d::pages::Picture;

/// The colours at 4, 2, 1 and 15 of the palette.
const QUARTERS: [[u8; 4]; 4] = [[170, 0, 0, 255], [0, 170, 0, 255], [0, 0, 170, 255], WHITE];
/// The sprite of object 23.
const PUDDLE: usize = 2;

fn picture([width, height]: [usize; 2], texel: impl Fn(usize, usize) -> Option<u8>) -> Option<Picture> {
    Some(Picture { height, texels: (0..width * height).map(|at| texel(at / height, at % height)).collect() })
}

fn quartered(edge: usize) -> Option<Picture> {
    picture([edge; 2], |x, y| Some([4, 2, 1, 15][y * 2 / edge * 2 + x * 2 / edge]))
}

/// Imports one map, in which a wall, the player, a puddle and a guard stand in a row.
fn import(
    ending: &str,
    wall: Option<Picture>,
    puddle: Option<Picture>,
    sounds: &[Vec<u8>],
) -> (Sandbox, Report) {
    let sandbox = Sandbox::new();
    sandbox.write_game(ending, &[level(0, "# .+20 .+23 .+110")], 0);
    let mut sprites = vec![None; PUDDLE];
    sprites.push(puddle);
    sandbox.write(&format!("data/VSWAP.{ending}"), encode_pages(&vec![wall; 10], &sprites, sounds));
    let report = sandbox.try_wolf3d("data", Skill::Medium).unwrap();
    (sandbox, report)
}

#[test]
fn walls_of_each_size_keep_their_picture() {
    for edge in [64, 128, 256] {
        let (sandbox, _) = import("WL6", quartered(edge), None, &[]);
        assert_eq!(sandbox.quarters(&cell(&sandbox.room("map01"), 0, 0).face), QUARTERS, "{edge}");
    }
}

#[test]
fn a_finer_sprite_is_still_one_cell_high() {
    for wall in [64, 128] {
        let (sandbox, _) = import("WL6", quartered(wall), quartered(128), &[]);
        let sprite = sandbox.picture("sprites/puddle/idle_0");
        assert_eq!(sprite.dimensions(), (128, 128));
        assert_eq!([(0, 0), (127, 0), (0, 127), (127, 127)].map(|at| sprite[at].0), QUARTERS);
    }
}

#[test]
fn a_wide_sprite_reaches_out_of_its_cell_and_keeps_its_place() {
    let (sandbox, _) = import("WL6", quartered(64), picture([80, 64], |_, _| Some(15)), &[]);
    let sprite = sandbox.picture("sprites/puddle/idle_0");
    assert_eq!(sprite.dimensions(), (192, 128));
    assert_eq!([31, 32, 191].map(|x| sprite[(x, 127)].0), [CLEAR, WHITE, WHITE]);
}

#[test]
fn a_picture_that_cannot_be_read_costs_only_itself() {
    let (_, report) =
        import("WL6", picture([80, 64], |_, _| Some(1)), picture([300, 64], |_, _| Some(1)), &[]);
    assert_lists(&report, "texture wall01", "not a wall of 64, 128 or 256");
    assert_lists(&report, "sprite puddle", "limit of 256");
}

#[test]
fn spear_and_its_mission_packs_have_greens_where_wolfenstein_has_purples() {
    let greens = [[0, 56, 0, 255], [0, 40, 0, 255]];
    let purples = [[182, 32, 255, 255], [170, 0, 255, 255]];
    for (ending, colours) in
        [("WL6", purples), ("SOD", greens), ("SD1", greens), ("sd2", greens), ("SD3", greens)]
    {
        let (sandbox, _) = import(ending, picture([64; 2], |x, _| Some(166 + x as u8 / 32)), None, &[]);
        assert_eq!(sandbox.quarters(&cell(&sandbox.room("map01"), 0, 0).face)[..2], colours, "{ending}");
    }
}

#[test]
fn maptemp_is_read_if_it_is_alone_or_named() {
    let sandbox = Sandbox::new();
    let maps = [level(0, "# # # # # .+20 90 .")];
    sandbox.write_game("WL1", &maps, 0);
    let [head, draft] = encode_maps(&maps, Packing::Runs);
    sandbox.write("data/maptemp.wl1", draft);
    assert_lists(&sandbox.try_wolf3d("data", Skill::Medium).unwrap(), "MAPTEMP.WL1", "name it");
    sandbox.write("data/MapHead.WL1", head);
    sandbox.try_wolf3d("data/maptemp.wl1", Skill::Medium).unwrap();
    std::fs::remove_file(sandbox.path("data/gamemaps.wl1")).unwrap();
    std::fs::remove_dir_all(sandbox.path("game")).unwrap();
    sandbox.try_wolf3d("data", Skill::Medium).unwrap();
    assert_eq!(shapes(&sandbox.room("map01")), "#####.D.");
}

#[test]
fn the_digitised_sounds_are_the_projects_and_its_kinds_use_them() {
    let ramp = |length: usize| (0..length).map(|sample| sample as u8).collect::<Vec<u8>>();
    // The list gives a length in 16 bits, which the last of these passes.
    let sounds = [ramp(7042), Vec::new(), ramp(100), ramp(70_420)];
    let (sandbox, report) = import("WL6", quartered(64), None, &sounds);
    assert_eq!(report.sounds, 3);
    let game = sandbox.game();
    assert_eq!(
        ["soldier_alert", "door_open"].map(|name| game.sound(name).unwrap().duration().as_secs()),
        [1, 10]
    );
    assert!(std::fs::read(sandbox.path("game/sounds/door_close.wav")).unwrap().ends_with(&ramp(100)));
    let script = sandbox.read("game/scripts/wolf3d/soldier.gob");
    assert!(script.contains("alert_sound = \"soldier_alert\"") && !script.contains("die_sound"), "{script}");
}
