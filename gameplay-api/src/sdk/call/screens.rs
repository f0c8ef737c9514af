//! Opening and closing screens.

use super::Call;
use crate::Name;
use crate::abi::{EC_OK, EcScreens};

impl Call {
    fn screens(&self) -> &EcScreens {
        // SAFETY: this is the table that goes by this name.
        unsafe { self.table("embercast.screens").0 }
    }

    /// Opens a screen, or brings it to the top. It gives whether there is one with this name.
    pub fn open_screen(&mut self, screen: Name) -> bool {
        // SAFETY: the call is live.
        unsafe { (self.screens().open)(self.raw, screen) == EC_OK }
    }

    /// Closes a screen if it is open; with [`Name::NONE`], the top one.
    pub fn close_screen(&mut self, screen: Name) {
        // SAFETY: the call is live.
        unsafe { (self.screens().close)(self.raw, screen) };
    }

    /// Whether a screen is open.
    pub fn screen_is_open(&self, screen: Name) -> bool {
        // SAFETY: the call is live.
        unsafe { (self.screens().is_open)(self.raw, screen) == EC_OK }
    }
}
