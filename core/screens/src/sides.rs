//! What a screen asks of the game and of its player while it is filled.

use embercast_script::Snippet;
use embercast_world::Problem;
use gameplay_api::{Value, Vec3};

use crate::{Anchor, Content, Fact, Length, Node, Row, Wording};

/// What the simulation tells a screen. Nothing here changes the game.
pub trait GameSide {
    /// An expression's value.
    fn value(&mut self, snippet: &Snippet, locals: &[Value]) -> Result<Value, Problem>;
    /// A text as the player reads it. What fills the `verbatim` blanks is not translated.
    fn words(&mut self, wording: &Wording, locals: &[Value], verbatim: &[&str]) -> Result<String, Problem>;
    /// A text with its blanks filled, and nothing translated.
    fn spelt(&mut self, template: &Snippet, locals: &[Value]) -> Result<String, Problem>;
    /// Each index and item of a list, or each key and value of a map.
    fn entries(&mut self, collection: Value) -> Vec<(Value, Value)>;
    /// The name that stands for some words.
    fn name(&mut self, words: &str) -> Value;
    /// A place, or the top of an entity that is still there.
    fn place(&mut self, value: Value) -> Option<Vec3>;
    /// The elements of one of the lists that are of the game.
    fn rows(&self, list: &str) -> Vec<Row>;
}

/// What only the layer above the simulation can tell a screen.
pub trait PlayerSide {
    /// One of [`VALUES`]. With none it is zero, or empty.
    fn fact(&self, name: &str) -> Option<Fact>;
    /// The elements of one of the other lists.
    fn rows(&self, list: &str) -> Vec<Row>;
    /// Whether an item that is over a place can be seen. It may say so of one that turns out to be just outside.
    fn shows(&self, place: Vec3, backdrop: Backdrop) -> bool;
}

/// What an item with `at` is drawn over.
#[derive(Clone, Copy, Debug)]
pub enum Backdrop {
    /// The world.
    World {
        /// Whether a wall is no hindrance.
        through_walls: bool,
    },
    /// A map.
    Map {
        /// Whether the cells that the player has not seen show too.
        shows_all: bool,
        /// A cell's edge, in points.
        zoom: f32,
        /// Its width and its height in points, as far as they are known before it is laid out.
        size: [Option<f32>; 2],
    },
}

impl Backdrop {
    /// All of the world that is in the picture.
    pub(crate) const IN_VIEW: Self = Self::World { through_walls: true };

    /// That of a node's children.
    pub(crate) fn of(node: &Node) -> Self {
        let Content::Map { shows_all, zoom, .. } = node.content else { return Self::IN_VIEW };
        let look = &node.look;
        let is_stretched = look.grow > 0.0 || look.anchor == Some(Anchor::FILL);
        let size =
            [(look.width, look.min_width), (look.height, look.min_height)].map(|lengths| match lengths {
                (Length::Points(points), Length::Auto) if !is_stretched => Some(points),
                _ => None,
            });
        Self::Map { shows_all, zoom, size }
    }
}
