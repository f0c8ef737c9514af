//! What the names in one script mean: its variables, its locals and its functions.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use embercast_world::Source;
use gameplay_api::{Name, Type};

use super::Site;
use crate::parse::{self, Body, Renaming, Word};
use crate::program::{Callable, Heading};
use crate::{FieldId, RoomName, Setting};

/// What the names of the game's variables start with.
pub(super) const GAME_PREFIX: &str = "game.";

/// Whose script an expression is in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner<'a> {
    Kind,
    Tile,
    /// Nobody's: it stands in a room, which has entities with these names.
    Room(&'a BTreeSet<&'a str>),
}

/// A function's parameter, or what a `let`, a `for` or a trigger declares.
#[derive(Clone)]
pub(super) struct Local {
    pub(super) name: String,
    pub(super) ty: Type,
    /// Whether it can't be set.
    pub(super) is_fixed: bool,
}

/// What a script's own names mean, and what checking it has found it to need.
pub(super) struct Scope<'a> {
    pub(super) owner: Owner<'a>,
    pub(super) fields: BTreeMap<String, FieldId>,
    /// Pairs of fields with one name, of which it needs both and can have one.
    pub(super) clashes: BTreeSet<[FieldId; 2]>,
    pub(super) settings: Vec<Setting>,
    pub(super) variables: Vec<FieldId>,
    pub(super) kept: Vec<FieldId>,
    pub(super) retained: Vec<FieldId>,
    pub(super) acts: bool,
    pub(super) spawns: Vec<Name>,
    pub(super) sprites: Vec<Name>,
    pub(super) room_names: Vec<RoomName>,
    /// What tells its waits from those of other scripts that read the same.
    pub(super) label: String,
    /// Whether it is the game's script, in which a variable's name may go without `game.`.
    pub(super) is_game: bool,
    pub(super) functions: Functions,
    pub(super) renamings: Vec<Renaming>,
    /// Those in scope here, in the order of their slots.
    pub(super) locals: Vec<Local>,
    /// The slots of those that have been read.
    pub(super) locals_read: BTreeSet<usize>,
    /// How many loops lie round this place.
    pub(super) loops: usize,
    /// What the function that is being checked returns.
    pub(super) result: Option<Type>,
    /// The greatest depth of the functions that have been called.
    pub(super) call_depth: usize,
    /// Whether anything so far changes the game, or draws a random number.
    pub(super) changes: bool,
    /// Whether a `wait` comes before this place in its list of actions.
    pub(super) has_waited: bool,
}

impl<'a> Scope<'a> {
    pub(super) fn new(owner: Owner<'a>, label: &str) -> Self {
        Self {
            owner,
            fields: BTreeMap::new(),
            clashes: BTreeSet::new(),
            settings: Vec::new(),
            variables: Vec::new(),
            kept: Vec::new(),
            retained: Vec::new(),
            acts: false,
            spawns: Vec::new(),
            sprites: Vec::new(),
            room_names: Vec::new(),
            label: label.to_owned(),
            is_game: false,
            functions: Functions::default(),
            renamings: Vec::new(),
            locals: Vec::new(),
            locals_read: BTreeSet::new(),
            loops: 0,
            result: None,
            call_depth: 0,
            changes: false,
            has_waited: false,
        }
    }

    /// What a variable that its script declares is called everywhere.
    pub(super) fn full_name(&self, name: &Word) -> Word {
        let prefix = if self.is_game { GAME_PREFIX } else { "" };
        Word { value: format!("{prefix}{}", name.value), span: name.span.clone() }
    }

    pub(super) fn sorted_fields(&self) -> Vec<FieldId> {
        let mut fields: Vec<FieldId> = self.fields.values().copied().collect();
        fields.sort();
        fields
    }
}

/// Some functions by name: those of one kind or tile type, or those that stand outside any.
/// Those of one name are in the order of loading, and each is another mod's.
#[derive(Default)]
pub(super) struct Functions(pub(super) BTreeMap<String, Vec<Entry>>);

pub(super) struct Entry {
    pub(super) heading: Heading,
    pub(super) progress: Progress,
}

pub(super) enum Progress {
    Written(Arc<Source>, Arc<parse::Function>),
    BeingChecked,
    Wrong,
    Checked(Arc<Callable>),
}

impl Functions {
    /// Those that have been checked already.
    pub(super) fn of(checked: &BTreeMap<String, Vec<(Heading, Arc<Callable>)>>) -> Self {
        let entry = |(heading, function): &(Heading, Arc<Callable>)| Entry {
            heading: heading.clone(),
            progress: Progress::Checked(function.clone()),
        };
        Self(checked.iter().map(|(name, all)| (name.clone(), all.iter().map(entry).collect())).collect())
    }

    /// Adds one, and gives whether it takes the place of one that the same mod has of that name.
    pub(super) fn add(&mut self, site: Site, function: &Arc<parse::Function>) -> bool {
        let namesakes = self.0.entry(function.name.value.clone()).or_default();
        let earlier = namesakes.iter().position(|entry| entry.heading.owner == site.owner);
        let is_repeated = earlier.map(|place| namesakes.remove(place)).is_some();
        let heading = Heading {
            owner: site.owner,
            parameters: function.parameters.iter().map(|(_, ty)| *ty).collect(),
            has_result: !matches!(function.body, Body::Actions(None, _)),
        };
        namesakes.push(Entry { heading, progress: Progress::Written(site.source.clone(), function.clone()) });
        is_repeated
    }

    /// Those with this name, with or without a mod's id before it.
    pub(super) fn named(&self, name: &str) -> impl Iterator<Item = &Heading> {
        self.0.get(super::bare(name)).into_iter().flatten().map(|entry| &entry.heading)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}
