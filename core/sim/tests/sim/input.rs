//! The latch, input files, and the state gate.

use embercast_sim::{Action, Input, InputFile, Latch, State};
use embercast_world::{Problems, Source};
use gameplay_api::{Angle, Fixed};

use crate::kit::{Game, walled};

fn read(text: &str) -> Result<Vec<Input>, Problems> {
    Ok(InputFile::parse(&Source::new("walk.input", text), &crate::kit::STOCK)?.inputs().collect())
}

#[test]
fn a_press_waits_through_frames_and_is_used_by_exactly_one_tick() {
    let mut latch = Latch::default();
    latch.press(Action::USE);
    latch.release(Action::USE);
    latch.press(Action::JUMP);
    latch.aim(Angle(3), Angle(1));
    latch.aim(Angle(4), Angle(1));
    let first = latch.take();
    latch.press(Action::JUMP);
    let second = latch.take();
    assert!(first.pressed.has(Action::USE) && first.pressed.has(Action::JUMP) && first.turn == Angle(7));
    assert_eq!(second, Input { held: [Action::JUMP].into_iter().collect(), ..Input::default() });
}

#[test]
fn when_focus_returns_held_keys_move_but_an_action_needs_a_new_press() {
    let mut latch = Latch::default();
    [Action::LEFT, Action::USE].into_iter().for_each(|action| latch.press(action));
    latch.clear();
    [Action::FORWARD, Action::USE].into_iter().for_each(|action| latch.found_held(action));
    assert_eq!(latch.take(), Input { held: [Action::FORWARD].into_iter().collect(), ..Input::default() });
}

#[test]
fn an_action_is_pressed_on_a_lines_first_tick_unless_the_line_before_held_it() {
    let inputs = read("2 use\n1 use jump\n1 wait\n1 use").unwrap();
    assert_eq!(
        inputs.iter().map(|input| input.pressed.has(Action::USE)).collect::<Vec<_>>(),
        [true, false, false, false, true]
    );
    assert!(inputs[2].pressed.has(Action::JUMP));
}

#[test]
fn an_input_file_is_read_as_people_type_it() {
    let clean = read("2 forward right\n1 turn -90 look 2.5\n1 move 1 -0.5 choose 2\n").unwrap();
    for typed in [
        "# a walk\r\n\r\n  2\tForward  RIGHT # on\r\n1 Turn 270 look +2.50\r\n0 jump\r\n1.0 move 1, -.5 choose 2",
        "2 forward, right, 1 turn -90 look 2.5, 1 move 1 -0.5, choose 2",
        "2 forward right; 1 turn -90° look 2.5;\n1 move 1,-0.5 choose 2",
    ] {
        assert_eq!(read(typed).unwrap(), clean);
    }
    assert_eq!(
        (clean[2].turn, clean[3].ahead, clean[3].choice),
        (Angle::NORTH, Fixed::ratio(-1, 2), Some(2))
    );
}

#[test]
fn every_mistake_in_an_input_file_is_given_with_its_line() {
    let problems =
        read("1 wait\nforward\n5 forwrd\n1 turn\n1 move 2 0\n-1 wait\n99999999999 wait\n1 choose 0")
            .unwrap_err();
    let expected = [
        (2, "number of ticks"),
        (3, "`forward`"),
        (4, "degrees"),
        (5, "-1 to 1"),
        (6, "`-1`"),
        (7, "10000000"),
        (8, "from 1"),
    ];
    assert_eq!(problems.len(), expected.len());
    for (problem, (line, words)) in problems.iter().zip(expected) {
        assert!(problem.line() == Some(line) && problem.message().contains(words), "{problem}");
    }
}

#[test]
fn a_line_that_could_be_misread_is_refused_with_its_cause() {
    let cases = [
        ("1,000 wait", "no comma"),
        ("1 turn 1,5 forward", "no comma"),
        ("1 turn 45 turn 45", "twice"),
        ("60 forward 1 jump", "starts a new line"),
        ("skill hard 60 forward", "like `skill medium`"),
        ("1 turn −90", "only looks like `-`"),
        ("1 use\u{200b}", "U+200B"),
        ("// a walk", "starts with `#`"),
    ];
    for (line, cause) in cases {
        let said = read(line).unwrap_err().to_string();
        assert!(said.contains(cause), "{said}");
    }
    assert_eq!(read("1 move 0,1\n1 weapon1,2 jump").unwrap(), read("1 move 0 1\n1 weapon1\n2 jump").unwrap());
}

#[test]
fn the_flashlight_starts_off_and_toggles() {
    let mut game = Game::new(&walled(3, 3), "");
    assert_eq!(
        ["1 wait", "9 flashlight", "1 flashlight"].map(|moves| game.play(moves).sim.flashlight()),
        [false, true, false]
    );
}

#[test]
fn a_pause_stops_the_world_and_blocked_ticks_still_count() {
    let shell = "entity = [{ kind = 'shell', at = [3.5, 3.5], vars.speed = 3 }]";
    let mut game = Game::new(&walled(9, 9), shell);
    let before = game.play("30 wait").sim.hash();
    game.play("1 pause, 300 forward flashlight");
    assert_eq!((game.sim.state(), game.sim.hash(), game.sim.ticks()), (State::Paused, before, 331));
    assert_ne!(game.play("1 pause, 1 wait").sim.hash(), before);
}

#[test]
fn a_tick_that_starts_blocked_stays_blocked_and_uses_up_its_press() {
    let mut game = Game::new(&walled(9, 3), "");
    game.play("1 pause, 1 wait, 1 pause forward jump, 5 jump");
    assert_eq!((game.sim.state(), game.feet()), (State::Playing, [96, 96, 0]));
}

#[test]
fn without_focus_nothing_advances_and_input_does_nothing() {
    let mut game = Game::new(&walled(9, 3), "");
    game.sim.set_focused(false);
    assert_eq!(game.play("9 forward pause").sim.state(), State::Unfocused);
    game.sim.set_focused(true);
    assert_eq!((game.sim.state(), game.feet()), (State::Playing, [96, 96, 0]));
}

#[test]
fn once_the_player_is_killed_no_later_entity_acts() {
    let script = "kind killer { any -> any on after 5 (damage(player, 200)) } kind clock { var count = 0 any -> any on tick (count += 1) }";
    let things = "entity = [{ kind = 'clock', name = 'early', at = [2, 2] }, { kind = 'killer', at = [3, 2] }, { kind = 'clock', name = 'late', at = [4, 2] }]";
    let mut game = Game::scripted(script, &walled(9, 9), things);
    game.play("20 wait, 5 forward");
    assert_eq!((game.sim.state(), game.feet()), (State::Dead, [96, 96, 0]));
    assert_eq!(["early", "late"].map(|name| game.named(name).count("count")), [5, 4]);
}
