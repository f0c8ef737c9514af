//! The files that version 0.1.0 read and wrote still open whole, and mean what they meant.
//!
//! Those files never change. If one of these tests fails, the code has broken the promise in `docs/compatibility.md`.

use std::path::{Path, PathBuf};

use embercast_game::settings::Setting;
use embercast_game::{Explored, Game, Save};
use embercast_session::Launch;
use embercast_sim::{InputFile, Rooms, ScenarioTest, Sim, Skill, State};
use embercast_world::units::{from_cells, from_number, to_cells};
use embercast_world::{Colour, Lighting, Paint, Source};
use gameplay_api::{Angle, CellPos, Fixed, Vec3};

use crate::kit::{Disk, Player, open};

fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/frozen/0.1.0").join(name)
}

fn project() -> Game {
    open(Some(&frozen("project")))
}

fn cells(at: Vec3) -> [f64; 3] {
    [at.x, at.y, at.z].map(to_cells)
}

fn flags(sim: &Sim) -> Vec<String> {
    let mut flags: Vec<String> = sim.flags().map(|(name, value)| format!("{name} {value}")).collect();
    flags.sort();
    flags
}

fn play(game: &Game, sim: &mut Sim, moves: &str) {
    let file = InputFile::parse(&Source::new("moves", moves), game.mods()).unwrap();
    file.inputs().for_each(|input| game.tick(sim, &input));
    assert!(sim.fault().is_none());
}

fn restored(game: &Game, name: &str) -> (Sim, Explored) {
    Save::read(&frozen(name)).unwrap().restore(game).unwrap_or_else(|problems| panic!("{problems}"))
}

#[test]
fn the_project_passes_its_check_and_its_scenario() {
    let game = project();
    let (findings, project) = (game.check(), game.project());
    assert!(findings.problems.is_empty() && findings.rooms.len() == 2, "{}", findings.problems);
    assert_eq!((&*project.id, &*project.title, &*project.start), ("frozen", "Frozen — Замок", "hall"));
    let sim = game.start(None).unwrap();
    assert_eq!(sim.gauges().map(|gauge| gauge.value).collect::<Vec<_>>(), [100, 12, 0]);
    assert_eq!(game.sound("chime").unwrap().duration().as_millis(), 100);

    let scenario = game.stage(project.scenarios().remove(0).unwrap().into()).unwrap();
    assert_eq!(ScenarioTest::new(&scenario).unwrap().run(&game).ok(), Some(25));
}

#[test]
fn the_room_has_its_cells_and_its_light() {
    let room = project().project().room("hall").unwrap();
    assert_eq!((room.title.as_deref(), room.lighting), (Some("The Hall"), Lighting::Lit));
    assert_eq!((room.ambient, room.detail), (Colour::hex(0x181820), 2));
    assert_eq!((room.grid.width(), room.grid.height(), room.particles.len()), (12, 6, 1));

    let cell = |x, y| room.grid.get(CellPos { x, y }).unwrap();
    assert_eq!((cell(1, 2).symbol(), &*cell(1, 2).face), ('S', &Paint::Texture("chalk".into())));
    assert_eq!(*cell(4, 2).face, Paint::Flat(Colour::hex(0xff0000).with_alpha(0x80)));
    assert_eq!(
        (cell(2, 3).space.foot(), cell(2, 3).space.water()),
        (from_cells(-0.75), Some(from_cells(-0.125)))
    );
    assert_eq!((cell(5, 3).space.has_sky(), cell(5, 3).space.top()), (true, from_cells(2.0)));
    let slope = cell(6, 3).space.told();
    assert_eq!((slope.uphill, slope.rise), (gameplay_api::Angle::WEST, from_cells(0.25)));
    assert!(matches!(&cell(6, 1).door, Some(door) if door.key.as_ref().is_some_and(|key| **key == "gold")));
    assert!(matches!(&cell(10, 1).portal, Some(to) if *to.room == "yard" && *to.spawn == "gate"));

    let (light, back) = (&room.lights[0], room.spawn("back").unwrap());
    assert_eq!((cells(light.at), light.colour), ([2.5, 1.5, 0.75], Colour::hex(0xff9040)));
    assert_eq!((light.radius, light.intensity, light.pulse), (from_cells(6.0), from_number(1.5), Some(120)));
    assert_eq!((cells(*back.at), back.facing), ([7.5, 1.5, 0.0], Angle::WEST));
}

#[test]
fn the_script_makes_its_kinds_from_the_rooms_values() {
    let sim = project().start(None).unwrap();
    let moth = sim.entities().find(|entity| entity.name() == Some("free")).unwrap();
    let vars: Vec<String> = moth.vars().map(|(name, value)| format!("{name} {value}")).collect();
    assert_eq!(vars, ["worth 7", "home (1, 2, 3)", "motto up", "beats 0"]);
    assert_eq!((moth.state(), moth.health(), cells(moth.at())), ("flying", 9, [7.5, 4.5, 0.25]));
    assert_eq!(moth.size(), (Fixed::from_int(4), Fixed::from_int(8)));
    assert_eq!(moth.glow().unwrap().colour, Colour::hex(0x60ffb0));
}

#[test]
fn the_recording_stays_in_step_to_its_win() {
    let game = project();
    let source = embercast_files::read_source(&frozen("recording.input"), 1 << 20).unwrap();
    let file = InputFile::parse(&source, game.mods()).unwrap();
    let mut sim = game.begin(file.start("frozen").unwrap()).unwrap();
    file.verify(0, &sim).unwrap_or_else(|problem| panic!("{problem}"));
    for (input, played) in file.inputs().zip(1..) {
        game.tick(&mut sim, &input);
        file.verify(played, &sim).unwrap_or_else(|problem| panic!("{problem}"));
    }
    assert_eq!((sim.ticks(), sim.won(), sim.skill()), (414, true, Skill::Hard));
    assert_eq!(flags(&sim), ["friend 1", "paid 3", "rung 30"]);
    assert!(file.verify(414, &game.start(None).unwrap()).is_err(), "its hashes are no longer read");
}

#[test]
fn the_save_has_the_player_and_the_room_that_he_left_as_they_were() {
    let (game, save) = (project(), Save::read(&frozen("yard.save")).unwrap());
    assert_eq!((&*save.summary.place, save.thumbnail().unwrap().texels[0]), ("The Yard", 0xff336699));
    let (mut sim, explored) = restored(&game, "yard.save");
    let player = sim.player();
    assert_eq!((cells(player.at()), player.health(), sim.flashlight()), ([2.5, 1.5, 0.0], 100, true));
    assert_eq!(["ammo", "score", "wings"].map(|name| player.count(name)), [11, 20, 2]);
    assert_eq!((sim.won(), sim.skill(), sim.keys().collect()), (true, Skill::Hard, vec!["gold"]));
    assert_eq!(flags(&sim), ["friend 1", "paid 3", "rung 30"]);
    assert_eq!(sim.entities().map(|it| (it.state(), it.health())).collect::<Vec<_>>(), [("rung", 70)]);
    assert_eq!(
        serde_json::to_value(explored).unwrap()["yard"][4].as_u64().unwrap() & 0b1111_1100,
        0b1111_1100
    );

    play(&game, &mut sim, "20 back, 70 wait");
    let kinds: Vec<&str> = sim.entities().map(|entity| entity.kind()).collect();
    assert_eq!(kinds, ["trigger", "moth", "prop"], "the key and one moth were taken");
    assert_eq!(sim.doors().find(|(at, _)| at.y == 3).unwrap().1, Fixed::ONE);
    assert_eq!(sim.light_level("lamp"), from_number(0.5));
    assert!(sim.changed_cells().next().is_some(), "the secret wall has moved");
    play(&game, &mut sim, "25 back");
    assert_eq!(flags(&sim)[1], "paid 6", "the tile remembers its own sum");
}

#[test]
fn the_saves_from_a_cutscene_a_dialogue_and_a_portal_go_on_from_there() {
    let game = project();
    let (mut sim, _) = restored(&game, "cutscene.save");
    assert_eq!((sim.state(), sim.caption()), (State::Cutscene, Some("The vault.")));
    play(&game, &mut sim, "30 wait");
    assert_eq!(sim.state(), State::Dialog);

    let (mut sim, _) = restored(&game, "dialogue.save");
    assert_eq!(sim.speech().unwrap().choices, ["Nobody.", "A friend."]);
    play(&game, &mut sim, "1 choose 2");
    assert_eq!((sim.state(), flags(&sim)), (State::Playing, vec!["friend 1".to_owned()]));

    let (mut sim, _) = restored(&game, "portal.save");
    assert!(sim.state() == State::Transition && sim.fade() > Fixed::ZERO && sim.stage().room().id == "hall");
    play(&game, &mut sim, "60 wait");
    assert_eq!((sim.state(), &*sim.stage().room().id), (State::Playing, "yard"));
}

fn with_settings(file: &[u8]) -> Player {
    let player = Disk::new(".", "").write("settings.toml", file).launch_game(project(), Launch::default());
    assert_eq!(*player.said.borrow(), "");
    player
}

#[test]
fn the_settings_are_in_force_over_the_projects() {
    use Setting::*;
    let mut player = with_settings(&std::fs::read(frozen("settings.toml")).unwrap());
    let numbers =
        [FieldOfView, Quality, RenderScale, Volume, Effects, Music, Sensitivity, PadSensitivity, DeadZone];
    let switches = [Vsync, FullScreen, InvertLook, Captions, SoundCaptions, ReducedFlashes, HeadBob];
    assert_eq!(numbers.map(|it| player.session.settings().get(it)), [85, 2, 75, 55, 65, 35, 150, 120, 30]);
    assert_eq!(switches.map(|it| player.session.settings().get(it)), [0, 1, 1, 0, 1, 1, 0]);
    assert!(player.hold("W", 5).x() == 96 && player.hold("K", 5).x() > 96);
    assert_eq!(with_settings(b"").session.settings().get(FieldOfView), 70);
}

#[test]
fn a_games_own_settings_of_0_2_0_are_in_force() {
    let file = std::fs::read(frozen("../0.2.0/tower.settings.toml")).unwrap();
    let game = open(Some(&frozen("../0.2.0/project")));
    let mut player =
        Disk::new(".", "").write("settings/tower.toml", &file).launch_game(game, Launch::default());
    assert_eq!(*player.said.borrow(), "");
    assert_eq!(
        [Setting::Brightness, Setting::AdaptScale].map(|it| player.session.settings().get(it)),
        [120, 0]
    );
}
