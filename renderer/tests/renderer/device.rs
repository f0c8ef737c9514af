//! What the renderer needs of a device, and what it does with a surface.

use std::sync::Arc;

use embercast_renderer::{Gpu, GpuRenderer, Manner, PictureSize};
use embercast_scene::{Quad, Texture};
use glam::{IVec2, UVec2};
use naga::back;

use crate::buildings;
use crate::random::{self, Dice};
use crate::support::*;

fn presented(
    gpu: &Gpu,
    renderer: &mut GpuRenderer,
    format: wgpu::TextureFormat,
    size: wgpu::Extent3d,
) -> Vec<u8> {
    let target = gpu.device().create_texture(&wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    renderer.copy_to(&target).unwrap();
    let buffer = gpu.device().create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (size.width * size.height * 4).into(),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout =
        wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(size.width * 4), rows_per_image: None };
    let mut encoder = gpu.device().create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        target.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        size,
    );
    gpu.queue().submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
    gpu.finish().unwrap();
    buffer.get_mapped_range(..).unwrap().to_vec()
}

#[test]
fn every_byte_reaches_a_surface_unchanged_whether_or_not_it_is_srgb() {
    let mut scene = scene("### #.# ###");
    let colours: Vec<[u8; 4]> = (0..=255).map(|level| [level, 255 - level, level / 2, 255]).collect();
    let texels = colours.iter().map(|[r, g, b, a]| u32::from_be_bytes([*a, *r, *g, *b])).collect();
    let whole = UVec2::new(64, 4);
    scene.overlay.sheet = Arc::new(Texture { width: whole.x, height: whole.y, texels }.into());
    let tint = embercast_scene::Colour::WHITE;
    scene.overlay.quads.push(Quad {
        at: IVec2::ZERO,
        size: whole,
        art: None,
        from: UVec2::ZERO,
        extent: whole,
        tint,
    });
    on_each_backend(|gpu| {
        let mut renderer = GpuRenderer::new(gpu);
        renderer.draw(&scene, size(whole.x, whole.y)).unwrap();
        for format in [wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Rgba8UnormSrgb] {
            let extent = wgpu::Extent3d { width: whole.x, height: whole.y, depth_or_array_layers: 1 };
            assert_eq!(presented(gpu, &mut renderer, format, extent), colours.as_flattened(), "{format:?}");
        }
    });
}

#[test]
fn a_lost_device_is_an_error_and_a_new_one_draws_the_same_frame() {
    let _turn = take_turn();
    let scene = scene("##### #.^.# #####");
    let lost = open(BACKENDS[0]);
    let mut renderer = GpuRenderer::new(&lost);
    renderer.draw(&scene, size(64, 48)).unwrap();
    let before = renderer.read_frame().unwrap();
    lost.device().destroy();
    assert!(renderer.draw(&scene, size(64, 48)).and_then(|()| lost.finish()).is_err());
    let mut rebuilt = GpuRenderer::new(&open(BACKENDS[0]));
    rebuilt.draw(&scene, size(64, 48)).unwrap();
    assert!(rebuilt.read_frame().unwrap() == before);
}

#[test]
fn the_callers_own_device_draws_the_same_frame_and_its_loss_is_an_error() {
    let _turn = take_turn();
    let scene = scene("##### #.^.# #####");
    let owner = open(BACKENDS[0]);
    let mut renderer = GpuRenderer::new(&Gpu::new(owner.device().clone(), owner.queue().clone()));
    renderer.draw(&scene, size(64, 48)).unwrap();
    assert!(renderer.read_frame().unwrap() == Picture::of(&scene, size(64, 48)).pixels);
    owner.device().destroy();
    assert!(renderer.draw(&scene, size(64, 48)).and_then(|()| renderer.read_frame()).is_err());
}

#[test]
fn no_frame_compiles_a_shader_once_all_have_been_compiled_ahead() {
    let _turn = take_turn();
    let mut renderer = GpuRenderer::in_manner(&open(BACKENDS[0]), Manner::HARDWARE);
    renderer.another().compile_ahead().for_each(drop);
    let compiled = renderer.compiled();
    for seed in 0..8 {
        let dice = &mut Dice::new(seed);
        let mut scene = if seed % 2 == 0 { random::room(dice, 9) } else { buildings::building(dice, 9) };
        random::look(dice, &mut scene);
        renderer.draw(&scene, size(32, 32)).unwrap();
    }
    renderer.gpu().finish().unwrap();
    assert!(compiled > 20 && renderer.compiled() == compiled);
}

#[test]
fn the_gpu_times_a_frames_stages_and_the_times_come_once_it_is_done() {
    let _turn = take_turn();
    let gpu = open(BACKENDS[0]);
    let mut renderer = GpuRenderer::new(&gpu);
    let scene = scene("##### #.^.# #####");
    renderer.draw(&scene, size(64, 48)).unwrap();
    gpu.finish().unwrap();
    assert!(gpu.has_timestamps() && renderer.stage_times().is_none());
    renderer.draw_timed(&scene, size(64, 48)).unwrap();
    assert!(renderer.read_frame().unwrap() == Picture::of(&scene, size(64, 48)).pixels);
    let worked = renderer.stage_times().unwrap().map(|(stage, time)| (stage.name(), !time.is_zero()));
    assert_eq!(worked, [("light", false), ("cast", true), ("shade", true)]);
}

#[test]
fn a_window_is_drawn_at_its_size_unless_it_is_empty_or_over_the_limit() {
    assert_eq!(PictureSize::for_window(5120, 1440), Some(size(5120, 1440)));
    assert_eq!(PictureSize::for_window(15360, 2160), Some(size(7680, 1080)));
    assert_eq!(
        [(0, 0), (800, 0)].map(|(width, height)| PictureSize::for_window(width, height)),
        [None, None]
    );
}

#[test]
fn every_entry_point_translates_to_spirv_msl_hlsl_and_glsl() {
    let whole = naga::front::wgsl::parse_str(embercast_shaders::WGSL).unwrap();
    for (entry, uses) in whole.entry_points.iter().flat_map(|entry| [(entry, 0.0), (entry, 1.0)]) {
        let mut module = whole.clone();
        module.entry_points.retain(|other| other.name == entry.name);
        naga::compact::compact(&mut module, naga::compact::KeepUnused::No);
        let mut validator =
            naga::valid::Validator::new(Default::default(), naga::valid::Capabilities::empty());
        let info = validator.validate(&module).unwrap();
        let constants = module.overrides.iter().map(|(_, it)| (it.name.clone().unwrap(), uses)).collect();
        let (module, info) =
            back::pipeline_constants::process_overrides(&module, &info, None, &constants).unwrap();

        let spirv = back::spv::write_vec(&module, &info, &Default::default(), None).unwrap();
        let options = back::msl::Options { lang_version: (2, 0), ..Default::default() };
        let (msl, reflected) =
            back::msl::write_string(&module, &info, &options, &Default::default()).unwrap();
        let (mut hlsl, mut glsl) = (String::new(), String::new());
        let options = (Default::default(), Default::default());
        let written =
            back::hlsl::Writer::new(&mut hlsl, &options.0, &options.1).write(&module, &info, None).unwrap();
        let stage = back::glsl::PipelineOptions {
            shader_stage: entry.stage,
            entry_point: entry.name.clone(),
            multiview: None,
        };
        back::glsl::Writer::new(&mut glsl, &module, &info, &Default::default(), &stage, Default::default())
            .unwrap()
            .write()
            .unwrap();

        assert!(
            reflected.entry_point_names[0].is_ok() && written.entry_point_names[0].is_ok(),
            "{}",
            entry.name
        );
        assert!(
            !spirv.is_empty()
                && msl.contains(&entry.name)
                && hlsl.contains(&entry.name)
                && glsl.contains("main")
        );
    }
}
