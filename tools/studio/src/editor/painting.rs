//! What a click or a drag does with the tools that change cells.

use std::collections::BTreeSet;

use egui::Pos2;

use super::lens::{Grip, Lens};
use super::pointer::Pointer;
use super::tools::Tool;
use super::{Editor, Shown, drag_gesture};
use crate::room::keys::{self, with_brush};
use crate::room::solids::{Facing, Part, Surface};
use crate::room::{Area, Cell, Cells, Point, cell_of, curves, shapes, stairs};
use crate::text::{Data, Keys};

/// Steps to a cell that the ends of a line are put on.
const LINE_SNAP: f64 = 2.0;

/// A drag under way.
#[derive(Debug)]
pub(super) struct Painting {
    tool: Tool,
    grip: Grip,
    surface: Surface,
    from: Point,
    /// Where it was last carried out for.
    to: Option<Point>,
    /// The cells that the Paint tool has passed.
    stroke: BTreeSet<Cell>,
    last: Cell,
    /// For the Build tool: the wall that is pulled out, and the ground that is dug.
    wall: Keys,
    ground: Keys,
}

impl Painting {
    /// Notes a place that the pointer has come to. Only a stroke cares for the way, and not just for its end.
    pub(super) fn pass(&mut self, lens: Lens, point: Pos2) {
        let cell = cell_of(self.grip.place(lens, point));
        if self.tool == Tool::Brush {
            self.stroke.extend(line(std::mem::replace(&mut self.last, cell), cell));
        }
    }
}

/// The cells on a straight line, with no gap at a corner, so that a quick stroke makes a whole wall.
fn line(from: Cell, to: Cell) -> Vec<Cell> {
    let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).max(1);
    let at = |step: i32| {
        [0, 1].map(|axis| {
            from[axis] + (f64::from((to[axis] - from[axis]) * step) / f64::from(steps)).round() as i32
        })
    };
    (0..steps).flat_map(|step| [[at(step + 1)[0], at(step)[1]], at(step + 1)]).collect()
}

impl Editor {
    pub(super) fn start_painting(&mut self, room: &Shown, pointer: &Pointer) -> Option<Painting> {
        let surface = pointer.surface()?;
        let at = self.foothold(room, pointer)?;
        let cells = room.sheet.on(surface.storey);
        let own = cells.get(surface.cell)?;
        let mut wall = cells.wall().clone();
        wall.extend(
            own.get("wall").filter(|_| surface.part == Part::Block).map(|it| ("wall".into(), it.clone())),
        );
        // A pulled face keeps the look that it has.
        if let Some(face) = crate::room::surfaces::texture(&room.sheet, surface)
            && surface.part == Part::Block
            && own.contains_key("faces")
        {
            wall.insert("wall".into(), Data::Text(face));
        }
        let front = cells
            .get(surface.front())
            .filter(|front| shapes::block(front).is_none() && !shapes::is_shaped(front));
        let mut ground = front.map_or(cells.open().clone(), keys::ground_of);
        ground.retain(|key, _| key != "slope" && key != "rise");
        Some(Painting {
            tool: self.tools.tool,
            grip: Grip::new(pointer.lens, pointer.point, at),
            surface,
            from: [at[0], at[1]],
            to: None,
            stroke: BTreeSet::from([surface.cell]),
            last: surface.cell,
            wall,
            ground,
        })
    }

    pub(super) fn go_on_painting(&mut self, room: &Shown, drag: &mut Painting, pointer: &Pointer) {
        drag.pass(pointer.lens, pointer.point);
        let at = drag.grip.place(pointer.lens, pointer.point);
        let size = room.sheet.area().size();
        let on_a_step = |at: Point| {
            [0, 1].map(|axis| {
                (at[axis] * LINE_SNAP).round().clamp(0.0, f64::from(size[axis]) * LINE_SNAP) / LINE_SNAP
            })
        };
        let from = drag.surface.cell;
        let to = room.sheet.area().clamp(cell_of(at));
        let reached = match drag.tool {
            Tool::Line => on_a_step(at),
            Tool::Brush => [drag.stroke.len() as f64, 0.0],
            _ => to.map(f64::from),
        };
        if drag.to.replace(reached) == Some(reached) {
            return;
        }
        let storey = drag.surface.storey;
        let area = Area::between(from, to);
        let thickness = self.tools.thickness;
        match drag.tool {
            Tool::Rectangle if self.tools.hollow => self.draw_room(storey, area),
            Tool::Rectangle => self.paint(storey, area.cells()),
            Tool::Line => {
                self.draw_slabs(room, storey, &curves::line(on_a_step(drag.from), reached, thickness))
            }
            Tool::Ellipse => self.draw_slabs(room, storey, &curves::ellipse(area, thickness)),
            Tool::Build => self.build_or_dig(drag, to),
            Tool::Stair => {
                let front = drag.surface.front();
                let built =
                    self.edit_soundly("stair", drag_gesture(), |toml| stairs::build(toml, storey, front, to));
                match built {
                    Some(()) => self.status = ("Built a stair.".into(), false),
                    None => _ = self.edit_room("stair", drag_gesture(), |_| Ok(())),
                }
            }
            _ => self.paint(storey, drag.stroke.iter().copied()),
        }
    }

    fn brushed(&self) -> impl Fn(&Keys) -> Keys + use<> {
        let brush = self.tools.brush.clone();
        let adds = self.tools.adds;
        move |old: &Keys| if adds { with_brush(old, &brush) } else { brush.clone() }
    }

    pub(super) fn paint(&mut self, storey: usize, cells: impl IntoIterator<Item = Cell>) {
        let brushed = self.brushed();
        self.edit_room("paint", drag_gesture(), |toml| Cells::paint(toml, storey, cells, brushed));
    }

    /// Paints an area's rim. If that makes walls, it clears what they enclose, and gives it a floor and a ceiling.
    fn draw_room(&mut self, storey: usize, area: Area) {
        let brushed = self.brushed();
        let makes_walls = shapes::block(&self.tools.brush).is_some();
        self.edit_room("paint", drag_gesture(), |toml| {
            let cells = Cells::read(&toml.data(), storey)?;
            let indoors = if keys::has_sky(cells.open()) {
                keys::keys([("floor", "boards".into())])
            } else {
                cells.open().clone()
            };
            let all = area.cells().map(|cell| (cell, usize::from(area.is_on_rim(cell))));
            Cells::paint_each(toml, storey, all, |on_rim, old| match () {
                () if on_rim == 1 => brushed(old),
                () if makes_walls
                    && (shapes::block(old).is_some() || keys::has_sky(old) || keys::is_hole(old)) =>
                {
                    indoors.clone()
                }
                () => old.clone(),
            })
        });
    }

    /// A brush of wall or glass gives angled walls. Any other is painted on the cells that those would be in.
    fn draw_slabs(&mut self, room: &Shown, storey: usize, slabs: &[curves::Slab]) {
        let mut stuff = self.tools.brush.clone();
        if !shapes::has_material(&stuff) {
            return self.paint(storey, curves::pieces(slabs).into_keys());
        }
        stuff.retain(|key, _| ["wall", "glass", "bottom", "top"].contains(&&**key));
        if stuff.get("wall") == Some(&Data::Flag(true)) {
            stuff.extend(room.sheet.on(storey).wall().get("wall").map(|own| ("wall".into(), own.clone())));
        }
        self.edit_room("draw", drag_gesture(), |toml| curves::draw(toml, storey, slabs, &stuff));
    }

    fn build_or_dig(&mut self, drag: &Painting, to: Cell) {
        let Surface { storey, cell, part, facing } = drag.surface;
        let outward = drag.surface.outward();
        let is_pulled = (0..2).map(|axis| (to[axis] - cell[axis]) * outward[axis]).sum::<i32>() > 0;
        let (label, first, keys) = match (part, facing) {
            (Part::Block, Facing::Side(_)) if is_pulled => ("pull", drag.surface.front(), &drag.wall),
            (Part::Block, _) => ("dig", cell, &drag.ground),
            _ => ("build", cell, &drag.wall),
        };
        let digs = part == Part::Block && first == cell;
        // Digging takes only walls away, so it runs through what is open and leaves that as it is.
        let change = |old: &Keys| {
            let stays = digs && !matches!(shapes::block(old), Some("wall" | "glass"));
            if stays { old.clone() } else { keys.clone() }
        };
        self.edit_room(label, drag_gesture(), |toml| {
            Cells::paint(toml, storey, Area::between(first, to).cells(), change)
        });
    }
}
