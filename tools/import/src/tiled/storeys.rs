//! Finds the group layers that are storeys, and their heights.

use embercast_world::schema::room::{STOREY_Z, STOREYS, THICKNESS};
use embercast_world::{Problem, limits};
use tiled::Layer;

use super::layers::{Layers, Lineage};
use super::properties::{Properties, as_number};
use crate::Report;
use crate::keys::{self, Keys};

/// A group layer that is a storey, or the ground.
struct Group {
    /// Its place in [`Layers::groups`].
    place: usize,
    /// 0 is the ground's.
    z: f64,
    thickness: Option<f64>,
}

pub(super) struct Storeys {
    /// From the lowest up.
    groups: Vec<Group>,
}

/// The number in a word such as `Storey 2`, if the word is `storey` or `story`.
fn named(word: &str) -> Option<Option<f64>> {
    let word = word.trim().to_lowercase();
    let rest =
        word.strip_prefix("storey").or(word.strip_prefix("story"))?.trim_start_matches([' ', '_', '-']);
    if rest.is_empty() { Some(None) } else { rest.parse::<u8>().ok().map(|number| Some(number.into())) }
}

fn holds_tiles(layer: &Layer<'_>) -> bool {
    layer.as_tile_layer().is_some()
        || layer.as_group_layer().is_some_and(|group| group.layers().any(|inner| holds_tiles(&inner)))
}

impl Storeys {
    pub(super) fn find(
        layers: &Layers<'_>,
        properties: &Properties,
        report: &mut Report,
    ) -> Result<Self, Problem> {
        let usual = STOREY_Z.holds.usual;
        let mut groups: Vec<Group> = Vec::new();
        for (place, layer) in layers.groups.iter().enumerate().filter(|(_, layer)| holds_tiles(layer)) {
            let own = properties.of_one_layer(layer, report);
            let number_of = |name: &str| own.get(name).and_then(as_number);
            let by_word = [&layer.name, &layer.user_type].into_iter().find_map(|word| named(word));
            let number = number_of(STOREYS.name).or(by_word.flatten());
            let next = by_word.map(|_| groups.iter().map(|group| group.z).fold(0.0, f64::max) + usual);
            if let Some(z) = number_of(STOREY_Z.name).or(number.map(|number| number * usual)).or(next) {
                groups.push(Group { place, z, thickness: number_of(THICKNESS.name) });
            }
        }
        groups.sort_by(|one, other| one.z.total_cmp(&other.z));
        let storeys = Self { groups };
        let count = storeys.keys().len();
        if count > limits::STOREYS {
            let message = format!("this map has {count} storeys, over the limit of {}", limits::STOREYS);
            return Err(Problem::in_file(&layers.map.source, message));
        }
        for group in storeys.groups.iter().filter(|group| group.z > 0.0) {
            let name = &layers.groups[group.place].name;
            let number = storeys.number_at(group.z);
            report.note(format!(
                "The group `{name}` is storey {number}, at a height of {}.",
                keys::rounded(group.z)
            ));
        }
        Ok(storeys)
    }

    /// The lowest group at each height above the ground. Groups at one height are one storey.
    fn firsts(&self) -> impl Iterator<Item = &Group> {
        self.groups
            .chunk_by(|one, other| one.z == other.z)
            .map(|alike| &alike[0])
            .filter(|group| group.z != 0.0)
    }

    fn number_at(&self, z: f64) -> usize {
        self.firsts().position(|group| group.z == z).map_or(0, |place| place + 1)
    }

    /// The keys of each `[[storey]]`, but for its grid.
    pub(super) fn keys(&self) -> Vec<Keys> {
        let keys_of = |group: &Group| {
            let keys = Keys::default().with(STOREY_Z.name, keys::number(group.z));
            group.thickness.into_iter().fold(keys, |keys, it| keys.with(THICKNESS.name, keys::number(it)))
        };
        self.firsts().map(keys_of).collect()
    }

    fn group(&self, place: usize) -> Option<&Group> {
        self.groups.iter().find(|group| group.place == place)
    }

    /// The storey of a layer: that of the innermost group round it which is one.
    pub(super) fn of(&self, lineage: &Lineage<'_>) -> usize {
        lineage
            .groups
            .iter()
            .rev()
            .find_map(|place| self.group(*place))
            .map_or(0, |group| self.number_at(group.z))
    }

    /// The properties of a layer's groups and then its own, without those that describe a storey.
    pub(super) fn layer_keys(
        &self,
        lineage: &Lineage<'_>,
        properties: &Properties,
        report: &mut Report,
    ) -> Keys {
        let mut keys = Keys::default();
        for (depth, layer) in lineage.layers.iter().enumerate() {
            let mut own = properties.of_one_layer(layer, report);
            if lineage.groups.get(depth).is_some_and(|place| self.group(*place).is_some()) {
                own.retain(|key| ![STOREYS.name, STOREY_Z.name, THICKNESS.name].contains(&key.name()));
            }
            keys.extend(own.iter().cloned());
        }
        keys
    }
}
