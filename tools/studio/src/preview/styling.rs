//! Changes a scene so that it is easier to edit: takes away its darkness, or all that is over one storey.

use std::sync::Arc;

use embercast_scene::{
    AS_PAINTED, Art, Cell, Colour, Corner, Fit, Glow, IVec2, Lighting, Matter, ONE, Prism, Scene, Shape,
    Texture, TextureId, UVec3,
};
use embercast_world::{Room, Spaces, units};

use crate::room::solids::CUT_HEIGHT;

/// The colours of a wall where it has been cut, and of what shows in place of a roof.
const CUT: Colour = Colour::hex(0x585c66);
const BEYOND: Colour = Colour::hex(0x14161a);

/// The dark corners stay, since they show the room's shape.
pub(super) fn unlight(scene: &mut Scene) {
    scene.lighting = Lighting::Lit;
    scene.ambient = UVec3::splat(AS_PAINTED);
    scene.bounce = 0;
    scene.corners = ONE / 2;
    scene.fog = None;
    scene.lights.clear();
    scene.moving_lights.clear();
}

/// A sliding door's leaf as a prism. One can look over that, while the door itself ends a ray as a wall does.
fn leaf_of(cell: &Cell, corner: IVec2, cap: TextureId) -> Option<Prism> {
    const NEAR: i32 = ONE / 2 - ONE / 32;
    const FAR: i32 = ONE - NEAR;
    let outline = match cell.shape {
        Shape::DoorEastWest => [[NEAR, 0], [FAR, 0], [FAR, ONE], [NEAR, ONE]],
        Shape::DoorNorthSouth => [[0, NEAR], [ONE, NEAR], [ONE, FAR], [0, FAR]],
        _ => return None,
    };
    let corners =
        outline.map(|at| Corner { at: corner + IVec2::from(at), texture: cell.face, mirrored: false });
    let [bottom, top] = [cell.low, cell.high].map(Cell::length);
    let fit = Fit::Stretched { height: top - bottom };
    Some(Prism { corners: corners.into(), bottom, top, cap, matter: Matter::Solid, fit, casts_shadow: true })
}

/// Keeps a scene's art with the two colours of a cut added, so that a renderer takes them in once.
#[derive(Default)]
pub(super) struct Cutter {
    plain: Arc<Art>,
    marked: Arc<Art>,
}

impl Cutter {
    pub(super) fn cut(&mut self, scene: &mut Scene, room: &Room, storey: usize) {
        let cut = TextureId(scene.art.textures.len() as u16);
        if !Arc::ptr_eq(&self.plain, &scene.art) {
            self.plain = scene.art.clone();
            let mut art = Art::clone(&scene.art);
            art.textures.extend([CUT, BEYOND].map(|colour| Arc::new(Texture::flat(colour))));
            art.glows.insert(cut, Glow::Mask([u8::MAX].into()));
            self.marked = Arc::new(art);
        }
        scene.art = self.marked.clone();
        scene.sky = TextureId(cut.0 + 1);

        let grid = &room.grid;
        let storey = storey.min(grid.storeys() - 1);
        let height = Cell::steps(grid.level(storey) + units::from_cells(CUT_HEIGHT)) as i16;
        let area = scene.size.element_product() as usize;
        scene.cells.truncate((storey + 1) * area);
        let mut leaves = Vec::new();
        let width = scene.size.x as usize;
        for (index, cell) in scene.cells[storey * area..].iter_mut().enumerate() {
            let corner = IVec2::new((index % width) as i32, (index / width) as i32) * ONE;
            if let Some(leaf) = leaf_of(cell, corner, cut) {
                leaves.push(leaf);
                cell.shape = Shape::Open;
            }
            if cell.shape == Shape::Wall {
                *cell = Cell {
                    shape: Shape::Open,
                    low: height,
                    rise: 0,
                    water: Cell::DRY,
                    side: cell.face,
                    floor: cut,
                    ..*cell
                };
            }
            let high = if cell.sky { cell.high.min(height) } else { height };
            cell.sky = true;
            cell.high = high.max(cell.low.saturating_add_unsigned(cell.rise));
        }
        let top = Cell::length(height);
        let lowered = |prism: &Prism| {
            let cap = if prism.top > top { cut } else { prism.cap };
            (prism.bottom < top).then(|| Prism { top: prism.top.min(top), cap, ..prism.clone() })
        };
        scene.prisms = scene.prisms.iter().chain(&leaves).filter_map(lowered).collect();
        scene.moving_prisms = scene.moving_prisms.iter().filter_map(lowered).collect();
        let above = Some(storey + 1).filter(|next| *next < grid.storeys());
        let above = above.map_or(i32::MAX, |next| embercast_scene::length(grid.level(next)));
        scene.sprites.retain(|sprite| sprite.at.z < above);
        scene.decals.retain(|decal| decal.at.z < above);
        scene.lights.retain(|light| light.at.z < above);
        scene.moving_lights.retain(|light| light.at.z < above);
    }
}
