//! The grid panel: the room from above, which pans, zooms, and hands the pointer to the tools.

use egui::{Event, PointerButton, Pos2, Response, Sense, Ui};

use super::map_picture;
use super::tools::Pointer;
use crate::editor::Editor;
use crate::editor::map::{View, ZOOM};
use crate::room::{Sheet, rooms};
use crate::text::Data;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let Some(sheet) = super::sheet_or_why_not(ui, editor) else { return };
    ui.horizontal(|ui| heading(ui, editor, &sheet));
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
    let map = &mut editor.map;
    if map.view.is_none() || map.fitted_to.is_some_and(|panel| panel != response.rect) {
        map.view = Some(View::fitting(&sheet, response.rect));
        map.fitted_to = Some(response.rect);
    }
    let Some(view) = map.view.as_mut() else { return };
    if pan_and_zoom(ui, &response, view) {
        map.fitted_to = None;
    }
    let view = *view;
    let snap = if ui.input(|input| input.modifiers.shift) { 100.0 } else { 4.0 };
    let pointer =
        |at: Pos2| Pointer { at: view.to_room(at), reach: f64::from(view.handle() / view.scale), snap };
    map.hovered =
        response.hover_pos().map(|at| pointer(at).cell()).filter(|cell| sheet.cells.area().holds(*cell));

    // Events are taken one by one, since a slow frame may hold a press, a whole stroke and a release.
    let mut events = ui.input(|input| input.events.clone());
    events.retain(|event| matches!(event, Event::PointerButton { .. } | Event::PointerMoved(_)));
    let mut events = events.into_iter().peekable();
    while let Some(event) = events.next() {
        let is_over = |at: Pos2| {
            response.interact_rect.contains(at)
                && ui.ctx().layer_id_at(at).is_none_or(|top| top == ui.layer_id())
        };
        let is_ours = response.is_pointer_button_down_on() || !egui::Popup::is_any_open(ui.ctx());
        let Ok(sheet) = editor.sheet() else { return };
        match event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. }
                if is_ours && is_over(pos) =>
            {
                editor.press(&sheet, pointer(pos));
            }
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, .. } => {
                editor.release(&sheet, pointer(pos))
            }
            Event::PointerMoved(pos) if matches!(events.peek(), Some(Event::PointerMoved(_))) => {
                editor.tools.pass(pointer(pos).cell());
            }
            Event::PointerMoved(pos) => editor.drag(&sheet, pointer(pos)),
            _ => {}
        }
    }
    if let Ok(sheet) = editor.sheet() {
        map_picture::paint(&painter, view, &sheet, editor, response.hover_pos());
    }
}

fn heading(ui: &mut Ui, editor: &mut Editor, sheet: &Sheet) {
    if ui.button("Fit").on_hover_text("The wheel zooms, and the right or middle button pans").clicked() {
        editor.map.view = None;
    }
    ui.strong(format!("{}  {} × {}", rooms::id(&editor.room), sheet.cells.width, sheet.cells.height));
    if let Some((cell, keys)) = editor.map.hovered.and_then(|cell| Some((cell, sheet.cells.get(cell)?))) {
        let keys =
            if keys.is_empty() { String::new() } else { Data::Table(keys.clone()).written().to_string() };
        ui.add(egui::Label::new(format!("{}, {}  {keys}", cell[0], cell[1])).truncate());
    }
}

/// Tells whether the view has moved.
fn pan_and_zoom(ui: &Ui, response: &Response, view: &mut View) -> bool {
    let pans = response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle);
    if pans {
        view.corner += response.drag_delta();
    }
    let zoom = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 250.0).exp());
    let Some(pivot) = response.hover_pos().filter(|_| zoom != 1.0) else { return pans };
    let scale = (view.scale * zoom).clamp(*ZOOM.start(), *ZOOM.end());
    *view = View { corner: pivot + (view.corner - pivot) * (scale / view.scale), scale };
    true
}
