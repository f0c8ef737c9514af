//! Storeys, shapes and doors in the scene, and on the map.

use std::sync::Arc;

use embercast_game::{Explored, Save};
use embercast_scene::{Cell, Compass, IVec2, IVec3, Matter, ONE, Scene, Shape, TextureId};
use embercast_view::{Moment, tour};
use gameplay_api::CellPos;

use crate::art::png;
use crate::kit::{CORRIDOR, Disk, SIZE, Watched, storey};

fn colour(scene: &Scene, texture: TextureId) -> u32 {
    scene.art.textures[usize::from(texture.0)].texels[0] & 0xffffff
}

fn cell(scene: &Scene, x: i32, storey: usize) -> Cell {
    *scene.cell(IVec2::new(x, 1), storey).unwrap()
}

/// A corridor in which `use` does something, a tick after the start.
fn wired(grid: &str, rest: &str, action: &str) -> Watched {
    let switch = format!("entity = [{{ kind = 'switch', at = [1.9, 1.5], do = '''{action}''' }}]");
    Disk::new(grid, &format!("{switch}\n{rest}")).watch()
}

#[test]
fn a_storeys_cells_follow_the_grounds_with_their_holes_undersides_and_faces() {
    let rest = "legend.p = { wall = '#00ff00', faces.west = '#ff0000' }\n";
    let scene =
        Disk::new(CORRIDOR, &format!("{rest}{}", storey(1, "######### #._....p# #########"))).watch().scene();
    assert_eq!((scene.storeys(), cell(&scene, 2, 1).shape), (2, Shape::Hole));
    assert_eq!((cell(&scene, 1, 1).low, cell(&scene, 1, 1).underside), (1536, 1408));
    let wall = cell(&scene, 7, 1);
    assert_eq!(colour(&scene, wall.faces[Compass::West as usize]), 0xff0000);
    assert_eq!(wall.faces[Compass::East as usize], TextureId::NONE);
}

#[test]
fn the_prisms_are_kept_until_play_changes_a_shape() {
    let rest =
        "legend.t = { wall = '#ff0000', shape = 'square_pillar', name = 'it' }\nlegend.m.name = 'spare'";
    let after = |action: &str| {
        let mut watched = wired("######## #..t.m.# ########", rest, action);
        let before = watched.scene().prisms;
        assert_eq!(before.len(), 1);
        let scene = watched.play("1 wait, 1 use, 60 wait").scene();
        (Arc::ptr_eq(&before, &scene.prisms), scene)
    };
    assert!(after("move_floor(spare, 8)").0 && after("set_texture(spare, floor, brick)").0);
    assert_eq!(after("move_floor(it, 16)").1.prisms[0].bottom, ONE / 4);
    assert!(after("set_cell(it, \".\")").1.prisms.is_empty());
    assert_eq!(after("set_cell(spare, \"t\")").1.prisms[1].extent()[0].x, 5 * ONE + ONE / 4);
    let (_, painted) = after("set_texture(it, wall, \"#0000ff\")");
    assert_eq!(colour(&painted, painted.prisms[0].corners[0].texture), 0xff);
}

#[test]
fn a_shape_of_glass_is_seen_through() {
    let scene = Disk::new("##### #..g# #####", "legend.g = { glass = '#ff0000', shape = 'thin_west' }")
        .watch()
        .scene();
    let texel = scene.art.textures[usize::from(scene.prisms[0].corners[0].texture.0)].texels[0];
    assert!(scene.prisms[0].matter == Matter::Glass && texel >> 24 < 0xff);
}

#[test]
fn a_door_that_swings_or_rises_is_a_leaf_in_an_open_cell() {
    let leaves = |opens: &str| {
        let mut watched =
            Disk::new("##### #.D.# #####", &format!("legend.D = {{ door = true, opens = '{opens}' }}"))
                .watch();
        let shut = watched.scene();
        assert_eq!(cell(&shut, 2, 0).shape, Shape::Open);
        (shut.moving_prisms[0].clone(), watched.play("1 use, 60 wait").scene().moving_prisms)
    };
    let (shut, open) = leaves("swing");
    let size = |[least, most]: [IVec2; 2]| most - least;
    assert_eq!([size(shut.extent()).y, size(open[0].extent()).x], [ONE; 2]);
    let (shut, open) = leaves("rise");
    assert!(shut.bottom == 0 && open.is_empty());
}

#[test]
fn a_wall_shows_the_same_variants_in_every_game_and_when_it_is_painted_in_play() {
    let reds = |wall: &str, action: &str| {
        let rest = format!(
            "legend.w = {{ wall = '{wall}', name = 'it' }}\nentity = [{{ kind = 'trigger', at = [1.5, 1.5], do = '{action}' }}]"
        );
        let disk = Disk::new(&format!("{0} #.{1} {0}", "#".repeat(32), "w".repeat(30)), &rest);
        disk.write("game/textures/a.png", png([1, 0, 0])).write("game/textures/b.png", png([2, 0, 0]));
        let scene = disk.write("game/textures/a.toml", "variants = 'b'").watch().play("3 wait").scene();
        Vec::from_iter((2..32).map(|x| colour(&scene, cell(&scene, x, 0).face) >> 16))
    };
    let built = reds("a", "flag.x = 1");
    assert!(built.contains(&1) && built.contains(&2));
    assert_eq!(built, reds("brick", "set_texture(it, wall, a)"));
}

#[test]
fn glow_lights_its_own_storey_and_the_open_side_of_a_shape() {
    let lights = |grid: &str, rest: &str| -> Vec<IVec3> {
        let scene = Disk::new(grid, &format!("ambient = '#000'\n{rest}")).watch().scene();
        scene.lights.iter().map(|light| light.at).collect()
    };
    let lava =
        lights(CORRIDOR, &format!("legend.L.floor = 'lava'\n{}", storey(1, "######### #..L....# #########")));
    assert_eq!(lava, [IVec3::new(7 * ONE / 2, 3 * ONE / 2, 7 * ONE / 4)]);
    let upstairs =
        lights(CORRIDOR, &format!("legend.R.wall = 'runes'\n{}", storey(1, "###R##### #.......# #########")));
    assert!(upstairs.len() == 1 && upstairs[0].z == 2 * ONE, "{upstairs:?}");
    let screen = lights(
        "##### #..t# #####",
        "legend.t = { wall = 'runes', shape = 'thin_east', faces.top = 'stone' }",
    );
    assert_eq!(screen, [IVec3::new(29 * ONE / 8, 3 * ONE / 2, ONE / 2)]);
}

#[test]
fn the_tour_visits_every_storey_and_is_never_inside_a_shape() {
    let rest = format!(
        "legend.P = {{ wall = true, shape = 'square_pillar' }}\n{}",
        storey(1, "######### #.PPP.P.# #########")
    );
    let scene = Disk::new("######### #.PPPPP.# #########", &rest).watch().scene();
    let stops: Vec<IVec3> = tour(&scene).take(100).map(|camera| camera.at).collect();
    assert!(stops.iter().any(|at| at.z > ONE) && stops.iter().skip(1).any(|at| at.z < ONE));
    assert!(!stops.iter().any(|at| scene.prisms.iter().any(|prism| prism.holds(*at))));
}

#[test]
fn a_corpse_is_drawn_clear_of_a_slanted_wall() {
    let rest = "legend.a = { wall = true, shape = 'diagonal_southeast' }\n\
        entity = [{ kind = 'guard', name = 'it', at = [4.25, 4.25] }, { kind = 'trigger', at = [1.5, 1.5], do = 'damage(it, 999)' }]";
    let grid = "####### #.....# #.....# #....a# #...a## #..a### #######";
    let corpse = Disk::new(grid, rest).watch().play("120 wait").scene().sprites[0].at;
    assert!(corpse.x + corpse.y < ONE * 17 / 2 - ONE / 32, "{corpse}");
}

fn explored(disk: &Disk) -> Explored {
    disk.play().wait(8).tap("F5");
    Save::read(&disk.path("saves/trial/quick-save.save")).unwrap().restore(&disk.game()).unwrap().1
}

#[test]
fn only_the_storey_that_is_looked_at_is_explored_up_to_what_hides_the_rest() {
    let seen = |row: &str| {
        let rest = "spawn.start = { at = [1.5, 1.5], storey = 1 }\nlegend.t = { wall = true, shape = 'thin_east' }\n\
            legend.l = { wall = true, top = 0.2 }\nlegend.D = { door = true, opens = 'swing' }";
        let explored = explored(&Disk::new(
            CORRIDOR,
            &format!("{rest}\n{}", storey(1, &format!("######### {row} #########"))),
        ));
        [0, 1].map(|storey| (0..9).filter(|x| explored.has("hall", CellPos::new(*x, 1, storey))).count())
    };
    assert_eq!([seen("#.......#"), seen("#.l.....#"), seen("#._.....#")], [[0, 8], [0, 8], [1, 8]]);
    assert_eq!([seen("#..t....#"), seen("#..D....#")], [[0, 3]; 2]);
}

#[test]
fn the_map_shows_the_players_storey_with_its_shapes_and_its_markers() {
    let quads = |own: usize, ground: &str, upstairs: &str, marked: usize| {
        let rest = format!(
            "spawn.start = {{ at = [1.5, 1.5], storey = {own} }}\nlegend.P = {{ wall = true, shape = 'square_pillar' }}\n{}",
            storey(1, upstairs)
        );
        let disk = Disk::new(ground, &rest);
        let screen = format!(
            "[[item]]\nmap = 'all'\nwidth = 300\nheight = 100\n\
            item = [{{ at = 'cell(6, 1, {marked})', width = 4, height = 4, fill = '#f00' }}]"
        );
        let Watched { sim, mut viewer, .. } = disk.write("game/screens/chart.toml", screen).watch();
        viewer.scene(&sim, Moment::Tick, None);
        viewer.draw_unplayed(&sim, SIZE, Some("chart"));
        viewer.last_scene(&sim).overlay.quads.len()
    };
    let pillared = "######### #..P....# #########";
    let bare = quads(1, CORRIDOR, CORRIDOR, 0);
    assert_eq!(quads(1, pillared, CORRIDOR, 0), bare);
    assert_eq!([quads(1, CORRIDOR, pillared, 0), quads(0, pillared, CORRIDOR, 1)], [bare + 1; 2]);
    assert_eq!(quads(1, CORRIDOR, CORRIDOR, 1), bare + 1);
}
