//! A save that version 0.1.0 wrote, loaded after its game has been updated.
//!
//! In it the player has killed the rat, taken both treasures, opened the gate and broken the wall, and stands at the lock.

use std::path::{Path, PathBuf};

use embercast_game::{Explored, Game, Save};
use embercast_sim::{InputFile, Rooms, Sim};
use embercast_world::Source;
use gameplay_api::{CellPos, Fixed};

use crate::kit::{CORRIDOR, Disk};

const FILES: [&str; 4] = ["game.toml", "rooms/hall.toml", "rooms/yard.toml", "scripts/things.gob"];

fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/frozen/0.1.0-updated").join(name)
}

struct Loaded {
    disk: Disk,
    game: Game,
    sim: Sim,
}

impl Loaded {
    /// The save, in its game with each of these texts replaced wherever it stands.
    fn after(edits: &[(&str, &str)]) -> Self {
        let disk = Disk::new(CORRIDOR, "");
        for file in FILES {
            let text = std::fs::read_to_string(frozen("game").join(file)).unwrap();
            disk.write(
                &format!("game/{file}"),
                edits.iter().fold(text, |text, (old, new)| text.replace(old, new)),
            );
        }
        let game = disk.game();
        let restored = Save::read(&frozen("hall.save")).unwrap().restore(&game);
        let (sim, _) = restored.unwrap_or_else(|problems| panic!("{problems}"));
        Self { disk, game, sim }
    }

    fn play(&mut self, moves: &str) -> &mut Self {
        let file = InputFile::parse(&Source::new("moves", moves), self.game.mods()).unwrap();
        file.inputs().for_each(|input| self.game.tick(&mut self.sim, &input));
        self
    }

    fn cast(&self) -> Vec<(&str, &str)> {
        self.sim.entities().map(|entity| (entity.kind(), entity.state())).collect()
    }

    fn open_doors(&self) -> Vec<i32> {
        self.sim.doors().filter(|(_, open)| *open == Fixed::ONE).map(|(at, _)| at.x).collect()
    }

    fn place(&self) -> [i32; 2] {
        let CellPos { x, y } = self.sim.player().at().cell();
        [x, y]
    }
}

const CAST: [(&str, &str); 3] = [("trigger", "spent"), ("rat", "dead"), ("medkit", "lying")];

#[test]
fn it_opens_whole_and_is_the_same_once_saved_in_the_newest_format() {
    let Loaded { disk, game, sim } = &Loaded::after(&[]);
    assert_eq!((sim.player().count("score"), sim.player().count("ammo"), sim.toasts().count()), (150, 22, 0));
    Save::new(game, sim, &Explored::default()).write(&disk.path("new.save")).unwrap();
    assert!(disk.read("new.save").starts_with(b"Embercast save 2 "));
    assert_eq!(Save::read(&disk.path("new.save")).unwrap().restore(game).unwrap().0.hash(), sim.hash());

    let mut loaded = Loaded::after(&[]);
    assert_eq!((loaded.place(), loaded.cast(), loaded.sim.changed_cells().count()), ([9, 3], CAST.into(), 1));
    assert_eq!(loaded.play("1 use\n40 wait").open_doors(), [5]);
}

#[test]
fn tuning_applies_and_what_play_changed_stays() {
    let mut loaded = Loaded::after(&[
        ("speed = 4", "speed = 2"),
        ("bite = 2", "bite = 9"),
        ("age = 0", "age = 900"),
        (", key = \"gold\"", ""),
    ]);
    let rat = loaded.sim.entities().find(|entity| entity.kind() == "rat").unwrap();
    assert_eq!((rat.count("bite"), rat.count("age")), (9, 227));
    let before = loaded.play("1 use\n40 wait").sim.player().at().x;
    assert_eq!(loaded.open_doors(), [5, 10]);
    assert_eq!(before - loaded.play("10 back").sim.player().at().x, Fixed::from_int(20));
}

#[test]
fn the_taken_and_the_dead_stay_so_when_their_lines_and_states_are_edited() {
    let loaded = Loaded::after(&[
        ("\"treasure\", at", "\"treasure\", scale = 2, name = \"cup\", facing = \"north\", at"),
        ("name = \"rat\",", "name = \"rat\", health = 7,"),
        ("dead", "corpse"),
    ]);
    assert_eq!(loaded.cast(), [CAST[0], ("rat", "corpse"), CAST[2]]);
}

#[test]
fn the_taken_stay_so_when_a_number_in_their_line_changes_or_one_with_a_name_is_moved() {
    let edits = [
        ("scale = 1.2", "scale = 1.5"),
        ("[2.5, 3.5]", "[3.5, 3.5]"),
        ("amount = 50", "amount = 75"),
        ("30,", "45,"),
        ("[8.5, 3.5]", "[5.2, 1.5]"),
    ];
    for edit in edits {
        assert_eq!(Loaded::after(&[edit]).cast(), CAST, "{edit:?}");
    }
}

#[test]
fn what_is_moved_to_a_new_storey_goes_there_as_play_left_it() {
    let grid = ["##############", "#............#", "##############", "#............#", "##############"];
    let storey = format!("storey = [{{ z = 2, grid = \"{}\" }}]\nentity = [", grid.join("\\n"));
    let loaded = Loaded::after(&[
        ("entity = [\n  { kind = \"treasure\"", &format!("{storey}\n  {{ storey = 1, kind = \"treasure\"")),
        ("{ kind = \"trigger\"", "{ storey = 1, kind = \"trigger\""),
        ("{ kind = \"medkit\"", "{ storey = 1, kind = \"medkit\""),
    ]);
    assert_eq!(loaded.cast(), CAST);
    assert_eq!(loaded.sim.entities().map(|entity| entity.storey()).collect::<Vec<_>>(), [1, 0, 1]);
}

#[test]
fn rows_may_be_added_on_top() {
    let loaded = Loaded::after(&[
        ("'''\n##############", "'''\n##############\n##############\n##############"),
        (", 3.5]", ", 5.5]"),
    ]);
    assert_eq!((loaded.place(), loaded.cast(), loaded.open_doors()), ([9, 5], CAST.into(), vec![5]));
    assert_eq!(loaded.sim.changed_cells().map(|it| it.cell).collect::<Vec<_>>(), [CellPos { x: 7, y: 5 }]);
}

#[test]
fn a_gate_that_has_moved_stays_open() {
    let mut loaded = Loaded::after(&[("G.B", ".GB")]);
    assert_eq!(
        (loaded.play("40 wait").open_doors(), loaded.place(), loaded.cast()),
        (vec![6], [9, 3], CAST.into())
    );
}

#[test]
fn a_plain_wall_is_not_cut_and_the_player_whom_it_shuts_in_goes_to_his_spawn() {
    let loaded = Loaded::after(&[("G.B", "G.#")]);
    assert_eq!(
        (loaded.sim.changed_cells().count(), loaded.place(), loaded.sim.toasts().count()),
        (0, [1, 3], 1)
    );
}

#[test]
fn things_are_lifted_out_of_a_raised_floor() {
    let loaded = Loaded::after(&[("legend.O =", "legend.\".\" = { low = 0.25 }\nlegend.O =")]);
    assert!(loaded.sim.entities().chain([loaded.sim.player()]).all(|it| it.at().z == Fixed::from_int(16)));
    assert_eq!(loaded.place(), [9, 3]);
}

#[test]
fn in_a_rebuilt_room_he_starts_at_the_spawn_with_all_that_he_had() {
    let loaded = Loaded::after(&[
        ("#............#\n##############\n#....G.B..K.O#", "#.K..........#\n###.########.#\n#O....B.G....#"),
        ("[1.5, 3.5]", "[12.5, 3.5]"),
        ("[2.5, 3.5]", "[7.5, 1.5]"),
        ("[3.5, 3.5]", "[11.5, 3.5]"),
        ("[4.5, 3.5]", "[4.5, 1.5]"),
        ("\"medkit\", at = [11.5, 3.5]", "\"medkit\", at = [2.5, 3.5]"),
    ]);
    assert_eq!(
        (loaded.place(), loaded.sim.player().count("score"), loaded.sim.toasts().count()),
        ([12, 3], 150, 1)
    );
    assert!(
        loaded.cast().contains(&("rat", "dead")) && loaded.cast().contains(&("trigger", "armed")),
        "{:?}",
        loaded.cast()
    );
}
