//! Where each key, button and movement goes: to a screen, to a dialogue, or to the game.

use std::ops::Range;
use std::time::Duration;

use embercast_game::Slot;
use embercast_game::settings::{Control, Intent, Move, SPECS, Setting};
use embercast_screens::{Button, Command, Deed, Screens};
use embercast_sim::{Action, State};
use embercast_view::ui::screen::{self, Ends, Focus};
use glam::{DVec2, Vec2};

use crate::Session;

/// Where along a slider a click takes hold of it: a little beyond each end too.
const SLIDER_REACH: Range<f32> = -0.1..1.1;

/// A key goes round a list. The wheel, which is spun without counting, stops at its ends.
fn ends_for(control: Control) -> Ends {
    if control.is_wheel() { Ends::Stop } else { Ends::Wrap }
}

impl Session {
    /// A control went down. A repeat of one that is down already does nothing.
    pub fn press(&mut self, control: Control) {
        if !self.timing.focused || !self.hands.put_down(control) {
            return;
        }
        if let Some(index) = self.ui.rebinding.take() {
            // It must not go on to repeat as a direction.
            self.hands.lift(control, &self.settings);
            return self.rebind(index, control);
        }
        let escapes = (control == Control::ESCAPE).then_some(Intent::Act(Action::PAUSE));
        let intents: Vec<Intent> = self.settings.intents(control).chain(escapes).collect();
        let taken = match self.ui.menus.top().map(Focus::screen) {
            Some(Screens::DIALOGUE) if !self.ui.menus.has_menu() => self.press_in_dialogue(control, &intents),
            Some(_) => self.is_choosing() && self.press_in_screen(control, &intents),
            None => self.press_in_map(control),
        };
        for intent in intents {
            match intent {
                Intent::Screenshot => self.requests.screenshot = true,
                Intent::FullScreen => self.toggle(Setting::FullScreen),
                Intent::QuickLoad if !taken => self.load(Slot::Quick),
                _ if taken || self.ui.menus.has_menu() => {}
                _ if intent.action().is_some_and(|it| it != Action::PAUSE) && self.is_in_opened_screen() => {}
                _ => self.press_in_play(intent),
            }
        }
    }

    /// A control was found down when focus came back. It may move the player, but does not act.
    pub fn found_held(&mut self, control: Control) {
        self.hands.put_down(control);
    }

    /// A control came up.
    pub fn release(&mut self, control: Control) {
        self.hands.lift(control, &self.settings);
        self.ui.dragging &= control != Control::CLICK;
        self.keep_settings();
    }

    /// The window gained or lost focus. With it goes any word of keys coming up.
    pub fn set_focused(&mut self, focused: bool) {
        self.timing.focused = focused;
        self.timing.clock.forget();
        self.play.sim.set_focused(focused);
        if !focused {
            self.hands.lose_focus();
            self.ui.dragging = false;
        }
    }

    /// Pauses the game as soon as it can be paused, unless a menu is open.
    pub fn pause(&mut self) {
        self.requests.pause = !self.ui.menus.has_menu();
    }

    /// A pad was pulled out, which pauses the game.
    pub fn pad_lost(&mut self) {
        self.pause();
        self.tell("The pad was pulled out.");
    }

    /// Where a pad's left and right sticks are, after their dead zone: each is right and up, no longer than 1.
    pub fn set_sticks(&mut self, sticks: [[f32; 2]; 2]) {
        self.hands
            .set_sticks(sticks.map(|stick| if self.timing.focused { stick.into() } else { Vec2::ZERO }));
    }

    /// The held mouse moved by so many of its own counts, right and down.
    pub fn mouse_moved(&mut self, right: f64, down: f64) {
        if self.is_steering() {
            self.hands.aim_with_mouse(DVec2::new(right, down), &self.settings);
        }
    }

    /// The free cursor is here, as a share of the window's width and of its height.
    pub fn cursor_moved(&mut self, share: [f32; 2]) {
        let cursor = Vec2::from(share) * screen::in_points(self.ui.picture());
        self.ui.cursor = cursor;
        if self.ui.dragging {
            self.drag();
        } else if self.ui.rebinding.is_none() && self.point() == Some(true) {
            self.listener.chime(&self.game, "menu_move");
        }
    }

    /// Selects the button under the cursor. It gives whether that is another button, if there is one there.
    fn point(&mut self) -> Option<bool> {
        self.ui.menus.top_mut()?.point_at(self.ui.cursor)
    }

    fn selected(&self) -> Option<&Button> {
        self.ui.menus.top()?.button()
    }

    /// Whether a screen that a script has opened has the controls.
    fn is_in_opened_screen(&self) -> bool {
        self.is_choosing() && self.play.sim.speech().is_none()
    }

    fn is_steering(&self) -> bool {
        !self.is_choosing() && !self.replay.is_running() && self.play.sim.state() == State::Playing
    }

    /// Acts on what is held, once a frame.
    pub(crate) fn follow_hands(&mut self, elapsed: Duration) {
        if self.is_steering() {
            self.hands.aim_with_the_rest(elapsed, &self.settings);
        }
        if !self.is_choosing() {
            self.hands.walk(&self.settings);
        } else if self.ui.rebinding.is_none()
            && let Some((way, ends)) = self.hands.held_move(self.timing.now)
        {
            self.navigate(way, ends);
        }
    }

    /// It gives whether the screen had a use for it.
    fn press_in_screen(&mut self, control: Control, intents: &[Intent]) -> bool {
        let Some(focus) = self.ui.menus.top() else { return false };
        let way = Move::of(control);
        let is_pressed = |shortcut: &String| self.settings.is_shortcut(shortcut, control);
        let shortcut =
            focus.buttons().iter().find(|button| button.enabled && button.shortcuts.iter().any(is_pressed));
        let rules = self.play.sim.stage().rules();
        let key = rules.key_of_screen(focus.screen()).filter(|_| !self.ui.menus.has_menu());
        if let Some(button) = shortcut {
            self.choose(button.clone());
        } else if control == Control::CLICK {
            self.click();
        } else if let Some(way) = way {
            self.hands.start_repeating(way, self.timing.now);
            self.navigate(way, ends_for(control));
        } else if let Some(action) = key.filter(|key| intents.contains(&Intent::Act(*key))) {
            self.press_now(action);
        } else {
            return false;
        }
        true
    }

    fn click(&mut self) {
        if self.ui.menus.top().is_some_and(|focus| focus.buttons().is_empty()) {
            return self.navigate(Move::Choose, Ends::Stop);
        }
        if self.point().is_some() {
            self.ui.dragging = self.along_slider().is_some_and(|(_, share)| SLIDER_REACH.contains(&share));
            if self.ui.dragging { self.drag() } else { self.navigate(Move::Choose, Ends::Stop) }
        }
    }

    fn navigate(&mut self, way: Move, ends: Ends) {
        match (way, self.selected().cloned()) {
            (Move::Back, _) => self.back(),
            (Move::Choose, None) => self.go_on(),
            (Move::Choose, Some(button)) => self.choose(button),
            (Move::Left | Move::Right, Some(Button { deed: Deed::Menu(Command::Change, place), .. })) => {
                self.change(place, Some(if way == Move::Left { -1 } else { 1 }));
                self.listener.chime(&self.game, "menu_move");
            }
            _ => {
                if self.ui.menus.top_mut().is_some_and(|focus| focus.step(way, ends)) {
                    self.listener.chime(&self.game, "menu_move");
                    self.arrange();
                }
            }
        }
    }

    /// The place of the selected setting, and how far along its slider the cursor is.
    fn along_slider(&self) -> Option<(usize, f32)> {
        let Deed::Menu(Command::Change, place) = self.selected()?.deed else { return None };
        Some((place, self.ui.menus.top()?.along_slider(self.ui.cursor)?))
    }

    fn drag(&mut self) {
        if let Some((place, share)) = self.along_slider()
            && let Some(spec) = SPECS.get(place)
            && let Some(range) = spec.range
        {
            self.settings.set(spec.setting, range.at(share));
        }
    }

    /// It gives whether a dialogue had a use for it.
    fn press_in_dialogue(&mut self, control: Control, intents: &[Intent]) -> bool {
        let Some(speech) = self.play.sim.speech().filter(|_| self.play.sim.state() == State::Dialog) else {
            return false;
        };
        let choices = speech.choices.len();
        let way = Move::of(control);
        let acts =
            [Action::USE, Action::JUMP, Action::ATTACK].iter().any(|it| intents.contains(&Intent::Act(*it)));
        let misses = control == Control::CLICK && self.point().is_none();
        match (way, control.digit().filter(|digit| (1..=choices).contains(digit))) {
            (_, Some(number)) => self.hands.choose(number),
            (Some(way @ (Move::Up | Move::Down | Move::Left | Move::Right)), _) => {
                self.hands.start_repeating(way, self.timing.now);
                self.navigate(way, ends_for(control));
            }
            _ if !acts && way != Some(Move::Choose) => return false,
            _ if choices == 0 => self.hands.tap(Action::USE),
            _ if misses => {}
            _ => self.selected().cloned().into_iter().for_each(|button| self.choose(button)),
        }
        true
    }

    /// While the map is open, the wheel zooms it.
    fn press_in_map(&mut self, control: Control) -> bool {
        let zooms = control.is_wheel() && self.ui.overlays.shows_map();
        if zooms {
            self.press_in_play(if Move::of(control) == Some(Move::Up) {
                Intent::ZoomIn
            } else {
                Intent::ZoomOut
            });
        }
        zooms
    }

    fn press_in_play(&mut self, intent: Intent) {
        match intent {
            Intent::Act(Action::PAUSE) if self.ui.overlays.shows_map() => self.ui.overlays.close_map(),
            Intent::Act(Action::PAUSE) => self.requests.pause = true,
            _ if let Some(action) = intent.action() => self.hands.press(action),
            Intent::QuickSave => self.save(Slot::Quick, None),
            _ => self.ui.overlays.press(intent, &self.play.sim, self.timing.now),
        }
        if intent == Intent::Step && self.ui.overlays.holds_ticks() {
            self.next_tick();
        }
    }
}
