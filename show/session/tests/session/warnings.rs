//! What `check` warns of: games that can't be won, and what is there to no purpose.

use embercast_game::Game;

use crate::art::png;
use crate::kit::{CORRIDOR, Disk, Player, open, room};

const LOCKED: &str = "######### #...K...# #########";
const LOCK: &str = "legend.K = { door = true, key = 'rusty' }";

fn warnings(disk: &Disk) -> Vec<String> {
    let findings = disk.game().check();
    assert!(findings.problems.is_empty(), "{}", findings.problems);
    let brief = |it: &embercast_world::Problem| {
        format!("{}:{} {}", it.file().file_name().unwrap().display(), it.line().unwrap_or(0), it.message())
    };
    findings.warnings.iter().map(brief).collect()
}

/// Asserts that each warning starts as one of `expected` does.
#[track_caller]
pub(crate) fn assert_warns(disk: &Disk, expected: &[&str]) {
    let found = warnings(disk);
    let starts = found.iter().zip(expected).all(|(found, start)| found.starts_with(start));
    assert!(found.len() == expected.len() && starts, "{found:#?}");
}

fn locked(entities: &str) -> Disk {
    Disk::new(LOCKED, &format!("{LOCK}\nentity = [{entities}]"))
}

#[test]
fn the_demo_gets_no_warning() {
    assert_eq!(open(None).check().warnings.to_string(), "");
}

#[test]
fn a_doors_key_must_be_given_somewhere() {
    assert_warns(&locked(""), &["hall.toml:7 nothing gives the key `rusty`, so this door never opens"]);
    let misspelt = warnings(&locked("{ kind = 'key', key = 'rusti', at = [2.5, 1.5] }"));
    assert!(misspelt.len() == 1 && misspelt[0].ends_with("did you mean `rusti`?"), "{misspelt:?}");
}

#[test]
fn a_key_may_come_from_a_pickup_wiring_a_dialogue_a_script_a_drop_or_another_room() {
    for entities in [
        "{ kind = 'key', key = 'rusty', at = [2.5, 1.5] }",
        "{ kind = 'key', vars.key = 'rusty', at = [2.5, 1.5] }",
        "{ kind = 'switch', at = [2.5, 1.5], do = 'give_key(rusty)' }",
        "{ kind = 'smith', at = [2.5, 1.5] }",
        "{ kind = 'guard', at = [3.5, 1.5], vars.drops = 'rusty_key' }",
        "{ kind = 'switch', at = [2.5, 1.5], do = 'travel(yard)' }",
    ] {
        let disk = locked(entities);
        let script =
            "kind smith { any -> any on use (give_key(rusty)) }\nkind rusty_key : key { key = rusty }";
        disk.write("game/scripts/a.gob", script);
        if entities.contains("yard") {
            let rest = "entity = [{ kind = 'switch', at = [2.5, 1.5], do = 'dialogue(gift)' }]\n\
                dialogue.gift = { pages = ['Here.'], do = 'give_key(rusty)' }";
            disk.write("game/rooms/yard.toml", room(CORRIDOR, rest));
        }
        assert_warns(&disk, &[]);
    }
}

#[test]
fn a_key_inside_a_wall_or_behind_its_own_door_is_out_of_reach() {
    let never_opens = "hall.toml:7 this door never opens: the key `rusty` is behind it";
    assert_warns(&locked("{ kind = 'key', key = 'rusty', at = [6.5, 1.5] }"), &[never_opens]);
    let in_wall = locked("{ kind = 'key', key = 'rusty', at = [2.5, 0.5] }");
    assert_warns(&in_wall, &[never_opens, "hall.toml:8 this key is inside a wall"]);
    assert_warns(&locked("{ kind = 'key', key = 'rusty', at = [2.5, 0.9] }"), &[]);
}

#[test]
fn a_key_is_in_reach_past_a_secret_a_cracked_wall_a_signalled_door_or_a_doorway() {
    let key = "{ kind = 'key', key = 'rusty', at = [1.5, 3.5] }";
    let doorways = "{ kind = 'doorway', at = [2.5, 1.5], link = 'b' }, { kind = 'doorway', name = 'b', at = [2.5, 3.5] }";
    for (way, more) in [
        ("{ wall = true, push = true }", ""),
        ("{ tile = 'breakable' }", ""),
        (
            "{ door = true, manual = false, name = 'gate' }",
            "{ kind = 'switch', at = [2.5, 1.5], do = 'open(gate)' }",
        ),
        ("{ wall = true }", doorways),
    ] {
        let rest = format!("{LOCK}\nlegend.W = {way}\nentity = [{key}, {more}]");
        assert_warns(&Disk::new("###### #..K.# #W#### #..### ######", &rest), &[]);
    }
}

#[test]
fn a_win_or_a_portal_that_is_walled_off_is_reported() {
    let disk = Disk::new("###### #..#O# ######", "legend.O.portal = 'yard'");
    disk.write(
        "game/rooms/yard.toml",
        room(CORRIDOR, "entity = [{ kind = 'switch', at = [2.5, 1.5], do = 'win' }]"),
    );
    assert_warns(&disk, &["hall.toml:7 there is no way to this portal", "yard.toml:0 the game can't be won"]);
    disk.write("game/rooms/hall.toml", room("###### #...O# ######", "legend.O.portal = 'yard'"));
    assert_warns(&disk, &[]);
}

#[test]
fn a_key_or_a_flag_that_is_asked_for_must_be_given_or_set() {
    let wired = "entity = [{ kind = 'switch', at = [2.5, 1.5], if = 'flag.opend or has_key(iron)', do = 'flag.opened = 1' }]";
    let disk = Disk::new(CORRIDOR, wired);
    disk.write(
        "game/scripts/a.gob",
        "kind bell {\n  any -> any on use [flag.opened and flag.rung] (flag.tolls += 1)\n}",
    );
    let expected = [
        "hall.toml:7 nothing sets the flag `opend`, so it is always 0; did you mean `opened`?",
        "hall.toml:7 nothing gives the key `iron`",
        "a.gob:2 nothing sets the flag `rung`",
    ];
    assert_warns(&disk, &expected);
}

#[test]
fn a_light_must_be_in_the_open_though_it_may_be_on_a_walls_face() {
    let lights = "light = [\n{ at = [2.5, 0.5] },\n{ at = [2.5, 1.5], z = -1 },\n{ at = [2.5, 1.5], z = 3 },\n\
        { at = [2.5, 1] }, { at = [2.5, 2] }, { at = [8, 1.5], z = 1 }]";
    let expected = [
        "hall.toml:8 this light is inside a wall",
        "hall.toml:9 this light is under the floor",
        "hall.toml:10 this light is above the ceiling",
    ];
    assert_warns(&Disk::new(CORRIDOR, lights), &expected);
}

#[test]
fn art_and_sounds_that_go_unused_are_each_named_with_the_reason() {
    let disk = Disk::new(CORRIDOR, "");
    let picture = png([1, 2, 3]);
    for file in ["sprites/imp/idle_0.png", "sprites/imp/wlak_0.png", "textures/brick.bmp", "texture/a.png"] {
        disk.write(&format!("game/{file}"), &picture);
    }
    disk.write("game/textures/spare.png", &picture[..45]).write("game/sounds/pistol.m4a", "");
    disk.write("game/scripts/a.gob", "kind ghoul {\n  sprite imq\n}");
    let expected = [
        "a.gob:2 unknown sprite `imq`",
        "pistol.m4a:0 this is not used: save it as Ogg Vorbis",
        "wlak_0.png:0 this never shows, since no script asks for it: unknown animation `wlak`; did you mean `walk`?",
        "texture:0 this is not used: the folder that is read is `textures`",
        "brick.bmp:0 this is not used: save it as a PNG or a JPEG",
        "spare.png:0 this picture is damaged",
    ];
    assert_warns(&disk, &expected);
    assert!(disk.play().said.borrow().contains("brick.bmp"), "whoever plays it is told too");
}

#[test]
fn a_room_a_screen_or_a_script_beside_the_games_file_is_sent_to_its_folder() {
    let disk = Disk::new(CORRIDOR, "");
    disk.write("game/coin.gob", "kind coin {}");
    disk.write("game/garden.toml", room(CORRIDOR, ""));
    disk.write("game/purse.toml", "\u{feff}add_to = 'hud'\r\n");
    disk.write("game/walk.toml", room(CORRIDOR, "test.input = '1 wait'"));
    disk.write("game/Cargo.toml", "[workspace]").write("game/notes.toml", "not TOML at all");
    let expected = [
        "coin.gob:0 this is not used: move it into the folder `scripts`",
        "garden.toml:0 this is not used: move it into the folder `rooms`",
        "purse.toml:0 this is not used: move it into the folder `screens`",
        "walk.toml:0 this is not used: move it into the folder `tests`",
    ];
    assert_warns(&disk, &expected);
    assert!(disk.play().said.borrow().contains("purse.toml"), "whoever plays it is told too");
}

#[test]
fn a_file_in_a_misnamed_or_another_folder_is_sent_to_its_own() {
    let disk = Disk::new(CORRIDOR, "");
    disk.write("game/screen/purse.toml", "item.text = 'Coins'")
        .write("game/screens/coin.gob", "kind coin {}");
    let expected = [
        "purse.toml:0 this is not used: move it into the folder `screens`",
        "coin.gob:0 this is not used: move it into the folder `scripts`",
    ];
    assert_warns(&disk, &expected);
}

#[test]
fn a_script_that_a_room_lists_is_used_wherever_it_lies() {
    let disk = Disk::new(CORRIDOR, "scripts = ['coin.gob']");
    assert_warns(disk.write("game/coin.gob", "kind coin {}"), &[]);
}

#[test]
fn a_file_that_is_misplaced_during_play_is_named_once_whether_or_not_the_reload_works() {
    let disk = Disk::new(CORRIDOR, "");
    let mut player = disk.play();
    let reload = |player: &mut Player, game: Game| {
        let sim = game.start(None).unwrap();
        player.session.replace(game, sim);
    };
    reload(&mut player, disk.write("game/purse.toml", "add_to = 'hud'").game());
    assert!(
        player.wait(1).texts("messages").iter().any(|text| text.starts_with("purse.toml: this is not used"))
    );
    reload(&mut player, disk.game());
    assert_eq!(player.said.borrow().matches("purse.toml").count(), 1);

    disk.write("game/coin.gob", "kind coin {}");
    disk.write("game/rooms/hall.toml", room(CORRIDOR, "entity = [{ kind = 'coin', at = [3.5, 1.5] }]"));
    player.session.warn(disk.game().start(None).err().as_ref());
    assert!(
        player.wait(1).texts("messages").iter().any(|text| text.starts_with("coin.gob: this is not used"))
    );
}

#[test]
fn a_hint_must_name_an_action() {
    let disk = Disk::new(CORRIDOR, "dialogue.d.pages = '{controls.use} or {controls.jmup}, {or not}'");
    assert_warns(&disk, &["hall.toml:7 unknown action `jmup`; did you mean `jump`?"]);
}

#[test]
fn a_dialogue_that_a_script_opens_must_be_in_each_room_where_that_script_runs() {
    let disk = Disk::new("#### #.O# ####", "legend.O.portal = 'yard'\ndialogue.pad.pages = ['Beep.']");
    disk.write("game/rooms/yard.toml", room(CORRIDOR, ""));
    disk.write(
        "game/scripts/a.gob",
        "kind hero : hero { any -> any on tick [pressed(use)] (dialogue(pad)) }",
    );
    assert_warns(&disk, &["a.gob:1 the room `yard` has no dialogue `pad`"]);
}

#[test]
fn whatever_gives_a_key_must_be_on_the_near_side_of_its_door() {
    let gift = "dialogue.gift = { pages = ['Here.'], do = 'give_key(gold)' }";
    for giver in [
        "kind = 'guard', vars.drops = 'key'",
        "kind = 'switch', do = 'give_key(gold)'",
        "kind = 'trigger', do = 'give_key(gold)'",
        "kind = 'warden', do = 'dialogue(gift)'",
    ] {
        let at = |x: &str| {
            let lock = LOCK.replace("rusty", "gold");
            Disk::new(LOCKED, &format!("{lock}\n{gift}\nentity = [{{ {giver}, at = [{x}, 1.5] }}]"))
        };
        assert_warns(&at("3.5"), &[]);
        assert_warns(&at("5.5"), &["hall.toml:7 this door never opens"]);
    }
}

#[test]
fn a_gate_whose_switch_is_behind_it_never_opens() {
    let rest = "legend.K = { door = true, manual = false, name = 'gate' }\nlegend.S = { wall = true, do = 'open(gate)' }";
    assert_warns(&Disk::new("##S#### #..K..# #######", rest), &[]);
    assert_warns(
        &Disk::new("#####S# #..K..# #######", rest),
        &["hall.toml:7 this door never opens: what opens it"],
    );
}

#[test]
fn a_win_behind_a_door_that_nothing_opens_or_inside_a_wall_cant_be_had() {
    for winner in ["kind = 'switch', at = [6.5, 1.5]", "kind = 'trigger', at = [2.5, 0.5]"] {
        let rest =
            format!("legend.K = {{ door = true, manual = false }}\nentity = [{{ {winner}, do = 'win' }}]");
        assert_warns(&Disk::new(LOCKED, &rest), &["hall.toml:0 the game can't be won"]);
    }
}

#[test]
fn a_key_above_the_ceiling_or_under_the_floor_is_out_of_reach() {
    for (z, place) in [(5, "above the ceiling"), (-2, "under the floor")] {
        let disk = locked(&format!("{{ kind = 'key', key = 'rusty', at = [2.5, 1.5], z = {z} }}"));
        assert_warns(
            &disk,
            &["hall.toml:7 this door never opens", &format!("hall.toml:8 this key is {place}")],
        );
    }
}

#[test]
fn a_picture_with_a_wrong_ending_or_deep_in_folders_is_named_and_a_lone_sprites_mask_is_not() {
    let disk = Disk::new(CORRIDOR, "");
    for file in [
        "textures/moss",
        "textures/pack/walls/a.png",
        "textures/wall.pnj",
        "sprites/lamp.png",
        "sprites/glow/lamp.png",
    ] {
        disk.write(&format!("game/{file}"), png([1, 2, 3]));
    }
    disk.write("game/textures/LICENSE", "Free to all.");
    assert_warns(
        &disk,
        &["moss:0 this is not used: its name must end", "walls:0 this is not used", "wall.pnj:0"],
    );
    assert!(disk.game().art().sprite_names().all(|name| name != "glow"));
}
