//! Keeps ALSA and JACK from printing. ALSA alone has dozens of lines to say each time that it finds no card.
#![allow(unsafe_code)]

use libloading::Library;

/// Each library, under every name that miniaudio tries, with its calls that set where its messages go.
const LIBRARIES: [(&[&str], &[&str]); 2] = [
    (&["libasound.so.2", "libasound.so"], &["snd_lib_error_set_handler"]),
    (&["libjack.so", "libjack.so.0"], &["jack_set_error_function", "jack_set_info_function"]),
];

/// In C's convention the caller clears its arguments away, so this can stand for a handler of any.
extern "C" fn ignore() {}

pub(crate) fn silence_libraries() {
    for (names, setters) in LIBRARIES {
        // SAFETY: these are the system's own libraries, which miniaudio is about to open.
        let Some(library) = names.iter().find_map(|name| unsafe { Library::new(*name) }.ok()) else {
            continue;
        };
        for setter in setters {
            // SAFETY: each of these takes a handler that returns nothing, and nothing else.
            unsafe {
                if let Ok(set) = library.get::<unsafe extern "C" fn(extern "C" fn())>(*setter) {
                    set(ignore);
                }
            }
        }
        // Closed and opened again, it would forget.
        std::mem::forget(library);
    }
}
