//! Checked expressions, and how they are worked out.

mod action;
mod collections;
pub(crate) mod effect;

use std::sync::Arc;

use embercast_world::{Problem, Source, Span};
use gameplay_api::{Angle, Entity, Fixed, Name, Number, Type, Value, Vec3};

pub use action::{Action, Sequel};
pub(crate) use action::{Deed, Holder, Over, Target};
pub(crate) use collections::{Edit, Query};
pub use effect::{Effect, Operand};

use crate::builtin::{Callee, Maths};
use crate::parse::Operator;
use crate::{Builtin, FieldId, Property, STEP_LIMIT, Store};

/// The world, as one entity's or one cell's script sees it.
pub trait Context {
    /// What stops a script. A [`Problem`] is a mistake at one of its lines, such as dividing by zero.
    type Fault: From<Problem>;

    /// Who plays a role; nobody if none does.
    fn role(&self, role: Role) -> Entity;
    /// Reads something of an entity, or of the script's owner. What is not there reads as zero.
    fn get(&self, of: Option<Entity>, place: Place) -> Value;
    /// Writes it. Writing what is not there does nothing.
    fn set(&mut self, of: Option<Entity>, place: Place, value: Value);
    /// Runs one of the language's own calls, with arguments of the right types. An action's result is unused.
    fn builtin(&mut self, builtin: Builtin, arguments: &[Value]) -> Result<Value, Self::Fault>;
    /// Runs the function at this place in the catalog.
    fn function(&mut self, index: usize, arguments: &[Value]) -> Result<Value, Self::Fault>;
    /// The items of its lists and maps.
    fn store(&mut self) -> &mut Store;
    /// Tells the fault of a call where that call is written.
    fn locate(fault: Self::Fault, _: &Written) -> Self::Fault {
        fault
    }
}

/// Where something that can fail is written.
#[derive(Clone, Debug)]
pub struct Written {
    pub(crate) source: Arc<Source>,
    pub(crate) span: Span,
}

impl Written {
    /// A problem there.
    #[cold]
    pub fn problem(&self, message: impl Into<String>) -> Problem {
        self.source.problem(self.span.clone(), message)
    }

    /// Counts a step, unless the scripts have taken too many.
    fn step(&self, store: &mut Store) -> Result<(), Problem> {
        store.spend(1);
        if store.is_spent() {
            let limit = format!("the limit of {STEP_LIMIT} steps in one tick");
            return Err(self.problem(format!("the scripts pass {limit} here; does a loop never end?")));
        }
        Ok(())
    }
}

/// An entity that scripts have a word for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// `self`.
    Own,
    /// `other`: whoever touched, used, hurt or signalled.
    Other,
    /// `player`.
    Player,
}

/// Something that holds a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// What every entity has.
    Property(Property),
    /// A variable.
    Field(FieldId),
    /// One of the game's flags.
    Flag(Name),
}

/// An expression whose names and types have been checked.
#[derive(Clone, Debug)]
pub struct Expr(pub(crate) Node);

#[derive(Clone, Debug)]
pub(crate) enum Node {
    Constant(Value),
    Role(Role),
    Get(Option<Box<Node>>, Place),
    /// A vector's x, y or z, as 0, 1 or 2.
    Part(Box<Node>, usize),
    Vector(Box<[Node; 3]>),
    Not(Box<Node>),
    /// With the fault to raise, if it divides.
    Binary(Operator, Box<[Node; 2]>, Option<Box<Problem>>),
    Call(Callee, Vec<Node>, Box<Written>),
    /// A place among the locals: a function's parameters, and what `let` and `for` declare.
    Local(usize),
    /// A list's items, or a map's keys and values in turn.
    Collection(Type, Vec<Node>, Box<Written>),
    /// A list and an index, or a map and a key.
    Item(Box<[Node; 2]>, Box<Written>),
    Query(Query, Vec<Node>),
    /// A call of a script's function.
    Invoke(Arc<Function>, Vec<Node>, Box<Written>),
}

/// A script's function. None calls itself, even by way of another.
#[derive(Debug)]
pub(crate) struct Function {
    pub(crate) parameters: Vec<Type>,
    pub(crate) result: Option<Type>,
    pub(crate) body: Vec<Action>,
    /// What its body does, each once.
    pub(crate) effects: Vec<Effect>,
    /// Whether it changes the game, or draws a random number.
    pub(crate) changes: bool,
    /// How many calls lie inside one another in it, its own included.
    pub(crate) depth: usize,
}

impl From<Value> for Expr {
    fn from(value: Value) -> Self {
        Self(Node::Constant(value))
    }
}

impl Expr {
    /// The list of these items, or the map of these keys and values in turn, which a file gives at this place.
    pub fn collection(ty: Type, items: &[Value], source: Arc<Source>, span: Span) -> Self {
        Self(Node::Collection(
            ty,
            items.iter().copied().map(Node::Constant).collect(),
            Box::new(Written { source, span }),
        ))
    }

    /// Its value now.
    #[inline]
    pub fn eval<C: Context>(&self, context: &mut C) -> Result<Value, C::Fault> {
        self.0.eval(context, &[])
    }

    /// The same, given the values of the locals that it was checked with.
    #[inline]
    pub fn eval_with<C: Context>(&self, context: &mut C, locals: &[Value]) -> Result<Value, C::Fault> {
        self.0.eval(context, locals)
    }

    /// Its left side, if it compares two things: what to show when it does not hold.
    pub fn compared(&self) -> Option<Self> {
        match &self.0 {
            Node::Binary(operator, sides, _) if !matches!(operator, Operator::And | Operator::Or) => {
                Some(Self(sides[0].clone()))
            }
            _ => None,
        }
    }
}

impl Node {
    fn eval<C: Context>(&self, context: &mut C, locals: &[Value]) -> Result<Value, C::Fault> {
        Ok(match self {
            Self::Constant(value) => *value,
            Self::Role(role) => context.role(*role).into(),
            Self::Get(of, place) => {
                let of = owner(of.as_deref(), context, locals)?;
                context.get(of, *place)
            }
            Self::Part(vector, axis) => parts(vector.eval(context, locals)?.into())[*axis].into(),
            Self::Vector(parts) => {
                let [x, y, z] = &**parts;
                let mut part = |node: &Self| node.eval(context, locals).map(Fixed::from);
                Vec3::new(part(x)?, part(y)?, part(z)?).into()
            }
            Self::Not(inner) => (!inner.eval(context, locals)?.is_true()).into(),
            Self::Binary(operator, sides, by_zero) => {
                let left = sides[0].eval(context, locals)?;
                match operator {
                    Operator::And if !left.is_true() => false.into(),
                    Operator::Or if left.is_true() => true.into(),
                    _ => operate(*operator, left, sides[1].eval(context, locals)?, by_zero.as_deref())?,
                }
            }
            Self::Call(callee, arguments, written) => {
                let arguments = values(arguments, context, locals)?;
                call(*callee, &arguments, context).map_err(|fault| C::locate(fault, written))?
            }
            Self::Local(slot) => locals.get(*slot).copied().unwrap_or(Number::ZERO.into()),
            Self::Collection(..) | Self::Item(..) | Self::Query(..) | Self::Invoke(..) => {
                self.eval_rare(context, locals)?
            }
        })
    }

    /// It is apart so that the common nodes need little of the stack.
    #[inline(never)]
    fn eval_rare<C: Context>(&self, context: &mut C, locals: &[Value]) -> Result<Value, C::Fault> {
        Ok(match self {
            Self::Collection(ty, items, written) => {
                let items = values(items, context, locals)?;
                collections::of_items(context.store(), *ty, items, written)?
            }
            Self::Item(sides, written) => {
                let collection = sides[0].eval(context, locals)?;
                let key = sides[1].eval(context, locals)?;
                collections::item(context.store(), collection, key, written)?
            }
            Self::Query(query, arguments) => {
                let arguments = values(arguments, context, locals)?;
                query.answer(context.store(), &arguments)
            }
            Self::Invoke(function, arguments, written) => {
                let arguments = values(arguments, context, locals)?;
                written.step(context.store())?;
                function.run(context, arguments)?
            }
            common => common.eval(context, locals)?,
        })
    }
}

#[inline]
fn owner<C: Context>(
    of: Option<&Node>,
    context: &mut C,
    locals: &[Value],
) -> Result<Option<Entity>, C::Fault> {
    of.map(|of| of.eval(context, locals).map(Entity::from)).transpose()
}

fn values<C: Context>(nodes: &[Node], context: &mut C, locals: &[Value]) -> Result<Vec<Value>, C::Fault> {
    nodes.iter().map(|node| node.eval(context, locals)).collect()
}

fn parts(vector: Vec3) -> [Fixed; 3] {
    [vector.x, vector.y, vector.z]
}

fn call<C: Context>(callee: Callee, arguments: &[Value], context: &mut C) -> Result<Value, C::Fault> {
    match callee {
        Callee::Maths(maths) => Ok(work_out(maths, arguments)),
        Callee::Builtin(builtin) => context.builtin(builtin, arguments),
        Callee::Mod(index) => context.function(index, arguments),
    }
}

fn work_out(maths: Maths, arguments: &[Value]) -> Value {
    let number = |index: usize| Number::from(arguments[index]);
    match maths {
        Maths::Abs => Number(number(0).0.saturating_abs()).into(),
        Maths::Sign => (number(0).0.signum() as i32).into(),
        Maths::Floor => Number(number(0).0 - number(0).0.rem_euclid(Number::ONE.0)).into(),
        Maths::Min => number(0).min(number(1)).into(),
        Maths::Max => number(0).max(number(1)).into(),
        Maths::Length => Vec3::from(arguments[0]).length().into(),
        Maths::Heading => Vec3::from(arguments[0]).heading().degrees().into(),
        Maths::Toward => Angle::from_degrees(number(0).fixed()).step(number(1).fixed()).into(),
    }
}

fn operate(
    operator: Operator,
    left: Value,
    right: Value,
    by_zero: Option<&Problem>,
) -> Result<Value, Problem> {
    let a = Number::from(left);
    let b = Number::from(right);
    if let Some(fault) = by_zero.filter(|_| b == Number::ZERO) {
        return Err(fault.clone());
    }
    let arithmetic = |a: Number, b: Number| match operator {
        Operator::Add => Number(a.0.saturating_add(b.0)),
        Operator::Subtract => Number(a.0.saturating_sub(b.0)),
        Operator::Divide => a.checked_div(b).unwrap_or_default(),
        Operator::Remainder => Number(a.0.checked_rem_euclid(b.0).unwrap_or_default()),
        _ => a.saturating_mul(b),
    };
    // A number beside a vector stands for each of its parts.
    let part = |value: Value, axis: usize| match value {
        Value::Vector(vector) => parts(vector)[axis].into(),
        number => Number::from(number),
    };
    Ok(match (operator, left, right) {
        (Operator::And | Operator::Or, ..) => right.is_true().into(),
        (Operator::Equal, ..) => (left == right).into(),
        (Operator::Unequal, ..) => (left != right).into(),
        (Operator::Less, ..) => (a < b).into(),
        (Operator::AtMost, ..) => (a <= b).into(),
        (Operator::Greater, ..) => (a > b).into(),
        (Operator::AtLeast, ..) => (a >= b).into(),
        (_, Value::Number(_), Value::Number(_)) => arithmetic(a, b).into(),
        _ => {
            let [x, y, z] = [0, 1, 2].map(|axis| arithmetic(part(left, axis), part(right, axis)).fixed());
            Vec3::new(x, y, z).into()
        }
    })
}
