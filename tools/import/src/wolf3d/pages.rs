//! Decodes the walls, sprites and sounds in VSWAP.

use embercast_world::Problem;
use image::{Rgba, RgbaImage};

use super::files::{Bytes, DataFile, Edition};
use super::palette;

/// Texels along the edge of the games' own walls and sprites. Mods have twice or four times as many.
pub(crate) const EDGE: usize = 64;
const LARGEST_EDGE: usize = 256;
/// The pages before the sprites that are doors.
const DOOR_PAGES: usize = 8;
/// The table gives each length only up to a multiple of this.
const LENGTH_WRAP: usize = 1 << 16;
/// Pages start on multiples of this, so a length may count in fewer bytes than this that are unused.
const PADDING: usize = 512;

/// Why one picture or sound can't be had. The rest of the file is still of use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PageError {
    #[error("the data has no such picture")]
    Absent,
    #[error("its page is not a wall of 64, 128 or 256 texels each way")]
    NotSquare,
    #[error("its page is cut short")]
    CutShort,
    #[error("it reaches outside the limit of {LARGEST_EDGE} texels each way")]
    TooLarge,
}

/// Palette indices column by column, with `None` where a sprite is clear. It is one cell high.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Picture {
    pub(crate) height: usize,
    pub(crate) texels: Vec<Option<u8>>,
}

impl Picture {
    pub(super) fn clear_lower_half(&mut self) {
        self.texels.chunks_mut(self.height).for_each(|column| column[self.height / 2..].fill(None));
    }

    /// In colour, at `height` texels to a cell.
    pub(crate) fn scaled(&self, height: u32, edition: Edition) -> RgbaImage {
        let width = self.texels.len() / self.height * height as usize / self.height;
        RgbaImage::from_fn(width as u32, height, |x, y| {
            let [x, y] = [x, y].map(|part| part as usize * self.height / height as usize);
            let colour = self.texels[x * self.height + y].map(|index| palette::colour(edition, index));
            Rgba(colour.map_or([0; 4], |[red, green, blue]| [red, green, blue, u8::MAX]))
        })
    }
}

/// The file's table of pages.
pub(crate) struct Pages<'a> {
    /// The walls, the doors, the sprites, the sounds, and a list of those. An empty page is an empty slice.
    pages: Vec<&'a [u8]>,
    first_sprite: usize,
    first_sound: usize,
}

impl<'a> Pages<'a> {
    pub(crate) fn new(file: &'a DataFile) -> Result<Self, Problem> {
        let cut_short = || file.damaged("the table of pages", "it is cut short");
        let mut table = Bytes(&file.bytes);
        let count = table.size().ok_or_else(cut_short)?;
        let first_sprite = table.size().ok_or_else(cut_short)?;
        let first_sound = table.size().ok_or_else(cut_short)?;
        if first_sprite > first_sound || first_sound > count {
            return Err(file.damaged("the table of pages", "its walls, sprites and sounds are out of order"));
        }
        let offsets: Option<Vec<usize>> = (0..count).map(|_| Some(table.long()? as usize)).collect();
        let offsets = offsets.ok_or_else(cut_short)?;
        let mut starts = offsets.clone();
        starts.sort_unstable();
        let mut pages = Vec::new();
        for (number, offset) in offsets.into_iter().enumerate() {
            let stated = table.size().ok_or_else(cut_short)?;
            let next = starts.get(starts.partition_point(|start| *start <= offset));
            let room = next.unwrap_or(&file.bytes.len()).saturating_sub(offset);
            // A page of a 256 × 256 picture is longer than the table can say.
            let wrapped = room.saturating_sub(stated) / LENGTH_WRAP * LENGTH_WRAP;
            let is_wrapped = room.saturating_sub(stated + wrapped) < PADDING;
            let length = if is_wrapped { stated + wrapped } else { stated };
            pages.push(match Bytes::from(&file.bytes, offset).0.get(..length) {
                _ if offset == 0 => &[][..],
                Some(page) => page,
                None if number >= first_sound => &[][..],
                None => {
                    let why = "it lies past the end of the file";
                    return Err(file.damaged(format_args!("page {number}"), why));
                }
            });
        }
        Ok(Self { pages, first_sprite, first_sound })
    }

    /// A wall's page. Each wall has two: its north and south faces, and its east and west ones.
    pub(crate) fn wall(&self, page: usize) -> Result<Picture, PageError> {
        if page + DOOR_PAGES < self.first_sprite { self.square(page) } else { Err(PageError::Absent) }
    }

    /// One of the doors' pages, which also come in pairs.
    pub(crate) fn door(&self, page: usize) -> Result<Picture, PageError> {
        self.square(self.first_sprite.checked_sub(DOOR_PAGES).ok_or(PageError::Absent)? + page)
    }

    fn picture_page(&self, number: usize) -> Result<&'a [u8], PageError> {
        let page = self.pages[..self.first_sound].get(number).copied();
        page.filter(|page| !page.is_empty()).ok_or(PageError::Absent)
    }

    fn square(&self, number: usize) -> Result<Picture, PageError> {
        let page = self.picture_page(number)?;
        let height = wall_edge(page).ok_or(PageError::NotSquare)?;
        Ok(Picture { height, texels: page[..height * height].iter().copied().map(Some).collect() })
    }

    /// A sprite's page doesn't say how large its square is. That is the least which holds it.
    pub(crate) fn sprite(&self, number: usize) -> Result<Picture, PageError> {
        let page = self.picture_page(self.first_sprite + number)?;
        let runs = runs(page)?;
        let columns = runs.iter().map(|run| run.column + 1).max().unwrap_or(0);
        let rows = runs.iter().map(|run| run.end).max().unwrap_or(0);
        let fitting = |texels: usize| texels.next_power_of_two().max(EDGE);
        // One that is only too wide is drawn finer if the walls are. Otherwise it reaches out of its cell.
        let finest_wall = self.pages[..self.first_sprite].iter().filter_map(|page| wall_edge(page)).max();
        let height = fitting(rows).max(fitting(columns).min(finest_wall.unwrap_or(EDGE)));
        // The middle of the square is the sprite's place, so it grows alike on both sides.
        let margin = columns.saturating_sub(height);
        let mut texels = vec![None; (height + 2 * margin) * height];
        for run in runs {
            for row in run.start..run.end {
                // The base may be negative, which in 16 bits is the same as wrapping round.
                let texel = page.get(usize::from(run.base.wrapping_add(row as u16)));
                texels[(margin + run.column) * height + row] = Some(*texel.ok_or(PageError::CutShort)?);
            }
        }
        Ok(Picture { height, texels })
    }

    /// Each sound's samples, by its number. One that the data lacks is empty, and one that lacks a part is an error.
    pub(crate) fn sounds(&self) -> Vec<Result<Vec<u8>, PageError>> {
        let Some((list, pages)) = self.pages[self.first_sound..].split_last() else { return Vec::new() };
        let mut list = Bytes(list);
        let entries: Vec<(usize, usize)> = std::iter::from_fn(|| list.size().zip(list.size())).collect();
        let mut sounds = Vec::new();
        // Sounds are in the order of their pages, so no page is taken twice.
        let mut taken = 0;
        for (number, &(first, stated)) in entries.iter().enumerate() {
            let next = entries.get(number + 1).map(|(next, _)| *next).filter(|next| *next >= first);
            let end = next.unwrap_or(pages.len()).min(pages.len());
            let own = pages.get(first..end).filter(|_| first >= taken).unwrap_or_default();
            taken = taken.max(end);
            let mut samples = own.concat();
            sounds.push(match samples.len().checked_sub(stated) {
                Some(spare) => {
                    samples.truncate(stated + spare / LENGTH_WRAP * LENGTH_WRAP);
                    Ok(samples)
                }
                None if samples.is_empty() => Ok(samples),
                None => Err(PageError::CutShort),
            });
        }
        sounds
    }
}

fn wall_edge(page: &[u8]) -> Option<usize> {
    let edge = page.len().isqrt().checked_ilog2().map(|power| 1 << power)?;
    ((EDGE..=LARGEST_EDGE).contains(&edge) && page.len() - edge * edge < PADDING).then_some(edge)
}

/// Rows of a sprite's column that are not clear. Row `y` is the page's byte at `base + y`.
struct Run {
    column: usize,
    start: usize,
    end: usize,
    base: u16,
}

fn runs(page: &[u8]) -> Result<Vec<Run>, PageError> {
    let mut header = Bytes(page);
    let (first, last) = header.size().zip(header.size()).ok_or(PageError::CutShort)?;
    if last >= LARGEST_EDGE {
        return Err(PageError::TooLarge);
    }
    let mut runs = Vec::new();
    for column in first..=last {
        let mut list = Bytes::from(page, header.size().ok_or(PageError::CutShort)?);
        for count in 0.. {
            let end = match list.size().ok_or(PageError::CutShort)? {
                0 => break,
                twice => twice / 2,
            };
            let (base, twice_start) = list.word().zip(list.size()).ok_or(PageError::CutShort)?;
            let start = twice_start / 2;
            if count == LARGEST_EDGE || end > LARGEST_EDGE || start > end {
                return Err(PageError::TooLarge);
            }
            runs.push(Run { column, start, end, base });
        }
    }
    Ok(runs)
}
