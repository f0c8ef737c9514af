//! The language's own words: what every entity has, and the functions and actions that need no mod.

mod screens;
mod world;

use gameplay_api::{Element, Type};
pub use screens::ScreenCall;
pub use world::WorldCall;

/// Something that every entity has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    /// The middle of its feet; of a cell, the middle of its floor.
    At,
    /// Its velocity.
    Vel,
    /// The velocity that its last move lost.
    Impact,
    /// Degrees clockwise from east.
    Facing,
    /// Degrees above level.
    Pitch,
    /// 0 to 255.
    Health,
    /// Half its box's width.
    HalfWidth,
    /// Its box's height.
    Height,
    /// Whether it stands on something.
    Grounded,
    /// How far its feet are under water; 0 out of it.
    Depth,
    /// Whether it has just been removed.
    Discarded,
    /// What it is attached to.
    Attached,
    /// The solid body that it stands on.
    Support,
    /// How long it has been in its state.
    Ticks,
    /// Its state's name.
    State,
    /// Its kind's name.
    Kind,
    /// What the room calls it.
    Name,
    /// The group that active areas look for it in.
    Cast,
}

/// These words are reserved.
pub(crate) const PROPERTIES: &[(&str, Property, Type)] = &[
    ("at", Property::At, Type::Vector),
    ("vel", Property::Vel, Type::Vector),
    ("impact", Property::Impact, Type::Vector),
    ("facing", Property::Facing, Type::Number),
    ("pitch", Property::Pitch, Type::Number),
    ("health", Property::Health, Type::Number),
    ("half_width", Property::HalfWidth, Type::Number),
    ("height", Property::Height, Type::Number),
    ("grounded", Property::Grounded, Type::Number),
    ("depth", Property::Depth, Type::Number),
    ("discarded", Property::Discarded, Type::Number),
    ("attached", Property::Attached, Type::Entity),
    ("support", Property::Support, Type::Entity),
    ("ticks", Property::Ticks, Type::Number),
    ("state", Property::State, Type::Name),
    ("kind", Property::Kind, Type::Name),
    ("name", Property::Name, Type::Name),
];

/// These are not, so a variable of the same name comes first.
pub(crate) const LATER_PROPERTIES: &[(&str, Property, Type)] = &[("cast", Property::Cast, Type::Name)];

impl Property {
    /// Its type.
    pub fn ty(self) -> Type {
        PROPERTIES
            .iter()
            .chain(LATER_PROPERTIES)
            .find(|(_, property, _)| *property == self)
            .map_or(Type::Number, |(.., ty)| *ty)
    }

    pub(crate) fn is_writable(self) -> bool {
        matches!(self, Self::Vel | Self::Facing | Self::Pitch | Self::Health)
    }

    pub(crate) fn belongs_to_cells(self) -> bool {
        matches!(self, Self::At | Self::Facing | Self::Name)
    }
}

/// A function or an action that needs the world, and so is run by the [`Context`](crate::Context).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Builtin {
    /// `random([n])`: from 0 up to `n`, or up to 1.
    Random,
    /// `distance([entity or place])`: from the own feet, to the player unless it says.
    Distance,
    /// `solid(dx, dy, dz)`: whether the point so far from the own feet is inside the grid's solid parts.
    Solid,
    /// `ahead(n)`: a level step in the own direction.
    Ahead,
    /// `named(name)`: the first entity that the room calls so.
    Named,
    /// `count(kind)`: how many entities there are of a kind.
    Count,
    /// `opening(name)`: how far the first door with this name is open.
    Opening,
    /// `carries(entity)`: whether it is attached to this one, directly or not.
    Carries,
    /// `inside(property)`: whether the own cell has it.
    Inside,
    /// `has_key(name)`.
    HasKey,
    /// `won()`.
    Won,
    /// `skill`: 1, 2 or 3.
    Skill,
    /// `peaceful`: whether nothing may attack.
    Peaceful,
    /// `held(action)`.
    Held,
    /// `pressed(action)`.
    Pressed,
    /// `allowed`: whether the `if` that the room gave it holds.
    Allowed,
    /// `act`: the `do` that the room gave it, if that is allowed.
    Act,
    /// `sound(name[, place])`.
    Sound,
    /// `music(name)`.
    Music,
    /// `cutscene(name)`.
    Cutscene,
    /// `dialogue(name)`.
    Dialogue,
    /// `travel(room[, spawn])`.
    Travel,
    /// `take_key(name)`.
    TakeKey,
    /// `spawn(kind[, place[, facing]])`.
    Spawn,
    /// `remove([entity])`.
    Remove,
    /// `damage(entity, amount[, cause])`.
    Damage,
    /// `teleport(entity, place[, facing])`.
    Teleport,
    /// `attach(entity)`.
    Attach,
    /// `detach()`.
    Detach,
    /// `signal(entity or name, signal)`.
    Signal,
    /// `open(entity or name)`: the signal `open`.
    Open,
    /// `close(entity or name)`: the signal `close`.
    Close,
    /// `light(name, brightness)`.
    Light,
    /// `toast(text)`.
    Toast,
    /// `give_key(name)`.
    GiveKey,
    /// `fade(ticks)`.
    Fade,
    /// `clear()`: makes the own cell plain ground.
    Clear,
    /// `win()`.
    Win,
    /// `nearby(entity or place, radius)`: the entities whose feet are so near.
    Nearby,
    /// `within(corner, corner)`: the entities whose middles are in a rectangle.
    Within,
    /// `every(kind)`: the entities of a kind, and of those that inherit from it.
    Every,
    /// `is_a(entity, kind)`: whether it is of that kind, or of one that inherits from it.
    IsA,
    /// `room`: the id of the room.
    Room,
    /// `turning`: how many degrees the player asks to turn in this tick.
    Turning,
    /// A spawn that is made at once, and gives the entity. It takes a kind, a place and a facing, and then the name and
    /// the value of each variable to set.
    SpawnNow,
    /// A text with values in it. It takes the text as written, and then each blank and its value.
    Fill,
    /// `wait(ticks)`. It takes those, the id of a [`Sequel`](crate::Sequel), and the locals for that.
    Wait,
    /// One that reads or changes the room.
    World(WorldCall),
    /// One about screens.
    Screen(ScreenCall),
}

/// A function of its arguments alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Maths {
    Abs,
    Sign,
    Floor,
    Min,
    Max,
    Length,
    Heading,
    Toward,
}

/// Who runs a call.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Callee {
    Maths(Maths),
    Builtin(Builtin),
    /// A place in the catalog's functions.
    Mod(usize),
}

/// What an argument must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parameter {
    /// A value of this type. For a name, a bare word will do.
    Of(Type),
    /// An entity, or what the room calls some entities and cells.
    Receiver,
    /// An entity or a vector.
    Spot,
    /// Text to show, or a number or a vector, whose value is shown.
    Words,
    /// A kind's name.
    Kind,
    /// A place, an entity, or what the room calls some cells.
    Cells,
    /// A text such as `#ff8000`, or a vector of red, green and blue.
    Colour,
    /// The word for one of a cell's surfaces.
    Surface,
    /// A tile property's name.
    TileProperty,
    /// The name of something that is defined outside the scripts.
    Outside(Mentioned),
}

/// What a script can name that scripts don't define.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mentioned {
    /// Entities or cells, by what the room calls them.
    Receiver,
    /// Entities alone.
    Entity,
    /// Lights.
    Light,
    /// A light that is added, and that others may then name.
    NewLight,
    /// A character of a room's legend.
    Mark,
    /// A texture, or a colour in its place.
    Texture,
    /// A cutscene.
    Cutscene,
    /// A dialogue.
    Dialogue,
    /// A sound, or music.
    Sound,
    /// A sprite.
    Sprite,
    /// A room.
    Room,
    /// A spawn of the room that was mentioned last.
    Spawn,
    /// Something that the player holds or presses.
    Action,
    /// A key that is asked for or taken.
    Key,
    /// One of the game's flags.
    Flag,
    /// A screen.
    Screen,
    /// A key or a button.
    Control,
}

/// How one of the language's own calls is written.
pub(crate) struct Form {
    pub(crate) name: &'static str,
    pub(crate) callee: Callee,
    pub(crate) parameters: &'static [Parameter],
    /// How many of the last parameters may be left out.
    pub(crate) optional: usize,
    pub(crate) result: Option<Type>,
}

impl Form {
    const fn optional(self, optional: usize) -> Self {
        Self { optional, ..self }
    }
}

const fn maths(name: &'static str, which: Maths, parameters: &'static [Parameter], result: Type) -> Form {
    Form { name, callee: Callee::Maths(which), parameters, optional: 0, result: Some(result) }
}

const fn function(
    name: &'static str,
    which: Builtin,
    parameters: &'static [Parameter],
    result: Type,
) -> Form {
    Form { result: Some(result), ..action(name, which, parameters) }
}

const fn action(name: &'static str, which: Builtin, parameters: &'static [Parameter]) -> Form {
    Form { name, callee: Callee::Builtin(which), parameters, optional: 0, result: None }
}

const NUMBER: Parameter = Parameter::Of(Type::Number);
const VECTOR: Parameter = Parameter::Of(Type::Vector);
const ENTITY: Parameter = Parameter::Of(Type::Entity);
const NAME: Parameter = Parameter::Of(Type::Name);

const fn named(what: Mentioned) -> Parameter {
    Parameter::Outside(what)
}

const ENTITIES: Type = Type::List(Element::Entity);

/// All of the language's own calls.
pub(crate) fn forms() -> impl Iterator<Item = &'static Form> {
    FORMS.iter().chain(world::FORMS).chain(screens::FORMS)
}

const FORMS: &[Form] = &[
    maths("abs", Maths::Abs, &[NUMBER], Type::Number),
    maths("sign", Maths::Sign, &[NUMBER], Type::Number),
    maths("floor", Maths::Floor, &[NUMBER], Type::Number),
    maths("min", Maths::Min, &[NUMBER, NUMBER], Type::Number),
    maths("max", Maths::Max, &[NUMBER, NUMBER], Type::Number),
    maths("heading", Maths::Heading, &[VECTOR], Type::Number),
    maths("toward", Maths::Toward, &[NUMBER, NUMBER], Type::Vector),
    function("random", Builtin::Random, &[NUMBER], Type::Number).optional(1),
    function("distance", Builtin::Distance, &[Parameter::Spot], Type::Number).optional(1),
    function("solid", Builtin::Solid, &[NUMBER, NUMBER, NUMBER], Type::Number),
    function("ahead", Builtin::Ahead, &[NUMBER], Type::Vector),
    function("named", Builtin::Named, &[named(Mentioned::Entity)], Type::Entity),
    function("count", Builtin::Count, &[Parameter::Kind], Type::Number),
    function("opening", Builtin::Opening, &[named(Mentioned::Receiver)], Type::Number),
    function("carries", Builtin::Carries, &[ENTITY], Type::Number),
    function("inside", Builtin::Inside, &[Parameter::TileProperty], Type::Number),
    function("has_key", Builtin::HasKey, &[named(Mentioned::Key)], Type::Number),
    function("won", Builtin::Won, &[], Type::Number),
    function("skill", Builtin::Skill, &[], Type::Number),
    function("peaceful", Builtin::Peaceful, &[], Type::Number),
    function("held", Builtin::Held, &[named(Mentioned::Action)], Type::Number),
    function("pressed", Builtin::Pressed, &[named(Mentioned::Action)], Type::Number),
    function("allowed", Builtin::Allowed, &[], Type::Number),
    function("nearby", Builtin::Nearby, &[Parameter::Spot, NUMBER], ENTITIES),
    function("within", Builtin::Within, &[VECTOR, VECTOR], ENTITIES),
    function("every", Builtin::Every, &[Parameter::Kind], ENTITIES),
    function("is_a", Builtin::IsA, &[ENTITY, Parameter::Kind], Type::Number),
    function("room", Builtin::Room, &[], Type::Name),
    function("turning", Builtin::Turning, &[], Type::Number),
    action("act", Builtin::Act, &[]),
    action("sound", Builtin::Sound, &[named(Mentioned::Sound), Parameter::Spot]).optional(1),
    action("music", Builtin::Music, &[named(Mentioned::Sound)]),
    action("cutscene", Builtin::Cutscene, &[named(Mentioned::Cutscene)]),
    action("dialogue", Builtin::Dialogue, &[named(Mentioned::Dialogue)]),
    action("travel", Builtin::Travel, &[named(Mentioned::Room), named(Mentioned::Spawn)]).optional(1),
    action("take_key", Builtin::TakeKey, &[named(Mentioned::Key)]),
    action("spawn", Builtin::Spawn, &[Parameter::Kind, VECTOR, NUMBER]).optional(2),
    action("remove", Builtin::Remove, &[ENTITY]).optional(1),
    action("damage", Builtin::Damage, &[ENTITY, NUMBER, NAME]).optional(1),
    action("teleport", Builtin::Teleport, &[ENTITY, VECTOR, NUMBER]).optional(1),
    action("attach", Builtin::Attach, &[ENTITY]),
    action("detach", Builtin::Detach, &[]),
    action("signal", Builtin::Signal, &[Parameter::Receiver, NAME]),
    action("open", Builtin::Open, &[Parameter::Receiver]),
    action("close", Builtin::Close, &[Parameter::Receiver]),
    action("light", Builtin::Light, &[named(Mentioned::Light), NUMBER]),
    action("toast", Builtin::Toast, &[Parameter::Words]),
    action("give_key", Builtin::GiveKey, &[NAME]),
    action("fade", Builtin::Fade, &[NUMBER]),
    action("clear", Builtin::Clear, &[]),
    action("win", Builtin::Win, &[]),
];
