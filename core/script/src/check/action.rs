//! Checks actions: assignments, calls, branches, loops and waits.

use std::sync::Arc;

use gameplay_api::{Name, Type};

use super::expr::Purpose;
use super::scope::Local;
use super::{Checker, Scope, Site, path};
use crate::eval::{Deed, Holder, Node, Over, Target};
use crate::parse::{self, Rule, Shape, Statement, Word};
use crate::{Action, DAMAGE_LOCALS, Expr, Place, Property, Sequel};

/// The most locals that may be in scope at once.
const LOCAL_LIMIT: usize = 256;
/// The most waits in one list of actions.
const WAIT_LIMIT: usize = 256;

impl Checker<'_> {
    /// A rule's condition and actions, as far as they are right.
    pub(super) fn rule(&mut self, site: Site, scope: &mut Scope, rule: &Rule) -> (Option<Expr>, Vec<Action>) {
        if let parse::Trigger::Plain("damage") = *rule.trigger {
            let local = |(slot, (name, ty)): (usize, (&str, Type))| Local {
                name: name.into(),
                ty,
                is_fixed: slot > 0,
            };
            scope.locals = DAMAGE_LOCALS.into_iter().enumerate().map(local).collect();
        }
        let condition = rule.condition.as_ref().and_then(|condition| self.expr(site, scope, condition));
        let actions: Vec<_> = rule.actions.iter().map(|action| (site, action)).collect();
        let actions = self.sequence(scope, &actions);
        scope.locals.clear();
        (condition.map(|(node, _)| Expr(node)), actions)
    }

    /// A whole list of actions. All that follows a `wait` becomes a part of that.
    pub(super) fn sequence(&mut self, scope: &mut Scope, actions: &[(Site, &parse::Action)]) -> Vec<Action> {
        let outer = scope.locals.len();
        let mut waits = Vec::new();
        let mut checked = Vec::new();
        for (place, &(site, action)) in actions.iter().enumerate() {
            let Some(arguments) = self.own_action(site, scope, action, "wait") else {
                checked.extend(self.action(site, scope, action).map(Action));
                continue;
            };
            let ticks = match arguments {
                [ticks] if waits.len() < WAIT_LIMIT => self.typed(site, scope, ticks, Type::Number),
                [_] => {
                    self.refuse(site, &action.span, format!("this is over the limit of {WAIT_LIMIT} waits"))
                }
                _ => self.refuse(site, &action.span, "`wait` takes a number of ticks, as in `wait(30)`"),
            };
            scope.has_waited = true;
            let locals: Vec<Type> = scope.locals.iter().map(|local| local.ty).collect();
            waits.extend(ticks.map(|ticks| (place, std::mem::take(&mut checked), ticks, locals)));
        }
        scope.locals.truncate(outer);
        scope.has_waited = false;

        for (place, before, ticks, locals) in waits.into_iter().rev() {
            let (site, action) = actions[place];
            // The same words may call other functions in another mod.
            let carrier = site.owner.map_or("", |owner| &self.catalog.mods[owner].id);
            let digest = |half: &[(Site, &parse::Action)]| {
                let digests: Vec<u64> = half.iter().map(|(_, action)| action.digest.0).collect();
                Name::of(&format!("{} {digests:?}{carrier}", scope.label))
            };
            let halves = [digest(&actions[..=place]), digest(&actions[place + 1..])];
            let codes: Vec<u32> = locals.iter().map(|ty| ty.code()).collect();
            let id = Name::of(&format!("{} {} {codes:?}", halves[0].0, halves[1].0));
            let sequel =
                Arc::new(Sequel { id, halves, locals, actions: std::mem::replace(&mut checked, before) });
            self.program.sequels.insert(id, sequel.clone());
            checked.push(Action(Deed::Wait(ticks, sequel, site.written(&action.span))));
        }
        checked
    }

    /// The arguments of an action, if it is this word of the language's, and no mod or script has taken the word.
    fn own_action<'e>(
        &self,
        site: Site,
        scope: &Scope,
        action: &'e parse::Action,
        word: &str,
    ) -> Option<&'e [parse::Expr]> {
        let Statement::Call(call) = &action.statement else { return None };
        self.own_call(site, scope, call, word)
    }

    /// The same for an expression.
    pub(super) fn own_call<'e>(
        &self,
        site: Site,
        scope: &Scope,
        call: &'e parse::Expr,
        word: &str,
    ) -> Option<&'e [parse::Expr]> {
        let (name, arguments) = match &call.shape {
            Shape::Call(name, arguments) => (name, &arguments[..]),
            _ => (call.word()?, &[][..]),
        };
        (name.value == word && !self.is_declared(site, scope, name)).then_some(arguments)
    }

    /// Actions between braces, whose locals end with them.
    pub(super) fn block(&mut self, site: Site, scope: &mut Scope, actions: &[parse::Action]) -> Vec<Action> {
        let outer = scope.locals.len();
        let checked =
            actions.iter().filter_map(|action| self.action(site, scope, action)).map(Action).collect();
        scope.locals.truncate(outer);
        checked
    }

    fn action(&mut self, site: Site, scope: &mut Scope, action: &parse::Action) -> Option<Deed> {
        if self.own_action(site, scope, action, "wait").is_some() {
            let message =
                "`wait` can't stand between braces; send a signal, and wait in the rule that answers it";
            return self.refuse(site, &action.span, message);
        }
        if let Some([]) = self.own_action(site, scope, action, "break") {
            return if scope.loops > 0 {
                Some(Deed::Break)
            } else {
                self.refuse(site, &action.span, "this is in no loop")
            };
        }
        match &action.statement {
            Statement::Assign(target, value) => self.assignment(site, scope, target, value),
            Statement::Call(call) => self.called(site, scope, call),
            Statement::Let(name, value) => {
                // One with a bad value is still declared, so that its uses don't look like mistakes too.
                let (node, ty) =
                    self.expr(site, scope, value).unwrap_or((Node::Constant(0.into()), Type::Number));
                Some(Deed::Let(self.declare_local(site, scope, name, ty)?, node))
            }
            Statement::If(branches) => {
                let mut checked = Vec::new();
                for (condition, actions) in branches {
                    let condition = match condition {
                        Some(condition) => self.expr(site, scope, condition).map(|(node, _)| node),
                        None => Some(Node::Constant(true.into())),
                    };
                    checked.extend(condition.zip(Some(self.block(site, scope, actions))));
                }
                Some(Deed::If(checked))
            }
            Statement::For(names, source, body) => {
                let (over, types) = self.over(site, scope, names, source)?;
                let slot = scope.locals.len();
                for (name, ty) in names.iter().zip(types) {
                    self.declare_local(site, scope, name, ty);
                }
                let body = self.loop_body(site, scope, body);
                scope.locals.truncate(slot);
                Some(Deed::Loop(slot, over, body, site.written(&(action.span.start..source.span.end))))
            }
            Statement::While(condition, body) => {
                let written = site.written(&(action.span.start..condition.span.end));
                let condition = self.expr(site, scope, condition);
                let body = self.loop_body(site, scope, body);
                Some(Deed::Loop(scope.locals.len(), Over::While(condition?.0), body, written))
            }
            Statement::Return(value) => match (value, scope.result) {
                (Some(value), Some(ty)) => Some(Deed::Return(Some(self.typed(site, scope, value, ty)?))),
                (None, None) => Some(Deed::Return(None)),
                (None, Some(ty)) => {
                    self.refuse(site, &action.span, format!("this function must return {ty}"))
                }
                (Some(value), None) => self.refuse(
                    site,
                    &value.span,
                    "this function has no result; give it one, as in `-> number`",
                ),
            },
        }
    }

    fn loop_body(&mut self, site: Site, scope: &mut Scope, body: &[parse::Action]) -> Vec<Action> {
        scope.loops += 1;
        let body = self.block(site, scope, body);
        scope.loops -= 1;
        body
    }

    /// What a `for` goes over, and the types of its names.
    fn over(
        &mut self,
        site: Site,
        scope: &mut Scope,
        names: &[Word],
        source: &parse::Expr,
    ) -> Option<(Over, Vec<Type>)> {
        let ends = self.own_call(site, scope, source, "range").filter(|_| source.word().is_none());
        let (over, types) = if let Some(ends) = ends {
            let mut end = |end: &parse::Expr| self.typed(site, scope, end, Type::Number);
            let over = match ends {
                [to] => Over::Range(Node::Constant(0.into()), end(to)?),
                [from, to] => Over::Range(end(from)?, end(to)?),
                _ => return self.refuse(site, &source.span, "write `range(COUNT)`, or `range(FROM, UP_TO)`"),
            };
            (over, vec![Type::Number])
        } else {
            match (self.expr(site, scope, source)?, names) {
                ((node, Type::List(first) | Type::Map(first, _)), [_]) => {
                    (Over::Items(node), vec![first.ty()])
                }
                ((node, Type::List(item)), _) => (Over::Pairs(node), vec![Type::Number, item.ty()]),
                ((node, Type::Map(key, item)), _) => (Over::Pairs(node), vec![key.ty(), item.ty()]),
                ((_, ty), _) => {
                    let message = format!("expected a list, a map or `range(…)`, but this is {ty}");
                    return self.refuse(site, &source.span, message);
                }
            }
        };
        match names.get(types.len()) {
            Some(extra) => self.refuse(site, &extra.span, "this loop has no value for this name"),
            None => Some((over, types)),
        }
    }

    pub(super) fn declare_local(
        &mut self,
        site: Site,
        scope: &mut Scope,
        name: &Word,
        ty: Type,
    ) -> Option<usize> {
        if path::is_fixed_word(name) {
            return self.refuse(
                site,
                &name.span,
                format!("`{}` already means something; choose another name", **name),
            );
        }
        if scope.locals.len() >= LOCAL_LIMIT {
            return self.refuse(site, &name.span, format!("this is over the limit of {LOCAL_LIMIT} locals"));
        }
        scope.locals.push(Local { name: name.value.clone(), ty, is_fixed: false });
        Some(scope.locals.len() - 1)
    }

    fn called(&mut self, site: Site, scope: &mut Scope, call: &parse::Expr) -> Option<Deed> {
        if let Some(edit) = self.edit(site, scope, call) {
            return edit;
        }
        let (node, result) = match (&call.shape, call.word()) {
            (Shape::Call(name, arguments), _) => self.call(site, scope, name, arguments, Purpose::Action)?,
            (_, Some(name)) => self.call(site, scope, name, &[], Purpose::Action)?,
            _ => (Node::Constant(0.into()), Some(Type::Number)),
        };
        if result.is_none() || matches!(&node, Node::Invoke(function, ..) if function.changes) {
            return Some(Deed::Call(node));
        }
        self.refuse(site, &call.span, "this does nothing; an action is an assignment or a call")
    }

    fn assignment(
        &mut self,
        site: Site,
        scope: &mut Scope,
        target: &parse::Expr,
        value: &parse::Expr,
    ) -> Option<Deed> {
        let (mut left, ty) = self.expr(site, scope, target)?;
        self.target(site, scope, left.clone(), target)?;
        self.check_not_too_late(site, scope, &left, &target.span)?;
        let mut right = self.typed(site, scope, value, ty)?;

        // In `a[f()] += 1` the index stands on both sides, and must be worked out once.
        let mut deeds = Vec::new();
        if let (Shape::Binary(_, written), Node::Binary(_, sides, _)) = (&value.shape, &mut right)
            && written[0].span == target.span
        {
            for ((one, other), slot) in
                selectors(&mut left).zip(selectors(&mut sides[0])).zip(scope.locals.len()..)
            {
                *other = Node::Local(slot);
                deeds.push(Action(Deed::Let(slot, std::mem::replace(one, Node::Local(slot)))));
            }
        }
        let target = self.target(site, scope, left, target)?;
        if let Holder::Place(Place::Field(field)) = target.holder {
            self.note_art(site, scope, field, &right, value);
        }
        if deeds.is_empty() {
            return Some(Deed::Assign(target, right));
        }
        deeds.push(Action(Deed::Assign(target, right)));
        Some(Deed::If(vec![(Node::Constant(true.into()), deeds)]))
    }

    /// What a checked expression reads, as something to set.
    pub(super) fn target(
        &mut self,
        site: Site,
        scope: &mut Scope,
        node: Node,
        written: &parse::Expr,
    ) -> Option<Target> {
        let (node, axis) = match node {
            Node::Part(vector, axis) => (*vector, Some(axis)),
            whole => (whole, None),
        };
        let (node, key) = match node {
            Node::Item(sides, written) => {
                let [collection, key] = *sides;
                (collection, Some(Box::new((key, *written))))
            }
            whole => (whole, None),
        };
        match node {
            Node::Get(_, Place::Property(Property::At)) => {
                self.refuse(site, &written.span, "a place can't be set; set `vel`, or use `teleport`")
            }
            Node::Get(of, place) if !matches!(place, Place::Property(property) if !property.is_writable()) => {
                if let Place::Field(field) = place {
                    self.program.assigned.insert(field);
                }
                scope.changes = true;
                Some(Target { of, holder: Holder::Place(place), key, axis })
            }
            Node::Local(slot) if !scope.locals[slot].is_fixed => {
                Some(Target { of: None, holder: Holder::Local(slot), key, axis })
            }
            _ => self.refuse(site, &written.span, "this can't be set"),
        }
    }
}

/// The parts of a target that say whose it is and which item, if working them out twice may give two answers.
fn selectors(target: &mut Node) -> impl Iterator<Item = &mut Node> {
    let whole = match target {
        Node::Part(vector, _) => vector,
        whole => whole,
    };
    let (holder, key) = match whole {
        Node::Item(sides, _) => {
            let [collection, key] = &mut **sides;
            (collection, Some(key))
        }
        holder => (holder, None),
    };
    let of = if let Node::Get(Some(of), _) = holder { Some(&mut **of) } else { None };
    of.filter(|of| matches!(of, Node::Item(..) | Node::Invoke(..))).into_iter().chain(key)
}
