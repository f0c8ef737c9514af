//! The lights that play has added to a room, and what it has changed of the room's own.

use std::collections::BTreeMap;

use embercast_world::{Colour, Light, Room, limits};
use gameplay_api::{Fixed, Name, Vec3};

use super::World;

/// The farthest that a light reaches.
const WIDEST: Fixed = Fixed(Fixed::CELL.0 * limits::LIGHT_RADIUS);

/// What has been given to a light in place of what it had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct LampChange {
    pub(crate) at: Option<Vec3>,
    pub(crate) colour: Option<Colour>,
    pub(crate) radius: Option<Fixed>,
}

/// A light that has been added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lamp {
    pub(crate) name: Name,
    pub(crate) at: Vec3,
    pub(crate) colour: Colour,
    pub(crate) radius: Fixed,
    pub(crate) intensity: Fixed,
}

/// All of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Lamps {
    /// One that is removed leaves a gap. A renderer bakes again round each light whose place in the list has changed.
    pub(crate) added: Vec<Option<Lamp>>,
    /// For the room's own lights, by their name.
    pub(crate) changes: BTreeMap<Name, LampChange>,
}

/// The room has as many lights as it can.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("this passes the limit of {} lights in a room", limits::LIGHTS)]
pub(crate) struct TooManyLights;

fn has_light(room: &Room, name: Name) -> bool {
    room.lights.iter().flat_map(|light| &light.name).any(|own| Name::of(own) == name)
}

impl World {
    pub(crate) fn add_lamp(&mut self, lamp: Lamp) -> Result<(), TooManyLights> {
        let lamp = self.within_limits(lamp);
        let added = &mut self.lamps.added;
        match added.iter().position(Option::is_none) {
            Some(gap) => added[gap] = Some(lamp),
            None if added.len() + self.stage.room.lights.len() >= limits::LIGHTS => {
                return Err(TooManyLights);
            }
            None => added.push(Some(lamp)),
        }
        Ok(())
    }

    pub(crate) fn within_limits(&self, lamp: Lamp) -> Lamp {
        Lamp {
            at: self.within_room(lamp.at),
            radius: lamp.radius.clamp(Fixed::ZERO, WIDEST),
            intensity: lamp.intensity.clamp(Fixed::ZERO, Fixed::from_int(limits::LIGHT_INTENSITY)),
            ..lamp
        }
    }

    /// Changes every light with a name, and gives whether there is one.
    pub(crate) fn change_lamps(&mut self, name: Name, LampChange { at, colour, radius }: LampChange) -> bool {
        let at = at.map(|at| self.within_room(at));
        let radius = radius.map(|radius| radius.clamp(Fixed::ZERO, WIDEST));
        let mut found = has_light(&self.stage.room, name);
        if found {
            let old = self.lamps.changes.entry(name).or_default();
            *old = LampChange {
                at: at.or(old.at),
                colour: colour.or(old.colour),
                radius: radius.or(old.radius),
            };
        }
        for lamp in self.lamps.added.iter_mut().flatten().filter(|lamp| lamp.name == name) {
            lamp.at = at.unwrap_or(lamp.at);
            lamp.colour = colour.unwrap_or(lamp.colour);
            lamp.radius = radius.unwrap_or(lamp.radius);
            found = true;
        }
        found
    }

    /// Takes away the added lights with a name, and puts out the room's own. It gives whether there was one.
    pub(crate) fn remove_lamps(&mut self, name: Name) -> bool {
        let added = self.lamps.added.iter_mut();
        let removed = added.filter_map(|slot| slot.take_if(|lamp| lamp.name == name)).count();
        let is_own = has_light(&self.stage.room, name);
        if is_own {
            self.lights.insert(name, Fixed::ZERO);
        } else {
            self.lights.remove(&name);
        }
        is_own || removed > 0
    }

    /// The room's own lights and then the added ones, as they burn now, without their names.
    pub(crate) fn burning(&self) -> impl Iterator<Item = Light> {
        let level = |name: Name| self.lights.get(&name).copied().unwrap_or(Fixed::ONE);
        let own = self.stage.room.lights.iter().map(move |light| {
            let name = light.name.as_ref().map(|name| Name::of(name));
            let change = name.and_then(|name| self.lamps.changes.get(&name)).copied().unwrap_or_default();
            Light {
                span: light.span.clone(),
                name: None,
                at: change.at.unwrap_or(light.at),
                colour: change.colour.unwrap_or(light.colour),
                radius: change.radius.unwrap_or(light.radius),
                intensity: light.intensity * name.map_or(Fixed::ONE, level),
                ..*light
            }
        });
        let dark = Lamp {
            name: Name::NONE,
            at: Vec3::ZERO,
            colour: Colour::WHITE,
            radius: Fixed::ONE,
            intensity: Fixed::ZERO,
        };
        let added = self.lamps.added.iter().map(move |lamp| {
            let Lamp { name, at, colour, radius, intensity } = lamp.unwrap_or(dark);
            let intensity = intensity * level(name);
            Light { span: 0..0, name: None, at, colour, radius, intensity, flicker: Fixed::ZERO, pulse: None }
        });
        own.chain(added)
    }
}
