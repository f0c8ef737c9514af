//! The tool in hand, with its brush and the drag that is under way.

use std::collections::BTreeSet;

use egui::Key;

use crate::room::things::{Clip, Thing};
use crate::room::{Area, Cell};
use crate::text::{Address, Data, Keys};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    #[default]
    Select,
    Brush,
    Rectangle,
    Fill,
    Pick,
    Place,
    Link,
}

impl Tool {
    pub(crate) const ALL: [(Self, &str, Key, &str); 7] = [
        (Self::Select, "Select", Key::Num1, "Select things or cells, and drag them"),
        (Self::Brush, "Paint", Key::Num2, "Paint cells with the brush"),
        (Self::Rectangle, "Rectangle", Key::Num3, "Paint a rectangle"),
        (Self::Fill, "Fill", Key::Num4, "Paint all the like cells that touch"),
        (Self::Pick, "Pick", Key::Num5, "Take a cell as the brush"),
        (Self::Place, "Place", Key::Num6, "Place what was chosen in the content browser"),
        (Self::Link, "Link", Key::Num7, "Drag from an entity to the one that it is attached to"),
    ];

    pub(crate) fn paints(self) -> bool {
        matches!(self, Self::Brush | Self::Rectangle | Self::Fill)
    }
}

/// What the Place tool places.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Placing {
    #[default]
    Light,
    Particles,
    Spawn,
    Mark,
    /// Its keys, but for its place.
    Entity(Keys),
}

/// A drag under way.
#[derive(Debug)]
pub(crate) enum Drag {
    /// With how many of its cells have been painted.
    Stroke {
        cells: BTreeSet<Cell>,
        last: Cell,
        painted: usize,
    },
    Rectangle(Cell),
    Marquee(Cell),
    Cells {
        clip: Clip,
        area: Area,
        from: Cell,
    },
    Thing {
        address: Address,
        origin: [f64; 2],
        from: [f64; 2],
    },
    Link(Thing),
}

#[derive(Debug)]
pub(crate) struct Tools {
    pub(crate) tool: Tool,
    pub(crate) brush: Keys,
    /// Whether the brush adds its keys to a cell's own, and does not replace them.
    pub(crate) adds: bool,
    pub(crate) placing: Placing,
    pub(crate) drag: Option<Drag>,
}

impl Default for Tools {
    fn default() -> Self {
        let brush = Keys::from([("wall".into(), Data::Flag(true))]);
        Self { tool: Tool::Select, brush, adds: false, placing: Placing::Light, drag: None }
    }
}

impl Tools {
    /// Notes a cell that the pointer has come to. Only a stroke cares for the way, and not just for its end.
    pub(crate) fn pass(&mut self, cell: Cell) {
        if let Some(Drag::Stroke { cells, last, .. }) = &mut self.drag {
            cells.extend(line(std::mem::replace(last, cell), cell));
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
