//! What works what: within a room, and from one room to another.

use std::collections::{BTreeMap, BTreeSet};

use embercast_script::{Mentioned, Takes};
use embercast_world::folded;

use super::names::{self, Named};
use super::things::{Sort, Thing, fresh};
use super::{Cell, Cells, Point, Sheet, keys, middle, shapes};
use crate::error::EditError;
use crate::text::{Address, Data, Keys, Toml};

/// More than these are not drawn, since a layer may wire every cell.
const MOST_WIRES: usize = 2000;

/// One end of a wire.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum End {
    Thing(Address),
    Cell { storey: usize, cell: Cell },
}

#[derive(Clone, Debug)]
pub(crate) struct Terminal {
    pub(crate) end: End,
    pub(crate) at: Point,
    pub(crate) storey: usize,
}

/// From what acts to what it works, or from an entity to the one that it is attached to.
#[derive(Clone, Debug)]
pub(crate) struct Wire {
    pub(crate) from: Terminal,
    pub(crate) to: Terminal,
}

/// Each thing, and each cell that has a name or acts, with its keys.
fn terminals(sheet: &Sheet) -> Vec<(Terminal, Named, Data)> {
    let of_thing = |thing: &Thing| {
        let terminal =
            Terminal { end: End::Thing(thing.address.clone()), at: thing.at, storey: thing.storey() };
        (terminal, if thing.sort == Sort::Light { Named::Light } else { Named::Receiver }, thing.data.clone())
    };
    let mut all: Vec<_> = sheet.things.iter().map(of_thing).collect();
    for (storey, cells) in sheet.storeys.iter().enumerate() {
        let is_wired = |own: &Keys| ["name", "do", "vars"].iter().any(|key| own.contains_key(*key));
        let wired: Vec<bool> = cells.palette.iter().map(is_wired).collect();
        let places = sheet.area().cells().zip(&cells.indices).filter(|(_, index)| wired[**index as usize]);
        for (cell, index) in places.take(MOST_WIRES) {
            let terminal = Terminal { end: End::Cell { storey, cell }, at: middle(cell), storey };
            all.push((terminal, Named::Receiver, Data::Table(cells.palette[*index as usize].clone())));
        }
    }
    all
}

/// What a table names, also through the dialogues and the cutscenes that it starts.
pub(crate) fn named_by(room: &Data, table: &Data) -> Vec<(Named, String)> {
    let mut found: Vec<(Named, String)> = Vec::new();
    let mut waiting = vec![table];
    while let Some(table) = waiting.pop() {
        for used in names::uses(table).into_iter().flat_map(|(_, uses)| uses) {
            let Some(named) = used.in_room().map(|what| (what, used.name)).filter(|it| !found.contains(it))
            else {
                continue;
            };
            let group = match named.0 {
                Named::Dialogue => room.get("dialogue"),
                Named::Cutscene => room.get("cutscene"),
                Named::Receiver | Named::Light => None,
            };
            waiting.extend(group.and_then(|group| group.get(&named.1)));
            found.push(named);
        }
    }
    found
}

pub(crate) fn all(sheet: &Sheet) -> Vec<Wire> {
    let terminals = terminals(sheet);
    let mut by_name: BTreeMap<String, Vec<(Named, &Terminal)>> = BTreeMap::new();
    for (terminal, what, data) in &terminals {
        if let Some(name) = data.text_of("name") {
            by_name.entry(folded(name)).or_default().push((*what, terminal));
        }
    }
    let mut wires = Vec::new();
    for (from, _, data) in &terminals {
        for (what, name) in named_by(&sheet.data, data) {
            let targets = by_name
                .get(&name)
                .into_iter()
                .flatten()
                .filter(|(sort, to)| *sort == what && to.end != from.end);
            let room = MOST_WIRES - wires.len();
            wires.extend(targets.take(room).map(|(_, to)| Wire { from: from.clone(), to: (*to).clone() }));
        }
    }
    wires
}

/// The rooms that a room's portals and actions lead to, in lower case.
pub(crate) fn exits(sheet: &Sheet) -> BTreeSet<String> {
    let portals =
        sheet.storeys.iter().flat_map(|cells| &cells.palette).filter_map(|own| own.get("portal")?.text());
    // A condition may ask which room this is, and leads nowhere.
    let is_action = |(address, _): &(Address, _)| (0..address.0.len()).any(|step| address.name(step) == "do");
    let uses = names::uses(&sheet.data).into_iter().filter(is_action).flat_map(|(_, uses)| uses);
    let travels = uses.filter(|it| it.takes == Takes::Name(Mentioned::Room)).map(|it| it.name);
    portals.map(folded).chain(travels).collect()
}

impl End {
    pub(crate) fn table(&self, sheet: &Sheet) -> Option<Data> {
        match self {
            Self::Thing(address) => sheet.data.at(address).cloned(),
            Self::Cell { storey, cell } => sheet.on(*storey).get(*cell).cloned().map(Data::Table),
        }
    }

    fn set(&self, toml: &mut Toml, path: &[&str], value: &Data) -> Result<(), EditError> {
        match self {
            Self::Thing(address) => {
                toml.set(&path.iter().fold(address.clone(), |it, key| it.key(key)), value)
            }
            Self::Cell { storey, cell } => {
                Cells::paint(toml, *storey, [*cell], |own| keys::with_key(own, path, Some(value)))
            }
        }
    }
}

/// Has one end open a door, a lift or a secret wall, or put out a light. That gets a name if it has none.
pub(crate) fn connect(toml: &mut Toml, from: &End, to: &End) -> Result<(), EditError> {
    let sheet = Sheet::of(toml)?;
    let (source, target) = from.table(&sheet).zip(to.table(&sheet)).ok_or(EditError::Gone("thing"))?;
    let is_light = matches!(to, End::Thing(address) if address.name(0) == "light");
    let is_door = target.keys().and_then(shapes::block) == Some("door");
    let (what, stem) = match () {
        () if is_light => (Named::Light, "lamp"),
        () if is_door => (Named::Receiver, "door"),
        () if target.get("push").is_some() => (Named::Receiver, "secret"),
        () => (Named::Receiver, target.text_of("kind").ok_or(EditError::NothingToWork)?),
    };
    let name = match target.text_of("name") {
        Some(name) => name.to_owned(),
        None => {
            let name = fresh(stem, what.given(&sheet.data).iter().map(|(name, _)| name.as_str()));
            to.set(toml, &["name"], &name.as_str().into())?;
            // A door that a switch works is one that the player can't open by hand.
            if is_door {
                to.set(toml, &["manual"], &Data::Flag(false))?;
            }
            name
        }
    };
    if source.text_of("tile") == Some("plate") && !is_light && source.get("vars").is_none() {
        return from.set(toml, &["vars", "target"], &Data::Text(name));
    }
    let action = if is_light { format!("light({name}, 0)") } else { format!("open({name})") };
    let mut actions: Vec<&str> = source.list("do").iter().filter_map(Data::text).collect();
    if actions.iter().all(|known| !known.contains(&action)) {
        actions.push(&action);
        let written = match source.get("do") {
            Some(Data::List(_)) => Data::List(actions.into_iter().map(Data::from).collect()),
            _ => Data::Text(actions.join(", ")),
        };
        from.set(toml, &["do"], &written)?;
    }
    Ok(())
}
