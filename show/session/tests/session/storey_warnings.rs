//! What `check` warns of in rooms with storeys and shapes.

use crate::kit::Disk;
use crate::warnings::assert_warns;

const LOCKED: &str = "######### #K.a....# #########";
const LOCK: &str = "legend.K = { door = true, key = 'rusty' }";
const NEVER_OPENS: &str = "hall.toml:7 this door never opens";

/// `a` is the keys of a cell between the start and the key, and `upstairs` the middle row of a storey.
fn house(a: &str, key: &str, upstairs: &str) -> Disk {
    let storey = format!("[[storey]]\nz = 1.5\ngrid = ['#########', '{upstairs}', '#########']");
    let legend =
        format!("legend.a = {{ {a} }}\nlegend.t = {{ name = 'trapdoor' }}\nspawn.start.at = [2.5, 1.5]");
    Disk::new(
        LOCKED,
        &format!("{LOCK}\nentity = [{{ kind = 'key', key = 'rusty', {key} }}]\n{legend}\n{storey}"),
    )
}

#[test]
fn the_manuals_house_gets_no_warning() {
    let page = include_str!("../../../../docs/storeys.md").replace("\r\n", "\n");
    let disk = Disk::new(LOCKED, "");
    disk.write("game/rooms/hall.toml", page.split("```").nth(1).unwrap().trim_start_matches("toml"));
    assert_warns(&disk, &[]);
}

#[test]
fn a_key_upstairs_is_in_reach_only_through_an_opening_or_a_floor_that_may_move() {
    let key = "at = [1.5, 1.5], storey = 1";
    assert_warns(&house("", key, "#.......#"), &[NEVER_OPENS]);
    assert_warns(&house("tile = 'ladder'", key, "#.._....#"), &[]);
    assert_warns(&house("", key, "#..t....#"), &[]);
    assert_warns(&house("", key, "#.#_....#"), &[NEVER_OPENS]);
    assert_warns(&house("", key, "#_......#"), &[NEVER_OPENS]);
}

#[test]
fn a_storey_leads_over_a_wall() {
    assert_warns(&house("wall = true", "at = [4.5, 1.5]", "#._._...#"), &[]);
    assert_warns(&house("wall = true", "at = [4.5, 1.5]", "#._.....#"), &[NEVER_OPENS]);
}

#[test]
fn a_shape_stops_the_walk_only_if_it_closes_the_way_from_floor_to_ceiling() {
    let past = |keys: &str| house(&format!("wall = true, {keys}"), "at = [4.5, 1.5]", "#.......#");
    let window = "shapes = [{ top = 0.3 }, { glass = true, shape = 'thin_north_south' }, { bottom = 0.8 }]";
    for closed in
        ["shape = 'thin_west'", "shape = 'thin_north_south'", "shape = 'diagonal_northeast'", window]
    {
        assert_warns(&past(closed), &[NEVER_OPENS]);
    }
    for open in
        ["shape = 'thin_north'", "shape = 'round_pillar'", "top = 0.5", "shape = 'full', tile = 'breakable'"]
    {
        assert_warns(&past(open), &[]);
    }
}

#[test]
fn a_pickup_or_a_light_inside_a_shape_or_a_floor_is_pointed_out() {
    let in_shape = house("wall = true, shape = 'full'", "at = [3.5, 1.5]", "#.......#");
    assert_warns(&in_shape, &[NEVER_OPENS, "hall.toml:8 this key is inside a shape"]);
    let lit = |light: &str| {
        let storey = "[[storey]]\nz = 1.5\ngrid = ['#####', '#._.#', '#####']";
        let pillar = "legend.o = { wall = true, shape = 'round_pillar' }";
        Disk::new("##### #..o# #####", &format!("light = {{ at = {light} }}\n{pillar}\n{storey}"))
    };
    assert_warns(&lit("[1.5, 1.5, 1.45]"), &["hall.toml:7 this light is under the floor"]);
    assert_warns(&lit("[3.5, 1.5]"), &["hall.toml:7 this light is inside a shape"]);
    for open in ["[2.5, 1.5, 1.45]", "[1.5, 1.5, 2]", "[3.1, 1.1]"] {
        assert_warns(&lit(open), &[]);
    }
}
