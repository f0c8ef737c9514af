//! The cells of a room's ground as sets of keys, and how new keys are written into its grids and legends.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use embercast_world::drawing::{self, OPEN, WALL};
use embercast_world::limits::ROOM_EDGE;
use embercast_world::schema::cell::{self, BLOCKS};

use super::shapes;
use crate::error::EditError;
use crate::text::{Address, Data, Keys, Toml};

/// The keys of which a cell has at most one.
pub(crate) const SHAPES: [&str; 4] = [cell::WALL.name, cell::GLASS.name, cell::DOOR.name, cell::PORTAL.name];
/// Characters for new legend entries. None needs an escape in any kind of string.
const FRESH: &str = "abcdefghijklmnopqrstuvwxyzABCEFGHIJKLMNOPQRSTUVWXYZ0123456789@$%&*+-/<>?^_~!:;|";

/// A column and a row.
pub(crate) type Cell = [i32; 2];

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Area {
    pub(crate) first: Cell,
    pub(crate) last: Cell,
}

impl Area {
    pub(crate) fn between(a: Cell, b: Cell) -> Self {
        Self { first: [a[0].min(b[0]), a[1].min(b[1])], last: [a[0].max(b[0]), a[1].max(b[1])] }
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        (self.first[1]..=self.last[1]).flat_map(move |y| (self.first[0]..=self.last[0]).map(move |x| [x, y]))
    }

    pub(crate) fn holds(self, cell: Cell) -> bool {
        (0..2).all(|axis| (self.first[axis]..=self.last[axis]).contains(&cell[axis]))
    }

    pub(crate) fn moved(self, [x, y]: Cell) -> Self {
        Self { first: [self.first[0] + x, self.first[1] + y], last: [self.last[0] + x, self.last[1] + y] }
    }
}

/// Each table of a room that has a `grid` and a `legend`, with whether it is a layer.
pub(super) fn drawn_tables(room: &Data) -> Vec<(Address, &Data, bool)> {
    let storeys = room.list("storey").iter().enumerate();
    let storeys = storeys.map(|(index, storey)| (Address::of("storey").index(index), storey));
    let mut tables = Vec::new();
    for (owner, table) in std::iter::once((Address::default(), room)).chain(storeys) {
        let layers = table.list("layer").iter().enumerate();
        tables.extend(layers.map(|(index, layer)| (owner.key("layer").index(index), layer, true)));
        tables.push((owner, table, false));
    }
    tables
}

/// The grid of the room or of a storey, or one of their layers.
#[derive(Debug)]
struct Drawing {
    /// The table that has its `grid` and `legend`.
    owner: Address,
    marks: Vec<char>,
    legend: BTreeMap<char, Keys>,
}

#[derive(Debug)]
pub(crate) struct Cells {
    pub(crate) width: i32,
    pub(crate) height: i32,
    drawings: Vec<Drawing>,
    /// The different cells, each with its layers added up.
    pub(crate) palette: Vec<Keys>,
    /// Row by row, each cell's place in `palette`.
    pub(crate) indices: Vec<u32>,
}

/// `below` with a layer's keys added, as the game adds them.
pub(crate) fn overlaid(below: &Keys, layer: &Keys) -> Keys {
    let mut keys = below.clone();
    let mut layer = layer.clone();
    shapes::join(&mut keys, &mut layer);
    for rivals in [&SHAPES[..3], &["do", "if"]] {
        if rivals.iter().any(|key| layer.contains_key(*key)) {
            keys.retain(|key, _| !rivals.contains(&&**key));
        }
    }
    for (key, value) in &layer {
        match (keys.get_mut(key), value) {
            (Some(Data::Table(old)), Data::Table(new)) => old.extend(new.clone()),
            _ => drop(keys.insert(key.clone(), value.clone())),
        }
    }
    keys
}

fn rows(owner: &Data) -> Vec<Vec<char>> {
    let rows = owner.list("grid").iter().filter_map(Data::text).flat_map(drawing::rows);
    rows.map(|row| drawing::marks(row).map(|(_, mark)| mark).collect()).collect()
}

impl Drawing {
    fn read(owner: Address, data: &Data, size: (usize, usize)) -> Result<Self, EditError> {
        let rows = rows(data);
        if rows.len() != size.1 || rows.iter().any(|row| row.len() != size.0) {
            return Err(EditError::RaggedGrid);
        }
        let mut legend = BTreeMap::from([(OPEN, Keys::new())]);
        if owner.0.is_empty() {
            legend
                .extend(BLOCKS.map(|(key, mark)| (mark, Keys::from([(key.name.into(), Data::Flag(true))]))));
        }
        for (mark, entry) in data.named("legend") {
            let keys =
                entry.keys().into_iter().flatten().map(|(key, value)| (key.to_lowercase(), value.clone()));
            let keys = keys.filter(|(key, value)| !SHAPES.contains(&&**key) || *value != Data::Flag(false));
            legend.extend(mark.parse::<char>().ok().map(|mark| (mark, keys.collect())));
        }
        Ok(Self { owner, marks: rows.concat(), legend })
    }

    fn keys(&self, mark: char) -> &Keys {
        static NONE: Keys = Keys::new();
        self.legend.get(&mark).unwrap_or(&NONE)
    }

    /// The character for these keys. One that is new goes into the legend.
    fn mark_for(&mut self, keys: &Keys, toml: &mut Toml) -> Result<char, EditError> {
        if let Some((mark, _)) = self.legend.iter().find(|(_, known)| *known == keys) {
            return Ok(*mark);
        }
        let used: BTreeSet<char> = self.marks.iter().copied().collect();
        let initials = keys.values().filter_map(Data::text).filter_map(|text| text.chars().next());
        let initials = initials.filter(char::is_ascii_alphabetic).flat_map(|c| [c, c.to_ascii_uppercase()]);
        let mut fresh = initials.chain(FRESH.chars()).chain(('À'..).filter(|mark| mark.is_alphabetic()));
        let mark = fresh.find(|mark| !self.legend.contains_key(mark) && !used.contains(mark));
        let mark = mark.ok_or(EditError::LegendFull)?;
        toml.set(&self.owner.key("legend").key(&mark.to_string()), &Data::Table(keys.clone()))?;
        self.legend.insert(mark, keys.clone());
        Ok(mark)
    }

    /// Writes the changed characters in their places, so that spacing stays. A grid with escapes is written anew.
    fn write(&self, old: &[char], width: usize, toml: &mut Toml) -> Result<(), EditError> {
        let grid = self.owner.key("grid");
        let mut pairs = old.iter().zip(&self.marks);
        let mut parts = Vec::new();
        for span in (0..).map_while(|index| toml.span(&grid.index(index))) {
            let written = &toml.text()[span.clone()];
            let quotes = if written.starts_with("'''") || written.starts_with("\"\"\"") { 3 } else { 1 };
            let body = written.get(quotes..written.len().saturating_sub(quotes)).unwrap_or_default();
            if written.starts_with('"') && body.contains('\\') {
                return self.rewrite(width, toml);
            }
            let offsets: Vec<usize> = drawing::marks(body).map(|(offset, _)| offset).collect();
            for (offset, (old, new)) in offsets.into_iter().zip(&mut pairs) {
                if old != new && (new.is_control() || "'\"\\".contains(*new)) {
                    return self.rewrite(width, toml);
                } else if old != new {
                    let at = span.start + quotes + offset;
                    parts.push((at..at + old.len_utf8(), new.to_string()));
                }
            }
        }
        toml.splice(parts)
    }

    fn rewrite(&self, width: usize, toml: &mut Toml) -> Result<(), EditError> {
        let grid = self.owner.key("grid");
        let old = toml.get(&grid);
        let first_row = old.as_ref().and_then(Data::text).and_then(|text| text.trim().lines().next());
        let gap = if first_row.is_some_and(|row| row.trim().contains(' ')) { " " } else { "" };
        let row = |marks: &[char]| marks.iter().map(char::to_string).collect::<Vec<_>>().join(gap) + "\n";
        toml.set(&grid, &Data::Text(self.marks.chunks(width).map(row).collect()))
    }
}

impl Cells {
    pub(crate) fn read(room: &Data) -> Result<Self, EditError> {
        let base = rows(room);
        let size = (base.first().ok_or(EditError::NoGrid)?.len(), base.len());
        if size.0.max(size.1) > ROOM_EDGE {
            return Err(EditError::GridTooLarge);
        }
        let mut drawings = vec![Drawing::read(Address::default(), room, size)?];
        for (index, layer) in room.list("layer").iter().enumerate() {
            drawings.push(Drawing::read(Address::of("layer").index(index), layer, size)?);
        }
        let mut indices = vec![0; size.0 * size.1];
        let mut palette = vec![Keys::new()];
        for layer in &drawings {
            let mix = |below: &Keys, mark| Some(overlaid(below, layer.keys(mark)));
            palette = drawing::lay_over(&mut indices, &palette, &layer.marks, mix).unwrap_or_default();
        }
        Ok(Self { width: size.0 as i32, height: size.1 as i32, drawings, palette, indices })
    }

    pub(crate) fn area(&self) -> Area {
        Area { first: [0, 0], last: [self.width - 1, self.height - 1] }
    }

    fn place(&self, cell: Cell) -> Option<usize> {
        self.area().holds(cell).then(|| (cell[1] * self.width + cell[0]) as usize)
    }

    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        self.place(cell).map(|place| self.indices[place] as usize)
    }

    pub(crate) fn get(&self, cell: Cell) -> Option<&Keys> {
        self.index(cell).map(|index| &self.palette[index])
    }

    /// What one of the room's own characters stands for.
    pub(crate) fn legend(&self, mark: char) -> &Keys {
        self.drawings[0].keys(mark)
    }

    /// The cells like this one that can be reached from it through their sides.
    pub(crate) fn region(&self, from: Cell) -> Vec<Cell> {
        let alike: Vec<bool> = self.palette.iter().map(|keys| Some(keys) == self.get(from)).collect();
        let (mut seen, mut found, mut waiting) = (vec![false; self.indices.len()], Vec::new(), vec![from]);
        while let Some(cell @ [x, y]) = waiting.pop() {
            if let Some(place) =
                self.place(cell).filter(|place| !seen[*place] && alike[self.indices[*place] as usize])
            {
                seen[place] = true;
                found.push(cell);
                waiting.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
            }
        }
        found
    }

    /// Gives each of `cells` the keys that `change` makes of its own. Cells outside the grid are passed over.
    pub(crate) fn paint(
        toml: &mut Toml,
        cells: impl IntoIterator<Item = Cell>,
        change: impl Fn(&Keys) -> Keys,
    ) -> Result<(), EditError> {
        Self::paint_each(toml, cells.into_iter().map(|cell| (cell, 0)), |_, keys| change(keys))
    }

    /// The same, with a number for each cell that `change` is told.
    pub(crate) fn paint_each(
        toml: &mut Toml,
        cells: impl IntoIterator<Item = (Cell, usize)>,
        change: impl Fn(usize, &Keys) -> Keys,
    ) -> Result<(), EditError> {
        let mut grid = Self::read(&toml.data())?;
        let old: Vec<Vec<char>> = grid.drawings.iter().map(|drawing| drawing.marks.clone()).collect();
        let mut known: HashMap<(usize, usize), Vec<char>> = HashMap::new();
        for (cell, number) in cells {
            let Some(place) = grid.place(cell) else { continue };
            let case = (grid.indices[place] as usize, number);
            let marks = match known.get(&case) {
                Some(marks) => marks,
                None => {
                    let wanted = change(number, &grid.palette[case.0]);
                    let marks =
                        grid.marks_for(old.iter().map(|marks| marks[place]).collect(), &wanted, toml)?;
                    &*known.entry(case).or_insert(marks)
                }
            };
            grid.drawings.iter_mut().zip(marks).for_each(|(drawing, mark)| drawing.marks[place] = *mark);
        }
        let mut changed = grid.drawings.iter().zip(&old).filter(|(drawing, old)| drawing.marks != **old);
        changed.try_for_each(|(drawing, old)| drawing.write(old, grid.width as usize, toml))
    }

    /// A character for each drawing, which add up to `wanted`. A layer keeps its own if that still holds.
    fn marks_for(
        &mut self,
        mut marks: Vec<char>,
        wanted: &Keys,
        toml: &mut Toml,
    ) -> Result<Vec<char>, EditError> {
        let total = |drawings: &[Drawing], marks: &[char]| {
            drawings
                .iter()
                .zip(marks)
                .fold(Keys::new(), |sum, (drawing, mark)| overlaid(&sum, drawing.keys(*mark)))
        };
        if total(&self.drawings, &marks) == *wanted {
            return Ok(marks);
        }
        for (layer, mark) in self.drawings.iter_mut().zip(&mut marks).skip(1) {
            // The game would add a layer's shapes to a list that has them already.
            let is_doubled = wanted.contains_key(cell::SHAPES.name) && shapes::is_shaped(layer.keys(*mark));
            if is_doubled || overlaid(wanted, layer.keys(*mark)) != *wanted {
                *mark = layer.mark_for(&Keys::new(), toml)?;
            }
        }
        if total(&self.drawings, &marks) != *wanted {
            let above = total(&self.drawings[1..], &marks[1..]);
            let mut own = wanted.clone();
            own.retain(|key, value| above.get(key) != Some(value));
            marks[0] = self.drawings[0].mark_for(&own, toml)?;
        }
        Ok(marks)
    }

    /// Cuts every storey at its east and south sides, or adds wall there.
    pub(crate) fn resize(toml: &mut Toml, [width, height]: Cell) -> Result<(), EditError> {
        let room = toml.data();
        let grid = Self::read(&room)?;
        if (width, height) == (grid.width, grid.height) {
            return Ok(());
        }
        let area = Area { first: [0, 0], last: [width - 1, height - 1] };
        let places: Vec<Option<usize>> = area.cells().map(|cell| grid.place(cell)).collect();
        for (owner, table, is_layer) in drawn_tables(&room) {
            let mut drawing = Drawing::read(owner, table, (grid.width as usize, grid.height as usize))?;
            let filler = if is_layer { OPEN } else { WALL };
            drawing.marks = places.iter().map(|place| place.map_or(filler, |at| drawing.marks[at])).collect();
            drawing.rewrite(width as usize, toml)?;
        }
        Ok(())
    }
}
