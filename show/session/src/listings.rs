//! The saves and the installed mods, as they were when a menu last looked, for screens to list.

use std::time::Duration;

use embercast_files::Texture;
use embercast_game::settings::Hints;
use embercast_game::{Filling, Slot, Slots, Summary};
use embercast_screens::{Command, Deed, Fact, Row};
use embercast_view::ui::screen::{Facts, played};
use embercast_view::ui::{Host, InstalledMod, wording};

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;

enum Holding {
    Nothing,
    Save(Summary),
    /// Why it can't be read.
    Broken(String),
}

#[derive(Default)]
pub(crate) struct Listings {
    slots: Vec<(Slot, Holding)>,
    mods: Vec<InstalledMod>,
    /// Why the mods can't be listed.
    mods_problem: String,
    /// The slot whose picture was last wanted, and that picture with a number that no other has.
    thumbnail: Option<(Slot, Option<(u64, Texture)>)>,
}

impl Listings {
    pub(crate) fn read(slots: &Slots, host: &dyn Host, game: &str) -> Self {
        let holding = |slot: Slot| match slots.read(slot) {
            None => Holding::Nothing,
            Some(Ok(save)) => Holding::Save(save.summary),
            Some(Err(problem)) => Holding::Broken(wording::plain(problem.message())),
        };
        let mods = host.mods(game);
        Self {
            slots: Slot::all().map(|slot| (slot, holding(slot))).collect(),
            mods_problem: mods.as_ref().err().map(wording::brief).unwrap_or_default(),
            mods: mods.unwrap_or_default(),
            thumbnail: None,
        }
    }

    /// The list `slots`.
    fn own(&self) -> impl Iterator<Item = &(Slot, Holding)> {
        self.slots.iter().filter(|(slot, _)| matches!(slot, Slot::Own(_)))
    }

    /// The list `saves`.
    fn taken(&self) -> impl Iterator<Item = &(Slot, Holding)> {
        self.slots.iter().filter(|(_, holding)| !matches!(holding, Holding::Nothing))
    }

    fn latest(&self) -> Option<(Slot, &Summary)> {
        let saves = self.slots.iter().filter_map(|(slot, holding)| match holding {
            Holding::Save(summary) => Some((*slot, summary)),
            _ => None,
        });
        saves.max_by_key(|(_, summary)| summary.time)
    }

    /// The slot that a button saves into or loads.
    pub(crate) fn slot_of(&self, deed: &Deed) -> Option<Slot> {
        match deed {
            Deed::Menu(Command::Save, place) => Some(self.own().nth(*place)?.0),
            Deed::Menu(Command::Load, place) => Some(self.taken().nth(*place)?.0),
            Deed::Menu(Command::Continue, _) => Some(self.latest()?.0),
            _ => None,
        }
    }

    pub(crate) fn installed(&self, place: usize) -> Option<&InstalledMod> {
        self.mods.get(place)
    }

    /// The picture of the save that a button is for. It is decoded once while that is selected.
    pub(crate) fn thumbnail(&mut self, slots: &Slots, deed: &Deed) -> Option<(u64, &Texture)> {
        let slot = self.slot_of(deed)?;
        self.thumbnail.take_if(|(known, _)| *known != slot);
        let read = || {
            let save = slots.read(slot)?.ok()?;
            Some((save.summary.time, save.thumbnail()?))
        };
        let (_, picture) = self.thumbnail.get_or_insert_with(|| (slot, read()));
        picture.as_ref().map(|(key, picture)| (*key, picture))
    }

    pub(crate) fn tell(&self, facts: &mut Facts<'_>, hints: Hints<'_>) {
        if let Some((_, latest)) = self.latest() {
            facts.set("play.has_save", Fact::of(true));
            facts.set("last_save.about", Fact::Verbatim(about(latest, hints)));
        }
        facts.set("mods.count", Fact::of(self.mods.len() as i32));
        facts.set("mods.problem", Fact::Verbatim(self.mods_problem.clone()));
        facts.set_list("slots", self.own().map(|slot| slot_row(slot, hints)).collect());
        facts.set_list("saves", self.taken().map(|slot| slot_row(slot, hints)).collect());
        facts.set_list("mods", self.mods.iter().map(mod_row).collect());
    }
}

fn mod_row(installed: &InstalledMod) -> Row {
    vec![
        ("title", Fact::text(&installed.title)),
        ("about", Fact::text(wording::plain(&installed.about))),
        ("on", Fact::of(installed.on)),
        ("native", Fact::of(installed.is_native)),
        ("sandboxed", Fact::of(installed.is_sandboxed)),
    ]
}

fn slot_row((slot, holding): &(Slot, Holding), hints: Hints<'_>) -> Row {
    let label = ("label", Fact::text(slot.label()));
    match holding {
        Holding::Nothing => vec![label, ("empty", Fact::of(true))],
        Holding::Broken(why) => {
            vec![label, ("broken", Fact::of(true)), ("about", Fact::Verbatim(why.clone()))]
        }
        Holding::Save(summary) => {
            vec![
                label,
                ("place", Fact::text(&summary.place)),
                ("about", Fact::Verbatim(about(summary, hints))),
            ]
        }
    }
}

/// Where and when a game was saved.
fn about(summary: &Summary, hints: Hints<'_>) -> String {
    let now = embercast_system::clock::since_1970();
    let seconds = now.saturating_sub(Duration::from_millis(summary.time)).as_secs();
    let units = [
        (DAY, "{place}. Saved {count} days ago, after {time} of play."),
        (HOUR, "{place}. Saved {count} hours ago, after {time} of play."),
        (MINUTE, "{place}. Saved {count} minutes ago, after {time} of play."),
    ];
    let found = units.into_iter().find(|(unit, _)| seconds >= 2 * unit);
    let (unit, template) = found.unwrap_or((MINUTE, "{place}. Saved a moment ago, after {time} of play."));
    let count = seconds / unit;
    hints.fill_with(template, |blank| match blank {
        "place" => Some(Filling::Text(summary.place.clone())),
        "count" => Some(Filling::Number(count as f64, count.to_string())),
        "time" => Some(Filling::Verbatim(played(summary.ticks))),
        _ => None,
    })
}
