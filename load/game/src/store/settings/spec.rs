//! What settings there are, what each is called, and what it can be.

use embercast_scene as scene;
use embercast_world::reader::Item;

/// One of the settings, other than the controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Setting {
    FieldOfView,
    Brightness,
    Quality,
    RenderScale,
    AdaptScale,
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

/// The values that a slider has.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    /// The lowest value.
    pub least: i32,
    /// The highest.
    pub most: i32,
    /// How far one press moves it.
    pub step: i32,
}

impl Range {
    /// How far along a value is, from 0 to 1.
    pub fn share_of(self, value: i32) -> f32 {
        (value - self.least) as f32 / (self.most - self.least) as f32
    }

    /// The value that is nearest to so far along.
    pub fn at(self, share: f32) -> i32 {
        let steps = (self.most - self.least) / self.step;
        self.least + (share.clamp(0.0, 1.0) * steps as f32).round() as i32 * self.step
    }
}

impl Setting {
    /// All that is known of it.
    pub fn spec(self) -> &'static Spec {
        &SPECS[self as usize]
    }

    /// What the group of settings that starts with this one is called.
    pub fn heading(self) -> Option<&'static str> {
        match self {
            Self::FieldOfView => Some("Picture"),
            Self::Volume => Some("Sound"),
            Self::Sensitivity => Some("Input"),
            Self::Captions => Some("Comfort"),
            _ => None,
        }
    }
}

/// What a setting is called, and what it can be.
#[derive(Clone, Copy, Debug)]
pub struct Spec {
    /// Which one this describes.
    pub setting: Setting,
    /// What files of settings call it.
    pub key: &'static str,
    /// What players call it.
    pub label: &'static str,
    /// A line about it.
    pub help: &'static str,
    /// A switch, which is 0 or 1, has none.
    pub range: Option<Range>,
    unit: &'static str,
    /// What each value is called, if it is one of a few.
    pub names: &'static [&'static str],
    /// What it is until a file sets it.
    pub default: i32,
}

impl Spec {
    /// A value that is no switch's, as a menu shows it.
    pub fn shown(&self, value: i32) -> String {
        match self.names.get(value as usize) {
            Some(name) => name[..1].to_uppercase() + &name[1..],
            None => format!("{value}{}", self.unit),
        }
    }

    /// Each of its values that a menu shows as a word.
    pub(crate) fn named_values(&self) -> impl Iterator<Item = String> {
        (0..self.names.len() as i32).map(|value| self.shown(value))
    }

    pub(super) fn read(&self, item: Item<'_>) -> Option<i32> {
        match self.range {
            None => item.flag().map(i32::from),
            Some(_) if !self.names.is_empty() => {
                item.choice(&self.names.iter().copied().zip(0..).collect::<Vec<_>>())
            }
            Some(Range { least, most, .. }) => {
                item.number(least.into()..=most.into()).map(|it| it.round() as i32)
            }
        }
    }

    pub(super) fn written(&self, value: i32) -> toml_edit::Value {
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
    Spec { range: Some(Range { least, most, step: 5 }), unit: "%", default, ..switch(setting, words, false) }
}

/// How many settings there are.
pub(super) const COUNT: usize = 18;

/// In the order of [`Setting`].
#[rustfmt::skip]
pub static SPECS: [Spec; COUNT] = {
    use Setting::*;
    [
        Spec { unit: "°", ..percent(FieldOfView, ["field_of_view", "Field of view", "From top to bottom. A wider window shows more."], 40, 100, 60) },
        percent(Brightness, ["brightness", "Brightness", "Raise it until you can just make out the darkest corners."], 50, 200, 100),
        Spec { range: Some(Range { least: 0, most: 2, step: 1 }), names: &scene::Quality::NAMES, ..switch(Quality, ["quality", "Quality", "Low has no bounced light. High smooths textures, and is slower."], true) },
        percent(RenderScale, ["render_scale", "Render scale", "The world is drawn at this share of the window's size. Less is faster."], 25, 100, 100),
        switch(AdaptScale, ["adapt_scale", "Adaptive scale", "Lowers the render scale while frames come too slowly."], true),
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
        switch(ReducedFlashes, ["reduced_flashes", "Reduced flashes", "Flames hold still, nothing flashes, and the view doesn't shake."], false),
        switch(HeadBob, ["head_bob", "Head bob", "The view and the hand sway with each step."], true),
    ]
};
