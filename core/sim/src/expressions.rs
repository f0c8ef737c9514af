//! Works out expressions and texts with values between ticks, for whatever shows the game.

use crate::{Reader, Sim, Text};

impl Sim {
    /// A reader of the game as it is now.
    pub fn reader(&self) -> Reader<'_> {
        Reader::new(&self.world, &self.globals, self.held)
    }

    /// A dialogue's page or choice, or a caption, with the values that its blanks have now.
    pub fn spoken(&self, written: &str) -> Text {
        let expr = self.world.stage.wires.prose.get(written);
        expr.and_then(|expr| self.reader().text(expr, &[]).ok()).unwrap_or_else(|| written.into())
    }
}
