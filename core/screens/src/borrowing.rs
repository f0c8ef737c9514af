//! A name in a screen's file, with the place to point at if it turns out to be wrong.

use std::sync::Arc;

use embercast_world::{Name, Problem, Source, unknown};

/// A name in a screen's file that only a whole game can vouch for.
#[derive(Clone, Debug)]
pub struct Borrowing {
    /// The file.
    pub source: Arc<Source>,
    /// The name.
    pub name: Name,
}

impl Borrowing {
    /// A problem where it is written.
    pub fn problem(&self, message: impl Into<String>) -> Problem {
        self.source.problem(self.name.span.clone(), message)
    }

    /// What is wrong, unless it is one of these.
    pub fn among<'k>(&self, what: &str, known: impl Iterator<Item = &'k str> + Clone) -> Option<Problem> {
        let is_known = known.clone().any(|known| known.eq_ignore_ascii_case(&self.name));
        (!is_known).then(|| self.problem(unknown(what, &self.name, known)))
    }
}
