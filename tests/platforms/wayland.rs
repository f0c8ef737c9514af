//! The window on Wayland, under Weston with no display.

use std::process::{Command, Stdio};

use crate::kit::{Machine, assert_has};
use crate::running::{Game, Line, Running, output, wait_for, write_hall};
use crate::servers::{has_corner_of, with_own_sound};

const SOCKET: &str = "weston";

struct Weston {
    _server: Running,
    machine: Machine,
}

impl Weston {
    /// After `idle` seconds it turns its screen off, and asks for no more frames. With 0 it never does.
    fn start(idle: u32) -> Self {
        let machine = Machine::new();
        write_hall(&machine, "");
        let mut server = Command::new("weston");
        // With its other renderer, a screenshot takes a pixel's unused byte for its opacity.
        server.args(["--backend=headless-backend.so", "--use-gl", "--no-config", "--debug"]);
        server.args([
            "--width=640",
            "--height=480",
            &format!("--socket={SOCKET}"),
            &format!("--idle-time={idle}"),
        ]);
        let server = Running::start(server.env("XDG_RUNTIME_DIR", machine.path("")).stderr(Stdio::null()));
        wait_for("Weston's socket", || machine.path(SOCKET).exists());
        Self { _server: server, machine }
    }

    fn client(&self, command: Command) -> Command {
        let mut command = with_own_sound(&self.machine, command);
        command
            .env("XDG_RUNTIME_DIR", self.machine.path(""))
            .env("WAYLAND_DISPLAY", SOCKET)
            .env_remove("DISPLAY");
        command
    }

    fn play(&self, flags: &str) -> Game {
        Game::start(
            self.client(self.machine.command(&format!("play hall.toml {flags}")))
                .env("WGPU_BACKEND", "vulkan"),
        )
    }

    fn picture(&self) -> image::RgbImage {
        let folder = tempfile::tempdir().unwrap();
        output(
            self.client(Command::new("weston-screenshooter"))
                .current_dir(&folder)
                .env_remove("XDG_PICTURES_DIR"),
        );
        image::open(folder.path().read_dir().unwrap().next().unwrap().unwrap().path()).unwrap().into_rgb8()
    }
}

fn shows_the_game(on: &str, words: &str) {
    let weston = Weston::start(0);
    weston.machine.run("shot hall.toml --on cpu --size 320x200 -o shot.png");
    let shot = image::open(weston.machine.path("shot.png")).unwrap().into_rgb8();
    let mut game = weston.play(&format!("--size 320x200 --on {on}"));
    game.until("a second of play", |line| line.is_frame() && line.number("tick") > Some(60.0));
    wait_for("the shot's pixels", || has_corner_of(&weston.picture(), &shot));
    assert_has(&game.said, words);
}

#[test]
fn the_cpu_renderer_shows_the_game() {
    shows_the_game("cpu", "Using the CPU");
}

#[test]
fn the_gpu_renderer_shows_the_game() {
    shows_the_game("gpu", "on vulkan");
}

#[test]
fn a_hidden_game_pauses_and_one_without_vsync_waits_for_no_callback() {
    let weston = Weston::start(10);
    let mut paced = weston.play("--size 160x100 --on cpu");
    let is_paused_unseen = |line: &Line| line.has(": unseen ") && line.has("state=\"unfocused\"");
    let paused_at = paced.until("a pause", is_paused_unseen).number("tick");

    write_hall(&weston.machine, "vsync = false");
    let mut free = weston.play("--size 160x100 --on cpu");
    free.until("a second of frames", |line| line.is_frame() && line.number("tick") > Some(60.0));
    assert_eq!(paced.until("the same pause", is_paused_unseen).number("tick"), paused_at);
}

#[test]
fn the_studio_opens() {
    let weston = Weston::start(0);
    let empty = weston.picture();
    let mut studio = Running::start(&mut weston.client(weston.machine.command("studio")));
    // Its welcome page is darker than any of Weston's own.
    let dark = |picture: &image::RgbImage| {
        picture.pixels().filter(|pixel| pixel.0.iter().all(|part| (8..48).contains(part))).count()
    };
    wait_for("the welcome page", || {
        assert!(studio.0.try_wait().unwrap().is_none(), "the studio has ended");
        dark(&weston.picture()) > dark(&empty) + 640 * 480 / 4
    });
}
