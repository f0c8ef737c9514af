//! Hands the pointer's events in the grid or the viewport to the tools.

use egui::{Event, PointerButton, Pos2, Response, Ui};

use crate::editor::Editor;
use crate::editor::lens::Lens;

pub(super) fn follow(ui: &Ui, response: &Response, editor: &mut Editor, lens: Lens) {
    // Events are taken one by one, since a slow frame may hold a press, a whole stroke and a release.
    let (mut events, held) = ui.input(|input| (input.events.clone(), input.modifiers));
    events.retain(|event| matches!(event, Event::PointerButton { .. } | Event::PointerMoved(_)));
    let is_over = |at: Pos2| {
        response.interact_rect.contains(at) && ui.ctx().layer_id_at(at).is_none_or(|top| top == ui.layer_id())
    };
    let is_free = response.is_pointer_button_down_on() || !egui::Popup::is_any_open(ui.ctx());
    let mut has_drag = ui.data(|data| data.get_temp(response.id)).unwrap_or(false) && editor.is_dragging();
    let mut events = events.into_iter().peekable();
    while let Some(event) = events.next() {
        let Ok(room) = editor.shown() else { return };
        match event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, modifiers } => {
                has_drag = is_free && is_over(pos);
                if has_drag {
                    editor.press(&room, &editor.pointer(&room, lens, pos, modifiers));
                }
            }
            _ if !has_drag => {}
            Event::PointerButton { pos, button: PointerButton::Primary, modifiers, .. } => {
                editor.release(&room, &editor.pointer(&room, lens, pos, modifiers));
                has_drag = false;
            }
            Event::PointerMoved(pos) if matches!(events.peek(), Some(Event::PointerMoved(_))) => {
                editor.pass(lens, pos)
            }
            Event::PointerMoved(pos) => editor.drag_to(&room, &editor.pointer(&room, lens, pos, held)),
            _ => {}
        }
    }
    ui.data_mut(|data| data.insert_temp(response.id, has_drag));
    if let Some((room, at)) = editor.shown().ok().zip(response.hover_pos()) {
        editor.hovered = Some(editor.pointer(&room, lens, at, held));
    }
}
