//! Finds the state that a saved entity is in, though its script may have renamed that.

use embercast_script::{Kind, Trigger};

/// The place among a kind's states of the one that was called `name`, when the states were `before`.
pub(super) fn find(kind: &Kind, name: &str, before: &[String]) -> Option<usize> {
    let renamed = || {
        let place =
            before.iter().position(|state| state == name).filter(|_| before.len() == kind.states.len())?;
        (!before.contains(&kind.states[place].name)).then_some(place)
    };
    named(kind, name).or_else(renamed)
}

pub(super) fn named(kind: &Kind, name: &str) -> Option<usize> {
    let renamed = || kind.former_states.iter().find(|(_, former)| former == name).map(|(place, _)| *place);
    kind.states.iter().position(|state| state.name == name).or_else(renamed)
}

/// The state in which one of this kind comes to rest after it has died, if it has any such.
pub(super) fn of_the_dead(kind: &Kind) -> Option<usize> {
    let exits = kind.states.iter().flat_map(|state| &state.exits);
    let deaths = exits.filter(|(trigger, _)| matches!(trigger, Trigger::Die));
    deaths
        .filter_map(|(_, transition)| kind.transitions[*transition].to)
        .find_map(|first| at_rest(kind, first))
}

/// Where a state leads with the passing of time alone, unless that is back to life or round in a circle.
fn at_rest(kind: &Kind, mut state: usize) -> Option<usize> {
    for _ in 0..kind.states.len() {
        let exits = kind.states[state].exits.iter();
        let mut timed = exits.filter(|(trigger, _)| {
            matches!(trigger, Trigger::Done | Trigger::Fail | Trigger::After(_) | Trigger::Tick)
        });
        match timed.find_map(|(_, transition)| kind.transitions[*transition].to.filter(|to| *to != state)) {
            Some(next) => state = next,
            None => return (state != 0).then_some(state),
        }
    }
    None
}
