//! Draws the player's storey from above, with north up and the player in the middle.

use embercast_scene::{self as scene, Cell, Shape};
use embercast_screens::{Content, MapColours};
use embercast_sim::Sim;
use embercast_world::{Colour, Prism, Spaces, units};
use gameplay_api::{CellPos, Fixed, Vec3};
use glam::{IVec2, Vec2};

use super::Surroundings;
use crate::ui::draw::{BLACK, Canvas, Rect, faded};

/// A door's thickness, against a cell's edge.
const DOOR_THICKNESS: f32 = 0.32;
/// The player's arrow, against a cell's edge: its tip ahead of him, each barb behind him and as far aside, and its strokes' width.
const ARROW_TIP: f32 = 0.5;
const ARROW_BARB: f32 = 0.36;
const ARROW_STROKE: f32 = 0.2;
/// The edges of a cell, in points, between which the arrow grows with the map.
const ARROW_CELLS: std::ops::RangeInclusive<f32> = 14.0..=28.0;
/// How much lighter a floor is for each cell that it is higher, and how much darker and lighter it can get.
const LIGHTER_A_CELL: f32 = 0.45;
const FLOOR_LIGHT: std::ops::RangeInclusive<f32> = 0.55..=1.9;

/// How far a low shape's colour is from the floor's toward the wall's.
const FURNITURE: f32 = 0.55;
/// A shape that is higher than this over the floor is walked under, and is not on the map.
const OVERHEAD: Fixed = Fixed(Fixed::CELL.0 * 5 / 8);
/// The most strips to a cell that a shape with slanted sides is drawn in.
const STRIPS: f32 = 16.0;

/// A map in a rectangle.
pub(super) struct Chart<'a> {
    around: &'a Surroundings<'a>,
    rect: Rect,
    shows_all: bool,
    storey: usize,
    /// A cell's edge, in points.
    zoom: f32,
    colours: MapColours,
}

fn in_cells(at: Vec3) -> Vec2 {
    Vec2::new(units::to_cells(at.x) as f32, units::to_cells(at.y) as f32)
}

/// Whether a place is near enough to the player to be on a map. Where its size is not known, it may fill the picture.
pub(super) fn may_hold(sim: &Sim, place: Vec3, zoom: f32, size: [Option<f32>; 2], picture: Vec2) -> bool {
    let size = Vec2::new(size[0].unwrap_or(picture.x), size[1].unwrap_or(picture.y));
    ((in_cells(place) - in_cells(sim.player().at())).abs() * zoom).cmple(size / 2.0).all()
}

/// The player's.
fn storey_shown(sim: &Sim) -> usize {
    sim.player().storey()
}

/// The map's cell that a place is in, unless a floor parts the place from the storey that the map shows.
pub(super) fn cell_showing(sim: &Sim, place: Vec3) -> Option<CellPos> {
    let spaces = sim.spaces();
    let cell = place.cell().on(storey_shown(sim));
    (spaces.is_plain() || spaces.owner(cell) == spaces.cell_at(place)).then_some(cell)
}

impl<'a> Chart<'a> {
    /// None unless the content is a map.
    pub(super) fn of(
        content: &Content,
        rect: Rect,
        scale: f32,
        around: &'a Surroundings<'a>,
    ) -> Option<Self> {
        let Content::Map { shows_all, zoom, colours } = *content else { return None };
        Some(Self { around, rect, shows_all, storey: storey_shown(around.sim), zoom: zoom * scale, colours })
    }

    fn middle(&self) -> Vec2 {
        self.rect.at + self.rect.size / 2.0
    }

    fn to_points(&self, cells: Vec2) -> Vec2 {
        self.middle() + (cells - in_cells(self.around.sim.player().at())) * self.zoom
    }

    fn place(&self, at: IVec2) -> CellPos {
        CellPos::new(at.x, at.y, self.storey)
    }

    /// A hole shows the floor that is under it.
    fn cell(&self, at: IVec2) -> Option<Cell> {
        let explored = self.around.keepsakes.explored.filter(|_| !self.shows_all);
        let room = &self.around.sim.stage().room().id;
        let scene = self.around.scene;
        let own =
            scene.cell(at, self.storey).filter(|_| explored.is_none_or(|it| it.has(room, self.place(at))))?;
        match own.shape {
            Shape::Hole => Some(Cell { shape: Shape::Open, ..scene.space(at, self.storey)?.cell }),
            _ => Some(*own),
        }
    }

    /// Where a place in the room is on it, if it shows that.
    pub(super) fn point(&self, at: Vec3) -> Option<Vec2> {
        cell_showing(self.around.sim, at)?;
        self.cell(in_cells(at).floor().as_ivec2())?;
        Some(self.to_points(in_cells(at))).filter(|point| self.rect.holds(*point))
    }

    /// Neighbours of one colour in a row are one quad.
    pub(super) fn draw_cells(&self, canvas: &mut Canvas<'_>, opacity: f32) {
        let here = in_cells(self.around.sim.player().at());
        let half = self.rect.size / 2.0 / self.zoom;
        let first = (here - half).floor().as_ivec2().max(IVec2::ZERO);
        let last = (here + half).ceil().as_ivec2().min(self.around.scene.size.as_ivec2());
        for y in first.y..last.y {
            let row: Vec<_> =
                (first.x..last.x).map(|x| IVec2::new(x, y)).map(|at| (at, self.cell(at))).collect();
            for run in
                row.chunk_by(|(_, a), (_, b)| a.map(|it| self.colour(&it)) == b.map(|it| self.colour(&it)))
            {
                if let (at, Some(cell)) = run[0] {
                    let size = Vec2::new(run.len() as f32, 1.0) * self.zoom;
                    canvas.panel(
                        Rect { at: self.to_points(at.as_vec2()), size },
                        faded(self.colour(&cell), opacity),
                    );
                }
            }
            for (at, cell) in row {
                if let Some(cell) = cell {
                    self.draw_door(canvas, at, &cell, opacity);
                    self.draw_shapes(canvas, at, &cell, opacity);
                }
            }
        }
    }

    fn draw_door(&self, canvas: &mut Canvas<'_>, at: IVec2, cell: &Cell, opacity: f32) {
        let sim = self.around.sim;
        let place = self.place(at);
        let east_west = match cell.shape {
            Shape::DoorEastWest => true,
            Shape::DoorNorthSouth => false,
            Shape::Open if sim.spaces().space(place).has_door() => sim
                .written_cell(place)
                .is_some_and(|door| sim.spaces().is_passed_east_west(place, door.facing)),
            _ => return,
        };
        let size = if east_west { Vec2::new(DOOR_THICKNESS, 1.0) } else { Vec2::new(1.0, DOOR_THICKNESS) };
        let door = Rect { at: self.to_points(at.as_vec2() + (1.0 - size) / 2.0), size: size * self.zoom };
        canvas.panel(door, faded(self.colours.door, opacity));
    }

    /// Those that are in the way on this storey, which a pillar that rises through a hole is too.
    fn draw_shapes(&self, canvas: &mut Canvas<'_>, at: IVec2, cell: &Cell, opacity: f32) {
        let spaces = self.around.sim.spaces();
        if spaces.is_plain() {
            return;
        }
        let place = self.place(at);
        let level = scene::length(spaces.level(self.storey));
        let floor = if spaces.space(place).is_hole() { level } else { Cell::length(cell.low) };
        let is_in_the_way = |prism: &Prism<'_>| {
            scene::length(prism.top) > floor && scene::length(prism.bottom - OVERHEAD) < floor
        };
        let cells = (spaces.owner(place).storey()..=self.storey).map(|storey| place.on(storey));
        for own in cells.filter(|own| spaces.space(*own).has_shapes()) {
            for prism in spaces.prisms_in(own).filter(is_in_the_way) {
                let colour = match (prism.is_glass, prism.is_tall) {
                    (true, _) => self.colours.glass,
                    (false, true) => self.colours.wall,
                    (false, false) => mixed(self.colours.floor, self.colours.wall, FURNITURE),
                };
                let corners: Vec<Vec2> = prism.corners().map(|it| self.to_points(in_cells(it))).collect();
                canvas.convex(&corners, self.zoom / STRIPS, faded(colour, opacity));
            }
        }
    }

    pub(super) fn draw_player(&self, canvas: &mut Canvas<'_>, colour: Colour) {
        let cell = self.zoom.clamp(*ARROW_CELLS.start(), *ARROW_CELLS.end());
        let facing = units::to_degrees(self.around.sim.player().facing()).to_radians() as f32;
        let ahead = Vec2::from_angle(facing) * cell;
        let width = ARROW_STROKE * cell;
        for (width, colour) in [(2.0 * width, BLACK.with_alpha(colour.alpha)), (width, colour)] {
            for aside in [-ahead.perp(), ahead.perp()] {
                canvas.stroke(
                    self.middle() + ahead * ARROW_TIP,
                    self.middle() + (aside - ahead) * ARROW_BARB,
                    width,
                    colour,
                );
            }
        }
    }

    fn colour(&self, cell: &Cell) -> Colour {
        match cell.shape {
            Shape::Wall | Shape::Sliding => self.colours.wall,
            Shape::Glass => self.colours.glass,
            Shape::Portal => self.colours.portal,
            _ if cell.water != Cell::DRY => self.colours.water,
            _ => {
                let level = Cell::steps(self.around.sim.spaces().level(self.storey)) as f32;
                let height =
                    (f32::from(cell.low) + f32::from(cell.rise) / 2.0 - level) / Cell::HEIGHT_STEPS as f32;
                let light = (1.0 + height * LIGHTER_A_CELL).clamp(*FLOOR_LIGHT.start(), *FLOOR_LIGHT.end());
                let floor = self.colours.floor;
                Colour { rgb: floor.rgb.map(|channel| (f32::from(channel) * light) as u8), ..floor }
            }
        }
    }
}

fn mixed(from: Colour, to: Colour, share: f32) -> Colour {
    let channel = |at: usize| (f32::from(from.rgb[at]) * (1.0 - share) + f32::from(to.rgb[at]) * share) as u8;
    Colour { rgb: [0, 1, 2].map(channel), ..to }
}
