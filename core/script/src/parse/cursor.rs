//! Cuts text into tokens, and steps through them. Line ends are white space, like any other.

use embercast_world::{Located, Span, unknown};

use super::Word;

/// A message, and the text that it is about.
pub(crate) type Mistake = Located<String>;
pub(super) type Parsed<T> = Result<T, Mistake>;

/// Longer marks come first, so that `->` is not read as `-`.
const MARKS: [&str; 28] = [
    "->", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "&&", "||", "{", "}", "(", ")", "[", "]", ",", ":",
    ".", "=", "<", ">", "+", "-", "*", "/", "%",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Word,
    Number,
    /// With its quotes.
    Text,
    /// Punctuation, or a character that means nothing here.
    Mark,
    End,
}

#[derive(Clone, Debug)]
pub(crate) struct Token<'a> {
    pub(crate) sort: Sort,
    pub(super) text: &'a str,
    pub(crate) span: Span,
}

impl<'a> Token<'a> {
    /// What a text has between its quotes.
    pub(super) fn unquoted(&self) -> &'a str {
        &self.text[1..self.text.len() - 1]
    }
}

pub(crate) fn token_at(text: &str, mut at: usize) -> Token<'_> {
    loop {
        at = text.len() - text[at..].trim_start().len();
        if !text[at..].starts_with('#') {
            break;
        }
        at += text[at..].find(['\n', '\r']).unwrap_or(text.len() - at);
    }
    let rest = &text[at..];
    let run = |keeps: fn(char) -> bool| rest.find(|c| !keeps(c)).unwrap_or(rest.len());
    let starts_number = rest.strip_prefix('.').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit());
    let (sort, length) = match rest.chars().next() {
        None => (Sort::End, 0),
        Some(_) if starts_number => (Sort::Number, run(|c| c.is_ascii_digit() || c == '.')),
        Some(c) if c.is_alphabetic() || c == '_' => (Sort::Word, run(|c| c.is_alphanumeric() || c == '_')),
        Some(quote @ ('"' | '\'')) => {
            match rest[1..].find([quote, '\n']).filter(|end| rest[1 + end..].starts_with(quote)) {
                Some(end) => (Sort::Text, end + 2),
                None => (Sort::Mark, 1),
            }
        }
        Some(c) => {
            (Sort::Mark, MARKS.iter().find(|mark| rest.starts_with(**mark)).map_or(c.len_utf8(), |m| m.len()))
        }
    };
    Token { sort, text: &rest[..length], span: at..at + length }
}

/// A place in a script's text.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    pub(super) text: &'a str,
    pub(super) next: Token<'a>,
    /// Where the last token that was taken ends.
    pub(super) end: usize,
    /// How many expressions are open here.
    pub(super) nesting: usize,
    /// Whether a `[` here starts a rule's condition, and so is no index.
    pub(super) before_condition: bool,
    pub(super) in_function: bool,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self {
            text,
            next: token_at(text, 0),
            end: 0,
            nesting: 0,
            before_condition: false,
            in_function: false,
        }
    }

    pub(super) fn take(&mut self) -> Token<'a> {
        self.end = self.next.span.end;
        std::mem::replace(&mut self.next, token_at(self.text, self.end))
    }

    /// The token after the next.
    pub(super) fn second(&self) -> Token<'a> {
        token_at(self.text, self.next.span.end)
    }

    /// Whether the next token is this mark or word.
    pub(super) fn sees(&self, text: &str) -> bool {
        self.next.text.eq_ignore_ascii_case(text)
    }

    pub(super) fn starts_line(&self) -> bool {
        self.text[..self.next.span.start].ends_with('\n')
    }

    pub(super) fn is_on_a_new_line(&self) -> bool {
        self.text[self.end..self.next.span.start].contains(['\n', '\r'])
    }

    /// Takes the next token if it is this mark or word.
    pub(super) fn eat(&mut self, text: &str) -> bool {
        let seen = self.sees(text);
        if seen {
            self.take();
        }
        seen
    }

    pub(super) fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { self.expected(&format!("`{text}`")) }
    }

    pub(super) fn expected<T>(&self, what: &str) -> Parsed<T> {
        let (value, span) = match (self.next.sort, self.next.text) {
            (Sort::End, _) => (format!("expected {what}, but the text ends"), self.end..self.end),
            (Sort::Mark, quote @ ("\"" | "'")) => {
                (format!("this text has no closing `{quote}` on its line"), self.next.span.clone())
            }
            (_, found) => (format!("expected {what}, but found `{found}`"), self.next.span.clone()),
        };
        Err(Mistake { value, span })
    }

    /// What `parse` reads, if the next token is this mark or word.
    pub(super) fn after<T>(
        &mut self,
        text: &str,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        self.eat(text).then(|| parse(self)).transpose()
    }

    pub(super) fn word(&mut self, what: &str) -> Parsed<Word> {
        if self.next.sort != Sort::Word {
            return self.expected(what);
        }
        let token = self.take();
        Ok(Word { value: token.text.to_lowercase(), span: token.span })
    }

    /// A word, or any name in quotes.
    pub(super) fn word_or_text(&mut self, what: &str) -> Parsed<Word> {
        if self.next.sort != Sort::Text {
            return self.word(what);
        }
        let token = self.take();
        Ok(Word { value: token.unquoted().to_lowercase(), span: token.span })
    }

    /// A word, or `mod:word` with no space in it. A mod's id may hold `-`.
    pub(super) fn qualified(&mut self, what: &str) -> Parsed<Word> {
        const LONGEST_ID: usize = 64;
        let start = self.next.span.start;
        let in_id = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
        let colon = start + self.text[start..].bytes().take(LONGEST_ID).take_while(in_id).count();
        if colon == start || !self.text[colon..].starts_with(':') {
            return self.word(what);
        }
        self.next = token_at(self.text, colon + 1);
        let name = self.word(what)?;
        Ok(Word {
            value: format!("{}:{}", self.text[start..colon].to_lowercase(), *name),
            span: start..self.end,
        })
    }

    /// Takes one of these words.
    pub(super) fn keyword(&mut self, what: &str, known: &[&'static str]) -> Parsed<&'static str> {
        let word = self.word(&format!("a {what}"))?;
        let found = known.iter().find(|known| **known == *word).copied();
        found.ok_or_else(|| Mistake { value: unknown(what, &word, known.iter().copied()), span: word.span })
    }

    /// One or more things with commas between.
    pub(super) fn list<T>(&mut self, mut parse: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut list = vec![parse(self)?];
        while self.eat(",") {
            list.push(parse(self)?);
        }
        Ok(list)
    }

    /// Any number of things with commas between, and the `)` after them.
    pub(super) fn until_closed<T>(
        &mut self,
        mut parse: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let before_condition = std::mem::take(&mut self.before_condition);
        let mut list = Vec::new();
        while !self.eat(")") {
            list.push(parse(self)?);
            if !self.eat(",") && !self.sees(")") {
                return self.expected("`,` or `)`");
            }
        }
        self.before_condition = before_condition;
        Ok(list)
    }

    /// Runs `parse` until the `}` that ends a block.
    pub(super) fn block<T>(&mut self, mut parse: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.expect("{")?;
        let mut list = Vec::new();
        while !self.eat("}") {
            if self.next.sort == Sort::End {
                return self.expected("`}`");
            }
            list.push(parse(self)?);
        }
        Ok(list)
    }
}
