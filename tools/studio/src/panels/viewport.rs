//! The viewport: the game's own picture of the room, to fly through and to pick in.

use egui::{
    Color32, Key, Painter, Pos2, Rect, Response, Sense, Slider, Stroke, Ui, emath::GuiRounding, vec2,
};
use embercast_world::limits;
use embercast_world::schema::cell::{HIGH, LOW};
use embercast_world::schema::things::LIGHT_Z;

use super::map_picture::{WHOLE, light_colour, light_icon};
use crate::editor::{Editor, Selection};
use crate::preview::{Eye, Pose, View};
use crate::room::things::{Sort, Thing};
use crate::room::{Area, Cell, Sheet, shapes};
use crate::text::{Data, Keys};
use crate::theme;

/// Cells a second.
const SPEED: f64 = 3.0;
const DEGREES_PER_POINT: f64 = 0.25;
/// Half the vertical field of view, in degrees.
const HALF_VIEW: f64 = 30.0;
/// The step of a picking ray, in cells, and how many it takes at most.
const RAY_STEP: f64 = 1.0 / 32.0;
const RAY_STEPS: u32 = 32 * 256;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let Some(sheet) = super::sheet_or_why_not(ui, editor) else { return };
    if !trouble(ui, editor) {
        return;
    }
    ui.horizontal(|ui| controls(ui, editor, &sheet));
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
    let rect = response.rect.round_to_pixels(ui.pixels_per_point());
    let shown = editor.preview.frame.as_ref().map(|frame| frame.pose);
    let pose = if let Eye::Free(pose) = editor.eye { Some(pose) } else { shown };
    if let Some(flown) = pose.and_then(|pose| fly(ui, &response, pose, &sheet)) {
        editor.eye = Eye::Free(flown);
    }
    let pixels = (rect.size() * ui.pixels_per_point()).round();
    editor.preview.view = Some(View { eye: editor.eye.clone(), size: [pixels.x as u32, pixels.y as u32] });

    painter.rect_filled(rect, 0, theme::WELL);
    let Some(frame) = &editor.preview.frame else {
        let why = if editor.preview.no_frame.is_empty() { "Loading…" } else { &editor.preview.no_frame };
        painter.text(rect.center(), egui::Align2::CENTER_CENTER, why, egui::FontId::default(), theme::TEXT);
        return;
    };
    painter.image(frame.texture.id(), rect, WHOLE, Color32::WHITE);
    let lens = Lens { pose: frame.pose, rect, sheet: &sheet };
    lens.mark_things(&painter, editor.selected_thing(&sheet));
    if let Some(note) = editor.preview.notes.first() {
        let text = format!("This is the last version that could be played.\n{}", note.message);
        let galley = painter.layout(text, egui::FontId::proportional(13.0), theme::BAD, rect.width() - 16.0);
        painter.rect_filled(
            rect.with_max_y(rect.top() + galley.size().y + 12.0),
            0,
            Color32::from_black_alpha(220),
        );
        painter.galley(rect.min + vec2(8.0, 6.0), galley, theme::BAD);
    }
    if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked()) {
        editor.select(lens.pick(at));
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

fn controls(ui: &mut Ui, editor: &mut Editor, sheet: &Sheet) {
    if ui.button("To the start").on_hover_text("See what the player sees first").clicked() {
        editor.eye = Eye::Start;
    }
    let cutscene = match &editor.selection {
        Selection::Item(item) if item.name(0) == "cutscene" => {
            sheet.data.at(&item.start(2)).zip(Some(item.name(1)))
        }
        _ => None,
    };
    let Some((cutscene, name)) = cutscene else {
        if matches!(editor.eye, Eye::Cutscene(..)) {
            editor.eye = editor.preview.frame.as_ref().map_or(Eye::Start, |frame| Eye::Free(frame.pose));
        }
        ui.add(
            egui::Label::new(egui::RichText::new("Drag to look. W A S D fly, Q and E sink and rise.").weak())
                .truncate(),
        );
        return;
    };
    let last = cutscene.list("path").last().and_then(|mark| mark.number_of("tick")).unwrap_or(0.0) as u32;
    let mut tick = if let Eye::Cutscene(_, tick) = editor.eye { tick } else { 0 };
    ui.spacing_mut().slider_width = (ui.available_width() - 130.0).max(40.0);
    if ui.add(Slider::new(&mut tick, 0..=last).text("Scrub")).changed() {
        editor.eye = Eye::Cutscene(name.to_owned(), tick);
    }
}

/// The pose after this frame's mouse and keys, if they have moved it.
fn fly(ui: &Ui, response: &Response, pose: Pose, sheet: &Sheet) -> Option<Pose> {
    let listens = (response.hovered() || response.dragged()) && !ui.ctx().text_edit_focused();
    let ([ahead, right, up], seconds) = ui.input(|input| {
        let held = |key| f64::from(listens && !input.modifiers.command && input.key_down(key));
        let haste = if input.modifiers.shift { 3.0 } else { 1.0 };
        let axes = [(Key::W, Key::S), (Key::D, Key::A), (Key::E, Key::Q)]
            .map(|(on, back)| (held(on) - held(back)) * haste);
        (axes, f64::from(input.stable_dt.min(0.1)))
    });
    let wheel = if listens { f64::from(ui.input(|input| input.smooth_scroll_delta.y)) / 100.0 } else { 0.0 };
    let look = response.drag_delta();
    if [ahead, right, up, wheel] == [0.0; 4] && look == egui::Vec2::ZERO {
        return None;
    }
    ui.ctx().request_repaint();
    let [ahead, right, up] = [ahead * SPEED * seconds + wheel, right * SPEED * seconds, up * SPEED * seconds];
    let (sin, cos) = pose.facing.to_radians().sin_cos();
    let inside = |along: f64, edge: i32| along.clamp(0.01, f64::from(edge) - 0.01);
    let lowest = -limits::HEIGHT;
    let highest =
        if sheet.data.get("storey").is_some() { limits::HEIGHT_WITH_STOREYS } else { limits::HEIGHT };
    Some(Pose {
        at: [
            inside(pose.at[0] + ahead * cos - right * sin, sheet.cells.width),
            inside(pose.at[1] + ahead * sin + right * cos, sheet.cells.height),
            (pose.at[2] + up).clamp(lowest.into(), highest.into()),
        ],
        facing: (pose.facing + f64::from(look.x) * DEGREES_PER_POINT).rem_euclid(360.0),
        pitch: (pose.pitch - (f64::from(look.y) * DEGREES_PER_POINT).to_radians()).clamp(-1.0, 1.0),
    })
}

/// Goes between the room and the picture, as the renderer does.
struct Lens<'a> {
    pose: Pose,
    rect: Rect,
    sheet: &'a Sheet,
}

fn height(keys: &Keys, key: &str, usual: f64) -> f64 {
    keys.get(key).and_then(Data::number).unwrap_or(usual)
}

impl Lens<'_> {
    fn focal(&self) -> f64 {
        f64::from(self.rect.height()) / 2.0 / HALF_VIEW.to_radians().tan()
    }

    /// Where a thing's middle shows, its radius there, and its depth; unless it is behind the eye.
    fn project(&self, thing: &Thing) -> Option<(Pos2, f32, f64)> {
        let below = self.sheet.cells.get(thing.cell()).filter(|_| thing.storey() == 0);
        let floor = below.map_or(0.0, |keys| height(keys, LOW.name, LOW.holds.usual));
        let (z, radius) = match thing.sort {
            Sort::Light => (thing.z().unwrap_or(floor + LIGHT_Z.holds.usual), 0.1),
            _ => (thing.z().unwrap_or(floor) + 0.3, 0.3),
        };
        let z = z + self.sheet.level(thing.storey());
        let ((sin, cos), [x, y]) =
            (self.pose.facing.to_radians().sin_cos(), [0, 1].map(|it| thing.at[it] - self.pose.at[it]));
        let depth = Some(x * cos + y * sin).filter(|depth| *depth > 0.3)?;
        let offset = [(y * cos - x * sin) / depth, self.pose.pitch - (z - self.pose.at[2]) / depth]
            .map(|it| (it * self.focal()) as f32);
        Some((
            self.rect.center() + egui::Vec2::from(offset),
            ((radius * self.focal() / depth) as f32).max(7.0),
            depth,
        ))
    }

    /// The cell whose wall, floor or ceiling shows at a point, and its depth; if that is nearer than `within`. Only
    /// the ground's cells are met, and in a room with storeys a ceiling only from below the first.
    fn cast(&self, point: Pos2, within: f64) -> Option<(Cell, f64)> {
        let offset = point - self.rect.center();
        let ([right, down], (sin, cos)) = (
            [offset.x, offset.y].map(|it| f64::from(it) / self.focal()),
            self.pose.facing.to_radians().sin_cos(),
        );
        let way = [cos - right * sin, sin + right * cos, self.pose.pitch - down];
        let upstairs = self.sheet.data.get("storey").map_or(f64::INFINITY, |_| self.sheet.level(1));
        for depth in (1..RAY_STEPS).map(|step| f64::from(step) * RAY_STEP).take_while(|depth| *depth < within)
        {
            let [x, y, z] = [0, 1, 2].map(|axis| self.pose.at[axis] + way[axis] * depth);
            let cell = [x.floor() as i32, y.floor() as i32];
            let keys = self.sheet.cells.get(cell)?;
            if z >= upstairs {
                continue;
            }
            let is_roofed =
                keys.get("ceiling").and_then(Data::text) != Some("sky") && self.pose.at[2] < upstairs;
            let is_solid = match shapes::is_shaped(keys) {
                true => shapes::holds(keys, [x.fract(), y.fract(), z]),
                false => crate::room::SHAPES.iter().any(|shape| keys.contains_key(*shape)),
            };
            if is_solid
                || z < height(keys, LOW.name, LOW.holds.usual)
                || is_roofed && z > height(keys, HIGH.name, HIGH.holds.usual)
            {
                return Some((cell, depth));
            }
        }
        None
    }

    /// Those of `things` that nothing hides, each with its place, radius and depth.
    fn visible<'t>(
        &self,
        things: impl Iterator<Item = &'t Thing>,
    ) -> impl Iterator<Item = (&'t Thing, (Pos2, f32, f64))> {
        let placed = things.filter_map(|thing| Some((thing, self.project(thing)?)));
        placed.filter(|(_, (at, _, depth))| self.rect.contains(*at) && self.cast(*at, depth - 0.2).is_none())
    }

    fn pick(&self, point: Pos2) -> Selection {
        let is_under =
            |thing: &&Thing| self.project(thing).is_some_and(|(at, radius, _)| at.distance(point) <= radius);
        // A light's small icon comes before the large thing that it hangs in.
        let rank = |(thing, (_, _, depth)): &(&Thing, (Pos2, f32, f64))| {
            if thing.sort == Sort::Light { 0.0 } else { *depth }
        };
        let nearest = self
            .visible(self.sheet.things.iter().filter(is_under))
            .min_by(|a, b| rank(a).total_cmp(&rank(b)));
        let cell = || self.cast(point, f64::MAX).map(|(cell, _)| Selection::Cells(Area::between(cell, cell)));
        nearest.map(|(thing, _)| Selection::Item(thing.address.clone())).or_else(cell).unwrap_or_default()
    }

    /// The lights that are near, which have no picture of their own, and a ring round what is selected.
    fn mark_things(&self, painter: &Painter, selected: Option<&Thing>) {
        let is_near =
            |thing: &Thing| (thing.at[0] - self.pose.at[0]).hypot(thing.at[1] - self.pose.at[1]) < 16.0;
        for (light, (at, radius, _)) in
            self.visible(self.sheet.things.iter().filter(|it| it.sort == Sort::Light && is_near(it)))
        {
            light_icon(painter, at, radius.min(12.0), light_colour(light));
        }
        if let Some((at, radius, _)) = selected.and_then(|thing| self.project(thing)) {
            painter.circle_stroke(at, radius * 1.2, Stroke::new(2.0, theme::SELECTED));
        }
    }
}
