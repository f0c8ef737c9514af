//! Holds the mouse while the game is played, and tells how far it moves.

mod reports;

use std::time::Instant;

use reports::Reports;
use winit::dpi::PhysicalPosition;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Cursor, CursorGrabMode, CustomCursor, Window};

/// An absolute pointer is sent back to the middle once it is within this share of the window's size from an edge.
const MARGIN: f64 = 1.0 / 16.0;
/// A longer step, as a share of the window's size, is such a return or its undoing, and no motion of the hand.
const LONGEST_STEP: f64 = 1.0 / 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Grip {
    #[default]
    Free,
    /// The cursor stands still, and the device's own counts are the motion.
    Locked,
    /// The cursor goes with an absolute pointer, unseen, and its steps are the motion.
    Followed,
}

#[derive(Debug, Default)]
pub(crate) struct Pointer {
    grip: Grip,
    /// The window has moved since the cursor was taken, so that may now be outside it.
    is_stale: bool,
    /// None where the system itself makes motion of an absolute pointer's places.
    reports: Option<Reports>,
    /// Windows pins a hidden cursor to one pixel, so one that must move is transparent instead.
    transparent: Cursor,
    followed_to: Option<[f64; 2]>,
}

impl Pointer {
    pub(crate) fn new(events: &ActiveEventLoop) -> Self {
        #[cfg(all(unix, not(target_os = "macos")))]
        let passes_places_on = winit::platform::x11::ActiveEventLoopExtX11::is_x11(events);
        #[cfg(not(all(unix, not(target_os = "macos"))))]
        let passes_places_on = cfg!(windows);
        let picture = CustomCursor::from_rgba([0; 4], 1, 1, 0, 0).ok().filter(|_| passes_places_on);
        Self {
            reports: passes_places_on.then(Reports::default),
            transparent: picture.map(|it| events.create_custom_cursor(it).into()).unwrap_or_default(),
            ..Self::default()
        }
    }

    /// Takes or frees the cursor. Call it each frame: on X11 a grab can fail just after focus returns.
    pub(crate) fn hold(&mut self, window: &Window, wanted: bool) {
        let transparent = self.transparent.clone();
        self.hold_with(wanted, |grip| {
            let done = set_grip(window, grip);
            window.set_cursor(if done && grip == Grip::Followed { transparent } else { Cursor::default() });
            window.set_cursor_visible(!(done && grip == Grip::Locked));
            done
        });
    }

    fn hold_with(&mut self, wanted: bool, change: impl FnOnce(Grip) -> bool) {
        let grip = match wanted {
            false => Grip::Free,
            true if self.reports.as_ref().is_some_and(Reports::are_places) => Grip::Followed,
            true => Grip::Locked,
        };
        if std::mem::take(&mut self.is_stale) || self.grip != grip {
            self.grip = if change(grip) { grip } else { Grip::Free };
            self.followed_to = None;
        }
    }

    pub(crate) fn is_held(&self) -> bool {
        self.grip != Grip::Free
    }

    pub(crate) fn window_moved(&mut self) {
        self.is_stale = LOCKS_TO_THE_SCREEN && self.is_held();
    }

    /// The held mouse's motion, from a report of the device. Give it those of a free mouse too, to learn from.
    pub(crate) fn reported(&mut self, report: [f64; 2]) -> Option<[f64; 2]> {
        let motion = self.reports.as_mut().map_or(Some(report), |it| it.take(report, Instant::now()));
        if !self.is_held() {
            self.reports.iter_mut().for_each(Reports::forget_motion);
        }
        motion.filter(|_| self.is_held())
    }

    /// Motion that was held back in case it was a place.
    pub(crate) fn overdue(&mut self) -> Option<[f64; 2]> {
        self.reports.as_mut()?.overdue(Instant::now()).filter(|_| self.is_held())
    }

    /// An absolute pointer's motion, from where the held cursor now is.
    pub(crate) fn cursor_moved(&mut self, window: &Window, to: [f64; 2]) -> Option<[f64; 2]> {
        if self.grip != Grip::Followed {
            return None;
        }
        let size: [f64; 2] = window.inner_size().into();
        if (0..2).any(|axis| (to[axis] / size[axis] - 0.5).abs() > 0.5 - MARGIN) {
            // A remote desktop moves its user's own cursor too, so he can turn on. A virtual machine does not.
            centre(window);
        }
        let from = self.followed_to.replace(to)?;
        let step = [to[0] - from[0], to[1] - from[1]];
        (0..2).all(|axis| step[axis].abs() < size[axis] * LONGEST_STEP).then_some(step)
    }
}

/// Whether a locked cursor stays at its place on the screen, even outside the window, where a click goes to another.
const LOCKS_TO_THE_SCREEN: bool = cfg!(any(windows, target_os = "macos"));

fn set_grip(window: &Window, grip: Grip) -> bool {
    let grab = |mode: CursorGrabMode| window.set_cursor_grab(mode).is_ok();
    match grip {
        Grip::Free => grab(CursorGrabMode::None),
        _ if is_dragging() => false,
        Grip::Followed => grab(CursorGrabMode::Confined),
        Grip::Locked => {
            if LOCKS_TO_THE_SCREEN {
                // Windows won't move a cursor that is locked, and macOS unlocks one that it moves.
                grab(CursorGrabMode::None);
                centre(window);
            }
            grab(CursorGrabMode::Locked) || grab(CursorGrabMode::Confined)
        }
    }
}

fn centre(window: &Window) {
    let size = window.inner_size();
    // If this is refused, the cursor is no worse off than it was.
    _ = window.set_cursor_position(PhysicalPosition::new(size.width / 2, size.height / 2));
}

/// Whether a button is down on the window. On its bar, moving the cursor would take the window along.
#[cfg(windows)]
#[allow(unsafe_code)]
fn is_dragging() -> bool {
    // SAFETY: the call has no conditions.
    !unsafe { windows_sys::Win32::UI::Input::KeyboardAndMouse::GetCapture() }.is_null()
}

#[cfg(not(windows))]
fn is_dragging() -> bool {
    false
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

    #[test]
    fn a_doubtful_leap_of_the_free_mouse_does_not_turn_the_view_once_it_is_taken() {
        let mut pointer = Pointer { reports: Some(Reports::default()), ..Pointer::default() };
        assert_eq!(pointer.reported([800.0, 450.0]), None);
        pointer.hold_with(true, |_| true);
        assert_eq!(pointer.reported([-2.0, 1.0]), Some([-2.0, 1.0]));
    }
}
