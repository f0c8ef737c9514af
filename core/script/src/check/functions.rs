//! Checks scripts' functions, each when it is first called, and their calls.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gameplay_api::{Type, Value};

use super::scope::{Entry, Functions, Progress};
use super::{Checker, Owner, Scope, Site, bare};
use crate::eval::{Deed, Function, Node, effect};
use crate::parse::{self, Body, Word};
use crate::program::{Callable, Needs};
use crate::{Action, RoomName};

/// How many calls may lie inside one another.
const CALL_LIMIT: usize = 16;

/// Whose a function is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Home {
    /// The kind's, the tile type's or the game's whose script calls it.
    Own,
    Shared,
}

impl Checker<'_> {
    /// Where the script's function is that this name means, if it means one.
    pub(super) fn home_of(&self, site: Site, scope: &Scope, name: &str) -> Option<Home> {
        let has = |functions: &Functions| {
            let owners = functions.0.get(bare(name)).into_iter().flat_map(|entry| &entry.owners);
            owners.copied().any(|owner| self.reaches(site, name, owner))
        };
        has(&scope.functions).then_some(Home::Own).or_else(|| has(&self.functions).then_some(Home::Shared))
    }

    /// Whether a script or a mod has a function of this name, which then comes before the language's own.
    pub(super) fn is_declared(&self, site: Site, scope: &Scope, name: &str) -> bool {
        let of_mods = self.catalog.functions.iter().map(|(declared, _)| declared);
        self.home_of(site, scope, name).is_some() || self.find(site, name, of_mods).is_some()
    }

    /// The type of the script's function that a word calls, if that takes nothing and gives something.
    pub(super) fn bare_result(&mut self, site: Site, scope: &mut Scope, word: &str) -> Option<Type> {
        let home = self.home_of(site, scope, word).filter(|_| self.open_functions < CALL_LIMIT)?;
        match &self.entry(scope, home, bare(word))?.progress {
            Progress::BeingChecked => return None,
            Progress::Written(_, written) if !written.parameters.is_empty() => return None,
            Progress::Written(_, written) if matches!(written.body, Body::Actions(None, _)) => return None,
            _ => {}
        }
        let callable = self.function(scope, home, bare(word))?;
        callable.function.result.filter(|_| callable.function.parameters.is_empty())
    }

    pub(super) fn invoke(
        &mut self,
        site: Site,
        scope: &mut Scope,
        home: Home,
        name: &Word,
        arguments: &[parse::Expr],
    ) -> Option<(Node, Option<Type>)> {
        if let Progress::BeingChecked = self.entry(scope, home, bare(name))?.progress {
            return self.refuse(site, &name.span, format!("`{}` would call itself here; use a loop", **name));
        }
        let too_deep = format!("here more than {CALL_LIMIT} calls of functions lie inside one another");
        if self.open_functions == CALL_LIMIT {
            return self.refuse(site, &name.span, too_deep);
        }
        let callable = self.function(scope, home, bare(name))?;
        let function = callable.function.clone();
        if function.depth + self.open_functions > CALL_LIMIT {
            return self.refuse(site, &name.span, too_deep);
        }
        let count = function.parameters.len();
        self.count_arguments(site, name, count..=count, arguments.len())?;
        if callable.needs.acts && matches!(scope.owner, Owner::Room(_)) {
            return self.refuse(
                site,
                &name.span,
                format!("`{}` says `act` or `allowed`, as only a script can", **name),
            );
        }
        self.take_on(scope, &callable);
        let checked =
            arguments.iter().zip(&function.parameters).map(|(given, ty)| self.typed(site, scope, given, *ty));
        let arguments: Vec<Node> = checked.collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
        // Any name that it is given may be that of a kind for it to spawn.
        for argument in &arguments {
            if let Node::Constant(Value::Name(name)) = argument {
                scope.spawns.push(*name);
            }
        }
        let result = function.result;
        Some((Node::Invoke(function, arguments, site.written(&name.span)), result))
    }

    fn take_on(&self, scope: &mut Scope, Callable { function, needs }: &Callable) {
        scope.call_depth = scope.call_depth.max(function.depth);
        scope.changes |= function.changes;
        scope.acts |= needs.acts;
        needs.fields.iter().for_each(|field| self.include(scope, *field));
        scope.spawns.extend(&needs.spawns);
        scope.sprites.extend(&needs.sprites);
        scope.room_names.extend(needs.room_names.iter().cloned());
    }

    fn entry<'s>(&'s mut self, scope: &'s mut Scope, home: Home, name: &str) -> Option<&'s mut Entry> {
        if home == Home::Own { &mut scope.functions } else { &mut self.functions }.0.get_mut(name)
    }

    /// Checks those that nothing has called, and gives all that are right.
    pub(super) fn all_functions(&mut self, scope: &mut Scope, home: Home) -> BTreeMap<String, Arc<Callable>> {
        let functions = if home == Home::Own { &scope.functions } else { &self.functions };
        let names: Vec<String> = functions.names().map(String::from).collect();
        names
            .into_iter()
            .filter_map(|name| Some((name.clone(), self.function(scope, home, &name)?)))
            .collect()
    }

    fn function(&mut self, scope: &mut Scope, home: Home, name: &str) -> Option<Arc<Callable>> {
        let entry = self.entry(scope, home, name)?;
        let owner = entry.owners.last().copied().flatten();
        let checked = match std::mem::replace(&mut entry.progress, Progress::BeingChecked) {
            Progress::Checked(function) => Some(function),
            Progress::BeingChecked | Progress::Wrong => None,
            Progress::Written(source, written) => {
                let site = Site { source: &source, owner, place: None };
                let of_caller = std::mem::take(&mut self.problems);
                let defined = match home {
                    Home::Own => self
                        .define(site, scope, &written)
                        .map(|function| Arc::new(Callable { function, needs: Needs::default() })),
                    Home::Shared => self.define_shared(site, &written).map(Arc::new),
                };
                self.problems_in_functions.extend(std::mem::replace(&mut self.problems, of_caller));
                defined
            }
        };
        self.entry(scope, home, name)?.progress = checked.clone().map_or(Progress::Wrong, Progress::Checked);
        checked
    }

    /// One that anybody can call has no variables of its own.
    fn define_shared(&mut self, site: Site, written: &parse::Function) -> Option<Callable> {
        let mut scope = Scope::new(Owner::Kind, "");
        let function = self.define(site, &mut scope, written)?;
        let mut seen = BTreeSet::new();
        scope.room_names.retain(|name| match name {
            RoomName::Written(mention) => seen.insert((mention.name.span.start, mention.name.value.clone())),
            RoomName::InField(..) => false,
        });
        let needs = Needs {
            owners: self.functions.0.get(&written.name.value)?.owners.clone(),
            acts: scope.acts,
            fields: scope.sorted_fields(),
            spawns: scope.spawns.into_iter().collect(),
            sprites: scope.sprites.into_iter().collect(),
            room_names: scope.room_names,
        };
        Some(Callable { function, needs })
    }

    fn define(&mut self, site: Site, scope: &mut Scope, written: &parse::Function) -> Option<Arc<Function>> {
        let locals = std::mem::take(&mut scope.locals);
        let loops = std::mem::take(&mut scope.loops);
        let changes = std::mem::take(&mut scope.changes);
        let call_depth = std::mem::take(&mut scope.call_depth);
        let outer_result = scope.result.take();
        self.open_functions += 1;
        for (name, ty) in &written.parameters {
            if scope.locals.iter().any(|earlier| earlier.name == name.value) {
                self.complain(site, &name.span, format!("the parameter `{}` is given twice", **name));
            }
            self.declare_local(site, scope, name, *ty);
        }
        let checked = match &written.body {
            Body::Value(value) => self
                .expr(site, scope, value)
                .map(|(node, ty)| (Some(ty), vec![Action(Deed::Return(Some(node)))])),
            Body::Actions(result, actions) => {
                scope.result = *result;
                Some((*result, self.block(site, scope, actions)))
            }
        };
        self.open_functions -= 1;
        scope.locals = locals;
        scope.loops = loops;
        scope.result = outer_result;
        let changes = std::mem::replace(&mut scope.changes, changes);
        let depth = std::mem::replace(&mut scope.call_depth, call_depth) + 1;

        let (result, body) = checked?;
        let mut effects = Vec::new();
        effect::of_actions(&body, &mut effects);
        let parameters = written.parameters.iter().map(|(_, ty)| *ty).collect();
        Some(Arc::new(Function { parameters, result, body, effects, changes, depth }))
    }
}
