//! `embercast shot`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use embercast_game::settings::{Setting, Settings};
use embercast_renderer::PictureSize;
use embercast_scene::Quality;
use embercast_sim::{Camera, Rooms, Sim};
use embercast_view::{Moment, Viewer};
use embercast_world::{Spaces, folded, units};
use gameplay_api::{Angle, Vec3};
use serde_json::json;

use super::Place;
use crate::devices::DeviceArgs;
use crate::opening::RoomArgs;
use crate::output;

/// Draw one frame off screen
#[derive(Debug, clap::Args)]
pub struct Shot {
    #[command(flatten)]
    room: RoomArgs,
    /// The picture to write
    #[arg(short, long, value_name = "FILE.png", value_parser = output::png_path, required_unless_present = "adapter")]
    output: Option<PathBuf>,
    /// Its size in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080")]
    size: PictureSize,
    /// Look from here, in cells; Z is the height of the feet
    #[arg(long, value_name = "X,Y[,Z]", allow_hyphen_values = true)]
    at: Option<Place>,
    /// Look from this storey, which Z counts from; the ground is 0
    #[arg(long, value_name = "N")]
    storey: Option<usize>,
    /// Look this way: a compass word, or degrees clockwise from east
    #[arg(long, value_name = "DIR", value_parser = units::direction, allow_hyphen_values = true)]
    facing: Option<Angle>,
    /// Play this input file first
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// How finely to draw: low, default or high
    #[arg(long, default_value = "default")]
    quality: Quality,
    /// Draw the HUD too
    #[arg(long)]
    hud: bool,
    /// Draw this screen over all else, whether or not it is open
    #[arg(long, value_name = "NAME")]
    screen: Option<String>,
    #[command(flatten)]
    device: DeviceArgs,
}

impl Shot {
    /// Runs the command, and gives the exit status.
    pub fn run(self) -> Result<ExitCode> {
        if self.device.adapter.listed()? {
            return Ok(ExitCode::SUCCESS);
        }
        let file = self.output.as_deref().context("name the picture to write, with -o")?;
        let game = self.room.game.open()?;
        game.unused_files().iter().for_each(output::say);
        let (inputs, start) = self.room.read_input(&game, self.input.as_deref())?;
        let mut sim = game.begin(&start)?;
        let mut viewer = Viewer::new(&game, &sim)?;
        viewer.look.quality = self.quality;
        viewer.look.field_of_view =
            units::from_degrees(Settings::of_game(&game).get(Setting::FieldOfView).into());
        inputs.verify(0, &sim)?;
        if self.input.is_some() {
            viewer.explore(&sim);
        }
        for input in inputs.inputs() {
            game.tick(&mut sim, &input);
            viewer.follow(&sim);
            viewer.explore(&sim);
            super::no_fault(&sim)?;
            inputs.verify(sim.ticks(), &sim)?;
        }
        let own = sim.camera();
        let eye = super::feet_at(&sim, self.at, self.storey)?.map(|feet| eye_at(&sim, feet)).transpose()?;
        let moment = match (eye, self.facing) {
            (None, None) => Moment::Tick,
            (eye, facing) => Moment::From(Camera {
                eye: eye.unwrap_or(own.eye),
                facing: facing.unwrap_or(own.facing),
                ..own
            }),
        };
        viewer.scene(&sim, moment, self.hud.then_some(self.size.into()));
        if let Some(name) = self.screen.as_deref().map(folded) {
            let screens = sim.stage().rules().screens();
            screens.named(&name).with_context(|| format!("--screen: {}", screens.why_unknown(&name)))?;
            viewer.draw_unplayed(&sim, self.size.into(), Some(&name));
        }
        let scene = viewer.last_scene(&sim);
        let pixels = self.device.off_screen()?.draw(scene, self.size)?;
        viewer.take_problems().or(())?;
        output::write_png(file, self.size, &pixels)?;
        if self.room.game.json {
            output::print(
                json!({"file": file.to_string_lossy(), "size": [self.size.width(), self.size.height()]}),
            )?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// Where the player's eye would be if he stood there. Only the camera goes, so his body need not fit.
fn eye_at(sim: &Sim, feet: Vec3) -> Result<Vec3> {
    let room = sim.stage().room();
    let file = room.source.path().display();
    let width = room.grid.width();
    let height = room.grid.height();
    let is_inside = room.grid.contains(feet.cell()) && feet.cell().storey() == 0;
    ensure!(is_inside, "--at is outside {file}, which is {width} × {height} cells");
    let eye = feet + Vec3::up(sim.camera().eye.z - sim.player().at().z);
    ensure!(!sim.spaces().is_in_wall(eye), "--at is inside a wall of {file}; choose an open cell");
    Ok(eye)
}
