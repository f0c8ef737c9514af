//! The screens that a project writes: what they show, how they are worked, and what is wrong with them.

use embercast_game::{Explored, Game, Save};
use embercast_scene::Quad;
use embercast_session::Launch;
use embercast_sim::{InputFile, Rooms, State};
use embercast_world::Source;
use glam::{IVec2, UVec2};

use crate::kit::{CORRIDOR, Disk, Player, SIZE, room};

const HERO: &str = "kind hero : hero {
  keep coins = 12
  keep prices = [sword: 10, rope: 2, torch: 1]
  keep bag = list of name
}
action bag \"Bag\" \"B PadNorth\"";

const SHOP: &str = r#"
pause = true
on_close = "flag.closed += 1"
item = [
  { text = "{player.coins} coins" },
  { name = "buy", each = "player.prices", text = "{it}", enabled = "player.coins >= value", do = "player.coins -= value, add(player.bag, it)" },
  { text = "Leave", do = "close_screen" },
]"#;

const RED: [u8; 3] = [255, 0, 0];

/// A game in which `use` opens the screen `shop`.
fn with_shop(shop: &str) -> Disk {
    let disk =
        Disk::new(CORRIDOR, "entity = [{ kind = 'switch', at = [2.5, 1.5], do = 'open_screen(shop)' }]");
    disk.write("game/scripts/hero.gob", HERO).write("game/screens/shop.toml", shop);
    disk
}

fn with_hud(hud: &str) -> Disk {
    let disk = with_shop("");
    disk.write("game/screens/hud.toml", hud);
    disk
}

fn coins(player: &Player) -> i32 {
    player.session.sim().player().count("coins")
}

fn red_quads(player: &mut Player, size: UVec2) -> Vec<Quad> {
    player.session.scene(size).overlay.quads.iter().filter(|quad| quad.tint.rgb == RED).copied().collect()
}

fn mistakes(disk: &Disk) -> String {
    match Game::open(Some(&disk.path("game")), embercast_loader::load(None, &[]).unwrap()) {
        Ok(game) => game.check().problems.to_string(),
        Err(problems) => problems.to_string(),
    }
}

#[test]
fn a_hud_of_two_lines_replaces_the_stock_one_and_keeps_what_is_added_to_it() {
    let mut player = with_hud("[[item]]\ntext = 'Coins {player.coins}'").play();
    assert_eq!(player.wait(1).texts("hud"), ["Coins 12", "E", "Switch"]);
    let disk = with_hud("[[item]]\ntext = 'Mine'");
    assert_eq!(disk.write("game/screens/prompt.toml", "").play().wait(1).texts("hud"), ["Mine"]);
}

#[test]
fn items_are_added_after_a_named_one_and_those_of_one_anchor_stack() {
    let disk = with_shop("");
    let box_of = |anchor: &str| {
        format!("add_to = 'hud'\nitem = {{ anchor = '{anchor}', width = 50, height = 20, fill = '#f00' }}")
    };
    disk.write("game/screens/one.toml", box_of("top_right"))
        .write("game/screens/two.toml", box_of("top_right"));
    disk.write(
        "game/screens/hint.toml",
        "add_to = 'pause'\nafter = 'resume'\nitem = { text = 'Hint', do = 'flag.hint = 1' }",
    );
    let mut player = disk.play();
    let places: Vec<IVec2> = red_quads(&mut player, SIZE).iter().map(|quad| quad.at).collect();
    assert_eq!(places, [IVec2::new(1202, 28), IVec2::new(1202, 56)]);
    assert_eq!(player.tap("Escape Down").menu(), Some(["Paused", "Hint"]));
    assert_eq!((player.tap("Enter").heading(), player.session.sim().flags().count()), ("Paused", 1));
}

#[test]
fn a_shop_is_worked_by_keyboard_by_pad_and_by_mouse_at_any_size() {
    for size in [UVec2::new(640, 360), UVec2::new(3840, 2160)] {
        let ways: [&dyn Fn(&mut Player); 3] = [
            &|player| _ = player.select("sword").tap("Enter"),
            &|player| {
                while player.menu().unwrap()[1] != "sword" {
                    player.tap("PadDown");
                }
                player.tap("PadSouth");
            },
            &|player| {
                player.select("Leave").session.scene(size);
                let is_there = |y| {
                    player.session.cursor_moved([0.05, y as f32 / 100.0]);
                    player.menu().unwrap()[1] == "sword"
                };
                assert!((0..100).any(is_there));
                player.tap("MouseLeft");
            },
        ];
        for way in ways {
            let mut player = with_shop(SHOP).play();
            assert_eq!(
                (player.tap("E").session.sim().state(), player.session.wants_mouse()),
                (State::Screen, false)
            );
            way(&mut player);
            assert_eq!(player.menu(), Some(["2 coins", "sword"]));
            assert_eq!(coins(player.tap("Enter")), 2, "it can't be afforded twice");
            assert_eq!(player.hold("D", 10).x(), 96);
            assert_eq!((player.tap("Escape").heading(), player.session.sim().flags().count()), ("", 1));
        }
    }
}

#[test]
fn a_grid_is_moved_through_as_it_is_drawn_and_a_shortcut_presses_its_button() {
    let keys: Vec<String> =
        (1..=9).map(|n| format!("{{ text = '{n}', shortcut = '{n}', do = 'player.coins = {n}' }}")).collect();
    let mut player = with_shop(&format!("item = {{ columns = 3, item = [{}] }}", keys.join(", "))).play();
    let after = |player: &mut Player, keys: &str| player.tap(keys).menu().unwrap()[1];
    assert_eq!(
        ["E", "Right", "Down", "Down Down", "Left Left"].map(|keys| after(&mut player, keys)),
        ["1", "2", "5", "2", "3"]
    );
    assert_eq!(coins(player.tap("Numpad7")), 7);
    assert_eq!(player.session.sim().state(), State::Playing, "it does not pause");
}

#[test]
fn a_screens_key_opens_it_and_closes_it_though_it_pauses() {
    let mut player = with_shop("pause = true\nkey = 'bag'\nitem = { text = 'Empty.' }").play();
    assert_eq!((player.tap("B").heading(), player.session.sim().state()), ("Empty.", State::Screen));
    assert_eq!(player.tap("PadNorth").session.sim().state(), State::Playing);
    assert_eq!(player.tap("B Enter").heading(), "", "with no button, Enter closes it");
}

#[test]
fn escape_pauses_over_a_screen_that_stays() {
    let mut player = with_shop(&format!("back = false\n{SHOP}")).play();
    assert_eq!(player.tap("E Escape").heading(), "Paused");
    assert_eq!(player.tap("Escape").heading(), "12 coins");
}

#[test]
fn presses_are_recorded_and_replay() {
    let disk = with_shop(SHOP);
    let mut player = disk.launch(Launch { record: Some(disk.path("play.input")), ..Launch::default() });
    player.tap("E").choose("rope > torch").tap("Escape E").choose("Leave").session.finish().unwrap();
    let text = String::from_utf8(disk.read("play.input")).unwrap();
    assert!(text.contains("choose shop.buy.") && text.contains("choose shop.back"), "{text}");
    let game = disk.game();
    let mut sim = game.start(None).unwrap();
    let file = InputFile::parse(&Source::new("play.input", text), game.mods()).unwrap();
    file.inputs().for_each(|input| game.tick(&mut sim, &input));
    assert_eq!((sim.hash(), sim.player().count("coins")), (player.session.sim().hash(), 9));
}

#[test]
fn an_input_file_presses_only_a_button_that_shows_and_is_enabled() {
    let shop = "pause = true\nitem = [{ name = 'a', do = 'player.coins += 1' }, { name = 'b', if = 'false', do = 'player.coins += 10' },\
        { name = 'c', each = '[100, 200]', enabled = 'it > 100', do = 'player.coins += it' }]";
    let disk = with_shop(shop);
    let game = disk.game();
    let coins = |input: &str| {
        let mut sim = game.start(None).unwrap();
        let file = InputFile::parse(&Source::new("play.input", input), game.mods()).unwrap();
        file.inputs().for_each(|input| game.tick(&mut sim, &input));
        sim.player().count("coins") - 12
    };
    assert_eq!(
        ["1 use, 5 choose 1", "1 use, 1 choose A", "1 use, 1 choose c.2", "1 use, 1 choose 3"].map(coins),
        [1, 1, 200, 200]
    );
    let refused =
        ["1 choose shop.a", "1 use, 1 choose b", "1 use, 1 choose c.1", "1 use, 1 choose back, 1 choose a"];
    assert_eq!(refused.map(coins), [0; 4]);
}

#[test]
fn a_name_that_a_screen_makes_can_be_kept_by_its_button() {
    let shop = r#"item = [{ each = '["coin {player.coins}"]', do = 'add(player.bag, it)' }, { text = '{player.bag}' }]"#;
    assert_eq!(with_shop(shop).play().tap("E Enter").texts("shop"), ["coin 12"]);
}

#[test]
fn an_open_screen_is_saved_and_one_whose_file_has_gone_is_dropped() {
    let disk = with_shop(SHOP);
    let mut player = disk.play();
    assert_eq!(player.tap("E F5 Escape F9").heading(), "12 coins");
    assert_eq!(player.session.sim().state(), State::Screen);
    std::fs::remove_file(disk.path("game/screens/shop.toml")).unwrap();
    disk.write("game/rooms/hall.toml", room(CORRIDOR, ""));
    assert_eq!(disk.play().tap("F9").session.sim().state(), State::Playing);
}

#[test]
fn a_screen_that_only_shows_goes_with_the_player_and_leaves_him_the_controls() {
    let disk = Disk::new(
        "#### #.O# ####",
        "legend.O.portal = 'yard'\nentity = [{ kind = 'trigger', at = [1.5, 1.5], do = 'open_screen(compass)' }]",
    );
    disk.write("game/rooms/yard.toml", room(CORRIDOR, ""))
        .write("game/screens/compass.toml", "item.text = '{room.title}'");
    assert_eq!(disk.play().hold("W", 12).wait(80).texts("compass"), ["yard"]);
}

#[test]
fn a_bar_is_as_full_as_its_value_in_proportion_at_any_size() {
    let mut player =
        with_hud("item = { bar = 'player.coins', most = 48, width = 200, round = 0, color = '#f00' }").play();
    let widths =
        [360, 720, 2160].map(|height| red_quads(&mut player, UVec2::new(height * 16 / 9, height))[0].size.x);
    assert_eq!(widths, [25, 50, 150]);
}

#[test]
fn a_panels_corners_keep_their_size_and_the_rest_stretches() {
    let mut player =
        with_hud("item = { panel = 'medkit', slice = 4, tint = '#f00', width = 100, height = 50 }").play();
    let sizes: Vec<[u32; 2]> = red_quads(&mut player, SIZE).iter().map(|quad| quad.size.into()).collect();
    assert_eq!(sizes, [[4, 4], [92, 4], [4, 4], [4, 42], [92, 42], [4, 42], [4, 4], [92, 4], [4, 4]]);
}

#[test]
fn a_label_is_over_its_entity_unless_a_wall_hides_it_and_a_minimap_marks_it() {
    let props = "entity = [{ kind = 'prop', at = [4.5, 1.5] }, { kind = 'prop', at = [7.5, 1.5] }]";
    let disk = Disk::new("######### #....#..# #########", props);
    let mark = "each = 'every(prop)', at = 'it', width = 10, height = 10, fill = '#f00'";
    let mut player = disk.write("game/screens/hud.toml", format!("item = {{ {mark} }}")).play();
    assert_eq!(red_quads(&mut player, SIZE).iter().map(|quad| quad.at.x).collect::<Vec<_>>(), [635]);
    assert!(red_quads(player.hold("Right", 60), SIZE).is_empty());

    let map = |shown: &str| {
        format!("item = {{ map = '{shown}', zoom = 10, width = 200, height = 200, item = {{ {mark} }} }}")
    };
    let marks = |shown: &str| {
        let mut player = disk.write("game/screens/hud.toml", map(shown)).play();
        red_quads(player.wait(8), SIZE).iter().map(|quad| quad.at.x).collect::<Vec<_>>()
    };
    assert_eq!((marks("seen"), marks("all")), (vec![153], vec![153, 183]));
}

#[test]
fn a_long_text_scrolls_inside_its_box() {
    let note = "pause = true\nitem = { scroll = true, width = 100, height = 100, item = [{ height = 150 }, { height = 40, fill = '#f00' }] }";
    let mut player = with_shop(note).play();
    let shown =
        |player: &mut Player, keys: &str| red_quads(player.tap(keys), SIZE).first().map(|quad| quad.size.y);
    assert_eq!(
        ["E", "Down", "WheelDown PadDown"].map(|keys| shown(&mut player, keys)),
        [None, Some(10), Some(40)]
    );
}

#[test]
fn a_plural_is_used_for_any_count_but_one() {
    let hud = "item = { each = '[1, 2]', text = '{it} coin', plural = '{it} coins' }";
    assert_eq!(with_hud(hud).play().texts("hud")[..2], ["1 coin", "2 coins"]);
}

#[test]
fn a_screen_that_divides_by_zero_or_is_too_large_says_so_once() {
    let list = format!("each = '{:?}'", [0; 60]);
    let endless = &*format!("item = {{ {list}, item = {{ {list}, item = {{ {list}, if = 'false' }} }} }}");
    for (hud, said) in [("item.text = '{1 / flag.none}'", "division by zero"), (endless, "limit")] {
        let mut player = with_hud(hud).play();
        assert_eq!(player.wait(2).wait(2).said.borrow().matches(said).count(), 1, "{hud}");
    }
}

#[test]
fn a_menu_with_no_button_goes_on_at_enter_and_an_empty_one_is_left_out() {
    let disk = with_shop("");
    let title = || disk.launch(Launch { title: true, ..Launch::default() });
    disk.write("game/screens/title.toml", "item.text = 'Press a key.'")
        .write("game/screens/confirm.toml", "");
    assert_eq!((title().tap("Escape").heading(), title().tap("PadSouth").heading()), ("Press a key.", ""));
    assert!(title().tap("Enter Escape").choose("Quit").session.wants_quit());
    disk.write("game/screens/title.toml", "");
    assert_eq!(title().hold("W", 10).x(), 136);
}

#[test]
fn a_changed_screen_is_taken_up_while_it_is_open() {
    let disk = with_shop(SHOP);
    let mut player = disk.play();
    player.tap("E").choose("rope");
    let game = disk
        .write("game/screens/shop.toml", SHOP.replace("pause = true", "").replace(" coins\"", " crowns\""))
        .game();
    let (sim, _) =
        Save::new(player.session.game(), player.session.sim(), &Explored::default()).restore(&game).unwrap();
    player.session.replace(game, sim);
    assert_eq!((player.menu(), player.session.sim().state()), (Some(["10 crowns", "rope"]), State::Playing));
}

#[test]
fn a_reload_does_not_bring_the_rooms_title_back() {
    let disk = Disk::new(CORRIDOR, "name = 'The Hall'");
    let mut player = disk.play();
    assert!(player.wait(2).says("hud", "The Hall"));
    player.wait(220);
    let game = disk.game();
    let save = Save::new(player.session.game(), player.session.sim(), &Explored::default());
    let (sim, _) = save.restore(&game).unwrap();
    player.session.replace(game, sim);
    assert!(!player.wait(2).says("hud", "The Hall"));
}

#[test]
fn check_counts_on_what_a_button_gives() {
    let rest = "legend.D = { door = true, key = 'gold' }\nentity = [{ kind = 'switch', at = [2.5, 1.5], do = 'open_screen(lock)' }]";
    let warnings = |actions: &str| {
        let disk = Disk::new("###### #..D.# ######", rest);
        disk.write("game/screens/lock.toml", format!("item = {{ text = 'Try', do = '{actions}' }}"))
            .game()
            .check()
            .warnings
            .len()
    };
    assert!(warnings("close_screen") > 0 && warnings("give_key(gold)") == 0);
}

#[test]
fn a_mistake_in_a_screen_is_shown_with_its_line() {
    let cases = [
        ("text = '{player.cions}'", "did you mean `coins`"),
        ("txet = 'a'", "did you mean `text`"),
        ("style = 'pannel'", "did you mean `panel`"),
        ("fill = 'acent'", "did you mean `accent`"),
        ("picture = 'medkti'", "medkti"),
        ("include = 'hud'", "includes itself"),
        ("menu = 'open setings'", "did you mean `settings`"),
        ("menu = 'save'", "each = \"slots\""),
        ("do = 'open_screen(shpo)'", "did you mean `shop`"),
        ("do = 'flag.a = room.ticks'", "an action can't read it"),
        ("each = 'player.coins'", "needs a list or a map"),
        ("bar = 'player.bag'", "should be a number"),
        ("if = 'random > 0.5'", "only read"),
        ("width = '200%'", "`width` should be"),
        ("help = 'a'", "is for a button"),
        ("shortcut = 'Entre'\ndo = 'win'", "Entre"),
    ];
    for (line, expected) in cases {
        let said = mistakes(&with_hud(&format!("# A HUD.\n[[item]]\n{line}\n")));
        assert!(said.contains("hud.toml:3") && said.contains(expected), "{line}:\n{said}");
    }
}
