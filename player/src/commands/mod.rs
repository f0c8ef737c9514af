//! The commands that play or draw a game, one to a file.

pub mod bake;
pub mod parity;
#[cfg(not(target_family = "wasm"))]
pub mod play;
pub mod shot;
pub mod sim;

use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use embercast_sim::Sim;
use embercast_world::{Spaces, limits, units};
use gameplay_api::{Fixed, Vec3};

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

/// Where `--at` and `--storey` put the feet. With a storey alone, that is straight above or below the player.
fn feet_at(sim: &Sim, at: Option<Place>, storey: Option<usize>) -> Result<Option<Vec3>> {
    let own = sim.player().at();
    let Some(Place { x, y, z }) = at.or(storey.map(|_| Place { x: own.x, y: own.y, z: None })) else {
        return Ok(None);
    };
    let storey = existing_storey(sim, storey.unwrap_or(0))?;
    Ok(Some(match z {
        Some(z) => Vec3::new(x, y, sim.spaces().level(storey) + z),
        None => sim.spaces().ground_on(x, y, storey),
    }))
}

fn existing_storey(sim: &Sim, storey: usize) -> Result<usize> {
    let file = sim.stage().room().source.path().display();
    let top = sim.spaces().storeys() - 1;
    ensure!(storey == 0 || top > 0, "--storey is {storey}, but {file} has only the ground, which is 0");
    ensure!(
        storey <= top,
        "--storey is {storey}, but {file} has only the storeys from 0, the ground, to {top}"
    );
    Ok(storey)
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
