//! Works out what words with dots between them mean: `speed`, `other.vel.x`, `swim.flow`, `flag.friend`.

use gameplay_api::{Entity, Type, Value};

use super::expr::Typed;
use super::scope::GAME_PREFIX;
use super::{Checker, Owner, Scope, Site};
use crate::builtin::{Callee, LATER_PROPERTIES, PROPERTIES, forms};
use crate::eval::Node;
use crate::parse::Word;
use crate::{Builtin, FieldId, Mention, Mentioned, Place, Property, Role};

const AXES: [&str; 3] = ["x", "y", "z"];
const WORDS: [&str; 7] = ["self", "other", "player", "nobody", "true", "false", "flag"];

fn axis(word: &str) -> Option<usize> {
    AXES.iter().position(|axis| *axis == word)
}

fn entity_words<'a>() -> impl Iterator<Item = &'a str> {
    PROPERTIES.iter().map(|(name, ..)| *name).chain(AXES)
}

/// Whether a variable can't have this name.
pub(super) fn is_reserved(word: &str) -> bool {
    is_fixed_word(word) || entity_words().any(|known| known == word)
}

/// Whether not even a local can.
pub(super) fn is_fixed_word(word: &str) -> bool {
    WORDS.iter().chain(&["not", "and", "or", "cell", "cells"]).any(|known| *known == word)
}

/// Something that every entity has, unless a variable has taken its name.
fn later_property(of: Option<Node>, word: &str) -> Option<Typed> {
    let &(_, property, ty) = LATER_PROPERTIES.iter().find(|(name, ..)| *name == word)?;
    Some((Node::Get(of.map(Box::new), Place::Property(property)), ty))
}

/// Something that every entity has, with whether a cell has it too.
fn property(of: Option<Node>, word: &str) -> Option<(Typed, bool)> {
    let get = |property| Node::Get(of.map(Box::new), Place::Property(property));
    if let Some(axis) = axis(word) {
        return Some(((Node::Part(Box::new(get(Property::At)), axis), Type::Number), true));
    }
    let &(_, property, ty) = PROPERTIES.iter().find(|(name, ..)| *name == word)?;
    Some(((get(property), ty), property.belongs_to_cells()))
}

/// The names that the start of `words` may spell, the longer first, each with how many words it takes.
fn spellings(words: &[Word]) -> impl Iterator<Item = (String, usize)> {
    let two = words.get(1).map(|second| (format!("{}.{}", words[0].value, second.value), 2));
    two.into_iter().chain([(words[0].value.clone(), 1)])
}

impl Checker<'_> {
    /// What `words` mean, after `start` if there is one.
    pub(super) fn path(
        &mut self,
        site: Site,
        scope: &mut Scope,
        start: Option<Typed>,
        words: &[Word],
    ) -> Option<Typed> {
        let (mut value, mut taken) = match start {
            Some(start) => (start, 0),
            None => self.head(site, scope, words)?,
        };
        while let Some(word) = words.get(taken) {
            let (next, more) = match (value, axis(word)) {
                ((node, Type::Entity), _) => self.member(site, node, &words[taken..])?,
                ((node, Type::Vector), Some(axis)) => ((Node::Part(Box::new(node), axis), Type::Number), 1),
                ((_, Type::Vector), None) => return self.unknown(site, "part of a vector", word, AXES),
                ((_, ty), _) => {
                    return self.refuse(site, &word.span, format!("{ty} has no `{}`", word.value));
                }
            };
            value = next;
            taken += more;
        }
        Some(value)
    }

    /// What the first word or two mean in a scope, if anything, and how many that is.
    pub(super) fn meaning(&mut self, site: Site, scope: &Scope, words: &[Word]) -> Option<(Typed, usize)> {
        let constant = |value: Value| (Node::Constant(value), value.ty());
        let local = |(name, taken)| Some((scope.locals.iter().rposition(|local| local.name == name)?, taken));
        if let Some((slot, taken)) = spellings(words).find_map(local) {
            return Some(((Node::Local(slot), scope.locals[slot].ty), taken));
        }
        if let Some(field) =
            scope.is_game.then(|| scope.fields.get(&scope.full_name(&words[0]).value)).flatten()
        {
            return Some((self.get(None, *field), 1));
        }
        if let Some((field, taken)) =
            spellings(words).find_map(|(name, taken)| Some((*scope.fields.get(&name)?, taken)))
        {
            return Some((self.get(None, field), taken));
        }
        let value = match (words[0].as_str(), scope.owner) {
            ("true", _) => constant(true.into()),
            ("false", _) => constant(false.into()),
            ("nobody", _) => constant(Entity::NOBODY.into()),
            ("player", _) => (Node::Role(Role::Player), Type::Entity),
            ("self", Owner::Kind) => (Node::Role(Role::Own), Type::Entity),
            ("other", _) => (Node::Role(Role::Other), Type::Entity),
            ("flag", _) => {
                return Some(((Node::Get(None, Place::Flag(self.name(words.get(1)?))), Type::Number), 2));
            }
            (word, Owner::Room(entities)) if entities.contains(word) => {
                let name = constant(self.name(word).into()).0;
                (
                    Node::Call(Callee::Builtin(Builtin::Named), vec![name], site.written(&words[0].span)),
                    Type::Entity,
                )
            }
            (_, Owner::Room(_)) => return None,
            (word, owner) => {
                property(None, word).filter(|(_, of_cells)| *of_cells || owner == Owner::Kind)?.0
            }
        };
        Some((value, 1))
    }

    /// Whether a word is a call of a function that may go without its brackets.
    fn is_bare_call(&self, site: Site, scope: &Scope, word: &str) -> bool {
        self.address_of(site, scope, word).is_some()
            || forms().any(|form| {
                form.name == word && form.optional == form.parameters.len() && form.result.is_some()
            })
    }

    /// Whether a word alone has a value.
    pub(super) fn means_something(&mut self, site: Site, scope: &Scope, word: &Word) -> bool {
        self.meaning(site, scope, std::slice::from_ref(word)).is_some()
            || self.is_bare_call(site, scope, word)
    }

    fn head(&mut self, site: Site, scope: &mut Scope, words: &[Word]) -> Option<(Typed, usize)> {
        if let Some(found) = self.meaning(site, scope, words) {
            if let ((Node::Local(slot), _), _) = found {
                scope.locals_read.insert(slot);
            }
            if let (((Node::Get(_, Place::Flag(_)), _), _), [_, flag, ..]) = (&found, words) {
                let name = Word { value: flag.value.clone(), span: site.span(&flag.span) };
                self.program.mentions.push(Mention {
                    what: Mentioned::Flag,
                    name,
                    source: site.source.clone(),
                });
            }
            return Some(found);
        }
        self.check_not_of_damage(site, words)?;
        if let [first, _, ..] = words
            && GAME_PREFIX.strip_suffix('.') == Some(first)
        {
            return self.member(site, Node::Role(Role::Player), words);
        }
        if self.is_bare_call(site, scope, &words[0]) {
            return Some((self.call_for_value(site, scope, &words[0], &[])?, 1));
        }
        if let Some(found) = later_property(None, &words[0]).filter(|_| scope.owner == Owner::Kind) {
            return Some((found, 1));
        }
        let fields = scope.fields.keys().map(|name| name.strip_prefix(GAME_PREFIX).unwrap_or(name));
        let mut known: Vec<&str> =
            fields.chain(scope.locals.iter().map(|local| local.name.as_str())).collect();
        match scope.owner {
            _ if *words[0] == "flag" => {
                return self.refuse(site, &words[0].span, "name the flag: `flag.NAME`");
            }
            Owner::Kind => known.extend(entity_words().chain(WORDS)),
            Owner::Tile => known.extend(["other", "player", "at", "facing", "name"]),
            Owner::Room(entities) => known.extend(entities.iter().chain(&["player", "flag"])),
        }
        let meant = self.as_written(words);
        self.unknown(site, "variable", &meant, known)
    }

    /// What the first word or two mean for some entity, whose kind is not known until the script runs.
    fn member(&mut self, site: Site, of: Node, words: &[Word]) -> Option<(Typed, usize)> {
        if let Some((found, _)) = property(Some(of.clone()), &words[0]) {
            return Some((found, 1));
        }
        match spellings(words).find_map(|(name, taken)| Some((self.field_ids.get(&name)?.as_slice(), taken)))
        {
            Some((&[field], taken)) => Some((self.get(Some(of), field), taken)),
            Some((fields, taken)) => {
                // A mod can't know what the other mods of a game declare.
                if let Some(user) = site.owner {
                    return Some((self.get(Some(of), self.field_known_to(user, fields)), taken));
                }
                let message =
                    format!("`{}` has different types in different kinds; rename one", words[0].value);
                self.refuse(site, &words[0].span, message)
            }
            None => {
                if let Some(found) = later_property(Some(of), &words[0]) {
                    return Some((found, 1));
                }
                let meant = self.as_written(words);
                let fields = std::mem::take(&mut self.field_ids);
                self.unknown::<()>(
                    site,
                    "variable",
                    &meant,
                    fields.keys().map(String::as_str).chain(entity_words()),
                );
                self.field_ids = fields;
                None
            }
        }
    }

    /// The first word; or the first two, if the first is `game`, `damage` or a controller's name.
    fn as_written(&self, words: &[Word]) -> Word {
        match words {
            [first, second, ..]
                if matches!(first.as_str(), "game" | "damage")
                    || self.catalog.controllers.iter().any(|known| known.name == first.value) =>
            {
                Word {
                    value: format!("{}.{}", first.value, second.value),
                    span: first.span.start..second.span.end,
                }
            }
            _ => words[0].clone(),
        }
    }

    fn get(&self, of: Option<Node>, field: FieldId) -> Typed {
        (Node::Get(of.map(Box::new), Place::Field(field)), self.type_of(field))
    }
}
