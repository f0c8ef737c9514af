//! Adds, renames, resizes and deletes rooms and spawns, and keeps right all that leads to them.

use std::path::{Path, PathBuf};

use embercast_script::{Mentioned, Takes};
use embercast_world::limits::ROOM_EDGE;

use super::cells::drawn_tables;
use super::names::{self, Named, Use};
use super::{Area, Cell, Cells, things};
use crate::document::{Draft, is_in, settings_file};
use crate::error::{EditError, NAME_LENGTH};
use crate::text::{Address, Data, Toml};

/// A new room is dimly lit all over, so that its first light adds to what is seen.
const NEW_AMBIENT: &str = "#50505c";

type Done = Result<(), EditError>;

/// What portals call a room.
pub(crate) fn id(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Refuses a name that a file or a script could not have.
pub(crate) fn check_name(name: &str) -> Done {
    let plain =
        name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    if plain && name.chars().count() <= NAME_LENGTH { Ok(()) } else { Err(EditError::BadName) }
}

fn check_size(size: Cell, least: i32) -> Done {
    let fits = size.iter().all(|edge| (least..=ROOM_EDGE as i32).contains(edge));
    if fits { Ok(()) } else { Err(EditError::RoomSize { least }) }
}

fn same(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

/// Adds a room of open floor inside a wall, and gives its file.
pub(crate) fn add(draft: &mut Draft, name: &str, size @ [width, height]: Cell) -> Result<PathBuf, EditError> {
    check_name(name).and(check_size(size, 3))?;
    let others = draft.rooms();
    // A project of one room need not name its start; one of two must.
    if let [only] = &others[..] {
        move_start(draft, |start| start.is_none(), &id(only))?;
    }
    let wall = "#".repeat(width as usize);
    let floor = ".".repeat(width as usize - 2);
    let rows = format!("#{floor}#\n").repeat(height as usize - 2);
    let text = format!(
        "format = 1\nambient = \"{NEW_AMBIENT}\"\n\ngrid = '''\n{wall}\n{rows}{wall}\n'''\n\n[spawn.start]\nat = [1.5, 1.5]\nfacing = \"east\"\n"
    );
    let folder = others.first().and_then(|room| room.parent()).unwrap_or(Path::new("rooms"));
    let file = folder.join(format!("{name}.toml"));
    draft.create(file.clone(), text.into()).map(|()| file)
}

/// Gives the new file.
pub(crate) fn rename(draft: &mut Draft, room: &Path, name: &str) -> Result<PathBuf, EditError> {
    check_name(name)?;
    let old = id(room);
    let file = room.with_file_name(format!("{name}.toml"));
    draft.create(file.clone(), draft.texts.get(room).ok_or(EditError::Gone("room"))?.clone())?;
    draft.texts.remove(room);
    move_start(draft, |start| start.is_some_and(|start| same(start, &old)), name)?;
    each_portal(draft, &old, |toml, entry| toml.set(&entry.key("portal"), &name.into()))?;
    let is_it = |it: &Use| it.takes == Takes::Name(Mentioned::Room) && same(&it.name, &old);
    names::rename_in_files(draft, |_| true, &|_: Option<&Use>, it: &Use| is_it(it).then(|| name.to_owned()))?;
    Ok(file)
}

/// The portals that led there become open cells.
pub(crate) fn delete(draft: &mut Draft, room: &Path) -> Done {
    draft.texts.remove(room);
    let other = draft.rooms().into_iter().next().ok_or(EditError::LastRoom)?;
    move_start(draft, |start| start.is_some_and(|start| same(start, &id(room))), &id(&other))?;
    each_portal(draft, &id(room), |toml, entry| {
        let mut keys = toml.get(entry).and_then(|data| data.keys().cloned()).unwrap_or_default();
        keys.retain(|key, _| !same(key, "portal") && !same(key, "spawn"));
        toml.set(entry, &Data::Table(keys))
    })
}

/// Makes an area the whole room, and moves its things with their cells. Refuses one that would leave any outside.
pub(crate) fn resize(toml: &mut Toml, area: Area) -> Done {
    check_size(area.size(), 1)?;
    let things = things::all(&toml.data());
    if let Some(thing) = things.iter().find(|thing| !area.holds(thing.cell())) {
        return Err(EditError::Outside(thing.label.clone()));
    }
    Cells::resize(toml, area)?;
    for thing in things.iter().filter(|thing| area.first != [0, 0] && thing.data.get("at").is_some()) {
        things::move_to(
            toml,
            &thing.address,
            [0, 1].map(|axis| thing.at[axis] - f64::from(area.first[axis])),
        )?;
    }
    Ok(())
}

/// Renames a spawn, a cutscene or a dialogue. The portals and the actions that name it follow.
pub(crate) fn rename_in(draft: &mut Draft, room: &Path, group: &str, old: &str, new: &str) -> Done {
    check_name(new)?;
    draft.toml(room, |toml| match toml.data().named(group).any(|(name, _)| same(name, new)) {
        true => Err(EditError::NameTaken { what: group.into(), name: new.into() }),
        false => toml.rename(group, old, new),
    })?;
    if let Some(what) = Named::of_group(group) {
        return names::follow(draft, room, what, old, new);
    }
    let renaming = |before: Option<&Use>, it: &Use| {
        let is_it = it.takes == Takes::Name(Mentioned::Spawn) && same(&it.name, old);
        (is_it && same(&before?.name, &id(room))).then(|| new.to_owned())
    };
    names::rename_in_files(draft, |_| true, &renaming)?;
    redirect(draft, room, old, new)
}

/// The portals that led to it lead to another of the room's spawns.
pub(crate) fn delete_spawn(draft: &mut Draft, room: &Path, name: &str) -> Done {
    let other = draft.toml(room, |toml| {
        toml.remove(&Address::of("spawn").key(name))?;
        let names: Vec<String> = toml.data().named("spawn").map(|(name, _)| name.clone()).collect();
        let other = names.iter().find(|name| same(name, "start")).or(names.first());
        other.cloned().ok_or(EditError::LastSpawn)
    })?;
    redirect(draft, room, name, &other)
}

fn redirect(draft: &mut Draft, room: &Path, old: &str, new: &str) -> Done {
    each_portal(draft, &id(room), |toml, entry| {
        let spawn = toml.get(&entry.key("spawn"));
        let leads_there = same(spawn.as_ref().and_then(Data::text).unwrap_or("start"), old);
        if leads_there { toml.set(&entry.key("spawn"), &new.into()) } else { Ok(()) }
    })
}

/// Makes the game start in a room, `when` it starts where it does now.
pub(crate) fn move_start(draft: &mut Draft, when: impl Fn(Option<&str>) -> bool, to: &str) -> Done {
    let settings = settings_file(&draft.texts).ok_or(EditError::LoneRoom)?;
    draft.toml(&settings, |toml| match when(toml.data().text_of("start")) {
        true => toml.set(&Address::of("start"), &to.into()),
        false => Ok(()),
    })
}

/// Edits every legend entry, in the rooms and the scenarios, that is a portal to `room`.
fn each_portal(draft: &mut Draft, room: &str, edit: impl Fn(&mut Toml, &Address) -> Done) -> Done {
    let is_room = |path: &Path| ["rooms", "tests", ""].iter().any(|folder| is_in(path, folder));
    let files = draft.texts.iter().filter(|(path, text)| {
        is_room(path)
            && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"))
            && text.to_lowercase().contains("portal")
    });
    for file in files.map(|(path, _)| path.clone()).collect::<Vec<_>>() {
        draft.toml(&file, |toml| {
            let data = toml.data();
            for (owner, drawing) in drawn_tables(&data) {
                for (mark, entry) in drawing.named("legend") {
                    if entry.text_of("portal").is_some_and(|to| same(to, room)) {
                        edit(toml, &owner.key("legend").key(mark))?;
                    }
                }
            }
            Ok(())
        })?;
    }
    Ok(())
}
