//! Checks the conditions, texts and actions that stand as strings in a room's file, or in a screen's.

use std::collections::BTreeSet;
use std::sync::Arc;

use embercast_world::{Located, Problems, Source, Span};
use gameplay_api::Type;

use super::scope::{Functions, Local};
use super::text::Braces;
use super::{Checker, Owner, Scope, Site};
use crate::{Action, Catalog, Expr, Program, RoomNeeds, parse};

/// An expression that only reads the game, and so can be worked out between ticks.
#[derive(Clone, Debug)]
pub struct Snippet {
    /// The expression.
    pub expr: Expr,
    /// The type of its value.
    pub ty: Type,
    /// The places of the locals that it reads.
    pub locals: Vec<usize>,
    /// Whether it is a text in which a number fills a blank.
    pub counts: bool,
}

/// Checks one room's strings against a program.
pub struct RoomChecker<'a> {
    checker: Checker<'a>,
    file: &'a Arc<Source>,
    /// The mod that carries it.
    owner: Option<usize>,
    scope: Scope<'a>,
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
            casts: program.casts.clone(),
            properties: program.properties.clone(),
            function_fields: program.function_fields.clone(),
            field_owners: program.field_owners.clone(),
            ..Program::default()
        };
        let mut checker = Checker::new(catalog, names);
        checker.states =
            program.kinds.iter().flat_map(|kind| &kind.states).map(|state| state.name.clone()).collect();
        checker.kind_fields = program.kinds.iter().map(|kind| kind.fields.clone()).collect();
        checker.functions = Functions::of(&program.functions);
        let label = file.path().file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        Self { checker, file, owner: None, scope: Scope::new(Owner::Room(entities), &label) }
    }

    /// For a file that belongs to no one room. `owner` is the place in the catalog of the mod that carries it.
    pub fn for_file(
        program: &Program,
        catalog: &'a Catalog,
        file: &'a Arc<Source>,
        owner: Option<usize>,
    ) -> Self {
        static NO_ENTITIES: BTreeSet<&str> = BTreeSet::new();
        Self { owner, ..Self::new(program, catalog, file, &NO_ENTITIES) }
    }

    /// Gives the strings that follow these names, which come before all others and can't be set. A name may have one
    /// dot. Their values are given in the same order.
    pub fn set_locals(&mut self, locals: &[(&str, Type)]) {
        let local = |&(name, ty): &(&str, Type)| Local { name: name.to_owned(), ty, is_fixed: true };
        self.scope.locals = locals.iter().map(local).collect();
    }

    /// A condition, unless it is wrong.
    pub fn condition(&mut self, text: &Located<String>) -> Option<Expr> {
        self.expression(text).map(|(expr, _)| expr)
    }

    fn expression(&mut self, text: &Located<String>) -> Option<(Expr, Type)> {
        let place = placer(self.file, text);
        let site = Site { source: self.file, owner: self.owner, place: Some(&place) };
        let refuse = |mistake: parse::Mistake| self.checker.refuse(site, &mistake.span, mistake.value);
        let syntax = parse::expression(text).map_or_else(refuse, Some)?;
        self.checker.expr(site, &mut self.scope, &syntax).map(|(node, ty)| (Expr(node), ty))
    }

    /// An expression of any type that only reads, unless it is wrong.
    pub fn value(&mut self, text: &Located<String>) -> Option<Snippet> {
        self.snippet(text, |this| this.expression(text).map(|(expr, ty)| (expr, ty, false)))
    }

    /// A text with values in it, such as `Fuel {player.fuel}`, unless one of those is wrong. It is not listed among
    /// the phrases, since only the caller knows whether it is shown.
    pub fn template(&mut self, text: &Located<String>) -> Option<Snippet> {
        self.text(text, Braces::MustBeValues)
    }

    /// The same for prose, in which braces round what is no value stay as they are written, as they do in a script.
    pub fn prose(&mut self, text: &Located<String>) -> Option<Snippet> {
        self.text(text, Braces::MayBeWords)
    }

    fn text(&mut self, text: &Located<String>, braces: Braces) -> Option<Snippet> {
        self.snippet(text, |this| {
            let place = placer(this.file, text);
            let site = Site { source: this.file, owner: this.owner, place: Some(&place) };
            let whole = Located { value: text.value.clone(), span: 0..text.len() };
            let (node, counts) = this.checker.text(site, &mut this.scope, &whole, 0, braces)?;
            this.checker.phrases.remove(&site.key(&whole.span));
            Some((Expr(node), Type::Name, counts))
        })
    }

    fn snippet(
        &mut self,
        text: &Located<String>,
        check: impl FnOnce(&mut Self) -> Option<(Expr, Type, bool)>,
    ) -> Option<Snippet> {
        self.scope.changes = false;
        self.scope.locals_read.clear();
        let (expr, ty, counts) = check(self)?;
        if self.scope.changes {
            let message = "this may only read the game, so it can't use `random`, an action or a library's function; \
                           keep the value in a variable";
            self.checker.problems.push(self.file.problem(text.span.clone(), message));
            return None;
        }
        Some(Snippet { expr, ty, locals: self.scope.locals_read.iter().copied().collect(), counts })
    }

    /// Some actions, as far as they are right.
    pub fn actions(&mut self, text: &Located<String>) -> Vec<Action> {
        self.action_list(std::slice::from_ref(text))
    }

    /// The actions of several strings as one list, so that a `wait` holds up those of the later strings too.
    pub fn action_list(&mut self, texts: &[Located<String>]) -> Vec<Action> {
        let parsed: Vec<_> =
            texts.iter().map(|text| (placer(self.file, text), parse::actions(text))).collect();
        let mut all = Vec::new();
        for (place, actions) in &parsed {
            let site = Site { source: self.file, owner: self.owner, place: Some(place) };
            match actions {
                Ok(actions) => all.extend(actions.iter().map(|action| (site, action))),
                Err(mistake) => self.checker.complain(site, &mistake.span, &mistake.value),
            }
        }
        self.checker.sequence(&mut self.scope, &all)
    }

    /// What all the strings need, or every mistake in them.
    pub fn finish(mut self) -> (RoomNeeds, Problems) {
        let phrases = self.checker.take_phrases();
        let Program { spellings, mentions, assigned, said, sequels, warnings, .. } = self.checker.program;
        let spawns = self.scope.spawns;
        (
            RoomNeeds { spellings, spawns, mentions, assigned, said, sequels, phrases, warnings },
            self.checker.problems,
        )
    }
}

/// Gives the place in a file of a span of one of its strings. Escapes aside, that stands there as it is.
fn placer(file: &Source, text: &Located<String>) -> impl Fn(Span) -> Span + use<> {
    let whole = text.span.clone();
    let start = file.text().get(whole.clone()).and_then(|written| written.find(text.as_str()));
    move |span: Span| {
        start.map_or(whole.clone(), |at| whole.start + at + span.start..whole.start + at + span.end)
    }
}
