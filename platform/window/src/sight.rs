//! Whether the user is with a window: it has focus, and the system wants its frames.
//!
//! Wayland never says that a window is hidden. It only stops asking for frames.

use std::time::Duration;

/// How long a frame may be overdue before the application is run without one.
pub(crate) const OVERDUE: Duration = Duration::from_millis(100);
/// After so many such waits in a row, the window counts as hidden.
const WAITS_UNTIL_HIDDEN: u32 = 5;

/// Each change gives whether the user is now with the window, if that is news.
#[derive(Debug, Default)]
pub(crate) struct Sight {
    lost_focus: bool,
    waits: u32,
}

impl Sight {
    pub(crate) fn focus(&mut self, focused: bool) -> Option<bool> {
        self.change(|sight| sight.lost_focus = !focused)
    }

    pub(crate) fn frame_came(&mut self) -> Option<bool> {
        self.change(|sight| sight.waits = 0)
    }

    pub(crate) fn frame_is_overdue(&mut self) -> Option<bool> {
        self.change(|sight| sight.waits = sight.waits.saturating_add(1))
    }

    fn is_attended(&self) -> bool {
        !self.lost_focus && self.waits < WAITS_UNTIL_HIDDEN
    }

    fn change(&mut self, change: impl FnOnce(&mut Self)) -> Option<bool> {
        let before = self.is_attended();
        change(self);
        Some(self.is_attended()).filter(|now| *now != before)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_that_gets_no_frames_is_left_until_it_has_both_frames_and_focus() {
        let mut sight = Sight::default();
        assert_eq!([sight.frame_is_overdue(), sight.frame_came()], [None, None]);
        let news: Vec<bool> = (0..20).filter_map(|_| sight.frame_is_overdue()).collect();
        assert_eq!(news, [false]);
        assert_eq!([sight.focus(false), sight.frame_came(), sight.focus(true)], [None, None, Some(true)]);
    }
}
