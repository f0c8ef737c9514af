//! The language's words, and a text's tokens, for an editor that completes and renames names.

use embercast_world::Span;
use gameplay_api::Type;

use crate::Mentioned;
use crate::builtin::{LATER_PROPERTIES, PROPERTIES, Parameter, forms};
use crate::parse::{Sort, token_at};

/// One of the language's own functions or actions.
#[derive(Clone, Debug)]
pub struct CallWord {
    /// What it is called.
    pub name: &'static str,
    /// Whether it does something, and gives no result.
    pub is_action: bool,
    /// What each of its arguments may name.
    pub takes: Vec<Takes>,
}

/// What a bare word stands for in an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    /// A variable, or in a room's wiring one of its entities.
    Value,
    /// Itself.
    Word,
    /// A kind.
    Kind,
    /// Something that scripts don't define.
    Name(Mentioned),
}

/// Each of the language's own functions and actions.
pub fn call_words() -> impl Iterator<Item = CallWord> {
    let takes = |parameter: &Parameter| match *parameter {
        Parameter::Receiver | Parameter::Cells => Takes::Name(Mentioned::Receiver),
        Parameter::Outside(what) => Takes::Name(what),
        Parameter::Kind => Takes::Kind,
        Parameter::Of(Type::Name) | Parameter::Surface | Parameter::TileProperty => Takes::Word,
        Parameter::Of(_) | Parameter::Spot | Parameter::Words | Parameter::Colour => Takes::Value,
    };
    forms().map(move |form| CallWord {
        name: form.name,
        is_action: form.result.is_none(),
        takes: form.parameters.iter().map(takes).collect(),
    })
}

/// The names of what every entity has.
pub fn property_words() -> impl Iterator<Item = &'static str> {
    PROPERTIES.iter().chain(LATER_PROPERTIES).map(|(name, ..)| *name)
}

/// Where each word, number, text and mark of a script is. Comments are left out, and a text has its quotes.
pub fn token_spans(text: &str) -> impl Iterator<Item = Span> {
    let tokens = std::iter::successors(Some(token_at(text, 0)), |last| Some(token_at(text, last.span.end)));
    tokens.take_while(|token| token.sort != Sort::End).map(|token| token.span)
}
