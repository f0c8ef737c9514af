//! What a session itself tells the player.

use std::time::Duration;

use embercast_screens::{Fact, Row};
use embercast_view::ui::wording;
use embercast_world::Problems;

/// How long a notice shows: this, and a little more for each of its first so many letters.
const SHORTEST: Duration = Duration::from_secs(2);
const FOR_A_LETTER: Duration = Duration::from_millis(50);
const LETTERS_TIMED: usize = 200;

#[derive(Debug, Default)]
pub(crate) struct Notices {
    notice: String,
    until: Duration,
    /// What stays on the screen until it is mended.
    warning: Option<String>,
}

impl Notices {
    pub(crate) fn tell(&mut self, words: &str, now: Duration) {
        self.notice = words.to_owned();
        self.until = now + SHORTEST + FOR_A_LETTER * words.len().min(LETTERS_TIMED) as u32;
    }

    pub(crate) fn notice(&self, now: Duration) -> Option<&str> {
        (now < self.until).then_some(&self.notice)
    }

    /// Shows the first of some problems, or with none takes that away. It gives whether this changes what shows.
    pub(crate) fn warn(&mut self, problems: Option<&Problems>) -> bool {
        let warning = problems.and_then(|problems| problems.first()).map(|first| {
            let line = first.line().map_or(String::new(), |line| format!(", line {line}"));
            let source = first.source_text().unwrap_or_default().trim();
            format!("{}{line}: {}\n{source}", first.file().display(), wording::plain(first.message()))
        });
        std::mem::replace(&mut self.warning, warning) != self.warning
    }

    /// All that shows, as the list `notices`.
    pub(crate) fn rows(&self, now: Duration) -> Vec<Row> {
        let row = |words: Fact, lasting: bool| vec![("text", words), ("lasting", Fact::of(lasting))];
        let warning = self.warning.clone().map(|words| row(Fact::Verbatim(words), true));
        warning.into_iter().chain(self.notice(now).map(|words| row(Fact::text(words), false))).collect()
    }
}
