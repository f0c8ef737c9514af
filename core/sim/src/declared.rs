//! What an editor needs to know of a kind or a tile type, to offer the values that a room may give it.

use std::cell::Cell;

use embercast_script::{Builtin, Context, FieldId, Place, Role, Setting, Store};
use embercast_world::{Paint, Problem};
use gameplay_api::{Entity, Number, Value};

use crate::{Rules, Skill};

/// A kind or a tile type.
#[derive(Clone, Debug)]
pub struct Declaration<'a> {
    /// A kind's sprite, or a tile type's texture.
    pub picture: Option<&'a str>,
    /// A kind's own health; 0 if it has none.
    pub health: Number,
    /// Whether it has a use for a room's `do` and `if`.
    pub acts: bool,
    /// What a room's `vars` may set.
    pub fields: Vec<DeclaredField<'a>>,
}

/// One value of a kind or a tile type.
#[derive(Clone, Debug)]
pub struct DeclaredField<'a> {
    /// What `vars` calls it.
    pub name: &'a str,
    /// Its mod's line about it; empty for a script's variable.
    pub help: &'a str,
    /// Its type, and what it starts as at the usual skill.
    pub initial: Value,
    /// Whether its script works it out from other things, so that `initial` gives only its type.
    pub computed: bool,
    /// How `initial` is spelt, if it is a name.
    pub spelling: Option<&'a str>,
    /// Whether a script declares it, and not only a mod.
    pub scripted: bool,
    /// Whether it holds the name of a kind.
    pub names_kind: bool,
}

impl Rules {
    /// One of the [`kinds`](Self::kinds).
    pub fn declared_kind(&self, name: &str) -> Option<Declaration<'_>> {
        let kind = self.kind(*self.program.kind_names.get(name)?);
        let field = |id: &FieldId| self.declared_field(*id, &kind.settings, kind.variables.contains(id));
        let fields = kind.fields.iter().map(field).collect();
        Some(Declaration { picture: kind.sprite.as_deref(), health: kind.health, acts: kind.acts, fields })
    }

    /// One of the [`tiles`](Self::tiles).
    pub fn declared_tile(&self, name: &str) -> Option<Declaration<'_>> {
        let tile = &self.program.tiles[*self.program.tile_names.get(name)?];
        let picture = if let Some(Paint::Texture(texture)) = &tile.paint { Some(&**texture) } else { None };
        let field =
            |id: &FieldId| self.declared_field(*id, &tile.settings, self.program.field(*id).help.is_empty());
        Some(Declaration {
            picture,
            health: Number::ZERO,
            acts: tile.acts,
            fields: tile.fields.iter().map(field).collect(),
        })
    }

    /// The player's numbers that the HUD shows, in order.
    pub fn hud_fields(&self) -> impl Iterator<Item = &str> {
        self.hud.iter().map(|item| item.field.as_str())
    }

    /// The names of the functions and actions that the mods add.
    pub fn mod_functions(&self) -> impl Iterator<Item = &str> {
        self.mods.catalog.functions.iter().map(|(declared, _)| declared.name.as_str())
    }

    pub(crate) fn declared_field(
        &self,
        id: FieldId,
        settings: &[Setting],
        scripted: bool,
    ) -> DeclaredField<'_> {
        let field = self.program.field(id);
        let mut probe = Probe::default();
        let set = settings
            .iter()
            .rfind(|setting| setting.field == id)
            .and_then(|it| it.value.eval(&mut probe).ok());
        let computed = probe.was_read.get();
        let initial =
            set.filter(|value| !computed && value.ty() == field.initial.ty()).unwrap_or(field.initial);
        let spelling = if let Value::Name(name) = initial { self.program.spellings.get(&name) } else { None };
        DeclaredField {
            name: &field.name,
            help: &field.help,
            initial,
            computed,
            spelling: spelling.map(String::as_str),
            scripted,
            names_kind: self.program.kind_fields.contains(&id),
        }
    }
}

/// Evaluates an expression at the usual skill, and notes whether it asked for anything else.
#[derive(Default)]
struct Probe {
    was_read: Cell<bool>,
    store: Store,
}

impl Probe {
    fn unknown(&self) -> Value {
        self.was_read.set(true);
        0.into()
    }
}

impl Context for Probe {
    type Fault = Problem;

    fn role(&self, _: Role) -> Entity {
        self.was_read.set(true);
        Entity::NOBODY
    }

    fn get(&self, _: Option<Entity>, _: Place) -> Value {
        self.unknown()
    }

    fn set(&mut self, _: Option<Entity>, _: Place, _: Value) {}

    fn builtin(&mut self, builtin: Builtin, _: &[Value]) -> Result<Value, Problem> {
        Ok(if matches!(builtin, Builtin::Skill) { (Skill::default() as i32).into() } else { self.unknown() })
    }

    fn store(&mut self) -> &mut Store {
        &mut self.store
    }

    fn function(&mut self, _: usize, _: &[Value]) -> Result<Value, Problem> {
        Ok(self.unknown())
    }
}
