//! Takes the mappings of gamepads for Linux out of SDL's source, less the pads' names and the controls that are not read.
//!
//! gilrs, which has such a database and reads pads on the other systems, needs libudev's headers on Linux.

use std::path::Path;
use std::{env, fs};

const SECTION: &str = "#if defined(SDL_JOYSTICK_LINUX)";
const UNUSED: [&str; 5] = ["guide:", "hint:!", "misc", "paddle", "touchpad:"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let header = Path::new(sdl3_src::SOURCE_DIR).join("src/joystick/SDL_gamepad_db.h");
    let header = fs::read_to_string(header).expect("SDL's source has its database");
    let section =
        header.lines().skip_while(|line| !line.starts_with(SECTION)).take_while(|line| *line != "#endif");
    let mut database = String::new();
    for mapping in section.filter_map(|line| line.split('"').nth(1)) {
        let mut fields: Vec<&str> = mapping.split(',').collect();
        fields[1] = "";
        fields.retain(|field| !UNUSED.iter().any(|start| field.starts_with(start)));
        database += &(fields.join(",") + "\n");
    }
    assert!(!database.is_empty(), "SDL's database has no section that starts with `{SECTION}`");
    let output = Path::new(&env::var_os("OUT_DIR").expect("Cargo sets it")).join("mappings.txt");
    fs::write(output, database).expect("OUT_DIR is writable");
}
