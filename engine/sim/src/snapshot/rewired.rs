//! Finds the wiring that works something which an update has added.
//!
//! If a trigger that is spent stayed so, the new gate that it opens would be shut for good.

use std::collections::BTreeSet;

use embercast_script::{Mention, Mentioned};
use embercast_world::Wiring;

use crate::Stage;

/// What a room's wiring names that is new, or that leads to something new.
pub(super) struct NewWiring<'a> {
    /// In the order of the file.
    mentions: Vec<&'a Mention>,
    receivers: BTreeSet<&'a str>,
    cutscenes: BTreeSet<&'a str>,
    dialogues: BTreeSet<&'a str>,
}

impl<'a> NewWiring<'a> {
    /// `known` are the names of the room's entities and cells that a snapshot knows.
    pub(super) fn find(stage: &'a Stage, known: &BTreeSet<&str>) -> Self {
        let room = &*stage.room;
        let mut receivers = Mentioned::Receiver.names_in(room).unwrap_or_default();
        receivers.retain(|name| !known.contains(name));
        let mut mentions: Vec<&Mention> = stage.mentions().iter().collect();
        mentions.sort_by_key(|mention| mention.name.span.start);
        let mut new = Self { mentions, receivers, cutscenes: BTreeSet::new(), dialogues: BTreeSet::new() };
        let mut found = !new.receivers.is_empty();
        while found {
            found = false;
            for cutscene in &room.cutscenes {
                let mut wirings = cutscene.path.iter().map(|mark| &mark.wiring).chain([&cutscene.wiring]);
                found |= wirings.any(|it| new.is_worked_by(it)) && new.cutscenes.insert(&cutscene.name);
            }
            for dialogue in &room.dialogues {
                let lines = dialogue.pages.iter().chain(&dialogue.choices);
                let mut wirings = lines.map(|line| &line.wiring).chain([&dialogue.wiring]);
                found |= wirings.any(|it| new.is_worked_by(it)) && new.dialogues.insert(&dialogue.name);
            }
        }
        new
    }

    /// Whether a `do` works something new, itself or by way of a cutscene or a dialogue.
    pub(super) fn is_worked_by(&self, wiring: &Wiring) -> bool {
        let is_new = |mention: &&Mention| match mention.what {
            Mentioned::Receiver => self.receivers.contains(mention.name.as_str()),
            Mentioned::Cutscene => self.cutscenes.contains(mention.name.as_str()),
            Mentioned::Dialogue => self.dialogues.contains(mention.name.as_str()),
            _ => false,
        };
        wiring.actions.iter().any(|text| {
            let first = self.mentions.partition_point(|mention| mention.name.span.start < text.span.start);
            let mut within =
                self.mentions[first..].iter().take_while(|it| it.name.span.start < text.span.end);
            within.any(is_new)
        })
    }
}
