//! The player's settings: the engine's defaults, then the project's, then his own file.
//!
//! The file holds only what he has changed, so a project's defaults show through the rest.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use embercast_world::reader::{Item, Table, read_toml};
use embercast_world::{Problem, Problems, Source, limits, scene, unknown, write_file};
use toml_edit::DocumentMut;

use super::controls::{Binding, Control};
use crate::Game;

/// One of the settings, other than the controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Setting {
    FieldOfView,
    Quality,
    RenderScale,
    Vsync,
    FullScreen,
    Volume,
    Effects,
    Music,
    Sensitivity,
    PadSensitivity,
    DeadZone,
    InvertLook,
    Captions,
    SoundCaptions,
    ReducedFlashes,
    HeadBob,
}

/// What a setting is called, and what it can be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spec {
    pub(super) setting: Setting,
    key: &'static str,
    pub(super) label: &'static str,
    pub(super) help: &'static str,
    /// The least, the most and the step. A switch, which is 0 or 1, has none.
    pub(super) range: Option<[i32; 3]>,
    unit: &'static str,
    /// What each value is called, if it is one of a few.
    names: &'static [&'static str],
    default: i32,
}

impl Spec {
    /// A value that is no switch's, as a menu shows it.
    pub(super) fn shown(&self, value: i32) -> String {
        match self.names.get(value as usize) {
            Some(name) => name[..1].to_uppercase() + &name[1..],
            None => format!("{value}{}", self.unit),
        }
    }

    fn read(&self, item: Item<'_>) -> Option<i32> {
        match self.range {
            None => item.flag().map(i32::from),
            Some(_) if !self.names.is_empty() => {
                item.choice(&self.names.iter().copied().zip(0..).collect::<Vec<_>>())
            }
            Some([least, most, _]) => item.number(least.into()..=most.into()).map(|it| it.round() as i32),
        }
    }

    fn written(&self, value: i32) -> toml_edit::Value {
        match self.names.get(value as usize) {
            Some(name) => (*name).into(),
            None if self.range.is_some() => i64::from(value).into(),
            None => (value != 0).into(),
        }
    }
}

const fn switch(setting: Setting, [key, label, help]: [&'static str; 3], on: bool) -> Spec {
    Spec { setting, key, label, help, range: None, unit: "", names: &[], default: on as i32 }
}

const fn percent(setting: Setting, words: [&'static str; 3], least: i32, most: i32, default: i32) -> Spec {
    Spec { range: Some([least, most, 5]), unit: "%", default, ..switch(setting, words, false) }
}

/// In the order of [`Setting`].
#[rustfmt::skip]
pub(super) const SPECS: [Spec; 16] = {
    use Setting::*;
    [
        Spec { unit: "°", ..percent(FieldOfView, ["field_of_view", "Field of view", "From top to bottom. A wider window shows more."], 40, 100, 60) },
        Spec { range: Some([0, 2, 1]), names: &scene::Quality::NAMES, ..switch(Quality, ["quality", "Quality", "Low has no bounced light. High smooths textures, and is slower."], true) },
        percent(RenderScale, ["render_scale", "Render scale", "The world is drawn at this share of the window's size. Less is faster."], 25, 100, 100),
        switch(Vsync, ["vsync", "Vsync", "Waits for the display, so that the picture never tears."], true),
        switch(FullScreen, ["full_screen", "Full screen", ""], false),
        percent(Volume, ["volume", "Volume", ""], 0, 100, 80),
        percent(Effects, ["effects_volume", "Effects", ""], 0, 100, 100),
        percent(Music, ["music_volume", "Music", ""], 0, 100, 70),
        percent(Sensitivity, ["sensitivity", "Mouse sensitivity", ""], 5, 400, 100),
        percent(PadSensitivity, ["pad_sensitivity", "Pad sensitivity", ""], 5, 300, 100),
        percent(DeadZone, ["dead_zone", "Pad dead zone", "Raise it if the view drifts with no thumb on a stick."], 0, 60, 20),
        switch(InvertLook, ["invert_look", "Inverted look", "Pushing forward looks down."], false),
        switch(Captions, ["captions", "Captions", "Shows the words of cutscenes."], true),
        switch(SoundCaptions, ["sound_captions", "Sound captions", "Names each sound nearby, and the side that it is on."], false),
        switch(ReducedFlashes, ["reduced_flashes", "Reduced flashes", "Flames hold still, guns don't light the room, and pain only tints it."], false),
        switch(HeadBob, ["head_bob", "Head bob", "The view and the weapon sway with each step."], true),
    ]
};

#[derive(Clone, Debug)]
struct Values {
    numbers: [i32; SPECS.len()],
    bindings: Vec<Binding>,
}

impl Values {
    /// Takes what is right in a table, and complains of the rest.
    fn read(&mut self, table: &mut Table<'_>, of_project: bool) -> Option<()> {
        for (spec, value) in SPECS.iter().zip(&mut self.numbers) {
            *value = table.read(spec.key, |item| spec.read(item)).unwrap_or(*value);
        }
        for item in table.get("controls").into_iter().flat_map(Item::entries) {
            let control = |item: Item<'_>| {
                let name = item.text()?.trim();
                Control::named(name).or_else(|| item.refuse(unknown("control", name, Control::names())))
            };
            let controls: Option<Vec<Control>> = item.list().map(control).collect();
            match self.bindings.iter_mut().find(|binding| binding.word == *item.key_name()) {
                Some(binding) => binding.controls = controls.unwrap_or(binding.controls.clone()),
                // The player's file serves every game, so it may name an action of a mod that this one lacks.
                None if !of_project => {}
                None => {
                    let known = self.bindings.iter().map(|binding| binding.word.as_str());
                    item.refuse_at::<()>(item.key_span(), unknown("action", item.key, known));
                }
            }
        }
        Some(())
    }
}

/// The settings in force.
#[derive(Clone, Debug)]
pub struct Settings {
    file: Option<PathBuf>,
    now: Values,
    /// As they are with no file, and as they were when it was last read or written.
    defaults: Values,
    kept: Values,
}

fn read_if_there(file: &Path) -> Result<Option<Arc<Source>>, Problem> {
    file.exists().then(|| Source::read(file, limits::TEXT_BYTES)).transpose()
}

impl Settings {
    /// The settings for a game, as far as its project and the player's file are right, and what is wrong with those.
    pub(crate) fn open(game: &Game, file: Option<PathBuf>) -> (Self, Problems) {
        let mut now = Values { numbers: SPECS.map(|spec| spec.default), bindings: Binding::all(game.mods()) };
        let mut problems = Problems::default();
        if let Some(source) = &game.project().source {
            problems.keep(read_toml(source, |top| {
                top.ignore_the_rest();
                top.read("settings", |item| item.table(|table| now.read(table, true)));
                Some(())
            }));
        }
        let defaults = now.clone();
        if let Some(source) = file.as_deref().and_then(|file| problems.keep(read_if_there(file))?) {
            problems.keep(read_toml(&source, |top| now.read(top, false)));
        }
        (Self { file, kept: now.clone(), now, defaults }, problems)
    }

    /// The same settings, for a game whose mods or defaults may have changed.
    pub(super) fn reopen(&self, game: &Game) -> Self {
        let (mut new, _) = Self::open(game, self.file.clone());
        (new.now.numbers, new.kept.numbers) = (self.now.numbers, self.kept.numbers);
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

    /// Changes a setting, within its range.
    pub fn set(&mut self, setting: Setting, value: i32) {
        let [least, most, _] = SPECS[setting as usize].range.unwrap_or([0, 1, 1]);
        self.now.numbers[setting as usize] = value.clamp(least, most);
    }

    /// Changes a setting for this run alone.
    pub fn set_for_now(&mut self, setting: Setting, value: i32) {
        self.set(setting, value);
        self.kept.numbers[setting as usize] = self.get(setting);
    }

    pub(super) fn bindings(&self) -> &[Binding] {
        &self.now.bindings
    }

    /// Puts a binding on a control, in place of its others of that device, and takes that control from the rest.
    pub(super) fn bind(&mut self, index: usize, control: Control) {
        for (place, binding) in self.now.bindings.iter_mut().enumerate() {
            binding
                .controls
                .retain(|old| *old != control && (place != index || old.is_pad() != control.is_pad()));
            binding.controls.extend((place == index).then_some(control));
        }
    }

    pub(super) fn reset_bindings(&mut self) {
        self.now.bindings = self.defaults.bindings.clone();
    }

    /// Writes what has changed into the file, and leaves the rest of that as it is. A failure is reported once.
    pub(super) fn keep(&mut self) -> Result<(), Problem> {
        let before = std::mem::replace(&mut self.kept, self.now.clone());
        let numbers: Vec<&Spec> =
            SPECS.iter().filter(|it| before.numbers[it.setting as usize] != self.get(it.setting)).collect();
        let rebound: Vec<usize> = (0..before.bindings.len())
            .filter(|at| before.bindings[*at].controls != self.now.bindings[*at].controls)
            .collect();
        let Some(file) = self.file.as_deref().filter(|_| numbers.len() + rebound.len() > 0) else {
            return Ok(());
        };
        let text = read_if_there(file)?.map_or("format = 1\n".into(), |source| source.text().to_owned());
        let broken =
            || Problem::in_file(file, "this file has a mistake, so the settings were not written over it");
        let mut document: DocumentMut = text.parse().map_err(|_| broken())?;
        for spec in numbers {
            put(document.as_table_mut(), spec.key, Some(spec.written(self.get(spec.setting))));
        }
        for at in rebound {
            let Binding { word, controls, .. } = &self.now.bindings[at];
            let own = Some(controls).filter(|own| **own != self.defaults.bindings[at].controls);
            let name = spelling(document.as_table(), "controls");
            let table =
                document.entry(&name).or_insert(toml_edit::table()).as_table_like_mut().ok_or_else(broken)?;
            put(table, word, own.map(|own| own.iter().map(|control| control.0).collect()));
        }
        let unwritable =
            |error: std::io::Error| Problem::in_file(file, format!("it can't be written: {}", error.kind()));
        file.parent().map(std::fs::create_dir_all).transpose().map_err(unwritable)?;
        write_file(file, document.to_string().as_bytes(), b"")
    }
}

/// How a table has a key, which may be in any letter case.
fn spelling(table: &dyn toml_edit::TableLike, key: &str) -> String {
    table
        .iter()
        .map(|(known, _)| known)
        .find(|known| known.eq_ignore_ascii_case(key))
        .unwrap_or(key)
        .to_owned()
}

/// Sets a key, and keeps the comment beside it; or with no value removes it.
fn put(table: &mut dyn toml_edit::TableLike, key: &str, value: Option<toml_edit::Value>) {
    let key = spelling(table, key);
    match (table.get_mut(&key).and_then(toml_edit::Item::as_value_mut), value) {
        (Some(old), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (None, Some(new)) => drop(table.insert(&key, new.into())),
        (_, None) => drop(table.remove(&key)),
    }
}
