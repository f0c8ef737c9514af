//! The clock.

use std::time::Duration;

use embercast_sim::{Action, Clock, Latch, Rooms};
use gameplay_api::Fixed;

use crate::kit::{Game, walled};

/// The ticks that frames at these milliseconds get.
fn ticks_at(clock: &mut Clock, times: &[u64]) -> Vec<u32> {
    times.iter().map(|time| clock.advance(Duration::from_millis(*time))).collect()
}

#[test]
fn no_rounded_tick_length_builds_up_error() {
    let mut clock = Clock::default();
    let hour = (0..=144 * 3600).map(|frame| clock.advance(Duration::from_secs(frame) / 144));
    assert_eq!(hour.sum::<u32>(), 60 * 3600);
}

#[test]
fn it_runs_at_most_8_ticks_between_frames_and_never_races_to_catch_up() {
    assert_eq!(ticks_at(&mut Clock::default(), &[0, 250, 251, 267]), [0, 8, 0, 1]);
}

#[test]
fn it_forgets_the_time_owed_after_a_stall_or_a_clock_that_steps_back() {
    assert_eq!(ticks_at(&mut Clock::default(), &[0, 16, 267, 283, 284]), [0, 0, 0, 0, 1]);
    assert_eq!(ticks_at(&mut Clock::default(), &[100, 116, 50, 66, 67]), [0, 0, 0, 0, 1]);
}

#[test]
fn a_game_whose_every_frame_is_a_stall_slows_down_and_does_not_stop() {
    assert_eq!(ticks_at(&mut Clock::default(), &[0, 400, 800, 5000, 5016, 5400]), [0, 0, 8, 8, 0, 0]);
}

#[test]
fn it_forgets_the_time_owed_after_a_pause_or_a_restart() {
    let mut game = Game::new(&walled(3, 3), "");
    let broke = ["1 wait", "1 pause", "1 wait", "1 pause", "1 wait, 1 pause, 1 restart"]
        .map(|moves| game.play(moves).sim.resets_clock());
    assert_eq!(broke, [false, true, false, true, true]);
    let mut clock = Clock::default();
    ticks_at(&mut clock, &[0, 25]);
    assert_eq!(clock.blend(), Fixed::ratio(1, 2));
    clock.forget();
    assert_eq!(ticks_at(&mut clock, &[200, 216, 217]), [0, 0, 1]);
}

#[test]
fn the_same_input_gives_the_same_state_however_many_frames_were_drawn() {
    let after_a_second = |frames: u32| {
        let (mut game, mut clock, mut latch) =
            (Game::new(&walled(9, 9), ""), Clock::default(), Latch::default());
        [Action::FORWARD, Action::RIGHT, Action::JUMP].into_iter().for_each(|action| latch.press(action));
        for frame in 0..=frames {
            for _ in 0..clock.advance(Duration::from_secs(frame.into()) / frames) {
                game.shelf.tick(&mut game.sim, &latch.take());
            }
        }
        (game.sim.ticks(), game.sim.hash())
    };
    let undrawn = Game::new(&walled(9, 9), "").play("60 forward right jump").sim.hash();
    assert_eq!([8, 30, 60, 144, 1000].map(after_a_second), [(60, undrawn); 5]);
}
