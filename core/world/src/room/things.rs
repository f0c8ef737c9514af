//! Reads what a room lists on its grid: spawns, lights and entities.

use std::collections::HashSet;

use gameplay_api::{Angle, Fixed, Number, Vec3};

use super::place::Place;
use super::vars::read_vars;
use crate::reader::{Item, Table};
use crate::schema::room::SPAWNS;
use crate::schema::things as key;
use crate::units::{TICKS_PER_SECOND, from_cells, from_number, to_script_number};
use crate::{Colour, Grid, Located, Look, Name, Placement, Spaces, Span, Wiring};

/// A place where the player enters a room.
#[derive(Clone, Debug, PartialEq)]
pub struct Spawn {
    /// What portals call it.
    pub name: Name,
    /// Where the feet go: on the floor unless `z` was set.
    pub at: Located<Vec3>,
    /// The way that the player looks.
    pub facing: Angle,
}

pub(super) fn read_spawns(top: &mut Table<'_>, grid: Option<&Grid>) -> Vec<Spawn> {
    let listed = top.get(SPAWNS.name);
    if listed.is_none_or(|spawns| spawns.raw().as_table().is_some_and(|spawns| spawns.is_empty())) {
        top.complain(0..0, "a room needs a spawn; add `[spawn.start]` with `at = [x, y]`");
    }
    if let Some(list) = listed.filter(|spawns| spawns.raw().is_array()) {
        top.complain(list.key_span(), "a spawn needs a name; write `[spawn.start]`");
        return Vec::new();
    }
    let mut names = HashSet::new();
    let read = |item: Item<'_>| {
        let name = item.key_name();
        if !names.insert(name.value.clone()) {
            return item.refuse_at(name.span, format!("spawn `{}` is given twice", name.value));
        }
        if item.key.eq_ignore_ascii_case("at") && item.raw().is_array() {
            return item.refuse_at(name.span, "a spawn needs a name; write `[spawn.start]`");
        }
        item.table(|keys| read_spawn(name, keys, grid))
    };
    listed.into_iter().flat_map(Item::entries).filter_map(read).collect()
}

fn read_spawn(name: Name, keys: &mut Table<'_>, grid: Option<&Grid>) -> Option<Spawn> {
    let owner = format!("spawn `{}`", *name);
    let facing = key::FACING.value(keys);
    let place = Place::read(keys, &owner, grid)?;
    let at = Located { span: place.span.clone(), value: place.feet() };
    if let Some(mistake) = solid_round(grid?, *at) {
        keys.complain(at.span.clone(), format!("{owner} is inside {mistake}"));
    }
    Some(Spawn { name, at, facing })
}

/// What a spawn's feet are inside, and what to do about it.
fn solid_round(grid: &Grid, feet: Vec3) -> Option<String> {
    let cell = grid.cell_at(feet);
    let space = grid.space(cell);
    if space.is_shut() {
        let block = if space.is_wall() { "a wall" } else { "glass" };
        let solid = if space.has_door() { "a closed door" } else { block };
        return Some(format!("{solid}; move it to an open cell"));
    }
    if grid.prism_round(feet).is_some() {
        return Some("a shape; move it into the open".into());
    }
    let storey = match () {
        () if grid.is_plain() || !grid.is_solid(feet) => return None,
        () if feet.z < space.floor_at(cell, feet) => cell.storey(),
        () => grid.roof(cell).storey() + 1,
    };
    let solid = match storey {
        0 => "the floor".to_owned(),
        _ if storey == grid.storeys() => "the ceiling".to_owned(),
        _ => format!("the floor of storey {storey}"),
    };
    Some(format!("{solid}; leave out its `z`, which counts from its `storey`, to stand it on the floor"))
}

/// An authored light.
#[derive(Clone, Debug, PartialEq)]
pub struct Light {
    /// Where it was placed in the file.
    pub span: Span,
    /// What actions call it.
    pub name: Option<Name>,
    /// Where it hangs.
    pub at: Vec3,
    /// Its colour.
    pub colour: Colour,
    /// The distance at which it has faded to nothing.
    pub radius: Fixed,
    /// What its colour is multiplied by.
    pub intensity: Fixed,
    /// The share of its strength that wavers like a flame: 0 to 1.
    pub flicker: Fixed,
    /// Ticks from one swell to the next, if it pulses.
    pub pulse: Option<u32>,
}

impl Light {
    pub(super) fn read(item: Item<'_>, grid: Option<&Grid>) -> Option<Self> {
        item.table(|keys| {
            let name = key::LIGHT_NAME.written(keys);
            let colour = key::COLOUR.value(keys);
            let radius = from_cells(key::RADIUS.value(keys));
            let intensity = from_number(key::INTENSITY.value(keys));
            let flicker = from_number(key::FLICKER.value(keys));
            let pulse = (key::PULSE.value(keys) * TICKS_PER_SECOND).ceil() as u32;
            let Place { ground, z, span, .. } = Place::read(keys, "a light", grid)?;
            Some(Self {
                span,
                name,
                at: z.map_or(grid?.light_over(ground), |z| Vec3 { z, ..ground }),
                colour,
                radius,
                intensity,
                flicker,
                pulse: (pulse > 0).then_some(pulse),
            })
        })
    }
}

impl Placement {
    pub(super) fn read(item: Item<'_>, grid: Option<&Grid>) -> Option<Self> {
        item.table(|keys| {
            let kind = key::KIND.needed(keys, "an entity");
            let name = key::ENTITY_NAME.written(keys);
            let facing = key::FACING.value(keys);
            let title = key::TITLE.written(keys);
            let scale = from_number(key::SCALE.value(keys));
            let health = key::HEALTH.written(keys).map(to_script_number);
            let sprite = key::SPRITE.written(keys);
            let look = Look::read(keys);
            let shadow = key::SHADOW.written(keys);
            let link = key::LINK.written(keys);
            let key = key::KEY.written(keys);
            let vars = keys.get(key::VARS.name).map_or_else(Vec::new, read_vars);
            let wiring = Wiring::read(keys);
            let place = Place::read(keys, "an entity", grid)?;
            Some(Self {
                name,
                title,
                storey: place.storey,
                z: place.z,
                facing,
                scale: if scale > Fixed::ZERO { scale } else { Fixed::ONE },
                health: health.filter(|health| *health > Number::ZERO),
                sprite,
                look,
                shadow,
                link,
                key,
                vars,
                wiring,
                ..Self::new(kind?, place.ground, place.span)
            })
        })
    }
}
