//! Compares the visitor's GPU with the CPU as `embercast parity` does, and times both as `embercast bench` does.

use std::fmt::Display;
use std::str::FromStr;

use anyhow::Result;
use embercast_game::Game;
use embercast_player::{output, timed_tour};
use embercast_renderer::{CpuRenderer, GpuRenderer, Painter, Parity, PictureSize};
use embercast_scene::{Quality, Scene};
use embercast_system::clock::Stopwatch;
use embercast_view::{Moment, Viewer, tour};
use wasm_bindgen::prelude::*;

use crate::{Device, exported, thrown};

/// A game, opened to try the renderers on. Each `size` is written like `1920x1080`.
#[wasm_bindgen]
pub struct Survey {
    game: Game,
    quality: Quality,
    /// It draws nothing. Its shaders serve the renderers that do.
    gpu: Option<GpuRenderer>,
}

impl Survey {
    fn another_renderer(&self) -> Result<GpuRenderer, JsError> {
        self.gpu.as_ref().map(GpuRenderer::another).ok_or_else(|| JsError::new("there is no GPU"))
    }

    fn stops(&self, room: &str) -> Result<Vec<Vec<Scene>>> {
        let sim = self.game.start(Some(room))?;
        Ok(timed_tour::stops(&self.game, &sim, self.quality)?.collect())
    }
}

/// One of the values in the page's address.
fn parsed<T: FromStr<Err: Display>>(name: &str, text: &str) -> Result<T, JsError> {
    text.parse().map_err(|why| JsError::new(&format!("“{name}” can't be “{text}”: {why}.")))
}

fn milliseconds(since: Stopwatch) -> f64 {
    since.elapsed().as_secs_f64() * 1000.0
}

#[wasm_bindgen]
impl Survey {
    /// Opens the game, to be drawn at `low`, `default` or `high` quality.
    #[wasm_bindgen(constructor)]
    pub fn new(quality: &str) -> Result<Self, JsError> {
        let quality = parsed("quality", quality)?;
        Ok(Self { game: exported().open().map_err(thrown)?, quality, gpu: None })
    }

    /// Gives it the GPU to try.
    #[wasm_bindgen(js_name = useGpu)]
    pub fn use_gpu(&mut self, device: &Device) {
        self.gpu = Some(GpuRenderer::new(&device.gpu));
    }

    /// The ids of the game's rooms, with the first that is played before the rest.
    pub fn rooms(&self) -> Vec<String> {
        let project = self.game.project();
        let mut rooms = project.room_ids();
        rooms.sort_by_key(|room| *room != project.start);
        rooms
    }

    /// The engine's version, and the CPU's painter.
    pub fn describe() -> String {
        format!("Embercast {}, with the {} painter", env!("CARGO_PKG_VERSION"), Painter::fastest().name())
    }

    /// Compares a room's light and so many views of it. It gives JSON: for `bake`, `rays` and `pixels`, how many were
    /// `compared` and how many were `different`.
    pub async fn compare(&self, room: &str, size: &str, views: usize) -> Result<String, JsError> {
        let size: PictureSize = parsed("size", size)?;
        let mut sides = Parity::of(self.another_renderer()?);
        let sim = self.game.start(Some(room))?;
        let mut viewer = Viewer::new(&self.game, &sim)?;
        viewer.look.quality = self.quality;
        let scene = viewer.scene(&sim, Moment::Tick, None);
        let mut total = sides.compare_bake_async(scene).await?;
        for camera in tour(scene).take(views) {
            scene.camera = camera;
            total += sides.compare_async(scene, size).await?;
        }
        Ok(output::tallies(&total).to_string())
    }

    /// The milliseconds that the CPU takes for each frame of a room's tour.
    #[wasm_bindgen(js_name = timeCpu)]
    pub fn time_cpu(&self, room: &str, size: &str) -> Result<Vec<f64>, JsError> {
        let size: PictureSize = parsed("size", size)?;
        let mut renderer = CpuRenderer::default();
        let mut pixels = vec![0; size.pixels()];
        let time = |scene: &Scene| {
            let started = Stopwatch::start();
            renderer.draw(scene, size, Painter::fastest(), &mut pixels);
            milliseconds(started)
        };
        Ok(self.stops(room).map_err(thrown)?.iter().flatten().map(time).collect())
    }

    /// The GPU's mean at each stop of that tour. A browser is slow to tell that work has ended, so that is waited for
    /// once at a stop.
    #[wasm_bindgen(js_name = timeGpu)]
    pub async fn time_gpu(&self, room: &str, size: &str) -> Result<Vec<f64>, JsError> {
        let size: PictureSize = parsed("size", size)?;
        let mut renderer = self.another_renderer()?;
        let mut times = Vec::new();
        for scenes in self.stops(room).map_err(thrown)? {
            let started = Stopwatch::start();
            scenes.iter().try_for_each(|scene| renderer.draw(scene, size))?;
            renderer.gpu().finish_async().await?;
            times.push(milliseconds(started) / scenes.len() as f64);
        }
        Ok(times)
    }
}
