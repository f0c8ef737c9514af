//! Draws a screen that has been laid out.

use embercast_screens::{Alignment, Content, Ink, Look};
use embercast_world::Colour;
use glam::Vec2;

use super::Surroundings;
use super::layout::Placed;
use super::map::Chart;
use crate::ui::draw::{Align, BLACK, Canvas, Rect, TEXT, TextStyle, faded, is_right_to_left};

/// A shadow's distance against the height of its letters, and its opacity against theirs.
const SHADOW_DROP: f32 = 1.0 / 16.0;
const SHADOW_OPACITY: f32 = 0.8;
/// How much wider bold strokes are, against the height of their letters.
const BOLD_WIDTH: f32 = 1.0 / 28.0;
/// Letters sit high in their line, by this much of their height.
const LETTERS_DROP: f32 = 0.13;
const SCROLL_BAR_WIDTH: f32 = 4.0;
const SHORTEST_THUMB: f32 = 16.0;
/// The opacity of a scroll bar's track, and of its thumb.
const TRACK_OPACITY: f32 = 0.12;
const THUMB_OPACITY: f32 = 0.6;

/// What a node takes from those above it.
#[derive(Clone, Copy)]
struct Inherited {
    ink: Ink,
    opacity: f32,
    /// Nothing that is wholly outside this shows.
    window: Rect,
}

impl Inherited {
    fn colour(self) -> Colour {
        faded(self.ink.colour.unwrap_or(TEXT), self.opacity)
    }
}

struct Painter<'a> {
    around: &'a Surroundings<'a>,
    /// The place of the selected button.
    selected: Option<usize>,
}

pub(super) fn screen(
    canvas: &mut Canvas<'_>,
    root: &Placed<'_>,
    around: &Surroundings<'_>,
    selected: Option<usize>,
) {
    let inherited = Inherited { ink: root.node.look.ink, opacity: 1.0, window: root.rect };
    Painter { around, selected }.children(canvas, root, inherited);
}

impl Painter<'_> {
    fn children(&self, canvas: &mut Canvas<'_>, parent: &Placed<'_>, inherited: Inherited) {
        let may_show = |child: &&Placed<'_>| !parent.node.look.scroll || child.rect.meets(inherited.window);
        parent.children.iter().filter(may_show).for_each(|child| self.node(canvas, child, inherited));
    }

    fn node(&self, canvas: &mut Canvas<'_>, placed: &Placed<'_>, parent: Inherited) {
        let node = placed.node;
        let look = match &node.button {
            Some((place, focused)) if Some(*place) == self.selected => focused,
            _ => &node.look,
        };
        let own =
            Inherited { ink: look.ink.under(parent.ink), opacity: parent.opacity * node.opacity, ..parent };
        let lacks_picture =
            matches!(node.content, Content::Thumbnail) && self.around.keepsakes.thumbnail.is_none();
        if own.opacity <= 0.0 || lacks_picture {
            return;
        }
        self.background(canvas, placed, look, own.opacity);
        if let Some(chart) = Chart::of(&node.content, placed.rect, placed.scale, self.around) {
            canvas.clipped(placed.rect, |canvas| {
                chart.draw_cells(canvas, own.opacity);
                self.children(canvas, placed, own);
                chart.draw_player(canvas, own.colour());
            });
        } else if placed.hidden > 0.0 {
            self.content(canvas, placed, look, own);
            let window =
                Rect::new(placed.rect.at.x, placed.inner.at.y, placed.rect.size.x, placed.inner.size.y);
            canvas.clipped(window, |canvas| self.children(canvas, placed, Inherited { window, ..own }));
            scroll_bar(canvas, placed, own.colour());
        } else {
            self.content(canvas, placed, look, own);
            self.children(canvas, placed, own);
        }
        border(canvas, placed, look, own.opacity);
    }

    fn background(&self, canvas: &mut Canvas<'_>, placed: &Placed<'_>, look: &Look, opacity: f32) {
        match (look.fill.map(|fill| faded(fill, opacity)), look.fade) {
            (Some(fill), Some(toward)) => canvas.fade(placed.rect, toward, fill),
            (Some(fill), None) => plain_or_round(canvas, placed.rect, look.round * placed.scale, fill),
            (None, _) => {}
        }
        if let Some(picture) = look.panel.as_deref().and_then(|name| self.around.sprites.get(name)) {
            let widest = look.border.top.max(look.border.left);
            let edge = if widest > 0.0 { widest } else { look.slice } * placed.scale;
            canvas.nine_slice(
                placed.rect,
                *picture,
                look.slice as u32,
                Vec2::splat(edge),
                tint(look, opacity),
            );
        }
    }

    fn content(&self, canvas: &mut Canvas<'_>, placed: &Placed<'_>, look: &Look, own: Inherited) {
        let inner = placed.inner;
        match &placed.node.content {
            Content::Text(words) => text(canvas, &own.ink.letters(words), placed, own),
            Content::Picture(name) => {
                if let Some(picture @ (_, texels)) = self.around.sprites.get(name.as_str()) {
                    canvas.art(inner.holding(texels.as_vec2()), *picture, tint(look, own.opacity));
                }
            }
            Content::Thumbnail => {
                if let Some((key, picture)) = self.around.keepsakes.thumbnail {
                    canvas.picture(inner, key, picture);
                }
            }
            Content::Bar(share) => {
                let full = Rect { size: inner.size * Vec2::new(*share, 1.0), ..inner };
                plain_or_round(canvas, full, look.round * placed.scale, own.colour());
            }
            Content::Nothing | Content::Map { .. } => {}
        }
    }
}

fn tint(look: &Look, opacity: f32) -> Colour {
    faded(look.tint.unwrap_or(Colour::WHITE), opacity)
}

fn plain_or_round(canvas: &mut Canvas<'_>, rect: Rect, radius: f32, colour: Colour) {
    if radius > 0.0 { canvas.rounded(rect, radius, None, colour) } else { canvas.panel(rect, colour) }
}

fn border(canvas: &mut Canvas<'_>, placed: &Placed<'_>, look: &Look, opacity: f32) {
    let Some(colour) = look.border_colour.map(|colour| faded(colour, opacity)) else { return };
    let Rect { at, size } = placed.rect;
    let sides = [look.border.top, look.border.right, look.border.bottom, look.border.left];
    let [top, right, bottom, left] = sides.map(|side| canvas.snapped(side * placed.scale));
    if look.round > 0.0 && top > 0.0 && [right, bottom, left] == [top; 3] {
        return canvas.rounded(placed.rect, look.round * placed.scale, Some(top), colour);
    }
    let between = size.y - top - bottom;
    canvas.panel(Rect::new(at.x, at.y, size.x, top), colour);
    canvas.panel(Rect::new(at.x, at.y + size.y - bottom, size.x, bottom), colour);
    canvas.panel(Rect::new(at.x, at.y + top, left, between), colour);
    canvas.panel(Rect::new(at.x + size.x - right, at.y + top, right, between), colour);
}

/// In the middle of its box from top to bottom.
fn text(canvas: &mut Canvas<'_>, words: &str, placed: &Placed<'_>, own: Inherited) {
    let inner = placed.inner;
    let style = TextStyle { height: placed.letters, width: inner.size.x }.with_slack();
    let usual = if is_right_to_left(words) { Alignment::End } else { Alignment::Start };
    let (align, x) = match own.ink.align.unwrap_or(usual) {
        Alignment::Start | Alignment::Across => (Align::Left, inner.at.x),
        Alignment::Centre => (Align::Centre, inner.at.x + inner.size.x / 2.0),
        Alignment::End => (Align::Right, inner.end().x),
    };
    let spare = (inner.size.y - canvas.measure(words, style).y).max(0.0);
    let at = Vec2::new(x, inner.at.y + spare / 2.0 + placed.letters * LETTERS_DROP);
    let colour = own.colour();
    let widening = if own.ink.bold == Some(true) { placed.letters * BOLD_WIDTH } else { 0.0 };
    if own.ink.shadow == Some(true) {
        let shadow = faded(BLACK.with_alpha(colour.alpha), SHADOW_OPACITY);
        let drop = canvas.snapped(placed.letters * SHADOW_DROP);
        canvas.paragraph(words, at + drop + Vec2::X * widening, align, style, shadow);
    }
    canvas.paragraph(words, at, align, style, colour);
    if widening > 0.0 {
        canvas.paragraph(words, at + Vec2::X * widening, align, style, colour);
    }
}

/// At the right of what scrolls.
fn scroll_bar(canvas: &mut Canvas<'_>, placed: &Placed<'_>, colour: Colour) {
    let inner = placed.inner;
    let beside = (placed.rect.end().x - inner.end().x - SCROLL_BAR_WIDTH) / 2.0;
    let track =
        Rect::new(inner.end().x + beside.min(inner.size.x), inner.at.y, SCROLL_BAR_WIDTH, inner.size.y);
    let height = (inner.size.y * inner.size.y / (inner.size.y + placed.hidden)).max(SHORTEST_THUMB);
    let top = track.at.y + (inner.size.y - height) * placed.scrolled / placed.hidden;
    canvas.panel(track, faded(colour, TRACK_OPACITY));
    canvas.panel(Rect::new(track.at.x, top, SCROLL_BAR_WIDTH, height), faded(colour, THUMB_OPACITY));
}
