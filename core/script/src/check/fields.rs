//! Keeps the table of fields, with who declared each, and finds those that two mods disagree about.

use std::collections::{BTreeMap, BTreeSet};

use embercast_world::Problem;
use gameplay_api::Type;

use super::{Checker, Lineage, Scope, Site};
use crate::{Declared, Field, FieldId};

/// Who has declared the fields.
#[derive(Default)]
pub(super) struct Declarers {
    /// The first mod whose library lists each.
    libraries: BTreeMap<FieldId, usize>,
    /// The pairs of one name that have been complained of.
    reported: BTreeSet<[FieldId; 2]>,
}

impl Checker<'_> {
    /// The field with this name and type, which is added if it is new. `owner` is the mod that declares it.
    pub(super) fn field(&mut self, field: &Field, owner: Option<usize>) -> FieldId {
        let ids = self.field_ids.entry(field.name.clone()).or_default();
        let same_type = |id: &FieldId| self.program.field(*id).initial.ty() == field.initial.ty();
        let id = ids.iter().copied().find(same_type).unwrap_or_else(|| {
            let id = FieldId(self.program.fields.len() as u32);
            self.program.fields.push(field.clone());
            ids.push(id);
            id
        });
        self.program.field_owners.entry(id).or_default().extend(owner);
        id
    }

    pub(super) fn type_of(&self, field: FieldId) -> Type {
        self.program.field(field).initial.ty()
    }

    pub(super) fn declare_mod_fields(&mut self) {
        let catalog = self.catalog;
        for controller in &catalog.controllers {
            self.fields_of(controller);
        }
        self.program.behaviour_fields = catalog.behaviours.iter().map(|it| self.fields_of(it)).collect();
        self.program.function_fields = catalog.functions.iter().map(|(it, _)| self.fields_of(it)).collect();
        self.program.tick_fields = catalog.game_ticks.iter().map(|it| self.fields_of(it)).collect();
        self.program.room_hook_fields = catalog.room_hooks.iter().map(|it| self.fields_of(it)).collect();
        self.program.hook_fields = catalog.damage_hooks.iter().map(|it| self.fields_of(it)).collect();

        let clashes = self.field_ids.values().filter_map(|ids| self.clash(*ids.first_chunk()?));
        let warnings =
            clashes.map(|clash| Problem::in_file("mods", format!("{clash}, so nothing can have both")));
        self.program.warnings = warnings.collect();
    }

    fn fields_of(&mut self, declared: &Declared) -> Vec<FieldId> {
        let mut ids = Vec::new();
        for field in &declared.fields {
            let id = self.field(field, Some(declared.owner));
            self.declarers.libraries.entry(id).or_insert(declared.owner);
            ids.push(id);
        }
        ids
    }

    /// How two fields of one name differ, if libraries declare both.
    fn clash(&self, pair: [FieldId; 2]) -> Option<String> {
        let [first, second] = pair.map(|field| {
            let owner = &self.catalog.mods[*self.declarers.libraries.get(&field)?];
            Some(format!("{} in mod `{}`", self.type_of(field), owner.id))
        });
        Some(format!("the field `{}` is {} and {}", self.program.field(pair[0]).name, first?, second?))
    }

    /// Gives a scope one of a mod's fields.
    pub(super) fn include(&self, scope: &mut Scope, field: FieldId) {
        let held = *scope.fields.entry(self.program.field(field).name.clone()).or_insert(field);
        if held != field {
            scope.clashes.insert([held.min(field), held.max(field)]);
        }
    }

    /// Complains of the fields that a definition needs in two types. Each is blamed on the first that does.
    pub(super) fn refuse_clashes(&mut self, lineage: &Lineage, scope: &Scope) {
        let (site, definition) = lineage[lineage.len() - 1];
        for pair in &scope.clashes {
            if let Some(clash) = self.clash(*pair)
                && self.declarers.reported.insert(*pair)
            {
                let name = &definition.name;
                let message = format!("{clash}, and `{}` needs both; one mod must rename it", name.value);
                self.complain(site, &name.span, message);
            }
        }
    }

    /// Of several fields of one name, the one that a mod's script means: its own, or else that of a mod which it needs.
    pub(super) fn field_known_to(&self, user: usize, fields: &[FieldId]) -> FieldId {
        let sees = &self.catalog.mods[user].sees;
        let declares = |owner: usize, field: &FieldId| {
            self.program.field_owners.get(field).is_some_and(|owners| owners.contains(&owner))
        };
        let own = fields.iter().find(|field| declares(user, field));
        let needed = || fields.iter().find(|field| sees.iter().any(|owner| declares(*owner, field)));
        *own.or_else(needed).unwrap_or(&fields[0])
    }

    /// Who else has declared a field, as ``, in mod `hunger` ``; or nothing if no other mod has.
    pub(super) fn declared_elsewhere(&self, site: Site, field: FieldId) -> String {
        let mut owners = self.program.field_owners.get(&field).into_iter().flatten();
        let other = owners.find(|owner| Some(**owner) != site.owner);
        other.map_or(String::new(), |owner| format!(", in mod `{}`", self.catalog.mods[*owner].id))
    }
}
