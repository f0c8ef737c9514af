//! Wiring, cutscenes and dialogue.

use embercast_sim::State;
use gameplay_api::{Angle, Fixed};

use crate::kit::{Game, mistake, room, rounded};

/// A cutscene that starts on the first tick, and crosses a wall, a key, a guard and a portal.
fn flight(end: impl std::fmt::Display, more: &str) -> Game {
    let rest = format!(
        r#"legend.O.portal = "yard"
light = [{{ name = "lamp", at = [2.5, 1.5] }}]
entity = [
  {{ kind = "trigger", at = [1.5, 1.5], do = "cutscene(fly)" }},
  {{ kind = "guard", name = "guard", at = [7.5, 1.5], facing = "west", vars.patrols = true }},
  {{ kind = "key", at = [5.5, 1.5] }},
]
[cutscene.fly]
path = [
  {{ tick = 0, at = [1.5, 1.5], sound = "secret" }},
  {{ tick = 70, at = [8.5, 1.5], facing = 350, caption = "Далеко.", do = "light(lamp, 2), flag.far = random(100)" }},
  {{ tick = 90, fade = 1, sound = "win", facing = 10 }},
  {{ tick = 100, at = [{end}, 1.5], facing = "south" }},
]
{more}"#
    );
    Game::new("########## #...#...O# ##########", &rest)
}

#[test]
fn a_cutscene_that_is_about_to_start_already_blocks() {
    let mut game = flight(2.5, "");
    game.play("1 attack");
    assert_eq!(
        (game.sim.state(), game.named("guard").state(), game.sim.player().count("ammo")),
        (State::Cutscene, "stand", 24)
    );
}

#[test]
fn a_cutscene_moves_a_camera_of_its_own_with_captions_sounds_and_fades_and_the_body_stays_put() {
    let mut game = flight(2.5, "");
    assert_eq!(game.play("2 forward").sim.cues()[0].sound, "secret");
    let feet = game.feet();
    assert_eq!(
        (rounded(game.play("34 forward").sim.camera().eye), game.sim.caption()),
        ([320, 96, 32], None)
    );
    game.play("45 forward");
    assert_eq!((game.sim.caption(), game.sim.fade()), (Some("Далеко."), Fixed::ratio(1, 2)));
    assert!(game.sim.camera().facing.signed_degrees().abs() < Fixed::ONE, "it turns the short way");
    assert_eq!((game.feet(), game.sim.light_level("lamp")), (feet, Fixed::from_int(2)));
}

#[test]
fn a_smooth_path_passes_through_its_marks_and_starts_slowly() {
    let mut game = flight(2.5, "smooth = true");
    assert!(rounded(game.play("8 wait").sim.camera().eye)[0] < 96 + 30);
    assert_eq!(rounded(game.play("63 wait").sim.camera().eye), [544, 96, 32]);
}

#[test]
fn the_path_may_cross_walls_and_triggers_no_pick_up_portal_or_enemy() {
    let mut game = flight(2.5, "");
    game.play("101 wait");
    assert_eq!(
        (game.sim.keys().count(), game.named("guard").state(), game.sim.state()),
        (0, "stand", State::Playing)
    );
}

#[test]
fn at_the_end_the_body_takes_the_cameras_place_and_angle_only_if_all_of_it_fits() {
    for (end, more, feet, facing) in [
        (3.75, "", 240, Angle::SOUTH),
        (3.77, "", 96, Angle::EAST),
        (7.2, "", 96, Angle::EAST),
        (2.5, "stay = true", 96, Angle::EAST),
    ] {
        let mut game = flight(end, more);
        assert_eq!((game.play("101 wait").feet()[0], game.sim.camera().facing), (feet, facing), "{end}");
    }
}

#[test]
fn the_end_of_a_cutscene_or_a_skip_resumes_play_on_the_next_tick() {
    for ending in ["100 wait, 1 left", "5 wait, 1 left skip"] {
        let mut game = flight(2.5, "");
        assert_eq!((game.play(ending).feet()[0], game.sim.state()), (160, State::Playing));
        assert_eq!(game.play("1 left").feet()[0], 164);
    }
}

#[test]
fn a_skip_leaves_the_same_world_as_watching_and_stops_the_sounds_and_captions() {
    let more = "do = 'flag.seen = flag.far + random(5), spawn(ammo)'";
    let watched = flight(2.5, more).play("101 wait").sim.hash();
    for tick in [1, 2, 69, 70, 71, 72, 100] {
        let mut game = flight(2.5, more);
        game.play(&format!("{tick} wait, 1 skip"));
        assert_eq!(game.sim.hash(), watched, "at tick {tick}");
        assert!(game.sim.skipped() && game.sim.cues().is_empty() && game.sim.caption().is_none());
    }
}

#[test]
fn a_skip_waits_for_what_each_mark_does_and_stops_for_a_dialogue_or_a_portal() {
    let scene = |middle: &str| {
        let rest = format!(
            "entity = [{{ kind = 'trigger', at = [1.5, 1.5], do = 'cutscene(c)' }}]\n\
             dialogue.ask = {{ pages = 'Well?', do = 'give_key(gold)' }}\n\
             cutscene.c = {{ do = 'flag.ended = 1', path = [{{ tick = 0, at = [1.5, 1.5] }}, \
             {{ tick = 10, do = '{middle}' }}, {{ tick = 20, if = 'has_key(gold)', do = 'flag.keyed = 1' }}] }}"
        );
        let game = Game::new("#### #..# ####", &rest);
        game.shelf.texts.borrow_mut().insert("yard".into(), room("### #.# ###", ""));
        game
    };
    for (middle, after, flags) in [("give_key(gold)", 1, 1), ("dialogue(ask)", 1, 1), ("travel(yard)", 60, 0)]
    {
        let (mut watched, mut skipped) = (scene(middle), scene(middle));
        watched.play("15 wait, 1 use, 70 wait");
        skipped.play(&format!("2 wait, 1 skip, 1 use, {after} wait"));
        for game in [watched, skipped] {
            assert_eq!([game.flag("keyed"), game.flag("ended")], [flags; 2], "{middle}");
            assert_eq!(game.sim.state(), State::Playing);
        }
    }
}

#[test]
fn a_portal_leads_on_only_while_its_condition_holds_and_then_acts() {
    let rest = "legend.O = { portal = 'yard', if = 'flag.may', do = 'flag.left += 1' }\n\
        legend.S = { wall = true, do = 'flag.may = 1' }";
    let mut game = Game::new("#### #.OS ####", rest);
    game.shelf.texts.borrow_mut().insert("yard".into(), room("### #.# ###", ""));
    assert_eq!((game.play("40 forward").sim.state(), game.flag("left")), (State::Playing, 0));
    game.play("1 use, 70 wait");
    assert_eq!((&*game.sim.stage().room().id, game.flag("left")), ("yard", 1));
}

#[test]
fn a_plate_acts_each_time_that_it_goes_down() {
    let mut game = Game::new("##### #._.# #####", "legend._ = { tile = 'plate', do = 'flag.times += 1' }");
    assert_eq!(game.play("16 forward, 60 wait").flag("times"), 1);
    assert_eq!(game.play("16 forward, 32 back").flag("times"), 2);
}

#[test]
fn fractions_are_cleared_by_a_teleport_and_by_a_camera_hand_over() {
    for action in ["teleport(player, (160, 96, 0))", "cutscene(c)"] {
        let rest = format!(
            "legend.S = {{ wall = true, do = '{action}' }}\ncutscene.c.path = {{ tick = 1, at = [2.5, 1.5] }}"
        );
        let mut game = Game::new("#### #..S ####", &rest);
        assert_ne!(game.play("3 move 0 0.9").sim.player().at().x.0 % Fixed::ONE.0, 0);
        let at = game.play("1 use, 3 wait").sim.player().at();
        assert_eq!([at.x, at.y], [160, 96].map(Fixed::from_int), "{action}");
    }
}

#[test]
fn control_always_comes_back_after_death_a_portal_a_restart_or_a_loop_during_a_cutscene() {
    let mut dead = flight(2.5, "do = 'damage(player, 100), cutscene(fly)'");
    assert_eq!(dead.play("101 wait").sim.state(), State::Dead);
    assert_eq!(dead.play("1 restart").sim.state(), State::Playing);

    let leaves =
        "do = 'travel(yard), cutscene(other)'\n[cutscene.other]\npath = { tick = 900, at = [1.5, 1.5] }";
    for (end, more) in [(8.5, ""), (2.5, leaves)] {
        let mut game = flight(end, more);
        game.shelf.texts.borrow_mut().insert("yard".into(), room("### #.# ###", ""));
        game.play("170 wait");
        assert_eq!((&*game.sim.stage().room().id, game.sim.state()), ("yard", State::Playing));
    }
    assert_eq!(flight(2.5, "do = 'cutscene(fly)'").play("101 wait").sim.state(), State::Playing);
    assert_eq!(flight(2.5, "").play("30 wait, 1 pause, 1 restart").sim.state(), State::Playing);
}

fn talk() -> Game {
    let rest = r#"entity = [{ kind = "warden", at = [2.5, 1.5], do = "dialogue(hello)" }]
[dialogue.hello]
speaker = "Страж"
pages = [
  { text = "Who goes there?", if = "not flag.friend", do = "flag.asked += 1" },
  { text = "You again.", if = "flag.friend", speaker = "Friend" },
  "Well?",
]
choices = [
  { text = "A friend.", if = "not flag.friend", do = "flag.friend = 1" },
  { text = "Again.", do = "dialogue(hello)" },
  "Bye.",
]
do = "flag.closed += 1"
"#;
    let mut game = Game::new("###### #....# ######", rest);
    game.play("1 use, 1 wait");
    game
}

#[test]
fn dialogue_is_modal_and_use_jump_or_attack_goes_on() {
    for action in ["use", "jump", "attack"] {
        let mut game = talk();
        game.play("60 back, 1 choose 1");
        assert_eq!(
            (game.sim.state(), game.feet()[0], game.sim.speech().unwrap().speaker),
            (State::Dialog, 96, Some("Страж"))
        );
        assert_eq!(game.play(&format!("9 {action}")).sim.speech().unwrap().text, "Well?");
        assert_eq!((game.feet()[2], game.sim.player().count("ammo")), (0, 24));
    }
}

#[test]
fn dialogue_has_pages_and_choices_and_reads_and_sets_flags() {
    let mut game = talk();
    game.play("1 use, 1 wait, 1 use, 1 choose 4");
    assert_eq!(game.sim.speech().unwrap().choices, ["A friend.", "Again.", "Bye."]);
    game.play("1 choose 1");
    assert_eq!(
        (game.sim.state(), ["asked", "friend", "closed"].map(|flag| game.flag(flag))),
        (State::Playing, [1; 3])
    );
    assert_eq!(
        game.play("1 use").sim.speech().map(|page| (page.speaker, page.text)),
        Some((Some("Friend"), "You again."))
    );
    assert_eq!(game.play("1 jump").sim.speech().unwrap().choices, ["Again.", "Bye."]);
    assert_eq!(game.play("1 choose 1").sim.speech().unwrap().text, "You again.");
    assert_eq!(game.play("1 jump, 1 choose 2").sim.state(), State::Playing);
}

#[test]
fn the_clock_forgets_the_time_owed_at_a_dialogues_start_and_end() {
    let mut game = talk();
    let broke = ["1 use", "1 choose 3", "1 wait", "1 use"].map(|moves| game.play(moves).sim.resets_clock());
    assert_eq!(broke, [false, true, false, true]);
}

#[test]
fn the_first_state_in_the_table_that_applies_is_the_current_one() {
    let rest = "entity = [{ kind = 'trigger', at = [1.5, 1.5], do = 'cutscene(c), damage(player, 100), travel(room), dialogue(d)' }]\n\
        cutscene.c.path = { tick = 5, at = [1.5, 1.5] }\ndialogue.d.pages = 'Oh.'";
    let mut game = Game::new("### #.# ###", rest);
    game.play("1 wait, 1 pause").sim.set_focused(false);
    assert_eq!(game.sim.state(), State::Unfocused);
    game.sim.set_focused(true);
    let states = ["1 wait", "1 pause", "1 use", "60 wait"].map(|moves| game.play(moves).sim.state());
    assert_eq!(states, [State::Paused, State::Dialog, State::Transition, State::Dead]);
}

#[test]
fn wiring_gives_and_takes_keys_changes_the_music_and_wins() {
    let rest = r#"music = "music_explore"
legend.a.do = ["give_key(red)", "music(music_battle)"]
legend.b = { if = "has_key(red)", do = '''
take_key(red)
toast("Well done."); win''' }"#;
    let mut game = Game::new("###### #.bab# ######", rest);
    assert_eq!((game.play("20 forward").sim.won(), game.sim.music()), (false, Some("music_explore")));
    assert_eq!((game.play("12 forward").sim.keys().count(), game.sim.music()), (1, Some("music_battle")));
    assert_eq!((game.play("20 forward").sim.won(), game.sim.keys().count()), (true, 0));
    assert_eq!(game.sim.toasts().next().unwrap().0, "Well done.");
}

#[test]
fn a_name_that_leads_nowhere_is_reported_at_its_line_with_the_nearest() {
    let known = "legend.V = { door = true, name = 'vault' }\nlight = [{ name = 'lamp', at = [1.5, 1.5] }]\n\
        cutscene.arrive.path = { tick = 5, at = [1.5, 1.5] }\ndialogue.warden.pages = 'Hm.'\n";
    for (wiring, words) in [
        ("kind = 'switch', do = 'open(valt)'", "`vault`"),
        ("kind = 'switch', do = 'light(lmp, 0)'", "`lamp`"),
        ("kind = 'switch', do = 'cutscene(arive)'", "`arrive`"),
        ("kind = 'switch', do = 'dialogue(wardn)'", "`warden`"),
        ("kind = 'switch', do = 'opn(vault)'", "`open`"),
        ("kind = 'switch', do = 'open(vault) win'", "comma"),
        ("kind = 'switch', if = 'opening(valt)'", "`vault`"),
        ("kind = 'switch', if = 'held(jmup)'", "`jump`"),
        ("kind = 'switch', do = 'act'", "only a script"),
        ("kind = 'prop', do = 'win'", "no use for `do`"),
    ] {
        let (message, line) =
            mistake("#### #.V# ####", &format!("{known}entity = [{{ at = [1.5, 1.5], {wiring} }}]"));
        assert!(message.contains(words) && line.contains(wiring), "{message}");
    }
}

#[test]
fn a_cutscene_or_a_dialogue_that_makes_no_sense_is_refused() {
    for (rest, words) in [
        ("cutscene.c.path = []", "a list of marks"),
        ("cutscene.c.path = [{ tick = 0 }]", "needs `at`"),
        ("cutscene.c.path = [{ tick = 9, at = [1, 1] }, { tick = 9 }]", "later than"),
        ("cutscene.path = [{ tick = 9, at = [1, 1] }]", "needs a name"),
        ("dialogue.d.pages = []", "at least one"),
        (
            "dialogue.d = { pages = 'x', choices = ['1', '2', '3', '4', '5', '6', '7', '8', '9', '10'] }",
            "limit of 9",
        ),
    ] {
        let (message, _) = mistake("### #.# ###", rest);
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn no_toast_is_pushed_out_before_it_could_be_read() {
    let script = "kind hero : hero { any -> any on tick [ticks <= 8] (toast(ticks)) }";
    assert_eq!(Game::scripted(script, "### #.# ###", "").play("9 wait").sim.toasts().count(), 8);
}
