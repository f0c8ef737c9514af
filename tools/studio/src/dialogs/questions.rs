//! Asks each question about the open project, and carries out its answer.

use std::path::Path;

use egui::{Context, DragValue, Ui};
use embercast_words::Language;
use embercast_world::limits::ROOM_EDGE;

use super::{ask, files, line};
use crate::document::settings_file;
use crate::editor::{Editor, Question, Selection, Shelf, Tab};
use crate::error::EditError;
use crate::room::{Area, Cell, rooms};
use crate::text::{Address, Data, Toml};

const NEW_SCREEN: &str = "\
pause = true

[[item]]
anchor = \"centre\"
style = \"panel\"

[[item.item]]
text = \"A new screen\"
style = \"heading\"

[[item.item]]
text = \"Close\"
do = \"close_screen\"
";

fn pair(ui: &mut Ui, labels: [&str; 2], pair: &mut Cell, least: i32) {
    ui.horizontal(|ui| {
        for (label, edge) in labels.into_iter().zip(pair) {
            let label = ui.label(label);
            ui.add(DragValue::new(edge).range(least..=ROOM_EDGE as i32)).labelled_by(label.id);
        }
    });
}

impl Question {
    pub(super) fn ask(&mut self, context: &Context, error: &str, editor: &mut Editor) -> Option<usize> {
        let (title, verb) = match self {
            Self::AddRoom(..) => ("Add a room", "Create"),
            Self::RenameRoom(_) | Self::Rename(..) => ("Rename", "Apply"),
            Self::ResizeRoom { .. } => ("Resize the room", "Apply"),
            Self::AddKind(..) => ("Add a kind", "Create"),
            Self::AddScript(_) => ("Add a script", "Create"),
            Self::AddMod(..) => ("Add a mod", "Create"),
            Self::AddScreen(_) => ("Add a screen", "Create"),
            Self::AddLanguage(_) => ("Add a language", "Create"),
            Self::SavePrefab(_) => ("Save a prefab", "Create"),
            Self::RecordTest(_) => ("Record a test", "Record"),
            Self::Import(_) => ("Add files to the project", "Add"),
            Self::Export { .. } if editor.document.unsaved().is_empty() => ("Export the game", "Export"),
            Self::Export { .. } => ("Export the game", "Save and export"),
        };
        ask(context, title, error, &[verb, "Cancel"], |ui| match self {
            Self::AddRoom(name, cells) => {
                line(ui, "New name", name);
                pair(ui, ["Columns", "Rows"], cells, 1);
            }
            Self::RenameRoom(name)
            | Self::Rename(_, name)
            | Self::AddKind(_, name)
            | Self::AddScreen(name)
            | Self::SavePrefab(name)
            | Self::RecordTest(name)
            | Self::AddScript(name) => line(ui, "New name", name),
            Self::AddLanguage(code) => line(ui, "Its code, such as de or pt_BR", code),
            Self::ResizeRoom { size, before } => {
                pair(ui, ["Columns", "Rows"], size, 1);
                ui.label(
                    "Cells are added or cut at the east and south sides, unless you move the room over:",
                );
                pair(ui, ["To the east by", "To the south by"], before, -(ROOM_EDGE as i32));
            }
            Self::AddMod(name, in_c) => {
                line(ui, "New name", name);
                ui.horizontal(|ui| {
                    [(false, "Rust"), (true, "C")].map(|(value, label)| ui.radio_value(in_c, value, label))
                });
            }
            Self::Import(imports) => files::imports(ui, imports),
            Self::Export(export) => files::export(ui, editor, export),
        })
    }

    pub(super) fn carry_out(&self, context: &Context, editor: &mut Editor) -> Result<(), EditError> {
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
            Self::ResizeRoom { size, before } => {
                let area = Area {
                    first: before.map(|by| -by),
                    last: [0, 1].map(|axis| size[axis] - 1 - before[axis]),
                };
                document.edit("resize", None, |draft| draft.toml(&room, |toml| rooms::resize(toml, area)))?;
                editor.map.view = None;
            }
            Self::Rename(item, name) => {
                document.edit("rename", None, |draft| {
                    rooms::rename_in(draft, &room, item.name(0), item.name(1), name)
                })?;
                editor.selection = Selection::item(item.start(1).key(name));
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
            Self::AddScreen(name) => {
                let file = Path::new("screens").join(format!("{name}.toml"));
                rooms::check_name(name)?;
                document.edit("add screen", None, |draft| draft.create(file.clone(), NEW_SCREEN.into()))?;
                editor.show_code(file, 1);
            }
            Self::AddLanguage(code) => {
                let language = Language::from_code(code.trim());
                let language = language.ok_or(EditError::BadLanguage)?;
                let file = Path::new("lang").join(format!("{}.po", language.code()));
                if document.root().join(&file).exists() {
                    return Err(EditError::FileExists(file));
                }
                document.edit("add language", None, |draft| {
                    draft.create(file, embercast_words::EMPTY_PO.into())
                })?;
                editor.browser.language = language.code().into();
                editor.browser.typed.clear();
            }
            Self::SavePrefab(name) => {
                editor.save_prefab(name)?;
                editor.browser.shelf = Shelf::Prefabs;
                editor.wanted_tab = Some(Tab::Content);
            }
            Self::RecordTest(name) => editor.record_test(name)?,
            Self::Import(imports) => editor.import(imports)?,
            Self::Export(export) => editor.export(context, export)?,
        }
        Ok(())
    }
}
