//! Works out which definition each kind or tile type inherits from.

use std::collections::BTreeMap;

use embercast_world::limits;

use super::{Checker, Site, bare};
use crate::parse::{Definition, Member, Word};

/// The most others that a kind or a tile may inherit from. Extensions under one name count as one.
const INHERITANCE_LIMIT: usize = 16;
const MIB: usize = 1 << 20;

/// A definition's members and those that it inherits, the oldest parent's first.
pub(super) type Lineage<'a> = Vec<(Site<'a>, &'a Definition)>;

/// The places of the definitions of each name, in the order of loading.
type Namesakes<'a> = BTreeMap<&'a str, Vec<usize>>;

pub(super) fn members<'a>(lineage: &Lineage<'a>) -> impl Iterator<Item = (Site<'a>, &'a Member)> {
    lineage.iter().flat_map(|&(site, definition)| definition.members.iter().map(move |member| (site, member)))
}

/// Whether the player may be of this kind.
pub(super) fn is_hero(lineage: &Lineage) -> bool {
    lineage.iter().any(|(_, definition)| *definition.name == crate::HERO)
}

/// A definition's place, and then those of its parents, unless they pass the limit, as they do in a circle.
fn ancestry(index: usize, all: &Lineage, parents: &[Option<usize>]) -> Option<Vec<usize>> {
    let mut line = vec![index];
    let mut inherited = 0;
    let mut child = index;
    while let Some(parent) = parents.get(child).copied().flatten() {
        let extends = parent < child && *all[parent].1.name == *all[child].1.name;
        inherited += usize::from(!extends);
        if inherited > INHERITANCE_LIMIT {
            return None;
        }
        line.push(parent);
        child = parent;
    }
    Some(line)
}

impl Checker<'_> {
    /// The names of some definitions, and each one's line of parents, unless those are too much to check.
    pub(super) fn lineages<'s>(
        &mut self,
        what: &str,
        all: &Lineage<'s>,
    ) -> Option<(BTreeMap<String, usize>, Vec<Lineage<'s>>)> {
        let (names, namesakes) = self.name_definitions(what, all);
        let mut parents = Vec::new();
        for (_, definition) in all {
            let written = definition.parent.as_ref();
            parents.push(written.and_then(|written| self.parent(what, all, &namesakes, &parents, written)));
        }

        let mut lineages = Vec::new();
        let mut written_out = 0;
        for (index, &(site, definition)) in all.iter().enumerate() {
            let line = ancestry(index, all, &parents).unwrap_or_else(|| {
                let message = format!("this inherits from itself, or from over {INHERITANCE_LIMIT} others");
                self.complain(site, &definition.name.span, message);
                vec![index]
            });
            written_out += line.iter().map(|at| all[*at].1.length).sum::<usize>();
            if written_out > limits::INHERITED_BYTES {
                let limit = limits::INHERITED_BYTES / MIB;
                let message = format!(
                    "with all that they inherit, the {what}s up to here pass the limit of {limit} MiB"
                );
                return self.refuse(site, &definition.name.span, message);
            }
            lineages.push(line.into_iter().rev().map(|at| all[at]).collect());
        }
        Some((names, lineages))
    }

    /// Each definition's place by its name, with its mod's and without.
    fn name_definitions<'s>(
        &mut self,
        what: &str,
        all: &Lineage<'s>,
    ) -> (BTreeMap<String, usize>, Namesakes<'s>) {
        let mut names = BTreeMap::new();
        let mut namesakes = Namesakes::new();
        for (index, &(site, Definition { name, .. })) in all.iter().enumerate() {
            let same = namesakes.entry(name).or_default();
            if let Some((earlier, first)) = same.last().map(|at| all[*at])
                && earlier.owner == site.owner
            {
                let file = earlier.source.path().display();
                let line = earlier.source.line_of(first.name.span.start);
                let message = format!("{what} `{}` is already defined, in {file} at line {line}", name.value);
                self.complain(site, &name.span, message);
                continue;
            }
            same.push(index);
            let qualified = site.owner.map(|owner| format!("{}:{}", self.catalog.mods[owner].id, name.value));
            for name in qualified.into_iter().chain([name.value.clone()]) {
                self.name(&name);
                names.insert(name, index);
            }
        }
        (names, namesakes)
    }

    /// The parent of the first definition that is not yet among `parents`.
    ///
    /// A bare name means the definition that is in force at that point of the load order, even that of a mod which
    /// the child's does not need, so that extensions add up.
    fn parent(
        &mut self,
        what: &str,
        all: &Lineage,
        namesakes: &Namesakes,
        parents: &[Option<usize>],
        written: &Word,
    ) -> Option<usize> {
        let child = parents.len();
        let (site, definition) = all[child];
        let others = namesakes.get(bare(written)).into_iter().flatten().copied().filter(|at| *at != child);
        let is_seen = |at: usize| self.reaches(site, written, all[at].0.owner);
        let Some(seen) = others.clone().rfind(|at| is_seen(*at)) else {
            let owner = others.clone().find_map(|at| all[at].0.owner);
            return self.missing(site, what, written, owner, namesakes.keys().copied());
        };
        if bare(written) != written.value {
            return Some(seen);
        }
        // Two mods may each have a `rat` of their own, and the children of one have nothing to do with the other.
        let is_related = |at: usize| {
            let line = ancestry(at, all, parents).unwrap_or_default();
            line.into_iter().any(|above| *all[above].1.name == written.value && is_seen(above))
        };
        let extends = *definition.name == written.value;
        others.filter(|at| (seen..child).contains(at)).rfind(|at| extends || is_related(*at)).or(Some(seen))
    }
}
