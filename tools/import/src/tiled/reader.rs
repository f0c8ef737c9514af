//! Serves the `tiled` crate its files: each as XML, checked, and mended where that crate would trip.

use std::io::Cursor;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use embercast_files::Folder;
use embercast_world::{Problem, Source, limits};
use tiled::{Loader, Map, ResourceReader};

use super::FILE_BYTES;
use super::classes::ENUM_INDEX;
use super::element::Element;
use super::json;
use super::tile_data::{FLAGS, Packing, TileError};
use crate::Report;

/// Layers of the largest room's size that a map's tiles may add up to. Packed, they take next to no text.
const FULL_LAYERS: usize = 64;
/// How far from the origin a chunk may lie, in cells.
const FARTHEST_CHUNK: u32 = 1 << 24;
const WHOLE: &str = "a whole number";

pub(super) fn load(file: &Path, report: &mut Report) -> Result<Map, Problem> {
    let cells_left = FULL_LAYERS * limits::ROOM_EDGE.pow(2);
    let reader = Reader { report, cells_left, is_infinite: false, first_tile: None };
    Loader::with_reader(reader).load_tmx_map(file).map_err(|error| match error {
        tiled::Error::ResourceLoadingError { path, err } => {
            let problem =
                err.downcast().map_or_else(|other| Problem::in_file(path, other.to_string()), |it| *it);
            if problem.file() == file || problem.file().exists() {
                return problem;
            }
            Problem::in_file(
                problem.file(),
                format!("{}, and {} needs it", problem.message(), file.display()),
            )
        }
        other => Problem::in_file(file, format!("this map, or a file that it names, can't be read: {other}")),
    })
}

/// The file that a path means, though it was written with Windows' separators or in another letter case.
pub(super) fn locate(path: &Path) -> PathBuf {
    if path.exists() {
        return path.to_owned();
    }
    let mut found = PathBuf::new();
    for part in Path::new(&path.to_string_lossy().replace('\\', "/")).components() {
        let spelled = match part {
            Component::Normal(name) => Folder::Disk(found.clone()).find(&name.to_string_lossy()),
            _ => None,
        };
        found.push(spelled.as_deref().unwrap_or(part.as_ref()));
    }
    found
}

struct Reader<'a> {
    report: &'a mut Report,
    cells_left: usize,
    is_infinite: bool,
    /// The lowest number that one of the map's tilesets gives a tile.
    first_tile: Option<u32>,
}

impl ResourceReader for Reader<'_> {
    type Resource = Cursor<String>;
    type Error = Problem;

    fn read_from(&mut self, path: &Path) -> Result<Cursor<String>, Problem> {
        let source = embercast_files::read_source(&locate(path), FILE_BYTES)?;
        let is_json = source.text().trim_start().starts_with('{');
        let mut root = if is_json { json::parse(&source)? } else { Element::parse(&source)? };
        if root.name == "template" {
            // Tiled has no templates of templates, and one that named itself would be read for ever.
            root.children.iter_mut().for_each(|object| drop(object.take("template")));
        }
        self.mend(&mut root, &source)?;
        let mut xml = String::new();
        root.write(&mut xml);
        Ok(Cursor::new(xml))
    }
}

impl Reader<'_> {
    fn mend(&mut self, element: &mut Element, source: &Arc<Source>) -> Result<(), Problem> {
        // One version of Tiled said `class`, which the crate lets a template's empty `type` hide.
        if let Some(class) = element.take("class") {
            element.set("type", class);
        }
        check_numbers(element, source)?;
        match element.name.as_str() {
            "map" => self.mend_map(element, source)?,
            "tileset" => self.mend_tileset(element, source)?,
            "layer" => self.mend_layer(element, source)?,
            "imagelayer" | "wangsets" | "animation" => element.children.clear(),
            "image" if element.get("source").is_none() => {
                return Err(element.problem(source, "this image is inside the map; save it as a PNG file"));
            }
            "image" => ["width", "height"].into_iter().for_each(|edge| element.set_unless_there(edge, "0")),
            "property" | "item" if element.get("value") == Some("") => drop(element.take("type")),
            "property" if element.get("type") == Some("int") && element.get("propertytype").is_some() => {
                keep_enum(element);
                return Ok(());
            }
            "object" if element.get("gid").is_some() => {
                let tile = element.need(source, "gid", WHOLE)?;
                self.check_tile(tile)
                    .map_err(|why| element.problem(source, format!("{} {why}", element.label())))?;
            }
            _ => {}
        }
        element.children.iter_mut().try_for_each(|child| self.mend(child, source))
    }

    fn mend_map(&mut self, map: &mut Element, source: &Arc<Source>) -> Result<(), Problem> {
        if let Some(other) =
            map.get("orientation").filter(|name| !name.trim().eq_ignore_ascii_case("orthogonal"))
        {
            return Err(
                map.problem(source, format!("this map is {other}; only orthogonal maps can be imported"))
            );
        }
        map.set("orientation", "orthogonal");
        map.set_unless_there("version", "1.0");
        self.is_infinite = map.get("infinite") == Some("1");
        for edge in ["tilewidth", "tileheight"] {
            map.need::<std::num::NonZeroU32>(source, edge, "a whole number above zero")?;
        }
        let width = map.need(source, "width", WHOLE)?;
        let height = map.need(source, "height", WHOLE)?;
        if !self.is_infinite {
            super::layers::check_size(width, height).map_err(|why| map.problem(source, why.to_string()))?;
        }
        // The crate knows only the tilesets that it has already passed.
        map.children.sort_by_key(|child| {
            (child.name != "tileset", child.get("firstgid").and_then(|first| first.parse::<u32>().ok()))
        });
        Ok(())
    }

    fn mend_tileset(&mut self, tileset: &mut Element, source: &Arc<Source>) -> Result<(), Problem> {
        if tileset.get("firstgid").is_some() {
            let first = tileset.need(source, "firstgid", WHOLE)?;
            self.first_tile = Some(self.first_tile.map_or(first, |lowest| lowest.min(first)));
        }
        if tileset.get("source").is_some() {
            // The crate takes such a tileset's closing tag for the map's, and stops reading there.
            tileset.children.clear();
            tileset.text.clear();
            tileset.take("tilecount");
            return Ok(());
        }
        for edge in ["tilewidth", "tileheight"] {
            tileset.need::<u32>(source, edge, WHOLE)?;
        }
        // The crate makes room for as many tiles as this claims. The picture says how many there are.
        tileset.set("tilecount", "0");
        tileset.set_unless_there("columns", "0");
        let label = tileset.label();
        for tile in &mut tileset.children {
            if tile.children.extract_if(.., |child| child.name == "objectgroup").count() > 0 {
                self.report.leave_out(
                    format!("the collision shapes of {label}"),
                    "a cell is solid or open as a whole",
                );
            }
        }
        Ok(())
    }

    /// Rewrites a layer's tiles as CSV.
    fn mend_layer(&mut self, layer: &mut Element, source: &Arc<Source>) -> Result<(), Problem> {
        let label = layer.label();
        let size = if self.is_infinite { None } else { Some(area(layer, source)?) };
        ["width", "height"].into_iter().for_each(|edge| layer.set_unless_there(edge, "0"));
        for data in layer.children.iter_mut().filter(|child| child.name == "data") {
            let [encoding, compression] =
                ["encoding", "compression"].map(|name| data.take(name).unwrap_or_default());
            let packing = Packing { encoding, compression };
            data.set("encoding", "csv");
            if let Some(count) = size {
                self.rewrite(data, &packing, count, &label, source)?;
                continue;
            }
            for chunk in data.children.iter_mut().filter(|child| child.name == "chunk") {
                for axis in ["x", "y"] {
                    if chunk.need::<i32>(source, axis, WHOLE)?.unsigned_abs() > FARTHEST_CHUNK {
                        let message =
                            format!("this chunk is over the limit of {FARTHEST_CHUNK} cells from the origin");
                        return Err(chunk.problem(source, message));
                    }
                }
                let count = area(chunk, source)?;
                self.rewrite(chunk, &packing, count, &label, source)?;
            }
        }
        Ok(())
    }

    fn rewrite(
        &mut self,
        holder: &mut Element,
        packing: &Packing,
        count: usize,
        layer: &str,
        source: &Arc<Source>,
    ) -> Result<(), Problem> {
        let refuse = |why: TileError| holder.problem(source, format!("{layer} {why}"));
        // The crate keeps even the smallest chunk at its own size.
        let left = self.cells_left.checked_sub(count.max(tiled::ChunkData::TILE_COUNT));
        self.cells_left = left.ok_or_else(|| refuse(TileError::OverLimit(FULL_LAYERS)))?;
        let tiles = packing.unpack(holder, count).map_err(refuse)?;
        tiles.iter().try_for_each(|tile| self.check_tile(*tile)).map_err(refuse)?;
        holder.text = tiles.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
        holder.children.clear();
        Ok(())
    }

    /// The crate would take a tile that no tileset has for an empty cell.
    fn check_tile(&self, tile: u32) -> Result<(), TileError> {
        match tile & !FLAGS {
            number if number == 0 || self.first_tile.is_some_and(|first| number >= first) => Ok(()),
            number => Err(TileError::Unknown(number)),
        }
    }
}

/// The crate drops the type of an enum that is stored as a number, and keeps that of a class. So it is given as one.
fn keep_enum(property: &mut Element) {
    let mut index = Element::new("property");
    index.set("name", ENUM_INDEX);
    index.set("type", "int");
    index.set("value", property.take("value").unwrap_or_default());
    let mut members = Element::new("properties");
    members.children.push(index);
    property.set("type", "class");
    property.children = vec![members];
}

fn area(element: &Element, source: &Arc<Source>) -> Result<usize, Problem> {
    let edge = |name| element.need::<std::num::NonZeroU16>(source, name, "a whole number from 1 to 65535");
    Ok(usize::from(edge("width")?.get()) * usize::from(edge("height")?.get()))
}

/// The crate would refuse most of these too, but without saying where.
fn check_numbers(element: &Element, source: &Arc<Source>) -> Result<(), Problem> {
    for name in ["x", "y", "width", "height", "rotation", "offsetx", "offsety", "opacity"] {
        if element.get(name).is_some() && !element.need::<f32>(source, name, "a number")?.is_finite() {
            return Err(
                element.problem(source, format!("`{name}` of {} is not a finite number", element.label()))
            );
        }
    }
    for name in ["spacing", "margin", "columns"].into_iter().filter(|name| element.get(name).is_some()) {
        element.need::<u32>(source, name, WHOLE)?;
    }
    Ok(())
}
