//! Hands the game what the player does.

use embercast_game::settings::{Binding, Control, Intent};
use embercast_sim::Action;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::Play;

/// What a touch screen does with its stick or its menu, and so needs no button for.
const WITHOUT_BUTTONS: [Action; 6] =
    [Action::FORWARD, Action::BACK, Action::LEFT, Action::RIGHT, Action::PAUSE, Action::RESTART];

/// The control that a touch screen's button stands for.
fn control_to_touch(binding: &Binding) -> Option<Control> {
    let has_button = match binding.intent {
        Intent::Act(action) => !WITHOUT_BUTTONS.contains(&action),
        intent => matches!(intent, Intent::Map | Intent::ZoomIn | Intent::ZoomOut),
    };
    let controls = &binding.controls;
    controls.iter().find(|control| control.is_pad()).or(controls.first()).copied().filter(|_| has_button)
}

#[wasm_bindgen]
impl Play {
    /// A control went down, by its name in the settings. It gives whether the game has a use for it.
    pub fn press(&mut self, name: &str) -> bool {
        let Some(control) = Control::named(name) else { return false };
        let session = &mut self.playing.session;
        session.press(control);
        session.settings().intents(control).next().is_some()
    }

    /// A control is down, and was so already.
    pub fn hold(&mut self, name: &str) {
        if let Some(control) = Control::named(name) {
            self.playing.session.found_held(control);
        }
    }

    /// A control came up.
    pub fn release(&mut self, name: &str) {
        if let Some(control) = Control::named(name) {
            self.playing.session.release(control);
        }
    }

    /// The free cursor is here, from 0 to 1 across and down the page.
    pub fn point(&mut self, across: f32, down: f32) {
        self.playing.session.cursor_moved([across, down]);
    }

    /// Turns the view as so many of a mouse's counts do.
    pub fn look(&mut self, right: f64, down: f64) {
        self.playing.session.mouse_moved(right, down);
    }

    /// Where a thumb holds the stick, no further than 1 from its middle.
    pub fn walk(&mut self, right: f32, up: f32) {
        self.playing.thumb = [right, up];
    }

    /// The page gained the player's attention, or lost it.
    #[wasm_bindgen(js_name = setFocused)]
    pub fn set_focused(&mut self, focused: bool) {
        self.playing.session.set_focused(focused);
    }

    /// Says whether he plays by touch.
    #[wasm_bindgen(js_name = setTouch)]
    pub fn set_touch(&mut self, touch: bool) {
        self.playing.session.settings().set_touch(touch);
    }

    /// Opens the pause menu, unless a menu is open.
    pub fn pause(&mut self) {
        self.playing.session.pause();
    }

    /// Whether he steers the view, and is not choosing in a screen.
    #[wasm_bindgen(getter, js_name = wantsMouse)]
    pub fn wants_mouse(&self) -> bool {
        self.playing.session.wants_mouse()
    }

    /// What he is doing, if he is not choosing in a screen: `reading` a dialogue, `watching` a cutscene, at the `map`,
    /// or `playing`.
    #[wasm_bindgen(getter)]
    pub fn doing(&self) -> String {
        let session = &self.playing.session;
        let doing = if session.sim().speech().is_some() {
            "reading"
        } else if session.sim().in_cutscene() {
            "watching"
        } else if session.shows_map() {
            "map"
        } else {
            "playing"
        };
        doing.into()
    }

    /// The buttons of a touch screen, as JSON: each one's `action`, its `label`, and the `control` that it presses.
    pub fn buttons(&mut self) -> String {
        let settings = self.playing.session.settings();
        let button = |binding: &Binding| {
            let control = control_to_touch(binding)?;
            Some(
                json!({"action": binding.word, "label": settings.words().text(&binding.label), "control": control.name()}),
            )
        };
        settings.bindings().iter().filter_map(button).collect::<Value>().to_string()
    }
}
