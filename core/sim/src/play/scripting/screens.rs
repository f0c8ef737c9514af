//! What the calls that open and close screens do.

use embercast_script::ScreenCall;
use gameplay_api::{Name, Value};

use super::{Found, Reading, Script, Stop};

impl Reading<'_> {
    pub(super) fn ask_screens(&self, call: ScreenCall, arguments: &[Value]) -> Option<Found> {
        (call == ScreenCall::IsOpen).then(|| self.screens.has(arguments[0].into()).into())
    }
}

impl Script<'_, '_> {
    pub(super) fn change_screens(&mut self, call: ScreenCall, arguments: &[Value]) -> Result<Value, Stop> {
        let screen = arguments.first().map_or(Name::NONE, |name| (*name).into());
        match call {
            ScreenCall::Open if screen != Name::NONE && self.play.rules.screens.get(screen).is_none() => {
                return Err(Stop::because(format!("there is no screen `{}`", self.text(screen.into()))));
            }
            ScreenCall::Open => self.play.open_screen(screen),
            ScreenCall::Close => self.play.close_screen(screen),
            ScreenCall::IsOpen => {}
        }
        Ok(self.play.sequences.screens.has(screen).into())
    }
}
