//! Holds the mouse while the game is played, and turns its motion into a look.

use embercast_sim::Latch;
use gameplay_api::Angle;
use winit::window::{CursorGrabMode, Window};

const STEPS_PER_DEGREE: f64 = 65_536.0 / 360.0;
const DEGREES_PER_COUNT: f64 = 0.1;

#[derive(Debug, Default)]
pub(super) struct Pointer {
    held: bool,
    /// The part of a step that has not been handed on yet, so that slow motion isn't lost.
    left_over: [f64; 2],
}

impl Pointer {
    /// Takes or frees the cursor. Call it each frame: on X11 a grab can fail just after focus returns.
    pub(super) fn hold(&mut self, window: &Window, wanted: bool) {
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

    pub(super) fn is_held(&self) -> bool {
        self.held
    }

    /// The mouse moved by so many of its own counts, right and down.
    pub(super) fn moved(&mut self, (right, down): (f64, f64), latch: &mut Latch) {
        if self.held {
            self.aim(right * DEGREES_PER_COUNT, -down * DEGREES_PER_COUNT, latch);
        }
    }

    /// Turns clockwise and looks up, in degrees.
    pub(super) fn aim(&mut self, turn: f64, look: f64, latch: &mut Latch) {
        let wanted = [turn, look.clamp(-80.0, 80.0)].map(|degrees| degrees * STEPS_PER_DEGREE);
        let [turn, look] = [0, 1].map(|axis| {
            let steps = wanted[axis] + self.left_over[axis];
            self.left_over[axis] = steps.fract();
            Angle(steps as i64 as u16)
        });
        latch.aim(turn, look);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grab_that_fails_is_tried_again_until_it_holds() {
        let (mut pointer, mut tries) = (Pointer::default(), 0);
        for _frame in 0..6 {
            pointer.hold_with(true, |_| {
                tries += 1;
                tries == 3
            });
        }
        assert_eq!((pointer.is_held(), tries), (true, 3));
    }

    #[test]
    fn slow_motion_adds_up_and_a_free_mouse_does_not_look() {
        let (mut pointer, mut latch) = (Pointer::default(), Latch::default());
        pointer.moved((50.0, 0.0), &mut latch);
        pointer.hold_with(true, |_| true);
        (0..90_000).for_each(|_| pointer.moved((0.01, 0.0), &mut latch));
        assert!(latch.take().turn.0.abs_diff(Angle::SOUTH.0) <= 1);
    }
}
