//! What every program does first and last.

use std::process::ExitCode;

use embercast_world::{Problem, Problems};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::opening::{BUILT_IN, BuiltIn};
use crate::{crash, devices, output};

/// Problems shown in full before the rest are only counted.
const MOST_SHOWN: usize = 20;

/// Runs a program's `command`, and reports its error. `built_in` is the game to play when none is named.
///
/// It changes the environment, so `main` must call it before any thread is started.
pub fn run(built_in: Option<BuiltIn>, command: impl FnOnce() -> anyhow::Result<ExitCode>) -> ExitCode {
    // SAFETY: no other thread has been started.
    #[allow(unsafe_code)]
    unsafe {
        devices::silence_display_probe();
    }
    embercast_system::process::prepare();
    crash::name_the_mod();
    start_log();
    if let Some(game) = built_in {
        BUILT_IN.get_or_init(|| game);
    }
    match command() {
        Ok(status) => status,
        Err(error) => {
            let words = describe(&error);
            output::say(&words);
            embercast_system::process::alert_if_unheard(&words);
            ExitCode::FAILURE
        }
    }
}

/// `EMBERCAST_LOG` takes a level, or a list such as `embercast=trace,wgpu_hal=debug`.
fn start_log() {
    let asked = std::env::var("EMBERCAST_LOG").ok().and_then(|filter| filter.parse::<Targets>().ok());
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .without_time()
        .log_internal_errors(false);
    let filter = asked.unwrap_or_else(|| Targets::new().with_target("embercast", Level::WARN));
    tracing_subscriber::registry().with(lines).with(filter).init();
}

fn describe(error: &anyhow::Error) -> String {
    match (error.downcast_ref::<Problems>(), error.downcast_ref::<Problem>()) {
        (Some(problems), _) => {
            let shown = problems.iter().take(MOST_SHOWN).map(Problem::to_string);
            let rest = problems.len().saturating_sub(MOST_SHOWN);
            let advice = if BUILT_IN.get().is_some() { "; `embercast check` lists them all" } else { "" };
            let more = (rest > 0).then(|| format!("There are {rest} more{advice}."));
            shown.chain(more).collect::<Vec<String>>().join("\n\n")
        }
        (_, Some(problem)) => problem.to_string(),
        _ => format!("error: {error:#}"),
    }
}
