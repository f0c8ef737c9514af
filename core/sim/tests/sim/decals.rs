//! The marks that scripts and weapons leave.

use embercast_sim::{Decal, Lies};
use gameplay_api::Angle;

use crate::kit::{Game, cast, room, rounded, walled};

const HALL: &str = "####### #.....# #######";

fn marks(game: &Game) -> Vec<(&str, [i32; 3], Lies)> {
    game.sim.decals().map(|decal| (decal.sprite.as_str(), rounded(decal.at), decal.lies)).collect()
}

#[test]
fn a_bullet_marks_a_wall_a_floor_a_ceiling_and_a_shape() {
    let shot = |grid: &str, moves: &str| {
        let mut game = Game::new(grid, "legend.a = { wall = true, shape = 'diagonal_southeast' }");
        game.play(moves).play("1 attack");
        let [(sprite, at, lies)] = marks(&game)[..] else { panic!("{:?}", marks(&game)) };
        assert_eq!(sprite, "bullet_hole");
        (at, lies)
    };
    assert_eq!(shot(HALL, "1 wait"), ([384, 96, 32], Lies::Wall(Angle::WEST)));
    assert_eq!(shot(HALL, "1 look -30"), ([151, 96, 0], Lies::Floor(Angle::EAST)));
    assert_eq!(shot(HALL, "1 look 30"), ([151, 96, 64], Lies::Ceiling(Angle::EAST)));
    assert_eq!(shot("###### #...a# ######", "1 wait"), ([288, 96, 32], Lies::Wall(Angle(0xa000))));
}

#[test]
fn a_blast_scorches_what_is_near_it() {
    let mut game = Game::new(&walled(9, 5), &cast("barrel it 5.5 1.5"));
    let lies: Vec<Lies> = marks(game.play("1 attack, 2 wait")).into_iter().map(|(.., lies)| lies).collect();
    assert_eq!(lies, [Lies::Wall(Angle::SOUTH), Lies::Floor(Angle::EAST)]);
}

#[test]
fn no_mark_is_left_on_a_door_or_glass_or_where_a_wall_has_gone() {
    let legend = "legend.S = { wall = true, push = true }\nlegend.B.tile = 'breakable'";
    for (mark, after_shot) in [('D', 0), ('=', 0), ('B', 0), ('S', 1)] {
        let mut game = Game::new(&format!("####### #.{mark}...# #######"), legend);
        assert_eq!(marks(game.play("1 attack, 20 wait")).len(), after_shot, "{mark}");
        assert_eq!(marks(game.play("1 use, 2 wait")), [], "{mark}");
    }
}

#[test]
fn a_mark_rides_a_moving_floor_and_goes_with_a_cell_that_is_set() {
    let script = "game { on arrive (add_decal(key, cell(3, 1), 20), move_floor(cell(3, 1), 10, 0.125), wait(100), set_cell(cell(3, 1), '.')) }";
    let mut game = Game::scripted(script, HALL, "");
    assert_eq!(marks(game.play("90 wait")), [("key", [224, 96, 10], Lies::Floor(Angle::EAST))]);
    assert_eq!(marks(game.play("20 wait")), []);
}

#[test]
fn a_script_marks_the_nearest_surface_within_reach_and_can_take_marks_away() {
    let script = "game { on arrive (add_decal(key, aimed_point), add_decal(ammo, (200, 70, 30)), add_decal(keg, (200, 96, 30), 0, 8),
        wait(5), remove_decals((200, 64, 30), 4)) }";
    let mut game = Game::scripted(script, HALL, "");
    let first = ("key", [384, 96, 32], Lies::Wall(Angle::WEST));
    assert_eq!(marks(&game), [first, ("ammo", [200, 64, 30], Lies::Wall(Angle::SOUTH))]);
    assert_eq!(marks(game.play("9 wait")), [first]);
}

#[test]
fn the_oldest_make_way_and_none_changes_the_hash() {
    let script = |sprite: &str| {
        format!("game {{ on arrive (for x in range(0, 300) {{ add_decal({sprite}, (70 + x, 96, 0)) }}) }}")
    };
    let game = Game::scripted(&script("key"), HALL, "");
    assert_eq!((marks(&game).len(), marks(&game)[0].1), (Decal::LIMIT, [114, 96, 0]));
    let bare = Game::scripted(&script("none"), HALL, "");
    assert_eq!((marks(&bare).len(), bare.sim.hash()), (0, game.sim.hash()));
}

#[test]
fn marks_last_through_a_save_and_a_visit_next_door_but_not_an_edit_that_takes_their_wall() {
    let grid = "####### #....O# #######";
    let mut game = Game::new(grid, "legend.O.portal = 'yard'");
    game.shelf.texts.borrow_mut().insert("yard".into(), room(grid, "legend.O.portal = 'room'"));
    let before: Vec<Decal> = game.play("1 turn 90, 1 attack, 1 turn -90").sim.decals().cloned().collect();
    assert_eq!(marks(game.play("65 forward, 90 wait").reload()), []);
    game.play("65 forward, 90 wait").reload();
    assert_eq!((before.len(), game.sim.decals().cloned().collect()), (1, before));

    game.shelf
        .texts
        .borrow_mut()
        .insert("room".into(), room("####### #....O# #.#####", "legend.O.portal = 'yard'"));
    assert_eq!(marks(game.reload()), []);
}

#[test]
fn looking_for_a_surface_counts_toward_the_steps_of_a_script() {
    let script = "game { on tick (for i in range(20000) { add_decal(key, self, 0, 16 cells) }) }";
    assert!(Game::scripted(script, HALL, "").try_play("1 wait").sim.fault().is_some());
}

#[test]
fn the_mark_of_a_weapon_is_a_sprite_that_its_room_needs() {
    let script = r#"kind brush : pistol { weapon.decal = "splash"  var own_decal = "crest" }"#;
    let game = Game::scripted(script, HALL, &cast("brush it 4.5 1.5"));
    let is_needed = |name: &str| game.sim.stage().sprites().contains(name);
    assert!(is_needed("splash") && !is_needed("crest"));
}
