//! A grid's text, as a rectangle of characters with their legend.

use std::collections::{HashMap, HashSet};

use crate::reader::{Item, Table};
use crate::room::cell_keys::CellKeys;
use crate::schema::room as key;
use crate::{Span, drawing, limits};

pub(super) type Legend = HashMap<char, CellKeys>;

pub(super) fn read_legend(owner: &mut Table<'_>) -> Legend {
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

/// A rectangle of characters, all of which its legend defines.
pub(super) struct Drawing<'a> {
    pub(super) width: usize,
    pub(super) marks: Vec<char>,
    pub(super) legend: Legend,
    rows: Vec<Row<'a>>,
}

impl<'a> Drawing<'a> {
    pub(super) fn height(&self) -> usize {
        self.marks.len() / self.width
    }

    pub(super) fn read(text: Item<'a>, legend: Legend) -> Option<Self> {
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
        let mut undefined = HashSet::new();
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
        sound.then_some(Self { width, marks, legend, rows })
    }

    /// Complains unless it is as large as the room's own grid.
    pub(super) fn fits(&self, text: Item<'_>, what: &str, grid: &Drawing<'_>) -> Option<()> {
        let size = |drawing: &Drawing<'_>| format!("{} × {}", drawing.width, drawing.height());
        let own = size(self);
        let below = size(grid);
        if own != below {
            return text.refuse(format!("this {what} is {own} cells, but the room's grid is {below}"));
        }
        Some(())
    }

    /// Where a cell's character is in the file.
    pub(super) fn span_of(&self, column: usize, row: usize) -> Span {
        let row = &self.rows[row];
        row.marks().nth(column).map_or(0..0, |(offset, mark)| row.span_of(offset, mark.len_utf8()))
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
