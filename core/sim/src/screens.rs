//! The simulation's side of screens: the values that they show, and the buttons that a tick's input presses.

use embercast_screens::{
    Button, Command, Deed, Fact, Filled, Filler, GameSide, PlayerSide, Press, Row, Screen, Screens, Wording,
};
use embercast_script::Snippet;
use embercast_world::{Problem, Spaces};
use gameplay_api::{Name, Value, Vec3};

use crate::play::Play;
use crate::{Gauge, Input, Reader, Report, Shown, Sim, State, Text};

/// Whoever screens are filled for.
pub trait Audience: PlayerSide {
    /// A text as he reads it, with its form for a count other than 1. What fills the `verbatim` blanks is not translated.
    fn words(&self, text: &Text, plural: Option<&Text>, verbatim: &[&str]) -> String;
}

/// A game, as its screens read it.
struct GameReader<'a> {
    sim: &'a Sim,
    reader: Reader<'a>,
    audience: Option<&'a dyn Audience>,
}

impl GameSide for GameReader<'_> {
    fn value(&mut self, snippet: &Snippet, locals: &[Value]) -> Result<Value, Problem> {
        self.reader.value(&snippet.expr, locals)
    }

    fn words(&mut self, wording: &Wording, locals: &[Value], verbatim: &[&str]) -> Result<String, Problem> {
        let text = self.reader.text(&wording.template.expr, locals)?;
        let plural =
            wording.plural.as_ref().map(|plural| self.reader.text(&plural.expr, locals)).transpose()?;
        Ok(self.audience.map(|audience| audience.words(&text, plural.as_ref(), verbatim)).unwrap_or_default())
    }

    fn spelt(&mut self, template: &Snippet, locals: &[Value]) -> Result<String, Problem> {
        self.reader.text(&template.expr, locals).map(|text| text.to_string())
    }

    fn entries(&mut self, collection: Value) -> Vec<(Value, Value)> {
        self.reader.entries(collection)
    }

    fn name(&mut self, words: &str) -> Value {
        self.reader.name(words)
    }

    fn place(&mut self, value: Value) -> Option<Vec3> {
        self.reader.place(value)
    }

    fn rows(&self, list: &str) -> Vec<Row> {
        let sim = self.sim;
        match list {
            "entities" => sim.entities().map(|entity| vec![("", Fact::of(entity.handle()))]).collect(),
            "keys" => sim
                .keys()
                .map(|key| vec![("name", Fact::text(key)), ("title", Fact::text(sim.key_title(key)))])
                .collect(),
            "gauges" => sim.gauge_rows(),
            "locks" => sim.lock_rows(),
            "totals" => sim.total_rows(),
            _ => Vec::new(),
        }
    }
}

impl Sim {
    fn screens(&self) -> &Screens {
        &self.world.stage.rules.screens
    }

    /// The screens that scripts and libraries have open, from the bottom up.
    pub fn open_screens(&self) -> impl DoubleEndedIterator<Item = &Screen> {
        self.globals.sequences.screens.names().filter_map(|name| self.screens().named(name))
    }

    /// The one of those that has the controls.
    pub fn top_screen(&self) -> Option<&Screen> {
        self.open_screens().rfind(|screen| screen.takes_controls())
    }

    /// The screens with these names, as far as they are there and show, with the values of this moment in them.
    pub fn fill_screens(&self, names: &[&str], audience: &dyn Audience) -> Vec<Filled> {
        if names.is_empty() {
            return Vec::new();
        }
        let mut game = GameReader { sim: self, reader: self.reader(), audience: Some(audience) };
        let mut filler = Filler::new(self.screens(), &mut game, Some(audience));
        names.iter().filter_map(|name| filler.fill(self.screens().named(name)?)).collect()
    }

    fn gauge_rows(&self) -> Vec<Row> {
        let row = |gauge: Gauge<'_>| {
            vec![
                ("name", Fact::text(gauge.field)),
                ("label", Fact::text(gauge.label)),
                ("value", Fact::of(gauge.value)),
                ("most", Fact::of(gauge.most.unwrap_or(0))),
            ]
        };
        self.gauges().map(row).collect()
    }

    fn lock_rows(&self) -> Vec<Row> {
        let rows = self.doors().filter_map(|(cell, _)| {
            let key = self.written_cell(cell)?.door.as_ref()?.key.as_ref()?;
            Some(vec![
                ("key", Fact::text(key.as_str())),
                ("at", Fact::of(Vec3 { z: self.world.terrain.level(cell.storey()), ..cell.middle() })),
            ])
        });
        rows.collect()
    }

    fn total_rows(&self) -> Vec<Row> {
        let peaceful = self.world.stage.rules.peaceful;
        let is_idle = |report: &Report, value: Value| peaceful && report.warlike && value == report.absent;
        let shown = self.reported().filter(|(report, value)| !is_idle(report, *value));
        let rows = shown.filter_map(|(report, value)| {
            Some(vec![
                ("label", Fact::text(report.label.as_ref()?)),
                ("value", Fact::text(Shown::new(&self.world, value).to_string())),
            ])
        });
        rows.collect()
    }

    /// Presses the button, or opens or closes the screen, that an input asks for.
    pub(crate) fn work_screens(&mut self, input: &Input) {
        let rules = self.world.stage.rules.clone();
        let top = self.top_screen().map(|screen| Name::of(&screen.name));
        if input.choice.is_some() && top.is_none() && self.speech().is_none() {
            self.trace_missed_press(input);
        }
        if let Some(press) = input.button.filter(|press| press.button == Name::of(Press::BACK)) {
            let named = Some(press.screen).filter(|screen| *screen != Name::NONE);
            match named.or(top).filter(|screen| self.globals.sequences.screens.has(*screen)) {
                Some(screen) => self.play_with(input, |play| play.close_screen(screen)),
                None => self.trace_missed_press(input),
            }
        } else if input.button.is_some() || (input.choice.is_some() && top.is_some()) {
            self.press_button(input);
        } else if let Some(screen) = rules.screen_for_keys(input.pressed) {
            match top {
                _ if !matches!(self.state(), State::Playing | State::Screen) => {}
                Some(top) if top != screen => {}
                _ if self.globals.sequences.screens.has(screen) => {
                    self.play_with(input, |play| play.close_screen(screen))
                }
                _ => self.play_with(input, |play| play.open_screen(screen)),
            }
        }
    }

    fn press_button(&mut self, input: &Input) {
        let mut game = GameReader { sim: self, reader: self.reader(), audience: None };
        match self.wanted_button(input, &mut game).map(|button| button.deed) {
            Some(Deed::Script(actions, locals)) => {
                // The screen may have made a name that the room can't spell, and the actions may keep it.
                let names =
                    locals.iter().filter(|local| matches!(local, Value::Name(name) if *name != Name::NONE));
                let spellings: Vec<String> = names.map(|name| game.reader.spelling(*name)).collect();
                for spelling in spellings {
                    self.world.stage.learn_words(&spelling);
                }
                self.run(input, |play| play.perform_for_player(&actions, &locals, "a screen"));
            }
            Some(Deed::Menu(Command::Back, _)) => self.play_with(input, |play| play.close_screen(Name::NONE)),
            _ => self.trace_missed_press(input),
        }
    }

    fn trace_missed_press(&mut self, input: &Input) {
        let chosen = match input.button {
            Some(press) => press.written(|name| self.screens().spelling(name)),
            None => input.choice.unwrap_or_default().to_string(),
        };
        self.globals.trace.add("the game", &format!("has nothing that `choose {chosen}` can press"));
    }

    /// For work that can't fault.
    fn play_with(&mut self, input: &Input, work: impl FnOnce(&mut Play<'_>)) {
        self.run(input, |play| {
            work(play);
            Ok(())
        });
    }

    /// The button that an input names or numbers, if it shows and can be pressed.
    fn wanted_button(&self, input: &Input, game: &mut GameReader<'_>) -> Option<Button> {
        let named = input.button.map(|press| press.screen).filter(|screen| *screen != Name::NONE);
        let screen = match named {
            Some(name) => self.screens().get(name).filter(|screen| self.can_be_pressed(screen))?,
            None => self.top_screen().filter(|screen| self.can_be_pressed(screen))?,
        };
        let mut buttons = Filler::new(self.screens(), game, None).fill(screen)?.buttons.into_iter();
        let button = match input.button {
            Some(press) => buttons
                .find(|it| it.enabled && it.press.button == press.button && it.press.places == press.places),
            None => buttons.nth(usize::from(input.choice?).checked_sub(1)?),
        };
        button.filter(|button| button.enabled)
    }

    /// A session opens menus without telling the simulation, but only over a game that stands still or is won.
    fn can_be_pressed(&self, screen: &Screen) -> bool {
        let top = self.top_screen();
        match self.state() {
            State::Paused | State::Dead => screen.is_menu,
            _ => {
                top.is_some_and(|top| top.name == screen.name)
                    || (screen.is_menu && (top.is_some() || self.won()))
            }
        }
    }
}
