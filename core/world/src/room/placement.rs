//! An entity as a room places it.

use gameplay_api::{Angle, Fixed, Number, Vec3};

use crate::{Located, Look, Name, Span, Var, Wiring};

/// An entity as a room places it.
#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    /// Where it was placed in the file.
    pub span: Span,
    /// What it is.
    pub kind: Name,
    /// What links and actions call it.
    pub name: Option<Name>,
    /// What players call it.
    pub title: Option<Located<String>>,
    /// Its place from west to east.
    pub x: Fixed,
    /// Its place from north to south.
    pub y: Fixed,
    /// The storey that it is placed on. The ground is 0.
    pub storey: usize,
    /// The height of its feet, from zero. Left out, it stands on its storey's floor.
    pub z: Option<Fixed>,
    /// The way that it looks.
    pub facing: Angle,
    /// Its size, against its kind's. More than zero.
    pub scale: Fixed,
    /// Above 0, in place of its kind's.
    pub health: Option<Number>,
    /// A sprite in place of its kind's.
    pub sprite: Option<Name>,
    /// How it is drawn, in place of its kind's way.
    pub look: Option<Look>,
    /// Whether it casts a shadow, whatever its kind does.
    pub shadow: Option<bool>,
    /// The name of the entity that it is attached to.
    pub link: Option<Name>,
    /// Which key it is, if it is one.
    pub key: Option<Name>,
    /// Values for its script's variables, in the script's units.
    pub vars: Vec<Var>,
    /// What it does when its script says `act`.
    pub wiring: Wiring,
}

impl Placement {
    pub(super) fn new(kind: Name, at: Vec3, span: Span) -> Self {
        Self {
            span,
            kind,
            name: None,
            title: None,
            x: at.x,
            y: at.y,
            storey: 0,
            z: None,
            facing: Angle::EAST,
            scale: Fixed::ONE,
            health: None,
            sprite: None,
            look: None,
            shadow: None,
            link: None,
            key: None,
            vars: Vec::new(),
            wiring: Wiring::default(),
        }
    }
}
