//! What an editor needs to know of a kind or a tile type, to offer the values that a room may give it.

use embercast_script::FieldId;
use embercast_world::Paint;
use gameplay_api::{Number, Value};

use crate::{Rules, Skill, tuning};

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
    /// Its type, and what it starts as at the usual skill. A tile type's own settings are not counted in.
    pub initial: Value,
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
        let field = |(id, initial): (&FieldId, Value)| {
            self.declared_field(*id, Some(initial), kind.variables.contains(id))
        };
        let initials = tuning::template(&self.program, kind, Some(Skill::default()));
        let fields = kind.fields.iter().zip(initials).map(field).collect();
        Some(Declaration { picture: kind.sprite.as_deref(), health: kind.health, acts: kind.acts, fields })
    }

    /// One of the [`tiles`](Self::tiles).
    pub fn declared_tile(&self, name: &str) -> Option<Declaration<'_>> {
        let tile = &self.program.tiles[*self.program.tile_names.get(name)?];
        let picture = if let Some(Paint::Texture(texture)) = &tile.paint { Some(&**texture) } else { None };
        let field = |id: &FieldId| self.declared_field(*id, None, self.program.field(*id).help.is_empty());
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

    fn declared_field(&self, id: FieldId, initial: Option<Value>, scripted: bool) -> DeclaredField<'_> {
        let field = self.program.field(id);
        let initial = initial.unwrap_or(field.initial);
        let spelling = if let Value::Name(name) = initial { self.program.spellings.get(&name) } else { None };
        DeclaredField {
            name: &field.name,
            help: &field.help,
            initial,
            spelling: spelling.map(String::as_str),
            scripted,
            names_kind: self.program.kind_fields.contains(&id),
        }
    }
}
