//! How an item is laid out and painted. Lengths are in points.

use std::borrow::Cow;

use embercast_world::Colour;

/// A width or a height.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Length {
    /// Whatever its content and its parent make it.
    #[default]
    Auto,
    /// So many points.
    Points(f32),
    /// This share of its parent's, where 1 is all.
    Share(f32),
}

/// A length for each side of a box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Sides {
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
    pub left: f32,
}

/// Where things stand along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    /// At the left or the top.
    Start,
    /// In the middle.
    Centre,
    /// At the right or the bottom.
    End,
    /// From end to end: one thing is stretched, and several are spread.
    Across,
}

/// A place in the picture, or in a parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Anchor {
    /// From left to right.
    pub x: Alignment,
    /// From top to bottom.
    pub y: Alignment,
}

impl Anchor {
    /// Where an item with none goes.
    pub const TOP_LEFT: Self = Self { x: Alignment::Start, y: Alignment::Start };
    /// The middle.
    pub const CENTRE: Self = Self { x: Alignment::Centre, y: Alignment::Centre };
    /// All of it.
    pub const FILL: Self = Self { x: Alignment::Across, y: Alignment::Across };
}

/// The side toward which a fill fades away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Toward {
    Left,
    Right,
    Up,
    Down,
}

/// What an item hands down to its children, unless they say otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ink {
    /// Of text, and of the full part of a bar.
    pub colour: Option<Colour>,
    /// The height of letters.
    pub size: Option<f32>,
    /// Where lines of text stand in their box.
    pub align: Option<Alignment>,
    /// Whether text has a shadow.
    pub shadow: Option<bool>,
    /// Whether its strokes are thicker.
    pub bold: Option<bool>,
    /// Whether it is drawn in capitals.
    pub caps: Option<bool>,
}

impl Ink {
    /// This, with a parent's wherever it says nothing.
    pub fn under(self, parent: Self) -> Self {
        Self {
            colour: self.colour.or(parent.colour),
            size: self.size.or(parent.size),
            align: self.align.or(parent.align),
            shadow: self.shadow.or(parent.shadow),
            bold: self.bold.or(parent.bold),
            caps: self.caps.or(parent.caps),
        }
    }

    /// The letters that some words are drawn with.
    pub fn letters(self, words: &str) -> Cow<'_, str> {
        if self.caps == Some(true) { words.to_uppercase().into() } else { words.into() }
    }
}

/// All of an item's look. Each field is one key of a screen's file.
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Look {
    pub anchor: Option<Anchor>,
    /// Right and down.
    pub offset: [f32; 2],
    /// Whether its children go from left to right, and not down.
    pub is_row: bool,
    /// With any, its children fill a grid.
    pub columns: u16,
    pub wrap: bool,
    pub scroll: bool,
    pub gap: f32,
    pub padding: Sides,
    pub margin: Sides,
    pub width: Length,
    pub height: Length,
    pub min_width: Length,
    pub min_height: Length,
    pub max_width: Length,
    pub max_height: Length,
    pub grow: f32,
    pub align: Option<Alignment>,
    pub justify: Option<Alignment>,
    pub fill: Option<Colour>,
    pub fade: Option<Toward>,
    pub border: Sides,
    pub border_colour: Option<Colour>,
    pub round: f32,
    /// The sprite of a nine-slice panel, and the texels of each of its edges.
    pub panel: Option<String>,
    pub slice: f32,
    /// What its picture and its panel are multiplied by.
    pub tint: Option<Colour>,
    pub through_walls: bool,
    pub ink: Ink,
}
