//! Finds what a `do` opens, so that a gate which an update adds to a spent trigger is not shut for good.

use std::collections::BTreeSet;

use embercast_script::{Mention, Mentioned};
use embercast_world::{Room, Wiring};

use crate::Stage;

/// The names that these `do`s say `open` of, themselves or by way of cutscenes and dialogues.
pub(super) fn opened_by<'a>(stage: &'a Stage, mut waiting: Vec<&'a Wiring>) -> BTreeSet<&'a str> {
    let room = &*stage.room;
    let mut mentions: Vec<&Mention> = stage.mentions().iter().collect();
    mentions.sort_by_key(|mention| mention.name.span.start);
    let mut opened = BTreeSet::new();
    let mut followed = BTreeSet::new();
    while let Some(wiring) = waiting.pop() {
        for text in wiring.actions.iter().filter(|text| followed.insert(text.span.start)) {
            let first = mentions.partition_point(|mention| mention.name.span.start < text.span.start);
            for mention in mentions[first..].iter().take_while(|it| it.name.span.start < text.span.end) {
                if mention.what == Mentioned::Receiver && is_argument_of_open(mention) {
                    opened.insert(mention.name.as_str());
                }
                waiting.extend(wirings_of(room, mention));
            }
        }
    }
    opened
}

fn is_argument_of_open(mention: &Mention) -> bool {
    let before = mention.source.text().get(..mention.name.span.start).unwrap_or_default();
    let call = before.trim_end().strip_suffix('(').unwrap_or_default().trim_end();
    call.rsplit(|c: char| !c.is_alphanumeric() && c != '_')
        .next()
        .is_some_and(|word| word.eq_ignore_ascii_case("open"))
}

/// All the wiring of the cutscene or the dialogue that is mentioned, if it is either.
fn wirings_of<'a>(room: &'a Room, mention: &Mention) -> Vec<&'a Wiring> {
    let is_meant = |what: Mentioned, name: &str| mention.what == what && name == *mention.name;
    let mut wirings = Vec::new();
    for cutscene in room.cutscenes.iter().filter(|it| is_meant(Mentioned::Cutscene, &it.name)) {
        wirings.extend(cutscene.path.iter().map(|mark| &mark.wiring).chain([&cutscene.wiring]));
    }
    for dialogue in room.dialogues.iter().filter(|it| is_meant(Mentioned::Dialogue, &it.name)) {
        let lines = dialogue.pages.iter().chain(&dialogue.choices);
        wirings.extend(lines.map(|line| &line.wiring).chain([&dialogue.wiring]));
    }
    wirings
}
