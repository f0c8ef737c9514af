//! Reads expressions.

use gameplay_api::{Fixed, Number};

use super::cursor::{Cursor, Mistake, Parsed, Sort};
use super::{Expr, Operator, Shape};

/// How many expressions may lie inside one another.
pub(super) const DEPTH_LIMIT: usize = 64;

/// Each operator, with how tightly it binds.
const OPERATORS: [(&str, Operator, u8); 15] = [
    ("or", Operator::Or, 1),
    ("||", Operator::Or, 1),
    ("and", Operator::And, 2),
    ("&&", Operator::And, 2),
    ("==", Operator::Equal, COMPARISON),
    ("!=", Operator::Unequal, COMPARISON),
    ("<", Operator::Less, COMPARISON),
    ("<=", Operator::AtMost, COMPARISON),
    (">", Operator::Greater, COMPARISON),
    (">=", Operator::AtLeast, COMPARISON),
    ("+", Operator::Add, 4),
    ("-", Operator::Subtract, 4),
    ("*", Operator::Multiply, 5),
    ("/", Operator::Divide, 5),
    ("%", Operator::Remainder, 5),
];
const COMPARISON: u8 = 3;
const TIGHTEST: u8 = 6;

impl Cursor<'_> {
    pub(super) fn expr(&mut self) -> Parsed<Expr> {
        self.binding(0)
    }

    /// An expression whose operators bind at least this tightly.
    fn binding(&mut self, least: u8) -> Parsed<Expr> {
        let start = self.next.span.start;
        if self.nesting == DEPTH_LIMIT {
            return Err(too_deep(self.next.span.clone()));
        }
        self.nesting += 1;
        let mut left = self.operand()?;
        while let Some(&(_, operator, power)) =
            OPERATORS.iter().find(|(mark, _, power)| *power >= least && self.eat(mark))
        {
            let sides = Box::new([left, self.binding(power + 1)?]);
            left = self.finish(start, Shape::Binary(operator, sides))?;
        }
        self.nesting -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Parsed<Expr> {
        let start = self.next.span.start;
        let shape = if self.eat("not") {
            Shape::Not(Box::new(self.binding(COMPARISON)?))
        } else if self.eat("!") {
            Shape::Not(Box::new(self.binding(TIGHTEST)?))
        } else if self.eat("-") {
            let minus_one = self.finish(start, Shape::Number(Number::from_int(-1)))?;
            Shape::Binary(Operator::Multiply, Box::new([minus_one, self.binding(TIGHTEST)?]))
        } else if self.eat("(") {
            self.bracketed(start)?
        } else if self.eat("[") {
            self.collection()?
        } else if self.sees_collection_type() {
            Shape::Empty(self.ty()?)
        } else {
            match self.next.sort {
                Sort::Number => Shape::Number(self.number()?),
                Sort::Text => Shape::Text(self.quoted("a text")?),
                Sort::Word => self.path_or_call()?,
                Sort::Mark | Sort::End => return self.expected("a value"),
            }
        };
        let mut value = self.finish(start, shape)?;
        loop {
            let shape = if self.eat(".") {
                Shape::Path(Some(Box::new(value)), self.dotted()?)
            } else if self.next.span.start == self.end && !self.before_condition && self.eat("[") {
                let key = self.expr()?;
                self.expect("]")?;
                Shape::Item(Box::new([value, key]))
            } else {
                return Ok(value);
            };
            value = self.finish(start, shape)?;
        }
    }

    /// A list or a map that is written out, after its `[`.
    fn collection(&mut self) -> Parsed<Shape> {
        let mut values = Vec::new();
        let mut is_map = false;
        while !self.eat("]") {
            values.push(self.expr()?);
            is_map |= values.len() == 1 && self.sees(":");
            if is_map {
                self.expect(":")?;
                values.push(self.expr()?);
            }
            if !self.eat(",") && !self.sees("]") {
                return self.expected("`,` or `]`");
            }
        }
        Ok(if is_map { Shape::Map(values) } else { Shape::List(values) })
    }

    /// An expression, or `NAME = VALUE`.
    fn argument(&mut self) -> Parsed<Expr> {
        let start = self.next.span.start;
        let mut ahead = self.clone();
        let Some(name) = ahead.field_name().ok().filter(|_| ahead.eat("=")) else { return self.expr() };
        *self = ahead;
        let value = Box::new(self.expr()?);
        self.finish(start, Shape::Named(name, value))
    }

    fn bracketed(&mut self, start: usize) -> Parsed<Shape> {
        let mut parts = self.until_closed(Self::expr)?;
        match parts.len() {
            1 => Ok(parts.remove(0).shape),
            2 | 3 => Ok(Shape::Vector(parts)),
            _ => Err(Mistake { value: "a vector has two or three parts".into(), span: start..self.end }),
        }
    }

    fn path_or_call(&mut self) -> Parsed<Shape> {
        let second = self.second();
        let qualified = second.text == ":" && second.span.start == self.next.span.end && !self.sees_key();
        if !qualified && second.text != "(" {
            return Ok(Shape::Path(None, self.dotted()?));
        }
        let name = self.qualified("a name")?;
        if self.eat("(") {
            Ok(Shape::Call(name, self.until_closed(Self::argument)?))
        } else {
            Ok(Shape::Path(None, vec![name]))
        }
    }

    /// Whether the word and the colon that come next are a map's key, and not a mod's id.
    fn sees_key(&self) -> bool {
        !self.text[self.second().span.end..].starts_with(|next: char| next.is_alphabetic() || next == '_')
    }

    /// Words with dots between.
    pub(super) fn dotted(&mut self) -> Parsed<Vec<super::Word>> {
        let mut words = vec![self.word("a name")?];
        while self.eat(".") {
            if words.len() == DEPTH_LIMIT {
                return Err(too_deep(self.next.span.clone()));
            }
            words.push(self.word("a name")?);
        }
        Ok(words)
    }

    /// Digits, and `cells` after them if it is there.
    pub(super) fn number(&mut self) -> Parsed<Number> {
        let Some(number) = Number::parse(self.next.text) else { return self.expected("a number") };
        self.take();
        let in_cells = self.eat("cells") || self.eat("cell");
        Ok(if in_cells { number.saturating_mul(Fixed::CELL.into()) } else { number })
    }

    /// The expression that started at `start` and ends here.
    pub(super) fn finish(&self, start: usize, shape: Shape) -> Parsed<Expr> {
        let deepest = |inner: &[Expr]| inner.iter().map(|inner| inner.depth).max().unwrap_or(0);
        let depth = match &shape {
            Shape::Number(_) | Shape::Text(_) | Shape::Path(None, _) | Shape::Empty(_) => 1,
            Shape::Path(Some(inner), words) => inner.depth + words.len(),
            Shape::Not(inner) | Shape::Named(_, inner) => inner.depth + 1,
            Shape::Binary(_, sides) | Shape::Item(sides) => deepest(&**sides) + 1,
            Shape::Vector(inner) | Shape::Call(_, inner) | Shape::List(inner) | Shape::Map(inner) => {
                deepest(inner) + 1
            }
        };
        let span = start..self.end;
        if depth > DEPTH_LIMIT { Err(too_deep(span)) } else { Ok(Expr { shape, span, depth }) }
    }
}

fn too_deep(span: embercast_world::Span) -> Mistake {
    Mistake { value: format!("this expression is deeper than the limit of {DEPTH_LIMIT}; split it up"), span }
}
