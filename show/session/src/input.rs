//! Where each key, button and movement goes: to a menu, to a dialogue, or to the game.

use std::ops::Range;
use std::time::Duration;

use embercast_sim::{Action, State};
use glam::{DVec2, Vec2};

use crate::Session;
use embercast_game::Slot;
use embercast_game::settings::{Control, Intent, Move, Setting};
use embercast_view::ui::menu::{Command, Ends, Question, Screen};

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
        let taken = if self.ui.has_menu() {
            self.press_in_menu(control, &intents)
        } else {
            self.press_in_dialogue(control, &intents)
        };
        for intent in intents {
            match intent {
                Intent::Screenshot => self.requests.screenshot = true,
                Intent::FullScreen => self.carry_out(Command::Change(Setting::FullScreen)),
                Intent::QuickLoad if !taken => self.load(Slot::Quick),
                _ if taken || self.ui.has_menu() => {}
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
        self.ui.pointer.dragging &= control != Control::CLICK;
        self.keep_settings();
    }

    /// The window gained or lost focus. With it goes any word of keys coming up.
    pub fn set_focused(&mut self, focused: bool) {
        self.timing.focused = focused;
        self.timing.clock.forget();
        self.play.sim.set_focused(focused);
        if !focused {
            self.hands.lose_focus();
            self.ui.pointer.dragging = false;
        }
    }

    /// A pad was pulled out, which pauses the game as soon as it can be paused.
    pub fn pad_lost(&mut self) {
        self.requests.pause = !self.ui.has_menu();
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
        let cursor = Vec2::from(share) * self.ui.pointer.picture;
        self.ui.pointer.at = cursor;
        match self.ui.menus.last_mut() {
            Some(_) if self.ui.pointer.dragging => self.drag(),
            Some(menu) => {
                if self.ui.rebinding.is_none() && menu.point_at(cursor) == Some(true) {
                    self.listener.chime(&self.game, "menu_move");
                }
            }
            None => _ = self.ui.choice.point_at(cursor),
        }
    }

    fn is_steering(&self) -> bool {
        !self.ui.has_menu() && !self.replay.is_running() && self.play.sim.state() == State::Playing
    }

    /// Acts on what is held, once a frame.
    pub(crate) fn follow_hands(&mut self, elapsed: Duration) {
        if self.is_steering() {
            self.hands.aim_with_the_rest(elapsed, &self.settings);
        }
        if !self.ui.has_menu() && self.choices() == 0 {
            self.hands.walk(&self.settings);
        } else if self.ui.rebinding.is_none()
            && let Some((way, ends)) = self.hands.held_move(self.timing.now)
        {
            self.navigate(way, ends);
        }
    }

    /// It gives whether the menu had a use for it.
    fn press_in_menu(&mut self, control: Control, intents: &[Intent]) -> bool {
        let Some(screen) = self.ui.menus.last().map(|menu| menu.screen.clone()) else { return false };
        let asks = |action: Action| intents.contains(&Intent::Act(action));
        match (Move::of(control), screen) {
            _ if control == Control::CLICK => self.click_in_menu(),
            (Some(way), _) => {
                self.hands.start_repeating(way, self.timing.now);
                self.navigate(way, ends_for(control));
            }
            (None, Screen::Death) if asks(Action::RESTART) => self.restart(),
            (None, Screen::Pause) if asks(Action::RESTART) => {
                self.carry_out(Command::Open(Screen::Confirm(Question::Restart)));
            }
            (None, Screen::Pause) if asks(Action::PAUSE) => self.back(),
            (None, _) => return false,
        }
        true
    }

    fn click_in_menu(&mut self) {
        let Some(menu) = self.ui.menus.last_mut() else { return };
        let pointer = &mut self.ui.pointer;
        if menu.point_at(pointer.at).is_some() {
            pointer.dragging =
                menu.along_slider(pointer.at).is_some_and(|share| SLIDER_REACH.contains(&share));
            if pointer.dragging { self.drag() } else { self.navigate(Move::Choose, Ends::Stop) }
        }
    }

    fn navigate(&mut self, way: Move, ends: Ends) {
        let choices = self.choices();
        let Some(menu) = self.ui.menus.last_mut() else {
            if matches!(way, Move::Up | Move::Down) {
                self.ui.choice.step(choices, way == Move::Down, ends);
            }
            return;
        };
        match (way, menu.command().cloned()) {
            (Move::Up | Move::Down, _) => {
                let moved = menu.step(way == Move::Down, ends);
                if moved {
                    self.listener.chime(&self.game, "menu_move");
                }
            }
            (Move::Left | Move::Right, Some(Command::Change(setting))) => {
                let step = setting.spec().range.map_or(1, |range| range.step);
                self.settings
                    .set(setting, self.settings.get(setting) + if way == Move::Left { -step } else { step });
                self.refresh();
                self.listener.chime(&self.game, "menu_move");
            }
            (Move::Choose, Some(command)) => self.carry_out(command),
            (Move::Back, _) => self.back(),
            _ => {}
        }
    }

    fn drag(&mut self) {
        if let Some(menu) = self.ui.menus.last()
            && let Some(share) = menu.along_slider(self.ui.pointer.at)
            && let Some(&Command::Change(setting)) = menu.command()
            && let Some(range) = setting.spec().range
        {
            self.settings.set(setting, range.at(share));
            self.refresh();
        }
    }

    /// It gives whether a dialogue had a use for it.
    fn press_in_dialogue(&mut self, control: Control, intents: &[Intent]) -> bool {
        if self.play.sim.state() != State::Dialog {
            return false;
        }
        let choices = self.choices();
        let way = Move::of(control);
        let acts =
            [Action::USE, Action::JUMP, Action::ATTACK].iter().any(|it| intents.contains(&Intent::Act(*it)));
        let misses = control == Control::CLICK && !self.ui.choice.point_at(self.ui.pointer.at);
        match (way, control.digit().filter(|digit| (1..=choices).contains(digit))) {
            (_, Some(number)) => self.hands.choose(number),
            (Some(way @ (Move::Up | Move::Down)), _) => {
                self.hands.start_repeating(way, self.timing.now);
                self.navigate(way, ends_for(control));
            }
            _ if !acts && way != Some(Move::Choose) => return false,
            _ if choices == 0 => self.hands.tap(Action::USE),
            _ if misses => {}
            _ => self.hands.choose(self.ui.choice.number()),
        }
        true
    }

    fn press_in_play(&mut self, intent: Intent) {
        match intent {
            Intent::Act(Action::PAUSE) if self.ui.overlays.shows_map() => self.ui.overlays.close_map(),
            Intent::Act(Action::PAUSE) => self.requests.pause = true,
            Intent::Act(action) => self.hands.press(action),
            Intent::QuickSave => self.save(Slot::Quick),
            _ => self.ui.overlays.press(intent, &self.play.sim, self.timing.now),
        }
        if intent == Intent::Step && self.ui.overlays.holds_ticks() {
            self.next_tick();
        }
    }
}
