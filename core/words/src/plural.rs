//! Reads and applies a translation's `Plural-Forms`, whose rule is an expression of C in `n`.

/// Arabic has the most of any language, with six.
const MOST_FORMS: usize = 16;
/// It bounds how deep reading and applying a rule can go.
const MOST_TOKENS: usize = 400;
/// A rule is tried on each count up to this. No language's rule looks at more than the last three digits.
const LAST_TRIED: u64 = 1000;

type Operation = fn(u64, u64) -> Option<u64>;

/// Each with how tightly it binds. One that starts another comes after that.
const OPERATORS: [(&str, u8, Operation); 13] = [
    ("||", 1, |a, b| Some((a != 0 || b != 0).into())),
    ("&&", 2, |a, b| Some((a != 0 && b != 0).into())),
    ("==", 3, |a, b| Some((a == b).into())),
    ("!=", 3, |a, b| Some((a != b).into())),
    ("<=", 4, |a, b| Some((a <= b).into())),
    (">=", 4, |a, b| Some((a >= b).into())),
    ("<", 4, |a, b| Some((a < b).into())),
    (">", 4, |a, b| Some((a > b).into())),
    ("+", 5, |a, b| Some(a.wrapping_add(b))),
    ("-", 5, |a, b| Some(a.wrapping_sub(b))),
    ("*", 6, |a, b| Some(a.wrapping_mul(b))),
    ("/", 6, u64::checked_div),
    ("%", 6, u64::checked_rem),
];

#[derive(Debug, thiserror::Error)]
pub(crate) enum PluralError {
    #[error("write it like `Plural-Forms: nplurals=2; plural=(n != 1);`")]
    Unreadable,
    #[error("`nplurals` is from 1 to {MOST_FORMS}")]
    Count,
    #[error("its rule is longer than the limit of {MOST_TOKENS} numbers and signs")]
    TooLong,
    #[error("its rule divides by zero when n is {0}")]
    Division(u64),
    #[error("its rule gives form {form} when n is {count}, and `nplurals` is {forms}")]
    NoSuchForm { form: u64, count: u64, forms: usize },
}

#[derive(Debug)]
enum Expression {
    Count,
    Number(u64),
    Not(Box<Self>),
    Binary(Operation, Box<[Self; 2]>),
    /// A condition, what is given if it holds, and what otherwise.
    Choice(Box<[Self; 3]>),
}

impl Expression {
    fn value(&self, count: u64) -> Option<u64> {
        match self {
            Self::Count => Some(count),
            Self::Number(number) => Some(*number),
            Self::Not(inner) => Some((inner.value(count)? == 0).into()),
            Self::Binary(operation, sides) => operation(sides[0].value(count)?, sides[1].value(count)?),
            Self::Choice(parts) => {
                let [condition, then, otherwise] = &**parts;
                if condition.value(count)? != 0 { then.value(count) } else { otherwise.value(count) }
            }
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
    tokens: usize,
}

impl Parser<'_> {
    fn take(&mut self, token: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(token) else { return false };
        self.rest = rest.trim_start();
        self.tokens += 1;
        true
    }

    fn need(&mut self, token: &str) -> Result<(), PluralError> {
        if self.take(token) { Ok(()) } else { Err(PluralError::Unreadable) }
    }

    fn choice(&mut self) -> Result<Expression, PluralError> {
        let condition = self.binary(0)?;
        if !self.take("?") {
            return Ok(condition);
        }
        let then = self.choice()?;
        self.need(":")?;
        Ok(Expression::Choice(Box::new([condition, then, self.choice()?])))
    }

    /// With the operators that bind more tightly than `outer`.
    fn binary(&mut self, outer: u8) -> Result<Expression, PluralError> {
        let mut left = self.operand()?;
        while let Some((sign, binding, operation)) =
            OPERATORS.into_iter().find(|(sign, ..)| self.rest.starts_with(sign))
            && binding > outer
        {
            self.need(sign)?;
            left = Expression::Binary(operation, Box::new([left, self.binary(binding)?]));
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expression, PluralError> {
        if self.tokens > MOST_TOKENS {
            Err(PluralError::TooLong)
        } else if self.take("n") {
            Ok(Expression::Count)
        } else if self.take("!") {
            Ok(Expression::Not(Box::new(self.operand()?)))
        } else if self.take("(") {
            let inner = self.choice()?;
            self.need(")").map(|()| inner)
        } else {
            let after = self.rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
            let digits = &self.rest[..self.rest.len() - after.len()];
            self.need(digits)?;
            digits.parse().map(Expression::Number).map_err(|_| PluralError::Unreadable)
        }
    }
}

/// Which of a language's forms goes with each count.
#[derive(Debug)]
pub(crate) struct PluralRule {
    pub(crate) forms: usize,
    rule: Expression,
}

/// That of English.
impl Default for PluralRule {
    fn default() -> Self {
        let is_one = Box::new([Expression::Count, Expression::Number(1)]);
        Self { forms: 2, rule: Expression::Binary(|a, b| Some((a != b).into()), is_one) }
    }
}

impl PluralRule {
    /// Reads `nplurals=2; plural=(n != 1);`.
    pub(crate) fn parse(text: &str) -> Result<Self, PluralError> {
        let value_of = |key: &str| {
            let mut pairs = text.split(';').filter_map(|pair| pair.split_once('='));
            let pair = pairs.find(|(found, _)| found.trim().eq_ignore_ascii_case(key));
            pair.map(|(_, value)| value.trim()).ok_or(PluralError::Unreadable)
        };
        let forms = value_of("nplurals")?.parse().ok().filter(|forms| (1..=MOST_FORMS).contains(forms));
        let forms = forms.ok_or(PluralError::Count)?;
        let mut parser = Parser { rest: value_of("plural")?, tokens: 0 };
        let rule = parser.choice()?;
        if !parser.rest.is_empty() {
            return Err(PluralError::Unreadable);
        }
        for count in 0..=LAST_TRIED {
            let form = rule.value(count).ok_or(PluralError::Division(count))?;
            if form >= forms as u64 {
                return Err(PluralError::NoSuchForm { form, count, forms });
            }
        }
        Ok(Self { forms, rule })
    }

    /// A rule knows only whole counts. A fraction goes as 2 does, which is right for most languages.
    pub(crate) fn form_for(&self, count: f64) -> usize {
        let whole = if count.fract() == 0.0 { count.abs() as u64 } else { 2 };
        self.rule.value(whole).map_or(0, |form| form as usize).min(self.forms - 1)
    }
}
