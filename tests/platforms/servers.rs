//! A display and a sound server of a test's own.

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use image::{Rgb, RgbImage};

use crate::kit::Machine;
use crate::running::{Running, output, wait_for};

/// Xvfb, with no window manager.
pub(crate) struct Screen {
    _server: Running,
    display: String,
    dump: PathBuf,
    size: [u32; 2],
}

impl Screen {
    pub(crate) fn start(machine: &Machine, width: u32, height: u32) -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", &format!("{width}x{height}x24"), "-nolisten", "tcp"]);
        server
            .args(["-noreset", "-fbdir"])
            .arg(machine.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Running::start(&mut server);
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let dump = machine.path("Xvfb_screen0");
        Self { _server: server, display: format!(":{number}"), dump, size: [width, height] }
    }

    pub(crate) fn shows(&self, mut command: Command) -> Command {
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command
    }

    #[track_caller]
    pub(crate) fn xdotool(&self, line: &str) -> String {
        output(self.shows(Command::new("xdotool")).args(line.split(' ')))
    }

    /// Gives focus to the window whose title matches, and gives its left, top, width and height.
    #[track_caller]
    pub(crate) fn focus(&self, title: &str) -> [u32; 4] {
        let mut id = String::new();
        wait_for(title, || {
            let found = self
                .shows(Command::new("xdotool"))
                .args(["search", "--onlyvisible", "--name", title])
                .output();
            id = String::from_utf8(found.unwrap().stdout).unwrap().lines().next().unwrap_or_default().into();
            !id.is_empty()
        });
        let geometry = self.xdotool(&format!("windowfocus --sync {id} getwindowgeometry --shell {id}"));
        let number =
            |key: &str| geometry.lines().find_map(|line| line.strip_prefix(key)?.parse().ok()).unwrap();
        ["X=", "Y=", "WIDTH=", "HEIGHT="].map(number)
    }

    pub(crate) fn picture(&self) -> RgbImage {
        // An XWD file ends with its rows of blue, green, red and a spare byte.
        let [width, height] = self.size;
        let dump = std::fs::read(&self.dump).unwrap();
        let pixels = &dump[dump.len() - (width * height * 4) as usize..];
        RgbImage::from_fn(width, height, |x, y| {
            let pixel = &pixels[(y * width + x) as usize * 4..];
            Rgb([pixel[2], pixel[1], pixel[0]])
        })
    }
}

/// Whether a screen has a shot's top left 120 × 60 pixels anywhere. The HUD is elsewhere.
pub(crate) fn has_corner_of(screen: &RgbImage, shot: &RgbImage) -> bool {
    let is_at = |left: u32, top: u32| {
        (0..60).all(|y| (0..120).all(|x| screen.get_pixel(left + x, top + y) == shot.get_pixel(x, y)))
    };
    (0..screen.height() - 60).any(|top| (0..screen.width() - 120).any(|left| is_at(left, top)))
}

/// Has a program look for sound only at the machine's own [`SoundServer`], whether or not that is running.
pub(crate) fn with_own_sound(machine: &Machine, mut command: Command) -> Command {
    command.env("PULSE_SERVER", format!("unix:{}", machine.path("sound").display()));
    command.env("PULSE_COOKIE", machine.path("cookie")).env("ALSA_CONFIG_PATH", machine.path("none"));
    command.env("JACK_DEFAULT_SERVER", "embercast-absent");
    command
}

/// PulseAudio, with one device that plays into nothing.
pub(crate) struct SoundServer<'a> {
    _server: Running,
    machine: &'a Machine,
}

impl<'a> SoundServer<'a> {
    pub(crate) fn start(machine: &'a Machine) -> Self {
        let socket = machine.path("sound");
        _ = std::fs::remove_file(&socket);
        let mut server = Command::new("pulseaudio");
        server.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"]);
        server.args(["--realtime=no", "--high-priority=no", "--load=module-null-sink norewinds=1"]);
        server
            .arg(format!("--load=module-native-protocol-unix auth-anonymous=1 socket={}", socket.display()));
        server.env("HOME", machine.path("")).env("XDG_RUNTIME_DIR", machine.path(""));
        server.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", machine.path("none").display()));
        let server = Running::start(server.stderr(Stdio::null()));
        wait_for("a sound server", || socket.exists());
        Self { _server: server, machine }
    }

    /// Waits until something plays more than silence.
    #[track_caller]
    pub(crate) fn hears_sound(&self) {
        let mut recorder = with_own_sound(self.machine, Command::new("parec"));
        recorder.args(["--device=null.monitor", "--format=s16le", "--rate=8000", "--latency-msec=100"]);
        let mut recorder = Running::start(recorder.stdout(Stdio::piped()));
        let mut samples = recorder.0.stdout.take().unwrap();
        let mut heard = vec![0; 1 << 16];
        wait_for("any sound", || {
            let count = samples.read(&mut heard).unwrap();
            heard[..count].iter().any(|byte| *byte != 0)
        });
    }
}
