//! Which of a screen's buttons is selected, how far its lists have scrolled, and how one moves among them.

use embercast_game::settings::Move;
use embercast_screens::{Button, Content, Fact};
use glam::Vec2;

use super::Facts;
use super::layout::Placed;
use crate::ui::draw::Rect;

/// How much of a list is kept in view above and below its selected button, so that a heading comes with it.
const LOOK_AHEAD: f32 = 48.0;
/// How far one press scrolls what has no buttons.
const SCROLL_STEP: f32 = 60.0;
/// How much a button that is off to one side counts against it, when the nearest is looked for.
const SIDEWAYS_COST: f32 = 4.0;
/// By how many points two boxes may overlap, and one still be beyond the other.
const OVERLAP: f32 = 2.0;

/// What a step past the first or the last button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    /// It goes round to the other end.
    Wrap,
    /// Nothing.
    Stop,
}

/// Where a button was last drawn.
#[derive(Clone, Copy, Debug)]
struct Spot {
    rect: Rect,
    /// The list that it shows through.
    window: Rect,
    /// Its first bar.
    slider: Option<Rect>,
}

/// How another button lies from the selected one, for a step one way.
struct Bearing {
    place: usize,
    is_ahead: bool,
    /// Less for one that is less far ahead, or farther behind, and less far off to one side.
    cost: f32,
    can_wrap: bool,
    leaves_list: bool,
}

impl Bearing {
    /// None unless it is wholly ahead or wholly behind.
    fn new(from: &Spot, to: &Spot, toward: Vec2, place: usize) -> Option<Self> {
        let aside = toward.perp().abs();
        let is_vertical = toward.x == 0.0;
        let apart = to.rect.middle() - from.rect.middle();
        let gap = apart.abs() - (to.rect.size + from.rect.size) / 2.0;
        let off = gap.dot(aside).max(0.0) * SIDEWAYS_COST + apart.abs().dot(aside) / SIDEWAYS_COST;
        (gap.dot(toward.abs()) > -OVERLAP && apart != Vec2::ZERO).then_some(Self {
            place,
            is_ahead: apart.dot(toward) > 0.0,
            cost: apart.dot(toward) + off,
            can_wrap: is_vertical || gap.dot(aside) < 0.0,
            leaves_list: is_vertical && to.window != from.window,
        })
    }
}

/// One node that scrolls.
#[derive(Clone, Copy, Debug, Default)]
struct Scroll {
    by: f32,
    most: f32,
    has_buttons: bool,
}

/// The selection in one screen.
#[derive(Debug, Default)]
pub struct Focus {
    screen: String,
    buttons: Vec<Button>,
    spots: Vec<Option<Spot>>,
    selected: Option<usize>,
    scrolls: Vec<Scroll>,
    /// Whether the selection came from the cursor. Then no list moves from under that.
    is_pointed: bool,
}

fn find<'p, 'n>(placed: &'p Placed<'n>, wanted: &impl Fn(&Placed<'n>) -> bool) -> Option<&'p Placed<'n>> {
    if wanted(placed) { Some(placed) } else { placed.children.iter().find_map(|child| find(child, wanted)) }
}

impl Focus {
    /// For the screen with this name. It knows no button until that has been laid out.
    pub fn new(screen: &str) -> Self {
        Self { screen: screen.to_owned(), ..Self::default() }
    }

    /// Its screen's name.
    pub fn screen(&self) -> &str {
        &self.screen
    }

    /// The buttons that its screen last had.
    pub fn buttons(&self) -> &[Button] {
        &self.buttons
    }

    /// The selected one.
    pub fn button(&self) -> Option<&Button> {
        self.buttons.get(self.selected?)
    }

    /// Gives screens the facts of the selected button.
    pub fn tell(&self, facts: &mut Facts<'_>) {
        if let Some(button) = self.button() {
            facts.set("focus.help", Fact::Verbatim(button.help.clone()));
        }
    }

    /// Takes in a screen's new layout, and scrolls it. It gives the place of the selected button.
    pub(super) fn follow(&mut self, buttons: &[Button], placed: &mut Placed<'_>) -> Option<usize> {
        let last = buttons.len().checked_sub(1);
        self.selected = match self.button() {
            Some(was) => buttons.iter().position(|it| it.press == was.press).or(self.selected.min(last)),
            None => buttons
                .iter()
                .position(|it| it.is_first)
                .or(buttons.iter().position(|it| it.enabled))
                .or(last.map(|_| 0)),
        };
        self.buttons = buttons.to_vec();
        self.spots = vec![None; buttons.len()];
        let before = std::mem::take(&mut self.scrolls);
        self.visit(placed, placed.rect, &before);
        self.selected
    }

    fn visit(&mut self, placed: &mut Placed<'_>, mut window: Rect, before: &[Scroll]) {
        if let Some((place, _)) = placed.node.button {
            let slider = find(placed, &|it| matches!(it.node.content, Content::Bar(_))).map(|bar| bar.inner);
            self.spots[place] = Some(Spot { rect: placed.rect, window, slider });
        }
        if placed.node.look.scroll {
            self.scroll(placed, before.get(self.scrolls.len()).map_or(0.0, |scroll| scroll.by));
            window = placed.rect;
        }
        for child in &mut placed.children {
            self.visit(child, window, before);
        }
    }

    /// Scrolls a node as far as it was, or as little from that as shows the selected button.
    fn scroll(&mut self, placed: &mut Placed<'_>, mut by: f32) {
        let is_selected =
            |it: &Placed<'_>| it.node.button.as_ref().is_some_and(|(place, _)| Some(*place) == self.selected);
        if let Some(button) = find(placed, &is_selected).filter(|_| !self.is_pointed) {
            let spare = ((placed.inner.size.y - button.rect.size.y) / 2.0).clamp(0.0, LOOK_AHEAD);
            by = by.max(button.rect.end().y + spare - placed.inner.end().y);
            by = by.min(button.rect.at.y - spare - placed.inner.at.y);
        }
        placed.scrolled = by.clamp(0.0, placed.hidden);
        let has_buttons =
            placed.children.iter().any(|child| find(child, &|it| it.node.button.is_some()).is_some());
        self.scrolls.push(Scroll { by: placed.scrolled, most: placed.hidden, has_buttons });
        placed.children.iter_mut().for_each(|child| child.shift(Vec2::NEG_Y * placed.scrolled));
    }

    /// Scrolls a long text, or else selects the nearest button one way. It gives whether anything moved.
    pub fn step(&mut self, way: Move, ends: Ends) -> bool {
        let toward = match way {
            Move::Up => Vec2::NEG_Y,
            Move::Down => Vec2::Y,
            Move::Left => Vec2::NEG_X,
            Move::Right => Vec2::X,
            Move::Choose | Move::Back => return false,
        };
        let mut has_scrolled = false;
        for scroll in self.scrolls.iter_mut().filter(|scroll| !scroll.has_buttons) {
            let by = (scroll.by + toward.y * SCROLL_STEP).clamp(0.0, scroll.most);
            has_scrolled |= std::mem::replace(&mut scroll.by, by) != by;
        }
        let next = self.next_toward(toward, ends).filter(|_| !has_scrolled);
        self.selected = next.or(self.selected);
        self.is_pointed &= next.is_none();
        has_scrolled || next.is_some()
    }

    fn next_toward(&self, toward: Vec2, ends: Ends) -> Option<usize> {
        let from = self.spots.get(self.selected?).copied()??;
        let spots = self.spots.iter().enumerate();
        let others = spots.filter_map(|(place, spot)| Bearing::new(&from, spot.as_ref()?, toward, place));
        let by_cost = |a: &Bearing, b: &Bearing| a.cost.total_cmp(&b.cost);
        // A list is gone through to its end, though that is out of sight, before it is left.
        let ahead = others.clone().filter(|other| other.is_ahead);
        let nearest = ahead.min_by(|a, b| a.leaves_list.cmp(&b.leaves_list).then(by_cost(a, b)));
        let farthest = || others.filter(|other| ends == Ends::Wrap && other.can_wrap).min_by(by_cost);
        nearest.or_else(farthest).map(|other| other.place)
    }

    /// Selects the button at a point. It gives whether that is another button, if there is one there.
    pub fn point_at(&mut self, point: Vec2) -> Option<bool> {
        let is_there =
            |spot: &Option<Spot>| spot.is_some_and(|it| it.rect.holds(point) && it.window.holds(point));
        let place = self.spots.iter().rposition(is_there)?;
        self.is_pointed = true;
        Some(self.selected.replace(place) != Some(place))
    }

    /// How far along the selected button's bar a point is: under 0 or over 1 beyond its ends.
    pub fn along_slider(&self, point: Vec2) -> Option<f32> {
        let track = self.spots.get(self.selected?).copied()??.slider?;
        Some((point.x - track.at.x) / track.size.x.max(1.0))
    }
}
