//! Holds the mouse while the game is played.

use winit::window::{CursorGrabMode, Window};

#[derive(Debug, Default)]
pub(crate) struct Pointer {
    held: bool,
}

impl Pointer {
    /// Takes or frees the cursor. Call it each frame: on X11 a grab can fail just after focus returns.
    pub(crate) fn hold(&mut self, window: &Window, wanted: bool) {
        self.hold_with(wanted, |wanted| {
            let grab = |mode: CursorGrabMode| window.set_cursor_grab(mode).is_ok();
            let done = if wanted {
                grab(CursorGrabMode::Locked) || grab(CursorGrabMode::Confined)
            } else {
                grab(CursorGrabMode::None)
            };
            window.set_cursor_visible(!(wanted && done));
            done
        });
    }

    fn hold_with(&mut self, wanted: bool, change: impl FnOnce(bool) -> bool) {
        if self.held != wanted {
            self.held = change(wanted) && wanted;
        }
    }

    pub(crate) fn is_held(&self) -> bool {
        self.held
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grab_that_fails_is_tried_again_until_it_holds() {
        let mut pointer = Pointer::default();
        let mut tries = 0;
        for _frame in 0..6 {
            pointer.hold_with(true, |_| {
                tries += 1;
                tries == 3
            });
        }
        assert_eq!((pointer.is_held(), tries), (true, 3));
    }
}
