//! Checks the types of expressions, calls and actions.

use embercast_world::Located;
use gameplay_api::{Name, Type, Value};

use super::{Checker, Owner, Scope, Site};
use crate::builtin::{Callee, FORMS, Parameter};
use crate::eval::{Deed, Node};
use crate::parse::{self, Operator, Rule, Shape, Word};
use crate::{Action, Builtin, Expr, Mention, Mentioned, Place, Property, RoomName};

pub(super) type Typed = (Node, Type);

/// What a call is written for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Action,
    Value,
}

impl Checker<'_> {
    /// A rule's condition and actions, as far as they are right.
    pub(super) fn rule(&mut self, site: Site, scope: &mut Scope, rule: &Rule) -> (Option<Expr>, Vec<Action>) {
        let condition = rule.condition.as_ref().and_then(|condition| self.expr(site, scope, condition));
        let actions = rule.actions.iter().filter_map(|action| self.action(site, scope, action));
        (condition.map(|(node, _)| Expr(node)), actions.map(Action).collect())
    }

    pub(super) fn action(&mut self, site: Site, scope: &mut Scope, action: &parse::Action) -> Option<Deed> {
        let (target, value) = match action {
            parse::Action::Assign(target, value) => (target, value),
            parse::Action::Call(call) => {
                let (node, result) = match (&call.shape, call.word()) {
                    (Shape::Call(name, arguments), _) => {
                        self.call(site, scope, name, arguments, Purpose::Action)?
                    }
                    (_, Some(name)) => self.call(site, scope, name, &[], Purpose::Action)?,
                    _ => (Node::Constant(0.into()), Some(Type::Number)),
                };
                return match result {
                    None => Some(Deed::Call(node)),
                    Some(_) => self.refuse(
                        site,
                        &call.span,
                        "this does nothing; an action is an assignment or a call",
                    ),
                };
            }
        };
        let (node, ty) = self.expr(site, scope, target)?;
        let (whole, axis) = match node {
            Node::Part(vector, axis) => (*vector, Some(axis)),
            whole => (whole, None),
        };
        match whole {
            Node::Get(_, Place::Property(Property::At)) => {
                self.refuse(site, &target.span, "a place can't be set; set `vel`, or use `teleport`")
            }
            Node::Get(of, place) if !matches!(place, Place::Property(property) if !property.is_writable()) => {
                let node = self.typed(site, scope, value, ty)?;
                if let Place::Field(field) = place {
                    self.note_art(site, scope, field, &node, value);
                    self.program.assigned.insert(field);
                }
                Some(Deed::Assign { of, place, axis, value: node })
            }
            _ => self.refuse(site, &target.span, "this can't be set"),
        }
    }

    pub(super) fn expr(&mut self, site: Site, scope: &mut Scope, expr: &parse::Expr) -> Option<Typed> {
        match &expr.shape {
            Shape::Number(number) => Some((Node::Constant((*number).into()), Type::Number)),
            Shape::Text(text) => Some((Node::Constant(self.name(text).into()), Type::Name)),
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
            Shape::Call(name, arguments) => match self.call(site, scope, name, arguments, Purpose::Value)? {
                (node, Some(ty)) => Some((node, ty)),
                (_, None) => {
                    self.refuse(site, &name.span, format!("`{}` is an action, and has no value", name.value))
                }
            },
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
        if let Some(word) = self.bare_word(scope, expr, &[Type::Name]).filter(|_| wanted == Type::Name) {
            return Some(Node::Constant(self.name(word).into()));
        }
        match self.expr(site, scope, expr)? {
            (node, ty) if ty == wanted => Some(node),
            (_, ty) => self.refuse(site, &expr.span, format!("expected {wanted}, but this is {ty}")),
        }
    }

    /// The word that an expression is, unless it means a value of one of these types.
    fn bare_word<'e>(&mut self, scope: &Scope, expr: &'e parse::Expr, unless: &[Type]) -> Option<&'e Word> {
        let word = expr.word()?;
        let meaning = self.meaning(scope, std::slice::from_ref(word));
        meaning.is_none_or(|((_, ty), _)| !unless.contains(&ty)).then_some(word)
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
        let (right, right_type) = match (operator, &left) {
            (Op::Equal | Op::Unequal, Node::Get(_, Place::Property(Property::Kind))) => {
                (self.argument(site, scope, right, Parameter::Kind)?, Name)
            }
            (Op::Equal | Op::Unequal, Node::Get(_, Place::Property(Property::State))) => {
                (self.state_name(site, scope, right)?, Name)
            }
            (Op::Equal | Op::Unequal, _) => (self.typed(site, scope, right, left_type)?, left_type),
            _ => self.expr(site, scope, right)?,
        };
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
        match self.bare_word(scope, expr, &[Type::Name]) {
            Some(word) if !self.states.contains(&word.value) => {
                self.unknown(site, "state", word, self.states.clone().iter().map(String::as_str))
            }
            _ => self.typed(site, scope, expr, Type::Name),
        }
    }

    pub(super) fn call(
        &mut self,
        site: Site,
        scope: &mut Scope,
        name: &Word,
        arguments: &[parse::Expr],
        purpose: Purpose,
    ) -> Option<(Node, Option<Type>)> {
        let functions = &self.catalog.functions;
        let from_mod = self.find(site, name, functions.iter().map(|(declared, _)| declared));
        let (callee, parameters, optional, result) =
            match (FORMS.iter().find(|form| form.name == **name), from_mod) {
                (Some(form), None) => (form.callee, form.parameters.to_vec(), form.optional, form.result),
                // A mod's comes first, so that no word which the language gains can change an older mod.
                (_, Some(index)) => {
                    self.program.function_fields[index].iter().for_each(|field| self.include(scope, *field));
                    let signature = &functions[index].1;
                    (
                        Callee::Mod(index),
                        signature.parameters.iter().copied().map(Parameter::Of).collect(),
                        0,
                        signature.result,
                    )
                }
                (None, None) => return self.unknown_call(site, name, purpose),
            };
        let least = parameters.len() - optional;
        let most = parameters.len();
        if !(least..=most).contains(&arguments.len()) {
            let count = if least == most { most.to_string() } else { format!("{least} to {most}") };
            let plural = if count == "1" { "" } else { "s" };
            let given = arguments.len();
            return self.refuse(
                site,
                &name.span,
                format!("`{}` takes {count} argument{plural}, not {given}", name.value),
            );
        }
        let needs_entity =
            matches!(callee, Callee::Builtin(Builtin::Attach | Builtin::Detach | Builtin::Carries))
                || matches!((callee, arguments), (Callee::Builtin(Builtin::Remove), []));
        if needs_entity && scope.owner != Owner::Kind {
            return self.refuse(
                site,
                &name.span,
                format!("only a kind's script can use `{}` like this", name.value),
            );
        }
        if let Callee::Builtin(builtin) = callee {
            self.program.said.insert(builtin);
        }
        if matches!(callee, Callee::Builtin(Builtin::Act | Builtin::Allowed)) {
            scope.acts = true;
            if let Owner::Room(_) = scope.owner {
                return self.refuse(site, &name.span, format!("only a script can say `{}`", name.value));
            }
        }
        let checked =
            arguments.iter().zip(parameters).map(|(given, wanted)| self.argument(site, scope, given, wanted));
        let arguments = checked.collect::<Vec<_>>().into_iter().collect::<Option<Vec<_>>>()?;
        // Any name that a mod is given may be that of a kind for it to spawn.
        if let Callee::Builtin(Builtin::Spawn) | Callee::Mod(_) = callee {
            for argument in &arguments {
                match argument {
                    Node::Constant(Value::Name(kind)) => scope.spawns.push(*kind),
                    Node::Get(_, Place::Field(field))
                        if matches!(callee, Callee::Builtin(_)) && self.type_of(*field) == Type::Name =>
                    {
                        self.program.kind_fields.insert(*field);
                    }
                    _ => {}
                }
            }
        }
        Some((Node::Call(callee, arguments), result))
    }

    /// Complains of a call that leads nowhere, and offers what could stand in its place.
    fn unknown_call<T>(&mut self, site: Site, name: &Word, purpose: Purpose) -> Option<T> {
        let functions = &self.catalog.functions;
        let owner = functions.iter().find(|(it, _)| it.name == **name).map(|(it, _)| it.owner);
        let visible = functions.iter().filter(|(it, _)| self.reaches(site, "", Some(it.owner)));
        let of_mods = visible.map(|(it, signature)| (it.name.as_str(), signature.result));
        let all = FORMS.iter().map(|form| (form.name, form.result)).chain(of_mods);
        let suited = all.filter(|(_, result)| result.is_some() == (purpose == Purpose::Value));
        let known: Vec<&str> = suited.map(|(name, _)| name).collect();
        let what = if purpose == Purpose::Value { "function" } else { "action" };
        self.missing(site, what, name, owner, known)
    }

    /// Notes a name that a kind or a tile counts on its room for, whether it is written out or in a variable.
    fn count_on_room(
        &mut self,
        site: Site,
        scope: &mut Scope,
        what: Mentioned,
        node: &Node,
        written: &parse::Expr,
    ) {
        use Mentioned::{Cutscene, Dialogue, Light, Receiver};
        let before = self.program.mentions.len();
        self.mention(site, what, node, written);
        if !matches!(what, Receiver | Light | Cutscene | Dialogue) {
            return;
        }
        match node {
            Node::Get(None, Place::Field(field)) if self.type_of(*field) == Type::Name => {
                scope.room_names.push(RoomName::InField(what, *field));
            }
            _ => scope
                .room_names
                .extend(self.program.mentions[before..].iter().cloned().map(RoomName::Written)),
        }
    }

    /// What is shown as words. A bare word is itself, unless it is a variable.
    fn words(&mut self, site: Site, scope: &mut Scope, given: &parse::Expr) -> Option<Node> {
        if let Some(word) = self.bare_word(scope, given, &[Type::Name, Type::Number, Type::Vector]) {
            return Some(Node::Constant(self.name(word).into()));
        }
        match self.expr(site, scope, given)? {
            (_, Type::Entity) => {
                self.refuse(site, &given.span, "expected text or a number, but this is an entity")
            }
            (node, _) => Some(node),
        }
    }

    /// Notes a name that is written out, for whoever knows such names to check.
    pub(super) fn mention(&mut self, site: Site, what: Mentioned, node: &Node, written: &parse::Expr) {
        if let Node::Constant(Value::Name(name)) = node
            && *name != Name::NONE
        {
            let name =
                Located { value: self.program.spellings[name].clone(), span: site.span(&written.span) };
            self.program.mentions.push(Mention { what, name, source: site.source.clone() });
        }
    }

    /// Notes where a sprite is named, to be shown if there is no art for it.
    pub(super) fn mention_sprite(&mut self, site: Site, name: &parse::Word) {
        let what = Mentioned::Sprite;
        let source = site.source.clone();
        self.program.mentions.push(Mention { what, name: name.clone(), source });
    }

    fn argument(
        &mut self,
        site: Site,
        scope: &mut Scope,
        given: &parse::Expr,
        wanted: Parameter,
    ) -> Option<Node> {
        let either = match wanted {
            Parameter::Of(ty) => return self.typed(site, scope, given, ty),
            Parameter::Words => return self.words(site, scope, given),
            Parameter::Outside(what) => {
                let node = self.typed(site, scope, given, Type::Name)?;
                self.count_on_room(site, scope, what, &node, given);
                return Some(node);
            }
            Parameter::Kind | Parameter::TileProperty => {
                match self.bare_word(scope, given, &[Type::Name]) {
                    Some(word) if wanted == Parameter::TileProperty => {
                        self.properties(site, std::slice::from_ref(word));
                    }
                    Some(word) if !self.program.kind_names.contains_key(&word.value) => {
                        let kinds = std::mem::take(&mut self.program.kind_names);
                        self.unknown::<()>(site, "kind", word, kinds.keys().map(String::as_str));
                        self.program.kind_names = kinds;
                        return None;
                    }
                    _ => {}
                }
                return self.typed(site, scope, given, Type::Name);
            }
            Parameter::Receiver => [Type::Entity, Type::Name],
            Parameter::Spot => [Type::Entity, Type::Vector],
        };
        // In a room, a name stands for all that have it, and not just for the first entity.
        let in_room = given
            .word()
            .filter(|word| matches!(scope.owner, Owner::Room(all) if all.contains(word.as_str())));
        let word = in_room.or_else(|| self.bare_word(scope, given, &either));
        if let Some(word) = word.filter(|_| wanted == Parameter::Receiver) {
            let node = Node::Constant(self.name(word).into());
            self.count_on_room(site, scope, Mentioned::Receiver, &node, given);
            return Some(node);
        }
        match self.expr(site, scope, given)? {
            (node, ty) if either.contains(&ty) => {
                self.count_on_room(site, scope, Mentioned::Receiver, &node, given);
                Some(node)
            }
            (_, ty) => self.refuse(
                site,
                &given.span,
                format!("expected {} or {}, but this is {ty}", either[0], either[1]),
            ),
        }
    }
}
