//! Takes up a dialogue or a cutscene that an update may have rewritten, so that each `do` of it runs once.

use embercast_world::{Cutscene, Dialogue, Line, Room, Wiring};
use xxhash_rust::xxh3::xxh3_64;

use super::format::{Beat, SavedScenes};
use super::matching::Pairs;
use crate::fault::Outcome;
use crate::play::{Play, Sequences};

fn deed(wiring: &Wiring) -> Option<u64> {
    let letters: String = wiring.actions.iter().flat_map(|text| text.split_whitespace()).collect();
    (!letters.is_empty()).then(|| xxh3_64(letters.as_bytes()))
}

fn lines(lines: &[Line]) -> Vec<Beat> {
    lines.iter().map(|line| Beat { label: xxh3_64(line.text.as_bytes()), deed: deed(&line.wiring) }).collect()
}

fn marks(cutscene: &Cutscene) -> Vec<Beat> {
    cutscene.path.iter().map(|mark| Beat { label: mark.tick.into(), deed: deed(&mark.wiring) }).collect()
}

fn open_dialogue<'r>(sequences: &Sequences, room: &'r Room) -> Option<&'r Dialogue> {
    let talk = sequences.talk.as_ref()?;
    room.dialogues.iter().find(|dialogue| *dialogue.name == talk.name)
}

/// The open dialogue and the running cutscene, as the room has them.
pub(super) fn as_written(sequences: &Sequences, room: &Room) -> SavedScenes {
    let dialogue = open_dialogue(sequences, room);
    SavedScenes {
        pages: dialogue.map(|dialogue| lines(&dialogue.pages)).unwrap_or_default(),
        choices: dialogue.map(|dialogue| lines(&dialogue.choices)).unwrap_or_default(),
        marks: sequences.cutscene(room).map(marks).unwrap_or_default(),
    }
}

/// Knows each beat by what it does, or else by what it says, or else by its number.
fn paired(old: &[Beat], new: &[Beat]) -> Pairs {
    let mut pairs = Pairs::new(old.len(), new.len());
    pairs.round(|o| Some((old[o].label, old[o].deed)), |n| Some((new[n].label, new[n].deed)));
    pairs.round(|o| old[o].deed, |n| new[n].deed);
    pairs.round(|o| Some(old[o].label), |n| Some(new[n].label));
    // One that has both new words and a new `do` is still the next of those that do something.
    pairs.round(|o| old[o].deed.map(drop), |n| new[n].deed.map(drop));
    pairs.round(|o| (old.len() == new.len()).then_some(o), Some);
    pairs
}

/// Fits the saved cutscenes and dialogues, which `play` has been given, to its room.
pub(super) fn take_up(play: &mut Play, saved: Option<&SavedScenes>) -> Outcome {
    let room = play.world.stage.room.clone();
    take_up_cutscene(play.sequences, &room, saved.map(|saved| &saved.marks[..]));
    if let Some(saved) = saved
        && open_dialogue(play.sequences, &room).is_none()
        && let Some(talk) = &mut play.sequences.talk
        && let Some(renamed) = room.dialogues.iter().find(|dialogue| lines(&dialogue.pages) == saved.pages)
    {
        talk.name = renamed.name.value.clone();
    }
    let (Some(dialogue), Some(talk)) = (open_dialogue(play.sequences, &room), &play.sequences.talk) else {
        play.sequences.talk = None;
        play.sequences.pages_done.clear();
        return play.open_next_dialogue();
    };
    let pages = lines(&dialogue.pages);
    let last = dialogue.pages.len() - 1;
    let page = talk.page as usize;
    let is_sound = talk.lines(&room).is_some();
    let Some(saved) = saved else {
        // Format 1 has only the page's number, and whether it was the last that shows.
        return if is_sound { Ok(()) } else { play.turn_to_page(page.min(last) as u32) };
    };
    if is_sound && pages == saved.pages && lines(&dialogue.choices) == saved.choices {
        return Ok(());
    }

    let pairs = paired(&saved.pages, &pages);
    let was_turned = |old: usize| old < page || play.sequences.pages_done.contains(&(old as u32));
    let is_owed =
        |new: &usize| pages[*new].deed.is_some() && pairs.old_of(*new).is_some_and(|old| !was_turned(old));
    let after_those_turned =
        || (0..page.min(saved.pages.len())).rev().find_map(|old| pairs.new_of(old)).map_or(0, |new| new + 1);
    let same_page = pairs.new_of(page).unwrap_or_else(after_those_turned).min(last);
    let resumed = (0..same_page).find(is_owed).unwrap_or(same_page);
    let done = (resumed..=last).filter(|new| pairs.old_of(*new).is_some_and(was_turned));
    play.sequences.pages_done = done.map(|new| new as u32).collect();
    play.turn_to_page(resumed as u32)
}

fn take_up_cutscene(sequences: &mut Sequences, room: &Room, saved: Option<&[Beat]>) {
    if sequences.cutscene(room).is_none()
        && let Some(playing) = sequences.cutscenes.front_mut()
    {
        match room.cutscenes.iter().find(|cutscene| saved == Some(&marks(cutscene))) {
            Some(renamed) => *playing = renamed.name.value.clone(),
            None => sequences.end_cutscene(),
        }
    }
    sequences.cutscenes.retain(|name| room.cutscenes.iter().any(|cutscene| *cutscene.name == *name));
    let Some(cutscene) = sequences.cutscene(room) else { return };
    let path = &cutscene.path;
    let was_at = sequences.tick;
    sequences.tick = was_at.min(path[path.len() - 1].tick);
    let new = marks(cutscene);
    let Some(old) = saved.filter(|old| *old != new) else { return };

    // At tick 0 not even the marks of that tick have been reached.
    let is_reached = |mark: u64, tick: u32| tick > 0 && mark <= u64::from(tick);
    let pairs = paired(old, &new);
    let was_passed =
        |o: usize| is_reached(old[o].label, was_at) || sequences.marks_done.contains(&(o as u32));
    let is_owed = |n: &usize| new[*n].deed.is_some() && pairs.old_of(*n).is_some_and(|o| !was_passed(o));
    let before_owed = (0..new.len()).find(is_owed).map(|owed| path[owed].tick.saturating_sub(1));
    let tick = sequences.tick.min(before_owed.unwrap_or(u32::MAX));
    let done = (0..new.len())
        .filter(|n| !is_reached(new[*n].label, tick) && pairs.old_of(*n).is_some_and(was_passed));
    sequences.marks_done = done.map(|n| n as u32).collect();
    sequences.tick = tick;
}
