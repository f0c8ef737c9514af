//! Puts a thing or a prefab where the pointer is.

use super::pointer::Pointer;
use super::tools::Placing;
use super::{Editor, Selection, Shown};
use crate::room::keys::keys;
use crate::room::prefab::{Prefab, Stamp};
use crate::room::solids::{Facing, Part};
use crate::room::things;
use crate::room::{Cell, Point, SIDES, in_parts, shapes};
use crate::text::{Address, Data, Keys};

/// How far from a wall something hangs on it, and stands before it; and how far under a ceiling a light is. In cells.
const ON_A_WALL: f64 = 0.1;
const BEFORE_A_WALL: f64 = 0.3;
const UNDER_A_CEILING: f64 = 0.15;
/// Heights are written in so many parts of a cell.
const PARTS: f64 = 100.0;
/// The kinds that hang where they are put, and don't stand on the floor below that.
const HANGING_KINDS: [&str; 2] = ["prop", "switch"];

/// Where something would go.
struct Spot {
    at: Point,
    storey: usize,
    /// From the storey's floor, unless it is simply on the ground.
    z: Option<f64>,
    /// Away from the wall that was pointed at.
    facing: Option<&'static str>,
}

/// `height` is that of what hangs. What has none stands on the floor.
fn spot(room: &Shown, pointer: &Pointer, height: Option<f64>) -> Option<Spot> {
    let hit = pointer.hit?;
    let surface = hit.surface;
    let mut at = pointer.snapped([hit.at[0], hit.at[1]], room.sheet.area().size());
    let z = match surface.facing {
        Facing::Side(_) => {
            let gap = if height.is_some() { ON_A_WALL } else { BEFORE_A_WALL };
            for (axis, step) in surface.outward().into_iter().enumerate().filter(|(_, step)| *step != 0) {
                at[axis] = in_parts(hit.at[axis] + f64::from(step) * gap, PARTS);
            }
            height.map(|height| (hit.at[2] - height / 2.0).max(room.ground(at, surface.storey)))
        }
        Facing::Down => height.map(|height| hit.at[2] - height.max(UNDER_A_CEILING)),
        Facing::Up if matches!(surface.part, Part::Shape(_)) && !pointer.is_on_grid() => {
            // A table top is small, so the place is not rounded off it.
            at = [0, 1].map(|axis| in_parts(hit.at[axis], PARTS));
            Some(hit.at[2]).filter(|top| {
                height != Some(0.0) && (top - room.ground(at, surface.storey)).abs() > 1.0 / PARTS
            })
        }
        Facing::Up => None,
    };
    Some(Spot {
        at,
        storey: surface.storey,
        z: z.map(|z| in_parts(z - room.sheet.level(surface.storey), PARTS)),
        facing: if let Facing::Side(side) = surface.facing { Some(SIDES[side].0) } else { None },
    })
}

impl Editor {
    /// The height of an entity that hangs on a wall or from a ceiling.
    fn hanging_height(&self, entity: &Keys) -> Option<f64> {
        let kind = entity.get("kind")?.text().filter(|kind| HANGING_KINDS.contains(kind))?;
        Some(self.preview.sprite(kind, entity.get("sprite").and_then(Data::text))?.extent[1])
    }

    /// Where a prefab would be stamped. The pointer has its middle.
    pub(crate) fn stamp_at(&self, room: &Shown, pointer: &Pointer, prefab: &Prefab) -> Option<Stamp> {
        let turn = self.tools.turn;
        if let [only] = &prefab.sheet.things[..]
            && !prefab.has_cells()
        {
            let spot = spot(room, pointer, only.data.keys().and_then(|keys| self.hanging_height(keys)))?;
            let own = turn.point(only.at, prefab.sheet.area().size());
            return Some(Stamp {
                corner: [0, 1].map(|axis| spot.at[axis] - own[axis]),
                storey: spot.storey,
                turn,
                z: spot.z,
            });
        }
        let surface = pointer.surface()?;
        // A window or a door goes into the wall that is pointed at, and furniture before it.
        let cell @ [x, y] = if prefab.goes_in_walls() { surface.cell } else { surface.front() };
        let cells = room.sheet.on(surface.storey);
        let is_built = |cell: Cell| cells.get(cell).is_none_or(shapes::has_material);
        let runs_east = is_built([x - 1, y]) && is_built([x + 1, y]);
        let lies_across = prefab.goes_in_walls() && runs_east == turn.quarters.is_multiple_of(2);
        let turn = if lies_across { turn.turned() } else { turn };
        let size = prefab.size(turn);
        let corner = [0, 1].map(|axis| f64::from(cell[axis] - (size[axis] - 1) / 2));
        Some(Stamp { corner, storey: surface.storey, turn, z: None })
    }

    pub(super) fn place(&mut self, room: &Shown, pointer: &Pointer) {
        let placing = self.tools.placing.clone();
        let height = match &placing {
            Placing::Prefab(_, prefab) => {
                let stamp = self.stamp_at(room, pointer, prefab);
                return stamp.into_iter().for_each(|stamp| self.stamp("stamp", prefab, stamp));
            }
            Placing::Light | Placing::Particles => Some(0.0),
            Placing::Entity(entity) => self.hanging_height(entity),
            Placing::Spawn | Placing::Mark => None,
        };
        let Some(spot) = spot(room, pointer, height) else { return };
        let mut table = keys([("at", spot.at.into())]);
        table.extend(spot.z.map(|z| ("z".into(), z.into())));
        table.extend((spot.storey > 0).then(|| ("storey".into(), (spot.storey as f64).into())));
        let cutscene =
            self.selection.only().filter(|item| item.name(0) == "cutscene").map(|item| item.start(2));
        let placed = self.edit_room("place", None, |toml| match placing {
            Placing::Light => {
                table.insert("color".into(), "#ffc080".into());
                toml.push(&Address::of("light"), &Data::Table(table))
            }
            Placing::Entity(entity) => {
                table.extend(spot.facing.map(|side| ("facing".into(), side.into())));
                table.extend(entity);
                toml.push(&Address::of("entity"), &Data::Table(table))
            }
            Placing::Spawn => things::add_named(toml, "spawn", "entry", &Data::Table(table)),
            Placing::Mark => things::add_mark(toml, cutscene.as_ref(), &table),
            Placing::Particles | Placing::Prefab(..) => {
                toml.push(&Address::of("particles"), &Data::Table(table))
            }
        });
        placed.into_iter().for_each(|address| self.select(Selection::item(address)));
    }
}
