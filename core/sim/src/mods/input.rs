//! The input actions that mods and scripts add, and those that scripts take away.

use std::sync::Arc;

use embercast_screens::Borrowing;
use embercast_script::{ActionChange, InputAction, action_changes};
use embercast_world::{Problem, Problems, Source, unknown};
use gameplay_api::abi::EC_MAX_ACTIONS;
use gameplay_api::{Angle, Fixed};

use super::registry::is_word;
use super::{Mods, Refusal};
use crate::input::OTHER_WORDS;
use crate::{Action, Actions, Input};

/// What can be removed besides actions: turning, looking up and down, and the stick.
const AXES: [&str; 3] = ["turn", "look", "move"];

/// What the player can't do in a game.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Removed {
    actions: Actions,
    /// In the order of [`AXES`].
    axes: [bool; 3],
}

impl Removed {
    /// Some input, without all that.
    pub(crate) fn taken_from(&self, input: &Input) -> Input {
        let [turn, look, stick] = self.axes;
        Input {
            held: input.held.without(self.actions),
            pressed: input.pressed.without(self.actions),
            turn: if turn { Angle::default() } else { input.turn },
            look: if look { Angle::default() } else { input.look },
            ahead: if stick { Fixed::ZERO } else { input.ahead },
            aside: if stick { Fixed::ZERO } else { input.aside },
            ..*input
        }
    }
}

impl Mods {
    /// These mods with the input actions that their scripts and a project's add and remove, and all that is wrong
    /// with those. What another project's scripts said is forgotten.
    pub fn with_input_of(self: &Arc<Self>, project: &[Arc<Source>]) -> (Arc<Self>, Problems) {
        let loaded = self.as_loaded.as_ref().unwrap_or(self);
        let scripts = loaded.catalog.mods.iter().flat_map(|carrier| &carrier.scripts).chain(project);
        let changes =
            scripts.flat_map(|source| action_changes(source.text()).into_iter().map(move |it| (source, it)));
        let changes: Vec<_> = changes.collect();
        let mut problems = Problems::default();
        if changes.is_empty() {
            return (loaded.clone(), problems);
        }
        let mut mods = Self { as_loaded: Some(loaded.clone()), ..Self::clone(loaded) };
        for (source, change) in &changes {
            let ActionChange::Add { name, label, controls } = change else { continue };
            mods.written_actions.push(Borrowing { source: Arc::clone(source), name: name.clone() });
            let label = label.value.clone();
            let controls = controls.value.clone();
            if let Err(refusal) =
                mods.add_action(InputAction { name: name.value.clone(), label, controls, bit: 0 })
            {
                let message = refusal.to_string();
                problems.push(source.problem(name.span.clone(), message.replacen("its ", "the ", 1)));
            }
        }
        for (source, change) in &changes {
            let ActionChange::Remove(name) = change else { continue };
            let action = mods.actions().find(|(word, _)| *word == name.value).map(|(_, action)| action);
            match (AXES.iter().position(|axis| *axis == name.value), action) {
                (Some(axis), _) => mods.removed.axes[axis] = true,
                (_, Some(Action::PAUSE)) => {
                    problems.push(source.problem(name.span.clone(), "a game can always be paused"))
                }
                (_, Some(action)) => mods.removed.actions = mods.removed.actions.with(action),
                (_, None) => {
                    let known = mods.actions().map(|(word, _)| word).chain(AXES);
                    problems.push(source.problem(name.span.clone(), unknown("input action", name, known)));
                }
            }
        }
        (Arc::new(mods), problems)
    }

    /// A problem at the line that adds an input action, if a script adds it.
    pub fn action_problem(&self, word: &str, message: &str) -> Option<Problem> {
        self.written_actions
            .iter()
            .find(|written| *written.name == word)
            .map(|written| written.problem(message))
    }

    /// Whether a script has removed the action with this word, or `turn`, `look` or `move`.
    pub fn is_removed(&self, word: &str) -> bool {
        AXES.iter().zip(self.removed.axes).any(|(axis, is_removed)| *axis == word && is_removed)
            || self.actions().any(|(known, action)| known == word && self.removed.actions.has(action))
    }

    /// Some input as the game will take it, without what its scripts have removed.
    pub fn allowed(&self, input: &Input) -> Input {
        self.removed.taken_from(input)
    }

    /// Whether an action of this name would be a new one, and not one that is there to be shared.
    pub(super) fn is_new_action(&self, name: &str) -> Result<bool, Refusal> {
        if !is_word(name) || OTHER_WORDS.contains(&name) {
            return Err(Refusal::ActionName(name.to_owned()));
        }
        Ok(self.actions().all(|(known, action)| known != name || action.is_turn_key()))
    }

    /// Adds an action, which has no bit yet, unless there is one of its name.
    pub(super) fn add_action(&mut self, new: InputAction) -> Result<(), Refusal> {
        if !self.is_new_action(&new.name)? {
            return Ok(());
        }
        let actions = &mut self.catalog.actions;
        let earlier = actions.iter().filter(|earlier| earlier.bit >= Action::FIRST_BEYOND_BUTTONS).count();
        if earlier == EC_MAX_ACTIONS as usize {
            return Err(Refusal::TooManyActions(new.name));
        }
        actions.push(InputAction { bit: Action::FIRST_BEYOND_BUTTONS + earlier as u8, ..new });
        Ok(())
    }
}
