//! Plays a room's `[test]` table, and explains a failure.

use std::collections::{BTreeSet, VecDeque};
use std::fmt;

use embercast_script::{Expr, RoomChecker};
use embercast_world::{Located, Problem, Problems, Room, Scenario, Span, unknown};
use gameplay_api::{CellPos, Entity, Name};

use crate::play::{Owner, Play};
use crate::trace::TakenTransition;
use crate::wiring::entity_names;
use crate::{InputFile, Rooms, Shown, Sim, Stage};

/// How many of the trace's last lines a failure shows.
const TRACE_LINES: usize = 16;

/// A scenario whose input, conditions and names have been checked.
#[derive(Debug)]
pub struct ScenarioTest<'a> {
    stage: &'a Stage,
    test: &'a Scenario,
    input: InputFile,
    bans: Vec<Ban>,
}

/// A transition that must not be taken. Where a state is left out, any other will do.
#[derive(Debug)]
struct Ban {
    /// The entity's name, unless it is the player.
    who: Option<Name>,
    from: Option<String>,
    to: Option<String>,
    span: Span,
}

/// Why a scenario failed. It displays with the grid, the player's path and the end of the trace.
#[derive(Debug)]
pub struct Failure {
    /// What went wrong, each at the line that it is about.
    pub problems: Problems,
    /// The tick at which it did.
    pub tick: u64,
    /// The grid, with the path drawn on it.
    pub map: String,
    /// The trace's last lines.
    pub trace: Vec<String>,
}

impl<'a> ScenarioTest<'a> {
    /// Checks a room's `[test]` table, or finds every mistake in it. Having none is one.
    pub fn new(stage: &'a Stage) -> Result<Self, Problems> {
        let source = &stage.room.source;
        let missing =
            || Problem::in_file(source.path(), "this room is no scenario: it has no `[test]` table");
        let test = stage.room.test.as_ref().ok_or_else(missing)?;
        let mut input = InputFile::default();
        let mut problems = Problems::default();
        for text in &test.input {
            // Escapes aside, the text stands in the file as it is, so a mistake can be shown at its own line.
            let start = source.text().get(text.span.clone()).and_then(|written| written.find(text.as_str()));
            let place = |span: Span| {
                start.map_or(text.span.clone(), |at| {
                    text.span.start + at + span.start..text.span.start + at + span.end
                })
            };
            problems.extend(
                input
                    .append_for(text, &stage.rules)
                    .into_iter()
                    .map(|found| source.problem(place(found.span), found.value)),
            );
        }
        for condition in &test.expect {
            problems.keep(check_condition(&stage.room, stage, condition));
        }
        let states = test.forbidden_states.iter().map(|text| Ban::read(stage, text, false));
        let transitions = test.forbidden_transitions.iter().map(|text| Ban::read(stage, text, true));
        let bans = states.chain(transitions).filter_map(|ban| problems.keep(ban)).collect();
        problems.or(Self { stage, test, input, bans })
    }

    /// Plays it, and gives how many ticks it took to pass.
    pub fn run(&self, rooms: &impl Rooms) -> Result<u64, Box<Failure>> {
        let mut path = Vec::new();
        let mut trace = VecDeque::new();
        let mut sim = Sim::new(self.stage, self.input.header.start()).map_err(|problems| {
            Box::new(Failure { problems, tick: 0, map: String::new(), trace: Vec::new() })
        })?;
        sim.start_trace();
        let mut inputs = self.input.inputs();
        let problems = loop {
            trace.extend(sim.take_trace());
            trace.drain(..trace.len().saturating_sub(TRACE_LINES));
            let cell = Some(sim.world.terrain.cell_of(sim.hero()))
                .filter(|_| sim.stage().room.id == self.stage.room.id);
            path.extend(cell.filter(|cell| path.last() != Some(cell)));
            if let Some(problem) = self.broken_rule(&sim, cell) {
                break problem.into();
            }
            match inputs.next() {
                Some(input) => rooms.tick(&mut sim, &input),
                None => break self.unmet(&mut sim),
            }
        };
        if problems.is_empty() {
            return Ok(sim.ticks());
        }
        Err(Box::new(Failure { problems, tick: sim.ticks(), map: self.draw(&path), trace: trace.into() }))
    }

    /// What has just happened that never may. `cell` is the player's, while he is in the scenario's room.
    fn broken_rule(&self, sim: &Sim, cell: Option<CellPos>) -> Option<Problem> {
        let source = &self.stage.room.source;
        if let Some(fault) = sim.fault() {
            return Some(Problem::in_file(source.path(), fault.to_string()));
        }
        if let Some(entered) = self.test.forbidden_cells.iter().find(|banned| Some(banned.value) == cell) {
            let message = format!("the player entered the forbidden cell {}", entered.value);
            return Some(source.problem(entered.span.clone(), message));
        }
        let counts = |step: &&TakenTransition| {
            self.test.within.is_empty() || self.test.within.iter().any(|cell| cell.value == step.cell)
        };
        sim.globals.trace.steps.iter().filter(counts).find_map(|step| {
            let actor = sim.world.entities.get(step.entity)?;
            let states = &sim.stage().rules.kind(actor.kind).states;
            let from = &states.get(step.from)?.name;
            let to = &states.get(step.to)?.name;
            let is_about =
                |ban: &&Ban| ban.who.map_or(step.entity == sim.world.player, |name| name == actor.name);
            let ban = self.bans.iter().filter(is_about).find(|ban| ban.covers(from, to))?;
            let who = sim.world.label(step.entity);
            Some(source.problem(
                ban.span.clone(),
                format!("{who} took `{from} -> {to}` in cell {}, which is forbidden", step.cell),
            ))
        })
    }

    /// The expectations that do not hold at the end.
    fn unmet(&self, sim: &mut Sim) -> Problems {
        let stage = sim.stage().clone();
        let mut problems = Problems::default();
        for text in &self.test.expect {
            let Some(condition) = problems.keep(check_condition(&self.stage.room, &stage, text)) else {
                continue;
            };
            let mut play = Play::new(&stage.rules, &mut sim.world, &mut sim.globals);
            let mut value_of = |expr: &Expr| play.eval(Owner::Entity(Entity::NOBODY), Entity::NOBODY, expr);
            let message = match (value_of(&condition), condition.compared().map(|left| value_of(&left))) {
                (Ok(holds), _) if holds.is_true() => continue,
                (Err(fault), _) => fault.to_string(),
                (_, Some(Ok(left))) => {
                    format!("this does not hold: its left side is {}", Shown::new(&sim.world, left))
                }
                _ => "this does not hold".into(),
            };
            problems.push(self.stage.room.source.problem(text.span.clone(), message));
        }
        problems
    }

    fn draw(&self, path: &[CellPos]) -> String {
        let grid = &self.stage.room.grid;
        let mut map = String::new();
        let visited: BTreeSet<&CellPos> = path.iter().collect();
        let banned: BTreeSet<CellPos> = self.test.forbidden_cells.iter().map(|cell| cell.value).collect();
        for (at, cell) in grid.cells() {
            if at.storey() > 0 && at == CellPos::new(0, 0, at.storey()) {
                map += &format!("storey {}\n", at.storey());
            }
            map.push(match () {
                _ if path.last() == Some(&at) => '@',
                _ if path.first() == Some(&at) => 'S',
                _ if visited.contains(&at) => '*',
                _ if banned.contains(&at) => 'x',
                _ if cell.is_secret => '#',
                _ => cell.symbol(),
            });
            map.extend((at.x + 1 == grid.width()).then_some('\n'));
        }
        map
    }
}

/// Checks one of `room`'s conditions against the rules of the stage that it will be asked on.
fn check_condition(room: &Room, stage: &Stage, text: &Located<String>) -> Result<Expr, Problems> {
    let names = &entity_names(room) | &entity_names(&stage.room);
    let mut checker = RoomChecker::new(&stage.rules.program, &stage.rules.mods.catalog, &room.source, &names);
    let condition = checker.condition(text);
    let (_, problems) = checker.finish();
    condition.filter(|_| problems.is_empty()).ok_or(problems)
}

impl Ban {
    /// Reads `STATE` or `FROM -> TO`. Either may start with an entity's name and a dot.
    fn read(stage: &Stage, text: &Located<String>, is_transition: bool) -> Result<Self, Problem> {
        let refuse = |message: String| stage.room.source.problem(text.span.clone(), message);
        let written = text.to_lowercase();
        let (who, states) =
            written.split_once('.').map_or(("player", &*written), |(who, rest)| (who.trim(), rest));
        let named = || {
            stage
                .room
                .entities
                .iter()
                .filter_map(|placed| Some((placed.name.as_ref()?.as_str(), &placed.kind)))
        };
        let kind = match named().find(|(name, _)| *name == who) {
            _ if who == "player" => Some(stage.rules.hero),
            found => found.and_then(|(_, kind)| stage.rules.kind_named(Name::of(kind))),
        };
        let kind = stage
            .rules
            .kind(kind.ok_or_else(|| refuse(unknown("entity", who, named().map(|(name, _)| name))))?);
        let known = || kind.states.iter().map(|state| state.name.as_str());
        let state = |name: &str| match name.trim() {
            "any" => Ok(None),
            name if known().any(|known| known == name) => Ok(Some(name.to_owned())),
            name => Err(refuse(unknown("state", name, known()))),
        };
        let (from, to) = match (states.split_once("->"), is_transition) {
            (Some(ends), true) => ends,
            (None, true) => return Err(refuse("a transition is written `walk -> fall`".into())),
            (_, false) => ("any", states),
        };
        let who = (who != "player").then(|| Name::of(who));
        Ok(Self { who, from: state(from)?, to: state(to)?, span: text.span.clone() })
    }

    fn covers(&self, from: &str, to: &str) -> bool {
        let is = |wanted: &Option<String>, state: &str| {
            wanted.as_ref().map_or(from != to, |wanted| wanted == state)
        };
        is(&self.from, from) && is(&self.to, to)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}\n", self.problems)?;
        writeln!(
            out,
            "The path until tick {} (S start, * path, @ end, x forbidden):\n{}",
            self.tick, self.map
        )?;
        write!(out, "The end of the trace:\n{}", self.trace.join("\n"))
    }
}

impl std::error::Error for Failure {}
