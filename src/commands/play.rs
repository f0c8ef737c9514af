//! `embercast play`.

use std::process::ExitCode;

use anyhow::Result;
use embercast_renderer::PictureSize;

use crate::cli::RoomArgs;
use crate::devices::DeviceArgs;
use crate::{output, window};

/// Play in a window. This is what runs when no command is given
#[derive(Debug, clap::Args)]
pub(crate) struct Play {
    #[command(flatten)]
    room: RoomArgs,
    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,
    /// The window's size in pixels
    #[arg(long, value_name = "WxH")]
    size: Option<PictureSize>,
    #[command(flatten)]
    device: DeviceArgs,
}

impl Play {
    pub(crate) fn run(self) -> Result<ExitCode> {
        if self.device.adapter.listed()? {
            return Ok(ExitCode::SUCCESS);
        }
        let (game, sim) = self.room.start()?;
        let options = window::Options { size: self.size, fullscreen: self.fullscreen, device: self.device };
        let sim = window::play(&game, sim, options)?;
        if self.room.game.json {
            output::print(super::sim::report(&game, &sim))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
