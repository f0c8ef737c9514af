//! `embercast check`.

use std::process::ExitCode;

use anyhow::Result;
use embercast_game::Findings;
use embercast_world::{Cell, Problem, Problems, Room, units};
use serde_json::{Value, json};

use embercast_player::opening::GameArgs;
use embercast_player::output::{self, counted};

/// Report every mistake in a project or a room, and warn of likely ones
#[derive(Debug, clap::Args)]
pub(crate) struct Check {
    #[command(flatten)]
    game: GameArgs,
}

impl Check {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let Findings { problems, warnings, rooms } = match self.game.open() {
            Ok(game) => game.check(),
            Err(error) => Findings { problems: error.downcast::<Problems>()?, ..Findings::default() },
        };
        if self.game.json {
            let list = |found: &Problems| found.iter().map(problem).collect::<Vec<_>>();
            let rooms: Vec<Value> = rooms.iter().map(|room| figures(room)).collect();
            output::print(json!({"problems": list(&problems), "warnings": list(&warnings), "rooms": rooms}))?;
        } else {
            for found in warnings.iter().chain(problems.iter()) {
                output::print(format_args!("{found}\n"))?;
            }
            output::print(summary(problems.len(), warnings.len(), rooms.len()))?;
        }
        Ok(embercast_player::commands::status(problems.is_empty()))
    }
}

fn summary(problems: usize, warnings: usize, rooms: usize) -> String {
    match (problems, warnings) {
        (0, 0) => format!("No problems in {}.", counted(rooms, "room")),
        (0, _) => format!("{} in {}.", counted(warnings, "warning"), counted(rooms, "room")),
        (_, 0) => format!("{}.", counted(problems, "problem")),
        _ => format!("{} and {}.", counted(problems, "problem"), counted(warnings, "warning")),
    }
}

fn problem(problem: &Problem) -> Value {
    json!({
        "file": problem.file().to_string_lossy(),
        "line": problem.line().unwrap_or(0),
        "message": problem.message(),
        "source": problem.source_text(),
    })
}

fn figures(room: &Room) -> Value {
    let count = |wanted: fn(&Cell) -> bool| room.grid.cells().filter(|(_, cell)| wanted(cell)).count();
    let [x, y, _] = output::cells(*room.start().at);
    json!({
        "name": room.id,
        "size": [room.grid.width(), room.grid.height()],
        "walls": count(|cell| cell.space.is_wall()),
        "doors": count(|cell| cell.door.is_some()),
        "secrets": count(|cell| cell.is_secret),
        "lights": room.lights.len(),
        "entities": room.entities.len(),
        "start": {"at": [x, y], "facing": units::to_degrees(room.start().facing)},
    })
}
