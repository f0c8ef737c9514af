//! The keys of a room as a whole.
#![allow(missing_docs, reason = "each key and section carries its own help")]

use embercast_scene::{ONE, Water};

use super::{Among, Amount, Key, Named, Names, Number, Section, Shaped, Surface, Text, Tint, Word};
use crate::{Colour, limits};

const fn amount(most: i32, usual: f64) -> Amount {
    Amount { number: Number::up_to(most, usual), on: usual }
}

const fn distance(usual: f64) -> Number {
    Number::up_to(limits::FOG_DISTANCE, usual).at_least(1.0)
}

pub const FORMAT: Key<Shaped> =
    Key::new("format", Shaped::Other("1"), "The version of the file's format.").or_else("1");
pub const NAME: Key<Text> =
    Key::new("name", Text, "What players call the room. Portals and commands use the file's name.")
        .or_else("The file's name");
pub const MUSIC: Key<Named> =
    Key::new("music", Named::any(Names::Sound), "What loops while the player is here.");
pub const LIGHTING: Key<Word> = Key::new(
    "lighting",
    Word(&["lit", "classic"]),
    "A classic room has no lights: things only darken with distance.",
)
.or_else("Lit, if it has a light or `ambient`");
pub const AMBIENT: Key<Tint> =
    Key::new("ambient", Tint(Colour::hex(0x30303a)), "The light that reaches everywhere.");
pub const DETAIL: Key<Among> = Key::new(
    "detail",
    Among { choices: &[1.0, 2.0, 4.0, 8.0], usual: 4.0 },
    "How many light cells lie along a cell's edge. More give sharper shadows.",
);
pub const BOUNCE: Key<Amount> =
    Key::new("bounce", amount(1, 0.5), "The share of their light that floors, ceilings and walls pass on.");
pub const CORNERS: Key<Amount> =
    Key::new("corners", amount(1, 0.4), "The share of its light that a surface loses in a corner.");
pub const GLOW: Key<Amount> = Key::new(
    "glow",
    amount(limits::LIGHT_INTENSITY, 1.0),
    "How strongly glowing textures light their surroundings.",
);
pub const SKY: Key<Surface> =
    Key::new("sky", Surface("sky"), "The panorama above cells that are open to the sky.");
pub const FOG: Key<Shaped> =
    Key::new("fog", Shaped::Other("A colour, or a [table](#fog)"), "What hides the distance.");
pub const WATER: Key<Shaped> =
    Key::new("water", Shaped::Other("A [table](#water)"), "How the room's water looks.")
        .or_else("Its defaults");
pub const GRID: Key<Shaped> = Key::new(
    "grid",
    Shaped::Other("Text, or a list of rows"),
    "One character for each cell, row by row from the north. White space is ignored.",
)
.required();
pub const LEGEND: Key<Shaped> = Key::new(
    "legend",
    Shaped::Other("A table of [cells](#a-cell)"),
    "What each character stands for. Built in are `#` for a wall, `.` for open ground, `D` for a door and `=` for glass.",
);
pub const LAYERS: Key<Shaped> = Key::new(
    "layer",
    Shaped::Other("A list of [layers](#a-layer)"),
    "More grids, which add keys to the cells below them.",
);
pub const STOREYS: Key<Shaped> = Key::new(
    "storey",
    Shaped::Other("A list of up to 16 [storeys](#a-storey)"),
    "The floors over the ground, from the lowest up.",
);
pub const SPAWNS: Key<Shaped> =
    Key::new("spawn", Shaped::Other("Named [spawns](#a-spawn)"), "Where the player may enter.").required();
pub const LIGHTS: Key<Shaped> =
    Key::new("light", Shaped::Other("A list of [lights](#a-light)"), "The room's own lights.");
pub const ENTITIES: Key<Shaped> = Key::new(
    "entity",
    Shaped::Other("A list of [entities](#an-entity)"),
    "What stands in the room, besides what its cells place.",
);
pub const PARTICLES: Key<Shaped> =
    Key::new("particles", Shaped::Other("A list of [sources](#particles)"), "What drifts in the air.");
pub const CUTSCENES: Key<Shaped> =
    Key::new("cutscene", Shaped::Other("Named [cutscenes](#a-cutscene)"), "Flights of the camera.");
pub const DIALOGUES: Key<Shaped> =
    Key::new("dialogue", Shaped::Other("Named [dialogues](#a-dialogue)"), "Pages of text, and choices.");
pub const SCRIPTS: Key<Shaped> = Key::new(
    "scripts",
    Shaped::Other("A list of files"),
    "The scripts of a room that plays by itself, which lie beside it.",
);
pub const TEST: Key<Shaped> =
    Key::new("test", Shaped::Other("A [table](#a-test)"), "Makes the room a scenario.");

pub static ROOM: Section = Section {
    title: "A room",
    about: "These stand at the top of the file, above the first `[heading]`.",
    groups: &[
        ("General", &[&FORMAT, &NAME, &MUSIC]),
        ("Light and sky", &[&LIGHTING, &AMBIENT, &DETAIL, &BOUNCE, &CORNERS, &GLOW, &SKY, &FOG, &WATER]),
        (
            "Contents",
            &[
                &GRID, &LEGEND, &LAYERS, &STOREYS, &SPAWNS, &LIGHTS, &ENTITIES, &PARTICLES, &CUTSCENES,
                &DIALOGUES, &SCRIPTS, &TEST,
            ],
        ),
    ],
};

pub const LAYER_LEGEND: Key<Shaped> = Key::new(
    "legend",
    Shaped::Other("A table of [cells](#a-cell)"),
    "The keys that each character adds. `.` adds none.",
);

pub static LAYER: Section = Section {
    title: "A layer",
    about: "Each `[[layer]]` is as large as the room's grid. Where it gives a key that the cell below has, the layer's counts, but a layer's shapes are added to the cell's.",
    groups: &[("General", &[&GRID, &LAYER_LEGEND])],
};

pub const STOREY_Z: Key<Number> = Key::new(
    "z",
    Number::up_to(limits::HEIGHT_WITH_STOREYS, 1.5).at_least(-limits::HEIGHT as f64),
    "The height of its floor.",
)
.required();
pub const THICKNESS: Key<Number> = Key::new(
    "thickness",
    Number::up_to(limits::HEIGHT, 0.125).at_least(0.01),
    "How far below `z` it cuts off what is under it.",
);
pub const STOREY_LEGEND: Key<Shaped> = Key::new(
    "legend",
    Shaped::Other("A table of [cells](#a-cell)"),
    "Characters that it adds to the room's legend, or gives another meaning. `_` is a hole.",
);
pub const STOREY_LAYERS: Key<Shaped> = Key::new(
    "layer",
    Shaped::Other("A list of [layers](#a-layer)"),
    "Each `[[storey.layer]]` adds keys to this storey's cells.",
);

pub static STOREY: Section = Section {
    title: "A storey",
    about: "Each `[[storey]]` is a [floor over the ground](storeys.md), as large as the room's grid. The first is storey 1.",
    groups: &[("General", &[&STOREY_Z, &THICKNESS, &GRID, &STOREY_LEGEND, &STOREY_LAYERS])],
};

pub const FOG_COLOUR: Key<Tint> = Key::new(
    "color",
    Tint(Colour::hex(0x808890)),
    "The fog's colour. There is no fog until this or its distance is set.",
);
pub const FOG_DISTANCE: Key<Number> =
    Key::new("distance", distance(32.0), "How far off only the fog is left.");

pub static FOG_TABLE: Section = Section {
    title: "Fog",
    about: "These are the keys of `fog = { … }`.",
    groups: &[("Air", &[&FOG_COLOUR, &FOG_DISTANCE])],
};

pub const SURFACE: Key<Surface> = Key::new(
    "surface",
    Surface("water"),
    "The water's surface. A texture with no transparency is made 59% opaque.",
);
pub const MURK_COLOUR: Key<Tint> = Key::new(
    "color",
    Tint(Water::MURK.colour),
    "The fog while the eye is under water. It tints even what is nearest.",
);
pub const MURK_DISTANCE: Key<Number> =
    Key::new("distance", distance((Water::MURK.distance / ONE) as f64), "How far off only that fog is left.");

pub static WATER_TABLE: Section = Section {
    title: "Water",
    about: "These are the keys of the room's `water = { … }`.",
    groups: &[("Water", &[&SURFACE, &MURK_COLOUR, &MURK_DISTANCE])],
};

pub const INPUT: Key<Shaped> = Key::new(
    "input",
    Shaped::Other("Text, or a list of lines"),
    "What is played, written as in an input file.",
)
.required();
pub const EXPECT: Key<Shaped> =
    Key::new("expect", Shaped::Other("A list of conditions"), "What must hold at the end.");
pub const FORBID: Key<Shaped> = Key::new(
    "forbid",
    Shaped::Other("A [table](#what-a-test-forbids)"),
    "What must never happen on the way.",
);

pub static TEST_TABLE: Section = Section {
    title: "A test",
    about: "A room with a `[test]` is a [scenario](behaviours.md#scenario-tests).",
    groups: &[("General", &[&INPUT, &EXPECT, &FORBID])],
};

pub const CELLS: Key<Shaped> = Key::new(
    "cells",
    Shaped::Other("A list of `[column, row]` or `[column, row, storey]`"),
    "The cells that must not be entered.",
);
pub const STATES: Key<Shaped> =
    Key::new("states", Shaped::Other("A list of states"), "The states that must not be taken.");
pub const TRANSITIONS: Key<Shaped> = Key::new(
    "transitions",
    Shaped::Other("A list such as `['walk -> fall']`"),
    "The transitions that must not be taken.",
);
pub const WITHIN: Key<Shaped> = Key::new(
    "within",
    Shaped::Other("A list of `[column, row]` or `[column, row, storey]`"),
    "The states and transitions are forbidden only in these cells.",
)
.or_else("Everywhere");

pub static FORBID_TABLE: Section = Section {
    title: "What a test forbids",
    about: "These are the keys of a test's `forbid = { … }`.",
    groups: &[("General", &[&CELLS, &STATES, &TRANSITIONS, &WITHIN])],
};
