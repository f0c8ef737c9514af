//! An open window.

use std::sync::Arc;
use std::time::Duration;

use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use winit::window::Fullscreen;

use crate::WindowError;
use crate::pointer::Pointer;

const USUAL_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);
/// In millihertz. A display that says that it is slower than any is taken for a usual one.
const SLOWEST_DISPLAY: u32 = 24_000;
const USUAL_DISPLAY: u32 = 60_000;

/// A window's inside, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WindowSize {
    /// From left to right.
    pub width: u32,
    /// From top to bottom.
    pub height: u32,
}

/// A picture for the desktop to show a window by.
#[derive(Debug)]
pub struct Icon {
    /// Its size.
    pub size: WindowSize,
    /// Its pixels, row by row.
    pub rgba: Vec<u8>,
}

/// How a window starts.
#[derive(Debug)]
pub struct WindowOptions {
    /// Desktops group windows by this, and on Wayland find the icon by it.
    pub id: String,
    /// What its bar says.
    pub title: String,
    /// Its own icon.
    pub icon: Option<Icon>,
    /// Its size, if not the usual one.
    pub size: Option<WindowSize>,
    /// Whether it fills the screen.
    pub full_screen: bool,
}

/// An open window.
#[derive(Debug)]
pub struct Window {
    pub(crate) inner: Arc<winit::window::Window>,
    pub(crate) pointer: Pointer,
    refresh: Duration,
    /// What was last asked for.
    full_screen: bool,
    vsync: bool,
}

impl Window {
    pub(crate) fn open(events: &ActiveEventLoop, options: WindowOptions) -> Result<Self, WindowError> {
        let size = options.size.map(|size| Size::from(PhysicalSize::new(size.width, size.height)));
        let icon = |Icon { size, rgba }| winit::window::Icon::from_rgba(rgba, size.width, size.height).ok();
        let icon = options.icon.and_then(icon);
        let attributes = winit::window::Window::default_attributes()
            .with_title(options.title.replace(char::is_control, " "))
            .with_window_icon(icon.clone())
            .with_inner_size(size.unwrap_or(USUAL_SIZE.into()))
            .with_fullscreen(options.full_screen.then_some(Fullscreen::Borderless(None)));
        #[cfg(windows)]
        let attributes =
            winit::platform::windows::WindowAttributesExtWindows::with_taskbar_icon(attributes, icon);
        #[cfg(all(unix, not(target_os = "macos")))]
        let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
            attributes,
            &options.id,
            &options.id,
        );
        let inner =
            events.create_window(attributes).map_err(|error| WindowError::NotOpened(error.to_string()))?;
        Ok(Self {
            refresh: refresh_of(&inner),
            inner: Arc::new(inner),
            pointer: Pointer::new(events),
            vsync: true,
            full_screen: options.full_screen,
        })
    }

    /// Its size now. A minimised window may have none.
    pub fn size(&self) -> WindowSize {
        let PhysicalSize { width, height } = self.inner.inner_size();
        WindowSize { width, height }
    }

    /// The time from one of its display's frames to the next.
    pub fn refresh(&self) -> Duration {
        self.refresh
    }

    /// It may have come onto another display.
    pub(crate) fn moved(&mut self) {
        self.refresh = refresh_of(&self.inner);
        self.pointer.window_moved();
    }

    /// Has it fill the screen, or not. Asking again for the same leaves it as the user has since put it.
    pub fn set_full_screen(&mut self, full_screen: bool) {
        if self.full_screen != full_screen {
            self.full_screen = full_screen;
            self.inner.set_fullscreen(full_screen.then_some(Fullscreen::Borderless(None)));
        }
    }

    /// Says whether frames are to wait for the display, as they do at first. Only Wayland holds them back itself.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.vsync = vsync;
    }

    /// Takes or frees the mouse. Call it each frame, since taking it can fail for a moment.
    pub fn hold_mouse(&mut self, wanted: bool) {
        self.pointer.hold(&self.inner, wanted);
    }

    /// Whether it has the mouse.
    pub fn holds_mouse(&self) -> bool {
        self.pointer.is_held()
    }

    /// What a GPU's surface is made on.
    pub fn handle(
        &self,
    ) -> Arc<impl HasWindowHandle + HasDisplayHandle + std::fmt::Debug + Send + Sync + use<>> {
        self.inner.clone()
    }

    /// Call this just before a frame is presented, so that the system can pace the next.
    pub fn before_present(&self) {
        // After this, winit on Wayland gives no frame until the compositor asks for one.
        if self.vsync {
            self.inner.pre_present_notify();
        }
    }
}

fn refresh_of(window: &winit::window::Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    Duration::from_secs(1000) / millihertz.filter(|rate| *rate >= SLOWEST_DISPLAY).unwrap_or(USUAL_DISPLAY)
}
