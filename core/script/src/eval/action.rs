//! Checked actions and functions, and how they are run.

use std::sync::Arc;

use gameplay_api::{Entity, Name, Number, Type, Value, Vec3};

use super::collections::{self, Edit};
use super::{Context, Function, Node, Place, Written, owner, parts, values};
use crate::Builtin;
use crate::store::ITEMS_IN_A_STEP;

/// Something to do, whose names and types have been checked.
#[derive(Clone, Debug)]
pub struct Action(pub(crate) Deed);

#[derive(Clone, Debug)]
pub(crate) enum Deed {
    Assign(Target, Node),
    Edit(Target, Edit, Vec<Node>, Box<Written>),
    Call(Node),
    /// Gives the next local its first value.
    Let(usize, Node),
    /// The actions of the first branch whose condition holds.
    If(Vec<(Node, Vec<Action>)>),
    /// With the first of the locals that it sets.
    Loop(usize, Over, Vec<Action>, Box<Written>),
    Break,
    Return(Option<Node>),
    /// Ticks, and what follows them.
    Wait(Node, Arc<Sequel>, Box<Written>),
}

/// What a loop goes over.
#[derive(Clone, Debug)]
pub(crate) enum Over {
    /// From the first number up to the second, and not that.
    Range(Node, Node),
    /// A list's items, or a map's keys.
    Items(Node),
    /// A list's indices and items, or a map's keys and values.
    Pairs(Node),
    While(Node),
}

/// What can be set: a variable, or an item of it, or a part of either.
#[derive(Clone, Debug)]
pub(crate) struct Target {
    pub(crate) of: Option<Box<Node>>,
    pub(crate) holder: Holder,
    pub(crate) key: Option<Box<(Node, Written)>>,
    pub(crate) axis: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Holder {
    Place(Place),
    Local(usize),
}

/// The actions after a `wait`.
#[derive(Debug)]
pub struct Sequel {
    /// A hash of the text of the whole list of actions, and of the place of the `wait` in it.
    pub id: Name,
    /// Hashes of the text before the `wait`, and after it. By one of them it is known again if the other is edited.
    pub halves: [Name; 2],
    /// The locals that it starts with.
    pub locals: Vec<Type>,
    /// What it does.
    pub actions: Vec<Action>,
}

/// How some actions ended.
enum Exit {
    End,
    Break,
    Return(Value),
}

impl Action {
    /// Does some actions in turn. `locals` starts with the values of those that they were checked with.
    #[inline]
    pub fn run_all<C: Context>(
        actions: &[Self],
        context: &mut C,
        locals: &mut Vec<Value>,
    ) -> Result<(), C::Fault> {
        run(actions, context, locals).map(drop)
    }
}

impl Function {
    /// One that ends with no `return` gives its type's zero.
    pub(super) fn run<C: Context>(
        &self,
        context: &mut C,
        mut arguments: Vec<Value>,
    ) -> Result<Value, C::Fault> {
        Ok(match run(&self.body, context, &mut arguments)? {
            Exit::Return(value) => value,
            Exit::End | Exit::Break => self.result.unwrap_or(Type::Number).zero(),
        })
    }
}

fn run<C: Context>(actions: &[Action], context: &mut C, locals: &mut Vec<Value>) -> Result<Exit, C::Fault> {
    for Action(deed) in actions {
        match deed {
            Deed::Call(call) => drop(call.eval(context, locals)?),
            Deed::Assign(target, value) => {
                let value = value.eval(context, locals)?;
                target.assign(context, locals, value)?;
            }
            _ => match run_rare(deed, context, locals)? {
                Exit::End => {}
                exit => return Ok(exit),
            },
        }
    }
    Ok(Exit::End)
}

#[inline(never)]
fn run_rare<C: Context>(deed: &Deed, context: &mut C, locals: &mut Vec<Value>) -> Result<Exit, C::Fault> {
    match deed {
        Deed::Edit(target, edit, arguments, written) => {
            let arguments = values(arguments, context, locals)?;
            let of = owner(target.of.as_deref(), context, locals)?;
            let before = target.holder.get(of, context, locals);
            let after = edit.apply(context.store(), before, &arguments, written)?;
            target.holder.set(of, context, locals, after);
        }
        Deed::Let(slot, value) => {
            let value = value.eval(context, locals)?;
            declare(locals, *slot, &[value]);
        }
        Deed::If(branches) => {
            for (condition, actions) in branches {
                if condition.eval(context, locals)?.is_true() {
                    return run(actions, context, locals);
                }
            }
        }
        Deed::Loop(slot, over, body, written) => return repeat(*slot, over, body, written, context, locals),
        Deed::Break => return Ok(Exit::Break),
        Deed::Return(None) => return Ok(Exit::Return(Number::ZERO.into())),
        Deed::Return(Some(value)) => return value.eval(context, locals).map(Exit::Return),
        Deed::Wait(ticks, sequel, written) => {
            let mut arguments = vec![ticks.eval(context, locals)?, sequel.id.into()];
            arguments.extend(locals.iter().take(sequel.locals.len()));
            context.builtin(Builtin::Wait, &arguments).map_err(|fault| C::locate(fault, written))?;
        }
        Deed::Call(_) | Deed::Assign(..) => {}
    }
    Ok(Exit::End)
}

/// Those after `slot` have gone out of scope.
fn declare(locals: &mut Vec<Value>, slot: usize, values: &[Value]) {
    locals.resize(slot, Number::ZERO.into());
    locals.extend(values);
}

/// A loop goes over a list as it was when the loop began.
fn repeat<C: Context>(
    slot: usize,
    over: &Over,
    body: &[Action],
    written: &Written,
    context: &mut C,
    locals: &mut Vec<Value>,
) -> Result<Exit, C::Fault> {
    let mut range = Number::ZERO..Number::ZERO;
    let mut items = Vec::new();
    let mut is_map = false;
    match over {
        Over::Range(from, to) => range = from.eval(context, locals)?.into()..to.eval(context, locals)?.into(),
        Over::Items(collection) | Over::Pairs(collection) => {
            let collection = collection.eval(context, locals)?;
            is_map = matches!(collection, Value::Map(..));
            items = context.store().open(collection).to_vec();
            context.store().spend(items.len() / ITEMS_IN_A_STEP);
        }
        Over::While(_) => {}
    }
    let mut entries = items.chunks(if is_map { 2 } else { 1 }).zip(0..);
    loop {
        match (over, entries.next()) {
            (Over::While(condition), _) if condition.eval(context, locals)?.is_true() => {}
            (Over::Range(..), _) if !range.is_empty() => {
                declare(locals, slot, &[range.start.into()]);
                range.start.0 = range.start.0.saturating_add(Number::ONE.0);
            }
            (Over::Pairs(_), Some((&[item], index))) => declare(locals, slot, &[Value::from(index), item]),
            (_, Some((entry, _))) => declare(locals, slot, entry),
            _ => return Ok(Exit::End),
        }
        written.step(context.store())?;
        match run(body, context, locals)? {
            Exit::End => {}
            Exit::Break => return Ok(Exit::End),
            exit => return Ok(exit),
        }
    }
}

impl Holder {
    fn get<C: Context>(self, of: Option<Entity>, context: &C, locals: &[Value]) -> Value {
        match self {
            Self::Place(place) => context.get(of, place),
            Self::Local(slot) => locals.get(slot).copied().unwrap_or(Number::ZERO.into()),
        }
    }

    #[inline]
    fn set<C: Context>(self, of: Option<Entity>, context: &mut C, locals: &mut [Value], value: Value) {
        match self {
            Self::Place(place) => context.set(of, place, value),
            Self::Local(slot) => locals.iter_mut().skip(slot).take(1).for_each(|local| *local = value),
        }
    }
}

impl Target {
    #[inline]
    fn assign<C: Context>(
        &self,
        context: &mut C,
        locals: &mut [Value],
        mut value: Value,
    ) -> Result<(), C::Fault> {
        let of = owner(self.of.as_deref(), context, locals)?;
        if let Some((key, written)) = self.key.as_deref() {
            let key = key.eval(context, locals)?;
            let collection = self.holder.get(of, context, locals);
            if let Some(axis) = self.axis {
                value = with_part(collections::item(context.store(), collection, key, written)?, axis, value);
            }
            value = collections::with_item(context.store(), collection, key, value, written)?;
        } else if let Some(axis) = self.axis {
            value = with_part(self.holder.get(of, context, locals), axis, value);
        }
        self.holder.set(of, context, locals, value);
        Ok(())
    }
}

fn with_part(vector: Value, axis: usize, part: Value) -> Value {
    let mut whole = parts(vector.into());
    whole[axis] = part.into();
    Vec3::new(whole[0], whole[1], whole[2]).into()
}
