//! What the stock screens tell the player, and that they fit any picture.

use embercast_game::Game;
use embercast_game::settings::Setting;
use embercast_session::Launch;
use glam::UVec2;

use crate::kit::{CORRIDOR, Disk, Player, SIZE};

#[test]
fn the_prompt_names_the_bound_key_the_thing_and_the_key_that_it_needs() {
    let disk = Disk::new("##### #.D.# #####", "legend.D = { door = true, key = 'gold' }");
    let mut player = disk.write("settings/trial.toml", "controls.use = ['G', 'PadWest']").play();
    assert!(
        ["G", "Door", "Needs the gold key"].iter().all(|text| player.says("hud", text)),
        "{:?}",
        player.texts("hud")
    );
    assert!(player.tap("PadUp").says("hud", "Pad west"));
    assert!(!player.hold("Right", 60).says("hud", "Door"));
}

#[test]
fn a_boss_has_a_bar_once_it_is_after_the_player() {
    let has_bar = |facing: &str| {
        let boss = format!("entity = [{{ kind = 'boss', at = [7.5, 1.5], facing = '{facing}' }}]");
        Disk::new(CORRIDOR, &boss).play().wait(20).says("hud", "Boss")
    };
    assert_eq!(["east", "west"].map(has_bar), [false, true]);
}

#[test]
fn the_end_screen_has_the_kills_the_secrets_and_the_games_own_credits() {
    let rest = "entity = [{ kind = 'guard', name = 'bob', at = [7.5, 1.5] },\
        { kind = 'trigger', at = [1.5, 1.5], do = 'damage(bob, 200), win' }]";
    let disk = Disk::new(CORRIDOR, rest);
    let texts =
        disk.write("game/screens/credits.toml", "item.text = 'By Ada'").play().wait(3).texts("end").join("|");
    assert!(["Kills|1", "Secrets found|0", "By Ada"].iter().all(|part| texts.contains(part)), "{texts}");
}

#[test]
fn the_end_screen_of_a_peaceful_game_has_kills_only_if_there_were_some() {
    let end_after = |actions: &str| {
        let rest = format!(
            "entity = [{{ kind = 'guard', name = 'bob', at = [7.5, 1.5] }},\
             {{ kind = 'trigger', at = [1.5, 1.5], do = '{actions}' }}]"
        );
        let disk = Disk::new(CORRIDOR, &rest);
        disk.write("game/game.toml", "id = 'trial'\nstart = 'hall'\npeaceful = true");
        disk.play().wait(3).texts("end").join("|")
    };
    let texts = end_after("win");
    assert!(texts.contains("Score|0") && !texts.contains("Kills"), "{texts}");
    assert!(end_after("damage(bob, 200), win").contains("Kills|1"));
}

#[test]
fn the_map_zooms_by_key_and_by_wheel_and_the_wheel_then_changes_no_weapon() {
    let mut player = Disk::new(CORRIDOR, "").play();
    let wall = |player: &mut Player, keys: &str| {
        let quads = &player.tap(keys).session.scene(SIZE).overlay.quads;
        quads.iter().find(|quad| quad.tint.rgb == [0xb3, 0xa4, 0x8f]).unwrap().size.y
    };
    player.wait(8);
    assert_eq!(["M", "Equal", "WheelDown WheelDown"].map(|keys| wall(&mut player, keys)), [16, 24, 12]);
    assert!(
        player.says("map", "Door") && player.wait(30).session.sim().hand().unwrap().sprite.contains("pistol")
    );
}

#[test]
fn brightness_lifts_the_dark_and_dims_the_world_but_not_the_menu() {
    let mut player = Disk::new(CORRIDOR, "ambient = '#101010'").play();
    let usual = player.session.scene(SIZE).ambient;
    player.tap("Escape").choose("Settings").select("Brightness").tap("Right Right");
    assert_eq!(player.session.settings().get(Setting::Brightness), 110);
    assert!(player.session.scene(SIZE).ambient.cmpgt(usual).all());
    let scene = player.tap("Left Left Left Left").session.scene(SIZE);
    assert_eq!(
        (scene.ambient, scene.overlay.quads[0].size, scene.overlay.quads[0].tint.alpha),
        (usual, SIZE, 26)
    );
}

#[test]
fn a_game_with_no_stock_mod_pauses_saves_and_quits() {
    let disk = Disk::new(CORRIDOR, "");
    disk.write("game/game.toml", "start = 'hall'\nstock = []\nhud = ['oil']");
    disk.write("game/scripts/hero.gob", "kind hero { body 16 40  var oil = 7 }");
    let mods = embercast_loader::load_sources(None, |_| false, []).unwrap();
    let mut player = disk.launch_game(Game::open(Some(&disk.path("game")), mods).unwrap(), Launch::default());
    assert_eq!(player.texts("hud"), ["oil", "7"]);
    assert_eq!(player.tap("Escape").choose("Save > Slot 1").session.notice(), Some("Saved."));
    assert!(player.tap("Escape").choose("Quit > Yes").session.wants_quit());
}

#[test]
fn nothing_of_a_menu_or_of_a_long_dialogue_is_out_of_the_picture() {
    let rest = format!(
        "entity = [{{ kind = 'switch', at = [2.5, 1.5], do = 'dialogue(d)' }}]\ndialogue.d = {{ pages = '{}', choices = {:?} }}",
        "A very long speech. ".repeat(1000),
        ["Yes."; 9],
    );
    let disk = Disk::new(CORRIDOR, &rest);
    let ways = ["", "Save", "Load", "Settings", "Settings > Controls", "Mods", "Quit"];
    let mut players: Vec<Player> = ways.iter().map(|_| disk.play()).collect();
    for (player, way) in players.iter_mut().zip(ways) {
        if way.is_empty() {
            player.tap("E")
        } else {
            player.tap("F5 Escape").choose(way)
        };
        for size in [[640, 360], [3840, 2160], [720, 1280], [5120, 1440]].map(UVec2::from) {
            let quads = &player.session.scene(size).overlay.quads;
            let is_inside = |at: glam::IVec2| at.min_element() >= 0 && at.as_uvec2().cmple(size).all();
            assert!(
                quads.iter().all(|it| is_inside(it.at) && is_inside(it.at + it.size.as_ivec2())),
                "{way} at {size}"
            );
        }
        assert_eq!(*player.said.borrow(), "");
    }
}
