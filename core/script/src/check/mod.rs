//! Turns syntax trees into a [`Program`]. This file has the order of the work, and who can see which name.

mod action;
mod call;
mod collections;
mod damage;
mod expr;
mod fields;
mod functions;
mod game;
mod kind;
mod lineage;
mod machine;
mod path;
mod renamings;
mod room;
mod scope;
mod spawning;
mod text;
mod tile;
mod variables;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use embercast_world::{Located, Problems, Source, Span, unknown};
use gameplay_api::Name;

use crate::parse::{self, ActionChange, Definition, Item, Member, Renaming, Word};
use crate::{Catalog, Declared, FieldId, Mention, Mentioned, Phrase, Program, Properties, Written};
use damage::Causes;
use fields::Declarers;
use functions::Home;
use lineage::{Lineage, members};
pub use room::{RoomChecker, Snippet};
use scope::{Functions, Owner, Scope};

/// The most tile properties: one bit of [`Properties`] for each.
const PROPERTY_LIMIT: usize = u64::BITS as usize;

/// The casts that are known even in a game with no kind of theirs.
const STANDARD_CASTS: [&str; 4] = ["hero", "monster", "thing", "projectile"];

/// A kind that a file which is no script makes from another.
#[derive(Clone, Debug)]
pub struct KindCopy {
    /// The file.
    pub source: Arc<Source>,
    /// The new kind, in lower case.
    pub name: Located<String>,
    /// What it inherits from, in lower case.
    pub parent: Located<String>,
}

/// Where some syntax was written.
#[derive(Clone, Copy)]
struct Site<'a> {
    source: &'a Arc<Source>,
    /// The mod that carries it; none for a project's script.
    owner: Option<usize>,
    /// Where a span of the syntax lies in the file, if the syntax is one of its strings.
    place: Option<&'a dyn Fn(Span) -> Span>,
}

impl Site<'_> {
    fn span(self, span: &Span) -> Span {
        self.place.map_or(span.clone(), |place| place(span.clone()))
    }

    fn written(self, span: &Span) -> Box<Written> {
        Box::new(Written { source: self.source.clone(), span: self.span(span) })
    }

    /// What tells this place from all others, however many kinds inherit it.
    fn key(self, span: &Span) -> (PathBuf, usize) {
        (self.source.path().to_owned(), self.span(span).start)
    }
}

struct Checker<'a> {
    catalog: &'a Catalog,
    program: Program,
    problems: Problems,
    /// They are kept apart since a function may first be checked for a text, whose own mistakes are forgiven.
    problems_in_functions: Problems,
    /// The fields of each name: one for each type.
    field_ids: BTreeMap<String, Vec<FieldId>>,
    declarers: Declarers,
    causes: Causes,
    /// The names of all kinds' states.
    states: BTreeSet<String>,
    /// The fields that each kind declares, or has from its controllers.
    kind_fields: Vec<Vec<FieldId>>,
    /// Those that stand outside any kind.
    functions: Functions,
    renamings: Vec<Renaming>,
    /// How many functions are being checked, one inside another.
    open_functions: usize,
    phrases: BTreeMap<(PathBuf, usize), Phrase>,
    /// The places of the braces that have been warned of.
    doubted: BTreeSet<(PathBuf, usize)>,
}

impl Program {
    /// Checks the scripts that the catalog's mods carry and then a project's, or finds every mistake in them.
    pub fn compile(catalog: &Catalog, project: &[Arc<Source>]) -> Result<Self, Problems> {
        Self::compile_with(catalog, project, &[])
    }

    /// The same, with more kinds after the project's.
    pub fn compile_with(
        catalog: &Catalog,
        project: &[Arc<Source>],
        copies: &[KindCopy],
    ) -> Result<Self, Problems> {
        let carried = catalog.mods.iter().enumerate().flat_map(|(index, carrier)| {
            carrier.scripts.iter().map(move |source| Site { source, owner: Some(index), place: None })
        });
        let mut problems = Problems::default();
        let mut items = Vec::new();
        for site in carried.chain(project.iter().map(|source| Site { source, owner: None, place: None })) {
            let (parsed, mistakes) = parse::script(site.source.text());
            problems.extend(mistakes.into_iter().map(|found| site.source.problem(found.span, found.value)));
            items.extend(parsed.into_iter().map(|item| (site, item)));
        }
        for KindCopy { source, name, parent } in copies {
            let copy = Definition {
                length: 0,
                name: name.clone(),
                parent: Some(parent.clone()),
                members: Vec::new(),
            };
            items.push((Site { source, owner: None, place: None }, Item::Kind(copy)));
        }
        // A definition that could not be read would make every use of its name look like a mistake too.
        problems.or(())?;

        let program = Self {
            properties: Properties::STANDARD.map(String::from).into(),
            casts: STANDARD_CASTS.map(String::from).into(),
            ..Self::default()
        };
        let mut checker = Checker::new(catalog, program);
        checker.check(&items);
        checker.problems.extend(checker.problems_in_functions);
        checker.problems.or(checker.program)
    }
}

impl<'a> Checker<'a> {
    fn new(catalog: &'a Catalog, program: Program) -> Self {
        let mut field_ids = BTreeMap::<String, Vec<FieldId>>::new();
        for (field, id) in program.fields.iter().zip(0..) {
            field_ids.entry(field.name.clone()).or_default().push(FieldId(id));
        }
        Self {
            catalog,
            program,
            problems: Problems::default(),
            problems_in_functions: Problems::default(),
            field_ids,
            declarers: Declarers::default(),
            causes: Causes::default(),
            states: BTreeSet::new(),
            kind_fields: Vec::new(),
            functions: Functions::default(),
            renamings: Vec::new(),
            open_functions: 0,
            phrases: BTreeMap::new(),
            doubted: BTreeSet::new(),
        }
    }

    fn check(&mut self, items: &[(Site, Item)]) {
        self.declare_mod_fields();
        let mut kinds = Vec::new();
        let mut tiles = Vec::new();
        let mut games = Vec::new();
        for (site, item) in items {
            match item {
                Item::Kind(definition) => kinds.push((*site, definition)),
                Item::Tile(definition) => tiles.push((*site, definition)),
                Item::Casts(names) => self.program.casts.extend(names.iter().map(|name| name.value.clone())),
                Item::Properties(names) => names.iter().for_each(|name| self.declare_property(*site, name)),
                Item::Game(definition) => games.push((*site, definition)),
                Item::Function(function) if self.functions.add(*site, function) => {
                    let name = &function.name;
                    self.complain(*site, &name.span, format!("function `{}` is already defined", **name));
                }
                Item::Function(_) => {}
                Item::Renamed(renaming) => self.renamings.push(renaming.clone()),
                Item::Actions(changes) => changes.iter().for_each(|change| self.note_action(*site, change)),
            }
        }
        for (_, member) in members(&kinds) {
            match member {
                Member::Cast(name) => self.program.casts.insert(name.value.clone()),
                Member::State(state) => self.states.insert(state.name.value.clone()),
                _ => false,
            };
        }
        let Some((kind_names, kinds)) = self.lineages("kind", &kinds) else { return };
        let Some((tile_names, tiles)) = self.lineages("tile", &tiles) else { return };
        self.program.kind_names = kind_names;
        self.program.tile_names = tile_names;

        // Every variable is declared before any rule is checked, since a rule may read another kind's.
        let mut game = self.game_variables(&games);
        let scopes: Vec<Scope> = kinds.iter().map(|lineage| self.variables(Owner::Kind, lineage)).collect();
        self.kind_fields = scopes.iter().map(Scope::sorted_fields).collect();
        if let Some(game) = &mut game {
            self.game_rules(&games, game);
        }
        for (lineage, mut scope) in kinds.iter().zip(scopes) {
            if let Some(game) = game.as_ref().filter(|_| lineage::is_hero(lineage)) {
                self.give_game_to(&mut scope, game);
            }
            let kind = self.kind(lineage, scope);
            self.program.kinds.push(kind);
        }
        for lineage in &tiles {
            let tile = self.tile(lineage);
            self.program.tiles.push(tile);
        }
        self.program.functions = self.all_functions(&mut Scope::new(Owner::Kind, ""), Home::Shared);
        self.check_shared_renamings(items);
        self.doubt_causes();
        self.program.phrases = self.take_phrases();
    }

    fn note_action(&mut self, site: Site, change: &ActionChange) {
        let ActionChange::Add { label, controls, .. } = change else { return };
        self.note_phrase(site, label, false);
        for control in controls.split_whitespace() {
            let name = Located { value: control.to_owned(), span: controls.span.clone() };
            self.program.mentions.push(Mention {
                what: Mentioned::Control,
                name,
                source: site.source.clone(),
            });
        }
    }

    fn check_shared_renamings(&mut self, items: &[(Site, Item)]) {
        let renamings = self.renamings.clone();
        let all: Vec<&Renaming> = renamings.iter().collect();
        let fields: Vec<String> = self.field_ids.keys().cloned().collect();
        let known: Vec<&str> = fields.iter().map(String::as_str).collect();
        for (site, item) in items {
            if let Item::Renamed(renaming) = item {
                self.check_renaming(*site, "field", renaming, &all, &known);
            }
        }
    }

    fn take_phrases(&mut self) -> Vec<Phrase> {
        std::mem::take(&mut self.phrases).into_values().collect()
    }

    fn declare_property(&mut self, site: Site, name: &Word) {
        match self.program.properties.len() {
            _ if self.program.properties.contains(name) => {}
            PROPERTY_LIMIT => {
                let message = format!("this is one more than the limit of {PROPERTY_LIMIT} tile properties");
                self.complain(site, &name.span, message);
            }
            _ => self.program.properties.push(name.value.clone()),
        }
    }

    /// Whether one mod's scripts can use another's names. The project, which is none, sees all and is seen by no mod.
    fn sees(&self, user: Option<usize>, owner: Option<usize>) -> bool {
        user.is_none_or(|user| owner.is_some_and(|owner| self.catalog.mods[user].sees.contains(&owner)))
    }

    /// Whether `name`, written at `site`, may mean something of this owner's.
    fn reaches(&self, site: Site, name: &str, owner: Option<usize>) -> bool {
        let mods = &self.catalog.mods;
        self.sees(site.owner, owner)
            && name.split_once(':').is_none_or(|(id, _)| owner.is_some_and(|owner| mods[owner].id == id))
    }

    /// The place of the last thing among `all` that this name can mean. For a bare name, a mod's own replaces
    /// that of a mod which it needs, in every script.
    fn find<'d>(&self, site: Site, name: &str, all: impl Iterator<Item = &'d Declared>) -> Option<usize> {
        let mut found = None;
        let mut owners = Vec::new();
        for (index, declared) in all.enumerate().filter(|(_, declared)| declared.name == bare(name)) {
            let needs = &self.catalog.mods[declared.owner].sees;
            let replaces = name == bare(name) && owners.iter().any(|owner| needs.contains(owner));
            if replaces || self.reaches(site, name, Some(declared.owner)) {
                found = Some(index);
                owners.push(declared.owner);
            }
        }
        found
    }

    /// The same, with a complaint if there is none.
    fn look_up(&mut self, site: Site, what: &str, name: &Word, all: &[Declared]) -> Option<usize> {
        let visible = all.iter().filter(|declared| self.reaches(site, "", Some(declared.owner)));
        let known: Vec<&str> = visible.map(|declared| declared.name.as_str()).collect();
        let owner = all.iter().find(|declared| declared.name == bare(name)).map(|declared| declared.owner);
        self.find(site, name, all.iter()).or_else(|| self.missing(site, what, name, owner, known))
    }

    /// Complains of a name that leads nowhere from here. `owner` is a mod that has one so called, if any does.
    fn missing<'k, T>(
        &mut self,
        site: Site,
        what: &str,
        name: &Word,
        owner: Option<usize>,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Option<T> {
        let Some(unseen) = owner.filter(|owner| !self.reaches(site, "", Some(*owner))) else {
            return self.unknown(site, what, name, known);
        };
        let bare = bare(name);
        let id = &self.catalog.mods[unseen].id;
        self.refuse(
            site,
            &name.span,
            format!("{what} `{bare}` is in mod `{id}`; add that to this mod's `needs`"),
        )
    }

    fn properties(&mut self, site: Site, names: &[Word]) -> Properties {
        let mut set = Properties::default();
        for name in names {
            let known = self.program.properties.clone();
            let found = self.program.property(Name::of(name));
            let found =
                found.or_else(|| self.unknown(site, "tile property", name, known.iter().map(String::as_str)));
            set = set.with(found.unwrap_or_default());
        }
        set
    }

    /// A name, whose spelling is remembered.
    fn name(&mut self, text: &str) -> Name {
        let name = Name::of(text);
        self.program.spellings.entry(name).or_insert_with(|| text.to_owned());
        name
    }

    fn complain(&mut self, site: Site, span: &Span, message: impl Into<String>) {
        self.problems.push(site.source.problem(site.span(span), message));
    }

    /// Complains, and gives nothing.
    fn refuse<T>(&mut self, site: Site, span: &Span, message: impl Into<String>) -> Option<T> {
        self.complain(site, span, message);
        None
    }

    fn unknown<'k, T>(
        &mut self,
        site: Site,
        what: &str,
        name: &Word,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Option<T> {
        // A suggestion compares every known name, so a flood of mistakes goes without.
        const MOST_ADVISED: usize = 100;
        let known = known.into_iter().take(if self.problems.len() < MOST_ADVISED { usize::MAX } else { 0 });
        let known: Vec<&str> = known.collect();
        // If the name itself is known, it is the mod's id before it that is wrong.
        let wrong = if known.contains(&bare(name)) { name } else { bare(name) };
        self.refuse(site, &name.span, unknown(what, wrong, known))
    }
}

/// A name without its mod's.
fn bare(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}
