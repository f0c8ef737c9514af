//! Checks the arguments that stand for cells, colours and surfaces.

use embercast_world::{Colour, unknown};
use gameplay_api::{Name, Type, Value};

use super::{Checker, Scope, Site};
use crate::eval::Node;
use crate::{Mentioned, WorldCall, parse};

impl Checker<'_> {
    /// A value of one of these types. A bare word that means none of them is a name.
    fn one_of(
        &mut self,
        site: Site,
        scope: &mut Scope,
        given: &parse::Expr,
        types: &[Type],
        what: &str,
    ) -> Option<Node> {
        if let Some(word) = self.bare_word(site, scope, given, types) {
            return Some(Node::Constant(self.name(word).into()));
        }
        match self.expr(site, scope, given)? {
            (node, ty) if types.contains(&ty) => Some(node),
            (_, ty) => self.refuse(site, &given.span, format!("expected {what}, but this is {ty}")),
        }
    }

    /// The text of a name that is written out.
    fn written_out(&self, node: &Node) -> Option<String> {
        match node {
            Node::Constant(Value::Name(Name::NONE)) => Some(String::new()),
            Node::Constant(Value::Name(name)) => self.program.spellings.get(name).cloned(),
            _ => None,
        }
    }

    pub(super) fn cells(&mut self, site: Site, scope: &mut Scope, given: &parse::Expr) -> Option<Node> {
        let types = [Type::Vector, Type::Entity, Type::Name];
        let node = self.one_of(site, scope, given, &types, "a place, an entity or the name of some cells")?;
        self.count_on_room(site, scope, Mentioned::Receiver, &node, given);
        Some(node)
    }

    pub(super) fn colour(&mut self, site: Site, scope: &mut Scope, given: &parse::Expr) -> Option<Node> {
        const WHAT: &str = "a colour such as \"#ff8000\" or (255, 128, 0)";
        let node = self.one_of(site, scope, given, &[Type::Name, Type::Vector], WHAT)?;
        match self.written_out(&node) {
            Some(text) if !matches!(&*text, "" | "none") && Colour::parse(&text).is_none() => {
                self.refuse(site, &given.span, format!("expected {WHAT}"))
            }
            _ => Some(node),
        }
    }

    pub(super) fn surface(&mut self, site: Site, scope: &mut Scope, given: &parse::Expr) -> Option<Node> {
        let node = self.typed(site, scope, given, Type::Name)?;
        match self.written_out(&node) {
            Some(word) if !WorldCall::SURFACES.contains(&&*word) => {
                self.refuse(site, &given.span, unknown("surface", &word, WorldCall::SURFACES))
            }
            _ => Some(node),
        }
    }
}
