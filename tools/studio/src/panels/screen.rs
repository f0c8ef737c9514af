//! The screen panel: one of the game's screens over the room, drawn again as its file is edited.

use std::path::Path;

use egui::emath::GuiRounding;
use egui::{Button, ComboBox, Rect, Sense, Ui, vec2};

use super::viewport;
use crate::document::is_in;
use crate::editor::{Editor, Question};
use crate::preview::View;
use crate::theme;

/// The picture's width against its height.
const SHAPE: f32 = 16.0 / 9.0;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.horizontal_wrapped(|ui| bar(ui, editor));
    if let Some(note) = editor.preview.notes.first() {
        ui.colored_label(theme::BAD, format!("Line {}: {}", note.line, note.message));
    }
    let width = ui.available_width().min(ui.available_height() * SHAPE);
    let (response, painter) = ui.allocate_painter(vec2(width, width / SHAPE), Sense::hover());
    let rect: Rect = response.rect.round_to_pixels(ui.pixels_per_point());
    let screen = Some(shown_for(editor));
    let language = editor.screen.language.clone();
    editor.preview.screen.wanted = Some(View { screen, language, ..viewport::view(ui, editor, rect) });
    viewport::picture(&painter, rect, &editor.preview.screen);
}

/// A file that adds to a screen, or that only has styles, is seen in another.
fn shown_for(editor: &Editor) -> String {
    let name = &editor.screen.name;
    let file = editor
        .document
        .texts()
        .iter()
        .find(|(file, _)| is_in(file, "screens") && embercast_world::name_of(file) == *name);
    let text =
        file.map(|(_, text)| &**text).or(editor.preview.declared.mod_screens.get(name).map(String::as_str));
    let Some(data) = text.and_then(|text| crate::text::Toml::parse(text).ok()).map(|toml| toml.data()) else {
        return name.clone();
    };
    let is_theme =
        data.get("item").is_none() && ["style", "color", "colour"].iter().any(|key| data.get(key).is_some());
    data.text_of("add_to").unwrap_or(if is_theme { "pause" } else { name }).to_lowercase()
}

fn bar(ui: &mut Ui, editor: &mut Editor) {
    let declared = &editor.preview.declared;
    let own = editor.document.texts().keys().filter(|file| is_in(file, "screens"));
    let mut names: Vec<String> =
        own.map(|file| embercast_world::name_of(file)).chain(declared.mod_screens.keys().cloned()).collect();
    names.sort();
    names.dedup();
    choice(ui, "Which screen", &mut editor.screen.name, &names);
    if declared.languages.len() > 1 {
        choice(ui, "Which language", &mut editor.screen.language, &declared.languages);
    }
    let name = editor.screen.name.clone();
    let is_it = |file: &&std::path::PathBuf| is_in(file, "screens") && embercast_world::name_of(file) == name;
    let own = editor.document.texts().keys().find(is_it).cloned();
    let in_project = editor.document.lone().is_none();
    if ui.add_enabled(in_project, Button::new(if own.is_some() { "Edit" } else { "Edit a copy" })).clicked() {
        let file = own.clone().unwrap_or(Path::new("screens").join(format!("{name}.toml")));
        if own.is_none() {
            let text = editor.preview.declared.mod_screens.get(&name).cloned().unwrap_or_default();
            editor.edit("copy screen", None, |draft| {
                draft.create(file.clone(), text.replace("\r\n", "\n").into())
            });
        }
        editor.show_code(file, 1);
    }
    if ui.add_enabled(in_project, Button::new("Add screen…")).clicked() {
        editor.dialog = Some(Question::AddScreen(String::new()).into());
    }
}

pub(super) fn choice(ui: &mut Ui, name: &str, chosen: &mut String, choices: &[String]) {
    let text = if chosen.is_empty() { "As written".into() } else { chosen.clone() };
    let shown = ComboBox::from_id_salt(name).selected_text(text).height(400.0).show_ui(ui, |ui| {
        for choice in choices {
            ui.selectable_value(chosen, choice.clone(), choice);
        }
    });
    shown.response.accessible_name(name);
}
