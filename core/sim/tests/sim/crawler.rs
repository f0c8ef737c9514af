//! The stock mod for dungeon crawlers.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use embercast_sim::Mods;
use gameplay_api::{Angle, CellPos};

use crate::kit::{Game, STOCK, cast, room, walled};

static CRAWLER: LazyLock<Arc<Mods>> = LazyLock::new(|| {
    embercast_loader::load_sources(None, |id| ["base", "crawler"].contains(&id), []).unwrap()
});

fn crawl(script: &str, grid: &str, rest: &str) -> Game {
    Game::open(&CRAWLER, script, &room(grid, rest)).unwrap_or_else(|problems| panic!("{problems}"))
}

#[test]
fn a_game_that_does_not_ask_for_it_does_not_have_it() {
    assert!(STOCK.list().iter().all(|info| info.id != "crawler"));
}

#[test]
fn a_press_is_exactly_one_cell_and_a_wall_stops_it() {
    let mut game = crawl("", &walled(6, 4), "");
    for (moves, x, y) in [
        ("1 forward, 59 wait", 2, 1),
        ("9 forward, 59 wait", 3, 1),
        ("1 right, 3 wait, 1 back, 59 wait", 2, 2),
        ("200 forward, 30 wait", 4, 2),
    ] {
        assert_eq!(game.play(moves).sim.player().at(), CellPos { x, y }.middle(), "{moves}");
    }
}

#[test]
fn every_turn_is_a_quarter_turn() {
    let mut game = crawl("", &walled(4, 4), "");
    for (moves, facing) in [
        ("1 turn_right", Angle::SOUTH),
        ("1 turn 90", Angle::WEST),
        ("10 turn -3", Angle::SOUTH),
        ("1 turn 5", Angle::SOUTH),
        ("1 turn_left", Angle::EAST),
    ] {
        assert_eq!(game.play(moves).play("30 wait").sim.player().facing(), facing, "{moves}");
    }
}

#[test]
fn a_step_climbs_a_slope_opens_a_door_and_ends_in_the_middle_after_a_save() {
    let legend = "legend.s = { slope = 'east', rise = 0.5, high = 2 }\nlegend.u = { low = 0.5, high = 2 }
        legend.D = { door = true, low = 0.5, high = 2 }\nlegend.'.'.high = 2";
    let mut game = crawl("", "####### #.suDu# #######", legend);
    assert_eq!(game.play("20 forward").reload().play("200 forward").feet(), [352, 96, 32]);
}

#[test]
fn monsters_move_only_when_the_player_does_and_never_share_a_cell() {
    let mut game = crawl("", &walled(9, 3), &cast("monster a 6.5 1.5 | monster b 7.5 1.5"));
    assert_eq!(game.play("100 wait, 1 turn_left, 20 wait, 1 turn_right, 20 wait").place("a")[0], 416);
    assert_eq!(game.play("1 forward, 100 wait").place("a")[0], 352);
    for _ in 0..4 {
        game.play("1 jump, 30 wait");
    }
    assert_eq!([game.feet()[0], game.place("a")[0], game.place("b")[0]], [160, 224, 288]);
    assert_eq!(game.sim.player().health(), 90);
}

#[test]
fn walking_into_a_monster_strikes_it() {
    let mut game = crawl("", &walled(5, 3), &cast("monster it 2.5 1.5"));
    assert_eq!(game.play("1 forward, 30 wait").health("it"), 3);
    assert_eq!((game.play("1 attack, 30 wait").health("it"), game.feet()[0]), (0, 96));
}

#[test]
fn all_of_a_maze_can_be_walked_to_and_its_edge_stays_whole() {
    let script = r#"game { on start (flag.steps = length(path_to(dig_maze(player.at, ".")))) }"#;
    let solid = "#".repeat(21);
    let mut game =
        crawl(script, &format!("{solid} #.{} {}", "#".repeat(19), format!("{solid} ").repeat(13)), "");
    let mut open: BTreeSet<CellPos> =
        game.play("1 wait").reload().sim.set_cells().map(|(at, _)| at).collect();
    assert!(game.flag("steps") >= 30 && open.len() > 130);
    assert!(open.iter().all(|at| (1..20).contains(&at.x) && (1..14).contains(&at.y)));
    let mut waiting = vec![CellPos { x: 1, y: 1 }];
    while let Some(at) = waiting.pop() {
        let beside = [Angle::EAST, Angle::SOUTH, Angle::WEST, Angle::NORTH].map(|way| at.toward(way));
        waiting.extend(beside.into_iter().filter(|next| open.remove(next)));
    }
    assert_eq!(open, BTreeSet::new());
}

#[test]
fn a_loop_that_digs_mazes_for_ever_ends_at_the_limit_of_steps() {
    let script = r#"game { on tick (while 1 { let end = dig_maze(at, ".") }) }"#;
    let mut game = crawl(script, &walled(15, 15), "");
    let fault = game.try_play("1 wait").sim.fault().expect("there is a fault").to_string();
    assert!(fault.contains("steps in one tick"), "{fault}");
}
