//! Prefabs, and the clipboard.

use egui::{Event, Key};

use super::{ROOM_FILE, User, after_one_step, in_the_hall, rows, saved, small_game};
use crate::kit::assert_has;

/// Two cells of wall, and beside them a switch that works a lamp.
const CORNER: &str = "\
legend.b.wall = 'brick'
light = [{ name = 'lamp', at = [3.5, 2.5] }]
entity = [{ kind = 'switch', at = [3.25, 1.5], do = 'light(lamp, 0)' }]
";

fn with_a_selected_corner() -> (crate::kit::Machine, User) {
    let machine = small_game();
    machine.write(ROOM_FILE, super::HALL.replacen("#........###", "#.b......###", 1) + CORNER);
    let mut user = User::new(&machine, Some("game"));
    user.stroke(&[[2.1, 1.1], [4.9, 2.9]]);
    (machine, user)
}

#[test]
fn a_selection_is_saved_as_a_prefab_and_stamped_turned_or_mirrored_with_its_own_names() {
    let (machine, mut user) = with_a_selected_corner();
    user.click("Save as prefab…");
    user.fill("New name", "nook");
    user.click("Create");
    saved(&machine, &mut user);
    for wanted in ["brick", "name = \"lamp\"", "light(lamp, 0)"] {
        assert_has(&machine.text("game/prefabs/nook.toml"), wanted);
    }
    user.click("nook");
    let stamp = |user: &mut User| user.stroke(&[[5.5, 5.5]]);
    let plain = after_one_step(&machine, &mut user, stamp);
    assert_eq!(rows(&plain)[5..7], ["#...b....###", "#........###"]);
    for wanted in ["light(lamp, 0)", "name = \"lamp_2\"", "light(lamp_2, 0)", "at = [5.25, 5.5]"] {
        assert_has(&plain, wanted);
    }
    user.click("Mirror");
    let mirrored = after_one_step(&machine, &mut user, stamp);
    assert_eq!(rows(&mirrored)[5], "#.....b..###");
    assert!(mirrored.contains("at = [5.75, 5.5]") && mirrored.contains("facing = \"west\""), "{mirrored}");
    user.click("Mirror");
    user.click("Turn");
    let turned = after_one_step(&machine, &mut user, stamp);
    assert_eq!(rows(&turned)[4], "#.....b..###");
    assert!(turned.contains("at = [6.5, 5.25]") && turned.contains("facing = \"south\""), "{turned}");
}

#[test]
fn what_one_studio_copies_another_pastes() {
    let (_first, mut giver) = with_a_selected_corner();
    let (machine, mut taker) = in_the_hall("");
    let copied = giver.copy().replace('\n', "\r\n");
    taker.0.hover_at(taker.0.state().on_the_grid([5.5, 5.5]).unwrap());
    taker.0.run_steps(2);
    let paste = |user: &mut User, text: &str| {
        user.0.event(Event::Paste(text.into()));
        user.0.run_steps(2);
    };
    let room = after_one_step(&machine, &mut taker, |user| paste(user, &copied));
    assert_eq!(rows(&room)[5], "#....b...###");
    assert!(room.contains("light(lamp, 0)") && room.contains("at = [6.5, 6.5]"), "{room}");
    paste(&mut taker, "a shopping list");
    taker.assert_sees(&["holds no part of a room", "All saved"]);
}

#[test]
fn a_note_is_put_on_a_table_and_written_in_the_details() {
    let (machine, mut user) = in_the_hall("");
    user.click("Prefabs");
    user.click("table");
    user.point(&[[2.5, 4.5, 0.0]]);
    user.settle();
    user.click("note");
    user.point(&[[2.3, 4.5, 0.33]]);
    user.fill("Text", "The key is upstairs.");
    user.key(Key::Escape);
    assert_has(&saved(&machine, &mut user), "The key is upstairs.");
    assert_has(
        &machine.sim("game", "5 forward\n1 use\n2 wait\n")["dialogue"].to_string(),
        "The key is upstairs.",
    );
}

#[test]
fn a_prefab_with_a_mistake_says_so_and_opens_as_text() {
    let machine = small_game();
    machine.write("game/prefabs/later.toml", "format = 9\ngrid = '.'\n");
    let mut user = User::new(&machine, Some("game"));
    user.click("Prefabs");
    user.click("later");
    user.assert_sees(&["later.toml: ", "format 9", "Source"]);
}

#[test]
fn a_window_turns_to_fit_its_wall_and_takes_its_texture() {
    let (machine, mut user) = in_the_hall("legend.'#'.wall = 'brick'\n");
    user.click("Prefabs");
    user.click("window");
    for (place, pane) in [([0.5, 2.5], "thin_north_south"), ([4.5, 0.5], "thin_east_west")] {
        let room = after_one_step(&machine, &mut user, |user| user.stroke(&[place]));
        assert!(room.contains(pane) && !room.contains("plaster"), "{room}");
    }
}

#[test]
fn a_cut_leaves_a_spawn_and_a_paste_takes_its_own_dialogue_up_again() {
    let note = "entity = [{ kind = 'switch', at = [3.5, 3.5], do = 'dialogue(note)' }]\ndialogue.note.pages = ['Hi.']\n";
    let (machine, mut user) = in_the_hall(note);
    user.stroke(&[[3.5, 3.5]]);
    user.drag_holding(egui::Modifiers::SHIFT, &[user.0.state().on_the_grid([1.5, 4.5]).unwrap()]);
    let copied = user.copy();
    user.0.event(Event::Cut);
    user.0.hover_at(user.0.state().on_the_grid([6.5, 6.5]).unwrap());
    user.0.event(Event::Paste(copied));
    let room = saved(&machine, &mut user);
    assert!(
        room.contains("spawn.start") && room.contains("[6.5, 6.5]") && room.matches("Hi.").count() == 1,
        "{room}"
    );
}
