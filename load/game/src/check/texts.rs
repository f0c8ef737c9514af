//! Gathers every text that a player can see.

use std::collections::BTreeSet;
use std::sync::Arc;

use embercast_files::Project;
use embercast_sim::{Mention, Mentioned, Rules, ScreenText, Stage, Survey};
use embercast_words::{Phrase, Phrases};
use embercast_world::{Cutscene, Dialogue, Problems, Source, Span, Value, Var};

use crate::loading::Game;
use crate::store::settings::{Control, SPECS, Settings, Spec};

/// How far a file is searched for a text whose place was not kept.
const SEARCHED_BYTES: usize = 64 << 10;

/// The texts so far, the project's own first.
#[derive(Default)]
pub(super) struct Texts {
    of_rooms: Phrases,
    of_rules: Phrases,
    /// What is made from names: titles, and sounds' captions.
    made_up: BTreeSet<String>,
    /// Rooms mostly share theirs.
    last_rules: Option<Arc<Rules>>,
}

/// A text, at the first place from byte `from` on that has it as it reads. If there is none, it is at `from`.
fn found_in(source: &Arc<Source>, from: usize, text: &str) -> Phrase {
    let searched = &source.text()[from..source.text().floor_char_boundary(from + SEARCHED_BYTES)];
    let line = text.lines().next().unwrap_or_default();
    let span = searched.find(line).map_or(from..from, |at| from + at..from + at + line.len());
    Phrase::new(text).at(source, span)
}

fn of_script(phrase: &embercast_sim::Phrase) -> Phrase {
    Phrase::new(phrase.text.as_str()).at(&phrase.source, phrase.text.span.clone()).counting(phrase.counts)
}

fn of_sequences<'a>(
    source: &Arc<Source>,
    dialogues: impl IntoIterator<Item = &'a Dialogue>,
    cutscenes: impl IntoIterator<Item = &'a Cutscene>,
) -> Vec<Phrase> {
    let mut phrases = Vec::new();
    for dialogue in dialogues {
        let lines = dialogue.pages.iter().chain(&dialogue.choices);
        let texts = lines.flat_map(|line| line.speaker.iter().chain([&line.text]));
        phrases.extend(texts.map(|text| found_in(source, dialogue.name.span.start, text)));
    }
    for cutscene in cutscenes {
        let captions = cutscene.path.iter().filter_map(|mark| mark.caption.as_ref());
        phrases.extend(captions.map(|text| found_in(source, cutscene.name.span.start, text)));
    }
    phrases
}

/// A variable's text, unless it looks like the name of something.
fn prose(var: &Var) -> Option<(&str, &Span)> {
    let Value::Text(text) = &var.value.value else { return None };
    let is_name = text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' | b':'));
    (!is_name || *var.name == "title").then_some((text, &var.value.span))
}

fn of_project(project: &Project, source: &Arc<Source>) -> Vec<Phrase> {
    let rules = &project.rules;
    let mut phrases = vec![found_in(source, 0, &project.title)];
    let tunings = rules.tables.iter().flat_map(|table| &table.tunings);
    let vars = rules.player.iter().chain(tunings.flat_map(|tuning| tuning.vars.iter().flatten()));
    let titles = rules.titles.iter().map(|(_, title)| (title.as_str(), &title.span));
    let written = titles.chain(vars.filter_map(prose));
    phrases.extend(written.map(|(text, span)| Phrase::new(text).at(source, span.clone())));
    phrases.extend(of_sequences(source, &rules.sequences.dialogues, &rules.sequences.cutscenes));
    phrases
}

impl Texts {
    pub(super) fn add_room(&mut self, stage: &Stage, survey: &Survey) {
        let room = stage.room();
        self.of_rooms.extend([found_in(&room.source, 0, &room.shown_title())]);
        let legend = || stage.legend_in_use();
        let cells = room.grid.palette().iter().chain(legend().map(|entry| &entry.cell));
        let entities = room.entities.iter().chain(legend().filter_map(|entry| entry.entity.as_ref()));
        let things =
            cells.map(|cell| (&cell.title, &cell.vars)).chain(entities.map(|it| (&it.title, &it.vars)));
        // A legend's entry is in each cell that has its mark.
        let mut seen = BTreeSet::new();
        for (title, vars) in things {
            let title = title.iter().map(|title| (title.as_str(), &title.span));
            let written =
                title.chain(vars.iter().filter_map(prose)).filter(|(_, span)| seen.insert(span.start));
            self.of_rooms
                .extend(written.map(|(text, span)| Phrase::new(text).at(&room.source, span.clone())));
        }
        self.made_up.extend(stage.made_up_titles(&survey.key_names));
        self.add_captions(stage.mentions());
        let dialogues = room.dialogues.iter().filter(|it| !it.wiring.of_game);
        let cutscenes = room.cutscenes.iter().filter(|it| !it.wiring.of_game);
        self.of_rooms.extend(of_sequences(&room.source, dialogues, cutscenes));
        self.of_rooms.extend(stage.phrases().iter().map(of_script));
        let rules = stage.rules();
        if self.last_rules.replace(rules.clone()).is_none_or(|last| !Arc::ptr_eq(&last, rules)) {
            self.add_rules(rules);
        }
    }

    fn add_rules(&mut self, rules: &Rules) {
        self.of_rules.extend(rules.phrases().iter().map(of_script));
        self.add_captions(rules.mentions());
        let of_screen = |it: &ScreenText| Phrase {
            plural: it.plural.clone(),
            ..Phrase::new(it.text.as_str()).at(&it.source, it.text.span.clone())
        };
        self.of_rules.extend(rules.screens().texts.iter().map(of_screen));
    }

    fn add_captions(&mut self, mentions: &[Mention]) {
        let sounds = mentions.iter().filter(|mention| mention.what == Mentioned::Sound);
        self.made_up.extend(sounds.map(|sound| sound.name.replace('_', " ")));
    }

    /// With those of the game as a whole, of its mods' libraries and of the engine.
    pub(super) fn finish(self, game: &Game, problems: &mut Problems) -> Phrases {
        let project = game.project();
        let mut phrases = Phrases::default();
        phrases.extend(project.source.iter().flat_map(|source| of_project(project, source)));
        phrases.extend(self.of_rooms);
        phrases.extend(self.of_rules);
        phrases.extend(self.made_up.into_iter().map(Phrase::new));
        phrases.extend(game.languages().library_texts(problems));
        phrases.extend(SPECS.iter().flat_map(|spec| [spec.label, spec.help]).map(Phrase::new));
        phrases.extend(SPECS.iter().filter_map(|spec| spec.setting.heading()).map(Phrase::new));
        phrases.extend(SPECS.iter().flat_map(Spec::named_values).map(Phrase::new));
        phrases.extend(Settings::of_game(game).bindings().iter().map(|binding| Phrase::new(&binding.label)));
        phrases.extend(Control::worded_labels().map(Phrase::new));
        phrases
    }
}
