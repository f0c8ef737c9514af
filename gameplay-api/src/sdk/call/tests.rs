//! A call on a host whose extensions are shorter than the SDK's.

use core::ffi::c_void;
use std::cell::RefCell;

use super::Call;
use crate::Name;
use crate::abi::{EC_OK, EcCall, EcHost, EcStatus, EcStr};
use crate::sdk::{Answer, HOST_TOO_OLD};

thread_local! {
    static FAULT: RefCell<String> = const { RefCell::new(String::new()) };
}

/// A table that ends after its size.
static SHORT_TABLE: u64 = size_of::<u64>() as u64;

unsafe extern "C" fn extension(_: *mut EcCall, _: EcStr) -> *const c_void {
    (&raw const SHORT_TABLE).cast()
}

unsafe extern "C" fn fault(_: *mut EcCall, message: EcStr) -> EcStatus {
    // SAFETY: the SDK passes a text that lasts for the call.
    let bytes = unsafe { std::slice::from_raw_parts(message.bytes, message.length as usize) };
    FAULT.set(String::from_utf8_lossy(bytes).into());
    EC_OK
}

/// The fault that a callback ends in on such a host.
fn fault_of(callback: fn(&mut Call)) -> String {
    const WORDS: usize = size_of::<EcHost>() / size_of::<usize>();
    // SAFETY: no function of the host is null, and only the two that are then replaced are called. Zeros are valid in a call.
    unsafe {
        let filled = std::mem::transmute::<[*const (); WORDS], EcHost>([fault as *const (); WORDS]);
        let host = EcHost { size: size_of::<EcHost>() as u64, extension, fault, ..filled };
        let mut call =
            EcCall { size: size_of::<EcCall>() as u64, host: &raw const host, ..std::mem::zeroed() };
        Call::guarded(&raw mut call, |call| {
            callback(call);
            Answer::None
        });
    }
    FAULT.take()
}

#[test]
fn an_extension_that_is_too_short_is_a_fault_and_is_never_read_past_its_end() {
    let callbacks: [fn(&mut Call); 4] = [
        |call| _ = call.room(),
        |call| _ = call.open_screen(Name::NONE),
        |call| _ = call.extent(),
        |call| _ = call.level(0),
    ];
    for callback in callbacks {
        assert!(fault_of(callback).contains(HOST_TOO_OLD));
    }
}
