//! `embercast sim`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use embercast_game::settings::Settings;
use embercast_game::{Explored, Game, Save};
use embercast_sim::{EntityView, Recorder, Report, Rooms, Shown, Sim, Skill, Start};
use embercast_view::ui::screen::{self, Facts};
use embercast_world::{Spaces, units};
use gameplay_api::{CellPos, Number};
use serde_json::{Map, Value, json};

use crate::opening::RoomArgs;
use crate::output::{self, cells};

/// A trace's first line, by which an earlier one is known and may be replaced.
const TRACE_HEADING: &str = "# Embercast trace";

/// Run ticks with no window and no GPU
#[derive(Debug, clap::Args)]
pub struct Simulate {
    #[command(flatten)]
    room: RoomArgs,
    /// What is held, tick by tick. A recording is checked against its hashes
    #[arg(long, visible_alias = "replay", value_name = "FILE")]
    input: PathBuf,
    /// Write each entity's life story here: its spawn, transitions and removal
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Start from this save
    #[arg(long, value_name = "FILE", conflicts_with_all = ["room", "skill", "seed", "record"])]
    load: Option<PathBuf>,
    /// Save the game here at the end
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write the input here as a recording, with its hashes
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// How hard the game is [default: the input's, or medium]
    #[arg(long, value_name = "easy|medium|hard")]
    skill: Option<Skill>,
    /// The seed of the game's random numbers [default: the input's, or 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Simulate {
    /// Runs the command, and gives the exit status.
    pub fn run(self) -> Result<ExitCode> {
        let game = self.room.game.open()?;
        let (file, start) = self.room.read_input(&game, Some(&self.input))?;
        let start = Start {
            skill: self.skill.unwrap_or(start.skill),
            seed: self.seed.unwrap_or(start.seed),
            ..start
        };
        let (mut sim, explored) = match &self.load {
            Some(save) => Save::read(save)?.restore(&game)?,
            None => (game.begin(&start)?, Explored::default()),
        };
        if self.trace.is_some() {
            sim.start_trace();
        }
        let mut recorder = self.record.as_ref().map(|_| Recorder::new(&game.project().id, &start, &sim));
        file.verify(0, &sim)?;
        let played = file.inputs_after(sim.held()).zip(1..).try_for_each(|(input, played)| -> Result<()> {
            game.tick(&mut sim, &input);
            recorder.iter_mut().for_each(|recorder| recorder.add(&input, &sim));
            super::no_fault(&sim)?;
            Ok(file.verify(played, &sim)?)
        });
        if let Some(trace) = &self.trace {
            let lines = std::iter::once(TRACE_HEADING.to_owned()).chain(sim.take_trace());
            let text: String = lines.map(|line| line + "\n").collect();
            embercast_files::write_file(trace, text.as_bytes(), TRACE_HEADING.as_bytes())?;
        }
        played?;
        if let Some((path, recorder)) = self.record.as_ref().zip(recorder) {
            embercast_files::write_file(
                path,
                recorder.text(&sim).as_bytes(),
                Recorder::SIGNATURE.as_bytes(),
            )?;
        }
        if let Some(path) = &self.save {
            Save::new(&game, &sim, &explored).write(path)?;
        }
        let settings = Settings::of_game(&game);
        sim.toast_texts().for_each(|(text, _)| output::say(settings.hints(false).text(text)));
        if self.room.game.json {
            output::print(report(&game, &sim, &settings))?
        } else {
            output::print(summary(&sim))?
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn summary(sim: &Sim) -> String {
    let [x, y, z] = cells(sim.player().at());
    let facing = units::to_degrees(sim.player().facing());
    let health = sim.player().exact_health();
    let ticks = sim.ticks();
    let state = if sim.won() { "won" } else { sim.state().name() };
    let room = &sim.stage().room().id;
    let hash = sim.hash();
    format!(
        "After {ticks} ticks: {state} in {room}, with the hash {hash:016x}.\n\
         The player is at {x:.3}, {y:.3}, {z:.3}, facing {facing:.1}°, with {health} health."
    )
}

/// The state of play.
pub fn report(game: &Game, sim: &Sim, settings: &Settings) -> Value {
    let translated = |text: &str| settings.words().text(text).into_owned();
    let spoken = |written: &str| match sim.spoken(written) {
        text if text.blanks.is_empty() => translated(written),
        text => settings.hints(false).text(&text),
    };
    let camera = sim.camera();
    let from = |path: Option<&std::path::Path>| {
        path.map_or("built-in".into(), |path| path.to_string_lossy().into_owned())
    };
    let mods = game.mods().list().iter();
    json!({
        "tick": sim.ticks(),
        "hash": format!("{:016x}", sim.hash()),
        "room": sim.stage().room().id,
        "won": sim.won(),
        "skill": sim.skill().name(),
        "language": settings.words().language().code(),
        "caption": sim.caption().map(spoken),
        "dialogue": sim.speech().map(|it| json!({
            "speaker": it.speaker.map(translated),
            "text": spoken(it.text),
            "choices": it.choices.iter().map(|choice| spoken(choice)).collect::<Vec<_>>(),
        })),
        "flags": sim.flags().map(|(name, value)| (name.to_owned(), number(value))).collect::<Map<_, _>>(),
        "camera": {
            "at": cells(camera.eye),
            "facing": units::to_degrees(camera.facing),
            "pitch": (units::to_degrees(camera.pitch) + 180.0) % 360.0 - 180.0,
            "flashlight": sim.flashlight(),
        },
        "state": sim.state().name(),
        "screens": screens(game, sim, settings),
        "player": player(sim),
        "entities": sim.entities().map(|it| entity(sim, it)).collect::<Vec<_>>(),
        "doors": sim.doors().map(|(at, open)| json!({"cell": cell(at), "open": units::to_number(open)})).collect::<Vec<_>>(),
        "mods": mods.map(|it| json!({"id": it.id, "version": it.version, "from": from(it.path.as_deref())})).collect::<Vec<_>>(),
    })
}

/// Each screen that a player would have before him, from the bottom up, with what it says.
fn screens(game: &Game, sim: &Sim, settings: &Settings) -> Vec<Value> {
    let facts = Facts::new(sim, &game.project().title, sim.ticks(), settings, false);
    let filled = sim.fill_screens(&screen::open_now(sim), &facts);
    filled.iter().filter_map(|screen| screen.problem.as_ref()).for_each(output::say);
    filled
        .iter()
        .map(|screen| json!({"name": screen.name, "texts": screen.root.texts().collect::<Vec<_>>()}))
        .collect()
}

/// What the engine knows of the player, and the fields that mods report.
fn player(sim: &Sim) -> Value {
    let player = sim.player();
    let mut report = json!({
        "at": cells(player.at()),
        "facing": units::to_degrees(player.facing()),
        "health": number(player.exact_health()),
        "keys": sim.keys().collect::<Vec<_>>(),
        "state": player.state(),
    });
    add_storey(&mut report, sim, player);
    for (Report { key, .. }, value) in sim.reports() {
        if let Some(key) = key {
            report[key] = if value == Shown::Text(String::new()) { Value::Null } else { shown(value) };
        }
    }
    report
}

fn shown(value: Shown) -> Value {
    match value {
        Shown::Number(value) => number(value),
        Shown::Vector(vector) => [vector.x, vector.y, vector.z].map(|along| number(along.into())).into(),
        Shown::Text(text) => text.into(),
        Shown::List(items) => items.into_iter().map(shown).collect(),
        Shown::Map(entries) => {
            entries.into_iter().map(|(key, value)| (key.to_string(), shown(value))).collect()
        }
    }
}

fn entity(sim: &Sim, entity: EntityView<'_>) -> Value {
    let mut report = json!({
        "name": entity.name(),
        "kind": entity.kind(),
        "state": entity.state(),
        "at": cells(entity.at()),
        "facing": units::to_degrees(entity.facing()),
        "health": number(entity.exact_health()),
        "vars": entity.vars().map(|(name, value)| (name.to_owned(), shown(value))).collect::<Map<_, _>>(),
    });
    add_storey(&mut report, sim, entity);
    report
}

/// Only in a room that has storeys.
fn add_storey(report: &mut Value, sim: &Sim, entity: EntityView<'_>) {
    if sim.spaces().storeys() > 1 {
        report["storey"] = entity.storey().into();
    }
}

/// As a scenario names one: with a third number only above the ground.
fn cell(at: CellPos) -> Value {
    match at.storey() {
        0 => json!([at.x, at.row()]),
        storey => json!([at.x, at.row(), storey]),
    }
}

/// A script's number: a whole one without a point.
fn number(number: Number) -> Value {
    let one = Number::ONE.0;
    if number.0 % one == 0 { (number.0 / one).into() } else { units::from_script_number(number).into() }
}
