//! Decodes the walls and sprites in VSWAP.

use embercast_world::Problem;
use image::{Rgba, RgbaImage};

use super::files::{Bytes, DataFile};
use super::palette;

/// Texels along the edge of every wall and sprite.
pub(crate) const EDGE: usize = 64;
/// The pages before the sprites that are doors.
const DOOR_PAGES: usize = 8;

/// Palette indices column by column, with `None` where a sprite is clear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Picture(pub(crate) Vec<Option<u8>>);

impl Picture {
    pub(super) fn clear_lower_half(&mut self) {
        self.0.chunks_mut(EDGE).for_each(|column| column[EDGE / 2..].fill(None));
    }

    /// In colour, at `edge` texels each way.
    pub(crate) fn enlarged(&self, edge: u32) -> RgbaImage {
        RgbaImage::from_fn(edge, edge, |x, y| {
            let [x, y] = [x, y].map(|part| part as usize * EDGE / edge as usize);
            let colour = self.0[x * EDGE + y].map(palette::colour);
            Rgba(colour.map_or([0; 4], |[red, green, blue]| [red, green, blue, u8::MAX]))
        })
    }
}

/// The file's table of pages. A picture is `None` if the file has none by that number.
pub(crate) struct Pages<'a> {
    file: &'a DataFile,
    /// The walls, the doors and the sprites. An empty page is an empty slice.
    pages: Vec<&'a [u8]>,
    first_sprite: usize,
}

impl<'a> Pages<'a> {
    pub(crate) fn new(file: &'a DataFile) -> Result<Self, Problem> {
        let cut_short = || file.damaged("the table of pages", "it is cut short");
        let mut offsets = Bytes(&file.bytes);
        let mut count = || offsets.size().ok_or_else(cut_short);
        let (count, first_sprite, first_sound) = (count()?, count()?, count()?);
        if first_sprite > first_sound || first_sound > count {
            return Err(file.damaged("the table of pages", "its walls, sprites and sounds are out of order"));
        }
        let mut lengths = Bytes::from(offsets.0, count * size_of::<u32>());
        let mut pages = Vec::new();
        for number in 0..first_sound {
            let (offset, length) = offsets.long().zip(lengths.size()).ok_or_else(cut_short)?;
            let page =
                Bytes::from(&file.bytes, offset as usize).0.get(..if offset == 0 { 0 } else { length });
            let past_the_end =
                || file.damaged(format_args!("page {number}"), "it lies past the end of the file");
            pages.push(page.ok_or_else(past_the_end)?);
        }
        Ok(Self { file, pages, first_sprite })
    }

    /// A wall's page. Each wall has two: its north and south faces, and its east and west ones.
    pub(crate) fn wall(&self, page: usize) -> Result<Option<Picture>, Problem> {
        if page + DOOR_PAGES < self.first_sprite { self.square(page) } else { Ok(None) }
    }

    /// One of the doors' pages, which also come in pairs.
    pub(crate) fn door(&self, page: usize) -> Result<Option<Picture>, Problem> {
        self.first_sprite.checked_sub(DOOR_PAGES).map_or(Ok(None), |first| self.square(first + page))
    }

    fn square(&self, number: usize) -> Result<Option<Picture>, Problem> {
        self.decode(number, |page| {
            let texels = page.get(..EDGE * EDGE).ok_or("it is too short for a wall")?;
            Ok(Picture(texels.iter().copied().map(Some).collect()))
        })
    }

    pub(crate) fn sprite(&self, number: usize) -> Result<Option<Picture>, Problem> {
        self.decode(self.first_sprite + number, decode_sprite)
    }

    fn decode(
        &self,
        number: usize,
        decode: fn(&[u8]) -> Result<Picture, &'static str>,
    ) -> Result<Option<Picture>, Problem> {
        let page = self.pages.get(number).filter(|page| !page.is_empty());
        page.map(|page| decode(page).map_err(|why| self.file.damaged(format_args!("page {number}"), why)))
            .transpose()
    }
}

fn decode_sprite(page: &[u8]) -> Result<Picture, &'static str> {
    const CUT_SHORT: &str = "this sprite is cut short";
    let mut header = Bytes(page);
    let (first, last) = header.size().zip(header.size()).ok_or(CUT_SHORT)?;
    if last >= EDGE {
        return Err("this sprite is over 64 columns wide");
    }
    let mut texels = vec![None; EDGE * EDGE];
    for column in texels.chunks_mut(EDGE).take(last + 1).skip(first) {
        let mut runs = Bytes::from(page, header.size().ok_or(CUT_SHORT)?);
        for run in 0.. {
            let end = match runs.size().ok_or(CUT_SHORT)? {
                0 => break,
                twice => twice / 2,
            };
            let (base, start) = runs.word().zip(runs.size()).ok_or(CUT_SHORT)?;
            if run == EDGE || end > EDGE || start / 2 > end {
                return Err("a column of this sprite runs outside its 64 rows");
            }
            for (row, texel) in column.iter_mut().enumerate().take(end).skip(start / 2) {
                // The base may be negative, which in 16 bits is the same as wrapping round.
                *texel = Some(*page.get(usize::from(base.wrapping_add(row as u16))).ok_or(CUT_SHORT)?);
            }
        }
    }
    Ok(Picture(texels))
}
