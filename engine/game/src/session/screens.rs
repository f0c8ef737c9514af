//! What each menu says, and what choosing a row of it does.

use std::time::{SystemTime, UNIX_EPOCH};

use embercast_sim::{Action, Clock, Skill, Start, State};

use super::Session;
use super::menu::{Menu, Page, Row, Value};
use super::settings::{SPECS, Setting};
use super::slots::Slot;
use crate::Save;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Screen {
    Title,
    Skill,
    Pause,
    Death,
    End,
    Save,
    Load,
    Settings,
    Controls,
    Mods,
    /// A question, what a yes would cost, and what it does.
    Confirm(&'static str, &'static str, Box<Command>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    Open(Screen),
    Back,
    Begin(Skill),
    Restart,
    Save(Slot),
    Load(Slot),
    Change(Setting),
    /// With a place among the bindings.
    Rebind(usize),
    ResetControls,
    SwitchMod(String, bool),
    ToTitle,
    Quit,
}

fn row(label: &str, command: Command) -> Row {
    Row { label: label.into(), command: Some(command), ..Row::default() }
}

fn opens(label: &str, screen: Screen) -> Row {
    row(label, Command::Open(screen))
}

fn page(heading: &str, body: impl Into<String>, rows: impl IntoIterator<Item = Row>) -> Page {
    Page { heading: heading.into(), body: body.into(), rows: rows.into_iter().collect() }
}

fn played(ticks: u64) -> String {
    let seconds = ticks / u64::from(Clock::RATE);
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

/// A row that shows a save.
fn showing(save: &Save, row: Row) -> Row {
    let summary = &save.summary;
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
    let age = match now.saturating_sub(summary.time / 1000) / 60 {
        0..2 => "a moment".into(),
        minutes @ 2..120 => format!("{minutes} minutes"),
        minutes @ 120..2880 => format!("{} hours", minutes / 60),
        minutes => format!("{} days", minutes / 1440),
    };
    let help = format!("{}. Saved {age} ago, after {} of play.", summary.place, played(summary.ticks));
    Row { help, picture: save.thumbnail().map(|picture| (summary.time, picture)), ..row }
}

impl Session {
    pub(super) fn open(&mut self, screen: Screen) {
        let selected = usize::from(screen == Screen::Skill);
        self.menus.push(Menu::new(screen.clone(), self.page(&screen), selected));
        self.let_go();
    }

    /// Has the top menu say what is now so.
    pub(super) fn refresh(&mut self) {
        let page = self.menus.last().map(|menu| self.page(&menu.screen));
        self.menus.last_mut().zip(page).into_iter().for_each(|(menu, page)| menu.show(page));
    }

    fn page(&self, screen: &Screen) -> Page {
        let leaves = |label: &str, question: &'static str, command: Command| {
            opens(label, Screen::Confirm(question, "What you have not saved will be lost.", command.into()))
        };
        let (load, settings, mods) =
            (opens("Load", Screen::Load), opens("Settings", Screen::Settings), opens("Mods", Screen::Mods));
        let (to_title, quit, back) =
            (row("Main menu", Command::ToTitle), row("Quit", Command::Quit), row("Back", Command::Back));
        let restart = Row {
            help: "Goes back to how things were when you came in.".into(),
            ..row("Restart the room", Command::Restart)
        };
        let latest = |label: &str| {
            self.slots.latest().map(|(slot, save)| showing(&save, row(label, Command::Load(slot))))
        };
        match screen {
            Screen::Title => {
                let project = self.game.project();
                let new = row(
                    "New game",
                    if project.peaceful {
                        Command::Begin(Skill::Medium)
                    } else {
                        Command::Open(Screen::Skill)
                    },
                );
                page(
                    &project.title,
                    "",
                    latest("Continue").into_iter().chain([new, load, settings, mods, quit]),
                )
            }
            Screen::Skill => {
                let about = [
                    ("Easy", "Enemies are slow to shoot, and often miss."),
                    ("Medium", "The game as it was meant."),
                    ("Hard", "Enemies are quick, hit hard, and seldom flinch."),
                ];
                let choice = |(skill, (label, help)): (Skill, (&str, &str))| Row {
                    help: help.into(),
                    ..row(label, Command::Begin(skill))
                };
                page("New game", "", Skill::ALL.into_iter().zip(about).map(choice).chain([back]))
            }
            Screen::Pause => {
                let exits = [
                    leaves("Main menu", "Leave this game?", Command::ToTitle),
                    leaves("Quit", "Quit?", Command::Quit),
                ];
                let rows = [
                    row("Resume", Command::Back),
                    opens("Save", Screen::Save),
                    load,
                    restart,
                    settings,
                    mods,
                ];
                match self.sim.fault() {
                    Some(fault) => {
                        page("The game has stopped", fault.to_string(), rows.into_iter().chain(exits))
                    }
                    None => page("Paused", "", rows.into_iter().chain(exits)),
                }
            }
            Screen::Death => page(
                "You died",
                "",
                [restart].into_iter().chain(latest("Load the last save")).chain([load, to_title, quit]),
            ),
            Screen::End => {
                let (player, time) = (self.sim.player(), played(self.sim.ticks()));
                let tally = format!(
                    "Time: {time}\nScore: {}\nSecrets found: {}",
                    player.count("score"),
                    player.count("secrets")
                );
                page("You have won", tally, [row("Keep exploring", Command::Back), to_title, quit])
            }
            Screen::Save => {
                page("Save", "", Slot::own().filter_map(|slot| self.slot_row(slot, true)).chain([back]))
            }
            Screen::Load => {
                let rows: Vec<Row> = Slot::all().filter_map(|slot| self.slot_row(slot, false)).collect();
                page(
                    "Load",
                    if rows.is_empty() { "There are no saves yet." } else { "" },
                    rows.into_iter().chain([back]),
                )
            }
            Screen::Settings => page("Settings", "", self.setting_rows().chain([back])),
            Screen::Controls => page(
                "Controls",
                "",
                self.control_rows().chain([row("Reset them all", Command::ResetControls), back]),
            ),
            Screen::Mods => {
                let listed = self.host.mods(&self.game.project().id);
                let body = match &listed {
                    Ok(installed) if installed.is_empty() => {
                        "No mods are installed. `embercast mod add` installs one.".into()
                    }
                    Ok(_) => "A mod with a library can do anything that you can.".into(),
                    Err(problems) => problems.to_string(),
                };
                let switch = |it: super::InstalledMod| Row {
                    value: Value::Switch(it.on),
                    help: it.about,
                    ..row(&it.title, Command::SwitchMod(it.id, !it.on))
                };
                page("Mods", body, listed.unwrap_or_default().into_iter().map(switch).chain([back]))
            }
            Screen::Confirm(question, cost, command) => {
                page(question, *cost, [row("No", Command::Back), row("Yes", (**command).clone())])
            }
        }
    }

    fn slot_row(&self, slot: Slot, saving: bool) -> Option<Row> {
        let replaces = Command::Open(Screen::Confirm(
            "Save over it?",
            "The save in this slot will be lost.",
            Command::Save(slot).into(),
        ));
        let taken = row(&slot.label(), if saving { replaces } else { Command::Load(slot) });
        Some(match self.slots.read(slot) {
            None if !saving => return None,
            None => Row { value: Value::Text("Empty".into()), ..row(&slot.label(), Command::Save(slot)) },
            Some(Ok(save)) => showing(&save, Row { value: Value::Text(save.summary.place.clone()), ..taken }),
            Some(Err(problem)) => {
                Row { value: Value::Text("Can't be read".into()), help: problem.message().into(), ..taken }
            }
        })
    }

    fn setting_rows(&self) -> impl Iterator<Item = Row> {
        SPECS.iter().flat_map(|spec| {
            let heading = match spec.setting {
                Setting::FieldOfView => Some("Picture"),
                Setting::Volume => Some("Sound"),
                Setting::Sensitivity => Some("Input"),
                Setting::Captions => Some("Comfort"),
                _ => None,
            };
            let now = self.settings.get(spec.setting);
            let value = spec.range.map_or(Value::Switch(now != 0), |[least, most, _]| {
                Value::Slider((now - least) as f32 / (most - least) as f32, spec.shown(now))
            });
            let controls =
                (spec.setting == Setting::Sensitivity).then(|| opens("Controls", Screen::Controls));
            let own = Row { value, help: spec.help.into(), ..row(spec.label, Command::Change(spec.setting)) };
            heading
                .map(|label| Row { label: label.into(), ..Row::default() })
                .into_iter()
                .chain(controls)
                .chain([own])
        })
    }

    fn control_rows(&self) -> impl Iterator<Item = Row> {
        self.settings.bindings().iter().enumerate().map(|(index, binding)| {
            let (value, help) = if self.rebinding == Some(index) {
                ("Press a key or a button".into(), "Escape leaves it as it is.".into())
            } else {
                let other = Some(binding.shown(!self.uses_pad)).filter(|other| !other.is_empty());
                (binding.shown(self.uses_pad), other.map_or(String::new(), |other| format!("Also: {other}")))
            };
            Row { value: Value::Text(value), help, ..row(&binding.label, Command::Rebind(index)) }
        })
    }

    /// Closes the top menu, unless there is nothing to go back to.
    pub(super) fn back(&mut self) {
        if self.menus.last().is_some_and(|menu| !matches!(menu.screen, Screen::Title | Screen::Death)) {
            self.menus.pop();
            self.listener.chime(&self.game, "menu_back");
            self.refresh();
        }
        if self.menus.is_empty() && self.sim.state() == State::Paused && self.replay.is_none() {
            self.press_now(Action::PAUSE);
        }
        self.clock.forget();
    }

    pub(super) fn carry_out(&mut self, command: Command) {
        if command != Command::Back {
            self.listener.chime(&self.game, "menu_choose");
        }
        match command {
            Command::Open(screen) => self.open(screen),
            Command::Back => self.back(),
            Command::Begin(skill) => self.begin(&Start { skill, ..self.start.clone() }),
            Command::Restart => self.restart(),
            Command::Save(slot) => {
                self.save(slot);
                self.menus.pop_if(|menu| matches!(menu.screen, Screen::Confirm(..)));
            }
            Command::Load(slot) => self.load(slot),
            Command::Change(setting) if SPECS[setting as usize].range.is_none() => {
                self.settings.set(setting, 1 - self.settings.get(setting));
            }
            Command::Change(_) => {}
            Command::Rebind(index) => self.rebinding = Some(index),
            Command::ResetControls => self.settings.reset_bindings(),
            Command::SwitchMod(id, on) => self.switch_mod(&id, on),
            Command::ToTitle => self.show_title(),
            Command::Quit => self.wants_quit = true,
        }
        self.refresh();
    }
}
