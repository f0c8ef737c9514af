//! The docked panels, and where each starts out.

mod code;
mod completion;
mod content;
mod details;
mod fields;
mod form;
mod grid;
mod highlight;
mod icons;
mod marks;
mod outliner;
mod project;
mod reports;
mod room_map;
mod screen;
mod sequences;
mod settings;
mod sprite;
mod steering;
mod tests;
mod translations;
mod variables;
mod viewport;

use std::rc::Rc;

use egui::{Id, Ui, WidgetText};
use egui_dock::{DockArea, DockState, NodeIndex, TabViewer};

use crate::editor::{Editor, Shown, Tab};
use crate::theme;

pub(crate) fn layout() -> DockState<Tab> {
    let mut dock = DockState::new(vec![Tab::Viewport, Tab::Code]);
    let tree = dock.main_surface_mut();
    let [work, side] = tree.split_right(NodeIndex::root(), 0.78, vec![Tab::Outliner]);
    tree.split_below(side, 0.3, vec![Tab::Details, Tab::Brush, Tab::Sprite]);
    let lower = vec![Tab::Content, Tab::Problems, Tab::Tests, Tab::Translations, Tab::Log, Tab::Api];
    let [views, _] = tree.split_below(work, 0.72, lower);
    tree.split_left(views, 0.36, vec![Tab::Grid, Tab::Rooms, Tab::Screen]);
    dock
}

pub(crate) fn show(ui: &mut Ui, dock: &mut DockState<Tab>, editor: &mut Editor) {
    if let Some(place) = editor.wanted_tab.take().and_then(|tab| dock.find_tab(&tab)) {
        _ = dock.set_active_tab(place);
    }
    // A hidden panel asks for nothing.
    editor.preview.viewport.wanted = None;
    editor.preview.screen.wanted = None;
    editor.preview.wants_languages = false;
    editor.hovered = None;
    DockArea::new(dock)
        .style(theme::dock(ui.style()))
        .show_close_buttons(false)
        .show_leaf_close_all_buttons(false)
        .show_leaf_collapse_buttons(false)
        .show_inside(ui, editor);
    if editor.wanted_tab.is_some() {
        ui.ctx().request_repaint();
    }
}

impl TabViewer for Editor {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> Id {
        Id::unique(*tab)
    }

    fn title(&mut self, tab: &mut Tab) -> WidgetText {
        match tab {
            Tab::Content => "Content Browser".into(),
            Tab::Log => "Output Log".into(),
            Tab::Api => "API".into(),
            Tab::Sprite => "Animation".into(),
            _ => format!("{tab:?}").into(),
        }
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        let panel = match tab {
            Tab::Grid => grid::show,
            Tab::Viewport => viewport::show,
            Tab::Code => code::show,
            Tab::Outliner => outliner::show,
            Tab::Details => details::show,
            Tab::Brush => details::brush,
            Tab::Content => content::show,
            Tab::Problems => reports::problems,
            Tab::Log => reports::log,
            Tab::Api => reports::api,
            Tab::Rooms => room_map::show,
            Tab::Screen => screen::show,
            Tab::Sprite => sprite::show,
            Tab::Tests => tests::show,
            Tab::Translations => translations::show,
        };
        panel(ui, self);
    }

    fn is_closeable(&self, _: &Tab) -> bool {
        false
    }

    fn scroll_bars(&self, tab: &Tab) -> [bool; 2] {
        [false, matches!(tab, Tab::Details | Tab::Brush)]
    }
}

/// The room, or else why it can't be shown and a way to its text.
fn room_or_why_not(ui: &mut Ui, editor: &mut Editor) -> Option<Rc<Shown>> {
    let room = editor.shown();
    let explain = |why: crate::error::EditError| {
        ui.colored_label(theme::BAD, format!("This room can't be shown: {why}."));
        if editor.document.texts().contains_key(&editor.room) && ui.button("Edit its text").clicked() {
            editor.show_code(editor.room.clone(), 1);
        }
    };
    room.map_err(explain).ok()
}
