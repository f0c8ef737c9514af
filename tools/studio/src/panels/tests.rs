//! The tests panel: the project's scenarios, how each went, and the failure or the trace of one.

use std::path::PathBuf;

use egui::{Button, Panel, RichText, ScrollArea, Ui};

use super::reports;
use crate::document::is_in;
use crate::editor::{Editor, Question};
use crate::room::rooms;
use crate::theme;

const LIST_WIDTH: f32 = 380.0;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let files: Vec<PathBuf> =
        editor.document.texts().keys().filter(|file| is_in(file, "tests")).cloned().collect();
    let is_idle = editor.testing.is_idle();
    ui.horizontal(|ui| {
        if ui.add_enabled(is_idle && !files.is_empty(), Button::new("Run all")).clicked() {
            editor.testing.run(None);
        }
        let record =
            ui.add_enabled(is_idle && editor.document.lone().is_none(), Button::new("Record a test…"));
        if record.on_hover_text("Play this room, and keep what you do as a test").clicked() {
            editor.dialog = Some(Question::RecordTest(String::new()).into());
        }
        if !is_idle && ui.button("Stop the test").clicked() {
            editor.testing.stop();
        }
    });
    Panel::left("scenarios").default_size(LIST_WIDTH).show(ui, |ui| {
        if files.is_empty() {
            ui.weak("This project has no tests yet.");
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for file in files {
                ui.horizontal(|ui| row(ui, editor, file, is_idle));
            }
        });
    });
    let report = &editor.testing.report;
    let clicked = reports::lines(ui, editor, report.len(), |number| &report[number]);
    clicked.into_iter().for_each(|(file, line)| editor.show_code(file, line));
}

fn row(ui: &mut Ui, editor: &mut Editor, file: PathBuf, is_idle: bool) {
    let name = rooms::id(&file);
    if ui.add_enabled(is_idle, Button::new("Run")).accessible_name(format!("Run {name}")).clicked() {
        editor.testing.run(Some(file.clone()));
    }
    if ui.add_enabled(is_idle, Button::new("Trace")).accessible_name(format!("Trace {name}")).clicked() {
        editor.testing.trace(file.clone());
    }
    if ui.link(&name).clicked() {
        editor.show_code(file.clone(), 1);
    }
    let Some(verdict) = editor.testing.verdicts.get(&file) else { return };
    match &verdict.failure {
        None => _ = ui.colored_label(theme::GOOD, format!("passed in {} ticks", verdict.ticks.unwrap_or(0))),
        Some(failure) => {
            if ui
                .button(RichText::new("failed").color(theme::BAD))
                .accessible_name(format!("{name} failed"))
                .clicked()
            {
                editor.testing.report = failure.lines().map(String::from).collect();
            }
        }
    }
}
