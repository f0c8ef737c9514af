//! Opening and closing screens.

use super::Call;
use crate::Name;
use crate::abi::{EC_OK, EcScreens, EcStr};

impl Call {
    fn screens(&self) -> Option<&EcScreens> {
        // SAFETY: the call is live, and the host answers this name with null or an `EcScreens`.
        unsafe {
            (self.host().extension)(self.raw, EcStr::new("embercast.screens")).cast::<EcScreens>().as_ref()
        }
    }

    /// Opens a screen, or brings it to the top. It gives whether there is one with this name.
    pub fn open_screen(&mut self, screen: Name) -> bool {
        // SAFETY: the call is live.
        self.screens().is_some_and(|screens| unsafe { (screens.open)(self.raw, screen) } == EC_OK)
    }

    /// Closes a screen if it is open; with [`Name::NONE`], the top one.
    pub fn close_screen(&mut self, screen: Name) {
        // SAFETY: the call is live.
        self.screens().inspect(|screens| _ = unsafe { (screens.close)(self.raw, screen) });
    }

    /// Whether a screen is open.
    pub fn screen_is_open(&self, screen: Name) -> bool {
        // SAFETY: the call is live.
        self.screens().is_some_and(|screens| unsafe { (screens.is_open)(self.raw, screen) } == EC_OK)
    }
}
