//! What a room can do for the player's progress, read from its scripts and wiring without playing it.
//!
//! It errs toward what is possible: every condition is taken to hold. What libraries do is not seen.

use std::collections::{BTreeMap, BTreeSet};

use embercast_script::{Action, Effect, FieldId, Kind, Mentioned, Operand, Setting, Tile, Trigger};
use embercast_world::{Placement, Value, Var, Wiring};
use gameplay_api::{Fixed, Name};

use crate::names::name_of_text;
use crate::{Rules, Stage};

/// Something that helps the player on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gain {
    /// This key.
    Key(Name),
    /// A key that is only chosen in play.
    AnyKey,
    /// A way to a room that is only chosen in play.
    AnyRoom,
    /// A way to be somewhere else in this room, whatever is between.
    Teleport,
    /// The game.
    Win,
}

/// An entity that stays where it is, and does nothing until it is touched.
#[derive(Clone, Debug)]
pub struct Pickup {
    /// Its place among the room's entities.
    pub placement: usize,
    /// Half the width of the box by which it is touched.
    pub half_width: Fixed,
    /// What it gives.
    pub gains: BTreeSet<Gain>,
}

/// What one room can do.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// What lies about.
    pub pickups: Vec<Pickup>,
    /// What is to be had in any other way.
    pub gains: BTreeSet<Gain>,
    /// The flags that its wiring or any script sets.
    pub flags: BTreeSet<Name>,
    /// The keys that a script writes out as given, whether or not its kind is in this room.
    pub scripted_keys: BTreeSet<Name>,
    /// The names that a signal may be sent to.
    pub signalled: BTreeSet<Name>,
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
            of_kinds.chain(program.tiles.iter().flat_map(effects_of_tile))
        };
        let mut surveyor = Surveyor { stage: self, assigned: BTreeMap::new(), survey: Survey::default() };
        for effect in in_scripts().chain(self.wires.actions().filter_map(Action::effect)) {
            match effect {
                Effect::SetsField(field, value) => surveyor.assigned.entry(field).or_default().push(value),
                Effect::SetsFlag(flag) => drop(surveyor.survey.flags.insert(flag)),
                Effect::GivesKey(Operand::Name(key)) => drop(surveyor.survey.scripted_keys.insert(key)),
                _ => {}
            }
        }
        surveyor.entities();
        surveyor.cells();
        surveyor.cutscenes_and_dialogues();
        surveyor.signals();
        surveyor.survey
    }
}

fn effects_of_kind(kind: &Kind) -> impl Iterator<Item = Effect> {
    kind.transitions.iter().flat_map(|transition| &transition.actions).filter_map(Action::effect)
}

fn effects_of_tile(tile: &Tile) -> impl Iterator<Item = Effect> {
    tile.handlers.iter().flat_map(|handler| &handler.actions).filter_map(Action::effect)
}

fn texts(vars: &[Var]) -> impl Iterator<Item = Name> {
    vars.iter()
        .filter_map(|var| if let Value::Text(text) = &*var.value { Some(name_of_text(text)) } else { None })
}

/// Whether the room links it to another entity, as it does a doorway.
fn leads_to_another(placed: &Placement) -> bool {
    placed.link.is_some() || placed.vars.iter().any(|var| *var.name == "link")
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
        for effect in effects {
            match effect {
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

    fn wired(&self, wiring: &Wiring) -> BTreeSet<Gain> {
        let actions = self.stage.wires.get(wiring).into_iter().flat_map(|wire| &wire.actions);
        self.gains(actions.filter_map(Action::effect), FirstValues::default())
    }

    fn entities(&mut self) {
        let Stage { room, rules, wires, .. } = self.stage;
        let hero = rules.kind(rules.hero);
        let is_linked = room.entities.iter().any(leads_to_another);
        if is_linked || hero.ghost || effects_of_kind(hero).any(|effect| effect == Effect::TeleportsItself) {
            self.survey.gains.insert(Gain::Teleport);
        }
        let mut placed_kinds: BTreeMap<usize, (Vec<Effect>, bool)> = BTreeMap::new();
        let mut spawned: Vec<Name> = wires.needs.spawns.clone();
        for (index, placed) in room.entities.iter().enumerate() {
            let Some(place) = rules.kind_named(Name::of(&placed.kind)) else { continue };
            let kind = rules.kind(place);
            let (effects, lies_still) = placed_kinds.entry(place).or_insert_with(|| {
                spawned.extend(&kind.spawns);
                (effects_of_kind(kind).collect(), is_pickup(kind))
            });
            let key = placed.key.as_ref().map(|key| key.as_str());
            let first = FirstValues { settings: &kind.settings, vars: &placed.vars, key };
            let mut gains = self.gains(effects.iter().copied(), first);
            gains.extend(self.wired(&placed.wiring));
            spawned.extend(texts(&placed.vars));
            if *lies_still && placed.link.is_none() {
                let half_width = kind.half_width * placed.scale.max(Fixed::ONE);
                self.survey.pickups.push(Pickup { placement: index, half_width, gains });
            } else {
                self.survey.gains.extend(gains);
            }
        }
        self.spawned(
            spawned.into_iter().filter_map(|name| rules.kind_named(name)).chain([rules.hero]).collect(),
        );
    }

    /// These kinds, and all that they may spawn.
    fn spawned(&mut self, mut waiting: Vec<usize>) {
        let rules = &self.stage.rules;
        let mut seen = BTreeSet::new();
        while let Some(place) = waiting.pop() {
            if seen.insert(place) {
                let kind = rules.kind(place);
                let first = FirstValues { settings: &kind.settings, ..FirstValues::default() };
                let gains = self.gains(effects_of_kind(kind), first);
                self.survey.gains.extend(gains);
                waiting.extend(kind.spawns.iter().filter_map(|name| rules.kind_named(*name)));
            }
        }
    }

    fn cells(&mut self) {
        let Stage { room, rules, .. } = self.stage;
        let mut spawned = Vec::new();
        for cell in room.grid.palette() {
            let mut gains = self.wired(&cell.wiring);
            if let Some(tile) = self.stage.tile_of(cell).map(|tile| &rules.program.tiles[tile]) {
                let first = FirstValues { settings: &tile.settings, vars: &cell.vars, key: None };
                gains.extend(self.gains(effects_of_tile(tile), first));
                spawned.extend(tile.spawns.iter().copied().chain(texts(&cell.vars)));
            }
            self.survey.gains.extend(gains);
        }
        self.spawned(spawned.into_iter().filter_map(|name| rules.kind_named(name)).collect());
    }

    fn cutscenes_and_dialogues(&mut self) {
        let room = &self.stage.room;
        let marks = room.cutscenes.iter().flat_map(|cutscene| &cutscene.path);
        let lines = room.dialogues.iter().flat_map(|dialogue| dialogue.pages.iter().chain(&dialogue.choices));
        let all = (room.cutscenes.iter().map(|cutscene| &cutscene.wiring))
            .chain(marks.map(|mark| &mark.wiring))
            .chain(room.dialogues.iter().map(|dialogue| &dialogue.wiring))
            .chain(lines.map(|line| &line.wiring));
        for wiring in all {
            let gains = self.wired(wiring);
            self.survey.gains.extend(gains);
        }
    }

    fn signals(&mut self) {
        let Stage { room, rules, .. } = self.stage;
        let mentions = self.stage.mentions().iter().filter(|mention| mention.what == Mentioned::Receiver);
        let signalled = &mut self.survey.signalled;
        signalled.extend(mentions.map(|mention| Name::of(&mention.name)));
        signalled.extend(room.entities.iter().flat_map(|placed| texts(&placed.vars)));
        signalled.extend(room.grid.palette().iter().flat_map(|cell| texts(&cell.vars)));
        let names = room.grid.palette().iter().flat_map(|cell| &cell.name).map(|name| Name::of(name));
        signalled.extend(names.filter(|name| rules.program.spellings.contains_key(name)));
    }
}
