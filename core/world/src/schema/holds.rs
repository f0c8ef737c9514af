//! The types of value that a key may hold: how each is read, and how it is described.

use gameplay_api::Angle;

use super::Described;
use crate::reader::Item;
use crate::{Colour, Located, Name, Paint, limits};
use embercast_scene::Compass;

/// A type of value that can be read by itself.
pub trait Holds {
    /// What reading gives.
    type Value;

    /// Reads a value, or complains of it.
    fn read(&self, item: Item<'_>) -> Option<Self::Value>;
}

/// A type that has a value for when its key is left out.
pub trait HasDefault: Holds {
    /// That value.
    fn default(&self) -> Self::Value;
}

/// A type of value, for those that show it and don't read it.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each variant is the type of its name")]
pub enum Form {
    Number(Number),
    Amount(Amount),
    Among(Among),
    Flag(Flag),
    Tint(Tint),
    Surface(Surface),
    Block(Block),
    Named(Named),
    Word(Word),
    Text(Text),
    Direction(Direction),
    Side(Side),
    Shaped(Shaped),
}

macro_rules! described {
    ($($name:ident),*) => {
        $(impl Described for $name {
            fn form(&self) -> Form {
                Form::$name(*self)
            }
        })*
    };
}

described!(Number, Amount, Among, Flag, Tint, Surface, Block, Named, Word, Text, Direction, Side, Shaped);

/// A number within a range.
#[derive(Clone, Copy, Debug)]
pub struct Number {
    /// The lowest that it may be.
    pub least: f64,
    /// The highest.
    pub most: f64,
    /// Its default.
    pub usual: f64,
    /// Whether it may have no fraction.
    pub whole: bool,
}

impl Number {
    pub(super) const fn up_to(most: i32, usual: f64) -> Self {
        Self { least: 0.0, most: most as f64, usual, whole: false }
    }

    pub(super) const fn either_way(most: i32, usual: f64) -> Self {
        Self::up_to(most, usual).at_least(-most as f64)
    }

    /// In cells.
    pub(super) const fn height(usual: f64) -> Self {
        Self::either_way(limits::HEIGHT, usual)
    }

    pub(super) const fn at_least(self, least: f64) -> Self {
        Self { least, ..self }
    }

    pub(super) const fn whole(self) -> Self {
        Self { whole: true, ..self }
    }
}

impl Holds for Number {
    type Value = f64;
    fn read(&self, item: Item<'_>) -> Option<f64> {
        if self.whole {
            return item.whole(self.least as i64..=self.most as i64).map(|whole| whole as f64);
        }
        item.number(self.least..=self.most)
    }
}

impl HasDefault for Number {
    fn default(&self) -> f64 {
        self.usual
    }
}

/// A number that may also be `false`, which is 0, or `true`.
#[derive(Clone, Copy, Debug)]
pub struct Amount {
    /// Its range and its default.
    pub number: Number,
    /// What `true` stands for.
    pub on: f64,
}

impl Holds for Amount {
    type Value = f64;
    fn read(&self, item: Item<'_>) -> Option<f64> {
        match item.raw().as_bool() {
            Some(on) => Some(if on { self.on } else { 0.0 }),
            None => self.number.read(item),
        }
    }
}

impl HasDefault for Amount {
    fn default(&self) -> f64 {
        self.number.usual
    }
}

/// One of a few numbers.
#[derive(Clone, Copy, Debug)]
pub struct Among {
    /// At least two.
    pub choices: &'static [f64],
    /// Its default.
    pub usual: f64,
}

impl Holds for Among {
    type Value = f64;
    fn read(&self, item: Item<'_>) -> Option<f64> {
        let number = item.any_number()?;
        if self.choices.contains(&number) { Some(number) } else { item.expected(&one_of(self.choices)) }
    }
}

impl HasDefault for Among {
    fn default(&self) -> f64 {
        self.usual
    }
}

/// Such as "1, 2 or 4".
pub(super) fn one_of(choices: &[impl ToString]) -> String {
    let mut words: Vec<String> = choices.iter().map(ToString::to_string).collect();
    let last = words.pop().unwrap_or_default();
    format!("{} or {last}", words.join(", "))
}

/// `true` or `false`, with its default.
#[derive(Clone, Copy, Debug)]
pub struct Flag(pub bool);

impl Holds for Flag {
    type Value = bool;
    fn read(&self, item: Item<'_>) -> Option<bool> {
        item.flag()
    }
}

impl HasDefault for Flag {
    fn default(&self) -> bool {
        self.0
    }
}

/// A colour, with its default.
#[derive(Clone, Copy, Debug)]
pub struct Tint(pub Colour);

impl Tint {
    /// The default, as a file would have it.
    pub fn text(self) -> String {
        let [red, green, blue] = self.0.rgb;
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Holds for Tint {
    type Value = Colour;
    fn read(&self, item: Item<'_>) -> Option<Colour> {
        item.colour()
    }
}

impl HasDefault for Tint {
    fn default(&self) -> Colour {
        self.0
    }
}

/// A texture or a colour, with the stock texture that is used in the end. That is empty if there is none.
#[derive(Clone, Copy, Debug)]
pub struct Surface(pub &'static str);

impl Holds for Surface {
    type Value = Located<Paint>;
    fn read(&self, item: Item<'_>) -> Option<Located<Paint>> {
        Paint::read(item)
    }
}

impl HasDefault for Surface {
    fn default(&self) -> Located<Paint> {
        Paint::stock(self.0)
    }
}

/// What fills a cell: a texture, a colour, `false` for nothing, or `true` for this stock texture.
#[derive(Clone, Copy, Debug)]
pub struct Block(pub &'static str);

impl Holds for Block {
    type Value = Located<Paint>;
    fn read(&self, item: Item<'_>) -> Option<Located<Paint>> {
        match item.raw().as_bool() {
            Some(is_there) => is_there.then(|| Paint::stock(self.0)),
            // A mistake in the texture leaves the block, so that no other complaint follows from it.
            None => Paint::read(item).or_else(|| Some(Paint::stock(self.0))),
        }
    }
}

/// What a name is the name of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Names {
    /// Nothing that is declared elsewhere.
    Anything,
    /// A kind of entity.
    Kind,
    /// A tile type.
    Tile,
    /// A sprite.
    Sprite,
    /// A sound.
    Sound,
    /// A room.
    Room,
    /// A spawn in the room that a portal leads to.
    Spawn,
    /// An entity in this room.
    Entity,
}

/// A name, in any letter case.
#[derive(Clone, Copy, Debug)]
pub struct Named {
    /// What it names.
    pub of: Names,
    /// Its default. That is empty if there is none.
    pub usual: &'static str,
}

impl Named {
    pub(super) const fn any(of: Names) -> Self {
        Self { of, usual: "" }
    }
}

impl Holds for Named {
    type Value = Name;
    fn read(&self, item: Item<'_>) -> Option<Name> {
        item.name()
    }
}

/// One of a few words. Reading gives that word as it is listed.
#[derive(Clone, Copy, Debug)]
pub struct Word(pub &'static [&'static str]);

impl Holds for Word {
    type Value = &'static str;
    fn read(&self, item: Item<'_>) -> Option<&'static str> {
        item.choice(&self.0.iter().map(|word| (*word, *word)).collect::<Vec<_>>())
    }
}

/// Any text.
#[derive(Clone, Copy, Debug)]
pub struct Text;

impl Holds for Text {
    type Value = Located<String>;
    fn read(&self, item: Item<'_>) -> Option<Located<String>> {
        item.located_text()
    }
}

/// A compass word, or degrees clockwise from east.
#[derive(Clone, Copy, Debug)]
pub struct Direction;

impl Holds for Direction {
    type Value = Angle;
    fn read(&self, item: Item<'_>) -> Option<Angle> {
        item.direction()
    }
}

impl HasDefault for Direction {
    fn default(&self) -> Angle {
        Angle::EAST
    }
}

/// A side of a cell.
#[derive(Clone, Copy, Debug)]
pub struct Side;

impl Side {
    /// What each is called.
    pub const WORDS: [&str; 4] = ["north", "east", "south", "west"];
}

impl Holds for Side {
    type Value = Compass;
    fn read(&self, item: Item<'_>) -> Option<Compass> {
        match item.direction()? {
            Angle::EAST => Some(Compass::East),
            Angle::SOUTH => Some(Compass::South),
            Angle::WEST => Some(Compass::West),
            Angle::NORTH => Some(Compass::North),
            _ => item.expected(&one_of(&Self::WORDS)),
        }
    }
}

/// A value with a structure of its own, which its table's reader takes apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shaped {
    /// A column and a row, and perhaps a height.
    Place,
    /// The corners of a shape, or its name.
    Outline,
    /// Actions in the script language: a text, or a list of them.
    Actions,
    /// Something else, as these words say.
    Other(&'static str),
}
