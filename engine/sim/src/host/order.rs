//! Puts mods in the order of loading, or says why there is none.

use super::manifest::Manifest;
use super::{ModError, origin};

/// Keeps the given order, but holds each mod back until all that it needs have gone.
pub(super) fn arrange(mut waiting: Vec<Manifest>) -> Result<Vec<Manifest>, ModError> {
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
            let (id, earlier) = (&later.identity.id, origin(earlier.path.as_deref()));
            return Err(later.error(format!("the id `{id}` is already taken, by {earlier}")));
        }
    }
    Ok(())
}

fn check_needs(needy: &Manifest, all: &[Manifest]) -> Result<(), ModError> {
    for need in &needy.identity.needs {
        let why = match find(&need.id, all) {
            Some(found) if need.accepts(&found.identity.version) => continue,
            Some(found) => {
                format!(
                    "but the one that is loaded, from {}, is {}",
                    origin(found.path.as_deref()),
                    found.identity.version
                )
            }
            None => "which is not loaded; once it is installed, name it in game.toml's `mods` or with --mod"
                .into(),
        };
        return Err(needy.error(format!("mod `{}` needs `{need}`, {why}", needy.identity.id)));
    }
    Ok(())
}

/// Each of `stuck` waits for another of them, so following that from any one leads into a circle.
fn circle(stuck: &[Manifest]) -> ModError {
    let walk = |from| std::iter::successors(Some(from), |at: &&Manifest| awaited_by(at, stuck));
    let inside = walk(&stuck[0]).nth(stuck.len()).unwrap_or(&stuck[0]);
    let id = &inside.identity.id;
    let others = walk(inside).skip(1).map(|next| &next.identity.id).take_while(|next| *next != id);
    let round: Vec<String> = others.chain([id]).map(|next| format!("`{next}`")).collect();
    inside.error(format!("mods need one another in a circle: `{id}` needs {}", round.join(", which needs ")))
}
