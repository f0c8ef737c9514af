//! One game from its start or its save: its state, what has been seen of it, and whether it has ended.

use embercast_sim::{Input, Rooms, Sim, State};

use embercast_game::Explored;
use embercast_view::Viewer;

/// Ticks from the player's death until its menu.
const DEATH_MENU_DELAY: u32 = 50;

/// What a tick did that is heard or saved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Happened {
    /// A room was entered or restarted.
    pub(crate) new_visit: bool,
    /// The player went into a portal, or came out of one.
    pub(crate) departed: bool,
    pub(crate) arrived: bool,
    /// A dialogue opened a page.
    pub(crate) turned_page: bool,
}

pub(crate) struct Playthrough {
    pub(crate) sim: Sim,
    pub(crate) explored: Explored,
    dead_ticks: u32,
    /// Whether its win has been shown.
    saw_end: bool,
}

impl Playthrough {
    pub(crate) fn new(sim: Sim, explored: Explored) -> Self {
        Self { saw_end: sim.won(), sim, explored, dead_ticks: 0 }
    }

    pub(crate) fn tick(&mut self, rooms: &impl Rooms, input: &Input) -> Happened {
        let sim = &mut self.sim;
        let page_of = |sim: &Sim| sim.speech().map(|speech| speech.text.as_ptr());
        let visit = sim.visit();
        let page = page_of(sim);
        let was_in_portal = sim.state() == State::Transition;
        rooms.tick(sim, input);
        self.dead_ticks = if sim.state() == State::Dead { self.dead_ticks.saturating_add(1) } else { 0 };
        self.saw_end &= sim.won();
        Happened {
            new_visit: sim.visit() != visit,
            departed: !was_in_portal && sim.state() == State::Transition,
            arrived: was_in_portal && sim.visit() != visit,
            turned_page: page_of(sim).is_some() && (page_of(sim) != page || input.choice.is_some()),
        }
    }

    /// Notes what the player sees after a tick, when that is due.
    pub(crate) fn explore(&mut self, viewer: &mut Viewer) {
        if Explored::is_due(&self.sim) {
            self.explored.look(&self.sim, viewer.last_scene(&self.sim));
        }
    }

    /// Whether the game has been won, and this is the first time that it is asked.
    pub(crate) fn take_win(&mut self) -> bool {
        self.sim.won() && !std::mem::replace(&mut self.saw_end, true)
    }

    pub(crate) fn is_death_menu_due(&self) -> bool {
        self.dead_ticks >= DEATH_MENU_DELAY
    }
}
