//! One window, with its keyboard and mouse. It knows nothing of games.
//!
//! A program [connects](Display::connect) to the display, and has it [run](Display::run) an [`Application`].

mod display;
mod input;
mod pixels;
mod pointer;
mod quit;
mod sight;
mod window;

pub use display::{Application, Display, NextFrame};
pub use input::{Event, Motion};
pub use pixels::PixelSurface;
pub use quit::close_windows_on_quit;
pub use window::{Icon, Window, WindowOptions, WindowSize};

/// What the system refused.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// There is nothing to connect to. It has the system's own words, which mean little to a player.
    #[error("no window can be opened; is there a display?")]
    NoDisplay(String),
    /// The window was not made.
    #[error("the window can't be opened: {0}")]
    NotOpened(String),
    /// The connection broke.
    #[error("the window failed: {0}")]
    Failed(String),
    /// The CPU can't draw in the window.
    #[error("the window's pixels can't be reached: {0}")]
    NoPixels(String),
}
