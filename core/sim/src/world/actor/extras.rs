//! What few entities have: attachments, and a line to show. The others pay one pointer for it.

use gameplay_api::{Entity, Vec3};

use super::Actor;

/// An entity gets these when it first needs one, and keeps them.
#[derive(Clone, Debug, Default)]
pub(super) struct Extras {
    carrier_was: Vec3,
    followers: Vec<Entity>,
    link: Option<(String, Vec3)>,
}

impl Actor {
    /// Where the entity that it is attached to was at this one's last turn.
    #[inline]
    pub(crate) fn carrier_was(&self) -> Vec3 {
        self.extras.as_ref().map_or(Vec3::ZERO, |extras| extras.carrier_was)
    }

    #[inline]
    pub(crate) fn set_carrier_was(&mut self, at: Vec3) {
        if at != self.carrier_was() {
            self.extras.get_or_insert_default().carrier_was = at;
        }
    }

    /// Those attached to it, in order.
    #[inline]
    pub(crate) fn followers(&self) -> &[Entity] {
        self.extras.as_ref().map_or(&[], |extras| &extras.followers)
    }

    pub(crate) fn add_follower(&mut self, follower: Entity) {
        let followers = &mut self.extras.get_or_insert_default().followers;
        followers.insert(followers.partition_point(|other| *other < follower), follower);
    }

    pub(crate) fn remove_follower(&mut self, follower: Entity) {
        if let Some(extras) = &mut self.extras {
            extras.followers.retain(|other| *other != follower);
        }
    }

    /// The sprite and the far end of the line that it shows.
    pub(crate) fn link(&self) -> Option<&(String, Vec3)> {
        self.extras.as_ref()?.link.as_ref()
    }

    #[inline]
    pub(crate) fn set_link(&mut self, link: Option<(String, Vec3)>) {
        if link.is_some() || self.extras.is_some() {
            self.extras.get_or_insert_default().link = link;
        }
    }
}
