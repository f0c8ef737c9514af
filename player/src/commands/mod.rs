//! The commands that play or draw a game, one to a file.

pub mod bake;
pub mod parity;
pub mod play;
pub mod shot;
pub mod sim;

use std::process::ExitCode;

use anyhow::{Result, bail};
use embercast_sim::Sim;
use embercast_world::{limits, units};
use gameplay_api::Fixed;

/// A place on the command line.
#[derive(Clone, Copy, Debug)]
struct Place {
    x: Fixed,
    y: Fixed,
    z: Option<Fixed>,
}

#[derive(Debug, thiserror::Error)]
enum PlaceError {
    #[error("write a column and a row, like 2.5,1.5")]
    Unreadable,
    #[error("heights are limited to ±{} cells", limits::HEIGHT)]
    TooHigh,
}

impl std::str::FromStr for Place {
    type Err = PlaceError;

    fn from_str(text: &str) -> Result<Self, PlaceError> {
        let number = |part: &str| {
            part.trim().parse::<f64>().ok().filter(|number| number.is_finite()).map(units::from_cells)
        };
        match text.split(',').map(number).collect::<Option<Vec<Fixed>>>().as_deref() {
            Some(&[x, y]) => Ok(Place { x, y, z: None }),
            Some(&[x, y, z]) if z.abs() <= Fixed::CELL * limits::HEIGHT => Ok(Place { x, y, z: Some(z) }),
            Some(&[_, _, _]) => Err(PlaceError::TooHigh),
            _ => Err(PlaceError::Unreadable),
        }
    }
}

/// The exit status of a check.
pub fn status(passed: bool) -> ExitCode {
    if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Fails if a mod or a script has. With nobody to read the screen, a paused game would hide it.
pub fn no_fault(sim: &Sim) -> Result<()> {
    match sim.fault() {
        Some(fault) => bail!("at tick {}, {fault}", sim.ticks()),
        None => Ok(()),
    }
}
