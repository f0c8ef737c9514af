//! A room's `do` and `if` strings, checked, and the names in them followed to what they name.

use std::collections::{BTreeMap, BTreeSet};

use embercast_script::{Action, Expr, Mention, Mentioned, RoomChecker, RoomNeeds};
use embercast_world::{Name, Problems, Room, Value, Wiring};

use crate::Rules;

/// A checked `if` and `do`.
#[derive(Debug, Default)]
pub(crate) struct Wire {
    pub(crate) condition: Option<Expr>,
    pub(crate) actions: Vec<Action>,
}

/// All of a room's.
#[derive(Debug, Default)]
pub(crate) struct Wires {
    /// By where in the file each one's first string starts.
    wires: BTreeMap<usize, Wire>,
    pub(crate) needs: RoomNeeds,
}

/// The names of a room's entities.
pub(crate) fn entity_names(room: &Room) -> BTreeSet<&str> {
    room.entities.iter().filter_map(|placed| Some(placed.name.as_ref()?.as_str())).collect()
}

impl Wires {
    /// As far as they are right, and all that is wrong with them.
    pub(crate) fn new(room: &Room, rules: &Rules) -> (Self, Problems) {
        let entities = entity_names(room);
        let mut checker = RoomChecker::new(&rules.program, &rules.mods.catalog, &room.source, &entities);
        let marks = || room.cutscenes.iter().flat_map(|cutscene| &cutscene.path);
        let lines = room.dialogues.iter().flat_map(|dialogue| dialogue.pages.iter().chain(&dialogue.choices));
        let all = (room.entities.iter().map(|placed| &placed.wiring))
            .chain(room.grid.palette().iter().map(|cell| &cell.wiring))
            .chain(room.cutscenes.iter().map(|cutscene| &cutscene.wiring))
            .chain(marks().map(|mark| &mark.wiring))
            .chain(room.dialogues.iter().map(|dialogue| &dialogue.wiring))
            .chain(lines.map(|line| &line.wiring));
        let mut wires = BTreeMap::new();
        for (wiring, first) in all.filter_map(|wiring| Some((wiring, wiring.first()?))) {
            wires.entry(first.span.start).or_insert_with(|| Wire {
                condition: wiring.condition.as_ref().and_then(|text| checker.condition(text)),
                actions: checker.action_list(&wiring.actions),
            });
        }
        let (mut needs, mut problems) = checker.finish();

        let mut mention = |what: Mentioned, name: Name| {
            needs.mentions.push(Mention { what, name, source: room.source.clone() })
        };
        let sounds = marks().map(|mark| &mark.sound).chain([&room.music]).flatten();
        sounds.for_each(|sound| mention(Mentioned::Sound, sound.clone()));
        let of_cells = || room.grid.palette().iter().flat_map(|cell| &cell.vars);
        let of_entities = room.entities.iter().flat_map(|placed| &placed.vars);
        for (var, of_cell) in of_cells().map(|var| (var, true)).chain(of_entities.map(|var| (var, false))) {
            let what = match var.name.rsplit(['.', '_']).next() {
                Some("sound") => Mentioned::Sound,
                Some("target") if of_cell => Mentioned::Receiver,
                _ => continue,
            };
            if let Value::Text(text) = &*var.value
                && !text.is_empty()
            {
                mention(what, Name { value: text.to_lowercase(), span: var.value.span.clone() });
            }
        }
        problems.extend(loose_ends(room, rules, &needs.mentions));
        (Self { wires, needs }, problems)
    }

    /// Every action of every one.
    pub(crate) fn actions(&self) -> impl Iterator<Item = &Action> {
        self.wires.values().flat_map(|wire| &wire.actions)
    }

    pub(crate) fn get(&self, wiring: &Wiring) -> Option<&Wire> {
        self.wires.get(&wiring.first()?.span.start)
    }
}

/// The mentions that lead nowhere in the room. Those of sounds and of other rooms are for the project to check.
fn loose_ends(room: &Room, rules: &Rules, mentions: &[Mention]) -> Problems {
    use Mentioned::{Action, Cutscene, Dialogue, Entity, Light, Receiver};
    let in_room = [Receiver, Entity, Light, Cutscene, Dialogue].into_iter();
    let mut known: Vec<_> = in_room.filter_map(|what| Some((what, what.names_in(room)?))).collect();
    known.push((Action, rules.mods.actions().map(|(word, _)| word).collect()));
    // A suggestion compares every known name, so a flood of mistakes goes without.
    const MOST_ADVISED: usize = 100;
    let mut problems = Problems::default();
    for mention in mentions {
        let names = known.iter().find(|(what, _)| *what == mention.what).map(|(_, names)| names);
        if let Some(names) = names.filter(|names| !names.contains(mention.name.as_str())) {
            let advised = if problems.len() < MOST_ADVISED { usize::MAX } else { 0 };
            problems.extend(mention.among(names.iter().copied().take(advised)));
        }
    }
    problems
}
