//! Pointing at things in the viewport, and changing them there.

use egui::{Key, Modifiers, vec2};

use super::{ROOM_FILE, after_one_step, assert_is_shot, in_the_hall, rows, saved};
use crate::kit::assert_has;

const FLOOR: [f64; 3] = [4.5, 4.5, 0.0];
const CEILING: [f64; 3] = [4.5, 4.5, 1.0];
const EAST_WALL: [f64; 3] = [9.0, 4.5, 0.5];

#[test]
fn a_live_viewport_moves_and_a_still_one_does_not() {
    let (_machine, mut user) = in_the_hall("light = [{ at = [4.5, 4.5], flicker = 0.8 }]\n");
    let still = user.picture();
    user.0.run_steps(20);
    assert!(user.picture() == still);
    user.click("Live");
    let first = user.picture();
    user.wait_until(|user| user.0.state().viewport() != Some(&first));
}

#[test]
fn the_wheel_raises_a_floor_a_ceiling_and_a_thing_and_the_picture_follows_with_its_light() {
    let (machine, mut user) =
        in_the_hall("entity = [{ kind = 'barrel', at = [6.5, 3.5] }]\nlight = [{ at = [5.5, 5.5] }]\n");
    let raised = after_one_step(&machine, &mut user, |user| user.wheel(FLOOR, 3));
    assert_has(&raised, "low = 0.375");
    assert_eq!(rows(&raised)[4], "#...a....###");
    assert_has(&after_one_step(&machine, &mut user, |user| user.wheel(CEILING, -2)), "high = 0.75");
    assert_has(&after_one_step(&machine, &mut user, |user| user.wheel([6.5, 3.5, 0.2], 2)), "z = 0.25");
    user.wheel(FLOOR, 2);
    saved(&machine, &mut user);
    assert_is_shot(&machine, &mut user, "");
}

#[test]
fn a_click_paints_a_face_and_with_shift_all_its_like() {
    let (machine, mut user) = in_the_hall("");
    user.click("Textures");
    user.click("brick");
    let one = after_one_step(&machine, &mut user, |user| user.point(&[EAST_WALL]));
    assert_has(&one, "faces = { west = \"brick\" }");
    assert_eq!(rows(&one).iter().filter(|row| !row.ends_with("###")).count(), 1);
    assert_has(&after_one_step(&machine, &mut user, |user| user.point(&[CEILING])), "ceiling = \"brick\"");
    let all =
        after_one_step(&machine, &mut user, |user| user.drag_holding(Modifiers::SHIFT, &[user.seen(FLOOR)]));
    assert!(all.contains("floor = \"brick\"") && rows(&all).iter().all(|row| !row.contains('.')), "{all}");
}

#[test]
fn a_drag_pulls_out_a_wall_or_digs_a_room() {
    let (machine, mut user) = in_the_hall("");
    user.click("Build");
    let foot = [9.0, 4.5, 0.02];
    let pulled =
        after_one_step(&machine, &mut user, |user| user.point(&[foot, [7.5, 4.5, 0.0], [6.3, 4.5, 0.0]]));
    assert_eq!(rows(&pulled)[3..6], ["#........###", "#.....######", "#........###"]);
    let dug = after_one_step(&machine, &mut user, |user| user.point(&[foot, [10.0, 5.5, 0.02]]));
    assert_eq!(rows(&dug)[3..7], ["#........###", "#..........#", "#..........#", "#........###"]);
}

#[test]
fn a_thing_is_moved_and_its_handles_give_its_height_facing_and_radius() {
    let (machine, mut user) = in_the_hall(
        "entity = [{ kind = 'barrel', at = [4.5, 4.5] }]\nlight = [{ at = [5.5, 3.5, 0.5], radius = 4 }]\n",
    );
    let moved = after_one_step(&machine, &mut user, |user| {
        user.point(&[[4.5, 4.5, 0.01], [5.0, 5.0, 0.01], [5.5, 5.5, 0.01]])
    });
    assert_has(&moved, "kind = 'barrel', at = [5.5, 5.5]");
    let scale = user.seen(FLOOR).y - user.seen(CEILING).y;
    let lifted = after_one_step(&machine, &mut user, |user| {
        user.pull("Height handle", |from| from - vec2(0.0, scale / 4.0))
    });
    assert_has(&lifted, "z = 0.25");
    let south = user.seen([4.5, 5.2, 0.0]);
    assert_has(
        &after_one_step(&machine, &mut user, |user| user.pull("Facing handle", |_| south)),
        "facing = 90",
    );
    user.point(&[[5.5, 3.5, 0.5]]);
    let wider =
        after_one_step(&machine, &mut user, |user| user.pull("Radius handle", |from| from + vec2(28.0, 0.0)));
    assert_has(&wider, "radius = 6");
}

#[test]
fn many_are_edited_together_and_a_second_click_takes_what_lies_under() {
    let lights =
        "light = [{ at = [4.5, 4, 0.5], radius = 3 }, { at = [4.5, 5, 0.5], radius = 5 }, { at = [2, 2] }]\n";
    let (machine, mut user) =
        in_the_hall(&format!("{lights}entity = [{{ kind = 'barrel', at = [6.5, 4.5] }}]\n"));
    user.point(&[[4.5, 4.0, 0.5]]);
    user.drag_holding(Modifiers::SHIFT, &[user.seen([4.5, 5.0, 0.5])]);
    user.assert_sees(&["2 things", "Radius (mixed)"]);
    user.fill("Radius (mixed)", "7");
    user.key(Key::Enter);
    assert_eq!(saved(&machine, &mut user).matches("radius = 7").count(), 2);

    user.point(&[[6.5, 4.5, 0.3]]);
    user.assert_sees(&["Entity"]);
    user.point(&[[6.5, 4.5, 0.3]]);
    user.assert_sees(&["Cell 9, 4"]);
}

#[test]
fn the_unlit_view_shows_a_dark_room_and_changes_no_file() {
    let (machine, mut user) = in_the_hall("");
    machine.edit(ROOM_FILE, "#808080", "#000000");
    let brightest = |picture: &egui::ColorImage| picture.pixels.iter().map(|pixel| pixel.r()).max().unwrap();
    user.wait_until(|user| user.0.state().viewport().is_some_and(|picture| brightest(picture) < 10));
    user.click("Unlit");
    assert!(brightest(&user.picture()) > 100 && user.sees("All saved"));
}
