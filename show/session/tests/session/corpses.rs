//! The dead are drawn whole, and behind what they drop; and a cleared cell looks as it now is.

use embercast_scene::{Cell, ONE, Shape, Sprite};
use embercast_sim::{Camera, Input, Rooms, Sim};
use embercast_view::{Moment, Viewer};
use embercast_world::units::{from_cells, from_degrees};
use gameplay_api::Vec3;

use crate::kit::{CORRIDOR, Disk};

const HALL: &str = "####### #.....# #.....# #.....# #.....# #.....# #######";

/// The game two seconds after its start, at which a trigger does something.
fn after(grid: &str, rest: &str) -> (Sim, Viewer) {
    let disk = Disk::new(grid, rest);
    let game = disk.write("game/scripts/a.gob", "tile embers : lava { on signal open (clear) }").game();
    let mut sim = game.start(None).unwrap();
    (0..120).for_each(|_| game.tick(&mut sim, &Input::default()));
    let viewer = Viewer::new(&game, &sim).unwrap();
    (sim, viewer)
}

fn killed(at: &str) -> (Sim, Viewer) {
    let guard = format!("{{ kind = 'guard', name = 'it', at = {at} }}");
    after(
        HALL,
        &format!("entity = [{guard}, {{ kind = 'trigger', at = [1.5, 1.5], do = 'damage(it, 999)' }}]"),
    )
}

#[test]
fn a_corpse_in_a_corner_is_drawn_clear_of_both_walls_and_one_in_the_open_where_it_lies() {
    let (sim, mut viewer) = killed("[5.75, 5.75]");
    let Sprite { at, size, .. } = viewer.scene(&sim, Moment::Tick, None).sprites[0];
    assert!(size.x / 2 > ONE / 4, "its picture is wider than the room that its body had");
    assert!((at.truncate() + size.x / 2 - 6 * ONE).abs().max_element() <= 1, "{at}");
    let (sim, mut viewer) = killed("[3.25, 3.75]");
    assert_eq!(
        viewer.scene(&sim, Moment::Tick, None).sprites[0].at.to_array(),
        [ONE * 13 / 4, ONE * 15 / 4, 0]
    );
}

#[test]
fn a_drop_is_in_front_of_its_corpse_from_every_side() {
    for place in ["[3.5, 3.5]", "[3.5, 5.75]"] {
        let (sim, mut viewer) = killed(place);
        let body = sim.entities().next().unwrap().at();
        for degrees in (0..360).step_by(30) {
            let facing = from_degrees(degrees.into());
            let eye = body - facing.step(from_cells(2.0)) + Vec3::up(from_cells(0.5));
            let scene = viewer.scene(&sim, Moment::From(Camera { eye, facing, ..sim.camera() }), None);
            let forward = glam::IVec2::new(facing.cos().0, facing.sin().0).as_i64vec2();
            let [corpse, drop] =
                [0, 1].map(|index| scene.sprites[index].at.truncate().as_i64vec2().dot(forward));
            assert!(drop < corpse - i64::from(ONE), "at {place}, from {degrees}");
        }
    }
}

#[test]
fn a_cleared_cell_shows_the_rooms_own_ground() {
    let rest = "legend.'.' = { low = -0.5, high = 2, water = -0.25, ceiling = 'sky' }\n\
        legend.B = { wall = true, tile = 'embers', name = 'gone' }\n\
        legend.L = { tile = 'embers', name = 'gone', low = -0.5, high = 2, ceiling = 'sky' }\n\
        entity = [{ kind = 'trigger', at = [1.5, 1.5], do = 'open(gone)' }]";
    let (sim, mut viewer) = after(&CORRIDOR.replace("#....", "#..BL"), rest);
    let cells = &viewer.scene(&sim, Moment::Tick, None).cells;
    let look = |cell: Cell| (cell.shape, cell.low, cell.high, cell.sky, cell.water, cell.floor);
    assert_eq!(cells[11].shape, Shape::Open);
    assert_eq!([look(cells[12]), look(cells[13])], [look(cells[11]); 2]);
}
