//! The safe side of the extensions that change the room, ask about it, and work the camera and the sounds.
#![allow(unsafe_code)]

use super::Call;
use super::call::is_ok;
use crate::abi::{EcAim, EcEffects, EcEmitter, EcSenses, EcStr, EcSurface, EcWorld};
use crate::{CellPos, Entity, Fixed, Name, Vec3};

/// How many places of a path are asked for at first.
const USUAL_PATH: usize = 256;

/// Calls a function of an extension, and gives whether it answered `EC_OK`.
macro_rules! ask {
    ($call:ident, $table:ident.$function:ident($($argument:expr),*)) => {
        // SAFETY: each table is asked for by its own name, the call is live, and each use passes pointers to values
        // of the declared types and sizes.
        unsafe {
            let (table, raw) = $call.table::<$table>($table::NAME);
            is_ok((table.$function)(raw, $($argument),*))
        }
    };
}

trait Extension {
    const NAME: &str;
}

impl Extension for EcWorld {
    const NAME: &str = "embercast.world";
}

impl Extension for EcSenses {
    const NAME: &str = "embercast.senses";
}

impl Extension for EcEffects {
    const NAME: &str = "embercast.effects";
}

/// Where a sound comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Emitter {
    /// It is the same all over the room.
    Everywhere,
    /// A place.
    Place(Vec3),
    /// An entity, wherever that goes.
    Entity(Entity),
}

impl From<Emitter> for EcEmitter {
    fn from(emitter: Emitter) -> Self {
        match emitter {
            Emitter::Everywhere => Self::default(),
            Emitter::Place(at) => Self { at, is_placed: 1, ..Self::default() },
            Emitter::Entity(entity) => Self { entity, ..Self::default() },
        }
    }
}

impl From<EcEmitter> for Emitter {
    fn from(emitter: EcEmitter) -> Self {
        match emitter {
            EcEmitter { entity: Entity::NOBODY, is_placed: 0, .. } => Self::Everywhere,
            EcEmitter { entity: Entity::NOBODY, at, .. } => Self::Place(at),
            EcEmitter { entity, .. } => Self::Entity(entity),
        }
    }
}

/// What is ahead of an entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Aim {
    /// The entity.
    pub entity: Option<Entity>,
    /// The cell.
    pub cell: Option<CellPos>,
    /// Where the line of sight ends.
    pub at: Vec3,
}

impl From<Aim> for EcAim {
    fn from(Aim { entity, cell, at }: Aim) -> Self {
        Self {
            entity: entity.unwrap_or_default(),
            cell: cell.unwrap_or_default(),
            at,
            has_cell: cell.is_some().into(),
        }
    }
}

impl From<EcAim> for Aim {
    fn from(EcAim { entity, cell, at, has_cell }: EcAim) -> Self {
        Self {
            entity: (entity != Entity::NOBODY).then_some(entity),
            cell: (has_cell != 0).then_some(cell),
            at,
        }
    }
}

/// The room's cells and lights. Each change takes effect at once, and gives whether it did. A colour is `0xRRGGBB`.
impl Call {
    /// How many columns and rows the room has.
    pub fn extent(&self) -> CellPos {
        let mut extent = CellPos::default();
        ask!(self, EcWorld.extent(&raw mut extent));
        extent
    }

    /// The character that a cell was last set to, or else has in the room's grid.
    pub fn mark(&self, cell: CellPos) -> Option<char> {
        let mut mark = 0;
        ask!(self, EcWorld.mark(cell, &raw mut mark)).then(|| char::from_u32(mark))?
    }

    /// Makes a cell what the room's legend has for a character, unless a solid body is in the way.
    pub fn set_cell(&mut self, cell: CellPos, mark: char) -> bool {
        ask!(self, EcWorld.set_cell(cell, mark.into()))
    }

    /// Moves `EC_FLOOR` or `EC_CEILING` to a height, by `speed` in each tick or with zero at once.
    pub fn move_surface(&mut self, cell: CellPos, surface: EcSurface, height: Fixed, speed: Fixed) -> bool {
        ask!(self, EcWorld.move_surface(cell, surface, height, speed))
    }

    /// Gives a surface a texture, or a colour such as `#ff0000`. The empty text gives it back its own.
    pub fn set_texture(&mut self, cell: CellPos, surface: EcSurface, texture: &str) -> bool {
        ask!(self, EcWorld.set_texture(cell, surface, EcStr::new(texture)))
    }

    /// Adds a light that is baked. Several may have one name.
    pub fn add_light(&mut self, name: Name, at: Vec3, colour: u32, radius: Fixed, intensity: Fixed) -> bool {
        ask!(self, EcWorld.add_light(name, at, colour, radius, intensity))
    }

    /// Moves the lights with a name, the room's own too.
    pub fn move_light(&mut self, name: Name, at: Vec3) -> bool {
        ask!(self, EcWorld.move_light(name, at))
    }

    /// Gives the lights with a name a colour, and perhaps a radius.
    pub fn colour_light(&mut self, name: Name, colour: u32, radius: Option<Fixed>) -> bool {
        ask!(self, EcWorld.colour_light(name, colour, radius.unwrap_or_default()))
    }

    /// Takes away the lights with a name.
    pub fn remove_light(&mut self, name: Name) -> bool {
        ask!(self, EcWorld.remove_light(name))
    }
}

/// Paths, lines of sight and titles.
impl Call {
    /// The middle of each cell's floor on a shortest walk, from the next cell to the goal's; none if there is no way.
    /// `options` may be `EC_THROUGH_DOORS`.
    pub fn path(&self, walker: Entity, goal: Vec3, options: u32) -> Vec<Vec3> {
        let mut places = vec![Vec3::ZERO; USUAL_PATH];
        loop {
            let room = places.len();
            let mut count = room as u32;
            if !ask!(self, EcSenses.path(walker, goal, options, places.as_mut_ptr(), &raw mut count)) {
                return Vec::new();
            }
            places.resize(count as usize, Vec3::ZERO);
            if places.len() <= room {
                return places;
            }
        }
    }

    /// Whether one entity can be seen from the eyes of another, whichever way that faces.
    pub fn can_see(&self, viewer: Entity, target: Entity) -> bool {
        ask!(self, EcSenses.can_see(viewer, target))
    }

    /// What an entity's line of sight meets first within a range, unless that entity is gone.
    pub fn aim(&self, viewer: Entity, range: Fixed) -> Option<Aim> {
        let mut aim = EcAim::default();
        ask!(self, EcSenses.aim(viewer, range, &raw mut aim)).then(|| aim.into())
    }

    /// The usable entity and the usable cell that the call's body has ahead within a range.
    pub fn in_reach(&self, range: Fixed) -> Aim {
        let mut aim = EcAim::default();
        ask!(self, EcSenses.in_reach(range, &raw mut aim));
        aim.into()
    }

    /// What players call an entity, unless it is gone.
    pub fn title(&self, entity: Entity) -> Option<String> {
        let mut title = Name::NONE;
        ask!(self, EcSenses.title(entity, &raw mut title)).then(|| self.spelling(title))?
    }

    /// What players call a key.
    pub fn key_title(&self, key: Name) -> String {
        let mut title = Name::NONE;
        ask!(self, EcSenses.key_title(key, &raw mut title));
        self.spelling(title).unwrap_or_default()
    }
}

/// The camera, the flashlight, sprites and sounds.
impl Call {
    /// Throws the eye about by up to so many units, and less in each of `ticks`.
    pub fn shake(&mut self, strength: Fixed, ticks: u32) {
        ask!(self, EcEffects.shake(strength, ticks));
    }

    /// Brings things so many times nearer, over `ticks`. It stays so.
    pub fn zoom(&mut self, zoom: Fixed, ticks: u32) {
        ask!(self, EcEffects.zoom(zoom, ticks));
    }

    /// Lays `0xAARRGGBB` over the world. It fades over `ticks`, or with 0 stays. The colour 0 fades the last one out.
    pub fn tint(&mut self, colour: u32, ticks: u32) {
        ask!(self, EcEffects.tint(colour, ticks));
    }

    /// Whether the flashlight is on.
    pub fn flashlight(&self) -> bool {
        ask!(self, EcEffects.flashlight())
    }

    /// Switches the flashlight on or off.
    pub fn set_flashlight(&mut self, on: bool) {
        ask!(self, EcEffects.set_flashlight(on.into()));
    }

    /// The name of an entity's sprite, unless the entity is gone.
    pub fn sprite(&self, entity: Entity) -> Option<Name> {
        let mut sprite = Name::NONE;
        ask!(self, EcEffects.sprite(entity, &raw mut sprite)).then_some(sprite)
    }

    /// Gives an entity a sprite, unless it is gone. `none` hides it, and the empty text gives it its kind's.
    pub fn set_sprite(&mut self, entity: Entity, sprite: &str) -> bool {
        ask!(self, EcEffects.set_sprite(entity, EcStr::new(sprite)))
    }

    /// Plays a sound once, wherever an entity goes.
    pub fn sound_on(&mut self, sound: &str, entity: Entity) -> bool {
        ask!(self, EcEffects.sound_on(EcStr::new(sound), entity))
    }

    /// Plays a sound over and over, at a volume from 0 to 1.
    pub fn loop_sound(&mut self, sound: &str, from: Emitter, volume: Fixed) -> bool {
        let from = EcEmitter::from(from);
        ask!(self, EcEffects.loop_sound(EcStr::new(sound), &raw const from, volume))
    }

    /// Takes a sound to a volume over `ticks`; at zero it ends. From everywhere, it takes all of that name.
    pub fn fade_sound(&mut self, sound: &str, from: Emitter, volume: Fixed, ticks: u32) {
        let from = EcEmitter::from(from);
        ask!(self, EcEffects.fade_sound(EcStr::new(sound), &raw const from, volume, ticks));
    }
}
