//! What a project's `game.toml` says about how the game plays.

use std::sync::Arc;

use crate::reader::{Item, Table};
use crate::room::read_vars;
use crate::{Name, Source, Var};

/// The part of a `game.toml` that the simulation needs.
#[derive(Clone, Debug, Default)]
pub struct ProjectRules {
    /// Whether the game has no weapons and nothing attacks.
    pub peaceful: bool,
    /// What it changes of the player, and of each weapon.
    pub tunings: Vec<Tuning>,
    /// What the HUD shows, in order, unless that is left to the mods.
    pub hud: Option<Vec<Name>>,
    /// The file, which those names point into.
    pub source: Option<Arc<Source>>,
}

impl ProjectRules {
    /// Reads its keys from the top table of this file.
    pub fn read(source: &Arc<Source>, top: &mut Table<'_>) -> Self {
        let peaceful = top.read("peaceful", Item::flag).unwrap_or(false);
        let weapons = top.get("weapons").into_iter().flat_map(Item::entries);
        let mut tunings: Vec<Tuning> = weapons.map(|it| Tuning::read(Some(it.key_name()), it)).collect();
        tunings.extend(top.get("player").map(|it| Tuning::read(None, it)));
        let hud = top.has("hud").then(|| top.each("hud", Item::name));
        Self { peaceful, tunings, hud, source: Some(source.clone()) }
    }
}

/// Values that a project gives to a kind's variables, in place of its script's.
#[derive(Clone, Debug)]
pub struct Tuning {
    /// The kind. The player's has no name here.
    pub kind: Option<Name>,
    /// The kind that it is made from, if no script defines it.
    pub like: Option<Name>,
    /// The values.
    pub vars: Vec<Var>,
}

impl Tuning {
    fn read(kind: Option<Name>, table: Item<'_>) -> Self {
        let like = table.entries().find(|item| kind.is_some() && item.key.eq_ignore_ascii_case("like"));
        let mut vars = if table.raw().is_table() { read_vars(table) } else { Vec::new() };
        vars.retain(|var| like.is_none() || *var.name != "like");
        Self { kind, like: like.and_then(Item::name), vars }
    }
}
