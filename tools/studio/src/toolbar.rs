//! The toolbar, and under it the storeys and the options of the tool in hand.

use egui::{Button, DragValue, Label, RichText, Ui};

use crate::editor::Editor;
use crate::editor::tools::{Placing, Tool};
use crate::theme;

/// The thinnest and the thickest wall of a line or an ellipse, in cells.
const THICKNESS: std::ops::RangeInclusive<f64> = 0.05..=4.0;

pub(crate) fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.horizontal_wrapped(|ui| buttons(ui, editor));
    ui.horizontal(|ui| {
        storeys(ui, editor);
        ui.separator();
        options(ui, editor);
    });
}

fn buttons(ui: &mut Ui, editor: &mut Editor) {
    ui.spacing_mut().button_padding = egui::vec2(10.0, 5.0);
    if ui.add_enabled(!editor.document.unsaved().is_empty(), Button::new("Save")).clicked() {
        editor.save();
    }
    for (forward, verb) in [(false, "Undo"), (true, "Redo")] {
        if ui
            .add_enabled(editor.document.next_steps()[usize::from(forward)].is_some(), Button::new(verb))
            .clicked()
        {
            editor.revisit(forward);
        }
    }
    ui.separator();
    for (tool, name, key, help) in Tool::ALL {
        ui.selectable_value(&mut editor.tools.tool, tool, name)
            .on_hover_text(format!("{help} ({})", key.name()));
    }
    ui.separator();
    if editor.running.play.is_some() {
        if ui.button(RichText::new("Stop").color(theme::BAD)).clicked() {
            editor.running.play = None;
            editor.say("Stopped the game.".into());
        }
        return;
    }
    let play = ui.button(RichText::new("Play").color(theme::GOOD));
    if play.on_hover_text("Play from the start, with unsaved edits (F5)").clicked() {
        editor.play(None);
    }
    if ui.button("Play from here").on_hover_text("Play from the viewport's place (F6)").clicked() {
        editor.play_from_here();
    }
}

fn storeys(ui: &mut Ui, editor: &mut Editor) {
    let Some(top) = editor.last_sheet().map(|sheet| sheet.top()) else { return };
    for storey in 0..=top {
        let name = if storey == 0 { "Ground".into() } else { format!("Storey {storey}") };
        let button = ui.selectable_label(editor.storey == storey, name);
        if button.on_hover_text("The storey that the grid shows (Page Up, Page Down)").clicked() {
            editor.choose_storey(storey);
        }
    }
    if ui.button("Add storey").clicked() {
        editor.add_storey();
    }
}

fn options(ui: &mut Ui, editor: &mut Editor) {
    let has_storeys = editor.last_sheet().is_some_and(|sheet| sheet.top() > 0);
    let tools = &mut editor.tools;
    match (tools.tool, &tools.placing) {
        (Tool::Select, _) if has_storeys => {
            let help = "Selected cells are moved, copied and deleted with all that is over them";
            ui.checkbox(&mut tools.upward, "With the storeys above").on_hover_text(help);
        }
        (Tool::Rectangle, _) => {
            ui.checkbox(&mut tools.hollow, "Hollow")
                .on_hover_text("Paint only its outline. With a wall, that makes a room");
        }
        (Tool::Line | Tool::Ellipse, _) => {
            let label = ui.label("Thickness");
            ui.add(DragValue::new(&mut tools.thickness).range(THICKNESS).speed(0.01)).labelled_by(label.id);
        }
        (Tool::Texture, _) => _ = ui.strong(format!("In hand: {}", tools.texture)),
        (Tool::Place, Placing::Prefab(name, _)) => {
            ui.strong(format!("In hand: {name}"));
            if ui.button("Turn").on_hover_text("A quarter turn clockwise (R)").clicked() {
                tools.turn = tools.turn.turned();
            }
            if ui.button("Mirror").on_hover_text("Exchange east and west (M)").clicked() {
                tools.turn = tools.turn.flipped();
            }
        }
        _ => {}
    }
    if let Some((.., help)) = Tool::ALL.into_iter().find(|(tool, ..)| *tool == tools.tool) {
        ui.add(Label::new(RichText::new(format!("{help}.")).weak()).truncate());
    }
}
