//! How a Tiled map's tile layers become cells and textures.

use super::*;

fn tile(id: u32, words: &str) -> String {
    format!(r#"<tile id="{id}">{}</tile>"#, properties(words))
}

#[test]
fn a_layers_name_class_or_group_gives_its_role() {
    let sandbox = Sandbox::new();
    let walls = format!(r#"<group name="WALLS">{}</group>"#, layer(r#"name="outer""#, "1,0,0"));
    let layers = [
        layer(r#"name="Floor""#, "2,2,0"),
        walls,
        layer(r#"name="up" class="Ceiling" visible="0""#, "0,3,0"),
    ];
    let (room, report) = sandbox.import(&map([3, 1], "", &layers.concat()));
    assert_eq!(shapes(&room), "#..");
    assert_eq!(sandbox.quarters(&cell(&room, 0, 0).face), TILES[0]);
    assert_eq!(sandbox.quarters(&cell(&room, 1, 0).floor), TILES[1]);
    assert_eq!(sandbox.quarters(&cell(&room, 1, 0).ceiling), TILES[2]);
    assert_eq!(report.left_out, []);
}

#[test]
fn with_no_roles_all_is_floor_until_walls_are_chosen() {
    let sandbox = Sandbox::new();
    let layers = layer(r#"name="Ground""#, "2,2,2") + &layer(r#"name="Rocks""#, "0,0,1");
    let (room, report) = sandbox.import(&map([3, 1], "", &layers));
    assert_eq!(shapes(&room), "...");
    assert_says(&report.notes.concat(), "--walls");

    sandbox.try_import("cellar.tmx", &["rocks"], false).unwrap();
    assert_eq!(shapes(&sandbox.room("cellar")), "..#");
    assert_says(
        &sandbox.try_import("cellar.tmx", &["Rock"], false).unwrap_err().to_string(),
        "did you mean `Rocks`",
    );
}

#[test]
fn an_infinite_map_with_chunks_at_negative_positions_is_shifted() {
    let chunk = |x, y, tiles| format!(r#"<chunk x="{x}" y="{y}" width="2" height="2">{tiles}</chunk>"#);
    let chunks = chunk(-18, -2, "0,1,0,0") + &chunk(-16, 0, "0,2,0,0");
    let layers = format!(
        r#"<layer name="walls" width="9" height="9"><data encoding="csv">{chunks}</data></layer>
        <objectgroup><object id="1" class="start" x="-248" y="-8"><point/></object></objectgroup>"#
    );
    let (room, report) =
        Sandbox::new().import(&map([9, 9], "", &layers).replace("<map ", r#"<map infinite="1" "#));
    assert_eq!(shapes(&room), "#.. ... ..#");
    assert_eq!(start(&room), [1.5, 1.5, 0.0]);
    assert_says(&report.notes.concat(), "-17, -2");
}

#[test]
fn a_flipped_tile_is_the_right_tile_turned_the_right_way() {
    let [horizontal, vertical, diagonal, hexagonal] = [31, 30, 29, 28].map(|bit| 1u32 << bit);
    let cases = [
        (horizontal, [GREEN, RED, WHITE, BLUE]),
        (vertical, [BLUE, WHITE, RED, GREEN]),
        (diagonal, [RED, BLUE, GREEN, WHITE]),
        // A quarter turn clockwise.
        (diagonal | horizontal, [BLUE, RED, WHITE, GREEN]),
        (hexagonal, TILES[2]),
    ];
    let row: String = cases.iter().map(|(flags, _)| format!("{},", flags | 3)).collect();
    let sandbox = Sandbox::new();
    let (room, _) = sandbox.import(&map([6, 1], "", &layer(r#"name="walls""#, &(row + "0"))));
    for (x, (_, quarters)) in (0..).zip(cases) {
        assert_eq!(sandbox.quarters(&cell(&room, x, 0).face), quarters, "cell {x}");
    }
}

#[test]
fn stacked_tiles_make_one_texture_with_their_layers_tints() {
    let sandbox = Sandbox::new();
    let layers = layer(r##"name="floor" tintcolor="#00ffff""##, "3") + &layer(r#"name="moss""#, "4");
    let (room, _) = sandbox.import(&map([1, 1], "", &layers));
    assert_eq!(sandbox.quarters(&cell(&room, 0, 0).floor), [BLUE, GREEN, BLUE, [0, 255, 255, 255]]);
}

#[test]
fn margins_spacing_and_a_clear_colour_are_honoured() {
    let sandbox = Sandbox::new();
    let text = map([1, 1], "", &layer(r#"name="floor""#, "2")).replace(
        r#"tilewidth="16" tileheight="16" tilecount="4" columns="4""#,
        r#"tilewidth="8" tileheight="8" margin="4" spacing="24""#,
    );
    let (room, _) = sandbox.import(&text.replace("<image ", r#"<image trans="00ff00" "#));
    assert_eq!(sandbox.quarters(&cell(&room, 0, 0).floor), [RED, CLEAR, BLUE, WHITE]);
}

#[test]
fn properties_of_tiles_and_layers_are_cell_keys() {
    let tiles = tile(1, "door:bool=true Key=gold") + &tile(2, "glass=true") + &tile(3, "push:bool=true");
    let floor = layer(r#"name="floor""#, "0,0,0,0,1")
        .replace("<data", &(properties("low=0.25 high:int=2") + "<data"));
    let sandbox = Sandbox::new();
    let (room, report) =
        sandbox.import(&map([5, 1], &tiles, &(floor + &layer(r#"name="walls""#, "1,2,3,4,0"))));
    assert_eq!(shapes(&room), "#D=?.");
    assert!(matches!(&cell(&room, 1, 0).door, Some(door) if door.key.as_ref().unwrap().value == "gold"));
    assert_eq!(sandbox.quarters(&cell(&room, 1, 0).face), TILES[1]);
    assert_eq!(
        [cell(&room, 4, 0).space.foot(), cell(&room, 4, 0).space.top()].map(units::to_cells),
        [0.25, 2.0]
    );
    assert_eq!(report.left_out, []);
}

#[test]
fn a_property_that_the_game_refuses_is_listed_and_the_rest_stay() {
    let tiles = tile(0, "tile=belt facing=south vars.nonsense:int=1 hihg:int=2 key=gold")
        + &tile(1, "low:float=3 floor=nowhere tile=treacle");
    let sandbox = Sandbox::new();
    let (room, report) = sandbox.import(&map([2, 1], &tiles, &layer(r#"name="floor""#, "1,2")));
    assert_eq!(cell(&room, 0, 0).tile.as_ref().unwrap().value, "belt");
    assert_eq!(sandbox.quarters(&cell(&room, 1, 0).floor), TILES[1]);
    assert_lists(&report, "`hihg` of tile 0 in tileset `sheet`", "did you mean `high`");
    assert_lists(&report, "`vars.nonsense`", "unknown variable");
    assert_lists(&report, "`key`", "needs `door`");
    assert_lists(&report, "`low`", "above the ceiling");
    assert_lists(&report, "`floor`", "unknown texture `nowhere`");
    assert_lists(&report, "`tile` of tile 1", "unknown tile `treacle`");
    assert_eq!(report.left_out.len(), 6);
}

#[test]
fn a_portal_waits_until_its_room_has_been_imported() {
    let sandbox = Sandbox::new();
    let cellar = map([2, 1], &tile(0, "portal:file=../maps/yard.tmx"), &layer(r#"name="walls""#, "1,0"));
    let (room, report) = sandbox.import(&cellar);
    assert_eq!(shapes(&room), "..");
    assert_lists(&report, "`portal`", "unknown room `yard`");

    sandbox.write("yard.tmx", map([1, 1], "", ""));
    sandbox.try_import("yard.tmx", &[], false).unwrap();
    assert_eq!(shapes(&sandbox.import(&cellar).0), "O.");
}

#[test]
fn a_maps_properties_are_the_rooms_and_their_text_stays_text() {
    let title = "a'''b&quot;&#10;[spawn.x]\\";
    let keys = properties(&format!("name={title} ambient:color=#ff102030 grid=# fog:color="));
    let (room, report) = Sandbox::new().import(&map([1, 1], "", &keys));
    assert_eq!(room.title.as_deref(), Some("a'''b\"\n[spawn.x]\\"));
    assert_eq!(room.ambient.rgb, [0x10, 0x20, 0x30]);
    assert_lists(&report, "`grid` of the map", "itself");
    assert_eq!(report.left_out.len(), 1);
}

#[test]
fn what_a_room_has_no_place_for_is_listed() {
    let tiles =
        r#"<tile id="0"><animation><frame tileid="1" duration="9"/></animation><objectgroup/></tile>"#;
    let layers = [
        r#"<imagelayer name="mist"><image source="mist.png"/></imagelayer>"#.to_owned(),
        layer(r#"name="sketch" visible="0""#, "2,2,2"),
        layer(r#"name="walls" offsetx="15""#, "1,77,1"),
    ];
    let (room, report) = Sandbox::new().import(&map([3, 1], tiles, &layers.concat()));
    assert_eq!(shapes(&room), ".##");
    for (what, why) in [
        ("`mist`", "image layer"),
        ("`sketch`", "hidden"),
        ("offset of layer `walls`", "nearest"),
        ("part of layer `walls`", "off the map"),
        ("animation of tile 0", "still"),
        ("collision shapes", "as a whole"),
        ("picture of tile 76", "stock"),
    ] {
        assert_lists(&report, what, why);
    }
}

#[test]
fn there_is_a_character_for_every_cell_of_the_largest_room() {
    let mut grid = crate::drawing::Drawing::new(256);
    (0..256 * 256).for_each(|cell: i64| grid.push(crate::keys::Keys::default().with("name", cell), ""));
    let marks: std::collections::HashSet<char> =
        grid.marks(crate::drawing::Sort::Ground).into_iter().collect();
    assert_eq!(marks.len(), 256 * 256);
    assert!(marks.iter().all(|mark| !mark.is_whitespace() && !"'#.D=".contains(*mark)));
}

#[test]
fn the_room_is_laid_out_for_people() {
    let sandbox = Sandbox::new();
    let layers =
        layer(r#"name="floor""#, "2,2,2,2,2 2,2,2,2,2") + &layer(r#"name="walls""#, "1,1,1,3,1 0,0,4,0,1");
    let objects = r#"<objectgroup><object class="start" x="8" y="24"/><object class="light" x="16" y="20"/></objectgroup>"#;
    sandbox.import(&map([5, 2], &tile(3, "door:bool=true"), &(layers + objects)));
    let expected = r##"# Imported from cellar.tmx.
format = 1

grid = '''
# # # W #
. . D . #
'''

light = [
  { at = [1, 1.25] },
]

[legend]
"." = { floor = "cellar-sheet_1" }
"#" = { wall = "cellar-sheet_0" }
W = { wall = "cellar-sheet_2" }
D = { door = "cellar-sheet_3" }

[spawn.start]
at = [0.5, 1.5]
"##;
    assert_eq!(sandbox.read("game/rooms/cellar.toml"), expected);
}
