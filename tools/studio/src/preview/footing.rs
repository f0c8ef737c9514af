//! Finds where the player can start, near the viewport's eye.

use embercast_sim::{Sim, Stage, Start};
use embercast_world::{Spaces, units};
use gameplay_api::Vec3;

use super::messages::{Footing, Pose};

pub(super) fn near(stage: &Stage, eye: Pose) -> Footing {
    let Ok(mut sim) = Sim::new(stage, &Start::default()) else { return Footing::Nowhere };
    let [x, y, z] = eye.at;
    let grid = &stage.room().grid;
    let [east, south, up] = eye.at.map(units::from_cells);
    let storey = grid.cell_at(Vec3::new(east, south, up)).storey();
    let cells = grid.cells().map(|(cell, _)| cell).filter(|cell| cell.storey() == storey);
    let mut middles: Vec<[f64; 2]> =
        cells.map(|cell| [cell.x, cell.row()].map(|at| f64::from(at) + 0.5)).collect();
    let mut fits = |[x, y]: [f64; 2]| {
        let feet = grid.ground_on(units::from_cells(x), units::from_cells(y), storey);
        sim.place_player(feet.x, feet.y, Some(feet.z)).is_ok()
    };
    if fits([x, y]) {
        return Footing::There(eye, storey);
    }
    let distance = |middle: &[f64; 2]| (middle[0] - x).hypot(middle[1] - y);
    middles.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
    match middles.into_iter().find(|middle| fits(*middle)) {
        Some([x, y]) => Footing::Nearby(Pose { at: [x, y, z], ..eye }, storey),
        None => Footing::Nowhere,
    }
}
