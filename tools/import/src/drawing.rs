//! A grid of cells with keys, and the characters that show it best.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use embercast_world::drawing::HOLE;

use crate::keys::{Key, Keys};

/// Characters for cells whose wishes are taken: the plainest first, and enough for every cell of a room to differ.
/// None is a quotation mark, joins its neighbour or runs right to left.
const SPARE_MARKS: [RangeInclusive<char>; 12] = [
    'a'..='z',
    'A'..='C',
    'E'..='Z',
    '0'..='9',
    '$'..='&',
    '('..='-',
    'à'..='ö',
    'Ā'..='ž',
    'α'..='ω',
    '\u{4e00}'..='\u{9fa5}',
    '\u{ac00}'..='\u{d7a3}',
    '\u{20000}'..='\u{2a6d6}',
];
/// A grid up to this wide has a space between its cells, which makes them about square.
const WIDEST_SPACED: usize = 56;
const BLOCKS: [&str; 3] = ["wall", "door", "glass"];

/// What a drawing is the grid of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Ground,
    Layer,
    Storey,
}

/// One sort of cell.
#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) keys: Keys,
    /// The characters that would suit it, the best first.
    wishes: String,
    cells: usize,
}

impl Entry {
    pub(crate) fn is_open(&self) -> bool {
        !BLOCKS.iter().chain(&["portal"]).any(|name| self.keys.has(name))
    }

    fn is_plain_hole(&self) -> bool {
        self.has_only(&["hole"]) && self.keys.get("hole").is_some_and(|key| key.value.as_bool() == Some(true))
    }

    fn has_only(&self, names: &[&str]) -> bool {
        self.keys.iter().all(|key| names.contains(&key.name()))
    }
}

/// A room's grid, or one of its layers.
#[derive(Debug)]
pub(crate) struct Drawing {
    pub(crate) width: usize,
    /// Row by row, each cell's place in `entries`.
    pub(crate) cells: Vec<usize>,
    pub(crate) entries: Vec<Entry>,
    known: HashMap<String, usize>,
}

impl Drawing {
    pub(crate) fn new(width: usize) -> Self {
        Self { width, cells: Vec::new(), entries: Vec::new(), known: HashMap::new() }
    }

    /// Adds the next cell. Cells with the same keys share an entry.
    pub(crate) fn push(&mut self, keys: Keys, wishes: &str) {
        let entry = self.entry(keys, wishes);
        self.push_entry(entry);
    }

    /// Adds a cell like an earlier one.
    pub(crate) fn push_entry(&mut self, entry: usize) {
        self.entries[entry].cells += 1;
        self.cells.push(entry);
    }

    pub(crate) fn entry(&mut self, keys: Keys, wishes: &str) -> usize {
        *self.known.entry(keys.table().to_string()).or_insert_with(|| {
            self.entries.push(Entry { keys, wishes: wishes.to_owned(), cells: 0 });
            self.entries.len() - 1
        })
    }

    /// The same cells, with entries joined whose keys have come to be the same.
    pub(crate) fn merged(&self) -> Self {
        let mut merged = Self::new(self.width);
        let places: Vec<usize> =
            self.entries.iter().map(|entry| merged.entry(entry.keys.clone(), &entry.wishes)).collect();
        self.cells.iter().for_each(|entry| merged.push_entry(places[*entry]));
        merged
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.entries.iter().all(|entry| entry.has_only(&[]))
    }

    /// Each entry's character. In a room's own grid `#` is the commonest plain wall, and `.` the commonest floor. In a
    /// storey's, `_` is the plain hole and nothing else.
    pub(crate) fn marks(&self, sort: Sort) -> Vec<char> {
        let is_layer = sort == Sort::Layer;
        let mut order: Vec<usize> = (0..self.entries.len()).collect();
        order.sort_by_key(|entry| Reverse(self.entries[*entry].cells));
        let mut spare = SPARE_MARKS.into_iter().flatten();
        let (mut marks, mut taken) = (vec![None; order.len()], HashSet::new());
        taken.extend((sort == Sort::Storey).then_some(HOLE));
        let hole = self.entries.iter().position(|entry| sort == Sort::Storey && entry.is_plain_hole());
        for &index in &order {
            if hole == Some(index) {
                marks[index] = Some(HOLE);
                continue;
            }
            let entry = &self.entries[index];
            let plain = if entry.has_only(if is_layer { &[] } else { &["floor", "ceiling"] }) {
                "."
            } else if !is_layer && entry.has_only(&["wall"]) {
                "#"
            } else {
                ""
            };
            marks[index] = plain.chars().chain(entry.wishes.chars()).find(|mark| taken.insert(*mark));
        }
        for index in order {
            marks[index] = marks[index].or_else(|| spare.find(|mark| taken.insert(*mark)));
        }
        marks.into_iter().map(|mark| mark.expect("there are more marks than a room has cells")).collect()
    }

    /// The rows, between the marks that open and close a text of several lines.
    pub(crate) fn grid(&self, marks: &[char]) -> String {
        let mut text = String::from("'''\n");
        for row in self.cells.chunks(self.width) {
            for (column, entry) in row.iter().enumerate() {
                text.extend((column > 0 && self.width <= WIDEST_SPACED).then_some(' '));
                text.push(marks[*entry]);
            }
            text.push('\n');
        }
        text + "'''"
    }

    /// The legend, with like things together, and without what a cell takes from `.` anyway.
    pub(crate) fn legend(&self, marks: &[char]) -> Vec<(char, Keys)> {
        let plain = marks.iter().position(|mark| *mark == '.').map(|index| &self.entries[index].keys);
        let is_inherited = |key: &Key| {
            let same = |plain: &Key| plain.value.as_str() == key.value.as_str();
            let is_sky = key.value.as_str().is_some_and(|name| name.trim().eq_ignore_ascii_case("sky"));
            !is_sky && plain.and_then(|plain| plain.get(key.name())).is_some_and(same)
        };
        let mut legend = Vec::new();
        for (entry, &mark) in self.entries.iter().zip(marks) {
            let mut keys = entry.keys.clone();
            // A tile type paints a floor that its cell doesn't name, and a hole may take the sky from below.
            if mark != '.' && !keys.has("tile") && !keys.has("hole") {
                keys.retain(|key| !is_inherited(key));
            }
            if (mark != '.' || !entry.has_only(&[])) && (mark != HOLE || !entry.is_plain_hole()) {
                legend.push((mark, keys));
            }
        }
        legend.sort_by_cached_key(|(mark, keys)| {
            let block = BLOCKS.iter().position(|name| keys.has(name)).unwrap_or(BLOCKS.len());
            (*mark != '.', *mark != '#', block, keys.table().to_string())
        });
        legend
    }

    /// Places to start in, the best first: the middle of the largest open space, and then one in each other sort
    /// of cell. `liked` says which cells to prefer.
    pub(crate) fn open_cells(&self, liked: impl Fn(usize) -> bool) -> Vec<usize> {
        let open: Vec<bool> = self.entries.iter().map(Entry::is_open).collect();
        let is_open = |cell: usize| open[self.cells[cell]];
        let (mut seen, mut ranked) = (vec![false; self.cells.len()], Vec::new());
        for first in (0..self.cells.len()).filter(|cell| is_open(*cell)) {
            if std::mem::replace(&mut seen[first], true) {
                continue;
            }
            let mut space = vec![first];
            let mut next = 0;
            while let Some(&cell) = space.get(next) {
                let joins = |other: &usize| is_open(*other) && liked(*other) == liked(cell);
                let fresh = |other: &usize| !std::mem::replace(&mut seen[*other], true);
                space.extend(self.neighbours(cell).filter(joins).filter(fresh));
                next += 1;
            }
            let mean = |part: &dyn Fn(usize) -> usize| {
                space.iter().map(|cell| part(*cell)).sum::<usize>() / space.len()
            };
            let x = mean(&|cell| cell % self.width);
            let y = mean(&|cell| cell / self.width);
            let apart = |cell: usize| (cell % self.width).abs_diff(x) + (cell / self.width).abs_diff(y);
            ranked.extend(space.iter().map(|&cell| (!liked(cell), Reverse(space.len()), apart(cell), cell)));
        }
        ranked.sort_unstable();
        let mut sorts = HashSet::new();
        let (firsts, others): (Vec<usize>, Vec<usize>) =
            ranked.into_iter().map(|(.., cell)| cell).partition(|cell| sorts.insert(self.cells[*cell]));
        [firsts, others].concat()
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let column = cell % self.width;
        let beside = [(column > 0).then(|| cell - 1), (column + 1 < self.width).then_some(cell + 1)];
        let below = Some(cell + self.width).filter(|below| *below < self.cells.len());
        beside.into_iter().chain([cell.checked_sub(self.width), below]).flatten()
    }

    /// The middle of a cell, in cells.
    pub(crate) fn middle(&self, cell: usize) -> [f64; 2] {
        [cell % self.width, cell / self.width].map(|whole| whole as f64 + 0.5)
    }
}
