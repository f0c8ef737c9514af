//! Menus, dialogue and the inspector, by keyboard, mouse and pad; and input across a change of focus.

use std::time::Duration;

use embercast_game::settings::Setting;
use embercast_session::Launch;
use embercast_sim::{InputFile, Skill, State};

use crate::kit::{CORRIDOR, Disk, Player, SIZE, control, room};

/// Moves the cursor down a column of the window until a row is selected.
fn point_at<'p>(player: &'p mut Player, label: &str, x: f32) -> &'p mut Player {
    let found = (0..200).any(|y| {
        player.session.cursor_moved([x, y as f32 / 200.0]);
        player.menu().unwrap()[1] == label
    });
    assert!(found, "no row {label} is under the cursor");
    player
}

#[test]
fn a_new_game_starts_from_the_title_by_keyboard_by_pad_or_by_mouse() {
    let disk = Disk::new(CORRIDOR, "");
    let ways: [fn(&mut Player); 3] = [
        |player| _ = player.tap("Enter Down Enter"),
        |player| _ = player.tap("PadSouth PadDown PadSouth"),
        |player| _ = point_at(player.tap("MouseLeft Enter"), "Hard", 0.1).tap("MouseLeft"),
    ];
    for way in ways {
        let mut player = disk.launch(Launch { title: true, ..Launch::default() });
        assert_eq!((player.hold("Escape", 20).heading(), player.session.sim().ticks()), ("trial", 0));
        way(&mut player);
        let sim = player.wait(9).session.sim();
        assert_eq!((sim.skill(), sim.state(), sim.player().state()), (Skill::Hard, State::Playing, "walk"));
        assert_eq!(
            (player.ammo(), player.session.wants_mouse()),
            (24, true),
            "the press that chose does nothing more"
        );
    }
}

#[test]
fn a_pause_stops_the_world_and_resumes_restarts_or_quits() {
    let disk = Disk::new(CORRIDOR, "");
    let mut player = disk.play();
    player.hold("W", 10).tap("Escape").hold("E", 30);
    assert_eq!((player.heading(), player.x(), player.session.wants_mouse()), ("Paused", 136, false));
    assert_eq!(player.tap("P").session.sim().state(), State::Playing);
    assert_eq!((player.tap("PadStart R Down Enter").x(), player.heading()), (96, ""));
    assert!(!player.tap("Escape").choose("Quit > No").session.wants_quit());
    assert!(player.choose("Quit > Yes").session.wants_quit());
}

#[test]
fn a_held_direction_repeats_in_a_menu() {
    let mut player = Disk::new(CORRIDOR, "").play();
    assert_eq!(player.tap("Escape").hold("PadDown", 15).menu().unwrap()[1], "Save");
    assert_eq!(player.hold("PadDown", 30).menu().unwrap()[1], "Settings");
}

#[test]
fn the_dead_are_offered_a_restart_and_one_that_fails_leaves_them_dead_and_says_why() {
    let text = "entity = [{ kind = 'trigger', at = [3.5, 1.5], do = 'damage(player, 100)' }]";
    let disk = Disk::new(CORRIDOR, text);
    let mut player = disk.play();
    assert_eq!(player.hold("W", 100).heading(), "You died");
    disk.write("game/rooms/hall.toml", "grid = ");
    assert_eq!(
        (player.tap("Escape Enter").heading(), player.session.sim().state()),
        ("You died", State::Dead)
    );
    assert!(player.session.notice().unwrap().contains("can't be restarted"));
    disk.write("game/rooms/hall.toml", room(CORRIDOR, text));
    assert_eq!((player.tap("R").heading(), player.session.sim().state()), ("", State::Playing));
}

#[test]
fn winning_shows_the_end_once() {
    let disk = Disk::new(CORRIDOR, "entity = [{ kind = 'switch', at = [2.5, 1.5], do = 'win' }]");
    let mut player = disk.play();
    assert_eq!(player.tap("E").heading(), "You have won");
    assert_eq!(player.choose("Keep exploring").wait(30).heading(), "");
    assert_eq!(player.tap("Escape").choose("Main menu > Yes").heading(), "trial");
}

#[test]
fn a_fault_is_shown_and_said() {
    let mut player =
        Disk::new(CORRIDOR, "entity = [{ kind = 'switch', at = [2.5, 1.5], do = 'flag.a = 1 / flag.b' }]")
            .play();
    assert_eq!(player.tap("E").heading(), "The game has stopped");
    assert!(player.said.borrow().contains("division by zero"));
}

#[test]
fn enter_goes_on_in_a_dialogue_and_a_choice_is_made_by_number_by_pad_or_by_mouse() {
    let rest = "entity = [{ kind = 'switch', at = [2.5, 1.5], do = 'dialogue(d)' }]\n\
        dialogue.d = { pages = ['One.', 'Two.'], choices = ['No.', { text = 'Yes.', do = 'flag.yes = 1' }] }";
    let disk = Disk::new(CORRIDOR, rest);
    let ways: [fn(&mut Player); 3] = [
        |player| _ = player.tap("2"),
        |player| _ = player.tap("PadUp PadSouth"),
        |player| {
            assert_eq!(
                player.tap("MouseLeft").session.sim().state(),
                State::Dialog,
                "a click beside them is none"
            );
            player.session.cursor_moved([0.5, 0.91]);
            player.tap("MouseLeft");
        },
    ];
    for way in ways {
        let mut player = disk.play();
        player.tap("E Enter");
        assert_eq!(
            (player.session.sim().speech().unwrap().text, player.session.wants_mouse()),
            ("Two.", false)
        );
        way(&mut player);
        let sim = player.wait(5).session.sim();
        assert_eq!((sim.state(), sim.flags().count(), sim.player().state()), (State::Playing, 1, "walk"));
        assert_eq!(player.ammo(), 24);
    }
}

#[test]
fn an_action_is_held_until_the_last_of_its_controls_comes_up() {
    let mut player = Disk::new(CORRIDOR, "").play();
    player.session.press(control("Up"));
    assert_eq!(player.hold("W", 5).wait(5).x(), 136);
    player.session.release(control("Up"));
    assert_eq!(player.wait(5).x(), 136);
}

#[test]
fn after_alt_tab_no_key_is_stuck_and_a_key_still_held_moves_but_does_not_act() {
    let mut player = Disk::new(CORRIDOR, "").play();
    player.session.press(control("W"));
    player.wait(5).session.set_focused(false);
    player.wait(30).session.set_focused(true);
    assert_eq!(player.wait(30).x(), 116);
    for name in ["W", "ControlLeft"] {
        player.session.found_held(control(name));
        player.session.press(control(name));
    }
    assert_eq!((player.wait(5).x(), player.ammo()), (136, 24));
    player.session.release(control("ControlLeft"));
    assert_eq!(player.tap("ControlLeft").ammo(), 23);
}

#[test]
fn a_pad_pulled_out_during_a_portals_fade_pauses_the_game_after_it() {
    let disk = Disk::new("#### #.O# ####", "legend.O.portal = 'yard'");
    disk.write("game/rooms/yard.toml", room(CORRIDOR, ""));
    let mut player = disk.play();
    player.hold("W", 12).session.pad_lost();
    assert_eq!((player.wait(80).heading(), &*player.session.sim().stage().room().id), ("Paused", "yard"));
}

#[test]
fn a_slider_follows_the_mouse() {
    let mut player = Disk::new(CORRIDOR, "").play();
    point_at(player.tap("Escape").choose("Settings"), "Volume", 0.35).session.press(control("MouseLeft"));
    player.session.cursor_moved([0.0, 0.0]);
    assert_eq!(player.session.settings().get(Setting::Volume), 0);
    player.session.cursor_moved([0.9, 0.0]);
    player.session.release(control("MouseLeft"));
    player.session.cursor_moved([0.0, 0.0]);
    assert_eq!(player.session.settings().get(Setting::Volume), 100);
}

#[test]
fn the_mods_menu_switches_a_mod_and_asks_for_the_game_to_be_opened_again() {
    let mut player = Disk::new(CORRIDOR, "").play();
    assert_eq!(player.tap("Escape").choose("Mods > Gust false").menu(), Some(["Mods", "Gust true"]));
    assert!(player.says("mods", "Sandboxed") && !player.says("mods", "Native code"));
    assert!(player.session.take_reload_wish());
}

#[test]
fn the_inspector_picks_an_entity_pauses_and_steps_a_tick() {
    let mut player =
        Disk::new(CORRIDOR, "entity = [{ kind = 'shell', at = [4.5, 1.5], vars.speed = 1 }]").play();
    let said = player.wait(3).tap("F3 Comma").session.inspection().unwrap();
    for part in
        ["shell#1", "state slide", "using freemove, gravity", "bounces = 0", "active hurt", "rest -> slide"]
    {
        assert!(said.contains(part), "{part} is not in:\n{said}");
    }
    let ticks = player.session.sim().ticks();
    assert_eq!(player.wait(20).tap("Period Period").session.sim().ticks(), ticks + 2);
    assert!(player.tap("BracketRight").session.inspection().unwrap().starts_with("hero"));
    assert!(player.tap("F3").wait(5).session.sim().ticks() > ticks + 5);
}

#[test]
fn what_is_played_through_menus_and_all_is_recorded_and_replays_and_then_hands_over() {
    let disk = Disk::new(CORRIDOR, "entity = [{ kind = 'guard', at = [6.5, 1.5], facing = 'west' }]");
    let mut player = disk.launch(Launch { record: Some(disk.path("play.input")), ..Launch::default() });
    player
        .hold("W", 20)
        .tap("MouseLeft Escape Escape Space Escape R Down Enter")
        .hold("Right", 7)
        .hold("W", 70);
    player.session.mouse_moved(31.0, -8.0);
    player.wait(3).session.finish().unwrap();
    let file = InputFile::parse(
        &embercast_files::read_source(&disk.path("play.input"), 1 << 20).unwrap(),
        player.session.game().mods(),
    )
    .unwrap();
    let mut replayer = disk.launch(Launch { replay: Some(file), ..Launch::default() });
    while replayer.session.notice().is_none() {
        replayer.hold("S", 1);
    }
    assert_eq!(
        (replayer.session.notice(), replayer.session.sim().hash()),
        (Some("The recording has ended."), player.session.sim().hash())
    );
    assert!(replayer.session.finish().is_ok() && replayer.session.wants_mouse());
}

#[test]
fn the_frame_times_overlay_shows_each_parts_mean_over_half_a_second() {
    let mut player = Disk::new(CORRIDOR, "").play();
    let quads = |player: &mut Player| player.session.scene(SIZE).overlay.quads.len();
    let (without, ms) = (quads(player.wait(300)), Duration::from_millis);
    assert_eq!(player.tap("F2").session.times(), Some(&[][..]));
    for frame in 0..28 {
        player.wait(1).session.timed(&[("cast", ms(1)), ("shade", ms(2 + frame % 2 * 4))]);
    }
    assert_eq!(player.session.times(), Some(&[("cast", ms(1)), ("shade", ms(4))][..]));
    assert!(quads(&mut player) > without + 30);
    assert_eq!((quads(player.tap("F2")), player.session.times()), (without, None));
}
