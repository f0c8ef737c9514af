//! Pairs the entities that a room's file had with those that it has now.

use std::collections::{BTreeMap, VecDeque};

use embercast_world::Placement;
use gameplay_api::{CellPos, Fixed, Name, Vec3};

use super::format::Placed;
use crate::alignment::Alignment;
use crate::{Stage, digest};

/// An entity with no name that has been moved by less than this, as to a cell beside its own, is still the same one.
const NUDGE: Fixed = Fixed(Fixed::CELL.0 * 3 / 2);
/// In place of a line's digest, where a save of format 1 tells only of its entity.
pub(super) const UNKNOWN_LINE: u64 = 0;
/// How many of a heap in one cell are looked through for the nearest.
const MOST_COMPARED: usize = 64;

/// Pairs of an old thing and a new one, each by its place in its own list. They are found in rounds, the surest first.
pub(super) struct Pairs {
    new_of: Vec<Option<usize>>,
    old_of: Vec<Option<usize>>,
}

impl Pairs {
    pub(super) fn new(old: usize, new: usize) -> Self {
        Self { new_of: vec![None; old], old_of: vec![None; new] }
    }

    pub(super) fn new_of(&self, old: usize) -> Option<usize> {
        *self.new_of.get(old)?
    }

    pub(super) fn old_of(&self, new: usize) -> Option<usize> {
        *self.old_of.get(new)?
    }

    fn join(&mut self, old: usize, new: usize) {
        self.new_of[old] = Some(new);
        self.old_of[new] = Some(old);
    }

    /// Makes a new thing a stranger again.
    pub(super) fn part(&mut self, new: usize) {
        if let Some(old) = self.old_of[new].take() {
            self.new_of[old] = None;
        }
    }

    /// The new things that are still single, by their keys.
    fn singles<K: Ord>(&self, key: impl Fn(usize) -> Option<K>) -> BTreeMap<K, VecDeque<usize>> {
        let mut singles = BTreeMap::<K, VecDeque<usize>>::new();
        for new in (0..self.old_of.len()).filter(|new| self.old_of[*new].is_none()) {
            if let Some(key) = key(new) {
                singles.entry(key).or_default().push_back(new);
            }
        }
        singles
    }

    /// Pairs those that are still single and have the same key, in order.
    pub(super) fn round<K: Ord>(
        &mut self,
        old_key: impl Fn(usize) -> Option<K>,
        new_key: impl Fn(usize) -> Option<K>,
    ) {
        let mut singles = self.singles(new_key);
        for old in 0..self.new_of.len() {
            if self.new_of[old].is_none()
                && let Some(new) = old_key(old).and_then(|key| singles.get_mut(&key)?.pop_front())
            {
                self.join(old, new);
            }
        }
    }

    /// Pairs each old single with the nearest new one that has one of its keys, unless `distance` gives none.
    pub(super) fn nearest_round<K: Ord>(
        &mut self,
        old_keys: impl Fn(usize) -> Vec<K>,
        new_key: impl Fn(usize) -> Option<K>,
        distance: impl Fn(usize, usize) -> Option<Fixed>,
    ) {
        let mut singles = self.singles(&new_key);
        for old in 0..self.new_of.len() {
            if self.new_of[old].is_some() {
                continue;
            }
            let keys = old_keys(old);
            let near = keys
                .iter()
                .filter_map(|key| singles.get(key))
                .flat_map(|heap| heap.iter().take(MOST_COMPARED));
            let Some((_, new)) = near.filter_map(|new| Some((distance(old, *new)?, *new))).min() else {
                continue;
            };
            self.join(old, new);
            if let Some(heap) = new_key(new).and_then(|key| singles.get_mut(&key))
                && let Some(place) = heap.iter().position(|single| *single == new)
            {
                heap.remove(place);
            }
        }
    }
}

/// What a snapshot keeps of an entity's line.
pub(super) fn describe(placement: &Placement) -> Placed {
    Placed {
        kind: placement.kind.value.clone(),
        name: placement.name.as_ref().map_or(Name::NONE, |name| Name::of(name)).0,
        at: [placement.x.0, placement.y.0],
        storey: placement.storey as u8,
        line: digest::line(placement),
    }
}

/// Knows each entity by its name, or else by its kind and its place.
pub(super) fn entities(old: &[Placed], stage: &Stage, alignment: &Alignment) -> Pairs {
    let new: Vec<Placed> = stage.room.entities.iter().map(describe).collect();
    let now = |placed: &Placed| {
        let storey = usize::from(placed.storey);
        Some((alignment.point_on(placed.place(), storey)?.level(), alignment.storey(storey)?))
    };
    let expected: Vec<Option<(Vec3, usize)>> = old.iter().map(now).collect();
    let place = |old: usize| expected[old].map(|(at, storey)| [at.x.0, at.y.0, storey as i32]);
    let written = |placed: &Placed| [placed.at[0], placed.at[1], placed.storey.into()];
    let name = |placed: &Placed| Some(placed.name).filter(|name| *name != Name::NONE.0);

    let mut pairs = Pairs::new(old.len(), new.len());
    pairs.round(|o| Some((old[o].line, place(o)?)), |n| Some((new[n].line, written(&new[n]))));
    pairs.round(|o| Some((name(&old[o])?, place(o)?)), |n| Some((name(&new[n])?, written(&new[n]))));
    pairs.round(|o| Some((name(&old[o])?, &old[o].kind)), |n| Some((name(&new[n])?, &new[n].kind)));
    pairs.round(|o| name(&old[o]), |n| name(&new[n]));
    pairs.round(|o| Some((&old[o].kind, place(o)?)), |n| Some((&new[n].kind, written(&new[n]))));
    // The grid may have moved under entities whose lines were left as they were.
    pairs.round(
        |o| {
            Some((&old[o].kind, [old[o].at[0], old[o].at[1], alignment.storey(old[o].storey.into())? as i32]))
        },
        |n| Some((&new[n].kind, written(&new[n]))),
    );

    let around = |o: usize| -> Vec<_> {
        let cells = expected[o].into_iter().flat_map(|(at, storey)| block_round(at.cell().on(storey)));
        cells.map(|cell| (&old[o].kind, cell)).collect()
    };
    let nudged =
        |o: usize, n: usize| Some((new[n].place() - expected[o]?.0).length()).filter(|by| *by < NUDGE);
    pairs.nearest_round(
        around,
        |n| Some((&new[n].kind, new[n].place().cell().on(new[n].storey.into()))),
        nudged,
    );
    // What is not on its own storey may have gone to another. An entity whose line is not known could not follow it there.
    pairs.nearest_round(
        |o| around(o).into_iter().map(|(kind, cell)| (kind, cell.on(0))).collect(),
        |n| Some((&new[n].kind, new[n].place().cell().on(0))),
        |o, n| nudged(o, n).filter(|_| old[o].line != UNKNOWN_LINE),
    );

    let was_renamed = |o: usize| !stage.rules.program.kind_names.contains_key(&old[o].kind);
    pairs.round(|o| place(o).filter(|_| was_renamed(o)), |n| Some(written(&new[n])));
    pairs
}

/// A cell and the eight round it.
pub(super) fn block_round(middle: CellPos) -> impl Iterator<Item = CellPos> {
    (-1..=1).flat_map(move |dy| (-1..=1).map(move |dx| CellPos { x: middle.x + dx, y: middle.y + dy }))
}
