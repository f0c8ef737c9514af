//! A map's layers out of their groups, each with its role, and the rectangle of cells that they cover.

use embercast_world::{Problem, limits, unknown};
use tiled::{ChunkData, Layer, LayerTile, LayerType, Map, ObjectLayer, TileLayer};

use crate::Report;

/// What a tile layer's pictures are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Surface {
    Wall,
    Floor,
    Ceiling,
}

impl Surface {
    /// The cell key that takes the picture.
    pub(super) fn key(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Floor => "floor",
            Self::Ceiling => "ceiling",
        }
    }

    fn named(word: &str) -> Option<Self> {
        let word = word.trim().to_lowercase();
        let word = word.strip_suffix('s').unwrap_or(&word);
        [Self::Wall, Self::Floor, Self::Ceiling].into_iter().find(|surface| surface.key() == word)
    }
}

/// A layer, after the groups that it is in.
#[derive(Clone)]
pub(super) struct Lineage<'m> {
    pub(super) layers: Vec<Layer<'m>>,
    /// For each but the last, its place in [`Layers::groups`].
    pub(super) groups: Vec<usize>,
}

impl Lineage<'_> {
    fn name(&self) -> &str {
        self.layers.last().map_or("", |layer| &layer.name)
    }

    pub(super) fn label(&self) -> String {
        format!("layer `{}`", self.name())
    }

    /// How far it is moved, in pixels.
    pub(super) fn offset(&self) -> [f64; 2] {
        let sum = |part: fn(&Layer<'_>) -> f32| self.layers.iter().map(|layer| f64::from(part(layer))).sum();
        [sum(|layer| layer.offset_x), sum(|layer| layer.offset_y)]
    }

    /// What its red, green, blue and opacity are multiplied by, of 255.
    pub(super) fn tint(&self) -> [u8; 4] {
        let mut tint = [1.0f32; 4];
        for layer in &self.layers {
            let own =
                layer.tint_color.map_or([u8::MAX; 4], |tint| [tint.red, tint.green, tint.blue, tint.alpha]);
            tint.iter_mut().zip(own).for_each(|(channel, own)| *channel *= f32::from(own) / 255.0);
            tint[3] *= layer.opacity;
        }
        tint.map(|channel| (channel * 255.0).round() as u8)
    }

    fn is_called(&self, name: &str) -> bool {
        self.layers.iter().any(|layer| layer.name.trim().to_lowercase() == name.trim().to_lowercase())
    }

    /// The innermost role that a class or a name gives, unless the walls were chosen by hand.
    fn surface(&self, walls: &[String]) -> Option<Surface> {
        if walls.iter().any(|name| self.is_called(name)) {
            return Some(Surface::Wall);
        }
        let words = self.layers.iter().rev().flat_map(|layer| [&layer.user_type, &layer.name]);
        words
            .filter_map(|word| Surface::named(word))
            .find(|surface| walls.is_empty() || *surface != Surface::Wall)
    }
}

pub(super) struct Tiles<'m> {
    pub(super) lineage: Lineage<'m>,
    pub(super) surface: Surface,
    layer: TileLayer<'m>,
    /// Its offset, to the nearest cell.
    shift: [i64; 2],
}

impl<'m> Tiles<'m> {
    /// The tile that shows in this cell of the map.
    pub(super) fn at(&self, [x, y]: [i64; 2]) -> Option<LayerTile<'m>> {
        self.layer.get_tile((x - self.shift[0]).try_into().ok()?, (y - self.shift[1]).try_into().ok()?)
    }

    /// The cells of the map in which it has tiles.
    fn filled(&self) -> impl Iterator<Item = [i64; 2]> {
        let blocks: Vec<([i64; 2], [i64; 2])> = match &self.layer {
            TileLayer::Finite(layer) => vec![([0, 0], [layer.width(), layer.height()].map(i64::from))],
            TileLayer::Infinite(layer) => {
                let size = [ChunkData::WIDTH, ChunkData::HEIGHT].map(i64::from);
                layer
                    .chunks()
                    .map(|((x, y), _)| ([i64::from(x) * size[0], i64::from(y) * size[1]], size))
                    .collect()
            }
        };
        let cells = blocks.into_iter().flat_map(|([left, top], [width, height])| {
            (0..width * height).map(move |index| [left + index % width, top + index / width])
        });
        cells.map(|[x, y]| [x + self.shift[0], y + self.shift[1]]).filter(|cell| self.at(*cell).is_some())
    }
}

pub(super) struct Layers<'m> {
    pub(super) map: &'m Map,
    /// From the bottom up.
    pub(super) tiles: Vec<Tiles<'m>>,
    pub(super) objects: Vec<(Lineage<'m>, ObjectLayer<'m>)>,
    /// Every group layer, in the file's order.
    pub(super) groups: Vec<Layer<'m>>,
    /// The cell of the map that is the room's north-west corner.
    pub(super) corner: [i64; 2],
    /// The room's width and height.
    pub(super) size: [usize; 2],
}

impl<'m> Layers<'m> {
    pub(super) fn new(map: &'m Map, walls: &[String], report: &mut Report) -> Result<Self, Problem> {
        let mut leaves = Vec::new();
        let mut groups = Vec::new();
        let top = Lineage { layers: Vec::new(), groups: Vec::new() };
        map.layers().for_each(|layer| gather(layer, top.clone(), &mut groups, &mut leaves));
        let mut layers =
            Self { map, tiles: Vec::new(), objects: Vec::new(), groups, corner: [0, 0], size: [1, 1] };
        let mut names = Vec::new();
        let mut roleless = Vec::new();
        for (lineage, leaf) in leaves {
            match (leaf.layer_type(), lineage.surface(walls)) {
                (LayerType::Objects(layer), _) => layers.objects.push((lineage, layer)),
                (LayerType::Tiles(layer), surface) => {
                    names.push(lineage.name().to_owned());
                    if surface.is_none() && lineage.layers.iter().any(|layer| !layer.visible) {
                        report.leave_out(lineage.label(), "it is hidden, and has no role");
                        continue;
                    }
                    roleless.extend(surface.is_none().then(|| format!("`{}`", lineage.name())));
                    layers.add_tiles(lineage, layer, surface.unwrap_or(Surface::Floor), report);
                }
                _ => report.leave_out(lineage.label(), "a room has no place for an image layer"),
            }
        }
        let is_known = |name: &&String| layers.tiles.iter().any(|tiles| tiles.lineage.is_called(name));
        if let Some(name) = walls.iter().find(|name| !is_known(name)) {
            let message = unknown("tile layer", name, names.iter().map(String::as_str));
            return Err(Problem::in_file(&map.source, message));
        }
        if !roleless.is_empty() {
            report.note(format!("Layers with no role became floor: {}.", roleless.join(", ")));
        }
        if !layers.tiles.iter().any(|tiles| tiles.surface == Surface::Wall) {
            report.note("No layer holds walls. Name one `walls`, or choose one with `--walls LAYER`.");
        }
        layers.measure(report)?;
        Ok(layers)
    }

    /// A cell's width and height, in pixels.
    pub(super) fn cell_size(&self) -> [f64; 2] {
        [self.map.tile_width, self.map.tile_height].map(f64::from)
    }

    fn add_tiles(
        &mut self,
        lineage: Lineage<'m>,
        layer: TileLayer<'m>,
        surface: Surface,
        report: &mut Report,
    ) {
        let cells = [0, 1].map(|axis| lineage.offset()[axis] / self.cell_size()[axis]);
        if cells.iter().any(|cells| cells.fract() != 0.0) {
            report.leave_out(
                format!("the offset of {}", lineage.label()),
                "tiles move to the nearest whole cell",
            );
        }
        let shift = cells.map(|cells| i64::from(cells.round() as i32));
        self.tiles.push(Tiles { lineage, surface, layer, shift });
    }

    /// A finite map is the room. Of an infinite one, the room is the part that has tiles.
    fn measure(&mut self, report: &mut Report) -> Result<(), Problem> {
        let grow = |(least, most): ([i64; 2], [i64; 2]), ([x, y], _): ([i64; 2], _)| {
            ([least[0].min(x), least[1].min(y)], [most[0].max(x), most[1].max(y)])
        };
        let filled = self.tiles.iter().filter(|_| self.map.infinite()).flat_map(Tiles::filled);
        let whole = ([0, 0], [self.map.width, self.map.height].map(|edge| i64::from(edge) - 1));
        let (least, most) = filled.map(|cell| (cell, cell)).reduce(grow).unwrap_or(whole);
        let [width, height] = [0, 1].map(|axis| (most[axis] - least[axis] + 1) as u64);
        check_size(width, height).map_err(|why| Problem::in_file(&self.map.source, why.to_string()))?;
        self.corner = least;
        self.size = [width as usize, height as usize];
        if least != [0, 0] {
            report.note(format!("The map's cell {}, {} is the room's cell 0, 0.", least[0], least[1]));
        }
        for tiles in &self.tiles {
            let is_off =
                |cell: &[i64; 2]| (0..2).any(|axis| !(least[axis]..=most[axis]).contains(&cell[axis]));
            if tiles.filled().any(|cell| is_off(&cell)) {
                report.leave_out(format!("part of {}", tiles.lineage.label()), "it is off the map");
            }
        }
        Ok(())
    }
}

/// `lineage` has the groups that the layer is in.
fn gather<'m>(
    layer: Layer<'m>,
    mut lineage: Lineage<'m>,
    groups: &mut Vec<Layer<'m>>,
    leaves: &mut Vec<(Lineage<'m>, Layer<'m>)>,
) {
    lineage.layers.push(layer);
    let Some(group) = layer.as_group_layer() else { return leaves.push((lineage, layer)) };
    lineage.groups.push(groups.len());
    groups.push(layer);
    group.layers().for_each(|inner| gather(inner, lineage.clone(), groups, leaves));
}

#[derive(Debug, thiserror::Error)]
pub(super) enum SizeError {
    #[error("this map has no cells")]
    Empty,
    #[error("this map is {0} × {1} cells, over the limit of {edge} × {edge}", edge = limits::ROOM_EDGE)]
    TooLarge(u64, u64),
}

pub(super) fn check_size(width: u64, height: u64) -> Result<(), SizeError> {
    let edge = limits::ROOM_EDGE as u64;
    if width == 0 || height == 0 {
        Err(SizeError::Empty)
    } else if width.max(height) > edge {
        Err(SizeError::TooLarge(width, height))
    } else {
        Ok(())
    }
}
