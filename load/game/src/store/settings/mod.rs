//! The player's settings: the engine's defaults, then his file for all games, the project's, and his file for this one.
//!
//! His files hold only what he has changed, so what is beneath shows through the rest.

mod controls;
mod file;
mod hints;
mod language;
mod spec;

use std::sync::Arc;

pub use controls::Control;
pub use controls::{Binding, Intent, Move};
use embercast_words::Words;
use embercast_world::reader::{Item, Table, read_toml};
use embercast_world::{Name, Problem, Problems, Source, unknown};
pub use file::SettingsFiles;
pub(crate) use file::file_name_of;
pub use hints::Hints;
pub use spec::Setting;
pub use spec::{Range, SPECS, Spec};

use self::language::LanguageSetting;
use crate::loading::Game;

#[derive(Clone, Debug)]
struct Values {
    numbers: [i32; spec::COUNT],
    bindings: Vec<Binding>,
}

/// What one file says.
#[derive(Debug, Default)]
struct Layer {
    numbers: Vec<(Setting, i32)>,
    /// By each binding's word.
    controls: Vec<(Name, Vec<Control>)>,
    language: Option<Name>,
    prefers_shared: bool,
}

impl Layer {
    /// Takes what is right in a table, and complains of the rest. With `known`, any other action is a mistake.
    fn read(&mut self, table: &mut Table<'_>, known: Option<&[Binding]>) -> Option<()> {
        for spec in &SPECS {
            self.numbers
                .extend(table.read(spec.key, |item| spec.read(item)).map(|value| (spec.setting, value)));
        }
        self.language = table.read(language::KEY, Item::name);
        for item in table.get("controls").into_iter().flat_map(Item::entries) {
            let control = |item: Item<'_>| {
                let name = item.text()?.trim();
                Control::named(name).or_else(|| item.refuse(unknown("control", name, Control::names())))
            };
            let word = item.key_name();
            let controls: Option<Vec<Control>> = item.list().map(control).collect();
            if let Some(known) = known.filter(|known| known.iter().all(|binding| binding.word != *word)) {
                let words = known.iter().map(|binding| binding.word.as_str());
                item.refuse_at::<()>(item.key_span(), unknown("action", item.key, words));
            }
            self.controls.extend(controls.map(|controls| (word, controls)));
        }
        Some(())
    }

    fn of_project(game: &Game, bindings: &[Binding], problems: &mut Problems) -> Self {
        let mut layer = Self::default();
        if let Some(source) = &game.project().source {
            problems.keep(read_toml(source, |top| {
                top.ignore_the_rest();
                top.read("settings", |item| item.table(|table| layer.read(table, Some(bindings))));
                Some(())
            }));
            if let Some(code) = &layer.language
                && let Err(unknown) = game.languages().find(code)
            {
                problems.push(source.problem(code.span.clone(), unknown.to_string()));
            }
        }
        layer
    }

    /// It may name an action of a mod that is not loaded now.
    fn of_player(file: Option<Result<Option<Arc<Source>>, Problem>>, problems: &mut Problems) -> Self {
        let mut layer = Self::default();
        if let Some(source) = file.and_then(|file| problems.keep(file)?) {
            problems.keep(read_toml(&source, |top| {
                layer.prefers_shared = top.read(file::PREFER_SHARED, Item::flag).unwrap_or(false);
                layer.read(top, None)
            }));
        }
        // A scale that he has set stays as it is, unless the same file says otherwise.
        if layer.numbers.iter().any(|(setting, _)| *setting == Setting::RenderScale) {
            layer.numbers.insert(0, (Setting::AdaptScale, 0));
        }
        layer
    }
}

impl Values {
    fn of_engine(game: &Game) -> Self {
        Self { numbers: SPECS.map(|spec| spec.default), bindings: Binding::all(game.mods()) }
    }

    /// A control that a project gives to an action is taken from those that it doesn't name.
    fn under_project(mut self, project: &Layer) -> Self {
        let is_taken = |control: &Control| project.controls.iter().any(|(_, given)| given.contains(control));
        for binding in &mut self.bindings {
            binding.controls.retain(|control| !is_taken(control));
        }
        self.under(project)
    }

    fn under(mut self, layer: &Layer) -> Self {
        for (setting, value) in &layer.numbers {
            self.numbers[*setting as usize] = *value;
        }
        for (word, controls) in &layer.controls {
            if let Some(binding) = self.bindings.iter_mut().find(|binding| binding.word == **word) {
                binding.controls.clone_from(controls);
            }
        }
        self
    }

    /// Leaves out the tools of a game's maker, but for those that his project gives a control.
    fn without_tools(mut self, project: &Layer) -> Self {
        let is_bound = |word: &str| project.controls.iter().any(|(bound, _)| **bound == word);
        self.bindings.retain(|binding| match binding.intent {
            Intent::Times => is_bound(&binding.word),
            intent if intent.is_of_inspector() => is_bound("inspector"),
            _ => true,
        });
        self
    }
}

/// The settings in force.
#[derive(Clone, Debug)]
pub struct Settings {
    files: Option<SettingsFiles>,
    standalone: bool,
    touch: bool,
    now: Values,
    /// As they were when the game's own file was last read or written.
    kept: Values,
    /// As the files had them, when the game was opened.
    opened: [i32; spec::COUNT],
    /// The controls with none of the player's files, and with all but the game's own.
    of_game: Vec<Binding>,
    beneath: Vec<Binding>,
    language: LanguageSetting,
}

impl Settings {
    /// The settings for a game, as far as its project and the player's files are right, and what is wrong with those.
    pub fn open(game: &Game, files: Option<SettingsFiles>, standalone: bool) -> (Self, Problems) {
        let mut problems = Problems::default();
        let mut engine = Values::of_engine(game);
        let project = Layer::of_project(game, &engine.bindings, &mut problems);
        let mut shared = Layer::of_player(files.as_ref().map(SettingsFiles::read_shared), &mut problems);
        let own = Layer::of_player(files.as_ref().map(SettingsFiles::read_own), &mut problems);
        if standalone {
            engine = engine.without_tools(&project);
        }
        let of_game = engine.clone().under_project(&project);
        let beneath = if own.prefers_shared {
            of_game.clone().under(&shared)
        } else {
            // Two layouts that are mixed would put two actions on one key.
            shared.controls.retain(|_| project.controls.is_empty());
            engine.under(&shared).under_project(&project)
        };
        let now = beneath.clone().under(&own);
        let layers = if own.prefers_shared { [&own, &shared, &project] } else { [&own, &project, &shared] };
        let named = layers.into_iter().filter_map(|layer| layer.language.as_deref());
        let settings = Self {
            language: LanguageSetting::open(game.languages(), named, &mut problems),
            files,
            standalone,
            touch: false,
            opened: now.numbers,
            kept: now.clone(),
            now,
            of_game: of_game.bindings,
            beneath: beneath.bindings,
        };
        (settings, problems)
    }

    /// A game's own, as no player has changed them.
    pub fn of_game(game: &Game) -> Self {
        Self::open(game, None, false).0
    }

    /// Each control that a project gives to one action, and so leaves another with none on that device.
    pub(crate) fn displaced_controls(game: &Game) -> Problems {
        let engine = Values::of_engine(game);
        let project = Layer::of_project(game, &engine.bindings, &mut Problems::default());
        let now = engine.clone().under_project(&project);
        let mut found = Problems::default();
        let Some(source) = &game.project().source else { return found };
        for (before, now) in engine.bindings.iter().zip(&now.bindings) {
            let is_named = project.controls.iter().any(|(word, _)| **word == now.word);
            let is_missed =
                |control: &&Control| now.controls.iter().all(|left| left.is_pad() != control.is_pad());
            for lost in before
                .controls
                .iter()
                .filter(is_missed)
                .filter(|_| !is_named && !now.intent.is_of_inspector())
            {
                let Some((word, _)) = project.controls.iter().find(|(_, given)| given.contains(lost)) else {
                    continue;
                };
                let message =
                    format!("this takes {} from `{}`; give that another control, or `[]`", lost.0, now.word);
                found.push(source.problem(word.span.clone(), message));
            }
        }
        found
    }

    /// The settings of a game that has been opened again, with what the player has changed since it was first.
    pub fn reopen(&self, game: &Game) -> Self {
        let (mut new, _) = Self::open(game, self.files.clone(), self.standalone);
        for changed in (0..spec::COUNT).filter(|at| self.now.numbers[*at] != self.opened[*at]) {
            new.now.numbers[changed] = self.now.numbers[changed];
            new.kept.numbers[changed] = self.kept.numbers[changed];
        }
        new.language.carry_over(&self.language);
        new.touch = self.touch;
        new
    }

    /// A setting's value: 0 or 1 for a switch, a place among the qualities, and else degrees or percent.
    pub fn get(&self, setting: Setting) -> i32 {
        self.now.numbers[setting as usize]
    }

    /// Whether a switch is on.
    pub fn is_on(&self, setting: Setting) -> bool {
        self.get(setting) != 0
    }

    /// A percentage, where 100 is 1.
    pub fn share(&self, setting: Setting) -> f32 {
        self.get(setting) as f32 / 100.0
    }

    /// Changes a setting, within its range. A render scale that is set no longer adapts.
    pub fn set(&mut self, setting: Setting, value: i32) {
        if setting == Setting::RenderScale {
            self.set(Setting::AdaptScale, 0);
        }
        let allowed = setting.spec().range.map_or(0..=1, |range| range.least..=range.most);
        self.now.numbers[setting as usize] = value.clamp(*allowed.start(), *allowed.end());
    }

    /// Changes a setting for this run alone.
    pub fn set_for_now(&mut self, setting: Setting, value: i32) {
        self.set(setting, value);
        self.kept.numbers[setting as usize] = self.get(setting);
    }

    /// The game's texts in the language that is in force.
    pub fn words(&self) -> &Words {
        &self.language.words
    }

    /// What that language calls itself.
    pub fn language_name(&self) -> String {
        self.words().language().name()
    }

    /// Whether the game has another.
    pub fn has_languages(&self) -> bool {
        self.language.has_choice()
    }

    /// Goes so many places along the game's languages, and round again.
    pub fn step_language(&mut self, by: i32) {
        self.language.step(by);
    }

    /// One of a game's texts, translated, with a key's name in place of each `{controls.ACTION}`.
    pub fn with_controls(&self, text: &str) -> String {
        self.hints(false).fill(text)
    }

    /// Whether the game is an export, whose player has no `embercast` program.
    pub fn is_standalone(&self) -> bool {
        self.standalone
    }

    /// Says whether the game is played with buttons on a touch screen, which its texts then name.
    pub fn set_touch(&mut self, touch: bool) {
        self.touch = touch;
    }

    /// Names the controls of a pad, or else those of the keyboard and the mouse.
    pub fn hints(&self, pad: bool) -> Hints<'_> {
        Hints { bindings: self.bindings(), words: self.words(), pad, touch: self.touch }
    }

    /// All that can be bound.
    pub fn bindings(&self) -> &[Binding] {
        &self.now.bindings
    }

    /// What a control is bound to.
    pub fn intents(&self, control: Control) -> impl Iterator<Item = Intent> {
        let bound = self.bindings().iter().filter(move |binding| binding.controls.contains(&control));
        bound.map(|binding| binding.intent)
    }

    /// Whether a control presses a button with this `shortcut`, which names a control or an action.
    ///
    /// A control that moves in a menu does only that, unless it is named itself.
    pub fn is_shortcut(&self, shortcut: &str, control: Control) -> bool {
        let is_bound = |binding: &Binding| binding.word == shortcut && binding.controls.contains(&control);
        Control::named(shortcut) == Some(control)
            || control.digit().is_some_and(|digit| shortcut.parse() == Ok(digit))
            || (Move::of(control).is_none()
                && control != Control::CLICK
                && self.bindings().iter().any(is_bound))
    }

    /// Puts a binding on a control, in place of its others of that device. It gives those that lose the control.
    pub fn bind(&mut self, index: usize, control: Control) -> Vec<Binding> {
        let mut losers = Vec::new();
        for (place, binding) in self.now.bindings.iter_mut().enumerate() {
            if place == index {
                binding.controls.retain(|old| old.is_pad() != control.is_pad());
                binding.controls.push(control);
            } else if binding.controls.contains(&control) {
                binding.controls.retain(|old| *old != control);
                losers.push(binding.clone());
            }
        }
        losers
    }

    /// Puts each binding back on the controls that the game gives it.
    pub fn reset_bindings(&mut self) {
        self.now.bindings.clone_from(&self.of_game);
    }

    /// Writes what has changed into the game's own file. A failure is reported once.
    pub fn keep(&mut self) -> Result<(), Problem> {
        let before = std::mem::replace(&mut self.kept, self.now.clone());
        let has_changed = |setting: Setting| before.numbers[setting as usize] != self.get(setting);
        let mut values = Vec::new();
        for spec in &SPECS {
            let value = spec.written(self.get(spec.setting));
            if spec.setting == Setting::AdaptScale && has_changed(Setting::RenderScale) {
                // Beside a scale, it is off unless it is written.
                values.push((spec.key, self.is_on(spec.setting).then_some(value)));
            } else if has_changed(spec.setting) {
                values.push((spec.key, Some(value)));
            }
        }
        values.extend(self.language.take_change().map(|(key, value)| (key, Some(value))));
        let mut controls = Vec::new();
        for ((now, before), beneath) in self.now.bindings.iter().zip(&before.bindings).zip(&self.beneath) {
            if now.controls != before.controls {
                let names = now.controls.iter().map(|control| control.0);
                controls
                    .push((now.word.as_str(), (now.controls != beneath.controls).then(|| names.collect())));
            }
        }
        match &self.files {
            Some(files) if !values.is_empty() || !controls.is_empty() => files.change(values, controls),
            _ => Ok(()),
        }
    }
}
