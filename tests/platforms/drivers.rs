//! The GPU's renderer on a second implementation of Vulkan, and under Khronos's validation layers.

use std::process::Command;

use crate::kit::{CHECKOUT, Machine, assert_has, said};
use crate::running::{Game, Line, write_hall};
use crate::servers::{Screen, with_own_sound};

/// Debian has it with Chromium.
const SWIFTSHADER: &str = "/usr/lib/chromium/vk_swiftshader_icd.json";

/// Compares the renderers in each room of the demo and in two that have storeys and shapes. Gives all that was said.
fn parity(prepare: impl Fn(&mut Command)) -> String {
    let machine = Machine::new();
    let rooms = ["bridge", "gallery"].map(|room| format!("{CHECKOUT}/tests/picture/rooms/{room}.toml"));
    let compare = |room: Option<&String>| {
        let mut command = machine.command("parity --size 160x90 --views 2");
        prepare(command.args(room).env("WGPU_BACKEND", "vulkan"));
        let done = command.output().unwrap();
        assert!(done.status.success(), "{}", said(&done));
        said(&done)
    };
    [None, Some(&rooms[0]), Some(&rooms[1])].map(compare).concat()
}

/// The layers print to standard output, and the loader says on standard error that it has put them in.
fn validate(command: &mut Command) {
    command.env("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation").env("VK_LOADER_DEBUG", "layer");
    // With this, wgpu would take the layers' messages into its own log.
    command.env("WGPU_VALIDATION", "0").env("WGPU_DEBUG", "0");
}

#[track_caller]
fn assert_valid(said: &str) {
    assert_has(said, "Insert instance layer \"VK_LAYER_KHRONOS_validation");
    let complaint = said.lines().find(|line| line.contains("VUID-") || line.contains("Validation "));
    assert_eq!(complaint, None);
}

#[test]
fn swiftshader_gives_the_same_bytes_as_the_cpu() {
    let said =
        parity(|command| _ = command.env("VK_ICD_FILENAMES", SWIFTSHADER).env_remove("VK_DRIVER_FILES"));
    assert_eq!(said.matches("Using the GPU: SwiftShader").count(), 3, "{said}");
}

#[test]
fn the_validation_layers_are_silent_off_screen() {
    assert_valid(&parity(validate));
}

#[test]
fn the_validation_layers_are_silent_in_a_window() {
    let machine = Machine::new();
    write_hall(&machine, "");
    let screen = Screen::start(&machine, 640, 480);
    let mut command =
        with_own_sound(&machine, screen.shows(machine.command("play hall.toml --on gpu --size 160x100")));
    validate(command.env("WGPU_BACKEND", "vulkan"));
    let mut game = Game::start(&mut command);
    screen.focus("hall");
    game.until("play", |line| line.number("tick") > Some(30.0));
    screen.xdotool("key Escape");
    game.until("the pause menu", |line: &Line| line.has("menu=\"Paused\""));
    screen.xdotool("key Up Return Down Return");
    let printed = std::io::read_to_string(game.process.0.stdout.take().unwrap()).unwrap();
    assert_valid(&format!("{}{printed}", game.said));
}
