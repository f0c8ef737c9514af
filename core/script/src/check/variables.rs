//! Gathers the fields that a kind or a tile has, and what they start as.

use std::collections::BTreeSet;

use gameplay_api::{Element, Name, Type, Value};

use super::{Checker, Lineage, Owner, Scope, Site, lineage, members, path};
use crate::eval::Node;
use crate::parse::{self, Lasts, Member, Renaming, Using, Word};
use crate::{Expr, Field, FieldId, Mentioned, Setting};

/// The most fields that a kind or a tile may have.
const FIELD_LIMIT: usize = 1024;

impl Checker<'_> {
    /// Declares the fields of a definition's controllers or behaviour, and then its own variables.
    pub(super) fn variables(&mut self, owner: Owner<'static>, lineage: &Lineage) -> Scope<'static> {
        let catalog = self.catalog;
        let sort = if owner == Owner::Kind { "kind" } else { "tile" };
        let mut scope = Scope::new(owner, &format!("{sort} {}", *lineage[lineage.len() - 1].1.name));
        if owner == Owner::Kind && lineage::is_hero(lineage) {
            let of_mods = self.program.tick_fields.iter().chain(&self.program.room_hook_fields);
            of_mods.flatten().for_each(|field| self.include(&mut scope, *field));
        }
        for (site, member) in members(lineage) {
            let fields: Vec<FieldId> = match member {
                Member::State(state) => state
                    .chain
                    .iter()
                    .filter_map(|using| self.controller(site, using))
                    .flat_map(|(_, ids)| ids)
                    .collect(),
                Member::Behaviour(name) => {
                    match self.look_up(site, "tile behaviour", name, &catalog.behaviours) {
                        Some(behaviour) => self.program.behaviour_fields[behaviour].clone(),
                        None => continue,
                    }
                }
                _ => continue,
            };
            fields.into_iter().for_each(|field| self.include(&mut scope, field));
        }
        self.declare_members(lineage, &mut scope);
        scope
    }

    /// Declares a definition's functions, its variables and what those were called.
    pub(super) fn declare_members(&mut self, lineage: &Lineage, scope: &mut Scope) {
        for &(site, definition) in lineage {
            let mut own = BTreeSet::new();
            for member in &definition.members {
                let Member::Function(function) = member else { continue };
                scope.functions.add(site, function);
                if !own.insert(function.name.as_str()) {
                    self.complain(
                        site,
                        &function.name.span,
                        format!("function `{}` is given twice", *function.name),
                    );
                }
            }
        }
        let mut renamed = Vec::new();
        for (site, member) in members(lineage) {
            match member {
                Member::Variable { name, value, lasts } => {
                    _ = self.variable(site, scope, name, value, *lasts)
                }
                Member::Setting { name, value } => _ = self.setting(site, scope, name, value),
                Member::RenamedField(Renaming { old, new }) => {
                    renamed.push((site, Renaming { old: scope.full_name(old), new: scope.full_name(new) }));
                }
                _ => {}
            }
        }
        let all: Vec<&Renaming> = renamed.iter().map(|(_, renaming)| renaming).collect();
        let known: Vec<&str> = scope.fields.keys().map(String::as_str).collect();
        for (site, renaming) in &renamed {
            self.check_renaming(*site, "variable", renaming, &all, &known);
        }
        scope.renamings.extend(all.into_iter().cloned());
    }

    /// The controller that a `using` names, and its fields. Under an alias its own fields are separate ones.
    pub(super) fn controller(&mut self, site: Site, using: &Using) -> Option<(usize, Vec<FieldId>)> {
        let catalog = self.catalog;
        let index = self.look_up(site, "controller", &using.controller, &catalog.controllers)?;
        let declared = &catalog.controllers[index];
        let mut id = |field: &Field| match (&using.alias, field.name.split_once('.')) {
            (Some(alias), Some((prefix, rest))) if prefix == declared.name => self.field(
                &Field { name: format!("{}.{rest}", alias.value), ..field.clone() },
                Some(declared.owner),
            ),
            _ => self.field(field, Some(declared.owner)),
        };
        Some((index, declared.fields.iter().map(&mut id).collect()))
    }

    fn variable(
        &mut self,
        site: Site,
        scope: &mut Scope,
        name: &Word,
        value: &parse::Expr,
        lasts: Lasts,
    ) -> Option<()> {
        if path::is_reserved(name) {
            return self.refuse(
                site,
                &name.span,
                format!("`{}` already means something; choose another name", name.value),
            );
        }
        if scope.fields.len() >= FIELD_LIMIT {
            return self.refuse(
                site,
                &name.span,
                format!("this is over the limit of {FIELD_LIMIT} variables"),
            );
        }
        let name = &scope.full_name(name);
        if name.split('.').count() > 2 {
            return self.refuse(site, &name.span, "a variable's name has one dot at most, as in `swim.flow`");
        }
        let (node, ty) = match scope.fields.get(&name.value).copied() {
            Some(field) => (self.declare_again(site, scope, field, value)?, self.type_of(field)),
            // A variable with a bad value is still declared, so that its uses don't look like mistakes too.
            None => self.expr(site, scope, value).unwrap_or((Node::Constant(0.into()), Type::Number)),
        };
        let field = self
            .field(&Field { name: name.value.clone(), help: String::new(), initial: ty.zero() }, site.owner);
        scope.fields.insert(name.value.clone(), field);
        if !scope.variables.contains(&field) {
            scope.variables.push(field);
        }
        let stays_in_room = ty == Type::Entity || ty.holds(Element::Entity);
        let kept = lasts >= Lasts::BetweenRooms || scope.is_game && !stays_in_room;
        if kept && stays_in_room {
            return self.refuse(
                site,
                &name.span,
                "an entity stays in its room, so it can't be kept; use `var`",
            );
        }
        scope.kept.extend(kept.then_some(field));
        scope.retained.extend((lasts == Lasts::ThroughRestart).then_some(field));
        self.start_as(site, scope, field, node, value);
        Some(())
    }

    /// The value of a `var` that a parent or a mod has declared already, and that must keep its type.
    fn declare_again(
        &mut self,
        site: Site,
        scope: &mut Scope,
        field: FieldId,
        value: &parse::Expr,
    ) -> Option<Node> {
        let wanted = self.type_of(field);
        if value.word().is_some() || matches!(value.shape, parse::Shape::List(_) | parse::Shape::Map(_)) {
            return self.typed(site, scope, value, wanted);
        }
        let (node, ty) = self.expr(site, scope, value)?;
        if ty == wanted {
            return Some(node);
        }
        let name = &self.program.field(field).name;
        let elsewhere = self.declared_elsewhere(site, field);
        let message =
            format!("`{name}` is {wanted} already{elsewhere}, and this is {ty}; give it another name");
        self.refuse(site, &value.span, message)
    }

    fn setting(&mut self, site: Site, scope: &mut Scope, name: &Word, value: &parse::Expr) -> Option<()> {
        // A tile gives values to the variables of any controller, since any body may come by.
        let foreign = |name: &str| scope.owner == Owner::Tile && name.contains('.');
        let any = self.field_ids.get(&name.value).filter(|_| foreign(name)).and_then(|ids| ids.first());
        let of_functions = || {
            let mut fields = self.program.function_fields.iter().flatten();
            fields.find(|field| self.program.field(**field).name == name.value)
        };
        let Some(&field) = scope.fields.get(&name.value).or(any).or_else(of_functions) else {
            if scope.owner != Owner::Tile && parse::KIND_WORDS.contains(&name.as_str()) {
                return self.refuse(
                    site,
                    &name.span,
                    format!("`{}` is a keyword; write it without `=`", **name),
                );
            }
            let others = self.field_ids.keys().filter(|name| foreign(name));
            let known: Vec<String> = scope.fields.keys().chain(others).cloned().collect();
            return self.unknown(site, "variable", name, known.iter().map(String::as_str));
        };
        self.include(scope, field);
        let node = self.typed(site, scope, value, self.type_of(field))?;
        self.start_as(site, scope, field, node, value);
        Some(())
    }

    /// A later value takes an earlier one's place, so that what is worked out from it follows suit.
    fn start_as(&mut self, site: Site, scope: &mut Scope, field: FieldId, node: Node, written: &parse::Expr) {
        self.note_art(site, scope, field, &node, written);
        match scope.settings.iter_mut().find(|earlier| earlier.field == field) {
            Some(earlier) => earlier.value = Expr(node),
            None => scope.settings.push(Setting { field, value: Expr(node) }),
        }
    }

    /// Remembers a sprite, a sound or a kind that is given to a field, so that it is checked and loaded with the room.
    pub(super) fn note_art(
        &mut self,
        site: Site,
        scope: &mut Scope,
        field: FieldId,
        node: &Node,
        written: &parse::Expr,
    ) {
        let Node::Constant(Value::Name(name)) = node else { return };
        let ending = match self.program.field(field).name.as_str() {
            // A game's own variable that ends so may hold any name.
            "weapon.decal" => Some("sprite".to_owned()),
            name => name.rsplit(['.', '_']).next().map(str::to_owned),
        };
        let is_kind =
            self.program.spellings.get(name).is_some_and(|it| self.program.kind_names.contains_key(it));
        if is_kind || matches!(ending.as_deref(), Some("sprite" | "sound" | "cause")) {
            self.forget_phrase(site, written);
        }
        if ending.as_deref() == Some("cause") {
            self.note_cause(node);
        }
        match ending.as_deref() {
            Some("sprite") => {
                self.mention(site, Mentioned::Sprite, node, written);
                scope.sprites.extend(Some(*name).filter(|name| *name != Name::NONE));
            }
            Some("sound") => self.mention(site, Mentioned::Sound, node, written),
            _ => scope.spawns.push(*name),
        }
    }
}
