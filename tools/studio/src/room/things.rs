//! What stands on a room's grid: entities, lights, particles, spawns and the marks of camera paths.

use embercast_world::units;

use super::{Cell, Point, cell_of, rounded};
use crate::error::EditError;
use crate::text::{Address, Data, Keys, Segment, Toml};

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
    pub(crate) at: Point,
    pub(crate) data: Data,
}

impl Thing {
    pub(crate) fn cell(&self) -> Cell {
        cell_of(self.at)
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
pub(super) fn fresh<'a>(stem: &str, taken: impl Iterator<Item = &'a str>) -> String {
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
    place: &Keys,
) -> Result<Address, EditError> {
    let mark =
        |tick: f64| Data::Table(place.clone().into_iter().chain([("tick".into(), tick.into())]).collect());
    let Some((cutscene, data)) = cutscene.and_then(|address| Some((address, toml.get(address)?))) else {
        let table = Data::table([("path", Data::List(vec![mark(0.0)]))]);
        return Ok(add_named(toml, "cutscene", "scene", &table)?.key("path").index(0));
    };
    let last = data.list("path").last().and_then(|last| last.number_of("tick"));
    toml.push(&cutscene.key("path"), &mark(last.map_or(0.0, |tick| tick + MARK_TICKS)))
}

/// Moves a thing, and keeps a height that is written with its place.
pub(crate) fn move_to(toml: &mut Toml, thing: &Address, at: Point) -> Result<(), EditError> {
    let height = toml.get(&thing.key("at").index(2));
    toml.set(
        &thing.key("at"),
        &Data::List(at.map(rounded).map(Data::Number).into_iter().chain(height).collect()),
    )
}

/// Gives a thing a height, which is written either as `z` or as a third number of `at`.
pub(crate) fn set_height(toml: &mut Toml, thing: &Address, z: f64) -> Result<(), EditError> {
    let third = thing.key("at").index(2);
    toml.set(&if toml.get(&third).is_some() { third } else { thing.key("z") }, &rounded(z).into())
}

/// Removes several, from the last of each list to the first. A cutscene goes with its last mark.
pub(crate) fn remove(toml: &mut Toml, items: &[Address]) -> Result<(), EditError> {
    let mut items = items.to_vec();
    items.sort_by_key(|item| match item.0.last() {
        Some(Segment::Index(index)) => std::cmp::Reverse(Some(*index)),
        _ => std::cmp::Reverse(None),
    });
    for item in items {
        let owner = item.start(2);
        let is_last_mark = toml.get(&owner).is_some_and(|it| it.list("path").len() == 1);
        toml.remove(if is_last_mark { &owner } else { &item })?;
    }
    Ok(())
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
