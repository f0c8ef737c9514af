//! How Wolfenstein 3D's maps become rooms, and how those play.

use embercast_sim::{InputFile, Sim};
use embercast_sim::{Rooms, Skill};
use embercast_world::{Problem, Source, Value};
use proptest::prelude::*;

use super::encoder::{encode_maps, encode_pages};
use super::*;
use crate::import_wolf3d;
use crate::wolf3d::files::Edition;
use crate::wolf3d::files::Packing;
use crate::wolf3d::maps::Map;
use crate::wolf3d::pages::{EDGE, Picture};

/// A map from rows of cells with `/` between the rows. A cell is its ground's code, or `#` for a wall, or `.` for
/// a floor; and then perhaps `+` and its thing's code.
pub(super) fn level(slot: usize, rows: &str) -> Map {
    let codes = |cell: &str| {
        let (ground, thing) = cell.split_once('+').unwrap_or((cell, "0"));
        (ground.replace('#', "1").replace('.', "108").parse::<u16>().unwrap(), thing.parse::<u16>().unwrap())
    };
    let (ground, things) = rows.split([' ', '/']).filter(|cell| !cell.is_empty()).map(codes).unzip();
    let width = rows.split('/').next().unwrap().split_whitespace().count();
    Map { slot, name: format!("Floor {slot}"), width, ground, things }
}

/// A picture that tells its page: the first 16 colours are red for 4, blue for 1, and so on.
fn numbered(page: usize) -> Option<Picture> {
    let texels = (0..EDGE * EDGE).map(|texel| (texel == 0 || texel >= EDGE).then_some(page as u8)).collect();
    Some(Picture { height: EDGE, texels })
}

impl Sandbox {
    /// Writes a game with two walls, the doors, and the sprites before `sprites`.
    pub(super) fn write_game(&self, ending: &str, maps: &[Map], sprites: usize) {
        let [head, maps] = encode_maps(maps, Packing::RunsAndCopies);
        let walls: Vec<_> = (0..12)
            .map(|page| Some(Picture { height: EDGE, texels: vec![Some(page); EDGE * EDGE] }))
            .collect();
        self.write(&format!("data/MapHead.{ending}"), head);
        self.write(&format!("data/gamemaps.{}", ending.to_lowercase()), maps);
        self.write(
            &format!("data/VSWAP.{ending}"),
            encode_pages(&walls, &(0..sprites).map(numbered).collect::<Vec<_>>(), &[]),
        );
    }

    pub(super) fn try_wolf3d(&self, data: &str, skill: Skill) -> Result<Report, Problem> {
        let destination = Destination { folder: &self.path("game"), force: false, progress: &|_| {} };
        import_wolf3d(&self.path(data), skill, &destination).inspect(|_| self.check())
    }

    fn with_game(ending: &str, maps: &[Map], sprites: usize) -> (Self, Report) {
        let sandbox = Self::new();
        sandbox.write_game(ending, maps, sprites);
        let report = sandbox.try_wolf3d("data", Skill::Medium).unwrap_or_else(|problem| panic!("{problem}"));
        (sandbox, report)
    }

    /// Plays an input file that has commas for line ends.
    pub(super) fn play(&self, room: &str, moves: &str) -> Sim {
        let game = self.game();
        let mut sim = game.start(Some(room)).unwrap();
        let file = InputFile::parse(&Source::new("moves", moves.replace(", ", "\n")), &STOCK).unwrap();
        file.inputs().for_each(|input| game.tick(&mut sim, &input));
        assert!(sim.fault().is_none(), "{:?}", sim.fault());
        sim
    }
}

/// The room that play has come to, or `won`.
fn reached(sim: &Sim) -> &str {
    if sim.won() { "won" } else { &sim.stage().room().id }
}

#[test]
fn walls_doors_locks_and_secrets_carry_over() {
    let (sandbox, _) =
        Sandbox::with_game("WL6", &[level(0, "# 2 2+98 # # / .+21 90 92 94 100 / # # # # 0")], 0);
    let room = sandbox.room("map01");
    assert_eq!(shapes(&room), "##?## .DDDD ####.");
    assert_eq!((start(&room), room.title.as_deref()), ([0.5, 1.5, 90.0], Some("Floor 0")));
    let lock = |x| cell(&room, x, 1).key().map(|key| key.as_str());
    assert_eq!([1, 2, 3, 4].map(lock), [None, Some("gold"), Some("silver"), None]);
    // Pages 2, 4, 10 and 8: the second wall, and the plain, locked and lift doors.
    let colours = [(1, 0), (1, 1), (2, 1), (4, 1)].map(|(x, y)| sandbox.quarters(&cell(&room, x, y).face)[0]);
    assert_eq!(colours, [[0, 170, 0, 255], [170, 0, 0, 255], [85, 255, 85, 255], [85, 85, 85, 255]]);
    assert!(cell(&room, 1, 1).framed);
    assert_eq!(sandbox.quarters(&cell(&room, 1, 1).side)[0], [170, 85, 0, 255], "page 6");
}

#[test]
fn the_skill_picks_the_enemies_and_each_keeps_its_post() {
    let sandbox = Sandbox::new();
    sandbox.write_game("WL3", &[level(0, ".+20 .+109 106+154 .+203 .+138 .+235 .+94")], 0);
    for (skill, kinds) in [
        (Skill::Easy, &["soldier", "dog"][..]),
        (Skill::Medium, &["soldier", "officer", "dog", "mutant"]),
        (Skill::Hard, &["soldier", "officer", "ss", "dog", "mutant"]),
    ] {
        sandbox.try_wolf3d("data", skill).unwrap();
        assert_eq!(
            entities(&sandbox.room("map01")).iter().map(|(kind, ..)| *kind).collect::<Vec<_>>(),
            kinds
        );
    }
    let room = sandbox.room("map01");
    let post = |placed: &embercast_world::Placement| {
        let set = placed.vars.iter().filter(|var| *var.value == Value::Number(gameplay_api::Fixed::ONE));
        (units::to_degrees(placed.facing) as u32, set.map(|var| var.name.as_str()).collect::<String>())
    };
    let posts = [(270, ""), (180, "deaf"), (270, "patrols"), (0, "patrols"), (270, "")];
    assert_eq!(
        room.entities.iter().map(post).collect::<Vec<_>>(),
        posts.map(|(degrees, var)| (degrees, var.into()))
    );
    let arrow = cell(&room, 6, 0);
    assert_eq!((arrow.tile.as_ref().unwrap().as_str(), units::to_degrees(arrow.facing)), ("waypoint", 180.0));
}

#[test]
fn a_patrol_follows_the_arrows() {
    let (sandbox, _) =
        Sandbox::with_game("WL1", &[level(0, ".+20 # .+112 .+96 . / # # # . # / # # # . # / # # # . #")], 0);
    let sim = sandbox.play("map01", "170 wait");
    let soldier = sim.entities().find(|entity| entity.kind() == "soldier").unwrap().at().cell();
    assert!(soldier.x == 3 && soldier.y > 0, "{soldier:?}");
}

#[test]
fn sprites_are_the_games_own_at_twice_the_size() {
    for (ending, guard) in [("WL6", 50), ("SOD", 54)] {
        let (sandbox, _) = Sandbox::with_game(ending, &[level(0, ".+20 .+108 .+25")], 110);
        let colour = |page: usize| numbered(page).unwrap().scaled(1, Edition::Wolfenstein)[(0, 0)];
        // Seen from its right, a figure shows the game's seventh side.
        for (frame, page) in
            [("idle_0_0", 0), ("idle_0_2", 6), ("walk_3_0", 32), ("attack_1", 48), ("dead_0", 45)]
        {
            assert_eq!(
                sandbox.picture(&format!("sprites/soldier/{frame}"))[(0, 0)],
                colour(guard + page),
                "{frame}"
            );
        }
        let table = sandbox.picture("sprites/dining_table/idle_0");
        assert_eq!((table.dimensions(), table[(1, 1)], table[(1, 2)].0), ((128, 128), colour(4), CLEAR));
    }
}

#[test]
fn a_picture_missing_from_the_data_gets_a_stock_one() {
    let (sandbox, report) = Sandbox::with_game("WL1", &[level(0, "3 .+20 .+116 .+48 .+72")], 60);
    assert_eq!(*cell(&sandbox.room("map01"), 0, 0).face, Paint::Texture("stone".into()));
    for what in ["texture wall03", "sprite officer", "sprite ammo_box"] {
        assert_lists(&report, what, "stock");
    }
    assert!(
        sandbox.path("game/sprites/first_aid").exists() && !sandbox.path("game/sprites/officer").exists()
    );
}

#[test]
fn lamps_become_lights() {
    let lights = |ending: &str| {
        let room =
            Sandbox::with_game(ending, &[level(0, ".+20 .+26 .+27 .+37 .+63 .+24")], 0).0.room("map01");
        room.lights.iter().map(|light| units::to_cells(light.at.x)).collect::<Vec<_>>()
    };
    assert_eq!(lights("WL6"), [1.5, 2.5, 3.5]);
    assert_eq!(lights("SDM"), [1.5, 2.5, 3.5, 4.5]);
}

#[test]
fn a_map_without_lamps_is_brighter_and_a_hanging_lamp_paints_no_light() {
    let (sandbox, _) = Sandbox::with_game("WL6", &[level(0, ".+20 ."), level(1, ".+20 .+26 .+37")], 20);
    assert!(sandbox.room("map01").ambient.rgb[0] > sandbox.room("map02").ambient.rgb[0]);
    let foot = |name: &str| sandbox.picture(&format!("sprites/{name}/idle_0"))[(64, 120)].0;
    assert!(foot("ceiling_lamp") == CLEAR && foot("floor_lamp") != CLEAR);
}

#[test]
fn what_is_solid_depends_on_the_game() {
    for (code, in_wolfenstein, in_spear) in
        [(38, false, true), (63, true, false), (24, true, true), (23, false, false)]
    {
        for (ending, is_solid) in [("WL6", in_wolfenstein), ("SOD", in_spear)] {
            let (sandbox, _) = Sandbox::with_game(ending, &[level(0, &format!(".+20 .+{code} . ."))], 0);
            assert_eq!(
                sandbox.play("map01", "60 forward").player().at().cell().x == 0,
                is_solid,
                "{code} in {ending}"
            );
        }
    }
}

#[test]
fn a_key_opens_its_door_and_stays_on_its_floor() {
    let maps = [level(0, ".+20 .+44 94 . 21"), level(1, ".+20 . 94 . 21")];
    let (sandbox, _) = Sandbox::with_game("WL1", &maps, 0);
    let floor = "30 forward, 1 use, 90 forward, 1 use, 70 wait";
    assert_eq!(reached(&sandbox.play("map01", floor)), "map02");
    let sim = sandbox.play("map01", &format!("{floor}, {floor}"));
    assert_eq!((reached(&sim), sim.player().at().cell().x), ("map02", 1));
}

#[test]
fn exits_lead_where_they_do_in_the_games() {
    const EXIT: &str = ".+20 21";
    const SECRET: &str = "107+20 21";
    let leads = |ending: &str, maps: &[(usize, &str, &str)]| {
        let (sandbox, _) = Sandbox::with_game(
            ending,
            &maps.iter().map(|(slot, rows, _)| level(*slot, rows)).collect::<Vec<_>>(),
            0,
        );
        for (slot, _, expected) in maps {
            let sim = sandbox.play(&format!("map{:02}", slot + 1), "1 use, 20 forward, 70 wait");
            assert_eq!(reached(&sim), *expected, "from slot {slot}");
        }
    };
    leads(
        "WL6",
        &[
            (0, SECRET, "map10"),
            (1, EXIT, "map09"),
            (8, ".+20 .+99", "map11"),
            (9, EXIT, "map02"),
            (10, SECRET, "map12"),
            (11, "21 / .+19", "won"),
        ],
    );
    leads(
        "SOD",
        &[
            (3, SECRET, "map19"),
            (4, EXIT, "map18"),
            (17, ".+20 .+74", "map21"),
            (18, EXIT, "map05"),
            (20, EXIT, "won"),
        ],
    );
    leads("SDM", &[(0, ".+20 .+74", "won"), (1, EXIT, "won")]);
}

#[test]
fn the_lifts_side_walls_are_no_switch() {
    let (sandbox, _) = Sandbox::with_game("WL1", &[level(0, "# 21 # / # .+19 21 / # 21 #")], 0);
    assert_eq!(reached(&sandbox.play("map01", "1 use, 5 wait")), "map01");
    assert_eq!(reached(&sandbox.play("map01", "1 turn 90, 1 use, 5 wait")), "won");
}

#[test]
fn a_beaten_boss_leaves_his_key_or_ends_the_episode() {
    let maps = [level(0, ".+20 . .+214"), level(8, ".+20 . .+196"), level(10, ".+20 . .+179")];
    let (sandbox, _) = Sandbox::with_game("WL6", &maps, 0);
    for script in
        std::fs::read_dir(sandbox.path("game/scripts/wolf3d")).unwrap().map(|entry| entry.unwrap().path())
    {
        let weakened =
            std::fs::read_to_string(&script).unwrap().replace(": boss {", ": boss {\n health 1\n lives = 1");
        std::fs::write(script, weakened).unwrap();
    }
    let fight = "1 attack, 300 wait";
    assert!(sandbox.play("map01", fight).entities().any(|entity| entity.kind() == "gold_key"));
    assert_eq!(reached(&sandbox.play("map09", fight)), "map11");
    assert_eq!(reached(&sandbox.play("map11", fight)), "won");
}

#[test]
fn a_gun_that_is_picked_up_fires_while_the_trigger_is_held() {
    let (sandbox, _) = Sandbox::with_game("SOD", &[level(0, ".+20 .+51 . .")], 421);
    let sim = sandbox.play("map01", "20 forward, 30 wait, 50 attack");
    assert_eq!(sim.hand().unwrap().sprite, "chain_gun_view");
    assert_eq!(sim.player().count("ammo"), 24 + 6 - 10);
    assert_eq!(
        sandbox.picture("sprites/pistol_view/idle_0")[(0, 0)],
        numbered(406).unwrap().scaled(1, Edition::Wolfenstein)[(0, 0)]
    );
}

#[test]
fn what_makes_no_sense_is_listed() {
    let (sandbox, report) =
        Sandbox::with_game("WL6", &[level(0, "#+48 90+108 .+98 .+999 103"), level(1, "# #")], 0);
    assert_eq!((start(&sandbox.room("map01"))[0], &report.rooms[..]), (4.5, &["map01".to_owned()][..]));
    assert_says(&report.notes.concat(), "map01 has no start");
    for (what, why) in [
        ("object 48 in map01 at (0, 0)", "inside a wall"),
        ("object 108", "inside a door"),
        ("object 98", "no wall"),
        ("object 999", "no such code"),
        ("ground 103", "no such code"),
        ("map02", "no cell"),
    ] {
        assert_lists(&report, what, why);
    }
}

#[test]
fn a_missing_or_damaged_file_is_named_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    let said = || sandbox.try_wolf3d("data", Skill::Easy).unwrap_err().to_string();
    sandbox.write("data/readme.txt", "");
    assert_says(&said(), "WL6, SOD, SD1, SD2, SD3, WL3, WL1, SDM");
    sandbox.write_game("WL6", &[level(0, ".+20 #")], 0);
    sandbox.write("data/VSWAP.WL6", [9, 0, 1]);
    assert_says(&said(), "VSWAP.WL6");
    std::fs::remove_file(sandbox.path("data/gamemaps.wl6")).unwrap();
    assert_says(&said(), "GAMEMAPS.WL6");
    assert!(!sandbox.path("game").exists());
}

#[test]
fn of_two_games_in_a_folder_a_file_chooses_one() {
    let sandbox = Sandbox::new();
    sandbox.write_game("WL6", &[level(0, ".+20 #")], 0);
    sandbox.write_game("SOD", &[level(0, "# .+20")], 0);
    assert_lists(
        &sandbox.try_wolf3d("data", Skill::Easy).unwrap(),
        "Spear of Destiny",
        "name one of its files",
    );
    assert_eq!(shapes(&sandbox.room("map01")), ".#");
    assert_says(
        sandbox.try_wolf3d("data/VSWAP.SOD", Skill::Easy).unwrap_err().message(),
        "from another file",
    );
    std::fs::remove_dir_all(sandbox.path("game")).unwrap();
    sandbox.try_wolf3d("data/VSWAP.SOD", Skill::Easy).unwrap();
    assert_eq!(shapes(&sandbox.room("map01")), "#.");
}

#[test]
fn every_code_of_both_games_makes_a_room_that_passes_check() {
    let things: Vec<u16> = (0..272).collect();
    let every = Map { slot: 0, name: String::new(), width: 17, ground: vec![108; things.len()], things };
    for (ending, bosses) in [("WL6", "inky"), ("SOD", "death_knight")] {
        let (sandbox, report) = Sandbox::with_game(ending, std::slice::from_ref(&every), 436);
        assert!(sandbox.path(&format!("game/sprites/{bosses}")).exists());
        let lacking = report.left_out.iter().filter(|it| it.what.starts_with("sprite")).count();
        assert_eq!(
            lacking,
            if ending == "SOD" { 0 } else { 3 },
            "only Spear has pictures for objects 71 to 73"
        );
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_map_passes_check_and_plays(
        is_spear: bool,
        cells in prop::collection::vec((prop_oneof![0..110u16, 106..110u16], prop_oneof![Just(0), 0..260u16]), 80),
    ) {
        let (mut ground, mut things): (Vec<u16>, Vec<u16>) = cells.into_iter().unzip();
        ground[0] = 108;
        things[0] = 0;
        let map = Map { slot: 0, name: String::new(), width: 10, ground, things };
        let (sandbox, _) = Sandbox::with_game(if is_spear { "SOD" } else { "WL6" }, &[map], 0);
        prop_assert_eq!(sandbox.play("map01", "60 forward use").ticks(), 60);
    }
}

#[test]
fn an_edited_script_keeps_no_new_kind_out() {
    let (sandbox, _) = Sandbox::with_game("WL6", &[level(0, ".+20 .+108 .+188")], 0);
    let tuned = sandbox.read("game/scripts/wolf3d/soldier.gob") + "# mine";
    sandbox.write("game/scripts/wolf3d/soldier.gob", &tuned);
    sandbox.try_wolf3d("data", Skill::Hard).unwrap();
    assert_eq!(
        (sandbox.room("map01").entities.len(), sandbox.read("game/scripts/wolf3d/soldier.gob")),
        (2, tuned)
    );
}

#[test]
fn a_door_that_stands_free_hangs_as_its_code_says() {
    let (sandbox, _) = Sandbox::with_game("WL6", &[level(0, ".+20 . . . . / . 90 . 91 . / . . . . .")], 0);
    let room = sandbox.room("map01");
    let east_west = |x| matches!(&cell(&room, x, 1).door, Some(door) if door.east_west);
    assert_eq!([1, 3].map(east_west), [true, false]);
}
