//! `embercast studio`.

use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, anyhow};
use embercast_studio::Setup;

use embercast_player::devices::{DeviceArgs, On};
use embercast_player::opening::stock_folder;

/// Open the editor
#[derive(Debug, clap::Args)]
pub(crate) struct Studio {
    /// A project's folder, or one room file [default: the welcome page]
    game: Option<PathBuf>,
    /// Also load this library, mod's folder or installed mod, which runs its code; may be repeated
    #[arg(long = "mod", value_name = "LIB|ID")]
    mods: Vec<PathBuf>,
    /// For this run, let the libraries in the project's mods/ folder run their code
    #[arg(long)]
    trust: bool,
    #[command(flatten)]
    device: DeviceArgs,
    /// Be a studio's preview process
    #[arg(long, hide = true)]
    serve: bool,
}

/// A studio that runs this program, with no flags, and keeps its own files in `folder`.
pub(super) fn setup(folder: PathBuf) -> Result<Setup> {
    let program = std::env::current_exe().context("this program can't be found")?;
    let program = Box::new(move || Command::new(&program));
    Ok(Setup { program, folder, mods: Vec::new(), trust: false, device: Vec::new() })
}

impl Studio {
    pub(crate) fn run(self) -> Result<ExitCode> {
        if self.device.adapter.listed()? {
            return Ok(ExitCode::SUCCESS);
        }
        if self.serve {
            let mut renderer = self.device.off_screen()?;
            let stock = stock_folder();
            embercast_studio::serve(stock.as_deref(), |scene, size| renderer.draw(scene, size))?;
            return Ok(ExitCode::SUCCESS);
        }
        let folder = embercast_disk::places::data("studio")
            .context("there is no home folder to keep recovery copies in")?;
        let on = self.device.on.map(|on| if on == On::Gpu { "--on=gpu" } else { "--on=cpu" }.to_owned());
        let adapter = self.device.adapter.adapter.map(|name| format!("--adapter={name}"));
        let mut studio = embercast_studio::Studio::new(Setup {
            mods: self.mods,
            trust: self.trust,
            device: on.into_iter().chain(adapter).collect(),
            ..setup(folder)?
        });
        self.game.map(|game| studio.open(&game)).transpose()?;
        studio.run().map_err(|why| anyhow!("the studio's window can't be opened: {why}"))?;
        Ok(ExitCode::SUCCESS)
    }
}
