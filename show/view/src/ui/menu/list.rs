//! An open menu: how one moves through its rows, and how it is laid out.

use embercast_files::Texture;
use embercast_world::Colour;
use glam::Vec2;

use super::command::{Command, Screen};
use super::page::{Page, Row, Value};
use super::rows;
use crate::ui::draw::{ACCENT, Align, BLACK, Canvas, DIM, MARK_WIDTH, PANEL, RAISED, Rect, TEXT, TextStyle};

/// What darkens the world behind any menu but the title.
const VEIL: Colour = BLACK.with_alpha(90);
/// The panel's width; and with values in its rows, or a body of more than so many bytes.
const NARROW: f32 = 460.0;
const WIDE: f32 = 640.0;
const LONG_BODY: usize = 200;
const MARGIN: f32 = 48.0;
/// Where the heading starts: in a menu of few rows as a share of the height, and else in points.
const FEW_ROWS: usize = 8;
const LOW_HEADING: f32 = 0.2;
const HIGH_HEADING: f32 = 44.0;
/// A heading or a body has the first of these heights of letters at which it is no taller than this.
const HEADING_LETTERS: [f32; 3] = [44.0, 34.0, 24.0];
const TALLEST_HEADING: f32 = 130.0;
const BODY_LETTERS: [f32; 2] = [17.0, 12.0];
const TALLEST_BODY: f32 = 240.0;
const UNDERLINE: Vec2 = Vec2::new(56.0, 3.0);
const BELOW_THE_HEADING: f32 = 20.0;
const BELOW_THE_BODY: f32 = 16.0;
const FEWEST_ROWS_SHOWN: f32 = 3.0;
/// From the panel's right edge.
const SCROLL_BAR: f32 = 18.0;
/// The room at the bottom for the selected row's help.
const FOOTER: f32 = 92.0;
const ABOVE_THE_HELP: f32 = 14.0;
const HELP_LETTERS: f32 = 16.0;
/// A row's picture goes beside the panel if it can be this wide there, and else below the rows.
const NARROWEST_PICTURE: f32 = 150.0;
const TALLEST_PICTURE: f32 = 320.0;
const ABOVE_THE_PICTURE: f32 = 20.0;
const PICTURE_FRAME: f32 = 2.0;

/// What a step past the first or the last row does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    Wrap,
    Stop,
}

#[derive(Debug)]
pub struct Menu {
    pub screen: Screen,
    page: Page,
    selected: usize,
    /// The first row that shows.
    first: usize,
    /// Where each row was last drawn.
    drawn: Vec<(usize, Rect)>,
}

impl Menu {
    pub fn new(screen: Screen, page: Page) -> Self {
        // Medium is the second of the skills.
        let selected = usize::from(screen == Screen::Skill);
        let mut menu = Self { screen, page: Page::default(), selected, first: 0, drawn: Vec::new() };
        menu.show(page);
        menu
    }

    /// Says something else, with the selection where it was.
    pub fn show(&mut self, page: Page) {
        self.selected = self.selected.min(page.rows.len().saturating_sub(1));
        self.page = page;
        if self.command().is_none() {
            self.step(true, Ends::Wrap);
        }
    }

    fn row(&self) -> Option<&Row> {
        self.page.rows.get(self.selected)
    }

    /// Its heading, and the label of its selected row.
    pub fn selection(&self) -> [&str; 2] {
        [&self.page.heading, self.row().map_or("", |row| &row.label)]
    }

    /// All that it says in sentences: its body, and the selected row's help.
    pub fn prose(&self) -> [&str; 2] {
        [&self.page.body, self.row().map_or("", |row| &row.help)]
    }

    pub fn command(&self) -> Option<&Command> {
        self.row()?.command.as_ref()
    }

    fn can_choose(&self, row: usize) -> bool {
        self.page.rows.get(row).is_some_and(|row| row.command.is_some())
    }

    /// Selects the next row down or up that can be chosen. It gives whether there was one.
    pub fn step(&mut self, down: bool, ends: Ends) -> bool {
        let above = (0..self.selected).filter(|row| self.can_choose(*row));
        let below = (self.selected + 1..self.page.rows.len()).filter(|row| self.can_choose(*row));
        let (next, wrapped) = if down { (below.min(), above.min()) } else { (above.max(), below.max()) };
        let next = next.or(wrapped.filter(|_| ends == Ends::Wrap));
        self.selected = next.unwrap_or(self.selected);
        next.is_some()
    }

    /// Selects the row at a point. It gives whether that is another row, if there is one there.
    pub fn point_at(&mut self, point: Vec2) -> Option<bool> {
        let &(row, _) = self.drawn.iter().find(|(row, rect)| rect.holds(point) && self.can_choose(*row))?;
        Some(std::mem::replace(&mut self.selected, row) != row)
    }

    /// How far along the selected row's slider a point is: under 0 or over 1 beyond its ends.
    pub fn along_slider(&self, point: Vec2) -> Option<f32> {
        let (_, rect) = self.drawn.iter().find(|(row, _)| *row == self.selected)?;
        let track = rows::track_of(*rect);
        matches!(self.row()?.value, Value::Slider(..)).then(|| (point.x - track.at.x) / track.size.x)
    }

    /// It gives its panel.
    pub fn draw(&mut self, canvas: &mut Canvas<'_>) -> Rect {
        let area = canvas.middle();
        let has_values = self.page.rows.iter().any(|row| !matches!(row.value, Value::Nothing));
        let is_wide = has_values || self.page.body.len() > LONG_BODY;
        let panel =
            Rect { size: area.size.with_x(area.size.x.min(if is_wide { WIDE } else { NARROW })), ..area };
        if self.screen != Screen::Title {
            canvas.veil(VEIL);
        }
        canvas.panel(panel, PANEL);

        let is_full = is_wide || self.page.rows.len() > FEW_ROWS;
        let top = if is_full { HIGH_HEADING } else { area.size.y * LOW_HEADING };
        let left = panel.at.x + MARGIN;
        let width = panel.size.x - 2.0 * MARGIN;
        let footer = area.size.y - FOOTER;
        let top = self
            .draw_heading(canvas, Vec2::new(left, top), width)
            .min(footer - FEWEST_ROWS_SHOWN * rows::HEIGHT);
        let list = Rect::new(left, top, width, footer - top);
        self.draw_rows(canvas, list, panel);

        if let Some(Row { help, picture, .. }) = self.row() {
            let style = TextStyle { height: HELP_LETTERS, width };
            canvas.paragraph(help, Vec2::new(left, footer + ABOVE_THE_HELP), Align::Left, style, DIM);
            if let Some((key, picture)) = picture {
                self.draw_picture(canvas, *key, picture, list, panel);
            }
        }
        panel
    }

    /// The heading and the body. It gives where they end.
    fn draw_heading(&self, canvas: &mut Canvas<'_>, mut at: Vec2, width: f32) -> f32 {
        let Page { heading, body, .. } = &self.page;
        let style = largest_style(canvas, heading, &HEADING_LETTERS, Vec2::new(width, TALLEST_HEADING));
        at.y += canvas.paragraph(heading, at, Align::Left, style, TEXT);
        canvas.panel(Rect { at, size: UNDERLINE }, ACCENT);
        at.y += BELOW_THE_HEADING;
        if !body.is_empty() {
            let style = largest_style(canvas, body, &BODY_LETTERS, Vec2::new(width, TALLEST_BODY));
            at.y += canvas.paragraph(body, at, Align::Left, style, DIM) + BELOW_THE_BODY;
        }
        at.y
    }

    fn draw_rows(&mut self, canvas: &mut Canvas<'_>, list: Rect, panel: Rect) {
        let fitting = (list.size.y / rows::HEIGHT) as usize;
        // The heading above the first row comes into view with it.
        self.first =
            self.first.min(self.selected.saturating_sub(1)).max((self.selected + 1).saturating_sub(fitting));
        self.drawn.clear();
        let mut rect = Rect::new(
            list.at.x - rows::PADDING.x,
            list.at.y,
            list.size.x + 2.0 * rows::PADDING.x,
            rows::HEIGHT,
        );
        for (index, row) in self.page.rows.iter().enumerate().skip(self.first).take(fitting) {
            rows::draw(canvas, row, rect, index == self.selected);
            self.drawn.push((index, rect));
            rect.at.y += rows::HEIGHT;
        }
        if self.page.rows.len() > fitting {
            let track =
                Rect::new(panel.end().x - SCROLL_BAR, list.at.y, MARK_WIDTH, rows::HEIGHT * fitting as f32);
            let each = track.size.y / self.page.rows.len() as f32;
            let at = track.at + Vec2::Y * each * self.first as f32;
            canvas.panel(track, RAISED);
            canvas.panel(Rect { at, size: track.size.with_y(each * self.drawn.len() as f32) }, DIM);
        }
    }

    fn draw_picture(&self, canvas: &mut Canvas<'_>, key: u64, picture: &Texture, list: Rect, panel: Rect) {
        let beside = canvas.middle().size.x - panel.size.x - 2.0 * MARGIN;
        let room = if beside > NARROWEST_PICTURE {
            Rect::new(panel.end().x + MARGIN, list.at.y, beside, TALLEST_PICTURE)
        } else {
            let taken = Vec2::Y * (rows::HEIGHT * self.drawn.len() as f32 + ABOVE_THE_PICTURE);
            Rect { at: list.at + taken, size: list.size - taken }
        };
        let texels = Vec2::new(picture.width as f32, picture.height as f32);
        let rect = Rect { size: texels * (room.size / texels).min_element(), ..room };
        canvas.panel(Rect { at: rect.at - PICTURE_FRAME, size: rect.size + 2.0 * PICTURE_FRAME }, RAISED);
        canvas.picture(rect, key, picture);
    }
}

/// The first of some heights of letters at which a text fits in a space, or else the last.
fn largest_style(canvas: &Canvas<'_>, text: &str, letters: &[f32], space: Vec2) -> TextStyle {
    let style = |height: &f32| TextStyle { height: *height, width: space.x };
    let fits = |style: &TextStyle| canvas.measure(text, *style).y < space.y;
    letters.iter().map(style).find(fits).unwrap_or(style(&letters[letters.len() - 1]))
}
