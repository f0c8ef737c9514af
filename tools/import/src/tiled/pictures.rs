//! Cuts tiles out of their tilesets, and makes textures and sprites of them.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use embercast_world::{Problem, limits};
use image::{ImageError, ImageReader, Rgba, RgbaImage, imageops};
use tiled::Tileset;

use super::properties::tile_label;
use super::reader::locate;
use crate::draft::{Draft, crisp_zoom, fingerprint, resized};
use crate::{Destination, Report};

/// The most characters of a picture's name that say what it shows. A longer one goes by its fingerprint.
const NAME_LENGTH: usize = 48;
/// The texels up to which a room's textures are enlarged. The rest of its limit is for sprites.
const TEXTURE_BUDGET: u64 = limits::ROOM_TEXELS / 4;
const UNTINTED: [u8; 4] = [u8::MAX; 4];

/// How a tile is turned. Tiled flips it over its diagonal first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Flips {
    pub(super) diagonal: bool,
    pub(super) horizontal: bool,
    pub(super) vertical: bool,
}

/// One tile as it is shown: its place among those that have been cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Cut(usize);

/// Where a tile's pixels come from, and what is done to them.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Pattern {
    sheet: PathBuf,
    /// Left, top, width and height.
    area: [u32; 4],
    /// The colour that stands for nothing.
    clear: Option<[u8; 3]>,
    flips: Flips,
    tint: [u8; 4],
}

struct Piece {
    name: String,
    pixels: RgbaImage,
    is_opaque: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Wanted {
    /// Tiles over each other, from the bottom up.
    Texture(Vec<Cut>),
    /// A tile, and the sprite's width and height.
    Sprite(Cut, [u32; 2]),
}

/// One room's pictures. Their names start with the room's, so that no other import changes them.
#[derive(Default)]
pub(super) struct Pictures {
    prefix: String,
    sheets: HashMap<PathBuf, RgbaImage>,
    cuts: HashMap<Pattern, Cut>,
    pieces: Vec<Piece>,
    /// The texels in `pieces`.
    texels: u64,
    names: HashMap<Wanted, String>,
    wanted: HashMap<String, Wanted>,
}

impl Pictures {
    pub(super) fn new(room: &str) -> Self {
        Self { prefix: plain(room, "-"), ..Self::default() }
    }

    /// A tile's picture. A tile that has none is listed.
    pub(super) fn cut(
        &mut self,
        tileset: &Tileset,
        id: u32,
        flips: Flips,
        tint: [u8; 4],
        report: &mut Report,
    ) -> Result<Option<Cut>, Problem> {
        let label = tile_label(tileset, id);
        if tileset.get_tile(id).is_some_and(|tile| tile.animation.is_some()) {
            report.leave_out(format!("the animation of {label}"), "a tile becomes a still picture");
        }
        let Some((image, area)) = self.find(tileset, id)? else {
            report
                .leave_out(format!("the picture of {label}"), "the tileset has none, so a stock one is used");
            return Ok(None);
        };
        let clear = image.transparent_colour.map(|colour| [colour.red, colour.green, colour.blue]);
        let pattern = Pattern { sheet: image.source, area, clear, flips, tint };
        if let Some(cut) = self.cuts.get(&pattern) {
            return Ok(Some(*cut));
        }
        let ([.., width, height], edge) = (area, limits::TEXTURE_EDGE);
        if width.max(height) > edge {
            let message = format!("{label} is {width} × {height} texels; the limit is {edge} × {edge}");
            return Err(Problem::in_file(&tileset.source, message));
        }
        self.texels += u64::from(width * height);
        check_texels(self.texels, &tileset.source)?;
        let pixels = pattern.apply(&self.sheets[&pattern.sheet]);
        let turns =
            [(flips.diagonal, "d"), (flips.horizontal, "h"), (flips.vertical, "v"), (tint != UNTINTED, "t")];
        let turns: String = turns.into_iter().filter(|(is, _)| *is).map(|(_, letter)| letter).collect();
        let name = format!("{}_{id}{turns}", plain(&tileset.name, ""));
        self.pieces.push(Piece { name, is_opaque: pixels.pixels().all(|pixel| pixel[3] == u8::MAX), pixels });
        Ok(Some(*self.cuts.entry(pattern).or_insert(Cut(self.pieces.len() - 1))))
    }

    /// The image that holds a tile, and the tile's left, top, width and height in it.
    fn find(&mut self, tileset: &Tileset, id: u32) -> Result<Option<(tiled::Image, [u32; 4])>, Problem> {
        let tile = tileset.get_tile(id);
        let own = tile.as_ref().and_then(|tile| tile.image.as_ref().zip(tile.image_rect));
        let Some(image) = own.map(|(image, _)| image).or(tileset.image.as_ref()) else { return Ok(None) };
        if !self.sheets.contains_key(&image.source) {
            self.sheets.insert(image.source.clone(), read_sheet(&locate(&image.source))?);
        }
        let sheet = &self.sheets[&image.source];
        let [across, down] = [sheet.width(), sheet.height()].map(i128::from);
        let area = match own {
            Some((_, part)) if part.width == 0 || part.height == 0 => [0, 0, across, down],
            Some((_, part)) => [part.x, part.y, part.width, part.height].map(i128::from),
            None => {
                let Tileset { tile_width, tile_height, margin, spacing, columns, .. } = *tileset;
                let [width, height, margin, spacing, columns, id] =
                    [tile_width, tile_height, margin, spacing, columns, id].map(i128::from);
                let fitting = (across - margin + spacing) / (width + spacing).max(1);
                let columns = if columns > 0 { columns } else { fitting.max(1) };
                [
                    margin + id % columns * (width + spacing),
                    margin + id / columns * (height + spacing),
                    width,
                    height,
                ]
            }
        };
        let [left, top, width, height] = area;
        let inside =
            left.min(top) >= 0 && width.min(height) > 0 && left + width <= across && top + height <= down;
        Ok(inside.then(|| (image.clone(), area.map(|part| part as u32))))
    }

    /// The name of the texture that shows these tiles over each other, from the bottom up.
    pub(super) fn texture(&mut self, stack: &[Cut]) -> Option<String> {
        let seen = &stack[stack.iter().rposition(|cut| self.pieces[cut.0].is_opaque).unwrap_or(0)..];
        let parts: Vec<&str> = seen.iter().map(|cut| self.pieces[cut.0].name.as_str()).collect();
        let shows = parts.join("+");
        (!seen.is_empty()).then(|| self.name(Wanted::Texture(seen.to_vec()), shows))
    }

    /// The name of the sprite that shows a tile at this size.
    pub(super) fn sprite(&mut self, cut: Cut, size @ [width, height]: [u32; 2]) -> String {
        self.name(Wanted::Sprite(cut, size), format!("{}_{width}x{height}", self.pieces[cut.0].name))
    }

    fn name(&mut self, wanted: Wanted, shows: String) -> String {
        if let Some(name) = self.names.get(&wanted) {
            return name.clone();
        }
        let shows = if shows.chars().count() > NAME_LENGTH { fingerprint(shows.as_bytes()) } else { shows };
        let mut name = format!("{}-{shows}", self.prefix);
        if self.wanted.contains_key(&name) {
            name = format!("{name}~{}", self.wanted.len());
        }
        self.wanted.insert(name.clone(), wanted.clone());
        self.names.insert(wanted, name.clone());
        name
    }

    /// Adds the pictures with these names to the draft. `map` is the file to blame if they are too much.
    pub(super) fn write(
        &self,
        names: BTreeSet<&str>,
        map: &Path,
        destination: &Destination<'_>,
        draft: &mut Draft,
    ) -> Result<(), Problem> {
        if names.len() > limits::ROOM_TEXTURES {
            let message = format!("this map has over the limit of {} textures", limits::ROOM_TEXTURES);
            return Err(Problem::in_file(map, message));
        }
        // The more textures there are, the less each is enlarged.
        let texels = |most_zoom: u32| -> u64 {
            let sizes = names.iter().map(|name| self.size(&self.wanted[*name], most_zoom));
            sizes.map(|[width, height]| u64::from(width * height)).sum()
        };
        let most_zoom =
            [32, 16, 8, 4, 2].into_iter().find(|zoom| texels(*zoom) <= TEXTURE_BUDGET).unwrap_or(1);
        check_texels(texels(most_zoom), map)?;
        for name in destination.counting("Cutting pictures", names.iter()) {
            let wanted = &self.wanted[*name];
            let [width, height] = self.size(wanted, most_zoom);
            let sized = |cut: &Cut| resized(&self.pieces[cut.0].pixels, width, height);
            match wanted {
                Wanted::Sprite(cut, _) => {
                    draft.add_picture(format!("sprites/{name}/idle_0.png"), &sized(cut))
                }
                Wanted::Texture(stack) => {
                    let mut texture = sized(&stack[0]);
                    stack[1..].iter().for_each(|cut| imageops::overlay(&mut texture, &sized(cut), 0, 0));
                    draft.add_picture(format!("textures/{name}.png"), &texture);
                }
            }
        }
        Ok(())
    }

    fn size(&self, wanted: &Wanted, most_zoom: u32) -> [u32; 2] {
        match wanted {
            Wanted::Sprite(_, size) => *size,
            Wanted::Texture(stack) => {
                let sizes = stack.iter().map(|cut| self.pieces[cut.0].pixels.dimensions());
                let (width, height) =
                    sizes.fold((1, 1), |most, size| (most.0.max(size.0), most.1.max(size.1)));
                [width, height].map(|edge| edge * crisp_zoom(width, height).min(most_zoom))
            }
        }
    }
}

impl Pattern {
    fn apply(&self, sheet: &RgbaImage) -> RgbaImage {
        let ([left, top, width, height], flips) = (self.area, self.flips);
        let (width, height) = if flips.diagonal { (height, width) } else { (width, height) };
        RgbaImage::from_fn(width, height, |x, y| {
            let x = if flips.horizontal { width - 1 - x } else { x };
            let y = if flips.vertical { height - 1 - y } else { y };
            let (x, y) = if flips.diagonal { (y, x) } else { (x, y) };
            let Rgba(pixel @ [r, g, b, _]) = sheet[(left + x, top + y)];
            if self.clear == Some([r, g, b]) {
                return Rgba([0; 4]);
            }
            Rgba(std::array::from_fn(|channel| {
                (u32::from(pixel[channel]) * u32::from(self.tint[channel]) / 255) as u8
            }))
        })
    }
}

fn check_texels(texels: u64, file: &Path) -> Result<(), Problem> {
    if texels <= limits::ROOM_TEXELS {
        return Ok(());
    }
    let limit = limits::ROOM_TEXELS / 1_000_000;
    Err(Problem::in_file(file, format!("the map's pictures are over the limit of {limit} million texels")))
}

/// A name that suits a file on any system: in lower case, with `_` for all but letters, digits and `kept`.
fn plain(name: &str, kept: &str) -> String {
    let suits = |letter: char| letter.is_alphanumeric() || kept.contains(letter);
    name.to_lowercase().chars().map(|letter| if suits(letter) { letter } else { '_' }).collect()
}

fn read_sheet(file: &Path) -> Result<RgbaImage, Problem> {
    let reader = ImageReader::open(file).and_then(ImageReader::with_guessed_format);
    let picture = reader.map_err(ImageError::IoError).and_then(ImageReader::decode);
    picture.map(image::DynamicImage::into_rgba8).map_err(|error| {
        let message = match error {
            ImageError::IoError(error) => format!("this tileset's image can't be read: {error}"),
            ImageError::Unsupported(_) => {
                "this is neither a PNG nor a JPEG picture; save it as one".to_owned()
            }
            ImageError::Limits(_) => "this picture is over the limit of 512 MiB unpacked".to_owned(),
            other => format!("this picture is damaged: {other}"),
        };
        Problem::in_file(file, message)
    })
}
