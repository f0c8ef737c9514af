//! Boxes, pictures that stand or lie flat, marks and shadows, in the scene.

use embercast_scene::{Decal, Fit, IVec2, IVec3, Matter, ONE, Placing, Scene};
use gameplay_api::Angle;

use crate::art::png;
use crate::kit::{CORRIDOR, Disk, storey};

const HALL: &str = "####### #.....# #.....# #.....# #.....# #######";

fn scene_with(entity: &str) -> Scene {
    Disk::new(HALL, &format!("legend.'.'.high = 6\nentity = [{{ {entity} }}]")).watch().scene()
}

fn shadows(scene: &Scene) -> Vec<Decal> {
    scene.decals.iter().filter(|decal| decal.placing == Placing::Shadow).copied().collect()
}

#[test]
fn a_crate_is_a_box_of_its_bodys_size() {
    let scene = scene_with("kind = 'crate', at = [3.5, 2.5]");
    let [prism] = &scene.moving_prisms[..] else { panic!("{:?}", scene.moving_prisms) };
    let [least, most] = prism.extent();
    assert_eq!(
        (most - least, prism.top, prism.matter),
        (IVec2::splat(ONE * 3 / 8), ONE * 3 / 8, Matter::Solid)
    );
    assert!(scene.sprites.is_empty() && prism.cap != prism.corners[0].texture);
}

#[test]
fn a_game_with_its_own_picture_of_a_crate_keeps_it_unless_it_has_a_box_too() {
    let disk = Disk::new(CORRIDOR, "entity = [{ kind = 'crate', at = [3.5, 1.5] }]");
    let drawn = |scene: Scene| (scene.sprites.len(), scene.moving_prisms.len());
    assert_eq!(drawn(disk.write("game/sprites/crate.png", png([9, 9, 9])).watch().scene()), (1, 0));
    assert_eq!(drawn(disk.write("game/textures/crate_side.png", png([9, 9, 9])).watch().scene()), (0, 1));
}

#[test]
fn a_wrong_texture_of_a_box_is_blamed_on_its_entity() {
    let disk =
        Disk::new(CORRIDOR, "entity = [{ kind = 'prop', at = [3.5, 1.5], look = 'box', side = 'oka' }]");
    let said = disk.game().check().problems.to_string();
    assert!(said.contains("did you mean `oak`?") && said.contains("hall.toml:7"), "{said}");
}

#[test]
fn a_fence_stands_across_its_facing_and_is_mirrored_from_behind() {
    let scene =
        scene_with("kind = 'prop', sprite = 'fence', look = 'fixed', facing = 'north', at = [3.5, 2.5]");
    let sheet = &scene.moving_prisms[0];
    let corners: Vec<_> = sheet.corners.iter().map(|corner| (corner.at * 2 / ONE, corner.mirrored)).collect();
    assert_eq!(corners, [(IVec2::new(6, 5), false), (IVec2::new(8, 5), true)]);
    assert_eq!((sheet.matter, sheet.fit), (Matter::Glass, Fit::Stretched { height: sheet.top }));
}

#[test]
fn a_rug_lies_round_its_place_and_a_painting_on_the_wall_behind_it() {
    let rug = scene_with("kind = 'prop', sprite = 'rug', look = 'floor', facing = 'south', at = [3.5, 2.5]")
        .decals[0];
    assert_eq!((rug.at, rug.placing), (IVec3::new(7, 5, 0) * ONE / 2, Placing::Floor(Angle::SOUTH)));
    let painting =
        scene_with("kind = 'prop', sprite = 'painting', look = 'wall', at = [3.5, 1.25]").decals[0];
    assert_eq!(painting.placing, Placing::Wall(Angle::SOUTH));
    assert!(
        (painting.at - IVec3::new(7 * ONE / 2, ONE, painting.size.y / 2)).abs().max_element() < 64,
        "{painting:?}"
    );
}

#[test]
fn a_switch_is_a_plate_on_a_wall_and_a_post_in_the_open() {
    let mut watched = Disk::new("#### #..# ####", "entity = [{ kind = 'switch', at = [2.8, 1.5] }]").watch();
    let off = watched.scene();
    let on = watched.play("20 forward, 1 use, 2 wait").scene();
    assert!(off.sprites.is_empty() && off.decals[0].texture != on.decals[0].texture);
    assert_eq!(off.decals[0].size, on.decals[0].size);
    let post = scene_with("kind = 'switch', at = [3.5, 2.5]");
    assert!(post.decals.is_empty() && post.sprites[0].size != off.decals[0].size);
}

#[test]
fn a_shot_leaves_its_mark_on_the_wall() {
    let scene = Disk::new(CORRIDOR, "").watch().play("30 wait, 1 attack, 30 wait").scene();
    let [mark] = scene.decals[..] else { panic!("{:?}", scene.decals) };
    assert!(mark.placing == Placing::Wall(Angle::WEST) && (mark.at.x - 8 * ONE).abs() < Decal::REACH);
    assert!(mark.size.x == mark.size.y && (1..ONE / 4).contains(&mark.size.x));
}

#[test]
fn a_shadow_stays_on_the_ground_and_gets_smaller_and_fainter_as_its_body_rises() {
    let at_height = |z: f32| {
        let scene = scene_with(&format!("kind = 'platform', at = [3.5, 2.5], z = {z}"));
        let darkness =
            |shadow: &Decal| *scene.art.textures[usize::from(shadow.texture.0)].texels.iter().max().unwrap();
        shadows(&scene).first().map(|shadow| (shadow.at.z, shadow.size.x, darkness(shadow)))
    };
    let [low, high] = [0.0, 2.0].map(|z| at_height(z).unwrap());
    assert!(low.0 == 0 && high.0 == 0 && high.1 < low.1 && high.2 < low.2, "{low:?} {high:?}");
    assert_eq!(at_height(4.0), None);
}

#[test]
fn a_shadow_falls_on_the_storey_or_the_table_that_its_body_is_on() {
    let rest = "legend.t = { wall = true, top = 0.25 }\n\
        entity = [{ kind = 'guard', at = [5.5, 1.5], storey = 1 }, { kind = 'medkit', at = [3.5, 1.5] }]";
    let scene = Disk::new("######### #..t....# #########", &format!("{rest}\n{}", storey(1, CORRIDOR)))
        .watch()
        .scene();
    assert_eq!(Vec::from_iter(shadows(&scene).iter().map(|shadow| shadow.at.z)), [3 * ONE / 2, ONE / 4]);
}

#[test]
fn in_a_crowd_only_the_nearest_bodies_cast_shadows() {
    let grid = vec!["m".repeat(40); 40].join(" ");
    let scene = Disk::new(&grid, "legend.m.entity = 'medkit'").watch().scene();
    let cast = shadows(&scene);
    assert!(scene.sprites.len() == 1600 && (200..=256).contains(&cast.len()), "{}", cast.len());
    assert!(cast.iter().all(|shadow| shadow.at.max_element() < 17 * ONE));
}
