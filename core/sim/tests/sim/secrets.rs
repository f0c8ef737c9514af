//! Secret walls.

use gameplay_api::CellPos;

use crate::kit::Game;

const SECRET: &str =
    "legend.S = { wall = 'stone', push = true }\nlegend.O.portal = 'room'\nlegend.1.low = 0.5\n";

/// The column that the wall has come to rest in.
fn column(game: &Game) -> i32 {
    assert_eq!(game.sim.sliding_walls().count(), 0);
    game.sim.changed_cells().find(|changed| changed.wall.is_some()).map_or(2, |changed| changed.cell.x)
}

fn pushed(row: &str, things: &str, moves: &str) -> Game {
    let mut game =
        Game::new(&format!("######## #.S{row}# ########"), &format!("{SECRET}entity = [{things}]"));
    game.play(moves);
    game
}

#[test]
fn a_secret_wall_slides_up_to_two_cells_and_only_once() {
    let mut game = pushed("....", "", "1 use, 30 wait");
    let wall = game.sim.sliding_walls().next().unwrap();
    assert_eq!((wall.from, game.play("5 forward").feet()[0]), (CellPos { x: 2, y: 1 }, 112));
    assert_eq!(column(game.play("200 forward, 1 use, 200 forward")), 4);
    assert_eq!(game.feet()[0], 240);
}

#[test]
fn a_secret_wall_stops_before_a_wall_a_door_or_anything_solid() {
    for (row, end) in [(".#..", 3), (".D..", 3), (".=..", 3), (".O..", 3), (".1..", 3), ("#...", 2)] {
        assert_eq!(column(&pushed(row, "", "1 use, 200 wait")), end, "{row}");
    }
    assert_eq!(pushed("#...", "", "1 use").sim.player().count("secrets"), 0);
}

#[test]
fn a_corpse_does_not_stop_a_secret_wall_a_solid_prop_does_and_nothing_ends_inside_it() {
    for (kind, end) in [("'obstacle'", 3), ("'prop'", 3), ("'prop', vars.stops_secrets = false", 4)] {
        let thing = format!("{{ kind = {kind}, at = [4.5, 1.5] }}");
        assert_eq!(column(&pushed("....", &thing, "1 use, 200 wait")), end, "{kind}");
    }
    let things = "{ kind = 'guard', name = 'late', at = [4.5, 1.5] }, { kind = 'key', name = 'key', at = [3.5, 1.5] }, \
        { kind = 'trigger', at = [1.5, 1.5], do = 'damage(late, 100)' }";
    let game = pushed("....", things, "60 wait, 1 use, 200 wait");
    assert_eq!(column(&game), 4);
    assert!(game.sim.entities().all(|entity| entity.at().cell().x < 4));
    assert_eq!((game.named("late").state(), game.health("key")), ("dead", 100));
}

#[test]
fn a_secret_wall_never_traps_the_player() {
    // He pushes it, and runs round into its way, or into the dead end that its last cell would shut.
    for (hide, end) in [(None, 4), (Some(2.5), 3), (Some(1.5), 3)] {
        let mut game = Game::new("####### #.S..## #.##.## #######", SECRET);
        game.play("1 use");
        if let Some(y) = hide {
            let [x, y] = [4.5, y].map(embercast_world::units::from_cells);
            game.sim.place_player(x, y, None).unwrap();
        }
        assert_eq!(column(game.play("200 wait")), end);
    }
}

#[test]
fn a_switch_works_a_secret_wall_by_name() {
    let rest = "legend.S = { wall = 'stone', push = true, name = 'way', facing = 'east' }\n\
        entity = [{ kind = 'switch', at = [2.5, 1.5], do = 'open(way)' }]";
    assert_eq!(column(Game::new("######## #...S..# ########", rest).play("1 use, 100 wait")), 6);
}

#[test]
fn an_unseen_switch_that_is_once_acts_once() {
    for (once, uses) in [(true, 1), (false, 3)] {
        let vars = format!("vars = {{ unseen = true, once = {once} }}");
        let rest =
            format!("entity = [{{ kind = 'switch', at = [2.5, 1.5], do = 'player.score += 1', {vars} }}]");
        let mut game = Game::new("##### #...# #####", &rest);
        game.play("2 wait, 1 use, 9 wait, 1 use, 9 wait, 1 use, 9 wait");
        assert_eq!(game.sim.player().count("score"), uses);
    }
}

#[test]
fn a_secret_wall_on_a_raised_floor_slides_and_leaves_that_floor_behind() {
    let mut game =
        Game::new("###### #.S..# ######", &format!("{SECRET}legend.'.' = {{ low = 1, high = 3 }}"));
    assert_eq!(game.play("1 use, 100 wait, 60 forward").feet(), [240, 96, 64]);
}
