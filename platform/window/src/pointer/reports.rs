//! Tells a mouse, which reports how far it has moved, from an absolute pointer, which reports where it is.
//!
//! Remote desktops and virtual machines have the second kind. On Windows and X11 winit passes both on as motion, and
//! some X servers call both relative, so the numbers have to decide. A hand starts a mouse slowly, and soon moves it
//! left or up. A place is large from the first report on, changes little, and is never negative.

use std::time::{Duration, Instant};

/// Most absolute pointers count to 32,767 or 65,535. No mouse leaps this far from rest.
const SURELY_A_PLACE: f64 = 2048.0;
/// The others count pixels. A report may be a place if its smaller and its larger part reach these.
const MAYBE_A_PLACE: [f64; 2] = [16.0, 100.0];
/// A report is sudden if it is this many times the one before, or if there was none for `REST`.
const LEAP: f64 = 8.0;
const REST: Duration = Duration::from_millis(100);
/// How long a doubtful report waits for a second to settle the matter.
const DOUBT: Duration = Duration::from_millis(250);

#[derive(Debug, Default)]
pub(super) struct Reports {
    last: Option<([f64; 2], Instant)>,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Kind {
    #[default]
    Motion,
    /// This much is held back.
    Doubtful([f64; 2]),
    Places,
}

impl Reports {
    pub(super) fn are_places(&self) -> bool {
        self.kind == Kind::Places
    }

    /// Takes a report, and gives the motion that is now known to have been made.
    pub(super) fn take(&mut self, report: [f64; 2], now: Instant) -> Option<[f64; 2]> {
        let (last, then) = self.last.replace((report, now)).unwrap_or(([0.0; 2], now));
        let smaller = report[0].min(report[1]);
        let is_sudden = now - then > REST || size(report) > LEAP * size(last);
        let step = size([report[0] - last[0], report[1] - last[1]]);
        let held_back = if let Kind::Doubtful(held_back) = self.kind { held_back } else { [0.0; 2] };
        let sum = [held_back[0] + report[0], held_back[1] + report[1]];
        self.kind = match self.kind {
            _ if smaller < 0.0 => Kind::Motion,
            Kind::Places => Kind::Places,
            // X11 gives each report twice while the cursor is held.
            Kind::Doubtful(_) if step == 0.0 && now - then < DOUBT => Kind::Doubtful(sum),
            Kind::Doubtful(_) if step > 0.0 && step < size(last) / 4.0 => Kind::Places,
            Kind::Motion if is_sudden && size(report) >= SURELY_A_PLACE => Kind::Places,
            Kind::Motion if is_sudden && smaller >= MAYBE_A_PLACE[0] && size(report) >= MAYBE_A_PLACE[1] => {
                Kind::Doubtful(sum)
            }
            Kind::Motion | Kind::Doubtful(_) => Kind::Motion,
        };
        (self.kind == Kind::Motion).then_some(sum)
    }

    /// Drops any motion that is held back.
    pub(super) fn forget_motion(&mut self) {
        if let Kind::Doubtful(held_back) = &mut self.kind {
            *held_back = [0.0; 2];
        }
    }

    /// Gives a doubtful report that no other has followed. It was motion after all.
    pub(super) fn overdue(&mut self, now: Instant) -> Option<[f64; 2]> {
        let Kind::Doubtful(held_back) = self.kind else { return None };
        self.last.filter(|(_, then)| now - *then > DOUBT)?;
        self.kind = Kind::Motion;
        Some(held_back)
    }
}

fn size([x, y]: [f64; 2]) -> f64 {
    x.abs().max(y.abs())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// All the motion that comes of reports 8 ms apart, and whether they end as places.
    fn follow(list: &[[i32; 2]]) -> ([f64; 2], bool) {
        let mut reports = Reports::default();
        let mut now = Instant::now();
        let mut moves = Vec::new();
        for report in list {
            now += Duration::from_millis(8);
            moves.extend(reports.take(report.map(f64::from), now));
        }
        moves.extend(reports.overdue(now + 2 * DOUBT));
        ([0, 1].map(|axis| moves.iter().map(|motion| motion[axis]).sum()), reports.are_places())
    }

    #[test]
    fn an_absolute_pointer_never_counts_as_motion_whatever_its_range() {
        assert_eq!(follow(&[[32_000, 30_000], [32_050, 30_000], [9, 9]]), ([0.0; 2], true));
        assert_eq!(follow(&[[40_000, 0], [0, 21_000]]), ([0.0; 2], true));
        assert_eq!(follow(&[[640, 360], [645, 358], [700, 300]]), ([0.0; 2], true));
        assert_eq!(follow(&[[640, 360], [640, 360], [645, 358], [645, 358]]), ([0.0; 2], true));
    }

    #[test]
    fn no_count_of_a_mouse_is_lost_however_fast_it_is_flicked() {
        let flick = [[2, 1], [14, 6], [90, 40], [600, 250], [3000, 900], [3100, 950], [400, 90], [3, 0]];
        assert_eq!(follow(&flick), ([7209.0, 2237.0], false));
        assert_eq!(follow(&[[200, 50]]), ([200.0, 50.0], false));
        assert_eq!(follow(&[[200, 50], [200, 50], [200, 50]]), ([600.0, 150.0], false));
        assert_eq!(follow(&[[200, 50], [20, 4]]), ([220.0, 54.0], false));
    }

    #[test]
    fn a_mouse_takes_over_from_an_absolute_pointer_once_it_goes_left_or_up() {
        assert_eq!(follow(&[[32_000, 30_000], [3, -1], [5, 2]]), ([8.0, 1.0], false));
    }
}
