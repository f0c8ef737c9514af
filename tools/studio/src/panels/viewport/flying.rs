//! Moves the viewport's eye by the mouse and the keys.

use egui::{Key, PointerButton, Response, Ui, Vec2};
use embercast_world::limits;

use crate::preview::Pose;
use crate::room::Sheet;

/// Cells a second, and how many times that with Shift.
const SPEED: f64 = 3.0;
const HASTE: f64 = 3.0;
const DEGREES_PER_POINT: f64 = 0.25;
/// The points that the wheel scrolls, and that the middle button drags, for a cell.
const POINTS_TO_A_CELL: f64 = 100.0;
/// The eye keeps so far inside the room.
const MARGIN: f64 = 0.01;

/// The pose after this frame's mouse and keys, if they have moved it.
pub(super) fn fly(ui: &Ui, response: &Response, pose: Pose, sheet: &Sheet) -> Option<Pose> {
    let listens = (response.hovered() || response.dragged()) && !ui.ctx().text_edit_focused();
    let looks = response.dragged_by(PointerButton::Secondary);
    let [mut ahead, mut right, mut up] = ui.input(|input| {
        let held = |key| f64::from(listens && !input.modifiers.command && input.key_down(key));
        let step =
            SPEED * f64::from(input.stable_dt.min(0.1)) * if input.modifiers.shift { HASTE } else { 1.0 };
        [(Key::W, Key::S), (Key::D, Key::A), (Key::E, Key::Q)]
            .map(|(on, back)| (held(on) - held(back)) * step)
    });
    if listens && ui.input(|input| input.pointer.secondary_down()) {
        ahead += f64::from(ui.input(|input| input.smooth_scroll_delta.y)) / POINTS_TO_A_CELL;
    }
    if response.dragged_by(PointerButton::Middle) {
        right -= f64::from(response.drag_delta().x) / POINTS_TO_A_CELL;
        up += f64::from(response.drag_delta().y) / POINTS_TO_A_CELL;
    }
    let look = if looks { response.drag_delta() } else { Vec2::ZERO };
    if [ahead, right, up] == [0.0; 3] && look == Vec2::ZERO {
        return None;
    }
    ui.ctx().request_repaint();
    let (sin, cos) = pose.facing.to_radians().sin_cos();
    let [width, height] = sheet.area().size();
    let inside = |along: f64, edge: i32| along.clamp(MARGIN, f64::from(edge) - MARGIN);
    let highest = if sheet.top() > 0 { limits::HEIGHT_WITH_STOREYS } else { limits::HEIGHT };
    Some(Pose {
        at: [
            inside(pose.at[0] + ahead * cos - right * sin, width),
            inside(pose.at[1] + ahead * sin + right * cos, height),
            (pose.at[2] + up).clamp((-limits::HEIGHT).into(), highest.into()),
        ],
        facing: (pose.facing + f64::from(look.x) * DEGREES_PER_POINT).rem_euclid(360.0),
        pitch: (pose.pitch - (f64::from(look.y) * DEGREES_PER_POINT).to_radians()).clamp(-1.0, 1.0),
    })
}
