//! `embercast sim`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use embercast_game::Game;
use embercast_sim::{EntityView, Shown, Sim};
use embercast_world::units;
use gameplay_api::Number;
use serde_json::{Map, Value, json};

use crate::cli::{RoomArgs, read_input};
use crate::output::{self, cells};

/// A trace's first line, by which an earlier one is known and may be replaced.
const TRACE_HEADING: &str = "# Embercast trace";

/// Run ticks with no window and no GPU
#[derive(Debug, clap::Args)]
pub(crate) struct Simulate {
    #[command(flatten)]
    room: RoomArgs,
    /// What is held, tick by tick
    #[arg(long, value_name = "FILE")]
    input: PathBuf,
    /// Write each entity's life story here: its spawn, transitions and removal
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
}

impl Simulate {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let (game, mut sim) = self.room.start()?;
        let file = read_input(&self.input)?;
        if self.trace.is_some() {
            sim.start_trace();
        }
        let played = file.inputs().try_for_each(|input| {
            sim.tick(&input, &game);
            super::no_fault(&sim)
        });
        if let Some(trace) = &self.trace {
            let lines = std::iter::once(TRACE_HEADING.to_owned()).chain(sim.take_trace());
            let text: String = lines.map(|line| line + "\n").collect();
            embercast_world::write_file(trace, text.as_bytes(), TRACE_HEADING.as_bytes())?;
        }
        played?;
        sim.toasts().for_each(|(words, _)| output::say(words));
        if self.room.game.json {
            output::print(report(&game, &sim))?
        } else {
            output::print(summary(&sim))?
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn summary(sim: &Sim) -> String {
    let (player, [x, y, z]) = (sim.player(), cells(sim.player().at()));
    let (facing, health) = (units::to_degrees(player.facing()), player.health());
    let (ticks, state, room, hash) = (sim.ticks(), sim.state().name(), &sim.stage().room().id, sim.hash());
    format!(
        "After {ticks} ticks: {state} in {room}, with the hash {hash:016x}.\n\
         The player is at {x:.3}, {y:.3}, {z:.3}, facing {facing:.1}°, with {health} health."
    )
}

/// The state of play.
pub(super) fn report(game: &Game, sim: &Sim) -> Value {
    let (camera, player) = (sim.camera(), sim.player());
    let from = |path: Option<&std::path::Path>| {
        path.map_or("built-in".into(), |path| path.to_string_lossy().into_owned())
    };
    let mods = game.mods().list().iter();
    json!({
        "tick": sim.ticks(),
        "hash": format!("{:016x}", sim.hash()),
        "room": sim.stage().room().id,
        "won": sim.won(),
        "flags": sim.flags().map(|(name, value)| (name.to_owned(), number(value))).collect::<Map<_, _>>(),
        "camera": {
            "at": cells(camera.eye),
            "facing": units::to_degrees(camera.facing),
            "pitch": (units::to_degrees(camera.pitch) + 180.0) % 360.0 - 180.0,
            "flashlight": sim.flashlight(),
        },
        "state": sim.state().name(),
        "player": {
            "at": cells(player.at()),
            "facing": units::to_degrees(player.facing()),
            "health": player.health(),
            "ammo": player.count("ammo"),
            "score": player.count("score"),
            "keys": sim.keys().collect::<Vec<_>>(),
            "state": player.state(),
        },
        "entities": sim.entities().map(entity).collect::<Vec<_>>(),
        "doors": sim.doors().map(|(at, open)| json!({"cell": [at.x, at.y], "open": units::to_number(open)})).collect::<Vec<_>>(),
        "mods": mods.map(|it| json!({"id": it.id, "version": it.version, "from": from(it.path.as_deref())})).collect::<Vec<_>>(),
    })
}

fn entity(entity: EntityView<'_>) -> Value {
    let shown = |value: Shown| match value {
        Shown::Number(value) => number(value),
        Shown::Vector(vector) => [vector.x, vector.y, vector.z].map(|along| number(along.into())).into(),
        Shown::Text(text) => text.into(),
    };
    json!({
        "name": entity.name(),
        "kind": entity.kind(),
        "state": entity.state(),
        "at": cells(entity.at()),
        "facing": units::to_degrees(entity.facing()),
        "health": entity.health(),
        "vars": entity.vars().map(|(name, value)| (name.to_owned(), shown(value))).collect::<Map<_, _>>(),
    })
}

/// A script's number: a whole one without a point.
fn number(Number(raw): Number) -> Value {
    let one = i64::from(gameplay_api::Fixed::ONE.0);
    if raw % one == 0 { (raw / one).into() } else { (raw as f64 / one as f64).into() }
}
