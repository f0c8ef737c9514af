//! The menu bar, the toolbar, the status line and the keyboard's shortcuts.

use std::path::PathBuf;

use egui::{Button, Event, Frame, Key, KeyboardShortcut, Layout, MenuBar, Modifiers, Panel, RichText, Ui};

use crate::editor::tools::Tool;
use crate::editor::{Dialog, Editor, Selection, Tab};
use crate::theme;
use crate::wish::{Leaving, Starting, Wish};

const SAVE: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::S);
const UNDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Z);
const REDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Y);
const REDO_TOO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z);

pub(crate) fn show(ui: &mut Ui, editor: &mut Editor, recent: &[PathBuf], is_asking: bool) -> Option<Wish> {
    if !is_asking && editor.dialog.is_none() && editor.recovered.is_none() {
        shortcuts(ui, editor);
    }
    let mut wish = None;
    Panel::top("menus").show_separator_line(false).show(ui, |ui| {
        MenuBar::new().ui(ui, |ui| {
            ui.menu_button("File", |ui| wish = file_menu(ui, editor, recent));
            ui.menu_button("Edit", |ui| edit_menu(ui, editor));
            ui.menu_button("Window", |ui| {
                if ui.button("Reset layout").clicked() {
                    wish = Some(Wish::ResetLayout);
                }
            });
        });
    });
    let frame = Frame::NONE
        .fill(theme::PANEL)
        .inner_margin(6)
        .outer_margin(egui::Margin { bottom: 4, ..Default::default() });
    Panel::top("toolbar")
        .frame(frame)
        .show_separator_line(false)
        .show(ui, |ui| ui.horizontal(|ui| toolbar(ui, editor)));
    Panel::bottom("status").show_separator_line(false).show(ui, |ui| ui.horizontal(|ui| status(ui, editor)));
    wish
}

fn shortcuts(ui: &Ui, editor: &mut Editor) {
    let pressed = |shortcut| ui.input_mut(|input| input.consume_shortcut(&shortcut));
    let plain = |key| pressed(KeyboardShortcut::new(Modifiers::NONE, key));
    if pressed(SAVE) {
        editor.save();
    } else if pressed(REDO) || pressed(REDO_TOO) {
        editor.revisit(true);
    } else if pressed(UNDO) {
        editor.revisit(false);
    } else if plain(Key::F5) {
        editor.play(None);
    } else if plain(Key::F6) {
        play_from_here(editor);
    }
    if ui.ctx().text_edit_focused() || ui.input(|input| input.pointer.any_down()) {
        return;
    }
    let has = |wanted: fn(&Event) -> bool| ui.input(|input| input.events.iter().any(wanted));
    let cuts = has(|event| *event == Event::Cut);
    if cuts || has(|event| *event == Event::Copy) {
        copy(ui, editor);
    }
    if cuts || plain(Key::Delete) {
        editor.delete();
    } else if has(|event| matches!(event, Event::Paste(_))) {
        editor.paste();
    }
    if let Some((tool, ..)) = Tool::ALL.into_iter().find(|(_, _, key, _)| plain(*key)) {
        editor.tools.tool = tool;
    }
}

fn copy(ui: &Ui, editor: &mut Editor) {
    if editor.copy() {
        // The paste key is only reported while the clipboard holds something.
        ui.copy_text("(part of an Embercast room)".into());
        editor.status = ("Copied.".into(), false);
    }
}

/// Plays from where the viewport's eye is.
fn play_from_here(editor: &mut Editor) {
    match editor.preview.frame.as_ref().map(|frame| frame.pose) {
        Some(pose) => editor.play(Some(pose)),
        None => editor.complain("There is no view to play from.".into()),
    }
}

fn item(ui: &mut Ui, enabled: bool, label: &str, keys: &str) -> bool {
    ui.add_enabled(enabled, Button::new(label).shortcut_text(keys)).clicked()
}

fn file_menu(ui: &mut Ui, editor: &mut Editor, recent: &[PathBuf]) -> Option<Wish> {
    let mut wish = None;
    for (label, starting) in [("New project…", Starting::new_project()), ("Open project…", Starting::open())]
    {
        if ui.button(label).clicked() {
            wish = Some(Wish::Ask(starting));
        }
    }
    ui.menu_button("Recent", |ui| {
        for path in recent.iter().filter(|path| ui.button(path.to_string_lossy()).clicked()) {
            wish = Some(Wish::Leave(Leaving::Open(path.clone())));
        }
    });
    ui.separator();
    if item(ui, true, "Save all", "Ctrl+S") {
        editor.save();
    }
    if ui.add_enabled(editor.running.export.is_none(), Button::new("Export…")).clicked() {
        editor.dialog = Some(Dialog::export(&editor.document));
    }
    ui.separator();
    ui.button("Quit").clicked().then_some(Wish::Leave(Leaving::Quit)).or(wish)
}

fn edit_menu(ui: &mut Ui, editor: &mut Editor) {
    for (forward, verb, keys) in [(false, "Undo", "Ctrl+Z"), (true, "Redo", "Ctrl+Y")] {
        let step = editor.document.next_steps()[usize::from(forward)];
        if item(ui, step.is_some(), &format!("{verb} {}", step.unwrap_or_default()), keys) {
            editor.revisit(forward);
        }
    }
    ui.separator();
    let has_selection = matches!(editor.selection, Selection::Cells(_) | Selection::Item(_));
    if item(ui, has_selection, "Copy", "Ctrl+C") {
        copy(ui, editor);
    }
    if item(ui, editor.paste_corner().is_some(), "Paste", "Ctrl+V") {
        editor.paste();
    }
    if item(ui, has_selection, "Delete", "Del") {
        editor.delete();
    }
}

fn toolbar(ui: &mut Ui, editor: &mut Editor) {
    ui.spacing_mut().button_padding = egui::vec2(12.0, 5.0);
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
        play_from_here(editor);
    }
}

fn status(ui: &mut Ui, editor: &mut Editor) {
    ui.with_layout(Layout::right_to_left(egui::Align::Center), |ui| {
        ui.label(match editor.document.unsaved().len() {
            0 => "All saved".into(),
            files => format!("{files} unsaved"),
        });
        let notes = editor.problems();
        let problems = match (notes.iter().filter(|note| !note.is_warning).count(), notes.len()) {
            (0, 0) => RichText::new("No problems").color(theme::GOOD),
            (0, 1) => RichText::new("1 warning").color(theme::SELECTED),
            (0, count) => RichText::new(format!("{count} warnings")).color(theme::SELECTED),
            (1, _) => RichText::new("1 problem").color(theme::BAD),
            (count, _) => RichText::new(format!("{count} problems")).color(theme::BAD),
        };
        if ui.add(Button::new(problems).frame_when_inactive(false)).clicked() {
            editor.wanted_tab = Some(Tab::Problems);
        }
        ui.with_layout(Layout::left_to_right(egui::Align::Center), |ui| {
            let (message, is_complaint) = &editor.status;
            let colour = if *is_complaint { theme::BAD } else { theme::TEXT };
            ui.add(egui::Label::new(RichText::new(message).color(colour)).truncate());
        });
    });
}
