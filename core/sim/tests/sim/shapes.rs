//! Bodies, shots and paths among shapes.

use gameplay_api::{Angle, Fixed};

use crate::kit::{Game, cast, mistake, rounded, units, walled};

fn shape(mark: char, keys: &str) -> String {
    format!("legend.{mark} = {{ wall = true, shape = {keys} }}\n")
}

#[test]
fn a_body_keeps_an_even_speed_along_a_diagonal_wall_across_its_seams() {
    let grid = "######## #.....a# #....a## #...a### #..a#### #.a##### ########";
    for facing in [0, 10, 30, -20] {
        let spawn = format!("spawn.start = {{ at = [2.25, 5.25], facing = {facing} }}");
        let mut game = Game::new(grid, &(shape('a', "'diagonal_southeast'") + &spawn));
        let along = Angle::from_degrees(units(facing + 45)).cos() * 4;
        for tick in 0..units(300).0 / along.0 {
            let before = game.sim.player().at();
            let moved = (game.play("1 forward").sim.player().at() - before).length();
            assert!(
                (moved - along).abs() < Fixed::ratio(1, 50),
                "facing {facing}, it moved {moved:?} in tick {tick}"
            );
        }
    }
}

#[test]
fn a_body_goes_down_a_diagonal_passage_that_it_only_just_fits() {
    let grid = "####### ####b.# ###ba## ##ba### #ba#### #######";
    let legend = shape('a', "'diagonal_southeast'") + &shape('b', "'diagonal_northwest'");
    let mut game =
        Game::scripted("kind hero : hero { body 15.5 40 }", grid, &(legend + "spawn.start.at = [2, 4.5]"));
    assert!(game.play("200 forward").feet()[0] > 5 * 64, "{:?}", game.feet());
}

#[test]
fn a_body_slides_round_a_round_pillar_unless_it_meets_the_very_middle() {
    let grid = "####### #.....# #..o..# #.....# #######";
    for (y, passes) in [(2.5, false), (2.55, true), (2.3, true), (2.9, true)] {
        let mut game =
            Game::new(grid, &(shape('o', "'round_pillar'") + &format!("spawn.start.at = [1.5, {y}]")));
        assert_eq!(game.play("100 forward").feet()[0] == 368, passes, "from {y}, to {:?}", game.feet());
    }
}

#[test]
fn a_top_is_stepped_onto_or_jumped_onto_and_a_beam_stops_a_head() {
    let with = |keys: &str| Game::new("##### #..t# #####", &(shape('t', keys) + "legend.'.'.high = 2"));
    assert_eq!(with("'full', top = 0.25").play("60 forward").feet(), [240, 96, 16]);
    assert_eq!(with("'full', top = 0.5").play("60 forward").feet(), [176, 96, 0]);
    assert_eq!(
        with("'full', top = 0.5").play("15 forward, 1 forward jump, 60 forward").feet(),
        [240, 96, 32]
    );
    assert_eq!(with("'full', bottom = 0.5").play("60 forward").feet(), [176, 96, 0]);
    let mut game = with("'full', bottom = 0.75");
    game.play("60 forward, 1 jump");
    assert_eq!((0..20).map(|_| game.play("1 wait").feet()[2]).max(), Some(8));
}

#[test]
fn nothing_is_fast_enough_to_pass_a_thin_wall() {
    let script =
        "kind dart { body 1 2 floats state fly { using freemove } fly -> fly on tick (vel = (64, 0)) }";
    let rest = shape('t', "[[0.5, 0], [0.51, 0], [0.51, 1], [0.5, 1]]") + &cast("dart it 2.2 1.5 z = 0.5");
    assert_eq!(Game::scripted(script, "####### #...t.# #######", &rest).play("10 wait").place("it")[0], 287);
}

#[test]
fn a_shell_glances_off_a_diagonal_wall() {
    let rest = shape('a', "'diagonal_southeast'") + &cast("shell it 2.5 5.5 vars = { speed = 4 }");
    let mut game = Game::new("###### #....# #....# #....# #....# #...a# ######", &rest);
    let [x, y, _] = game.play("60 wait").place("it");
    assert!((x - 264).abs() <= 6 && y < 240, "it is at {x}, {y}");
}

#[test]
fn a_shot_passes_a_window_and_not_its_sill() {
    for (top, hits) in [(0.3, true), (0.9, false)] {
        let rest = shape('t', &format!("'thin_west', top = {top}")) + &cast("dummy it 5.5 1.5");
        assert_eq!(
            Game::new("####### #..t..# #######", &rest).play("1 attack, 2 wait").health("it") < 100,
            hits
        );
    }
}

#[test]
fn a_thin_wall_stops_use_and_pick_ups() {
    let things = cast("treasure gold 2.15 1.5 | switch it 2.14 1.5 do = 'flag.used = 1'");
    let mut game = Game::new("##### #.t.# #####", &(shape('t', "'thin_west'") + &things));
    game.play("30 forward, 1 use");
    assert_eq!((game.sim.player().count("score"), game.flag("used")), (0, 0));
}

#[test]
fn a_shape_with_a_do_is_used_and_a_breakable_one_drops_what_stood_on_it() {
    let mut game = Game::new("##### #.t.# #####", &shape('t', "'square_pillar', do = 'flag.used += 1'"));
    assert_eq!(game.play("30 forward, 1 use, 5 wait").flag("used"), 1);

    let rest = shape('t', "'square_pillar', top = 0.6, tile = 'breakable'") + &cast("treasure it 3.5 1.5");
    let mut game = Game::new("###### #..t.# ######", &rest);
    assert_eq!(game.place("it")[2], 38);
    assert_eq!(game.play("1 attack, 30 wait").reload().place("it")[2], 0);
    assert_eq!(game.play("90 forward").feet(), [304, 96, 0]);
}

#[test]
fn a_plank_keeps_feet_out_of_lava() {
    let mut game =
        Game::new("###### #.tt.# ######", &shape('t', "'thin_east_west', top = 0.1, tile = 'lava'"));
    assert_eq!(game.play("90 forward").sim.player().health(), 100);
}

#[test]
fn an_enemy_finds_its_way_round_shapes() {
    let legend = shape('a', "'diagonal_southeast'")
        + &shape('b', "'diagonal_northwest'")
        + &shape('t', "'thin_east'")
        + &shape('o', "'round_pillar'")
        + &shape('g', "[[0, 0], [1, 0], [1, 0.45], [0, 0.45]]");
    for (grid, x, y) in [
        ("####### #t....# #t....# #.....# #######", 2.4, 1.5),
        ("####### #.ooo.# #..o..# #.....# #######", 5.5, 1.5),
        ("####### #.ggg.# #######", 5.5, 1.5),
        ("######## #.###b.# #.##ba## #.#ba### #..a#### ########", 6.5, 1.5),
    ] {
        let biter = cast(&format!("biter it {x} {y} vars = {{ alerted = true }}"));
        let mut game = Game::new(grid, &(legend.clone() + &biter));
        assert!(
            game.play("300 wait").sim.player().health() < 100,
            "in {grid} it came to {:?}",
            game.place("it")
        );
    }
}

#[test]
fn a_path_keeps_to_the_middles_of_cells_while_shapes_leave_it_a_way() {
    let script = "game { on arrive (let way = path_to(cell(3, 1)), flag.places = length(way), for it in way { flag.y = max(flag.y, it.y) }) }";
    let legend = shape('o', "'round_pillar'") + &shape('g', "[[0, 0], [1, 0], [1, 0.45], [0, 0.45]]");
    let found = |grid: &str| {
        let game = Game::scripted(script, grid, &legend);
        [game.flag("places"), game.flag("y")]
    };
    assert_eq!(found("##### #.o.# #...# #####"), [4, 160]);
    assert_eq!(found("##### #.o.# #####"), [0, 0]);
    assert_eq!(found("##### #.g.# #####")[1], 112);
}

#[test]
fn what_is_placed_stands_on_a_table_and_is_refused_inside_a_pillar() {
    let grid = walled(5, 3).replace("#...#", "#..t#");
    let game = Game::new(&grid, &(shape('t', "'full', top = 0.5") + &cast("crate it 3.5 1.5")));
    assert_eq!(rounded(game.named("it").at()), [224, 96, 32]);
    let (message, _) = mistake(&grid, &(shape('t', "'round_pillar'") + &cast("crate it 3.2 1.5")));
    assert!(message.contains("inside a shape"), "{message}");
}

/// A hall of 40 by 40 cells with a pillar in every other one, and in its far corner the last cells of a row.
fn pillared(end: &str) -> String {
    let wall = "#".repeat(42);
    let rows = format!("#{}# #{}# ", ".".repeat(40), ".o".repeat(20)).repeat(19);
    format!("{wall} {rows}#{0}# #{end:.>40}# {wall}", ".".repeat(40))
}

const PILLARS: &str =
    "legend.o = { wall = true, shape = 'round_pillar' }\nlegend.P = { low = 1, high = 3 }\n";

#[test]
fn a_search_for_a_place_out_of_reach_does_not_try_every_gap_between_shapes() {
    // The loop leaves it fewer steps than two for each cell.
    let script =
        "game { on tick (for i in range(1997000) { }, flag.places = length(path_to(cell(40, 40)))) }";
    assert_eq!(Game::scripted(script, &pillared("P"), PILLARS).play("1 wait").flag("places"), 0);
}

#[test]
fn a_long_way_may_end_up_a_stair_of_shapes() {
    let steps =
        (1..=3).map(|step| format!("legend.{step} = {{ wall = true, top = 0.{}, high = 3 }}\n", step * 25));
    let script = "game { on tick (flag.places = length(path_to(cell(40, 40)))) }";
    let rest = steps.collect::<String>() + PILLARS + "legend.'.'.high = 3";
    assert!(Game::scripted(script, &pillared("123P"), &rest).play("1 wait").flag("places") > 40);
}
