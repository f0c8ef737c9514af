//! From a simulation to a scene.

use std::time::Duration;

use embercast_game::settings::Setting;
use embercast_scene::{Colour, ONE, Shape};
use embercast_sim::{Action, Input, Rooms};
use embercast_view::{Moment, Viewer};
use glam::{IVec2, UVec2};

use crate::kit::{CORRIDOR, Disk, SIZE, control};

#[test]
fn on_a_144_hz_screen_motion_is_smooth_and_the_game_is_the_same() {
    let disk = Disk::new(CORRIDOR, "");
    let (mut fast, mut usual) = (disk.play(), disk.play());
    fast.session.press(control("W"));
    let places: Vec<i32> = (1..=144)
        .map(|frame| {
            fast.session.advance(Duration::from_nanos(1_000_000_020 * frame / 144));
            fast.session.scene(SIZE).camera.at.x
        })
        .collect();
    let step = ONE / 16 * 60 / 144;
    assert!(places[3..].windows(2).all(|pair| (pair[1] - pair[0] - step).abs() <= 2), "{places:?}");
    assert_eq!(fast.session.sim().hash(), usual.hold("W", 60).session.sim().hash());
}

#[test]
fn mouse_look_shows_at_once_and_drawing_changes_no_state() {
    let mut player = Disk::new(CORRIDOR, "").play();
    let before = player.session.sim().hash();
    (0..90_000).for_each(|_| player.session.mouse_moved(0.01, 0.0));
    assert!(player.session.scene(SIZE).camera.facing.0.abs_diff(0x4000) <= 1, "slow motion adds up");
    assert_eq!(player.tap("").session.sim().hash(), before);
    assert!(player.wait(1).session.sim().camera().facing.0.abs_diff(0x4000) <= 1);
}

#[test]
fn f12_takes_a_screenshot_and_does_not_touch_the_simulation() {
    let disk = Disk::new(CORRIDOR, "");
    let (mut player, mut other) = (disk.play(), disk.play());
    assert_eq!(player.tap("F12").session.sim().hash(), other.wait(2).session.sim().hash());
    assert!(player.session.take_screenshot_wish() && !player.session.take_screenshot_wish());
}

#[test]
fn the_flashlight_follows_a_cutscenes_camera() {
    let rest = "entity = [{ kind = 'switch', at = [2.5, 1.5], do = 'cutscene(fly)' }]\n\
        cutscene.fly.path = [{ tick = 0, at = [6.5, 1.5], facing = 'west' }, { tick = 90 }]";
    let mut player = Disk::new(CORRIDOR, rest).play();
    let camera = player.tap("F E").session.scene(SIZE).camera;
    assert_eq!((camera.flashlight, camera.at.x, camera.facing.0), (true, ONE * 13 / 2, 0x8000));
}

#[test]
fn a_guns_flash_has_a_light_of_its_own_however_many_others_burn_unless_flashes_are_reduced() {
    let flames = "{ at = [2.5, 1.5], flicker = true },".repeat(300);
    let mut player = Disk::new(CORRIDOR, &format!("light = [{flames}]")).play();
    let at_the_eye = |player: &mut crate::kit::Player| {
        let scene = player.wait(30).tap("MouseLeft").session.scene(SIZE);
        scene.moving_lights.iter().filter(|light| light.at == scene.camera.at).count()
    };
    assert_eq!(at_the_eye(&mut player), 1);
    player.session.settings().set(Setting::ReducedFlashes, 1);
    assert_eq!(at_the_eye(&mut player), 0);
}

#[test]
fn a_secret_wall_is_drawn_on_its_way_and_where_it_ends() {
    let disk = Disk::new("####### #.S...# #######", "legend.S = { wall = 'banner', push = true }");
    let game = disk.game();
    let mut sim = game.start(None).unwrap();
    let mut viewer = Viewer::new(&game, &sim).unwrap();
    let face = viewer.scene(&sim, Moment::Tick, None).cells[9].face;
    let mut row_after = |ticks: u32| {
        let push = Input { pressed: [Action::USE].into_iter().collect(), ..Input::default() };
        for _ in 0..ticks {
            game.tick(&mut sim, &push);
            viewer.follow(&sim);
        }
        viewer.scene(&sim, Moment::Tick, None).cells[9..13]
            .iter()
            .map(|cell| (cell.shape, cell.face == face))
            .collect::<Vec<_>>()
    };
    assert_eq!(row_after(20)[..3], [(Shape::Sliding, true), (Shape::Sliding, true), (Shape::Open, false)]);
    assert_eq!(row_after(100)[1..], [(Shape::Open, false), (Shape::Wall, true), (Shape::Open, false)]);
}

#[test]
fn a_figure_shows_the_side_that_is_toward_the_eye_wherever_that_is() {
    let guard = "entity = [{ kind = 'guard', at = [4.5, 1.5], facing = 'west' }]";
    let [(game, before), (other, behind)] = ["", "spawn.start.at = [7.5, 1.5]"].map(|spawn| {
        let disk = Disk::new(CORRIDOR, &format!("{spawn}\n{guard}"));
        let game = disk.game();
        let sim = game.start(None).unwrap();
        (game, sim)
    });
    let seen =
        |game, sim, moment| Viewer::new(game, sim).unwrap().scene(sim, moment, None).sprites[0].texture;
    let back = seen(&other, &behind, Moment::Tick);
    assert_eq!(seen(&game, &before, Moment::From(behind.camera())), back);
    assert_ne!(seen(&game, &before, Moment::Tick), back);
}

#[test]
fn in_a_32_to_9_or_a_portrait_window_the_hud_and_every_menu_are_whole() {
    let long = "Очень длинная речь, которая никак не кончается. ".repeat(12);
    let rest = format!(
        "name = 'Зал'\nentity = [{{ kind = 'key', at = [1.5, 1.5] }}, {{ kind = 'switch', at = [2.5, 1.5], do = 'dialogue(d)' }}]\n\
         dialogue.d = {{ speaker = 'Страж', pages = '{long}', choices = ['{long}', 'Нет.'] }}"
    );
    let disk = Disk::new(CORRIDOR, &rest);
    let mut player = disk.play();
    for keys in
        ["F5", "M", "M F3", "F3 E", "2 Escape", "Down Enter", "Escape Down Enter", "Escape Down Down Enter"]
    {
        player.tap(keys);
        for size in [UVec2::new(5120, 1440), UVec2::new(720, 1280), UVec2::new(320, 200)] {
            let quads = &player.session.scene(size).overlay.quads;
            let inside = |at: IVec2| at.cmpge(IVec2::ZERO).all() && at.cmple(size.as_ivec2()).all();
            let outside = quads.iter().find(|quad| {
                quad.art.is_none() && !(inside(quad.at) && inside(quad.at + quad.size.as_ivec2()))
            });
            assert!(quads.len() > 20 && outside.is_none(), "after {keys}, at {size}: {outside:?}");
        }
    }
}

#[test]
fn text_is_unicode_and_wraps() {
    let rows = |words: usize| {
        let page = "слово ".repeat(words);
        let rest = format!(
            "entity = [{{ kind = 'trigger', at = [1.5, 1.5], do = 'dialogue(d)' }}]\ndialogue.d.pages = '{page}'"
        );
        let mut player = Disk::new(CORRIDOR, &rest).play();
        let quads = &player.wait(2).session.scene(SIZE).overlay.quads;
        assert!(quads.iter().all(|quad| quad.at.x + quad.size.x as i32 <= SIZE.x as i32));
        (quads.len(), quads.iter().map(|quad| quad.at.y).min().unwrap())
    };
    let (short, long) = (rows(1), rows(41));
    assert!(long.0 == short.0 + 40 * 5 && long.1 < short.1 - 40, "{short:?} {long:?}");
}

#[test]
fn the_time_owed_is_forgotten_on_a_change_of_focus() {
    let mut player = Disk::new(CORRIDOR, "").play();
    let before = player.wait(10).session.sim().ticks();
    player.session.set_focused(false);
    player.session.set_focused(true);
    assert_eq!(player.wait(1).session.sim().ticks(), before);
    assert!(player.wait(2).session.sim().ticks() > before);
}

#[test]
fn what_play_changes_is_drawn_and_is_drawn_again_after_a_load() {
    let rest = r##"entity = [{ kind = 'switch', at = [2.5, 1.5], do = '''
        set_cell(cell(6, 1), "#"), move_floor(cell(4, 1), 16), set_texture(cell(5, 1), floor, planks),
        add_light(lamp, cell(3, 1)), zoom(2), tint("#ff000080")''' }]"##;
    let mut player = Disk::new(CORRIDOR, rest).play();
    let before = player.session.scene(SIZE).clone();
    for keys in ["E", "F5 F9"] {
        let scene = player.tap(keys).wait(2).session.scene(SIZE);
        assert_eq!((before.cells[15].shape, scene.cells[15].shape), (Shape::Open, Shape::Wall));
        assert!(scene.cells[13].low > before.cells[13].low);
        assert_ne!(scene.cells[14].floor, scene.cells[13].floor);
        assert_eq!(scene.lights.len(), before.lights.len() + 1);
        assert!(scene.camera.field_of_view.0 < before.camera.field_of_view.0 * 2 / 3);
        assert_eq!(scene.overlay.quads[0].tint, Colour::hex(0xff0000).with_alpha(128));
    }
}
