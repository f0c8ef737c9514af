//! All the input of one tick, and the latch that gathers it from a window's events.

use embercast_screens::Press;
use gameplay_api::abi::EcInput;
use gameplay_api::{Angle, Fixed};

/// What a line of an input file can hold besides actions.
pub(crate) const OTHER_WORDS: [&str; 5] = ["wait", "turn", "look", "move", "choose"];

/// Something that the player can hold or press: a bit of the ABI's buttons, or one beyond them that a mod adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Action(u8);

#[allow(missing_docs)]
impl Action {
    pub const FORWARD: Self = Self(0);
    pub const BACK: Self = Self(1);
    pub const LEFT: Self = Self(2);
    pub const RIGHT: Self = Self(3);
    pub const SPRINT: Self = Self(4);
    pub const JUMP: Self = Self(5);
    pub const USE: Self = Self(6);
    pub const ATTACK: Self = Self(7);
    pub const FLASHLIGHT: Self = Self(8);
    pub const SKIP: Self = Self(9);
    pub const PAUSE: Self = Self(10);
    pub const RESTART: Self = Self(11);
    pub const TURN_LEFT: Self = Self(64);
    pub const TURN_RIGHT: Self = Self(65);

    /// The keys that turn the view are actions too, unless a mod has taken their words.
    const TURN_KEYS: [(&str, u8); 2] = [("turn_left", Self::TURN_LEFT.0), ("turn_right", Self::TURN_RIGHT.0)];

    /// Each of the engine's own actions' word in an input file, in order.
    const WORDS: [&str; 12] = [
        "forward",
        "back",
        "left",
        "right",
        "sprint",
        "jump",
        "use",
        "attack",
        "flashlight",
        "skip",
        "pause",
        "restart",
    ];
    /// The bits that mods may take for buttons, and the first for their other actions.
    pub(crate) const MODS_BUTTONS: std::ops::Range<u32> = Self::WORDS.len() as u32..u32::BITS;
    pub(crate) const FIRST_BEYOND_BUTTONS: u8 = u32::BITS as u8;

    /// Whether it is one of the keys that turn the view.
    pub fn is_turn_key(self) -> bool {
        self >= Self::TURN_LEFT
    }

    fn is_movement(self) -> bool {
        self <= Self::SPRINT
    }

    /// The engine's own and then those that mods add with these words and bits, each with its word.
    pub(crate) fn all<'a>(
        added: impl Iterator<Item = (&'a str, u8)> + Clone,
    ) -> impl Iterator<Item = (&'a str, Self)> + Clone {
        let taken = added.clone();
        let turn_keys =
            Self::TURN_KEYS.into_iter().filter(move |(key, _)| taken.clone().all(|(word, _)| word != *key));
        let all = Self::WORDS.into_iter().zip(0..).chain(added).chain(turn_keys);
        all.map(|(word, bit)| (word, Self(bit)))
    }
}

/// A set of actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Actions(u128);

impl Actions {
    /// Whether it holds this one.
    pub const fn has(self, action: Action) -> bool {
        self.0 & 1 << action.0 != 0
    }

    /// This set, and one more.
    pub const fn with(self, action: Action) -> Self {
        Self(self.0 | 1 << action.0)
    }

    pub(crate) const fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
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
    /// A dialogue's choice, or a button of the top screen, from 1.
    pub choice: Option<u8>,
    /// A screen's button, by name.
    pub button: Option<Press>,
}

impl From<&Input> for EcInput {
    #[inline]
    fn from(input: &Input) -> Self {
        Self {
            held: input.held.0 as u32,
            pressed: input.pressed.0 as u32,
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

    /// A dialogue's choice was made, from 1.
    pub fn choose(&mut self, choice: u8) {
        self.0.choice = Some(choice);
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
