//! The code panel: the project's files as text, in tabs.

use std::path::{Path, PathBuf};

use egui::text::{CCursor, CCursorRange};
use egui::{Align, Button, Id, Key, Modifiers, ScrollArea, TextBuffer, TextEdit, Ui};

use super::completion::Completion;
use super::highlight;
use crate::completing::Suggestions;
use crate::document::is_script;
use crate::editor::{Editor, OF_A_MOD};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    editor.code.tabs.retain(|file| editor.document.texts().contains_key(file) || file.starts_with(OF_A_MOD));
    ui.horizontal_wrapped(|ui| tabs(ui, editor));
    if !editor.code.tabs.contains(&editor.code.shown) {
        editor.code.shown = editor.code.tabs.last().cloned().unwrap_or_default();
    }
    let file = editor.code.shown.clone();
    let Some(text) = editor.text_of(&file) else {
        ui.weak("Open a script or a mod's source from Files, in the content browser.");
        return;
    };
    let was_finding = ui.horizontal(|ui| bar(ui, editor, &file, &text)).inner;
    ScrollArea::both().id_salt(&file).auto_shrink(false).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            let numbers: String =
                (1..=text.matches('\n').count() + 1).map(|number| format!("{number:>4} \n")).collect();
            ui.add(egui::Label::new(egui::RichText::new(numbers).monospace().weak()).extend());
            source(ui, editor, &file, &text, was_finding);
        });
    });
}

/// A closed tab keeps its unsaved text, which is the document's.
fn tabs(ui: &mut Ui, editor: &mut Editor) {
    for file in editor.code.tabs.clone() {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let mark = if editor.document.is_unsaved(&file) { "*" } else { "" };
        if ui
            .selectable_label(file == editor.code.shown, format!("{name}{mark}"))
            .on_hover_text(file.to_string_lossy())
            .clicked()
        {
            editor.code.shown = file.clone();
        }
        if ui
            .add(Button::new("×").frame_when_inactive(false))
            .accessible_name(format!("Close {name}"))
            .clicked()
        {
            editor.code.tabs.retain(|open| *open != file);
        }
    }
}

/// Find and Build. Tells whether the keyboard is to stay in the find field.
fn bar(ui: &mut Ui, editor: &mut Editor, file: &Path, text: &str) -> bool {
    let code = &mut editor.code;
    let field = ui
        .add(TextEdit::singleline(&mut code.find).hint_text("Find").desired_width(170.0))
        .accessible_name("Find");
    let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if entered || ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::F)) {
        field.request_focus();
    }
    let found = highlight::matches(text, &code.find);
    if ui.add_enabled(!found.is_empty(), Button::new("Next")).clicked() || entered || field.changed() {
        let from = if field.changed() { 0 } else { code.found };
        code.jump = found.iter().find(|span| span.start >= from).or(found.first()).cloned();
        code.found = code.jump.as_ref().map_or(0, |span| span.end);
    }
    if !code.find.is_empty() {
        ui.label(format!("{} found", found.len()));
    }
    if file.starts_with(OF_A_MOD) {
        ui.weak("This script is a mod's, so it can only be read. A kind of the same name in your own script replaces one of its kinds.");
    }
    let folder: PathBuf = file.iter().take(2).collect();
    let has_source = editor.document.texts().keys().any(|other| other.starts_with(folder.join("src")));
    if has_source && ui.add_enabled(editor.running.build.is_none(), Button::new("Build")).clicked() {
        editor.build(ui.ctx(), &folder);
    }
    entered || field.changed()
}

/// A script is code throughout. Other files have it in the texts of some keys.
fn suggest(editor: &Editor, file: &Path, before: &str) -> Suggestions {
    const KEYS: [&str; 6] = ["do", "if", "enabled", "expect", "on_close", "each"];
    if is_script(file) {
        return editor.suggest(before, true);
    }
    let line = before.rsplit('\n').next().unwrap_or_default();
    let starts_code = |(at, _): &(usize, &str)| {
        let key = line[..*at].trim_end_matches([' ', '[']).strip_suffix('=').unwrap_or_default().trim_end();
        key.rsplit([' ', '{', ',', '.']).next().is_some_and(|key| KEYS.contains(&key))
    };
    let Some((at, quote)) = line.rmatch_indices(['"', '\'']).find(starts_code) else {
        return Suggestions::default();
    };
    let code = &line[at + quote.len()..];
    if code.contains(quote) {
        return Suggestions::default();
    }
    let found = editor.suggest(code, false);
    Suggestions { start: before.len() - code.len() + found.start, ..found }
}

fn source(ui: &mut Ui, editor: &mut Editor, file: &Path, before: &str, was_finding: bool) {
    let id = Id::unique(("code", file));
    let mut text = before.to_owned();
    let find = editor.code.find.clone();
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
        let job =
            highlight::layout(text.as_str(), file, &find, egui::TextStyle::Monospace.resolve(ui.style()));
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    let completion = Completion::before(ui, id);
    let mut fixed = before;
    let buffer: &mut dyn TextBuffer = if file.starts_with(OF_A_MOD) { &mut fixed } else { &mut text };
    let edit = TextEdit::multiline(buffer).id(id).code_editor().frame(egui::Frame::NONE).margin(0);
    let mut shown =
        edit.min_size(ui.available_size()).desired_width(f32::INFINITY).layouter(&mut layouter).show(ui);
    let response = shown.response.response.clone().accessible_name("Source");
    completion.after(ui, &mut shown, &mut text, |before| suggest(editor, file, before));
    if let Some(span) = editor.code.jump.take() {
        let [start, end] = [span.start, span.end]
            .map(|at| CCursor::new(text[..text.floor_char_boundary(at)].chars().count()));
        let place = shown.galley.pos_from_cursor(start).translate(shown.galley_pos.to_vec2());
        ui.scroll_to_rect(
            place.expand2(egui::vec2(60.0, 0.0)),
            Some(Align::Center).filter(|_| !ui.clip_rect().contains_rect(place)),
        );
        shown.state.cursor.set_char_range(Some(CCursorRange::two(start, end)));
        shown.state.store(ui.ctx(), id);
        if !was_finding {
            response.request_focus();
        }
    }
    if text != before {
        // Each line that is typed is a step of its own.
        if text.matches('\n').count() != before.matches('\n').count() {
            editor.document.end_gesture();
        }
        editor.document.replace(
            "typing",
            Some(id),
            &vec![(file.to_owned(), Some(text.replace("\r\n", "\n").into()))],
        );
    }
}
