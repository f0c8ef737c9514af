//! Each way that Tiled saves a map gives the same room, and a damaged map gives an error.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use proptest::prelude::*;
use proptest::sample::Index;

use super::*;

const WALLS: [u32; 6] = [1, 0, 3, 0, 2, 0];

fn packed(compression: &str, tiles: &[u32]) -> String {
    let bytes: Vec<u8> = tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect();
    let mut out = Vec::new();
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut out, Default::default()).write_all(&bytes).unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut out, Default::default()).write_all(&bytes).unwrap(),
        "zstd" => {
            ruzstd::encoding::compress(&bytes[..], &mut out, ruzstd::encoding::CompressionLevel::Fastest)
        }
        _ => out = bytes,
    }
    STANDARD.encode(out)
}

fn with_data(data: &str) -> String {
    map([3, 2], "", &format!(r#"<layer name="walls" width="3" height="2">{data}</layer>"#))
}

fn base64(compression: &str, tiles: &[u32]) -> String {
    with_data(&format!(
        "<data encoding='base64' compression='{compression}'>\n  {}\n</data>",
        packed(compression, tiles)
    ))
}

/// The room's text, after the line that names the map's file.
fn imported(sandbox: &Sandbox, file: &str, bytes: impl AsRef<[u8]>) -> String {
    sandbox.write(file, bytes);
    sandbox.try_import(file, &[], false).unwrap_or_else(|problems| panic!("{problems}"));
    sandbox.read("game/rooms/cellar.toml").split_once('\n').unwrap().1.to_owned()
}

#[test]
fn every_encoding_gives_the_same_room() {
    let csv = with_data("<data encoding='csv'>1,0,3,\n0,2,0</data>");
    let (room, _) = Sandbox::new().import(&csv);
    assert_eq!(shapes(&room), "#.# .#.");
    let mut files: Vec<Vec<u8>> =
        ["", "zlib", "gzip", "zstd"].map(|packing| base64(packing, &WALLS).into()).into();
    files.push(
        with_data("<data><tile gid='1'/><tile/><tile gid='3'/><tile/><tile gid='2'/><tile gid='0'/></data>")
            .into(),
    );
    files.push(format!("\u{feff}<?xml version='1.0'?>\r\n<!-- é -->{}", csv.replace('\n', "\r\n")).into());
    files.push(format!("\u{feff}{csv}").encode_utf16().flat_map(u16::to_le_bytes).collect());
    files.push(csv.replace("orthogonal", "Orthogonal").into());
    files.push(csv.replace("sheet.png", ".\\SHEET.PNG").into());
    let expected = imported(&Sandbox::new(), "cellar.tmx", &csv);
    for (number, file) in files.iter().enumerate() {
        assert_eq!(imported(&Sandbox::new(), "cellar.tmx", file), expected, "file {number}");
    }
}

fn rich_xml() -> String {
    let tile = format!(r#"<tile id="1">{}</tile>"#, properties("door:bool=true key=gold"));
    let layers = format!(
        r#"{}<group name="walls">{}</group><objectgroup>
        <object id="1" type="start" x="8" y="24"><point/></object>
        <object id="2" type="obstacle" gid="3" x="32" y="32" width="16" height="16"/>
        <object id="3" type="shell" x="16" y="0">{}<polygon points="0,0 16,16"/></object></objectgroup>"#,
        properties("name=Cellar"),
        layer(r#"name="inner""#, "1,0,3 0,2,0"),
        properties("vars.kick:float=2.5"),
    );
    map([3, 2], &tile, &layers)
}

const JSON_TILESET: &str = r#"{"type": "tileset", "name": "sheet", "tilewidth": 16, "tileheight": 16, "columns": 4,
    "image": "../sheet.png", "imagewidth": 64, "imageheight": 16, "tiles": [{"id": 1, "properties": [
        {"name": "door", "type": "bool", "value": true}, {"name": "key", "type": "string", "value": "gold"}]}]}"#;
const JSON_TEMPLATE: &str = r#"{"type": "template", "object": {"type": "obstacle", "gid": 3, "width": 16, "height": 16},
    "tileset": {"firstgid": 1, "source": "sheet.tsj"}}"#;

fn rich_json(sandbox: &Sandbox, data: &str) -> String {
    sandbox.write("parts/sheet.tsj", JSON_TILESET);
    sandbox.write("parts/pillar.tj", JSON_TEMPLATE);
    format!(
        r#"{{"type": "map", "orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16,
        "layers": [
          {{"type": "group", "name": "walls", "layers": [{{"type": "tilelayer", "width": 3, "height": 2, {data}}}]}},
          {{"type": "objectgroup", "visible": true, "objects": [
            {{"id": 1, "type": "start", "x": 8, "y": 24.0, "point": true}},
            {{"id": 2, "template": "parts/pillar.tj", "x": 32, "y": 32}},
            {{"id": 3, "class": "shell", "x": 16, "y": 0, "polygon": [{{"x": 0, "y": 0}}, {{"x": 16, "y": 16}}],
              "properties": [{{"name": "vars", "type": "class", "value": {{"kick": 2.5}}}}]}}]}}],
        "properties": [{{"name": "name", "type": "string", "value": "Cellar"}}],
        "tilesets": [{{"firstgid": 1, "source": "parts/sheet.tsj"}}]}}"#
    )
}

#[test]
fn json_gives_the_same_room_as_xml() {
    let expected = imported(&Sandbox::new(), "cellar.tmx", rich_xml());
    assert_says(&expected, "kick = 2.5");
    let plain = format!(r#""data": {WALLS:?}"#);
    let zipped =
        format!(r#""encoding": "base64", "compression": "zlib", "data": "{}""#, packed("zlib", &WALLS));
    let chunks = format!(r#""chunks": [{{"x": 0, "y": 0, "width": 3, "height": 2, {plain}}}]"#);
    for (data, infinite) in [(&plain, false), (&zipped, false), (&chunks, true)] {
        let sandbox = Sandbox::new();
        let text = rich_json(&sandbox, data).replacen('{', &format!(r#"{{"infinite": {infinite}, "#), 1);
        assert_eq!(imported(&sandbox, "cellar.tmj", text), expected);
    }
}

#[test]
fn a_collection_of_images_is_a_tileset_too() {
    let sandbox = Sandbox::new();
    let tileset = r#"<tileset firstgid="10" name="loose" tilewidth="16" tileheight="16" columns="0">
        <tile id="5" x="32" y="0" width="16" height="16"><image source="sheet.png" width="64" height="16"/></tile></tileset>"#;
    let (room, _) = sandbox.import(&map([1, 1], "", &(layer(r#"name="floor""#, "15") + tileset)));
    assert_eq!(sandbox.quarters(&cell(&room, 0, 0).floor), TILES[2]);
}

#[test]
fn a_map_that_cannot_be_imported_is_refused_with_the_cause() {
    let good = base64("zlib", &WALLS);
    let far = r#"<data encoding="csv"><chunk x="0" y="0" width="1" height="1">1</chunk>
        <chunk x="4096" y="0" width="1" height="1">1</chunk></data>"#;
    let endless = with_data(far).replace("<map ", r#"<map infinite="1" "#);
    let full = format!(
        r#"<layer width="256" height="256"><data encoding="base64" compression="zlib">{}</data></layer>"#,
        packed("zlib", &vec![0; 256 * 256])
    );
    for (text, cause) in [
        (good.replace("orthogonal", "hexagonal"), "this map is hexagonal"),
        (map([257, 1], "", ""), "257 × 1 cells, over the limit of 256 × 256"),
        (endless.clone(), "4097 × 1 cells, over the limit"),
        (endless.replace("4096", "2147483647"), "cells from the origin"),
        (map([256, 256], "", &full.repeat(65)), "limit of 64 layers"),
        (base64("zlib", &WALLS[..5]), "layer `walls` has 6 cells, but tiles for only 5"),
        (base64("zstd", &vec![0; 100_000]), "more tiles than its 6 cells"),
        (good.replace("zlib", "lzma"), "unknown compression `lzma`"),
        (with_data("<data encoding='csv'>1,0,x,0,2,0</data>"), "cellar.tmx:4:"),
        (good.replace(r#"firstgid="1""#, r#"firstgid="2""#), "tile 1, which is in none"),
        (good.replace("sheet.png", "gone.png"), "gone.png"),
        (good.replace("sheet.png", "cellar.tmx"), "neither a PNG nor a JPEG"),
        (map([1, 1], "", r#"<tileset firstgid="9" source="gone.tsx"/>"#), "gone.tsx"),
        (
            map([1, 1], "", r#"<objectgroup><object id="7" x="1,5"/></objectgroup>"#),
            "`x` of object 7 should be a number",
        ),
        (map([1, 1], "", &"<group>".repeat(100_000)), "limit of 64 deep"),
        (good[..good.len() - 9].to_owned(), "not valid XML"),
        ("{\n\"layers\": [,]}".to_owned(), "cellar.tmx:2:"),
        (String::new(), "neither Tiled's XML nor its JSON"),
    ] {
        assert_says(&Sandbox::new().refusal(&text), cause);
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn a_map_with_odd_values_is_imported_or_explained(
        as_json: bool,
        edits in prop::collection::vec((any::<Index>(), any::<Index>()), 1..3),
    ) {
        const ODD: [&str; 9] = ["0", "1", "3", "-1", "0.5", "300", "1e30", "2147483647", "4294967295"];
        let sandbox = Sandbox::new();
        let mut text = if as_json { rich_json(&sandbox, &format!(r#""data": {WALLS:?}"#)) } else { rich_xml() };
        for (place, value) in edits {
            let digits: Vec<usize> = text.match_indices(|letter: char| letter.is_ascii_digit()).map(|(at, _)| at).collect();
            let at = *place.get(&digits);
            text.replace_range(at..=at, ODD[value.index(ODD.len())]);
        }
        sandbox.write("cellar.tmx", text);
        let imported = sandbox.try_import("cellar.tmx", &[], false);
        prop_assert_eq!(imported.is_ok(), sandbox.path("game").exists());
    }
}
