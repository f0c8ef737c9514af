//! What a process must do on Windows, where an exported game has no console. Elsewhere these do nothing.

/// Call this first. Output then reaches the terminal that started the program, if one did, and no DLL is looked for in
/// the current folder, which may be a stranger's project.
pub fn prepare() {
    #[cfg(windows)]
    windows::prepare();
}

/// Shows a message in a box, and waits for it to be closed, if the process has no standard error for it to be read on.
pub fn alert_if_unheard(message: &str) {
    #[cfg(windows)]
    windows::alert_if_unheard(message);
    #[cfg(not(windows))]
    let _ = message;
}

#[cfg(windows)]
#[allow(unsafe_code)]
mod windows {
    use std::ptr::null_mut;

    use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE};
    use windows_sys::Win32::System::Console::{
        ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_HANDLE, STD_INPUT_HANDLE,
        STD_OUTPUT_HANDLE, SetStdHandle,
    };
    use windows_sys::Win32::System::LibraryLoader::SetDllDirectoryW;
    use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MB_SETFOREGROUND, MessageBoxW};

    const STREAMS: [STD_HANDLE; 3] = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE];

    fn handle_of(stream: STD_HANDLE) -> Option<HANDLE> {
        // SAFETY: the call has no conditions.
        Some(unsafe { GetStdHandle(stream) })
            .filter(|handle| !handle.is_null() && *handle != INVALID_HANDLE_VALUE)
    }

    fn wide(text: &str) -> Vec<u16> {
        text.encode_utf16().chain([0]).collect()
    }

    pub(super) fn prepare() {
        let redirected = STREAMS.map(handle_of);
        // SAFETY: the name ends in a zero, and each handle is the one that the stream had.
        unsafe {
            SetDllDirectoryW(wide("").as_ptr());
            if redirected.contains(&None) && AttachConsole(ATTACH_PARENT_PROCESS) != 0 {
                for (stream, handle) in STREAMS.into_iter().zip(redirected) {
                    if let Some(handle) = handle {
                        SetStdHandle(stream, handle);
                    }
                }
            }
        }
    }

    pub(super) fn alert_if_unheard(message: &str) {
        if handle_of(STD_ERROR_HANDLE).is_none() {
            let program = std::env::current_exe().unwrap_or_default();
            let title = wide(&program.file_stem().unwrap_or_default().to_string_lossy());
            // SAFETY: both texts end in a zero.
            unsafe {
                MessageBoxW(
                    null_mut(),
                    wide(message).as_ptr(),
                    title.as_ptr(),
                    MB_ICONERROR | MB_SETFOREGROUND,
                )
            };
        }
    }
}
