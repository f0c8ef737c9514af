//! Finds the mistakes that are peculiar to rules `on damage`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use embercast_world::Span;
use gameplay_api::{Name, Value};

use super::{Checker, Scope, Site};
use crate::eval::Node;
use crate::parse::Word;
use crate::{DAMAGE_LOCALS, Written};

const AMOUNT: &str = DAMAGE_LOCALS[0].0;
const CAUSE: &str = DAMAGE_LOCALS[1].0;

/// The causes of damage that the scripts write out.
#[derive(Default)]
pub(super) struct Causes {
    dealt: BTreeSet<Name>,
    /// Those that `damage.cause` is compared with, by their places.
    awaited: BTreeMap<(PathBuf, usize), (Name, Written)>,
}

fn is_local(scope: &Scope, node: &Node, name: &str) -> bool {
    matches!(node, Node::Local(slot) if scope.locals.get(*slot).is_some_and(|local| local.name == name))
}

impl Checker<'_> {
    /// Notes the cause that some damage is given.
    pub(super) fn note_cause(&mut self, cause: &Node) {
        if let Node::Constant(Value::Name(name)) = cause {
            self.causes.dealt.insert(*name);
        }
    }

    /// Notes the right side of a comparison, which stands at `span`, if the left is `damage.cause`.
    pub(super) fn note_awaited_cause(
        &mut self,
        site: Site,
        scope: &Scope,
        [left, right]: [&Node; 2],
        span: &Span,
    ) {
        if let Node::Constant(Value::Name(name)) = right
            && is_local(scope, left, CAUSE)
        {
            self.causes.awaited.insert(site.key(span), (*name, *site.written(span)));
        }
    }

    /// Libraries and rooms deal damage too, so only a cause that is one slip away from a known one is doubted.
    pub(super) fn doubt_causes(&mut self) {
        let Causes { dealt, awaited } = &self.causes;
        let spellings = &self.program.spellings;
        for (name, written) in awaited.values().filter(|(name, _)| !dealt.contains(name)) {
            let Some(cause) = spellings.get(name) else { continue };
            let mut known = dealt.iter().filter_map(|known| spellings.get(known));
            if let Some(meant) = known.find(|known| strsim::osa_distance(cause, known) == 1) {
                let message =
                    format!("no script deals damage with the cause `{cause}`; did you mean `{meant}`?");
                self.program.warnings.push(written.problem(message));
            }
        }
    }

    /// Refuses to set `damage.amount` once the damage has landed.
    pub(super) fn check_not_too_late(
        &mut self,
        site: Site,
        scope: &Scope,
        target: &Node,
        span: &Span,
    ) -> Option<()> {
        if scope.has_waited && is_local(scope, target, AMOUNT) {
            return self.refuse(
                site,
                span,
                format!("the damage has landed by now; set `{AMOUNT}` before the `wait`"),
            );
        }
        Some(())
    }

    /// Refuses words that mean nothing here, if they would in a rule `on damage`.
    pub(super) fn check_not_of_damage(&mut self, site: Site, words: &[Word]) -> Option<()> {
        let [first, second, ..] = words else { return Some(()) };
        let name = format!("{}.{}", first.value, second.value);
        if DAMAGE_LOCALS.iter().any(|(local, _)| *local == name) {
            let message =
                format!("`{name}` exists only in a rule `on damage`, which can pass it to a function");
            return self.refuse(site, &(first.span.start..second.span.end), message);
        }
        Some(())
    }
}
