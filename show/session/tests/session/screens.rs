//! What the player's screens ask and tell, and that nothing on them is lost or covered.

use embercast_scene::Quad;
use embercast_session::Launch;
use glam::UVec2;

use crate::kit::{CORRIDOR, Disk, Player, SIZE};

fn quads(player: &mut Player) -> Vec<Quad> {
    player.session.scene(SIZE).overlay.quads.clone()
}

fn overlap(a: &Quad, b: &Quad) -> bool {
    a.at.cmplt(b.at + b.size.as_ivec2()).all() && b.at.cmplt(a.at + a.size.as_ivec2()).all()
}

fn are_apart(quads: &[Quad]) -> bool {
    quads.iter().enumerate().all(|(index, a)| quads[..index].iter().all(|b| !overlap(a, b)))
}

fn on_arrival(actions: &str) -> Disk {
    Disk::new(CORRIDOR, &format!("entity = [{{ kind = 'trigger', at = [1.5, 1.5], do = '{actions}' }}]"))
}

#[test]
fn a_living_player_is_asked_before_a_restart() {
    let ways: [fn(&mut Player) -> &mut Player; 2] = [|it| it.tap("R"), |it| it.choose("Restart the room")];
    for way in ways {
        let mut player = Disk::new(CORRIDOR, "").play();
        way(player.hold("W", 10).tap("Escape"));
        assert_eq!((player.menu(), player.x()), (Some(["Restart the room?", "No"]), 136));
        assert_eq!((player.tap("R Enter").heading(), player.x()), ("Paused", 136));
        assert_eq!((way(&mut player).choose("Yes").heading(), player.x()), ("", 96));
    }
}

#[test]
fn a_winner_is_asked_before_he_leaves_his_game() {
    let mut player = on_arrival("win").play();
    assert_eq!(player.wait(3).choose("Main menu").heading(), "Leave this game?");
    assert!(!player.choose("No > Quit").session.wants_quit());
}

#[test]
fn rebinding_says_which_action_lost_the_control() {
    let mut player = Disk::new(CORRIDOR, "").play();
    player.tap("Escape").choose("Settings > Controls > Jump").tap("F");
    assert_eq!(player.session.notice(), Some("“F” was taken from “Flashlight”, which now has no key."));
    player.choose("Use").tap("W");
    assert_eq!(player.session.notice(), Some("“W” was taken from “Forward”, which still has Up."));
}

#[test]
fn a_hint_names_the_control_that_is_bound_on_the_device_in_use() {
    let says = |text: &str, first: &str| {
        let disk = on_arrival(&format!("toast(\"{text}\")"));
        disk.write("settings/trial.toml", "controls.jump = ['J', 'PadWest']\ncontrols.use = []");
        let mut player = disk.play();
        player.tap(first).texts("messages")
    };
    assert_eq!(says("{controls.jump} jumps.", "Z"), ["J jumps."]);
    assert_eq!(says("{controls.jump} jumps.", "PadUp"), ["Pad west jumps."]);
    assert_eq!(says("{controls.use} {controls.nod} {", "Z"), ["[Use: not set] {controls.nod} {"]);
}

#[test]
fn every_key_is_on_the_hud_and_none_covers_another() {
    for count in [1, 13, 40, 300] {
        let gifts: Vec<String> = (0..count).map(|number| format!("give_key(cellar_{number})")).collect();
        let disk = on_arrival(&gifts.join(", "));
        let mut player = disk.write("game/screens/square.toml", "style.key.round = 0").play();
        player.wait(3);
        for size in [SIZE, UVec2::new(720, 1280)] {
            let quads = &player.session.scene(size).overlay.quads;
            let dots: Vec<Quad> =
                quads.iter().filter(|quad| quad.tint.rgb == [0xc0, 0x80, 0xff]).copied().collect();
            assert_eq!(dots.len(), count);
            assert!(
                are_apart(&dots) && dots.iter().all(|dot| dot.at.as_uvec2().cmplt(size).all()),
                "{count}"
            );
        }
    }
}

#[test]
fn a_notice_covers_no_toast_and_the_map_covers_neither() {
    let rest = "entity = [{ kind = 'trigger', at = [1.5, 1.5], do = 'toast(\"One.\"), toast(\"Two.\")' },\
        { kind = 'switch', at = [2.5, 1.5], do = 'dialogue(d)' }]\ndialogue.d.pages = 'Well?'";
    for keys in ["F5", "E F5", "M F5"] {
        let mut player = Disk::new(CORRIDOR, rest).play();
        let quads = quads(player.wait(2).tap(keys));
        let is_panel =
            |quad: &&Quad| quad.tint.alpha == 232 && quad.size.x > 40 && quad.at.y < SIZE.y as i32 / 2;
        let after_veils = quads.rsplit(|quad| quad.size == SIZE).next().unwrap();
        let panels: Vec<Quad> = after_veils.iter().filter(is_panel).copied().collect();
        assert!(panels.len() == 3 && are_apart(&panels), "after {keys}: {panels:?}");
    }
}

#[test]
fn death_closes_the_map_and_the_dead_cant_open_it() {
    let disk =
        Disk::new(CORRIDOR, "entity = [{ kind = 'trigger', at = [2.5, 1.5], do = 'damage(player, 100)' }]");
    let mut player = disk.play();
    assert!(player.tap("M").session.shows_map());
    assert!(!player.hold("W", 15).session.shows_map() && !player.tap("M").session.shows_map());
    assert!(!player.wait(60).tap("R").session.shows_map());
}

#[test]
fn the_wheel_and_a_held_key_stop_at_a_lists_ends_and_a_tapped_key_goes_round() {
    let mut player = Disk::new(CORRIDOR, "").play();
    let row = |player: &mut Player| player.menu().unwrap()[1].to_owned();
    assert_eq!(row(player.tap("Escape WheelUp WheelUp")), "Resume");
    assert_eq!(row(player.tap("Up WheelDown")), "Quit");
    assert_eq!(row(player.hold("Up", 200)), "Resume");
    assert_eq!(row(player.choose("Settings").tap("WheelUp")), "Field of view");

    let rest = "entity = [{ kind = 'switch', at = [2.5, 1.5], do = 'dialogue(d)' }]\n\
        dialogue.d = { pages = 'Well?', choices = [{ text = 'No.', do = 'flag.no = 1' }, 'Yes.'] }";
    let mut player = Disk::new(CORRIDOR, rest).play();
    assert_eq!(player.tap("E WheelUp Enter").session.sim().flags().count(), 1);
}

#[test]
fn no_menu_or_notice_shows_a_backtick() {
    let disk = Disk::new(CORRIDOR, "");
    disk.write("settings.toml", "volum = 5");
    let mut player = disk.play();
    assert!(player.session.notice().unwrap().contains("“volum”"));
    assert!(player.tap("Escape").choose("Mods").says("mods", "Blows “crates” about."));
}

#[test]
fn an_export_has_no_inspector_unless_its_project_gives_it_a_key() {
    let disk = Disk::new(CORRIDOR, "");
    let export = || disk.launch(Launch { standalone: true, ..Launch::default() });
    let mut player = export();
    assert!(player.tap("F3 F2").session.inspection().is_none() && player.session.times().is_none());
    disk.write("game/game.toml", "start = 'hall'\nsettings.controls.inspector = 'F4'");
    assert!(export().tap("F4").session.inspection().is_some());
}

#[test]
fn a_living_player_is_asked_before_a_load_from_the_menu_and_one_at_the_title_is_not() {
    let disk = Disk::new(CORRIDOR, "");
    let mut player = disk.play();
    player.tap("F5").hold("W", 10).tap("Escape").choose("Load > Quick save");
    assert_eq!((player.heading(), player.x()), ("Load this save?", 136));
    assert_eq!(player.choose("Yes").x(), 96);
    assert_eq!(
        disk.launch(Launch { title: true, ..Launch::default() }).choose("Load > Quick save").heading(),
        ""
    );
}
