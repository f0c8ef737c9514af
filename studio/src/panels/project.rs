//! The details of the project itself: what its `game.toml` says of the game, the player and the weapons.

use std::path::Path;

use egui::{CollapsingHeader, Ui};

use super::details::groups;
use super::fields::{choice, field, needed, text};
use super::form::{self, Change, Field, Holds};
use super::variables::Variables;
use crate::dialogs::Question;
use crate::document::settings_file;
use crate::editor::Editor;
use crate::preview::Declaration;
use crate::room::rooms;
use crate::text::{Address, Data, Toml};
use crate::theme;

const HERO: &str = "hero";
/// The kind that every weapon is made from, and a variable that only they have.
const WEAPON: (&str, &str) = ("weapon", "weapon.slot");

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let Some(file) = settings_file(editor.document.texts()) else { return };
    ui.horizontal(|ui| {
        ui.heading("Project");
        if ui.button("Add weapon…").clicked() {
            editor.dialog = Some(Question::AddWeapon(String::new()).into());
        }
        if ui.button("Text").clicked() {
            editor.show_code(file.clone(), 1);
        }
    });
    let settings = match Toml::parse(&editor.document.texts()[&file]) {
        Ok(toml) => toml.data(),
        Err(why) => return drop(ui.colored_label(theme::BAD, format!("{}: {why}", file.display()))),
    };
    let mut change = groups(ui, vec![("Game", game(editor))], &settings);
    CollapsingHeader::new("Player").show(ui, |ui| {
        let fields = tuning(editor, HERO, &["player"], &settings);
        change = form::show(ui, &fields, &settings).or(change.take());
    });
    for name in weapons(editor, &settings) {
        CollapsingHeader::new(format!("Weapon {name}")).show(ui, |ui| {
            change = weapon(ui, editor, &name, &settings).or(change.take());
        });
    }
    change.into_iter().for_each(|change| apply(editor, &file, &change));
}

fn apply(editor: &mut Editor, file: &Path, change: &Change) {
    editor.edit(&change.path.join("."), Some(change.widget), |draft| {
        draft.toml(file, |toml| change.write(toml, &Address::default()))
    });
}

fn game(editor: &Editor) -> Vec<Field> {
    let (rooms, preview) = (editor.document.rooms(), &editor.preview);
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

fn declared_weapons(editor: &Editor) -> impl Iterator<Item = &String> {
    let is_weapon = |kind: &Declaration| kind.variables.iter().any(|it| it.scripted && it.name == WEAPON.1);
    let kinds = editor.preview.declared.kinds.iter();
    kinds.filter(move |(name, kind)| *name != WEAPON.0 && is_weapon(kind)).map(|(name, _)| name)
}

/// Those of the scripts and those of the file, which may have a mistake that keeps them from being declared.
fn weapons(editor: &Editor, settings: &Data) -> std::collections::BTreeSet<String> {
    declared_weapons(editor)
        .chain(settings.named("weapons").map(|(name, _)| name))
        .map(|it| it.to_lowercase())
        .collect()
}

fn weapon(ui: &mut Ui, editor: &Editor, name: &str, settings: &Data) -> Option<Change> {
    let (place, path) = (["weapons", name], vec!["weapons".to_owned(), name.to_owned()]);
    let is_own = settings.at(&Address::of("weapons").key(name).key("like")).is_some();
    let like =
        needed(choice("like", declared_weapons(editor).filter(|it| *it != name), "What it is a copy of"));
    let like = is_own.then(|| Field { path: [path.clone(), like.path].concat(), ..like });
    let fields: Vec<Field> = like.into_iter().chain(tuning(editor, name, &place, settings)).collect();
    let change = form::show(ui, &fields, settings);
    let remove = is_own.then(|| ui.button("Remove weapon")).filter(|button| button.clicked());
    remove.map(|button| Change { path, value: None, widget: button.id }).or(change)
}
