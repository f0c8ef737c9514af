//! Works out each cell's keys from the tiles that are stacked in it.

use std::collections::{BTreeMap, HashMap};

use embercast_world::Problem;
use tiled::LayerTile;

use super::layers::{Layers, Surface, Tiles};
use super::pictures::{Cut, Flips, Pictures};
use super::properties::{Properties, as_flag};
use super::storeys::Storeys;
use crate::Report;
use crate::drawing::Drawing;
use crate::keys::{Key, Keys};

/// The keys that fill a cell, and the characters that suit each.
const BLOCKS: [(&str, &str); 3] = [("wall", "WXHMBKNRZ"), ("door", "DGSLEFJ"), ("glass", "=|:!")];
/// The keys that make a wall fill only a part of its cell.
const SHAPING: [&str; 4] = ["shape", "bottom", "top", "shapes"];
const SECRET: (&str, &str) = ("push", "?");
/// The characters that suit an open cell with one of these keys.
const FEATURES: [(&str, &str); 6] = [
    ("portal", "OQP"),
    ("entity", "@&*"),
    ("water", "~"),
    ("slope", "/^<>"),
    ("tile", "+%?"),
    ("floor", ",_-;"),
];

/// A storey's grid, and for each cell whether it has a tile. The ground is storey 0.
pub(super) fn draw(
    layers: &Layers<'_>,
    storeys: &Storeys,
    storey: usize,
    properties: &Properties,
    pictures: &mut Pictures,
    report: &mut Report,
) -> Result<(Drawing, Vec<bool>), Problem> {
    let layer_keys =
        layers.tiles.iter().map(|tiles| storeys.layer_keys(&tiles.lineage, properties, report)).collect();
    let own: Vec<(usize, &Tiles<'_>)> =
        layers.tiles.iter().enumerate().filter(|(_, tiles)| storeys.of(&tiles.lineage) == storey).collect();
    let mut painter = Painter { layers, layer_keys, properties, pictures, report };
    let [width, height] = layers.size;
    let mut grid = Drawing::new(width);
    let mut floored = Vec::new();
    let mut known = HashMap::new();
    for index in 0..width * height {
        let cell = [layers.corner[0] + (index % width) as i64, layers.corner[1] + (index / width) as i64];
        let stack: Vec<(usize, LayerTile<'_>)> =
            own.iter().filter_map(|(layer, tiles)| Some((*layer, tiles.at(cell)?))).collect();
        let identity: Vec<_> = stack
            .iter()
            .map(|(layer, tile)| (*layer, tile.tileset_index(), tile.id(), flips(tile)))
            .collect();
        let entry = match known.get(&identity) {
            Some(entry) => *entry,
            None => {
                let mut keys = painter.cell(&stack)?;
                let has_floor =
                    stack.iter().any(|(layer, _)| layers.tiles[*layer].surface != Surface::Ceiling);
                if storey > 0 && !has_floor && !keys.has("hole") {
                    keys.set(Key::new("hole", true));
                }
                let wishes = [SECRET].iter().chain(&BLOCKS).chain(&FEATURES).find(|(name, _)| keys.has(name));
                *known.entry(identity).or_insert(grid.entry(keys, wishes.map_or("", |(_, marks)| marks)))
            }
        };
        grid.push_entry(entry);
        floored.push(!stack.is_empty());
    }
    Ok((grid, floored))
}

fn flips(tile: &LayerTile<'_>) -> Flips {
    Flips { diagonal: tile.flip_d, horizontal: tile.flip_h, vertical: tile.flip_v }
}

/// What one tile adds to its cell.
struct Coat {
    surface: Surface,
    /// The key that takes its picture, if any does.
    paints: Option<&'static str>,
    picture: Option<Cut>,
    keys: Keys,
}

struct Painter<'a, 'm> {
    layers: &'a Layers<'m>,
    layer_keys: Vec<Keys>,
    properties: &'a Properties,
    pictures: &'a mut Pictures,
    report: &'a mut Report,
}

impl Painter<'_, '_> {
    fn cell(&mut self, stack: &[(usize, LayerTile<'_>)]) -> Result<Keys, Problem> {
        let coats = stack.iter().map(|(layer, tile)| self.coat(*layer, tile));
        let mut coats: Vec<Coat> = coats.collect::<Result<_, _>>()?;
        // A wall hides the floor and the ceiling for good, unless it slides away or is a shape.
        let is_secret = coats.iter().any(|coat| coat.keys.get("push").and_then(as_flag) == Some(true));
        let is_shaped = coats.iter().any(|coat| SHAPING.iter().any(|name| coat.keys.has(name)));
        if !is_secret && !is_shaped && coats.iter().rev().find_map(Coat::block) == Some("wall") {
            coats.retain(|coat| coat.surface == Surface::Wall || coat.block().is_some());
        }
        let mut keys = Keys::default();
        let mut stacks: BTreeMap<&str, Vec<Cut>> = BTreeMap::new();
        for coat in coats {
            if let Some(block) = coat.block() {
                let is_other = |name: &str| name != block && BLOCKS.iter().any(|(known, _)| *known == name);
                keys.retain(|key| !is_other(key.name()));
            }
            if let Some(name) = coat.paints {
                let stack = stacks.entry(name).or_default();
                stack.extend(coat.picture);
                match self.pictures.texture(stack) {
                    Some(texture) => keys.set(Key::art(name, &texture)),
                    None if coat.block().is_some() => keys.set(Key::new(name, true)),
                    None => {}
                }
            }
            for key in coat.keys.iter() {
                // If the game has no such texture, the tile's own picture comes back.
                let own = keys.get(key.name()).filter(|_| coat.paints == Some(key.name())).cloned();
                keys.set(match own {
                    Some(own) => {
                        key.clone().or_else(Keys::from_iter([own]), Some("so the tile's picture is used"))
                    }
                    None => key.clone(),
                });
            }
        }
        Ok(keys)
    }

    fn coat(&mut self, layer: usize, tile: &LayerTile<'_>) -> Result<Coat, Problem> {
        let Tiles { lineage, surface, .. } = &self.layers.tiles[layer];
        let mut keys = self.layer_keys[layer].clone();
        let own = self.properties.of_tile(tile.get_tileset(), tile.id(), self.report);
        keys.extend(own.iter().cloned());

        // `door = true` means a door that looks like this tile. The tile's word counts before its layer's.
        let says = |keys: &Keys, name: &str| keys.get(name).map(|key| as_flag(key) != Some(false));
        let chosen = |from: &Keys| {
            let blocks = BLOCKS.iter().map(|(name, _)| *name).rev();
            blocks.into_iter().find(|name| says(from, name) == Some(true) && says(&keys, name) == Some(true))
        };
        let block = chosen(&own).or_else(|| chosen(&keys));
        let is_marker = keys.has("entity")
            || *surface == Surface::Wall && (keys.has("portal") || says(&keys, "wall") == Some(false));
        let paints = block.or((!is_marker).then(|| surface.key()));
        keys.retain(|key| {
            let is_block = BLOCKS.iter().any(|(name, _)| *name == key.name());
            !is_block || (Some(key.name()) == block && as_flag(key).is_none())
        });
        let picture = match paints {
            Some(_) => {
                self.pictures.cut(tile.get_tileset(), tile.id(), flips(tile), lineage.tint(), self.report)?
            }
            None => None,
        };
        Ok(Coat { surface: *surface, paints, picture, keys })
    }
}

impl Coat {
    fn block(&self) -> Option<&'static str> {
        self.paints.filter(|name| BLOCKS.iter().any(|(block, _)| block == name))
    }
}
