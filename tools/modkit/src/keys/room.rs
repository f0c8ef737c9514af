//! The JSON Schema of a room, made from the keys that its reader has.

use embercast_world::schema::{
    AnyKey, Form, Number, SECTIONS, Section, Shaped, cell, room, sequences, things,
};
use serde_json::{Value, json};

use super::table::{Holds, document, object, one_or_more, reference};

pub(super) fn schema() -> Value {
    document(table(&room::ROOM), SECTIONS.iter().map(|section| (section.title, table(section))))
}

/// No key is required, since an editor checks a file while it is being typed.
fn table(section: &Section) -> Value {
    object(section.keys().map(|key| (key.name, value(key), key.help.to_owned())))
}

fn number(number: Number) -> Value {
    if number.whole {
        Holds::Whole(number.least as i64, number.most as i64)
    } else {
        Holds::Number(number.least, number.most)
    }
    .json()
}

fn value(key: AnyKey) -> Value {
    let text = json!({ "type": "string" });
    match key.holds.form() {
        Form::Number(own) => number(own),
        Form::Amount(amount) => json!({ "anyOf": [number(amount.number), Holds::Flag.json()] }),
        Form::Among(among) => {
            json!({ "enum": among.choices.iter().map(|it| *it as i64).collect::<Vec<_>>() })
        }
        Form::Flag(flag) => json!({ "type": "boolean", "default": flag.0 }),
        Form::Tint(tint) => json!({ "type": "string", "default": tint.text() }),
        Form::Surface(_) | Form::Named(_) | Form::Text(_) => text,
        Form::Block(_) => json!({ "type": ["string", "boolean"] }),
        Form::Word(word) => Holds::Word(word.0).json(),
        Form::Direction(_) | Form::Side(_) => json!({ "type": ["string", "number"] }),
        Form::Shaped(Shaped::Place) => {
            json!({ "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 3 })
        }
        Form::Shaped(Shaped::Outline) => json!({ "type": ["string", "array"] }),
        Form::Shaped(Shaped::Actions) => one_or_more(&text, "string"),
        Form::Shaped(Shaped::Other(_)) => structure(key.name),
    }
}

/// The value of a key that holds other tables.
fn structure(key: &str) -> Value {
    let text_or = |section: &Section| json!({ "anyOf": [{ "type": "string" }, reference(section.title)] });
    let holds = match key {
        "fog" => return text_or(&room::FOG_TABLE),
        "pages" | "choices" => return one_or_more(&text_or(&sequences::LINE), "string"),
        "water" => Holds::Table(room::WATER_TABLE.title),
        "faces" => Holds::Table(cell::FACES_TABLE.title),
        "test" => Holds::Table(room::TEST_TABLE.title),
        "forbid" => Holds::Table(room::FORBID_TABLE.title),
        "layer" => Holds::Tables(room::LAYER.title),
        "storey" => Holds::Tables(room::STOREY.title),
        "shapes" => Holds::Tables(cell::SHAPE_TABLE.title),
        "light" => Holds::Tables(things::LIGHT.title),
        "entity" => Holds::Tables(things::ENTITY.title),
        "particles" => Holds::Tables(things::PARTICLES.title),
        "path" => Holds::Tables(sequences::MARK.title),
        "legend" => Holds::Named(cell::CELL.title),
        "spawn" => Holds::Named(things::SPAWN.title),
        "cutscene" => Holds::Named(sequences::CUTSCENE.title),
        "dialogue" => Holds::Named(sequences::DIALOGUE.title),
        _ => Holds::Other(""),
    };
    holds.json()
}

/// The tables that `game.toml` shares with a room.
pub(super) fn shared_tables() -> [(&'static str, Value); 4] {
    [&sequences::CUTSCENE, &sequences::MARK, &sequences::DIALOGUE, &sequences::LINE]
        .map(|section| (section.title, table(section)))
}
