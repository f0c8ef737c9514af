//! What the grid and the viewport both draw over the room: the selection, its handles, wires, and a prefab's outline.

use egui::{Color32, Painter, Pos2, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo};

use crate::editor::handles::{KNOB, Knob};
use crate::editor::lens::Lens;
use crate::editor::tools::{Placing, Tool};
use crate::editor::{Editor, Selection, Shown};
use crate::room::edges_of;
use crate::room::solids::Place;
use crate::room::wires::{End, Terminal};
use crate::room::{Cell, Patch, Point, SIDES, middle, shapes};
use crate::theme;

/// A wire starts and ends so high over the floor of a cell, in cells.
const WIRE_HEIGHT: f64 = 0.5;
/// The viewport draws only the wires that start so near to the eye, unless they are the selection's.
const NEAR: f64 = 14.0;
/// Only a selection of at most so many cells has the heights of its walls drawn.
const MOST_RAISED: usize = 256;

pub(super) struct Marks<'a> {
    pub(super) painter: &'a Painter,
    pub(super) lens: Lens,
    pub(super) editor: &'a Editor,
    pub(super) room: &'a Shown,
}

impl Marks<'_> {
    pub(super) fn line(&self, from: Place, to: Place, stroke: Stroke) {
        if let Some(ends) = self.lens.line(from, to) {
            self.painter.line_segment(ends, stroke);
        }
    }

    pub(super) fn ring(&self, corners: &[Place], stroke: Stroke) {
        for (from, to) in edges_of(corners) {
            self.line(*from, *to, stroke);
        }
    }

    /// An outline at two heights, with its uprights.
    pub(super) fn prism(&self, corners: &[Point], heights: [f64; 2], stroke: Stroke) {
        for z in heights {
            self.ring(&corners.iter().map(|[x, y]| [*x, *y, z]).collect::<Vec<_>>(), stroke);
        }
        for [x, y] in corners {
            self.line([*x, *y, heights[0]], [*x, *y, heights[1]], stroke);
        }
    }

    fn is_on_grid(&self) -> bool {
        matches!(self.lens, Lens::Above(_))
    }

    fn shows(&self, storey: usize) -> bool {
        if self.is_on_grid() {
            storey == self.editor.storey
        } else {
            self.editor.cut().is_none_or(|cut| storey <= cut)
        }
    }

    pub(super) fn draw(&self, ui: &Ui) {
        self.wires();
        if let Some(patch) = self.editor.selection.patch().filter(|patch| self.shows(patch.storey)) {
            self.patch(patch);
        }
        self.prefab();
        if self.editor.tools.tool == Tool::Select {
            self.handles(ui);
        }
    }

    /// Only its rim is drawn.
    fn patch(&self, patch: &Patch) {
        let stroke = Stroke::new(2.0, theme::SELECTED);
        for cell @ [x, y] in patch.iter() {
            let mut rim = SIDES
                .iter()
                .enumerate()
                .filter(|(_, (_, step))| !patch.cells.contains(&[x + step[0], y + step[1]]))
                .peekable();
            if rim.peek().is_none() {
                continue;
            }
            let [low, high] = self.room.heights(cell, patch.storey);
            let is_block = self.room.sheet.on(patch.storey).get(cell).and_then(shapes::block).is_some();
            for (side, _) in rim {
                let ends = side_of(cell, side);
                if is_block && patch.cells.len() <= MOST_RAISED {
                    self.prism(&ends, [low, high], stroke);
                } else {
                    self.line([ends[0][0], ends[0][1], low], [ends[1][0], ends[1][1], low], stroke);
                }
            }
        }
    }

    fn place_of(&self, end: &End) -> Option<Place> {
        match end {
            End::Thing(address) => {
                let thing = self.room.sheet.thing(address)?;
                let [x, y, z] = self.room.place_of(thing);
                Some([x, y, z + self.editor.extent(thing).map_or(0.0, |[_, height]| height / 2.0)])
            }
            End::Cell { storey, cell } => {
                let [x, y] = middle(*cell);
                Some([x, y, self.room.heights(*cell, *storey)[0] + WIRE_HEIGHT])
            }
        }
    }

    fn wires(&self) {
        let selection = &self.editor.selection;
        let is_selected = |terminal: &Terminal| match (&terminal.end, selection) {
            (End::Thing(address), _) => selection.items().contains(address),
            (End::Cell { storey, cell }, Selection::Cells(patch)) => patch.holds(*storey, *cell),
            (End::Cell { .. }, _) => false,
        };
        let is_near = |terminal: &Terminal| match self.lens {
            Lens::Within(eye) => {
                (terminal.at[0] - eye.pose.at[0]).hypot(terminal.at[1] - eye.pose.at[1]) < NEAR
            }
            Lens::Above(_) => true,
        };
        for wire in self.room.wires() {
            let is_chosen = is_selected(&wire.from) || is_selected(&wire.to);
            let is_wanted = !self.editor.viewing.hides_wires && is_near(&wire.from);
            if !(is_chosen || is_wanted) || !(self.shows(wire.from.storey) || self.shows(wire.to.storey)) {
                continue;
            }
            let ends = self.place_of(&wire.from.end).zip(self.place_of(&wire.to.end));
            let stroke = if is_chosen {
                Stroke::new(2.5, theme::WIRE)
            } else {
                Stroke::new(1.2, theme::WIRE.gamma_multiply(0.7))
            };
            if let Some([from, to]) = ends.and_then(|(from, to)| self.lens.line(from, to)) {
                arrow(self.painter, from, to, stroke);
            }
        }
        let from = self.editor.wiring_from().and_then(|end| self.lens.show(self.place_of(end)?));
        if let Some((from, to)) = from
            .zip(self.painter.ctx().pointer_latest_pos())
            .filter(|(_, to)| self.painter.clip_rect().contains(*to))
        {
            arrow(self.painter, from, to, Stroke::new(2.0, theme::SELECTED));
        }
    }

    /// Where the prefab in hand would go, with its walls, its shapes and its things.
    fn prefab(&self) {
        let Editor { tools, hovered, .. } = self.editor;
        let (Tool::Place, Placing::Prefab(_, prefab)) = (tools.tool, &tools.placing) else { return };
        let Some(stamp) =
            hovered.as_ref().and_then(|pointer| self.editor.stamp_at(self.room, pointer, prefab))
        else {
            return;
        };
        let stroke = Stroke::new(1.5, Color32::WHITE);
        let cells = prefab.sheet.on(0);
        let floor = self
            .room
            .ground(prefab.place(cells.area().size().map(|edge| f64::from(edge) / 2.0), stamp), stamp.storey);
        for cell in cells.area().cells().filter(|cell| cells.is_defined(*cell)).take(MOST_RAISED * 4) {
            let Some(own) = cells.get(cell) else { continue };
            let placed = |corners: Vec<Point>| -> Vec<Point> {
                corners
                    .into_iter()
                    .map(|[x, y]| prefab.place([f64::from(cell[0]) + x, f64::from(cell[1]) + y], stamp))
                    .collect()
            };
            let square = placed(vec![[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]);
            match shapes::block(own) {
                Some(_) => self.prism(&square, [floor, floor + 1.0], stroke),
                None => self.prism(&square, [floor; 2], Stroke::new(1.0, Color32::from_white_alpha(60))),
            }
            for shape in shapes::listed(own) {
                let heights =
                    [shape.number_of("bottom").unwrap_or(0.0), shape.number_of("top").unwrap_or(1.0)];
                self.prism(&placed(shapes::corners(&shape)), heights.map(|height| floor + height), stroke);
            }
        }
        for thing in prefab.sheet.things.iter().filter(|thing| thing.storey() == 0) {
            let [x, y] = prefab.place(thing.at, stamp);
            let z = stamp.z.map_or(floor, |z| z + self.room.sheet.level(stamp.storey));
            self.lens
                .show([x, y, z])
                .into_iter()
                .for_each(|at| _ = self.painter.circle_stroke(at, KNOB, stroke));
        }
    }

    fn handles(&self, ui: &Ui) {
        for handle in self.editor.handles(self.room, self.lens) {
            let (colour, radius) = match handle.knob {
                Knob::Height(_) => (theme::ACCENT, KNOB),
                Knob::Facing(_) => (theme::BAD, KNOB),
                Knob::Radius(_) => (theme::SELECTED, KNOB),
                Knob::Corner { new, .. } => (Color32::WHITE, if new { KNOB / 2.0 } else { KNOB * 0.8 }),
            };
            if let Some(anchor) =
                self.lens.show(handle.anchor).filter(|_| !matches!(handle.knob, Knob::Corner { .. }))
            {
                self.painter.line_segment([anchor, handle.point], Stroke::new(1.5, colour));
            }
            self.painter.circle(handle.point, radius, colour, Stroke::new(1.5, Color32::BLACK));
            let rect = Rect::from_center_size(handle.point, Vec2::splat(KNOB * 2.0));
            let name = handle.name();
            let response = ui.interact(rect, ui.scope_id().with(&name), Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &name));
        }
    }
}

/// The ends of one of a cell's [`SIDES`].
pub(super) fn side_of(cell: Cell, side: usize) -> [Point; 2] {
    const CORNERS: [Point; 5] = [[1.0, 0.0], [1.0, 1.0], [0.0, 1.0], [0.0, 0.0], [1.0, 0.0]];
    [side, side + 1].map(|corner| [0, 1].map(|axis| f64::from(cell[axis]) + CORNERS[corner][axis]))
}

/// Its head has one size, however long it is.
pub(super) fn arrow(painter: &Painter, from: Pos2, to: Pos2, stroke: Stroke) {
    const HEAD: f32 = 9.0;
    let back = (from - to).normalized() * HEAD;
    painter.line_segment([from, to], stroke);
    for side in [0.5, -0.5] {
        painter.line_segment([to, to + back + back.rot90() * side], stroke);
    }
}
