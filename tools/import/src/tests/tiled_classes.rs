//! The default values of classes, which are in a map's `.tiled-project`.

use embercast_world::Value;
use serde_json::json;

use super::*;

fn class(name: &str, uses: &[&str], members: serde_json::Value) -> serde_json::Value {
    json!({"type": "class", "name": name, "useAs": uses, "members": members})
}

fn project(classes: &[serde_json::Value]) -> String {
    json!({"folders": ["."], "propertyTypes": classes}).to_string()
}

fn guards() -> serde_json::Value {
    let members = json!([
        {"name": "facing", "type": "string", "value": "west"},
        {"name": "link", "type": "object", "value": 0},
        {"name": "sprite", "type": "string", "value": "biter"},
        {"name": "vars", "type": "class", "propertyType": "Orders", "value": {"worth": 7}},
    ]);
    class("guard", &["object"], members)
}

fn orders() -> serde_json::Value {
    let members = json!([
        {"name": "worth", "type": "int", "value": 1},
        {"name": "rest", "type": "int", "value": 30},
    ]);
    class("Orders", &["property"], members)
}

fn number(room: &Room, entity: usize, name: &str) -> f64 {
    match *room.entities[entity].vars.iter().find(|var| *var.name == name).unwrap().value {
        Value::Number(number) => units::to_number(number),
        ref other => panic!("{other:?}"),
    }
}

#[test]
fn an_object_has_its_classs_values_unless_it_has_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tiled-project", project(&[guards(), orders()]));
    let objects = r#"<objectgroup>
<object id="1" type="guard" x="24" y="8"/>
<object id="2" type="guard" x="40" y="8" rotation="90"><properties>
<property name="sprite" value=""/>
<property name="vars" type="class" propertytype="Orders"><properties><property name="rest" type="int" value="5"/></properties></property>
</properties></object></objectgroup>"#;
    let (room, report) = sandbox.import(&map([4, 1], "", objects));
    assert!(report.left_out.is_empty(), "{:?}", report.left_out);
    assert_says(&report.notes.concat(), "a.tiled-project");
    let facings: Vec<f64> = room.entities.iter().map(|it| units::to_degrees(it.facing)).collect();
    assert_eq!(facings, [180.0, 90.0]);
    let sprites: Vec<_> =
        room.entities.iter().map(|it| it.sprite.as_ref().map(|name| name.as_str())).collect();
    assert_eq!(sprites, [Some("biter"), None]);
    assert_eq!([number(&room, 0, "worth"), number(&room, 0, "rest")], [7.0, 30.0]);
    assert_eq!([number(&room, 1, "worth"), number(&room, 1, "rest")], [7.0, 5.0]);
}

#[test]
fn maps_layers_and_tiles_have_classes_too_but_only_those_meant_for_them() {
    let sandbox = Sandbox::new();
    let classes = [
        class("Level", &["map"], json!([{"name": "name", "type": "string", "value": "The cellar"}])),
        class("Tall", &["layer"], json!([{"name": "high", "type": "float", "value": 2.5}])),
        class("Gate", &["tile"], json!([{"name": "door", "type": "bool", "value": true}])),
        class("Pane", &["object"], json!([{"name": "glass", "type": "bool", "value": true}])),
    ];
    sandbox.write("a.tiled-project", project(&classes));
    let tiles = r#"<tile id="1" type="Gate"/><tile id="2" class="Pane"/>"#;
    let layers = layer(r#"name="floor" class="Tall""#, "1,1,1,1") + &layer(r#"name="walls""#, "0,1,2,3");
    let text = map([4, 1], tiles, &layers).replace("<map ", r#"<map class="Level" "#);
    sandbox.write("maps/cellar.tmx", text.replace("sheet.png", "../sheet.png"));
    sandbox.try_import("maps/cellar.tmx", &[], false).unwrap();
    let room = sandbox.room("cellar");
    assert_eq!(shapes(&room), ".#D#");
    assert_eq!(room.title.as_deref(), Some("The cellar"));
    assert_eq!(units::to_cells(cell(&room, 0, 0).space.top()), 2.5);
}

#[test]
fn a_json_maps_bare_members_get_their_types_from_the_class() {
    let sandbox = Sandbox::new();
    let members = json!([
        {"name": "color", "type": "color", "value": ""},
        {"name": "distance", "type": "float", "value": 9},
    ]);
    sandbox.write("a.tiled-project", project(&[class("Fog", &["property"], members)]));
    let fog = json!({"name": "fog", "type": "class", "propertytype": "Fog", "value": {"color": "#ff102030"}});
    let map = json!({"type": "map", "width": 2, "height": 1, "tilewidth": 16, "tileheight": 16, "properties": [fog]});
    sandbox.write("cellar.json", map.to_string());
    sandbox.try_import("cellar.json", &[], false).unwrap();
    assert_says(&sandbox.read("game/rooms/cellar.toml"), r##"fog = { color = "#102030", distance = 9 }"##);
}

#[test]
fn defaults_that_cannot_be_found_are_listed() {
    let fog = r#"<properties><property name="fog" type="class" propertytype="Fog"/></properties>"#;
    let (_, report) = Sandbox::new().import(&map([2, 1], "", fog));
    assert_lists(&report, "class `Fog`", "--project");
}

#[test]
fn of_two_projects_one_must_be_named() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tiled-project", project(&[orders()]));
    sandbox.write("b.tiled-project", project(&[guards()]));
    let text = map([4, 1], "", r#"<objectgroup><object id="1" type="guard" x="24" y="8"/></objectgroup>"#);
    assert_says(&sandbox.refusal(&text), "--project");
    let options = TiledOptions { walls: Vec::new(), project: Some(sandbox.path("b.tiled-project")) };
    let destination = Destination { folder: &sandbox.path("game"), force: false, progress: &|_| {} };
    import_tiled(&sandbox.path("cellar.tmx"), &options, &destination, open).unwrap();
    assert_eq!(units::to_degrees(sandbox.room("cellar").entities[0].facing), 180.0);
}

#[test]
fn a_damaged_or_endless_project_is_refused_by_name() {
    let holding = |name: &str, inner: &str| {
        let member =
            |index| json!({"name": format!("m{index}"), "type": "class", "propertyType": inner, "value": {}});
        class(name, &["property"], (0..10).map(member).collect())
    };
    let tower: Vec<_> =
        (0..12).map(|level| holding(&format!("c{level}"), &format!("c{}", level + 1))).collect();
    for (text, why) in [
        ("{\"folders\": [".to_owned(), "not valid JSON"),
        (project(&[holding("Loop", "Loop")]), "inside itself"),
        (project(&[json!({"name": "Odd", "type": "struct"})]), "\"Odd\" is \"struct\""),
        (project(&tower), "limit of 100000 values"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("a.tiled-project", text);
        let said = sandbox.refusal(&map([2, 1], "", ""));
        assert_says(&said, "a.tiled-project");
        assert_says(&said, why);
    }
}

#[test]
fn an_enum_that_is_stored_as_a_number_gives_its_word_wherever_one_will_do() {
    let sandbox = Sandbox::new();
    let ways =
        json!({"type": "enum", "name": "Way", "storageType": "int", "values": ["east", "south", "west"]});
    let members = json!([{"name": "facing", "type": "int", "propertyType": "Way", "value": 2}]);
    sandbox.write("a.tiled-project", project(&[ways, class("guard", &["object"], members)]));
    let objects = r#"<objectgroup><object id="1" type="guard" x="24" y="8"/>
<object id="2" type="guard" x="40" y="8"><properties>
<property name="facing" type="int" propertytype="Way" value="1"/>
<property name="vars.worth" type="int" propertytype="Way" value="2"/>
</properties></object></objectgroup>"#;
    let (room, report) = sandbox.import(&map([4, 1], "", objects));
    assert!(report.left_out.is_empty(), "{:?}", report.left_out);
    let facings: Vec<f64> = room.entities.iter().map(|it| units::to_degrees(it.facing)).collect();
    assert_eq!(facings, [180.0, 90.0]);
    assert_eq!(number(&room, 1, "worth"), 2.0);
}
