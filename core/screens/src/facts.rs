//! What the engine tells screens besides what scripts hold: its values and its lists.

use gameplay_api::Type::{Entity, Name as Text, Number, Vector};
use gameplay_api::{Type, Value};

/// One of the engine's values.
#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    /// One that a script could hold.
    Value(Value),
    /// Words that are translated when they are shown.
    Text(String),
    /// Words that are shown as they are.
    Verbatim(String),
}

impl Fact {
    /// A number, a truth, a place or an entity.
    pub fn of(value: impl Into<Value>) -> Self {
        Self::Value(value.into())
    }

    /// Words that are still to be translated.
    pub fn text(words: impl Into<String>) -> Self {
        Self::Text(words.into())
    }
}

/// One element of one of the engine's lists, by field. A field that it lacks is zero, or empty.
pub type Row = Vec<(&'static str, Fact)>;

/// The engine's values. A `do` can read none, since a recording does not hold all that they come from.
pub const VALUES: &[(&str, Type)] = &[
    ("play.title", Text),
    ("play.time", Text),
    ("play.fault", Text),
    ("play.alive", Number),
    ("play.in_menu", Number),
    ("play.has_save", Number),
    ("play.exported", Number),
    ("play.pad", Number),
    ("room.title", Text),
    ("room.has_title", Number),
    ("room.ticks", Number),
    ("dialogue.speaker", Text),
    ("dialogue.text", Text),
    ("dialogue.choices", Number),
    ("cutscene.caption", Text),
    ("aim.usable", Number),
    ("aim.title", Text),
    ("aim.key", Text),
    ("aim.entity", Entity),
    ("sight.shown", Number),
    ("sight.mark", Number),
    ("map.zoom", Number),
    ("focus.help", Text),
    ("question.title", Text),
    ("question.warning", Text),
    ("last_save.about", Text),
    ("mods.count", Number),
    ("mods.problem", Text),
    ("settings.brightness", Number),
    ("settings.field_of_view", Number),
    ("settings.quality", Number),
    ("settings.render_scale", Number),
    ("settings.adapt_scale", Number),
    ("settings.vsync", Number),
    ("settings.full_screen", Number),
    ("settings.volume", Number),
    ("settings.effects_volume", Number),
    ("settings.music_volume", Number),
    ("settings.sensitivity", Number),
    ("settings.pad_sensitivity", Number),
    ("settings.dead_zone", Number),
    ("settings.invert_look", Number),
    ("settings.captions", Number),
    ("settings.sound_captions", Number),
    ("settings.reduced_flashes", Number),
    ("settings.head_bob", Number),
];

/// One of the engine's lists.
#[derive(Debug)]
pub struct List {
    /// What `each` calls it.
    pub name: &'static str,
    /// What each element has. The field with no name is the element itself.
    pub fields: &'static [(&'static str, Type)],
    /// Whether the simulation knows it, so that a button in it can have a `do`.
    pub is_of_game: bool,
}

const fn of_game(name: &'static str, fields: &'static [(&'static str, Type)]) -> List {
    List { name, fields, is_of_game: true }
}

const fn of_player(name: &'static str, fields: &'static [(&'static str, Type)]) -> List {
    List { name, fields, is_of_game: false }
}

const SAVE: &[(&str, Type)] =
    &[("label", Text), ("place", Text), ("about", Text), ("empty", Number), ("broken", Number)];

/// The engine's lists.
pub const LISTS: &[List] = &[
    of_game("entities", &[("", Entity)]),
    of_game("gauges", &[("name", Text), ("label", Text), ("value", Number), ("most", Number)]),
    of_game("keys", &[("name", Text), ("title", Text)]),
    of_game("locks", &[("key", Text), ("at", Vector)]),
    of_game("totals", &[("label", Text), ("value", Text)]),
    of_player("choices", &[("text", Text)]),
    of_player("toasts", &[("text", Text), ("ticks", Number)]),
    of_player("notices", &[("text", Text), ("lasting", Number)]),
    of_player("sounds", &[("text", Text), ("left", Number), ("right", Number)]),
    of_player("slots", SAVE),
    of_player("saves", SAVE),
    of_player(
        "settings",
        &[
            ("name", Text),
            ("heading", Text),
            ("label", Text),
            ("help", Text),
            ("value", Text),
            ("is_switch", Number),
            ("is_slider", Number),
            ("share", Number),
        ],
    ),
    of_player(
        "bindings",
        &[("label", Text), ("controls", Text), ("help", Text), ("waiting", Number), ("unset", Number)],
    ),
    of_player(
        "mods",
        &[("title", Text), ("about", Text), ("on", Number), ("native", Number), ("sandboxed", Number)],
    ),
];
