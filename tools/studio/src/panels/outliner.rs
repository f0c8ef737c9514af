//! The outliner: the project's rooms, and all that is in the one that is shown.

use std::path::PathBuf;

use egui::{Button, Color32, Rect, RichText, ScrollArea, Ui, vec2};

use crate::editor::Question;
use crate::editor::{Editor, Selection};
use crate::room::things::{self, Sort};
use crate::room::{Sheet, rooms};
use crate::text::{Address, Data};
use crate::theme;

const ROW: f32 = 20.0;
const GAP: f32 = 1.0;
const NEW_ROOM: [i32; 2] = [16, 12];

/// One line, and what a click on it selects.
struct Row {
    depth: u8,
    label: String,
    sort: &'static str,
    room: Option<PathBuf>,
    selection: Selection,
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.horizontal(|ui| {
        if ui.add_enabled(editor.document.lone().is_none(), Button::new("Add room…")).clicked() {
            editor.dialog = Some(Question::AddRoom(String::new(), NEW_ROOM).into());
        }
        if ui.button("Add dialogue").clicked() {
            let table = Data::table([("pages", Data::List(vec!["".into()]))]);
            let added = editor
                .edit_room("add dialogue", None, |toml| things::add_named(toml, "dialogue", "talk", &table));
            added.into_iter().for_each(|address| editor.select(Selection::item(address)));
        }
    });
    let rows = rows(editor);
    ui.spacing_mut().item_spacing.y = GAP;
    let chosen: Vec<bool> = rows.iter().map(|row| is_selected(row, editor)).collect();
    let selected = chosen.iter().position(|is_chosen| *is_chosen);
    let before = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(ui.scope_id()), selected));
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, rows.len(), |ui, shown| {
        // What was selected in another panel is brought into view.
        if let Some(number) = selected.filter(|_| selected != before) {
            let down = (number as f32 - shown.start as f32) * (ROW + GAP);
            let place = Rect::from_min_size(ui.cursor().min + vec2(0.0, down), vec2(1.0, ROW));
            ui.scroll_to_rect(place, None);
        }
        for (number, row) in shown.clone().zip(&rows[shown]) {
            let is_selected = chosen[number];
            let clicked = ui.horizontal(|ui| {
                ui.add_space(f32::from(row.depth) * 14.0);
                let sort =
                    RichText::new(row.sort).color(if is_selected { theme::TEXT } else { Color32::GRAY });
                let button = Button::selectable(is_selected, &row.label).right_text(sort).truncate();
                ui.add_sized([ui.available_width(), ROW], button).clicked()
            });
            if clicked.inner {
                choose(editor, row, ui.input(|input| input.modifiers.shift || input.modifiers.command));
            }
        }
    });
}

fn is_selected(row: &Row, editor: &Editor) -> bool {
    match row.selection.only() {
        Some(item) => editor.selection.items().contains(item),
        None => {
            row.selection == editor.selection && row.room.as_ref().is_none_or(|room| *room == editor.room)
        }
    }
}

/// If it `adds`, an item joins the selection, or leaves it.
fn choose(editor: &mut Editor, row: &Row, adds: bool) {
    row.room.iter().for_each(|room| editor.show_room(room.clone()));
    let thing = row.selection.only().and_then(|item| editor.last_sheet()?.thing(item));
    match (&row.selection, thing.map(|thing| thing.storey())) {
        (&Selection::Storey(storey), _) | (_, Some(storey)) => editor.choose_storey(storey),
        _ => {}
    }
    let Some(item) = row.selection.only().filter(|_| adds) else {
        return editor.select(row.selection.clone());
    };
    let mut items = editor.selection.items().to_vec();
    if items.extract_if(.., |known| known == item).count() == 0 {
        items.push(item.clone());
    }
    editor.select(Selection::of_items(items));
}

fn rows(editor: &mut Editor) -> Vec<Row> {
    let name = editor.document.root().file_name().unwrap_or_default().to_string_lossy().into_owned();
    let project = Row { depth: 0, label: name, sort: "project", room: None, selection: Selection::Project };
    let mut rows = Vec::from_iter(editor.document.lone().is_none().then_some(project));
    for room in editor.document.rooms() {
        let mark = if editor.document.is_unsaved(&room) { "*" } else { "" };
        let label = format!("{}{mark}", rooms::id(&room));
        rows.push(Row { depth: 1, label, sort: "room", room: Some(room), selection: Selection::Room });
    }
    if let Ok(shown) = editor.shown() {
        let place =
            rows.iter().position(|row| row.room.as_ref() == Some(&editor.room)).map_or(0, |room| room + 1);
        rows.splice(place..place, contents(&shown.sheet));
    }
    rows
}

fn contents(sheet: &Sheet) -> Vec<Row> {
    let row = |depth, label: &str, sort, address| Row {
        depth,
        label: label.into(),
        sort,
        room: None,
        selection: Selection::item(address),
    };
    let storey = |number: usize| Row {
        selection: Selection::Storey(number),
        ..row(2, &format!("storey {number}"), "storey", Address::default())
    };
    let mut rows: Vec<Row> = (1..=sheet.top()).map(storey).collect();
    let mut cutscene = "";
    for thing in &sheet.things {
        let address = thing.address.clone();
        if thing.sort == Sort::Mark && std::mem::replace(&mut cutscene, thing.address.name(1)) != cutscene {
            rows.push(row(2, cutscene, "cutscene", address.start(2)));
        }
        rows.push(match thing.sort {
            Sort::Entity => row(2, &thing.label, "entity", address),
            Sort::Light => row(2, &thing.label, "light", address),
            Sort::Particles => row(2, &thing.label, "particles", address),
            Sort::Spawn => row(2, &thing.label, "spawn", address),
            Sort::Mark => row(3, &thing.label, "mark", address),
        });
    }
    rows.extend(
        sheet
            .data
            .named("dialogue")
            .map(|(name, _)| row(2, name, "dialogue", Address::of("dialogue").key(name))),
    );
    rows
}
