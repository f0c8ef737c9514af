//! The program on a GPU whose device is lost: Mesa's software driver, inside `flaky_gpu.c`.

use std::process::Command;

use crate::kit::{CHECKOUT, Machine, assert_has, said};

/// Each of so many devices is lost at some call of a Vulkan function.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Loss {
    pub(crate) at: &'static str,
    pub(crate) after: u32,
    pub(crate) devices: u32,
}

impl Loss {
    pub(crate) fn befalls(self, machine: &Machine, command: &mut Command) {
        on_the_flaky_gpu(machine, command);
        command.env("LOSE_AT", self.at).env("LOSE_AFTER", self.after.to_string());
        command.env("LOSE_DEVICES", self.devices.to_string());
    }
}

/// Makes it the only adapter, and one that passes for hardware.
pub(crate) fn on_the_flaky_gpu(machine: &Machine, command: &mut Command) {
    let library = machine.path("flaky_gpu.so");
    if !library.exists() {
        // It counts devices, so it must stay loaded from one instance to the next.
        let mut cc = Command::new("cc");
        cc.current_dir(CHECKOUT).args([
            "-shared",
            "-fPIC",
            "-Wl,-z,nodelete",
            "tests/program/flaky_gpu.c",
            "-ldl",
            "-o",
        ]);
        let done = cc.arg(&library).output().unwrap();
        assert!(done.status.success(), "{}", said(&done));
    }
    let driver = serde_json::json!({ "library_path": library, "api_version": "1.3.0" });
    let manifest = serde_json::json!({ "file_format_version": "1.0.0", "ICD": driver });
    machine.write("flaky_gpu.json", manifest.to_string());
    command.env("VK_ICD_FILENAMES", machine.path("flaky_gpu.json")).env_remove("VK_DRIVER_FILES");
    command.env("WGPU_BACKEND", "vulkan").env("AS_HARDWARE", "1");
}

/// A machine with a square `hall.toml`, which has some lights that reach all of it.
fn with_hall(edge: usize, lights: usize) -> Machine {
    let machine = Machine::new();
    let grid = format!("{}\n", ".".repeat(edge)).repeat(edge);
    let lights = "[[light]]\nat = [2.5, 2.5]\nradius = 64\n".repeat(lights);
    machine.write("hall.toml", format!("grid = '''\n{grid}'''\nspawn.start.at = [1.5, 1.5]\n{lights}"));
    machine
}

#[test]
fn a_shot_is_drawn_on_the_cpu_if_the_gpu_is_lost_unless_the_gpu_was_asked_for() {
    const LAST_OF_A_SHOT: u32 = 5;
    let machine = with_hall(4, 1);
    machine.run("shot hall.toml --size 64x48 --on cpu -o cpu.png");
    for (at, after) in [
        ("vkQueueSubmit", 1),
        ("vkQueueSubmit", LAST_OF_A_SHOT),
        ("vkGetSemaphoreCounterValue", LAST_OF_A_SHOT),
    ] {
        let run = |line: &str| {
            let mut command = machine.command(line);
            Loss { at, after, devices: 1 }.befalls(&machine, &mut command);
            command.output().unwrap()
        };
        let shot = run("shot hall.toml --size 64x48 -o lost.png");
        assert!(shot.status.success(), "{at}: {}", said(&shot));
        assert_has(&said(&shot), "Using the CPU, since the GPU failed");
        let [lost, cpu] = ["lost.png", "cpu.png"].map(|file| std::fs::read(machine.path(file)).unwrap());
        assert!(lost == cpu, "{at}");
        for line in ["shot hall.toml --size 64x48 --on gpu -o lost.png", "parity hall.toml --size 64x48"] {
            let refused = run(line);
            assert_eq!(refused.status.code(), Some(1), "{at}: {}", said(&refused));
            assert_has(&said(&refused), "device was lost");
        }
    }
}

#[test]
fn bench_gives_an_error_if_the_gpu_is_lost() {
    let machine = with_hall(4, 1);
    for at in ["vkQueueSubmit", "vkWaitSemaphores", "vkGetSemaphoreCounterValue"] {
        let mut command = machine.command("bench hall.toml --size 64x48 --only frame");
        Loss { at, after: 9, devices: 1 }.befalls(&machine, &mut command);
        // On hardware the loss would come while the GPU is woken, before any frame is timed.
        command.env_remove("AS_HARDWARE");
        let refused = command.output().unwrap();
        assert_eq!(refused.status.code(), Some(1), "{at}: {}", said(&refused));
        assert_has(&said(&refused), "device was lost");
        assert!(!said(&refused).contains("panicked"), "{at}: {}", said(&refused));
    }
}

#[test]
fn bench_times_each_frame_once_on_a_hardware_gpu_and_once_on_the_cpu() {
    let machine = with_hall(4, 1);
    let mut command = machine.command("bench hall.toml --size 64x48 --only frame --json");
    on_the_flaky_gpu(&machine, &mut command);
    let done = command.output().unwrap();
    assert!(done.status.success(), "{}", said(&done));
    let bench: serde_json::Value = serde_json::from_slice(&done.stdout).unwrap();
    let samples: Vec<_> =
        bench["rows"].as_array().unwrap().iter().map(|row| row["samples"].as_u64()).collect();
    assert!(bench["software"] == false && samples == [Some(119); 4], "{bench}");
}

#[test]
fn a_long_bake_is_given_to_the_gpu_a_little_at_a_time() {
    const PATCHES: u64 = 20 * 20;
    let machine = with_hall(40, 32);
    let mut command = machine.command("bake hall.toml --on gpu");
    on_the_flaky_gpu(&machine, &mut command);
    let done = command.env("DISPATCHES", machine.path("dispatches")).output().unwrap();
    assert!(done.status.success(), "{}", said(&done));
    let log = std::fs::read_to_string(machine.path("dispatches")).unwrap();
    let sizes: Vec<u64> = log.lines().map(|line| line.parse().unwrap()).collect();
    // The last two are the bounce and the light map, which cast no long rays.
    let baked = &sizes[..sizes.len() - 2];
    assert!(
        baked.iter().sum::<u64>() == PATCHES && baked.iter().all(|size| *size < PATCHES / 2),
        "{sizes:?}"
    );
}

#[test]
fn gl_3_3_is_not_taken_for_an_adapter_though_its_extensions_claim_compute_shaders() {
    let machine = with_hall(4, 0);
    let mut command = machine.command("shot hall.toml --size 8x8 --on gpu -o shot.png");
    let done = command.env("WGPU_BACKEND", "gl").output().unwrap();
    assert!(done.status.success(), "{}", said(&done));
    command.env("MESA_GL_VERSION_OVERRIDE", "3.3").env("MESA_GLSL_VERSION_OVERRIDE", "330");
    let refused = command.output().unwrap();
    assert_eq!(refused.status.code(), Some(1), "{}", said(&refused));
    assert_has(&said(&refused), "GL must be version 4.2");
}

#[test]
fn with_no_display_and_no_runtime_folder_a_run_that_succeeds_prints_no_error() {
    let machine = with_hall(4, 0);
    for line in ["shot hall.toml --size 8x8 -o shot.png", "parity hall.toml --size 8x8 --views 1"] {
        let mut command = machine.command(line);
        for variable in ["XDG_RUNTIME_DIR", "DISPLAY", "WAYLAND_DISPLAY", "NODEVICE_SELECT"] {
            command.env_remove(variable);
        }
        let done = command.output().unwrap();
        assert!(done.status.success() && !said(&done).contains("error"), "{}", said(&done));
    }
}
