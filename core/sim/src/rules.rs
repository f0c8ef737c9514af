//! The mods and the scripts of a game, checked together.

use std::collections::BTreeMap;
use std::sync::Arc;

use embercast_screens::{Screen, ScreenFile, Screens};
use embercast_script::{FieldId, GameRule, HERO, HudItem, Kind, Mention, Mentioned, Phrase, Program, Store};
use embercast_world::{Problem, Problems, ProjectRules, SharedSequences, Source};
use gameplay_api::{Element, Name, Value};

use crate::mods::Role;
use crate::{Action, Actions, Mods, tuning};

/// All that can be in a room: kinds, tile types, and the mods behind them.
#[derive(Debug)]
pub struct Rules {
    pub(crate) mods: Arc<Mods>,
    pub(crate) program: Program,
    /// The player's place in the program's kinds.
    pub(crate) hero: usize,
    pub(crate) peaceful: bool,
    pub(crate) hud: Vec<HudItem>,
    pub(crate) screens: Screens,
    /// The screens that an input action opens, by the action.
    screen_keys: Vec<(Action, Name)>,
    /// What the project has players call keys, kinds and tile types, by their names.
    pub(crate) titles: BTreeMap<String, String>,
    /// The dialogues and cutscenes that every room has, and the file that they stand in.
    pub(crate) shared: Option<(SharedSequences, Arc<Source>)>,
    kinds: BTreeMap<Name, usize>,
    actions: BTreeMap<Name, Action>,
    /// For each kind, what its fields start as where that needs no room.
    templates: Vec<Box<[Value]>>,
    /// The items of the lists and maps among those.
    pub(crate) template_store: Store,
    /// Whether any field is a list or a map with entities in it.
    pub(crate) collects_entities: bool,
}

impl Rules {
    /// Checks the mods' scripts and then a project's, or finds every mistake in them.
    pub fn new(mods: &Arc<Mods>, scripts: &[Arc<Source>]) -> Result<Arc<Self>, Problems> {
        Self::tuned(mods, scripts, None)
    }

    /// The same, with what a project's `game.toml` says of peace, the player, other kinds and the HUD.
    pub fn for_project(
        mods: &Arc<Mods>,
        scripts: &[Arc<Source>],
        project: &ProjectRules,
    ) -> Result<Arc<Self>, Problems> {
        Self::tuned(mods, scripts, Some(project))
    }

    fn tuned(
        mods: &Arc<Mods>,
        scripts: &[Arc<Source>],
        project: Option<&ProjectRules>,
    ) -> Result<Arc<Self>, Problems> {
        let (mods, mut problems) = mods.with_input_of(scripts);
        let mods = &mods;
        let mut program = tuning::compile(mods, scripts, project)?;
        program.mark_targets(mods.role(Role::TargetArea).map(Name::of));
        let kinds: BTreeMap<_, _> =
            program.kind_names.iter().map(|(name, kind)| (Name::of(name), *kind)).collect();
        let Some(&hero) = kinds.get(&Name::of(HERO)) else {
            return Err(Problem::in_file(
                "mods",
                format!("no mod or script has a kind `{HERO}`, for the player"),
            )
            .into());
        };
        let screens = problems.keep(compile_screens(mods, project, &mut program)).unwrap_or_default();
        let actions: BTreeMap<_, _> = mods.actions().map(|(word, action)| (Name::of(word), action)).collect();
        let key_of = |screen: &Screen| Some((*actions.get(&screen.key?)?, Name::of(&screen.name)));
        let pressed = program.mentions.iter().filter(|mention| mention.what == Mentioned::Action);
        problems.extend(pressed.filter_map(|mention| mention.among(mods.actions().map(|(word, _)| word))));
        problems.keep(project.map(|project| tuning::apply(&mut program, mods, hero, project)).transpose());
        let hud = problems.keep(tuning::hud(&mods.catalog, &program, hero, project)).unwrap_or_default();
        let titles = project.iter().flat_map(|project| &project.titles);
        let mut store = Store::default();
        problems.or(Arc::new(Self {
            shared: project
                .filter(|it| !it.sequences.is_empty())
                .and_then(|it| Some((it.sequences.clone(), it.source.clone()?))),
            titles: titles.map(|(name, title)| (name.value.clone(), title.value.clone())).collect(),
            mods: mods.clone(),
            templates: program
                .kinds
                .iter()
                .map(|kind| tuning::template(&program, kind, None, &mut store))
                .collect(),
            template_store: store,
            collects_entities: program.fields.iter().any(|field| field.initial.ty().holds(Element::Entity)),
            program,
            hero,
            peaceful: project.is_some_and(|project| project.peaceful),
            hud,
            kinds,
            screen_keys: screens.all().filter_map(key_of).collect(),
            screens,
            actions,
        }))
    }

    /// What the scripts name that only a room or a project can vouch for.
    pub fn mentions(&self) -> &[Mention] {
        &self.program.mentions
    }

    /// What is likely to be a mistake in the mods or the scripts, though they can run.
    pub fn warnings(&self) -> &[Problem] {
        &self.program.warnings
    }

    /// The texts in the scripts that may be shown to the player.
    pub fn phrases(&self) -> &[Phrase] {
        &self.program.phrases
    }

    /// The mods.
    pub fn mods(&self) -> &Arc<Mods> {
        &self.mods
    }

    /// The screens.
    pub fn screens(&self) -> &Screens {
        &self.screens
    }

    /// The input action that opens and closes the screen with this name.
    pub fn key_of_screen(&self, screen: &str) -> Option<Action> {
        self.screen_keys.iter().find(|(_, known)| *known == Name::of(screen)).map(|(action, _)| *action)
    }

    /// The first screen that one of these actions opens and closes.
    pub(crate) fn screen_for_keys(&self, pressed: Actions) -> Option<Name> {
        self.screen_keys.iter().find(|(action, _)| pressed.has(*action)).map(|(_, screen)| *screen)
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

    /// The fields that the player takes from room to room: those that his script keeps, and those of the mods' game
    /// ticks and room hooks.
    pub(crate) fn lasting_fields(&self) -> impl Iterator<Item = FieldId> {
        let of_mods = self.program.tick_fields.iter().chain(&self.program.room_hook_fields).flatten();
        self.kind(self.hero).kept.iter().chain(of_mods).copied()
    }

    #[inline]
    pub(crate) fn game_rules(&self) -> impl Iterator<Item = &GameRule> {
        self.program.game.iter().flat_map(|game| &game.rules)
    }

    /// Whether a kind is the one with this name, or inherits from it.
    pub(crate) fn is_a(&self, kind: usize, ancestor: Name) -> bool {
        self.kind_named(ancestor)
            .is_some_and(|it| self.kind(kind).lineage.contains(&Name::of(&self.kind(it).name)))
    }

    /// What a kind's field starts as.
    pub(crate) fn template(&self, kind: Name, field: FieldId) -> Option<Value> {
        let kind = self.kind_named(kind)?;
        Some(self.templates[kind][self.kind(kind).slot(field)?])
    }

    pub(crate) fn action(&self, name: Name) -> Option<Action> {
        self.actions.get(&name).copied()
    }

    pub(crate) fn kind_named(&self, name: Name) -> Option<usize> {
        self.kinds.get(&name).copied()
    }
}

/// Checks the mods' screens and then a project's, and the names of screens in the scripts.
fn compile_screens(
    mods: &Mods,
    project: Option<&ProjectRules>,
    program: &mut Program,
) -> Result<Screens, Problems> {
    let carried = mods.screens.iter().map(|(owner, source)| ScreenFile {
        source,
        owner: *owner,
        is_of_project: false,
        is_built_in: owner.is_none_or(|owner| mods.list()[owner].path.is_none()),
    });
    let own = project.iter().flat_map(|project| &project.screens).map(|source| ScreenFile {
        source,
        owner: None,
        is_of_project: true,
        is_built_in: false,
    });
    let (screens, needs) = Screens::compile(&carried.chain(own).collect::<Vec<_>>(), program, &mods.catalog)?;
    needs.into_iter().for_each(|needs| program.absorb(needs));
    let mut problems = Problems::default();
    let opened = program.mentions.iter().filter(|mention| mention.what == Mentioned::Screen);
    problems.extend(opened.filter_map(|mention| mention.among(screens.names())));
    let words = mods.actions().map(|(word, _)| word);
    for key in &screens.actions {
        let advice =
            "a `key` is an action and not a control, and a script declares one as `action bag \"Bag\" \"I\"`";
        let wrong = key.among("input action", words.clone());
        problems.extend(wrong.map(|wrong| key.problem(format!("{advice}: {}", wrong.message()))));
    }
    problems.or(screens)
}

/// The names that have no mod's id in them.
fn bare(names: &BTreeMap<String, usize>) -> impl Iterator<Item = &str> {
    names.keys().map(String::as_str).filter(|name| !name.contains(':'))
}
