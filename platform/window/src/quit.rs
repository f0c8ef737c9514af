//! Has macOS's Quit go the way that closing a window does.

/// From now on Cmd-Q, and Quit in the Dock, ask each window to close. As macOS has it, they end the process at once,
/// with nothing saved. Call this on the main thread, once winit's event loop exists. On other systems it does nothing.
pub fn close_windows_on_quit() {
    #[cfg(target_os = "macos")]
    macos::answer_should_terminate();
}

#[cfg(target_os = "macos")]
#[allow(unsafe_code)]
mod macos {
    use objc2::runtime::{AnyObject, Imp, NSObjectProtocol, Sel};
    use objc2::{MainThreadMarker, sel};
    use objc2_app_kit::{NSApplication, NSApplicationTerminateReply, NSWindowDelegate};

    type ShouldTerminate =
        extern "C-unwind" fn(&AnyObject, Sel, &NSApplication) -> NSApplicationTerminateReply;

    /// winit must stay the application's delegate, and has no answer to this question, so its class is given one.
    pub(super) fn answer_should_terminate() {
        let Some(main_thread) = MainThreadMarker::new() else { return };
        let Some(delegate) = NSApplication::sharedApplication(main_thread).delegate() else { return };
        let delegate: &AnyObject = delegate.as_ref();
        let class = std::ptr::from_ref(delegate.class()).cast_mut();
        // SAFETY: the function has the signature that AppKit gives this selector, which the string encodes.
        unsafe {
            let method = std::mem::transmute::<ShouldTerminate, Imp>(should_terminate);
            objc2::ffi::class_addMethod(class, sel!(applicationShouldTerminate:), method, c"Q@:@".as_ptr());
        }
    }

    extern "C-unwind" fn should_terminate(
        _: &AnyObject,
        _: Sel,
        application: &NSApplication,
    ) -> NSApplicationTerminateReply {
        for window in application.windows().to_vec() {
            // winit answers this with a `CloseRequested` event.
            if let Some(delegate) = window.delegate()
                && delegate.respondsToSelector(sel!(windowShouldClose:))
            {
                delegate.windowShouldClose(&window);
            }
        }
        NSApplicationTerminateReply::TerminateCancel
    }
}
