//! Writes the manual's page of a room's keys.

use super::holds::one_of;
use super::{Absent, AnyKey, Form, Names, Number, SECTIONS, Shaped, Side};

const INTRODUCTION: &str = "\
# The keys of a room

[rooms.md](rooms.md) shows a whole room. Lengths and heights are in cells. A direction is a compass word or its
initials, or degrees clockwise from east. A colour is written `\"#f00\"` or `\"#ff0000\"`, and for glass it may have an
opacity too, as in `\"#ff000080\"`. A texture is the name of a picture, or a colour.
";

/// The text of `docs/room-keys.md`.
pub fn manual() -> String {
    let mut page = INTRODUCTION.to_owned();
    for section in SECTIONS {
        page += &format!("\n## {}\n\n{}\n\n", section.title, section.about);
        page += "| Key | Value | Unless set | Meaning |\n|---|---|---|---|\n";
        for key in section.keys() {
            let needs = key.needs.map(|other| format!(" It needs `{other}`.")).unwrap_or_default();
            let value = value(key.holds.form());
            let unset = unless_set(key);
            page += &format!("| `{}` | {value} | {unset} | {}{needs} |\n", key.name, key.help);
        }
    }
    page
}

fn range(number: Number) -> String {
    let sort = if number.whole { "A whole number" } else { "A number" };
    format!("{sort} from {} to {}", number.least, number.most)
}

fn value(form: Form) -> String {
    match form {
        Form::Number(number) => range(number),
        Form::Amount(amount) => {
            format!("{}, `false` for 0, or `true` for {}", range(amount.number), amount.on)
        }
        Form::Among(among) => one_of(among.choices),
        Form::Flag(_) => "`true` or `false`".into(),
        Form::Tint(_) => "A colour".into(),
        Form::Surface(_) => "A texture".into(),
        Form::Block(block) => format!("A texture, or `true` for `\"{}\"`", block.0),
        Form::Named(named) => match named.of {
            Names::Anything => "A name",
            Names::Kind => "A [kind](api.md)",
            Names::Tile => "A [tile type](api.md)",
            Names::Sprite => "A sprite",
            Names::Sound => "A sound",
            Names::Room => "A room",
            Names::Spawn => "A spawn",
            Names::Entity => "An entity's name",
        }
        .into(),
        Form::Word(word) => one_of(&word.0.iter().map(|word| format!("`\"{word}\"`")).collect::<Vec<_>>()),
        Form::Text(_) => "Text".into(),
        Form::Direction(_) => "A direction".into(),
        Form::Side(_) => format!("The direction {}", one_of(&Side::WORDS)),
        Form::Shaped(Shaped::Place) => "`[x, y]` or `[x, y, z]`".into(),
        Form::Shaped(Shaped::Outline) => "3 to 16 corners `[x, y]`, or a [name](storeys.md#shapes)".into(),
        Form::Shaped(Shaped::Actions) => "Text, or a list of texts".into(),
        Form::Shaped(Shaped::Other(words)) => words.into(),
    }
}

fn unless_set(key: AnyKey) -> String {
    match (key.absent, key.holds.form()) {
        (Absent::Refused, _) => "It must be set".into(),
        (Absent::Means(words), _) => words.into(),
        (_, Form::Number(number)) => number.usual.to_string(),
        (_, Form::Amount(amount)) => amount.number.usual.to_string(),
        (_, Form::Among(among)) => among.usual.to_string(),
        (_, Form::Flag(flag)) => format!("`{}`", flag.0),
        (_, Form::Tint(tint)) => format!("`\"{}\"`", tint.text()),
        (_, Form::Surface(surface)) if !surface.0.is_empty() => format!("`\"{}\"`", surface.0),
        (_, Form::Named(named)) if !named.usual.is_empty() => format!("`\"{}\"`", named.usual),
        (_, Form::Direction(_)) => "East".into(),
        _ => "None".into(),
    }
}
