//! Reads a script's kinds and tiles into [`syntax`] trees.

mod action;
mod advice;
mod cursor;
mod declarations;
mod expr;
mod look;
mod syntax;

use std::ops::RangeInclusive;

use cursor::{Cursor, Parsed};
pub(crate) use cursor::{Mistake, Sort, token_at};
use embercast_world::{Colour, Located, limits};
use gameplay_api::{Fixed, Number, Vec3};
pub use syntax::ActionChange;
pub(crate) use syntax::*;

use crate::{Glow, Keyframe};

/// The largest half-width, height or offset, in units: 16 cells.
const LARGEST: i32 = 1024;
/// The most texels of a sprite that may go to a cell.
const MOST_TEXELS: i32 = 4096;

pub(crate) const KIND_WORDS: &[&str] = &[
    "sprite",
    "texels",
    "look",
    "shadow",
    "body",
    "step",
    "health",
    "cast",
    "solid",
    "ghost",
    "floats",
    "restless",
    "keeps_to",
    "var",
    "keep",
    "retain",
    "glow",
    "active",
    "passive",
    "animation",
    "state",
    "function",
    "renamed",
];
const DECLARATIONS: &[&str] =
    &["kind", "tile", "cast", "property", "game", "function", "action", "remove", "renamed"];
const KIND_TRIGGERS: &[&str] = &[
    "fail", "event", "hit", "found", "done", "after", "tick", "use", "hurt", "die", "signal", "damage",
    "arrive", "depart",
];
const TILE_TRIGGERS: &[&str] = &["enter", "stay", "leave", "use", "shot", "signal"];

/// Reads a script. After a mistake it goes on at the next kind or tile that starts a line.
pub(crate) fn script(text: &str) -> (Vec<Item>, Vec<Mistake>) {
    let mut cursor = Cursor::new(text);
    let mut items = Vec::new();
    let mut mistakes = Vec::new();
    while cursor.next.sort != Sort::End {
        match cursor.item() {
            Ok(item) => items.push(item),
            Err(mistake) => {
                mistakes.push(advice::advised(text, mistake));
                cursor.skip_to_definition();
            }
        }
    }
    (items, mistakes)
}

/// What a script says of input actions, as far as it can be read.
pub fn action_changes(text: &str) -> Vec<ActionChange> {
    const KEYWORD: &[u8] = b"action";
    if !text.as_bytes().windows(KEYWORD.len()).any(|word| word.eq_ignore_ascii_case(KEYWORD)) {
        return Vec::new();
    }
    let changes = |item| if let Item::Actions(changes) = item { changes } else { Vec::new() };
    script(text).0.into_iter().flat_map(changes).collect()
}

/// Reads text that is one expression and no more.
pub(crate) fn expression(text: &str) -> Result<Expr, Mistake> {
    Cursor::new(text).whole_expression().map_err(|mistake| advice::advised(text, mistake))
}

/// Reads text that is actions and no more, with commas or line ends between.
pub(crate) fn actions(text: &str) -> Result<Vec<Action>, Mistake> {
    Cursor::new(text).whole_actions().map_err(|mistake| advice::advised(text, mistake))
}

impl Cursor<'_> {
    fn whole_expression(&mut self) -> Parsed<Expr> {
        let expr = self.expr()?;
        if self.next.sort == Sort::End { Ok(expr) } else { self.expected("an operator, such as `==`") }
    }

    fn whole_actions(&mut self) -> Parsed<Vec<Action>> {
        let actions = self.actions()?;
        if self.next.sort == Sort::End { Ok(actions) } else { self.expected("an action") }
    }

    fn skip_to_definition(&mut self) {
        self.nesting = 0;
        self.before_condition = false;
        while self.next.sort != Sort::End && !(self.starts_line() && (self.sees("kind") || self.sees("tile")))
        {
            self.take();
        }
    }

    fn item(&mut self) -> Parsed<Item> {
        Ok(match self.keyword("declaration", DECLARATIONS)? {
            "kind" => Item::Kind(self.definition(Self::kind_member)?),
            "tile" => Item::Tile(self.definition(Self::tile_member)?),
            "cast" => Item::Casts(self.words("a cast's name")?),
            "game" => Item::Game(self.game()?),
            "function" => Item::Function(self.function()?),
            "action" => Item::Actions(self.added_action()?),
            "remove" => Item::Actions(self.removed_actions()?),
            "renamed" => Item::Renamed(self.renaming()?),
            _ => Item::Properties(self.words("a property's name")?),
        })
    }

    fn words(&mut self, what: &str) -> Parsed<Vec<Word>> {
        self.list(|cursor| cursor.word(what))
    }

    fn definition(&mut self, member: fn(&mut Self) -> Parsed<Member>) -> Parsed<Definition> {
        let name = self.word("a name")?;
        let parent = self.after(":", |cursor| cursor.qualified("the name to inherit from"))?;
        let members = self.block(member)?;
        Ok(Definition { length: self.end - name.span.start, name, parent, members })
    }

    fn health(&mut self) -> Parsed<Number> {
        let start = self.next.span.start;
        let negative = self.eat("-");
        let health = self.number()?;
        if negative || health == Number::ZERO {
            return Err(Mistake { value: "health must be above 0".into(), span: start..self.end });
        }
        Ok(health)
    }

    /// The casts of `solid except CAST, …`. A state or a variable may be called `except` too.
    fn exceptions(&mut self) -> Parsed<Vec<Word>> {
        if self.second().sort == Sort::Word && self.eat("except") {
            return self.words("a cast's name");
        }
        Ok(Vec::new())
    }

    fn kind_member(&mut self) -> Parsed<Member> {
        match self.second().text {
            "->" | "," => return self.transition(),
            "." | "=" => return self.setting(),
            _ => {}
        }
        Ok(match self.keyword("keyword of a kind", KIND_WORDS)? {
            "sprite" => Member::Sprite(self.word_or_text("a sprite's name")?),
            "body" => self.size().map(|(half_width, height)| Member::Body(half_width, height))?,
            "texels" => Member::Texels(self.whole("the texels to a cell", 1..=MOST_TEXELS)?),
            "look" => self.look()?,
            "shadow" => Member::Shadow(self.keyword("value of `shadow`", &["true", "false"])? == "true"),
            "step" => Member::Step(self.within("a step", 0..=LARGEST)?),
            "health" => Member::Health(self.health()?),
            "cast" => Member::Cast(self.word("a cast's name")?),
            "solid" => Member::Solid(self.exceptions()?),
            "ghost" => Member::Ghost,
            "floats" => Member::Floats,
            "restless" => Member::Restless,
            "keeps_to" => Member::KeepsTo(self.words("a tile property")?),
            "var" => self.variable(Lasts::InRoom)?,
            "keep" => self.variable(Lasts::BetweenRooms)?,
            "retain" => self.variable(Lasts::ThroughRestart)?,
            "glow" => Member::Glow(self.glow()?),
            word @ ("active" | "passive") => Member::Area(self.area(word == "active")?),
            "animation" => self.animation()?,
            "function" => Member::Function(self.function()?),
            "renamed" => self.renamed_in_kind()?,
            _ => Member::State(self.state()?),
        })
    }

    fn tile_member(&mut self) -> Parsed<Member> {
        if matches!(self.second().text, "." | "=") {
            return self.setting();
        }
        Ok(
            match self.keyword(
                "keyword of a tile",
                &["is", "props", "behaviour", "var", "function", "renamed", "on"],
            )? {
                "is" => Member::Is(self.word_or_text("a texture's name, or a colour in quotes")?),
                "props" => Member::Props(self.words("a tile property")?),
                "behaviour" => Member::Behaviour(self.qualified("a tile behaviour's name")?),
                "var" => self.variable(Lasts::InRoom)?,
                "function" => Member::Function(self.function()?),
                "renamed" => Member::RenamedField(self.renaming()?),
                _ => Member::Handler(self.rule(TILE_TRIGGERS)?),
            },
        )
    }

    fn variable(&mut self, lasts: Lasts) -> Parsed<Member> {
        let name = self.field_name()?;
        self.expect("=")?;
        Ok(Member::Variable { name, value: self.expr()?, lasts })
    }

    fn glow(&mut self) -> Parsed<Glow> {
        let written = self.word_or_text("a colour in quotes")?;
        let advice =
            || Mistake { value: "expected a colour, such as \"#ff9040\"".into(), span: written.span.clone() };
        let colour = Colour::parse(&written).ok_or_else(advice)?;
        Ok(Glow { colour, radius: self.within("a light's radius", 1..=64 * limits::LIGHT_RADIUS)? })
    }

    fn setting(&mut self) -> Parsed<Member> {
        let name = self.field_name()?;
        self.expect("=")?;
        Ok(Member::Setting { name, value: self.expr()? })
    }

    fn field_name(&mut self) -> Parsed<Word> {
        let start = self.next.span.start;
        let words: Vec<String> = self.dotted()?.into_iter().map(|word| word.value).collect();
        Ok(Word { value: words.join("."), span: start..self.end })
    }

    fn state(&mut self) -> Parsed<StateDefinition> {
        let name = self.word("a state's name")?;
        let animation = self.animation_name()?;
        let mut state = StateDefinition {
            name,
            animation,
            chain: Vec::new(),
            areas: Vec::new(),
            sleep: None,
            passable: false,
            glow: None,
        };
        if self.sees("{") {
            self.block(|cursor| {
                match cursor.keyword(
                    "keyword of a state",
                    &["using", "active", "passive", "sleep", "passable", "glow"],
                )? {
                    "using" => state.chain.extend(cursor.list(Self::using)?),
                    "passable" => state.passable = true,
                    "glow" => state.glow = Some(cursor.glow()?),
                    "sleep" => state.sleep = Some(cursor.expr()?),
                    word => state.areas.push(cursor.area(word == "active")?),
                }
                Ok(())
            })?;
        }
        Ok(state)
    }

    fn animation_name(&mut self) -> Parsed<Option<Word>> {
        self.after(":", |cursor| cursor.word("an animation's name"))
    }

    fn using(&mut self) -> Parsed<Using> {
        let argument = |cursor: &mut Self| {
            let name = cursor.field_name()?;
            if !cursor.eat("=") {
                cursor.expect("to")?;
            }
            Ok((name, cursor.expr()?))
        };
        Ok(Using {
            controller: self.qualified("a controller's name")?,
            arguments: self.after("(", |cursor| cursor.until_closed(argument))?.unwrap_or_default(),
            alias: self.after("as", |cursor| cursor.word("a name for it"))?,
        })
    }

    fn area(&mut self, active: bool) -> Parsed<Area> {
        let name = self.word("an area's name")?;
        let mut area =
            Area { active, name, casts: Vec::new(), attached_only: false, size: None, offset: Vec3::ZERO };
        loop {
            if active && self.eat("hits") {
                area.casts = self.words("a cast's name")?;
            } else if self.eat("box") {
                area.size = Some(self.size()?);
            } else if self.eat("at") {
                area.offset = self.offset()?;
            } else if self.eat("attached") {
                area.attached_only = true;
            } else {
                return Ok(area);
            }
        }
    }

    fn animation(&mut self) -> Parsed<Member> {
        let name = self.word("an animation's name")?;
        let tracks = self.block(|cursor| {
            cursor.keyword("keyword of an animation", &["show"])?;
            let names_sprite = matches!(cursor.next.sort, Sort::Word | Sort::Text);
            let sprite = names_sprite.then(|| cursor.word_or_text("a sprite's name")).transpose()?;
            let frames = cursor.animation_name()?;
            let mut end = 0_u32;
            let keys = cursor.list(|cursor| {
                let frame = cursor.whole("a frame's number", 0..=9999)?;
                cursor.expect("for")?;
                end = end.saturating_add(cursor.whole("a frame's length in ticks", 1..=9999)?);
                Ok(Keyframe { frame, end, offset: cursor.after("at", Self::offset)?.unwrap_or_default() })
            })?;
            Ok(Track { sprite, frames, keys })
        })?;
        Ok(Member::Animation(name, tracks))
    }

    fn transition(&mut self) -> Parsed<Member> {
        let from = self.words("a state's name")?;
        self.expect("->")?;
        let to = self.word("a state's name")?;
        self.expect("on")?;
        Ok(Member::Transition {
            from,
            to,
            rule: self.rule(KIND_TRIGGERS)?,
            animation: self.animation_name()?,
        })
    }

    fn rule(&mut self, triggers: &[&'static str]) -> Parsed<Rule> {
        let start = self.next.span.start;
        let value = match self.keyword("trigger", triggers)? {
            "event" => Trigger::Event(self.word("a controller's name")?),
            "hit" => Trigger::Hit(self.word("an area's name")?),
            "found" => Trigger::Found(self.word("an area's name")?),
            "signal" => Trigger::Signal(self.word_or_text("a signal's name")?),
            "after" => Trigger::After(self.duration()?),
            word => Trigger::Plain(word),
        };
        let trigger = Located { value, span: start..self.end };
        let condition = self.after("[", Self::expr)?;
        if condition.is_some() {
            self.expect("]")?;
        }
        let actions = self.after("(", Self::bracketed_actions)?.unwrap_or_default();
        Ok(Rule { trigger, condition, actions })
    }

    /// The `N` of `after N`. A variable's name before the actions' bracket is not a call.
    fn duration(&mut self) -> Parsed<Expr> {
        let second = self.second();
        self.before_condition = true;
        let duration =
            if self.next.sort == Sort::Word && second.text == "(" && second.span.start > self.next.span.end {
                let word = self.word("a number of ticks")?;
                Expr { span: word.span.clone(), shape: Shape::Path(None, vec![word]), depth: 1 }
            } else {
                self.expr()?
            };
        self.before_condition = false;
        self.eat("ticks");
        Ok(duration)
    }

    fn size(&mut self) -> Parsed<(Fixed, Fixed)> {
        Ok((self.within("a half-width", 1..=LARGEST)?, self.within("a height", 1..=LARGEST)?))
    }

    fn offset(&mut self) -> Parsed<Vec3> {
        let start = self.next.span.start;
        self.expect("(")?;
        match self.until_closed(|cursor| cursor.within("an offset", -LARGEST..=LARGEST))?[..] {
            [x, y] => Ok(Vec3::new(x, y, Fixed::ZERO)),
            [x, y, z] => Ok(Vec3::new(x, y, z)),
            _ => Err(Mistake { value: "an offset has two or three parts".into(), span: start..self.end }),
        }
    }

    /// A number that is written out, within a range.
    fn within(&mut self, what: &str, range: RangeInclusive<i32>) -> Parsed<Fixed> {
        let start = self.next.span.start;
        let number = if self.eat("-") { -self.number()?.fixed() } else { self.number()?.fixed() };
        let (least, most) = range.into_inner();
        if (Fixed::from_int(least)..=Fixed::from_int(most)).contains(&number) {
            return Ok(number);
        }
        Err(Mistake { value: format!("{what} must be from {least} to {most}"), span: start..self.end })
    }

    fn whole(&mut self, what: &str, range: RangeInclusive<i32>) -> Parsed<u32> {
        let start = self.next.span.start;
        let number = self.within(what, range)?;
        if number.0 % Fixed::ONE.0 != 0 {
            return Err(Mistake { value: format!("{what} must be a whole number"), span: start..self.end });
        }
        Ok((number.0 / Fixed::ONE.0).unsigned_abs())
    }
}
