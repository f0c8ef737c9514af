//! Turns and mirrors places, directions, and all the keys that hold one.

use super::things::degrees;
use super::{Cell, Point, SIDES, rounded, shapes};
use crate::text::{Data, Keys};

/// The words for each eighth of a turn, clockwise from east.
const WORDS: [&str; 8] =
    ["east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast"];
/// The stock variables that hold a step or a speed, and the one that holds a width and a depth.
const VECTORS: [&str; 2] = ["path", "flow"];
const SIZE: &str = "size";

/// East and west are first exchanged, if it is mirrored. It then turns clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Turn {
    pub(crate) quarters: u8,
    pub(crate) mirrored: bool,
}

impl Turn {
    pub(crate) fn turned(self) -> Self {
        Self { quarters: (self.quarters + 1) % 4, ..self }
    }

    /// With east and west exchanged as it now lies.
    pub(crate) fn flipped(self) -> Self {
        Self { quarters: (4 - self.quarters) % 4, mirrored: !self.mirrored }
    }

    pub(crate) fn size(self, [width, height]: Cell) -> Cell {
        if self.quarters.is_multiple_of(2) { [width, height] } else { [height, width] }
    }

    /// Where a point of a rectangle comes to, both counted from the north-west corner.
    pub(crate) fn point(self, [mut x, mut y]: Point, size: Cell) -> Point {
        let mut size = size.map(f64::from);
        if self.mirrored {
            x = size[0] - x;
        }
        for _ in 0..self.quarters {
            [x, y] = [size[1] - y, x];
            size.reverse();
        }
        [x, y].map(rounded)
    }

    fn angle(self, degrees: f64) -> f64 {
        let mirrored = if self.mirrored { 180.0 - degrees } else { degrees };
        rounded((mirrored + 90.0 * f64::from(self.quarters)).rem_euclid(360.0))
    }

    fn direction(self, written: &Data) -> Data {
        let Some(angle) = degrees(written).map(|degrees| self.angle(degrees)) else { return written.clone() };
        let eighths = angle / 45.0;
        if eighths.fract() == 0.0 { WORDS[eighths as usize % 8].into() } else { angle.into() }
    }

    /// The keys of a cell, of one of its shapes, or of a thing but for its place. If `faces`, east is written too.
    pub(crate) fn keys(self, own: &Keys, faces: bool) -> Keys {
        if self == Self::default() {
            return own.clone();
        }
        let mut own = own.clone();
        if faces {
            own.entry("facing".into()).or_insert("east".into());
        }
        if own.get("opens").and_then(Data::text) == Some("swing") {
            own.entry("hinge".into()).or_insert("northwest".into());
        }
        for (key, value) in &mut own {
            *value = match key.to_lowercase().as_str() {
                "facing" | "slope" | "hinge" => self.direction(value),
                "shape" => self.outline(value),
                "shapes" => {
                    let shapes = value.items().iter().filter_map(Data::keys);
                    Data::List(shapes.map(|shape| Data::Table(self.keys(shape, false))).collect())
                }
                "faces" => self.faces(value),
                "vars" => self.variables(value),
                _ => continue,
            };
        }
        own
    }

    fn outline(self, written: &Data) -> Data {
        let corners = shapes::corners(&Data::table([("shape", written.clone())]));
        shapes::outline(&corners.into_iter().map(|corner| self.point(corner, [1, 1])).collect::<Vec<_>>())
    }

    fn faces(self, written: &Data) -> Data {
        let face = |(side, texture): (&String, &Data)| {
            let is_side = SIDES.iter().any(|(name, _)| side.eq_ignore_ascii_case(name));
            let turned = is_side.then(|| self.direction(&side.as_str().into()));
            (turned.as_ref().and_then(Data::text).unwrap_or(side).to_owned(), texture.clone())
        };
        Data::Table(written.keys().into_iter().flatten().map(face).collect())
    }

    fn variables(self, written: &Data) -> Data {
        let Data::Table(mut variables) = written.clone() else { return written.clone() };
        for (name, value) in &mut variables {
            let name = name.rsplit('.').next().unwrap_or(name);
            match value {
                Data::Table(_) => *value = self.variables(value),
                Data::List(parts) if name == SIZE || VECTORS.contains(&name) => {
                    if let [Data::Number(x), Data::Number(y), ..] = &mut parts[..] {
                        let turned = self.point([*x, *y], [0, 0]);
                        [*x, *y] = if name == SIZE { turned.map(f64::abs) } else { turned };
                    }
                }
                _ => {}
            }
        }
        Data::Table(variables)
    }
}
