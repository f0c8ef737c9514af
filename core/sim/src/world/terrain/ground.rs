//! One cell as it is in play: its space, with what its tile makes of that.

use embercast_script::{Properties, TileEvent};
use embercast_world::{Cell, Space};
use gameplay_api::abi::{EC_CELL_HOLE, EC_CELL_SHAPED, EC_CELL_USABLE, EcCell};
use gameplay_api::{Angle, Fixed};

use crate::Stage;

/// One cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ground {
    pub(crate) space: Space,
    /// A place in the terrain's tiles.
    pub(super) tile: Option<u32>,
    pub(crate) properties: Properties,
    /// Where its tile faces.
    pub(crate) facing: Angle,
    /// Whether its tile answers to `use`.
    pub(crate) is_usable: bool,
}

pub(super) static OUTSIDE: Ground = Ground {
    space: Space::OUTSIDE,
    tile: None,
    properties: Properties::SOLID,
    facing: Angle::EAST,
    is_usable: false,
};

impl Ground {
    pub(crate) fn new(stage: &Stage, cell: &Cell) -> Self {
        let tile = stage.tile_of(cell).map(|tile| &stage.rules.program.tiles[tile]);
        let listed = tile.map(|tile| tile.properties).unwrap_or_default();
        let mut space = if listed.meets(Properties::WATER) { cell.space.flooded() } else { cell.space };
        if listed.meets(Properties::SOLID) && !space.is_filled() && !space.has_shapes() && !space.is_hole() {
            space = space.with_wall();
        }
        // What is solid in a cell with shapes is those shapes.
        let listed = if space.is_filled() { listed } else { Properties(listed.0 & !Properties::SOLID.0) };
        let medium =
            if space.is_filled() { Properties::SOLID } else { medium(listed, space.water().is_some()) };
        let is_usable = tile.is_some_and(|tile| {
            tile.handlers.iter().any(|handler| handler.event == TileEvent::Use)
                || tile.behaviour.is_some_and(|index| stage.rules.mods.behaviours[index].used.is_some())
        });
        Self { space, tile: None, properties: listed.with(medium), facing: cell.facing, is_usable }
    }

    /// What a mod is told of it, when the storeys leave it this space.
    #[inline]
    pub(crate) fn told_with(&self, space: &Space) -> EcCell {
        let told = space.told();
        let flag = |holds: bool, flag: u32| if holds { flag } else { 0 };
        let flags = told.flags
            | flag(self.is_usable, EC_CELL_USABLE)
            | flag(self.space.is_hole(), EC_CELL_HOLE)
            | flag(self.space.has_shapes(), EC_CELL_SHAPED);
        EcCell { flags, facing: self.facing, ..told }
    }

    pub(super) fn set_water(&mut self, water: Option<Fixed>) {
        self.space = self.space.with_water(water);
        if !self.properties.meets(Properties::SOLID) {
            let media = Properties::FLOOR.with(Properties::AIR).with(Properties::WATER);
            let listed = Properties(self.properties.0 & !media.0);
            self.properties = listed.with(medium(listed, water.is_some()));
        }
    }
}

/// What an open cell is made of, besides what its tile lists.
fn medium(listed: Properties, wet: bool) -> Properties {
    let dry = Properties::FLOOR.with(Properties::AIR);
    match (wet, listed.meets(dry)) {
        (true, _) => Properties::WATER,
        (false, true) => Properties::default(),
        (false, false) => dry,
    }
}
