//! Runs each callback of a mod in a small room, twice, to find faults, hidden state and outside chance.

use std::sync::Arc;

use embercast_script::TileEvent;
use embercast_world::{Problems, Room, Source};
use gameplay_api::{CellPos, Name, Type};

use crate::play::Play;
use crate::{Fault, InputFile, Mods, Rules, Sim, Stage, Start};

/// The player walks over the tile and back, and presses each button. The subject stands to one side.
const ROOM: &str = "
grid = '''
#######
#.t...#
#.....#
#.....#
#######
'''
legend.t = { tile = 'trial_tile', name = 'trial_tile' }
spawn.start.at = [1.5, 1.5]
entity = [{ kind = 'trial_subject', at = [4.5, 2.5] }]
";
const TILE_CELL: CellPos = CellPos { x: 2, y: 1 };
const MOVES: &str =
    "40 forward\n1 jump\n1 use\n1 attack\n10 turn 9\n20 forward sprint\n10 turn 9\n37 forward";

/// What a trial has found wrong.
#[derive(Debug, thiserror::Error)]
pub enum TrialError {
    /// Its scripts or its room can't be set up.
    #[error(transparent)]
    Setup(#[from] Problems),
    /// A callback failed in this tick.
    #[error("at tick {0}, {1}")]
    InPlay(u64, Box<Fault>),
    /// A tile's callback failed.
    #[error(transparent)]
    OnTile(#[from] Box<Fault>),
    /// Two runs differ from this tick on.
    #[error("two runs of the same input differ from tick {0}. {why}", why = Trial::UNSTEADY)]
    Unsteady(usize),
}

/// One thing that a mod declares, set up to be run.
#[derive(Debug)]
pub struct Trial<'a> {
    mods: &'a Arc<Mods>,
    title: String,
    /// The members of the subject's kind.
    kind: String,
    /// Those of the tile's type.
    tile: String,
}

impl<'a> Trial<'a> {
    /// A trial of each thing that the mod `id` declares. The first uses none, so that only its game ticks run.
    pub fn all(mods: &'a Arc<Mods>, id: &str) -> Vec<Self> {
        let catalog = &mods.catalog;
        let owner = mods.list().iter().position(|info| info.id == id);
        let own = |place: usize| Some(place) == owner;
        let trial = |title: String, kind: String, tile: String| Self { mods, title, kind, tile };
        // A script can't write every id. It needn't, unless a later mod has the same name.
        let prefix = if id.contains('-') || id.starts_with(char::is_numeric) {
            String::new()
        } else {
            format!("{id}:")
        };

        let ticks = mods.game_ticks.iter().any(|(place, _)| own(*place));
        let first = if ticks { "scripts and game tick" } else { "scripts" };
        let mut trials = vec![trial(first.into(), String::new(), String::new())];
        for name in catalog.controllers.iter().filter(|it| own(it.owner)).map(|it| &it.name) {
            let kind = format!(
                "var events = 0 var failures = 0 state trying {{ using {prefix}{name} }}
                 trying -> trying on event {name} (events += 1)
                 trying -> trying on fail (failures += 1)"
            );
            trials.push(trial(format!("controller `{name}`"), kind, String::new()));
        }
        for name in catalog.behaviours.iter().filter(|it| own(it.owner)).map(|it| &it.name) {
            let tile = format!("behaviour {prefix}{name}");
            trials.push(trial(format!("tile behaviour `{name}`"), String::new(), tile));
        }
        for (declared, signature) in catalog.functions.iter().filter(|(it, _)| own(it.owner)) {
            let arguments: Vec<&str> = signature.parameters.iter().copied().map(sample).collect();
            let call = format!("{prefix}{}({})", declared.name, arguments.join(", "));
            let kind = match signature.result {
                Some(ty) => format!("var result = {} any -> any on tick (result = {call})", sample(ty)),
                None => format!("any -> any on tick ({call})"),
            };
            trials.push(trial(format!("function `{}`", declared.name), kind, String::new()));
        }
        trials
    }

    /// What it tries, such as ``controller `walk` ``.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// What to say of a mod that does not do the same each time.
    pub const UNSTEADY: &'static str = "The mod keeps state of its own, or draws on a clock or on random numbers \
        other than the host's; keep state in fields, and ask the host for chance";

    /// Plays it twice, and gives one number for all that happened, or says what went wrong.
    pub fn run(&self) -> Result<u64, TrialError> {
        let stage = self.stage()?;
        let first = self.play(&stage)?;
        let second = self.play(&stage)?;
        match first.iter().zip(&second).position(|(a, b)| a != b) {
            None => Ok(first.iter().fold(0, |all: u64, hash| all.rotate_left(1).wrapping_add(*hash))),
            Some(tick) => Err(TrialError::Unsteady(tick + 1)),
        }
    }

    fn stage(&self) -> Result<Stage, Problems> {
        let Self { kind, tile, .. } = self;
        let script = format!("kind trial_subject {{ body 12 24 {kind} }}\ntile trial_tile {{ {tile} }}");
        let rules = Rules::new(self.mods, &[Source::new("trial.gob", script)])?;
        Stage::new(Arc::new(Room::parse(&Source::new("trial.toml", ROOM))?), rules)
    }

    /// The state's hash after each tick.
    fn play(&self, stage: &Stage) -> Result<Vec<u64>, TrialError> {
        let presses = self.mods.added_actions().map(|[word, ..]| format!("\n1 {word}"));
        let moves = Source::new("trial.input", MOVES.to_owned() + &presses.collect::<String>());
        let moves = InputFile::parse(&moves, self.mods)?;
        let mut sim = Sim::new(stage, &Start::default())?;
        let mut hashes = Vec::new();
        for input in moves.inputs() {
            sim.tick(&input);
            if sim.wanted_room().is_some() {
                sim.supply_room(Ok(stage.clone()));
            }
            if let Some(fault) = sim.fault() {
                return Err(TrialError::InPlay(sim.ticks(), Box::new(fault.clone())));
            }
            hashes.push(sim.hash());
        }
        // A tile may stop the player, or be gone before he has done everything to it. So each event gets a new room.
        let signal = TileEvent::Signal(Name::of("open"));
        let events =
            [TileEvent::Enter, TileEvent::Stay, TileEvent::Leave, TileEvent::Use, TileEvent::Shot, signal];
        for event in events.map(Some).into_iter().chain([None]).filter(|_| !self.tile.is_empty()) {
            let mut sim = Sim::new(stage, &Start::default())?;
            let visitor = event.map(|_| sim.world.player).unwrap_or_default();
            let mut play = Play::new(&stage.rules, &mut sim.world, &mut sim.globals);
            play.tile_event(TILE_CELL, event, visitor).and_then(|()| play.carry_out())?;
            hashes.push(sim.hash());
        }
        Ok(hashes)
    }
}

/// An expression of this type.
fn sample(ty: Type) -> &'static str {
    match ty {
        Type::Number => "1",
        Type::Vector => "at",
        Type::Entity => "self",
        Type::Name => "name",
        Type::List(_) | Type::Map(..) => "[]",
    }
}
