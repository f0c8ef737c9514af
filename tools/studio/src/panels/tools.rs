//! What a click or a drag on the grid does with each tool.

use std::collections::BTreeSet;

use egui::Id;

use crate::editor::tools::{Drag, Placing, Tool};
use crate::editor::{Editor, Selection, Tab};
use crate::room::things::{self, Clip, Sort, Thing};
use crate::room::{Area, Cell, Cells, SHAPES, Sheet, overlaid, shapes};
use crate::text::{Address, Data, Keys};

/// The pointer on the grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pointer {
    /// In cells.
    pub(super) at: [f64; 2],
    /// How near a thing must be to be under it.
    pub(super) reach: f64,
    /// Steps to a cell that things are put on.
    pub(super) snap: f64,
}

impl Pointer {
    pub(super) fn cell(self) -> Cell {
        self.at.map(|along| along.floor() as i32)
    }

    fn thing(self, sheet: &Sheet, wanted: impl Fn(&Thing) -> bool) -> Option<&Thing> {
        let distance = |thing: &Thing| (thing.at[0] - self.at[0]).hypot(thing.at[1] - self.at[1]);
        let near = sheet.things.iter().filter(|thing| wanted(thing) && distance(thing) <= self.reach);
        near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The step nearest to `at` that is inside the room.
    fn snapped(self, at: [f64; 2], sheet: &Sheet) -> [f64; 2] {
        let edges = [sheet.cells.width, sheet.cells.height].map(f64::from);
        [0, 1]
            .map(|axis| (at[axis] * self.snap).round().clamp(1.0, edges[axis] * self.snap - 1.0) / self.snap)
    }
}

/// `keys` with a change of one. A shape drives out the others, and what only they had a use for.
pub(super) fn with_key(keys: &Keys, path: &[String], value: Option<&Data>) -> Keys {
    let mut keys = keys.clone();
    let [key, inner @ ..] = path else { return keys };
    let nested = (!inner.is_empty())
        .then(|| with_key(&keys.get(key).and_then(Data::keys).cloned().unwrap_or_default(), inner, value));
    let value = nested.map_or(value.cloned(), |table| (!table.is_empty()).then_some(Data::Table(table)));
    if inner.is_empty() && value.is_some() && SHAPES.contains(&&**key) {
        keys.retain(|other, _| !SHAPES.contains(&&**other));
    }
    match value {
        Some(value) => keys.insert(key.clone(), value),
        None => keys.remove(key),
    };
    keys
}

/// Drops the keys that need one that is gone, and adds the half of a slope that is missing.
pub(super) fn tidied(before: &Keys, mut keys: Keys) -> Keys {
    let needs: [(&str, &[&str]); 6] = [
        ("door", &["key", "manual", "frame", "opens", "hinge"]),
        ("wall", &["push"]),
        ("portal", &["spawn"]),
        ("slope", &["rise"]),
        ("rise", &["slope"]),
        ("tile", &["vars"]),
    ];
    for (needed, needy) in needs {
        if before.contains_key(needed) && !keys.contains_key(needed) {
            keys.retain(|key, _| !needy.contains(&&**key));
        }
    }
    if shapes::has_material(before) && !shapes::has_material(&keys) {
        keys.retain(|key, _| !shapes::EXTENT.contains(&&**key) && key != "faces");
    }
    let is_new = |key: &str| keys.get(key).is_some_and(|value| before.get(key) != Some(value));
    if is_new("opens") && keys["opens"].text() != Some("swing") {
        keys.remove("hinge");
    }
    if keys.contains_key("slope") || keys.contains_key("rise") {
        keys.entry("slope".into()).or_insert("north".into());
        keys.entry("rise".into()).or_insert(0.25.into());
    }
    keys
}

fn gesture() -> Option<Id> {
    Some(Id::unique("grid gesture"))
}

impl Editor {
    pub(super) fn select(&mut self, selection: Selection) {
        self.selection = selection;
        self.wanted_tab = Some(Tab::Details);
    }

    pub(super) fn press(&mut self, sheet: &Sheet, pointer: Pointer) {
        let cell = pointer.cell();
        let is_inside = sheet.cells.area().holds(cell);
        self.document.end_gesture();
        self.tools.drag = match self.tools.tool {
            Tool::Select => {
                let selected = self.selected_thing(sheet).map(|thing| thing.address.clone());
                // Of things in one place, such as a lamp and its light, the selected one is dragged.
                let thing = pointer.thing(sheet, |thing| Some(&thing.address) == selected.as_ref());
                match (thing.or(pointer.thing(sheet, |_| true)), self.selection.clone()) {
                    (_, Selection::Cells(area)) if area.holds(cell) && area.first != area.last => {
                        Some(Drag::Cells { clip: Clip::of_area(sheet, area), area, from: cell })
                    }
                    (Some(thing), _) => {
                        self.select(Selection::Item(thing.address.clone()));
                        Some(Drag::Thing {
                            address: thing.address.clone(),
                            origin: thing.at,
                            from: pointer.at,
                        })
                    }
                    (None, _) => {
                        self.select(Selection::Room);
                        is_inside.then_some(Drag::Marquee(cell))
                    }
                }
            }
            Tool::Brush => Some(Drag::Stroke { cells: BTreeSet::new(), last: cell, painted: 0 }),
            Tool::Rectangle => Some(Drag::Rectangle(cell)),
            Tool::Fill => return self.paint(sheet.cells.region(cell)),
            Tool::Pick => {
                return sheet
                    .cells
                    .get(cell)
                    .into_iter()
                    .for_each(|keys| self.take_brush(keys.clone(), false));
            }
            Tool::Place if is_inside => return self.place(pointer.snapped(pointer.at, sheet)),
            Tool::Place => None,
            Tool::Link => pointer.thing(sheet, |thing| thing.sort == Sort::Entity).cloned().map(Drag::Link),
        };
        self.drag(sheet, pointer);
    }

    pub(super) fn drag(&mut self, sheet: &Sheet, pointer: Pointer) {
        self.tools.pass(pointer.cell());
        let whole = sheet.cells.area();
        let cell = [0, 1].map(|axis| pointer.cell()[axis].clamp(0, whole.last[axis]));
        let Some(mut drag) = self.tools.drag.take() else { return };
        match &mut drag {
            Drag::Stroke { cells, painted, .. } if cells.len() > *painted => {
                *painted = cells.len();
                self.paint(cells.iter().copied().collect());
            }
            Drag::Rectangle(from) => {
                let area = Area::between(*from, cell).cells();
                self.paint(area.filter(|cell| whole.holds(*cell)).collect());
            }
            Drag::Marquee(from) => self.selection = Selection::Cells(Area::between(*from, cell)),
            Drag::Cells { clip, area, from } => {
                let room = |axis: usize| -area.first[axis]..=whole.last[axis] - area.last[axis];
                let by = [0, 1]
                    .map(|axis| (cell[axis] - from[axis]).min(*room(axis).end()).max(*room(axis).start()));
                if self.selection != Selection::Cells(area.moved(by)) {
                    let stays = by == [0, 0];
                    self.edit_room("move cells", gesture(), |toml| {
                        if stays { Ok(()) } else { clip.shift(toml, by) }
                    });
                    self.selection = Selection::Cells(area.moved(by));
                }
            }
            Drag::Thing { address, origin, from } => {
                let moved = [0, 1].map(|axis| pointer.at[axis] - from[axis]);
                // A click that slips a little moves nothing.
                if moved[0].hypot(moved[1]) > pointer.reach / 2.0 || self.document.gesture() == gesture() {
                    let to = pointer.snapped([origin[0] + moved[0], origin[1] + moved[1]], sheet);
                    self.edit_room("move", gesture(), |toml| things::move_to(toml, address, to));
                }
            }
            Drag::Stroke { .. } | Drag::Link(_) => {}
        }
        self.tools.drag = Some(drag);
    }

    pub(super) fn release(&mut self, sheet: &Sheet, pointer: Pointer) {
        match self.tools.drag.take() {
            Some(Drag::Link(from)) => {
                if let Some(to) =
                    pointer.thing(sheet, |to| to.sort == Sort::Entity && to.address != from.address)
                {
                    self.edit_room("link", None, |toml| things::link(toml, &from.address, &to.address));
                    self.select(Selection::Item(from.address));
                }
            }
            Some(Drag::Cells { from, .. }) if from == pointer.cell() => {
                self.select(Selection::Cells(Area::between(from, from)));
            }
            _ => {}
        }
    }

    pub(super) fn take_brush(&mut self, brush: Keys, adds: bool) {
        self.tools.brush = brush;
        self.tools.adds = adds;
        self.wanted_tab = Some(Tab::Brush);
        if !self.tools.tool.paints() {
            self.tools.tool = Tool::Brush;
        }
    }

    fn paint(&mut self, cells: Vec<Cell>) {
        let brush = self.tools.brush.clone();
        let adds = self.tools.adds;
        let has_shape = SHAPES.iter().any(|shape| brush.contains_key(*shape));
        let added = |old: &Keys| {
            let mut below = old.clone();
            below.retain(|key, _| !has_shape || !SHAPES.contains(&&**key));
            tidied(old, overlaid(&below, &brush))
        };
        let change = |old: &Keys| if adds { added(old) } else { brush.clone() };
        self.edit_room("paint", gesture(), |toml| Cells::paint(toml, cells, change));
    }

    fn place(&mut self, at: [f64; 2]) {
        let placing = self.tools.placing.clone();
        let here = ("at", Data::from(at));
        let cutscene = match &self.selection {
            Selection::Item(item) if item.name(0) == "cutscene" => Some(item.start(2)),
            _ => None,
        };
        let placed = self.edit_room("place", None, |toml| match placing {
            Placing::Light => {
                toml.push(&Address::of("light"), &Data::table([here, ("color", "#ffc080".into())]))
            }
            Placing::Particles => toml.push(&Address::of("particles"), &Data::table([here])),
            Placing::Spawn => things::add_named(toml, "spawn", "entry", &Data::table([here])),
            Placing::Mark => things::add_mark(toml, cutscene.as_ref(), at),
            Placing::Entity(mut keys) => {
                keys.insert(here.0.into(), here.1);
                toml.push(&Address::of("entity"), &Data::Table(keys))
            }
        });
        placed.into_iter().for_each(|address| self.select(Selection::Item(address)));
    }
}
