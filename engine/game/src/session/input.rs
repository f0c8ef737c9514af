//! Where each key, button and movement goes: to a menu, to a dialogue, or to the game.

use std::time::Duration;

use embercast_sim::{Action, State};
use embercast_world::units;
use gameplay_api::Angle;
use glam::{DVec2, Vec2};

use super::Session;
use super::controls::{Control, Intent, Move};
use super::inspector::Inspector;
use super::screens::{Command, Screen};
use super::settings::{SPECS, Setting};
use super::slots::Slot;
use super::times::Times;

const STEPS_PER_DEGREE: f64 = 65_536.0 / 360.0;
const DEGREES_PER_COUNT: f64 = 0.1;
/// How fast keys, or a stick that is pushed all the way, turn and tilt the view.
const DEGREES_PER_SECOND: DVec2 = DVec2::new(170.0, 80.0);
/// How long a direction is held in a menu before it repeats, and from one repeat to the next.
const REPEAT: [Duration; 2] = [Duration::from_millis(380), Duration::from_millis(70)];
const ESCAPE: Control = Control("Escape");
const CLICK: Control = Control("MouseLeft");

/// What the player's hands are doing.
#[derive(Debug, Default)]
pub(super) struct Hands {
    down: Vec<Control>,
    /// Left and right: each is right and up.
    sticks: [Vec2; 2],
    /// In points.
    cursor: Vec2,
    dragging: bool,
    /// The direction that is held in a menu, and when it next repeats.
    repeat: Option<(Move, Duration)>,
    /// The part of a step of the view that has not been handed on yet, so that slow motion isn't lost.
    left_over: DVec2,
}

impl Session {
    fn intents(&self, control: Control) -> Vec<Intent> {
        let bound = self.settings.bindings().iter().filter(|binding| binding.controls.contains(&control));
        bound
            .map(|binding| binding.intent)
            .chain((control == ESCAPE).then_some(Intent::Act(Action::PAUSE)))
            .collect()
    }

    fn is_held(&self, intent: Intent) -> bool {
        let mut bindings = self.settings.bindings().iter().filter(|binding| binding.intent == intent);
        bindings.any(|binding| binding.controls.iter().any(|control| self.hands.down.contains(control)))
    }

    /// A control went down. A repeat of one that is down already does nothing.
    pub fn press(&mut self, control: Control) {
        if self.hands.down.contains(&control) || !self.focused {
            return;
        }
        self.hands.down.push(control);
        self.uses_pad = control.is_pad();
        let intents = self.intents(control);
        if let Some(index) = self.rebinding.take() {
            Some(control)
                .filter(|control| *control != ESCAPE)
                .into_iter()
                .for_each(|control| self.settings.bind(index, control));
            // It must not go on to repeat as a direction.
            self.hands.down.pop();
            return self.refresh();
        }
        let taken = if self.menus.is_empty() {
            self.press_in_dialogue(control, &intents)
        } else {
            self.press_in_menu(control, &intents)
        };
        for intent in intents {
            match intent {
                Intent::Screenshot => self.wants_screenshot = true,
                Intent::FullScreen => self.carry_out(Command::Change(Setting::FullScreen)),
                Intent::QuickLoad if !taken => self.load(Slot::Quick),
                _ if taken || !self.menus.is_empty() => {}
                _ => self.press_in_play(intent),
            }
        }
    }

    /// A control was found down when focus came back. It may move the player, but does not act.
    pub fn found_held(&mut self, control: Control) {
        if !self.hands.down.contains(&control) {
            self.hands.down.push(control);
        }
    }

    /// A control came up.
    pub fn release(&mut self, control: Control) {
        self.hands.down.retain(|other| *other != control);
        self.hands.dragging &= control != CLICK;
        for intent in self.intents(control) {
            if let Intent::Act(action) = intent
                && !self.is_held(intent)
            {
                self.latch.release(action);
            }
        }
        self.keep_settings();
    }

    /// The window gained or lost focus. With it goes any word of keys coming up.
    pub fn set_focused(&mut self, focused: bool) {
        self.focused = focused;
        self.sim.set_focused(focused);
        self.clock.forget();
        if !focused {
            self.hands = super::Hands::default();
            self.let_go();
        }
    }

    /// The game forgets all that is held and all that waits.
    pub(super) fn let_go(&mut self) {
        self.latch.clear();
    }

    /// A pad was pulled out, which pauses the game as soon as it can be paused.
    pub fn pad_lost(&mut self) {
        self.wants_pause = self.menus.is_empty();
        self.tell("The pad was pulled out.");
    }

    /// Where a pad's left and right sticks are, after their dead zone: each is right and up, no longer than 1.
    pub fn set_sticks(&mut self, sticks: [[f32; 2]; 2]) {
        self.hands.sticks = sticks.map(|stick| if self.focused { stick.into() } else { Vec2::ZERO });
        self.uses_pad |= self.hands.sticks != [Vec2::ZERO; 2];
    }

    /// The held mouse moved by so many of its own counts, right and down.
    pub fn mouse_moved(&mut self, right: f64, down: f64) {
        self.aim(
            DVec2::new(right, -down * self.upward())
                * DEGREES_PER_COUNT
                * f64::from(self.settings.share(Setting::Sensitivity)),
        );
    }

    /// The free cursor is here, as a share of the window's width and of its height.
    pub fn cursor_moved(&mut self, share: [f32; 2]) {
        self.hands.cursor = Vec2::from(share) * self.points;
        let cursor = self.hands.cursor;
        match self.menus.last_mut() {
            Some(_) if self.hands.dragging => self.drag(),
            Some(menu) => {
                if self.rebinding.is_none() && menu.point_at(cursor) == Some(true) {
                    self.listener.chime(&self.game, "menu_move");
                }
            }
            None => {
                self.choice = self.choice_rows.iter().position(|row| row.holds(cursor)).unwrap_or(self.choice)
            }
        }
    }

    fn upward(&self) -> f64 {
        if self.settings.is_on(Setting::InvertLook) { -1.0 } else { 1.0 }
    }

    /// Turns clockwise and looks up, in degrees.
    fn aim(&mut self, degrees: DVec2) {
        if self.is_steering() && degrees.is_finite() {
            let steps =
                degrees.with_y(degrees.y.clamp(-80.0, 80.0)) * STEPS_PER_DEGREE + self.hands.left_over;
            self.hands.left_over = steps.fract();
            self.latch.aim(Angle(steps.x as i64 as u16), Angle(steps.y as i64 as u16));
        }
    }

    fn is_steering(&self) -> bool {
        self.menus.is_empty() && self.replay.is_none() && self.sim.state() == State::Playing
    }

    /// Acts on what is held, once a frame.
    pub(super) fn follow_hands(&mut self, elapsed: Duration) {
        let [left, right] = self.hands.sticks;
        if self.menus.is_empty() && self.choices() == 0 {
            let axis =
                |more: Intent, less: Intent| f64::from(self.is_held(more)) - f64::from(self.is_held(less));
            let keys =
                DVec2::new(axis(Intent::TurnRight, Intent::TurnLeft), axis(Intent::LookUp, Intent::LookDown));
            // A stick's push is squared, so that a small one aims finely.
            let stick = (right * right.length() * self.settings.share(Setting::PadSensitivity)).as_dvec2();
            self.aim(
                (keys + stick * DVec2::new(1.0, self.upward())) * DEGREES_PER_SECOND * elapsed.as_secs_f64(),
            );
            self.latch.stick(units::from_number(left.y.into()), units::from_number(left.x.into()));
            for action in [Action::FORWARD, Action::BACK, Action::LEFT, Action::RIGHT, Action::SPRINT] {
                if self.is_held(Intent::Act(action)) {
                    self.latch.found_held(action);
                }
            }
            // A stick that is still pushed when a menu opens must come back before it moves in that.
            self.hands.repeat = pushed(left).map(|way| (way, Duration::MAX));
            return;
        }
        let keyed = self
            .hands
            .down
            .last()
            .and_then(|control| Move::of(*control))
            .filter(|way| !matches!(way, Move::Choose | Move::Back));
        let (way, due) = match (keyed.or(pushed(left)), self.hands.repeat) {
            (Some(way), Some((held, due))) if way == held => (way, due),
            (Some(way), _) if keyed.is_none() => (way, Duration::ZERO),
            _ => return self.hands.repeat = None,
        };
        if self.now >= due && self.rebinding.is_none() {
            self.navigate(way);
            self.hands.repeat = Some((way, self.now + REPEAT[usize::from(due > Duration::ZERO)]));
        }
    }

    fn press_in_menu(&mut self, control: Control, intents: &[Intent]) -> bool {
        let Some(menu) = self.menus.last_mut() else { return false };
        let asks = |action: Action| intents.contains(&Intent::Act(action));
        match Move::of(control) {
            _ if control == CLICK => {
                if menu.point_at(self.hands.cursor).is_some() {
                    self.hands.dragging = menu
                        .along_slider(self.hands.cursor)
                        .is_some_and(|share| (-0.1..1.1).contains(&share));
                    if self.hands.dragging { self.drag() } else { self.navigate(Move::Choose) }
                }
            }
            Some(way) => {
                self.hands.repeat = Some((way, self.now + REPEAT[0]));
                self.navigate(way);
            }
            None if asks(Action::RESTART) && matches!(menu.screen, Screen::Pause | Screen::Death) => {
                self.restart()
            }
            None if asks(Action::PAUSE) && menu.screen == Screen::Pause => self.back(),
            None => return false,
        }
        true
    }

    fn navigate(&mut self, way: Move) {
        let choices = self.choices();
        let Some(menu) = self.menus.last_mut() else {
            let by = [(Move::Down, 1), (Move::Up, choices.saturating_sub(1))]
                .into_iter()
                .find(|(known, _)| *known == way);
            self.choice = (self.choice + by.map_or(0, |(_, by)| by)) % choices.max(1);
            return;
        };
        match (way, menu.command().cloned()) {
            (Move::Up | Move::Down, _) => menu.step(way == Move::Down),
            (Move::Left | Move::Right, Some(Command::Change(setting))) => {
                let step = SPECS[setting as usize].range.map_or(1, |[.., step]| step);
                self.settings
                    .set(setting, self.settings.get(setting) + if way == Move::Left { -step } else { step });
                self.refresh();
            }
            (Move::Choose, Some(command)) => return self.carry_out(command),
            (Move::Back, _) => return self.back(),
            _ => return,
        }
        self.listener.chime(&self.game, "menu_move");
    }

    fn drag(&mut self) {
        let Some(menu) = self.menus.last() else { return };
        if let Some((share, &Command::Change(setting))) =
            menu.along_slider(self.hands.cursor).zip(menu.command())
            && let Some([least, most, step]) = SPECS[setting as usize].range
        {
            self.settings.set(
                setting,
                least + (share.clamp(0.0, 1.0) * ((most - least) / step) as f32).round() as i32 * step,
            );
            self.refresh();
        }
    }

    /// How many choices are on offer.
    pub(super) fn choices(&self) -> usize {
        self.sim.speech().filter(|_| self.replay.is_none()).map_or(0, |speech| speech.choices.len())
    }

    fn press_in_dialogue(&mut self, control: Control, intents: &[Intent]) -> bool {
        if self.sim.state() != State::Dialog {
            return false;
        }
        let (choices, way) = (self.choices(), Move::of(control));
        let acts = [Action::USE, Action::JUMP, Action::ATTACK]
            .into_iter()
            .any(|it| intents.contains(&Intent::Act(it)));
        let numbered = control
            .0
            .trim_start_matches("Numpad")
            .parse::<usize>()
            .ok()
            .filter(|it| (1..=choices).contains(it));
        let misses = control == CLICK && !self.choice_rows.iter().any(|row| row.holds(self.hands.cursor));
        match (way, numbered) {
            (_, Some(number)) => self.latch.choose(number as u8),
            (Some(way @ (Move::Up | Move::Down)), _) => {
                self.hands.repeat = Some((way, self.now + REPEAT[0]));
                self.navigate(way);
            }
            _ if !acts && way != Some(Move::Choose) => return false,
            _ if choices == 0 => self.tap(Action::USE),
            _ if misses => {}
            _ => self.latch.choose(self.choice as u8 + 1),
        }
        true
    }

    /// Has the next tick find an action pressed, and not held.
    pub(super) fn tap(&mut self, action: Action) {
        self.latch.release(action);
        self.latch.press(action);
        self.latch.release(action);
    }

    fn press_in_play(&mut self, intent: Intent) {
        match (intent, &mut self.inspector) {
            (Intent::Act(Action::PAUSE), _) if self.shows_map => self.shows_map = false,
            (Intent::Act(Action::PAUSE), _) => self.wants_pause = true,
            (Intent::Act(action), _) => self.latch.press(action),
            (Intent::Map, _) => self.shows_map ^= true,
            (Intent::QuickSave, _) => self.save(Slot::Quick),
            (Intent::Times, _) => self.times = self.times.is_none().then(|| Times::new(self.now)),
            (Intent::Inspector, open) => *open = open.is_none().then(|| Inspector::new(&self.sim)),
            (Intent::Pick, Some(inspector)) => inspector.pick(&self.sim),
            (Intent::NextEntity, Some(inspector)) => inspector.cycle(&self.sim, true),
            (Intent::PreviousEntity, Some(inspector)) => inspector.cycle(&self.sim, false),
            (Intent::Hold, Some(inspector)) => inspector.holds ^= true,
            (Intent::Step, Some(inspector)) => {
                inspector.holds = true;
                self.next_tick();
            }
            _ => {}
        }
    }
}

/// The direction that a stick is pushed more than half way in.
fn pushed(stick: Vec2) -> Option<Move> {
    let ways = [(Move::Up, stick.y), (Move::Down, -stick.y), (Move::Left, -stick.x), (Move::Right, stick.x)];
    ways.into_iter().filter(|(_, push)| *push > 0.5).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(way, _)| way)
}
