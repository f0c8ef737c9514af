//! Puts mods in the order of loading, or says why there is none.

use crate::error::{Cause, ModError, origin};
use crate::manifest::Manifest;

/// Keeps the given order, but holds each mod back until all that it needs have gone.
pub(crate) fn arrange(mut waiting: Vec<Manifest>) -> Result<Vec<Manifest>, ModError> {
    check_ids(&waiting)?;
    waiting.iter().try_for_each(|needy| check_needs(needy, &waiting))?;
    let mut arranged = Vec::new();
    while !waiting.is_empty() {
        let ready = waiting.iter().position(|next| awaited_by(next, &waiting).is_none());
        arranged.push(waiting.remove(ready.ok_or_else(|| circle(&waiting))?));
    }
    Ok(arranged)
}

fn find<'a>(id: &str, among: &'a [Manifest]) -> Option<&'a Manifest> {
    among.iter().find(|other| other.identity.id == id)
}

fn awaited_by<'a>(needy: &Manifest, waiting: &'a [Manifest]) -> Option<&'a Manifest> {
    needy.identity.needs.iter().find_map(|need| find(&need.id, waiting))
}

fn check_ids(all: &[Manifest]) -> Result<(), ModError> {
    for (place, later) in all.iter().enumerate() {
        if let Some(earlier) = find(&later.identity.id, &all[..place]) {
            let by = origin(earlier.path.as_deref());
            return Err(later.error(Cause::IdTaken { id: later.identity.id.clone(), by }));
        }
    }
    Ok(())
}

fn check_needs(needy: &Manifest, all: &[Manifest]) -> Result<(), ModError> {
    for need in &needy.identity.needs {
        let id = needy.identity.id.clone();
        let Some(found) = find(&need.id, all) else {
            return Err(needy.error(Cause::NeedMissing { id, need: need.clone() }));
        };
        if !need.accepts(&found.identity.version) {
            let from = origin(found.path.as_deref());
            let version = found.identity.version.clone();
            return Err(needy.error(Cause::OtherVersion { id, need: need.clone(), from, version }));
        }
    }
    Ok(())
}

/// Each of `stuck` waits for another of them, so following that from any one leads into a circle.
fn circle(stuck: &[Manifest]) -> ModError {
    let walk = |from| std::iter::successors(Some(from), |at: &&Manifest| awaited_by(at, stuck));
    let inside = walk(&stuck[0]).nth(stuck.len()).unwrap_or(&stuck[0]);
    let id = &inside.identity.id;
    let others = walk(inside).skip(1).map(|next| &next.identity.id).take_while(|next| *next != id);
    inside.error(Cause::Circle { id: id.clone(), needs: others.chain([id]).cloned().collect() })
}
