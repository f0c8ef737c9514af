//! Storeys, stairs, shapes and angled walls.

use egui::Key;

use super::{after_one_step, in_the_hall, rows, saved};
use crate::kit::assert_has;

#[test]
fn a_storey_is_added_chosen_and_cut_away() {
    let (machine, mut user) = in_the_hall("");
    user.click("Add storey");
    user.click("light");
    user.stroke(&[[5.5, 4.5]]);
    user.click("wall");
    user.stroke(&[[3.5, 3.5]]);
    let room = saved(&machine, &mut user);
    let (ground, upstairs) = room.split_once("[[storey]]").unwrap();
    assert_eq!([rows(ground)[3], rows(upstairs)[3]], ["#........###", "#..#.....###"]);
    assert_has(&room, "storey = 1");

    user.click("Ground");
    user.click("Cut");
    user.key(Key::Num1);
    user.settle();
    user.point(&[[6.5, 4.5, 0.0]]);
    user.assert_sees(&["Cell 6, 4"]);
    user.fill("Floor", "grass");
    let cut = user.picture();
    let middle = cut.pixels[cut.pixels.len() / 2 + cut.width() / 2];
    assert!(middle.r() > 0 && rows(&saved(&machine, &mut user))[4] == "#.....g..###");
}

#[test]
fn a_stair_opens_the_floor_above_and_the_player_walks_up_it() {
    let (machine, mut user) = in_the_hall("");
    user.click("Stair");
    user.stroke(&[[2.5, 4.5], [3.5, 4.5]]);
    user.assert_sees(&["this stair needs a drag of 3 cells"]);
    let climb = |user: &mut super::User| user.stroke(&[[2.5, 4.5], [4.5, 4.5], [7.5, 4.5]]);
    let room = after_one_step(&machine, &mut user, climb);
    assert_eq!(rows(room.split_once("[[storey]]").unwrap().1)[4], "#._____..###");
    climb(&mut user);
    saved(&machine, &mut user);
    assert_eq!(machine.sim("game", "240 forward\n")["player"]["at"][2], 1.25);
}

#[test]
fn a_preset_shape_is_painted_and_its_corner_dragged() {
    let (machine, mut user) = in_the_hall("");
    user.click("Shapes");
    user.click("square pillar");
    user.stroke(&[[4.5, 4.5]]);
    assert_has(&saved(&machine, &mut user), "shape = \"square_pillar\"");
    user.key(Key::Num1);
    user.stroke(&[[4.5, 4.5]]);
    user.settle();
    let corner = user.seen([4.0, 4.0, 0.0]);
    let dragged = after_one_step(&machine, &mut user, |user| user.pull("Corner 1 of shape 1", |_| corner));
    assert_has(&dragged, "shape = [[0, 0], ");
}

#[test]
fn a_line_and_an_ellipse_are_angled_walls_that_stop_the_player() {
    let (machine, mut user) = in_the_hall("");
    let reach = |room: &str| {
        machine.write("drawn.toml", room);
        machine.sim("drawn.toml", "45 forward\n")["player"]["at"][0].as_f64().unwrap()
    };
    let free = reach(&saved(&machine, &mut user));
    for (tool, stroke) in [("Line", [[2.0, 1.0], [3.0, 8.0]]), ("Ellipse", [[2.5, 2.5], [7.5, 6.5]])] {
        user.click(tool);
        let room = after_one_step(&machine, &mut user, |user| user.stroke(&stroke));
        assert!(room.matches("shape = [[").count() > 4, "{room}");
        assert!(reach(&room) < 2.6 && free > 3.0, "{tool}");
    }
}

#[test]
fn a_round_tower_goes_on_up_and_is_painted_with_one_click() {
    let (machine, mut user) = in_the_hall("");
    user.click("Ellipse");
    user.stroke(&[[3.5, 2.5], [7.5, 6.5]]);
    user.click("Select");
    user.click("Textures");
    user.click("brick");
    user.settle();
    user.drag_holding(egui::Modifiers::SHIFT, &[user.seen([3.0, 4.4, 0.5])]);
    user.click("Add storey");
    let room = saved(&machine, &mut user);
    let (ground, upstairs) = room.split_once("[[storey]]").unwrap();
    let painted = ground.lines().filter(|line| line.contains("shape = [["));
    assert!(painted.clone().count() > 10 && painted.clone().all(|line| line.contains("brick")), "{ground}");
    let outline = |part: &str| rows(part).concat().replace(|mark| !"#.".contains(mark), "o");
    assert_eq!(outline(upstairs), outline(ground));
}

#[test]
fn a_save_in_the_middle_of_a_drag_waits_for_its_end() {
    let (machine, mut user) = in_the_hall("");
    user.click("Rectangle");
    let [from, by, to] =
        [[2.5, 2.5], [2.5, 6.5], [4.5, 2.5]].map(|it| user.0.state().on_the_grid(it).unwrap());
    user.0.hover_at(from);
    user.0.drag_at(from);
    user.0.hover_at(by);
    user.command(Key::S);
    user.0.hover_at(to);
    user.0.drop_at(to);
    user.0.run_steps(3);
    assert_eq!(rows(&machine.text(super::ROOM_FILE))[2..4], ["#.###....###", "#........###"]);
}
