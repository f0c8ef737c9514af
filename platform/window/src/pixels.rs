//! Shows pixels from memory in a window, with no GPU.

use std::num::NonZeroU32;
use std::sync::Arc;

use crate::{Window, WindowError, WindowSize};

/// A window's pixels. A window has one surface at a time.
pub struct PixelSurface(softbuffer::Surface<Arc<winit::window::Window>, Arc<winit::window::Window>>);

impl PixelSurface {
    /// Takes over a window's pixels.
    pub fn new(window: &Window) -> Result<Self, WindowError> {
        let context = softbuffer::Context::new(window.inner.clone()).map_err(no_pixels)?;
        softbuffer::Surface::new(&context, window.inner.clone()).map(Self).map_err(no_pixels)
    }

    /// Has `paint` fill a picture of this size, row by row as `0x00RRGGBB`, and shows it.
    pub fn show(
        &mut self,
        window: &Window,
        size: WindowSize,
        paint: impl FnOnce(&mut [u32]),
    ) -> Result<(), WindowError> {
        let Some((width, height)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height)) else {
            return Ok(());
        };
        self.0.resize(width, height).map_err(no_pixels)?;
        let mut pixels = self.0.buffer_mut().map_err(no_pixels)?;
        paint(&mut pixels);
        window.before_present();
        pixels.present().map_err(no_pixels)
    }
}

fn no_pixels(error: softbuffer::SoftBufferError) -> WindowError {
    WindowError::NoPixels(error.to_string())
}
