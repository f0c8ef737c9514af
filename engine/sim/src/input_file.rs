//! Reads an input file: on each line, a number of ticks and what is held during them.

use std::sync::Arc;

use embercast_world::{Located, Problems, Source, Span, unknown};
use gameplay_api::{Angle, Fixed, Number};

use crate::{Action, Actions, Input};

/// The most ticks on one line: over a day of play.
const TICK_LIMIT: u32 = 10_000_000;

type Mistake = Located<String>;

/// The input for a run of ticks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InputFile {
    /// Each line's length in ticks, and its first tick's input.
    lines: Vec<(u32, Input)>,
}

impl InputFile {
    /// Reads a file, or finds every mistake in it.
    pub fn parse(source: &Arc<Source>) -> Result<Self, Problems> {
        let (mut file, mut problems) = (Self::default(), Problems::default());
        problems.extend(
            file.append(source.text()).into_iter().map(|found| source.problem(found.span, found.value)),
        );
        problems.or(file)
    }

    /// Adds the lines of `text`, and gives what is wrong with them.
    pub(crate) fn append(&mut self, text: &str) -> Vec<Mistake> {
        let mut mistakes = Vec::new();
        let lines = text.split(['\n', '\r']).filter_map(|line| line.split('#').next());
        for line in lines.flat_map(split_at_commas) {
            let words = line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
            match read_line(&mut words.map(|word| Located { value: word, span: span_in(text, word) })) {
                Ok(Some((ticks, input))) if ticks > 0 => {
                    let before = self.lines.last().map_or(Actions::default(), |(_, before)| before.held);
                    self.lines.push((ticks, Input { pressed: input.held.without(before), ..input }));
                }
                Ok(_) => {}
                Err(mistake) => mistakes.push(mistake),
            }
        }
        mistakes
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        self.lines.iter().map(|(ticks, _)| u64::from(*ticks)).sum()
    }

    /// Each tick's input, in order.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.lines.iter().flat_map(|&(ticks, first)| {
            let later = Input { pressed: Actions::default(), choice: None, ..first };
            (0..ticks).map(move |tick| if tick == 0 { first } else { later })
        })
    }
}

/// A comma before a number of ticks and an action ends a line too: `30 forward, 1 jump`.
fn split_at_commas(line: &str) -> impl Iterator<Item = &str> {
    let starts_line = |rest: &str| {
        let action = rest.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
        action.len() < rest.trim_start().len() && action.trim_start().starts_with(char::is_alphabetic)
    };
    let ends = line.match_indices(',').map(|(at, _)| at).filter(move |at| starts_line(&line[at + 1..]));
    ends.chain([line.len()]).scan(0, |start, end| Some(&line[std::mem::replace(start, end)..end]))
}

/// Where `part`, a slice of `text`, lies in it.
fn span_in(text: &str, part: &str) -> Span {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

fn read_line<'a>(
    words: &mut impl Iterator<Item = Located<&'a str>>,
) -> Result<Option<(u32, Input)>, Mistake> {
    let Some(first) = words.next() else { return Ok(None) };
    let ticks = whole(&first, 0..=TICK_LIMIT).ok_or_else(|| Mistake {
        value: format!(
            "a line starts with its number of ticks, up to {TICK_LIMIT}, as in `60 forward`; not `{}`",
            *first
        ),
        span: first.span,
    })?;
    let mut input = Input::default();
    while let Some(word) = words.next() {
        let needs = |what: &str| Mistake {
            value: format!("`{}` needs {what} after it", *word),
            span: word.span.clone(),
        };
        let mut number = |most: i32| {
            let number = Number::parse(&words.next()?)?.fixed();
            (number.abs() <= Fixed::from_int(most)).then_some(number)
        };
        match word.to_lowercase().as_str() {
            "wait" => {}
            "turn" => input.turn = Angle::from_degrees(number(3600).ok_or_else(|| needs("degrees a tick"))?),
            "look" => {
                input.look =
                    Angle::from_degrees(number(179).ok_or_else(|| needs("degrees a tick, under 180,"))?)
            }
            "move" => {
                let stick = number(1).zip(number(1));
                (input.aside, input.ahead) =
                    stick.ok_or_else(|| needs("two numbers from -1 to 1, right and forward,"))?;
            }
            "choose" => {
                let choice = words.next().and_then(|choice| whole(&choice, 1..=u8::MAX.into()));
                input.choice = Some(choice.ok_or_else(|| needs("a choice's number, from 1,"))? as u8);
            }
            name => {
                let Some(&(_, action)) = Action::ALL.iter().find(|(known, _)| *known == name) else {
                    let known = Action::ALL
                        .iter()
                        .map(|(known, _)| *known)
                        .chain(["wait", "turn", "look", "move", "choose"]);
                    return Err(Mistake { value: unknown("action", &word, known), span: word.span });
                };
                input.held = input.held.with(action);
            }
        }
    }
    Ok(Some((ticks, input)))
}

fn whole(word: &str, range: std::ops::RangeInclusive<u32>) -> Option<u32> {
    let number = Number::parse(word).filter(|number| Number::from_int(number.whole()) == *number)?;
    u32::try_from(number.whole()).ok().filter(|whole| range.contains(whole))
}
