//! The box that a dialogue is shown in.

use embercast_sim::Speech;
use glam::Vec2;

use crate::ui::draw::{ACCENT, Align, Canvas, DIM, Rect, TEXT, TextStyle};
use embercast_game::settings::Hints;

const WIDEST: f32 = 860.0;
const PADDING: f32 = 26.0;
/// The heights that a page's letters may have. A long one is set smaller, so that all of it shows.
const LETTERS: [f32; 7] = [22.0, 18.0, 15.0, 12.0, 10.0, 8.0, 6.0];
/// How much smaller a choice's are.
const CHOICE_SMALLER: f32 = 2.0;
const SPEAKER_AT: Vec2 = Vec2::new(PADDING, 20.0);
const SPEAKER_LETTERS: f32 = 19.0;
const SPEAKER_ROW: f32 = 30.0;
const PAGE_AT: Vec2 = Vec2::new(PADDING, 22.0);
/// Below a page, where the box ends and where its choices start.
const BELOW_THE_PAGE: f32 = 8.0;
const ABOVE_THE_CHOICES: f32 = 10.0;
const BOTTOM_PADDING: f32 = PADDING / 1.5;
/// Of a choice's number, in its row; and how much taller the row is than its text.
const NUMBER_AT: Vec2 = Vec2::new(PADDING / 2.0, 7.0);
const ROW_PADDING: f32 = 9.1;
/// The arrow that says to go on, from the box's bottom right.
const ARROW_AT: Vec2 = Vec2::new(-20.0, -36.0);
const ARROW_LETTERS: f32 = 28.0;

/// A page and its choices, laid out.
pub struct SpeechBox<'a> {
    speaker: Option<&'a str>,
    text: String,
    choices: Vec<String>,
    panel: Rect,
    letters: f32,
}

impl<'a> SpeechBox<'a> {
    pub fn new(canvas: &Canvas<'_>, speech: &Speech<'a>, hints: Hints<'_>) -> Self {
        let width = (canvas.size.x - 2.0 * PADDING).min(WIDEST);
        let mut speech = Self {
            speaker: speech.speaker,
            text: hints.fill(speech.text),
            choices: speech.choices.iter().map(|choice| hints.fill(choice)).collect(),
            panel: Rect::new((canvas.size.x - width) / 2.0, 0.0, width, 0.0),
            letters: 0.0,
        };
        for letters in LETTERS {
            speech.letters = letters;
            speech.panel.at.y = 0.0;
            let last_row = speech.choice_rows(canvas).last().map(|row| row.end().y);
            let height = last_row.unwrap_or(speech.page_end(canvas) + BELOW_THE_PAGE);
            speech.panel.at.y = canvas.size.y - height - 2.0 * PADDING;
            speech.panel.size.y = height + BOTTOM_PADDING;
            if speech.panel.at.y >= 0.0 {
                break;
            }
        }
        speech
    }

    fn page_at(&self) -> Vec2 {
        self.panel.at + PAGE_AT + Vec2::Y * if self.speaker.is_some() { SPEAKER_ROW } else { 0.0 }
    }

    fn page_style(&self) -> TextStyle {
        TextStyle { height: self.letters, width: self.panel.size.x - 2.0 * PADDING }
    }

    fn choice_style(&self) -> TextStyle {
        TextStyle { height: self.letters - CHOICE_SMALLER, width: self.panel.size.x - 4.0 * PADDING }
    }

    fn page_end(&self, canvas: &Canvas<'_>) -> f32 {
        self.page_at().y + canvas.measure(&self.text, self.page_style()).y
    }

    /// Each choice's row.
    pub fn choice_rows(&self, canvas: &Canvas<'_>) -> Vec<Rect> {
        let mut top = self.page_end(canvas) + ABOVE_THE_CHOICES;
        let mut rows = Vec::new();
        for choice in &self.choices {
            let height = canvas.measure(choice, self.choice_style()).y + ROW_PADDING;
            rows.push(Rect::new(self.panel.at.x + PADDING / 2.0, top, self.panel.size.x - PADDING, height));
            top += height;
        }
        rows
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>) {
        canvas.boxed(self.panel);
        let name = Rect {
            at: self.panel.at + SPEAKER_AT,
            size: Vec2::new(self.page_style().width, SPEAKER_LETTERS),
        };
        canvas.fitted(self.speaker.unwrap_or_default(), name, ACCENT);
        canvas.paragraph(&self.text, self.page_at(), Align::Left, self.page_style(), TEXT);
        let style = self.choice_style();
        for ((number, choice), row) in (1..).zip(&self.choices).zip(self.choice_rows(canvas)) {
            let at = row.at + NUMBER_AT;
            canvas.line(itoa::Buffer::new().format(number), at, Align::Left, style.height, DIM);
            canvas.paragraph(choice, at + Vec2::X * PADDING, Align::Left, style, TEXT);
        }
        if self.choices.is_empty() {
            canvas.line("›", self.panel.end() + ARROW_AT, Align::Right, ARROW_LETTERS, ACCENT);
        }
    }
}
