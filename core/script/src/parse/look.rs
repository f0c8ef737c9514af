//! Reads how a kind is drawn.

use embercast_world::{Located, Look, Paint};

use super::{Cursor, Member, Mistake, Parsed, Word};

impl Cursor<'_> {
    /// What follows `look`.
    pub(super) fn look(&mut self) -> Parsed<Member> {
        if let Some(look) = Look::of_sprite(self.keyword("look", Look::WORDS)?) {
            return Ok(Member::Look(look, Vec::new()));
        }
        let side = self.paint()?;
        let lid = self.after(",", Self::paint)?;
        let look = Look::Box { side: side.value.clone(), lid: lid.as_ref().unwrap_or(&side).value.clone() };
        let texture = |Located { value, span }| match value {
            Paint::Texture(value) => Some(Word { value, span }),
            Paint::Flat(_) => None,
        };
        Ok(Member::Look(look, [side].into_iter().chain(lid).filter_map(texture).collect()))
    }

    fn paint(&mut self) -> Parsed<Located<Paint>> {
        const WHAT: &str = "a texture's name, or a colour such as \"#3060c0\"";
        let Word { value, span } = self.word_or_text(WHAT)?;
        match Paint::parse(&value) {
            Some(value) => Ok(Located { value, span }),
            None => Err(Mistake { value: format!("expected {WHAT}"), span }),
        }
    }
}
