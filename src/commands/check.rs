//! `embercast check`.

use std::process::ExitCode;

use anyhow::Result;
use embercast_game::Findings;
use embercast_world::{Problem, Problems, Room, Shape, units};
use serde_json::{Value, json};

use crate::opening::GameArgs;
use crate::output::{self, counted};

/// Report every mistake in a project or a room
#[derive(Debug, clap::Args)]
pub(crate) struct Check {
    #[command(flatten)]
    game: GameArgs,
}

impl Check {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let Findings { problems, rooms } = match self.game.open() {
            Ok(game) => game.check(),
            Err(error) => Findings { problems: error.downcast::<Problems>()?, rooms: Vec::new() },
        };
        if self.game.json {
            let rooms: Vec<Value> = rooms.iter().map(|room| figures(room)).collect();
            output::print(
                json!({"problems": problems.iter().map(problem).collect::<Vec<_>>(), "rooms": rooms}),
            )?;
        } else if problems.is_empty() {
            output::print(format_args!("No problems in {}.", counted(rooms.len(), "room")))?;
        } else {
            output::print(format_args!("{problems}\n\n{}.", counted(problems.len(), "problem")))?;
        }
        Ok(super::status(problems.is_empty()))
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
    let count =
        |wanted: fn(&Shape) -> bool| room.grid.cells().filter(|(_, cell)| wanted(&cell.shape)).count();
    let [x, y, _] = output::cells(*room.start().at);
    json!({
        "name": room.id,
        "size": [room.grid.width(), room.grid.height()],
        "walls": count(|shape| matches!(shape, Shape::Wall { .. })),
        "doors": count(|shape| matches!(shape, Shape::Door(_))),
        "secrets": count(|shape| matches!(shape, Shape::Wall { push: true })),
        "lights": room.lights.len(),
        "entities": room.entities.len(),
        "start": {"at": [x, y], "facing": units::to_degrees(room.start().facing)},
    })
}
