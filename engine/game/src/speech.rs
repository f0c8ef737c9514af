//! The box that a dialogue is shown in.

use embercast_sim::Speech;
use glam::Vec2;

use crate::canvas::{ACCENT, Align, Canvas, DIM, PANEL, Rect, TEXT};

const PADDING: f32 = 26.0;
const SPEAKER: f32 = 30.0;
/// Between a choice's text and the edge of its row.
const GAP: f32 = 7.0;

/// Where a page and its choices go. Long ones are set smaller, so that all of it shows.
pub(crate) struct Layout {
    panel: Rect,
    /// The height of its text.
    text: f32,
}

impl Layout {
    pub(crate) fn new(canvas: &Canvas<'_>, speech: &Speech<'_>) -> Self {
        let width = (canvas.size.x - 2.0 * PADDING).min(860.0);
        let at_size = |text: f32| {
            let mut layout = Self { panel: Rect::new((canvas.size.x - width) / 2.0, 0.0, width, 0.0), text };
            let end = layout
                .choices(canvas, speech)
                .last()
                .map_or(layout.page_end(canvas, speech) + 8.0, |row| row.end().y);
            (layout.panel.at.y, layout.panel.size.y) =
                (canvas.size.y - end - 2.0 * PADDING, end + PADDING / 1.5);
            layout
        };
        [22.0, 18.0, 15.0]
            .map(at_size)
            .into_iter()
            .find(|layout| layout.panel.at.y >= 0.0)
            .unwrap_or(at_size(12.0))
    }

    fn page_at(&self, speech: &Speech<'_>) -> Vec2 {
        self.panel.at
            + Vec2::new(PADDING, PADDING - 4.0 + if speech.speaker.is_some() { SPEAKER } else { 0.0 })
    }

    fn page_end(&self, canvas: &Canvas<'_>, speech: &Speech<'_>) -> f32 {
        self.page_at(speech).y + canvas.measure(speech.text, self.text, self.panel.size.x - 2.0 * PADDING).y
    }

    /// Each choice's row.
    pub(crate) fn choices(&self, canvas: &Canvas<'_>, speech: &Speech<'_>) -> impl Iterator<Item = Rect> {
        let (left, width) = (self.panel.at.x + PADDING / 2.0, self.panel.size.x - PADDING);
        speech.choices.iter().scan(self.page_end(canvas, speech) + 10.0, move |top, choice| {
            let height = canvas.measure(choice, self.text - 2.0, width - 3.0 * PADDING).y + 1.3 * GAP;
            Some(Rect::new(left, std::mem::replace(top, *top + height), width, height))
        })
    }
}

pub(crate) fn draw(canvas: &mut Canvas<'_>, speech: &Speech<'_>) {
    let layout = Layout::new(canvas, speech);
    let (panel, width) = (layout.panel, layout.panel.size.x - 2.0 * PADDING);
    canvas.panel(panel, PANEL);
    canvas.panel(Rect { size: panel.size.with_y(2.0), ..panel }, ACCENT);
    let name = Rect { at: panel.at + Vec2::new(PADDING, PADDING - 6.0), size: Vec2::new(width, 19.0) };
    canvas.fitted(speech.speaker.unwrap_or_default(), name, ACCENT);
    canvas.paragraph(speech.text, layout.page_at(speech), Align::Left, [layout.text, width], TEXT);
    for (index, choice) in speech.choices.iter().enumerate() {
        let Some(row) = layout.choices(canvas, speech).nth(index) else { break };
        let (at, height) = (row.at + Vec2::new(PADDING / 2.0, GAP), layout.text - 2.0);
        canvas.line(itoa::Buffer::new().format(index + 1), at, Align::Left, height, DIM);
        canvas.paragraph(
            choice,
            at + Vec2::X * PADDING,
            Align::Left,
            [height, row.size.x - 3.0 * PADDING],
            TEXT,
        );
    }
    if speech.choices.is_empty() {
        canvas.line("›", panel.end() - Vec2::new(PADDING - 6.0, 36.0), Align::Right, 28.0, ACCENT);
    }
}
