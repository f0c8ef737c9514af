//! Saves that are loaded after storeys have been added, taken away or moved.

use gameplay_api::{CellPos, Fixed};

use crate::kit::{Game, UPSTAIRS, cast, room, storeys};

const GROUND: &str = "######## #......# ########";
const WITH_DOOR: &str = "########\\n#..D...#\\n########";
const WITH_HOLES: &str = "########\\n#.#__#.#\\n########";

/// A house with these storeys, of which one has the player, the door, and treasure over the ground's.
fn house(storeys: &[(&str, &str)], his: usize) -> String {
    let tables: Vec<String> =
        storeys.iter().map(|(z, grid)| format!("{{ z = {z}, grid = \"{grid}\" }}")).collect();
    let upstairs = format!("{{ kind = 'treasure', at = [2.5, 1.5], storey = {his} }},");
    let entities = format!(
        "entity = [{} {{ kind = 'treasure', at = [2.5, 1.5] }}]",
        if his > 0 { &upstairs } else { "" }
    );
    format!(
        "storey = [{}]\nspawn.start = {{ at = [1.5, 1.5], storey = {his} }}\n{entities}",
        tables.join(", ")
    )
}

/// He has taken the treasure upstairs, opened the door and shot the far wall; and then the room is edited.
fn edited(before: &str, after: &str) -> Game {
    let mut game = Game::new(GROUND, before);
    game.play("16 forward, 1 use, 40 wait, 1 attack");
    game.shelf.texts.borrow_mut().insert("room".into(), room(GROUND, after));
    game.reload();
    game
}

fn treasures(game: &Game) -> Vec<usize> {
    game.sim.entities().filter(|it| it.kind() == "treasure").map(|it| it.storey()).collect()
}

#[test]
fn all_goes_along_with_a_storey_that_is_moved_or_renumbered() {
    let one = house(&[("1.5", WITH_DOOR)], 1);
    let two = house(&[("1.5", WITH_HOLES), ("3.0", WITH_DOOR)], 2);
    for (before, after, storey, z) in [
        (&one, &house(&[("2.5", WITH_DOOR)], 1), 1, 160),
        (&one, &house(&[("1.5", WITH_DOOR), ("3.0", WITH_HOLES)], 1), 1, 96),
        (&one, &two, 2, 192),
        (&two, &one, 1, 96),
    ] {
        let game = edited(before, after);
        assert_eq!((game.feet(), treasures(&game)), ([160, 96, z], vec![0]), "{after}");
        assert_eq!(game.sim.doors().collect::<Vec<_>>(), [(CellPos::new(3, 1, storey), Fixed::ONE)]);
        assert_eq!(game.sim.decals().map(|it| it.at.z).collect::<Vec<_>>(), [Fixed::from_int(z + 32)]);
        assert_eq!(game.sim.toasts().count(), 0);
    }
}

#[test]
fn a_player_whose_storey_has_gone_starts_from_the_spawn_and_the_ground_keeps_its_treasure() {
    let game = edited(&house(&[("1.5", WITH_DOOR)], 1), &house(&[], 0));
    assert_eq!((game.feet(), treasures(&game)), ([96, 96, 0], vec![0]));
    assert!(game.sim.toasts().any(|(words, _)| words.contains("changed")));
}

#[test]
fn a_storey_that_is_built_over_a_flat_room_leaves_the_ground_as_play_had_it() {
    let after = house(&[("1.5", WITH_DOOR)], 1).replace("[1.5, 1.5], storey = 1", "[1.5, 1.5]");
    let game = edited(&house(&[], 0), &after);
    assert_eq!((game.feet(), treasures(&game)), ([160, 96, 0], vec![1]));
}

#[test]
fn treasure_that_was_taken_stays_so_when_its_line_gains_a_storey() {
    for keys in ["at = [2.5, 1.5]", "at = [2.6, 1.5]", "at = [2.5, 1.5], facing = 'west', name = 'gold'"] {
        let after =
            house(&[("1.5", WITH_DOOR)], 0).replace("at = [2.5, 1.5]", &format!("{keys}, storey = 1"));
        let game = edited(&house(&[], 0), &after);
        assert_eq!((game.feet(), treasures(&game)), ([160, 96, 0], vec![]), "{keys}");
    }
}

#[test]
fn treasure_that_was_taken_is_looked_for_on_its_own_storey_first() {
    let both = "at = [3.5, 1.5] }, { kind = 'treasure', at = [2.5, 1.5], storey = 1";
    let game = edited(&house(&[], 0), &house(&[("1.5", WITH_DOOR)], 0).replace("at = [2.5, 1.5]", both));
    assert_eq!(treasures(&game), [1]);
}

#[test]
fn a_save_changes_nothing_for_one_who_stands_as_high_as_the_storey_above() {
    let rest = storeys(&["######## #h.....# ########", "######## #_.....# ########"])
        + UPSTAIRS
        + "legend.h = { low = 1.5, high = 2.5 }";
    let mut game = Game::new(GROUND, &rest);
    let hash = game.play("2 wait").sim.hash();
    assert_eq!((game.reload().sim.hash(), game.sim.player().storey()), (hash, 2));
}

#[test]
fn a_drop_falls_where_its_floor_has_become_a_hole() {
    let upstairs = |grid: &str| {
        format!("storey = [{{ z = 1.5, grid = \"{grid}\" }}]\n{}", cast("prop it 1.5 1.5 storey = 1"))
    };
    let mut game =
        Game::scripted("game { on arrive (spawn(ammo, cell(4, 1, 1))) }", GROUND, &upstairs(WITH_DOOR));
    game.play("2 wait").shelf.texts.borrow_mut().insert("room".into(), room(GROUND, &upstairs(WITH_HOLES)));
    game.reload().play("60 wait");
    assert_eq!(game.sim.entities().find(|it| it.kind() == "ammo").unwrap().at().z, Fixed::ZERO);
}
