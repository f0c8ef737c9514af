//! Reads an input file: on each line, a number of ticks and what is held during them.

mod recording;

use std::sync::Arc;

use embercast_screens::{Press, Screens};
use embercast_world::{Located, Problems, Source, Span, limits, slips, unknown};
use gameplay_api::{Angle, Fixed, Number};

use self::recording::Header;
pub use self::recording::Recorder;
use crate::input::OTHER_WORDS;
use crate::{Actions, Input, Mods, Rules};

/// The most ticks on one line: over a day of play.
pub(crate) const TICK_LIMIT: u32 = 10_000_000;

pub(crate) type Mistake = Located<String>;

/// The input for a run of ticks.
#[derive(Clone, Debug, Default)]
pub struct InputFile {
    lines: Vec<Line>,
    /// Each button that it names, as it is written. Only a game's screens can vouch for those.
    presses: Vec<Located<String>>,
    pub(crate) header: Header,
}

#[derive(Clone, Copy, Debug, Default)]
struct Line {
    ticks: u32,
    /// Its first tick's input, in which only what is written `+action` is pressed.
    input: Input,
    /// What is written `=action`: held, but never pressed.
    found: Actions,
}

impl InputFile {
    /// Reads a file, which may use the actions that these mods add, or finds every mistake in it.
    pub fn parse(source: &Arc<Source>, mods: &Mods) -> Result<Self, Problems> {
        let mut file = Self::default();
        let mistakes = file.append(source.text(), mods);
        file.header.source = Some(source.clone());
        // Without a mod, each use of an action that it adds would look like a mistake too.
        file.header.check_mods(mods)?;
        let mut problems = Problems::default();
        problems.extend(mistakes.into_iter().map(|found| source.problem(found.span, found.value)));
        problems.or(file)
    }

    /// Adds the lines of `text`, and gives what is wrong with them.
    pub(crate) fn append(&mut self, text: &str, mods: &Mods) -> Vec<Mistake> {
        let mut mistakes = Vec::new();
        for whole in text.split(['\n', '\r']) {
            if let Some(read) = self.header.read(Located { value: whole, span: span_in(text, whole) }) {
                mistakes.extend(read.err());
                continue;
            }
            let code = whole.split('#').next().unwrap_or_default();
            if let Some(comma) = comma_in_a_number(code) {
                mistakes.push(Mistake { value: slips::COMMA_IN_NUMBER.into(), span: span_in(text, comma) });
                continue;
            }
            for line in split_at_commas(code) {
                if mistakes.len() > limits::PROBLEMS {
                    return mistakes;
                }
                let words = line
                    .split(|c: char| c.is_whitespace() || c == ',' || c == ';')
                    .filter(|word| !word.is_empty());
                match read_line(
                    &mut words.map(|word| Located { value: word, span: span_in(text, word) }),
                    mods,
                    &mut self.presses,
                ) {
                    Ok(line) => self.lines.extend(line.filter(|line| line.ticks > 0)),
                    Err(mistake) => {
                        let slip = slips::in_line(slips::line_at(text, mistake.span.start));
                        mistakes.push(Mistake { value: slip.unwrap_or(mistake.value), ..mistake });
                    }
                }
            }
        }
        mistakes
    }

    /// The same for a game whose screens are known.
    pub(crate) fn append_for(&mut self, text: &str, rules: &Rules) -> Vec<Mistake> {
        let mut mistakes = self.append(text, &rules.mods);
        mistakes.extend(self.wrong_presses(&rules.screens));
        self.presses.clear();
        mistakes
    }

    /// Each press of a button that none of these screens has.
    fn wrong_presses(&self, screens: &Screens) -> impl Iterator<Item = Mistake> {
        let wrong = |press: &Located<String>| {
            Some(Mistake { value: screens.wrong_press(press)?, span: press.span.clone() })
        };
        self.presses.iter().filter_map(wrong)
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        self.lines.iter().map(|line| u64::from(line.ticks)).sum()
    }

    /// Each tick's input, in order.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + use<> {
        self.inputs_after(Actions::default())
    }

    /// The same, where these actions are down already.
    pub fn inputs_after(&self, mut held: Actions) -> impl Iterator<Item = Input> + use<> {
        self.lines.clone().into_iter().flat_map(move |Line { ticks, input, found }| {
            let new = input.held.without(std::mem::replace(&mut held, input.held)).without(found);
            let first = Input { pressed: input.pressed.and(new), ..input };
            let later = Input { pressed: Actions::default(), choice: None, button: None, ..first };
            (0..ticks).map(move |tick| if tick == 0 { first } else { later })
        })
    }
}

/// The first comma that may be a decimal one, or may mark thousands. One between a stick's two numbers is neither.
fn comma_in_a_number(line: &str) -> Option<&str> {
    let is_in_number = |at: &usize| {
        let before = line[..*at].trim_end_matches(|c: char| c.is_ascii_digit() || "+-.".contains(c));
        let verb = before.trim_end().rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        !before.ends_with(char::is_alphabetic) && !verb.eq_ignore_ascii_case("move")
    };
    slips::commas_in_numbers(line).find(is_in_number).map(|at| &line[at..=at])
}

/// A comma or a semicolon before a number of ticks and an action ends a line too: `30 forward, 1 jump`.
fn split_at_commas(line: &str) -> impl Iterator<Item = &str> {
    let starts_line = |rest: &str| {
        let action = rest.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
        action.len() < rest.trim_start().len() && action.trim_start().starts_with(char::is_alphabetic)
    };
    let ends =
        line.match_indices([',', ';']).map(|(at, _)| at).filter(move |at| starts_line(&line[at + 1..]));
    ends.chain([line.len()]).scan(0, |start, end| Some(&line[std::mem::replace(start, end)..end]))
}

/// Where `part`, a slice of `text`, lies in it.
fn span_in(text: &str, part: &str) -> Span {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

fn read_line<'a>(
    words: &mut impl Iterator<Item = Located<&'a str>>,
    mods: &Mods,
    presses: &mut Vec<Located<String>>,
) -> Result<Option<Line>, Mistake> {
    let Some(first) = words.next() else { return Ok(None) };
    let ticks = whole(&first, 0..=TICK_LIMIT).ok_or_else(|| Mistake {
        value: format!(
            "a line starts with its number of ticks, up to {TICK_LIMIT}, as in `60 forward`; not `{}`",
            *first
        ),
        span: first.span,
    })?;
    let mut input = Input::default();
    let mut found = Actions::default();
    let mut given = [false; OTHER_WORDS.len()];
    while let Some(word) = words.next() {
        let needs = |what: &str| Mistake {
            value: format!("`{}` needs {what} after it", *word),
            span: word.span.clone(),
        };
        let mut number = |most: i32| {
            let number = Number::parse(words.next()?.trim_end_matches('°'))?.fixed();
            (number.abs() <= Fixed::from_int(most)).then_some(number)
        };
        let lower = word.to_lowercase();
        if let Some(place) = OTHER_WORDS.iter().position(|known| *known == lower && lower != "wait")
            && std::mem::replace(&mut given[place], true)
        {
            let value = format!("`{lower}` is on this line twice; give the second a line of its own");
            return Err(Mistake { value, span: word.span });
        }
        match lower.as_str() {
            "wait" => {}
            number if Number::parse(number).is_some() => {
                let value =
                    "expected an action; a number of ticks starts a new line, or follows a comma".into();
                return Err(Mistake { value, span: word.span });
            }
            "turn" => input.turn = Angle::from_degrees(number(3600).ok_or_else(|| needs("degrees a tick"))?),
            "look" => {
                input.look =
                    Angle::from_degrees(number(180).ok_or_else(|| needs("degrees a tick, up to 180,"))?)
            }
            "move" => {
                let stick = number(1).zip(number(1));
                let (aside, ahead) =
                    stick.ok_or_else(|| needs("two numbers from -1 to 1, right and forward,"))?;
                input.aside = aside;
                input.ahead = ahead;
            }
            "choose" => {
                let chosen = words.next();
                input.choice =
                    chosen.as_ref().and_then(|it| whole(it, 1..=u8::MAX.into())).map(|it| it as u8);
                input.button = chosen.as_ref().and_then(|it| Press::parse(it));
                let named = chosen.filter(|_| input.button.is_some());
                presses.extend(named.map(|it| Located { value: it.value.to_owned(), span: it.span }));
                if input.choice.is_none() && input.button.is_none() {
                    return Err(needs("a choice's number, from 1, or a button's name"));
                }
            }
            marked => {
                let name = marked.strip_prefix(['+', '=']).unwrap_or(marked);
                let Some((_, action)) = mods.actions().find(|(known, _)| *known == name) else {
                    let known = mods.actions().map(|(known, _)| known).chain(OTHER_WORDS);
                    return Err(Mistake { value: unknown("action", &word, known), span: word.span });
                };
                match marked.chars().next() {
                    Some('+') => input.pressed = input.pressed.with(action),
                    Some('=') => (input.held, found) = (input.held.with(action), found.with(action)),
                    _ => input.held = input.held.with(action),
                }
            }
        }
    }
    Ok(Some(Line { ticks, input, found }))
}

fn whole(word: &str, range: std::ops::RangeInclusive<u32>) -> Option<u32> {
    let number = Number::parse(word).filter(|number| Number::from_int(number.whole()) == *number)?;
    u32::try_from(number.whole()).ok().filter(|whole| range.contains(whole))
}
