//! A table of keys, and how it is written as Markdown and as JSON Schema.

use serde_json::{Map, Value, json};

/// What a key's value may be.
#[derive(Clone, Copy, Debug)]
pub(super) enum Holds {
    Flag,
    Number(f64, f64),
    Whole(i64, i64),
    Word(&'static [&'static str]),
    /// A text, which these words describe.
    Text(&'static str),
    /// One text, or a list of them.
    Texts(&'static str),
    /// An expression in quotes, or a plain value.
    Expression(&'static str),
    /// The table of this title; one or more of them; and one for each name.
    Table(&'static str),
    Tables(&'static str),
    Named(&'static str),
    /// Something that only the words describe.
    Other(&'static str),
}

/// A key's name, its value, what leaving it out means, and what it says.
pub(super) struct Row {
    pub(super) name: &'static str,
    pub(super) holds: Holds,
    pub(super) unset: String,
    pub(super) help: &'static str,
}

pub(super) fn row(name: &'static str, holds: Holds, unset: &str, help: &'static str) -> Row {
    Row { name, holds, unset: unset.into(), help }
}

pub(super) struct Table {
    pub(super) title: &'static str,
    pub(super) about: &'static str,
    pub(super) rows: Vec<Row>,
}

/// That of a heading in the manual, and of a definition in a schema.
pub(super) fn anchor(title: &str) -> String {
    title.to_lowercase().replace(' ', "-").replace(['.', '\''], "")
}

pub(super) fn reference(title: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{}", anchor(title)) })
}

/// A list of these, or one value of the `lone` type. With `anyOf`, editors would blame a whole list for one item.
pub(super) fn one_or_more(item: &Value, lone: &str) -> Value {
    json!({ "type": ["array", lone], "items": item })
}

impl Holds {
    fn words(self) -> String {
        let link = |title: &str| format!("[{}](#{})", title.to_lowercase(), anchor(title));
        match self {
            Self::Flag => "`true` or `false`".into(),
            Self::Number(least, most) => format!("A number from {least} to {most}"),
            Self::Whole(least, most) => format!("A whole number from {least} to {most}"),
            Self::Word(words) => {
                let british = words.iter().filter(|word| **word != "center");
                british.map(|word| format!("`\"{word}\"`")).collect::<Vec<_>>().join(", ")
            }
            Self::Text(words) | Self::Texts(words) | Self::Expression(words) | Self::Other(words) => {
                words.into()
            }
            Self::Table(title) => format!("A table of {}", link(title)),
            Self::Tables(title) => format!("A list of tables, each {}", link(title)),
            Self::Named(title) => format!("For each name, a table of {}", link(title)),
        }
    }

    pub(super) fn json(self) -> Value {
        match self {
            Self::Flag => json!({ "type": "boolean" }),
            Self::Number(least, most) => json!({ "type": "number", "minimum": least, "maximum": most }),
            Self::Whole(least, most) => json!({ "type": "integer", "minimum": least, "maximum": most }),
            Self::Word(words) => json!({ "enum": words }),
            Self::Text(_) => json!({ "type": "string" }),
            Self::Texts(_) => one_or_more(&json!({ "type": "string" }), "string"),
            Self::Expression(_) => json!({ "type": ["string", "number", "boolean"] }),
            Self::Table(title) => json!({ "allOf": [reference(title)] }),
            Self::Tables(title) => one_or_more(&reference(title), "object"),
            Self::Named(title) => json!({ "type": "object", "additionalProperties": reference(title) }),
            Self::Other(_) => json!({}),
        }
    }
}

/// A table that has these keys, each with its schema and its help, and no others.
pub(super) fn object<'a>(keys: impl Iterator<Item = (&'a str, Value, String)>) -> Value {
    let mut properties = Map::new();
    for (name, mut schema, help) in keys {
        schema["description"] = help.into();
        if name.contains("color") {
            properties.insert(name.replace("color", "colour"), schema.clone());
        }
        properties.insert(name.into(), schema);
    }
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

/// A table that has the keys of all of these.
pub(super) fn joined(tables: &[&Table]) -> Value {
    let rows = tables.iter().flat_map(|table| &table.rows);
    object(rows.map(|row| (row.name, row.holds.json(), format!("{}\n\nUnless set: {}", row.help, row.unset))))
}

/// A whole schema, of a table and of the titled ones that it refers to.
pub(super) fn document<'a>(mut top: Value, others: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    top["$schema"] = "http://json-schema.org/draft-04/schema#".into();
    top["definitions"] = others.into_iter().map(|(title, schema)| (anchor(title), schema)).collect();
    top
}

pub(super) fn page(introduction: &str, tables: &[Table]) -> String {
    let mut page = introduction.to_owned();
    for Table { title, about, rows } in tables {
        page += &format!(
            "\n## {title}\n\n{about}\n\n| Key | Value | Unless set | Meaning |\n|---|---|---|---|\n"
        );
        for Row { name, holds, unset, help } in rows {
            page += &format!("| `{name}` | {} | {unset} | {help} |\n", holds.words());
        }
    }
    page
}
