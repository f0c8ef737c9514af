//! Draws a room with one lamp, on a device and into a texture of the program's own, and writes `lit_room.png`.
//!
//! Run it with `cargo run -p embercast-renderer --example lit_room`.

use std::sync::Arc;

use embercast_renderer::{Gpu, GpuRenderer, PictureSize};
use embercast_scene::{Art, Cell, Colour, IVec3, Light, ONE, Scene, Shape, Texture, TextureId, UVec2, UVec3};

const GRID: [&str; 5] = ["########", "#......#", "#...#..#", "#......#", "########"];
const SIZE: PictureSize = PictureSize::new(640, 360).unwrap();

fn room() -> Scene {
    let colours = [0xb07850, 0x707880].map(|rgb| Arc::new(Texture::flat(Colour::hex(rgb))));
    let open = Cell { floor: TextureId(1), ceiling: TextureId(1), ..Cell::default() };
    let cell = |mark: char| if mark == '#' { Cell { shape: Shape::Wall, ..open } } else { open };
    let art = Art { textures: colours.into(), ..Art::default() };
    let mut scene = Scene::new(Arc::new(art), UVec2::new(8, 5), GRID.concat().chars().map(cell).collect());
    scene.ambient = UVec3::new(24, 24, 40);
    scene.lights.push(Light {
        at: IVec3::new(11, 3, 1) * ONE / 2,
        radius: 7 * ONE,
        colour: UVec3::new(520, 440, 320),
    });
    scene.camera.at = IVec3::new(3, 5, 1) * ONE / 2;
    scene
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SIZE.width(), height: SIZE.height(), depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8UnormSrgb,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });

    let mut renderer = GpuRenderer::new(&Gpu::new(device, queue));
    renderer.draw(&room(), SIZE)?;
    renderer.copy_to(&texture)?;

    // A game would now show the texture. This reads the frame back instead.
    let bytes: Vec<u8> =
        renderer.read_frame()?.iter().flat_map(|pixel| pixel.to_be_bytes()[1..].to_vec()).collect();
    image::save_buffer("lit_room.png", &bytes, SIZE.width(), SIZE.height(), image::ColorType::Rgb8)?;
    Ok(())
}
