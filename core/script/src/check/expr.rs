//! Checks the types of expressions.

use gameplay_api::Type;

use super::text::Braces;
use super::{Checker, Scope, Site};
use crate::builtin::Parameter;
use crate::eval::Node;
use crate::parse::{self, Operator, Shape, Word};
use crate::{Place, Property};

pub(super) type Typed = (Node, Type);

/// What a call is written for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Action,
    Value,
}

impl Checker<'_> {
    pub(super) fn expr(&mut self, site: Site, scope: &mut Scope, expr: &parse::Expr) -> Option<Typed> {
        match &expr.shape {
            Shape::Number(number) => Some((Node::Constant((*number).into()), Type::Number)),
            Shape::Text(text) => {
                let (node, _) = self.text(site, scope, text, text.span.start + 1, Braces::MayBeWords)?;
                Some((node, Type::Name))
            }
            Shape::Empty(ty) => Some((Node::Constant(ty.zero()), *ty)),
            Shape::List(items) | Shape::Map(items) => self.collection(site, scope, expr, items, None),
            Shape::Item(sides) => self.item(site, scope, expr, sides),
            Shape::Named(name, _) => {
                self.refuse(site, &name.span, "only `spawn` takes values by name; compare with `==`")
            }
            Shape::Path(None, words) => self.path(site, scope, None, words),
            Shape::Path(Some(start), words) => {
                let start = self.expr(site, scope, start)?;
                self.path(site, scope, Some(start), words)
            }
            Shape::Vector(parts) => {
                let [x, y, z] = [0, 1, 2].map(|axis| match parts.get(axis) {
                    Some(part) => self.typed(site, scope, part, Type::Number),
                    None => Some(Node::Constant(0.into())),
                });
                Some((Node::Vector(Box::new([x?, y?, z?])), Type::Vector))
            }
            Shape::Not(inner) => Some((Node::Not(Box::new(self.expr(site, scope, inner)?.0)), Type::Number)),
            Shape::Binary(operator, sides) => self.binary(site, scope, expr, *operator, sides),
            Shape::Call(name, arguments) => self.call_for_value(site, scope, name, arguments),
        }
    }

    pub(super) fn call_for_value(
        &mut self,
        site: Site,
        scope: &mut Scope,
        name: &Word,
        arguments: &[parse::Expr],
    ) -> Option<Typed> {
        match self.call(site, scope, name, arguments, Purpose::Value)? {
            (node, Some(ty)) => Some((node, ty)),
            (_, None) => {
                self.refuse(site, &name.span, format!("`{}` is an action, and has no value", name.value))
            }
        }
    }

    /// An expression that must have this type. Where a name is wanted, a bare word is one.
    pub(super) fn typed(
        &mut self,
        site: Site,
        scope: &mut Scope,
        expr: &parse::Expr,
        wanted: Type,
    ) -> Option<Node> {
        if let Some(word) = self.bare_word(site, scope, expr, &[Type::Name]).filter(|_| wanted == Type::Name)
        {
            return Some(Node::Constant(self.name(word).into()));
        }
        let checked = match &expr.shape {
            Shape::List(items) | Shape::Map(items) => self.collection(site, scope, expr, items, Some(wanted)),
            _ => self.expr(site, scope, expr),
        };
        match checked? {
            (node, ty) if ty == wanted => Some(node),
            (_, ty) => self.refuse(site, &expr.span, format!("expected {wanted}, but this is {ty}")),
        }
    }

    /// The word that an expression is, unless it means a value of one of these types.
    pub(super) fn bare_word<'e>(
        &mut self,
        site: Site,
        scope: &mut Scope,
        expr: &'e parse::Expr,
        unless: &[Type],
    ) -> Option<&'e Word> {
        let word = expr.word()?;
        let ty = self.meaning(site, scope, std::slice::from_ref(word)).map(|((_, ty), _)| ty);
        ty.or_else(|| self.bare_result(site, scope, word))
            .is_none_or(|ty| !unless.contains(&ty))
            .then_some(word)
    }

    fn binary(
        &mut self,
        site: Site,
        scope: &mut Scope,
        whole: &parse::Expr,
        operator: Operator,
        [left, right]: &[parse::Expr; 2],
    ) -> Option<Typed> {
        use {
            Operator as Op,
            Type::{Name, Number, Vector},
        };
        let (left, left_type) = self.expr(site, scope, left)?;
        let compared = right;
        let (right, right_type) = match (operator, &left) {
            (Op::Equal | Op::Unequal, Node::Get(_, Place::Property(Property::Kind))) => {
                (self.argument(site, scope, right, Parameter::Kind)?, Name)
            }
            (Op::Equal | Op::Unequal, Node::Get(_, Place::Property(Property::State))) => {
                (self.state_name(site, scope, right)?, Name)
            }
            (Op::Equal | Op::Unequal, Node::Get(_, Place::Property(Property::Cast))) => {
                if let Some(word) = self.bare_word(site, scope, right, &[Name]) {
                    self.known_casts(site, std::slice::from_ref(word));
                }
                (self.typed(site, scope, right, Name)?, Name)
            }
            (Op::Equal | Op::Unequal, _) => (self.typed(site, scope, right, left_type)?, left_type),
            _ => self.expr(site, scope, right)?,
        };
        self.forget_phrase(site, compared);
        self.note_awaited_cause(site, scope, [&left, &right], &compared.span);
        let ty = match (operator, left_type, right_type) {
            (Op::And | Op::Or | Op::Equal | Op::Unequal, ..) | (_, Number, Number) => Number,
            (Op::Add | Op::Subtract, Vector, Vector) => Vector,
            (Op::Multiply | Op::Divide, Vector, Number) | (Op::Multiply, Number, Vector) => Vector,
            _ => {
                return self.refuse(
                    site,
                    &whole.span,
                    format!("this can't be done with {left_type} and {right_type}"),
                );
            }
        };
        let by_zero = matches!(operator, Op::Divide | Op::Remainder)
            .then(|| Box::new(site.source.problem(site.span(&whole.span), "division by zero")));
        Some((Node::Binary(operator, Box::new([left, right]), by_zero), ty))
    }

    fn state_name(&mut self, site: Site, scope: &mut Scope, expr: &parse::Expr) -> Option<Node> {
        match self.bare_word(site, scope, expr, &[Type::Name]) {
            Some(word) if !self.states.contains(&word.value) => {
                self.unknown(site, "state", word, self.states.clone().iter().map(String::as_str))
            }
            _ => self.typed(site, scope, expr, Type::Name),
        }
    }
}
