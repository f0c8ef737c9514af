//! The edits that can be made to a room and to a project's set of rooms.

mod cells;
pub(crate) mod rooms;
pub(crate) mod shapes;
pub(crate) mod things;

use std::sync::Arc;

pub(crate) use cells::{Area, Cell, Cells, SHAPES, overlaid};
use things::Thing;

use crate::error::EditError;
use crate::text::{Data, Toml};

/// A room as its text has it, whether or not the game would accept that.
#[derive(Debug)]
pub(crate) struct Sheet {
    pub(crate) text: Arc<str>,
    pub(crate) data: Data,
    pub(crate) cells: Cells,
    pub(crate) things: Vec<Thing>,
}

impl Sheet {
    pub(crate) fn read(text: Arc<str>) -> Result<Self, EditError> {
        let data = Toml::parse(&text)?.data();
        Ok(Self { cells: Cells::read(&data)?, things: things::all(&data), data, text })
    }

    /// The height of a storey's floor. The ground is storey 0.
    pub(crate) fn level(&self, storey: usize) -> f64 {
        let table = storey.checked_sub(1).and_then(|index| self.data.list("storey").get(index));
        table.and_then(|table| table.number_of("z")).unwrap_or(0.0)
    }
}
