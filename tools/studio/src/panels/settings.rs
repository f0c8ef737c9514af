//! The fields of `[settings]` in `game.toml`: what a player's settings are until he changes them.

use embercast_game::settings::{Control, SPECS, Spec};

use super::form::{Field, Group, Holds};
use crate::editor::Editor;

const TABLE: &str = "settings";

fn field(path: &[&str], label: &str, help: &str, holds: Holds) -> Field {
    let path = [TABLE].iter().chain(path).map(ToString::to_string).collect();
    Field { label: label.into(), path, help: help.into(), holds, hint: String::new(), optional: true }
}

fn of_spec(spec: &Spec) -> Field {
    let holds = match spec.range {
        None => Holds::Flag(spec.default != 0),
        Some(_) if !spec.names.is_empty() => {
            Holds::Text(spec.names.iter().map(ToString::to_string).collect())
        }
        Some(range) => Holds::Number {
            usual: spec.default.into(),
            least: range.least.into(),
            most: range.most.into(),
            step: 1.0,
        },
    };
    let hint = spec.names.get(spec.default as usize).copied().unwrap_or_default().into();
    Field { hint, ..field(&[spec.key], spec.label, spec.help, holds) }
}

pub(super) fn groups(editor: &Editor) -> [Group; 2] {
    let declared = &editor.preview.declared;
    let language =
        field(&["language"], "Language", "The code of a language", Holds::Text(declared.languages.clone()));
    let settings = SPECS.iter().map(of_spec).chain([Field { hint: "the system's".into(), ..language }]);
    let controls = declared.actions.iter().map(|action| {
        let holds = Holds::Names {
            all: Control::names().map(String::from).collect(),
            usual: action.controls.clone(),
        };
        Field { hint: "none".into(), ..field(&["controls", &action.word], &action.label, "", holds) }
    });
    [("Settings", settings.collect()), ("Controls", controls.collect())]
}
