//! Turns Tiled's JSON into the elements that its XML has, so that one importer serves both.

use std::sync::Arc;

use embercast_world::{Problem, Source};
use serde_json::Value;

use super::element::Element;

/// Fields that XML keeps in another place, or not at all.
const MOVED: [&str; 9] = [
    "image",
    "imagewidth",
    "imageheight",
    "transparentcolor",
    "data",
    "encoding",
    "compression",
    "ellipse",
    "point",
];

pub(super) fn value(source: &Arc<Source>) -> Result<Value, Problem> {
    serde_json::from_str(source.text()).map_err(|error| {
        let lines = source.text().split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        source.problem(at..at, format!("this is not valid JSON: {error}"))
    })
}

/// Reads a map, a tileset or a template.
pub(super) fn parse(source: &Arc<Source>) -> Result<Element, Problem> {
    let top = value(source)?;
    // Old files don't say what they are.
    let guess = [("layers", "map"), ("object", "template"), ("tilewidth", "tileset")];
    let guess = guess.into_iter().find(|(field, _)| top.get(field).is_some());
    match top["type"].as_str().or(guess.map(|(_, name)| name)) {
        Some(name) => {
            let mut root = element(name, &top);
            root.take("type");
            Ok(root)
        }
        None => {
            Err(Problem::in_file(source.path(), "this JSON is not a map, tileset or template of Tiled's"))
        }
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Bool(on) => Some(u8::from(*on).to_string()),
        // Some writers give every number a point.
        Value::Number(number) => number.as_f64().map(|number| number.to_string()),
        _ => None,
    }
}

pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn element(name: &str, json: &Value) -> Element {
    let mut made = Element::new(name);
    for (field, value) in json.as_object().into_iter().flatten() {
        if let Some(text) = scalar(value).filter(|_| !MOVED.contains(&field.as_str())) {
            made.set(field, text);
        }
    }
    // A map's tilesets must come before the layers that use them, and a template's before its object.
    let children = &mut made.children;
    children.extend(json.get("properties").map(properties));
    children.extend(list(&json["tilesets"]).iter().map(|tileset| element("tileset", tileset)));
    for single in ["tileset", "object", "tileoffset", "objectgroup", "text"] {
        children.extend(json.get(single).map(|inner| element(single, inner)));
    }
    children.extend(json["image"].as_str().filter(|file| !file.is_empty()).map(|file| image(file, json)));
    children.extend(tiles(&json["tiles"]));
    children.extend(list(&json["layers"]).iter().map(layer));
    children.extend(list(&json["objects"]).iter().map(|object| element("object", object)));
    children.extend(json.get("animation").map(|_| Element::new("animation")));
    let shapes = ["ellipse", "capsule", "point"].into_iter();
    children.extend(shapes.filter(|shape| json[shape] == true).map(Element::new));
    for shape in ["polygon", "polyline"].into_iter().filter(|shape| json[shape].is_array()) {
        let point = |point: &Value| format!("{},{}", point["x"], point["y"]);
        let mut outline = Element::new(shape);
        outline.set("points", list(&json[shape]).iter().map(point).collect::<Vec<_>>().join(" "));
        children.push(outline);
    }
    made
}

fn image(file: &str, owner: &Value) -> Element {
    let mut image = Element::new("image");
    image.set("source", file);
    for (field, attribute) in
        [("imagewidth", "width"), ("imageheight", "height"), ("transparentcolor", "trans")]
    {
        if let Some(text) = scalar(&owner[field]) {
            image.set(attribute, text);
        }
    }
    image
}

/// Tiles are a list, or in old files a table by id.
fn tiles(json: &Value) -> Vec<Element> {
    let by_id = json.as_object().into_iter().flatten().map(|(id, json)| {
        let mut tile = element("tile", json);
        tile.set("id", id);
        tile
    });
    list(json).iter().map(|tile| element("tile", tile)).chain(by_id).collect()
}

fn layer(json: &Value) -> Element {
    let name = ["objectgroup", "imagelayer", "group"]
        .into_iter()
        .find(|name| json["type"] == *name)
        .unwrap_or("layer");
    let mut layer = element(name, json);
    layer.take("type");
    if name == "layer" {
        let mut data = Element::new("data");
        data.set("encoding", json["encoding"].as_str().unwrap_or("csv"));
        data.set("compression", json["compression"].as_str().unwrap_or_default());
        data.text = tile_text(&json["data"]);
        let chunk = |json: &Value| {
            let mut chunk = element("chunk", json);
            chunk.text = tile_text(&json["data"]);
            chunk
        };
        data.children.extend(list(&json["chunks"]).iter().map(chunk));
        layer.children.push(data);
    }
    layer
}

fn tile_text(data: &Value) -> String {
    let number = |tile: &Value| scalar(tile).unwrap_or_else(|| tile.to_string());
    data.as_str().map_or_else(|| list(data).iter().map(number).collect::<Vec<_>>().join(","), str::to_owned)
}

/// Properties are a list. A class's members, and the properties in old files, are a table of bare values.
fn properties(json: &Value) -> Element {
    let mut all = Element::new("properties");
    for json in list(json) {
        let mut made = typed("property", json);
        made.set("name", json["name"].as_str().unwrap_or_default());
        all.children.push(made);
    }
    for (name, value) in json.as_object().into_iter().flatten() {
        let mut made = property("property", None, value);
        made.set("name", name);
        all.children.push(made);
    }
    all
}

/// A property or an item of a list, which says what type its value has.
fn typed(tag: &str, json: &Value) -> Element {
    let mut made = property(tag, json["type"].as_str(), &json["value"]);
    if let Some(class) = json["propertytype"].as_str() {
        made.set("propertytype", class);
    }
    made
}

fn property(tag: &str, kind: Option<&str>, value: &Value) -> Element {
    let mut made = Element::new(tag);
    let natural = match value {
        Value::Object(_) => {
            made.children.push(properties(value));
            "class"
        }
        Value::Array(items) => {
            let item = |item: &Value| {
                if item.get("value").is_some() { typed("item", item) } else { property("item", None, item) }
            };
            made.children.extend(items.iter().map(item));
            "list"
        }
        Value::Bool(on) => {
            made.set("value", on.to_string());
            "bool"
        }
        _ => {
            made.set("value", scalar(value).unwrap_or_default());
            if value.is_number() { "float" } else { "string" }
        }
    };
    made.set("type", kind.unwrap_or(natural));
    made
}
