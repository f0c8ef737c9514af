//! What may open a door, besides the player's hand.

use embercast_sim::Survey;
use embercast_world::Cell;
use gameplay_api::Name;

/// The name that signals reach it by.
pub(super) fn name_of(door: &Cell) -> Option<Name> {
    door.name.as_ref().map(|name| Name::of(name))
}

/// Whether a script may open it at any time: its own tile's, or one that holds its name.
pub(super) fn may_open_itself(door: &Cell, survey: &Survey) -> bool {
    door.tile.is_some() || name_of(door).is_some_and(|name| survey.signalled.contains(&name))
}
