//! What a cell is once it has been cleared.

use embercast_sim::ChangedCell;

use crate::kit::{Game, cast, units};

fn changed(game: &Game) -> ChangedCell {
    game.sim.changed_cells().next().expect("a cell has changed")
}

#[test]
fn a_broken_wall_leaves_the_rooms_ground_across_a_save() {
    for wall in ["wall = true, ", "glass = true, ", ""] {
        let legend = format!(
            "legend.'.' = {{ low = 1, high = 3, water = 1.125, ceiling = 'sky' }}\nlegend.B = {{ {wall}tile = 'breakable' }}"
        );
        let mut game = Game::new("####### #..B..# #######", &format!("{legend}\n{}", cast("key it 3.5 1.1")));
        let cell = changed(game.play("1 attack, 5 wait").reload());
        assert_eq!(
            (cell.space.foot(), cell.space.top(), cell.space.has_sky(), cell.space.water()),
            (units(64), units(192), true, Some(units(72)))
        );
        assert_eq!(game.place("it")[2], 64, "what it hid is not buried");
        assert_eq!(game.play("120 forward").feet(), [368, 96, 64]);
    }
}

#[test]
fn a_broken_wall_leaves_the_heights_and_the_water_that_it_was_given() {
    let legend = "legend.'.'.high = 3\nlegend.B = { wall = true, tile = 'breakable', low = -1, water = 0 }";
    let cell = changed(Game::new("####### #..B..# #######", legend).play("1 attack, 5 wait"));
    assert_eq!(
        (cell.space.foot(), cell.space.top(), cell.space.water()),
        (units(-64), units(192), Some(units(0)))
    );
}

#[test]
fn clearing_dries_a_cell_across_a_save() {
    let script =
        "tile drain { on stay (clear) }  kind hero : hero { any -> any on tick (flag.depth = depth) }";
    let mut game = Game::scripted(script, "#### #w.# ####", "legend.w = { tile = 'drain', water = 0.25 }");
    assert_eq!(game.play("1 wait").flag("depth"), 16);
    assert_eq!(game.reload().play("1 wait").flag("depth"), 0);
}

#[test]
fn a_crumbling_floor_keeps_the_water_under_it_across_a_save() {
    let mut game = Game::new("#### #c.# ####", "legend.c = { tile = 'crumble', water = -0.5 }");
    assert_eq!(changed(game.play("40 wait").reload()).space.water(), Some(units(-32)));
    assert_eq!(game.play("60 wait").sim.player().state(), "swim");
}
