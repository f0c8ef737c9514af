//! Checks scripts' functions, each when it is first called, and their calls.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gameplay_api::{Type, Value};

use super::scope::{Entry, Functions, Progress};
use super::{Checker, Owner, Scope, Site, bare};
use crate::eval::{Deed, Function, Node, effect};
use crate::parse::{self, Body, Word};
use crate::program::{Callable, Heading, Needs};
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

/// Which of the functions of some name is meant.
#[derive(Clone, Copy)]
pub(super) struct Address {
    home: Home,
    /// Its place among its namesakes there.
    place: usize,
}

impl Checker<'_> {
    /// Where the script's function is that this name means, if it means one.
    pub(super) fn address_of(&self, site: Site, scope: &Scope, name: &str) -> Option<Address> {
        let among =
            |functions: &Functions, home| Some(Address { home, place: self.meant(site, name, functions)? });
        among(&scope.functions, Home::Own).or_else(|| among(&self.functions, Home::Shared))
    }

    /// The last that the site sees; or for a bare name, the last that replaces one of those.
    fn meant(&self, site: Site, name: &str, functions: &Functions) -> Option<usize> {
        let mut found = None;
        let mut earlier: Vec<&Heading> = Vec::new();
        for (place, heading) in functions.named(name).enumerate() {
            let replaces = name == bare(name) && earlier.iter().any(|old| self.replaces(heading, old));
            if replaces || self.reaches(site, name, heading.owner) {
                found = Some(place);
                earlier.push(heading);
            }
        }
        found
    }

    /// One that is called in another way only happens to have the same name.
    fn replaces(&self, new: &Heading, old: &Heading) -> bool {
        self.sees(new.owner, old.owner)
            && new.parameters == old.parameters
            && new.has_result == old.has_result
    }

    /// Whether a script or a mod has a function of this name, which then comes before the language's own.
    pub(super) fn is_declared(&self, site: Site, scope: &Scope, name: &str) -> bool {
        let of_mods = self.catalog.functions.iter().map(|(declared, _)| declared);
        self.address_of(site, scope, name).is_some() || self.find(site, name, of_mods).is_some()
    }

    /// The type of the script's function that a word calls, if that takes nothing and gives something.
    pub(super) fn bare_result(&mut self, site: Site, scope: &mut Scope, word: &str) -> Option<Type> {
        let address = self.address_of(site, scope, word).filter(|_| self.open_functions < CALL_LIMIT)?;
        match &self.entry(scope, address, bare(word))?.progress {
            Progress::BeingChecked => return None,
            Progress::Written(_, written) if !written.parameters.is_empty() => return None,
            Progress::Written(_, written) if matches!(written.body, Body::Actions(None, _)) => return None,
            _ => {}
        }
        let callable = self.function(scope, address, bare(word))?;
        callable.function.result.filter(|_| callable.function.parameters.is_empty())
    }

    pub(super) fn invoke(
        &mut self,
        site: Site,
        scope: &mut Scope,
        address: Address,
        name: &Word,
        arguments: &[parse::Expr],
    ) -> Option<(Node, Option<Type>)> {
        if let Progress::BeingChecked = self.entry(scope, address, bare(name))?.progress {
            return self.refuse(site, &name.span, format!("`{}` would call itself here; use a loop", **name));
        }
        let too_deep = format!("here more than {CALL_LIMIT} calls of functions lie inside one another");
        if self.open_functions == CALL_LIMIT {
            return self.refuse(site, &name.span, too_deep);
        }
        let callable = self.function(scope, address, bare(name))?;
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

    fn entry<'s>(&'s mut self, scope: &'s mut Scope, address: Address, name: &str) -> Option<&'s mut Entry> {
        let functions = if address.home == Home::Own { &mut scope.functions } else { &mut self.functions };
        functions.0.get_mut(name)?.get_mut(address.place)
    }

    /// Checks those that nothing has called, and gives all that are right.
    pub(super) fn all_functions(
        &mut self,
        scope: &mut Scope,
        home: Home,
    ) -> BTreeMap<String, Vec<(Heading, Arc<Callable>)>> {
        let functions = if home == Home::Own { &scope.functions } else { &self.functions };
        let written: Vec<(String, Vec<Heading>)> = functions
            .names()
            .map(|name| (name.to_owned(), functions.named(name).cloned().collect()))
            .collect();
        let mut all = BTreeMap::new();
        for (name, headings) in written {
            let check =
                |(place, heading)| Some((heading, self.function(scope, Address { home, place }, &name)?));
            let checked = headings.into_iter().enumerate().filter_map(check).collect();
            all.insert(name, checked);
        }
        all
    }

    fn function(&mut self, scope: &mut Scope, address: Address, name: &str) -> Option<Arc<Callable>> {
        let entry = self.entry(scope, address, name)?;
        let owner = entry.heading.owner;
        let checked = match std::mem::replace(&mut entry.progress, Progress::BeingChecked) {
            Progress::Checked(function) => Some(function),
            Progress::BeingChecked | Progress::Wrong => None,
            Progress::Written(source, written) => {
                let site = Site { source: &source, owner, place: None };
                let of_caller = std::mem::take(&mut self.problems);
                let defined = match address.home {
                    Home::Own => self
                        .define(site, scope, &written)
                        .map(|function| Arc::new(Callable { function, needs: Needs::default() })),
                    Home::Shared => self.define_shared(site, &written).map(Arc::new),
                };
                self.problems_in_functions.extend(std::mem::replace(&mut self.problems, of_caller));
                defined
            }
        };
        self.entry(scope, address, name)?.progress =
            checked.clone().map_or(Progress::Wrong, Progress::Checked);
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
