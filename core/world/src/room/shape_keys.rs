//! The keys that give a wall or glass an outline, heights, and textures for its faces.

use gameplay_api::{Fixed, Vec3};

use super::presets::{shape_corners, shape_names};
use crate::reader::{Item, Table};
use crate::schema::cell as key;
use crate::units::{from_cells, level};
use crate::{Compass, Located, Outline, OutlineError, Paint, Shape, Solid, Span, limits, unknown};

/// The keys of `faces`.
#[derive(Clone, Debug, Default)]
pub(super) struct Faces {
    pub(super) sides: Vec<(Compass, Located<Paint>)>,
    pub(super) top: Option<Located<Paint>>,
}

impl Faces {
    pub(super) fn read(owner: &mut Table<'_>) -> Self {
        let read = |keys: &mut Table<'_>| {
            let sides = Compass::ALL.into_iter().zip(key::SIDE_FACES);
            let sides = sides.filter_map(|(side, key)| Some((side, key.written(keys)?))).collect();
            Some(Self { sides, top: key::TOP_FACE.written(keys) })
        };
        owner.read(key::FACES.name, |item| item.table(read)).unwrap_or_default()
    }

    /// These, and those of `other` that they lack.
    pub(super) fn or(mut self, other: &Self) -> Self {
        for (side, paint) in &other.sides {
            if self.on(*side).is_none() {
                self.sides.push((*side, paint.clone()));
            }
        }
        Self { top: self.top.or_else(|| other.top.clone()), ..self }
    }

    fn on(&self, side: Compass) -> Option<&Located<Paint>> {
        self.sides.iter().find(|(own, _)| *own == side).map(|(_, paint)| paint)
    }

    /// That of the way which a side most nearly faces. One that is half way between two may have either.
    fn facing(&self, normal: Vec3) -> Option<&Located<Paint>> {
        let north_south = if normal.y > Fixed::ZERO { Compass::South } else { Compass::North };
        let east_west = if normal.x > Fixed::ZERO { Compass::East } else { Compass::West };
        let along_y = self.on(north_south).filter(|_| normal.y.abs() >= normal.x.abs());
        along_y.or(self.on(east_west).filter(|_| normal.x.abs() >= normal.y.abs()))
    }
}

/// `shape`, `bottom` and `top`, as they were written.
#[derive(Clone, Debug, Default)]
pub(super) struct Extent {
    outline: Option<Outline>,
    bottom: Option<Fixed>,
    top: Option<Fixed>,
}

impl Extent {
    pub(super) fn read(keys: &mut Table<'_>) -> Self {
        // A mistake in the outline leaves a shape, so that no other complaint follows from it.
        let outline = keys.get(key::SHAPE.name).map(|item| read_outline(item).unwrap_or_else(stand_in));
        Self { outline, bottom: key::BOTTOM.written(keys).map(level), top: key::TOP.written(keys).map(level) }
    }

    /// The first of its keys that was written.
    pub(super) fn first_key(&self) -> Option<&'static str> {
        let written = [
            (self.outline.is_some(), key::SHAPE.name),
            (self.bottom.is_some(), key::BOTTOM.name),
            (self.top.is_some(), key::TOP.name),
        ];
        written.into_iter().find(|(is_written, _)| *is_written).map(|(_, name)| name)
    }

    /// These keys, and those of `other` that they lack.
    pub(super) fn or(self, other: Self) -> Self {
        Self {
            outline: self.outline.or(other.outline),
            bottom: self.bottom.or(other.bottom),
            top: self.top.or(other.top),
        }
    }
}

/// A speck in the cell's corner, which is in nothing's way.
fn stand_in() -> Outline {
    let size = Fixed::ONE;
    let corners = [Vec3::ZERO, Vec3 { x: size, ..Vec3::ZERO }, Vec3 { y: size, ..Vec3::ZERO }];
    Outline::new(&corners).unwrap_or_else(|_| Outline::square())
}

fn read_outline(item: Item<'_>) -> Option<Outline> {
    const CORNERS: &str =
        "a list of corners, such as `[[0, 0], [1, 0], [1, 1]]`, or a name such as \"round_pillar\"";
    let corner = |corner: Item<'_>| match corner.list().collect::<Vec<_>>()[..] {
        [x, y] => Some(Vec3::new(from_cells(x.any_number()?), from_cells(y.any_number()?), Fixed::ZERO)),
        _ if corner.raw().is_table() => corner.expected(&format!("{CORNERS}; several go in `shapes`")),
        _ => corner.expected(CORNERS),
    };
    let corners = match item.raw().as_str() {
        Some(_) => {
            let name = item.name()?;
            shape_corners(&name).or_else(|| item.refuse(unknown("shape", &name, shape_names())))?
        }
        None => item.list().map(corner).collect::<Option<_>>()?,
    };
    match Outline::new(&corners) {
        Ok(outline) => Some(outline),
        Err(error @ OutlineError::LeavesCell(number)) => item.list().nth(number)?.refuse(error.to_string()),
        Err(error) => item.refuse(error.to_string()),
    }
}

/// What a shape is made of.
#[derive(Clone, Debug)]
pub(super) struct Material {
    pub(super) paint: Located<Paint>,
    pub(super) is_glass: bool,
}

/// The keys of one shape.
#[derive(Clone, Debug)]
pub(super) struct ShapeKeys {
    pub(super) span: Span,
    /// With none, it is of the room's plain wall.
    pub(super) material: Option<Material>,
    pub(super) extent: Extent,
    pub(super) faces: Faces,
}

impl ShapeKeys {
    /// Reads `shapes`.
    pub(super) fn read_list(owner: &mut Table<'_>) -> Vec<Self> {
        let Some(list) = owner.get(key::SHAPES.name) else { return Vec::new() };
        if let Some(extra) = list.list().nth(limits::CELL_SHAPES) {
            extra.refuse::<()>(format!("this is over the limit of {} shapes in a cell", limits::CELL_SHAPES));
            return Vec::new();
        }
        let read = |item: Item<'_>| {
            match item.raw().is_table() {
            true => item.table(Self::read),
            false => item.expected(
                "a list of tables, such as `[{ shape = \"round_pillar\" }, { top = 0.3 }]`; one outline goes in `shape`",
            ),
        }
        };
        list.list().filter_map(read).collect()
    }

    fn read(keys: &mut Table<'_>) -> Option<Self> {
        let wall = key::SHAPE_WALL.written(keys).map(|paint| Material { paint, is_glass: false });
        let glass = key::SHAPE_GLASS.written(keys).map(|paint| Material { paint, is_glass: true });
        if wall.is_some() && glass.is_some() {
            keys.complain(keys.span(), "a shape can be only one of `wall` and `glass`");
        }
        Some(Self {
            span: keys.span(),
            material: wall.or(glass),
            extent: Extent::read(keys),
            faces: Faces::read(keys),
        })
    }

    /// The shape on a storey at this level. What it lacks is `usual`, and has the cell's `faces`.
    pub(super) fn shape(&self, usual: &Material, faces: &Faces, level: Fixed) -> Shape {
        let Material { paint, is_glass } = self.material.as_ref().unwrap_or(usual);
        let faces = self.faces.clone().or(faces);
        let outline = self.extent.outline.clone().unwrap_or_else(Outline::square);
        Shape {
            span: self.span.clone(),
            sides: outline
                .normals()
                .map(|(_, normal)| faces.facing(normal).unwrap_or(paint).clone())
                .collect(),
            cap: faces.top.as_ref().unwrap_or(paint).clone(),
            solid: Solid {
                outline,
                bottom: self.extent.bottom.map(|height| height + level),
                top: self.extent.top.map(|height| height + level),
                is_glass: *is_glass,
            },
        }
    }
}
