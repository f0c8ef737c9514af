//! The viewport: the game's own picture of the room, to fly through and to build in.

mod flying;
mod pointing;

use std::time::Duration;

use egui::emath::GuiRounding;
use egui::{
    Align2, Color32, Event, FontId, MouseWheelUnit, Painter, Rect, Response, Sense, Slider, Ui, vec2,
};
use embercast_world::units::TICKS_PER_SECOND;

use super::icons::WHOLE;
use super::marks::Marks;
use super::steering;
use crate::editor::lens::{Lens, Perspective};
use crate::editor::{Editor, Shown};
use crate::preview::{Display, Eye, View};
use crate::theme;

/// The ticks from one frame of a live picture to the next, while nothing else changes it.
const LIVE_TICKS: u32 = 2;
/// A pad that scrolls by points turns the wheel by a notch for so many.
const POINTS_TO_A_NOTCH: f32 = 40.0;
const HELP: &str =
    "The right button looks. W A S D fly, and Q and E sink and rise. The wheel raises and lowers.";

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let Some(room) = super::room_or_why_not(ui, editor) else { return };
    if !trouble(ui, editor) {
        return;
    }
    ui.horizontal(|ui| controls(ui, editor, &room));
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
    let rect = response.rect.round_to_pixels(ui.pixels_per_point());
    if let Some(flown) = editor.pose().and_then(|pose| flying::fly(ui, &response, pose, &room.sheet)) {
        editor.eye = Eye::Free(flown);
    }
    editor.preview.viewport.wanted = Some(view(ui, editor, rect));
    if !picture(&painter, rect, &editor.preview.viewport) {
        return;
    }
    let Some(frame) = &editor.preview.viewport.frame else { return };
    let eye = Perspective { pose: frame.pose, rect };
    let is_scrubbed = matches!(frame.view.eye, Eye::Cutscene(..));
    editor.perspective = Some(eye);
    steering::follow(ui, &response, editor, Lens::Within(eye));
    turn_the_wheel(ui, &response, editor);
    if let Some(room) = editor.shown().ok().filter(|_| !is_scrubbed) {
        let marks = Marks { painter: &painter, lens: Lens::Within(eye), editor, room: &room };
        pointing::draw(&marks, eye, ui.input(|input| input.pointer.secondary_down()));
        marks.draw(ui);
    }
    if let Some(note) = editor.preview.notes.first() {
        let text = format!("This is the last version that could be played.\n{}", note.message);
        let galley = painter.layout(text, FontId::proportional(13.0), theme::BAD, rect.width() - 16.0);
        painter.rect_filled(
            rect.with_max_y(rect.top() + galley.size().y + 12.0),
            0,
            Color32::from_black_alpha(220),
        );
        painter.galley(rect.min + vec2(8.0, 6.0), galley, theme::BAD);
    }
}

/// What is wanted in a rectangle. It moves only while the studio has the focus, so a game that is played has the cores.
pub(super) fn view(ui: &Ui, editor: &Editor, rect: Rect) -> View {
    let ticks = (ui.ctx().time() * TICKS_PER_SECOND) as u32;
    let is_live = !editor.viewing.is_still && ui.input(|input| input.focused);
    if is_live {
        ui.ctx().request_repaint_after(Duration::from_secs_f64(f64::from(LIVE_TICKS) / TICKS_PER_SECOND));
    }
    let pixels = (rect.size() * ui.pixels_per_point()).round();
    View {
        eye: editor.eye.clone(),
        size: [pixels.x as u32, pixels.y as u32],
        tick: if is_live { ticks.next_multiple_of(LIVE_TICKS) } else { 0 },
        unlit: editor.viewing.is_unlit,
        cut: editor.cut(),
        ..View::default()
    }
}

/// Draws a frame, or why there is none. Tells whether there is one.
pub(super) fn picture(painter: &Painter, rect: Rect, display: &Display) -> bool {
    painter.rect_filled(rect, 0, theme::WELL);
    match &display.frame {
        Some(frame) => _ = painter.image(frame.texture.id(), rect, WHOLE, Color32::WHITE),
        None => {
            let why = if display.trouble.is_empty() { "Loading…" } else { &display.trouble };
            painter.text(rect.center(), Align2::CENTER_CENTER, why, FontId::default(), theme::TEXT);
        }
    }
    display.frame.is_some()
}

/// While the right button is down, the wheel is for flying.
fn turn_the_wheel(ui: &Ui, response: &Response, editor: &mut Editor) {
    let Some(pointer) = editor.hovered.clone().filter(|pointer| !pointer.is_on_grid()) else { return };
    let notches = |event: &Event| match event {
        // With Shift, some systems turn the wheel sideways.
        Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => {
            (delta.x + delta.y) / POINTS_TO_A_NOTCH
        }
        Event::MouseWheel { delta, .. } => delta.x + delta.y,
        _ => 0.0,
    };
    let turned: f32 =
        ui.input(|input| if input.pointer.any_down() { 0.0 } else { input.events.iter().map(notches).sum() });
    let whole = ui.data_mut(|data| {
        let owed: &mut f32 = data.get_temp_mut_or_default(response.id);
        let whole = (*owed + turned).trunc();
        *owed += turned - whole;
        whole
    });
    if let Some(room) = editor.shown().ok().filter(|_| whole != 0.0) {
        editor.raise(&room, &pointer, whole.into(), ui.ctx().time());
    }
}

/// Shows what keeps the preview from running, and tells whether it does run.
fn trouble(ui: &mut Ui, editor: &mut Editor) -> bool {
    let preview = &mut editor.preview;
    if let Some(why) = &preview.stopped {
        ui.colored_label(theme::BAD, why);
        if ui.button("Restart the preview").clicked() {
            preview.stopped = None;
        }
        return false;
    }
    if preview.untrusted.is_empty() {
        return true;
    }
    ui.label("This project has native code, which can do anything that you can:");
    // Quoted and escaped, since a stranger chose the names.
    preview.untrusted.iter().for_each(|library| drop(ui.monospace(format!("{library:?}"))));
    if ui.button("Trust it, until it changes").clicked() {
        preview.agreed = preview.untrusted.clone();
        preview.look_again = true;
    }
    false
}

fn controls(ui: &mut Ui, editor: &mut Editor, room: &Shown) {
    if ui.button("To the start").on_hover_text("See what the player sees first").clicked() {
        editor.eye = Eye::Start;
    }
    let viewing = &mut editor.viewing;
    if ui
        .selectable_label(!viewing.is_still, "Live")
        .on_hover_text("Flames, water and animations move")
        .clicked()
    {
        viewing.is_still ^= true;
    }
    ui.toggle_value(&mut viewing.is_unlit, "Unlit").on_hover_text("Show everything as it was painted (L)");
    if ui
        .selectable_label(!viewing.hides_wires, "Wires")
        .on_hover_text("Show all wires, and not only the selection's")
        .clicked()
    {
        viewing.hides_wires ^= true;
    }
    if ui
        .selectable_label(viewing.is_cut, "Cut")
        .on_hover_text("Cut away all that is over this storey (C)")
        .clicked()
    {
        editor.toggle_cut();
    }
    let cutscene = editor.selection.only().filter(|item| item.name(0) == "cutscene");
    let cutscene =
        cutscene.and_then(|item| room.sheet.data.at(&item.start(2)).zip(Some(item.name(1).to_owned())));
    let Some((cutscene, name)) = cutscene else {
        if matches!(editor.eye, Eye::Cutscene(..)) {
            editor.eye = editor.pose().map_or(Eye::Start, Eye::Free);
        }
        ui.add(egui::Label::new(egui::RichText::new(HELP).weak()).truncate());
        return;
    };
    let last = cutscene.list("path").last().and_then(|mark| mark.number_of("tick")).unwrap_or(0.0) as u32;
    let mut tick = if let Eye::Cutscene(_, tick) = editor.eye { tick } else { 0 };
    ui.spacing_mut().slider_width = (ui.available_width() - 130.0).max(40.0);
    if ui.add(Slider::new(&mut tick, 0..=last).text("Scrub")).changed() {
        editor.eye = Eye::Cutscene(name, tick);
    }
}
