//! What a name means in the scripts and the screens of several mods.

use std::sync::Arc;

use embercast_sim::{Mods, Rules};

use crate::kit::{Game, STOCK, room, walled, with_mod};

/// A mod whose functions set flags to `number`, when its script calls them and when its screen does.
fn marking(mods: &Mods, id: &str, need: &str, number: i32) -> Arc<Mods> {
    let script = format!(
        "function mark = {number}
         game {{ function own = {number}
           on start (flag.{id} = mark, flag.{id}_own = own, open_screen(first))
           on start (wait(1), flag.late += mark) }}"
    );
    with_mod(
        mods,
        id,
        &[need],
        &script,
        &[(id, "item = [{ text = 'Mark', do = 'flag.pressed = mark, close_screen' }]")],
    )
}

fn flags(second_needs: &str, project: &str) -> [i32; 6] {
    let mods = marking(&marking(&STOCK, "first", "base", 1), "second", second_needs, 20);
    let mut game =
        Game::open(&mods, project, &room(&walled(4, 4), "")).unwrap_or_else(|problems| panic!("{problems}"));
    game.play("1 choose 1, 5 wait");
    ["first", "first_own", "pressed", "second", "second_own", "late"].map(|flag| game.flag(flag))
}

#[test]
fn unrelated_mods_each_call_their_own_function_from_scripts_and_screens() {
    assert_eq!(flags("base", ""), [1, 1, 1, 20, 20, 21]);
}

#[test]
fn a_function_replaces_that_of_a_needed_mod_and_the_projects_replaces_any() {
    assert_eq!(flags("first", ""), [20, 20, 20, 20, 20, 40]);
    assert_eq!(flags("base", "function mark = first:mark + 2"), [3, 1, 3, 3, 20, 6]);
}

#[test]
fn a_screen_that_names_a_kind_of_an_unneeded_mod_is_warned_of() {
    let warnings = |need| {
        let screen = "add_to = 'hud'\nitem = [{ each = 'every(guard)', text = '!' }]";
        let rules = Rules::new(&with_mod(&STOCK, "radar", &[need], "", &[("radar", screen)]), &[]).unwrap();
        rules.warnings().iter().map(|warning| warning.message().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(warnings("base"), ["kind `guard` is in mod `combat`; add that to this mod's `needs`"]);
    assert!(warnings("combat").is_empty());
}

#[test]
fn a_screen_knows_the_standard_casts_and_those_that_are_declared_though_no_kind_has_them() {
    let compiles = |cast: &str| {
        let screen = format!("item = [{{ if = 'player.cast == {cast}', text = '!' }}]");
        let mods =
            with_mod(&Mods::default(), "bare", &[], "cast spirit  kind hero {}", &[("radar", &screen)]);
        Rules::new(&mods, &[]).map(drop).map_err(|problems| problems.to_string())
    };
    for cast in ["hero", "monster", "thing", "projectile", "spirit"] {
        assert_eq!(compiles(cast), Ok(()));
    }
    assert!(compiles("monstre").unwrap_err().contains("did you mean `monster`"));
}
