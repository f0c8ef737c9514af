//! The keys of cutscenes and dialogues.
#![allow(missing_docs, reason = "each key and section carries its own help")]

use super::things::{DO, IF, STOREY, Z};
use super::{Direction, Flag, Key, Named, Names, Number, Section, Shaped, TRANSFORM, Text, WIRING};
use crate::limits;

pub const PATH: Key<Shaped> =
    Key::new("path", Shaped::Other("A list of [marks](#a-mark)"), "Where the camera goes.").required();
pub const SMOOTH: Key<Flag> = Key::new(
    "smooth",
    Flag(false),
    "Whether the camera curves through its marks, and starts and ends at rest.",
);
pub const STAY: Key<Flag> = Key::new(
    "stay",
    Flag(false),
    "Whether the player stays where he was, and doesn't take the camera's place.",
);

pub static CUTSCENE: Section = Section {
    title: "A cutscene",
    about: "`[cutscene.NAME]` is a [flight of the camera](wiring.md#cutscenes). It plays only while its `if` holds, and its `do` is done at its end.",
    groups: &[("General", &[&PATH, &SMOOTH, &STAY]), (WIRING, &[&IF, &DO])],
};

pub const TICK: Key<Number> = Key::new(
    "tick",
    Number::up_to(limits::CUTSCENE_TICKS as i32, 0.0).whole(),
    "When the camera is here. There are 60 ticks in a second.",
)
.required();
pub const CAPTION: Key<Text> = Key::new("caption", Text, "What shows until the next mark.");
pub const SOUND: Key<Named> = Key::new("sound", Named::any(Names::Sound), "What is heard here.");
pub const FADE: Key<Number> = Key::new("fade", Number::up_to(1, 0.0), "How dark the picture is.");
pub const AT: Key<Shaped> =
    Key::new("at", Shaped::Place, "Where the player's feet would be.").or_else("The last mark's");
pub const FACING: Key<Direction> =
    Key::new("facing", Direction, "The way that the camera faces.").or_else("The last mark's");
pub const LOOK: Key<Number> =
    Key::new("look", Number::either_way(limits::PITCH, 0.0), "How many degrees it looks up.");

pub static MARK: Section = Section {
    title: "A mark",
    about: "A mark is where a cutscene's camera is at one tick. Its `do` is done there, or when the cutscene is skipped.",
    groups: &[
        ("General", &[&TICK, &CAPTION, &SOUND, &FADE]),
        (TRANSFORM, &[&AT, &STOREY, &Z, &FACING, &LOOK]),
        (WIRING, &[&IF, &DO]),
    ],
};

pub const SPEAKER: Key<Text> = Key::new("speaker", Text, "Who speaks.");
pub const PAGES: Key<Shaped> =
    Key::new("pages", Shaped::Other("A list of [pages](#a-page-or-a-choice)"), "What is said.").required();
pub const CHOICES: Key<Shaped> = Key::new(
    "choices",
    Shaped::Other("A list of up to nine [choices](#a-page-or-a-choice)"),
    "What is offered with the last page.",
);

pub static DIALOGUE: Section = Section {
    title: "A dialogue",
    about: "`[dialogue.NAME]` is a [talk](wiring.md#dialogue). It opens only while its `if` holds, and its `do` is done when it closes.",
    groups: &[("General", &[&SPEAKER, &PAGES, &CHOICES]), (WIRING, &[&IF, &DO])],
};

pub const TEXT: Key<Text> = Key::new("text", Text, "What is said, or what the player answers.").required();
pub const LINE_SPEAKER: Key<Text> =
    Key::new("speaker", Text, "Who speaks this page.").or_else("The dialogue's");

pub static LINE: Section = Section {
    title: "A page or a choice",
    about: "Each is a text alone, or a table. It shows only while its `if` holds, and its `do` is done when the page is turned or the choice is taken.",
    groups: &[("General", &[&TEXT, &LINE_SPEAKER]), (WIRING, &[&IF, &DO])],
};
