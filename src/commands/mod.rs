//! One file for each command.

pub(crate) mod bake;
pub(crate) mod bench;
pub(crate) mod check;
pub(crate) mod import;
pub(crate) mod mods;
pub(crate) mod new;
pub(crate) mod parity;
pub(crate) mod play;
pub(crate) mod shot;
pub(crate) mod sim;
pub(crate) mod test;

use std::process::ExitCode;

use anyhow::{Result, bail};
use embercast_sim::Sim;

fn status(passed: bool) -> ExitCode {
    if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Fails if a mod or a script has. With nobody to read the screen, a paused game would hide it.
fn no_fault(sim: &Sim) -> Result<()> {
    match sim.fault() {
        Some(fault) => bail!("at tick {}, {fault}", sim.ticks()),
        None => Ok(()),
    }
}
