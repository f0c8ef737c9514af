//! A screen with the values of one moment in it.

use std::collections::BTreeMap;
use std::sync::Arc;

use embercast_script::Action;
use embercast_world::{Colour, Problem};
use gameplay_api::{Value, Vec3};

use crate::{Borrowing, Command, Look, Press};

/// What a button does.
#[derive(Clone, Debug)]
pub enum Deed {
    /// Its `do`, with the values of the names that it can read.
    Script(Arc<[Action]>, Vec<Value>),
    /// Its `menu`, with the place from 0 of its element, if that acts on a list.
    Menu(Command, usize),
}

/// What is asked before a button acts.
#[derive(Clone, Debug, Default)]
pub struct Question {
    /// The question.
    pub title: String,
    /// What a yes costs.
    pub warning: String,
}

/// Something that can be selected and pressed.
#[derive(Clone, Debug)]
pub struct Button {
    /// Which it is.
    pub press: Press,
    /// What it does.
    pub deed: Deed,
    /// Whether it can be pressed now.
    pub enabled: bool,
    /// The first text on it.
    pub label: String,
    /// What `focus.help` is while it is selected.
    pub help: String,
    /// What is asked first.
    pub question: Option<Question>,
    /// The controls and the actions that press it, in lower case.
    pub shortcuts: Vec<String>,
    /// Whether it is selected when its screen opens.
    pub is_first: bool,
}

/// The colours of a map's cells.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct MapColours {
    pub floor: Colour,
    pub wall: Colour,
    pub door: Colour,
    pub water: Colour,
    pub glass: Colour,
    pub portal: Colour,
}

/// What a node shows besides its children.
#[derive(Clone, Debug, Default)]
pub enum Content {
    /// Only its fill and its border.
    #[default]
    Nothing,
    /// Words, as the player reads them. Such a node has no children.
    Text(String),
    /// The sprite with this name.
    Picture(String),
    /// The picture of the selected save.
    Thumbnail,
    /// A bar that is so full, from 0 to 1.
    Bar(f32),
    /// The room from above, round the player.
    Map {
        /// Whether the cells that he has not seen show too.
        shows_all: bool,
        /// A cell's edge, in points.
        zoom: f32,
        /// Of its cells.
        colours: MapColours,
    },
}

/// One item, or one repeat of an item.
#[derive(Clone, Debug)]
pub struct Node {
    /// Its look.
    pub look: Look,
    /// What it shows.
    pub content: Content,
    /// The place in the room that it is drawn over.
    pub at: Option<Vec3>,
    /// Of it and its children, from 0 to 1.
    pub opacity: f32,
    /// Its place among its screen's buttons, and how it is painted while it is selected.
    pub button: Option<(usize, Box<Look>)>,
    /// In order.
    pub children: Vec<Node>,
}

impl Node {
    pub(crate) fn new(look: Look, content: Content) -> Self {
        Self { look, content, at: None, opacity: 1.0, button: None, children: Vec::new() }
    }

    /// It and all below it, each before its children.
    pub fn all(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(next.children.iter().rev());
            Some(next)
        })
    }

    /// Each text in it that says anything, in order.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.all().filter_map(|node| match &node.content {
            Content::Text(text) if !text.is_empty() && node.opacity > 0.0 => Some(text.as_str()),
            _ => None,
        })
    }
}

/// A screen with the values of one moment in it.
#[derive(Clone, Debug)]
pub struct Filled {
    /// The screen's name.
    pub name: String,
    /// It has the style `screen`, and the screen's items as its children.
    pub root: Node,
    /// In order.
    pub buttons: Vec<Button>,
    /// The sprites whose names it has made from values, each with where that is written.
    pub made_sprites: BTreeMap<String, Borrowing>,
    /// The first thing that could not be worked out, such as a division by zero. What needed it is left out.
    pub problem: Option<Problem>,
}
