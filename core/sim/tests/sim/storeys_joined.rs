//! Stairs, lifts and ladders, and who finds the way up and down them.

use crate::kit::{Game, UPSTAIRS, cast, room, stair, storeys};

const STAIRS: &str = "########## #.12345### #.######## ##########";
const LANDING: &str = "########## ##_____..# #........# ##########";
const HALL: &str = "####### #.....# #######";

#[test]
fn a_stair_is_walked_up_and_down_without_a_fall() {
    let mut game = Game::house(STAIRS, LANDING, &stair());
    for (moves, end) in [("1 forward", [560, 96, 96]), ("1 back", [80, 96, 0])] {
        for _ in 0..140 {
            assert_eq!(game.play(moves).sim.player().state(), "walk");
        }
        assert_eq!(game.feet(), end);
    }
}

#[test]
fn an_enemy_chases_up_a_stair_and_down_one() {
    // Each starts straight over or under the other.
    for (own, his) in [(0, 1), (1, 0)] {
        let spawn = format!("spawn.start = {{ at = [1.5, 2.5], storey = {his} }}\n");
        let biter = cast(&format!("biter it 1.5 2.5 storey = {own}, vars = {{ alerted = true }}"));
        let mut game = Game::house(STAIRS, LANDING, &(stair() + &spawn + &biter));
        game.play("420 wait");
        assert!(game.sim.player().health() < 100, "it came to {:?}", game.place("it"));
        assert_eq!(game.named("it").storey(), his);
    }
}

#[test]
fn a_chaser_upstairs_opens_a_door_goes_round_holes_and_barrels_and_is_stopped_by_a_lock() {
    let ground = "######### #.......# #.......# #.......# #########";
    let upstairs = "######### #._.#...# #._.D...# #...#...# #########";
    for (key, arrives) in [("", true), (", key = 'gold'", false)] {
        let things =
            cast("biter it 7.5 1.5 storey = 1, vars = { alerted = true } | obstacle keg 6.3 2.3 storey = 1");
        let rest = format!("{UPSTAIRS}legend.D = {{ door = true{key} }}\n{things}");
        let mut game = Game::house(ground, upstairs, &rest);
        assert_eq!(game.play("400 wait").sim.player().health() < 100, arrives, "{:?}", game.place("it"));
        assert_eq!(game.place("it")[2], 96);
    }
}

#[test]
fn a_path_leads_up_a_stair() {
    let script = "game { on arrive (let way = path_to(cell(1, 2, 1)), flag.cells = length(way), flag.z = way[length(way) - 1].z) }";
    let game = Game::scripted(script, STAIRS, &(storeys(&[LANDING]) + &stair()));
    assert_eq!([game.flag("cells"), game.flag("z")], [11, 96]);
}

#[test]
fn a_moving_floor_lifts_through_a_hole_and_comes_down_again() {
    let script =
        "game { on arrive (move_floor(cell(1, 1), 96, 2), wait(200), move_floor(cell(1, 1), 0, 2)) }";
    let mut game = Game::scripted(script, HALL, &storeys(&["####### #_....# #######"]));
    assert_eq!(game.play("30 wait").reload().play("30 wait").feet(), [96, 96, 96]);
    assert_eq!(game.sim.player().storey(), 1);
    assert_eq!(game.reload().play("16 forward").feet(), [160, 96, 96]);
    assert_eq!(game.play("16 back, 200 wait").feet(), [96, 96, 0]);
}

#[test]
fn a_floor_that_has_risen_to_a_hole_is_not_taken_for_it() {
    let script = "game { on arrive (move_floor(cell(3, 1), 96), flag.hole = cell_is(cell(3, 1, 1), '_'), flag.lift = cell_is(cell(3, 1), '.')) }";
    let game = Game::scripted(script, HALL, &storeys(&["####### #.._..# #######"]));
    assert_eq!([game.flag("hole"), game.flag("lift")], [1, 1]);
}

#[test]
fn a_lift_takes_him_up_and_he_steps_off() {
    let lift = cast("lift it 2.5 1.5 vars = { path = [0, 0, 88] }");
    let mut game = Game::house(HALL, "####### #._...# #######", &lift);
    assert_eq!(game.play("16 forward, 120 wait, 60 forward").feet(), [368, 96, 96]);
}

#[test]
fn a_ladder_leads_to_the_floor_above_however_it_is_built() {
    for (ground, upstairs, ladder) in [
        ("####### #.H#### #######", "####### #._...# #######", "tile = 'ladder'"),
        ("####### #..H### #######", "####### #._...# #######", "tile = 'ladder', wall = true"),
        ("####### #.H...# #######", "####### #._...# #######", "tile = 'ladder'"),
        (
            "####### #.H...# #######",
            "####### #._...# #######",
            "tile = 'ladder', wall = true, shape = 'thin_east', top = 1.5",
        ),
    ] {
        let mut game = Game::house(ground, upstairs, &format!("legend.H = {{ {ladder} }}"));
        assert_eq!(game.play("200 forward").feet(), [368, 96, 96], "{ground} {ladder}");
    }
}

#[test]
fn a_climber_is_brought_under_the_opening_and_can_climb_past_a_storey() {
    let ground = "##### #...# #.H## #...# #####";
    let grids = ["##### #...# #._## #...# #####", "##### #...# #._.# #...# #####"];
    let rest = storeys(&grids) + "legend.H.tile = 'ladder'\nspawn.start.at = [1.5, 2.1]";
    let mut game = Game::new(ground, &rest);
    assert_eq!(game.play("250 forward").feet(), [240, 144, 192]);
}

#[test]
fn a_ladder_below_is_not_climbed_from_upstairs() {
    let mut game =
        Game::house("#### #.H# ####", "#### #..# ####", &format!("{UPSTAIRS}legend.H.tile = 'ladder'"));
    assert_eq!(game.play("60 forward").sim.player().state(), "walk");
}

#[test]
fn a_crawler_steps_upstairs_over_a_monster_which_follows_by_the_stair() {
    let mods = embercast_loader::load_sources(None, |id| ["base", "crawler"].contains(&id), []).unwrap();
    let monster = cast("monster it 1.5 2.5 vars = { awake = true }");
    let rest = storeys(&[LANDING])
        + &stair()
        + "spawn.start = { at = [2.5, 2.5], storey = 1, facing = 'west' }\n"
        + &monster;
    let mut game = Game::open(&mods, "", &room(STAIRS, &rest)).unwrap();
    game.play("1 forward, 30 wait");
    assert_eq!((game.feet(), game.health("it"), game.sim.player().health()), ([96, 160, 96], 6, 100));
    game.play("400 jump");
    assert_eq!(game.place("it"), [160, 160, 96]);
    assert!(game.sim.player().health() < 100);
}
