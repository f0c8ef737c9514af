//! A piece of a room as a text of its own, which can be stamped into any room. The clipboard holds one too.
//!
//! It is written as a room is, with no spawn. A `?` in its grid leaves the cell under it as it is.

use std::sync::Arc;

use embercast_world::folded;
use include_dir::{Dir, include_dir};

use super::names::{self, Named, Use};
use super::things::{self, Sort, Thing, fresh};
use super::turn::Turn;
use super::{
    Area, Cell, Cells, Patch, Point, Sheet, cell_of, keys, middle, moving, rounded, shapes, storeys, wires,
};
use crate::error::EditError;
use crate::text::{Address, Data, Keys, Toml};

/// The first line of one that the studio has written, by which it is known on the clipboard.
const HEADING: &str = "# An Embercast prefab";
/// The prefabs that every project has.
pub(crate) static STOCK: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/prefabs");
const FORMAT: f64 = 1.0;
const SEQUENCES: [(Named, &str); 2] = [(Named::Dialogue, "dialogue"), (Named::Cutscene, "cutscene")];

#[derive(Debug)]
pub(crate) struct Prefab {
    pub(crate) sheet: Sheet,
}

/// Where and how one is stamped.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stamp {
    /// Where its north-west corner goes, once it has been turned. It is whole if the prefab has cells.
    pub(crate) corner: Point,
    pub(crate) storey: usize,
    pub(crate) turn: Turn,
    /// The height of the things that have none of their own.
    pub(crate) z: Option<f64>,
}

/// The keys of a thing, with another place and storey.
fn placed(table: &Data, place: impl Fn(Point) -> Point, storey: impl Fn(usize) -> usize) -> Keys {
    let own = table.keys().into_iter().flatten().map(|(key, value)| (key.to_lowercase(), value.clone()));
    let mut own: Keys = own.collect();
    if let Some(Data::List(parts)) = own.get_mut("at")
        && let [Data::Number(x), Data::Number(y), ..] = &mut parts[..]
    {
        [*x, *y] = place([*x, *y]).map(rounded);
    }
    match storey(table.number_of("storey").unwrap_or(0.0) as usize) {
        0 => own.remove("storey"),
        storey => own.insert("storey".into(), (storey as f64).into()),
    };
    own
}

/// A dialogue as it is, or a cutscene with each of its marks changed.
fn with_marks(sequence: &Data, change: impl Fn(&Data) -> Keys) -> Data {
    let mut own = sequence.keys().cloned().unwrap_or_default();
    if let Some(path) = own.get_mut("path") {
        *path = Data::List(path.items().iter().map(|mark| Data::Table(change(mark))).collect());
    }
    Data::Table(own)
}

impl Prefab {
    pub(crate) fn read(text: Arc<str>) -> Result<Self, EditError> {
        let sheet = Sheet::read(text)?;
        match sheet.data.number_of("format") {
            Some(format) if format > FORMAT => Err(EditError::LaterFormat(format)),
            _ => Ok(Self { sheet }),
        }
    }

    /// The one on the clipboard, if that holds one.
    pub(crate) fn pasted(text: &str) -> Option<Result<Self, EditError>> {
        let text = text.trim_start_matches(['\u{feff}', '\r', '\n', ' ']);
        text.starts_with(HEADING).then(|| Self::read(text.replace("\r\n", "\n").into()))
    }

    /// Some cells, and what stands on them.
    pub(crate) fn of_cells(sheet: &Sheet, patch: &Patch, upward: bool) -> Result<Self, EditError> {
        Self::cut(sheet, patch, upward, &moving::things_on(sheet, patch, upward))
    }

    pub(crate) fn of_things(sheet: &Sheet, things: &[&Thing]) -> Result<Self, EditError> {
        let storey = things.iter().map(|thing| thing.storey()).min().unwrap_or(0);
        Self::cut(sheet, &Patch::new(storey, []), false, things)
    }

    /// Spawns and marks are left behind. The dialogues and cutscenes that the rest start come along.
    fn cut(sheet: &Sheet, patch: &Patch, upward: bool, things: &[&Thing]) -> Result<Self, EditError> {
        let things = || things.iter().filter(|thing| !matches!(thing.sort, Sort::Spawn | Sort::Mark));
        let area = Area::round(patch.iter().chain(things().map(|thing| thing.cell())));
        let area = area.ok_or(EditError::NothingToCopy)?;
        let marks: Vec<char> =
            area.cells().map(|cell| if patch.cells.contains(&cell) { '.' } else { '?' }).collect();
        let grid: String =
            marks.chunks(area.size()[0] as usize).flat_map(|row| row.iter().chain(&['\n'])).collect();
        let mut toml = Toml::parse(&format!("{HEADING}\n\nformat = {FORMAT}\ngrid = '''\n{grid}'''\n"))?;
        for storey in moving::storeys_of(sheet, patch, upward) {
            if storey > patch.storey {
                let z = rounded(sheet.level(storey) - sheet.level(patch.storey));
                toml.push(
                    &Address::of("storey"),
                    &Data::table([("z", z.into()), ("grid", grid.as_str().into())]),
                )?;
            }
            let own = sheet.on(storey);
            let local =
                |cell: Cell| Some(([0, 1].map(|axis| cell[axis] - area.first[axis]), own.index(cell)?));
            let cells = patch.iter().filter_map(local);
            Cells::paint_each(&mut toml, storey - patch.storey, cells, |index, _| {
                own.palette[index].clone()
            })?;
        }
        let local = |table: &Data| {
            let place = |at: Point| [0, 1].map(|axis| at[axis] - f64::from(area.first[axis]));
            placed(table, place, |storey| storey.saturating_sub(patch.storey))
        };
        for thing in things() {
            toml.push(&thing.address.start(1), &Data::Table(local(&thing.data)))?;
        }
        for (what, name) in wires::named_by(&sheet.data, &toml.data()) {
            let group = SEQUENCES.iter().find(|(sort, _)| *sort == what).map_or("", |(_, group)| group);
            if let Some(sequence) = sheet.data.at(&Address::of(group).key(&name)) {
                toml.add_named(group, &name, &with_marks(sequence, local))?;
            }
        }
        Ok(Self { sheet: Sheet::of(&toml)? })
    }

    pub(crate) fn size(&self, turn: Turn) -> Cell {
        turn.size(self.sheet.area().size())
    }

    pub(crate) fn has_cells(&self) -> bool {
        self.sheet.storeys.iter().any(|cells| cells.area().cells().any(|cell| cells.is_defined(cell)))
    }

    /// Whether it is a window or the like, which is drawn for a wall that runs north and south.
    pub(crate) fn goes_in_walls(&self) -> bool {
        self.sheet.data.get("in_wall") == Some(&Data::Flag(true))
    }

    /// Where a point of it comes to.
    pub(crate) fn place(&self, point: Point, stamp: Stamp) -> Point {
        let turned = stamp.turn.point(point, self.sheet.area().size());
        [0, 1].map(|axis| stamp.corner[axis] + turned[axis])
    }

    /// Gives the things that it has added. What would be outside the room is left out.
    pub(crate) fn stamp(&self, toml: &mut Toml, stamp: Stamp) -> Result<Vec<Address>, EditError> {
        let before = Sheet::of(toml)?;
        let own = self.apart_from(&before.data)?;
        for storey in 0..=own.top() {
            if stamp.storey + storey > before.top() {
                storeys::add(toml, Some(before.level(stamp.storey) + own.level(storey)))?;
            }
            self.stamp_cells(toml, own.on(storey), Stamp { storey: stamp.storey + storey, ..stamp })?;
        }
        let after = Sheet::of(toml)?;
        let moved = |table: &Data, faces: bool| {
            let turned = Data::Table(stamp.turn.keys(&table.keys().cloned().unwrap_or_default(), faces));
            placed(&turned, |at| self.place(at, stamp), |storey| (storey + stamp.storey).min(after.top()))
        };
        let mut added = Vec::new();
        for thing in own.things.iter().filter(|thing| !matches!(thing.sort, Sort::Spawn | Sort::Mark)) {
            let cell = cell_of(self.place(thing.at, stamp));
            if !after.area().holds(cell) {
                continue;
            }
            let table = Data::Table(moved(&thing.data, thing.sort == Sort::Entity));
            let address = toml.push(&thing.address.start(1), &table)?;
            // What hangs over a floor that was not the prefab's keeps its height over that.
            let lift = after.on(thing.storey() + stamp.storey).floor(cell)
                - own.on(thing.storey()).floor(thing.cell());
            if let Some(z) = thing.z().map(|z| z + lift).or(stamp.z) {
                things::set_height(toml, &address, z)?;
            }
            added.push(address);
        }
        for (_, group) in SEQUENCES {
            for (name, sequence) in own.data.named(group) {
                if before.data.at(&Address::of(group).key(name)).is_none() {
                    toml.add_named(group, name, &with_marks(sequence, |mark| moved(mark, false)))?;
                }
            }
        }
        Ok(added)
    }

    /// Furniture, which says nothing of its floor or its ceiling, stands on those of the cell that it is put in.
    fn stamp_cells(&self, toml: &mut Toml, own: &Cells, stamp: Stamp) -> Result<(), EditError> {
        let target = Cells::read(&toml.data(), stamp.storey)?;
        let cells = own.area().cells().filter(|cell| own.is_defined(*cell));
        let cells =
            cells.filter_map(|cell| Some((cell_of(self.place(middle(cell), stamp)), own.index(cell)?)));
        Cells::paint_each(toml, stamp.storey, cells, |index, under| {
            let keys = &own.palette[index];
            let faces = ["tile", "entity", "push"].iter().any(|key| keys.contains_key(*key));
            let turned = stamp.turn.keys(keys, faces);
            match () {
                () if keys::is_hole(keys) && stamp.storey == 0 => under.clone(),
                () if self.goes_in_walls()
                    && shapes::is_shaped(keys)
                    && shapes::block(under) == Some("wall") =>
                {
                    let mut framed = turned;
                    framed
                        .extend(under.clone().into_iter().filter(|(key, _)| key == "wall" || key == "faces"));
                    framed
                }
                () if shapes::is_shaped(keys) && shapes::replaced(keys, Vec::new()).is_empty() => {
                    let ground = if shapes::block(under).is_some() { target.open() } else { under };
                    let floor = if keys::is_hole(ground) { 0.0 } else { target.heights(ground)[0] };
                    let raised = shapes::listed(&turned).iter().map(|shape| raised(shape, floor)).collect();
                    target.with_shapes(ground, raised)
                }
                () => turned,
            }
        })
    }

    /// Whether a room has this very dialogue and nothing that opens it, as after a cut.
    fn has_left_behind(&self, room: &Data, dialogue: &str) -> bool {
        let address = Address::of("dialogue").key(dialogue);
        let mut uses = names::uses(room).into_iter().flat_map(|(_, uses)| uses);
        room.at(&address) == self.sheet.data.at(&address)
            && !uses.any(|it| it.in_room() == Some(Named::Dialogue) && it.name == dialogue)
    }

    /// A copy in which each name that a room has already is another, with its uses.
    fn apart_from(&self, room: &Data) -> Result<Sheet, EditError> {
        let mut toml = Toml::parse(&self.sheet.text)?;
        for what in Named::ALL {
            let given = what.given(&self.sheet.data);
            let mut taken: Vec<String> =
                what.given(room).into_iter().map(|(name, _)| folded(&name)).collect();
            let mut clashing: Vec<String> = given.iter().map(|(name, _)| folded(name)).collect();
            clashing.retain(|name| what != Named::Dialogue || !self.has_left_behind(room, name));
            clashing.sort();
            clashing.dedup();
            let free: Vec<String> = clashing.extract_if(.., |name| !taken.contains(name)).collect();
            taken.extend(free);
            for old in clashing {
                let is_numbered = |(_, number): &(&str, &str)| number.parse::<u32>().is_ok();
                let stem = old.rsplit_once('_').filter(is_numbered).map_or(&*old, |(stem, _)| stem);
                let new = fresh(stem, taken.iter().map(String::as_str));
                for (name, address) in given.iter().filter(|(name, _)| folded(name) == old) {
                    match what {
                        Named::Dialogue | Named::Cutscene => toml.rename(address.name(0), name, &new)?,
                        Named::Receiver | Named::Light => {
                            toml.set(&address.key("name"), &new.as_str().into())?
                        }
                    }
                }
                let renaming = |_: Option<&Use>, it: &Use| {
                    (it.in_room() == Some(what) && it.name == old).then(|| new.clone())
                };
                names::rename_uses(&mut toml, &renaming)?;
                taken.push(new);
            }
        }
        Sheet::of(&toml)
    }
}

fn raised(shape: &Data, by: f64) -> Data {
    let mut own = shape.keys().cloned().unwrap_or_default();
    for key in ["bottom", "top"] {
        if let Some(Data::Number(height)) = own.get_mut(key) {
            *height = rounded(*height + by);
        }
    }
    Data::Table(own)
}
