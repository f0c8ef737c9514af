//! What each key does. Keys are known by their position, so the same four move on any layout.

use embercast_sim::{Action, Latch};
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

/// A key, or a button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Control {
    Key(KeyCode),
    Button(MouseButton),
}

fn action_of(control: Control) -> Option<Action> {
    use Control::{Button, Key};
    Some(match control {
        Key(KeyCode::KeyW | KeyCode::ArrowUp) => Action::FORWARD,
        Key(KeyCode::KeyS | KeyCode::ArrowDown) => Action::BACK,
        Key(KeyCode::KeyA) => Action::LEFT,
        Key(KeyCode::KeyD) => Action::RIGHT,
        Key(KeyCode::ShiftLeft | KeyCode::ShiftRight) => Action::SPRINT,
        Key(KeyCode::Space) => Action::JUMP,
        Key(KeyCode::KeyE) | Button(MouseButton::Right) => Action::USE,
        Key(KeyCode::ControlLeft | KeyCode::ControlRight) | Button(MouseButton::Left) => Action::ATTACK,
        Key(KeyCode::KeyF) => Action::FLASHLIGHT,
        Key(KeyCode::Escape | KeyCode::KeyP) => Action::PAUSE,
        Key(KeyCode::KeyR) => Action::RESTART,
        _ => return None,
    })
}

/// The controls that are down.
#[derive(Debug, Default)]
pub(super) struct Keys {
    down: Vec<Control>,
}

impl Keys {
    /// A control went down, or with `found` was down already when focus came. This tells whether it is a new press.
    pub(super) fn press(&mut self, control: Control, found: bool, latch: &mut Latch) -> bool {
        if self.down.contains(&control) {
            return false;
        }
        self.down.push(control);
        match action_of(control) {
            Some(action) if found => latch.found_held(action),
            Some(action) => latch.press(action),
            None => {}
        }
        !found
    }

    pub(super) fn release(&mut self, control: Control, latch: &mut Latch) {
        self.down.retain(|other| *other != control);
        let held_by_another =
            |action: &Action| self.down.iter().any(|other| action_of(*other) == Some(*action));
        action_of(control)
            .filter(|action| !held_by_another(action))
            .into_iter()
            .for_each(|action| latch.release(action));
    }

    /// Focus went, and with it any word of keys coming up.
    pub(super) fn release_all(&mut self, latch: &mut Latch) {
        self.down.clear();
        latch.clear();
    }

    /// Which way keys are turning the view, clockwise, and tilting it, up: -1, 0 or 1 each.
    pub(super) fn aim(&self) -> (f64, f64) {
        let held = |key: KeyCode| f64::from(self.down.contains(&Control::Key(key)));
        (
            held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft),
            held(KeyCode::PageUp) - held(KeyCode::PageDown),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const W: Control = Control::Key(KeyCode::KeyW);
    const E: Control = Control::Key(KeyCode::KeyE);

    #[test]
    fn an_action_is_held_until_the_last_of_its_keys_comes_up() {
        let (mut keys, mut latch, up) = (Keys::default(), Latch::default(), Control::Key(KeyCode::ArrowUp));
        keys.press(W, false, &mut latch);
        keys.press(up, false, &mut latch);
        keys.release(W, &mut latch);
        assert!(latch.take().held.has(Action::FORWARD));
        keys.release(up, &mut latch);
        assert!(!latch.take().held.has(Action::FORWARD));
    }

    #[test]
    fn a_key_held_as_focus_returns_moves_but_does_not_act_even_when_it_repeats() {
        let (mut keys, mut latch) = (Keys::default(), Latch::default());
        for (control, found) in [(W, true), (E, true), (E, false)] {
            assert!(!keys.press(control, found, &mut latch));
        }
        let input = latch.take();
        assert!(input.held.has(Action::FORWARD) && !input.pressed.has(Action::USE));
        keys.release(E, &mut latch);
        assert!(keys.press(E, false, &mut latch) && latch.take().pressed.has(Action::USE));
    }
}
