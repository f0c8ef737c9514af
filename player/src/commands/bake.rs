//! `embercast bake`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use embercast_renderer::{LightCell, PictureSize};
use embercast_scene::Scene;
use embercast_scene::{Quality, Shape};
use embercast_view::{Moment, Viewer};

use crate::devices::DeviceArgs;
use crate::opening::RoomArgs;
use crate::output;

/// The picture is enlarged by a whole number, to about this many pixels along its longer edge.
const PICTURE_EDGE: u32 = 1024;
const WALL_COLOUR: u32 = 0x000000;

/// Bake a room's light
#[derive(Debug, clap::Args)]
pub struct Bake {
    #[command(flatten)]
    room: RoomArgs,
    /// Draw the floor's light from above, into this picture
    #[arg(short, long, value_name = "FILE.png", value_parser = output::png_path)]
    output: Option<PathBuf>,
    /// How finely to draw: low, default or high
    #[arg(long, default_value = "default")]
    quality: Quality,
    #[command(flatten)]
    device: DeviceArgs,
}

impl Bake {
    /// Runs the command, and gives the exit status.
    pub fn run(self) -> Result<ExitCode> {
        if self.device.adapter.listed()? {
            return Ok(ExitCode::SUCCESS);
        }
        let (game, sim) = self.room.start()?;
        let mut viewer = Viewer::new(&game, &sim)?;
        viewer.look.quality = self.quality;
        let scene = viewer.scene(&sim, Moment::Tick, None);
        let cells = self.device.off_screen()?.bake(scene)?;
        let [width, height] = (scene.size * scene.detail).to_array();
        if let Some(file) = &self.output {
            let (size, pixels) = from_above(scene, &cells).context("the room is too large to draw")?;
            output::write_png(file, size, &pixels)?;
        }
        if self.room.game.json {
            // Written straight from the numbers: as JSON values, the largest room's would take a gigabyte.
            let floors = serde_json::to_string(&cells.iter().map(LightCell::floor).collect::<Vec<_>>())?;
            output::print(format_args!(r#"{{"width":{width},"height":{height},"cells":{floors}}}"#))?;
        } else {
            let lights = output::counted(scene.lights.len(), "light");
            output::print(format_args!("Baked {lights} into {width} × {height} light cells."))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The light on the floors, as a map.
pub(super) fn from_above(scene: &Scene, cells: &[LightCell]) -> Option<(PictureSize, Vec<u32>)> {
    let light_cells = scene.size * scene.detail;
    let zoom = (PICTURE_EDGE / light_cells.max_element()).max(1);
    let size = PictureSize::new(light_cells.x * zoom, light_cells.y * zoom)?;
    let pixel = |x: u32, y: u32| {
        let [r, g, b] = cells[(y * light_cells.x + x) as usize].floor().map(|light| light.min(255) as u8);
        let shape = scene.cells[(y / scene.detail * scene.size.x + x / scene.detail) as usize].shape;
        if shape == Shape::Wall { WALL_COLOUR } else { u32::from_be_bytes([0, r, g, b]) }
    };
    Some((
        size,
        (0..size.height()).flat_map(|y| (0..size.width()).map(move |x| pixel(x / zoom, y / zoom))).collect(),
    ))
}
