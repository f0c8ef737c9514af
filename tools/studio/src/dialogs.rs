//! The questions that stop other work until they are answered.

use std::path::{Path, PathBuf};

use egui::{Context, DragValue, Id, Key, Modal, ScrollArea, TextEdit, Ui};
use embercast_files::Folder;
use embercast_world::limits::ROOM_EDGE;

use crate::document::{Document, settings_file};
use crate::editor::{Dialog, Editor, Question, Selection};
use crate::error::{EditError, brief};
use crate::room::{Cell, rooms};
use crate::text::{Address, Data, Toml};
use crate::theme;
use crate::wish::{Leaving, Starting};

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
        ui.set_width(460.0);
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

fn size(ui: &mut Ui, size: &mut Cell) {
    ui.horizontal(|ui| {
        for (label, edge) in ["Columns", "Rows"].into_iter().zip(size) {
            let label = ui.label(label);
            ui.add(DragValue::new(edge).range(1..=ROOM_EDGE)).labelled_by(label.id);
        }
    });
}

pub(crate) fn starting(context: &Context, question: &mut Option<Starting>, error: &str) -> Option<Leaving> {
    let Starting { path, peaceful } = question.as_mut()?;
    let (title, verb) =
        if peaceful.is_some() { ("Start a project", "Create") } else { ("Open a project", "Open") };
    let answer = ask(context, title, error, &[verb, "Cancel"], |ui| {
        line(ui, "Folder", path);
        let Some(peaceful) = peaceful else { return browse(ui, path) };
        ui.horizontal(|ui| {
            ui.radio_value(peaceful, false, "Shooter");
            ui.radio_value(peaceful, true, "Peaceful");
        });
    })?;
    let folder = PathBuf::from(&*path);
    let leaving =
        peaceful.map_or(Leaving::Open(folder.clone()), |peaceful| Leaving::New { folder, peaceful });
    question.take_if(|_| answer > 0).is_none().then_some(leaving)
}

/// The folders in the one at `path`, to click through.
fn browse(ui: &mut Ui, path: &mut String) {
    let here = PathBuf::from(&*path);
    ScrollArea::vertical().max_height(220.0).auto_shrink(false).show(ui, |ui| {
        let inner =
            Folder::Disk(here.clone()).list("").into_iter().map(|name| (name.clone(), here.join(name)));
        let up = here.parent().map(|parent| (PathBuf::from(".."), parent.to_owned()));
        for (name, folder) in up.into_iter().chain(inner).filter(|(_, folder)| folder.is_dir()) {
            let mark = if folder.join("game.toml").exists() { "  (a project)" } else { "" };
            if ui.selectable_label(false, format!("{}{mark}", name.display())).clicked() {
                *path = folder.to_string_lossy().into();
            }
        }
    });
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
        let done = match dialog.question.ask(context, &dialog.error, &editor.document) {
            None => return editor.dialog = Some(dialog),
            Some(0) => dialog.question.carry_out(context, editor).map_err(|why| why.to_string()),
            Some(_) => Ok(()),
        };
        editor.dialog = done.err().map(|error| Dialog { error, ..dialog });
    }
}

impl Question {
    fn ask(&mut self, context: &Context, error: &str, document: &Document) -> Option<usize> {
        let (title, verb) = match self {
            Self::AddRoom(..) => ("Add a room", "Create"),
            Self::RenameRoom(_) | Self::Rename(..) => ("Rename", "Apply"),
            Self::ResizeRoom(_) => ("Resize the room", "Apply"),
            Self::AddKind(..) => ("Add a kind", "Create"),
            Self::AddScript(_) => ("Add a script", "Create"),
            Self::AddMod(..) => ("Add a mod", "Create"),
            Self::Export { .. } if document.unsaved().is_empty() => ("Export the game", "Export"),
            Self::Export { .. } => ("Export the game", "Save and export"),
        };
        ask(context, title, error, &[verb, "Cancel"], |ui| match self {
            Self::AddRoom(name, cells) => {
                line(ui, "New name", name);
                size(ui, cells);
            }
            Self::RenameRoom(name)
            | Self::Rename(_, name)
            | Self::AddKind(_, name)
            | Self::AddScript(name) => line(ui, "New name", name),
            Self::ResizeRoom(cells) => {
                ui.label("Cells are added or cut at the east and south sides.");
                size(ui, cells);
            }
            Self::AddMod(name, in_c) => {
                line(ui, "New name", name);
                ui.horizontal(|ui| {
                    [(false, "Rust"), (true, "C")].map(|(value, label)| ui.radio_value(in_c, value, label))
                });
            }
            Self::Export { output, runtime } => {
                line(ui, "Folder", output);
                line(ui, "Another platform's release archive (optional)", runtime);
            }
        })
    }

    fn carry_out(&self, context: &Context, editor: &mut Editor) -> Result<(), EditError> {
        let room = editor.room.clone();
        let document = &mut editor.document;
        match self {
            Self::AddRoom(name, size) => {
                let added = document.edit("add room", None, |draft| rooms::add(draft, name, *size))?;
                editor.show_room(added);
            }
            Self::RenameRoom(name) => {
                editor.room =
                    document.edit("rename room", None, |draft| rooms::rename(draft, &room, name))?;
            }
            Self::ResizeRoom(size) => {
                document
                    .edit("resize", None, |draft| draft.toml(&room, |toml| rooms::resize(toml, *size)))?;
                editor.map.view = None;
            }
            Self::Rename(item, name) => {
                document.edit("rename", None, |draft| {
                    rooms::rename_in(draft, &room, item.name(0), item.name(1), name)
                })?;
                editor.selection = Selection::Item(item.start(1).key(name));
            }
            Self::AddKind(table, name) => {
                rooms::check_name(name)?;
                let file = settings_file(document.texts()).unwrap_or_default();
                let add = |toml: &mut Toml| {
                    let is_taken = editor.preview.declared.kinds.contains_key(&name.to_lowercase())
                        || toml.get(&Address::of(&table.name).key(name)).is_some();
                    if is_taken {
                        return Err(EditError::NameTaken { what: "kind".into(), name: name.clone() });
                    }
                    toml.add_named(&table.name, name, &Data::table([("like", table.like.as_str().into())]))
                };
                document.edit(&format!("add {}", table.noun), None, |draft| draft.toml(&file, add))?;
            }
            Self::AddScript(name) => {
                let file = Path::new("scripts").join(format!("{name}.gob"));
                rooms::check_name(name)?;
                document.edit("add script", None, |draft| draft.create(file.clone(), "".into()))?;
                editor.show_code(file, 1);
            }
            Self::AddMod(name, in_c) => {
                use embercast_packs::Language::{C, Rust};
                let folder = Path::new("mods").join(name);
                rooms::check_name(name)?;
                let made =
                    embercast_modkit::start_mod(&document.root().join(&folder), if *in_c { C } else { Rust });
                made?;
                document.look_outside();
                editor.show_code(folder.join(if *in_c { "src/mod.c" } else { "src/lib.rs" }), 1);
                editor.build(context, &folder);
            }
            Self::Export { output, runtime } => {
                editor.export(
                    context,
                    Path::new(output),
                    Some(Path::new(runtime)).filter(|_| !runtime.is_empty()),
                );
            }
        }
        Ok(())
    }
}
