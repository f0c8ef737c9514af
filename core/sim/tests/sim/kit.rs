//! What the tests share: writing rooms, and playing them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use embercast_sim::{EntityView, Input, InputFile, ModInfo, Mods, Rooms, Rules, Sim, Stage, Start};
use embercast_world::{Problem, Problems, Room, Source};
use gameplay_api::{Fixed, Number, Vec3};
use proptest::prelude::Strategy;
use proptest::test_runner::{Config as ProptestConfig, RngSeed};

pub(crate) static STOCK: LazyLock<Arc<Mods>> = LazyLock::new(|| embercast_loader::load(None, &[]).unwrap());

/// Mods, and after them one with this id, these needs, this script and these screens by name.
pub(crate) fn with_mod(
    mods: &Mods,
    id: &str,
    needs: &[&str],
    script: &str,
    screens: &[(&str, &str)],
) -> Arc<Mods> {
    let info = ModInfo { id: id.into(), version: "1.0.0".into(), path: None };
    let mods = mods.clone().with(info, needs, None, vec![Source::new(format!("{id}.gob"), script)]).unwrap();
    let screens = screens.iter().map(|(name, text)| Source::new(format!("{name}.toml"), *text));
    Arc::new(mods.with_screens(screens.collect()))
}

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

/// The line that gives a room storeys, each a cell and a half above the last.
pub(crate) fn storeys(grids: &[&str]) -> String {
    let one = |(grid, number): (&&str, i16)| {
        format!(
            "{{ z = {}, grid = \"{}\" }}",
            Number::from(Fixed::ratio(number * 3, 2)),
            grid.replace(' ', "\\n")
        )
    };
    format!("storey = [{}]\n", grids.iter().zip(1..).map(one).collect::<Vec<_>>().join(", "))
}

/// The lines that make the digits from 1 to 5 the steps of a stair to the first storey.
pub(crate) fn stair() -> String {
    (1..=5)
        .map(|step| {
            format!("legend.{step} = {{ low = {}, high = 2.5 }}\n", Number::from(Fixed::ratio(step, 4)))
        })
        .collect()
}

/// The line that starts the player on the first storey.
pub(crate) const UPSTAIRS: &str = "spawn.start = { at = [1.5, 1.5], storey = 1 }\n";

/// Entities, each written `KIND NAME X Y [KEYS]`, with `|` between.
pub(crate) fn cast(list: &str) -> String {
    let one = |text: &str| {
        let words: Vec<&str> = text.trim().splitn(5, ' ').collect();
        let more = words.get(4).map_or(String::new(), |keys| format!(", {keys}"));
        format!("{{ kind = '{}', name = '{}', at = [{}, {}]{more} }}", words[0], words[1], words[2], words[3])
    };
    format!("entity = [{}]", list.split('|').map(one).collect::<Vec<_>>().join(", "))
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
        Ok(Self { sim: Sim::new(&shelf.load("room")?, &Start::default())?, shelf })
    }

    pub(crate) fn scripted(script: &str, grid: &str, rest: &str) -> Self {
        Self::open(&STOCK, script, &room(grid, rest)).unwrap_or_else(|problems| panic!("{problems}"))
    }

    pub(crate) fn new(grid: &str, rest: &str) -> Self {
        Self::scripted("", grid, rest)
    }

    /// In a room with one storey over the ground.
    pub(crate) fn house(ground: &str, upstairs: &str, rest: &str) -> Self {
        Self::new(ground, &(storeys(&[upstairs]) + rest))
    }

    /// Plays an input file that has commas for line ends, and lets a fault be.
    pub(crate) fn try_play(&mut self, moves: &str) -> &mut Self {
        let file = InputFile::parse(
            &Source::new("moves", moves.replace(", ", "\n")),
            self.sim.stage().rules().mods(),
        )
        .unwrap();
        file.inputs().for_each(|input| self.shelf.tick(&mut self.sim, &input));
        self
    }

    pub(crate) fn play(&mut self, moves: &str) -> &mut Self {
        if let Some(fault) = self.try_play(moves).sim.fault() {
            panic!("{fault}");
        }
        self
    }

    /// Saves the game, and goes on from that save.
    pub(crate) fn reload(&mut self) -> &mut Self {
        self.sim = Sim::restore(&self.sim.snapshot(), &self.shelf).unwrap();
        self
    }

    /// An entity's feet, to the nearest unit.
    pub(crate) fn place(&self, name: &str) -> [i32; 3] {
        rounded(self.named(name).at())
    }

    /// The player's feet, to the nearest unit.
    pub(crate) fn feet(&self) -> [i32; 3] {
        rounded(self.sim.player().at())
    }

    pub(crate) fn named(&self, name: &str) -> EntityView<'_> {
        self.sim.entities().find(|entity| entity.name() == Some(name)).expect("there is such an entity")
    }

    /// An entity's health; 0 if it is gone.
    pub(crate) fn health(&self, name: &str) -> i32 {
        self.sim.entities().find(|entity| entity.name() == Some(name)).map_or(0, EntityView::health)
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

/// The first mistake in a room, with its line.
pub(crate) fn mistake(grid: &str, rest: &str) -> (String, String) {
    let problems = Game::open(&STOCK, "", &room(grid, rest)).err().expect("there is a mistake");
    (problems[0].message().to_owned(), problems[0].source_text().unwrap_or_default().to_owned())
}

/// A room with some of everything that has state, and a second room behind its portal.
pub(crate) fn busy() -> Game {
    let grid = "########### #....#...O# #.t..D....# #.S..#.>>.# #....=.~~.# #._.c#....# ###########";
    let rest = r#"
spawn.start = { at = [1.5, 2.5] }
legend.O = { portal = "yard" }
legend.S = { wall = "stone", push = true }
legend.t = { do = "cutscene(look)" }
legend.">" = { tile = "belt" }
legend."~" = { low = -2, water = 0 }
legend._ = { tile = "plate", vars = { target = "lift" } }
legend.c = { tile = "crumble" }
light = [{ name = "lamp", at = [2.5, 2.5] }]
entity = [
  { kind = "guard", at = [8.5, 2.5], facing = "west", vars = { patrols = true } },
  { kind = "thrower", at = [6.5, 4.5], facing = "west" },
  { kind = "biter", at = [9.5, 5.5], facing = "north" },
  { kind = "barrel", at = [4.5, 1.5] },
  { kind = "crate", at = [1.5, 1.5] },
  { kind = "crate", at = [1.5, 1.5] },
  { kind = "shell", at = [3.5, 4.5] },
  { kind = "rope", at = [3.5, 1.5], vars = { length = 24 } },
  { kind = "lift", name = "lift", at = [1.5, 4.5], vars = { path = [0, 0, 12] } },
  { kind = "shotgun", at = [3.5, 2.5] },
  { kind = "key", at = [2.5, 1.5] },
  { kind = "switch", at = [1.4, 3.5], do = "light(lamp, random), travel(yard)" },
]
[cutscene.look]
path = [{ tick = 0, at = [2.5, 2.5] }, { tick = 20, at = [3.5, 2.5], facing = 10 }]
do = "dialogue(ask)"
[dialogue.ask]
pages = ["One.", "Two."]
choices = [{ text = "Yes.", do = "flag.said = random(9)" }]
"#;
    let game = Game::new(grid, rest);
    let yard =
        room("##### #..O# #####", "legend.O.portal = 'room'\nentity = [{ kind = 'ammo', at = [2.5, 1.5] }]");
    game.shelf.texts.borrow_mut().insert("yard".into(), yard);
    game
}

/// Some seconds of all that a player can do, with taps and presses that a file's plain words can't give.
pub(crate) fn any_play() -> impl Strategy<Value = Vec<Input>> {
    let words = "forward,forward,forward sprint,back,left,right,jump,forward use,+use,=forward,attack,+attack forward,\
        weapon1,weapon3,next_weapon,flashlight,skip,choose 1,choose 1,turn 7.3,turn -11 forward,look 3,look -2.5,\
        move 0.3 -0.71,wait";
    let held = proptest::sample::select(words.split(',').collect::<Vec<_>>());
    let line = (1..40, held, 0..30_usize).prop_map(|(ticks, held, rare)| {
        let rarely = ["1 pause\n1 restart\n", "2 pause\n3 wait\n1 pause\n"];
        format!("{ticks} {held}\n{}", rarely.get(rare).unwrap_or(&""))
    });
    proptest::collection::vec(line, 20..70).prop_map(|lines| {
        InputFile::parse(&Source::new("moves", lines.concat()), &STOCK).unwrap().inputs().collect()
    })
}
