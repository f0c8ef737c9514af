//! The frames by which a renderer is timed, on a desktop and in a browser alike.

use embercast_game::Game;
use embercast_scene::{Camera, Quality, Scene};
use embercast_sim::{Input, Rooms, Sim};
use embercast_view::{Moment, Viewer, tour};
use embercast_world::{Problems, units};

/// The places that the camera visits.
pub const STOPS: usize = 24;
/// The frames that it walks and turns for at each.
pub const FRAMES_AT_A_STOP: i32 = 5;

/// The frames of each stop of the camera's tour.
pub fn stops(game: &Game, sim: &Sim, quality: Quality) -> Result<impl Iterator<Item = Vec<Scene>>, Problems> {
    let mut viewer = Viewer::new(game, sim)?;
    let mut sim = sim.clone();
    viewer.look.quality = quality;
    let places = tour(viewer.scene(&sim, Moment::Tick, None)).take(STOPS);
    Ok(places.map(move |stop| {
        let scenes = (0..FRAMES_AT_A_STOP).map(|frame| {
            game.tick(&mut sim, &Input::default());
            viewer.follow(&sim);
            Scene { camera: moved(stop, frame), ..viewer.scene(&sim, Moment::Tick, None).clone() }
        });
        scenes.collect()
    }))
}

/// A camera after so many frames of walking and turning.
pub fn moved(mut camera: Camera, frames: i32) -> Camera {
    const FRAMES_TO_A_CELL: i32 = 24;
    camera.at.x += camera.facing.cos().0 * frames / FRAMES_TO_A_CELL;
    camera.at.y += camera.facing.sin().0 * frames / FRAMES_TO_A_CELL;
    Camera { facing: camera.facing + units::from_degrees(2.0 * f64::from(frames)), ..camera }
}
