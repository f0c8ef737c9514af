//! The trace: what happens to each entity, as lines of text.

use embercast_script::Kind;
use gameplay_api::{CellPos, Entity};

/// A transition that was taken, for a scenario to judge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TakenTransition {
    pub(crate) entity: Entity,
    /// Places in its kind's states.
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) cell: CellPos,
}

/// What has happened since the lines were last taken. It costs nothing until it is kept.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trace {
    /// How many ticks have begun, blocked ones too.
    pub(crate) tick: u64,
    pub(crate) lines: Vec<String>,
    started: bool,
    /// The last tick's.
    pub(crate) steps: Vec<TakenTransition>,
}

impl Trace {
    /// What happens as the first room is set up is always kept, since nobody can have asked for it by then.
    #[inline]
    pub(crate) fn is_kept(&self) -> bool {
        self.started || self.tick == 0
    }

    /// Starts keeping lines, and gives those of the setting up if no tick has run since.
    pub(crate) fn start(&mut self) -> Vec<String> {
        let mut opening = std::mem::take(&mut self.lines);
        opening.retain(|_| self.tick == 0);
        self.started = true;
        opening
    }

    pub(crate) fn take(&mut self) -> Vec<String> {
        if self.started { std::mem::take(&mut self.lines) } else { Vec::new() }
    }

    pub(crate) fn add(&mut self, who: &str, what: &str) {
        if self.is_kept() {
            self.lines.push(format!("{:>6}  {who}: {what}", self.tick));
        }
    }
}

/// A transition, as `rest -> slide on hit kick (shell.gob:18)`.
pub(crate) fn transition(kind: &Kind, from: usize, index: usize) -> String {
    let transition = &kind.transitions[index];
    let (from, to) = (&kind.states[from].name, &kind.states[transition.to.unwrap_or(from)].name);
    format!("{from} -> {to} on {} ({})", transition.trigger_text, transition.origin)
}
