//! The cells of one storey as sets of keys, and how new keys are written into its grids and legends.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use embercast_world::drawing::{self, HOLE, OPEN, WALL};
use embercast_world::limits::ROOM_EDGE;
use embercast_world::schema::cell;

use super::keys::{self, overlaid};
use super::shapes::{self, BLOCKS};
use super::{Area, Cell, SIDES};
use crate::error::EditError;
use crate::text::{Address, Data, Keys, Toml};

/// Characters for new legend entries. None needs an escape in any kind of string.
const FRESH: &str = "abcdefghijklmnopqrstuvwxyzABCEFGHIJKLMNOPQRSTUVWXYZ0123456789@$%&*+-/<>^~!:;|";

/// The table that has a storey's `grid`.
pub(crate) fn owner_of(storey: usize) -> Address {
    storey.checked_sub(1).map_or(Address::default(), |index| Address::of("storey").index(index))
}

/// Each table of a room that has a `grid` and a `legend`.
pub(super) fn drawn_tables(room: &Data) -> Vec<(Address, &Data)> {
    let mut tables = Vec::new();
    for (storey, table) in std::iter::once(room).chain(room.list("storey")).enumerate() {
        let layers = table.list("layer").iter().enumerate();
        tables.extend(layers.map(|(index, layer)| (owner_of(storey).key("layer").index(index), layer)));
        tables.push((owner_of(storey), table));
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
    /// The characters that it had when it was read.
    used: BTreeSet<char>,
    /// The entries of `legend` that the text does not have yet.
    unwritten: Vec<(String, Data)>,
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

fn rows(owner: &Data) -> Vec<Vec<char>> {
    let rows = owner.list("grid").iter().filter_map(Data::text).flat_map(drawing::rows);
    rows.map(|row| drawing::marks(row).map(|(_, mark)| mark).collect()).collect()
}

fn own_legend(owner: &Data) -> impl Iterator<Item = (char, Keys)> {
    owner.named("legend").filter_map(|(mark, entry)| {
        let keys = entry.keys().into_iter().flatten().map(|(key, value)| (key.to_lowercase(), value.clone()));
        let keys = keys.filter(|(key, value)| !BLOCKS.contains(&&**key) || *value != Data::Flag(false));
        Some((mark.parse().ok()?, keys.collect()))
    })
}

impl Drawing {
    /// `legend` is what its characters stand for, unless its own says otherwise.
    fn read(
        owner: Address,
        data: &Data,
        mut legend: BTreeMap<char, Keys>,
        size: (usize, usize),
    ) -> Result<Self, EditError> {
        let rows = rows(data);
        if rows.len() != size.1 || rows.iter().any(|row| row.len() != size.0) {
            return Err(EditError::RaggedGrid);
        }
        legend.extend(own_legend(data));
        let is_upstairs = owner.name(0) == "storey";
        if let Some(entry) = legend.get_mut(&HOLE).filter(|it| is_upstairs && shapes::block(it).is_none()) {
            entry.entry(cell::HOLE.name.into()).or_insert(Data::Flag(true));
        }
        let marks = rows.concat();
        let used = marks.chunk_by(|a, b| a == b).map(|run| run[0]).collect();
        Ok(Self { owner, marks, legend, used, unwritten: Vec::new() })
    }

    fn keys(&self, mark: char) -> &Keys {
        static NONE: Keys = Keys::new();
        self.legend.get(&mark).unwrap_or(&NONE)
    }

    /// The character for these keys. One that is new goes into the legend.
    fn mark_for(&mut self, keys: &Keys) -> Result<char, EditError> {
        if let Some((mark, _)) = self.legend.iter().find(|(_, known)| *known == keys) {
            return Ok(*mark);
        }
        let initials = keys.values().filter_map(Data::text).filter_map(|text| text.chars().next());
        let initials = initials.filter(char::is_ascii_alphabetic).flat_map(|c| [c, c.to_ascii_uppercase()]);
        let mut fresh = initials.chain(FRESH.chars()).chain(('À'..).filter(|mark| mark.is_alphabetic()));
        let mark = fresh.find(|mark| !self.legend.contains_key(mark) && !self.used.contains(mark));
        let mark = mark.ok_or(EditError::LegendFull)?;
        self.unwritten.push((mark.to_string(), Data::Table(keys.clone())));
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
    pub(crate) fn read(room: &Data, storey: usize) -> Result<Self, EditError> {
        let base = rows(room);
        let size = (base.first().ok_or(EditError::NoGrid)?.len(), base.len());
        if size.0.max(size.1) > ROOM_EDGE {
            return Err(EditError::GridTooLarge);
        }
        let owner = owner_of(storey);
        let table = room.at(&owner).ok_or(EditError::Gone("storey"))?;
        let mut of_layers = BTreeMap::from([(OPEN, Keys::new())]);
        let mut inherited = of_layers.clone();
        inherited.extend(cell::BLOCKS.map(|(key, mark)| (mark, keys::keys([(key.name, Data::Flag(true))]))));
        if storey > 0 {
            of_layers.insert(HOLE, keys::hole());
            inherited.insert(HOLE, keys::hole());
            inherited.extend(own_legend(room).filter(|(mark, entry)| *mark != HOLE || keys::is_hole(entry)));
        }
        let mut drawings = vec![Drawing::read(owner.clone(), table, inherited, size)?];
        for (index, layer) in table.list("layer").iter().enumerate() {
            drawings.push(Drawing::read(owner.key("layer").index(index), layer, of_layers.clone(), size)?);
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

    /// Its plain ground.
    pub(crate) fn open(&self) -> &Keys {
        self.drawings[0].keys(OPEN)
    }

    /// Its plain wall.
    pub(crate) fn wall(&self) -> &Keys {
        self.drawings[0].keys(WALL)
    }

    /// Whether the legend says what a cell's character stands for.
    pub(crate) fn is_defined(&self, cell: Cell) -> bool {
        let Drawing { marks, legend, .. } = &self.drawings[0];
        self.place(cell).is_some_and(|place| legend.contains_key(&marks[place]))
    }

    /// The height of a floor and of a ceiling, from the storey's. Round shapes and in holes they are the plain ground's.
    pub(crate) fn heights(&self, own: &Keys) -> [f64; 2] {
        let is_plain = shapes::has_material(own) || shapes::is_shaped(own) || keys::is_hole(own);
        [&cell::LOW, &cell::HIGH].map(|key| {
            let written = own.get(key.name).or(self.open().get(key.name).filter(|_| is_plain));
            written.and_then(Data::number).unwrap_or(key.holds.usual)
        })
    }

    /// The height of a cell's floor, from the storey's.
    pub(crate) fn floor(&self, cell: Cell) -> f64 {
        self.get(cell).filter(|own| !keys::is_hole(own)).map_or(0.0, |own| self.heights(own)[0])
    }

    /// A cell with more shapes, and the floor and the ceiling that it had. A wall or glass stays as it is.
    pub(crate) fn with_shapes(&self, own: &Keys, more: Vec<Data>) -> Keys {
        if shapes::has_material(own) && !shapes::is_shaped(own) {
            return own.clone();
        }
        let mut all = shapes::listed(own);
        for shape in more {
            if !all.contains(&shape) {
                all.push(shape);
            }
        }
        let mut shaped = shapes::replaced(own, all);
        let [before, after] = [self.heights(own), self.heights(&shaped)];
        for (index, key) in ["low", "high"].into_iter().enumerate() {
            if before[index] != after[index] {
                shaped.insert(key.into(), before[index].into());
            }
        }
        shaped
    }

    /// The cells like this one that can be reached from it through their sides.
    pub(crate) fn region(&self, from: Cell) -> Vec<Cell> {
        self.region_of(from, |keys| Some(keys) == self.get(from))
    }

    /// The cells that belong, and that can be reached from one through their sides.
    pub(crate) fn region_of(&self, from: Cell, belongs: impl Fn(&Keys) -> bool) -> Vec<Cell> {
        let alike: Vec<bool> = self.palette.iter().map(belongs).collect();
        let mut seen = vec![false; self.indices.len()];
        let mut found = Vec::new();
        let mut waiting = vec![from];
        while let Some(cell @ [x, y]) = waiting.pop() {
            if let Some(place) =
                self.place(cell).filter(|place| !seen[*place] && alike[self.indices[*place] as usize])
            {
                seen[place] = true;
                found.push(cell);
                waiting.extend(SIDES.map(|(_, step)| [x + step[0], y + step[1]]));
            }
        }
        found
    }

    /// Gives each of `cells` the keys that `change` makes of its own. Cells outside the grid are passed over.
    pub(crate) fn paint(
        toml: &mut Toml,
        storey: usize,
        cells: impl IntoIterator<Item = Cell>,
        change: impl Fn(&Keys) -> Keys,
    ) -> Result<(), EditError> {
        Self::paint_each(toml, storey, cells.into_iter().map(|cell| (cell, 0)), |_, keys| change(keys))
    }

    /// The same, with a number for each cell that `change` is told.
    pub(crate) fn paint_each(
        toml: &mut Toml,
        storey: usize,
        cells: impl IntoIterator<Item = (Cell, usize)>,
        change: impl Fn(usize, &Keys) -> Keys,
    ) -> Result<(), EditError> {
        let mut grid = Self::read(&toml.data(), storey)?;
        let old: Vec<Vec<char>> = grid.drawings.iter().map(|drawing| drawing.marks.clone()).collect();
        let mut known: HashMap<(usize, usize), Vec<char>> = HashMap::new();
        for (cell, number) in cells {
            let Some(place) = grid.place(cell) else { continue };
            let case = (grid.indices[place] as usize, number);
            let marks = match known.get(&case) {
                Some(marks) => marks,
                None => {
                    let wanted = change(number, &grid.palette[case.0]);
                    let marks = grid.marks_for(old.iter().map(|marks| marks[place]).collect(), &wanted)?;
                    &*known.entry(case).or_insert(marks)
                }
            };
            grid.drawings.iter_mut().zip(marks).for_each(|(drawing, mark)| drawing.marks[place] = *mark);
        }
        for drawing in &grid.drawings {
            toml.add_keys(&drawing.owner.key("legend"), &drawing.unwritten)?;
        }
        let mut changed = grid.drawings.iter().zip(&old).filter(|(drawing, old)| drawing.marks != **old);
        changed.try_for_each(|(drawing, old)| drawing.write(old, grid.width as usize, toml))
    }

    /// A character for each drawing, which add up to `wanted`. A layer keeps its own if that still holds.
    fn marks_for(&mut self, mut marks: Vec<char>, wanted: &Keys) -> Result<Vec<char>, EditError> {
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
                *mark = layer.mark_for(&Keys::new())?;
            }
        }
        if total(&self.drawings, &marks) != *wanted {
            let above = total(&self.drawings[1..], &marks[1..]);
            let mut own = wanted.clone();
            own.retain(|key, value| above.get(key) != Some(value));
            marks[0] = self.drawings[0].mark_for(&own)?;
        }
        Ok(marks)
    }

    /// Makes `area` the whole of every storey. What is outside it is cut, and what it adds is wall.
    pub(crate) fn resize(toml: &mut Toml, area: Area) -> Result<(), EditError> {
        let room = toml.data();
        for storey in 0..=room.list("storey").len() {
            let grid = Self::read(&room, storey)?;
            if area == grid.area() {
                break;
            }
            let places: Vec<Option<usize>> = area.cells().map(|cell| grid.place(cell)).collect();
            for (number, mut drawing) in grid.drawings.into_iter().enumerate() {
                let filler = if number == 0 { WALL } else { OPEN };
                drawing.marks =
                    places.iter().map(|place| place.map_or(filler, |at| drawing.marks[at])).collect();
                drawing.rewrite(area.size()[0] as usize, toml)?;
            }
        }
        Ok(())
    }
}
