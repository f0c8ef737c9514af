//! What the calls that open and close screens do.

use embercast_script::ScreenCall;
use gameplay_api::Value;

use super::{Found, Reading, Script, Stop};

impl Reading<'_> {
    pub(super) fn ask_screens(&self, call: ScreenCall, _: &[Value]) -> Option<Found> {
        match call {}
    }
}

impl Script<'_, '_> {
    pub(super) fn change_screens(&mut self, call: ScreenCall, _: &[Value]) -> Result<Value, Stop> {
        match call {}
    }
}
