//! Checks calls of the language's own functions and of mods', and their arguments.

mod room_words;

use std::ops::RangeInclusive;

use embercast_world::Located;
use gameplay_api::{Element, Name, Type, Value};

use super::collections::{EDITS, QUERIES};
use super::expr::Purpose;
use super::{Checker, Owner, Scope, Site, bare};
use crate::builtin::{Callee, Parameter, forms};
use crate::eval::Node;
use crate::parse::{self, Shape, Word};
use crate::{Builtin, Mention, Mentioned, Place, RoomName};

impl Checker<'_> {
    pub(super) fn call(
        &mut self,
        site: Site,
        scope: &mut Scope,
        name: &Word,
        arguments: &[parse::Expr],
        purpose: Purpose,
    ) -> Option<(Node, Option<Type>)> {
        if let Some(address) = self.address_of(site, scope, name) {
            return self.invoke(site, scope, address, name, arguments);
        }
        let functions = &self.catalog.functions;
        let from_mod = self.find(site, name, functions.iter().map(|(declared, _)| declared));
        if let Some(&(_, query, count)) =
            QUERIES.iter().find(|(word, ..)| *word == **name && from_mod.is_none())
        {
            self.count_arguments(site, name, count..=count, arguments.len())?;
            return self.query(site, scope, name, query, arguments).map(|(node, ty)| (node, Some(ty)));
        }
        let (callee, parameters, optional, result) =
            match (forms().find(|form| form.name == **name), from_mod) {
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
                (None, None) => return self.unknown_call(site, scope, name, purpose),
            };
        let is_spawn = matches!(callee, Callee::Builtin(Builtin::Spawn));
        let first_named =
            arguments.iter().position(|given| is_spawn && matches!(given.shape, Shape::Named(..)));
        let (arguments, values) = arguments.split_at(first_named.unwrap_or(arguments.len()));
        self.count_arguments(site, name, parameters.len() - optional..=parameters.len(), arguments.len())?;
        scope.changes |=
            result.is_none() || matches!(callee, Callee::Mod(_) | Callee::Builtin(Builtin::Random));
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
        let checked = checked.collect::<Vec<_>>().into_iter().collect::<Option<Vec<_>>>();
        if let Callee::Builtin(Builtin::Signal | Builtin::GiveKey | Builtin::Damage) = callee {
            arguments.iter().for_each(|given| self.forget_phrase(site, given));
        }
        let mut arguments = checked?;
        if let (Callee::Builtin(Builtin::Damage), [_, _, cause]) = (callee, &arguments[..]) {
            self.note_cause(cause);
        }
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
        let written = site.written(&name.span);
        if is_spawn && (purpose == Purpose::Value || !values.is_empty()) {
            self.add_spawn_values(site, scope, &mut arguments, values)?;
            let result = (purpose == Purpose::Value).then_some(Type::Entity);
            return Some((Node::Call(Callee::Builtin(Builtin::SpawnNow), arguments, written), result));
        }
        Some((Node::Call(callee, arguments, written), result))
    }

    pub(super) fn count_arguments(
        &mut self,
        site: Site,
        name: &Word,
        wanted: RangeInclusive<usize>,
        given: usize,
    ) -> Option<()> {
        if wanted.contains(&given) {
            return Some(());
        }
        let (least, most) = wanted.into_inner();
        let count = if least == most { most.to_string() } else { format!("{least} to {most}") };
        let plural = if count == "1" { "" } else { "s" };
        self.refuse(site, &name.span, format!("`{}` takes {count} argument{plural}, not {given}", name.value))
    }

    /// Complains of a call that leads nowhere, and offers what could stand in its place.
    fn unknown_call<T>(&mut self, site: Site, scope: &Scope, name: &Word, purpose: Purpose) -> Option<T> {
        let functions = &self.catalog.functions;
        let owner = functions.iter().find(|(it, _)| it.name == **name).map(|(it, _)| it.owner);
        let owner = owner.or_else(|| self.functions.named(name).find_map(|heading| heading.owner));
        let visible = functions.iter().filter(|(it, _)| self.reaches(site, "", Some(it.owner)));
        let of_mods = visible.map(|(it, signature)| (it.name.as_str(), signature.result));
        let all = forms().map(|form| (form.name, form.result)).chain(of_mods);
        let all = all.chain(QUERIES.map(|(word, ..)| (word, Some(Type::Number))));
        let all = all.chain(EDITS.map(|(word, ..)| (word, None)));
        let suited = all.filter(|(_, result)| result.is_some() == (purpose == Purpose::Value));
        let of_scripts = scope.functions.names().chain(self.functions.names());
        let of_scripts = of_scripts.filter(|known| self.address_of(site, scope, known).is_some());
        let known: Vec<String> = suited.map(|(name, _)| name).chain(of_scripts).map(String::from).collect();
        let what = if purpose == Purpose::Value { "function" } else { "action" };
        self.missing(site, what, name, owner, known.iter().map(String::as_str))
    }

    /// Warns of a kind in a mod's screen that is there only while a mod which it does not need is loaded.
    fn doubt_unneeded_kind(&mut self, site: Site, kind: &Word) {
        let mods = &self.catalog.mods;
        let defines = |owner: &usize| {
            self.program.kind_names.contains_key(&format!("{}:{}", mods[*owner].id, bare(kind)))
        };
        let owners: Vec<usize> = (0..mods.len()).filter(defines).collect();
        if let Some(&first) = owners.first()
            && !owners.iter().any(|owner| self.sees(site.owner, Some(*owner)))
        {
            let message = format!(
                "kind `{}` is in mod `{}`; add that to this mod's `needs`",
                bare(kind),
                mods[first].id
            );
            self.program.warnings.push(site.written(&kind.span).problem(message));
        }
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
        let meaning = given.word().and_then(|word| self.meaning(site, scope, std::slice::from_ref(word)));
        if meaning.is_none_or(|((_, ty), _)| ty.element().is_some())
            && let Some(word) = self.bare_word(site, scope, given, &[Type::Name, Type::Number, Type::Vector])
        {
            self.note_phrase(site, word, false);
            return Some(Node::Constant(self.name(word).into()));
        }
        match self.expr(site, scope, given)? {
            (_, ty) if ty == Type::Entity || ty.holds(Element::Entity) => {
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

    pub(super) fn argument(
        &mut self,
        site: Site,
        scope: &mut Scope,
        given: &parse::Expr,
        wanted: Parameter,
    ) -> Option<Node> {
        let node = self.argument_as(site, scope, given, wanted);
        if !matches!(wanted, Parameter::Of(_) | Parameter::Words) {
            self.forget_phrase(site, given);
        }
        node
    }

    fn argument_as(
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
                match self.bare_word(site, scope, given, &[Type::Name]) {
                    Some(word) if wanted == Parameter::TileProperty => {
                        self.properties(site, std::slice::from_ref(word));
                    }
                    Some(word) if !self.program.kind_names.contains_key(&word.value) => {
                        let kinds = std::mem::take(&mut self.program.kind_names);
                        self.unknown::<()>(site, "kind", word, kinds.keys().map(String::as_str));
                        self.program.kind_names = kinds;
                        return None;
                    }
                    Some(word) if matches!(scope.owner, Owner::Room(_)) => {
                        self.doubt_unneeded_kind(site, word)
                    }
                    _ => {}
                }
                return self.typed(site, scope, given, Type::Name);
            }
            Parameter::Cells => return self.cells(site, scope, given),
            Parameter::Colour => return self.colour(site, scope, given),
            Parameter::Surface => return self.surface(site, scope, given),
            Parameter::Receiver => [Type::Entity, Type::Name],
            Parameter::Spot => [Type::Entity, Type::Vector],
        };
        // In a room, a name stands for all that have it, and not just for the first entity.
        let in_room = given
            .word()
            .filter(|word| matches!(scope.owner, Owner::Room(all) if all.contains(word.as_str())))
            .filter(|word| scope.locals.iter().all(|local| local.name != word.value));
        let word = in_room.or_else(|| self.bare_word(site, scope, given, &either));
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
