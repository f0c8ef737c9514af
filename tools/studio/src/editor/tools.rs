//! The tool in hand, and what each tool works with.

use std::sync::Arc;

use egui::Key;

use super::{Editor, Tab};
use crate::room::keys::keys;
use crate::room::prefab::Prefab;
use crate::room::rooms;
use crate::room::turn::Turn;
use crate::text::{Data, Keys};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    #[default]
    Select,
    Brush,
    Rectangle,
    Fill,
    Pick,
    Place,
    Link,
    Line,
    Ellipse,
    Stair,
    Build,
    Texture,
}

impl Tool {
    /// In the toolbar's order, each with its name, its key and what it does.
    pub(crate) const ALL: [(Self, &str, Key, &str); 12] = [
        (
            Self::Select,
            "Select",
            Key::Num1,
            "Click or drag to select, and drag to move. Shift adds, and a second click takes what lies under",
        ),
        (
            Self::Build,
            "Build",
            Key::B,
            "Drag a wall's face toward you to pull it out, or away to dig. A drag on a floor builds a wall",
        ),
        (
            Self::Texture,
            "Texture",
            Key::T,
            "Click a surface to paint it. Shift paints all its like in that space, and Alt takes its texture",
        ),
        (Self::Brush, "Paint", Key::Num2, "Paint cells with the brush"),
        (Self::Rectangle, "Rectangle", Key::Num3, "Paint a rectangle with the brush"),
        (Self::Fill, "Fill", Key::Num4, "Paint all the like cells that touch"),
        (Self::Line, "Line", Key::Num8, "Draw a wall at any angle"),
        (Self::Ellipse, "Ellipse", Key::Num9, "Draw a round wall"),
        (
            Self::Stair,
            "Stair",
            Key::Num0,
            "Drag from where one stands to where one arrives: a higher floor, or else the storey above",
        ),
        (Self::Pick, "Pick", Key::Num5, "Take a cell as the brush"),
        (Self::Place, "Place", Key::Num6, "Place what was chosen in the content browser"),
        (
            Self::Link,
            "Link",
            Key::Num7,
            "Drag from a switch to the door or the light that it works, or from an entity to the one that it is attached to",
        ),
    ];

    /// Whether it uses the brush.
    pub(crate) fn paints(self) -> bool {
        matches!(self, Self::Brush | Self::Rectangle | Self::Fill | Self::Line | Self::Ellipse)
    }
}

/// What the Place tool places.
#[derive(Clone, Debug, Default)]
pub(crate) enum Placing {
    #[default]
    Light,
    Particles,
    Spawn,
    Mark,
    /// Its keys, but for its place.
    Entity(Keys),
    /// With its name.
    Prefab(String, Arc<Prefab>),
}

impl PartialEq for Placing {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Entity(own), Self::Entity(other)) => own == other,
            (Self::Prefab(own, _), Self::Prefab(other, _)) => own == other,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Tools {
    pub(crate) tool: Tool,
    pub(crate) brush: Keys,
    /// Whether the brush adds its keys to a cell's own, and does not replace them.
    pub(crate) adds: bool,
    /// Whether a rectangle is only its outline, with a room inside.
    pub(crate) hollow: bool,
    /// Of the walls of lines and ellipses, in cells.
    pub(crate) thickness: f64,
    pub(crate) texture: String,
    pub(crate) placing: Placing,
    pub(crate) turn: Turn,
    /// Whether selected cells are moved, copied and deleted with the storeys over them.
    pub(crate) upward: bool,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            tool: Tool::Select,
            brush: keys([("wall", Data::Flag(true))]),
            adds: false,
            hollow: false,
            thickness: 0.25,
            texture: "plaster".into(),
            placing: Placing::Light,
            turn: Turn::default(),
            upward: false,
        }
    }
}

impl Editor {
    /// Where a new portal leads.
    pub(crate) fn other_room(&self) -> Data {
        let other = self.document.rooms().into_iter().find(|room| *room != self.room);
        Data::Text(rooms::id(other.as_ref().unwrap_or(&self.room)))
    }

    pub(crate) fn take_brush(&mut self, brush: Keys, adds: bool) {
        let is_drawing = matches!(self.tools.tool, Tool::Line | Tool::Ellipse);
        if !self.tools.tool.paints() || is_drawing && brush.contains_key("shape") {
            self.tools.tool = Tool::Brush;
        }
        self.tools.brush = brush;
        self.tools.adds = adds;
        self.wanted_tab = Some(Tab::Brush);
    }

    pub(crate) fn take_to_place(&mut self, placing: Placing) {
        self.tools.tool = Tool::Place;
        if self.tools.placing != placing {
            self.tools.turn = Turn::default();
        }
        self.tools.placing = placing;
    }

    pub(crate) fn take_prefab(&mut self, name: &str, prefab: Prefab) {
        self.take_to_place(Placing::Prefab(name.into(), Arc::new(prefab)));
    }
}
