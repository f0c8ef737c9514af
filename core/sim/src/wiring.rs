//! A room's `do` and `if` strings, checked, and the names in them followed to what they name.

use std::collections::{BTreeMap, BTreeSet};

use embercast_script::{Action, Builtin, Expr, Mention, Mentioned, RoomChecker, RoomNeeds, WorldCall};
use embercast_world::{Cell, Located, Name, Problems, Room, Source, Value, Wiring};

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
    /// By whether each is the game's, and where in its file its first string starts.
    wires: BTreeMap<(bool, usize), Wire>,
    /// The pages, choices and captions that have braces in them, by their text.
    pub(crate) prose: BTreeMap<String, Expr>,
    pub(crate) needs: RoomNeeds,
}

/// The names of a room's entities.
pub(crate) fn entity_names(room: &Room) -> BTreeSet<&str> {
    room.entities.iter().filter_map(|placed| Some(placed.name.as_ref()?.as_str())).collect()
}

impl Wires {
    /// As far as they are right, and all that is wrong with them.
    ///
    /// An entry of the legend that the grid does not use may be wrong, unless a script sets cells. A library can set a
    /// cell to it only if none is.
    pub(crate) fn new(room: &Room, rules: &Rules) -> (Self, Problems) {
        let (mut drawn, problems) = Self::of_cells(room, rules, room.grid.palette().iter().collect());
        let legend = || room.grid.legend_entries().map(|entry| &entry.cell);
        let is_left_out = |cell: &Cell| cell.wiring.first().is_some() && drawn.get(&cell.wiring).is_none();
        if !legend().any(is_left_out) {
            return (drawn, problems);
        }
        let (all, more) = Self::of_cells(room, rules, room.grid.palette().iter().chain(legend()).collect());
        if drawn.sets_cells(rules) {
            return (all, more);
        }
        if more.is_empty() {
            drawn.wires = all.wires;
            drawn.needs.spellings = all.needs.spellings;
            drawn.needs.sequels = all.needs.sequels;
        }
        (drawn, problems)
    }

    fn of_cells(room: &Room, rules: &Rules, cells: Vec<&Cell>) -> (Self, Problems) {
        let marks = || room.cutscenes.iter().flat_map(|cutscene| &cutscene.path);
        let lines =
            || room.dialogues.iter().flat_map(|dialogue| dialogue.pages.iter().chain(&dialogue.choices));
        let all = (room.entities.iter().map(|placed| &placed.wiring))
            .chain(cells.iter().map(|cell| &cell.wiring))
            .chain(room.cutscenes.iter().map(|cutscene| &cutscene.wiring))
            .chain(marks().map(|mark| &mark.wiring))
            .chain(room.dialogues.iter().map(|dialogue| &dialogue.wiring))
            .chain(lines().map(|line| &line.wiring));
        let (of_game, of_room): (Vec<&Wiring>, Vec<&Wiring>) = all.partition(|wiring| wiring.of_game);
        let mut wires = BTreeMap::new();
        let entities = entity_names(room);
        let catalog = &rules.mods.catalog;
        let mut checker = RoomChecker::new(&rules.program, catalog, &room.source, &entities);
        let spoken = |of_game: bool| {
            let captions = marks().filter_map(|mark| Some((mark.caption.as_ref()?, &mark.wiring)));
            let all = lines().map(|line| (&line.text, &line.wiring)).chain(captions);
            all.filter(move |(_, wiring)| wiring.of_game == of_game).map(|(text, _)| text)
        };
        let mut prose = check_prose(&mut checker, &room.source, spoken(false));
        let (mut needs, mut problems) = check(checker, &of_room, &mut wires);
        if let Some((_, source)) = &rules.shared {
            let mut checker = RoomChecker::for_file(&rules.program, catalog, source, None);
            prose.extend(check_prose(&mut checker, source, spoken(true)));
            let (more, in_game) = check(checker, &of_game, &mut wires);
            needs.add(more);
            problems.extend(in_game);
        }
        for mark in marks() {
            let shared = rules.shared.as_ref().filter(|_| mark.wiring.of_game);
            let source = shared.map_or(&room.source, |(_, source)| source);
            let heard =
                |name: &Name| Mention { what: Mentioned::Sound, name: name.clone(), source: source.clone() };
            needs.mentions.extend(mark.sound.iter().map(heard));
        }

        let mut mention = |what: Mentioned, name: Name| {
            needs.mentions.push(Mention { what, name, source: room.source.clone() })
        };
        room.music.iter().for_each(|sound| mention(Mentioned::Sound, sound.clone()));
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
        (Self { wires, prose, needs }, problems)
    }

    /// Every action of every one.
    pub(crate) fn actions(&self) -> impl Iterator<Item = &Action> {
        self.wires.values().flat_map(|wire| &wire.actions)
    }

    pub(crate) fn get(&self, wiring: &Wiring) -> Option<&Wire> {
        self.wires.get(&(wiring.of_game, wiring.first()?.span.start))
    }

    /// Whether one of them, or a script, says `set_cell`.
    pub(crate) fn sets_cells(&self, rules: &Rules) -> bool {
        [&self.needs.said, &rules.program.said]
            .iter()
            .any(|said| said.contains(&Builtin::World(WorldCall::SetCell)))
    }
}

/// Checks the values in some of a file's texts.
fn check_prose<'t>(
    checker: &mut RoomChecker,
    file: &Source,
    texts: impl Iterator<Item = &'t String>,
) -> BTreeMap<String, Expr> {
    // Texts mostly come in the file's order, so each is looked for after the last. One with an escape is not found.
    let mut after = 0;
    let check = |text: &String| {
        let start =
            file.text()[after..].find(text).map(|found| after + found).or_else(|| file.text().find(text));
        let span = start.map_or(after..after, |start| start..start + text.len());
        after = span.end;
        Some((text.clone(), checker.prose(&Located { value: text.clone(), span })?.expr))
    };
    texts.filter(|text| text.contains('{')).filter_map(check).collect()
}

/// Checks the strings of one file.
fn check(
    mut checker: RoomChecker,
    all: &[&Wiring],
    wires: &mut BTreeMap<(bool, usize), Wire>,
) -> (RoomNeeds, Problems) {
    for (wiring, first) in all.iter().filter_map(|wiring| Some((wiring, wiring.first()?))) {
        wires.entry((wiring.of_game, first.span.start)).or_insert_with(|| Wire {
            condition: wiring.condition.as_ref().and_then(|text| checker.condition(text)),
            actions: checker.action_list(&wiring.actions),
        });
    }
    checker.finish()
}

/// The names of some sort that a room has, with the lights that the scripts or these `mentions` of its own add.
pub(crate) fn names_in_play<'a>(
    what: Mentioned,
    room: &'a Room,
    rules: &'a Rules,
    mentions: &'a [Mention],
) -> Option<BTreeSet<&'a str>> {
    let mut names = what.names_in(room)?;
    if what == Mentioned::Light {
        let added =
            mentions.iter().chain(&rules.program.mentions).filter(|it| it.what == Mentioned::NewLight);
        names.extend(added.map(|mention| mention.name.as_str()));
    }
    Some(names)
}

/// The mentions that lead nowhere in the room. Those of sounds and of other rooms are for the project to check.
fn loose_ends(room: &Room, rules: &Rules, mentions: &[Mention]) -> Problems {
    use Mentioned::{Action, Cutscene, Dialogue, Entity, Light, Mark, Receiver};
    let in_room = [Receiver, Entity, Light, Cutscene, Dialogue, Mark].into_iter();
    let mut known: Vec<_> =
        in_room.filter_map(|what| Some((what, names_in_play(what, room, rules, mentions)?))).collect();
    known.push((Action, rules.mods.actions().map(|(word, _)| word).collect()));
    known.push((Mentioned::Screen, rules.screens.names().collect()));
    // A suggestion compares every known name, so a flood of mistakes goes without.
    const MOST_ADVISED: usize = 100;
    let mut problems = Problems::default();
    // What the game's own dialogues and cutscenes name need only be in one room, as with a script.
    let is_for_here = |it: &&Mention| it.what == Action || it.source.path() == room.source.path();
    for mention in mentions.iter().filter(is_for_here) {
        let names = known.iter().find(|(what, _)| *what == mention.what).map(|(_, names)| names);
        if let Some(names) = names.filter(|names| !names.contains(mention.name.as_str())) {
            let advised = if problems.len() < MOST_ADVISED { usize::MAX } else { 0 };
            problems.extend(mention.among(names.iter().copied().take(advised)));
        }
    }
    problems
}
