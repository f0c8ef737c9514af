//! How a Tiled map's objects become spawns, lights and entities.

use gameplay_api::Number;

use super::*;

/// An open map of 4 × 4 cells, with a wall in its north-west corner.
fn with_objects(tiles: &str, objects: &str) -> String {
    let walls = layer(r#"name="walls""#, "1,0,0,0 0,0,0,0 0,0,0,0 0,0,0,0");
    map([4, 4], tiles, &format!("{walls}<objectgroup>{objects}</objectgroup>"))
}

#[test]
fn a_tile_object_lands_where_tiled_shows_it() {
    let objects = r#"<object gid="3" x="32" y="32" width="16" height="16"/>
        <object gid="3" x="0" y="64" width="32" height="16"/>
        <object gid="3" x="32" y="32" width="16" height="16" rotation="90"/>
        <object gid="3" x="48" y="16"/>"#;
    let sandbox = Sandbox::new();
    let (room, _) = sandbox.import(&with_objects("", objects));
    assert_eq!(
        entities(&room),
        [("prop", 2.5, 1.5), ("prop", 1.0, 3.5), ("prop", 2.5, 2.5), ("prop", 3.5, 0.5)]
    );
    let wide =
        sandbox.picture(&format!("sprites/{}/idle_0", room.entities[1].sprite.as_ref().unwrap().value));
    assert_eq!((wide.dimensions(), wide[(255, 0)].0), ((256, 128), GREEN));
}

#[test]
fn a_tilesets_alignment_and_offset_and_a_groups_offset_move_an_object() {
    let objects = r#"<group offsetx="16"><objectgroup offsety="16">
        <object gid="3" x="0" y="0" width="16" height="16"/></objectgroup></group>"#;
    let text = map([4, 4], r#"<tileoffset x="4" y="8"/>"#, objects);
    let (room, _) =
        Sandbox::new().import(&text.replace("<tileset ", r#"<tileset objectalignment="topleft" "#));
    assert_eq!(entities(&room), [("prop", 1.75, 2.0)]);
}

#[test]
fn a_class_makes_a_spawn_a_light_or_an_entity() {
    let objects = format!(
        r#"<object class="spawn" name="Back Gate" x="56" y="56"><point/></object>
        <object type="Start" x="32" y="16" width="16" height="16" rotation="90"/>
        <object class="light" x="0" y="0" width="64" height="64">{}<ellipse/></object>
        <object class="crate" name="box" x="48" y="0">{}<polygon points="0,0 16,0 8,16"/></object>"#,
        properties("color:color=#ffff8000 intensity:float=0.1"),
        properties("health=7 facing=north"),
    );
    let sandbox = Sandbox::new();
    let (room, report) = sandbox.import(&with_objects("", &objects));
    assert_eq!(start(&room), [1.5, 1.5, 90.0]);
    assert!(room.spawn("back gate").is_some());
    assert_eq!((room.lights[0].colour.rgb, units::to_cells(room.lights[0].radius)), ([255, 128, 0], 2.0));
    assert_says(&sandbox.read("game/rooms/cellar.toml"), "intensity = 0.1 ");
    assert_eq!(entities(&room), [("crate", 3.5, 0.5)]);
    assert_eq!(
        (room.entities[0].health, units::to_degrees(room.entities[0].facing)),
        (Some(Number::from_int(7)), 270.0)
    );
    assert_eq!((report.left_out, report.notes), (vec![], vec![]));
}

#[test]
fn an_unknown_class_is_a_prop_if_it_has_an_image_and_is_listed() {
    let objects = r#"<object id="1" class="dragon" gid="2" x="16" y="32"/><object id="2" class="wyrm" x="40" y="40"/>
        <object id="3" gid="3" x="32" y="16"/>"#;
    let sandbox = Sandbox::new();
    let (room, report) = sandbox.import(&with_objects(r#"<tile id="2" type="crate"/>"#, objects));
    assert_eq!(entities(&room), [("prop", 1.5, 1.5), ("crate", 2.5, 0.5)]);
    assert_eq!(room.entities.iter().map(|placed| placed.sprite.is_some()).collect::<Vec<_>>(), [true, false]);
    assert_lists(&report, "class of object 1", "unknown kind `dragon`");
    assert_lists(&report, "object 2", "unknown kind `wyrm`");
    assert_eq!(report.pictures, 2, "the wall and the dragon, and not the crate's mark");
}

#[test]
fn an_object_that_does_not_fit_is_moved_or_listed() {
    let objects = r#"<object id="1" class="prop" x="-1" y="8"/><object id="2" class="prop" x="64" y="8"/>
        <object id="3" class="crate" x="8" y="8"/><object id="4" class="crate" x="17" y="8"/>
        <object id="5" x="40" y="40"/><object id="6" class="start" x="8" y="8"/>
        <object id="7" class="spawn" x="40" y="40"/>"#;
    let (room, report) = Sandbox::new().import(&with_objects("", objects));
    assert_eq!(entities(&room), [("crate", 1.5, 0.5)]);
    for (what, why) in [
        ("object 1", "off the map"),
        ("object 2", "off the map"),
        ("object 3", "inside something solid"),
        ("place of object 4", "moved to the middle"),
        ("object 5", "no class"),
        ("object 6", "inside a wall"),
        ("object 7", "earlier spawn"),
    ] {
        assert_lists(&report, what, why);
    }
    assert!(
        !report.left_out.iter().any(|it| it.what == "the place of object 3"),
        "it was not moved, but dropped"
    );
}

#[test]
fn with_no_start_an_open_cell_that_the_player_fits_in_is_picked() {
    let low = format!(r#"<tile id="1">{}</tile>"#, properties("high:float=0.25"));
    let layers = layer(r#"name="floor""#, "2,2,2,0,3,0") + &layer(r#"name="walls""#, "0,0,0,1,0,0");
    let (room, report) = Sandbox::new().import(&map([6, 1], &low, &layers));
    assert_eq!(start(&room), [4.5, 0.5, 0.0]);
    assert_says(&report.notes.concat(), "starts at 4.5, 0.5");
    assert_says(&Sandbox::new().refusal(&map([1, 1], "", &layer(r#"name="walls""#, "1"))), "no open cell");
}

#[test]
fn a_template_gives_what_the_object_does_not() {
    let sandbox = Sandbox::new();
    let template = format!(
        r#"<template><object type="crate" template="box.tx">{}</object></template>"#,
        properties("health:int=5")
    );
    sandbox.write("box.tx", template);
    let objects = format!(
        r#"<object template="box.tx" x="24" y="24"/><object template="box.tx" class="shell" x="56" y="56">{}</object>"#,
        properties("health:int=9")
    );
    let (room, _) = sandbox.import(&with_objects("", &objects));
    assert_eq!(entities(&room), [("crate", 1.5, 1.5), ("shell", 3.5, 3.5)]);
    assert_eq!(
        [room.entities[0].health, room.entities[1].health],
        [5, 9].map(|it| Some(Number::from_int(it)))
    );
}

#[test]
fn a_link_to_an_object_with_no_name_gives_it_one() {
    let link = properties("link:object=2");
    let objects = format!(
        r#"<object id="1" class="prop" x="24" y="24">{link}</object><object id="2" class="prop" x="40" y="8"/>"#
    );
    let (room, report) = Sandbox::new().import(&with_objects("", &objects));
    assert_eq!(room.entities[0].link.as_ref().unwrap().value, room.entities[1].name.as_ref().unwrap().value);
    assert_eq!(report.left_out, []);
}

#[test]
fn a_projects_own_kinds_count_at_the_next_import() {
    let sandbox = Sandbox::new();
    let vars = format!(
        r#"<properties><property name="vars" type="class">{}</property></properties>"#,
        properties("fire:int=3")
    );
    let text = with_objects("", &format!(r#"<object class="dragon" x="40" y="40">{vars}</object>"#));
    assert_eq!(entities(&sandbox.import(&text).0), []);
    sandbox.write("game/scripts/dragon.gob", "kind dragon : prop { var fire = 1 }");
    let (room, _) = sandbox.import(&text);
    assert_eq!(entities(&room), [("dragon", 2.5, 2.5)]);
    assert_eq!(room.entities[0].vars[0].name.value, "fire");
}

#[test]
fn the_example_imports_whole() {
    let sandbox = Sandbox::new();
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/tiled/crypt.tmx");
    let report = sandbox.try_import(example.to_str().unwrap(), &[], false).unwrap();
    assert_eq!((report.left_out, report.notes), (vec![], vec![]));
    assert!(!sandbox.room("crypt").lights.is_empty());
}

#[test]
fn a_triggers_rectangle_is_covered_whole() {
    let objects = format!(
        r#"<object class="start" x="8" y="56"/>
        <object class="trigger" x="32" y="0" width="16" height="64">{}</object>"#,
        properties("do=win")
    );
    let sandbox = Sandbox::new();
    sandbox.import(&with_objects("", &objects));
    assert_eq!(["20 forward", "30 forward"].map(|moves| sandbox.play("cellar", moves).won()), [false, true]);
}

#[test]
fn a_body_on_the_start_goes_and_the_start_stays() {
    let objects = r#"<object id="1" class="start" x="24" y="24"/><object id="2" class="barrel" x="26" y="24"/>
        <object id="3" class="barrel" x="56" y="56" visible="0"/>"#;
    let (room, report) = Sandbox::new().import(&with_objects("", objects));
    assert_eq!((start(&room), entities(&room)), ([1.5, 1.5, 0.0], vec![("barrel", 3.5, 3.5)]));
    assert_lists(&report, "object 2", "where the player starts");
    assert_says(&report.notes.concat(), "Hidden objects");
}

#[test]
fn a_spawn_that_stands_in_for_the_start_is_said_to() {
    let (_, report) =
        Sandbox::new().import(&with_objects("", r#"<object class="spawn" name="gate" x="24" y="24"/>"#));
    assert_says(&report.notes.concat(), "no start, so the player starts at the spawn `gate`");
}
