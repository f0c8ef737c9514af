//! The menu bar, the status line and the keyboard's shortcuts.

use std::path::PathBuf;

use egui::{Button, Event, Frame, Key, KeyboardShortcut, Layout, MenuBar, Modifiers, Panel, RichText, Ui};

use crate::editor::tools::Tool;
use crate::editor::{Chore, Dialog, Editor, Question, Selection, Tab};
use crate::wish::{Leaving, Starting, Wish};
use crate::{theme, toolbar};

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
    Panel::top("toolbar").frame(frame).show_separator_line(false).show(ui, |ui| toolbar::show(ui, editor));
    Panel::bottom("status").show_separator_line(false).show(ui, |ui| ui.horizontal(|ui| status(ui, editor)));
    wish
}

fn shortcuts(ui: &Ui, editor: &mut Editor) {
    let pressed = |shortcut| ui.input_mut(|input| input.consume_shortcut(&shortcut));
    let plain = |key| pressed(KeyboardShortcut::new(Modifiers::NONE, key));
    if pressed(SAVE) {
        editor.chores.push(Chore::Save);
    } else if pressed(REDO) || pressed(REDO_TOO) {
        editor.chores.push(Chore::Redo);
    } else if pressed(UNDO) {
        editor.chores.push(Chore::Undo);
    } else if plain(Key::F5) {
        editor.play(None);
    } else if plain(Key::F6) {
        editor.play_from_here();
    }
    if ui.ctx().text_edit_focused() || ui.input(|input| input.pointer.any_down()) {
        return;
    }
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::Copy => _ = editor.copy(ui.ctx()),
            Event::Cut if editor.copy(ui.ctx()) => editor.delete_copied(),
            Event::Paste(text) => editor.paste(&text),
            _ => {}
        }
    }
    if plain(Key::Delete) {
        editor.delete();
    }
    if let Some((tool, ..)) = Tool::ALL.into_iter().find(|(_, _, key, _)| plain(*key)) {
        editor.tools.tool = tool;
    }
    let keys = [Key::Escape, Key::R, Key::M, Key::L, Key::C, Key::F, Key::PageUp, Key::PageDown];
    match keys.into_iter().find(|key| !egui::Popup::is_any_open(ui.ctx()) && plain(*key)) {
        Some(Key::Escape) if editor.tools.tool == Tool::Select => editor.selection = Selection::Room,
        Some(Key::Escape) => editor.tools.tool = Tool::Select,
        Some(Key::R) => editor.tools.turn = editor.tools.turn.turned(),
        Some(Key::M) => editor.tools.turn = editor.tools.turn.flipped(),
        Some(Key::L) => editor.viewing.is_unlit ^= true,
        Some(Key::C) => editor.toggle_cut(),
        Some(Key::F) => editor.look_at_selection(),
        Some(Key::PageUp) => editor.choose_storey(editor.storey + 1),
        Some(Key::PageDown) => editor.choose_storey(editor.storey.saturating_sub(1)),
        _ => {}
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
    let has_selection = matches!(editor.selection, Selection::Cells(_) | Selection::Items(_));
    if item(ui, has_selection, "Copy", "Ctrl+C") {
        editor.copy(ui.ctx());
    }
    if item(ui, true, "Paste", "Ctrl+V") {
        ui.ctx().send_viewport_cmd(egui::ViewportCommand::RequestPaste);
    }
    if item(ui, has_selection && editor.document.lone().is_none(), "Save as prefab…", "") {
        editor.dialog = Some(Question::SavePrefab(String::new()).into());
    }
    if item(ui, has_selection, "Delete", "Del") {
        editor.delete();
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
