//! What a room file means.

use std::path::Path;

use embercast_world::units::{from_cells, from_degrees, from_number};
use embercast_world::{Cell, Colour, Compass, Lighting, Paint, Room, Slope, Source, Value};
use embercast_world::{Heights, Space, Spaces};
use gameplay_api::{Angle, CellPos, Fixed};

use crate::{room, text};

fn cell(room: &Room, x: i32, y: i32) -> &Cell {
    room.grid.get(CellPos { x, y }).unwrap()
}

fn texture(name: &str) -> Paint {
    Paint::Texture(name.into())
}

#[test]
fn the_built_in_characters_need_no_legend() {
    let room = room("##### #.D=# #####", "");
    assert_eq!((room.grid.width(), room.grid.height(), room.id.as_str()), (5, 3, "room"));
    assert_eq!(cell(&room, 0, 0).symbol(), '#');
    assert!(matches!(&cell(&room, 2, 1).door, Some(door) if door.manual && door.key.is_none()));
    assert_eq!(cell(&room, 3, 1).symbol(), '=');
    let open = cell(&room, 1, 1);
    assert_eq!(
        open.space,
        Space::open(Heights { low: Fixed::ZERO, high: Fixed::CELL, ..Heights::default() })
    );
    assert!(
        room.grid.get(CellPos { x: 5, y: 1 }).is_none() && room.grid.get(CellPos { x: -1, y: 1 }).is_none()
    );
}

#[test]
fn a_room_is_lit_if_it_has_light_unless_it_says_otherwise() {
    let light = "light = [{ at = [1, 1] }]";
    let cases = [
        (String::new(), Lighting::Classic),
        (light.to_owned(), Lighting::Lit),
        ("ambient = '#fff'".to_owned(), Lighting::Lit),
        (format!("{light}\nlighting = 'Classic'"), Lighting::Classic),
    ];
    for (keys, lighting) in cases {
        assert_eq!(room("... ...", &keys).lighting, lighting, "{keys}");
    }
}

#[test]
fn a_door_stands_between_the_walls_beside_it() {
    let room = room("####### #.D.... ###D### ....... #DDD###", "");
    let east_west = |x, y| matches!(&cell(&room, x, y).door, Some(door) if door.east_west);
    assert_eq!([(2, 1), (3, 2), (1, 4), (3, 4)].map(|(x, y)| east_west(x, y)), [true, false, false, false]);
}

#[test]
fn every_door_of_a_wide_doorway_hangs_the_same_way() {
    let room = room("....... ....... #DDDDD# .......", "");
    assert!((1..6).all(|x| matches!(&cell(&room, x, 2).door, Some(door) if !door.east_west)));
}

#[test]
fn a_layer_adds_keys_and_entities_and_its_keys_win() {
    let room = room(
        "#### #.^# ####",
        "legend = { '^' = { low = 0.25, high = 2 } }
         [[layer]]
         grid = ['....', '.gg.', '....']
         legend = { g = { entity = 'Guard', facing = 'west', high = 3, name = 'Bob', vars = { speed = 2 } } }",
    );
    assert_eq!(
        (cell(&room, 2, 1).space.foot(), cell(&room, 2, 1).space.top()),
        (from_cells(0.25), from_cells(3.0))
    );
    let guard = &room.entities[1];
    assert_eq!(
        (guard.kind.as_str(), guard.x, guard.y, guard.facing),
        ("guard", from_cells(2.5), from_cells(1.5), Angle::WEST)
    );
    assert_eq!(
        (guard.name.as_deref().unwrap().as_str(), &*guard.vars[0].value),
        ("bob", &Value::Number(from_number(2.0)))
    );
}

#[test]
fn cells_that_name_no_texture_take_those_of_the_floor_and_the_wall() {
    let legend =
        "[legend]\n'.' = { floor = 'Tiles', ceiling = 'sky' }\n'#' = { wall = '#F00' }\n'^' = { low = 0.5 }";
    let room = room("#### #.^# ####", legend);
    let step = cell(&room, 2, 1);
    assert_eq!((&*step.floor, &*step.side), (&texture("tiles"), &Paint::Flat(Colour::hex(0xff0000))));
    assert!(cell(&room, 1, 1).space.has_sky() && !step.space.has_sky());
}

#[test]
fn a_slope_climbs_toward_its_side_and_a_negative_rise_the_other_way() {
    let room = room(
        "#### #/v# ####",
        "[legend]\n'/' = { slope = 'north', rise = 0.5 }\nv = { slope = 0, rise = -0.5 }",
    );
    assert_eq!(room.grid.ground_on(from_cells(1.5), from_cells(1.25), 0).z, from_cells(0.375));
    assert_eq!(room.start().at.z, from_cells(0.25));
    let down = cell(&room, 2, 1);
    let slope = Some(Slope { toward: Compass::West, rise: from_cells(0.5) });
    assert_eq!(down.space, Space::open(Heights { low: from_cells(-0.5), slope, ..Heights::default() }));
}

#[test]
fn a_light_hangs_three_quarters_up_unless_it_has_a_height() {
    let room = room(
        "... ...",
        "light = [{ at = [1, 1] }, { at = [1, 1], z = 0.1, flicker = true }, { at = [1, 1, 0.5], pulse = 1.5 }]",
    );
    assert_eq!(
        room.lights.iter().map(|light| light.at.z).collect::<Vec<_>>(),
        [0.75, 0.1, 0.5].map(from_cells)
    );
    assert_eq!((room.lights[1].flicker, room.lights[2].pulse), (from_number(0.25), Some(90)));
}

#[test]
fn a_direction_is_a_compass_word_or_degrees() {
    for (written, degrees) in
        [("'SOUTH'", 90.0), ("'north-west'", 225.0), ("-90", 270.0), ("397.5", 37.5), ("'45'", 45.0)]
    {
        let room =
            room("... ...", &format!("entity = [{{ kind = 'prop', at = [1, 1], facing = {written} }}]"));
        assert_eq!(room.entities[0].facing, from_degrees(degrees), "{written}");
    }
}

#[test]
fn zero_scale_and_zero_health_mean_the_kinds_own() {
    let room = room("... ...", "[[entity]]\nkind = 'prop'\nat = [1, 1]\nscale = 0\nhealth = 0");
    assert_eq!((room.entities[0].scale, room.entities[0].health), (Fixed::ONE, None));
}

#[test]
fn a_cell_is_any_one_character() {
    let room =
        room("████ █é🌳█ ████", "[legend]\n'█' = { wall = true }\n'é' = {}\n'🌳' = { glass = 'bars' }");
    assert_eq!((room.grid.width(), cell(&room, 2, 1).symbol()), (4, '='));
}

#[test]
fn a_room_reads_the_same_however_it_was_saved() {
    let clean = text("#### #.D# ####", "name = 'Подвал'");
    let utf16 = |bytes: fn(u16) -> [u8; 2], mark: &str| {
        format!("{mark}{clean}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let forms = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        utf16(u16::to_le_bytes, "\u{feff}"),
        utf16(u16::to_be_bytes, "\u{feff}"),
        utf16(u16::to_le_bytes, ""),
        clean.replace("'''", "\"\"\"").into_bytes(),
        clean.replace("#.D#", "\t# . D\u{a0}#  \n").into_bytes(),
        clean.replace("grid", "Grid").replace("start", "START").into_bytes(),
    ];
    let meaning = |room: &Room| {
        (
            room.title.clone(),
            room.spawn("start").unwrap().at.value,
            room.grid.cells().map(|(_, cell)| cell.symbol()).collect::<Vec<_>>(),
        )
    };
    for form in forms {
        let read = Room::parse(&Source::decode(Path::new("room.toml"), &form).unwrap());
        assert_eq!(
            meaning(&read.unwrap()),
            meaning(&crate::parse(&clean).unwrap()),
            "{}",
            String::from_utf8_lossy(&form)
        );
    }
}
