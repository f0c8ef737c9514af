//! The loaded mods, and all that they declare. Whoever opens their libraries hands each one over, in order.
#![allow(unsafe_code)]

mod callback;
mod declared;
mod entry;
mod input;
pub(crate) mod loading;
pub(crate) mod raw;
mod registry;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

pub use callback::Guest;
pub(crate) use callback::{Callback, Code};
pub(crate) use declared::Role;
pub use declared::{KindTable, Report};
use embercast_script::{Catalog, Declared, HudItem, ModScripts};
use embercast_world::Source;
pub use entry::{Declare, EntryError, ModEntry, WrongAbi, check_abi};
use gameplay_api::abi::EcCallback;
pub use loading::while_loading;
pub use registry::Refusal;

use crate::Action;

/// A loaded mod.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModInfo {
    /// Its id.
    pub id: String,
    /// Its own version.
    pub version: String,
    /// Its library, or its folder if it has only scripts and art; none if it is built in.
    pub path: Option<PathBuf>,
}

/// The callbacks of a tile behaviour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileCallbacks {
    pub(crate) enter: Callback,
    pub(crate) stay: Callback,
    pub(crate) leave: Callback,
    pub(crate) used: Callback,
    pub(crate) shot: Callback,
    pub(crate) signal: Callback,
    pub(crate) tick: Callback,
}

/// The callbacks of a damage hook.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DamageCallbacks {
    pub(crate) before: Callback,
    pub(crate) after: Callback,
}

/// The loaded mods, and all that they declare. Each list of callbacks is in the order of the catalog's.
#[derive(Clone, Debug, Default)]
pub struct Mods {
    loaded: Vec<ModInfo>,
    pub(crate) catalog: Catalog,
    /// Those whose code is not native, each with the place of its mod.
    pub(crate) guests: Vec<(usize, Arc<dyn Guest>)>,
    /// Think, and react.
    pub(crate) controllers: Vec<[Callback; 2]>,
    pub(crate) behaviours: Vec<TileCallbacks>,
    pub(crate) functions: Vec<Callback>,
    /// Each with its mod.
    pub(crate) game_ticks: Vec<(usize, Callback)>,
    pub(crate) damage_hooks: Vec<DamageCallbacks>,
    pub(crate) reports: Vec<Report>,
    pub(crate) sight: Option<HudItem>,
    /// In the order of loading, each with the place of its mod, if it has one.
    pub(crate) screens: Vec<(Option<usize>, Arc<Source>)>,
    kind_tables: Vec<KindTable>,
    roles: BTreeMap<Role, String>,
    /// Arrive, and depart.
    pub(crate) room_hooks: Vec<[Callback; 2]>,
    /// The places of those that tell storeys apart.
    pub(crate) knowing_storeys: Vec<usize>,
    pub(crate) removed: input::Removed,
    /// The name of each input action that a script adds, where it is written.
    written_actions: Vec<embercast_screens::Borrowing>,
    /// The same mods before scripts changed their input actions, if any did.
    as_loaded: Option<Arc<Mods>>,
}

impl Mods {
    /// These mods and one more, whose `declare` it runs. `needs` are the ids of earlier ones, and `scripts` those in its folder.
    pub fn with(
        mut self,
        info: ModInfo,
        needs: &[&str],
        declare: Option<Declare>,
        scripts: Vec<Arc<Source>>,
    ) -> Result<Self, Refusal> {
        let place = self.loaded.len();
        let needed = self.catalog.mods.iter().filter(|other| needs.contains(&other.id.as_str()));
        let mut sees: Vec<usize> = needed.flat_map(|other| other.sees.clone()).chain([place]).collect();
        sees.sort_unstable();
        sees.dedup();
        self.catalog.mods.push(ModScripts { id: info.id.clone(), sees, scripts: Vec::new() });
        if let Some(declare) = declare {
            let what = format!("mod `{}`, in its `declare`", info.id);
            self = while_loading(&what, || registry::collect(self, declare))?;
        }
        let Catalog { mods, controllers, behaviours, functions, .. } = &mut self.catalog;
        inherit_fields(controllers.iter_mut().collect(), mods);
        inherit_fields(behaviours.iter_mut().collect(), mods);
        inherit_fields(functions.iter_mut().map(|(declared, _)| declared).collect(), mods);
        mods[place].scripts.extend(scripts);
        self.loaded.push(info);
        Ok(self)
    }

    /// These mods, with more screens for the last of them. Before the first, they are what a game falls back on.
    pub fn with_screens(mut self, screens: Vec<Arc<Source>>) -> Self {
        let owner = self.loaded.len().checked_sub(1);
        self.screens.extend(screens.into_iter().map(|source| (owner, source)));
        self
    }

    /// The screens of the mod with this id.
    pub fn screens_of(&self, id: &str) -> impl Iterator<Item = &Arc<Source>> {
        let place = self.loaded.iter().position(|loaded| loaded.id == id);
        self.screens
            .iter()
            .filter(move |(owner, _)| owner.is_some() && *owner == place)
            .map(|(_, source)| source)
    }

    /// The mods, in the order of loading.
    pub fn list(&self) -> &[ModInfo] {
        &self.loaded
    }

    /// The scripts of the mod with this id: its library's, and then its folder's.
    pub fn scripts_of(&self, id: &str) -> &[Arc<Source>] {
        self.catalog.mods.iter().find(|loaded| loaded.id == id).map_or(&[], |loaded| &loaded.scripts)
    }

    /// The tables that mods add to `game.toml`.
    pub fn kind_tables(&self) -> &[KindTable] {
        &self.kind_tables
    }

    /// A callback as the last of these mods has declared it.
    fn callback(&self, declared: EcCallback) -> Callback {
        let is_guest = self.guests.last().is_some_and(|(owner, _)| owner + 1 == self.catalog.mods.len());
        let guest = self.guests.len().saturating_sub(1) as u32;
        declared.map(|address| {
            if is_guest {
                Code::Guest { guest, number: address as usize as u32 }
            } else {
                Code::Native(address)
            }
        })
    }

    /// Whether the mod with this id runs in a sandbox.
    pub fn is_sandboxed(&self, id: &str) -> bool {
        self.guests.iter().any(|(owner, _)| self.loaded[*owner].id == id)
    }

    /// The name of the field or the tile type to which a mod has given a role.
    pub(crate) fn role(&self, role: Role) -> Option<&str> {
        self.roles.get(&role).map(String::as_str)
    }

    /// Every action, the engine's and then the mods', with its word in an input file.
    pub fn actions(&self) -> impl Iterator<Item = (&str, Action)> + Clone {
        Action::all(self.catalog.actions.iter().map(|action| (action.name.as_str(), action.bit)))
    }

    /// The actions that mods add: each one's word, its name for players, and the controls that it starts on.
    pub fn added_actions(&self) -> impl Iterator<Item = [&str; 3]> {
        self.catalog.actions.iter().map(|action| [&*action.name, &action.label, &action.controls])
    }
}

/// Gives each thing of the last of these mods the fields of all that it replaces, after its own, so that the scripts
/// which set those still hold.
fn inherit_fields(mut all: Vec<&mut Declared>, mods: &[ModScripts]) {
    let place = mods.len() - 1;
    let first_own = all.partition_point(|declared| declared.owner < place);
    let (earlier, own) = all.split_at_mut(first_own);
    for new in own {
        let namesakes: Vec<&Declared> =
            earlier.iter().map(|old| &**old).filter(|old| old.name == new.name).collect();
        // It also replaces whatever has replaced the one that it needs.
        let is_replaced = |old: &&&Declared| {
            let is_needed_by = |user: usize, root: &Declared| mods[user].sees.contains(&root.owner);
            namesakes.iter().any(|root| is_needed_by(place, root) && is_needed_by(old.owner, root))
        };
        for field in namesakes.iter().rev().filter(is_replaced).flat_map(|old| &old.fields) {
            if new.fields.iter().all(|own| own.name != field.name) {
                new.fields.push(field.clone());
            }
        }
    }
}
