//! What only a whole project can tell.

use crate::kit::{CORRIDOR, Disk, open, room};
use embercast_sim::Rooms;

fn problems(disk: &Disk) -> Vec<String> {
    let found = disk.game().check().problems;
    let brief = |it: &embercast_world::Problem| {
        format!("{}:{} {}", it.file().file_name().unwrap().display(), it.line().unwrap_or(0), it.message())
    };
    found.iter().map(brief).collect()
}

#[test]
fn a_sound_of_a_kind_that_is_not_read_is_pointed_out() {
    let disk = Disk::new(CORRIDOR, "music = 'waltz'");
    let found = problems(disk.write("game/sounds/Waltz.m4a", "ftyp"));
    assert!(found.len() == 1 && found[0].contains("Waltz.m4a` as Ogg Vorbis"), "{found:?}");
}

#[test]
fn the_demo_has_no_problems() {
    let findings = open(None).check();
    assert!(findings.problems.is_empty() && findings.rooms.len() >= 4, "{}", findings.problems);
}

#[test]
fn the_playground_has_every_controller_kind_and_tile_that_is_not_for_fighting_but_the_spring() {
    let game = open(None);
    let mut sim = game.start(Some("playground")).unwrap();
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..5 {
        game.tick(&mut sim, &Default::default());
        seen.extend(
            sim.entities()
                .flat_map(|entity| sim.inspect(entity).chain.into_iter().chain([entity.kind().to_owned()])),
        );
    }
    seen.extend(
        sim.stage().room().grid.palette().iter().filter_map(|cell| Some(cell.tile.as_ref()?.value.clone())),
    );
    let wanted = "platform lift crate shell rope wisp doorway belt ice current ladder lava plate crumble breakable waypoint \
        patrol sight watch orbit radius link follow gravity";
    assert_eq!(wanted.split_whitespace().filter(|name| !seen.contains(*name)).collect::<Vec<_>>(), [""; 0]);
    assert!(!seen.contains("spring"));
}

#[test]
fn a_portal_or_a_travel_that_leads_nowhere_is_reported() {
    let disk = Disk::new(
        "##### #.OS# #####",
        "legend.O.portal = 'yrad'\nlegend.S = { wall = true, do = 'travel(yard, gat)' }",
    );
    disk.write("game/rooms/yard.toml", room(CORRIDOR, "spawn.gate.at = [2.5, 1.5]"));
    let expected = [
        "hall.toml:7 unknown room `yrad`; did you mean `yard`?",
        "hall.toml:8 in room `yard`, unknown spawn `gat`; did you mean `gate`?",
    ];
    assert_eq!(problems(&disk), expected);
}

#[test]
fn a_sound_a_cutscene_or_a_setting_that_is_not_there_or_is_damaged_is_reported() {
    let disk = Disk::new(CORRIDOR, "");
    disk.write(
        "game/game.toml",
        "start = 'hall'\nmusic = 'music_titel'\n[settings]\nfield_of_view = 300\ncontrols.jmup = 'J'",
    );
    disk.write("game/scripts/a.gob", "kind bell {\n  any -> any on use (cutscene(toll))\n}")
        .write("game/sounds/ding.wav", "RIFF");
    let found = problems(&disk).join("\n");
    for part in [
        "game.toml:2 unknown sound",
        "game.toml:4 `field_of_view` is 300",
        "game.toml:5 unknown action",
        "a.gob:2 unknown cutscene",
        "ding.wav:0",
    ] {
        assert!(found.contains(part), "{part} is not in:\n{found}");
    }
    disk.write("game/rooms/hall.toml", room(CORRIDOR, "music = 'dnig'"));
    assert!(disk.game().start(None).unwrap_err()[0].message().contains("`ding`"));
}

#[test]
fn a_name_in_a_script_must_be_in_some_room_and_a_missing_sprite_is_shown_at_its_line() {
    let disk = Disk::new(CORRIDOR, "");
    disk.write("game/rooms/yard.toml", room(CORRIDOR, "light = [{ name = 'lamp', at = [1.5, 1.5] }]"));
    disk.write("game/scripts/a.gob", "kind bell {\n  any -> any on use (light(lamp, 0), open(vault))\n}");
    assert_eq!(problems(&disk), ["a.gob:2 unknown entity or cell `vault`"]);
    disk.write("game/scripts/a.gob", "kind hero : hero {\n  sprite gaurd\n}");
    assert_eq!(problems(&disk), ["a.gob:2 unknown sprite `gaurd`; did you mean `guard`?"]);
}

#[test]
fn the_games_dialogues_and_cutscenes_play_in_every_room_and_their_names_are_checked_once() {
    let disk = Disk::new(CORRIDOR, "entity = [{ kind = 'switch', at = [2.5, 1.5], do = 'dialogue(hello)' }]");
    disk.write("game/rooms/other.toml", room(CORRIDOR, "light = [{ at = [2.5, 1.5], name = 'lamp' }]"));
    let manifest = |light: &str| {
        format!(
            "id = 'trial'\nstart = 'hall'\ndialogue.hello = {{ pages = ['Hello'], do = 'cutscene(look)' }}\n\
            cutscene.look.path = [{{ tick = 0 }}, {{ tick = 20, at = [2, 0] }}, {{ tick = 90 }}]\n\
            dialogue.dark = {{ pages = ['Dark'], do = 'light({light}, 0)' }}\n"
        )
    };
    let found = problems(disk.write("game/game.toml", manifest("lamb")));
    assert!(
        found.len() == 1 && found[0].starts_with("game.toml:5") && found[0].contains("`lamp`"),
        "{found:?}"
    );
    assert_eq!(problems(disk.write("game/game.toml", manifest("lamp"))), [""; 0]);

    let mut player = disk.play();
    let sim = player.tap("E").wait(30).tap("E").wait(40).session.sim();
    assert!(sim.in_cutscene());
    assert_eq!(sim.camera().eye.cell().x, 3);
}
