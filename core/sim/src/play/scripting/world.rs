//! What the calls that read and change the room do.

use embercast_script::WorldCall;
use gameplay_api::Value;

use super::{Found, Reading, Script, Stop};

impl Reading<'_> {
    pub(super) fn ask_world(&self, call: WorldCall, _: &[Value]) -> Option<Found> {
        match call {}
    }
}

impl Script<'_, '_> {
    pub(super) fn change_world(&mut self, call: WorldCall, _: &[Value]) -> Result<Value, Stop> {
        match call {}
    }
}
