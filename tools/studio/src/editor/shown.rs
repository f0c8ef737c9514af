//! The room that is open, read as far as its text allows.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use crate::error::EditError;
use crate::room::solids::{Place, Solids};
use crate::room::things::Thing;
use crate::room::wires::{self, Wire};
use crate::room::{Cell, Point, Sheet};

pub(crate) struct Shown {
    pub(crate) sheet: Sheet,
    /// Those of the last version that the game could read, which is the one that the viewport shows.
    pub(crate) solids: Option<Rc<Solids>>,
    /// Whether that is this version.
    pub(crate) is_sound: bool,
    wires: OnceCell<Vec<Wire>>,
}

impl Shown {
    pub(super) fn read(text: Arc<str>, earlier: Option<&Self>) -> Result<Self, EditError> {
        let own = Solids::read(&text).ok().map(Rc::new);
        Ok(Self {
            sheet: Sheet::read(text)?,
            is_sound: own.is_some(),
            solids: own.or_else(|| earlier?.solids.clone()),
            wires: OnceCell::new(),
        })
    }

    pub(crate) fn wires(&self) -> &[Wire] {
        self.wires.get_or_init(|| wires::all(&self.sheet))
    }

    /// The height of what one stands on at a point of a storey.
    pub(crate) fn ground(&self, at: Point, storey: usize) -> f64 {
        self.solids.as_ref().map_or(self.sheet.level(storey), |solids| solids.ground(at, storey))
    }

    /// The heights of a cell's floor and ceiling.
    pub(crate) fn heights(&self, cell: Cell, storey: usize) -> [f64; 2] {
        let level = self.sheet.level(storey);
        self.solids.as_ref().map_or([level, level + 1.0], |solids| solids.heights(cell, storey))
    }

    /// Where a thing's feet are, or a light itself.
    pub(crate) fn place_of(&self, thing: &Thing) -> Place {
        let plain = [thing.at[0], thing.at[1], self.sheet.level(thing.storey())];
        self.solids.as_ref().map_or(plain, |solids| solids.place_of(thing))
    }
}
