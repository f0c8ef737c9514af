//! The room that ticks are timed in.

use std::sync::Arc;

use embercast_world::{Problems, Room, Source};

use crate::{Input, Mods, Rules, Sim, Stage, Start};

const SCRIPT: &str = "
kind ball {
  body 8 16
  cast thing
  solid
  var touches = 0
  passive touch
  state new
  state roll {
    using freemove
    active touch hits thing box 12 16
  }
  new -> roll on tick (vel = toward(random(360), 3))
  roll -> roll on fail (vel = vel - impact)
  roll -> roll on hit touch (touches += 1)
}
";

/// A square room with a ball in each cell. Balls roll, bounce off the walls and one another, and count touches.
#[derive(Clone, Debug)]
pub struct Crowd {
    sim: Sim,
}

impl Crowd {
    /// So many balls, all awake.
    pub fn awake(mods: &Arc<Mods>, count: usize) -> Result<Self, Problems> {
        Self::new(mods, count, "kind member : ball { restless }")
    }

    /// So many balls, all frozen.
    pub fn frozen(mods: &Arc<Mods>, count: usize) -> Result<Self, Problems> {
        Self::new(mods, count, "kind member : ball {} kind hero : hero { wake_distance = 0 }")
    }

    /// The player has the first cell.
    fn new(mods: &Arc<Mods>, count: usize, variant: &str) -> Result<Self, Problems> {
        let side = count.isqrt() + 1;
        let mark = |index: usize| if (1..=count).contains(&index) { 'o' } else { '.' };
        let rows: Vec<String> =
            (0..=count / side).map(|row| (row * side..(row + 1) * side).map(mark).collect()).collect();
        let text = format!(
            "grid = '''\n{}\n'''\nlegend.o.entity = 'member'\nspawn.start.at = [0.5, 0.5]",
            rows.join("\n")
        );
        let room = Room::parse(&Source::new("crowd.toml", text))?;
        let rules = Rules::new(mods, &[Source::new("crowd.gob", format!("{SCRIPT}{variant}"))])?;
        let mut crowd = Self { sim: Sim::new(&Stage::new(Arc::new(room), rules)?, &Start::default())? };
        // By then the balls have left their rows, and meet as often as they ever will.
        (0..30).for_each(|_| crowd.tick());
        Ok(crowd)
    }

    /// Runs one tick.
    pub fn tick(&mut self) {
        self.sim.tick(&Input::default());
    }

    /// The game, to look at.
    pub fn sim(&self) -> &Sim {
        &self.sim
    }
}
