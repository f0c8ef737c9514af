//! The details panel, for whatever is selected, and the brush panel, which shows a cell that is nowhere yet.

use egui::{Button, CollapsingHeader, Ui};
use embercast_world::limits;
use embercast_world::schema::{self, sequences};

use super::fields::Fields;
use super::form::{self, Change, groups};
use super::tools::{tidied, with_key};
use crate::editor::Question;
use crate::editor::tools::{Placing, Tool};
use crate::editor::{Editor, Selection};
use crate::room::{Area, Cells, SHAPES, Sheet, rooms};
use crate::text::{Address, Data, Keys, Toml};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let selection = editor.selection.clone();
    ui.push_id((editor.room.clone(), &selection), |ui| {
        if selection == Selection::Project {
            return super::project::show(ui, editor);
        }
        let Some(sheet) = super::sheet_or_why_not(ui, editor) else { return };
        match &selection {
            Selection::Cells(area) if sheet.cells.area().holds(area.first) => {
                cells(ui, editor, &sheet, *area)
            }
            Selection::Item(address) if sheet.data.at(address).is_some() => item(ui, editor, &sheet, address),
            _ => room(ui, editor, &sheet),
        }
    });
}

fn apply(editor: &mut Editor, owner: &Address, change: Option<Change>) {
    if let Some(change) = change {
        editor.edit_room(&change.path.join("."), Some(change.widget), |toml| change.write(toml, owner));
    }
}

fn room(ui: &mut Ui, editor: &mut Editor, sheet: &Sheet) {
    let file = editor.room.clone();
    let in_project = editor.document.lone().is_none();
    ui.heading(format!("Room {}", rooms::id(&file)));
    ui.horizontal_wrapped(|ui| {
        if ui.add_enabled(in_project, Button::new("Rename…")).clicked() {
            editor.dialog = Some(Question::RenameRoom(rooms::id(&file)).into());
        }
        if ui.button("Resize…").clicked() {
            editor.dialog = Some(Question::ResizeRoom([sheet.cells.width, sheet.cells.height]).into());
        }
        if ui.add_enabled(editor.document.rooms().len() > 1, Button::new("Delete room")).clicked() {
            editor.edit("delete room", None, |draft| rooms::delete(draft, &file));
        }
        if ui.button("Text").clicked() {
            editor.show_code(file.clone(), 1);
        }
    });
    let change = groups(ui, Fields { editor, sheet, table: &sheet.data }.room(), &sheet.data);
    apply(editor, &Address::default(), change);
}

/// The row that chooses a cell's shape, and then its fields.
fn cell_form(ui: &mut Ui, editor: &Editor, sheet: &Sheet, keys: &Keys) -> Option<Change> {
    let now = SHAPES.into_iter().find(|shape| keys.contains_key(*shape));
    let mut change = None;
    ui.horizontal_wrapped(|ui| {
        for (label, shape) in ["Open", "Wall", "Glass", "Door", "Portal"]
            .into_iter()
            .zip([None].into_iter().chain(SHAPES.map(Some)))
        {
            let button = ui.selectable_label(now == shape, label);
            if button.clicked() && now != shape {
                let value =
                    shape.map(|shape| if shape == "portal" { other_room(editor) } else { Data::Flag(true) });
                change = shape.or(now).map(|key| Change { path: vec![key.into()], value, widget: button.id });
            }
        }
    });
    let table = Data::Table(keys.clone());
    groups(ui, Fields { editor, sheet, table: &table }.cell(), &table).or(change)
}

/// Where a new portal leads.
pub(super) fn other_room(editor: &Editor) -> Data {
    let other = editor.document.rooms().into_iter().find(|room| *room != editor.room);
    Data::Text(rooms::id(other.as_ref().unwrap_or(&editor.room)))
}

fn changed(keys: &Keys, change: &Change) -> Keys {
    tidied(keys, with_key(keys, &change.path, change.value.as_ref()))
}

fn cells(ui: &mut Ui, editor: &mut Editor, sheet: &Sheet, area: Area) {
    let Area { first: [x, y], last: [east, south] } = area;
    ui.heading(if area.first == area.last {
        format!("Cell {x}, {y}")
    } else {
        format!("Cells {x}, {y} to {east}, {south}")
    });
    if let Some(change) = sheet.cells.get(area.first).and_then(|keys| cell_form(ui, editor, sheet, keys)) {
        let paint = |toml: &mut Toml| Cells::paint(toml, area.cells(), |keys| changed(keys, &change));
        editor.edit_room(&change.path.join("."), Some(change.widget), paint);
    }
}

pub(super) fn brush(ui: &mut Ui, editor: &mut Editor) {
    let Some(sheet) = super::sheet_or_why_not(ui, editor) else { return };
    ui.horizontal_wrapped(|ui| {
        ui.radio_value(&mut editor.tools.adds, false, "Replace the cell");
        ui.radio_value(&mut editor.tools.adds, true, "Add to it")
            .on_hover_text("Only the values set below are painted");
    });
    if let Some(change) = cell_form(ui, editor, &sheet, &editor.tools.brush) {
        editor.take_brush(changed(&editor.tools.brush, &change), editor.tools.adds);
    }
}

fn item(ui: &mut Ui, editor: &mut Editor, sheet: &Sheet, address: &Address) {
    let Some(table) = sheet.data.at(address) else { return };
    let group = address.name(0);
    let is_named = address.0.len() == 2 && !address.name(1).is_empty();
    let form = Fields { editor, sheet, table };
    let (title, fields) = match group {
        "entity" => ("Entity", form.entity()),
        "light" => ("Light", form.of(&schema::things::LIGHT)),
        "particles" => ("Particles", form.of(&schema::things::PARTICLES)),
        "spawn" => ("Spawn", form.of(&schema::things::SPAWN)),
        "dialogue" => ("Dialogue", form.of(&sequences::DIALOGUE)),
        _ if is_named => ("Cutscene", form.of(&sequences::CUTSCENE)),
        _ => ("Mark of", form.of(&sequences::MARK)),
    };
    ui.horizontal_wrapped(|ui| {
        ui.heading(format!("{title} {}", address.name(1)));
        if is_named && ui.button("Rename…").clicked() {
            editor.dialog = Some(Question::Rename(address.clone(), address.name(1).into()).into());
        }
        if group == "cutscene" && ui.button("Add marks").clicked() {
            editor.tools.tool = Tool::Place;
            editor.tools.placing = Placing::Mark;
        }
        if ui.button("Delete").clicked() {
            editor.delete();
        }
    });
    let change = groups(ui, fields, table);
    apply(editor, address, change);
    if group == "dialogue" {
        lines(ui, editor, sheet, &address.key("pages"), table.list("pages"), "page");
        lines(ui, editor, sheet, &address.key("choices"), table.list("choices"), "choice");
    }
}

/// A dialogue's pages or choices. One that is only a text stays so until it gets another key.
fn lines(ui: &mut Ui, editor: &mut Editor, sheet: &Sheet, list: &Address, lines: &[Data], what: &str) {
    for (index, line) in lines.iter().enumerate() {
        let address = list.index(index);
        let table = if line.keys().is_some() { line.clone() } else { Data::table([("text", line.clone())]) };
        CollapsingHeader::new(format!("{what} {}", index + 1)).default_open(true).show(ui, |ui| {
            if let Some(change) =
                form::show(ui, &Fields { editor, sheet, table: &table }.line(what == "page"), &table)
            {
                editor.edit_room(what, Some(change.widget), |toml| {
                    match (toml.get(&address), &change.value) {
                        (Some(Data::Text(_)), Some(text)) if change.path == ["text"] => {
                            toml.set(&address, text)
                        }
                        (Some(Data::Text(_)), None) => Ok(()),
                        (Some(text @ Data::Text(_)), _) => toml
                            .set(&address, &Data::table([("text", text)]))
                            .and_then(|()| change.write(toml, &address)),
                        _ => change.write(toml, &address),
                    }
                });
            }
            if (what == "choice" || lines.len() > 1) && ui.button(format!("Remove {what}")).clicked() {
                editor.edit_room("remove", None, |toml| toml.remove(&address));
            }
        });
    }
    if ui
        .add_enabled(what == "page" || lines.len() < limits::CHOICES, Button::new(format!("Add {what}")))
        .clicked()
    {
        editor.edit_room(what, None, |toml| toml.push(list, &"".into()));
    }
}
