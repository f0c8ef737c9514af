//! Checks lists and maps: how they are written out, indexed, asked about and changed.

use gameplay_api::{Element, Type};

use super::expr::Typed;
use super::{Checker, Scope, Site};
use crate::ITEM_LIMIT;
use crate::Place;
use crate::builtin::{Callee, Maths};
use crate::eval::{Deed, Edit, Holder, Node, Query};
use crate::parse::{self, Shape, Word};

/// Each with how many arguments it takes.
pub(super) const QUERIES: [(&str, Query, usize); 4] = [
    ("length", Query::Length, 1),
    ("contains", Query::Contains, 2),
    ("index_of", Query::IndexOf, 2),
    ("keys", Query::Keys, 1),
];

/// Each with how it is written.
pub(super) const EDITS: [(&str, Edit, &str); 4] = [
    ("add", Edit::Add, "`add(LIST, ITEM)`, or for a map `MAP[KEY] = VALUE`"),
    ("insert", Edit::Insert, "`insert(LIST, INDEX, ITEM)`"),
    ("remove", Edit::Remove, "`remove(LIST, ITEM)`, or `remove(MAP, KEY)`"),
    ("remove_at", Edit::RemoveAt, "`remove_at(LIST, INDEX)`"),
];

impl Checker<'_> {
    /// A list or a map that is written out, of the type that is wanted or else of that which its items give.
    pub(super) fn collection(
        &mut self,
        site: Site,
        scope: &mut Scope,
        whole: &parse::Expr,
        items: &[parse::Expr],
        wanted: Option<Type>,
    ) -> Option<Typed> {
        let is_map = matches!(whole.shape, Shape::Map(_));
        let stride = if is_map { 2 } else { 1 };
        if items.len() > ITEM_LIMIT * stride {
            return self.refuse(site, &whole.span, format!("this is over the limit of {ITEM_LIMIT} items"));
        }
        let mut elements = match wanted {
            Some(ty @ (Type::List(_) | Type::Map(..))) if items.is_empty() => {
                return Some((Node::Constant(ty.zero()), ty));
            }
            _ if items.is_empty() => {
                let message = "say what this will hold: write `list of name`, or `map of name to number`";
                return self.refuse(site, &whole.span, message);
            }
            Some(Type::List(item)) if !is_map => [Some(item), None],
            Some(Type::Map(key, item)) if is_map => [Some(key), Some(item)],
            _ => [None, None],
        };
        for (item, column) in items.iter().zip((0..stride).cycle()) {
            let is_name = matches!(item.shape, Shape::Text(_))
                || item.word().is_some_and(|word| !self.means_something(site, scope, word));
            elements[column] = elements[column].or(is_name.then_some(Element::Name));
        }
        let mut nodes = Vec::new();
        for (item, column) in items.iter().zip((0..stride).cycle()) {
            let node = match elements[column] {
                Some(element) => self.typed(site, scope, item, element.ty())?,
                None => {
                    let (node, ty) = self.expr(site, scope, item)?;
                    let nested = || self.refuse(site, &item.span, "a list or a map can't hold another");
                    elements[column] = Some(ty.element().or_else(nested)?);
                    node
                }
            };
            if let (Node::Constant(gameplay_api::Value::Name(name)), Some(word)) = (&node, item.word()) {
                scope.spawns.push(*name);
                self.note_phrase(site, word, false);
            }
            nodes.push(node);
        }
        let ty = if is_map { Type::Map(elements[0]?, elements[1]?) } else { Type::List(elements[0]?) };
        Some((Node::Collection(ty, nodes, site.written(&whole.span)), ty))
    }

    pub(super) fn item(
        &mut self,
        site: Site,
        scope: &mut Scope,
        whole: &parse::Expr,
        [collection, key]: &[parse::Expr; 2],
    ) -> Option<Typed> {
        let (node, key_type, item) = match self.expr(site, scope, collection)? {
            (node, Type::List(item)) => (node, Type::Number, item),
            (node, Type::Map(key, item)) => (node, key.ty(), item),
            (_, ty) => return self.no_collection(site, collection, ty),
        };
        let key = self.typed(site, scope, key, key_type)?;
        Some((Node::Item(Box::new([node, key]), site.written(&whole.span)), item.ty()))
    }

    fn no_collection<T>(&mut self, site: Site, written: &parse::Expr, ty: Type) -> Option<T> {
        self.refuse(site, &written.span, format!("expected a list or a map, but this is {ty}"))
    }

    /// A question about a list or a map, with as many arguments as it takes. `length` is also a vector's.
    pub(super) fn query(
        &mut self,
        site: Site,
        scope: &mut Scope,
        name: &Word,
        query: Query,
        arguments: &[parse::Expr],
    ) -> Option<Typed> {
        let (collection, ty) = self.expr(site, scope, &arguments[0])?;
        let (sought, result) = match (query, ty) {
            (Query::Length, Type::Vector) => {
                let length =
                    Node::Call(Callee::Maths(Maths::Length), vec![collection], site.written(&name.span));
                return Some((length, Type::Number));
            }
            (Query::Length, Type::List(_) | Type::Map(..)) => (None, Type::Number),
            (Query::Length, _) => {
                let message = format!("expected a vector, a list or a map, but this is {ty}");
                return self.refuse(site, &arguments[0].span, message);
            }
            (Query::Contains, Type::Map(sought, _))
            | (Query::Contains | Query::IndexOf, Type::List(sought)) => {
                (Some(self.typed(site, scope, &arguments[1], sought.ty())?), Type::Number)
            }
            (Query::Keys, Type::Map(key, _)) => (None, Type::List(key)),
            _ => {
                return self.refuse(site, &arguments[0].span, format!("`{}` can't be asked of {ty}", **name));
            }
        };
        Some((Node::Query(query, [collection].into_iter().chain(sought).collect()), result))
    }

    /// A change to a list or a map, unless the call is none. Within that, nothing if it is wrong.
    pub(super) fn edit(&mut self, site: Site, scope: &mut Scope, call: &parse::Expr) -> Option<Option<Deed>> {
        let called = |&(word, edit, usage): &(&str, Edit, &'static str)| {
            Some((edit, usage, self.own_call(site, scope, call, word)?))
        };
        match EDITS.iter().find_map(called)? {
            // That removes an entity.
            (Edit::Remove, _, [] | [_]) => None,
            (edit, usage, arguments) => Some(self.checked_edit(site, scope, call, (edit, usage), arguments)),
        }
    }

    fn checked_edit(
        &mut self,
        site: Site,
        scope: &mut Scope,
        call: &parse::Expr,
        (edit, usage): (Edit, &str),
        arguments: &[parse::Expr],
    ) -> Option<Deed> {
        let Some((subject, rest)) = arguments.split_first() else {
            return self.refuse(site, &call.span, format!("write {usage}"));
        };
        let (node, ty) = self.expr(site, scope, subject)?;
        let parameters = match (edit, ty, rest.len()) {
            (Edit::Add | Edit::Remove, Type::List(item), 1) | (Edit::Remove, Type::Map(item, _), 1) => {
                vec![item.ty()]
            }
            (Edit::Insert, Type::List(item), 2) => vec![Type::Number, item.ty()],
            (Edit::RemoveAt, Type::List(_), 1) => vec![Type::Number],
            _ => return self.refuse(site, &call.span, format!("write {usage}")),
        };
        let target = self.target(site, scope, node, subject)?;
        let mut nodes = Vec::new();
        for (argument, ty) in rest.iter().zip(parameters) {
            let node = self.typed(site, scope, argument, ty)?;
            if let Holder::Place(Place::Field(field)) = target.holder {
                self.note_art(site, scope, field, &node, argument);
            }
            if let (Node::Constant(gameplay_api::Value::Name(_)), Some(word)) = (&node, argument.word()) {
                self.note_phrase(site, word, false);
            }
            nodes.push(node);
        }
        Some(Deed::Edit(target, edit, nodes, site.written(&call.span)))
    }
}
