//! What a room places on its grid: spawns, lights and entities.

use std::collections::HashSet;

use gameplay_api::{Angle, Fixed, Number, Vec3};
use toml::de::DeValue;

use crate::reader::{Item, Table};
use crate::schema::room::SPAWNS;
use crate::schema::things as key;
use crate::units::{TICKS_PER_SECOND, from_cells, from_number, to_script_number};
use crate::{Colour, Grid, Located, Name, Spaces, Span, Wiring};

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
    let space = grid?.space(place.ground.cell());
    if space.is_shut() {
        let block = if space.is_wall() { "a wall" } else { "glass" };
        let solid = if space.has_door() { "a closed door" } else { block };
        keys.complain(place.span.clone(), format!("{owner} is inside {solid}; move it to an open cell"));
    }
    Some(Spawn { name, at: Located { span: place.span.clone(), value: place.feet() }, facing })
}

/// The `at` and `z` of something, inside the grid.
pub(super) struct Place {
    /// The point of the floor below it.
    ground: Vec3,
    z: Option<Fixed>,
    span: Span,
}

impl Place {
    pub(super) fn feet(self) -> Vec3 {
        Vec3 { z: self.z.unwrap_or(self.ground.z), ..self.ground }
    }

    pub(super) fn read(keys: &mut Table<'_>, owner: &str, grid: Option<&Grid>) -> Option<Self> {
        let z = key::Z.written(keys).map(from_cells);
        let at = keys.need(key::AT.name, owner)?;
        let (x, y, z) = match at.list().collect::<Vec<_>>()[..] {
            [x, y] => (x, y, z),
            [x, y, height] if z.is_none() => (x, y, Some(height.height()?)),
            _ => return at.expected("a column and a row, such as `[2.5, 1.5]`"),
        };
        let (x, y, grid) = (from_cells(x.any_number()?), from_cells(y.any_number()?), grid?);
        let ground = grid.ground_at(x, y);
        if !grid.contains(ground.cell()) {
            let (width, height) = (grid.width(), grid.height());
            return at.refuse(format!("{owner} is outside the grid, which is {width} × {height} cells"));
        }
        Some(Self { ground, z, span: at.span() })
    }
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
            let Place { ground, z, span } = Place::read(keys, "a light", grid)?;
            let headroom = grid?.headroom_at(ground).map_or(Fixed::CELL, |room| room.min(Fixed::CELL));
            Some(Self {
                span,
                name,
                at: Vec3 {
                    z: z.unwrap_or(ground.z + headroom * from_number(key::LIGHT_Z.holds.usual)),
                    ..ground
                },
                colour,
                radius,
                intensity,
                flicker,
                pulse: (pulse > 0).then_some(pulse),
            })
        })
    }
}

/// An entity as a room places it.
#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    /// Where it was placed in the file.
    pub span: Span,
    /// What it is.
    pub kind: Name,
    /// What links and actions call it.
    pub name: Option<Name>,
    /// What players call it.
    pub title: Option<Located<String>>,
    /// Its place from west to east.
    pub x: Fixed,
    /// Its place from north to south.
    pub y: Fixed,
    /// The height of its feet. Left out, it stands on the floor.
    pub z: Option<Fixed>,
    /// The way that it looks.
    pub facing: Angle,
    /// Its size, against its kind's. More than zero.
    pub scale: Fixed,
    /// Above 0, in place of its kind's.
    pub health: Option<Number>,
    /// A sprite in place of its kind's.
    pub sprite: Option<Name>,
    /// The name of the entity that it is attached to.
    pub link: Option<Name>,
    /// Which key it is, if it is one.
    pub key: Option<Name>,
    /// Values for its script's variables, in the script's units.
    pub vars: Vec<Var>,
    /// What it does when its script says `act`.
    pub wiring: Wiring,
}

impl Placement {
    pub(super) fn new(kind: Name, at: Vec3, span: Span) -> Self {
        Self {
            span,
            kind,
            name: None,
            title: None,
            x: at.x,
            y: at.y,
            z: None,
            facing: Angle::EAST,
            scale: Fixed::ONE,
            health: None,
            sprite: None,
            link: None,
            key: None,
            vars: Vec::new(),
            wiring: Wiring::default(),
        }
    }

    pub(super) fn read(item: Item<'_>, grid: Option<&Grid>) -> Option<Self> {
        item.table(|keys| {
            let kind = key::KIND.needed(keys, "an entity");
            let name = key::ENTITY_NAME.written(keys);
            let facing = key::FACING.value(keys);
            let title = key::TITLE.written(keys);
            let scale = from_number(key::SCALE.value(keys));
            let health = key::HEALTH.written(keys).map(to_script_number);
            let sprite = key::SPRITE.written(keys);
            let link = key::LINK.written(keys);
            let key = key::KEY.written(keys);
            let vars = keys.get(key::VARS.name).map_or_else(Vec::new, read_vars);
            let wiring = Wiring::read(keys);
            let place = Place::read(keys, "an entity", grid)?;
            Some(Self {
                name,
                title,
                z: place.z,
                facing,
                scale: if scale > Fixed::ZERO { scale } else { Fixed::ONE },
                health: health.filter(|health| *health > Number::ZERO),
                sprite,
                link,
                key,
                vars,
                wiring,
                ..Self::new(kind?, place.ground, place.span)
            })
        })
    }
}

/// A value that a room gives to a script's variable or a tile's field.
#[derive(Clone, Debug, PartialEq)]
pub struct Var {
    /// The variable. One in a nested table is joined by dots: `swim.flow`.
    pub name: Name,
    /// Its value.
    pub value: Located<Value>,
}

/// What a room can give a variable.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Value {
    /// A number; `true` is 1 and `false` 0.
    Number(Fixed),
    /// Two or three numbers; z is 0 if left out.
    Vector(Vec3),
    /// Text, as written.
    Text(String),
}

pub(crate) fn read_vars(table: Item<'_>) -> Vec<Var> {
    let mut vars = Vec::new();
    for item in table.entries() {
        let name = item.key_name();
        if item.raw().is_table() {
            vars.extend(read_vars(item).into_iter().map(|mut inner| {
                inner.name.value.insert_str(0, &format!("{}.", *name));
                inner
            }));
        } else if let Some(value) = read_value(item) {
            vars.push(Var { name, value: item.located(value) });
        }
    }
    vars
}

fn read_value(item: Item<'_>) -> Option<Value> {
    let number = |item: Item<'_>| item.number(i16::MIN.into()..=i16::MAX.into()).map(from_number);
    match item.raw() {
        DeValue::Boolean(on) => Some(Value::Number(Fixed::from_int((*on).into()))),
        DeValue::String(text) => Some(Value::Text(text.to_string())),
        DeValue::Array(_) => match item.list().map(number).collect::<Option<Vec<Fixed>>>()?[..] {
            [x, y] => Some(Value::Vector(Vec3 { x, y, z: Fixed::ZERO })),
            [x, y, z] => Some(Value::Vector(Vec3 { x, y, z })),
            _ => item.expected("a list of two or three numbers"),
        },
        _ => number(item).map(Value::Number),
    }
}
