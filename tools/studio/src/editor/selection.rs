//! What is selected, and what can be done with all of it: copying, pasting and deleting.

use std::path::Path;
use std::rc::Rc;

use super::{Editor, Shown, Tab};
use crate::error::EditError;
use crate::room::prefab::{Prefab, Stamp};
use crate::room::things::{self, Thing};
use crate::room::{Area, Patch, Sheet, moving, rooms};
use crate::text::Address;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Selection {
    Project,
    #[default]
    Room,
    Storey(usize),
    Cells(Patch),
    /// Things, cutscenes or dialogues in the room's file. There is at least one.
    Items(Vec<Address>),
}

impl Selection {
    pub(crate) fn item(address: Address) -> Self {
        Self::Items(vec![address])
    }

    pub(crate) fn of_items(items: Vec<Address>) -> Self {
        if items.is_empty() { Self::Room } else { Self::Items(items) }
    }

    pub(crate) fn items(&self) -> &[Address] {
        if let Self::Items(items) = self { items } else { &[] }
    }

    /// The one item, if there is just one.
    pub(crate) fn only(&self) -> Option<&Address> {
        if let [only] = self.items() { Some(only) } else { None }
    }

    pub(crate) fn patch(&self) -> Option<&Patch> {
        if let Self::Cells(patch) = self { Some(patch) } else { None }
    }

    pub(crate) fn things<'a>(&self, sheet: &'a Sheet) -> Vec<&'a Thing> {
        sheet.things.iter().filter(|thing| self.items().contains(&thing.address)).collect()
    }
}

impl Editor {
    pub(crate) fn select(&mut self, selection: Selection) {
        self.selection = selection;
        self.wanted_tab = Some(Tab::Details);
    }

    /// The selection, as a prefab.
    pub(crate) fn cut_out(&mut self) -> Result<Prefab, EditError> {
        let room: Rc<Shown> = self.shown()?;
        match &self.selection {
            Selection::Cells(patch) => Prefab::of_cells(&room.sheet, patch, self.tools.upward),
            selection => Prefab::of_things(&room.sheet, &selection.things(&room.sheet)),
        }
    }

    pub(crate) fn save_prefab(&mut self, name: &str) -> Result<(), EditError> {
        rooms::check_name(name)?;
        let text = self.cut_out()?.sheet.text;
        let file = Path::new("prefabs").join(format!("{name}.toml"));
        self.document.edit("save prefab", None, |draft| draft.create(file, text))
    }

    /// Tells whether there was something to copy.
    pub(crate) fn copy(&mut self, context: &egui::Context) -> bool {
        let copied = self.cut_out().map(|prefab| context.copy_text(prefab.sheet.text.to_string()));
        match &copied {
            Ok(()) => self.status = ("Copied.".into(), false),
            Err(why) => self.complain(why.to_string()),
        }
        copied.is_ok()
    }

    /// Puts what the clipboard holds under the pointer, or else on the selected cells, or else in the hand.
    pub(crate) fn paste(&mut self, text: &str) {
        let prefab = match Prefab::pasted(text) {
            Some(Ok(prefab)) => prefab,
            Some(Err(why)) => return self.complain(format!("The clipboard: {why}")),
            None => return self.complain("The clipboard holds no part of a room.".into()),
        };
        let pointed =
            self.hovered.as_ref().and_then(|pointer| pointer.surface()).map(|it| (it.storey, it.front()));
        let selected = self.selection.patch().and_then(|it| Some((it.storey, Area::round(it.iter())?.first)));
        match pointed.or(selected) {
            Some((storey, corner)) => {
                self.stamp(
                    "paste",
                    &prefab,
                    Stamp { corner: corner.map(f64::from), storey, ..Stamp::default() },
                );
            }
            None => self.take_prefab("the clipboard", prefab),
        }
    }

    pub(super) fn stamp(&mut self, label: &str, prefab: &Prefab, stamp: Stamp) {
        let added = self.edit_room(label, None, |toml| prefab.stamp(toml, stamp));
        if let Some(added) = added.filter(|_| !prefab.has_cells()) {
            self.select(Selection::of_items(added));
        }
    }

    /// Spawns and camera marks are not copied, so a cut leaves them.
    pub(crate) fn delete_copied(&mut self) {
        if let Selection::Items(items) = &mut self.selection {
            items.retain(|item| matches!(item.name(0), "entity" | "light" | "particles"));
        }
        self.delete();
    }

    pub(crate) fn delete(&mut self) {
        let room = self.room.clone();
        let upward = self.tools.upward;
        let deleted = match self.selection.clone() {
            Selection::Cells(patch) => {
                self.edit_room("delete", None, |toml| moving::clear(toml, &patch, upward))
            }
            Selection::Items(items) => self.edit("delete", None, |draft| {
                let (spawns, others): (Vec<Address>, Vec<Address>) =
                    items.into_iter().partition(|item| item.name(0) == "spawn");
                draft.toml(&room, |toml| things::remove(toml, &others))?;
                spawns.iter().try_for_each(|spawn| rooms::delete_spawn(draft, &room, spawn.name(1)))
            }),
            Selection::Project | Selection::Room | Selection::Storey(_) => None,
        };
        if deleted.is_some() {
            self.selection = Selection::Room;
        }
    }
}
