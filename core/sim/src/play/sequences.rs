//! What takes control from the player for a while: cutscenes, dialogue, and the way to another room.

use std::collections::VecDeque;

use embercast_world::{Cell, Line, Portal, Room, Wiring};
use gameplay_api::{CellPos, Entity, Name};
use serde::{Deserialize, Serialize};

use super::{Cause, Fade, OpenScreens, Owner, Play};
use crate::fault::Outcome;
use crate::world::Entities;
use crate::{Action, Cue};

/// Ticks of the fade between rooms, each way.
const PASSAGE_TICKS: i32 = 30;

/// Cutscenes and dialogues are kept by name, so that a save outlives changes to its room.
#[derive(Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub(crate) struct Sequences {
    /// The fade between rooms, and where it leads until that is loaded.
    pub(crate) passage: Option<(Fade, Option<Destination>)>,
    /// The first is playing.
    pub(crate) cutscenes: VecDeque<String>,
    /// How many ticks of it have played.
    pub(crate) tick: u32,
    /// Whether the player has skipped it, and the skip waits for a dialogue.
    pub(crate) skipping: bool,
    pub(crate) talk: Option<Talk>,
    /// The dialogues that open once that one has closed.
    pub(crate) talks: VecDeque<String>,
    /// The cutscenes and the dialogues since the player last had a say. None comes twice, so control always comes back.
    pub(crate) shown: [Vec<String>; 2],
    /// The places of the marks still to come whose `do` has run already, before an update moved them.
    #[serde(default)]
    pub(crate) marks_done: Vec<u32>,
    /// The same for the open dialogue's pages.
    #[serde(default)]
    pub(crate) pages_done: Vec<u32>,
    #[serde(default, skip_serializing_if = "OpenScreens::is_empty")]
    pub(crate) screens: OpenScreens,
}

#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub(crate) struct Destination {
    /// In lower case.
    pub(crate) room: String,
    pub(crate) spawn: String,
}

/// An open dialogue.
#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub(crate) struct Talk {
    pub(crate) name: String,
    pub(crate) page: u32,
    /// The places of the choices that this page offers.
    pub(crate) choices: Vec<u32>,
}

impl Sequences {
    #[inline]
    pub(crate) fn blocks(&self) -> bool {
        self.passage.is_some() | self.talk.is_some() | !self.cutscenes.is_empty() | self.screens.pauses()
    }

    /// Starts to fade, unless the player is on his way somewhere already.
    pub(crate) fn travel(&mut self, room: &str, spawn: &str) {
        let destination = Destination { room: room.to_lowercase(), spawn: spawn.to_lowercase() };
        self.passage.get_or_insert((Fade::new(PASSAGE_TICKS), Some(destination)));
    }

    pub(crate) fn end_cutscene(&mut self) {
        self.cutscenes.pop_front();
        self.tick = 0;
        self.skipping = false;
        self.marks_done.clear();
    }

    pub(crate) fn cutscene<'r>(&self, room: &'r Room) -> Option<&'r embercast_world::Cutscene> {
        room.cutscenes.iter().find(|cutscene| Some(&*cutscene.name) == self.cutscenes.front())
    }
}

impl Talk {
    /// Its page and its choices, if the room has them.
    pub(crate) fn lines<'r>(&self, room: &'r Room) -> Option<(&'r Line, Vec<&'r Line>)> {
        let dialogue = room.dialogues.iter().find(|dialogue| *dialogue.name == self.name)?;
        let choices = self.choices.iter().map(|choice| dialogue.choices.get(*choice as usize));
        Some((dialogue.pages.get(self.page as usize)?, choices.collect::<Option<_>>()?))
    }
}

/// Notes a name, and gives whether it is new.
fn first_time(shown: &mut Vec<String>, name: &str) -> bool {
    let new = shown.iter().all(|earlier| earlier != name);
    shown.extend(new.then(|| name.to_owned()));
    new
}

impl Play<'_> {
    fn allows(&mut self, wiring: &Wiring) -> Outcome<bool> {
        let wires = self.world.stage.wires.clone();
        let player = self.world.player;
        self.holds(Owner::Entity(player), player, wires.get(wiring).and_then(|wire| wire.condition.as_ref()))
    }

    /// Runs a `do`, whatever its `if`. What it orders waits for [`carry_out`](Self::carry_out).
    fn perform(&mut self, wiring: &Wiring, what: &'static str) -> Outcome {
        let wires = self.world.stage.wires.clone();
        let player = self.world.player;
        self.cause = Cause::callback(player, what);
        wires.get(wiring).map_or(Ok(()), |wire| self.run(Owner::Entity(player), player, &wire.actions))
    }

    /// Starts the fade if the player has come into a portal whose `if` holds, and then runs its `do`.
    pub(crate) fn look_for_portal(&mut self) -> Outcome {
        let cell = self.world.terrain.cell_of(&self.world.entities[Entities::slot_of(self.world.player)]);
        let before = std::mem::replace(&mut self.world.last_cell, cell);
        let terrain = &self.world.terrain;
        let way = |cell: CellPos| {
            let Portal { room, spawn } = terrain.written(cell)?.portal.as_ref()?;
            Some((&room.value, &spawn.value))
        };
        if cell != before
            && way(cell) != way(before)
            && let Some(Cell { portal: Some(portal), wiring, door, .. }) = terrain.written(cell)
        {
            // Those of a door have had their say when it opened.
            let wiring = if door.is_some() { Wiring::default() } else { wiring.clone() };
            let Portal { room, spawn } = portal.clone();
            if !self.allows(&wiring)? {
                // It is still to be entered, for when its `if` comes to hold.
                self.world.last_cell = before;
                return Ok(());
            }
            self.sequences.travel(&room, &spawn);
            self.perform(&wiring, "a portal")?;
        }
        self.carry_out()
    }

    /// Notes in the trace that something was asked for which the room lacks.
    pub(super) fn miss(&mut self, what: &str, name: Name) {
        if name != Name::NONE {
            self.tell(Entity::NOBODY, |world| {
                let name = world.stage.spelling(name).unwrap_or("?");
                format!("the room `{}` has no {what} `{name}`", world.stage.room.id)
            });
        }
    }

    pub(super) fn start_cutscene(&mut self, name: Name) -> Outcome {
        let room = self.world.stage.room.clone();
        let Some(cutscene) = room.cutscenes.iter().find(|cutscene| Name::of(&cutscene.name) == name) else {
            self.miss("cutscene", name);
            return Ok(());
        };
        if self.allows(&cutscene.wiring)? && first_time(&mut self.sequences.shown[0], &cutscene.name) {
            self.presentation.jumped |= self.sequences.cutscenes.is_empty();
            self.sequences.cutscenes.push_back(cutscene.name.value.clone());
            self.tell(self.world.player, |_| format!("watches the cutscene `{}`", *cutscene.name));
        }
        Ok(())
    }

    /// One tick of the cutscene, or with a skip all that are left. A dialogue or a portal on the way is not skipped.
    pub(crate) fn tick_cutscene(&mut self) -> Outcome {
        let room = self.world.stage.room.clone();
        let Some(cutscene) = self.sequences.cutscene(&room) else { return Ok(()) };
        let end = &cutscene.path[cutscene.path.len() - 1];
        self.sequences.skipping |= self.input.pressed.has(Action::SKIP);
        let skip = self.sequences.skipping;
        self.presentation.skipped = skip;
        loop {
            let now = self.sequences.tick;
            let next = self.sequences.tick + 1;
            let first = if now == 0 { 0 } else { next };
            let passed = cutscene.path.partition_point(|mark| mark.tick < first);
            let ahead = &cutscene.path[passed..];
            self.sequences.tick = ahead.first().filter(|_| skip).map_or(next, |mark| mark.tick.max(next));
            let reached = self.sequences.tick;
            for (mark, place) in ahead.iter().take_while(|mark| mark.tick <= reached).zip(passed as u32..) {
                if let Some(sound) = &mark.sound {
                    self.presentation.cue(Cue {
                        sound: sound.value.clone(),
                        at: None,
                        on: None,
                        of_cutscene: true,
                    });
                }
                if !self.sequences.marks_done.contains(&place) && self.allows(&mark.wiring)? {
                    self.perform(&mark.wiring, "a cutscene")?;
                }
            }
            self.carry_out()?;
            self.presentation.cues.retain(|_| !skip);
            self.presentation.cues.iter_mut().for_each(|cue| cue.of_cutscene = true);
            if reached >= end.tick {
                break;
            } else if !skip || self.sequences.talk.is_some() || self.sequences.passage.is_some() {
                return Ok(());
            }
        }
        self.sequences.end_cutscene();
        self.presentation.jumped = true;
        let slot = Entities::slot_of(self.world.player);
        let mut moved = self.world.entities[slot].clone();
        moved.body.at = end.at;
        if let Some(at) = self.world.place_for(&moved, self.world.on_slope(&moved)).filter(|_| !cutscene.stay)
        {
            self.world.put(self.world.player, at);
            let body = &mut self.world.entities[slot].body;
            body.facing = end.facing;
            body.pitch = end.pitch;
        }
        self.perform(&cutscene.wiring, "a cutscene")?;
        self.carry_out()
    }

    pub(super) fn start_dialogue(&mut self, name: Name) -> Outcome {
        let room = self.world.stage.room.clone();
        let Some(dialogue) = room.dialogues.iter().find(|dialogue| Name::of(&dialogue.name) == name) else {
            self.miss("dialogue", name);
            return Ok(());
        };
        if self.allows(&dialogue.wiring)? && first_time(&mut self.sequences.shown[1], &dialogue.name) {
            self.sequences.talks.push_back(dialogue.name.value.clone());
        }
        self.open_next_dialogue()
    }

    pub(crate) fn open_next_dialogue(&mut self) -> Outcome {
        while self.sequences.talk.is_none()
            && let Some(name) = self.sequences.talks.pop_front()
        {
            self.tell(self.world.player, |_| format!("hears the dialogue `{name}`"));
            self.sequences.talk = self.talk_from(&name, 0)?;
        }
        Ok(())
    }

    /// Shows the open dialogue's first page from this one on that shows; or this one, so that it still gets closed.
    pub(crate) fn turn_to_page(&mut self, page: u32) -> Outcome {
        let Some(Talk { name, .. }) = self.sequences.talk.take() else { return Ok(()) };
        self.sequences.talk = self.talk_from(&name, page)?;
        if self.sequences.talk.is_none() {
            self.sequences.pages_done.push(page);
            self.sequences.talk = Some(Talk { name, page, choices: Vec::new() });
        }
        Ok(())
    }

    /// A dialogue at its first page from this one on that shows, with the choices if no later page does.
    fn talk_from(&mut self, name: &str, from: u32) -> Outcome<Option<Talk>> {
        let room = self.world.stage.room.clone();
        let Some(dialogue) = room.dialogues.iter().find(|dialogue| *dialogue.name == name) else {
            return Ok(None);
        };
        let mut shown = |lines: &[Line], from: u32, most: usize| -> Outcome<Vec<u32>> {
            let mut places = Vec::new();
            for (place, line) in (0..).zip(lines).skip(from as usize) {
                if places.len() == most {
                    break;
                }
                places.extend(self.allows(&line.wiring)?.then_some(place));
            }
            Ok(places)
        };
        Ok(match shown(&dialogue.pages, from, 2)?[..] {
            [] => None,
            [page] => {
                Some(Talk { name: name.into(), page, choices: shown(&dialogue.choices, 0, usize::MAX)? })
            }
            [page, ..] => Some(Talk { name: name.into(), page, choices: Vec::new() }),
        })
    }

    /// Turns the page, or takes a choice, if the input says so.
    pub(crate) fn tick_dialogue(&mut self) -> Outcome {
        let room = self.world.stage.room.clone();
        let Some(talk) = self.sequences.talk.clone() else { return Ok(()) };
        let Some((page, choices)) = talk.lines(&room) else { return Ok(()) };
        let chosen = self.input.choice.and_then(|number| choices.get(usize::from(number).checked_sub(1)?));
        let goes_on =
            [Action::USE, Action::JUMP, Action::ATTACK].into_iter().any(|it| self.input.pressed.has(it));
        if chosen.is_none() && !(goes_on && choices.is_empty()) {
            return Ok(());
        }
        if !self.sequences.pages_done.contains(&talk.page) {
            self.perform(&page.wiring, "a dialogue")?;
        }
        self.sequences.talk =
            if chosen.is_some() { None } else { self.talk_from(&talk.name, talk.page + 1)? };
        if let Some(choice) = chosen {
            self.sequences.shown = Default::default();
            self.perform(&choice.wiring, "a dialogue")?;
        }
        if self.sequences.talk.is_none() {
            self.sequences.pages_done.clear();
            for dialogue in room.dialogues.iter().filter(|dialogue| *dialogue.name == talk.name) {
                self.perform(&dialogue.wiring, "a dialogue")?;
            }
        }
        self.carry_out()?;
        self.open_next_dialogue()
    }
}
