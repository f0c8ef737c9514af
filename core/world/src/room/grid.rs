//! A room's grid, and how its text, legend and layers are read.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use gameplay_api::{CellPos, Fixed};

use super::cell_keys::{CellKeys, Theme};
use crate::drawing::{self, OPEN, WALL};
use crate::reader::{Item, Table};
use crate::schema::room as key;
use crate::{Cell, Placement, Space, Spaces, Span, limits};

/// A room's cells. Outside it everything is solid.
#[derive(Clone, Debug)]
pub struct Grid {
    width: i32,
    height: i32,
    /// Row by row, each cell's place in `palette`.
    indices: Vec<u32>,
    palette: Vec<Cell>,
    plain_water: Option<Fixed>,
    /// Row by row, each cell's character in the grid itself, under any layers.
    marks: Vec<char>,
    legend: BTreeMap<char, LegendEntry>,
}

/// What a character of the room's own legend stands for, whether or not the grid has it. Play can set a cell to it.
#[derive(Clone, Debug)]
pub struct LegendEntry {
    /// The character.
    pub mark: String,
    /// Where it is in the file.
    pub span: Span,
    /// The cell.
    pub cell: Cell,
    /// The entity that stands in it, as if in the room's first cell.
    pub entity: Option<Placement>,
    /// How its keys contradict each other. That is a mistake in the room only if the entry is used.
    pub contradiction: Option<String>,
}

impl LegendEntry {
    fn new(mark: char, keys: &CellKeys, theme: &Theme) -> Self {
        let mut contradiction = None;
        let cell = keys.cell(theme, |message| contradiction = Some(message));
        let entity = keys.placement(CellPos::default());
        Self { mark: mark.into(), span: keys.span.clone(), cell, entity, contradiction }
    }
}

impl Grid {
    /// Cells from west to east: 1 to 256.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// Cells from north to south: 1 to 256.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// The different cells that the grid is made of.
    pub fn palette(&self) -> &[Cell] {
        &self.palette
    }

    /// The height of the water on the room's plain ground, its `.`.
    pub fn plain_water(&self) -> Option<Fixed> {
        self.plain_water
    }

    /// Which of the [`palette`](Self::palette) lies here, if this is inside the grid.
    pub fn palette_index(&self, at: CellPos) -> Option<usize> {
        let inside = (0..self.width).contains(&at.x) && (0..self.height).contains(&at.y);
        inside.then(|| self.indices[(at.y * self.width + at.x) as usize] as usize)
    }

    /// The cell here, if this is inside the grid.
    pub fn get(&self, at: CellPos) -> Option<&Cell> {
        self.palette_index(at).map(|index| &self.palette[index])
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (CellPos, &Cell)> {
        positions(self.width).zip(self.indices.iter().map(|index| &self.palette[*index as usize]))
    }

    /// The character that the grid itself has for a cell.
    pub fn mark(&self, at: CellPos) -> Option<char> {
        self.contains(at).then(|| self.marks[(at.y * self.width + at.x) as usize])
    }

    /// The room's own legend, with the characters that every room has.
    pub fn legend(&self) -> &BTreeMap<char, LegendEntry> {
        &self.legend
    }

    /// The character that a text is, and its entry. Names lose their capitals, so one that has no entry is tried with them.
    pub fn legend_entry(&self, text: &str) -> Option<(char, &LegendEntry)> {
        let mut letters = text.chars();
        let mark = letters.next().filter(|_| letters.next().is_none())?;
        [mark].into_iter().chain(mark.to_uppercase()).find_map(|mark| Some((mark, self.legend.get(&mark)?)))
    }

    /// Turns each door to stand between the walls beside it.
    fn hang_doors(&mut self) {
        let north_south: Vec<CellPos> = self
            .cells()
            .filter(|(at, cell)| cell.door.is_some() && !self.is_passed_east_west(*at, cell.facing))
            .map(|(at, _)| at)
            .collect();
        let mut turned: HashMap<u32, u32> = HashMap::new();
        for at in north_south {
            let index = &mut self.indices[(at.y * self.width + at.x) as usize];
            *index = *turned.entry(*index).or_insert_with(|| {
                let mut cell = self.palette[*index as usize].clone();
                if let Some(door) = &mut cell.door {
                    door.east_west = false;
                }
                self.palette.push(cell);
                self.palette.len() as u32 - 1
            });
        }
    }
}

impl Spaces for Grid {
    fn contains(&self, cell: CellPos) -> bool {
        self.palette_index(cell).is_some()
    }

    fn space(&self, cell: CellPos) -> &Space {
        self.get(cell).map_or(&Space::OUTSIDE, |cell| &cell.space)
    }
}

fn positions(width: i32) -> impl Iterator<Item = CellPos> {
    (0..).map(move |index| CellPos { x: index % width, y: index / width })
}

/// Reads `grid`, `legend` and the layers into a grid and the entities that it places.
pub(super) fn read(top: &mut Table<'_>) -> Option<(Grid, Vec<Placement>)> {
    let mut legend = Legend::from_iter(CellKeys::built_in());
    legend.extend(read_legend(top));
    let theme = Theme::of(&legend[&OPEN], &legend[&WALL]);
    let base = top.need(key::GRID.name, "a room").and_then(|text| Drawing::read(text, legend));
    let layers = top.each(key::LAYERS.name, |layer| layer.table(|layer| read_layer(layer, base.as_ref())));
    let base = base?;

    let mut indices = vec![0; base.marks.len()];
    let mut palette = vec![Rc::default()];
    let mut budget = Budget { left: limits::SPELLED_OUT_BYTES, top };
    for drawing in std::iter::once(&base).chain(&layers) {
        palette = drawing.paint(&mut indices, &palette, &mut budget)?;
    }
    let mut with_entities =
        indices.iter().map(|index| &*palette[*index as usize]).filter(|keys| keys.has_entity());
    with_entities.try_for_each(|keys| budget.spend(keys))?;
    let width = base.width as i32;
    let height = base.height() as i32;
    let placed =
        positions(width).zip(&indices).filter_map(|(at, index)| palette[*index as usize].placement(at));
    let placed = placed.collect();
    let cell = |keys: &Rc<CellKeys>| keys.cell(&theme, |message| top.complain(keys.span.clone(), message));
    let palette = palette.iter().map(cell).collect();
    let legend =
        base.legend.iter().map(|(mark, keys)| (*mark, LegendEntry::new(*mark, keys, &theme))).collect();
    let mut grid =
        Grid { width, height, indices, palette, plain_water: theme.water, marks: base.marks, legend };
    grid.hang_doors();
    Some((grid, placed))
}

/// What is left for copies of legends' entries. A short file could otherwise ask for any amount of memory.
struct Budget<'t, 'a> {
    left: usize,
    top: &'t Table<'a>,
}

impl Budget<'_, '_> {
    fn spend(&mut self, keys: &CellKeys) -> Option<()> {
        let Some(left) = self.left.checked_sub(keys.weight) else {
            let limit = limits::SPELLED_OUT_BYTES >> 20;
            let message = format!(
                "copied for each of its cells, this passes the limit of {limit} MiB; move what is long into a script"
            );
            self.top.complain(keys.span.clone(), message);
            return None;
        };
        self.left = left;
        Some(())
    }
}

type Legend = HashMap<char, CellKeys>;

fn read_legend(owner: &mut Table<'_>) -> Legend {
    let entry = |item: Item<'_>| match item.key.chars().collect::<Vec<char>>()[..] {
        [mark] if !mark.is_whitespace() => Some((mark, item.table(CellKeys::read).unwrap_or_default())),
        _ if !item.raw().is_table() => item.refuse_at(
            item.key_span(),
            format!("a legend's key is one character; move `{}` above `[legend]`", item.key),
        ),
        _ => item.refuse_at(item.key_span(), "a legend's key is one character, and not white space"),
    };
    owner.get(key::LEGEND.name).into_iter().flat_map(Item::entries).filter_map(entry).collect()
}

fn read_layer(layer: &mut Table<'_>, base: Option<&Drawing>) -> Option<Drawing> {
    let mut legend = read_legend(layer);
    legend.entry(OPEN).or_default();
    let text = layer.need(key::GRID.name, "a layer")?;
    let drawing = Drawing::read(text, legend)?;
    let size = |drawing: &Drawing| format!("{} × {}", drawing.width, drawing.height());
    let own = size(&drawing);
    let below = size(base?);
    if own != below {
        return text.refuse(format!("this layer is {own} cells, but the room's grid is {below}"));
    }
    Some(drawing)
}

/// A rectangle of characters, all of which its legend defines.
struct Drawing {
    width: usize,
    marks: Vec<char>,
    legend: Legend,
}

impl Drawing {
    fn height(&self) -> usize {
        self.marks.len() / self.width
    }

    fn read(text: Item<'_>, legend: Legend) -> Option<Self> {
        let rows = read_rows(text)?;
        let lengths: Vec<usize> = rows.iter().map(|row| row.marks().count()).collect();
        let Some(&widest) = lengths.iter().max() else { return text.refuse("the grid has no rows") };
        if widest.max(rows.len()) > limits::ROOM_EDGE {
            let height = rows.len();
            let limit = limits::ROOM_EDGE;
            return text.refuse(format!(
                "the grid is {widest} × {height} cells, over the limit of {limit} × {limit}"
            ));
        }
        // The length that most rows have is the one that was meant; on a tie, the earliest.
        let votes = |length: &usize| lengths.iter().filter(|other| *other == length).count();
        let width = lengths.iter().copied().rev().max_by_key(votes)?;

        let mut sound = true;
        let mut complain =
            |span: Span, message: String| sound &= text.refuse_at::<()>(span, message).is_some();
        let mut undefined = std::collections::HashSet::new();
        for (number, (row, length)) in rows.iter().zip(&lengths).enumerate() {
            if *length != width {
                let message =
                    format!("row {number} (counting from 0) has {length} cells, but others have {width}");
                complain(row.span_of(0, row.text.len()), message);
            }
            for (offset, mark) in row.marks().filter(|(_, mark)| !legend.contains_key(mark)) {
                if undefined.insert(mark) {
                    let code = u32::from(mark);
                    let message = format!("`{mark}` (U+{code:04X}) in row {number} is not in the legend");
                    complain(row.span_of(offset, mark.len_utf8()), message);
                }
            }
        }
        let marks = rows.iter().flat_map(Row::marks).map(|(_, mark)| mark).collect();
        sound.then_some(Self { width, marks, legend })
    }

    /// Adds this drawing's keys to each cell, and gives the palette that `indices` then refer to.
    fn paint(
        &self,
        indices: &mut [u32],
        below: &[Rc<CellKeys>],
        budget: &mut Budget,
    ) -> Option<Vec<Rc<CellKeys>>> {
        drawing::lay_over(indices, below, &self.marks, |under, mark| {
            let own = &self.legend[&mark];
            if own.weight == 0 {
                return Some(under.clone());
            }
            let keys = under.under(own);
            budget.spend(&keys)?;
            Some(Rc::new(keys))
        })
    }
}

/// One line of a grid, and where it starts in the file.
struct Row<'a> {
    text: &'a str,
    start: usize,
}

impl Row<'_> {
    fn marks(&self) -> impl Iterator<Item = (usize, char)> {
        drawing::marks(self.text)
    }

    fn span_of(&self, offset: usize, length: usize) -> Span {
        self.start + offset..self.start + offset + length
    }
}

/// The lines that aren't blank, from one text or from a list of them.
fn read_rows(grid: Item<'_>) -> Option<Vec<Row<'_>>> {
    let mut rows = Vec::new();
    for part in grid.list() {
        let text = part.raw().as_str().or_else(|| part.expected("rows of characters between ''' marks"))?;
        let written = part.written();
        let mut searched = 0;
        for text in drawing::rows(text) {
            // A row with an escape in it isn't found as written; it is then placed after the row before.
            let found = if rows.len() <= limits::ROOM_EDGE { written[searched..].find(text) } else { None };
            let start = searched + found.unwrap_or(0);
            searched = start + found.map_or(0, |_| text.len());
            rows.push(Row { text, start: part.span().start + start });
        }
    }
    Some(rows)
}
