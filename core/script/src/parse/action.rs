//! Reads actions: assignments, calls, branches and loops.
//!
//! No word here is reserved. One starts a statement only where no variable or call of that name could stand.

use gameplay_api::Name;

use super::cursor::{Cursor, Mistake, Parsed, Sort};
use super::expr::DEPTH_LIMIT;
use super::{Action, Expr, Operator, Shape, Statement};

const UPDATES: [(&str, Operator); 4] =
    [("+=", Operator::Add), ("-=", Operator::Subtract), ("*=", Operator::Multiply), ("/=", Operator::Divide)];

impl Cursor<'_> {
    pub(super) fn action(&mut self) -> Parsed<Action> {
        let start = self.next.span.start;
        let statement = self.statement()?;
        Ok(Action { statement, span: start..self.end, digest: Name::of(&self.text[start..self.end]) })
    }

    /// Actions with commas or line ends between, up to the end of the text or to a `}`.
    pub(super) fn actions(&mut self) -> Parsed<Vec<Action>> {
        let is_over = |cursor: &Self| cursor.next.sort == Sort::End || cursor.sees("}");
        let mut actions = Vec::new();
        while !is_over(self) {
            actions.push(self.action()?);
            let new_line = self.is_on_a_new_line();
            if !(self.eat(",") || self.eat(";") || new_line || is_over(self)) {
                return self.expected("a comma between actions");
            }
        }
        Ok(actions)
    }

    /// A rule's actions, after their `(`.
    pub(super) fn bracketed_actions(&mut self) -> Parsed<Vec<Action>> {
        let mut actions = Vec::new();
        while !self.eat(")") {
            actions.push(self.action()?);
            let goes_on = self.is_on_a_new_line() && self.next.sort == Sort::Word;
            if !self.eat(",") && !self.sees(")") && !goes_on {
                return self.expected("`,` or `)`");
            }
        }
        Ok(actions)
    }

    /// Actions between braces.
    pub(super) fn body(&mut self) -> Parsed<Vec<Action>> {
        if self.nesting == DEPTH_LIMIT {
            let value = format!("this is deeper than the limit of {DEPTH_LIMIT}; split it up");
            return Err(Mistake { value, span: self.next.span.clone() });
        }
        self.expect("{")?;
        self.nesting += 1;
        let actions = self.actions()?;
        self.nesting -= 1;
        self.expect("}")?;
        Ok(actions)
    }

    fn statement(&mut self) -> Parsed<Statement> {
        let second = self.second();
        let on_its_line = !self.text[self.next.span.end..second.span.start].contains(['\n', '\r']);
        let starts_value = match second.sort {
            Sort::Mark => matches!(second.text, "(" | "-" | "!" | "["),
            sort => sort != Sort::End,
        };
        let names_local = on_its_line && second.sort == Sort::Word;
        let takes_value = on_its_line && starts_value;
        if names_local && self.eat("let") {
            let name = self.word("a name")?;
            self.expect("=")?;
            Ok(Statement::Let(name, self.expr()?))
        } else if names_local && self.eat("for") {
            let names = self.words("a name for each item")?;
            self.expect("in")?;
            Ok(Statement::For(names, self.expr()?, self.body()?))
        } else if takes_value && self.eat("while") {
            Ok(Statement::While(self.condition()?, self.body()?))
        } else if takes_value && self.eat("if") {
            self.branches()
        } else if self.in_function && (takes_value || second.text != "=") && self.eat("return") {
            Ok(Statement::Return(takes_value.then(|| self.expr()).transpose()?))
        } else if takes_value && second.sort != Sort::Mark && self.sees("wait") {
            let name = self.word("a name")?;
            let start = name.span.start;
            let ticks = self.expr()?;
            Ok(Statement::Call(self.finish(start, Shape::Call(name, vec![ticks]))?))
        } else {
            self.assignment_or_call()
        }
    }

    /// It may stand in brackets, as a transition's does.
    fn condition(&mut self) -> Parsed<Expr> {
        let mut condition = self.expr()?;
        if let Shape::List(items) = &mut condition.shape
            && items.len() == 1
        {
            return Ok(items.remove(0));
        }
        Ok(condition)
    }

    fn branches(&mut self) -> Parsed<Statement> {
        let mut branches = vec![(Some(self.condition()?), self.body()?)];
        while self.eat("else") {
            let condition = self.after("if", Self::condition)?;
            let is_last = condition.is_none();
            branches.push((condition, self.body()?));
            if is_last {
                break;
            }
        }
        Ok(Statement::If(branches))
    }

    fn assignment_or_call(&mut self) -> Parsed<Statement> {
        let target = self.expr()?;
        if self.eat("=") {
            return Ok(Statement::Assign(target, self.expr()?));
        }
        let Some(&(_, operator)) = UPDATES.iter().find(|(mark, _)| self.eat(mark)) else {
            return Ok(Statement::Call(target));
        };
        let sides = Box::new([target.clone(), self.expr()?]);
        let value = self.finish(target.span.start, Shape::Binary(operator, sides))?;
        Ok(Statement::Assign(target, value))
    }
}
