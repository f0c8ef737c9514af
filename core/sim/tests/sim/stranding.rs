//! Nothing that can move blocks the player's way for good.

use crate::kit::{Game, cast, room};

const SECRET: &str = "legend.S = { wall = 'stone', push = true }\n";

fn wall_column(game: &Game) -> i32 {
    game.sim.changed_cells().find(|changed| changed.wall.is_some()).map_or(2, |changed| changed.cell.x)
}

#[test]
fn a_doorway_lets_him_through_whatever_stands_on_its_far_side() {
    for kind in ["crate", "barrel", "guard"] {
        let things = format!("doorway a 3.5 1.5 link = 'b' | doorway b 5.5 1.5 | {kind} it 5.5 1.5");
        let mut game = Game::new("######### #...#...# #########", &cast(&things));
        assert_eq!(game.play("30 forward, 40 wait").feet()[0], 352, "{kind}");
        assert!(game.play("10 forward").feet()[0] > 360, "{kind}");
    }
}

#[test]
fn a_secret_wall_waits_for_a_passing_enemy_across_a_save() {
    let things = cast("guard it 4.5 1.5 vars.patrols = true");
    let mut game = Game::new("######## #.S....# ########", &format!("{SECRET}{things}"));
    assert_eq!(wall_column(game.play("1 use, 45 wait")), 3);
    assert_eq!(wall_column(game.reload().play("120 wait")), 4);
}

#[test]
fn a_secret_wall_shoves_a_body_that_the_player_cannot_get_at() {
    for (kind, x) in [("guard", "3.5"), ("guard", "4.5"), ("crate", "4.5")] {
        for row in ["..#", "..."] {
            let things = cast(&format!("{kind} it {x} 1.5"));
            let mut game = Game::new(&format!("####### #.S{row}# #######"), &format!("{SECRET}{things}"));
            assert!(wall_column(game.play("1 use, 200 wait")) < 4);
            assert_eq!(wall_column(game.play("400 wait")), 4, "{kind} {x} {row}");
            assert_ne!(game.named("it").at().cell().x, 4);
        }
    }
}

#[test]
fn a_secret_wall_stops_at_a_barrel_for_as_long_as_that_lasts() {
    let things = cast("barrel it 4.5 1.5 | trigger go 1.5 1.5 do = 'remove(it)', if = 'player.ticks > 600'");
    let mut game = Game::new("######## #.S....# ########", &format!("{SECRET}{things}"));
    assert_eq!(wall_column(game.play("1 use, 590 wait")), 3);
    assert_eq!(wall_column(game.play("100 wait")), 4);
}

#[test]
fn a_crate_that_is_carried_or_thrown_at_a_portal_stays_in_reach_before_it() {
    let there_and_back = "1 use, 20 wait, 60 forward, 80 wait, 30 forward, 120 wait";
    for moves in [there_and_back, "1 use, 20 wait, 25 forward, 1 use, 120 wait"] {
        let mut game = Game::new(
            "####### #...OO# #######",
            &format!("legend.O.portal = 'yard'\n{}", cast("crate it 2.3 1.5")),
        );
        game.shelf
            .texts
            .borrow_mut()
            .insert("yard".into(), room("#### #.O# ####", "legend.O.portal = 'room'"));
        assert_eq!(game.play(moves).place("it"), [244, 96, 0], "{moves}");
        assert_eq!(game.named("it").state(), "rest");
    }
}

#[test]
fn a_script_teleports_the_player_whoever_stands_there() {
    let things = cast("guard it 5.5 1.5 | trigger go 1.5 1.5 do = 'teleport(player, (352, 96, 0))'");
    assert_eq!(Game::new("######### #...#...# #########", &things).play("2 wait").feet()[0], 352);
}

#[test]
fn a_shuttle_that_is_held_up_comes_back() {
    let things = cast("platform ferry 2.5 1.5 vars.path = [256, 0, 0] | crate it 6.5 1.5");
    let mut game = Game::new("######### #.......# #########", &things);
    assert_eq!(game.play("240 wait").place("ferry")[0], 416 - 42);
    assert_eq!(game.play("315 wait").place("ferry")[0], 160);
}
