//! Says an item's look in the terms of `taffy`, which lays it out.

use embercast_screens::{Alignment, Anchor, Content, Length, Look, Node, Sides};
use glam::Vec2;
use taffy::style_helpers::{FromLength, FromPercent, TaffyAuto, auto, evenly_sized_tracks, length, percent};
use taffy::{AlignContent, AlignItems, Display, FlexDirection, FlexWrap, Overflow, Point, Size, Style};

/// The edge of a map that says nothing of its size.
const SMALLEST_MAP: f32 = 160.0;

fn dimension<T: FromLength + FromPercent + TaffyAuto>(given: Length) -> T {
    match given {
        Length::Auto => auto(),
        Length::Points(points) => length(points),
        Length::Share(share) => percent(share),
    }
}

fn size<T: FromLength + FromPercent + TaffyAuto>(width: Length, height: Length) -> Size<T> {
    Size { width: dimension(width), height: dimension(height) }
}

fn sides<T: FromLength>(Sides { top, right, bottom, left }: Sides) -> taffy::Rect<T> {
    taffy::Rect { top: length(top), right: length(right), bottom: length(bottom), left: length(left) }
}

fn across(alignment: Alignment) -> AlignItems {
    match alignment {
        Alignment::Start => AlignItems::START,
        Alignment::Centre => AlignItems::CENTER,
        Alignment::End => AlignItems::END,
        Alignment::Across => AlignItems::STRETCH,
    }
}

fn along(alignment: Alignment) -> AlignContent {
    match alignment {
        Alignment::Start => AlignContent::START,
        Alignment::Centre => AlignContent::CENTER,
        Alignment::End => AlignContent::END,
        Alignment::Across => AlignContent::SPACE_BETWEEN,
    }
}

/// What keeps an item's content from its sides, besides the padding: its border, or with none its panel's edge.
pub(super) fn edges(look: &Look) -> Sides {
    let has_panel = look.panel.as_deref().is_some_and(|name| name != "none");
    if has_panel && look.border == Sides::default() {
        Sides { top: look.slice, right: look.slice, bottom: look.slice, left: look.slice }
    } else {
        look.border
    }
}

/// An area, in which the items of one anchor stand one below another.
pub(super) fn of_area(area: Vec2, anchor: Anchor, gap: f32) -> Style {
    Style {
        flex_direction: FlexDirection::Column,
        size: Size { width: length(area.x), height: length(area.y) },
        align_items: across(anchor.x),
        justify_content: along(anchor.y),
        gap: length(gap),
        ..Style::default()
    }
}

/// An item in a parent that is a row, or else a column. `picture` is the size of its picture, if it shows one.
pub(super) fn of_node(node: &Node, is_in_row: bool, picture: Option<Vec2>) -> Style {
    let look = &node.look;
    let is_fixed = matches!(if is_in_row { look.width } else { look.height }, Length::Points(_));
    let fills = look.anchor == Some(Anchor::FILL);
    let has_both = look.width != Length::Auto && look.height != Length::Auto;
    let has_either = look.width != Length::Auto || look.height != Length::Auto;
    let least = |given: Length, set: Length| match (given, set, &node.content) {
        (Length::Auto, Length::Auto, Content::Map { .. }) => Length::Points(SMALLEST_MAP),
        _ => given,
    };
    let overflow = if look.scroll { Overflow::Hidden } else { Overflow::Visible };
    Style {
        size: size(look.width, look.height),
        min_size: size(least(look.min_width, look.width), least(look.min_height, look.height)),
        max_size: size(look.max_width, look.max_height),
        aspect_ratio: picture.filter(|_| has_either && !has_both).map(|picture| picture.x / picture.y),
        margin: sides(look.margin),
        padding: sides(look.padding),
        border: sides(edges(look)),
        overflow: Point { x: Overflow::Visible, y: overflow },
        flex_grow: if fills { 1.0 } else { look.grow },
        flex_shrink: if is_fixed { 0.0 } else { 1.0 },
        ..of_children(look)
    }
}

fn of_children(look: &Look) -> Style {
    let is_grid = look.columns > 0;
    Style {
        display: if is_grid { Display::Grid } else { Display::Flex },
        grid_template_columns: if is_grid { evenly_sized_tracks(look.columns) } else { Vec::new() },
        flex_direction: if look.is_row { FlexDirection::Row } else { FlexDirection::Column },
        flex_wrap: if look.wrap { FlexWrap::Wrap } else { FlexWrap::NoWrap },
        align_items: look.align.map_or(AlignItems::NORMAL, across),
        align_content: if is_grid || look.wrap { AlignContent::START } else { AlignContent::NORMAL },
        justify_content: look.justify.map_or(AlignContent::NORMAL, along),
        gap: length(look.gap),
        ..Style::default()
    }
}
