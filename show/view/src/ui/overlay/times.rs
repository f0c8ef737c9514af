//! The frame times overlay: where a frame's time goes.

use std::time::Duration;

use glam::Vec2;

use crate::ui::draw::{ACCENT, Align, Canvas, DIM, Rect, TEXT};

/// Each figure is a mean over this long, so that it stays still enough to read.
const PERIOD: Duration = Duration::from_millis(500);
const WIDTH: f32 = 260.0;
const ROW: f32 = 21.0;
const LETTERS: f32 = 15.0;
/// From the picture's top left to the panel, and from that to its text.
const MARGIN: f32 = 16.0;
const PADDING: Vec2 = Vec2::new(14.0, 12.0);
/// In a row, the bar of a part that takes the whole frame.
const BAR: Rect = Rect { at: Vec2::new(62.0, 5.0), size: Vec2::new(100.0, 7.0) };

/// A part of a frame's work, by name, and how long it took.
pub type Lap = (&'static str, Duration);

/// The open overlay.
#[derive(Debug, Default)]
pub(crate) struct Times {
    /// When the frames that are being summed began, how many there are, and their sums.
    since: Duration,
    frames: u32,
    sums: Vec<Lap>,
    pub(crate) means: Vec<Lap>,
    frames_a_second: f32,
}

impl Times {
    pub(crate) fn new(now: Duration) -> Self {
        Self { since: now, ..Self::default() }
    }

    pub(crate) fn add(&mut self, now: Duration, laps: &[Lap]) {
        for &(name, time) in laps {
            match self.sums.iter_mut().find(|(known, _)| *known == name) {
                Some((_, sum)) => *sum += time,
                None => self.sums.push((name, time)),
            }
        }
        self.frames += 1;
        let elapsed = now.saturating_sub(self.since);
        if elapsed >= PERIOD {
            *self = Self {
                means: self.sums.iter().map(|&(name, sum)| (name, sum / self.frames)).collect(),
                frames_a_second: self.frames as f32 / elapsed.as_secs_f32(),
                ..Self::new(now)
            };
        }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>) {
        let whole: Duration = self.means.iter().map(|(_, time)| *time).sum();
        // A row for the sum, and one's worth of padding.
        let rows = self.means.len() + 2;
        let panel = Rect::new(canvas.middle().at.x + MARGIN, MARGIN, WIDTH, ROW * rows as f32);
        canvas.boxed(panel);
        let milliseconds = |time: Duration| format!("{:.2} ms", time.as_secs_f32() * 1000.0);
        let top = panel.at + PADDING;
        let across = Vec2::X * (WIDTH - 2.0 * PADDING.x);
        if whole.is_zero() {
            return canvas.line("Timing…", top, Align::Left, LETTERS, DIM);
        }
        canvas.line(
            &format!("{:.0} frames a second", self.frames_a_second),
            top,
            Align::Left,
            LETTERS,
            ACCENT,
        );
        canvas.line(&milliseconds(whole), top + across, Align::Right, LETTERS, ACCENT);
        for (row, &(name, time)) in (1u8..).zip(&self.means) {
            let at = top + Vec2::Y * ROW * f32::from(row);
            canvas.line(name, at, Align::Left, LETTERS, DIM);
            let size = BAR.size * Vec2::new(time.div_duration_f32(whole), 1.0);
            canvas.panel(Rect { at: at + BAR.at, size }, ACCENT);
            canvas.line(&milliseconds(time), at + across, Align::Right, LETTERS, TEXT);
        }
    }
}
