//! The panels that are only read: the problems, the output log and the API catalogue.

use std::path::PathBuf;

use egui::{Button, Label, RichText, ScrollArea, TextEdit, TextStyle, Ui};

use crate::editor::Editor;
use crate::theme;

pub(super) fn problems(ui: &mut Ui, editor: &mut Editor) {
    let notes = editor.problems();
    if notes.is_empty() {
        ui.weak("Nothing is wrong.");
    }
    ScrollArea::both().auto_shrink(false).show_rows(ui, 18.0, notes.len(), |ui, shown| {
        for note in &notes[shown] {
            let line = if note.line > 0 { format!(":{}", note.line) } else { String::new() };
            let colour = if note.is_warning { theme::SELECTED } else { theme::BAD };
            let place = RichText::new(format!("{}{line}", note.file.display())).color(colour);
            let row =
                Button::new((place, note.message.replace('\n', " "))).gap(12.0).frame_when_inactive(false);
            if ui.add(row.wrap_mode(egui::TextWrapMode::Extend)).clicked() {
                editor.show_code(note.file.clone(), note.line);
            }
        }
    });
}

pub(super) fn log(ui: &mut Ui, editor: &mut Editor) {
    let clicked = lines(ui, editor, editor.log.lines.len(), |number| &editor.log.lines[number]);
    clicked.into_iter().for_each(|(file, line)| editor.show_code(file, line));
}

/// Shows the lines of a log or a trace. One that names a file's line is a link, and a click on it gives that place.
pub(super) fn lines<'a>(
    ui: &mut Ui,
    editor: &Editor,
    count: usize,
    line: impl Fn(usize) -> &'a String,
) -> Option<(PathBuf, usize)> {
    let mut clicked = None;
    let height = ui.text_style_height(&TextStyle::Monospace);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ScrollArea::both().auto_shrink(false).stick_to_bottom(true).show_rows(ui, height, count, |ui, shown| {
        for line in shown.map(line) {
            let colour = if line.contains("error") { theme::BAD } else { theme::TEXT };
            let text = RichText::new(line).monospace();
            match editor.place_named_in(line) {
                Some(place) => {
                    if ui.link(text).clicked() {
                        clicked = Some(place);
                    }
                }
                None => _ = ui.label(text.color(colour)),
            }
        }
    });
    clicked
}

pub(super) fn api(ui: &mut Ui, editor: &mut Editor) {
    ui.add(TextEdit::singleline(&mut editor.api_search).hint_text("Search the API"));
    let search = editor.api_search.to_lowercase();
    let mut lines: Vec<RichText> = Vec::new();
    // An entry shows whole if its heading matches, and otherwise with the lines that do.
    for entry in editor.preview.declared.catalogue.split("\n#").skip(1) {
        let plain =
            |line: &str| line.trim_matches(['#', '|', ' ']).replace('`', "").replace(" | ", "   ·   ");
        let mut all = entry.lines().filter(|line| !line.is_empty() && !line.starts_with("|---")).map(plain);
        let heading = all.next().unwrap_or_default();
        let is_wanted = heading.to_lowercase().contains(&search);
        let body: Vec<String> =
            all.filter(|line| is_wanted || line.to_lowercase().contains(&search)).collect();
        if is_wanted || !body.is_empty() {
            lines.push(RichText::new(heading).color(theme::SELECTED));
            lines.extend(body.iter().map(|line| RichText::new(format!("     {line}"))));
        }
    }
    let height = ui.text_style_height(&TextStyle::Body);
    ScrollArea::both().auto_shrink(false).show_rows(ui, height, lines.len(), |ui, shown| {
        lines.drain(shown).for_each(|line| drop(ui.add(Label::new(line).extend())));
    });
}
