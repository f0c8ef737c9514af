//! The map of what the player has seen, with north up and him in the middle.

use embercast_sim::Sim;
use embercast_world::scene::{Cell, Shape};
use embercast_world::{Colour, Scene, units};
use gameplay_api::CellPos;
use glam::{IVec2, Vec2};

use crate::Explored;
use crate::canvas::{ACCENT, Align, Canvas, DIM, FAINT, PANEL, Rect, TEXT};
use crate::explored::cell_at;
use crate::hud::key_colour;

/// A cell's edge, in points.
const CELL: f32 = 16.0;
const WATER: Colour = Colour::hex(0x28507c);
const GLASS: Colour = Colour::hex(0x58a8b8);
const PORTAL: Colour = Colour::hex(0xa868f0);

pub(super) fn draw(canvas: &mut Canvas<'_>, scene: &Scene, sim: &Sim, explored: &Explored) {
    let (room, area, player) = (sim.stage().room(), canvas.middle(), sim.player());
    let middle = canvas.size / 2.0;
    let here = Vec2::new(units::to_cells(player.at().x) as f32, units::to_cells(player.at().y) as f32);
    let half = (area.size / 2.0 - Vec2::new(40.0, 96.0)) / CELL;
    canvas.veil(PANEL.with_alpha(236));
    let (first, last) = ((here - half).ceil().as_ivec2(), (here + half).floor().as_ivec2());
    for at in (first.y..last.y).flat_map(|y| (first.x..last.x).map(move |x| IVec2::new(x, y))) {
        let seen = cell_at(scene, at).filter(|_| explored.has(&room.id, at));
        let Some((cell, written)) = seen.zip(room.grid.get(CellPos { x: at.x, y: at.y })) else { continue };
        let rect = Rect { at: middle + (at.as_vec2() - here) * CELL, size: Vec2::splat(CELL) };
        let wet = written.water.is_some()
            || sim.stage().tile_look(written).is_some_and(|look| look.water.is_some());
        canvas.panel(rect, colour(cell, wet));
        if let (embercast_world::Shape::Door(door), true) = (&written.shape, cell.shape != Shape::Open) {
            let size = if door.east_west { Vec2::new(5.0, CELL) } else { Vec2::new(CELL, 5.0) };
            let tint = door.key.as_ref().map_or(TEXT, |key| key_colour(key));
            canvas.panel(Rect { at: rect.at + (CELL - size) / 2.0, size }, tint);
        }
    }
    let ahead = Vec2::from_angle(units::to_degrees(player.facing()).to_radians() as f32);
    for side in [-1.0, 1.0] {
        canvas.stroke(middle + ahead * 8.0, middle - ahead * 6.0 + ahead.perp() * 6.0 * side, 3.0, ACCENT);
    }
    let title = Rect::new(area.at.x + 40.0, 36.0, area.size.x - 160.0, 30.0);
    canvas.fitted(room.title.as_ref().unwrap_or(&room.id), title, TEXT);
    canvas.line("N", Vec2::new(area.end().x - 48.0, 52.0), Align::Centre, 20.0, DIM);
    canvas.panel(Rect::new(area.end().x - 49.0, 32.0, 2.0, 18.0), FAINT);
}

/// A floor is lighter the higher it is.
fn colour(cell: &Cell, wet: bool) -> Colour {
    match cell.shape {
        Shape::Wall | Shape::Sliding => Colour::hex(0x8a8e98),
        Shape::Glass => GLASS,
        Shape::Portal => PORTAL,
        _ if wet => WATER,
        _ => {
            let grey = (50 + (i32::from(cell.low) + i32::from(cell.rise) / 2) * 24 / Cell::HEIGHT_STEPS)
                .clamp(28, 96) as u8;
            Colour { rgb: [grey, grey + 1, grey + 6], alpha: u8::MAX }
        }
    }
}
