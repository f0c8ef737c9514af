//! The keys and buttons that there are, what can be done with them, and which does what.

use embercast_sim::{Action, Mods};
use embercast_words::Words;

/// Every control. A key is named after what it is on a US keyboard, and is known by its place on any other.
const NAMES: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 \
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Up Down Left Right Space Enter Tab Escape Backspace Delete Insert Home End \
    PageUp PageDown ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight CapsLock Backquote Minus Equal \
    BracketLeft BracketRight Backslash IntlBackslash Semicolon Quote Comma Period Slash Numpad0 Numpad1 Numpad2 Numpad3 \
    Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadEnter NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide \
    NumpadDecimal MouseLeft MouseRight MouseMiddle MouseBack MouseForward WheelUp WheelDown PadSouth PadEast PadWest \
    PadNorth PadLeftBumper PadRightBumper PadLeftTrigger PadRightTrigger PadStart PadSelect PadLeftStick PadRightStick \
    PadUp PadDown PadLeft PadRight";

/// A key, a button of the mouse or of a pad, or a notch of the wheel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Control(pub(super) &'static str);

impl Control {
    /// The key that always pauses, and goes back.
    pub const ESCAPE: Self = Self("Escape");
    /// The button that chooses in a menu.
    pub const CLICK: Self = Self("MouseLeft");

    /// The control with this name, in any letter case: `W`, `ShiftLeft`, `MouseLeft`, `WheelUp`, `PadSouth`.
    pub fn named(name: &str) -> Option<Self> {
        Self::names().find(|known| known.eq_ignore_ascii_case(name)).map(Self)
    }

    /// The name of each, as the settings' file has it.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.split_whitespace()
    }

    /// Its name, as the settings' file has it.
    pub fn name(self) -> &'static str {
        self.0
    }

    /// Whether it is on a pad.
    pub fn is_pad(self) -> bool {
        self.0.starts_with("Pad")
    }

    /// Whether it is a notch of the mouse's wheel, which can't be held.
    pub fn is_wheel(self) -> bool {
        self.0.starts_with("Wheel")
    }

    /// The digit on it, if it is one of the number keys.
    pub fn digit(self) -> Option<usize> {
        self.0.trim_start_matches("Numpad").parse().ok()
    }

    /// What players call each one that has a word in its name.
    pub(crate) fn worded_labels() -> impl Iterator<Item = String> {
        Self::names().map(|name| Self(name).label()).filter(|label| label.contains(char::is_lowercase))
    }

    /// What players call it.
    pub fn label(self) -> String {
        for key in ["Shift", "Control", "Alt"] {
            if let Some(side) = self.0.strip_prefix(key) {
                return format!("{side} {key}");
            }
        }
        let mut label = String::new();
        for letter in self.0.chars() {
            if letter.is_ascii_uppercase() && !label.is_empty() {
                label.extend([' ', letter.to_ascii_lowercase()]);
            } else {
                label.push(letter);
            }
        }
        label
    }
}

/// What a control can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named for what it does")]
pub enum Intent {
    /// Something in the game itself.
    Act(Action),
    TurnLeft,
    TurnRight,
    LookUp,
    LookDown,
    Map,
    /// The map's.
    ZoomIn,
    ZoomOut,
    QuickSave,
    QuickLoad,
    Screenshot,
    FullScreen,
    Times,
    Inspector,
    Pick,
    NextEntity,
    PreviousEntity,
    Hold,
    Step,
}

impl Intent {
    /// The action that the game is told of, if there is one.
    pub fn action(self) -> Option<Action> {
        match self {
            Self::Act(action) => Some(action),
            Self::TurnLeft => Some(Action::TURN_LEFT),
            Self::TurnRight => Some(Action::TURN_RIGHT),
            _ => None,
        }
    }

    /// Whether it opens the inspector, or does something in it.
    pub(crate) fn is_of_inspector(self) -> bool {
        use Intent::{Hold, Inspector, NextEntity, Pick, PreviousEntity, Step};
        matches!(self, Inspector | Pick | NextEntity | PreviousEntity | Hold | Step)
    }
}

/// The engine's actions: each one's word, what players call it, and where it starts out.
const ACTIONS: [[&str; 3]; 12] = [
    ["forward", "Forward", "W Up"],
    ["back", "Back", "S Down"],
    ["left", "Step left", "A"],
    ["right", "Step right", "D"],
    ["sprint", "Sprint", "ShiftLeft PadLeftStick"],
    ["jump", "Jump", "Space PadSouth"],
    ["use", "Use", "E MouseRight PadWest"],
    ["attack", "Attack", "MouseLeft ControlLeft PadRightTrigger"],
    ["flashlight", "Flashlight", "F PadNorth"],
    ["skip", "Skip a cutscene", "Tab PadEast"],
    ["pause", "Pause", "P PadStart"],
    ["restart", "Restart, if dead or paused", "R"],
];

const OTHERS: [([&str; 3], Intent); 18] = [
    (["turn_left", "Turn left", "Left"], Intent::TurnLeft),
    (["turn_right", "Turn right", "Right"], Intent::TurnRight),
    (["look_up", "Look up", "PageUp"], Intent::LookUp),
    (["look_down", "Look down", "PageDown"], Intent::LookDown),
    (["map", "Map", "M PadSelect"], Intent::Map),
    (["map_zoom_in", "Map: zoom in", "Equal NumpadAdd PadUp"], Intent::ZoomIn),
    (["map_zoom_out", "Map: zoom out", "Minus NumpadSubtract PadDown"], Intent::ZoomOut),
    (["quick_save", "Quick save", "F5"], Intent::QuickSave),
    (["quick_load", "Quick load", "F9"], Intent::QuickLoad),
    (["screenshot", "Screenshot", "F12"], Intent::Screenshot),
    (["full_screen", "Full screen", "F11"], Intent::FullScreen),
    (["frame_times", "Frame times", "F2"], Intent::Times),
    (["inspector", "Inspector", "F3"], Intent::Inspector),
    (["inspector_pick", "Inspector: pick", "I"], Intent::Pick),
    (["inspector_next", "Inspector: next", "BracketRight"], Intent::NextEntity),
    (["inspector_previous", "Inspector: previous", "BracketLeft"], Intent::PreviousEntity),
    (["inspector_hold", "Inspector: pause", "Comma"], Intent::Hold),
    (["inspector_step", "Inspector: one tick", "Period"], Intent::Step),
];

/// One thing that can be done, and its controls.
#[derive(Clone, Debug)]
pub struct Binding {
    /// What the settings' file calls it.
    pub word: String,
    /// What players call it.
    pub label: String,
    /// What it does.
    pub intent: Intent,
    /// What it is bound to.
    pub controls: Vec<Control>,
}

impl Binding {
    /// Every one, on the controls that it starts out on.
    pub fn all(mods: &Mods) -> Vec<Self> {
        let new = |[word, label, controls]: [&str; 3], intent: Intent| Self {
            word: word.into(),
            label: label.into(),
            intent,
            controls: controls.split_whitespace().filter_map(Control::named).collect(),
        };
        let of_game = mods.actions().filter(|(_, action)| !action.is_turn_key()).map(|(word, action)| {
            let listed = ACTIONS.into_iter().chain(mods.added_actions()).find(|[known, ..]| *known == word);
            new(listed.unwrap_or([word, word, ""]), Intent::Act(action))
        });
        let all = of_game.chain(OTHERS.map(|(words, intent)| new(words, intent)));
        all.filter(|binding| !mods.is_removed(&binding.word)).collect()
    }

    /// Its controls, for players to read: those of a pad, or else the others.
    pub fn shown(&self, pad: bool, words: &Words) -> String {
        let of_device = self.controls.iter().filter(|control| control.is_pad() == pad);
        let labels: Vec<String> =
            of_device.map(|control| words.text(&control.label()).into_owned()).collect();
        labels.join(", ")
    }
}

/// A way to move in a menu. These controls can't be rebound, so no menu can be made unusable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named for what it does")]
pub enum Move {
    Up,
    Down,
    Left,
    Right,
    Choose,
    Back,
}

impl Move {
    /// What a control does in a menu.
    pub fn of(Control(name): Control) -> Option<Self> {
        Some(match name {
            "Up" | "W" | "PadUp" | "WheelUp" => Self::Up,
            "Down" | "S" | "PadDown" | "WheelDown" => Self::Down,
            "Left" | "A" | "PadLeft" => Self::Left,
            "Right" | "D" | "PadRight" => Self::Right,
            "Enter" | "NumpadEnter" | "Space" | "PadSouth" => Self::Choose,
            "Escape" | "Backspace" | "PadEast" | "MouseRight" => Self::Back,
            _ => return None,
        })
    }
}
