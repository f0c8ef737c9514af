//! The frames of a camera's tour through a game's room, whole and stage by stage, and the bakes of that room.

use anyhow::Result;
use embercast_game::Game;
use embercast_player::laps::Laps;
use embercast_player::{output, timed_tour};
use embercast_renderer::{CpuRenderer, Painter, PictureSize};
use embercast_scene::{Quality, Scene};
use embercast_sim::Sim;

use super::Row;
use super::schedule::Schedule;

const BAKES: u64 = 9;

pub(super) struct Tour<'a> {
    pub(super) game: &'a Game,
    pub(super) sim: &'a Sim,
    pub(super) size: PictureSize,
    pub(super) quality: Quality,
}

impl Tour<'_> {
    fn stops(&self) -> Result<impl Iterator<Item = Vec<Scene>>> {
        let bar = output::progress("Timing frames", timed_tour::STOPS as u64);
        Ok(bar.wrap_iter(timed_tour::stops(self.game, self.sim, self.quality)?))
    }

    /// Each renderer draws the same frames.
    pub(super) fn frames(&self, schedule: &Schedule) -> Result<[Row; 4]> {
        let [mut on_gpu, mut floor, mut on_cpu, mut scalar] =
            ["frame-gpu", "frame-floor", "frame-cpu", "frame-scalar"].map(Row::new);
        let size = self.size;
        let gpu = schedule.gpu();
        let mut renderer = schedule.renderer();
        let mut fast = CpuRenderer::default();
        let mut reference = CpuRenderer::default();
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
        let mut pixels = vec![0; size.pixels()];
        schedule.run(|sides| {
            for scenes in self.stops()? {
                if sides.gpu {
                    for scene in &scenes {
                        on_gpu.time(|| renderer.draw(scene, size).and_then(|()| gpu.finish_promptly()))?;
                    }
                    for _ in &scenes {
                        floor.time(|| renderer.fill().and_then(|()| gpu.finish_promptly()))?;
                    }
                }
                if sides.cpu {
                    for scene in &scenes {
                        on_cpu.time(|| fast.draw(scene, size, Painter::fastest(), &mut pixels));
                    }
                    for scene in &scenes {
                        let draw = || reference.draw(scene, size, Painter::REFERENCE, &mut pixels);
                        one_thread.install(|| scalar.time(draw));
                    }
                }
            }
            Ok(())
        })?;
        Ok([on_gpu, floor, on_cpu, scalar])
    }

    /// The same frames, with a time for each stage.
    pub(super) fn stages(&self, schedule: &Schedule) -> Result<Vec<Row>> {
        let mut rows: Vec<Row> = Vec::new();
        let mut note = |laps: Laps, side: &str| {
            for (stage, time) in laps.ended {
                let name = format!("{stage}-{side}");
                let index = rows.iter().position(|row| row.name == name).unwrap_or_else(|| {
                    rows.push(Row::new(name));
                    rows.len() - 1
                });
                rows[index].times.push(time.as_secs_f64() * 1000.0);
            }
        };
        let size = self.size;
        let mut renderer = schedule.renderer();
        let mut cpu = CpuRenderer::default();
        let mut pixels = vec![0; size.pixels()];
        schedule.run(|sides| {
            for scenes in self.stops()? {
                if sides.gpu {
                    for scene in &scenes {
                        let mut laps = Laps::start();
                        laps.draw(&mut renderer, scene, size)?;
                        schedule.gpu().finish_promptly()?;
                        note(laps, "gpu");
                    }
                }
                if sides.cpu {
                    for scene in &scenes {
                        let mut laps = Laps::start();
                        cpu.draw_by_stages(scene, size, Painter::fastest(), &mut pixels, |stage| {
                            laps.end(stage.name())
                        });
                        note(laps, "cpu");
                    }
                }
            }
            Ok(())
        })?;
        Ok(rows)
    }
}

pub(super) fn bakes(scene: &Scene, schedule: &Schedule) -> Result<[Row; 2]> {
    let [mut on_gpu, mut on_cpu] = ["bake-gpu", "bake-cpu"].map(Row::new);
    let mut renderer = schedule.renderer();
    let mut cpu = CpuRenderer::default();
    schedule.run(|sides| {
        for _ in output::progress("Timing bakes", BAKES + 1).wrap_iter(0..=BAKES) {
            if sides.gpu {
                on_gpu.time(|| renderer.bake(scene).and_then(|()| schedule.gpu().finish_promptly()))?;
            }
            if sides.cpu {
                on_cpu.time(|| cpu.bake(scene).len());
            }
        }
        Ok(())
    })?;
    Ok([on_gpu, on_cpu])
}
