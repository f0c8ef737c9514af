//! The grid panel: one storey from above, which pans, zooms, and hands the pointer to the tools.

mod cells;

use egui::{Color32, Painter, PointerButton, Response, Sense, Shape, Stroke, StrokeKind, Ui};
use embercast_world::schema::things::RADIUS;

use super::marks::Marks;
use super::{icons, steering};
use crate::editor::Editor;
use crate::editor::lens::Lens;
use crate::editor::map::{View, ZOOM};
use crate::room::things::{Sort, Thing, degrees};
use crate::room::{Area, Sheet, rooms};
use crate::text::Data;
use crate::theme;

/// How far the wedge that stands for the viewport's eye reaches, in points; and half its angle.
const EYE_REACH: f32 = 34.0;
const EYE_HALF_ANGLE: f64 = 35.0;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let Some(room) = super::room_or_why_not(ui, editor) else { return };
    let heading_row = ui.horizontal(|ui| heading(ui, editor, &room.sheet)).inner;
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
    let map = &mut editor.map;
    if map.view.is_none() || map.fitted_to.is_some_and(|panel| panel != response.rect) {
        map.view = Some(View::fitting(&room.sheet, response.rect));
        map.fitted_to = Some(response.rect);
    }
    let Some(view) = map.view.as_mut() else { return };
    if pan_and_zoom(ui, &response, view) {
        map.fitted_to = None;
    }
    let view = *view;
    steering::follow(ui, &response, editor, Lens::Above(view));
    let Ok(room) = editor.shown() else { return };
    cells::paint(&painter, view, &room.sheet, editor);
    things(&painter, view, &room.sheet, editor);
    Marks { painter: &painter, lens: Lens::Above(view), editor, room: &room }.draw(ui);
    if let Some(surface) = editor.hovered.as_ref().filter(|it| it.is_on_grid()).and_then(|it| it.surface()) {
        let [x, y] = surface.cell;
        let rect = view.rect(Area::between(surface.cell, surface.cell));
        painter.rect_stroke(rect, 0, Stroke::new(1.0, Color32::WHITE), StrokeKind::Outside);
        let keys = room.sheet.on(surface.storey).get(surface.cell).filter(|keys| !keys.is_empty());
        let keys = keys.map_or(String::new(), |keys| Data::Table(keys.clone()).written().to_string());
        let label = egui::Label::new(format!("{x}, {y}  {keys}")).truncate();
        ui.new_child(egui::UiBuilder::new().max_rect(heading_row)).add(label);
    }
    if let Some(pose) = editor.pose() {
        let eye = view.to_screen([pose.at[0], pose.at[1]]);
        let edge = |turn: f64| eye + icons::heading(pose.facing + turn) * EYE_REACH;
        let corners = vec![eye, edge(-EYE_HALF_ANGLE), edge(EYE_HALF_ANGLE)];
        painter.add(Shape::convex_polygon(corners, Color32::from_white_alpha(36), Stroke::NONE));
    }
}

/// Gives the room that is left in its row.
fn heading(ui: &mut Ui, editor: &mut Editor, sheet: &Sheet) -> egui::Rect {
    if ui.button("Fit").on_hover_text("The wheel zooms, and the right or middle button pans").clicked() {
        editor.map.view = None;
    }
    let [width, height] = sheet.area().size();
    ui.strong(format!("{}  {width} × {height}", rooms::id(&editor.room)));
    ui.available_rect_before_wrap()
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

/// Those of the chosen storey, over faint ones of the storey below.
fn things(painter: &Painter, view: View, sheet: &Sheet, editor: &Editor) {
    for [a, b] in sheet.things.array_windows() {
        if a.sort == Sort::Mark && a.address.start(2) == b.address.start(2) {
            painter.line_segment([view.to_screen(a.at), view.to_screen(b.at)], Stroke::new(1.5, theme::PATH));
        }
    }
    let reach = painter.clip_rect().expand(view.handle());
    let mut faint = painter.clone();
    faint.set_opacity(cells::FAINT);
    for (storey, painter) in [(editor.storey.checked_sub(1), &faint), (Some(editor.storey), painter)] {
        let is_seen =
            |thing: &&Thing| Some(thing.storey()) == storey && reach.contains(view.to_screen(thing.at));
        for thing in sheet.things.iter().filter(is_seen) {
            draw_thing(painter, view, thing, editor);
        }
    }
}

fn draw_thing(painter: &Painter, view: View, thing: &Thing, editor: &Editor) {
    let at = view.to_screen(thing.at);
    let radius = view.handle();
    let facing = thing.data.get("facing").and_then(degrees).or((thing.sort == Sort::Spawn).then_some(0.0));
    if let Some(facing) = facing {
        painter.arrow(at, icons::heading(facing) * radius * 2.2, Stroke::new(1.5, Color32::WHITE));
    }
    match thing.data.text_of("kind").filter(|_| thing.sort == Sort::Entity) {
        Some(kind) => {
            icons::entity(painter, at, radius, editor.preview.sprite(kind, thing.data.text_of("sprite")))
        }
        None => icons::sort(painter, thing.sort, at, radius, icons::light_colour(thing)),
    }
    if !editor.selection.items().contains(&thing.address) {
        return;
    }
    painter.circle_stroke(at, radius * 1.4, Stroke::new(2.0, theme::SELECTED));
    if thing.sort == Sort::Light {
        let reach = thing.data.number_of("radius").unwrap_or(RADIUS.holds.usual) as f32 * view.scale;
        painter.circle_stroke(at, reach, Stroke::new(1.0, icons::light_colour(thing)));
    }
}
