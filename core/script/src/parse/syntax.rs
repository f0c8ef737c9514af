//! A script as it was written, before any name in it is looked up.

use std::sync::Arc;

use embercast_world::{Located, Look, Span};
use gameplay_api::{Fixed, Name, Number, Type, Vec3};

use crate::{Glow, Keyframe};

/// A name, in lower case. One that reaches into a mod holds its colon: `base:walk`.
pub(crate) type Word = Located<String>;

#[derive(Debug)]
pub(crate) enum Item {
    Kind(Definition),
    Tile(Definition),
    Casts(Vec<Word>),
    Properties(Vec<Word>),
    Game(Definition),
    Function(Arc<Function>),
    Actions(Vec<ActionChange>),
    Renamed(Renaming),
}

/// What a script says of the player's input actions.
#[derive(Clone, Debug)]
pub enum ActionChange {
    /// `action NAME "LABEL" "CONTROLS"`.
    Add {
        /// What scripts and input files call it.
        name: Located<String>,
        /// What players call it.
        label: Located<String>,
        /// Where it starts out, with spaces between.
        controls: Located<String>,
    },
    /// `remove action NAME`.
    Remove(Located<String>),
}

/// `renamed OLD to NEW`.
#[derive(Clone, Debug)]
pub(crate) struct Renaming {
    pub(crate) old: Word,
    pub(crate) new: Word,
}

#[derive(Debug)]
pub(crate) struct Function {
    pub(crate) name: Word,
    pub(crate) parameters: Vec<(Word, Type)>,
    pub(crate) body: Body,
}

#[derive(Debug)]
pub(crate) enum Body {
    /// `= EXPR`.
    Value(Expr),
    /// With the type of its result.
    Actions(Option<Type>, Vec<Action>),
}

/// A `kind` or a `tile`.
#[derive(Debug)]
pub(crate) struct Definition {
    /// The bytes of its text.
    pub(crate) length: usize,
    pub(crate) name: Word,
    pub(crate) parent: Option<Word>,
    pub(crate) members: Vec<Member>,
}

#[derive(Debug)]
pub(crate) enum Member {
    Variable {
        name: Word,
        value: Expr,
        lasts: Lasts,
    },
    Setting {
        name: Word,
        value: Expr,
    },
    Glow(Glow),
    Sprite(Word),
    Texels(u32),
    /// With the textures that it names.
    Look(Look, Vec<Word>),
    Shadow(bool),
    Body(Fixed, Fixed),
    Step(Fixed),
    Health(Number),
    Cast(Word),
    /// With the casts that pass through it all the same.
    Solid(Vec<Word>),
    Ghost,
    Floats,
    Restless,
    KeepsTo(Vec<Word>),
    Area(Area),
    Animation(Word, Vec<Track>),
    State(StateDefinition),
    Transition {
        from: Vec<Word>,
        to: Word,
        rule: Rule,
        animation: Option<Word>,
    },
    Is(Word),
    Props(Vec<Word>),
    Behaviour(Word),
    Handler(Rule),
    Function(Arc<Function>),
    RenamedField(Renaming),
    RenamedState(Renaming),
}

/// How long the player has a variable's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lasts {
    /// `var`.
    InRoom,
    /// `keep`.
    BetweenRooms,
    /// `retain`.
    ThroughRestart,
}

#[derive(Debug)]
pub(crate) struct StateDefinition {
    pub(crate) name: Word,
    pub(crate) animation: Option<Word>,
    pub(crate) chain: Vec<Using>,
    pub(crate) areas: Vec<Area>,
    /// `sleep frame` is the path `frame`.
    pub(crate) sleep: Option<Expr>,
    pub(crate) passable: bool,
    pub(crate) glow: Option<Glow>,
}

#[derive(Debug)]
pub(crate) struct Using {
    pub(crate) controller: Word,
    pub(crate) arguments: Vec<(Word, Expr)>,
    pub(crate) alias: Option<Word>,
}

#[derive(Debug)]
pub(crate) struct Area {
    pub(crate) active: bool,
    pub(crate) name: Word,
    pub(crate) casts: Vec<Word>,
    pub(crate) attached_only: bool,
    pub(crate) size: Option<(Fixed, Fixed)>,
    pub(crate) offset: Vec3,
}

#[derive(Debug)]
pub(crate) struct Track {
    pub(crate) sprite: Option<Word>,
    pub(crate) frames: Option<Word>,
    pub(crate) keys: Vec<Keyframe>,
}

/// `on TRIGGER [condition] (actions)`.
#[derive(Debug)]
pub(crate) struct Rule {
    pub(crate) trigger: Located<Trigger>,
    pub(crate) condition: Option<Expr>,
    pub(crate) actions: Vec<Action>,
}

#[derive(Debug)]
pub(crate) enum Trigger {
    /// One that is a single word, such as `fail`.
    Plain(&'static str),
    Event(Word),
    Hit(Word),
    Found(Word),
    Signal(Word),
    After(Expr),
}

#[derive(Debug)]
pub(crate) struct Action {
    pub(crate) statement: Statement,
    pub(crate) span: Span,
    /// A hash of its text.
    pub(crate) digest: Name,
}

#[derive(Debug)]
pub(crate) enum Statement {
    /// `a += b` is kept as `a = a + b`.
    Assign(Expr, Expr),
    Call(Expr),
    Let(Word, Expr),
    /// The branch of an `else` has no condition.
    If(Vec<(Option<Expr>, Vec<Action>)>),
    For(Vec<Word>, Expr, Vec<Action>),
    While(Expr, Vec<Action>),
    Return(Option<Expr>),
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub(crate) shape: Shape,
    pub(crate) span: Span,
    /// How many expressions lie inside one another here, this one included.
    pub(crate) depth: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Number(Number),
    /// With the place of its quotes.
    Text(Located<String>),
    /// Words with dots between, after an expression or not: `other.vel.x`, `named(keg).health`.
    Path(Option<Box<Expr>>, Vec<Word>),
    Vector(Vec<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    Call(Word, Vec<Expr>),
    /// `NAME = VALUE`, among a call's arguments.
    Named(Word, Box<Expr>),
    /// `list of name`.
    Empty(Type),
    List(Vec<Expr>),
    /// Keys and values in turn.
    Map(Vec<Expr>),
    Item(Box<[Expr; 2]>),
}

impl Expr {
    /// The one word that this is, if it is no more.
    pub(crate) fn word(&self) -> Option<&Word> {
        match &self.shape {
            Shape::Path(None, words) if words.len() == 1 => words.first(),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}
