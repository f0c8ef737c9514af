//! The extension `embercast.screens`.

use gameplay_api::Name;
use gameplay_api::abi::{EC_INVALID, EC_NO, EC_OK, EcCall, EcScreens, EcStatus};

use super::serve;

pub(super) static SCREENS: EcScreens =
    EcScreens { size: size_of::<EcScreens>() as u64, open, close, is_open };

unsafe extern "C" fn open(call: *mut EcCall, screen: Name) -> EcStatus {
    serve(call, |active| {
        active.play.rules.screens.get(screen).ok_or(EC_INVALID)?;
        active.play.open_screen(screen);
        Ok(EC_OK)
    })
}

unsafe extern "C" fn close(call: *mut EcCall, screen: Name) -> EcStatus {
    serve(call, |active| {
        active.play.close_screen(screen);
        Ok(EC_OK)
    })
}

unsafe extern "C" fn is_open(call: *mut EcCall, screen: Name) -> EcStatus {
    serve(call, |active| Ok(if active.play.sequences.screens.has(screen) { EC_OK } else { EC_NO }))
}
