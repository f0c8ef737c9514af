//! What the user does in a window. Keys are named by their position, so the same four move on any layout.

use winit::event::{ElementState, MouseButton, MouseScrollDelta};
use winit::keyboard::KeyCode;

/// How far a touch pad scrolls for one notch of a wheel.
const PIXELS_TO_A_NOTCH: f64 = 40.0;

/// Something that the user did.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A key, a mouse button or a notch of the wheel, by a name such as `W`, `MouseLeft` or `WheelUp`.
    Control(String, Motion),
    /// The free cursor is here, from 0 to 1 across and down the window.
    Cursor([f32; 2]),
    /// The held mouse moved, in its own counts.
    Mouse {
        /// To the right.
        right: f64,
        /// Toward the user.
        down: f64,
    },
    /// The window gained focus, or lost it. One that is hidden has none.
    Focus(bool),
}

/// What a key or a button did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// It went down.
    Pressed,
    /// It is down, and was so already: it repeats, or went down before the window had focus.
    Held,
    /// It came up.
    Released,
}

impl Motion {
    pub(crate) fn of(state: ElementState, was_down: bool) -> Self {
        match state {
            ElementState::Released => Self::Released,
            ElementState::Pressed if was_down => Self::Held,
            ElementState::Pressed => Self::Pressed,
        }
    }
}

pub(crate) fn key_name(key: KeyCode) -> String {
    let name = format!("{key:?}");
    ["Key", "Digit", "Arrow"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(&name).to_owned()
}

pub(crate) fn button_name(button: MouseButton) -> String {
    format!("Mouse{button:?}")
}

/// Adds scrolling up into whole notches.
#[derive(Debug, Default)]
pub(crate) struct Wheel(f64);

impl Wheel {
    /// The name of the notch that this completes.
    pub(crate) fn turn(&mut self, by: MouseScrollDelta) -> Option<&'static str> {
        self.0 += match by {
            MouseScrollDelta::LineDelta(_, lines) => lines.into(),
            MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_TO_A_NOTCH,
        };
        let up = (self.0.abs() >= 1.0).then(|| std::mem::take(&mut self.0) > 0.0)?;
        Some(if up { "WheelUp" } else { "WheelDown" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_and_buttons_have_the_names_that_settings_use() {
        let keys = [
            KeyCode::KeyW,
            KeyCode::Digit1,
            KeyCode::ArrowLeft,
            KeyCode::ShiftLeft,
            KeyCode::F5,
            KeyCode::Numpad3,
        ];
        assert_eq!(keys.map(key_name), ["W", "1", "Left", "ShiftLeft", "F5", "Numpad3"]);
        assert_eq!(button_name(MouseButton::Back), "MouseBack");
    }
}
