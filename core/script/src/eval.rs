//! Checked expressions and actions, and how they are run.

use embercast_world::Problem;
use gameplay_api::{Angle, Entity, Fixed, Name, Number, Value, Vec3};

use crate::builtin::{Callee, Maths};
use crate::parse::Operator;
use crate::{Builtin, FieldId, Property};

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
    Call(Callee, Vec<Node>),
}

impl From<Value> for Expr {
    fn from(value: Value) -> Self {
        Self(Node::Constant(value))
    }
}

impl Expr {
    /// Its value now.
    #[inline]
    pub fn eval<C: Context>(&self, context: &mut C) -> Result<Value, C::Fault> {
        self.0.eval(context)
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
    fn eval<C: Context>(&self, context: &mut C) -> Result<Value, C::Fault> {
        Ok(match self {
            Self::Constant(value) => *value,
            Self::Role(role) => context.role(*role).into(),
            Self::Get(of, place) => {
                let of = owner(of.as_deref(), context)?;
                context.get(of, *place)
            }
            Self::Part(vector, axis) => parts(vector.eval(context)?.into())[*axis].into(),
            Self::Vector(parts) => {
                let [x, y, z] = &**parts;
                Vec3::new(x.eval(context)?.into(), y.eval(context)?.into(), z.eval(context)?.into()).into()
            }
            Self::Not(inner) => (!inner.eval(context)?.is_true()).into(),
            Self::Binary(operator, sides, by_zero) => {
                let left = sides[0].eval(context)?;
                match operator {
                    Operator::And if !left.is_true() => false.into(),
                    Operator::Or if left.is_true() => true.into(),
                    _ => operate(*operator, left, sides[1].eval(context)?, by_zero.as_deref())?,
                }
            }
            Self::Call(callee, arguments) => call(*callee, arguments, context)?,
        })
    }
}

fn owner<C: Context>(of: Option<&Node>, context: &mut C) -> Result<Option<Entity>, C::Fault> {
    of.map(|of| of.eval(context).map(Entity::from)).transpose()
}

fn parts(vector: Vec3) -> [Fixed; 3] {
    [vector.x, vector.y, vector.z]
}

fn call<C: Context>(callee: Callee, arguments: &[Node], context: &mut C) -> Result<Value, C::Fault> {
    let arguments = arguments.iter().map(|argument| argument.eval(context)).collect::<Result<Vec<_>, _>>()?;
    match callee {
        Callee::Maths(maths) => Ok(work_out(maths, &arguments)),
        Callee::Builtin(builtin) => context.builtin(builtin, &arguments),
        Callee::Mod(index) => context.function(index, &arguments),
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

/// An assignment or a call whose names and types have been checked.
#[derive(Clone, Debug)]
pub struct Action(pub(crate) Deed);

#[derive(Clone, Debug)]
pub(crate) enum Deed {
    Assign { of: Option<Box<Node>>, place: Place, axis: Option<usize>, value: Node },
    Call(Node),
}

impl Action {
    /// Does it.
    pub fn run<C: Context>(&self, context: &mut C) -> Result<(), C::Fault> {
        match &self.0 {
            Deed::Call(call) => call.eval(context).map(drop),
            Deed::Assign { of, place, axis, value } => {
                let mut value = value.eval(context)?;
                let of = owner(of.as_deref(), context)?;
                if let Some(axis) = *axis {
                    let mut whole = parts(context.get(of, *place).into());
                    whole[axis] = value.into();
                    value = Vec3::new(whole[0], whole[1], whole[2]).into();
                }
                context.set(of, *place, value);
                Ok(())
            }
        }
    }
}
