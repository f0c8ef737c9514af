//! Which screens scripts and libraries have open.

use std::hash::{Hash, Hasher};

use embercast_screens::{Screens, VALUES};
use gameplay_api::{Name, Value};
use serde::{Deserialize, Serialize};

use super::Play;
use crate::fault::Outcome;

/// From the bottom up. They are kept by name, so that a save outlives changes to their files.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct OpenScreens {
    names: Vec<String>,
    /// Whether one of them pauses the game.
    #[serde(skip)]
    pauses: bool,
    /// Those that have closed, and whose `on_close` is still to run.
    #[serde(skip)]
    closed: Vec<Name>,
}

/// With none open it adds nothing, so a game that opens no screen has the hashes that it would have without any.
impl Hash for OpenScreens {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.names.iter().for_each(|name| name.hash(hasher));
    }
}

impl OpenScreens {
    pub(crate) fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    #[inline]
    pub(crate) fn pauses(&self) -> bool {
        self.pauses
    }

    #[inline]
    pub(crate) fn has_closed(&self) -> bool {
        !self.closed.is_empty()
    }

    pub(crate) fn names(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    pub(crate) fn has(&self, screen: Name) -> bool {
        self.names().any(|name| Name::of(name) == screen)
    }

    /// Drops those that are gone from a game's screens, and looks again at which pause.
    pub(crate) fn follow(&mut self, screens: &Screens) {
        self.names.retain(|name| screens.named(name).is_some());
        self.pauses = self.names.iter().filter_map(|name| screens.named(name)).any(|screen| screen.pauses);
    }

    /// Those that go with the player into another room: all that leave him the controls.
    pub(crate) fn lasting(&self, screens: &Screens) -> Self {
        let lasts = |name: &&String| screens.named(name).is_some_and(|screen| !screen.takes_controls());
        Self { names: self.names.iter().filter(lasts).cloned().collect(), ..Self::default() }
    }
}

impl Play<'_> {
    /// One that is open already comes to the top.
    pub(crate) fn open_screen(&mut self, name: Name) {
        let screens = &self.rules.screens;
        let Some(screen) = screens.get(name) else { return };
        let open = &mut self.sequences.screens;
        open.names.retain(|other| *other != screen.name);
        open.names.push(screen.name.clone());
        open.follow(screens);
        self.tell(self.world.player, |_| format!("opens the screen `{}`", screen.name));
    }

    /// With no name, it closes the top one. Its `on_close` runs at the end of the tick.
    pub(crate) fn close_screen(&mut self, name: Name) {
        let screens = &self.rules.screens;
        let open = &mut self.sequences.screens;
        let takes_controls =
            |name: &String| screens.named(name).is_some_and(|screen| screen.takes_controls());
        let place = match name {
            Name::NONE => open.names.iter().rposition(takes_controls).or(open.names.len().checked_sub(1)),
            _ => open.names.iter().position(|other| Name::of(other) == name),
        };
        let Some(closed) = place.map(|place| open.names.remove(place)) else { return };
        open.follow(screens);
        if !open.closed.contains(&Name::of(&closed)) {
            open.closed.push(Name::of(&closed));
        }
        self.tell(self.world.player, |_| format!("closes the screen `{closed}`"));
    }

    /// Closes those that take the controls. The rest go with the player into the next room.
    pub(crate) fn close_screens_on_leaving(&mut self) -> Outcome {
        let screens = &self.rules.screens;
        let takes_controls = |name: &Name| screens.get(*name).is_some_and(|screen| screen.takes_controls());
        let closing: Vec<Name> =
            self.sequences.screens.names().rev().map(Name::of).filter(takes_controls).collect();
        closing.into_iter().for_each(|name| self.close_screen(name));
        self.finish_closing()
    }

    /// Runs the `on_close` of each screen that has closed in this tick, once, whatever those open and close.
    pub(crate) fn finish_closing(&mut self) -> Outcome {
        let locals: Vec<Value> = VALUES.iter().map(|(_, ty)| ty.zero()).collect();
        let mut done = Ok(());
        let mut next = 0;
        while let Some(name) = self.sequences.screens.closed.get(next).filter(|_| done.is_ok()) {
            if let Some(actions) = self.rules.screens.get(*name).and_then(|screen| screen.on_close.as_ref()) {
                done = self.perform_for_player(actions, &locals, "a screen");
            }
            next += 1;
        }
        self.sequences.screens.closed.clear();
        done
    }
}
