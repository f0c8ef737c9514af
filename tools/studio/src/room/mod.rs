//! The edits that can be made to a room and to a project's set of rooms.

mod area;
mod cells;
pub(crate) mod curves;
pub(crate) mod keys;
pub(crate) mod legend;
pub(crate) mod moving;
pub(crate) mod names;
pub(crate) mod prefab;
pub(crate) mod rooms;
pub(crate) mod shapes;
pub(crate) mod solids;
pub(crate) mod stairs;
pub(crate) mod storeys;
pub(crate) mod surfaces;
pub(crate) mod things;
pub(crate) mod turn;
pub(crate) mod wires;

use std::sync::Arc;

pub(crate) use area::{Area, Cell, Patch, Point, SIDES, cell_of, edges_of, in_parts, middle, rounded};
pub(crate) use cells::Cells;
use things::Thing;

use crate::error::EditError;
use crate::text::{Address, Data, Toml};

/// A room as its text has it, whether or not the game would accept that.
#[derive(Debug)]
pub(crate) struct Sheet {
    pub(crate) text: Arc<str>,
    pub(crate) data: Data,
    /// From the ground up. There is at least one.
    pub(crate) storeys: Vec<Cells>,
    pub(crate) things: Vec<Thing>,
}

impl Sheet {
    pub(crate) fn read(text: Arc<str>) -> Result<Self, EditError> {
        let data = Toml::parse(&text)?.data();
        let storeys = (0..=data.list("storey").len()).map(|storey| Cells::read(&data, storey));
        Ok(Self { storeys: storeys.collect::<Result<_, _>>()?, things: things::all(&data), data, text })
    }

    pub(crate) fn of(toml: &Toml) -> Result<Self, EditError> {
        Self::read(toml.text().into())
    }

    pub(crate) fn area(&self) -> Area {
        self.storeys[0].area()
    }

    /// The number of the highest storey. The ground is storey 0.
    pub(crate) fn top(&self) -> usize {
        self.storeys.len() - 1
    }

    /// A storey's cells, or the highest's if there is none such.
    pub(crate) fn on(&self, storey: usize) -> &Cells {
        &self.storeys[storey.min(self.top())]
    }

    /// The height of a storey's floor.
    pub(crate) fn level(&self, storey: usize) -> f64 {
        let table = storey.checked_sub(1).and_then(|index| self.data.list("storey").get(index));
        table.and_then(|table| table.number_of("z")).unwrap_or(0.0)
    }

    pub(crate) fn thing(&self, address: &Address) -> Option<&Thing> {
        self.things.iter().find(|thing| thing.address == *address)
    }
}
