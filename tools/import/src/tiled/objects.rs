//! Turns a map's objects into spawns, lights and entities, where Tiled shows them.

use std::collections::HashSet;

use embercast_files::SpriteFrames;
use embercast_world::{Problem, Room, limits};
use tiled::{Object, ObjectAlignment, ObjectShape, ObjectTile};

use super::layers::{Layers, Lineage};
use super::pictures::{Flips, Pictures};
use super::properties::Properties;
use super::storeys::Storeys;
use crate::Report;
use crate::keys::{self, Key, Keys, Origin};
use crate::room_file::{Role, Thing};

/// The kinds that are nothing but their picture. For any other, an object's tile is only its mark in the editor.
const SCENERY: [&str; 2] = ["prop", "obstacle"];
/// A script's variables are in units.
const UNITS_TO_A_CELL: f64 = 64.0;

pub(super) fn place(
    layers: &Layers<'_>,
    storeys: &Storeys,
    properties: &Properties,
    pictures: &mut Pictures,
    report: &mut Report,
) -> Result<Vec<Thing>, Problem> {
    let mut placer = Placer { layers, properties, pictures, report, spawns: HashSet::new() };
    let mut things = Vec::new();
    for (lineage, layer) in &layers.objects {
        let mut shared = storeys.layer_keys(lineage, properties, placer.report);
        let storey = storeys.of(lineage);
        if storey > 0 && !shared.has("storey") {
            shared.set(Key::new("storey", storey as i64));
        }
        for object in layer.objects() {
            things.extend(placer.thing(&object, lineage, &shared)?);
        }
    }
    for (role, what, limit) in
        [(Role::Light, "lights", limits::LIGHTS), (Role::Entity, "entities", limits::ENTITIES)]
    {
        let count = things.iter().filter(|thing| thing.role == role).count();
        if count > limit {
            let message = format!("this map has {count} {what}, over the limit of {limit}");
            return Err(Problem::in_file(&layers.map.source, message));
        }
    }
    Ok(things)
}

struct Placer<'a, 'm> {
    layers: &'a Layers<'m>,
    properties: &'a Properties,
    pictures: &'a mut Pictures,
    report: &'a mut Report,
    spawns: HashSet<String>,
}

impl Placer<'_, '_> {
    fn thing(
        &mut self,
        object: &Object<'_>,
        lineage: &Lineage<'_>,
        shared: &Keys,
    ) -> Result<Option<Thing>, Problem> {
        let label = match object.name.trim() {
            "" => format!("object {}", object.id()),
            name => format!("object {} `{name}`", object.id()),
        };
        let tile = object.get_tile();
        let class = match (object.user_type.trim(), tile.and_then(|tile| tile.get_tile())) {
            ("", Some(tile)) => tile.user_type.trim().to_lowercase(),
            (class, _) => class.to_lowercase(),
        };
        let name = self.properties.name_of(object);
        let (at, size) = self.footprint(object, lineage);
        let role = match class.as_str() {
            _ if (0..2).any(|axis| !(0.0..self.layers.size[axis] as f64).contains(&at[axis])) => {
                Err("it is off the map")
            }
            "" if tile.is_none() => Err("it has no class and no image"),
            "start" | "spawn" => {
                let name = name.filter(|_| class == "spawn").unwrap_or(Room::START).to_lowercase();
                let is_first = self.spawns.insert(name.clone());
                is_first.then_some(Role::Spawn(name)).ok_or("an earlier spawn has its name")
            }
            "light" => Ok(Role::Light),
            _ => Ok(Role::Entity),
        };
        let Ok(role) = role.inspect_err(|why| self.report.leave_out(&label, *why)) else { return Ok(None) };

        let middle = Keys::default().with("at", keys::place(at.map(|part| part.floor() + 0.5)));
        let moved = Some("so it was moved to the middle of its cell");
        let mut keys = Keys::from_iter([Key::new("at", keys::place(at)).or_else(middle, moved)]);
        keys.extend(name.filter(|_| !matches!(role, Role::Spawn(_))).map(|name| Key::new("name", name)));
        if role == Role::Light {
            let radius = (size[0].max(size[1]) / 2.0).min(limits::LIGHT_RADIUS.into());
            let is_reach = tile.is_none() && radius >= 1.0;
            keys.extend(is_reach.then(|| Key::new("radius", keys::number(radius))));
        } else if object.rotation != 0.0 {
            keys.set(Key::new("facing", keys::direction(object.rotation.into())));
        }
        if class == "trigger" && tile.is_none() && size.iter().any(|cells| *cells > 1.0) {
            let (sin, cos) = f64::from(object.rotation).to_radians().sin_cos();
            let across = |[a, b]: [f64; 2]| ((a * cos).abs() + (b * sin).abs()) * UNITS_TO_A_CELL;
            keys.set(Key::new("vars.size", keys::place([size, [size[1], size[0]]].map(across))));
        }
        if !object.visible || lineage.layers.iter().any(|layer| !layer.visible) {
            self.report.note("Hidden objects are imported too.");
        }
        let mut given = shared.clone();
        given.extend(self.properties.of_object(object, &label, &keys, self.report).iter().cloned());
        if role == Role::Entity {
            let sprite = match tile.filter(|_| !given.has("sprite")) {
                Some(tile) => self.sprite(&tile, size, lineage)?,
                None => None,
            };
            keys.extend(kind(&class, sprite, tile.is_some()));
        }
        for key in given.iter() {
            match &key.origin {
                Origin::Author(property) if ["at", "kind"].contains(&key.name()) => {
                    self.report.leave_out(&**property, "an object's place and class give this key");
                }
                _ => keys.set(key.clone()),
            }
        }
        Ok(Some(Thing { label, role, keys }))
    }

    /// An object's middle in the room, and its width and height, in cells.
    fn footprint(&self, object: &Object<'_>, lineage: &Lineage<'_>) -> ([f64; 2], [f64; 2]) {
        let (mut start, mut size) = bounds(&object.shape);
        if let Some(tile) = object.get_tile() {
            let tileset = tile.get_tileset();
            let own = tile.get_tile().and_then(|tile| tile.image_rect);
            let natural = own.map_or([tileset.tile_width, tileset.tile_height].map(f64::from), |own| {
                [own.width, own.height].map(f64::from)
            });
            let anchor = anchor(tileset.object_alignment);
            let offset = [tileset.offset_x, tileset.offset_y];
            for axis in 0..2 {
                size[axis] = if size[axis] > 0.0 { size[axis] } else { natural[axis] };
                let stretch = size[axis] / natural[axis].max(1.0);
                start[axis] = f64::from(offset[axis]) * stretch - anchor[axis] * size[axis];
            }
        }
        // An object turns clockwise about the point that the file gives.
        let [x, y] = [0, 1].map(|axis| start[axis] + size[axis] / 2.0);
        let (sin, cos) = f64::from(object.rotation).to_radians().sin_cos();
        let pixels = [f64::from(object.x) + x * cos - y * sin, f64::from(object.y) + x * sin + y * cos];
        let cell = self.layers.cell_size();
        let at = [0, 1].map(|axis| {
            (pixels[axis] + lineage.offset()[axis]) / cell[axis] - self.layers.corner[axis] as f64
        });
        (at.map(keys::rounded), [0, 1].map(|axis| size[axis] / cell[axis]))
    }

    /// The name of a sprite that shows `tile` at this size in cells.
    fn sprite(
        &mut self,
        tile: &ObjectTile<'_>,
        size: [f64; 2],
        lineage: &Lineage<'_>,
    ) -> Result<Option<String>, Problem> {
        let flips = Flips { diagonal: tile.flip_d, horizontal: tile.flip_h, vertical: tile.flip_v };
        let cut = self.pictures.cut(tile.get_tileset(), tile.id(), flips, lineage.tint(), self.report)?;
        let texels = |cells: f64| (cells * f64::from(SpriteFrames::TEXELS_PER_CELL)).round() as u32;
        Ok(cut.map(|cut| {
            self.pictures.sprite(cut, size.map(|cells| texels(cells).clamp(1, limits::TEXTURE_EDGE)))
        }))
    }
}

/// The keys that say what an entity is.
fn kind(class: &str, sprite: Option<String>, has_image: bool) -> Vec<Key> {
    let sprite = sprite.map(|name| Key::art("sprite", &name));
    let scenery = |kind: &str| std::iter::once(Key::new("kind", kind)).chain(sprite.clone());
    match class {
        "" => scenery("prop").collect(),
        class if SCENERY.contains(&class) => scenery(class).collect(),
        class if has_image => {
            vec![Key::new("kind", class).or_else(scenery("prop").collect(), Some("so it is a prop"))]
        }
        class => vec![Key::new("kind", class)],
    }
}

/// A shape's top left corner from the object's point, and its size, in pixels.
fn bounds(shape: &ObjectShape) -> ([f64; 2], [f64; 2]) {
    match shape {
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height }
        | ObjectShape::Text { width, height, .. } => ([0.0; 2], [*width, *height].map(f64::from)),
        ObjectShape::Polygon { points } | ObjectShape::Polyline { points } => {
            let along = |axis: usize| points.iter().map(move |(x, y)| f64::from([*x, *y][axis]));
            let start = [0, 1].map(|axis| along(axis).reduce(f64::min).unwrap_or(0.0));
            (start, [0, 1].map(|axis| along(axis).reduce(f64::max).unwrap_or(0.0) - start[axis]))
        }
        ObjectShape::Point(..) => ([0.0; 2], [0.0; 2]),
    }
}

/// Where in its picture a tile object's point is, from 0 at the top left to 1 at the bottom right.
fn anchor(alignment: ObjectAlignment) -> [f64; 2] {
    match alignment {
        ObjectAlignment::TopLeft => [0.0, 0.0],
        ObjectAlignment::Top => [0.5, 0.0],
        ObjectAlignment::TopRight => [1.0, 0.0],
        ObjectAlignment::Left => [0.0, 0.5],
        ObjectAlignment::Center => [0.5, 0.5],
        ObjectAlignment::Right => [1.0, 0.5],
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => [0.0, 1.0],
        ObjectAlignment::Bottom => [0.5, 1.0],
        ObjectAlignment::BottomRight => [1.0, 1.0],
    }
}
