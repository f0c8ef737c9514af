//! The questions that stop other work until they are answered.

mod files;
mod questions;
mod starting;

use std::path::{Path, PathBuf};

use egui::{Context, Id, Key, Modal, ScrollArea, TextEdit, Ui};
pub(crate) use starting::starting;

use crate::document::Document;
use crate::editor::{Dialog, Editor};
use crate::error::brief;
use crate::theme;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Answer {
    Save,
    Discard,
    Cancel,
}

/// Shows `body` over a row of buttons, and gives the number of the one that was clicked.
fn ask(
    context: &Context,
    title: &str,
    error: &str,
    buttons: &[&str],
    body: impl FnOnce(&mut Ui),
) -> Option<usize> {
    let shown = Modal::new(Id::unique(title)).show(context, |ui| {
        ui.set_width(500.0);
        ui.heading(title);
        ui.add_space(8.0);
        body(ui);
        ui.colored_label(theme::BAD, error);
        let clicks =
            ui.horizontal(|ui| buttons.iter().map(|label| ui.button(*label).clicked()).collect::<Vec<_>>());
        clicks.inner.iter().position(|clicked| *clicked)
    });
    // Only a question that can be cancelled is answered by a key, since the others may lose something either way.
    let key = |key| buttons.last() == Some(&"Cancel") && context.input(|input| input.key_pressed(key));
    shown.inner.or(key(Key::Enter).then_some(0)).or(key(Key::Escape).then(|| buttons.len() - 1))
}

fn line(ui: &mut Ui, label: &str, text: &mut String) {
    let label = ui.label(label);
    let field = ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY)).labelled_by(label.id);
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
}

pub(crate) fn unsaved(context: &Context, document: &Document) -> Option<Answer> {
    let answer = ask(context, "Unsaved work", "", &["Save and go on", "Discard", "Cancel"], |ui| {
        paths(ui, document.unsaved().iter().map(|(path, _)| path));
    })?;
    Some([Answer::Save, Answer::Discard, Answer::Cancel][answer])
}

fn paths<'a>(ui: &mut Ui, paths: impl Iterator<Item = &'a PathBuf>) {
    ScrollArea::vertical()
        .max_height(200.0)
        .show(ui, |ui| paths.for_each(|path| drop(ui.monospace(path.to_string_lossy()))));
}

pub(crate) fn show(context: &Context, editor: &mut Editor) {
    if let Some(changes) = editor.recovered.clone() {
        let answer = ask(context, "Work that was not saved", "", &["Restore", "Discard"], |ui| {
            ui.label("The studio last stopped with unsaved edits to these files:");
            paths(ui, changes.iter().map(|(path, _)| path));
        });
        if answer == Some(0) {
            editor.document.replace("restore", None, &changes);
        }
        editor.recovered.take_if(|_| answer.is_some());
    } else if let Some(path) = editor.document.conflict().map(Path::to_owned) {
        let answer = ask(context, "Changed outside the studio", "", &["Keep mine", "Take the other"], |ui| {
            ui.label(format!("{} has changed on disk, and has unsaved edits here.", path.display()));
        });
        if let Some(Err(problem)) = answer.map(|answer| editor.document.resolve(&path, answer == 1)) {
            editor.complain(brief(&problem));
        }
    } else if let Some(mut dialog) = editor.dialog.take() {
        let done = match dialog.question.ask(context, &dialog.error, editor) {
            None => return editor.dialog = Some(dialog),
            Some(0) => dialog.question.carry_out(context, editor).map_err(|why| why.to_string()),
            Some(_) => Ok(()),
        };
        editor.dialog = done.err().map(|error| Dialog { error, ..dialog });
    }
}
