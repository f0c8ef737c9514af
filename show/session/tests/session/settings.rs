//! Settings, and their file.

use embercast_game::settings::Setting;

use crate::kit::{CORRIDOR, Disk, Player, SIZE};

const OWN: &str = "settings/trial.toml";

fn text(disk: &Disk) -> String {
    String::from_utf8(disk.read(OWN)).unwrap()
}

#[test]
fn settings_are_kept_and_take_effect() {
    let disk = Disk::new(CORRIDOR, "");
    let mut player = disk.play();
    player
        .tap("Escape")
        .choose("Settings")
        .tap("Right Right Down Down Right Down Left")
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
    assert_eq!(later.session.scene(SIZE).quality, embercast_scene::Quality::High);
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
    later.tap("Escape").choose("Settings > Controls > Reset them all > Yes");
    assert_eq!(disk.play().hold("W", 5).x(), 116);
}

#[test]
fn a_projects_defaults_show_through_what_the_player_has_not_changed() {
    let disk = Disk::new(CORRIDOR, "");
    disk.write(
        "game/game.toml",
        "id = 'trial'\nstart = 'hall'\n[settings]\nvolume = 10\nhead_bob = false\ncontrols.forward = 'I'",
    );
    disk.write(OWN, "volume = 55");
    let mut player = disk.play();
    assert_eq!(
        [Setting::Volume, Setting::HeadBob].map(|setting| player.session.settings().get(setting)),
        [55, 0]
    );
    assert_eq!(player.hold("I", 5).x(), 116);
}

#[test]
fn writing_keeps_the_players_comments_and_what_mods_that_are_off_bind() {
    let disk = Disk::new(CORRIDOR, "");
    let own = "# Mine\nField_Of_View = 80 # wide\n\n[controls]\ngrapple = [\"G\"]\n";
    disk.write(OWN, format!("\u{feff}{own}"));
    disk.play().tap("Escape").choose("Settings").tap("Left");
    assert_eq!(text(&disk), own.replace("80", "75"));
}

#[test]
fn a_mistake_in_the_file_is_said_the_rest_holds_and_a_file_that_cant_be_read_is_not_written_over() {
    let disk = Disk::new(CORRIDOR, "");
    disk.write(OWN, "volum = 5\nmusic_volume = 15\ncontrols.jump = 'Spcae'");
    let mut player = disk.play();
    assert!(player.said.borrow().contains("`volume`") && player.said.borrow().contains("`Space`"));
    assert_eq!(player.session.settings().get(Setting::Music), 15);
    disk.write(OWN, "volume = = 5");
    assert!(player.tap("F11").session.notice().unwrap().contains("not written over"));
    assert_eq!(text(&disk), "volume = = 5");
}

/// Makes the project another game, whose own field of view is 70.
fn become_game(disk: &Disk, id: &str) -> Player {
    disk.write("game/game.toml", format!("id = '{id}'\nstart = 'hall'\nsettings.field_of_view = 70")).play()
}

fn view_and_volume(player: &mut Player) -> [i32; 2] {
    [Setting::FieldOfView, Setting::Volume].map(|setting| player.session.settings().get(setting))
}

#[test]
fn what_is_changed_in_one_game_is_not_changed_in_another() {
    let disk = Disk::new(CORRIDOR, "");
    become_game(&disk, "one")
        .tap("Escape")
        .choose("Settings")
        .tap("Right")
        .choose("Controls > Forward")
        .tap("K");
    let mut other = become_game(&disk, "two");
    assert_eq!((view_and_volume(&mut other), other.hold("W", 5).x()), ([70, 80], 116));
    let mut first = become_game(&disk, "one");
    assert_eq!((view_and_volume(&mut first), first.hold("K", 5).x()), ([75, 80], 116));
}

#[test]
fn the_shared_file_holds_in_the_games_that_were_played_with_it_and_lies_under_a_new_games_defaults() {
    let disk = Disk::new(CORRIDOR, "");
    let shared = "field_of_view = 90\nvolume = 25\n";
    disk.write("settings.toml", shared).write("saves/old/autosave.save", "");
    assert_eq!(view_and_volume(&mut become_game(&disk, "first")), [70, 25]);
    assert_eq!(view_and_volume(&mut become_game(&disk, "old")), [90, 25]);
    assert_eq!(view_and_volume(&mut become_game(&disk, "new")), [70, 25]);
    become_game(&disk, "old").tap("Escape").choose("Settings").tap("Left");
    assert_eq!(view_and_volume(&mut become_game(&disk, "old")), [85, 25]);
    assert_eq!(disk.read("settings.toml"), shared.as_bytes());
}

#[test]
fn a_reset_undoes_the_controls_of_the_shared_file_too() {
    let disk = Disk::new(CORRIDOR, "");
    disk.write("settings.toml", "controls.forward = 'K'");
    disk.play().tap("Escape").choose("Settings > Controls > Reset them all > Yes");
    assert_eq!(disk.play().hold("K", 5).hold("W", 5).x(), 116);
}

#[test]
fn a_control_that_a_project_gives_to_one_action_is_taken_from_another_and_check_says_so() {
    let disk = Disk::new(CORRIDOR, "");
    disk.write("game/game.toml", "start = 'hall'\nsettings.controls.forward = 'F'");
    let mut player = disk.play();
    assert_eq!((player.hold("F", 5).x(), player.session.sim().flashlight()), (116, false));
    let warnings = disk.game().check().warnings;
    assert!(warnings.len() == 1 && warnings[0].message().contains("takes F from `flashlight`"), "{warnings}");
    disk.write("game/game.toml", "start = 'hall'\nsettings.controls = { forward = 'F', flashlight = 'L' }");
    assert!(disk.game().check().warnings.is_empty());
}

#[test]
fn a_projects_new_defaults_apply_on_a_reload_but_not_over_what_was_set_for_this_run() {
    let disk = Disk::new(CORRIDOR, "");
    let mut player = disk.play();
    player.session.settings().set_for_now(Setting::Volume, 5);
    disk.write(
        "game/game.toml",
        "id = 'trial'\nstart = 'hall'\nsettings = { field_of_view = 45, volume = 50 }",
    );
    let game = disk.game();
    let sim = game.start(None).unwrap();
    player.session.replace(game, sim);
    assert_eq!(view_and_volume(&mut player), [45, 5]);
}

#[test]
fn the_render_scale_adapts_unless_the_player_has_set_it() {
    let adapts = |disk: &Disk| disk.play().session.adapts_scale();
    let disk = Disk::new(CORRIDOR, "");
    disk.write("game/game.toml", "id = 'trial'\nstart = 'hall'\nsettings.render_scale = 80\n");
    assert!(adapts(&disk));
    assert!(!disk.play().tap("Escape").session.adapts_scale(), "a menu is drawn in full");

    let slide = "Down Down Down Left";
    disk.play().tap("Escape").choose("Settings").tap(slide).tap("Escape");
    assert!(!adapts(&disk));
    disk.play().tap("Escape").choose("Settings > Adaptive scale").tap("Escape");
    assert!(adapts(&disk));
    disk.play().tap("Escape").choose("Settings").tap(slide).tap("Escape");
    assert_eq!((adapts(&disk), &*text(&disk)), (false, "format = 1\nrender_scale = 70\n"));

    let released = Disk::new(CORRIDOR, "");
    released.write("settings.toml", "format = 1\nrender_scale = 100\n");
    assert!(!adapts(&released));
}
