//! Recordings: input files that also say how their game began, and what its hash was along the way.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Arc;

use embercast_world::{Located, Problem, Source};
use gameplay_api::{Angle, Fixed};

use super::{Mistake, TICK_LIMIT};
use crate::digest::checkpoint;
use crate::{Actions, Input, InputFile, Mods, Rules, Sim, Start};

/// The newest version of the format.
const FORMAT: u32 = 1;
/// The version of Embercast that this is.
const ENGINE: &str = env!("CARGO_PKG_VERSION");
/// Ticks from one hash to the next.
const HASH_EVERY: u64 = 60;

/// The lines of an input file that start with a word, and not with a number of ticks.
#[derive(Clone, Debug, Default)]
pub(crate) struct Header {
    pub(crate) source: Option<Arc<Source>>,
    engine: Option<String>,
    game: Option<Located<String>>,
    start: Start,
    /// Each one's id, and its version if that is given.
    mods: BTreeMap<String, Located<Option<String>>>,
    hashes: BTreeMap<u64, Located<u64>>,
}

/// The next word, or text in quotes with JSON's escapes, and what is left after it.
fn next_value(text: &str) -> Option<(String, &str)> {
    let text = text.trim_start();
    if text.starts_with('"') {
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<String>();
        return Some((values.next()?.ok()?, &text[values.byte_offset()..]));
    }
    let (word, rest) =
        text.split_at(text.find(|c: char| c.is_whitespace() || c == '#').unwrap_or(text.len()));
    (!word.is_empty()).then(|| (word.to_owned(), rest))
}

impl Header {
    /// Takes a line, if it is one of a header's.
    pub(crate) fn read(&mut self, line: Located<&str>) -> Option<Result<(), Mistake>> {
        let (word, rest) = next_value(line.value)?;
        let (value, rest) = next_value(rest).unzip();
        let here = |value: String| Located { value, span: line.span.clone() };
        let (read, example) = match word.to_lowercase().as_str() {
            "format" => match value.and_then(|value| value.parse::<u32>().ok()) {
                Some(format) if format > FORMAT => {
                    let message =
                        format!("this has format {format}; this version of Embercast reads up to {FORMAT}");
                    return Some(Err(here(message)));
                }
                format => (format.map(drop), "format 1"),
            },
            "engine" => (value.map(|version| self.engine = Some(version)), "engine \"0.1.0\""),
            "game" => (value.map(|game| self.game = Some(here(game))), "game \"my-game\""),
            "room" => (value.map(|room| self.start.room = Some(room)), "room \"cellar\""),
            "seed" => (value.and_then(|seed| seed.parse().ok()).map(|seed| self.start.seed = seed), "seed 7"),
            "skill" => (value.and_then(|it| it.parse().ok()).map(|it| self.start.skill = it), "skill medium"),
            "mod" => {
                let version = rest.and_then(next_value).map(|(version, _)| version);
                let keep =
                    |id| drop(self.mods.insert(id, Located { value: version, span: line.span.clone() }));
                (value.map(keep), "mod \"base\" \"1.0.0\"")
            }
            "hash" => {
                let hash =
                    rest.and_then(next_value).and_then(|(hash, _)| u64::from_str_radix(&hash, 16).ok());
                let both = value.and_then(|tick| tick.parse().ok()).zip(hash);
                let keep = |(tick, value)| {
                    self.hashes.insert(tick, Located { value, span: line.span.clone() });
                };
                (both.map(keep), "hash 60 0123456789abcdef")
            }
            _ => return None,
        };
        let mut extra = std::iter::successors(rest.and_then(next_value), |(_, rest)| next_value(rest));
        let read = read.filter(|()| extra.nth(example.split(' ').count() - 2).is_none());
        Some(read.ok_or_else(|| here(format!("this line should be like `{example}`"))))
    }

    pub(crate) fn start(&self) -> &Start {
        &self.start
    }

    fn problem(&self, span: &embercast_world::Span, message: String) -> Problem {
        match &self.source {
            Some(source) => source.problem(span.clone(), message),
            None => Problem::in_file("the input", message),
        }
    }

    pub(crate) fn check_mods(&self, mods: &Mods) -> Result<(), Problem> {
        let missing = mods.missing(self.mods.keys().map(String::as_str));
        let first = self.mods.iter().find(|(id, _)| mods.missing([id.as_str()]).is_some());
        missing
            .zip(first)
            .map_or(Ok(()), |(why, (_, line))| Err(self.problem(&line.span, format!("this recording {why}"))))
    }

    /// Which of the engine and the mods have other versions now than it was made with.
    fn changes(&self, mods: &Mods) -> Vec<String> {
        let of_mods = mods.list().iter().filter_map(|loaded| {
            Some((
                format!("`{}`", loaded.id),
                self.mods.get(&loaded.id)?.as_deref()?,
                loaded.version.as_str(),
            ))
        });
        let of_engine = self.engine.as_deref().map(|then| ("Embercast".to_owned(), then, ENGINE));
        let changed = of_engine.into_iter().chain(of_mods).filter(|(_, then, now)| then != now);
        changed.map(|(what, then, now)| format!("{what} {then} (now {now})")).collect()
    }
}

impl Mods {
    /// What a save or a recording that was made with the mods `needed` lacks here, if anything.
    pub fn missing<'a>(&self, needed: impl IntoIterator<Item = &'a str>) -> Option<String> {
        let absent = needed.into_iter().filter(|id| self.list().iter().all(|loaded| loaded.id != *id));
        let absent: Vec<String> = absent.map(|id| format!("`{id}`")).collect();
        let what = if absent.len() == 1 { "a mod that is" } else { "mods that are" };
        (!absent.is_empty()).then(|| format!("needs {what} not loaded: {}", absent.join(", ")))
    }
}

impl InputFile {
    /// How its game begins, unless it was recorded in a game that has another id.
    pub fn start(&self, game: &str) -> Result<&Start, Problem> {
        match self.header.game.as_ref().filter(|own| own.value != game) {
            Some(own) => {
                let message = format!("this is a recording of the game `{}`, not of `{game}`", own.value);
                Err(self.header.problem(&own.span, message))
            }
            None => Ok(&self.header.start),
        }
    }

    /// Checks a game that has played so many of its ticks against the hash that it has for then, if any.
    /// Before the first tick, it also checks that the game has each button that it names.
    pub fn verify(&self, played: u64, sim: &Sim) -> Result<(), Problem> {
        if played == 0
            && let Some(wrong) = self.wrong_presses(sim.stage().rules().screens()).next()
        {
            return Err(self.header.problem(&wrong.span, wrong.value));
        }
        let hashes = &self.header.hashes;
        let Some(wanted) = hashes.get(&played).filter(|wanted| wanted.value != checkpoint(sim)) else {
            return Ok(());
        };
        let since = match hashes.range(..played).next_back() {
            Some((tick, _)) => format!("it was in step at tick {tick}"),
            None => "the game or its mods have changed".into(),
        };
        let made_with = match self.header.changes(sim.stage().rules().mods()).join(", ") {
            none if none.is_empty() => none,
            changes => format!(". It was made with {changes}; without its `hash` lines it plays unchecked"),
        };
        let message = format!("the recording is out of step at tick {played}; {since}{made_with}");
        Err(self.header.problem(&wanted.span, message))
    }
}

/// Writes down a game as it is played.
#[derive(Clone, Debug)]
pub struct Recorder {
    text: String,
    /// The line that is still growing: its ticks, and its first tick's input.
    line: Option<(u32, Input)>,
    /// What the line before that held.
    held: Actions,
    played: u64,
}

impl Recorder {
    /// How every recording starts.
    pub const SIGNATURE: &str = "# Embercast recording";

    /// Starts on a game, with this id, that has had no tick yet.
    pub fn new(game: &str, start: &Start, sim: &Sim) -> Self {
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        let game = quoted(game);
        let room = quoted(&sim.stage().room().id);
        let skill = start.skill.name();
        let mut text = format!(
            "{}\nformat {FORMAT}\nengine \"{ENGINE}\"\ngame {game}\nroom {room}\nseed {}\nskill {skill}\n",
            Self::SIGNATURE,
            start.seed
        );
        for loaded in sim.stage().rules().mods().list() {
            _ = writeln!(text, "mod {} {}", quoted(&loaded.id), quoted(&loaded.version));
        }
        let mut recorder = Self { text, line: None, held: Actions::default(), played: 0 };
        recorder.note_hash(sim);
        recorder
    }

    /// Notes the input of the tick that `sim` has just run.
    pub fn add(&mut self, input: &Input, sim: &Sim) {
        let goes_on = |first: &Input| {
            *input == Input { pressed: Actions::default(), choice: None, button: None, ..*first }
        };
        match &mut self.line {
            Some((ticks, first)) if goes_on(first) && *ticks < TICK_LIMIT => *ticks += 1,
            _ => {
                self.end_line(sim.stage().rules());
                self.line = Some((1, *input));
            }
        }
        self.played += 1;
        if self.played.is_multiple_of(HASH_EVERY) {
            self.note_hash(sim);
        }
    }

    /// The file, up to the present state of `sim`.
    pub fn text(&self, sim: &Sim) -> String {
        let mut whole = self.clone();
        if whole.line.is_some() {
            whole.note_hash(sim);
        }
        whole.text
    }

    fn note_hash(&mut self, sim: &Sim) {
        self.end_line(sim.stage().rules());
        _ = writeln!(self.text, "hash {} {:016x}", self.played, checkpoint(sim));
    }

    fn end_line(&mut self, rules: &Rules) {
        let Some((ticks, input)) = self.line.take() else { return };
        let before = std::mem::replace(&mut self.held, input.held);
        let mut words = Vec::new();
        for (word, action) in rules.mods().actions() {
            let held = input.held.has(action);
            let pressed = input.pressed.has(action);
            let new = held && !before.has(action);
            words.extend(held.then(|| format!("{}{word}", if new && !pressed { "=" } else { "" })));
            words.extend((pressed && !new).then(|| format!("+{word}")));
        }
        for (word, angle) in [("turn", input.turn), ("look", input.look)] {
            words.extend((angle != Angle::EAST).then(|| format!("{word} {}", exact(angle.signed_degrees()))));
        }
        let stick = [input.aside, input.ahead].map(|part| part.limit(Fixed::ONE));
        words.extend(
            (stick != [Fixed::ZERO; 2]).then(|| format!("move {} {}", exact(stick[0]), exact(stick[1]))),
        );
        words.extend(input.choice.filter(|choice| *choice > 0).map(|choice| format!("choose {choice}")));
        words.extend(
            input
                .button
                .map(|press| format!("choose {}", press.written(|name| rules.screens().spelling(name)))),
        );
        _ = writeln!(self.text, "{ticks} {}", if words.is_empty() { "wait".into() } else { words.join(" ") });
    }
}

/// With enough decimals to be read back as the very same number.
fn exact(number: Fixed) -> String {
    let millionths = (u64::from(number.0.unsigned_abs()) * 1_000_000) >> Fixed::FRACTION_BITS;
    let text = format!(
        "{}{}.{:06}",
        if number.0 < 0 { "-" } else { "" },
        millionths / 1_000_000,
        millionths % 1_000_000
    );
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}
