//! What an action would do for the player's progress, read without running it.

use gameplay_api::{Name, Value};

use crate::builtin::Callee;
use crate::eval::{Deed, Node};
use crate::{Action, Builtin, Expr, FieldId, Place, Property, Role};

/// A name, as far as it can be known before play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// It is written out.
    Name(Name),
    /// It is what one of the script's owner's fields holds.
    Field(FieldId),
    /// It is anything else.
    Unknown,
}

/// One thing that an action does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It sets a field, of any entity.
    SetsField(FieldId, Operand),
    /// It sets a flag.
    SetsFlag(Name),
    /// It gives a key.
    GivesKey(Operand),
    /// It takes the player to a room.
    Travels(Operand),
    /// It puts its owner somewhere else, and not just at the entity that some field holds.
    TeleportsItself,
    /// It puts another entity somewhere else.
    TeleportsAnother,
    /// It sends a signal to what has this name.
    Signals(Operand),
    /// It starts the cutscene or the dialogue with this name.
    Shows(Operand),
    /// It spawns something.
    Spawns,
    /// It does the `do` that the room gave its owner.
    Acts,
    /// It wins the game.
    Wins,
}

fn operand(node: &Node) -> Operand {
    match node {
        Node::Constant(Value::Name(name)) => Operand::Name(*name),
        Node::Get(None, Place::Field(field)) => Operand::Field(*field),
        _ => Operand::Unknown,
    }
}

fn is_place_of_a_field(node: &Node) -> bool {
    matches!(node, Node::Get(Some(of), Place::Property(Property::At)) if matches!(**of, Node::Get(_, Place::Field(_))))
}

impl Expr {
    /// The name that it stands for.
    pub fn operand(&self) -> Operand {
        operand(&self.0)
    }
}

impl Action {
    /// What it does, if that is one of these.
    pub fn effect(&self) -> Option<Effect> {
        match &self.0 {
            Deed::Assign { place: Place::Flag(flag), .. } => Some(Effect::SetsFlag(*flag)),
            Deed::Assign { place: Place::Field(field), value, .. } => {
                Some(Effect::SetsField(*field, operand(value)))
            }
            Deed::Call(Node::Call(Callee::Builtin(builtin), arguments)) => match (builtin, &arguments[..]) {
                (Builtin::GiveKey, [key]) => Some(Effect::GivesKey(operand(key))),
                (Builtin::Travel, [room, ..]) => Some(Effect::Travels(operand(room))),
                (Builtin::Teleport, [Node::Role(Role::Own), place, ..]) => {
                    (!is_place_of_a_field(place)).then_some(Effect::TeleportsItself)
                }
                (Builtin::Teleport, _) => Some(Effect::TeleportsAnother),
                (Builtin::Signal | Builtin::Open, [receiver, ..]) => Some(Effect::Signals(operand(receiver))),
                (Builtin::Cutscene | Builtin::Dialogue, [name]) => Some(Effect::Shows(operand(name))),
                (Builtin::Spawn, _) => Some(Effect::Spawns),
                (Builtin::Act, _) => Some(Effect::Acts),
                (Builtin::Win, _) => Some(Effect::Wins),
                _ => None,
            },
            _ => None,
        }
    }
}
