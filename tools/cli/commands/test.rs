//! `embercast test`.

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, ensure};
use embercast_game::Game;
use embercast_sim::ScenarioTest;
use embercast_world::{Problems, Room};
use serde_json::json;

use embercast_player::opening::GameArgs;
use embercast_player::output::{self, counted};

/// Run a project's scenario tests, or one scenario file
#[derive(Debug, clap::Args)]
pub(crate) struct Test {
    #[command(flatten)]
    game: GameArgs,
}

/// How one scenario went.
struct Verdict {
    file: String,
    /// The ticks that it took to pass.
    result: Result<u64, Box<dyn std::error::Error>>,
}

impl Test {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let game = self.game.open()?;
        let project = game.project();
        let rooms =
            if project.is_one_room() { vec![project.room(&project.start)] } else { project.scenarios() };
        ensure!(
            !rooms.is_empty(),
            "{} has no scenarios; put rooms with a `[test]` table in its tests/ folder",
            project.title
        );
        let bar = output::progress("Testing", rooms.len() as u64);
        let verdicts: Vec<Verdict> =
            bar.wrap_iter(rooms.into_iter()).map(|room| judge(&game, room)).collect();
        let failed = verdicts.iter().filter(|verdict| verdict.result.is_err()).count();
        if self.game.json {
            let row = |Verdict { file, result }: &Verdict| json!({"file": file, "passed": result.is_ok(), "ticks": result.as_ref().ok(), "failure": result.as_ref().err().map(ToString::to_string)});
            output::print(
                json!({"scenarios": verdicts.iter().map(row).collect::<Vec<_>>(), "failed": failed}),
            )?;
        } else {
            for Verdict { file, result } in &verdicts {
                match result {
                    Ok(ticks) => {
                        output::print(format_args!("ok    {file} ({})", counted(*ticks as usize, "tick")))?
                    }
                    Err(why) => output::print(format_args!("FAIL  {file}\n\n{why}\n"))?,
                }
            }
            output::print(format_args!(
                "{} of {} passed.",
                verdicts.len() - failed,
                counted(verdicts.len(), "scenario")
            ))?;
        }
        Ok(embercast_player::commands::status(failed == 0))
    }
}

fn judge(game: &Game, room: Result<Room, Problems>) -> Verdict {
    let file = match &room {
        Ok(room) => Some(room.source.path()),
        Err(problems) => problems.first().map(|first| first.file()),
    };
    let file = file.map_or(String::new(), |file| file.display().to_string());
    let play = || -> Result<u64, Box<dyn std::error::Error>> {
        let stage = game.stage(Arc::new(room?))?;
        Ok(ScenarioTest::new(&stage)?.run(game)?)
    };
    Verdict { file, result: play() }
}
