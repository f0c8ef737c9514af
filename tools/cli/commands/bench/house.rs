//! What storeys cost: the frames of a furnished house, against those of its ground floor alone.

use anyhow::{Context, Result};
use embercast_game::Game;
use embercast_player::timed_tour::{FRAMES_AT_A_STOP, STOPS, moved};
use embercast_renderer::{CpuRenderer, Painter, PictureSize};
use embercast_scene::{Camera, Quality, Scene};
use embercast_view::{Moment, Viewer, tour};

use super::Row;
use super::schedule::Schedule;
use embercast_player::output;

const HOUSE: &str = include_str!("house.toml");
/// What the file's upper storeys start with.
const UPSTAIRS: &str = "[[storey]]";

/// Each row whose time is given against another's, with that other.
pub(super) const RATIOS: [(&str, &str); 4] = [
    ("house-gpu", "ground-gpu"),
    ("house-cpu", "ground-cpu"),
    ("house-all-gpu", "ground-gpu"),
    ("house-all-cpu", "ground-cpu"),
];

/// `ground` and `house` have the same cameras, which are all on the ground floor. Those of `house-all` are on every storey.
pub(super) fn rows(schedule: &Schedule, size: PictureSize, quality: Quality) -> Result<Vec<Row>> {
    let (ground_floor, _) = HOUSE.split_once(UPSTAIRS).context("the house has no storey")?;
    let ground = scene_of(ground_floor, quality)?;
    let house = scene_of(HOUSE, quality)?;
    let stops = |scene: &Scene| -> Vec<Camera> { tour(scene).take(STOPS).collect() };
    let mut cases = [
        ("ground", &ground, stops(&ground)),
        ("house", &house, stops(&ground)),
        ("house-all", &house, stops(&house)),
    ]
    .map(|(name, scene, stops)| {
        let rows = ["gpu", "cpu"].map(|side| Row::new(format!("{name}-{side}")));
        (scene.clone(), stops, rows, schedule.renderer(), CpuRenderer::default())
    });
    let mut pixels = vec![0; size.pixels()];
    schedule.run(|sides| {
        for stop in output::progress("Timing the house", STOPS as u64).wrap_iter(0..STOPS) {
            for (scene, stops, [on_gpu, on_cpu], renderer, cpu) in &mut cases {
                if sides.gpu {
                    for frame in 0..FRAMES_AT_A_STOP {
                        scene.camera = moved(stops[stop], frame);
                        on_gpu.time(|| {
                            renderer.draw(scene, size).and_then(|()| schedule.gpu().finish_promptly())
                        })?;
                    }
                }
                if sides.cpu {
                    for frame in 0..FRAMES_AT_A_STOP {
                        scene.camera = moved(stops[stop], frame);
                        on_cpu.time(|| cpu.draw(scene, size, Painter::fastest(), &mut pixels));
                    }
                }
            }
        }
        Ok(())
    })?;
    Ok(cases.into_iter().flat_map(|(_, _, rows, ..)| rows).collect())
}

/// The start of a room with this text, with only the stock mods and art.
fn scene_of(text: &str, quality: Quality) -> Result<Scene> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("house.toml");
    std::fs::write(&file, text)?;
    let game = Game::open(Some(&file), embercast_loader::load(None, &[])?)?;
    let sim = game.start(None)?;
    let mut viewer = Viewer::new(&game, &sim)?;
    viewer.look.quality = quality;
    Ok(viewer.scene(&sim, Moment::Tick, None).clone())
}
