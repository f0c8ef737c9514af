//! The keys of what a room places on its grid, and those that many tables share.
#![allow(missing_docs, reason = "each key and section carries its own help")]

use super::{
    Amount, Direction, Flag, Key, Named, Names, Number, Section, Shaped, Surface, TRANSFORM, Text, Tint,
    WIRING, Word,
};
use crate::{Colour, Look, limits};

/// The longest that a light's swell or a particle's life may be, in seconds.
const AN_HOUR: i32 = 3600;

pub const AT: Key<Shaped> =
    Key::new("at", Shaped::Place, "Its place. `[2.5, 1.5]` is the middle of column 2, row 1.").required();
pub const Z: Key<Number> = Key::new("z", Number::height(0.0), "Its height.").or_else("The floor's");
pub const STOREY: Key<Number> = Key::new(
    "storey",
    Number::up_to(limits::STOREYS as i32, 0.0).whole(),
    "The [storey](storeys.md) that it is on, from whose floor its `z` counts. The ground is 0.",
);
pub const FACING: Key<Direction> = Key::new("facing", Direction, "The way that it faces.");
pub const IF: Key<Text> =
    Key::new("if", Text, "A [condition](wiring.md) that must hold for it to act.").or_else("Always");
pub const DO: Key<Shaped> =
    Key::new("do", Shaped::Actions, "The [actions](wiring.md) that it takes, such as `open(vault)`.")
        .or_else("Nothing");
pub const TITLE: Key<Text> =
    Key::new("title", Text, "What players call it.").or_else("See [titles](wiring.md#titles)");
pub const VARS: Key<Shaped> = Key::new(
    "vars",
    Shaped::Other("A table"),
    "Values for its script's variables or its tile's fields, in the script's units of 64 to a cell.",
);

pub static SPAWN: Section = Section {
    title: "A spawn",
    about: "`[spawn.NAME]` is a place where the player enters. A game starts at `start`, or else at the first. One inside something solid is an error.",
    groups: &[(TRANSFORM, &[&AT, &STOREY, &Z, &FACING])],
};

pub const COLOUR: Key<Tint> = Key::new("color", Tint(Colour::WHITE), "The light's colour.");
pub const RADIUS: Key<Number> =
    Key::new("radius", Number::up_to(limits::LIGHT_RADIUS, 6.0), "How far off it has faded to nothing.");
pub const INTENSITY: Key<Number> =
    Key::new("intensity", Number::up_to(limits::LIGHT_INTENSITY, 1.0), "What its colour is multiplied by.");
pub const FLICKER: Key<Amount> = Key::new(
    "flicker",
    Amount { number: Number::up_to(1, 0.0), on: 0.25 },
    "The share of it that wavers like a flame.",
);
pub const PULSE: Key<Amount> = Key::new(
    "pulse",
    Amount { number: Number::up_to(AN_HOUR, 0.0), on: 2.0 },
    "The seconds from one swell to the next.",
);
pub const LIGHT_NAME: Key<Named> = Key::new("name", Named::any(Names::Anything), "What actions call it.");
pub const LIGHT_Z: Key<Number> =
    Key::new("z", Number::height(0.75), "Its height.").or_else("Three quarters of a cell above the floor");

pub static LIGHT: Section = Section {
    title: "A light",
    about: "Each `[[light]]` is baked into the room, with shadows.",
    groups: &[
        ("General", &[&COLOUR, &RADIUS, &INTENSITY, &FLICKER, &PULSE, &LIGHT_NAME]),
        (TRANSFORM, &[&AT, &STOREY, &LIGHT_Z]),
    ],
};

pub const KIND: Key<Named> = Key::new("kind", Named::any(Names::Kind), "What it is.").required();
pub const ENTITY_NAME: Key<Named> =
    Key::new("name", Named::any(Names::Anything), "What links and actions call it.");
pub const SPRITE: Key<Named> =
    Key::new("sprite", Named::any(Names::Sprite), "How it looks.").or_else("Its kind's");
pub const LOOK: Key<Word> =
    Key::new("look", Word(Look::WORDS), "How it is [drawn](behaviours.md#looks).").or_else("Its kind's");
pub const BOX_SIDE: Key<Surface> =
    Key::new("side", Surface(""), "The four sides of a `box`, which needs it.").with(LOOK.name);
pub const LID: Key<Surface> = Key::new("lid", Surface(""), "The top and the underside of a `box`.")
    .with(LOOK.name)
    .or_else("Its `side`");
pub const SHADOW: Key<Flag> =
    Key::new("shadow", Flag(true), "Whether it casts a soft shadow on the floor.").or_else("Its kind's");
pub const HEALTH: Key<Number> =
    Key::new("health", Number::up_to(i32::MAX, 0.0), "Its health. 0 means its kind's.").or_else("Its kind's");
pub const LINK: Key<Named> =
    Key::new("link", Named::any(Names::Entity), "The entity that it is attached or linked to.");
pub const KEY: Key<Named> = Key::new("key", Named::any(Names::Anything), "Which key it is, if it is one.");
pub const ENTITY_Z: Key<Number> = Key::new("z", Number::height(0.0), "The height of its feet.")
    .or_else("On the floor, or on what was placed there before it");
pub const SCALE: Key<Number> = Key::new(
    "scale",
    Number::up_to(limits::SCALE, 1.0),
    "Its size, against its kind's. Above 1 it enlarges the body too, but not an enemy's or a barrel's. 0 means 1.",
);

pub static ENTITY: Section = Section {
    title: "An entity",
    about: "Each `[[entity]]` is a thing or a creature.",
    groups: &[
        ("General", &[&KIND, &ENTITY_NAME, &TITLE, &SPRITE, &HEALTH, &LINK, &KEY, &VARS]),
        ("Look", &[&LOOK, &BOX_SIDE, &LID, &SHADOW]),
        (TRANSFORM, &[&AT, &STOREY, &ENTITY_Z, &FACING, &SCALE]),
        (WIRING, &[&IF, &DO]),
    ],
};

pub const PARTICLE_SPRITE: Key<Named> = Key::new(
    "sprite",
    Named { of: Names::Sprite, usual: "ember" },
    "What each particle is. It plays `idle` once in its life.",
);
pub const COUNT: Key<Number> =
    Key::new("count", Number::up_to(limits::PARTICLES, 12.0).whole(), "How many are in the air at once.");
pub const SECONDS: Key<Number> =
    Key::new("seconds", Number::up_to(AN_HOUR, 2.0).at_least(0.1), "How long each lives.");
pub const RISE: Key<Number> =
    Key::new("rise", Number::height(1.0), "How far each climbs in its life. It falls if this is negative.");
pub const SPREAD: Key<Number> = Key::new(
    "spread",
    Number::up_to(limits::HEIGHT, 0.15),
    "How far from `at` each may start, and how much farther it may drift.",
);

pub static PARTICLES: Section = Section {
    title: "Particles",
    about: "Each `[[particles]]` keeps some sprites in the air. They are only seen, and change no save or recording.",
    groups: &[
        ("General", &[&PARTICLE_SPRITE, &COUNT, &SECONDS, &RISE, &SPREAD]),
        (TRANSFORM, &[&AT, &STOREY, &Z]),
    ],
};
