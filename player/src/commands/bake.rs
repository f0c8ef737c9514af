//! `embercast bake`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use embercast_renderer::{LightCell, PictureSize};
use embercast_scene::Scene;
use embercast_scene::{Quality, Shape, UVec2};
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
    /// Give the light on this storey's floors; the ground is 0
    #[arg(long, value_name = "N", default_value = "0")]
    storey: usize,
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
        let storey = super::existing_storey(&sim, self.storey)?;
        let mut viewer = Viewer::new(&game, &sim)?;
        viewer.look.quality = self.quality;
        let scene = viewer.scene(&sim, Moment::Tick, None);
        let baked = self.device.off_screen()?.bake(scene)?;
        let cells = of_storey(scene, &baked, storey).context("that storey was not baked")?;
        let [width, height] = (scene.size * scene.detail).to_array();
        if let Some(file) = &self.output {
            let (size, pixels) = from_above(scene, cells, storey).context("the room is too large to draw")?;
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

fn of_storey<'a>(scene: &Scene, baked: &'a [LightCell], storey: usize) -> Option<&'a [LightCell]> {
    baked.chunks((scene.size * scene.detail).element_product() as usize).nth(storey)
}

/// The light on a storey's floors, as a map.
pub(super) fn from_above(
    scene: &Scene,
    cells: &[LightCell],
    storey: usize,
) -> Option<(PictureSize, Vec<u32>)> {
    let light_cells = scene.size * scene.detail;
    let zoom = (PICTURE_EDGE / light_cells.max_element()).max(1);
    let size = PictureSize::new(light_cells.x * zoom, light_cells.y * zoom)?;
    let pixel = |x: u32, y: u32| {
        let [r, g, b] = cells[(y * light_cells.x + x) as usize].floor().map(|light| light.min(255) as u8);
        let cell = scene.cell((UVec2::new(x, y) / scene.detail).as_ivec2(), storey);
        if cell.is_none_or(|cell| cell.shape == Shape::Wall) {
            WALL_COLOUR
        } else {
            u32::from_be_bytes([0, r, g, b])
        }
    };
    Some((
        size,
        (0..size.height()).flat_map(|y| (0..size.width()).map(move |x| pixel(x / zoom, y / zoom))).collect(),
    ))
}
