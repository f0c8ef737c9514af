//! Checks a spawn that is given values, or whose entity is wanted.

use gameplay_api::{Type, Value};

use super::{Checker, Scope, Site};
use crate::eval::Node;
use crate::parse::{self, Shape, Word};
use crate::{FieldId, Place, Property};

impl Checker<'_> {
    /// Makes a spawn's checked arguments those of [`Builtin::SpawnNow`](crate::Builtin::SpawnNow).
    pub(super) fn add_spawn_values(
        &mut self,
        site: Site,
        scope: &mut Scope,
        arguments: &mut Vec<Node>,
        values: &[parse::Expr],
    ) -> Option<()> {
        let own = [Property::At, Property::Facing].map(|property| Node::Get(None, Place::Property(property)));
        arguments.extend(own.into_iter().skip(arguments.len() - 1));
        let kind = match arguments[0] {
            Node::Constant(Value::Name(name)) => {
                self.program.kind_names.get(&self.program.spellings[&name]).copied()
            }
            _ => None,
        };
        for given in values {
            let Shape::Named(name, value) = &given.shape else {
                return self.refuse(site, &given.span, "the values with names come last");
            };
            let node = if name.value == "health" {
                self.typed(site, scope, value, Type::Number)?
            } else {
                let field = self.spawn_field(site, kind, name)?;
                let node = self.typed(site, scope, value, self.type_of(field))?;
                self.note_art(site, scope, field, &node, value);
                self.program.assigned.insert(field);
                node
            };
            arguments.extend([Node::Constant(self.name(name).into()), node]);
        }
        Some(())
    }

    /// The kind's field of this name, or any kind's if that is not known until the script runs.
    fn spawn_field(&mut self, site: Site, kind: Option<usize>, name: &Word) -> Option<FieldId> {
        let all: Vec<FieldId> = match kind.and_then(|kind| self.kind_fields.get(kind)) {
            Some(own) => own.iter().chain(self.program.function_fields.iter().flatten()).copied().collect(),
            None => self.field_ids.values().flatten().copied().collect(),
        };
        let found = all.iter().copied().find(|field| self.program.field(*field).name == name.value);
        found.or_else(|| {
            let known: Vec<String> =
                all.iter().map(|field| self.program.field(*field).name.clone()).collect();
            self.unknown(site, "variable", name, known.iter().map(String::as_str).chain(["health"]))
        })
    }
}
