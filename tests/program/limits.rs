//! Each limit, just under and just over, in a process whose memory and time are capped.

use std::io::Write;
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
fn a_room_has_256_cells_each_way_and_4096_lights_within_their_ranges() {
    let machine = Machine::new();
    let room = |[width, height]: [usize; 2], lights: usize, first: &str| {
        let rows = format!("{}\n", ".".repeat(width)).repeat(height);
        let light =
            |at: usize| format!("{{ at = [{}.5, {}.5], radius = 2 }},", at % 64 * 4, at / 64 % 64 * 4);
        let others: String = (1..lights).map(light).collect();
        let lights = format!("light = [{{ at = [1, 1], {first} }}, {others}]");
        machine.write("room.toml", format!("grid = '''\n{rows}'''\nspawn.start.at = [1, 1]\n{lights}"));
    };
    room([256, 256], 4096, "radius = 64, intensity = 16, z = 16");
    holds(&machine, "shot room.toml --on cpu --size 64x36 -o shot.png");
    for (size, lights, first, limit) in [
        ([257, 256], 1, "z = 0", "limit of 256"),
        ([256, 257], 1, "z = 0", "limit of 256"),
        ([256, 256], 4097, "z = 0", "limit of 4096"),
        ([256, 256], 1, "radius = 64.01", "limit of 0 to 64"),
        ([256, 256], 1, "intensity = 16.01", "limit of 0 to 16"),
        ([256, 256], 1, "z = 16.01", "limit of -16 to 16"),
    ] {
        room(size, lights, first);
        is_named(&machine, "check room.toml", limit);
    }
}

#[test]
fn an_expression_is_64_deep_and_a_texture_4096_texels_each_way() {
    let machine = Machine::new();
    machine.project("");
    machine.write("game/textures/.keep", "");
    let make = |depth: usize, edge: u32| {
        let number = format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
        machine.write("game/scripts/deep.gob", format!("kind deep {{ var n = {number} }}"));
        image::GrayImage::new(4096, edge).save(machine.path("game/textures/stone.png")).unwrap();
    };
    make(63, 4096);
    holds(&machine, "shot game --on cpu --size 64x36 -o shot.png");
    make(64, 4097);
    is_named(&machine, "check game", "limit of 64");
    is_named(&machine, "check game", "the limit is 4096 × 4096");
}

#[test]
fn a_pack_unpacks_to_1_gib_in_65535_files() {
    const MANIFEST: &[u8] = b"id = 'vast'\nversion = '1.0.0'\n";
    let machine = Machine::new();
    let pack = |files: usize, bytes: usize| {
        let mut zip = zip::ZipWriter::new(std::fs::File::create(machine.path("vast.zip")).unwrap());
        let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
        zip.start_file("mod.toml", options).and_then(|()| Ok(zip.write_all(MANIFEST)?)).unwrap();
        for number in 2..files {
            zip.start_file(
                number.to_string(),
                options.compression_method(zip::CompressionMethod::Stored).compression_level(None),
            )
            .unwrap();
        }
        zip.start_file("rest", options).unwrap();
        std::io::copy(
            &mut std::io::Read::take(std::io::repeat(0), (bytes - MANIFEST.len()) as u64),
            &mut zip,
        )
        .unwrap();
        zip.finish().unwrap();
    };
    pack(65_535, 1 << 30);
    holds(&machine, "mod add vast.zip");
    pack(65_536, 1 << 10);
    is_named(&machine, "mod add vast.zip", "limit of 65535 files");
    pack(2, (1 << 30) + 1);
    is_named(&machine, "mod add vast.zip", "limit of 1 GiB");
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
fn a_heap_of_crates_in_one_cell_is_refused_up_to_the_limit_of_problems() {
    let machine = Machine::new();
    let heap = "{ kind = 'crate', at = [4.5, 1.5] },".repeat(65_535);
    machine.write("room.toml", format!("{CORRIDOR}entity = [{heap}]"));
    is_named(&machine, "check room.toml", "limit of 10000 problems");
}

/// Each crate that stays in the room is tried against all that come after it. One that stays also has its `vars`
/// read, so a mistake in those counts how many do.
#[test]
fn of_a_heap_of_misplaced_crates_only_the_first_few_stay_to_be_tried_against() {
    let machine = Machine::new();
    let heap = "{ kind = 'crate', at = [4.5, 1.5], vars = { misspelt = 1 } },\n".repeat(1_000);
    machine.write("room.toml", format!("{CORRIDOR}entity = [{heap}]"));
    let (_, said) = capped(&machine, "check room.toml --json");
    let stayed = said.matches("`misspelt`").count();
    assert!(said.matches("this crate").count() > 990, "{said}");
    assert!((1..200).contains(&stayed), "{stayed}");
}
