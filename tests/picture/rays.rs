//! What the demo asks of a GPU.

use embercast_game::Game;
use embercast_renderer::{Gpu, GpuRenderer, PictureSize};
use embercast_scene::{Lighting, Scene};
use embercast_view::{Moment, Viewer, tour};
use embercast_world::Problems;

#[test]
fn the_rays_of_every_room_of_the_demo_take_at_most_8_mb_at_4k() {
    let stock = |_: &_| Ok::<_, Problems>((embercast_loader::load(None, &[]).unwrap(), Vec::new()));
    let game = Game::new(embercast_game::demo().unwrap(), stock).unwrap();
    let gpu = Gpu::open(&Gpu::choose(Gpu::adapters(&Default::default(), None), None).unwrap()).unwrap();
    let mut renderer = GpuRenderer::new(&gpu);
    let rooms = game.project().room_ids();
    assert!(rooms.len() > 10);
    for room in rooms {
        let sim = game.start(Some(&room)).unwrap();
        let mut viewer = Viewer::new(&game, &sim).unwrap();
        // Light has nothing to do with the room that rays need, and takes long to bake.
        let scene = Scene { lighting: Lighting::Classic, ..viewer.scene(&sim, Moment::Tick, None).clone() };
        for camera in tour(&scene).take(3) {
            renderer.draw(&Scene { camera, ..scene.clone() }, PictureSize::new(3840, 2160).unwrap()).unwrap();
            gpu.finish().unwrap();
            assert!((1..=8_000_000).contains(&renderer.ray_bytes()), "{room}: {}", renderer.ray_bytes());
        }
    }
}
