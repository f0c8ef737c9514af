//! All the input of one tick, and the latch that gathers it from a window's events.

use gameplay_api::abi::EcInput;
use gameplay_api::{Angle, Fixed};

/// Something that the player can hold or press. The first eight are the ABI's buttons, in its order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Action {
    Forward,
    Back,
    Left,
    Right,
    Sprint,
    Jump,
    Use,
    Attack,
    Flashlight,
    Skip,
    Pause,
    Restart,
    Weapon1,
    Weapon2,
    Weapon3,
    Weapon4,
    Weapon5,
    Weapon6,
    Weapon7,
    Weapon8,
    Weapon9,
}

impl Action {
    /// Each action, with its word in an input file.
    pub const ALL: [(&str, Self); 21] = [
        ("forward", Self::Forward),
        ("back", Self::Back),
        ("left", Self::Left),
        ("right", Self::Right),
        ("sprint", Self::Sprint),
        ("jump", Self::Jump),
        ("use", Self::Use),
        ("attack", Self::Attack),
        ("flashlight", Self::Flashlight),
        ("skip", Self::Skip),
        ("pause", Self::Pause),
        ("restart", Self::Restart),
        ("weapon1", Self::Weapon1),
        ("weapon2", Self::Weapon2),
        ("weapon3", Self::Weapon3),
        ("weapon4", Self::Weapon4),
        ("weapon5", Self::Weapon5),
        ("weapon6", Self::Weapon6),
        ("weapon7", Self::Weapon7),
        ("weapon8", Self::Weapon8),
        ("weapon9", Self::Weapon9),
    ];

    fn is_movement(self) -> bool {
        self <= Self::Sprint
    }
}

/// A set of actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Actions(u32);

impl Actions {
    /// Whether it holds this one.
    pub const fn has(self, action: Action) -> bool {
        self.0 & 1 << action as u32 != 0
    }

    /// This set, and one more.
    pub const fn with(self, action: Action) -> Self {
        Self(self.0 | 1 << action as u32)
    }

    pub(crate) const fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }
}

impl FromIterator<Action> for Actions {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        actions.into_iter().fold(Self::default(), Self::with)
    }
}

/// All that the player does in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// What is down.
    pub held: Actions,
    /// What went down since the last tick.
    pub pressed: Actions,
    /// The stick, from -1 (back) to 1.
    pub ahead: Fixed,
    /// The stick, from -1 (left) to 1.
    pub aside: Fixed,
    /// How far to turn, clockwise.
    pub turn: Angle,
    /// How far to look up.
    pub look: Angle,
    /// A dialogue's choice, from 1.
    pub choice: Option<u8>,
}

impl From<&Input> for EcInput {
    fn from(input: &Input) -> Self {
        Self {
            held: input.held.0,
            pressed: input.pressed.0,
            ahead: input.ahead.limit(Fixed::ONE),
            aside: input.aside.limit(Fixed::ONE),
            turn: input.turn,
            look: input.look,
        }
    }
}

/// Keeps each press, and each movement of the mouse, until exactly one tick takes it.
#[derive(Clone, Debug, Default)]
pub struct Latch(Input);

impl Latch {
    /// A key went down. A repeat of one that is already down does nothing.
    pub fn press(&mut self, action: Action) {
        if !self.0.held.has(action) {
            self.0.pressed = self.0.pressed.with(action);
        }
        self.0.held = self.0.held.with(action);
    }

    /// A key came up.
    pub fn release(&mut self, action: Action) {
        self.0.held = self.0.held.without(Actions::default().with(action));
    }

    /// A key was found down when focus came back. It may move the player, but does not act.
    pub fn found_held(&mut self, action: Action) {
        if action.is_movement() {
            self.0.held = self.0.held.with(action);
        }
    }

    /// Focus was lost: nothing is held, and nothing waits.
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// The mouse moved: clockwise, and up.
    pub fn aim(&mut self, turn: Angle, look: Angle) {
        (self.0.turn, self.0.look) = (self.0.turn + turn, self.0.look + look);
    }

    /// The stick is now here.
    pub fn stick(&mut self, ahead: Fixed, aside: Fixed) {
        (self.0.ahead, self.0.aside) = (ahead, aside);
    }

    /// What the next tick will get. Add its `turn` and `look` to the camera, so that the mouse shows at once.
    pub fn waiting(&self) -> &Input {
        &self.0
    }

    /// The input for one tick.
    pub fn take(&mut self) -> Input {
        let Input { held, ahead, aside, .. } = self.0;
        std::mem::replace(&mut self.0, Input { held, ahead, aside, ..Input::default() })
    }
}
