//! Recordings: what a recorder writes, an input file reads.

use std::time::Duration;

use embercast_sim::{Clock, Input, InputFile, Recorder, Rooms, Sim, Skill, Start};
use embercast_world::{Problems, Source};
use proptest::prelude::*;

use crate::kit::{Game, STOCK, any_play, busy, seeded, walled};

const GAME: &str = "a \"game\" # of,\n1 forward";

fn read(text: &str) -> Result<InputFile, Problems> {
    InputFile::parse(&Source::new("play.input", text), &STOCK)
}

fn record(inputs: impl IntoIterator<Item = Input>, start: &Start) -> (String, u64) {
    let game = busy();
    let mut sim = Sim::new(game.sim.stage(), start).unwrap();
    let mut recorder = Recorder::new(GAME, start, &sim);
    for input in inputs {
        game.shelf.tick(&mut sim, &input);
        recorder.add(&input, &sim);
    }
    (recorder.text(&sim), sim.hash())
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_recording_replays_to_the_same_hash_under_any_frame_schedule(
        inputs in any_play(),
        seed: u64,
        frames in proptest::collection::vec(prop_oneof![0..3_000_u64, 5_000..40_000_u64, 100_000..400_000_u64], 1..20),
    ) {
        let (text, hash) = record(inputs.clone(), &Start { seed, skill: Skill::Hard, ..Start::default() });
        let (file, game) = (read(&text).unwrap(), busy());
        prop_assert_eq!(file.inputs().collect::<Vec<_>>(), inputs);
        let mut sim = Sim::new(game.sim.stage(), file.start(GAME).unwrap()).unwrap();
        let (mut clock, mut now, mut waiting) = (Clock::default(), Duration::ZERO, file.inputs());
        for micros in frames.iter().chain(&[17_000]).cycle() {
            now += Duration::from_micros(*micros);
            for input in waiting.by_ref().take(clock.advance(now) as usize) {
                game.shelf.tick(&mut sim, &input);
                prop_assert!(file.verify(sim.ticks(), &sim).is_ok());
            }
            if sim.ticks() == file.ticks() {
                break;
            }
        }
        prop_assert_eq!(sim.hash(), hash);
    }
}

fn walk() -> String {
    record(read("70 left\n100 back\n20 turn 1").unwrap().inputs(), &Start::default()).0
}

#[test]
fn a_recording_that_goes_out_of_step_reports_the_first_tick_at_which_it_is_known_to_differ() {
    let (file, mut game) = (read(&walk().replacen("50 back", "50 back turn 1", 1)).unwrap(), busy());
    let problem = file.inputs().find_map(|input| {
        game.shelf.tick(&mut game.sim, &input);
        file.verify(game.sim.ticks(), &game.sim).err()
    });
    let problem = problem.unwrap();
    assert!(
        problem.message().contains("out of step at tick 120")
            && problem.message().contains("in step at tick 60")
    );
    assert!(problem.source_text().unwrap().starts_with("hash 120"));
}

#[test]
fn a_recording_outlives_a_new_variable_and_a_renamed_state_but_not_a_changed_rule() {
    let play = |members: &str| {
        let script = format!("kind clock {{ {members} }}");
        Game::scripted(&script, &walled(5, 3), "entity = [{ kind = 'clock', at = [3.5, 1.5] }]").sim
    };
    let old = play("state a");
    let text = Recorder::new(GAME, &Start::default(), &old).text(&old);
    let file = read(&text.replace(env!("CARGO_PKG_VERSION"), "0.0.1")).unwrap();
    assert!(file.verify(0, &play("var added = 7  state b")).is_ok());
    let problem = file.verify(0, &play("health 7")).unwrap_err();
    assert!(problem.message().contains("made with Embercast 0.0.1 (now "), "{problem}");
}

#[test]
fn a_recording_names_its_game_and_its_mods_and_with_one_missing_is_refused_by_name() {
    assert!(read(&walk()).unwrap().start("other").unwrap_err().message().contains("not of `other`"));
    let problems = read(&format!("{}mod \"gust\" \"1\"\n5 blow", walk())).unwrap_err();
    assert!(problems.len() == 1 && problems[0].message().contains("`gust`"), "{problems}");
    assert!(
        read(&walk().replace("format 1", "format 2")).unwrap_err()[0].message().contains("reads up to 1")
    );
}

#[test]
fn with_no_header_the_seed_is_0_and_a_header_can_be_typed() {
    assert_eq!(read("1 wait").unwrap().start("any").unwrap(), &Start::default());
    let start = Start { room: Some("Yard".into()), seed: 7, skill: Skill::Easy, spawn: None };
    assert_eq!(read("Room Yard # there\n seed 7\nskill EASY\n1 wait").unwrap().start("any").unwrap(), &start);
    assert!(read("seed many").unwrap_err()[0].message().contains("`seed 7`"));
}
