//! The details panel, for whatever is selected, and the brush panel, which shows a cell that is nowhere yet.

use std::collections::BTreeSet;

use egui::{Button, CollapsingHeader, Ui};
use embercast_world::schema::{self, sequences};

use super::fields::Fields;
use super::form::{self, Change, Group, groups};
use crate::document::Draft;
use crate::editor::tools::Placing;
use crate::editor::{Editor, Question, Selection};
use crate::room::keys::{tidied, with_key};
use crate::room::names::{self, Named};
use crate::room::shapes::{self, BLOCKS};
use crate::room::{Area, Cells, Patch, Sheet, moving, rooms, storeys, wires};
use crate::text::{Address, Data, Keys, Toml};

/// Of a larger selection, so many are compared to tell which values are mixed.
const MOST_COMPARED: usize = 64;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let selection = editor.selection.clone();
    ui.push_id((editor.room.clone(), &selection), |ui| {
        if selection == Selection::Project {
            return super::project::show(ui, editor);
        }
        let Some(shown) = super::room_or_why_not(ui, editor) else { return };
        let sheet = &shown.sheet;
        let is_there =
            |patch: &Patch| patch.storey <= sheet.top() && patch.iter().all(|it| sheet.area().holds(it));
        match &selection {
            Selection::Cells(patch) if is_there(patch) => cells(ui, editor, sheet, patch),
            Selection::Items(all) if all.iter().all(|it| sheet.data.at(it).is_some()) => {
                items(ui, editor, sheet, all)
            }
            Selection::Storey(number) if (1..=sheet.top()).contains(number) => {
                storey(ui, editor, sheet, *number)
            }
            _ => room(ui, editor, sheet),
        }
    });
}

/// Makes a change with `write`. If it is one of a name, whatever used one of the `names` follows.
fn apply(
    editor: &mut Editor,
    change: &Change,
    names: impl FnOnce(&Toml) -> Vec<(Named, String)>,
    write: impl FnOnce(&mut Toml) -> Result<(), crate::error::EditError>,
) {
    let room = editor.room.clone();
    let new = change.value.as_ref().and_then(Data::text).filter(|_| change.path == ["name"]);
    let edit = |toml: &mut Toml| {
        let old = if new.is_some() { names(toml) } else { Vec::new() };
        // Wiring could not spell such a name.
        new.filter(|_| !old.is_empty()).map_or(Ok(()), rooms::check_name)?;
        write(toml).map(|()| old)
    };
    let follow = |draft: &mut Draft, old: &Vec<(Named, String)>| {
        old.iter().try_for_each(|(what, old)| names::follow(draft, &room, *what, old, new.unwrap_or(old)))
    };
    editor.edit_room_and(&change.path.join("."), Some(change.widget), edit, follow);
}

fn apply_to_items(editor: &mut Editor, owners: &[Address], change: Option<Change>) {
    let Some(change) = change else { return };
    let names = |toml: &Toml| {
        let name = |owner: &Address| {
            Named::of_group(owner.name(0)).zip(toml.get(&owner.key("name"))?.text().map(String::from))
        };
        owners.iter().filter_map(name).collect()
    };
    apply(editor, &change, names, |toml| owners.iter().try_for_each(|owner| change.write(toml, owner)));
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
            editor.dialog = Some(Question::ResizeRoom { size: sheet.area().size(), before: [0, 0] }.into());
        }
        if ui.add_enabled(editor.document.rooms().len() > 1, Button::new("Delete room")).clicked() {
            editor.edit("delete room", None, |draft| rooms::delete(draft, &file));
        }
        if ui.button("Text").clicked() {
            editor.show_code(file.clone(), 1);
        }
        if in_project
            && ui.button("Start here").on_hover_text("Make this the room that the game starts in").clicked()
        {
            editor.edit("start", None, |draft| rooms::move_start(draft, |_| true, &rooms::id(&file)));
        }
    });
    let change = groups(ui, editor, Fields { editor, sheet, table: &sheet.data }.room(), &sheet.data);
    apply_to_items(editor, &[Address::default()], change);
}

fn storey(ui: &mut Ui, editor: &mut Editor, sheet: &Sheet, number: usize) {
    let owner = storeys::owner_of(number);
    let Some(table) = sheet.data.at(&owner) else { return };
    ui.horizontal_wrapped(|ui| {
        ui.heading(format!("Storey {number}"));
        if ui.add_enabled(number == sheet.top(), Button::new("Remove storey")).clicked() {
            editor.edit_room("remove storey", None, storeys::remove_top);
        }
    });
    let change = groups(ui, editor, Fields { editor, sheet, table }.of(&schema::room::STOREY), table);
    apply_to_items(editor, &[owner], change);
}

/// The row that chooses what fills some cells, and then their fields. The last is the one whose values show.
fn cell_form(ui: &mut Ui, editor: &Editor, sheet: &Sheet, all: &[&Keys]) -> Option<Change> {
    let now = BLOCKS.into_iter().find(|key| all.last().is_some_and(|own| own.contains_key(*key)));
    let is_alike = all.iter().all(|own| BLOCKS.into_iter().find(|key| own.contains_key(*key)) == now);
    let mut change = None;
    ui.horizontal_wrapped(|ui| {
        let blocks = [None].into_iter().chain(BLOCKS.map(Some));
        for (label, block) in ["Open", "Wall", "Glass", "Door", "Portal"].into_iter().zip(blocks) {
            let button = ui.selectable_label(is_alike && now == block, label);
            if button.clicked() {
                let value =
                    block.map(|key| if key == "portal" { editor.other_room() } else { Data::Flag(true) });
                let is_so = |own: &&Keys| block.is_some_and(|key| own.contains_key(key));
                let key = block.or(now).filter(|_| !all.iter().all(is_so));
                change = key.map(|key| Change { path: vec![key.into()], value, widget: button.id });
            }
        }
    });
    let tables: Vec<Data> = all.iter().map(|own| Data::Table((*own).clone())).collect();
    let each = tables.iter().map(|table| (Fields { editor, sheet, table }.cell(), table));
    groups(ui, editor, form::shared(each.collect()), tables.last()?).or(change)
}

fn changed(keys: &Keys, change: &Change) -> Keys {
    tidied(keys, with_key(keys, &change.path, change.value.as_ref()))
}

fn cells(ui: &mut Ui, editor: &mut Editor, sheet: &Sheet, patch: &Patch) {
    let Some(area @ Area { first: [x, y], last: [east, south] }) = Area::round(patch.iter()) else { return };
    ui.heading(match patch.cells.len() {
        1 => format!("Cell {x}, {y}"),
        count if count == area.cells().count() => format!("Cells {x}, {y} to {east}, {south}"),
        count => format!("{count} cells"),
    });
    ui.horizontal_wrapped(|ui| {
        let standing = moving::things_on(sheet, patch, editor.tools.upward);
        if !standing.is_empty()
            && ui.button(format!("Select what stands here ({})", standing.len())).clicked()
        {
            editor.select(Selection::Items(standing.iter().map(|thing| thing.address.clone()).collect()));
        }
        save_prefab_button(ui, editor);
    });
    let own = sheet.on(patch.storey);
    let sorts: BTreeSet<usize> = patch.iter().filter_map(|cell| own.index(cell)).collect();
    let all: Vec<&Keys> = sorts.iter().take(MOST_COMPARED).map(|index| &own.palette[*index]).collect();
    if let Some(change) = cell_form(ui, editor, sheet, &all) {
        let names = |toml: &Toml| {
            let before = Cells::read(&toml.data(), patch.storey).ok();
            let name = |cell| Some(before.as_ref()?.get(cell)?.get("name")?.text()?.to_owned());
            let names: BTreeSet<String> = patch.iter().filter_map(name).collect();
            names.into_iter().map(|name| (Named::Receiver, name)).collect()
        };
        let paint =
            |toml: &mut Toml| Cells::paint(toml, patch.storey, patch.iter(), |keys| changed(keys, &change));
        apply(editor, &change, names, paint);
    }
    if let [only] = all[..] {
        listed_shapes(ui, editor, sheet, patch, only);
        dialogues_of(ui, editor, sheet, &Data::Table(only.clone()));
    }
}

/// A form for each of the `shapes` of some cells that are alike.
fn listed_shapes(ui: &mut Ui, editor: &mut Editor, sheet: &Sheet, patch: &Patch, own: &Keys) {
    let listed = if own.contains_key("shapes") { shapes::listed(own) } else { Vec::new() };
    for (index, table) in listed.iter().enumerate() {
        CollapsingHeader::new(format!("Shape {}", index + 1)).show(ui, |ui| {
            let fields = Fields { editor, sheet, table }.of(&schema::cell::SHAPE_TABLE);
            let fields: Vec<_> = fields.into_iter().flat_map(|(_, fields)| fields).collect();
            let change = form::show(ui, editor, &fields, table);
            let is_removed = ui.button("Remove shape").clicked();
            if change.is_none() && !is_removed {
                return;
            }
            let edited = |own: &Keys| match &change {
                Some(change) => {
                    shapes::with_one(own, index, |it| with_key(it, &change.path, change.value.as_ref()))
                }
                None => shapes::replaced(own, [&listed[..index], &listed[index + 1..]].concat()),
            };
            let gesture = change.as_ref().map(|change| change.widget);
            editor.edit_room("shape", gesture, |toml| Cells::paint(toml, patch.storey, patch.iter(), edited));
        });
    }
}

fn save_prefab_button(ui: &mut Ui, editor: &mut Editor) {
    if editor.document.lone().is_none() && ui.button("Save as prefab…").clicked() {
        editor.dialog = Some(Question::SavePrefab(String::new()).into());
    }
}

pub(super) fn brush(ui: &mut Ui, editor: &mut Editor) {
    let Some(shown) = super::room_or_why_not(ui, editor) else { return };
    ui.horizontal_wrapped(|ui| {
        ui.radio_value(&mut editor.tools.adds, false, "Replace the cell");
        ui.radio_value(&mut editor.tools.adds, true, "Add to it")
            .on_hover_text("Only the values set below are painted");
    });
    if let Some(change) = cell_form(ui, editor, &shown.sheet, &[&editor.tools.brush]) {
        editor.take_brush(changed(&editor.tools.brush, &change), editor.tools.adds);
    }
}

/// What one sort of item is called, and its fields.
fn item_form(fields: Fields<'_>, address: &Address) -> (&'static str, Vec<Group>) {
    match address.name(0) {
        "entity" => ("Entity", fields.entity()),
        "light" => ("Light", fields.of(&schema::things::LIGHT)),
        "particles" => ("Particles", fields.of(&schema::things::PARTICLES)),
        "spawn" => ("Spawn", fields.of(&schema::things::SPAWN)),
        "dialogue" => ("Dialogue", fields.of(&sequences::DIALOGUE)),
        _ if address.0.len() == 2 => ("Cutscene", fields.of(&sequences::CUTSCENE)),
        _ => ("Mark of", fields.of(&sequences::MARK)),
    }
}

fn items(ui: &mut Ui, editor: &mut Editor, sheet: &Sheet, all: &[Address]) {
    let Some((first, table)) = all.first().and_then(|first| Some((first, sheet.data.at(first)?))) else {
        return;
    };
    let (title, _) = item_form(Fields { editor, sheet, table }, first);
    let each = all.iter().take(MOST_COMPARED).rev().filter_map(|address| {
        let table = sheet.data.at(address)?;
        Some((item_form(Fields { editor, sheet, table }, address).1, table))
    });
    let mut fields = form::shared(each.collect());
    if all.len() > 1 {
        // They would all come to stand in one place.
        fields.iter_mut().for_each(|(_, fields)| fields.retain(|field| field.path != ["at"]));
    }
    let is_named = all.len() == 1 && first.0.len() == 2 && !first.name(1).is_empty();
    ui.horizontal_wrapped(|ui| {
        ui.heading(if all.len() > 1 {
            format!("{} things", all.len())
        } else {
            format!("{title} {}", first.name(1))
        });
        if is_named && ui.button("Rename…").clicked() {
            editor.dialog = Some(Question::Rename(first.clone(), first.name(1).into()).into());
        }
        if first.name(0) == "cutscene" && ui.button("Add marks").clicked() {
            editor.take_to_place(Placing::Mark);
        }
        if matches!(first.name(0), "entity" | "light" | "particles") {
            save_prefab_button(ui, editor);
        }
        if ui.button("Delete").clicked() {
            editor.delete();
        }
    });
    if all.len() == 1 && first.name(0) != "dialogue" {
        dialogues_of(ui, editor, sheet, table);
    }
    let change = groups(ui, editor, fields, table);
    apply_to_items(editor, all, change);
    if is_named && first.name(0) == "dialogue" {
        super::sequences::dialogue(ui, editor, sheet, first);
    }
}

/// The dialogues that something opens are edited beside it.
fn dialogues_of(ui: &mut Ui, editor: &mut Editor, sheet: &Sheet, table: &Data) {
    let named = wires::named_by(&sheet.data, table).into_iter().filter(|(what, _)| *what == Named::Dialogue);
    let named: Vec<String> = named.map(|(_, name)| name).collect();
    // A form that came or went would move the field that is being typed in.
    let is_typing = ui.ctx().text_edit_focused();
    let shown = ui.data_mut(|data| {
        let shown = data.get_temp_mut_or(ui.scope_id().with("dialogues"), named.clone());
        if !is_typing {
            *shown = named;
        }
        shown.clone()
    });
    for name in shown {
        let address = Address::of("dialogue").key(&name);
        if sheet.data.at(&address).is_some() {
            let header = CollapsingHeader::new(format!("Dialogue {name}")).default_open(true);
            header.show(ui, |ui| super::sequences::dialogue(ui, editor, sheet, &address));
        }
    }
}
