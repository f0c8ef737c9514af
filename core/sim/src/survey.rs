//! What a room can do for the player's progress, read from its scripts and wiring without playing it.
//!
//! It errs toward what is possible: every condition is taken to hold. What libraries do is not seen.

use std::collections::{BTreeMap, BTreeSet};

use embercast_script::{Action, Effect, FieldId, Kind, Operand, Setting, Tile, TileEvent, Trigger};
use embercast_world::{LegendEntry, Placement, Var, Wiring};
use gameplay_api::{Fixed, Name};

use crate::mods::Role;
use crate::names::name_of_text;
use crate::{Rules, Stage};

/// Something that helps the player on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gain {
    /// This key.
    Key(Name),
    /// A key that is only chosen in play.
    AnyKey,
    /// A signal to the cells of this room that have this name.
    Signal(Name),
    /// A way to this room.
    Room(Name),
    /// A way to a room that is only chosen in play.
    AnyRoom,
    /// A way to be somewhere else in this room, whatever is between.
    Teleport,
    /// The game.
    Win,
}

/// What the player must do to an entity, for it to give what it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Approach {
    /// Touch it where it lies.
    Touch,
    /// Come to it, and then use, hurt or meet it.
    Visit,
    /// Come into its cell, or into its box.
    Enter,
    /// Nothing that can be told.
    Unknown,
}

/// An entity that gives something, or that lies about to be picked up.
#[derive(Clone, Debug)]
pub struct Giver {
    /// Its place among the room's entities.
    pub placement: usize,
    /// How it is had.
    pub approach: Approach,
    /// Half the width of its box.
    pub half_width: Fixed,
    /// The height of its box.
    pub height: Fixed,
    /// What it gives, with all that it may spawn.
    pub gains: BTreeSet<Gain>,
}

/// What one room can do.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// Its entities that give something.
    pub givers: Vec<Giver>,
    /// What a cell gives to whoever comes to it, by its place in the palette.
    pub cells: BTreeMap<usize, BTreeSet<Gain>>,
    /// What may be had from anywhere in it.
    pub gains: BTreeSet<Gain>,
    /// The flags that its wiring or any script sets.
    pub flags: BTreeSet<Name>,
    /// The keys that a script writes out as given, whether or not its kind is in this room.
    pub scripted_keys: BTreeSet<Name>,
    /// How the keys that can be had in it are spelt.
    pub key_names: BTreeSet<String>,
    /// The names of its cells that a script or a variable holds, and so may send a signal to at any time.
    pub signalled: BTreeSet<Name>,
}

impl Survey {
    /// All that can be had in the room, from wherever.
    pub fn all_gains(&self) -> impl Iterator<Item = Gain> {
        let of_entities = self.givers.iter().flat_map(|giver| &giver.gains);
        of_entities.chain(self.cells.values().flatten()).chain(&self.gains).copied()
    }
}

impl Rules {
    /// Every animation that some kind asks its art for.
    pub fn animations(&self) -> impl Iterator<Item = &str> {
        self.program.kinds.iter().flat_map(|kind| &kind.animations).flat_map(|animation| {
            animation.tracks.iter().map(|track| track.frames.as_str()).chain([animation.name.as_str()])
        })
    }
}

impl Stage {
    /// What the room can do for the player's progress.
    pub fn survey(&self) -> Survey {
        let program = &self.rules.program;
        let in_scripts = || {
            let of_kinds = program.kinds.iter().flat_map(effects_of_kind);
            of_kinds.chain(program.tiles.iter().flat_map(effects_of_tile)).chain(effects_of_game(&self.rules))
        };
        let mut surveyor = Surveyor {
            stage: self,
            assigned: BTreeMap::new(),
            scenes: scenes_of(self),
            spawned: BTreeMap::new(),
            held_names: held_names(self),
            survey: Survey::default(),
        };
        for effect in in_scripts().chain(self.wires.actions().flat_map(Action::effects)) {
            match effect {
                Effect::SetsField(field, value) => surveyor.assigned.entry(field).or_default().push(value),
                Effect::SetsFlag(flag) => drop(surveyor.survey.flags.insert(flag)),
                Effect::GivesKey(Operand::Name(key)) => drop(surveyor.survey.scripted_keys.insert(key)),
                _ => {}
            }
        }
        surveyor.entities();
        surveyor.cells();
        surveyor.legend();
        let mut survey = surveyor.survey;
        let spelt = |gain| if let Gain::Key(key) = gain { self.spelling(key) } else { None };
        survey.key_names = survey.all_gains().filter_map(spelt).map(str::to_owned).collect();
        survey
    }
}

fn effects_of_kind(kind: &Kind) -> impl Iterator<Item = Effect> {
    kind.transitions.iter().flat_map(|transition| &transition.actions).flat_map(Action::effects)
}

/// With those of its screens, which may be opened from anywhere.
fn effects_of_game(rules: &Rules) -> impl Iterator<Item = Effect> {
    let of_rules = rules.game_rules().flat_map(|rule| &rule.actions);
    of_rules.chain(rules.screens.every_action()).flat_map(Action::effects)
}

fn effects_of_tile(tile: &Tile) -> impl Iterator<Item = Effect> {
    tile.handlers.iter().flat_map(|handler| &handler.actions).flat_map(Action::effects)
}

fn texts(vars: &[Var]) -> impl Iterator<Item = Name> {
    vars.iter().flat_map(|var| var.value.texts()).map(name_of_text)
}

/// Whether the room links it to another entity, as it does a doorway.
fn leads_to_another(placed: &Placement) -> bool {
    placed.link.is_some() || placed.vars.iter().any(|var| *var.name == "link")
}

/// A trigger looks for the player in a condition, which can't be read, so its mod says which kind that is.
fn reach_of_trigger(rules: &Rules, placed: &Placement) -> Option<Fixed> {
    let is_size = |var: &&Var| Some(var.name.as_str()) == rules.mods.role(Role::TriggerSize);
    let half_width = match placed.vars.iter().find(is_size).and_then(|var| var.value.vector()) {
        Some(size) => Fixed(size.x.max(size.y).0 / 2),
        _ => Fixed::ZERO,
    };
    (*placed.kind == rules.mods.role(Role::Trigger)? && placed.link.is_none()).then_some(half_width)
}

fn is_pickup(kind: &Kind) -> bool {
    let exits = || kind.states.iter().flat_map(|state| &state.exits);
    let waits = |(trigger, transition): &(Trigger, usize)| {
        matches!(trigger, Trigger::Found(_) | Trigger::Signal(_))
            || kind.transitions[*transition].actions.is_empty()
    };
    let stays = kind.states.iter().all(|state| state.chain.is_empty());
    let mut areas = kind.states.iter().flat_map(|state| &state.active);
    exits().any(|(trigger, _)| matches!(trigger, Trigger::Found(_)))
        && exits().all(waits)
        && stays
        && areas.all(|area| area.size.is_none())
}

/// The triggers of a kind's transitions that have some effect.
fn triggers_of(kind: &Kind, wanted: impl Fn(Effect) -> bool) -> Vec<&Trigger> {
    let has_it = |transition: usize| {
        kind.transitions[transition].actions.iter().flat_map(Action::effects).any(&wanted)
    };
    let exits = kind.states.iter().flat_map(|state| &state.exits);
    exits.filter(|(_, transition)| has_it(*transition)).map(|(trigger, _)| trigger).collect()
}

/// Whether a kind gives only to one who has come to it. With `spawns`, what it spawns counts as given.
fn needs_a_visit(kind: &Kind, spawns: bool) -> bool {
    let gives = |effect: Effect| match effect {
        Effect::SetsField(..) | Effect::SetsFlag(_) | Effect::TeleportsItself => false,
        Effect::Signals(receiver) => matches!(receiver, Operand::Name(_)),
        Effect::Spawns => spawns,
        _ => true,
    };
    let is_close = |trigger: &Trigger| {
        matches!(trigger, Trigger::Found(_) | Trigger::Hit(_) | Trigger::Use | Trigger::Hurt | Trigger::Die)
    };
    // A signal that it only sends itself from close by is as good.
    let signals = triggers_of(kind, |effect| matches!(effect, Effect::Signals(_)));
    let relays = !signals.is_empty() && signals.into_iter().all(is_close);
    let is_relayed =
        |trigger: &Trigger| relays && matches!(trigger, Trigger::Signal(it) if *it != Name::of("placed"));
    let triggers = triggers_of(kind, gives);
    let drifts = kind.ghost && kind.states.iter().any(|state| !state.chain.is_empty());
    let reaches_far = kind.states.iter().flat_map(|state| &state.active).any(|area| area.size.is_some());
    !triggers.is_empty()
        && !drifts
        && !reaches_far
        && triggers.iter().all(|it| is_close(it) || is_relayed(it))
}

fn effects_of_wiring<'a>(stage: &'a Stage, wiring: &Wiring) -> impl Iterator<Item = Effect> + use<'a> {
    stage.wires.get(wiring).into_iter().flat_map(|wire| &wire.actions).flat_map(Action::effects)
}

fn scenes_of(stage: &Stage) -> BTreeMap<Name, Vec<Effect>> {
    let mut scenes: BTreeMap<Name, Vec<Effect>> = BTreeMap::new();
    for cutscene in &stage.room.cutscenes {
        let wirings = cutscene.path.iter().map(|mark| &mark.wiring).chain([&cutscene.wiring]);
        let effects = wirings.flat_map(|wiring| effects_of_wiring(stage, wiring));
        scenes.entry(Name::of(&cutscene.name)).or_default().extend(effects);
    }
    for dialogue in &stage.room.dialogues {
        let lines = dialogue.pages.iter().chain(&dialogue.choices);
        let wirings = lines.map(|line| &line.wiring).chain([&dialogue.wiring]);
        let effects = wirings.flat_map(|wiring| effects_of_wiring(stage, wiring));
        scenes.entry(Name::of(&dialogue.name)).or_default().extend(effects);
    }
    scenes
}

fn held_names(stage: &Stage) -> BTreeSet<Name> {
    let of_cells = stage.room.grid.palette().iter().flat_map(|cell| texts(&cell.vars));
    stage.room.entities.iter().flat_map(|placed| texts(&placed.vars)).chain(of_cells).collect()
}

/// Where the owner of a script gets its fields' first values from.
#[derive(Clone, Copy, Default)]
struct FirstValues<'a> {
    settings: &'a [Setting],
    vars: &'a [Var],
    key: Option<&'a str>,
}

struct Surveyor<'a> {
    stage: &'a Stage,
    /// All that any action sets each field to.
    assigned: BTreeMap<FieldId, Vec<Operand>>,
    /// What each cutscene or dialogue does, by its name.
    scenes: BTreeMap<Name, Vec<Effect>>,
    /// What a kind gives once it has been spawned, for those that have been worked out.
    spawned: BTreeMap<Name, BTreeSet<Gain>>,
    /// The names that the room gives to variables.
    held_names: BTreeSet<Name>,
    survey: Survey,
}

impl Surveyor<'_> {
    fn first_value(&self, field: FieldId, first: FirstValues<'_>) -> Operand {
        let declared = self.stage.rules.program.field(field);
        let short_name = declared.name.rsplit('.').next();
        let is_meant = |var: &&Var| *var.name == declared.name || Some(var.name.as_str()) == short_name;
        let from_var =
            first.vars.iter().find(is_meant).and_then(|var| texts(std::slice::from_ref(var)).next());
        let from_room = first.key.filter(|_| declared.name == "key").map(Name::of).or(from_var);
        let from_script = first.settings.iter().rfind(|setting| setting.field == field);
        (from_room.map(Operand::Name))
            .or(from_script.map(|setting| setting.value.operand()))
            .unwrap_or(Operand::Name(declared.initial.into()))
    }

    fn gains(&self, effects: impl Iterator<Item = Effect>, first: FirstValues<'_>) -> BTreeSet<Gain> {
        let key =
            |operand: Operand| if let Operand::Name(key) = operand { Gain::Key(key) } else { Gain::AnyKey };
        let mut gains = BTreeSet::new();
        let mut waiting: Vec<Effect> = effects.collect();
        let mut shown = BTreeSet::new();
        while let Some(effect) = waiting.pop() {
            match effect {
                Effect::Shows(Operand::Name(name)) if shown.insert(name) => {
                    waiting.extend(self.scenes.get(&name).into_iter().flatten());
                }
                Effect::Shows(Operand::Field(_) | Operand::Unknown) => {
                    waiting.extend(
                        self.scenes.iter().filter(|(name, _)| shown.insert(**name)).flat_map(|(_, it)| it),
                    );
                }
                Effect::Signals(Operand::Name(name)) => gains.extend([Gain::Signal(name)]),
                Effect::Travels(Operand::Name(room)) => gains.extend([Gain::Room(room)]),
                Effect::GivesKey(Operand::Field(field)) => {
                    gains.insert(key(self.first_value(field, first)));
                    gains.extend(self.assigned.get(&field).into_iter().flatten().copied().map(key));
                }
                Effect::GivesKey(given) => gains.extend([key(given)]),
                Effect::Travels(Operand::Field(_) | Operand::Unknown) => gains.extend([Gain::AnyRoom]),
                Effect::TeleportsAnother => gains.extend([Gain::Teleport]),
                Effect::Wins => gains.extend([Gain::Win]),
                _ => {}
            }
        }
        gains
    }

    /// What a kind gives if it is spawned, with all that it spawns in turn. Any other name gives nothing.
    fn spawned(&mut self, name: Name) -> BTreeSet<Gain> {
        if let Some(known) = self.spawned.get(&name) {
            return known.clone();
        }
        let rules = &self.stage.rules;
        let mut gains = BTreeSet::new();
        let mut waiting = vec![name];
        let mut seen = BTreeSet::new();
        while let Some(next) = waiting.pop() {
            if let Some(kind) = rules.kind_named(next).filter(|_| seen.insert(next)).map(|it| rules.kind(it))
            {
                let first = FirstValues { settings: &kind.settings, ..FirstValues::default() };
                gains.extend(self.gains(effects_of_kind(kind), first));
                waiting.extend(&kind.spawns);
            }
        }
        self.spawned.insert(name, gains.clone());
        gains
    }

    fn all_spawned(&mut self, names: impl Iterator<Item = Name>) -> BTreeSet<Gain> {
        names.flat_map(|name| self.spawned(name)).collect()
    }

    /// Whether a script or a variable has this name, and so may reach what is called that.
    fn is_held(&self, name: Name) -> bool {
        self.held_names.contains(&name) || self.stage.rules.program.spellings.contains_key(&name)
    }

    fn is_addressed(&self, name: Option<&embercast_world::Name>) -> bool {
        let is_wired = |name: &Name| self.stage.wires.needs.spellings.contains_key(name);
        name.map(|name| Name::of(name)).is_some_and(|name| self.is_held(name) || is_wired(&name))
    }

    fn entities(&mut self) {
        let stage = self.stage;
        let Stage { room, rules, wires, .. } = stage;
        let hero = rules.kind(rules.hero);
        let is_linked = room.entities.iter().any(leads_to_another);
        if is_linked || hero.ghost || effects_of_kind(hero).any(|effect| effect == Effect::TeleportsItself) {
            self.survey.gains.insert(Gain::Teleport);
        }
        let from_anywhere =
            self.all_spawned(wires.needs.spawns.iter().copied().chain([Name::of(&hero.name)]));
        self.survey.gains.extend(from_anywhere);
        let of_game = self.gains(effects_of_game(rules), FirstValues::default());
        self.survey.gains.extend(of_game);
        let mut approaches: BTreeMap<(usize, bool), Approach> = BTreeMap::new();
        for (placement, placed) in room.entities.iter().enumerate() {
            let Some(place) = rules.kind_named(Name::of(&placed.kind)) else { continue };
            let kind = rules.kind(place);
            let key = placed.key.as_ref().map(|key| key.as_str());
            let first = FirstValues { settings: &kind.settings, vars: &placed.vars, key };
            let mut gains = self.all_spawned(kind.spawns.iter().copied().chain(texts(&placed.vars)));
            let spawns = !gains.is_empty();
            gains.extend(self.gains(effects_of_kind(kind), first));
            gains.extend(self.gains(effects_of_wiring(stage, &placed.wiring), FirstValues::default()));
            let mut approach =
                *approaches.entry((place, spawns)).or_insert_with(|| match needs_a_visit(kind, spawns) {
                    true if is_pickup(kind) => Approach::Touch,
                    true => Approach::Visit,
                    false => Approach::Unknown,
                });
            if placed.link.is_some() || self.is_addressed(placed.name.as_ref()) {
                approach = Approach::Unknown;
            }
            let scale = placed.scale.max(Fixed::ONE);
            let mut half_width = kind.half_width * scale;
            if let Some(reach) = reach_of_trigger(rules, placed).filter(|_| approach == Approach::Unknown) {
                approach = Approach::Enter;
                half_width = reach;
            }
            if approach == Approach::Touch || !gains.is_empty() {
                self.survey.givers.push(Giver {
                    placement,
                    approach,
                    half_width,
                    height: kind.height * scale,
                    gains,
                });
            }
        }
    }

    /// Where scripts set cells, any wall may go, and all that the legend has may come.
    fn legend(&mut self) {
        let stage = self.stage;
        for LegendEntry { cell, entity, .. } in stage.legend_in_use() {
            let mut gains = self.gains(effects_of_wiring(stage, &cell.wiring), FirstValues::default());
            gains.insert(Gain::Teleport);
            gains.extend(cell.portal.as_ref().map(|_| Gain::AnyRoom));
            if let Some(placed) = entity {
                gains.extend(self.spawned(Name::of(&placed.kind)));
                gains.extend(placed.key.as_ref().map(|key| Gain::Key(Name::of(key))));
            }
            self.survey.gains.extend(gains);
        }
    }

    fn cells(&mut self) {
        let stage = self.stage;
        for (index, cell) in stage.room.grid.palette().iter().enumerate() {
            let mut gains = self.gains(effects_of_wiring(stage, &cell.wiring), FirstValues::default());
            let mut hears = false;
            if let Some(tile) = stage.tile_of(cell).map(|tile| &stage.rules.program.tiles[tile]) {
                let first = FirstValues { settings: &tile.settings, vars: &cell.vars, key: None };
                gains.extend(self.gains(effects_of_tile(tile), first));
                gains.extend(self.all_spawned(tile.spawns.iter().copied().chain(texts(&cell.vars))));
                hears = tile.behaviour.is_some()
                    || tile.handlers.iter().any(|it| matches!(it.event, TileEvent::Signal(_)));
            }
            if hears && self.is_addressed(cell.name.as_ref()) {
                self.survey.gains.extend(gains);
            } else if !gains.is_empty() {
                self.survey.cells.insert(index, gains);
            }
            let name = cell.name.as_ref().map(|name| Name::of(name)).filter(|name| self.is_held(*name));
            self.survey.signalled.extend(name);
        }
    }
}
