//! What is out of the player's reach can't be used.

use crate::kit::{Game, cast};

#[test]
fn a_door_opens_only_from_about_its_own_height() {
    for (floor, low, high, opens) in
        [(0, 2.0, 3.0, false), (0, 0.5, 1.5, true), (2, 0.0, 1.0, false), (2, 2.0, 3.0, true)]
    {
        let legend = format!(
            "legend.'.' = {{ low = {floor}, high = 4 }}\nlegend.K = {{ door = true, low = {low}, high = {high} }}"
        );
        let mut game = Game::new("##### #.K.# #####", &legend);
        let (_, open) = game.play("1 use, 40 wait").sim.doors().next().unwrap();
        assert_eq!(open.0 > 0, opens, "from {floor}, at {low}");
    }
}

#[test]
fn a_switch_is_not_used_through_a_diagonal_seam() {
    for (grid, used) in [("#### #.## ##.# ####", 0), ("#### #.## #..# ####", 1)] {
        for at in ["2.05 2.05", "2.1 2.15", "2.2 2.2"] {
            let rest = format!(
                "spawn.start = {{ at = [1.5, 1.6], facing = 45 }}\n{}",
                cast(&format!("switch it {at} do = 'flag.used = 1'"))
            );
            assert_eq!(Game::new(grid, &rest).play("1 use").flag("used"), used, "{grid} {at}");
        }
    }
}

#[test]
fn a_heap_of_things_hides_neither_a_switch_nor_the_weight_on_a_plate() {
    let heap = "prop heap 2.5 1.5 | ".repeat(200);
    let mut game =
        Game::new("##### #...# #####", &cast(&format!("{heap} switch it 2.5 1.5 do = 'flag.used = 1'")));
    assert_eq!(game.play("1 use").flag("used"), 1);
    let plate = "legend.p = { tile = 'plate', do = 'flag.down = 1' }";
    let mut game =
        Game::new("##### #.p.# #####", &format!("{plate}\n{}", cast(&format!("{heap} crate it 2.5 1.5"))));
    assert_eq!(game.play("3 wait").flag("down"), 1);
}
