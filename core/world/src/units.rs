//! Converts between what people write (cells, degrees) and what the simulation counts in.

use gameplay_api::{Angle, Fixed, Number};

/// How many ticks the simulation runs in a second.
pub const TICKS_PER_SECOND: f64 = 60.0;
const STEPS_PER_DEGREE: f64 = 65_536.0 / 360.0;

/// The length nearest to so many cells.
pub fn from_cells(cells: f64) -> Fixed {
    Fixed((cells * f64::from(Fixed::CELL.0)).round() as i32)
}

/// The height nearest to so many cells, of those that a scene's floors and ceilings can have.
pub(crate) fn level(cells: f64) -> Fixed {
    let steps = f64::from(embercast_scene::Cell::HEIGHT_STEPS);
    from_cells((cells * steps).round() / steps)
}

/// A length, in cells.
pub fn to_cells(length: Fixed) -> f64 {
    f64::from(length.0) / f64::from(Fixed::CELL.0)
}

/// A [`level`] in cells, as it was most likely written: 0.2, and not the 0.2001953125 that this became.
pub(crate) fn as_written(height: Fixed) -> f64 {
    let rounded = |parts: f64| (to_cells(height) * parts).round() / parts;
    [10.0, 100.0].map(rounded).into_iter().find(|cells| level(*cells) == height).unwrap_or(rounded(1000.0))
}

/// The fixed-point number nearest to a plain one.
pub fn from_number(number: f64) -> Fixed {
    Fixed((number * f64::from(Fixed::ONE.0)).round() as i32)
}

/// The script's number that is nearest to a plain one.
pub fn to_script_number(number: f64) -> Number {
    Number((number * f64::from(Fixed::ONE.0)).round() as i64)
}

/// A script's number, as a plain one.
pub fn from_script_number(number: Number) -> f64 {
    number.0 as f64 / f64::from(Fixed::ONE.0)
}

/// A fixed-point number, as a plain one.
pub fn to_number(number: Fixed) -> f64 {
    f64::from(number.0) / f64::from(Fixed::ONE.0)
}

/// The direction nearest to so many degrees clockwise from east.
pub fn from_degrees(degrees: f64) -> Angle {
    Angle((degrees.rem_euclid(360.0) * STEPS_PER_DEGREE).round() as u32 as u16)
}

/// A direction, in degrees from 0 up to 360.
pub fn to_degrees(angle: Angle) -> f64 {
    f64::from(angle.0) * 360.0 / 65_536.0
}

/// Some text is no direction. It says what may have been meant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownDirection(String);

/// Reads a compass word such as `North-East` or `NE`, or a number of degrees.
pub fn direction(text: &str) -> Result<Angle, UnknownDirection> {
    const WORDS: [&str; 8] =
        ["east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast"];
    if let Some(degrees) = text.trim().trim_end_matches('°').parse::<f64>().ok().filter(|it| it.is_finite())
    {
        return Ok(from_degrees(degrees));
    }
    let word = text.to_lowercase().replace(['-', '_', ' '], "");
    let place = |words: [&str; 8]| words.iter().position(|known| *known == word);
    match place(WORDS).or(place(["e", "se", "s", "sw", "w", "nw", "n", "ne"])) {
        Some(eighths) => Ok(from_degrees(eighths as f64 * 45.0)),
        None => Err(UnknownDirection(crate::unknown("direction", text, WORDS))),
    }
}
