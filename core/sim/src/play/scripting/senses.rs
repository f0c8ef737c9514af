//! What the calls that ask about the room's cells, paths and lines of sight answer.

use embercast_script::{Property, WorldCall};
use embercast_world::Spaces;
use gameplay_api::sdk::Aim;
use gameplay_api::{CellPos, Entity, Fixed, Value, Vec3};

use super::{Found, Reading};
use crate::world::{Actor, Doors, FARTHEST_AIM};

/// How high above its floor a cell looks from.
const EYE_OF_A_CELL: Fixed = Fixed::from_int(32);
/// What stands for a cell of a storey that the room lacks.
const OUTSIDE: CellPos = CellPos { x: -1, y: -1 };

impl Reading<'_> {
    pub(super) fn ask_world(&self, call: WorldCall, arguments: &[Value]) -> Option<Found> {
        let world = self.world;
        let terrain = &world.terrain;
        let text = |index: usize| world.stage.spelling(arguments[index].into()).unwrap_or_default();
        let first_place = || self.first_place(arguments[0]);
        let entity = || world.entities.get(arguments[0].into());
        Some(match call {
            WorldCall::Cell => {
                let whole = |index: usize| {
                    arguments.get(index).map_or(0, |it| Fixed::from(*it).0 >> Fixed::FRACTION_BITS)
                };
                let column = CellPos { x: whole(0), y: whole(1) };
                match usize::try_from(whole(2)).ok().filter(|storey| *storey < terrain.storeys()) {
                    Some(storey) if terrain.contains(column) && column.storey() == 0 => {
                        terrain.floor_of(column.on(storey)).into()
                    }
                    Some(_) => {
                        let middle = |part: i32| Fixed::CELL * part + Fixed(Fixed::CELL.0 / 2);
                        Vec3::new(middle(column.x), middle(column.y), Fixed::ZERO).into()
                    }
                    None => OUTSIDE.middle().into(),
                }
            }
            WorldCall::StoreyOf => {
                let storey = match self.named_cells(arguments[0]) {
                    Some(cells) => cells[0].storey(),
                    None => first_place().map_or(0, |at| terrain.storey_at(at)),
                };
                (storey as i32).into()
            }
            WorldCall::StoreyCount => (terrain.storeys() as i32).into(),
            WorldCall::RoomSize => {
                Vec3::new(Fixed::from_int(terrain.width), Fixed::from_int(terrain.height), Fixed::ZERO).into()
            }
            WorldCall::CellIs => {
                let is_marked = |cell: CellPos| {
                    let wanted = world.stage.room.grid.legend_entry_on(text(1), cell.storey());
                    wanted.is_some_and(|(wanted, _)| terrain.mark(cell) == Some(wanted))
                };
                self.first_cell(arguments[0]).is_some_and(is_marked).into()
            }
            WorldCall::Blocked => {
                self.first_cell(arguments[0]).is_none_or(|cell| terrain.cut(cell).is_shut()).into()
            }
            WorldCall::FloorHeight => first_place().map_or(Fixed::ZERO, |at| terrain.floor_at(at)).into(),
            WorldCall::CeilingHeight => first_place().map_or(Fixed::ZERO, |at| terrain.ceiling_at(at)).into(),
            WorldCall::CanSee => self.can_see(arguments[0], arguments.get(1).copied()).into(),
            WorldCall::PathTo => {
                let found = self.walker(arguments.get(1)).zip(self.place_of(arguments[0]));
                Found::Path(
                    found.map(|(walker, goal)| world.path(walker, goal, Doors::None)).unwrap_or_default(),
                )
            }
            WorldCall::Aimed => self.aim(arguments).entity.unwrap_or_default().into(),
            WorldCall::AimedPoint => self.aim(arguments).at.into(),
            WorldCall::AimedCell => {
                let aim = self.aim(arguments);
                terrain.floor_of(aim.cell.unwrap_or(terrain.cell_at(aim.at))).into()
            }
            WorldCall::TitleOf => {
                Found::Spelt(entity().map(|it| world.title_of(it).into_owned()).unwrap_or_default())
            }
            WorldCall::KeyTitle => Found::Spelt(self.rules.key_title(text(0)).into_owned()),
            WorldCall::SpriteOf => {
                Found::Spelt(entity().and_then(|it| world.sprite_of(it)).unwrap_or_default().into())
            }
            WorldCall::Flashlight => self.flashlight.into(),
            _ => return None,
        })
    }

    /// The cells that have a name, if the value is one and there are any.
    fn named_cells(&self, cells: Value) -> Option<&[CellPos]> {
        let Value::Name(name) = cells else { return None };
        self.world.terrain.named.get(&name).map(Vec::as_slice).filter(|cells| !cells.is_empty())
    }

    /// The cell of a place or an entity.
    fn cell_of(&self, spot: Value) -> Option<CellPos> {
        let terrain = &self.world.terrain;
        match spot {
            Value::Entity(entity) => self.world.entities.get(entity).map(|actor| terrain.cell_of(actor)),
            place => Some(terrain.cell_named_by(place.into(), Fixed::ZERO)),
        }
    }

    /// That cell; or each cell with a name, or else that of each entity with it.
    pub(super) fn cells(&self, cells: Value) -> Vec<CellPos> {
        match (self.named_cells(cells), cells) {
            (Some(cells), _) => cells.to_vec(),
            (None, Value::Name(name)) => {
                self.world.entities.named(name).filter_map(|entity| self.cell_of(entity.into())).collect()
            }
            (None, spot) => self.cell_of(spot).into_iter().collect(),
        }
    }

    /// The first of those [`cells`](Self::cells).
    fn first_cell(&self, cells: Value) -> Option<CellPos> {
        self.named_cells(cells).map(|cells| cells[0]).or_else(|| self.cell_of(self.first_spot(cells)?))
    }

    /// The middle of that cell's floor, or else the place itself.
    fn first_place(&self, cells: Value) -> Option<Vec3> {
        let of_cell = self.named_cells(cells).map(|cells| self.world.terrain.floor_of(cells[0]));
        of_cell.or_else(|| self.place_of(self.first_spot(cells)?))
    }

    /// A place or an entity itself, or the first entity with a name.
    fn first_spot(&self, spot: Value) -> Option<Value> {
        let Value::Name(name) = spot else { return Some(spot) };
        self.world.entities.named(name).next().map(Value::from)
    }

    /// The entity that is given, or else the script's own, or else the player.
    fn walker(&self, given: Option<&Value>) -> Option<&Actor> {
        let own = Some(self.owner.entity()).filter(|own| *own != Entity::NOBODY);
        self.world.entities.get(given.copied().map(Entity::from).or(own).unwrap_or(self.world.player))
    }

    fn can_see(&self, target: Value, viewer: Option<Value>) -> bool {
        let world = self.world;
        let eye = match (viewer, self.owner.cell()) {
            (Some(Value::Vector(place)), _) => Some(place),
            (None, Some(_)) => Some(self.own::<Vec3>(Property::At) + Vec3::up(EYE_OF_A_CELL)),
            (viewer, _) => self.walker(viewer.as_ref()).map(|viewer| viewer.body.eye()),
        };
        eye.is_some_and(|eye| match target {
            Value::Entity(entity) => {
                world.entities.live(entity).is_some_and(|target| world.can_see(eye, target))
            }
            place => world.terrain.trace(eye, place.into(), true).is_none(),
        })
    }

    fn aim(&self, arguments: &[Value]) -> Aim {
        let range = arguments.first().copied().map_or(FARTHEST_AIM, Fixed::from);
        let player = self.world.entities.get(self.world.player);
        player.map(|player| self.world.aim(player, range)).unwrap_or_default()
    }
}
