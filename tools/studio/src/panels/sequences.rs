//! The form of a dialogue: its speaker, its pages and its choices.

use egui::{Button, CollapsingHeader, Ui};
use embercast_world::limits;

use super::fields::Fields;
use super::form;
use crate::editor::Editor;
use crate::room::Sheet;
use crate::text::{Address, Data};

pub(super) fn dialogue(ui: &mut Ui, editor: &mut Editor, sheet: &Sheet, address: &Address) {
    let Some(table) = sheet.data.at(address) else { return };
    lines(ui, editor, sheet, &address.key("pages"), table.list("pages"), "page");
    lines(ui, editor, sheet, &address.key("choices"), table.list("choices"), "choice");
}

/// A dialogue's pages or choices. One that is only a text stays so until it gets another key.
fn lines(ui: &mut Ui, editor: &mut Editor, sheet: &Sheet, list: &Address, lines: &[Data], what: &str) {
    for (index, line) in lines.iter().enumerate() {
        let address = list.index(index);
        let table = if line.keys().is_some() { line.clone() } else { Data::table([("text", line.clone())]) };
        CollapsingHeader::new(format!("{what} {}", index + 1)).default_open(true).show(ui, |ui| {
            if let Some(change) =
                form::show(ui, editor, &Fields { editor, sheet, table: &table }.line(what == "page"), &table)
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
