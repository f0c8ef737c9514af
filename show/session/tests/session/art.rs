//! Art is loaded when it is shown, whatever room it is shown in, and rooms share it.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use embercast_game::Game;
use embercast_scene::{Placing, Scene};
use embercast_sim::{EntityView, InputFile, Rooms, Sim};
use embercast_view::{Moment, Viewer};
use embercast_world::{Source, limits};
use image::{ImageFormat, Rgba, RgbaImage};

use crate::kit::{CORRIDOR, Disk, SIZE, open, room};

/// Ticks from one look at the walkthrough to the next: less than any of the demo's sprites lasts.
const LOOK_EVERY: u64 = 4;

pub(crate) fn png(rgb: [u8; 3]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let picture = RgbaImage::from_pixel(2, 2, Rgba([rgb[0], rgb[1], rgb[2], u8::MAX]));
    picture.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

/// The first texel of each sprite.
fn sprite_texels(scene: &Scene) -> Vec<u32> {
    scene.sprites.iter().map(|sprite| scene.art.textures[usize::from(sprite.texture.0)].texels[0]).collect()
}

fn shows_a_weapon(scene: &Scene) -> bool {
    scene.overlay.quads.iter().any(|quad| quad.art.is_some())
}

fn play(game: &Game, sim: &mut Sim, viewer: &mut Viewer, moves: &str) {
    for input in InputFile::parse(&Source::new("moves", moves), game.mods()).unwrap().inputs() {
        game.tick(sim, &input);
        viewer.follow(sim);
    }
}

#[test]
fn all_that_the_walkthrough_shows_is_drawn_and_all_that_it_plays_can_be_heard() {
    let game = open(None);
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/game/walkthrough.input");
    let file =
        InputFile::parse(&embercast_files::read_source(&file, limits::TEXT_BYTES).unwrap(), game.mods())
            .unwrap();
    let mut sim = game.begin(file.start(&game.project().id).unwrap()).unwrap();
    let mut viewer = Viewer::new(&game, &sim).unwrap();
    let mut shown: BTreeSet<(u32, String)> = BTreeSet::new();
    let mut sounds = BTreeSet::new();
    let mut rooms_with_the_shotgun = 0;
    for input in file.inputs() {
        game.tick(&mut sim, &input);
        viewer.follow(&sim);
        sounds.extend(sim.cues().iter().map(|cue| cue.sound.clone()).chain(sim.music().map(str::to_owned)));
        if !sim.ticks().is_multiple_of(LOOK_EVERY) {
            continue;
        }
        let in_control = sim.player().health() > 0 && !sim.in_cutscene() && sim.speech().is_none();
        let hand = sim.hand().filter(|_| in_control).map(|hand| hand.sprite);
        let parts: Vec<&str> = sim.entities().flat_map(EntityView::parts).map(|part| part.sprite).collect();
        let links: Vec<&str> = sim.entities().filter_map(EntityView::link).map(|link| link.sprite).collect();
        let names: BTreeSet<&str> = parts.iter().chain(&links).copied().chain(hand).collect();
        let new: Vec<&str> =
            names.into_iter().filter(|name| shown.insert((sim.visit(), (*name).into()))).collect();
        if new.is_empty() {
            continue;
        }
        let room = sim.stage().room();
        let particles: usize = room.particles.iter().map(|source| source.count as usize).sum();
        let scene = viewer.scene(&sim, Moment::Tick, Some(SIZE));
        let pictures = scene.decals.iter().filter(|decal| decal.placing != Placing::Shadow).count();
        let drawn = scene.sprites.len() + scene.moving_prisms.len() + pictures;
        assert!(drawn >= parts.len() + 2 * links.len() + particles, "{new:?} in {}", room.id);
        assert_eq!(shows_a_weapon(scene), hand.is_some(), "{new:?} in {}", room.id);
        rooms_with_the_shotgun += usize::from(new.contains(&"shotgun_view"));
    }
    assert!(sim.won() && rooms_with_the_shotgun >= 6, "{rooms_with_the_shotgun}");
    assert_eq!(viewer.take_problems().to_string(), "");
    assert!(sounds.len() > 20);
    sounds.iter().for_each(|name| drop(game.sound(name).unwrap()));
}

#[test]
fn a_weapon_shows_in_a_room_that_has_none_lying_in_it() {
    let disk = Disk::new(
        "##### #..O# #####",
        "legend.O.portal = 'yard'\nentity = [{ kind = 'shotgun', at = [2.5, 1.5] }]",
    );
    disk.write("game/rooms/yard.toml", room(CORRIDOR, ""));
    let mut player = disk.play();
    player.hold("W", 30).wait(120).tap("3").wait(60);
    assert_eq!(player.session.sim().stage().room().id, "yard");
    assert_eq!(player.session.sim().hand().unwrap().sprite, "shotgun_view");
    assert!(shows_a_weapon(player.session.scene(SIZE)));
}

/// A room whose sower spawns the kind that the player brings the name of, which no room could foresee.
fn sown() -> Disk {
    let disk = Disk::new(
        "#### #.O# ####",
        "legend.O.portal = 'yard'\nentity = [{ kind = 'giver', at = [1.5, 1.5] }]",
    );
    disk.write("game/rooms/yard.toml", room(CORRIDOR, "entity = [{ kind = 'sower', at = [2.5, 1.5] }]"));
    let script = r#"kind hero : hero { keep seed = "" }
        kind giver { ghost  any -> any on tick (player.seed = bush) }
        kind sower { ghost  body 8 48  any -> any on use (spawn(player.seed)) }
        kind bush { ghost  sprite leaf  shadow false }"#;
    disk.write("game/scripts/a.gob", script);
    disk
}

#[test]
fn a_sprite_that_is_first_wanted_in_mid_room_is_added_after_the_art_that_is_there() {
    let disk = sown();
    disk.write("game/sprites/leaf/idle_0.png", png([0, 255, 0]));
    let game = disk.game();
    let mut sim = game.start(None).unwrap();
    let mut viewer = Viewer::new(&game, &sim).unwrap();
    play(&game, &mut sim, &mut viewer, "20 forward, 80 wait");
    assert!(!sim.stage().sprites().contains("leaf"));
    let before = viewer.scene(&sim, Moment::Tick, None).art.clone();
    play(&game, &mut sim, &mut viewer, "1 use, 2 wait");
    let scene = viewer.scene(&sim, Moment::Tick, None);
    assert_eq!(sprite_texels(scene), [0xff00ff00]);
    assert_eq!(scene.art.textures.len(), before.textures.len() + 1);
    assert!(before.textures.iter().zip(&scene.art.textures).all(|(old, new)| Arc::ptr_eq(old, new)));
    let after = scene.art.clone();
    assert!(Arc::ptr_eq(&after, &viewer.scene(&sim, Moment::Tick, None).art), "it is loaded once");
}

#[test]
fn a_sprite_that_cant_be_loaded_in_play_gets_a_stand_in_and_is_reported_once() {
    let disk = sown();
    disk.write("game/sprites/leaf/idle_0.png", &png([0, 255, 0])[..45]);
    let mut player = disk.play();
    player.hold("W", 20).wait(80).tap("E").wait(5).wait(5);
    assert_eq!(sprite_texels(player.session.scene(SIZE)), [0xffff00ff]);
    assert!(player.session.notice().unwrap().contains("idle_0.png: this picture is damaged"));
    assert_eq!(player.said.borrow().matches("Something can't be shown").count(), 1);
}

#[test]
fn rooms_share_their_pictures_and_their_rules_and_a_tick_opens_no_picture() {
    let disk = Disk::new("#### #.O# ####", "legend.O.portal = 'yard'");
    disk.write("game/rooms/yard.toml", room(CORRIDOR, "legend.'.'.floor = 'rug'"));
    disk.write("game/textures/rug.png", "not yet a picture");
    let game = disk.game();
    let mut sim = game.start(None).unwrap();
    let mut viewer = Viewer::new(&game, &sim).unwrap();
    let wall = |scene: &Scene| scene.art.textures[usize::from(scene.cells[0].face.0)].clone();
    let first_wall = wall(viewer.scene(&sim, Moment::Tick, None));
    let first_rules = sim.stage().rules().clone();
    play(&game, &mut sim, &mut viewer, "20 forward, 80 wait");
    assert_eq!(sim.stage().room().id, "yard");
    assert!(Arc::ptr_eq(&first_rules, sim.stage().rules()));

    disk.write("game/textures/rug.png", png([1, 2, 3]));
    let scene = viewer.scene(&sim, Moment::Tick, None);
    assert!(Arc::ptr_eq(&first_wall, &wall(scene)));
    assert_eq!(scene.art.textures[usize::from(scene.cells[10].floor.0)].texels[0], 0xff010203);
}

#[test]
fn a_damaged_picture_is_refused_by_a_viewer_and_found_by_check() {
    let disk = Disk::new(CORRIDOR, "legend.'.'.floor = 'rug'");
    let game = disk.write("game/textures/rug.png", &png([1, 2, 3])[..45]).game();
    let refused = Viewer::new(&game, &game.start(None).unwrap()).unwrap_err();
    for found in [refused, game.check().problems] {
        assert!(found.len() == 1 && found[0].file().ends_with("rug.png"), "{found}");
    }
}
