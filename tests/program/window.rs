//! The real window, under Xvfb, worked by xdotool.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use embercast_game::Save;

use crate::flaky_gpu::{Loss, on_the_flaky_gpu};
use crate::kit::{Machine, assert_has};

/// Only a broken game takes this long to answer.
const PATIENCE: Duration = Duration::from_secs(120);
/// Key codes, which are places on the keyboard: those of W, A, S and D.
const WASD: [&str; 4] = ["25", "38", "39", "40"];
const SETTINGS: &str = "home/.config/embercast/settings.toml";
const FIXED_SCALE: &str = "adapt_scale = false\n";
const HALL: &str = "legend = { '#'.wall = '#c83214', '.' = { floor = '#1e9646', ceiling = '#2850dc' } }\n\
    spawn.start.at = [32.5, 32.5]\n";

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// What the game's log says of one frame.
struct Frame(HashMap<String, String>);

impl Frame {
    fn is(&self, key: &str, value: &str) -> bool {
        self.0[key] == value
    }

    fn number(&self, key: &str) -> f64 {
        self.0[key].parse().unwrap()
    }

    fn place(&self) -> [f64; 2] {
        [self.number("x"), self.number("y")]
    }
}

struct Window {
    game: Running,
    _server: Running,
    machine: Machine,
    display: String,
    id: String,
    lines: Receiver<String>,
    /// All that the game has said, but for its frames.
    said: String,
}

impl Window {
    /// `flags` are for `play`, in a machine that has `hall.toml`.
    fn open(layout: &str, backend: &str, flags: &str) -> Self {
        Self::open_with(layout, backend, flags, |_, _| {})
    }

    /// `prepare` may change the game's command before it runs.
    fn open_with(
        layout: &str,
        backend: &str,
        flags: &str,
        prepare: impl FnOnce(&Machine, &mut Command),
    ) -> Self {
        let machine = Machine::new();
        machine.write(
            "hall.toml",
            format!("grid = '''\n{}'''\n{HALL}", format!("{}\n", ".".repeat(64)).repeat(64)),
        );
        // Otherwise a busy machine would draw smaller than a shot does.
        machine.write(SETTINGS, FIXED_SCALE);
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "640x480x24",
            "-nolisten",
            "tcp",
            "-noreset",
            "-fbdir",
        ]);
        let server = server.arg(machine.path("")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Running(server.expect("Xvfb is needed; `cargo xtask test` installs it"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        assert!(Command::new("setxkbmap").args(["-display", &display, layout]).status().unwrap().success());

        let mut game = machine.command(&format!("play --size 320x200 {flags}"));
        game.env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY").env("XDG_RUNTIME_DIR", machine.path(""));
        game.env("WGPU_BACKEND", backend).env("EMBERCAST_LOG", "embercast=trace");
        // Whatever sound device the machine has is hidden from the game.
        game.env("ALSA_CONFIG_PATH", machine.path("none"))
            .env("PULSE_SERVER", format!("unix:{}", machine.path("none").display()));
        prepare(&machine, &mut game);
        let mut game = Running(game.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        let (log, (sender, lines)) = (BufReader::new(game.0.stderr.take().unwrap()), channel());
        std::thread::spawn(move || log.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let mut window =
            Self { game, _server: server, machine, display, id: String::new(), lines, said: String::new() };
        window.until("a first frame", |_| true);
        window.id = window.xdotool(&format!("search --sync --onlyvisible --pid {}", window.game.0.id()));
        window.focus();
        window
    }

    /// `@` stands for the game's window.
    fn xdotool(&self, line: &str) -> String {
        let words = line.split(' ').map(|word| if word == "@" { &self.id } else { word });
        let done = Command::new("xdotool").args(words).env("DISPLAY", &self.display).output().unwrap();
        assert!(done.status.success(), "xdotool {line}: {}", String::from_utf8_lossy(&done.stderr));
        String::from_utf8(done.stdout).unwrap().trim().to_owned()
    }

    /// The next frame of which something holds.
    #[track_caller]
    fn until(&mut self, what: &str, holds: impl Fn(&Frame) -> bool) -> Frame {
        let (deadline, mut last) = (Instant::now() + PATIENCE, String::new());
        while let Ok(line) = self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            let Some((_, fields)) = line.split_once(": frame ") else {
                self.said += &format!("{line}\n");
                continue;
            };
            let words = shlex::split(fields).unwrap();
            let frame = Frame(
                words
                    .iter()
                    .filter_map(|word| word.split_once('='))
                    .map(|(k, v)| (k.into(), v.into()))
                    .collect(),
            );
            if holds(&frame) {
                return frame;
            }
            last = line;
        }
        panic!("there was no frame with {what}. The last was: {last}\n{}", self.said);
    }

    fn focus(&mut self) -> Frame {
        self.xdotool("windowfocus --sync @");
        self.until("focus", |frame| !frame.is("state", "unfocused"))
    }

    fn lose_focus(&mut self) -> Frame {
        self.xdotool("search --maxdepth 0 --name  windowfocus");
        self.until("no focus", |frame| frame.is("state", "unfocused") && frame.is("held", "false"))
    }

    /// Waits until the player has stood still for ten ticks, and gives where.
    fn at_rest(&mut self) -> [f64; 2] {
        let mut before = self.until("anything", |_| true);
        loop {
            let later =
                self.until("ten more ticks", |frame| frame.number("tick") >= before.number("tick") + 10.0);
            if later.place() == before.place() {
                return later.place();
            }
            before = later;
        }
    }

    /// Holds a key until the player has moved, and gives which way he went.
    fn walk(&mut self, key: &str) -> [i32; 2] {
        let from = self.at_rest();
        self.xdotool(&format!("keydown {key}"));
        self.until("a move", |frame| frame.place() != from);
        self.xdotool(&format!("keyup {key}"));
        let to = self.at_rest();
        [0, 1].map(|axis| to[axis].total_cmp(&from[axis]) as i32)
    }

    fn resize(&mut self, width: u32, height: u32) {
        self.xdotool(&format!("windowsize @ {width} {height}"));
        self.until("the new size", |frame| {
            frame.number("width") == f64::from(width) && frame.number("height") == f64::from(height)
        });
    }

    /// Waits until the screen's top left 120 × 60 pixels are those of a shot of this size.
    fn shows_what_a_shot_does(&mut self, size: &str) {
        self.machine.run(&format!("shot hall.toml --on cpu --size {size} -o shot.png"));
        let shot = image::open(self.machine.path("shot.png")).unwrap().into_rgb8();
        let dump = self.machine.path("Xvfb_screen0");
        self.until("the shot's pixels", |_| {
            // An XWD file ends with its rows of blue, green, red and a spare byte.
            let dump = std::fs::read(&dump).unwrap();
            let screen = &dump[dump.len() - 640 * 480 * 4..];
            let same = |x: u32, y: u32| {
                shot.get_pixel(x, y).0.iter().rev().eq(&screen[(y * 640 + x) as usize * 4..][..3])
            };
            (0..60).all(|y| (0..120).all(|x| same(x, y)))
        });
    }

    /// Quits through the pause menu, and gives the final state.
    fn quit(mut self) -> (serde_json::Value, Machine) {
        self.xdotool("key Escape");
        self.until("the pause menu", |frame| frame.is("menu", "Paused"));
        self.xdotool("key Up Return Down Return");
        let state = serde_json::from_reader(self.game.0.stdout.take().unwrap()).unwrap();
        let status = self.game.0.wait().unwrap();
        let said: Vec<String> = self.lines.iter().filter(|line| !line.contains(": frame ")).collect();
        assert!(status.success(), "{status}\n{}{}", self.said, said.join("\n"));
        (state, self.machine)
    }
}

fn plays(backend: &str, on: &str) {
    let mut window = Window::open("us", backend, &format!("hall.toml --on {on} --record play.input --json"));
    window.shows_what_a_shot_does("320x200");
    assert_eq!(window.said.matches("no sound device").count(), 1, "{}", window.said);
    assert_has(&window.said, if on == "cpu" { "Using the CPU" } else { backend });

    window.resize(500, 260);
    window.shows_what_a_shot_does("500x260");
    assert_eq!(WASD.map(|key| window.walk(key)), [[1, 0], [0, -1], [-1, 0], [0, 1]]);
    // The second is wider than a texture may be by default, and than the largest picture.
    for (width, height) in [(1, 1), (8300, 40), (320, 200)] {
        window.resize(width, height);
    }

    // Alt-Tab with a key down, which comes up elsewhere.
    let from = window.at_rest();
    window.xdotool("keydown w");
    window.until("a move", |frame| frame.place() != from);
    let left = window.lose_focus();
    window.xdotool("keyup w keydown f windowunmap --sync @ windowmap --sync @");
    assert!(window.focus().number("tick") <= left.number("tick") + 8.0, "no time passed meanwhile");
    assert_eq!(window.at_rest(), left.place());
    assert!(window.until("the mouse held", |frame| frame.is("held", "true")).is("flashlight", "false"));
    window.xdotool("keyup f key f mousemove_relative 100 0");
    window.until("the flashlight on, and a turn", |frame| {
        frame.is("flashlight", "true") && frame.number("facing") > 0.0
    });

    let (state, machine) = window.quit();
    let replayed: serde_json::Value =
        serde_json::from_str(&machine.run("sim hall.toml --replay play.input --json")).unwrap();
    assert_eq!((&replayed["hash"], &replayed["player"]), (&state["hash"], &state["player"]));
    assert_eq!(std::fs::read_to_string(machine.path(SETTINGS)).unwrap(), FIXED_SCALE);
}

#[test]
fn the_cpu_renderer_plays_in_a_window() {
    plays("vulkan", "cpu");
}

#[test]
fn the_gpu_renderer_plays_in_a_window_on_vulkan() {
    plays("vulkan", "gpu");
}

#[test]
fn the_gpu_renderer_plays_in_a_window_on_gl() {
    plays("gl", "gpu");
}

#[test]
fn mouse_look_uses_raw_motion_so_it_goes_on_past_the_edge_of_the_screen() {
    let mut window = Window::open("us", "vulkan", "hall.toml --on cpu");
    window.until("the mouse held", |frame| frame.is("held", "true"));
    window.xdotool("mousemove_relative 100 0");
    let step = window.until("a turn", |frame| frame.number("facing") > 0.0).number("facing");
    window.xdotool("mousemove_relative 1000 0");
    window.until("ten times that turn", |frame| frame.number("facing") > 10.0 * step);
}

#[test]
fn on_a_cyrillic_or_an_azerty_layout_the_same_four_keys_move() {
    for layout in ["ru", "fr"] {
        let mut window = Window::open(layout, "vulkan", "hall.toml --on cpu");
        assert_eq!(WASD.map(|key| window.walk(key)), [[1, 0], [0, -1], [-1, 0], [0, 1]], "{layout}");
    }
}

/// Plays until the game has said something so many times, and sees that it then draws and can be played and left.
fn outlives(loss: Loss, flags: &str, words: &str, times: usize) {
    let flags = format!("hall.toml --json {flags}");
    let mut window = Window::open_with("us", "vulkan", &flags, |machine, game| loss.befalls(machine, game));
    while window.said.matches(words).count() < times {
        window.until("anything", |_| true);
    }
    window.resize(400, 240);
    window.shows_what_a_shot_does("400x240");
    assert_eq!(window.walk("w"), [1, 0]);
    assert!(!window.said.contains("panicked"), "{loss:?}: {}", window.said);
    assert_eq!(window.said.matches(words).count(), times, "{loss:?}: {}", window.said);
    window.quit();
}

#[test]
fn the_cpu_draws_for_a_gpu_until_its_shaders_are_compiled() {
    let mut window = Window::open_with("us", "vulkan", "hall.toml", |machine, game| {
        on_the_flaky_gpu(machine, game);
        machine.write("hold", "");
        game.env("HOLD_SHADERS", machine.path("hold")).env("DISPATCHES", machine.path("dispatches"));
    });
    assert_has(&window.said, "Using the GPU");
    window.shows_what_a_shot_does("320x200");
    let dispatches = window.machine.path("dispatches");
    assert!(!dispatches.exists());
    std::fs::remove_file(window.machine.path("hold")).unwrap();
    window.until("a frame on the GPU", |_| dispatches.exists());
    window.shows_what_a_shot_does("320x200");
}

#[test]
fn a_lost_gpu_is_set_up_again_and_the_game_goes_on() {
    outlives(Loss { at: "vkAcquireNextImageKHR", after: 3, devices: 1 }, "--on gpu", "Using the GPU", 2);
}

#[test]
fn a_gpu_that_is_lost_again_and_again_leaves_the_game_to_the_cpu() {
    // The submissions before and after an image is acquired are both among these.
    let calls = [
        ("vkQueueSubmit", 7),
        ("vkQueueSubmit", 8),
        ("vkQueueSubmit", 9),
        ("vkQueueSubmit", 10),
        ("vkWaitSemaphores", 3),
        ("vkQueuePresentKHR", 2),
        ("vkCreateSwapchainKHR", 1),
    ];
    for (at, after) in calls {
        outlives(Loss { at, after, devices: u32::MAX }, "", "Using the CPU", 1);
    }
}

#[test]
fn with_no_gpu_the_cpu_takes_over_and_the_demo_starts_from_its_title_by_mouse() {
    let mut window = Window::open("us", "metal", "");
    assert_has(&window.said, "Using the CPU");
    window.until("the title", |frame| frame.is("row", "New game") && frame.is("held", "false"));
    window.xdotool("key Return");
    window.until("the skill levels", |frame| frame.is("row", "Medium"));
    window.xdotool("mousemove 160 134 sleep 0.2 click 1");
    window.until("play", |frame| frame.is("menu", "") && frame.is("held", "true"));
    assert_eq!(window.walk("w"), [1, 0]);
    window.xdotool("key F12 key F5");
    for file in ["screenshots/screenshot-0001.png", "saves/embercast-demo/quick-save.save"] {
        let path = window.machine.path("home/.local/share/embercast").join(file);
        window.until(file, |_| path.exists());
    }
}

#[test]
fn a_portal_leads_on_and_autosaves_on_every_renderer() {
    for (backend, on) in [("vulkan", "cpu"), ("vulkan", "gpu"), ("gl", "gpu")] {
        let mut window =
            Window::open_with("us", backend, &format!("porch.toml --json --on {on}"), |machine, _| {
                machine.write(
                    "porch.toml",
                    "grid = '.O'\nlegend.O.portal = 'hall'\nspawn.start.at = [0.5, 0.5]\n",
                );
            });
        window.xdotool("keydown w");
        window.until("a fade", |frame| frame.is("state", "transition"));
        window.xdotool("keyup w");
        window.until("the hall", |frame| frame.is("state", "playing") && frame.number("x") > 30.0);
        window.shows_what_a_shot_does("320x200");
        let (_, machine) = window.quit();
        let save =
            Save::read(&machine.path("home/.local/share/embercast/saves/porch/autosave.save")).unwrap();
        let picture = save.thumbnail().unwrap();
        let [_, red, green, _] = picture.texels[picture.texels.len() - 1].to_be_bytes();
        assert!(green > 2 * red, "{backend}, {on}: the thumbnail has the hall's floor");
    }
}

#[test]
fn an_edited_room_is_reloaded_in_the_window_and_a_broken_one_is_reported() {
    let mut window = Window::open("us", "vulkan", "hall.toml --on cpu");
    window.machine.edit("hall.toml", "#2850dc", "#e0e020");
    window.shows_what_a_shot_does("320x200");
    window.machine.edit("hall.toml", "floor", "flor");
    while !window.said.contains("did you mean `floor`") {
        assert!(window.until("anything", |_| true).number("tick") < 60.0 * PATIENCE.as_secs_f64());
    }
    assert_eq!(window.walk("w"), [1, 0]);
}
