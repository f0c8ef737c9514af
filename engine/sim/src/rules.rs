//! The mods and the scripts of a game, checked together.

use std::collections::BTreeMap;
use std::sync::Arc;

use embercast_script::{Kind, Program};
use embercast_world::{Problem, Problems, Source};
use gameplay_api::{Name, Value};

use crate::Mods;
use crate::world::Actor;

/// The kind that the player is.
const HERO: &str = "hero";

/// All that can be in a room: kinds, tile types, and the mods behind them.
#[derive(Debug)]
pub struct Rules {
    pub(crate) mods: Arc<Mods>,
    pub(crate) program: Program,
    /// The player's place in the program's kinds.
    pub(crate) hero: usize,
    kinds: BTreeMap<Name, usize>,
}

impl Rules {
    /// Checks the mods' scripts and then a project's, or finds every mistake in them.
    pub fn new(mods: &Arc<Mods>, scripts: &[Arc<Source>]) -> Result<Arc<Self>, Problems> {
        let program = Program::compile(&mods.catalog, scripts)?;
        let kinds: BTreeMap<_, _> =
            program.kind_names.iter().map(|(name, kind)| (Name::of(name), *kind)).collect();
        let Some(&hero) = kinds.get(&Name::of(HERO)) else {
            return Err(Problem::in_file(
                "mods",
                format!("no mod or script has a kind `{HERO}`, for the player"),
            )
            .into());
        };
        Ok(Arc::new(Self { mods: mods.clone(), program, hero, kinds }))
    }

    /// The mods.
    pub fn mods(&self) -> &Arc<Mods> {
        &self.mods
    }

    /// The names of the kinds that a room can place.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        bare(&self.program.kind_names)
    }

    /// The names of the tile types that a room can use.
    pub fn tiles(&self) -> impl Iterator<Item = &str> {
        bare(&self.program.tile_names)
    }

    /// The names of the controllers that a script can use.
    pub fn controllers(&self) -> impl Iterator<Item = &str> {
        self.mods.catalog.controllers.iter().map(|declared| declared.name.as_str())
    }

    #[inline]
    pub(crate) fn kind(&self, index: usize) -> &Kind {
        &self.program.kinds[index]
    }

    /// An entity's variable, by its name in the script.
    pub(crate) fn variable(&self, actor: &Actor, name: &str) -> Option<Value> {
        let field =
            self.kind(actor.kind).variables.iter().find(|field| self.program.field(**field).name == name)?;
        actor.field(self, *field)
    }

    pub(crate) fn kind_named(&self, name: Name) -> Option<usize> {
        self.kinds.get(&name).copied()
    }
}

/// The names that have no mod's id in them.
fn bare(names: &BTreeMap<String, usize>) -> impl Iterator<Item = &str> {
    names.keys().map(String::as_str).filter(|name| !name.contains(':'))
}
