//! Cuts a paragraph into lines, at the places that Unicode's rules allow.

use unicode_linebreak::{BreakOpportunity, linebreaks};

use super::shaping::ShapedLine;

/// A text that was measured fits that width again, though the sums round differently. In ems.
const SLACK: f32 = 0.01;

/// A line of a paragraph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WrappedLine<'t> {
    pub(crate) text: &'t str,
    pub(crate) width: f32,
    /// Whether its paragraph is read from the right.
    pub(crate) right_to_left: bool,
}

/// The lines of a paragraph that has been shaped whole, each at most `width` ems wide, with their widths.
///
/// A word that is wider than that is cut between two letters. The spaces at a line's end take no room.
pub(super) fn wrap<'t>(paragraph: &'t str, shaped: &ShapedLine, width: f32) -> Vec<(&'t str, f32)> {
    let paragraph = &paragraph[..shaped.length];
    let mut breaks = linebreaks(paragraph).peekable();
    let mut lines = Vec::new();
    let mut start = Place::default();
    // Where the last letter that is no space ends, and where the line could last have ended and the next begun.
    let mut inked = start;
    let mut last_break: Option<(Place, Place)> = None;
    let mut here = start;
    let mut end_line = |start: Place, end: Place| {
        lines.push((&paragraph[start.byte..end.byte.max(start.byte)], (end.along - start.along).max(0.0)));
    };
    for (index, cluster) in shaped.clusters.iter().enumerate() {
        let end = shaped.clusters.get(index + 1).map_or(paragraph.len(), |next| next.start);
        while breaks.next_if(|(at, _)| *at < here.byte).is_some() {}
        match breaks.peek().filter(|(at, _)| *at == here.byte) {
            Some((_, BreakOpportunity::Mandatory)) => {
                end_line(start, inked);
                start = here;
                last_break = None;
            }
            Some(_) if inked.byte > start.byte => last_break = Some((inked, here)),
            _ => {}
        }
        let after = Place { byte: end, along: here.along + cluster.width };
        if !paragraph[here.byte..end].trim().is_empty() {
            while after.along - start.along > width + SLACK && inked.byte > start.byte {
                let (end, next) = last_break.take().unwrap_or((inked, here));
                end_line(start, end);
                start = next;
            }
            inked = after;
        }
        here = after;
    }
    end_line(start, inked);
    lines
}

/// A place between two clusters.
#[derive(Clone, Copy, Debug, Default)]
struct Place {
    byte: usize,
    /// The width of all before it.
    along: f32,
}
