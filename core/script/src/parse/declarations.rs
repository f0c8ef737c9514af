//! Reads what a script declares besides kinds and tiles: functions, the game's own script, input actions and renamings.

use std::sync::Arc;

use embercast_world::Located;
use gameplay_api::{Element, Type};

use super::cursor::{Cursor, Parsed, Sort};
use super::{ActionChange, Body, Definition, Function, Lasts, Member, Renaming, Word};

const GAME_TRIGGERS: &[&str] = &["start", "arrive", "depart", "tick", "after", "damage", "die", "signal"];

const ELEMENTS: [(&str, Element); 10] = [
    ("number", Element::Number),
    ("numbers", Element::Number),
    ("vector", Element::Vector),
    ("vectors", Element::Vector),
    ("entity", Element::Entity),
    ("entities", Element::Entity),
    ("name", Element::Name),
    ("names", Element::Name),
    ("text", Element::Name),
    ("texts", Element::Name),
];

impl Cursor<'_> {
    /// Whether `list of WORD` or `map of WORD` comes next.
    pub(super) fn sees_collection_type(&self) -> bool {
        if !self.sees("list") && !self.sees("map") {
            return false;
        }
        let mut ahead = self.clone();
        ahead.take();
        !ahead.is_on_a_new_line() && ahead.eat("of") && ahead.next.sort == Sort::Word
    }

    pub(super) fn ty(&mut self) -> Parsed<Type> {
        if self.eat("list") {
            self.expect("of")?;
            return self.element().map(Type::List);
        }
        if self.eat("map") {
            self.expect("of")?;
            let key = self.element()?;
            self.expect("to")?;
            return Ok(Type::Map(key, self.element()?));
        }
        self.element().map(Element::ty)
    }

    fn element(&mut self) -> Parsed<Element> {
        match ELEMENTS.iter().find(|(word, _)| self.eat(word)) {
            Some((_, element)) => Ok(*element),
            None => self.expected("`number`, `vector`, `entity` or `name`"),
        }
    }

    pub(super) fn function(&mut self) -> Parsed<Arc<Function>> {
        let name = self.word("a function's name")?;
        let parameter = |cursor: &mut Self| {
            Ok((cursor.word("a parameter's name")?, cursor.after(":", Self::ty)?.unwrap_or(Type::Number)))
        };
        let parameters = self.after("(", |cursor| cursor.until_closed(parameter))?.unwrap_or_default();
        let body = if self.eat("=") {
            Body::Value(self.expr()?)
        } else {
            let result = self.after("->", Self::ty)?;
            self.in_function = true;
            let actions = self.body();
            self.in_function = false;
            Body::Actions(result, actions?)
        };
        Ok(Arc::new(Function { name, parameters, body }))
    }

    /// A `game` block, whose first word has just been taken.
    pub(super) fn game(&mut self) -> Parsed<Definition> {
        const GAME: &str = "game";
        let name = Word { value: GAME.into(), span: self.end.saturating_sub(GAME.len())..self.end };
        let members = self.block(|cursor| {
            let words = ["var", "keep", "retain", "function", "renamed", "on"];
            Ok(match cursor.keyword("keyword of a game", &words)? {
                "var" => cursor.variable(Lasts::InRoom)?,
                "keep" => cursor.variable(Lasts::BetweenRooms)?,
                "retain" => cursor.variable(Lasts::ThroughRestart)?,
                "function" => Member::Function(cursor.function()?),
                "renamed" => Member::RenamedField(cursor.renaming()?),
                _ => Member::Handler(cursor.rule(GAME_TRIGGERS)?),
            })
        })?;
        Ok(Definition { length: self.end - name.span.start, name, parent: None, members })
    }

    /// `OLD to NEW`, or `state OLD to NEW`.
    pub(super) fn renamed_in_kind(&mut self) -> Parsed<Member> {
        if self.eat("state") {
            self.renaming().map(Member::RenamedState)
        } else {
            self.renaming().map(Member::RenamedField)
        }
    }

    pub(super) fn renaming(&mut self) -> Parsed<Renaming> {
        let old = self.field_name()?;
        self.expect("to")?;
        Ok(Renaming { old, new: self.field_name()? })
    }

    pub(super) fn added_action(&mut self) -> Parsed<Vec<ActionChange>> {
        let name = self.word("an action's name")?;
        let label = self.quoted("what players call the action, in quotes")?;
        let controls = match self.next.sort {
            Sort::Text => self.quoted("controls")?,
            _ => Located { value: String::new(), span: label.span.clone() },
        };
        Ok(vec![ActionChange::Add { name, label, controls }])
    }

    pub(super) fn removed_actions(&mut self) -> Parsed<Vec<ActionChange>> {
        self.expect("action")?;
        Ok(self.words("an action's name")?.into_iter().map(ActionChange::Remove).collect())
    }

    pub(super) fn quoted(&mut self, what: &str) -> Parsed<Located<String>> {
        if self.next.sort != Sort::Text {
            return self.expected(what);
        }
        let token = self.take();
        Ok(Located { value: token.unquoted().to_owned(), span: token.span })
    }
}
