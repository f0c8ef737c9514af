//! Writes each menu's page, from how things now are.

use std::time::Duration;

use embercast_files::Project;
use embercast_sim::{Clock, Sim, Skill};

use super::command::{Command, Question, Screen};
use super::page::{Page, Row, Value};
use crate::ui::Host;
use crate::ui::wording;
use embercast_game::settings::{SPECS, Setting, Settings};
use embercast_game::{Save, Slot, Slots};

/// All that the menus tell of.
pub struct Pages<'a> {
    pub project: &'a Project,
    pub sim: &'a Sim,
    pub settings: &'a Settings,
    pub slots: &'a Slots,
    pub host: &'a dyn Host,
    /// Whether the player has a pad in his hands.
    pub uses_pad: bool,
    /// Whether he is alive in a game, and so has something to lose.
    pub is_playing: bool,
    /// The binding that waits for its new control.
    pub rebinding: Option<usize>,
}

impl Pages<'_> {
    pub fn page(&self, screen: &Screen) -> Page {
        match screen {
            Screen::Title => self.title(),
            Screen::Skill => skills(),
            Screen::Pause => self.pause(),
            Screen::Death => self.death(),
            Screen::End => self.end(),
            Screen::Save => {
                Page::new("Save", Slot::own().map(|slot| self.save_row(slot)).chain([Row::back()]))
            }
            Screen::Load => self.load(),
            Screen::Settings => self.settings(),
            Screen::Controls => self.controls(),
            Screen::Mods => self.mods(),
            Screen::Confirm(question) => confirm(*question),
        }
    }

    fn latest_save(&self, label: &str) -> Option<Row> {
        self.slots.latest().map(|(slot, save)| showing(&save, Row::new(label, Command::Load(slot))))
    }

    fn title(&self) -> Page {
        let begin = if self.project.rules.peaceful {
            Command::Begin(Skill::Medium)
        } else {
            Command::Open(Screen::Skill)
        };
        let rows = [
            Row::new("New game", begin),
            Row::opens("Load", Screen::Load),
            Row::opens("Settings", Screen::Settings),
            Row::opens("Mods", Screen::Mods),
            Row::new("Quit", Command::Quit),
        ];
        Page::new(&self.project.title, self.latest_save("Continue").into_iter().chain(rows))
    }

    fn pause(&self) -> Page {
        let rows = [
            Row::new("Resume", Command::Back),
            Row::opens("Save", Screen::Save),
            Row::opens("Load", Screen::Load),
            restart(Command::Open(Screen::Confirm(Question::Restart))),
            Row::opens("Settings", Screen::Settings),
            Row::opens("Mods", Screen::Mods),
            Row::asks("Main menu", Question::ToTitle),
            Row::asks("Quit", Question::Quit),
        ];
        match self.sim.fault() {
            Some(fault) => {
                Page::new("The game has stopped", rows).with_body(wording::plain(&fault.to_string()))
            }
            None => Page::new("Paused", rows),
        }
    }

    fn death(&self) -> Page {
        let mut rows = vec![restart(Command::Restart)];
        rows.extend(self.latest_save("Load the last save"));
        rows.push(Row::opens("Load", Screen::Load));
        rows.push(Row::new("Main menu", Command::ToTitle));
        rows.push(Row::new("Quit", Command::Quit));
        Page::new("You died", rows)
    }

    fn end(&self) -> Page {
        let time = played(self.sim.ticks());
        let totals = self
            .sim
            .reports()
            .filter_map(|(report, value)| Some(format!("\n{}: {value}", report.label.as_ref()?)));
        let totals: String = totals.collect();
        let rows = [
            Row::new("Keep exploring", Command::Back),
            Row::asks("Main menu", Question::ToTitle),
            Row::asks("Quit", Question::Quit),
        ];
        Page::new("You have won", rows).with_body(format!("Time: {time}{totals}"))
    }

    fn load(&self) -> Page {
        let taken = |slot: Slot| {
            let asks = Command::Open(Screen::Confirm(Question::Load(slot)));
            self.taken_slot(slot, if self.is_playing { asks } else { Command::Load(slot) })
        };
        let rows: Vec<Row> = Slot::all().filter_map(taken).collect();
        let body = if rows.is_empty() { "There are no saves yet." } else { "" };
        Page::new("Load", rows.into_iter().chain([Row::back()])).with_body(body)
    }

    fn save_row(&self, slot: Slot) -> Row {
        let empty = || Row::new(&slot.label(), Command::Save(slot)).with_value(Value::Text("Empty".into()));
        self.taken_slot(slot, Command::Open(Screen::Confirm(Question::SaveOver(slot)))).unwrap_or_else(empty)
    }

    fn taken_slot(&self, slot: Slot, command: Command) -> Option<Row> {
        let row = Row::new(&slot.label(), command);
        Some(match self.slots.read(slot)? {
            Ok(save) => showing(&save, row.with_value(Value::Text(save.summary.place.clone()))),
            Err(problem) => {
                row.with_value(Value::Lack("Can't be read")).with_help(wording::plain(problem.message()))
            }
        })
    }

    fn settings(&self) -> Page {
        let mut rows = Vec::new();
        for spec in &SPECS {
            match spec.setting {
                Setting::FieldOfView => rows.push(Row::heading("Picture")),
                Setting::Volume => rows.push(Row::heading("Sound")),
                Setting::Sensitivity => {
                    rows.extend([Row::heading("Input"), Row::opens("Controls", Screen::Controls)])
                }
                Setting::Captions => rows.push(Row::heading("Comfort")),
                _ => {}
            }
            let now = self.settings.get(spec.setting);
            let value = match spec.range {
                Some(range) => Value::Slider(range.share_of(now), spec.shown(now)),
                None => Value::Switch(now != 0),
            };
            rows.push(
                Row::new(spec.label, Command::Change(spec.setting)).with_value(value).with_help(spec.help),
            );
        }
        rows.push(Row::back());
        Page::new("Settings", rows)
    }

    fn controls(&self) -> Page {
        let mut rows = Vec::new();
        for (index, binding) in self.settings.bindings().iter().enumerate() {
            let row = Row::new(&binding.label, Command::Rebind(index));
            let in_hand = binding.shown(self.uses_pad);
            let other = binding.shown(!self.uses_pad);
            let also = if other.is_empty() { other } else { format!("Also: {other}") };
            rows.push(if self.rebinding == Some(index) {
                row.with_value(Value::Text("Press a key or a button".into()))
                    .with_help("Escape leaves it as it is.")
            } else if binding.controls.is_empty() || (in_hand.is_empty() && !self.uses_pad) {
                row.with_value(Value::Lack("Not set")).with_help(also)
            } else {
                row.with_value(Value::Text(in_hand)).with_help(also)
            });
        }
        rows.extend([Row::asks("Reset them all", Question::ResetControls), Row::back()]);
        Page::new("Controls", rows)
    }

    fn mods(&self) -> Page {
        let listed = self.host.mods(&self.project.id);
        let body = match &listed {
            Ok(installed) if !installed.is_empty() => {
                "A mod with a library can do anything that you can.".into()
            }
            Ok(_) if self.settings.is_standalone() => "No mods are installed.".into(),
            Ok(_) => "No mods are installed. The command “embercast mod add” installs one.".into(),
            Err(problems) => format!("The mods can't be listed. {}", wording::brief(problems)),
        };
        let switches = listed.unwrap_or_default().into_iter().map(|it| {
            let row = Row::new(&it.title, Command::SwitchMod(it.id, !it.on));
            row.with_value(Value::Switch(it.on)).with_help(wording::plain(&it.about))
        });
        Page::new("Mods", switches.chain([Row::back()])).with_body(body)
    }
}

fn restart(command: Command) -> Row {
    Row::new("Restart the room", command).with_help("Goes back to how things were when you came in.")
}

fn skills() -> Page {
    let row = |skill: Skill| {
        let (label, help) = match skill {
            Skill::Easy => ("Easy", "Enemies are slow to shoot, and often miss."),
            Skill::Medium => ("Medium", "The game as it was meant."),
            Skill::Hard => ("Hard", "Enemies are quick, hit hard, and seldom flinch."),
        };
        Row::new(label, Command::Begin(skill)).with_help(help)
    };
    Page::new("New game", Skill::ALL.map(row).into_iter().chain([Row::back()]))
}

fn confirm(question: Question) -> Page {
    const UNSAVED: &str = "What you have not saved will be lost.";
    let (heading, cost) = match question {
        Question::Restart => ("Restart the room?", "What you have done since you came in will be lost."),
        Question::ToTitle => ("Leave this game?", UNSAVED),
        Question::Quit => ("Quit?", UNSAVED),
        Question::Load(_) => ("Load this save?", UNSAVED),
        Question::SaveOver(_) => ("Save over it?", "The save in this slot will be lost."),
        Question::ResetControls => ("Reset the controls?", "Each goes back to what this game starts with."),
    };
    Page::new(heading, [Row::new("No", Command::Back), Row::new("Yes", question.yes())]).with_body(cost)
}

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;

fn played(ticks: u64) -> String {
    let seconds = ticks / u64::from(Clock::RATE);
    match seconds / HOUR {
        0 => format!("{}:{:02}", seconds / MINUTE, seconds % MINUTE),
        hours => format!("{hours}:{:02}:{:02}", seconds % HOUR / MINUTE, seconds % MINUTE),
    }
}

/// A row that shows a save.
fn showing(save: &Save, row: Row) -> Row {
    let summary = &save.summary;
    let now = embercast_system::clock::since_1970();
    let seconds = now.saturating_sub(Duration::from_millis(summary.time)).as_secs();
    let unit = [(DAY, "days"), (HOUR, "hours"), (MINUTE, "minutes")]
        .into_iter()
        .find(|(unit, _)| seconds >= 2 * unit);
    let age = unit.map_or("a moment".into(), |(unit, name)| format!("{} {name}", seconds / unit));
    let help = format!("{}. Saved {age} ago, after {} of play.", summary.place, played(summary.ticks));
    Row { help, picture: save.thumbnail().map(|picture| (summary.time, picture)), ..row }
}
