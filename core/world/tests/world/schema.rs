//! The schema of a room's keys, against the reader.

use embercast_world::schema::{self, Section, cell, room, sequences, things};
use embercast_world::{Room, Source};

#[test]
fn the_reader_knows_each_key_of_the_schema_in_its_table() {
    let tables: [(&Section, &str); 18] = [
        (&room::ROOM, "KEY"),
        (&room::LAYER, "layer = { KEY }"),
        (&room::STOREY, "storey = { KEY }"),
        (&room::FOG_TABLE, "fog = { KEY }"),
        (&room::WATER_TABLE, "water = { KEY }"),
        (&cell::CELL, "legend.x = { KEY }"),
        (&cell::SHAPE_TABLE, "legend.x.shapes = { KEY }"),
        (&cell::FACES_TABLE, "legend.x.faces = { KEY }"),
        (&things::SPAWN, "spawn.start = { KEY }"),
        (&things::LIGHT, "light = { KEY }"),
        (&things::ENTITY, "entity = { KEY }"),
        (&things::PARTICLES, "particles = { KEY }"),
        (&sequences::CUTSCENE, "cutscene.a = { KEY }"),
        (&sequences::MARK, "cutscene.a.path = { KEY }"),
        (&sequences::DIALOGUE, "dialogue.a = { KEY }"),
        (&sequences::LINE, "dialogue.a.pages = { KEY }"),
        (&room::TEST_TABLE, "test = { KEY }"),
        (&room::FORBID_TABLE, "test.forbid = { KEY }"),
    ];
    assert_eq!(tables.len(), schema::SECTIONS.len());
    for (section, place) in tables {
        let is_known = |key: &str| {
            let text = place.replace("KEY", &format!("{key} = 1"));
            let problems = Room::parse(&Source::new("room.toml", text)).unwrap_err();
            !problems.to_string().contains("unknown key")
        };
        assert!(!is_known("zebra"), "{}", section.title);
        for key in section.keys() {
            assert!(is_known(key.name), "{}: {}", section.title, key.name);
        }
    }
}
