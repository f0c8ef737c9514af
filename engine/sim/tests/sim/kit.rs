//! What the tests share: writing rooms, and playing them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use embercast_sim::{EntityView, InputFile, Mods, Rooms, Rules, Sim, Stage};
use embercast_world::{Problem, Problems, Room, Source};
use gameplay_api::{Fixed, Number, Vec3};
use proptest::test_runner::{Config as ProptestConfig, RngSeed};

pub(crate) static STOCK: LazyLock<Arc<Mods>> = LazyLock::new(|| Mods::load(None, &[]).unwrap());

/// A room's text. `grid` has spaces between its rows. Unless `rest` has a spawn, he starts at `[1.5, 1.5]`.
pub(crate) fn room(grid: &str, rest: &str) -> String {
    let spawn = if rest.contains("spawn.start") { "" } else { "spawn.start.at = [1.5, 1.5]" };
    format!("grid = '''\n{}\n'''\n{spawn}\n{rest}\n", grid.replace(' ', "\n"))
}

/// The grid of an empty room with walls round it.
pub(crate) fn walled(width: usize, height: usize) -> String {
    let (edge, row) = ("#".repeat(width), format!("#{}# ", ".".repeat(width - 2)));
    format!("{edge} {}{edge}", row.repeat(height - 2))
}

pub(crate) fn units(whole: i32) -> Fixed {
    Fixed::from_int(whole)
}

/// A place, to the nearest unit.
pub(crate) fn rounded(at: Vec3) -> [i32; 3] {
    [at.x, at.y, at.z].map(|part| (part.0 + Fixed::ONE.0 / 2) >> Fixed::FRACTION_BITS)
}

/// Rooms by id, all played by the same rules.
pub(crate) struct Shelf {
    rules: Arc<Rules>,
    pub(crate) texts: RefCell<BTreeMap<String, String>>,
}

impl Rooms for Shelf {
    fn load(&self, id: &str) -> Result<Stage, Problems> {
        let file = format!("{id}.toml");
        let text =
            self.texts.borrow().get(id).cloned().ok_or(Problem::in_file(&file, "there is no such room"))?;
        Stage::new(Arc::new(Room::parse(&Source::new(file, text))?), self.rules.clone())
    }
}

pub(crate) struct Game {
    pub(crate) sim: Sim,
    pub(crate) shelf: Shelf,
}

impl Game {
    /// Starts in a room called `room`.
    pub(crate) fn open(mods: &Arc<Mods>, script: &str, text: &str) -> Result<Self, Problems> {
        let rules = Rules::new(mods, &[Source::new("test.gob", script)])?;
        let shelf = Shelf { rules, texts: RefCell::new([("room".into(), text.into())].into()) };
        Ok(Self { sim: Sim::new(&shelf.load("room")?, None, 0)?, shelf })
    }

    pub(crate) fn scripted(script: &str, grid: &str, rest: &str) -> Self {
        Self::open(&STOCK, script, &room(grid, rest)).unwrap_or_else(|problems| panic!("{problems}"))
    }

    pub(crate) fn new(grid: &str, rest: &str) -> Self {
        Self::scripted("", grid, rest)
    }

    /// Plays an input file that has commas for line ends, and lets a fault be.
    pub(crate) fn try_play(&mut self, moves: &str) -> &mut Self {
        let file = InputFile::parse(&Source::new("moves", moves.replace(", ", "\n"))).unwrap();
        file.inputs().for_each(|input| self.sim.tick(&input, &self.shelf));
        self
    }

    pub(crate) fn play(&mut self, moves: &str) -> &mut Self {
        if let Some(fault) = self.try_play(moves).sim.fault() {
            panic!("{fault}");
        }
        self
    }

    /// The player's feet, to the nearest unit.
    pub(crate) fn feet(&self) -> [i32; 3] {
        rounded(self.sim.player().at())
    }

    pub(crate) fn named(&self, name: &str) -> EntityView<'_> {
        self.sim.entities().find(|entity| entity.name() == Some(name)).expect("there is such an entity")
    }

    pub(crate) fn flag(&self, name: &str) -> i32 {
        self.sim.flags().find(|(flag, _)| *flag == name).map_or(0, |(_, value)| Number::whole(value))
    }
}

/// So many cases of a property, the same in every run.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    }
}
