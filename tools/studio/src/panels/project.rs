//! The details of the project itself: what its `game.toml` says of the game, the player and other kinds.

use std::path::Path;

use egui::{CollapsingHeader, Ui};

use super::fields::{choice, field, needed, text};
use super::form::{self, Change, Field, Holds, groups};
use super::variables::Variables;
use crate::document::settings_file;
use crate::editor::Editor;
use crate::editor::Question;
use crate::preview::{Declaration, KindTable};
use crate::room::rooms;
use crate::text::{Address, Data, Toml};
use crate::theme;

const HERO: &str = "hero";

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let Some(file) = settings_file(editor.document.texts()) else { return };
    let tables = editor.preview.declared.tables.clone();
    ui.horizontal(|ui| {
        ui.heading("Project");
        for table in &tables {
            if ui.button(format!("Add {}…", table.noun)).clicked() {
                editor.dialog = Some(Question::AddKind(table.clone(), String::new()).into());
            }
        }
        if ui.button("Text").clicked() {
            editor.show_code(file.clone(), 1);
        }
    });
    let settings = match Toml::parse(&editor.document.texts()[&file]) {
        Ok(toml) => toml.data(),
        Err(why) => return drop(ui.colored_label(theme::BAD, format!("{}: {why}", file.display()))),
    };
    let mut change = groups(ui, editor, vec![("Game", game(editor))], &settings);
    for (heading, fields) in super::settings::groups(editor) {
        CollapsingHeader::new(heading).show(ui, |ui| {
            change = form::show(ui, editor, &fields, &settings).or(change.take());
        });
    }
    CollapsingHeader::new("Player").show(ui, |ui| {
        let fields = tuning(editor, HERO, &["player"], &settings);
        change = form::show(ui, editor, &fields, &settings).or(change.take());
    });
    for table in &tables {
        let mut letters = table.noun.chars();
        let title: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        for name in entries(editor, table, &settings) {
            CollapsingHeader::new(format!("{title} {name}")).show(ui, |ui| {
                change = entry(ui, editor, table, &name, &settings).or(change.take());
            });
        }
    }
    change.into_iter().for_each(|change| apply(editor, &file, &change));
}

fn apply(editor: &mut Editor, file: &Path, change: &Change) {
    editor.edit(&change.path.join("."), Some(change.widget), |draft| {
        draft.toml(file, |toml| change.write(toml, &Address::default()))
    });
}

fn game(editor: &Editor) -> Vec<Field> {
    let rooms = editor.document.rooms();
    let preview = &editor.preview;
    let hero = preview.declared.kinds.get(HERO).into_iter().flat_map(|hero| &hero.variables);
    let numbers = hero.filter(|it| it.scripted && matches!(it.initial, Some(Data::Number(_))));
    let all = numbers.map(|it| it.name.clone()).chain(["health".into()]).collect();
    let hud = field(
        "hud",
        Holds::Names { all, usual: preview.declared.hud.clone() },
        "The player's numbers to show",
    );
    let installed = Holds::Names { all: preview.installed.clone(), usual: Vec::new() };
    let mods = field("mods", installed, "The installed mods that it needs. Ticking one runs its code");
    vec![
        text("title", "What players call the game"),
        text("id", "What saves and the exported program call it"),
        choice("start", rooms.iter().map(|room| rooms::id(room)), "The room that play starts in"),
        field("peaceful", Holds::Flag(false), "No weapons, and nothing attacks"),
        choice("music", &preview.sounds, "What plays on the title screen"),
        Field {
            label: "Pixel art".into(),
            ..field("pixel_art", Holds::Flag(false), "Pixels stay sharp at high quality")
        },
        Field { label: "HUD".into(), hint: "nothing".into(), ..hud },
        Field {
            hint: if preview.installed.is_empty() { "none is installed" } else { "none" }.into(),
            ..mods
        },
    ]
}

/// The fields of a kind whose values are in the table at `place`.
fn tuning(editor: &Editor, kind: &str, place: &[&str], table: &Data) -> Vec<Field> {
    let preview = &editor.preview;
    let fields = |declaration| Variables { preview, declaration, table, place, entities: &[] }.fields(true);
    preview.declared.kinds.get(kind).map(fields).unwrap_or_default()
}

/// The kinds that belong in a table.
fn declared_kinds<'a>(editor: &'a Editor, table: &'a KindTable) -> impl Iterator<Item = &'a String> {
    let belongs = |kind: &Declaration| kind.variables.iter().any(|it| it.scripted && it.name == table.field);
    let kinds = editor.preview.declared.kinds.iter();
    kinds.filter(move |(name, kind)| **name != table.noun && belongs(kind)).map(|(name, _)| name)
}

/// Those of the scripts and those of the file, which may have a mistake that keeps them from being declared.
fn entries(editor: &Editor, table: &KindTable, settings: &Data) -> std::collections::BTreeSet<String> {
    let written = settings.named(&table.name).map(|(name, _)| name);
    declared_kinds(editor, table).chain(written).map(|it| it.to_lowercase()).collect()
}

fn entry(ui: &mut Ui, editor: &Editor, table: &KindTable, name: &str, settings: &Data) -> Option<Change> {
    let place = [table.name.as_str(), name];
    let path = vec![table.name.clone(), name.to_owned()];
    let is_own = settings.at(&Address::of(&table.name).key(name).key("like")).is_some();
    let others = declared_kinds(editor, table).filter(|it| *it != name);
    let like = needed(choice("like", others, "What it is a copy of"));
    let like = is_own.then(|| Field { path: [path.clone(), like.path].concat(), ..like });
    let fields: Vec<Field> = like.into_iter().chain(tuning(editor, name, &place, settings)).collect();
    let change = form::show(ui, editor, &fields, settings);
    let remove =
        is_own.then(|| ui.button(format!("Remove {}", table.noun))).filter(|button| button.clicked());
    remove.map(|button| Change { path, value: None, widget: button.id }).or(change)
}
