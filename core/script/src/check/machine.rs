//! Checks a kind's transitions, and puts each state's ways out in the order that they are tried.

use gameplay_api::{Name, Type};

use super::kind::animation;
use super::{Checker, Lineage, Scope, Site};
use crate::parse::{self, Member, Word};
use crate::{Expr, Kind, KindState, Transition, Trigger};

/// The most transitions that a kind may have.
const TRANSITION_LIMIT: usize = 1024;

impl Checker<'_> {
    /// A child's transitions come before its parent's, so that it can overrule them.
    pub(super) fn transitions(&mut self, lineage: &Lineage, scope: &mut Scope, kind: &mut Kind) {
        let mut generations = Vec::new();
        for (generation, &(site, definition)) in lineage.iter().rev().enumerate() {
            for member in &definition.members {
                let Member::Transition { from, to, rule, animation: played } = member else { continue };
                if kind.transitions.len() == TRANSITION_LIMIT {
                    return self.complain(
                        site,
                        &to.span,
                        format!("this is over the limit of {TRANSITION_LIMIT} transitions"),
                    );
                }
                self.exits(site, scope, kind, from, &rule.trigger, generation > 0);
                let (condition, actions) = self.rule(site, scope, rule);
                let transition = Transition {
                    to: if to.value == "any" { None } else { self.state_named(site, kind, to) },
                    condition,
                    actions,
                    animation: played.as_ref().map(|name| animation(kind, name)),
                    trigger_text: site.source.text()[rule.trigger.span.clone()].to_owned(),
                    origin: origin(site, from[0].span.start),
                    written: site.written(&rule.trigger.span),
                    owner: site.owner,
                };
                kind.transitions.push(transition);
                generations.push(generation);
            }
        }
        for state in &mut kind.states {
            put_answers_in_order(state);
            // Hooks add up, and so the parent's come first.
            let hooks = state.exits.extract_if(.., |(trigger, _)| matches!(trigger, Trigger::Damage));
            state.damage_hooks = hooks.map(|(_, index)| index).collect();
            state.damage_hooks.sort_by_key(|index| std::cmp::Reverse(generations[*index]));
        }
    }

    fn state_named(&mut self, site: Site, kind: &Kind, name: &Word) -> Option<usize> {
        let known = || kind.states.iter().map(|state| state.name.as_str());
        known().position(|known| known == name.value).or_else(|| self.unknown(site, "state", name, known()))
    }

    /// Adds the kind's next transition to each state that it leaves.
    ///
    /// An `inherited` one lapses in a state that the child has given other controllers or areas.
    fn exits(
        &mut self,
        site: Site,
        scope: &mut Scope,
        kind: &mut Kind,
        from: &[Word],
        written: &parse::Trigger,
        inherited: bool,
    ) {
        let groups: Vec<Vec<usize>> = (from.iter())
            .map(|name| match name.as_str() {
                "any" => (0..kind.states.len()).collect(),
                _ => self.state_named(site, kind, name).into_iter().collect(),
            })
            .collect();
        let everywhere = match written {
            parse::Trigger::Signal(name) => Some(Trigger::Signal(self.name(name))),
            parse::Trigger::After(ticks) => {
                self.typed(site, scope, ticks, Type::Number).map(Expr).map(Trigger::After)
            }
            parse::Trigger::Plain(word) => Some(match *word {
                "fail" => Trigger::Fail,
                "done" => Trigger::Done,
                "use" => Trigger::Use,
                "hurt" => Trigger::Hurt,
                "die" => Trigger::Die,
                "damage" => Trigger::Damage,
                "arrive" => Trigger::Arrive,
                "depart" => Trigger::Depart,
                _ => Trigger::Tick,
            }),
            _ => None,
        };
        let next = kind.transitions.len();
        for group in groups.iter().filter(|group| !group.is_empty()) {
            let mut used = false;
            for &index in group {
                let state = &mut kind.states[index];
                let Some(trigger) = everywhere.clone().or_else(|| in_state(state, written)) else { continue };
                if state.exits.last().is_none_or(|(_, last)| *last != next) {
                    state.exits.push((trigger, next));
                }
                used = true;
            }
            if !used && !inherited {
                self.never_fires(
                    site,
                    &group.iter().map(|index| &kind.states[*index]).collect::<Vec<_>>(),
                    written,
                );
            }
        }
    }

    fn never_fires(&mut self, site: Site, states: &[&KindState], written: &parse::Trigger) {
        let spelt = |areas: fn(&KindState) -> &[crate::Area]| {
            states
                .iter()
                .flat_map(|state| areas(state))
                .map(|area| self.program.spellings[&area.name].clone())
                .collect()
        };
        let (what, name, known): (_, _, std::collections::BTreeSet<String>) = match written {
            parse::Trigger::Event(name) => (
                "controller",
                name,
                states.iter().flat_map(|state| &state.chain).map(|step| step.label.clone()).collect(),
            ),
            parse::Trigger::Hit(name) => ("passive area", name, spelt(|state| &state.passive)),
            parse::Trigger::Found(name) => ("active area", name, spelt(|state| &state.active)),
            _ => return,
        };
        let owner = if let [state] = states { format!("state `{}`", state.name) } else { "this kind".into() };
        self.unknown::<()>(site, &format!("{what} of {owner},"), name, known.iter().map(String::as_str));
    }
}

/// The trigger, if it names one of the state's controllers or areas.
fn in_state(state: &KindState, written: &parse::Trigger) -> Option<Trigger> {
    match written {
        parse::Trigger::Event(name) => {
            state.chain.iter().position(|step| step.label == name.value).map(Trigger::Event)
        }
        parse::Trigger::Found(name) => {
            state.active.iter().position(|area| area.name == Name::of(name)).map(Trigger::Found)
        }
        parse::Trigger::Hit(name) => {
            state.passive.iter().map(|area| area.name).find(|area| *area == Name::of(name)).map(Trigger::Hit)
        }
        _ => None,
    }
}

/// Among the places that `fail` and `event` exits hold, puts failures first, and then events in chain order.
fn put_answers_in_order(state: &mut KindState) {
    let rank = |trigger: &Trigger| match trigger {
        Trigger::Fail => Some(0),
        Trigger::Event(step) => Some(step + 1),
        _ => None,
    };
    let mut answers: Vec<_> =
        state.exits.iter().filter(|(trigger, _)| rank(trigger).is_some()).cloned().collect();
    answers.sort_by_key(|(trigger, _)| rank(trigger));
    for (place, answer) in state.exits.iter_mut().filter(|(trigger, _)| rank(trigger).is_some()).zip(answers)
    {
        *place = answer;
    }
}

/// A place in a script, as `shell.gob:17`.
pub(super) fn origin(site: Site, offset: usize) -> String {
    let file = site.source.path().file_name().unwrap_or_default().to_string_lossy();
    format!("{file}:{}", site.source.line_of(offset))
}
