//! Finds the names that lead nowhere in play: keys that are never given, flags that are never set, and what a script
//! asks of a room that lacks it.

use std::collections::{BTreeMap, BTreeSet};

use embercast_sim::{Gain, Mention, Mentioned};
use embercast_world::{Cell, Problems, nearest};
use gameplay_api::Name;

use super::{Surveyed, doors};

/// A suggestion compares every known name, so a flood of mistakes goes without.
const MOST_ADVISED: usize = 100;

pub(super) fn keys_and_flags<'a>(
    rooms: &'a [Surveyed],
    in_scripts: impl Iterator<Item = &'a Mention>,
) -> Problems {
    let gains: BTreeSet<Gain> = rooms.iter().flat_map(|it| it.survey.all_gains()).collect();
    let is_given = |key: &str| gains.contains(&Gain::AnyKey) || gains.contains(&Gain::Key(Name::of(key)));
    let flags: BTreeSet<Name> = rooms.iter().flat_map(|it| &it.survey.flags).copied().collect();
    let scripted_keys: BTreeSet<Name> =
        rooms.iter().flat_map(|it| &it.survey.scripted_keys).copied().collect();
    let mentions: Vec<&Mention> = rooms.iter().flat_map(|it| &it.mentions).chain(in_scripts).collect();
    let named = |what: Mentioned| mentions.iter().filter(move |mention| mention.what == what);

    let placed_keys = rooms.iter().flat_map(|it| &it.room.entities).flat_map(|placed| &placed.key);
    let spelt_keys = placed_keys.chain(named(Mentioned::Key).map(|it| &it.name)).map(|key| key.as_str());
    let given_keys = rooms.iter().flat_map(|it| &it.survey.key_names).map(String::as_str);
    let known_keys: BTreeSet<&str> = spelt_keys.chain(given_keys).filter(|key| is_given(key)).collect();
    let is_set = |flag: &&str| flags.contains(&Name::of(flag));
    let known_flags: BTreeSet<&str> =
        named(Mentioned::Flag).map(|it| it.name.as_str()).filter(is_set).collect();

    let mut found = Problems::default();
    for Surveyed { room, survey, .. } in rooms {
        let in_room: BTreeSet<Gain> = survey.all_gains().collect();
        let is_signalled =
            |cell: &Cell| doors::name_of(cell).is_some_and(|name| in_room.contains(&Gain::Signal(name)));
        for cell in room
            .grid
            .palette()
            .iter()
            .filter(|cell| !doors::may_open_itself(cell, survey) && !is_signalled(cell))
        {
            if let Some(key) = cell.key().filter(|key| !is_given(key)) {
                let advice = advice(key, &known_keys, &found);
                let message =
                    format!("nothing gives the key `{}`, so this door never opens{advice}", key.value);
                found.push(room.source.problem(key.span.clone(), message));
            }
        }
    }
    for Mention { name, source, .. } in named(Mentioned::Key) {
        if !is_given(name) && !scripted_keys.contains(&Name::of(name)) {
            let message =
                format!("nothing gives the key `{}`{}", name.value, advice(name, &known_keys, &found));
            found.push(source.problem(name.span.clone(), message));
        }
    }
    for Mention { name, source, .. } in named(Mentioned::Flag) {
        if !is_set(&name.as_str()) {
            let advice = advice(name, &known_flags, &found);
            let message = format!("nothing sets the flag `{}`, so it is always 0{advice}", name.value);
            found.push(source.problem(name.span.clone(), message));
        }
    }
    found
}

/// One warning for each name in a script, with the rooms in which that script runs in vain.
pub(super) fn missing_from_rooms(rooms: &[Surveyed]) -> Problems {
    const MOST_LISTED: usize = 8;
    let mut lacking = BTreeMap::<_, (&Mention, Vec<String>)>::new();
    for Surveyed { room, missing, .. } in rooms {
        for mention in missing {
            let place = (mention.source.path(), mention.name.span.start, mention.name.as_str());
            lacking.entry(place).or_insert((mention, Vec::new())).1.push(format!("`{}`", room.id));
        }
    }
    let mut found = Problems::default();
    for (Mention { what, name, source }, ids) in lacking.into_values() {
        let listed = ids[..ids.len().min(MOST_LISTED)].join(", ");
        let rooms = match ids.len() {
            1 => format!("the room {listed} has"),
            ..=MOST_LISTED => format!("the rooms {listed} have"),
            count => format!("the rooms {listed} and {} more have", count - MOST_LISTED),
        };
        let message =
            format!("{rooms} no {} `{}`, so a script asks for it in vain there", what.noun(), name.value);
        found.push(source.problem(name.span.clone(), message));
    }
    found
}

fn advice(name: &str, known: &BTreeSet<&str>, so_far: &Problems) -> String {
    let meant = (so_far.len() < MOST_ADVISED).then(|| nearest(name, known.iter().copied())).flatten();
    meant.map_or(String::new(), |meant| format!("; did you mean `{meant}`?"))
}
