//! The map of what the player has seen, with north up and him in the middle.

use embercast_scene::Scene;
use embercast_scene::{Cell, Shape};
use embercast_sim::Sim;
use embercast_world::{Colour, units};
use gameplay_api::CellPos;
use glam::{IVec2, Vec2};

use crate::ui::draw::{ACCENT, Align, Canvas, DIM, FAINT, PANEL, Rect, TEXT};
use crate::ui::hud::key_colour;
use embercast_game::Explored;

/// A cell's edge, in points.
const CELL: f32 = 16.0;
/// From the picture's edges to the map.
const MARGIN: Vec2 = Vec2::new(40.0, 96.0);
const DOOR_THICKNESS: f32 = 5.0;
/// The player's arrow: its tip ahead of him, each barb behind him and as far aside, and its strokes' width.
const ARROW_TIP: f32 = 8.0;
const ARROW_BARB: f32 = 6.0;
const ARROW_STROKE: f32 = 3.0;
const TITLE_TOP: f32 = 36.0;
const TITLE_LETTERS: f32 = 30.0;
/// The mark for north, from the top right: the room that it takes, its letter, and its needle.
const COMPASS_WIDTH: f32 = 120.0;
const NORTH_AT: Vec2 = Vec2::new(-48.0, 52.0);
const NORTH_LETTERS: f32 = 20.0;
const NEEDLE: Rect = Rect { at: Vec2::new(-49.0, 32.0), size: Vec2::new(2.0, 18.0) };

const PAPER: Colour = PANEL.with_alpha(236);
const WALL: Colour = Colour::hex(0x8a8e98);
const WATER: Colour = Colour::hex(0x28507c);
const GLASS: Colour = Colour::hex(0x58a8b8);
const PORTAL: Colour = Colour::hex(0xa868f0);

pub(crate) fn draw(canvas: &mut Canvas<'_>, scene: &Scene, sim: &Sim, explored: &Explored) {
    canvas.veil(PAPER);
    draw_cells(canvas, scene, sim, explored);
    let middle = canvas.size / 2.0;
    let ahead = Vec2::from_angle(units::to_degrees(sim.player().facing()).to_radians() as f32);
    for aside in [-ahead.perp(), ahead.perp()] {
        canvas.stroke(
            middle + ahead * ARROW_TIP,
            middle + (aside - ahead) * ARROW_BARB,
            ARROW_STROKE,
            ACCENT,
        );
    }
    let room = sim.stage().room();
    let area = canvas.middle();
    let title =
        Rect::new(area.at.x + MARGIN.x, TITLE_TOP, area.size.x - MARGIN.x - COMPASS_WIDTH, TITLE_LETTERS);
    canvas.fitted(&room.shown_title(), title, TEXT);
    let top_right = area.end().with_y(0.0);
    canvas.line("N", top_right + NORTH_AT, Align::Centre, NORTH_LETTERS, DIM);
    canvas.panel(Rect { at: top_right + NEEDLE.at, ..NEEDLE }, FAINT);
}

fn draw_cells(canvas: &mut Canvas<'_>, scene: &Scene, sim: &Sim, explored: &Explored) {
    let room = sim.stage().room();
    let player = sim.player().at();
    let here = Vec2::new(units::to_cells(player.x) as f32, units::to_cells(player.y) as f32);
    let half = (canvas.middle().size / 2.0 - MARGIN) / CELL;
    let first = (here - half).ceil().as_ivec2();
    let last = (here + half).floor().as_ivec2();
    for at in (first.y..last.y).flat_map(|y| (first.x..last.x).map(move |x| IVec2::new(x, y))) {
        let seen = scene.cell(at).filter(|_| explored.has(&room.id, at));
        let Some((cell, written)) = seen.zip(room.grid.get(CellPos { x: at.x, y: at.y })) else { continue };
        let rect = Rect { at: canvas.size / 2.0 + (at.as_vec2() - here) * CELL, size: Vec2::splat(CELL) };
        canvas.panel(rect, colour(cell));
        if let Some(door) = &written.door
            && cell.shape != Shape::Open
        {
            let size = if door.east_west {
                Vec2::new(DOOR_THICKNESS, CELL)
            } else {
                Vec2::new(CELL, DOOR_THICKNESS)
            };
            let tint = door.key.as_ref().map_or(TEXT, |key| key_colour(key));
            canvas.panel(Rect { at: rect.at + (CELL - size) / 2.0, size }, tint);
        }
    }
}

fn colour(cell: &Cell) -> Colour {
    match cell.shape {
        Shape::Wall | Shape::Sliding => WALL,
        Shape::Glass => GLASS,
        Shape::Portal => PORTAL,
        _ if cell.water != Cell::DRY => WATER,
        _ => floor_colour(cell),
    }
}

/// A floor is lighter the higher it is.
fn floor_colour(cell: &Cell) -> Colour {
    const AT_ZERO: i32 = 50;
    const FOR_A_CELL_HIGHER: i32 = 24;
    const GREYS: std::ops::RangeInclusive<i32> = 28..=96;
    const BLUISH: [u8; 3] = [0, 1, 6];
    let height = i32::from(cell.low) + i32::from(cell.rise) / 2;
    let grey =
        (AT_ZERO + height * FOR_A_CELL_HIGHER / Cell::HEIGHT_STEPS).clamp(*GREYS.start(), *GREYS.end());
    Colour { rgb: BLUISH.map(|more| grey as u8 + more), alpha: u8::MAX }
}
