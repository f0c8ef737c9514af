//! What the calls that ask about the room's cells, paths and lines of sight answer.

use embercast_script::{Property, WorldCall};
use embercast_world::Spaces;
use gameplay_api::sdk::Aim;
use gameplay_api::{CellPos, Entity, Fixed, Number, Value, Vec3};

use super::{Found, Reading};
use crate::world::{Actor, FARTHEST_AIM};

/// How high above its floor a cell looks from.
const EYE_OF_A_CELL: Fixed = Fixed::from_int(32);

impl Reading<'_> {
    pub(super) fn ask_world(&self, call: WorldCall, arguments: &[Value]) -> Option<Found> {
        let world = self.world;
        let terrain = &world.terrain;
        let text = |index: usize| world.stage.spelling(arguments[index].into()).unwrap_or_default();
        let first_place = || self.first_place(arguments[0]);
        let entity = || world.entities.get(arguments[0].into());
        Some(match call {
            WorldCall::Cell => {
                let [x, y] =
                    [0, 1].map(|axis| Number::from(arguments[axis]).fixed().0 >> Fixed::FRACTION_BITS);
                self.ground_of(CellPos { x, y }).into()
            }
            WorldCall::RoomSize => {
                Vec3::new(Fixed::from_int(terrain.width), Fixed::from_int(terrain.height), Fixed::ZERO).into()
            }
            WorldCall::CellIs => {
                let wanted = world.stage.room.grid.legend_entry(text(1)).map(|(mark, _)| mark);
                wanted
                    .is_some_and(|wanted| {
                        first_place().and_then(|at| terrain.mark(at.cell())) == Some(wanted)
                    })
                    .into()
            }
            WorldCall::Blocked => first_place().is_none_or(|at| terrain.space(at.cell()).is_shut()).into(),
            WorldCall::FloorHeight => first_place().map_or(Fixed::ZERO, |at| terrain.floor_at(at)).into(),
            WorldCall::CeilingHeight => first_place().map_or(Fixed::ZERO, |at| terrain.ceiling_at(at)).into(),
            WorldCall::CanSee => self.can_see(arguments[0], arguments.get(1).copied()).into(),
            WorldCall::PathTo => {
                let found = self.walker(arguments.get(1)).zip(self.place_of(arguments[0]));
                Found::Path(found.map(|(walker, goal)| world.path(walker, goal, false)).unwrap_or_default())
            }
            WorldCall::Aimed => self.aim(arguments).entity.unwrap_or_default().into(),
            WorldCall::AimedPoint => self.aim(arguments).at.into(),
            WorldCall::AimedCell => {
                let aim = self.aim(arguments);
                self.ground_of(aim.cell.unwrap_or(aim.at.cell())).into()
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

    fn ground_of(&self, cell: CellPos) -> Vec3 {
        self.world.terrain.ground_at(cell.middle().x, cell.middle().y)
    }

    /// A place itself, an entity's, or that of each cell with a name, or else of each entity with it.
    pub(super) fn places(&self, cells: Value) -> Vec<Vec3> {
        let Value::Name(name) = cells else { return self.place_of(cells).into_iter().collect() };
        match self.world.terrain.named.get(&name).filter(|cells| !cells.is_empty()) {
            Some(cells) => cells.iter().map(|cell| self.ground_of(*cell)).collect(),
            None => {
                self.world.entities.named(name).filter_map(|entity| self.place_of(entity.into())).collect()
            }
        }
    }

    /// The first of those [`places`](Self::places).
    fn first_place(&self, cells: Value) -> Option<Vec3> {
        let Value::Name(name) = cells else { return self.place_of(cells) };
        let cell = self.world.terrain.named.get(&name).and_then(|cells| cells.first());
        let of_entity = || self.world.entities.named(name).find_map(|entity| self.place_of(entity.into()));
        cell.map(|cell| self.ground_of(*cell)).or_else(of_entity)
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
