//! Checks the blanks in texts, and notes the texts that players may see.
//!
//! In a script, braces round anything that is no value stay as they are written.

use embercast_world::{Located, Span};
use gameplay_api::{Element, Type};

use super::{Checker, Scope, Site};
use crate::builtin::Callee;
use crate::eval::Node;
use crate::parse::{self, Shape};
use crate::{Builtin, Phrase, Piece, pieces};

/// The most blanks in one text.
const BLANK_LIMIT: usize = 64;
/// Whoever shows a text fills the blanks that start so, with what the player has bound.
const CONTROLS: &str = "controls.";
/// A blank that starts so is surely meant to be a value.
const SURE_STARTS: [&str; 4] = ["player.", "self.", "other.", "game."];

/// What becomes of braces round something that is no value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Braces {
    MayBeWords,
    MustBeValues,
}

impl Checker<'_> {
    /// A text whose first byte is at `start`, and whether a number fills one of its blanks.
    pub(super) fn text(
        &mut self,
        site: Site,
        scope: &mut Scope,
        text: &Located<String>,
        start: usize,
        braces: Braces,
    ) -> Option<(Node, bool)> {
        let written = Node::Constant(self.name(text).into());
        let mut arguments = vec![written.clone()];
        let mut filled = Vec::new();
        let mut counts = false;
        for piece in pieces(text) {
            let Piece::Blank(span) = piece else { continue };
            let inside = &text[span.clone()];
            if inside.trim().starts_with(CONTROLS) || filled.contains(&inside.trim()) {
                continue;
            }
            let place =
                |inner: Span| site.span(&(start + span.start + inner.start..start + span.start + inner.end));
            let Some((node, ty)) = self.blank(Site { place: Some(&place), ..site }, scope, inside, braces)
            else {
                continue;
            };
            if filled.len() == BLANK_LIMIT {
                return self.refuse(
                    site,
                    &text.span,
                    format!("this is over the limit of {BLANK_LIMIT} values in a text"),
                );
            }
            filled.push(inside.trim());
            counts |= ty == Type::Number;
            arguments.extend([Node::Constant(self.name(inside.trim()).into()), node]);
        }
        self.note_phrase(site, text, counts);
        if filled.is_empty() {
            return Some((written, false));
        }
        Some((Node::Call(Callee::Builtin(Builtin::Fill), arguments, site.written(&text.span)), counts))
    }

    fn blank(&mut self, site: Site, scope: &mut Scope, inside: &str, braces: Braces) -> Option<(Node, Type)> {
        let is_sure = SURE_STARTS.iter().any(|start| inside.trim().to_lowercase().starts_with(start));
        if is_sure || braces == Braces::MustBeValues {
            let parsed = parse::expression(inside);
            let syntax =
                parsed.map_or_else(|mistake| self.refuse(site, &mistake.span, mistake.value), Some)?;
            return self.shown(site, scope, &syntax);
        }
        let syntax =
            parse::expression(inside).ok().filter(|syntax| !matches!(syntax.shape, Shape::Number(_)))?;
        let earlier = std::mem::take(&mut self.problems);
        let checked = self.shown(site, scope, &syntax);
        let doubts = std::mem::replace(&mut self.problems, earlier);
        for doubt in doubts.into_iter().take(1).filter(|_| self.doubted.insert(site.key(&syntax.span))) {
            let message = format!("{}, so this is shown as it is written, with its braces", doubt.message());
            self.program.warnings.push(site.written(&syntax.span).problem(message));
        }
        checked
    }

    fn shown(&mut self, site: Site, scope: &mut Scope, syntax: &parse::Expr) -> Option<(Node, Type)> {
        match self.expr(site, scope, syntax)? {
            (_, ty) if ty == Type::Entity || ty.holds(Element::Entity) => {
                self.refuse(site, &syntax.span, "an entity has no words; use its `kind` or its `name`")
            }
            typed => Some(typed),
        }
    }

    pub(super) fn note_phrase(&mut self, site: Site, text: &Located<String>, counts: bool) {
        if text.contains(char::is_alphabetic) {
            let located = Located { value: text.value.clone(), span: site.span(&text.span) };
            self.phrases
                .insert(site.key(&text.span), Phrase { text: located, source: site.source.clone(), counts });
        }
    }

    /// What is written here has turned out to be the name of something, which nobody reads.
    pub(super) fn forget_phrase(&mut self, site: Site, written: &parse::Expr) {
        if let Shape::Text(text) = &written.shape {
            self.phrases.remove(&site.key(&text.span));
        }
    }
}
