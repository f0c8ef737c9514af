//! A menu as a list of rows: how one moves through it, and how it is drawn.

use embercast_world::Texture;
use glam::Vec2;

use super::screens::{Command, Screen};
use crate::canvas::{ACCENT, Align, BLACK, Canvas, DIM, FAINT, PANEL, RAISED, Rect, TEXT};

const ROW: f32 = 40.0;
const MARGIN: f32 = 48.0;
/// The room at the bottom for the selected row's help.
const FOOTER: f32 = 92.0;
const SLIDER: f32 = 170.0;

/// What stands at the right of a row.
#[derive(Clone, Debug, Default)]
pub(super) enum Value {
    #[default]
    Nothing,
    Text(String),
    Switch(bool),
    /// How far along it is, from 0 to 1, and what that means.
    Slider(f32, String),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub(super) label: String,
    pub(super) value: Value,
    pub(super) help: String,
    /// With none, the row is the heading of those below.
    pub(super) command: Option<Command>,
    /// With a number that no other picture has.
    pub(super) picture: Option<(u64, Texture)>,
}

/// What a menu says.
#[derive(Clone, Debug, Default)]
pub(super) struct Page {
    pub(super) heading: String,
    pub(super) body: String,
    pub(super) rows: Vec<Row>,
}

#[derive(Debug)]
pub(super) struct Menu {
    pub(super) screen: Screen,
    pub(super) page: Page,
    selected: usize,
    /// The first row that shows.
    first: usize,
    /// Where each row was last drawn.
    drawn: Vec<(usize, Rect)>,
}

fn track_of(row: Rect) -> Rect {
    Rect::new(row.end().x - SLIDER - 76.0, row.at.y + ROW / 2.0 - 2.0, SLIDER, 4.0)
}

impl Menu {
    pub(super) fn new(screen: Screen, page: Page, selected: usize) -> Self {
        let mut menu = Self { screen, page: Page::default(), selected, first: 0, drawn: Vec::new() };
        menu.show(page);
        menu
    }

    /// Says something else, with the selection where it was.
    pub(super) fn show(&mut self, page: Page) {
        (self.selected, self.page) = (self.selected.min(page.rows.len().saturating_sub(1)), page);
        if self.command().is_none() {
            self.step(true);
        }
    }

    pub(super) fn row(&self) -> Option<&Row> {
        self.page.rows.get(self.selected)
    }

    pub(super) fn command(&self) -> Option<&Command> {
        self.row()?.command.as_ref()
    }

    /// Selects the next row down or up that can be chosen, round and round.
    pub(super) fn step(&mut self, down: bool) {
        let count = self.page.rows.len();
        let mut others = (1..=count).map(|by| (self.selected + if down { by } else { count - by }) % count);
        self.selected = others.find(|row| self.page.rows[*row].command.is_some()).unwrap_or(0);
    }

    /// Selects the row at a point. It gives whether that is another row, if there is one there.
    pub(super) fn point_at(&mut self, point: Vec2) -> Option<bool> {
        let can_choose = |row: usize| self.page.rows.get(row).is_some_and(|row| row.command.is_some());
        let &(row, _) = self.drawn.iter().find(|(row, rect)| rect.holds(point) && can_choose(*row))?;
        Some(std::mem::replace(&mut self.selected, row) != row)
    }

    /// How far along the selected row's slider a point is: under 0 or over 1 beyond its ends.
    pub(super) fn along_slider(&self, point: Vec2) -> Option<f32> {
        let (_, rect) = self.drawn.iter().find(|(row, _)| *row == self.selected)?;
        matches!(self.row()?.value, Value::Slider(..)).then(|| (point.x - track_of(*rect).at.x) / SLIDER)
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let (area, Page { heading, body, rows }) = (canvas.middle(), &self.page);
        let wide = body.len() > 200 || rows.iter().any(|row| !matches!(row.value, Value::Nothing));
        let width = area.size.x.min(if wide { 640.0 } else { 460.0 });
        let (left, inner) = (area.at.x + MARGIN, width - 2.0 * MARGIN);
        canvas.veil(BLACK.with_alpha(if self.screen == Screen::Title { 0 } else { 90 }));
        canvas.panel(Rect::new(area.at.x, 0.0, width, area.size.y), PANEL);

        let size = [44.0, 34.0]
            .into_iter()
            .find(|size| canvas.measure(heading, *size, inner).y < 130.0)
            .unwrap_or(24.0);
        let mut top = if rows.len() > 8 || wide { 44.0 } else { area.size.y * 0.2 };
        top += canvas.paragraph(heading, Vec2::new(left, top), Align::Left, [size, inner], TEXT);
        canvas.panel(Rect::new(left, top, 56.0, 3.0), ACCENT);
        top += 20.0;
        if !body.is_empty() {
            let size = if canvas.measure(body, 17.0, inner).y < 240.0 { 17.0 } else { 12.0 };
            top += canvas.paragraph(body, Vec2::new(left, top), Align::Left, [size, inner], DIM) + 16.0;
        }

        let top = top.min(area.size.y - FOOTER - 3.0 * ROW);
        let fitting = ((area.size.y - FOOTER - top) / ROW) as usize;
        // The heading above the first row comes into view with it.
        self.first =
            self.first.min(self.selected.saturating_sub(1)).max((self.selected + 1).saturating_sub(fitting));
        self.drawn.clear();
        for (place, (index, row)) in rows.iter().enumerate().skip(self.first).take(fitting).enumerate() {
            let rect = Rect::new(left - 16.0, top + ROW * place as f32, inner + 32.0, ROW);
            draw_row(canvas, row, rect, index == self.selected);
            self.drawn.push((index, rect));
        }
        if rows.len() > fitting {
            let (x, each) = (area.at.x + width - 18.0, ROW * fitting as f32 / rows.len() as f32);
            canvas.panel(Rect::new(x, top, 3.0, ROW * fitting as f32), RAISED);
            canvas.panel(
                Rect::new(x, top + each * self.first as f32, 3.0, each * self.drawn.len() as f32),
                DIM,
            );
        }
        let Some(Row { help, picture, .. }) = self.row() else { return };
        canvas.paragraph(help, Vec2::new(left, area.size.y - FOOTER + 14.0), Align::Left, [16.0, inner], DIM);
        if let Some((key, picture)) = picture {
            let beside =
                Rect::new(area.at.x + width + MARGIN, top, area.size.x - width - 2.0 * MARGIN, 320.0);
            let below = top + ROW * self.drawn.len() as f32 + 20.0;
            let room = if beside.size.x > 150.0 {
                beside
            } else {
                Rect::new(left, below, inner, area.size.y - FOOTER - below)
            };
            let texels = Vec2::new(picture.width as f32, picture.height as f32);
            let rect = Rect { size: texels * (room.size / texels).min_element(), ..room };
            canvas.panel(Rect { at: rect.at - 2.0, size: rect.size + 4.0 }, RAISED);
            canvas.picture(rect, *key, picture);
        }
    }
}

fn draw_row(canvas: &mut Canvas<'_>, row: &Row, rect: Rect, selected: bool) {
    let (inside, right) = (rect.at + Vec2::new(16.0, 9.0), rect.end().x - 16.0);
    if row.command.is_none() {
        canvas.line(&row.label.to_uppercase(), inside + Vec2::Y * 9.0, Align::Left, 14.0, ACCENT);
        return;
    }
    if selected {
        canvas.panel(rect, RAISED);
        canvas.panel(Rect { size: rect.size.with_x(3.0), ..rect }, ACCENT);
    }
    let (ink, lit) = if selected { (TEXT, ACCENT) } else { (DIM, DIM) };
    let taken = match &row.value {
        Value::Nothing => 0.0,
        Value::Text(text) => {
            let width = canvas.width(text, 17.0).min(rect.size.x * 0.58);
            canvas.fitted(text, Rect::new(right - width, inside.y + 3.0, width + 1.0, 17.0), ink);
            width
        }
        Value::Switch(on) => {
            canvas
                .panel(Rect::new(right - 40.0, inside.y + 2.0, 40.0, 18.0), if *on { ACCENT } else { FAINT });
            canvas.dot(Vec2::new(right - if *on { 9.0 } else { 31.0 }, inside.y + 11.0), 12.0, TEXT);
            40.0
        }
        Value::Slider(share, text) => {
            let track = track_of(rect);
            canvas.panel(track, FAINT);
            canvas.panel(Rect { size: track.size.with_x(SLIDER * share), ..track }, lit);
            canvas.panel(Rect::new(track.at.x + SLIDER * share - 2.0, track.at.y - 6.0, 4.0, 16.0), TEXT);
            canvas.line(text, Vec2::new(right, inside.y + 3.0), Align::Right, 17.0, ink);
            right - track.at.x
        }
    };
    canvas.fitted(
        &row.label,
        Rect { at: inside, size: Vec2::new(right - inside.x - taken - 8.0, 21.0) },
        ink,
    );
}
