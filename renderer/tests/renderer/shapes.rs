//! Prisms: the shadows that they cast, and the light on them.

use embercast_renderer::CpuRenderer;
use embercast_scene::{Colour, Fit, Matter, ONE, Prism, Scene};
use glam::{DVec2, UVec3};

use crate::support::*;

fn dark(prisms: &[Prism]) -> Scene {
    let mut scene = Scene { ambient: UVec3::ZERO, prisms: prisms.into(), ..scene(&walled(9, 9)) };
    scene.camera.at = at(1.5, 4.5, 0.9);
    scene.camera.pitch = -ONE / 4;
    scene
}

/// The light on the floor at a point.
fn floor_light(scene: &Scene, x: f64, y: f64) -> [u16; 3] {
    CpuRenderer::default().bake(scene)[(y * 4.0) as usize * 36 + (x * 4.0) as usize].floor()
}

#[test]
fn a_shadow_follows_the_true_outline() {
    let mut scene = dark(&[prism(&[[4.0, 4.0], [5.0, 4.0], [5.0, 5.0]], 0.0, 1.0)]);
    scene.lights.push(white_light(2.1, 2.9, 0.5, 12));
    assert!(floor_light(&scene, 4.1, 4.9)[0] > 100);
    assert!(floor_light(&scene, 6.1, 6.9)[0] > 30);
    assert_eq!(floor_light(&scene, 6.6, 5.4), [0; 3]);
}

#[test]
fn no_light_leaks_through_a_diagonal_wall_that_goes_from_cell_to_cell() {
    let half = |n: i32| [[n, 9 - n], [n + 1, 8 - n], [n + 1, 9 - n]].map(|corner| corner.map(f64::from));
    let wall: Vec<Prism> = (0..9).map(|n| prism(&half(n), 0.0, 1.0)).collect();
    let mut scene = Scene { bounce: ONE, ..dark(&wall) };
    scene.lights.extend([white_light(5.5, 5.5, 0.5, 12), white_light(7.5, 3.5, 0.5, 12)]);
    let pixels = (0..).zip(Picture::of(&scene, size(640, 200)).pixels);
    let lit: Vec<_> =
        pixels.filter(|(_, pixel)| *pixel != 0).map(|(at, pixel)| (at % 640, at / 640, pixel)).collect();
    assert!(lit.is_empty(), "{} pixels: {:?}", lit.len(), &lit[..lit.len().min(30)]);
}

#[test]
fn a_tables_top_is_lit_and_the_floor_under_it_is_not() {
    let mut scene = dark(&[block([3.0, 4.0], [4.0, 5.0], 0.55, 0.6)]);
    scene.lights.push(white_light(3.5, 4.5, 0.95, 4));
    scene.sprites.push(sprite(3.8, 4.8, 0.6, 0.1, 0.1));
    let picture = Picture::of(&scene, size(400, 400));
    assert!(picture.level_at(&scene, 3.5, 4.5, 0.6) > 200);
    assert!(picture.level_at(&scene, 3.8, 4.8, 0.65) > 150);
    assert_eq!(picture.level_at(&scene, 3.5, 4.5, 0.0), 0);
}

#[test]
fn a_beams_underside_is_lit_from_below() {
    let mut scene = dark(&[block([3.0, 4.0], [4.0, 5.0], 0.8, 1.0)]);
    scene.camera.at = at(1.5, 4.5, 0.3);
    scene.camera.pitch = 0;
    scene.lights.push(white_light(3.5, 4.5, 0.3, 4));
    assert!(Picture::of(&scene, size(400, 400)).level_at(&scene, 3.5, 4.5, 0.8) > 180);
}

#[test]
fn a_prism_of_glass_tints_the_light_that_passes_it() {
    let mut scene = dark(&[]);
    let red = add_texture(&mut scene, 1, &[Colour::hex(0xff0000).with_alpha(128).texel()]);
    let mut pane = Prism { matter: Matter::Glass, ..block([4.4, 4.0], [4.6, 5.0], 0.0, 1.0) };
    pane.corners.iter_mut().for_each(|corner| corner.texture = red);
    scene.prisms = [pane].into();
    scene.lights.push(white_light(2.5, 4.5, 0.5, 12));
    let [red, green, _] = floor_light(&scene, 5.6, 4.6);
    assert!(red > 100 && green == 0, "{red} {green}");
}

#[test]
fn a_door_that_swings_takes_its_shadow_along() {
    let mut scene = dark(&[]);
    scene.lights.push(white_light(2.5, 4.5, 0.5, 12));
    let mut renderer = CpuRenderer::default();
    let mut behind = |tip: [f64; 2]| {
        let leaf = prism(&[[4.5, 4.0], tip], 0.0, 1.0);
        scene.moving_prisms = vec![Prism { fit: Fit::Stretched { height: ONE }, ..leaf }];
        Picture::by(&mut renderer, &scene, size(16, 16));
        renderer.light_cells()[18 * 36 + 22].floor()[0]
    };
    assert_eq!([[4.5, 5.0], [5.5, 4.0], [4.5, 5.0]].map(|tip| behind(tip) > 0), [false, true, false]);
}

#[test]
fn a_box_high_in_a_hall_is_lit_by_what_is_near_it() {
    let mut scene = dark(&[]);
    scene.cells.iter_mut().for_each(|cell| cell.high = steps(9.0));
    let platform = block([3.0, 4.0], [4.0, 5.0], 6.0, 6.2);
    scene.moving_prisms.push(Prism { fit: Fit::Stretched { height: ONE }, casts_shadow: false, ..platform });
    scene.camera.at = at(1.5, 4.5, 7.0);
    scene.lights.push(white_light(2.8, 4.5, 6.5, 3));
    let picture = Picture::of(&scene, size(400, 400));
    assert!(picture.level_at(&scene, 3.3, 4.5, 6.2) > 120 && picture.level_at(&scene, 3.0, 4.5, 6.1) > 120);
}

#[test]
fn a_texture_goes_on_round_a_pillar() {
    let mut scene = scene(&walled(9, 9));
    let ramp = add_texture(&mut scene, 256, &(0..256).map(|u| 0xff00_00ff | u << 16).collect::<Vec<u32>>());
    let way = |n: i32| DVec2::from_angle(f64::from(n) * std::f64::consts::TAU / 12.0);
    let corners: Vec<[f64; 2]> = (0..12).map(|n| (DVec2::new(3.5, 1.5) + way(n) * 0.4).into()).collect();
    let mut pillar = prism(&corners, 0.0, 1.0);
    pillar.corners.iter_mut().for_each(|corner| corner.texture = ramp);
    scene.prisms = [pillar].into();
    let picture = Picture::of(&scene, size(800, 800));
    let reds: Vec<u8> = (290..510).map(|x| (picture.pixel(x, 400) >> 16) as u8).collect();
    assert!(
        reds.windows(2).all(|pair| pair[1].wrapping_sub(pair[0]) <= 4) && reds[0] != reds[100],
        "{reds:?}"
    );
}

#[test]
fn a_shape_that_is_flush_with_a_wall_leaves_no_line_between_them() {
    let mut scene = scene("######## #......# ###.#### ########");
    let mut sill = block([3.0, 2.0], [4.0, 3.0], 0.0, 1.0);
    sill.corners[3].texture = texture(SIDE);
    scene.prisms = [sill].into();
    scene.camera.at = at(1.5, 1.8, 0.5);
    assert!(!Picture::of(&scene, size(2000, 2000)).pixels.contains(&SIDE));
}

#[test]
fn a_thin_wall_is_dark_on_its_dark_side_whatever_the_heights_there() {
    for (low, high) in [(0.0, 1.0), (1.7, 3.0), (0.0, 3.0)] {
        let wall: Vec<Prism> =
            (1..8).map(|y| block([4.0, y.into()], [4.125, (y + 1).into()], 0.0, 3.0)).collect();
        let mut scene = dark(&wall);
        for (index, cell) in scene.cells.iter_mut().enumerate() {
            cell.low = if index % 9 < 4 { steps(low) } else { 0 };
            cell.high = steps(if index % 9 < 4 { high } else { 3.0 });
        }
        scene.camera.at.z = at(0.0, 0.0, low + 0.5).z;
        scene.lights.push(white_light(5.5, 4.5, 1.5, 8));
        assert_eq!(Picture::of(&scene, size(200, 200)).pixels.iter().max(), Some(&0), "{low} to {high}");
    }
}
