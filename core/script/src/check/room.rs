//! Checks the conditions and actions that stand in a room's file, as strings.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use embercast_world::{Located, Problems, Source, Span};
use gameplay_api::Name;

use super::{Checker, Owner, Scope, Site};
use crate::{Action, Builtin, Catalog, Expr, FieldId, Mention, Program, parse};

/// Checks one room's strings against a program.
pub struct RoomChecker<'a> {
    checker: Checker<'a>,
    file: &'a Arc<Source>,
    scope: Scope<'a>,
    mentions: Vec<Mention>,
    problems: Problems,
}

/// What a room's strings have been found to need.
#[derive(Debug, Default)]
pub struct RoomNeeds {
    /// How each name in them is spelt.
    pub spellings: BTreeMap<Name, String>,
    /// The names in them that may be those of kinds to spawn.
    pub spawns: Vec<Name>,
    /// What they name that scripts don't define, in order.
    pub mentions: Vec<Mention>,
    /// The fields that they assign to.
    pub assigned: BTreeSet<FieldId>,
    /// The language's own functions and actions that they say.
    pub said: BTreeSet<Builtin>,
}

impl<'a> RoomChecker<'a> {
    /// In this file, each of `entities` is a word for the entity with that name.
    pub fn new(
        program: &Program,
        catalog: &'a Catalog,
        file: &'a Arc<Source>,
        entities: &'a BTreeSet<&'a str>,
    ) -> Self {
        let names = Program {
            fields: program.fields.clone(),
            kind_names: program.kind_names.clone(),
            properties: program.properties.clone(),
            function_fields: program.function_fields.clone(),
            ..Program::default()
        };
        let mut checker = Checker::new(catalog, names);
        checker.states =
            program.kinds.iter().flat_map(|kind| &kind.states).map(|state| state.name.clone()).collect();
        let scope = Scope::new(Owner::Room(entities));
        Self { checker, file, scope, mentions: Vec::new(), problems: Problems::default() }
    }

    /// A condition, unless it is wrong.
    pub fn condition(&mut self, text: &Located<String>) -> Option<Expr> {
        self.check(text, parse::expression(text), |checker, site, scope, syntax| {
            checker.expr(site, scope, &syntax).map(|(node, _)| Expr(node))
        })
    }

    /// Some actions, as far as they are right.
    pub fn actions(&mut self, text: &Located<String>) -> Vec<Action> {
        self.check(text, parse::actions(text), |checker, site, scope, syntax| {
            syntax.iter().filter_map(|action| checker.action(site, scope, action)).map(Action).collect()
        })
    }

    fn check<S, T: Default>(
        &mut self,
        text: &Located<String>,
        parsed: Result<S, parse::Mistake>,
        check: impl FnOnce(&mut Checker<'a>, Site<'_>, &mut Scope<'a>, S) -> T,
    ) -> T {
        // Escapes aside, the text stands in the file as it is, so a mistake can be shown at its own place.
        let start = self.file.text().get(text.span.clone()).and_then(|written| written.find(text.as_str()));
        let place = |span: Span| {
            start.map_or(text.span.clone(), |at| {
                text.span.start + at + span.start..text.span.start + at + span.end
            })
        };
        let syntax = match parsed {
            Ok(syntax) => syntax,
            Err(mistake) => {
                self.problems.push(self.file.problem(place(mistake.span), mistake.value));
                return T::default();
            }
        };
        let site = Site { source: self.file, owner: None, place: Some(&place) };
        let checked = check(&mut self.checker, site, &mut self.scope, syntax);
        self.mentions.append(&mut self.checker.program.mentions);
        self.problems.extend(std::mem::take(&mut self.checker.problems));
        checked
    }

    /// What all the strings need, or every mistake in them.
    pub fn finish(self) -> (RoomNeeds, Problems) {
        let Program { spellings, assigned, said, .. } = self.checker.program;
        let needs =
            RoomNeeds { spellings, spawns: self.scope.spawns, mentions: self.mentions, assigned, said };
        (needs, self.problems)
    }
}
