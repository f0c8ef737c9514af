//! Screens among several mods, at a large size, without a session, and with the mistakes that could pass in silence.

use std::sync::Arc;

use embercast_game::Game;
use embercast_scene::Scene;
use embercast_session::Launch;
use embercast_sim::{Camera, InputFile, ModInfo, Mods, Rooms};
use embercast_view::{Moment, Viewer};
use embercast_world::Source;
use gameplay_api::Angle;

use crate::kit::{CORRIDOR, Disk, Player, SIZE};

const MARK: &str = "each = 'every(prop)', at = 'it', width = 4, height = 4, fill = '#f00'";

/// A mod's id, what it needs besides `base`, its script, and its `screens/gauge.toml`.
type Carrier<'a> = (&'a str, &'a str, &'a str, &'a str);

fn with_mods(disk: &Disk, carriers: &[Carrier<'_>]) -> Game {
    let mut mods = Mods::clone(&embercast_loader::load(None, &[]).unwrap());
    for (id, needs, script, gauge) in carriers {
        let info = ModInfo { id: (*id).into(), version: "0.1.0".into(), path: Some(id.into()) };
        let scripts = vec![Source::new(format!("{id}/scripts/main.gob"), *script)];
        let screens = vec![Source::new(format!("{id}/screens/gauge.toml"), *gauge)];
        mods = mods.with(info, &["base", needs], None, scripts).unwrap().with_screens(screens);
    }
    Game::open(Some(&disk.path("game")), Arc::new(mods)).unwrap_or_else(|problems| panic!("{problems}"))
}

fn with_hud(grid: &str, rest: &str, hud: &str) -> Disk {
    let disk = Disk::new(grid, rest);
    disk.write("game/screens/hud.toml", hud);
    disk
}

fn input(game: &Game, text: &str) -> InputFile {
    InputFile::parse(&Source::new("play.input", text), game.mods()).unwrap()
}

fn red_count(scene: &Scene) -> usize {
    scene.overlay.quads.iter().filter(|quad| quad.tint.rgb == [255, 0, 0]).count()
}

#[test]
fn an_addition_is_replaced_only_by_the_project_or_a_mod_that_needs_its_owner() {
    let disk = with_hud(CORRIDOR, "", "");
    let [one, two] = ["One", "Two"].map(|text| format!("add_to = 'hud'\nitem.text = '{text}'"));
    let texts = |needs: &str| {
        let game = with_mods(&disk, &[("one", "", "", &one), ("two", needs, "", &two)]);
        assert_eq!(game.check().warnings.to_string(), "");
        disk.launch_game(game, Launch::default()).texts("hud")
    };
    assert_eq!(texts(""), ["One", "Two"]);
    assert_eq!(texts("one"), ["Two"]);
    disk.write("game/screens/gauge.toml", "");
    assert!(texts("").is_empty());
}

#[test]
fn the_unnamed_buttons_of_two_additions_of_one_name_are_told_apart() {
    let disk = Disk::new(CORRIDOR, "");
    let [one, two] = ["one", "two"]
        .map(|id| format!("add_to = 'pause'\nitem = {{ text = '{id}', do = 'flag.{id} = 1' }}"));
    let game = with_mods(&disk, &[("one", "", "", &one), ("two", "", "", &two)]);
    let mut player = disk.launch_game(game, Launch::default());
    let screens = player.tap("Escape").session.screens();
    let buttons = || screens.iter().flat_map(|filled| &filled.buttons);
    let press = |label: &str| buttons().find(|button| button.label == label).unwrap().press;
    assert_ne!(press("one"), press("two"));
}

#[test]
fn check_warns_of_a_whole_screen_that_an_unrelated_mod_replaces() {
    let disk = Disk::new(CORRIDOR, "");
    let warnings = |needs: &str| {
        let carriers = [("one", "", "", "item.text = 'One'"), ("two", needs, "", "item.text = 'Two'")];
        with_mods(&disk, &carriers).check().warnings.to_string()
    };
    let said = warnings("");
    assert!(said.contains("one/screens/gauge.toml") && said.contains("two/screens/gauge.toml"), "{said}");
    assert_eq!(warnings("one"), "");
}

#[test]
fn check_warns_of_two_screens_on_one_key_and_of_an_after_that_names_no_item() {
    let disk = Disk::new(CORRIDOR, "");
    disk.write("game/screens/bag.toml", "key = 'jump'").write("game/screens/book.toml", "\nkey = 'jump'");
    disk.write("game/screens/hint.toml", "add_to = 'pause'\nafter = 'resmue'");
    let said = disk.game().check().warnings.to_string();
    for part in ["book.toml:2", "bag.toml too", "hint.toml:2", "did you mean `resume`"] {
        assert!(said.contains(part), "{part}:\n{said}");
    }
}

#[test]
fn check_warns_of_actions_that_start_on_one_control_until_the_project_parts_them() {
    let disk = Disk::new(CORRIDOR, "");
    let warnings = |one: &str, two: &str| {
        let [one, two] =
            [("hook", one), ("bag", two)].map(|(name, key)| format!("action {name} \"It\" \"{key}\""));
        with_mods(&disk, &[("one", "", &one, ""), ("two", "one", &two, "")]).check().warnings.to_string()
    };
    let said = warnings("G", "G");
    assert!(said.contains("two/scripts/main.gob:1") && said.contains("`bag` and `hook` both"), "{said}");
    assert!(warnings("M", "B").contains("`hook` and `map` both"));
    assert_eq!(warnings("R", "I"), "", "neither does anything in ordinary play");
    disk.write("game/game.toml", "id = 'trial'\nstart = 'hall'\nsettings.controls.bag = 'B'");
    assert_eq!(warnings("G", "G"), "");
}

#[test]
fn an_input_file_is_refused_at_a_name_that_no_screen_has() {
    let disk = Disk::new(CORRIDOR, "");
    let game = disk.write("game/screens/shop.toml", "item = { name = 'buy', do = 'win' }").game();
    let sim = game.start(None).unwrap();
    let verified = |press: &str| input(&game, &format!("1 wait\n1 choose {press}")).verify(0, &sim);
    for (press, meant) in [("buyy", "`buy`"), ("shpo.buy.2", "`shop`")] {
        let problem = verified(press).unwrap_err();
        assert!(problem.line() == Some(2) && problem.message().contains(meant), "{problem}");
    }
    assert!(["Buy", "shop.buy.9", "shop.back", "3"].into_iter().all(|press| verified(press).is_ok()));
}

#[test]
fn a_press_that_meets_no_button_is_in_the_trace() {
    let disk = Disk::new(CORRIDOR, "");
    let game = disk.write("game/screens/shop.toml", "item = { name = 'buy', do = 'win' }").game();
    for press in ["buy.9", "back", "2"] {
        let mut sim = game.start(None).unwrap();
        sim.start_trace();
        input(&game, &format!("1 choose {press}")).inputs().for_each(|input| game.tick(&mut sim, &input));
        assert!(
            sim.take_trace().into_iter().any(|line| line.contains(&format!("`choose {press}`"))),
            "{press}"
        );
    }
}

#[test]
fn markers_that_cannot_be_seen_do_not_count_against_the_limit() {
    let far = "entity = [{ kind = 'prop', at = [7.5, 1.5] }]";
    let many = format!("each = '{:?}'", [0; 100]);
    let markers = vec![format!("{{ {MARK} }}"); 100].join(", ");
    let labels = format!("item = {{ {many}, item = [{markers}] }}");
    let map = |shown: &str, zoom: u32| {
        format!(
            "item = {{ {many}, map = '{shown}', zoom = {zoom}, width = 90, height = 90, item = [{markers}] }}"
        )
    };
    for (hud, passes_limit) in
        [(map("all", 2), true), (map("all", 20), false), (map("seen", 2), false), (labels, false)]
    {
        let mut player = with_hud("######### #....#..# #########", far, &hud).play();
        assert_eq!(player.wait(4).said.borrow().contains("limit"), passes_limit, "{hud:.400}");
    }
}

#[test]
fn a_list_that_passes_the_limit_is_named_by_its_line_and_what_follows_it_still_shows() {
    let many = |count: usize| format!("each = '{:?}'", vec![0; count]);
    let hud = format!(
        "[[item]]\n{}\n[[item.item]]\n{}\n[[item]]\neach = '[1]'\ntext = 'Last'",
        many(200),
        many(50)
    );
    let player = with_hud(CORRIDOR, "", &hud).play();
    let screens = player.session.screens();
    let problem = screens[0].problem.as_ref().unwrap();
    assert!(problem.file().ends_with("hud.toml") && problem.line() == Some(2), "{problem}");
    assert!(player.says("hud", "Last"));
}

#[test]
fn an_unknown_sprite_is_said_at_the_line_of_the_screen_that_names_it() {
    for name in ["medkit{1 + 1}", "medkit2"] {
        let mut player = with_hud(CORRIDOR, "", &format!("[[item]]\npicture = '{name}'")).play();
        let said = player.wait(1).said.borrow().clone();
        assert!(said.contains("hud.toml:2") && said.contains("medkit2"), "{said}");
    }
}

#[test]
fn without_a_session_a_map_shows_what_was_seen_along_the_way() {
    let rest = "legend.D.door = true\nentity = [{ kind = 'prop', at = [6.5, 1.5] }]";
    let hud = format!("item = {{ map = 'seen', width = 200, height = 200, item = {{ {MARK} }} }}");
    let disk = with_hud("######## #.D....# ########", rest, &hud);
    let game = disk.game();
    let marks = |played: Option<&str>| {
        let mut sim = game.start(None).unwrap();
        let mut viewer = Viewer::new(&game, &sim).unwrap();
        for input in input(&game, played.unwrap_or_default()).inputs() {
            game.tick(&mut sim, &input);
            viewer.follow(&sim);
            viewer.explore(&sim);
        }
        red_count(viewer.scene(&sim, Moment::Tick, Some(SIZE)))
    };
    assert_eq!([None, Some("90 wait"), Some("1 use, 90 wait")].map(marks), [1, 0, 1]);
}

#[test]
fn a_picture_through_another_eye_has_no_prompt_for_what_the_player_faces() {
    let hud = "item = { if = 'aim.usable', width = 9, height = 9, fill = '#f00' }";
    let disk = with_hud("##### #.D.# #####", "legend.D.door = true", hud);
    let game = disk.game();
    let sim = game.start(None).unwrap();
    let mut viewer = Viewer::new(&game, &sim).unwrap();
    let turned = Moment::From(Camera { facing: Angle::SOUTH, ..sim.camera() });
    assert_eq!(
        [Moment::Tick, turned].map(|moment| red_count(viewer.scene(&sim, moment, Some(SIZE)))),
        [1, 0]
    );
}

#[test]
fn check_warns_of_an_unclosed_brace_a_button_on_the_hud_and_a_screen_that_nothing_opens() {
    let disk =
        Disk::new(CORRIDOR, "entity = [{ kind = 'switch', at = [2.5, 1.5], do = 'open_screen(note)' }]");
    disk.write("game/screens/note.toml", "[[item]]\ninclude = 'part'\ntext = '{{ {player.health}'");
    disk.write("game/screens/part.toml", "item.text = 'Part'")
        .write("game/screens/credits.toml", "item.text = 'Me'");
    assert_eq!(disk.game().check().warnings.to_string(), "");
    disk.write("game/screens/hdu.toml", "item.text = 'Fuel'");
    disk.write(
        "game/screens/more.toml",
        "add_to = 'hud'\n[[item]]\ntext = 'Life {player.health'\ndo = 'win'",
    );
    let said = disk.game().check().warnings.to_string();
    for part in
        ["hdu.toml", "did you mean `hud`", "more.toml:3", "never closed", "more.toml:4", "can't be pressed"]
    {
        assert!(said.contains(part), "{part}:\n{said}");
    }
}

#[test]
fn content_sits_inside_the_edge_of_a_panel_with_no_border() {
    let place = |panel: &str| {
        let hud = format!("item = {{ {panel} item = {{ width = 9, height = 9, fill = '#f00' }} }}");
        let mut player = with_hud(CORRIDOR, "", &hud).play();
        player.session.scene(SIZE).overlay.quads.iter().find(|quad| quad.tint.rgb == [255, 0, 0]).unwrap().at
    };
    assert_eq!((place("panel = 'medkit', slice = 4,") - place("")).to_array(), [4, 4]);
}

#[test]
fn a_game_without_a_skill_screen_starts_at_once() {
    let disk = Disk::new(CORRIDOR, "");
    disk.write("game/game.toml", "id = 'trial'\nstart = 'hall'\nstock = ['base']\npeaceful = false");
    let mods = embercast_loader::load_sources(None, |id| id == "base", []).unwrap();
    let game = Game::open(Some(&disk.path("game")), mods).unwrap();
    let mut player = disk.launch_game(game, Launch { title: true, ..Launch::default() });
    assert_eq!(player.choose("New game").menu(), None);
}

#[test]
fn a_screen_reads_the_lists_of_the_room_however_it_comes_by_them() {
    let hud = "item = [{ text = '{player.bag}' }, { text = '{length(game.odd)}' }, { each = 'game.even', text = '{it}' }]";
    let disk = with_hud(CORRIDOR, "", hud);
    disk.write(
        "game/scripts/a.gob",
        "kind hero : hero { keep bag = [7] }\ngame {\nvar odd = [1, 3, 5]\nvar even = [2, 4]\n}",
    );
    assert_eq!(disk.play().texts("hud"), ["7", "3", "2", "4"]);
}

#[test]
fn a_remembered_layout_is_the_one_that_would_be_worked_out_anew() {
    let hud = "item = { direction = 'row', item = [{ text = '{room.ticks * room.ticks}' }, { width = 9, fill = '#f00' }] }";
    let disk = with_hud(CORRIDOR, "", hud);
    let red = |player: &mut Player| {
        let quads = &player.session.scene(SIZE).overlay.quads;
        quads.iter().find(|quad| quad.tint.rgb == [255, 0, 0]).map(|quad| (quad.at, quad.size))
    };
    let mut watched = disk.play();
    let first = red(watched.wait(1));
    assert_eq!(red(&mut watched), first);
    let later = red(watched.wait(40));
    assert!(later != first && later == red(disk.play().wait(41)));
}
