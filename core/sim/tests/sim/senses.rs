//! Scripts ask for paths, lines of sight and what is under the crosshair.

use crate::kit::{Game, cast};

fn asking(actions: &str, grid: &str, rest: &str) -> Game {
    let mut game = Game::scripted(&format!("game {{ on after 1 ({actions}) }}"), grid, rest);
    game.play("2 wait");
    game
}

#[test]
fn a_path_goes_round_walls_shut_doors_and_high_steps() {
    let length = |mark: &str| {
        let grid = format!("##### #.{mark}.# #.#.# #...# #####");
        asking("flag.length = length(path_to(cell(3, 1)))", &grid, "legend.a.low = 0.25\nlegend.b.low = 0.3")
            .flag("length")
    };
    assert_eq!([".", "a", "b", "D", "="].map(length), [2, 2, 6, 6, 6]);
}

#[test]
fn a_path_is_empty_only_if_there_is_no_way() {
    let actions = "flag.none = length(path_to(cell(3, 1))), flag.here = length(path_to(player)), \
                   flag.outside = length(path_to(cell(-4, 900)))";
    let game = asking(actions, "##### #.#.# #####", "");
    assert_eq!(["none", "here", "outside"].map(|flag| game.flag(flag)), [0, 1, 0]);
}

#[test]
fn sight_passes_glass_but_no_wall_or_shut_door() {
    let sees = |mark: &str| {
        asking(
            "flag.seen = can_see(named(it))",
            &format!("##### #.{mark}.# #####"),
            &cast("barrel it 3.5 1.5"),
        )
        .flag("seen")
    };
    assert_eq!([".", "=", "#", "D"].map(sees), [1, 1, 0, 0]);
}

#[test]
fn the_crosshair_meets_the_nearest_body_or_else_the_wall() {
    let actions =
        "flag.near = aimed == named(near), flag.x = aimed_point.x, flag.short = aimed(20) == nobody";
    let game = asking(actions, "####### #.....# #######", &cast("warden far 4.5 1.5 | warden near 3.5 1.5"));
    assert_eq!(["near", "short"].map(|flag| game.flag(flag)), [1, 1]);
    assert!((211..=212).contains(&game.flag("x")));
    let game = asking("flag.x = aimed_point.x, flag.cell = aimed_cell.x", "####### #.....# #######", "");
    assert_eq!(["x", "cell"].map(|flag| game.flag(flag)), [384, 416]);
}
