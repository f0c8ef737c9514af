//! Settings, and their file.

use embercast_game::Setting;

use crate::kit::{CORRIDOR, Disk, SIZE};

fn text(disk: &Disk) -> String {
    String::from_utf8(disk.read("settings.toml")).unwrap()
}

#[test]
fn settings_are_kept_and_take_effect() {
    let disk = Disk::new(CORRIDOR, "");
    let mut player = disk.play();
    player
        .tap("Escape")
        .choose("Settings")
        .tap("Right Right Down Right Down Left")
        .choose("Inverted look > Head bob");
    assert_eq!(
        text(&disk),
        "format = 1\nfield_of_view = 70\nquality = \"high\"\nrender_scale = 95\ninvert_look = true\nhead_bob = false\n"
    );
    let mut later = disk.play();
    later.session.mouse_moved(0.0, 100.0);
    let camera = later.session.scene(SIZE).camera;
    assert!(camera.pitch > 0 && camera.field_of_view == embercast_world::units::from_degrees(70.0));
    assert_eq!(later.session.render_scale(), 0.95);
    assert_eq!(later.session.scene(SIZE).quality, embercast_world::scene::Quality::High);
}

#[test]
fn everything_can_be_rebound_and_a_control_does_one_thing() {
    let disk = Disk::new(CORRIDOR, "");
    let mut player = disk.play();
    player
        .tap("Escape")
        .choose("Settings > Controls > Forward")
        .tap("F")
        .choose("Next weapon")
        .tap("PadLeftTrigger");
    player.choose("Attack").tap("Escape");
    let mut later = disk.play();
    assert_eq!((later.hold("W", 5).hold("F", 5).x(), later.session.sim().flashlight()), (116, false));
    assert_eq!(
        later.tap("MouseLeft PadLeftTrigger").session.sim().player().name_in("arms.weapon"),
        Some("knife")
    );
    assert_eq!(later.ammo(), 23);
    later.tap("Escape").choose("Settings > Controls > Reset them all");
    assert_eq!(disk.play().hold("W", 5).x(), 116);
}

#[test]
fn a_projects_defaults_show_through_what_the_player_has_not_changed() {
    let disk = Disk::new(CORRIDOR, "");
    disk.write(
        "game/game.toml",
        "start = 'hall'\n[settings]\nvolume = 10\nhead_bob = false\ncontrols.forward = 'I'",
    );
    disk.write("settings.toml", "volume = 55");
    let mut player = disk.play();
    assert_eq!(
        [Setting::Volume, Setting::HeadBob].map(|setting| player.session.settings().get(setting)),
        [55, 0]
    );
    assert_eq!(player.hold("I", 5).x(), 116);
}

#[test]
fn writing_keeps_the_players_comments_and_what_other_games_mods_bind() {
    let disk = Disk::new(CORRIDOR, "");
    let own = "# Mine\nField_Of_View = 80 # wide\n\n[controls]\ngrapple = [\"G\"]\n";
    disk.write("settings.toml", format!("\u{feff}{own}"));
    disk.play().tap("Escape").choose("Settings").tap("Left");
    assert_eq!(text(&disk), own.replace("80", "75"));
}

#[test]
fn a_mistake_in_the_file_is_said_the_rest_holds_and_a_file_that_cant_be_read_is_not_written_over() {
    let disk = Disk::new(CORRIDOR, "");
    disk.write("settings.toml", "volum = 5\nmusic_volume = 15\ncontrols.jump = 'Spcae'");
    let mut player = disk.play();
    assert!(player.said.borrow().contains("`volume`") && player.said.borrow().contains("`Space`"));
    assert_eq!(player.session.settings().get(Setting::Music), 15);
    disk.write("settings.toml", "volume = = 5");
    assert!(player.tap("F11").session.notice().unwrap().contains("not written over"));
    assert_eq!(text(&disk), "volume = = 5");
}
