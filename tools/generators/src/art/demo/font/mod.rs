//! The demo's font: a roman hand, written with a broad pen. Lengths are hundredths of an em, with y up.

mod letters;
mod truetype;

use letters::{LETTERS, UMLAUTS};

use crate::art::math::{V2, v2};

const SPACE: f32 = 25.0;
const SERIF: f32 = 7.0;
/// The room beside a stroke, and beside a serif.
const BEARINGS: [f32; 2] = [3.4, 1.4];
/// The straight pieces that stand for one curve.
const PIECES: u8 = 7;

/// A pen's nib, as a convex shape that runs anticlockwise.
pub(super) struct Nib([V2; 8]);

impl Nib {
    pub(super) fn new(width: f32, thickness: f32) -> Self {
        /// How far the pen is turned from the line of writing, in turns.
        const SLANT: f32 = 0.045;
        let corners = [
            (1.0, 0.45),
            (0.72, 1.0),
            (-0.72, 1.0),
            (-1.0, 0.45),
            (-1.0, -0.45),
            (-0.72, -1.0),
            (0.72, -1.0),
            (1.0, -0.45),
        ];
        Self(corners.map(|(x, y)| v2(x * width / 2.0, y * thickness / 2.0).turned(SLANT)))
    }

    /// The corner that is furthest to the right of a direction.
    fn corner(&self, along: V2) -> usize {
        let reach = |corner: &usize| self.0[*corner].dot(v2(along.y, -along.x));
        (0..self.0.len()).max_by(|a, b| reach(a).total_cmp(&reach(b))).unwrap_or_default()
    }

    /// The edge of the ink that it leaves along a path: out along one side, and back along the other.
    fn sweep(&self, path: &[V2]) -> Vec<V2> {
        let round: Vec<V2> = path.iter().chain(path[1..path.len() - 1].iter().rev()).copied().collect();
        let (count, corners) = (round.len(), self.0.len());
        let mut edge = Vec::new();
        for (n, &point) in round.iter().enumerate() {
            let (before, after) = (point - round[(n + count - 1) % count], round[(n + 1) % count] - point);
            let turns_left = before.x * after.y >= before.y * after.x;
            let (mut corner, last) = (self.corner(before), self.corner(after));
            edge.push(point + self.0[corner]);
            while corner != last {
                corner = (corner + if turns_left { 1 } else { corners - 1 }) % corners;
                edge.push(point + self.0[corner]);
            }
        }
        edge
    }
}

/// A letter's outlines, which may overlap. It starts at x = 0.
pub(super) struct Glyph {
    pub contours: Vec<Vec<V2>>,
    pub advance: f32,
}

impl Glyph {
    /// Blank, if the font lacks it.
    pub(super) fn of(letter: char, nib: &Nib) -> Self {
        let umlaut = UMLAUTS.iter().find(|umlaut| umlaut.0 == letter);
        let plain = umlaut.map_or(letter, |umlaut| umlaut.1);
        let Some(&(_, strokes)) = LETTERS.iter().find(|entry| entry.0 == plain) else {
            return Self { contours: Vec::new(), advance: SPACE };
        };
        let mut inked = Vec::new();
        for stroke in strokes.split(';').chain(umlaut.iter().flat_map(|umlaut| umlaut.2.split(';'))) {
            let points: Vec<(char, V2)> = stroke.split_whitespace().map(point).collect();
            inked.push((nib.sweep(&flattened(&points)), BEARINGS[0]));
            inked.extend(points.iter().filter_map(|&(mark, at)| Some((serif(mark, at, nib)?, BEARINGS[1]))));
        }
        let reaches = |way: f32| {
            let edges =
                inked.iter().flat_map(|(contour, room)| contour.iter().map(move |p| way * p.x + room));
            edges.fold(f32::MIN, f32::max)
        };
        let (left, right) = (reaches(-1.0), reaches(1.0));
        let shift = v2(left, nib.0[1].y - 0.5);
        let contours =
            inked.iter().map(|(contour, _)| contour.iter().map(|&p| p + shift).collect()).collect();
        Self { contours, advance: left + right }
    }

    pub(super) fn covers(&self, p: V2) -> bool {
        let crossings = |contour: &Vec<V2>| -> i32 {
            let edges = contour.iter().zip(contour.iter().cycle().skip(1));
            let crossed = edges
                .filter(|(a, b)| (a.y > p.y) != (b.y > p.y) && p.x < a.mix(**b, (p.y - a.y) / (b.y - a.y)).x);
            crossed.map(|(a, b)| if b.y > a.y { 1 } else { -1 }).sum()
        };
        self.contours.iter().map(crossings).sum::<i32>() != 0
    }
}

/// A point of a stroke, after its mark or a space.
fn point(text: &str) -> (char, V2) {
    let mark = text.chars().next().filter(|mark| "~_^".contains(*mark));
    let (x, y) = text[usize::from(mark.is_some())..].split_once(',').expect("a point has a comma");
    let number = |text: &str| text.parse::<f32>().expect("a point has two numbers");
    (mark.unwrap_or(' '), v2(number(x), number(y)))
}

/// Between two points that it curves toward, a stroke passes half way.
fn flattened(points: &[(char, V2)]) -> Vec<V2> {
    let mut path = vec![points[0].1];
    for (n, &(mark, at)) in points.iter().enumerate().skip(1) {
        if mark == '~' {
            let (from, (next_mark, next)) = (path[path.len() - 1], points[n + 1]);
            let to = if next_mark == '~' { at.mix(next, 0.5) } else { next };
            let shares = (1..=PIECES).map(|piece| f32::from(piece) / f32::from(PIECES));
            path.extend(shares.map(|t| from.mix(at, t).mix(at.mix(to, t), t)));
        } else if points[n - 1].0 != '~' {
            path.push(at);
        }
    }
    path
}

/// A wedge on the end of a stroke, anticlockwise.
fn serif(mark: char, at: V2, nib: &Nib) -> Option<Vec<V2>> {
    let (half, depth) = (nib.0[0].x, nib.0[1].y);
    let right = match mark {
        '_' => half + 0.75 * SERIF,
        '^' => half,
        _ => return None,
    };
    let left = -half - 0.75 * SERIF;
    let inwards = if at.y > 20.0 { -1.0 } else { 1.0 };
    let wedge =
        [(left, -depth), (right, -depth), (right, 2.2 - depth), (0.0, SERIF - 1.0), (left, 2.2 - depth)];
    let mut contour = wedge.map(|(x, y)| at + v2(x, y * inwards)).to_vec();
    if inwards < 0.0 {
        contour.reverse();
    }
    Some(contour)
}

pub(super) fn file() -> Vec<u8> {
    let nib = Nib::new(9.4, 4.4);
    let mut letters: Vec<char> = LETTERS
        .iter()
        .map(|entry| entry.0)
        .chain(UMLAUTS.iter().map(|umlaut| umlaut.0))
        .chain([' '])
        .collect();
    letters.sort_unstable();
    truetype::file(
        "Lamplighter",
        &letters.into_iter().map(|letter| (letter, Glyph::of(letter, &nib))).collect::<Vec<_>>(),
    )
}
