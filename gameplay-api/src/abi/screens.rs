//! The extension that opens and closes screens.

use super::{EcCall, EcStatus};
use crate::Name;

/// The extension `embercast.screens`. A screen's name is that of its file, in lower case and without `.toml`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcScreens {
    /// How many bytes of this table the host has.
    pub size: u64,
    /// Opens a screen at once, or brings it to the top. `EC_INVALID` if there is none such.
    pub open: unsafe extern "C" fn(call: *mut EcCall, screen: Name) -> EcStatus,
    /// Closes it if it is open; with the name 0, the top one. Its `on_close` runs at the end of the tick.
    pub close: unsafe extern "C" fn(call: *mut EcCall, screen: Name) -> EcStatus,
    /// Whether it is open.
    pub is_open: unsafe extern "C" fn(call: *mut EcCall, screen: Name) -> EcStatus,
}
