//! What stands on a room's grid: entities, lights, particles, spawns and the marks of camera paths.

use embercast_world::units;

use super::{Area, Cell, Cells, Sheet};
use crate::error::EditError;
use crate::text::{Address, Data, Keys, Toml};

/// Ticks from a path's last mark to a new one.
const MARK_TICKS: f64 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Entity,
    Light,
    Particles,
    Spawn,
    Mark,
}

#[derive(Clone, Debug)]
pub(crate) struct Thing {
    pub(crate) sort: Sort,
    pub(crate) address: Address,
    pub(crate) label: String,
    /// In cells.
    pub(crate) at: [f64; 2],
    pub(crate) data: Data,
}

impl Thing {
    pub(crate) fn cell(&self) -> Cell {
        self.at.map(|along| along.floor() as i32)
    }

    /// The ground is 0.
    pub(crate) fn storey(&self) -> usize {
        self.data.number_of("storey").map_or(0, |storey| storey as usize)
    }

    /// From its storey's floor.
    pub(crate) fn z(&self) -> Option<f64> {
        self.data.number_of("z").or_else(|| self.data.list("at").get(2)?.number())
    }
}

/// A `facing` in degrees, whether it is a word or a number.
pub(crate) fn degrees(facing: &Data) -> Option<f64> {
    facing.number().or_else(|| units::direction(facing.text()?).ok().map(units::to_degrees))
}

/// Those that have a place. A mark without one is where the mark before it is.
pub(super) fn all(room: &Data) -> Vec<Thing> {
    let mut things: Vec<Thing> = Vec::new();
    let mut add = |sort, address, label, data: &Data| {
        let own =
            if let [x, y, ..] = data.list("at") { x.number().zip(y.number()).map(Into::into) } else { None };
        let at = own.or(things.last().filter(|_| sort == Sort::Mark).map(|last| last.at));
        things.extend(at.map(|at| Thing { sort, address, label, at, data: data.clone() }));
    };
    for (name, spawn) in room.named("spawn") {
        add(Sort::Spawn, Address::of("spawn").key(name), name.clone(), spawn);
    }
    for (index, entity) in room.list("entity").iter().enumerate() {
        let kind = entity.text_of("kind").unwrap_or("entity");
        let name = entity.text_of("name");
        let label = name.or(entity.text_of("sprite")).map_or(kind.into(), |name| format!("{name} ({kind})"));
        add(Sort::Entity, Address::of("entity").index(index), label, entity);
    }
    for (index, light) in room.list("light").iter().enumerate() {
        let label = light.text_of("name").map_or(format!("light {}", index + 1), str::to_owned);
        add(Sort::Light, Address::of("light").index(index), label, light);
    }
    for (index, source) in room.list("particles").iter().enumerate() {
        let label = source.text_of("sprite").unwrap_or("ember").to_owned();
        add(Sort::Particles, Address::of("particles").index(index), label, source);
    }
    for (name, cutscene) in room.named("cutscene") {
        for (index, mark) in cutscene.list("path").iter().enumerate() {
            let label = format!("{name}, tick {}", mark.number_of("tick").unwrap_or(0.0));
            add(Sort::Mark, Address::of("cutscene").key(name).key("path").index(index), label, mark);
        }
    }
    things
}

/// `stem`, or `stem_2` and so on if that is taken.
fn fresh<'a>(stem: &str, taken: impl Iterator<Item = &'a str>) -> String {
    let taken: Vec<String> = taken.map(str::to_lowercase).collect();
    let mut names =
        (1..).map(|number| if number == 1 { stem.to_owned() } else { format!("{stem}_{number}") });
    names.find(|name| !taken.contains(&name.to_lowercase())).unwrap_or_default()
}

/// Adds `[group.stem]`, under another name if that is taken.
pub(crate) fn add_named(
    toml: &mut Toml,
    group: &str,
    stem: &str,
    table: &Data,
) -> Result<Address, EditError> {
    let name = fresh(stem, toml.data().named(group).map(|(name, _)| name.as_str()));
    toml.add_named(group, &name, table).map(|()| Address::of(group).key(&name))
}

/// Adds a mark to a cutscene's path, or starts a cutscene with it.
pub(crate) fn add_mark(
    toml: &mut Toml,
    cutscene: Option<&Address>,
    at: [f64; 2],
) -> Result<Address, EditError> {
    let mark = |tick: f64| Data::table([("tick", tick.into()), ("at", at.into())]);
    let Some((cutscene, data)) = cutscene.and_then(|address| Some((address, toml.get(address)?))) else {
        let table = Data::table([("path", Data::List(vec![mark(0.0)]))]);
        return Ok(add_named(toml, "cutscene", "scene", &table)?.key("path").index(0));
    };
    let last = data.list("path").last().and_then(|last| last.number_of("tick"));
    toml.push(&cutscene.key("path"), &mark(last.map_or(0.0, |tick| tick + MARK_TICKS)))
}

/// Moves a thing, and keeps a height that is written with its place.
pub(crate) fn move_to(toml: &mut Toml, thing: &Address, at: [f64; 2]) -> Result<(), EditError> {
    let height = toml.get(&thing.key("at").index(2));
    toml.set(&thing.key("at"), &Data::List(at.map(Data::Number).into_iter().chain(height).collect()))
}

/// Attaches one entity to another, which gets a name if it has none.
pub(crate) fn link(toml: &mut Toml, from: &Address, to: &Address) -> Result<(), EditError> {
    let room = toml.data();
    let target = room.at(to).ok_or(EditError::Gone("entity"))?;
    let taken = room.list("entity").iter().filter_map(|entity| entity.text_of("name"));
    let name = target.text_of("name").map(str::to_owned);
    let name = Data::Text(name.unwrap_or_else(|| fresh(target.text_of("kind").unwrap_or("entity"), taken)));
    toml.set(&to.key("name"), &name)?;
    toml.set(&from.key("link"), &name)
}

/// Cells and things that have been copied, placed from their north-west corner.
#[derive(Clone, Debug, Default)]
pub(crate) struct Clip {
    palette: Vec<Keys>,
    cells: Vec<(Cell, usize)>,
    things: Vec<Thing>,
    corner: Cell,
}

impl Clip {
    /// It takes the ground's cells, so it leaves the things that are upstairs.
    pub(crate) fn of_area(sheet: &Sheet, area: Area) -> Self {
        let cells = area.cells().filter_map(|cell| Some((cell, sheet.cells.index(cell)?))).collect();
        let things = sheet
            .things
            .iter()
            .filter(|thing| thing.storey() == 0 && area.holds(thing.cell()))
            .cloned()
            .collect();
        Self { palette: sheet.cells.palette.clone(), cells, things, corner: area.first }
    }

    pub(crate) fn of_thing(thing: &Thing) -> Self {
        Self { corner: thing.cell(), things: vec![thing.clone()], ..Self::default() }
    }

    /// Adds a copy with its corner at `corner`. Spawns and marks are not copied, and entities lose their names.
    pub(crate) fn paste(&self, toml: &mut Toml, corner: Cell) -> Result<(), EditError> {
        let by = [corner[0] - self.corner[0], corner[1] - self.corner[1]];
        let inside = Cells::read(&toml.data())?.area();
        self.put_cells(toml, by)?;
        for thing in self.things.iter().filter(|thing| !matches!(thing.sort, Sort::Spawn | Sort::Mark)) {
            let mut keys = thing.data.keys().cloned().unwrap_or_default();
            keys.retain(|key, _| thing.sort == Sort::Light || !key.eq_ignore_ascii_case("name"));
            if inside.moved([-by[0], -by[1]]).holds(thing.cell()) {
                let copy = toml.push(&thing.address.start(1), &Data::Table(keys))?;
                move_to(toml, &copy, shifted(thing.at, by))?;
            }
        }
        Ok(())
    }

    /// Moves the originals, and leaves open cells behind.
    pub(crate) fn shift(&self, toml: &mut Toml, by: Cell) -> Result<(), EditError> {
        Cells::paint(toml, self.cells.iter().map(|(cell, _)| *cell), Self::open(toml)?)?;
        self.put_cells(toml, by)?;
        self.things.iter().try_for_each(|thing| move_to(toml, &thing.address, shifted(thing.at, by)))
    }

    /// Removes the originals, but for spawns and marks.
    pub(crate) fn clear(&self, toml: &mut Toml) -> Result<(), EditError> {
        Cells::paint(toml, self.cells.iter().map(|(cell, _)| *cell), Self::open(toml)?)?;
        let mut listed =
            self.things.iter().rev().filter(|thing| !matches!(thing.sort, Sort::Spawn | Sort::Mark));
        listed.try_for_each(|thing| toml.remove(&thing.address))
    }

    fn open(toml: &Toml) -> Result<impl Fn(&Keys) -> Keys + use<>, EditError> {
        let open = Cells::read(&toml.data())?.legend('.').clone();
        Ok(move |_: &Keys| open.clone())
    }

    fn put_cells(&self, toml: &mut Toml, by: Cell) -> Result<(), EditError> {
        let cells = self.cells.iter().map(|([x, y], index)| ([x + by[0], y + by[1]], *index));
        Cells::paint_each(toml, cells, |index, _| self.palette[index].clone())
    }
}

/// Rounded, so that 0.1 moved by 1 is not written with seventeen digits.
fn shifted(at: [f64; 2], by: Cell) -> [f64; 2] {
    [0, 1].map(|axis| ((at[axis] + f64::from(by[axis])) * 1e9).round() / 1e9)
}
