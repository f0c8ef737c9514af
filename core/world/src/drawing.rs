//! The rules of a drawn grid, which the game and the studio share: how text becomes rows, and how layers add up.

use std::collections::HashMap;

/// The character of plain ground, which in a layer adds nothing.
pub const OPEN: char = '.';
/// The character of a plain wall.
pub const WALL: char = '#';

/// The character of a storey's cell that has no floor.
pub const HOLE: char = '_';

/// The rows in a grid's text: its lines that aren't blank, without the white space at their ends.
pub fn rows(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// The character of each cell in a row, with its offset in bytes. White space is no cell.
pub fn marks(row: &str) -> impl Iterator<Item = (usize, char)> {
    row.char_indices().filter(|(_, mark)| !mark.is_whitespace())
}

/// Lays a drawing over a grid, whose cells are `indices` into the palette `below`, and gives their new palette.
///
/// `mix` is called once for each different pair of a cell below and a character over it. If it gives up, so does this.
pub fn lay_over<K>(
    indices: &mut [u32],
    below: &[K],
    marks: &[char],
    mut mix: impl FnMut(&K, char) -> Option<K>,
) -> Option<Vec<K>> {
    let mut palette = Vec::new();
    let mut mixed: HashMap<(u32, char), u32> = HashMap::new();
    // Most cells are like the one before, and then need no look-up.
    let mut last = None;
    for (index, mark) in indices.iter_mut().zip(marks) {
        let pair = (*index, *mark);
        *index = match last {
            Some((known, place)) if known == pair => place,
            _ => *mixed.entry(pair).or_insert(palette.len() as u32),
        };
        if *index as usize == palette.len() {
            palette.push(mix(&below[pair.0 as usize], *mark)?);
        }
        last = Some((pair, *index));
    }
    Some(palette)
}
