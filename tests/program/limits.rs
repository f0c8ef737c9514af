//! Each limit on a whole file or a picture, just under and just over, in a process whose memory and time are capped.
//!
//! The limits on what is in a room, a script or a pack are tested beside their readers.

use std::process::Command;

use crate::kit::{CORRIDOR, Machine, assert_has, said};

/// Far more than any of these needs. They are there to stop a runaway, and measure nothing.
const CAPS: &str = "ulimit -v 4000000; ulimit -t 120";

/// The exit status, and all that was said.
fn capped(machine: &Machine, line: &str) -> (Option<i32>, String) {
    let plain = machine.command(line);
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("{CAPS}; exec \"$@\"")).arg("sh").arg(plain.get_program());
    shell.args(plain.get_args()).current_dir(machine.path("")).env("HOME", machine.path("home"));
    // Each thread reserves addresses for a heap of its own, which would count against the cap.
    let done = shell.env("RAYON_NUM_THREADS", "2").output().unwrap();
    (done.status.code(), said(&done))
}

#[track_caller]
fn holds(machine: &Machine, line: &str) {
    let (status, said) = capped(machine, line);
    assert_eq!(status, Some(0), "{said}");
}

#[track_caller]
fn is_named(machine: &Machine, line: &str, limit: &str) {
    let (status, said) = capped(machine, line);
    assert!(matches!(status, Some(1 | 2)), "{status:?}: {said}");
    assert_has(&said, limit);
}

#[test]
fn a_room_may_have_16_mib_and_a_script_1() {
    for (file, start, bytes) in
        [("game/rooms/room.toml", CORRIDOR, 16 << 20), ("game/scripts/long.gob", "", 1 << 20)]
    {
        let machine = Machine::new();
        machine.project("");
        let text = format!("{start}{}", "#".repeat(bytes - start.len()));
        machine.write(file, &text);
        holds(&machine, "check game");
        machine.write(file, text + "#");
        is_named(&machine, "check game", &format!("limit of {} MiB", bytes >> 20));
    }
}

#[test]
fn the_fullest_room_plays_saves_and_loads() {
    let machine = Machine::new();
    let room = |last: &str| {
        let rows = format!("{}\n", "p".repeat(256)).repeat(255) + &"p".repeat(255) + last;
        machine.write(
            "room.toml",
            format!("grid = '''\n{rows}'''\nlegend.p.entity = 'prop'\nspawn.start.at = [9, 9]"),
        );
    };
    machine.write("moves.input", "3 forward");
    room(".");
    holds(&machine, "sim room.toml --input moves.input --save full.save");
    holds(&machine, "sim room.toml --input moves.input --load full.save");
    room("p");
    is_named(&machine, "check room.toml", "limit of 65535");
}

#[test]
fn a_picture_is_from_1_by_1_to_7680_by_4320() {
    let (machine, shot) =
        (Machine::new(), |size| format!("shot room.toml --on cpu -o shot.png --size {size}"));
    ["1x1", "7680x4320"].into_iter().for_each(|size| holds(&machine, &shot(size)));
    ["0x1", "7681x4320", "7680x4321"]
        .into_iter()
        .for_each(|size| is_named(&machine, &shot(size), "7680x4320"));
}

#[test]
fn a_rooms_art_may_have_64_million_texels() {
    let machine = Machine::new();
    machine.project("");
    machine.write("game/textures/.keep", "");
    image::GrayImage::new(4000, 4000).save(machine.path("large.png")).unwrap();
    for name in ["stone", "flagstone", "beams", "sky"] {
        std::fs::copy(machine.path("large.png"), machine.path(format!("game/textures/{name}.png"))).unwrap();
    }
    let room = |more: &str| {
        let legend = format!("legend.o.ceiling = 'sky'\n{more}");
        machine.write("game/rooms/room.toml", CORRIDOR.replace("..#", ".o#") + &legend);
    };
    room("");
    holds(&machine, "check game");
    room("legend.o.floor = '#000'");
    is_named(&machine, "check game", "64000001 texels, over the limit of 64 million");
}

#[test]
fn a_heap_of_crates_in_one_cell_is_refused_without_trying_every_pair() {
    let machine = Machine::new();
    let heap = "{ kind = 'crate', at = [4.5, 1.5] },".repeat(65_535);
    machine.write("room.toml", format!("{CORRIDOR}entity = [{heap}]"));
    is_named(&machine, "check room.toml", "limit of 10000 problems");
}
