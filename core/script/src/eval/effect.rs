//! What an action would do for the player's progress, read without running it.

use gameplay_api::{Name, Value};

use crate::builtin::Callee;
use crate::eval::{Deed, Holder, Node, Over};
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
    /// All of these that it may do: in any branch, after a wait, or by way of a function.
    pub fn effects(&self) -> Vec<Effect> {
        let mut effects = Vec::new();
        of_actions(std::slice::from_ref(self), &mut effects);
        effects
    }
}

fn note(effect: Effect, effects: &mut Vec<Effect>) {
    if !effects.contains(&effect) {
        effects.push(effect);
    }
}

pub(crate) fn of_actions(actions: &[Action], effects: &mut Vec<Effect>) {
    for Action(deed) in actions {
        match deed {
            Deed::Assign(target, value) => {
                match target.holder {
                    Holder::Place(Place::Flag(flag)) => note(Effect::SetsFlag(flag), effects),
                    Holder::Place(Place::Field(field)) => {
                        note(Effect::SetsField(field, operand(value)), effects)
                    }
                    _ => {}
                }
                of_node(value, effects);
            }
            Deed::Edit(_, _, arguments, _) => arguments.iter().for_each(|node| of_node(node, effects)),
            Deed::Call(node) | Deed::Let(_, node) | Deed::Return(Some(node)) => of_node(node, effects),
            Deed::If(branches) => {
                for (condition, actions) in branches {
                    of_node(condition, effects);
                    of_actions(actions, effects);
                }
            }
            Deed::Loop(_, over, body, _) => {
                let (Over::Range(_, node) | Over::Items(node) | Over::Pairs(node) | Over::While(node)) = over;
                of_node(node, effects);
                of_actions(body, effects);
            }
            Deed::Wait(_, sequel, _) => of_actions(&sequel.actions, effects),
            Deed::Break | Deed::Return(None) => {}
        }
    }
}

fn of_node(node: &Node, effects: &mut Vec<Effect>) {
    let inner: &[Node] = match node {
        Node::Call(callee, arguments, _) => {
            if let Callee::Builtin(builtin) = callee
                && let Some(effect) = of_call(*builtin, arguments)
            {
                note(effect, effects);
            }
            arguments
        }
        Node::Invoke(function, arguments, _) => {
            function.effects.iter().for_each(|effect| note(*effect, effects));
            arguments
        }
        Node::Collection(_, nodes, _) | Node::Query(_, nodes) => nodes,
        Node::Binary(_, sides, _) | Node::Item(sides, _) => &**sides,
        Node::Vector(parts) => &**parts,
        Node::Not(inner) | Node::Part(inner, _) | Node::Get(Some(inner), _) => std::slice::from_ref(inner),
        Node::Constant(_) | Node::Role(_) | Node::Get(None, _) | Node::Local(_) => &[],
    };
    inner.iter().for_each(|node| of_node(node, effects));
}

fn of_call(builtin: Builtin, arguments: &[Node]) -> Option<Effect> {
    match (builtin, arguments) {
        (Builtin::GiveKey, [key]) => Some(Effect::GivesKey(operand(key))),
        (Builtin::Travel, [room, ..]) => Some(Effect::Travels(operand(room))),
        (Builtin::Teleport, [Node::Role(Role::Own), place, ..]) => {
            (!is_place_of_a_field(place)).then_some(Effect::TeleportsItself)
        }
        (Builtin::Teleport, _) => Some(Effect::TeleportsAnother),
        (Builtin::Signal | Builtin::Open, [receiver, ..]) => Some(Effect::Signals(operand(receiver))),
        (Builtin::Cutscene | Builtin::Dialogue, [name]) => Some(Effect::Shows(operand(name))),
        (Builtin::Spawn | Builtin::SpawnNow, _) => Some(Effect::Spawns),
        (Builtin::Act, _) => Some(Effect::Acts),
        (Builtin::Win, _) => Some(Effect::Wins),
        _ => None,
    }
}
