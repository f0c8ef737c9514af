//! Hands a press, a drag and a release to the tool in hand.

use egui::Pos2;

use super::lens::Lens;
use super::painting::Painting;
use super::pointer::Pointer;
use super::selecting::Selecting;
use super::tools::Tool;
use super::{Editor, Selection, Shown, drag_gesture};
use crate::room::solids::Surface;
use crate::room::things::{self, Sort};
use crate::room::wires::{self, End};
use crate::room::{Patch, surfaces};

#[derive(Debug)]
pub(super) enum Drag {
    Selecting(Selecting),
    Painting(Painting),
    /// The surfaces that have been passed, all of which face the way that the first does.
    Texturing(Vec<Surface>),
    Wiring(End),
}

/// The thing or else the cell under the pointer.
fn end_at(pointer: &Pointer, other_than: Option<&End>) -> Option<End> {
    let things = pointer.things.iter().filter(|thing| matches!(thing.name(0), "entity" | "light")).cloned();
    let cell = pointer.surface().map(|it| End::Cell { storey: it.storey, cell: it.cell });
    let mut ends: Vec<End> =
        things.map(End::Thing).chain(cell).filter(|end| Some(end) != other_than).collect();
    // A light works nothing, so a wire starts at what it hangs in.
    ends.retain(|end| other_than.is_some() || !matches!(end, End::Thing(thing) if thing.name(0) == "light"));
    ends.into_iter().next()
}

impl Editor {
    /// What a wire is being drawn from.
    pub(crate) fn wiring_from(&self) -> Option<&End> {
        if let Some(Drag::Wiring(from)) = &self.drag { Some(from) } else { None }
    }

    pub(crate) fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub(crate) fn press(&mut self, room: &Shown, pointer: &Pointer) {
        self.document.end_gesture();
        self.raising = None;
        let surface = pointer.surface();
        if let Some(surface) = surface.filter(|_| self.cut().is_none()) {
            self.storey = surface.storey;
        }
        self.drag = None;
        match (self.tools.tool, surface) {
            (Tool::Select, _) => self.drag = self.start_selecting(room, pointer).map(Drag::Selecting),
            (Tool::Link, _) => self.drag = end_at(pointer, None).map(Drag::Wiring),
            (Tool::Place, _) => self.place(room, pointer),
            (_, None) => {}
            (Tool::Fill, Some(it)) => self.paint(it.storey, room.sheet.on(it.storey).region(it.cell)),
            (Tool::Pick, Some(it)) => {
                room.sheet
                    .on(it.storey)
                    .get(it.cell)
                    .into_iter()
                    .for_each(|own| self.take_brush(own.clone(), false));
            }
            (Tool::Texture, Some(it)) if pointer.modifiers.alt => {
                self.tools.texture = surfaces::texture(&room.sheet, it).unwrap_or(self.tools.texture.clone());
            }
            (Tool::Texture, Some(it)) if pointer.modifiers.shift => {
                self.texture(&surfaces::alike(&room.sheet, it))
            }
            (Tool::Texture, Some(it)) => {
                let patch = self.selection.patch().filter(|patch| patch.holds(it.storey, it.cell));
                let all: Vec<Surface> =
                    patch.map_or(vec![it], |patch| patch.iter().map(|cell| Surface { cell, ..it }).collect());
                self.texture(&all);
                self.drag = Some(Drag::Texturing(all));
            }
            (_, Some(_)) => self.drag = self.start_painting(room, pointer).map(Drag::Painting),
        }
        self.drag_to(room, pointer);
    }

    fn texture(&mut self, all: &[Surface]) {
        let name = self.tools.texture.clone();
        self.edit_room("texture", drag_gesture(), |toml| surfaces::paint(toml, all, &name));
    }

    /// Notes a place that the pointer has gone through, on its way to another in the same frame.
    pub(crate) fn pass(&mut self, lens: Lens, point: Pos2) {
        if let Some(Drag::Painting(drag)) = &mut self.drag {
            drag.pass(lens, point);
        }
    }

    pub(crate) fn drag_to(&mut self, room: &Shown, pointer: &Pointer) {
        let Some(mut drag) = self.drag.take() else { return };
        match &mut drag {
            Drag::Selecting(drag) => self.go_on_selecting(room, drag, pointer),
            Drag::Painting(drag) => self.go_on_painting(room, drag, pointer),
            Drag::Texturing(passed) => {
                let is_new = |it: &Surface| it.facing == passed[0].facing && !passed.contains(it);
                if let Some(surface) = pointer.surface().filter(is_new) {
                    passed.push(surface);
                    self.texture(passed);
                }
            }
            Drag::Wiring(_) => {}
        }
        self.drag = Some(drag);
    }

    pub(crate) fn release(&mut self, room: &Shown, pointer: &Pointer) {
        match self.drag.take() {
            Some(Drag::Selecting(drag)) => self.end_selecting(drag),
            Some(Drag::Wiring(from)) => {
                end_at(pointer, Some(&from)).into_iter().for_each(|to| self.wire(room, &from, &to))
            }
            _ => {}
        }
    }

    /// What acts is made to work the other. An entity that does not is attached to it.
    fn wire(&mut self, room: &Shown, from: &End, to: &End) {
        let entity = |end: &End| match end {
            End::Thing(address) => room.sheet.thing(address).filter(|thing| thing.sort == Sort::Entity),
            End::Cell { .. } => None,
        };
        let is_lift = |thing: &&things::Thing| {
            let kind = self
                .preview
                .declared
                .kinds
                .get(&thing.data.text_of("kind").unwrap_or_default().to_lowercase());
            kind.is_some_and(|kind| kind.variables.iter().any(|variable| variable.name == "path"))
        };
        let is_switch = entity(from)
            .is_some_and(|thing| matches!(thing.data.text_of("kind"), Some("switch" | "trigger")));
        match entity(from).zip(entity(to)) {
            Some((from, to)) if !(is_switch && is_lift(&to)) => {
                self.edit_room("link", None, |toml| things::link(toml, &from.address, &to.address))
            }
            _ => self.edit_room("wire", None, |toml| wires::connect(toml, from, to)),
        };
        self.select(match from {
            End::Thing(address) => Selection::item(address.clone()),
            End::Cell { storey, cell } => Selection::Cells(Patch::new(*storey, [*cell])),
        });
    }
}
