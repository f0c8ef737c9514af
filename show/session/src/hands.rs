//! What the player's hands are doing, and what of that waits for the next tick.

use std::time::Duration;

use embercast_sim::{Action, Input, Latch};
use embercast_world::units;
use gameplay_api::Angle;
use glam::{DVec2, Vec2};

use embercast_game::settings::{Control, Intent, Move, Setting, Settings};
use embercast_view::ui::screen::Ends;

const STEPS_PER_DEGREE: f64 = 65_536.0 / 360.0;
const DEGREES_PER_COUNT: f64 = 0.1;
/// How fast keys, or a stick that is pushed all the way, turn and tilt the view.
const DEGREES_PER_SECOND: DVec2 = DVec2::new(170.0, 80.0);
/// From looking straight down to straight up, as far as the view goes.
const WHOLE_TILT: f64 = 2.0 * embercast_world::limits::PITCH as f64;
/// How long a direction is held in a menu before it repeats, and from one repeat to the next.
const REPEAT_DELAY: Duration = Duration::from_millis(380);
const REPEAT_PERIOD: Duration = Duration::from_millis(70);
/// How far a stick is pushed to move in a menu.
const MENU_PUSH: f32 = 0.5;

#[derive(Debug, Default)]
pub(crate) struct Hands {
    down: Vec<Control>,
    /// Left and right: each is right and up.
    sticks: [Vec2; 2],
    /// Whether a pad was touched last.
    uses_pad: bool,
    /// The direction that is held in a menu, and when it next repeats.
    repeat: Option<(Move, Duration)>,
    /// The part of a step of the view that has not been handed on yet, so that slow motion isn't lost.
    left_over: DVec2,
    latch: Latch,
}

impl Hands {
    /// It gives whether the control was up until now.
    pub(crate) fn put_down(&mut self, control: Control) -> bool {
        let is_new = !self.down.contains(&control);
        if is_new {
            self.down.push(control);
            self.uses_pad = control.is_pad();
        }
        is_new
    }

    /// An action is let go with the last of its controls.
    pub(crate) fn lift(&mut self, control: Control, settings: &Settings) {
        self.down.retain(|other| *other != control);
        for intent in settings.intents(control) {
            if let Some(action) = intent.action()
                && !self.is_held(intent, settings)
            {
                self.latch.release(action);
            }
        }
    }

    fn is_held(&self, intent: Intent, settings: &Settings) -> bool {
        self.down.iter().any(|control| settings.intents(*control).any(|bound| bound == intent))
    }

    pub(crate) fn set_sticks(&mut self, sticks: [Vec2; 2]) {
        self.sticks = sticks;
        self.uses_pad |= sticks != [Vec2::ZERO; 2];
    }

    pub(crate) fn uses_pad(&self) -> bool {
        self.uses_pad
    }

    /// Forgets all that is down, when no word of its coming up will follow.
    pub(crate) fn lose_focus(&mut self) {
        *self = Self { uses_pad: self.uses_pad, ..Self::default() };
    }

    /// The game forgets all that is held and all that waits.
    pub(crate) fn let_go(&mut self) {
        self.latch.clear();
    }

    pub(crate) fn press(&mut self, action: Action) {
        self.latch.press(action);
    }

    /// Has the next tick find an action pressed, and not held.
    pub(crate) fn tap(&mut self, action: Action) {
        self.latch.release(action);
        self.latch.press(action);
        self.latch.release(action);
    }

    /// Picks one of a dialogue's choices, from 1.
    pub(crate) fn choose(&mut self, number: usize) {
        self.latch.choose(number as u8);
    }

    pub(crate) fn take_input(&mut self) -> Input {
        self.latch.take()
    }

    pub(crate) fn waiting(&self) -> Input {
        *self.latch.waiting()
    }

    /// The held mouse moved by so many of its own counts, right and down.
    pub(crate) fn aim_with_mouse(&mut self, counts: DVec2, settings: &Settings) {
        let sensitivity = f64::from(settings.share(Setting::Sensitivity));
        self.aim(DVec2::new(counts.x, -counts.y * upward(settings)) * DEGREES_PER_COUNT * sensitivity);
    }

    /// Turns the view by the keys that are held, and by the right stick.
    pub(crate) fn aim_with_the_rest(&mut self, elapsed: Duration, settings: &Settings) {
        let axis =
            |more, less| f64::from(self.is_held(more, settings)) - f64::from(self.is_held(less, settings));
        let keys =
            DVec2::new(axis(Intent::TurnRight, Intent::TurnLeft), axis(Intent::LookUp, Intent::LookDown));
        let [_, right] = self.sticks;
        // A stick's push is squared, so that a small one aims finely.
        let stick = (right * right.length() * settings.share(Setting::PadSensitivity)).as_dvec2();
        self.aim(
            (keys + stick * DVec2::new(1.0, upward(settings))) * DEGREES_PER_SECOND * elapsed.as_secs_f64(),
        );
    }

    /// Turns clockwise and looks up.
    fn aim(&mut self, degrees: DVec2) {
        if degrees.is_finite() {
            let steps =
                degrees.with_y(degrees.y.clamp(-WHOLE_TILT, WHOLE_TILT)) * STEPS_PER_DEGREE + self.left_over;
            self.left_over = steps.fract();
            self.latch.aim(Angle(steps.x as i64 as u16), Angle(steps.y as i64 as u16));
        }
    }

    /// Moves the player by the left stick, and by the keys that were held before the game had them.
    pub(crate) fn walk(&mut self, settings: &Settings) {
        let [left, _] = self.sticks;
        self.latch.stick(units::from_number(left.y.into()), units::from_number(left.x.into()));
        for action in [Action::FORWARD, Action::BACK, Action::LEFT, Action::RIGHT, Action::SPRINT] {
            if self.is_held(Intent::Act(action), settings) {
                self.latch.found_held(action);
            }
        }
        // A stick that is still pushed when a menu opens must come back before it moves in that.
        self.repeat = pushed(left).map(|way| (way, Duration::MAX));
    }

    /// A direction was pressed in a menu, and will repeat while it is held.
    pub(crate) fn start_repeating(&mut self, way: Move, now: Duration) {
        self.repeat = Some((way, now + REPEAT_DELAY));
    }

    /// The move in a menu that is due from what is held. One that only repeats stops at the ends of a list.
    pub(crate) fn held_move(&mut self, now: Duration) -> Option<(Move, Ends)> {
        let [left, _] = self.sticks;
        let keyed = self.down.last().and_then(|control| Move::of(*control));
        let keyed = keyed.filter(|way| !matches!(way, Move::Choose | Move::Back));
        match (keyed.or(pushed(left)), self.repeat) {
            (Some(way), Some((held, due))) if way == held => (now >= due).then(|| {
                self.repeat = Some((way, now + REPEAT_PERIOD));
                (way, Ends::Stop)
            }),
            (Some(way), _) if keyed.is_none() => {
                self.start_repeating(way, now);
                Some((way, Ends::Wrap))
            }
            _ => {
                self.repeat = None;
                None
            }
        }
    }
}

fn upward(settings: &Settings) -> f64 {
    if settings.is_on(Setting::InvertLook) { -1.0 } else { 1.0 }
}

/// The direction that a stick is pushed in, for a menu.
fn pushed(stick: Vec2) -> Option<Move> {
    let ways = [(Move::Up, stick.y), (Move::Down, -stick.y), (Move::Left, -stick.x), (Move::Right, stick.x)];
    ways.into_iter()
        .filter(|(_, push)| *push > MENU_PUSH)
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(way, _)| way)
}
