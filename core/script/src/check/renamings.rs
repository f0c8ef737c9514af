//! Works out what fields and states were once called, so that saves follow them.

use std::collections::BTreeSet;

use super::{Checker, Lineage, Scope, Site, members};
use crate::parse::{Member, Renaming};
use crate::{FieldId, Kind};

/// The names that something has had, the latest first, but for those that are in use again.
fn former_names(name: &str, renamings: &[&Renaming], is_in_use: impl Fn(&str) -> bool) -> Vec<String> {
    let mut names = vec![name];
    let mut seen = BTreeSet::from([name]);
    let mut next = 0;
    while let Some(&later) = names.get(next) {
        let earlier = renamings.iter().filter(|it| it.new.value == later).map(|it| it.old.as_str());
        names.extend(earlier.filter(|old| !is_in_use(old) && seen.insert(old)));
        next += 1;
    }
    names.into_iter().skip(1).map(String::from).collect()
}

impl Checker<'_> {
    /// Complains of a new name that is neither in use, nor renamed in its turn.
    pub(super) fn check_renaming(
        &mut self,
        site: Site,
        what: &str,
        renaming: &Renaming,
        all: &[&Renaming],
        known: &[&str],
    ) {
        let Renaming { old, new } = renaming;
        if known.contains(&old.as_str()) && what != "field" {
            let message = format!("there is still a {what} `{}`, so saves can't tell which is meant", **old);
            self.complain(site, &old.span, message);
        } else if !known.contains(&new.as_str()) && all.iter().all(|later| later.old.value != new.value) {
            self.unknown::<()>(site, what, new, known.iter().copied());
        }
    }

    /// From a definition's own renamings, and those that stand outside any.
    pub(super) fn former_fields(&self, scope: &Scope) -> Vec<(FieldId, String)> {
        let renamings: Vec<&Renaming> = scope.renamings.iter().chain(&self.renamings).collect();
        let of_field = |(name, field): (&String, &FieldId)| {
            let field = *field;
            former_names(name, &renamings, |old| scope.fields.contains_key(old))
                .into_iter()
                .map(move |old| (field, old))
        };
        scope.fields.iter().filter(|_| !renamings.is_empty()).flat_map(of_field).collect()
    }

    pub(super) fn former_states(&mut self, lineage: &Lineage, kind: &Kind) -> Vec<(usize, String)> {
        let renamed = members(lineage).filter_map(|(site, member)| match member {
            Member::RenamedState(renaming) => Some((site, renaming)),
            _ => None,
        });
        let written: Vec<(Site, &Renaming)> = renamed.collect();
        let renamings: Vec<&Renaming> = written.iter().map(|(_, renaming)| *renaming).collect();
        let known: Vec<&str> = kind.states.iter().map(|state| state.name.as_str()).collect();
        for (site, renaming) in written {
            self.check_renaming(site, "state", renaming, &renamings, &known);
        }
        let of_state = |(place, name): (usize, &&str)| {
            former_names(name, &renamings, |old| known.contains(&old))
                .into_iter()
                .map(move |old| (place, old))
        };
        known.iter().enumerate().flat_map(of_state).collect()
    }
}
