//! How a thing is drawn: as a sprite that is held in some way, or as a box.

use crate::Paint;
use crate::reader::Table;
use crate::schema::things as key;

/// How a kind, or one entity, is drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Look {
    /// Its sprite turns to the eye.
    #[default]
    Turning,
    /// Its sprite stands upright, with its front toward the entity's facing.
    Fixed,
    /// Its sprite lies flat on the nearest wall.
    Wall,
    /// Its sprite lies flat on the floor.
    Floor,
    /// It is a box of its body's size.
    Box {
        /// What covers its four sides.
        side: Paint,
        /// What covers its top and its underside.
        lid: Paint,
    },
}

impl Look {
    /// What rooms and scripts call each.
    pub const WORDS: &[&str] = &["turning", "fixed", "wall", "floor", "box"];

    /// The way of holding a sprite that has this name. A box has none, since it needs textures too.
    pub fn of_sprite(word: &str) -> Option<Self> {
        match word {
            "turning" => Some(Self::Turning),
            "fixed" => Some(Self::Fixed),
            "wall" => Some(Self::Wall),
            "floor" => Some(Self::Floor),
            _ => None,
        }
    }

    /// Reads an entity's `look`, `side` and `lid`.
    pub(super) fn read(keys: &mut Table<'_>) -> Option<Self> {
        let word = key::LOOK.written(keys);
        if word == Some("box") {
            let lid = key::LID.written(keys);
            let side = key::BOX_SIDE.needed(keys, "a box")?.value;
            return Some(Self::Box { lid: lid.map_or(side.clone(), |lid| lid.value), side });
        }
        for texture in [key::BOX_SIDE.written(keys), key::LID.written(keys)].into_iter().flatten() {
            keys.complain(texture.span, "only a box has this texture; add `look = \"box\"`");
        }
        Self::of_sprite(word?)
    }
}
