//! What a project's `game.toml` says about how the game plays.

use std::sync::Arc;

use crate::reader::{Item, Table};
use crate::room::read_vars;
use crate::{Located, Name, SharedSequences, Source, Var};

/// The part of a `game.toml` that the simulation needs.
#[derive(Clone, Debug, Default)]
pub struct ProjectRules {
    /// Whether nothing may attack.
    pub peaceful: bool,
    /// What it changes of the player's variables.
    pub player: Vec<Var>,
    /// Its tables that are not the engine's. Some mod must declare each.
    pub tables: Vec<TuningTable>,
    /// The engine's own keys, to suggest in place of a table that no mod declares.
    pub own_keys: Vec<&'static str>,
    /// What the HUD shows, in order, unless that is left to the mods.
    pub hud: Option<Vec<Name>>,
    /// What players call keys, kinds and tile types, by their names.
    pub titles: Vec<(Name, Located<String>)>,
    /// The dialogues and cutscenes that every room has.
    pub sequences: SharedSequences,
    /// The files in its folder `screens`.
    pub screens: Vec<Arc<Source>>,
    /// The file, which those names point into.
    pub source: Option<Arc<Source>>,
}

impl ProjectRules {
    /// Reads its keys from the top table of this file, once every other reader has had its own.
    pub fn read(source: &Arc<Source>, top: &mut Table<'_>) -> Self {
        let peaceful = top.read("peaceful", Item::flag).unwrap_or(false);
        let player = top.get("player").map_or_else(Vec::new, read_vars);
        let hud = top.has("hud").then(|| top.each("hud", Item::name));
        let titled = top.get("titles").into_iter().flat_map(Item::entries);
        let titles = titled.filter_map(|item| Some((item.key_name(), item.located_text()?))).collect();
        let sequences = SharedSequences::read(top);
        let (others, own_keys) = top.take_other_tables();
        let table = |item: Item<'_>| TuningTable {
            name: item.key_name(),
            tunings: item.entries().map(Tuning::read).collect(),
        };
        let tables = others.into_iter().map(table).collect();
        Self {
            peaceful,
            player,
            tables,
            own_keys,
            hud,
            titles,
            sequences,
            screens: Vec::new(),
            source: Some(source.clone()),
        }
    }
}

/// A table such as `[weapons]`, whose entries are kinds.
#[derive(Clone, Debug)]
pub struct TuningTable {
    /// Its name.
    pub name: Name,
    /// Its entries.
    pub tunings: Vec<Tuning>,
}

/// Values that a project gives to a kind's variables, in place of its script's.
#[derive(Clone, Debug)]
pub struct Tuning {
    /// The kind.
    pub kind: Name,
    /// The kind that it is made from, if no script defines it.
    pub like: Option<Name>,
    /// The values, unless the entry is no table.
    pub vars: Option<Vec<Var>>,
}

impl Tuning {
    fn read(entry: Item<'_>) -> Self {
        let kind = entry.key_name();
        if !entry.raw().is_table() {
            return Self { kind, like: None, vars: None };
        }
        let like = entry.entries().find(|item| item.key.eq_ignore_ascii_case("like"));
        let mut vars = read_vars(entry);
        vars.retain(|var| *var.name != "like");
        Self { kind, like: like.and_then(Item::name), vars: Some(vars) }
    }
}
