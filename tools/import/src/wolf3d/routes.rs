//! Where each way out of a map leads, as it does in the games.

use super::files::Edition;

/// Maps in each of Wolfenstein 3D's episodes. The last is the secret one.
const EPISODE: usize = 10;
/// For each episode, the floor from 0 that its secret map's exit leads back to.
const RETURNS: [usize; 6] = [1, 1, 7, 3, 5, 3];
/// The slots of Spear of Destiny's maps that have a secret exit, and of the maps that those lead to.
const SPEAR_SECRETS: [(usize, usize); 2] = [(3, 18), (11, 19)];
/// The slot of the map that taking the spear leads to.
const SPEAR_FINALE: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Exit,
    SecretExit,
    EndOfEpisode,
    Spear,
}

pub(super) struct Routes {
    pub(super) edition: Edition,
    /// The slots that have a room, in order.
    pub(super) slots: Vec<usize>,
}

impl Routes {
    /// The slot that a way out of `from` leads to, or `None` if it wins the game.
    pub(super) fn leads_to(&self, from: usize, way: Way) -> Option<usize> {
        let episode = from / EPISODE;
        let floor = from % EPISODE;
        let exactly = |slot: usize| Some(slot).filter(|slot| *slot != from && self.slots.contains(slot));
        let onward = |least: usize| self.slots.iter().copied().find(|slot| *slot >= least);
        let detour = match (self.edition, way) {
            (_, Way::Spear) => return exactly(SPEAR_FINALE),
            (Edition::Spear, Way::EndOfEpisode) => return None,
            (Edition::Wolfenstein, Way::EndOfEpisode) => return onward((episode + 1) * EPISODE),
            (Edition::Wolfenstein, _) if floor == EPISODE - 1 => {
                RETURNS.get(episode).map(|floor| episode * EPISODE + floor)
            }
            (Edition::Wolfenstein, Way::SecretExit) => Some(episode * EPISODE + EPISODE - 1),
            (Edition::Wolfenstein, Way::Exit) => None,
            (Edition::Spear, _) => SPEAR_SECRETS.into_iter().find_map(|(door, secret)| {
                if from == secret {
                    Some(door + 1)
                } else {
                    (from == door && way == Way::SecretExit).then_some(secret)
                }
            }),
        };
        detour.and_then(exactly).or_else(|| onward(from + 1))
    }
}
