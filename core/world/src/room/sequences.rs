//! What a room makes happen: its cutscenes and its dialogue.

use std::collections::HashSet;

use gameplay_api::{Angle, Fixed, Vec3};

use super::place::Place;
use crate::reader::{Item, Table};
use crate::schema::things::{STOREY, Z};
use crate::schema::{Holds, sequences as key};
use crate::units::{from_degrees, from_number};
use crate::{Grid, Name, Wiring, limits};

/// A camera's flight.
#[derive(Clone, Debug, PartialEq)]
pub struct Cutscene {
    /// What actions call it.
    pub name: Name,
    /// At least one, in the order of their ticks.
    pub path: Vec<Mark>,
    /// Whether the camera curves through its marks, and does not go straight from one to the next.
    pub smooth: bool,
    /// Whether the player stays where he was, even if he would fit where the camera ends.
    pub stay: bool,
    /// Whether its places and directions count from the player's: x ahead of him, and y to his right.
    pub from_player: bool,
    /// Whether it plays, and what is done at its end.
    pub wiring: Wiring,
}

/// Where a cutscene's camera is at one tick, and what happens there.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    /// From the start of the cutscene.
    pub tick: u32,
    /// Where the feet would be: the camera is at the player's eye height above.
    pub at: Vec3,
    /// The storey that it names. In a cutscene of the game's, `at` counts from there until a room takes that.
    pub storey: usize,
    /// Whether that was given no height, and so is on the floor.
    pub is_on_floor: bool,
    /// The way that it looks.
    pub facing: Angle,
    /// How far it looks up.
    pub pitch: Angle,
    /// How dark the picture is, from 0 to 1.
    pub fade: Fixed,
    /// What shows from here until the next mark.
    pub caption: Option<String>,
    /// What is heard here.
    pub sound: Option<Name>,
    /// What is done here, or on a skip.
    pub wiring: Wiring,
}

/// Pages of text, and then perhaps a choice.
#[derive(Clone, Debug, PartialEq)]
pub struct Dialogue {
    /// What actions call it.
    pub name: Name,
    /// At least one.
    pub pages: Vec<Line>,
    /// What the last page offers.
    pub choices: Vec<Line>,
    /// Whether it opens, and what is done when it closes.
    pub wiring: Wiring,
}

/// A page or a choice.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// Who says it.
    pub speaker: Option<String>,
    /// The words.
    pub text: String,
    /// Whether it shows, and what is done on leaving the page or taking the choice.
    pub wiring: Wiring,
}

/// Reads the tables under `key`, such as `[cutscene.arrive]`.
pub(super) fn read_named<T>(
    top: &mut Table<'_>,
    key: &'static str,
    mut read: impl FnMut(Name, &mut Table<'_>) -> Option<T>,
) -> Vec<T> {
    let mut names = HashSet::new();
    let entry = |item: Item<'_>| {
        let name = item.key_name();
        if !names.insert(name.value.clone()) {
            return item.refuse_at(name.span, format!("{key} `{}` is given twice", name.value));
        }
        if !item.raw().is_table() {
            return item.refuse_at(name.span, format!("a {key} needs a name; write `[{key}.NAME]`"));
        }
        item.table(|keys| read(name, keys))
    };
    top.get(key).into_iter().flat_map(Item::entries).filter_map(entry).collect()
}

/// Whose a cutscene is.
#[derive(Clone, Copy)]
pub(super) enum Home<'a> {
    /// A room's, with its grid unless that is wrong.
    Room(Option<&'a Grid>),
    Game,
}

impl Cutscene {
    pub(super) fn read(name: Name, keys: &mut Table<'_>, home: Home<'_>) -> Option<Self> {
        let smooth = key::SMOOTH.value(keys);
        let stay = key::STAY.value(keys);
        let wiring = Wiring::read(keys);
        let written = keys.need(key::PATH.name, "a cutscene")?;
        let mut path: Vec<Mark> = Vec::new();
        let mut from_player = false;
        for item in written.list() {
            path.extend(item.table(|keys| {
                from_player |= path.is_empty() && matches!(home, Home::Game) && !keys.has(key::AT.name);
                Mark::read(keys, path.last(), home)
            }));
        }
        if written.list().len() == 0 {
            return written.expected("a list of marks, such as `[{ tick = 0, at = [2.5, 1.5] }]`");
        }
        (!path.is_empty()).then_some(Self {
            name,
            path,
            smooth,
            stay: stay || from_player,
            from_player,
            wiring,
        })
    }
}

impl Mark {
    /// Its place and its direction are the last mark's, unless it has its own.
    fn read(keys: &mut Table<'_>, last: Option<&Self>, home: Home<'_>) -> Option<Self> {
        let facing = key::FACING.written(keys).or(last.map(|last| last.facing));
        let pitch = from_degrees(key::LOOK.value(keys));
        let fade = from_number(key::FADE.value(keys));
        let caption = key::CAPTION.written(keys).map(|caption| caption.value);
        let sound = key::SOUND.written(keys);
        let wiring = Wiring::read(keys);
        const OWNER: &str = "a cutscene's mark";
        let placed = |place: Place| (place.height().is_none(), place.storey, place.feet());
        let has_place = keys.has(key::AT.name) || keys.has(Z.name) || keys.has(STOREY.name);
        let place = match (last.filter(|_| !has_place), home) {
            (Some(last), _) => Some((last.is_on_floor, last.storey, last.at)),
            (None, Home::Room(grid)) => Place::read(keys, OWNER, grid).map(placed),
            (None, Home::Game) if has_place => Place::read_anywhere(keys, OWNER).map(placed),
            (None, Home::Game) => Some((true, 0, Vec3::ZERO)),
        };
        let written = keys.need(key::TICK.name, OWNER)?;
        let tick = key::TICK.holds.read(written)? as u32;
        if let Some(last) = last.filter(|last| last.tick >= tick) {
            return written.refuse(format!("this tick must be later than the mark before, at {}", last.tick));
        }
        let (is_on_floor, storey, at) = place?;
        Some(Self {
            tick,
            at,
            storey,
            is_on_floor,
            facing: facing.unwrap_or_default(),
            pitch,
            fade,
            caption,
            sound,
            wiring,
        })
    }
}

impl Dialogue {
    pub(super) fn read(name: Name, keys: &mut Table<'_>) -> Option<Self> {
        let speaker = keys.read(key::SPEAKER.name, Item::text);
        let wiring = Wiring::read(keys);
        let choices = keys.each(key::CHOICES.name, |item| Line::read(item, None));
        if let Some(extra) = keys.get(key::CHOICES.name).and_then(|list| list.list().nth(limits::CHOICES)) {
            extra.refuse::<()>(format!("this is over the limit of {} choices", limits::CHOICES));
        }
        let written = keys.need(key::PAGES.name, "a dialogue")?;
        if written.list().len() == 0 {
            return written.expected("a list of at least one text");
        }
        let pages = written.list().filter_map(|item| Line::read(item, speaker)).collect();
        Some(Self { name, pages, choices, wiring })
    }
}

impl Line {
    fn read(item: Item<'_>, speaker: Option<&str>) -> Option<Self> {
        let line = |text: &str, speaker: Option<&str>, wiring: Wiring| Self {
            speaker: speaker.map(str::to_owned),
            text: text.to_owned(),
            wiring,
        };
        if !item.raw().is_table() {
            return Some(line(item.text()?, speaker, Wiring::default()));
        }
        item.table(|keys| {
            let speaker = keys.read(key::LINE_SPEAKER.name, Item::text).or(speaker);
            let wiring = Wiring::read(keys);
            Some(line(keys.need(key::TEXT.name, "a page or a choice")?.text()?, speaker, wiring))
        })
    }
}
